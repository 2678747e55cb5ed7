"""Panel widgets as the explorer shows them: large type, typed entry, log scales."""

import math
from collections.abc import Iterable
from html import escape
from typing import Any, Self

import numpy as np
import panel as pn

from ...tables.arithmetic import typed_readings

ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
MOST_STOPS = 100_000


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
        self.name, self.widget, self.label = name, widget, widget.label or name
        if hasattr(widget, "values") and hasattr(widget, "labels"):
            self.stops = list(widget.values)
        elif hasattr(widget, "step"):
            self.stops = getattr(widget, "stops", None) or _even_stops(
                widget.start, widget.end, widget.step
            )
        else:
            raise ValueError(f"control {name!r} must be a slider or a widget with options")
        self.listed_only = hasattr(widget, "options")
        self.is_slider = not self.listed_only or isinstance(widget, pn.widgets.DiscreteSlider)
        self.low, self.high = getattr(widget, "limits", (self.stops[0], self.stops[-1]))
        self.whole = all(type(stop) is int for stop in self.stops)

    def copy(self, stops: list[Any] | None = None) -> Any:
        """An independent widget at the same value, with the same stops or with these."""
        stops, value = stops or self.stops, self.widget.value
        if not self.listed_only:
            slider = Slider.over(self.label, stops, value)
            slider.limits = self.low, self.high
            return slider
        labels = dict(zip(self.stops, self.widget.labels, strict=True))
        options = stops if self.is_slider else {labels[stop]: stop for stop in stops}
        return type(self.widget)(label=self.label, options=options, value=value)

    def checked(self, value: Any) -> Any:
        if self.listed_only:
            if value not in self.stops:
                raise ValueError(
                    f"{self.label} takes one of {', '.join(map(self.text, self.stops))}"
                )
            return self.stops[self.stops.index(value)]
        low, high = self.low, self.high
        in_range = isinstance(value, int | float | np.number) and low <= value <= high
        if not in_range or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(
                f"{self.label} takes {kind} from {self.text(low)} to {self.text(high)}"
            )
        return int(value) if self.whole else float(value)

    def typed(self, text: str) -> Any:
        *others, last = typed_readings(text) or [math.nan]
        for reading in others:
            if self.low <= reading <= self.high:
                return self.checked(reading)
        return self.checked(last)

    def text(self, value: Any) -> str:
        return f"{value:.12g}".replace("inf", "∞") if self.is_slider else str(value)

    @property
    def position(self) -> int:
        """The stop nearest to the value, which may have been typed."""
        value = self.widget.value
        if self.listed_only or math.isinf(value):
            return self.stops.index(value)
        return int(np.abs(np.subtract(self.stops, value)).argmin())

    def fields(self) -> dict[str, Any]:
        return {self.name: self.position, f"{self.name}:text": self.text(self.widget.value)}

    def html(self) -> str:
        name, label = escape(self.name), escape(self.label)
        moves = f'name="{name}" data-field="{name}" data-name="{name}" data-action="slide"'
        if self.is_slider:
            return (
                f'<div class="control"><label class="row">{label}<input type="text" '
                f'data-field="{name}:text" data-name="{name}" data-action="type"></label>'
                f'<input type="range" aria-label="{label}" max="{len(self.stops) - 1}" {moves}>'
                "</div>"
            )
        choices = list(enumerate(map(escape, self.widget.labels)))
        if isinstance(self.widget, pn.widgets.Select):
            options = "".join(f'<option value="{i}">{text}</option>' for i, text in choices)
            menu = f"<select {moves}>{options}</select>"
            return f'<div class="control"><label>{label}{menu}</label></div>'
        radios = "".join(
            f'<label><input type="radio" value="{i}" {moves}>{text}</label>' for i, text in choices
        )
        return f'<div class="control">{label}<div class="segments">{radios}</div></div>'
