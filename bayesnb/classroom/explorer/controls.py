"""Panel widgets as the explorer shows them: large type, typed entry, log scales."""

import math
from collections.abc import Iterable
from html import escape
from typing import Any, Self

import numpy as np
import panel as pn

from ...languages import tr
from ...tables.arithmetic import typed_readings

ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
MOST_STOPS = 100_000
# What a widget may change besides its value.
FORM = {"start", "end", "step", "options", "label", "disabled", "visible"}


class Slider(pn.widgets.FloatSlider):
    """A Panel slider that moves between stops. Any value within `limits` can also be typed."""

    def __init__(
        self,
        label: str,
        start: float,
        end: float,
        value: float,
        step: float = 1,
        stops: Iterable[float] | None = None,
    ) -> None:
        if not start <= value <= end or start == end:
            raise ValueError(f"slider {label!r} needs start ≤ value ≤ end, with start below end")
        self.stops = _even_stops(start, end, step) if stops is None else list(stops)
        self.limits = self.stops[0], self.stops[-1]
        value = value if all(type(stop) is int for stop in self.stops) else float(value)
        super().__init__(label=label, start=start, end=end, value=value, step=step)
        self._own_stops = None if stops is None else self.stops
        self.param.watch(self._find_stops, ["start", "end", "step"])

    def _find_stops(self, *_: Any) -> None:
        if self._own_stops is None:
            self.stops = _even_stops(self.start, self.end, self.step)
        else:
            inside = (stop for stop in self._own_stops if self.start < stop < self.end)
            self.stops = [self.start, *inside, self.end]
        self.limits = self.stops[0], self.stops[-1]

    @classmethod
    def over(cls, label: str, stops: Iterable[float], value: float) -> Self:
        """A slider with these stops, evenly spaced along its track."""
        stops = sorted(set(stops))
        return cls(label, stops[0], stops[-1], value, stops=stops)

    @classmethod
    def log(cls, label: str, start: float, end: float, value: float, flat: bool = False) -> Self:
        """Round numbers on a log scale. With `flat`, the last stop is infinity."""
        if not 0 < start < end < math.inf:
            raise ValueError(f"log slider {label!r} needs 0 < start < end")
        powers = range(math.floor(math.log10(start)), math.ceil(math.log10(end)) + 1)
        ladder = (float(f"{digits}e{power}") for power in powers for digits in ROUND_NUMBERS)
        stops = [stop for stop in ladder if start <= stop <= end] + [math.inf] * flat
        return cls.over(label, [*stops, float(start), float(end), float(value)], float(value))


def _even_stops(start: float, end: float, step: float) -> list[float]:
    if not (step > 0 and (end - start) / step <= MOST_STOPS):
        raise ValueError(f"a slider's step must be positive and give at most {MOST_STOPS:,} stops")
    stops = start + step * np.arange(math.floor((end - start) / step + 1e-9) + 1)
    return (np.round(stops, 8 - math.floor(math.log10(step))) + 0).tolist()


class Control:
    """One widget in a frame: its HTML, and the meaning of what the page sends back."""

    def __init__(self, name: str, widget: Any) -> None:
        self.name, self.widget, self.label = name, widget, tr(widget.label or name)
        self.is_tick_box = isinstance(widget.value, bool) and not hasattr(widget, "options")
        if isinstance(widget.value, list | tuple) and widget.value not in getattr(
            widget, "values", []
        ):
            raise ValueError(
                f"control {name!r} is a {type(widget).__name__}: it must hold one value"
            )
        if self.is_tick_box:
            self.stops: list[Any] = [False, True]
        elif hasattr(widget, "values") and hasattr(widget, "labels"):
            self.stops = list(widget.values)
        elif hasattr(widget, "step"):
            self.stops = getattr(widget, "stops", None) or _even_stops(
                widget.start, widget.end, widget.step
            )
        else:
            raise ValueError(f"control {name!r} must be a slider, a checkbox or have options")
        self.listed_only = self.is_tick_box or hasattr(widget, "options")
        self.is_slider = not self.listed_only or isinstance(widget, pn.widgets.DiscreteSlider)
        limits: Any = getattr(widget, "limits", (self.stops[0], self.stops[-1]))
        self.low, self.high = limits
        self.whole = all(type(stop) is int for stop in self.stops)

    def copy(self, stops: list[Any] | None = None) -> Any:
        """An independent widget at the same value, with the same stops or with these."""
        stops, value = stops or self.stops, self.widget.value
        if not self.listed_only:
            slider = Slider.over(self.label, stops, value)
            slider.limits = self.low, self.high
            return slider
        if self.is_tick_box:
            return type(self.widget)(label=self.label, value=value)
        labels = dict(zip(self.stops, self.widget.labels, strict=True))
        options = stops if self.is_slider else {labels[stop]: stop for stop in stops}
        return type(self.widget)(label=self.label, options=options, value=value)

    def checked(self, value: Any) -> Any:
        if self.listed_only:
            if value not in self.stops:
                raise ValueError(
                    tr("{} takes one of {}", self.label, ", ".join(map(self.text, self.stops)))
                )
            return self.stops[self.stops.index(value)]
        low, high = self.low, self.high
        in_range = isinstance(value, int | float | np.number) and low <= value <= high
        if not in_range or (self.whole and value % 1):
            kind = tr("a whole number") if self.whole else tr("a number")
            raise ValueError(
                tr("{} takes {} from {} to {}", self.label, kind, self.text(low), self.text(high))
            )
        return int(value) if self.whole else float(value)

    def typed(self, text: str) -> Any:
        *others, last = typed_readings(text) or [math.nan]
        for reading in others:
            if self.low <= reading <= self.high:
                return self.checked(reading)
        return self.checked(last)

    def text(self, value: Any) -> str:
        if self.is_tick_box:
            return tr("on") if value else tr("off")
        if self.is_slider and not isinstance(value, str):
            return f"{value:.12g}".replace("inf", "∞")
        return tr(
            self.widget.labels[self.stops.index(value)] if value in self.stops else str(value)
        )

    @property
    def position(self) -> int:
        return self.position_of(self.widget.value)

    def position_of(self, value: Any) -> int:
        """The stop nearest to the value, which may have been typed."""
        if value in self.stops:
            return self.stops.index(value)
        return 0 if self.listed_only else int(np.abs(np.subtract(self.stops, value)).argmin())

    def nearest(self, value: Any) -> Any:
        """`value` if the widget still takes it, and otherwise a stop."""
        try:
            return self.checked(value)
        except ValueError:
            return self.stops[self.position_of(value)]

    def fields(self, value: Any) -> dict[str, Any]:
        return {self.name: self.position_of(value), f"{self.name}:text": self.text(value)}

    def html(self) -> str:
        name, label, off = (
            escape(self.name),
            escape(self.label),
            "disabled" if self.widget.disabled else "",
        )
        moves = f'name="{name}" data-field="{name}" data-name="{name}" data-action="slide" {off}'
        if self.is_slider:
            content = f"""<label class="row">{label}<input type="text" data-field="{name}:text"
                data-name="{name}" data-action="type" {off}></label><div class="row">
                <input type="range" aria-label="{label}" max="{len(self.stops) - 1}" {moves}>
                <button type="button" class="play" title="{tr("Play")}" {off}></button></div>"""
        elif self.is_tick_box:
            content = f'<label><input type="checkbox" {moves}> {label}</label>'
        else:
            content = self._choices_html(label, moves)
        return f'<div class="control" {"" if self.widget.visible else "hidden"}>{content}</div>'

    def _choices_html(self, label: str, moves: str) -> str:
        choices = list(enumerate(escape(tr(label)) for label in self.widget.labels))
        if isinstance(self.widget, pn.widgets.Select):
            options = "".join(f'<option value="{i}">{text}</option>' for i, text in choices)
            return f"<label>{label}<select {moves}>{options}</select></label>"
        radios = "".join(
            f'<label><input type="radio" value="{i}" {moves}>{text}</label>' for i, text in choices
        )
        return f'{label}<div class="segments">{radios}</div>'
