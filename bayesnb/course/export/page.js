// An explorer looks each state up among those that Python worked out beforehand.
async function storedBoard(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const {page, names, choices, states} = await new Response(unzipped).json();
  const shown = board(element, ({action, value, form}) => {
    // A ticked box sends "on", and an empty one nothing.
    const at = (keys) => keys.map((name) => (form[name] == "on" ? 1 : form[name] ?? 0)).join();
    const key = {preset: `preset ${value} ${at(choices)}`, reset: "reset"}[action] ?? at(names);
    shown.show(JSON.parse(states[key]));
  });
  shown.host.classList.add("stored");
  shown.host.classList.toggle("inset", element.closest(".card") != null);
  shown.build(page);
  for (const box of shown.host.querySelectorAll("[type=text]")) box.disabled = true;
  shown.show(JSON.parse(states.reset));
}

// Bokeh's MathJax draws formulas as SVG, so it needs no font files. The browser tests cover
// this module's name, which is not public.
const {tex2svg} = Bokeh.require("models/text/mathjax");
for (const formula of document.querySelectorAll(".math")) {
  const svg = tex2svg(formula.textContent, {display: formula.tagName == "DIV"}).firstChild;
  svg.ariaLabel = formula.textContent;
  formula.replaceChildren(svg);
}
document.querySelectorAll(".stored-board").forEach(storedBoard);
