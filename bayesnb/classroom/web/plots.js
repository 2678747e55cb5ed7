// Fills a Bokeh figure with the shapes that Python has worked out. No mathematics lives here.

// Coordinates arrive as steps, in ten-thousandths of the axis.
function coordinates(steps, {start, end, log}) {
  const [low, high] = log ? [Math.log(start), Math.log(end)] : [start, end];
  let position = 0;
  return Float64Array.from(steps, (step) => {
    const value = low + ((position += step) / 10000) * (high - low);
    return log ? Math.exp(value) : value;
  });
}

// The one use of Bokeh's names that are not public. At every paint it rewrites a style sheet for
// each renderer and looks up hundreds of styles that we never set, which is half of a step. Its
// throttle then skips every other frame of a drag.
function hasten(view) {
  for (const {model, position, visuals} of view.computed_renderer_views) {
    const replace = position.replace.bind(position);
    position.replace = (css) => !model.glyph && css != position.css && replace(css);
    for (const visual of visuals ?? []) visual._get_css_value = () => "";
  }
  for (const visual of view.visuals) visual._get_css_value = () => "";
  Object.defineProperty(view, "base_font_size", {value: view.base_font_size});
  let due = null, frame;
  const paint = (done) => { due = null; view.repaint(); done(); };
  view.throttled_paint = () => (due ??= new Promise((done) => (frame = requestAnimationFrame(() => paint(done)))));
  view.throttled_paint.stop = () => cancelAnimationFrame(frame);
}

// How many ems an axis takes to write these words.
function lengthOf(words, axis) {
  const pen = (lengthOf.pen ??= new OffscreenCanvas(1, 1).getContext("2d"));
  pen.font = `100px ${axis.axis_label_text_font}`;
  return pen.measureText(words ?? "").width / 100;
}

function plotIn(element, item) {
  let view = null, latest = null, removed = false, zoom = 1, type = 1, box = null, words = null;
  const drawn = {};
  const changed = (part, value) => drawn[part] !== (drawn[part] = JSON.stringify(value));
  // As a model of its own, a label is never read as TeX.
  const text = (label) => (label ? words.clone({text: label}) : null);

  const sizes = new ResizeObserver(() => view && element.clientWidth && fit());
  Bokeh.embed.embed_item(item, element).then(({roots}) => {
    [view] = roots;
    if (removed) return remove();
    hasten(view);
    words = view.model.below[0]?.axis_label;
    fit();
    sizes.observe(element);
  });

  // Type and lines follow the size of the board's own type, and the ticks follow the room.
  function fit() {
    const {model} = view, {clientWidth: width, clientHeight: height} = element;
    zoom = (parseFloat(getComputedStyle(element).fontSize) || 16) / 16;
    const narrowest = Math.min(...[...element.closest(".plots").querySelectorAll(".plot")].map((p) => p.clientWidth));
    box = {width, height};
    type = zoom * (narrowest < 280 * zoom || height < 220 * zoom ? 0.85 : 1);
    for (const axis of [...model.below, ...model.left]) {
      axis.major_label_text_font_size = `${16 * type}px`;
      const room = model.left.includes(axis) ? height / 80 : width / 95;
      // Asked for fewer than four, Bokeh may give a single one, which is no scale.
      axis.ticker.desired_num_ticks = Math.max(4, Math.min(Math.round(room / type), 6));
    }
    model.min_border_left = model.left[0]?.visible ? Math.round(68 * type) : 16;
    model.min_border_right = Math.round(16 * type);
    if (latest) draw(latest);
  }

  // A label shrinks sooner than be cut. So do the names along an axis, while they stay readable.
  function letter({x, y}) {
    const {below: [numbered, named], left: [left], min_border_left, min_border_right} = view.model;
    const across = box.width - min_border_left - min_border_right, names = x.names ?? [];
    const fitted = (label, room) => `${Math.min(18 * type, room / lengthOf(label, left))}px`;
    left.axis_label_text_font_size = fitted(y.label, box.height - 55 * type);
    for (const axis of [numbered, named]) axis.axis_label_text_font_size = fitted(x.label, across + min_border_right);
    const most = Math.min(16 * type, ...names.slice(1).map(([at, name], i) => {
      const [before, other] = names[i], gap = (across * Math.abs(at - before)) / (x.end - x.start);
      return (2 * (gap - 6)) / lengthOf(name + other, named);
    }));
    named.major_label_text_font_size = `${most >= 10 * zoom ? most : 16 * type}px`;
  }

  function draw(plot) {
    latest = plot;
    if (!view) return;
    const {model} = view, [numbered, named] = model.below;
    model.x_range.setv({start: plot.x.start, end: plot.x.end});
    model.y_range.setv({start: plot.y.start, end: plot.y.end});
    if (numbered && changed("axes", [plot.x.label, plot.y.label, plot.x.names, box, type])) {
      letter(plot);
      const names = plot.x.names ?? [];
      named.ticker.ticks = names.map(([at]) => at);
      named.major_label_overrides = new Map(names.map(([at, name]) => [at, text(name || " ")]));
      for (const axis of model.below)
        axis.setv({axis_label: text(plot.x.label), visible: (axis == named) == names.length > 0});
      model.left[0].axis_label = text(plot.y.label);
    }
    if (numbered && changed("veiled", Boolean(plot.veiled))) {
      const alpha = plot.veiled ? 0 : 1;
      for (const axis of [numbered, ...model.left]) axis.setv({major_label_text_alpha: alpha, major_tick_line_alpha: alpha});
      for (const grid of model.center) grid.grid_line_alpha = alpha;
    }
    for (const {name, data_source} of model.renderers) {
      if (!changed(name, [plot[name], plot[name].length && [plot.x, plot.y, zoom]])) continue;
      const columns = Object.fromEntries(Object.keys(data_source.data).map((key) => [key, []]));
      for (const shape of plot[name]) {
        const xs = coordinates(shape.x, plot.x), ys = coordinates(shape.y, plot.y);
        const size = name == "words" ? `${shape.size * zoom}px` : shape.size * zoom;
        const look = {...shape, size, width: shape.width * zoom, dash: shape.dash?.map((n) => Math.round(n * zoom))};
        const rows = "xs" in columns ? [{xs, ys}] : Array.from(xs, (x, i) => ({x, y: ys[i]}));
        for (const row of rows) for (const key in columns) columns[key].push(row[key] ?? look[key]);
      }
      data_source.data = columns;
    }
    if (!tip.hidden) tip.hidden = true;
  }

  const tip = Object.assign(document.createElement("div"), {className: "tip", hidden: true});
  element.after(tip);
  element.addEventListener("pointerleave", () => (tip.hidden = true));
  element.addEventListener("pointermove", ({clientX, clientY}) => {
    const {left, top} = element.getBoundingClientRect();
    const found = view && latest?.y.label != null && !latest.veiled && nearest(clientX - left, clientY - top);
    tip.hidden = !found;
    if (!found) return;
    const {x_scale, y_scale} = view.frame, {label, lift = 1} = found.shape;
    const x = x_scale.invert(found.x), reach = latest.x.log ? x : latest.x.end - latest.x.start;
    const height = rounded(y_scale.invert(found.y) / lift, (latest.y.end - latest.y.start) / lift);
    tip.dataset.text = `${label ? `${label}: ` : ""}${height}${WORDS.at}${rounded(x, reach)}`;
    tip.style.translate = `${found.x}px ${found.y}px`;
    tip.classList.toggle("leftwards", found.x > element.clientWidth / 2);
  });

  // The point of a curve or dot that is nearest to the pointer, in pixels.
  function nearest(px, py) {
    const {x_scale, y_scale, bbox} = view.frame;
    let best = null, least = 40 * zoom;
    for (const kind of ["lines", "dots"])
      for (const shape of latest[kind].filter((shape) => !shape.mute)) {
        const xs = x_scale.v_compute(coordinates(shape.x, latest.x));
        const ys = y_scale.v_compute(coordinates(shape.y, latest.y));
        for (let i = 0; i < xs.length; i++) {
          const next = kind == "dots" ? i : Math.min(i + 1, xs.length - 1);
          const dx = xs[next] - xs[i], dy = ys[next] - ys[i];
          const along = Math.max(0, Math.min(((px - xs[i]) * dx + (py - ys[i]) * dy) / (dx * dx + dy * dy) || 0, 1));
          const x = xs[i] + along * dx, y = ys[i] + along * dy;
          const distance = Math.hypot(x - px, y - py) - (kind == "dots" ? 6 : 0);
          if (distance < least && bbox.grow_by(1).contains(x, y)) [best, least] = [{shape, x, y}, distance];
        }
      }
    return best;
  }

  // Only the digits that the drawing holds.
  function rounded(value, reach) {
    const unit = Math.floor(Math.log10(reach / 200));
    const digits = Math.floor(Math.log10(Math.abs(value))) - unit + 1;
    return (digits < 1 ? "0" : String(Number(value.toPrecision(Math.min(digits, 15))))).replace(/^-/, "−");
  }

  function remove() {
    removed = true;
    sizes.disconnect();
    if (!view) return;
    const index = Bokeh.documents.indexOf(view.model.document);
    if (index >= 0) Bokeh.documents.splice(index, 1);
    view.remove();
  }
  return {draw, remove};
}
