// A board in a notebook. Each view of it is an element with a comm of its own to the kernel.

const PAUSE = 60, REPORT_AFTER = 250, DIM_AFTER = 300, GIVE_UP_AFTER = 5000, MOST_STORES = 8;

// The one use of HoloViz's registry, which is not public: kernels, by the id of their output.
function kernelOf(node) {
  for (; node; node = node.parentNode ?? node.host)
    if (node.id && window.PyViz?.kernels?.[node.id]) return PyViz.kernels[node.id];
}

// One request is in flight at a time, and a drag keeps only its newest position.
function liveBoard(outer, kernel, {key, page, state, versions}) {
  let queue = [], urgent = false, flight = null, ahead = null, reporting = null, pausing = null, dimming = null;
  const stores = new Map();
  const shown = board(outer, (event, element) => {
    if (element.type == "range") slide(event, element);
    else if (element.type == "file") upload(element);
    else act(event);
  });
  const {host} = shown, listening = new AbortController(), {signal} = listening;
  shown.build(page);
  shown.show(state);

  const comm = kernel.connectToComm("bayesnb");
  comm.onMsg = ({content}) => receive(JSON.parse(content.data.json));
  comm.open({key, versions});
  const post = (request) => comm.send({json: JSON.stringify(request)});

  function takeInHand(slider) {
    if (ahead?.slider == slider) return;
    const others = [...new FormData(slider.form)].filter(([name]) => name != slider.name);
    const setting = JSON.stringify([slider.name, others]);
    if (!stores.has(setting)) stores.set(setting, new Map());
    if (stores.size > MOST_STORES) stores.delete(stores.keys().next().value);
    ahead = new Ahead(slider, stores.get(setting) ?? new Map());
    ahead.onShow = slider.onShow;
  }

  function forget() {
    ahead = null;
    stores.clear();
  }

  function slide(event, slider) {
    takeInHand(slider);
    ahead.moveTo(slider.valueAsNumber);
    if (queue.at(-1)?.action == "slide" && queue.at(-1).name == event.name) queue.pop();
    queue.push(event);
    clearTimeout(pausing);
    if (!showNearest() && !ahead.states.has(ahead.position)) return hurry();
    // The page had this stop, or one just behind it, so Python need not hear of it at once.
    if (!ahead.states.has(ahead.position)) pausing = setTimeout(hurry, PAUSE);
    reporting ??= setTimeout(hurry, REPORT_AFTER);
    flush();
  }

  function showNearest() {
    const state = ahead.nearest();
    if (state) shown.show(state, true);
    return state;
  }

  function act(event) {
    forget();
    queue.push(event);
    hurry();
  }

  function hurry() {
    urgent = queue.length > 0;
    flush();
  }

  function flush() {
    const asked = [...(urgent ? queue : []), ...(flight?.events ?? [])];
    if (asked.some(({action}) => action != "look"))
      dimming ??= setTimeout(() => host.classList.add("stale"), DIM_AFTER);
    if (flight) return;
    const positions = ahead?.wanted() ?? [];
    const othersMoved = queue.some(({name}) => name != ahead?.name);
    const events = urgent || (positions.length && othersMoved) ? queue.splice(0) : [];
    if (!events.length && !positions.length) return;
    if (events.length) clearTimeout(reporting), (reporting = null), (urgent = false);
    const timer = setTimeout(() => { flight = null; if (ahead) ahead.paused = true; hurry(); }, GIVE_UP_AFTER);
    flight = {id: Math.random(), events, ahead, timer};
    post({id: flight.id, events, ahead: positions.length ? {name: ahead.name, positions} : null});
  }

  function receive(message) {
    const asked = message.reply_to == flight?.id ? flight : null;
    if (asked) clearTimeout(asked.timer), (flight = null);
    if (message.forget || message.page) forget();
    if (message.page) shown.build(message.page);
    if (ahead && asked?.ahead == ahead) keep(message, asked);
    if (message.state || asked) {
      clearTimeout(dimming);
      dimming = null;
      host.classList.remove("stale");
    }
    const moving = queue.length > 0 || flight?.events.length > 0;
    if (ahead && asked?.ahead == ahead && moving) showNearest();
    else if (message.state) shown.show(message.state, moving);
    message.files?.forEach(save);
    asked?.events.forEach((event) => event.done?.());
    flush();
  }

  function keep({state, ahead: states}, {events}) {
    for (const position in states) ahead.keep(Number(position), states[position]);
    // Nothing comes while a cell is running. The next move asks again.
    if (states && !Object.keys(states).length) ahead.paused = true;
    const last = events.at(-1);
    if (state && last?.action == "slide" && last.name == ahead.name) {
      ahead.keep(Number(last.value), state);
      if (!queue.length) ahead.onShow = Number(last.value);
    }
  }

  for (const type of ["focusin", "pointermove"])
    host.addEventListener(type, ({target, buttons}) => {
      if (target.type == "range" && !(buttons && ahead)) takeInHand(target), flush();
    });
  host.addEventListener("focusout", hurry);

  // Jupyter drops the connection on a message over 10 MB, so a file goes in pieces.
  async function upload(input) {
    const [file] = input.files, size = 2e6;
    if (!file) return;
    for (let start = 0; start == 0 || start < file.size; start += size) {
      const reader = new FileReader();
      await new Promise((done) => { reader.onloadend = done; reader.readAsDataURL(file.slice(start, start + size)); });
      const value = (reader.result ?? "").split(";base64,")[1] ?? "";
      await new Promise((done) => act({action: "upload", name: file.name, size: file.size, start, value, done}));
      if (file.size > input.dataset.limit) break;
    }
    input.value = "";
  }

  // What a question shows may have been changed from another tab or kernel.
  let inSight = null;
  function look() {
    if (host.querySelector("[data-looks]") && inSight && !flight && !queue.length) act({action: "look"});
  }
  const sight = new IntersectionObserver((changes) => {
    const first = inSight == null;
    inSight = changes.at(-1).isIntersecting;
    if (!first) look();
  });
  sight.observe(host);
  host.addEventListener("pointerenter", look);
  addEventListener("focus", look, {signal});

  // JupyterLab cannot see into the board, and would take typed digits for its own shortcuts.
  addEventListener("keydown", (event) => {
    const [target] = event.composedPath(), held = event.ctrlKey || event.metaKey;
    if (!host.contains(target)) return;
    const editing = target.matches("[type=text], textarea") && /^([acvxyz]|Arrow.+|Backspace|Home|End)$/i.test(event.key);
    const theirs = event.key == "Enter" ? held || event.shiftKey || event.altKey : held && !editing;
    outer.toggleAttribute("data-lm-suppress-shortcuts", !theirs);
    if (theirs) hurry();
  }, {capture: true, signal});

  return function close() {
    listening.abort();
    sight.disconnect();
    shown.clear();
    post({closed: true});
  };
}

// A picture comes as SVG, and is saved as PNG, which every slide program takes.
async function save({name, text}) {
  let blob = new Blob([text], {type: name.endsWith(".png") ? "image/svg+xml" : ""});
  if (blob.type) {
    const image = Object.assign(new Image(), {src: URL.createObjectURL(blob)});
    await image.decode();
    const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    blob = await canvas.convertToBlob();
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

if (!customElements.get("bayesnb-board"))
  customElements.define("bayesnb-board", class extends HTMLElement {
    async connectedCallback() {
      // The kernel is filed just after the output is attached, and Bokeh may still be loading.
      for (await null; this.isConnected && !this.close; await new Promise((wake) => setTimeout(wake, 30)))
        if ((this.kernel ??= kernelOf(this)) && window.Bokeh?.embed)
          this.close = liveBoard(this, this.kernel, JSON.parse(this.dataset.opening));
    }

    // Moving a cell takes it off the page for a moment only.
    disconnectedCallback() {
      setTimeout(() => {
        if (!this.isConnected) this.close?.(), (this.close = null);
      }, 1000);
    }
  });
