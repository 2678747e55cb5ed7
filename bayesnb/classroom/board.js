// Shows what Python has worked out and reports what the student does. No mathematics lives here.

function board(host, send) {
  let figures = Promise.resolve([]), latest = null, views = [], pressed = false, postponed = null;
  const all = (selector) => [...host.querySelectorAll(selector)];

  function report(element) {
    const {action, name} = element.dataset;
    const form = Object.fromEntries(new FormData(host.querySelector("form")));
    send({action, name, value: element.value, form}, element);
  }
  host.addEventListener("submit", (event) => event.preventDefault());
  host.addEventListener("click", ({target}) => {
    if (target.matches("button[data-action]")) report(target);
  });
  host.addEventListener("input", ({target}) => {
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
    event.preventDefault();
    finish(event);
    if (event.target.name == "answer") host.querySelector(".main").click();
  });

  // While a button is held, nothing may move it or replace it, or the click would be lost.
  host.addEventListener("pointerdown", ({target}) => {
    if (!target.closest("button, .option")) return;
    pressed = true;
    const listening = new AbortController();
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => {
        listening.abort();
        setTimeout(() => { pressed = false; postponed?.(); });
      }, {signal: listening.signal});
  });

  // Coordinates arrive as steps, in ten-thousandths of the axis.
  function coordinates(steps, {start, end, log}) {
    const [low, high] = log ? [Math.log(start), Math.log(end)] : [start, end];
    let position = 0;
    return Float64Array.from(steps, (step) => {
      const value = low + ((position += step) / 10000) * (high - low);
      return log ? Math.exp(value) : value;
    });
  }

  function draw(figure, plot) {
    figure.x_range.setv({start: plot.x.start, end: plot.x.end});
    figure.y_range.setv({start: plot.y.start, end: plot.y.end});
    for (const {name, data_source} of figure.renderers) {
      const columns = Object.fromEntries(Object.keys(data_source.data).map((key) => [key, []]));
      for (const shape of plot[name]) {
        const xs = coordinates(shape.x, plot.x), ys = coordinates(shape.y, plot.y);
        const rows = "xs" in columns ? [{xs, ys}] : Array.from(xs, (x, i) => ({x, y: ys[i]}));
        for (const row of rows) for (const key in columns) columns[key].push(row[key] ?? shape[key]);
      }
      if (plot[name].length || data_source.get_length()) data_source.data = columns;
    }
  }

  function clear() {
    for (const view of views.splice(0)) {
      const index = Bokeh.documents.indexOf(view.model.document);
      if (index >= 0) Bokeh.documents.splice(index, 1);
      view.remove();
    }
  }

  function build(page) {
    clear();
    host.innerHTML = `<form class="board" autocomplete="off">${page.html}
      <p class="waiting" role="status" hidden>Waiting for Python. If no cell is running,
      run the notebook again from the top.</p></form>`;
    figures = Promise.all(all(".plot").map(async (element, i) => {
      const [view] = (await Bokeh.embed.embed_item(page.figures[i], element)).roots;
      views.push(view);
      return view.model;
    }));
  }

  function show(state, moving = false) {
    // A state that was held back is older than the click, so it must not set the fields.
    postponed = pressed ? () => show(state, true) : null;
    if (pressed) return;
    latest = state;
    for (const slot of all("[data-slot]")) {
      const html = state.slots[slot.dataset.slot] ?? "";
      if (slot.html === html) continue;
      const unfolded = slot.querySelector("details")?.open;
      slot.innerHTML = slot.html = html;
      if (unfolded) slot.querySelector("details")?.setAttribute("open", "");
    }
    for (const field of all("[data-field]")) {
      const value = state.fields[field.dataset.field];
      const held = moving && (field.type != "text" || field.name == "answer");
      if (value === undefined || field.unsent || held) continue;
      if (field.type == "radio") field.checked = field.value == value;
      else if (field.type == "checkbox") field.checked = value;
      else field.value = value;
      if (field.type == "range") field.ariaValueText = state.fields[`${field.name}:text`];
    }
    figures.then((models) => {
      if (state === latest) state.plots?.forEach((plot, i) => models[i] && draw(models[i], plot));
    });
  }
  return {build, show, clear};
}

// One request is in flight at a time, and a drag keeps only its newest position.
function liveBoard(host, model, view, post) {
  let queue = [], awaited = null, timer, answered = () => {};
  const mine = new Set();
  // Otherwise Panel echoes each reply to Python, and the next request waits behind the echo.
  for (const name of ["page", "shown"]) model.data.properties[name].internal = true;
  view.el.setAttribute("data-lm-suppress-shortcuts", "true");
  const waiting = (shown) => (host.querySelector(".waiting").hidden = !shown);

  function flush() {
    if (awaited || !queue.length) return;
    // Panel waits 50 ms before it sends a change. This output's own comm need not.
    const comm = model.document.roots().find((root) => "client_comm_id" in root.properties);
    comm?.setv({debounce: 0}, {silent: true});
    awaited = String(Math.random());
    if (queue.some(({action}) => action == "download")) mine.add(awaited);
    const asked = queue.some(({action}) => action != "look");
    timer = setTimeout(() => { waiting(asked); awaited = null; flush(); }, 5000);
    post({json: JSON.stringify({id: awaited, events: queue.splice(0)})});
  }

  function enqueue(event) {
    if (event.action == "slide" && queue.at(-1)?.action == "slide" && queue.at(-1).name == event.name)
      queue.pop();
    queue.push(event);
    flush();
  }

  // Jupyter drops the connection on a message over 10 MB, so a file goes in pieces.
  async function upload(input) {
    const [file] = input.files, size = 2e6;
    if (!file) return;
    for (let start = 0; start == 0 || start < file.size; start += size) {
      const reader = new FileReader();
      await new Promise((done) => { reader.onloadend = done; reader.readAsDataURL(file.slice(start, start + size)); });
      const value = (reader.result ?? "").split(";base64,")[1] ?? "";
      await new Promise((done) => { answered = done; enqueue({action: "upload", name: file.name, size: file.size, start, value}); });
      if (file.size > input.dataset.limit) break;
    }
    input.value = "";
  }

  const shown = board(host, (event, element) => (element.type == "file" ? upload(element) : enqueue(event)));

  // What a question shows may have been changed from another tab or kernel.
  function look() {
    if (host.querySelector("[data-looks]") && !awaited && inSight) enqueue({action: "look"});
  }
  let inSight = null;
  new IntersectionObserver((changes) => {
    const first = inSight == null;
    inSight = changes.at(-1).isIntersecting;
    if (!first) look();
  }).observe(host);
  host.addEventListener("pointerenter", look);
  addEventListener("focus", look);

  function save({name, text}) {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  function receive(state, {reply_to, file}) {
    if (file && mine.delete(reply_to)) save(file);
    if (reply_to == awaited) {
      clearTimeout(timer);
      awaited = null;
      answered();
    }
    waiting(false);
    shown.show(state, awaited != null || queue.length > 0);
    flush();
  }

  function remove() {
    removeEventListener("focus", look);
    shown.clear();
  }
  return {...shown, receive, remove};
}
