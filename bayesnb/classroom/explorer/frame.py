"""The explorer frame: plots, controls and readouts around a view function."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any, NamedTuple, Self

import holoviews as hv
import panel as pn

from ...languages import tr
from ...numerics.checks import Undefined
from ..board import Board
from ..links import Event, Json, cells
from .axes import Axes, Window
from .controls import FORM, Control
from .drawing import svg_of
from .figure import empty_figure
from .result import Readouts, Result, View, explained, run
from .roles import OTHER_DASHES
from .scene import legend_entries, legend_html, magnified, scene
from .shapes import Shape
from .text import readouts_html

Values = Mapping[str, Any]
MOST_PINS = 3


class Pin(NamedTuple):
    values: Values
    curves: list[list[Shape]]


class Veil(NamedTuple):
    """It hides all readouts but those in `shows` and, with `scales`, the marks on the axes."""

    shows: Collection[str]
    scales: bool


class Plot(NamedTuple):
    axes: Axes
    window: Window
    shapes: list[Shape]


class Explorer(Board):
    """Shows `view(**values)` and shows it again whenever a control moves.

    The view returns `(plots, readouts)`. `plots` is an overlay, or a tuple with one for each of
    `axes`; a single overlay is drawn on all of them. A readout may be a function, such as
    `model.mode`, and then reads "undefined" where it has no value. The view is also called ahead of
    a slider, so it should only compute. `question` is put to the class when it is presented.
    `reach` holds any settings besides the presets that an exported page must have among its stops.
    """

    def __init__(
        self,
        view: View,
        title: str,
        controls: Mapping[str, Any],
        axes: Axes | Sequence[Axes],
        presets: Mapping[str, Values] | None = None,
        height: int = 385,
        question: str = "",
        reach: Sequence[Values] = (),
    ) -> None:
        super().__init__()
        self.view, self.title, self.height, self.question = view, title, height, question
        self.axes = [axes] if isinstance(axes, Axes) else list(axes)
        self.controls = {name: Control(name, widget) for name, widget in controls.items()}
        self.opening = self.values
        self.presets = {name: self.checked(values) for name, values in (presets or {}).items()}
        self.reach: list[Values] = [self.checked(values) for values in reach]
        self.watched = self.problem = ""
        self.veil: Veil | None = None
        self.target: list[list[Shape]] = [[] for _ in self.axes]
        self._setting = False
        self._pins: list[Pin] = []
        self._locked: list[Window] = []
        self._last: tuple[Any, Result] | None = None
        for control in self.controls.values():
            control.widget.param.watch(self._on_move, "value")
            control.widget.param.watch(self._on_new_form, [*FORM & set(control.widget.param)])

    @classmethod
    def of_holomap(
        cls,
        frames: hv.HoloMap,
        title: str,
        axes: Axes | Sequence[Axes] = Axes(ylim=(None, None)),  # noqa: B008  It is frozen.
        readouts: Readouts = lambda *key: {},
        **options: Any,
    ) -> Self:
        """A HoloMap with a control for each key dimension. Only the frame on show is drawn."""
        controls = {}
        for dimension in frames.kdims:
            stops = sorted(set(frames.dimension_values(dimension).tolist()))
            value = stops[0] if dimension.default is None else dimension.default
            kind = pn.widgets.Select if isinstance(value, str) else pn.widgets.DiscreteSlider
            controls[dimension.name] = kind(label=dimension.label, options=stops, value=value)

        def view(**values: Any) -> tuple[Any, Values]:
            if (key := tuple(values[d.name] for d in frames.kdims)) not in frames.data:
                raise Undefined(tr("the HoloMap has no frame for these values"))
            return frames.data[key], readouts(*key)

        return cls(view, title, controls, axes, **options)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.widget.value for name, control in self.controls.items()}

    @property
    def readouts(self) -> dict[str, Any]:
        return self.result_at(self.values).readouts

    @property
    def error(self) -> Exception | None:
        """What the view raised at the current values, if anything."""
        return self.result_at(self.values).error

    def raise_fault(self) -> None:
        if self.error and not isinstance(self.error, Undefined):
            raise self.error

    def set(self, **values: Any) -> None:
        """Move several controls at once."""
        values, self._setting = self.checked(values), True
        try:
            for name, value in values.items():
                self.controls[name].widget.value = value
        finally:
            self._setting = False
        self.refresh()

    def go_to(self, values: Values) -> None:
        """Start afresh from the opening state, changed by `values`."""
        opening = {name: self.controls[name].nearest(value) for name, value in self.opening.items()}
        self.set(**opening | dict(values))

    def preset(self, name: str) -> None:
        """It sets every slider, and leaves alone the switches and menus that it does not name."""
        kept = {key: c.widget.value for key, c in self.controls.items() if not c.is_slider}
        self.go_to(kept | self.presets[name])

    def aim_at(self, values: Values, role: str) -> None:
        """Draw the curves of this role in grey, as they are at these values."""
        grey: Any = dict(
            role="pinned", label=tr("to match"), fills=[], look={"width": 8, "alpha": 0.6}
        )
        for index, picture in enumerate(self.result_at(values).pictures):
            curves = [shape for shape in picture.shapes if shape.role == role and shape.lines]
            self.target[index] = [replace(shape, **grey) for shape in curves]

    def checked(self, values: Values) -> dict[str, Any]:
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"no control is called {min(unknown)!r}: try {list(self.controls)}")
        return {name: self.controls[name].checked(value) for name, value in values.items()}

    def describe(self, values: Values) -> str:
        pairs = ((self.controls[name], value) for name, value in values.items())
        return ", ".join(f"{control.label} = {control.text(value)}" for control, value in pairs)

    def handle(self, event: Event) -> Json | None:
        self.problem = ""
        try:
            match event["action"]:
                case "slide":
                    stops = self.controls[event["name"]].stops
                    self.set(**{event["name"]: stops[int(event["value"])]})
                case "type":
                    self.set(**{event["name"]: self.controls[event["name"]].typed(event["value"])})
                case "preset":
                    self.preset(list(self.presets)[int(event["value"])])
                case "pin":
                    self._pin()
                case "lock":
                    locking, self._locked = "lock axes" in event["form"], []
                    self._locked = [plot.window for plot in self.plots_at(self.values) if locking]
                case "reset":
                    self._pins, self._locked = [], []
                    self.go_to({})
                case "save figure" if not self.error:
                    return {"name": f"{tr(self.title)}.png", "text": self.svg()}
        except ValueError as error:
            self.problem = f"{error}."
        return None

    def page(self, buttons: str = "") -> Json:
        presets = "".join(
            f'<button type="button" data-action="preset" value="{i}">{escape(tr(name))}</button>'
            for i, name in enumerate(self.presets)
        )
        heading = f"""<div class="row heading"><h3>{escape(tr(self.title))}</h3><div class="row">
            {buttons}
            <button type="button" class="live-only"
              data-action="pin">{tr("Pin this curve")}</button>
            <button type="button" data-action="reset">{tr("Reset")}</button>{present_button()}
            <details class="more live-only"><summary aria-label="{tr("More")}">⋯</summary><div>
              <label><input type="checkbox" name="lock axes" data-field="lock axes"
                data-action="lock"> {tr("Lock axes")}</label>
              <button type="button" data-action="save figure">{tr("Save figure")}</button>
            </div></details></div></div>"""
        if self.question:
            heading += f'<p class="question when-presenting">{escape(tr(self.question))}</p>'
        return self.frame(heading, f'<div class="row">{presets}</div>')

    def frame(self, above: str, beside: str, below: str = "") -> Json:
        """The page, with this HTML above it, under its controls, and below it."""
        # A plot that wraps onto a row of its own fills it only if its flex is at least 1.
        plots = "".join(
            f"""<div class="panel" style="flex: {100 * axes.width:g}"><div class="caption"
            data-slot="caption {i}"></div>
            <div class="canvas"><div class="plot"></div></div></div>"""
            for i, axes in enumerate(self.axes)
        )
        controls = "".join(control.html() for control in self.controls.values())
        sizes = f"--plots: {len(self.axes)}; --height: {self.height / 16}em"
        html = f"""{above}<div class="frame" style="{sizes}"><div class="stage">
            <div class="legend" data-slot="legend"></div>
            <div class="plots">{plots}<div class="error" role="alert" data-slot="error"></div></div>
            </div><div class="controls">{controls}{beside}
            <p class="problem" role="alert" data-slot="problem"></p></div></div>
            <div class="readouts" data-slot="readouts"></div>{below}"""
        figures = [empty_figure(a.xlog, not a.bare, a.y is not None) for a in self.axes]
        return {"html": html, "figures": figures}

    def state(self) -> Json:
        return self._state_at(self.values, self.problem)

    def state_if(self, name: str, position: int) -> Json | None:
        if name not in self.controls or position >= len(stops := self.controls[name].stops):
            return None  # The page that asked has since been replaced.
        return self._state_at(self.values | {name: stops[position]})

    def svg(self) -> str:
        """The plots as they stand, with the title, the legend and the settings."""
        plots = self.plots_at(self.values)
        scenes = [(plot.axes, scene(plot.shapes, plot.axes, plot.window)) for plot in plots]
        legend = legend_entries([shape for plot in plots for shape in plot.shapes])
        settings = [self.describe({name: value}) for name, value in self.values.items()]
        return svg_of(tr(self.title), legend, scenes, settings)

    def result_at(self, values: Values) -> Result:
        key = dict(values), cells.finished
        if (last := self._last) is None or last[0] != key:
            last = self._last = key, run(self.view, values, len(self.axes))
        return last[1]

    def plots_at(self, values: Values) -> list[Plot]:
        pictures, plots = self.result_at(values).pictures, list[Plot]()
        for index, picture in enumerate(pictures):
            shapes = self.target[index] + self._pinned_shapes(index, values) + picture.shapes
            is_close_up = index > 0 and picture is pictures[0]
            axes = self.axes[index] if is_close_up else picture.on(self.axes[index])
            axes = axes.translated()
            window = self._locked[index] if self._locked else axes.window(shapes)
            if is_close_up:  # It repeats the first plot's curves, so it takes their lift too.
                plots.append(Plot(axes, _within(window, plots[0].window, axes), plots[0].shapes))
            else:
                plots.append(Plot(axes, window, magnified(shapes, window)))
        return plots

    def readouts_under(self, veil: Veil | None, values: Values | None = None) -> str:
        readouts = self.result_at(values or self.values).readouts
        if veil:
            readouts = {name: readouts[name] if name in veil.shows else "?" for name in readouts}
        return readouts_html(readouts, self.watched)

    def _state_at(self, values: Values, problem: str = "") -> Json:
        result, plots = self.result_at(values), self.plots_at(values)
        fields: Json = {"lock axes": bool(self._locked)}
        for name, control in self.controls.items():
            fields |= control.fields(values[name])
        slots = {f"caption {i}": escape(plot.axes.title) for i, plot in enumerate(plots)} | {
            "legend": legend_html([shape for plot in plots for shape in plot.shapes]),
            "readouts": self.readouts_under(self.veil, values),
            "problem": escape(problem),
            "error": escape(explained(result.error)) if result.error else "",
        }
        scenes = [scene(plot.shapes, plot.axes, plot.window) for plot in plots]
        if self.veil and self.veil.scales:
            scenes = [drawn | {"veiled": True} for drawn in scenes]
        return {"slots": slots, "fields": fields, "plots": scenes}

    def _pin(self) -> None:
        """Keep each plot's main curves: the posterior's if it has any."""
        pin = Pin(self.values, [])
        for picture in self.result_at(self.values).pictures:
            curves = [s for s in picture.shapes if s.dots or (s.lines and s.x_span and s.y_span)]
            pin.curves.append([s for s in curves if s.role == "posterior"] or curves)
        if pin.curves:
            others = [other for other in self._pins if other.values != pin.values]
            self._pins = [*others, pin][-MOST_PINS:]

    def _pinned_shapes(self, index: int, values: Values) -> list[Shape]:
        """Grey copies, each labelled with the settings in which it differs from these."""
        shapes = []
        for pin, dash in zip(self._pins, [(), *OTHER_DASHES], strict=False):
            differing = {name: value for name, value in pin.values.items() if value != values[name]}
            label = tr("pinned: {}", self.describe(differing) or tr("these settings"))
            grey: Any = dict(role="pinned", label=label, fills=[], look={"dash": dash})
            shapes += [replace(shape, **grey) for shape in pin.curves[index]]
        return shapes

    def _on_move(self, _: Any) -> None:
        if not self._setting:
            self.refresh()

    def _on_new_form(self, *_: Any) -> None:
        """A widget has been given other stops or another label."""
        self.controls = {name: Control(name, c.widget) for name, c in self.controls.items()}
        self.refresh(new_page=True)


def present_button() -> str:
    return f"""<button type="button" class="present"><span class="when-reading"
      inert>{tr("Present")}</span><span class="when-presenting"
      inert>{tr("Leave")}</span></button>"""


def _within(window: Window, whole: Window, axes: Axes) -> Window:
    """A close-up that follows its curves never shows more than the whole picture does."""
    (left, right), (least, most) = window[0], whole[0]
    if axes.xlim == (None, None) and right - left > most - least:
        return whole[0], window[1]
    return window
