// Shows a board's states, and reports what the student does.

function board(outer, send) {
  const root = outer.shadowRoot ?? outer.attachShadow({mode: "open"});
  root.innerHTML = `<style>${BOARD_STYLE}</style><div class="host bk-root"></div>`;
  const host = root.lastChild, all = (selector) => [...host.querySelectorAll(selector)];
  let plots = [], pressed = false, postponed = null, playing = null;

  function report(element) {
    const {action, name} = element.dataset;
    const form = Object.fromEntries(new FormData(host.querySelector("form")));
    const value = element.type == "checkbox" ? Number(element.checked) : element.value;
    send({action, name, value, form}, element);
  }
  host.addEventListener("submit", (event) => event.preventDefault());
  host.addEventListener("click", ({target}) => {
    release();
    if (target.matches(".play") && target != playing) return play(target);
    stop();
    if (target.matches(".present"))
      outer.matches(":fullscreen") ? document.exitFullscreen() : outer.requestFullscreen();
    if (target.matches("button[data-action]")) report(target);
    if (!target.matches("summary")) host.querySelector(".more")?.removeAttribute("open");
  });
  host.addEventListener("input", ({target, isTrusted}) => {
    if (isTrusted) stop();
    if (target.matches("[type=text], textarea")) target.unsent = true;
    else if (target.dataset.action) report(target);
  });
  // Not "change", which never comes if the text ends up as it began.
  function finish({target}) {
    if (!target.unsent) return;
    target.unsent = false;
    report(target);
  }
  host.addEventListener("focusout", finish);
  host.addEventListener("keydown", (event) => {
    // Enter sets a slider or checks an answer. It must not press the form's first button.
    if (event.key != "Enter" || !event.target.matches("[type=text]")) return;
    finish(event);
    if (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.target.name) host.querySelector(".main").click();
  });

  // While a button is held, nothing may move it or replace it, or the click would be lost.
  host.addEventListener("pointerdown", ({target}) => {
    if (!target.closest("button, .option")) return;
    pressed = true;
    const listening = new AbortController();
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => {
        listening.abort();
        setTimeout(release);
      }, {signal: listening.signal});
  });

  function release() {
    pressed = false;
    postponed?.();
  }

  // Through every stop in about six seconds, each one waiting until the last is on show.
  function play(button) {
    stop();
    const slider = button.closest(".control").querySelector("[type=range]");
    const pause = Math.min(Math.max(6000 / slider.max, 30), 700);
    function moveTo(position) {
      slider.value = position;
      slider.dispatchEvent(new Event("input", {bubbles: true}));
    }
    (playing = button).ariaPressed = "true";
    if (slider.value == slider.max) moveTo(0);
    button.timer = setInterval(() => {
      if (!slider.isConnected || slider.value == slider.max) stop();
      else if (slider.onShow == slider.value) moveTo(slider.valueAsNumber + 1);
    }, pause);
  }

  function stop() {
    if (!playing) return;
    clearInterval(playing.timer);
    playing.ariaPressed = "false";
    playing = null;
  }

  function clear() {
    stop();
    for (const plot of plots.splice(0)) plot.remove();
  }

  function build(page) {
    clear();
    host.innerHTML = `<form class="board" autocomplete="off">${page.html}</form>`;
    (host.querySelector(".plots") ?? host.firstChild).insertAdjacentHTML("beforeend",
      `<p class="waiting" role="status">${WORDS.waiting}</p>`);
    plots = all(".plot").map((element, i) => plotIn(element, page.figures[i]));
  }

  // With `moving`, the student's hand is ahead of this state, and what it holds is left alone.
  function show(state, moving = false) {
    postponed = pressed ? () => show(state, true) : null;
    if (pressed) return;
    state.plots?.forEach((plot, i) => plots[i]?.draw(plot));
    for (const slot of all("[data-slot]")) {
      const html = state.slots[slot.dataset.slot] ?? "";
      if (slot.html === html) continue;
      const unfolded = slot.querySelector("details")?.open;
      slot.innerHTML = slot.html = html;
      if (unfolded) slot.querySelector("details")?.setAttribute("open", "");
    }
    for (const field of all("[data-field]")) {
      const value = (field.onShow = state.fields[field.dataset.field]);
      if (field.type == "range") field.ariaValueText = state.fields[`${field.name}:text`];
      const held = moving && !field.dataset.field.endsWith(":text");
      if (value === undefined || field.unsent || held) continue;
      if (field.type == "radio") field.checked = field.value == value;
      else if (field.type == "checkbox") field.checked = value;
      else if (field.value !== String(value)) field.value = value;
    }
  }
  return {host, build, show, clear};
}
