// An explorer looks each state up among those that Python worked out beforehand.
async function storedBoard(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const {page, names, states} = await new Response(unzipped).json();
  const root = element.attachShadow({mode: "open"});
  root.innerHTML = `<style>${BOARD_STYLE}</style><div class="stored"></div>`;
  root.lastChild.classList.toggle("inset", element.closest(".card") != null);
  const shown = board(root.lastChild, ({action, value, form}) => {
    const key = {preset: `preset ${value}`, reset: "reset"}[action] ?? names.map((n) => form[n]).join();
    shown.show(JSON.parse(states[key]));
  });
  shown.build(page);
  for (const box of root.querySelectorAll("[type=text]")) box.disabled = true;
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
