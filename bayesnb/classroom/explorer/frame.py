"""The explorer frame: plots, controls and readouts around a view function."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from traceback import StackSummary, walk_tb
from typing import Any, Self

import holoviews as hv
import panel as pn

from ...numerics.checks import Undefined
from ..board import Board, Event, Json
from .axes import Axes, Window
from .controls import Control
from .scene import legend_html, magnified, scene
from .shapes import Shape, shapes_of
from .text import readouts_html

View = Callable[..., tuple[Any, Mapping[str, Any]]]
MOST_PINS = 3


class Explorer(Board):
    """Shows `view(**values)` and shows it again whenever a control moves.

    The view returns `(plots, readouts)`. `plots` is an overlay, or a tuple with one for each of
    `axes`; a single overlay is drawn on all of them. A readout may be a function, such as
    `model.mode`, and then reads "undefined" where it has no value.
    """

    def __init__(
        self,
        view: View,
        title: str,
        controls: Mapping[str, Any],
        axes: Axes | Sequence[Axes],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        height: int = 385,
    ) -> None:
        super().__init__()
        self.view, self.title, self.height = view, title, height
        self.axes = [axes] if isinstance(axes, Axes) else list(axes)
        self.controls = {name: Control(name, widget) for name, widget in controls.items()}
        self.opening = self.values
        self.presets = {name: self.checked(values) for name, values in (presets or {}).items()}
        self.watched = self.problem = ""
        self.locked = self._setting = False
        self._pins: list[list[list[Shape]]] = []
        self._windows: list[Window | None] = [None] * len(self.axes)
        self._drawn: tuple[Any, list[list[Shape]], dict[str, Any], Exception | None] | None = None
        for control in self.controls.values():
            control.widget.param.watch(self._on_move, "value")

    @classmethod
    def of_holomap(
        cls,
        frames: hv.HoloMap,
        title: str,
        axes: Axes | Sequence[Axes],
        readouts: Callable[..., Mapping[str, Any]] = lambda *key: {},
        **options: Any,
    ) -> Self:
        """A HoloMap with a slider for each key dimension. Only the frame on show is drawn."""
        controls = {}
        for dimension in frames.kdims:
            stops = sorted(set(frames.dimension_values(dimension).tolist()))
            value = stops[0] if dimension.default is None else dimension.default
            controls[dimension.name] = pn.widgets.DiscreteSlider(
                label=dimension.label, options=stops, value=value
            )

        def view(**values: Any) -> tuple[Any, Mapping[str, Any]]:
            key = tuple(values[dimension.name] for dimension in frames.kdims)
            return frames.data[key], readouts(*key)

        return cls(view, title, controls, axes, **options)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.widget.value for name, control in self.controls.items()}

    @property
    def readouts(self) -> dict[str, Any]:
        return self._draw()[1]

    @property
    def error(self) -> Exception | None:
        """What the view raised at the current values, if anything."""
        return self._draw()[2]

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

    def go_to(self, values: Mapping[str, Any]) -> None:
        """Start afresh from the opening state, changed by `values`."""
        if not self.locked:
            self._windows = [None] * len(self.axes)
        self.set(**self.opening | dict(values))

    def describe(self, values: Mapping[str, Any]) -> str:
        pairs = ((self.controls[name], value) for name, value in values.items())
        return ", ".join(f"{control.label} = {control.text(value)}" for control, value in pairs)

    def handle(self, event: Event) -> None:
        self.problem = ""
        match event["action"]:
            case "slide":
                stops = self.controls[event["name"]].stops
                self.set(**{event["name"]: stops[int(event["value"])]})
            case "type":
                try:
                    self.set(**{event["name"]: self.controls[event["name"]].typed(event["value"])})
                except ValueError as error:
                    self.problem = f"{error}."
            case "preset":
                self.go_to(list(self.presets.values())[int(event["value"])])
            case "pin":
                self._pins = [*self._pins, list(map(_pinned, self._draw()[0]))][-MOST_PINS:]
            case "lock":
                self.locked = "lock axes" in event["form"]
            case "reset":
                self._pins, self.locked = [], False
                self.go_to({})

    def page(self, buttons: str = "") -> Json:
        presets = "".join(
            f'<button type="button" data-action="preset" value="{i}">{escape(name)}</button>'
            for i, name in enumerate(self.presets)
        )
        heading = f"""<div class="row heading"><h3>{escape(self.title)}</h3><div class="row">
            <label class="live-only"><input type="checkbox" name="lock axes" data-field="lock axes"
              data-action="lock"> Lock axes</label>
            <button type="button" class="live-only" data-action="pin">Pin this curve</button>
            <button type="button" data-action="reset">Reset</button>{buttons}</div></div>"""
        return self.frame(heading, f'<div class="row">{presets}</div>')

    def frame(self, above: str, beside: str, below: str = "") -> Json:
        """The page, with this HTML above it, under its controls, and below it."""
        captioned = any(axes.title for axes in self.axes)
        plots, height = "", self.height - 22 * captioned
        for axes in self.axes:
            caption = f'<div class="caption">{escape(axes.title)}&nbsp;</div>' * captioned
            plot = f'<div class="plot" style="height: {height}px"></div>'
            plots += f'<div style="flex: {axes.width}">{caption}{plot}</div>'
        controls = "".join(control.html() for control in self.controls.values())
        html = f"""{above}<div class="frame"><div><div class="legend" data-slot="legend"></div>
            <div class="plots">{plots}<div class="error" role="alert" data-slot="error"></div></div>
            </div><div>{controls}{beside}<p class="problem" role="alert" data-slot="problem"></p>
            </div></div><div class="readouts" data-slot="readouts"></div>{below}"""
        return {"html": html, "figures": [axes.figure(height) for axes in self.axes]}

    def state(self) -> Json:
        panels, readouts, error = self._draw()
        plots = []
        listed: list[Shape] = []
        for index, (axes, shapes) in enumerate(zip(self.axes, panels, strict=False)):
            shapes = [shape for pin in self._pins if pin for shape in pin[index]] + shapes
            window = self._windows[index]
            if window is None or not self.locked:
                window = self._windows[index] = axes.window(shapes, window)
            # A close-up repeats the first plot's curves, so it takes their scale and legend too.
            if index and panels[index] is panels[0]:
                shapes = listed
            else:
                shapes = magnified(shapes, window)
                listed = listed + shapes
            plots.append(scene(shapes, axes, window))
        fields: Json = {"lock axes": self.locked}
        for control in self.controls.values():
            fields |= control.fields()
        slots = {
            "legend": legend_html(listed),
            "readouts": readouts_html(readouts, self.watched),
            "problem": escape(self.problem),
            "error": escape(_explained(error)) if error else "",
        }
        return {"slots": slots, "fields": fields, "plots": plots}

    def _draw(self) -> tuple[list[list[Shape]], dict[str, Any], Exception | None]:
        if self._drawn is None or self._drawn[0] != self.values:
            try:
                self._drawn = (self.values, *self.run_view(self.values), None)
            except Exception as error:  # Any fault in a view is shown in place, mid-lecture.
                self._drawn = (self.values, [], {}, error)
        return self._drawn[1:]

    def run_view(self, values: Mapping[str, Any]) -> tuple[list[list[Shape]], dict[str, Any]]:
        plots, readouts = self.view(**values)
        if not isinstance(plots, tuple):
            panels = [shapes_of(plots)] * len(self.axes)
        elif len(plots) == len(self.axes):
            panels = list(map(shapes_of, plots))
        else:
            raise ValueError(f"the view gave {len(plots)} plots for {len(self.axes)} axes")
        readouts = {name: _reading(value) for name, value in readouts.items()}
        readouts_html(readouts)  # A readout that cannot be shown is a fault of the view too.
        return panels, readouts

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"no control is called {min(unknown)!r}: try {list(self.controls)}")
        return {name: self.controls[name].checked(value) for name, value in values.items()}

    def _on_move(self, _: Any) -> None:
        if not self._setting:
            self.refresh()


def _explained(error: Exception) -> str:
    """Why there is no plot. For a fault, that includes the view's last line to run."""
    if isinstance(error, Undefined):
        return f"Nothing to draw here: {error}."
    calls = [call for call in walk_tb(error.__traceback__) if call[0].f_globals is not globals()]
    own = [call for call in calls if call[0].f_globals is calls[0][0].f_globals]
    where = ""
    for call in StackSummary.extract(iter(own[-1:])):
        where = f" in {call.name}, line {call.lineno} ({call.line})"
    return f"{type(error).__name__}{where}: {error}"


def _reading(value: Any) -> Any:
    with suppress(Undefined):
        return value() if callable(value) else value
    return "undefined"


def _pinned(shapes: list[Shape]) -> list[Shape]:
    """Grey copies of a plot's main curves: the posterior's if it has any."""
    curves = [s for s in shapes if s.dots or (s.lines and s.x_span and s.y_span)]
    main = [s for s in curves if s.role == "posterior"] or curves
    return [replace(s, role="pinned", label="pinned", fills=[]) for s in main]
