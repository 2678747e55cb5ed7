// Explorers and questions look each state and each reply up among those that Python worked out.

async function unpacked(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Where each control stands. A ticked box sends "on", and an empty one nothing.
const positions = (names, form) => names.map((name) => (form[name] == "on" ? 1 : form[name] ?? 0)).join();

function built(element, page, send) {
  const shown = board(element, send);
  shown.host.classList.add("stored");
  shown.build(page);
  for (const box of shown.host.querySelectorAll(".control [type=text]")) box.disabled = true;
  return shown;
}

function storedExplorer(element, {page, opening, presets, states}) {
  const show = (form) => shown.show(JSON.parse(states[positions(Object.keys(opening), form)]));
  const shown = built(element, page, ({action, value, form}) =>
    show({...form, ...{preset: presets[value], reset: opening}[action]}));
  show(opening);
}

// Progress stays in this browser. If that is not allowed, it lasts until the page is closed.
const LESSON = `bayesnb ${location.pathname} `, progress = new Map();
function kept(question, change) {
  try {
    if (change) localStorage.setItem(LESSON + question, JSON.stringify(change));
    return JSON.parse(localStorage.getItem(LESSON + question));
  } catch {
    return null;
  }
}

function storedQuestion(element, card) {
  const {question, states, replies, noted} = card, names = Object.keys(card.opening ?? {});
  const saved = kept(question), opening = states ? positions(names, card.opening) : "";
  let done = saved && (!replies || saved.answer in replies) ? saved : {...saved, answer: opening, checked: false};

  function reply() {
    if (!card.bands) return replies[done.answer] ?? card.empty;
    const value = typedNumber(done.answer, card.bands), said = ([right, html]) => [right, html.replace("{}", value)];
    if (card.notWhole && value % 1) return said(card.notWhole);
    return said(card.bands.find(([low, high]) => low <= value && value <= high)?.[2] ?? card.empty);
  }

  function show() {
    const [right, verdict] = done.checked ? reply() : [null, ""], solved = right || done.solution;
    const state = states ? JSON.parse(states[done.answer]) : {slots: {}, fields: done.answer ? {answer: done.answer} : {}};
    if (noted && right != null) Object.assign(state.slots, done.solution ? {reply: verdict} : {reply: noted, help: card.reveal});
    else if (noted) state.slots.reply = verdict;
    else {
      state.slots.reply = verdict + (solved ? card.solution : done.hint ? card.hint : "");
      state.slots.help = solved ? "" : card.buttons[done.hint ? 1 : 0];
      progress.set(question, done.right);
    }
    if (states && !done.right && !done.solution) {
      state.slots.readouts = card.hidden[done.answer];
      for (const plot of state.plots) plot.veiled = card.scales;
    }
    shown.show(state);
    for (const count of document.querySelectorAll(".progress b"))
      count.textContent = `${[...progress.values()].filter(Boolean).length} / ${progress.size}`;
  }

  const shown = built(element, card.page, ({action, form}) => {
    const answer = states ? positions(names, form) : form.answer ?? "";
    const committed = noted && done.checked && reply()[0] != null;
    if (answer != done.answer && !committed) done = {...done, answer, checked: false};
    if (action == "check") (done.checked = true), (done.right ||= reply()[0]);
    if (action == "hint" || action == "solution") done[action] = true;
    kept(question, done);
    show();
  });
  show();
}

// A plain number or a fraction. A comma is a decimal mark unless thousands make it right.
function typedNumber(text, [[low, high]]) {
  const read = (comma) => {
    const parts = text.replace(/^.*[=≈]/, "").replace("−", "-").replace(",", comma).split("/");
    const [top, bottom = 1] = parts.map((part) => (/^\s*[-+]?[\d.]+(e[-+]?\d+)?\s*$/i.test(part) ? Number(part) : NaN));
    return parts.length > 2 ? NaN : top / bottom;
  };
  return /\d,\d{3}$/.test(text.trim()) && low <= read("") && read("") <= high ? read("") : Number(read(".").toPrecision(12));
}

document.querySelector(".progress button")?.addEventListener("click", ({target}) => {
  if (!confirm(target.value)) return;
  for (const key of Object.keys(localStorage)) if (key.startsWith(LESSON)) localStorage.removeItem(key);
  location.reload();
});

// Bokeh's MathJax draws formulas as SVG, so it needs no font files. The browser tests cover
// this module's name, which is not public.
const {tex2svg} = Bokeh.require("models/text/mathjax");
for (const formula of document.querySelectorAll(".math")) {
  const svg = tex2svg(formula.textContent, {display: formula.tagName == "DIV"}).firstChild;
  svg.ariaLabel = formula.textContent;
  formula.replaceChildren(svg);
}
document.querySelectorAll(".stored-board").forEach(async (element) => {
  const content = await unpacked(element);
  (content.question ? storedQuestion : storedExplorer)(element, content);
});
