"""A plot's axes: what they say, the Bokeh figure that shows them, and how they follow curves."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bokeh import models
from bokeh.embed import json_item

from .shapes import Shape, Span

Limits = tuple[float | None, float | None]
Window = tuple[tuple[float, float], tuple[float, float]]


@dataclass(frozen=True)
class Axes:
    """One plot of an explorer. A limit left as None follows the curves of the roles in `follow`.

    `x` and `y` are labels. y=None hides that axis, and `bare` hides both.
    """

    x: str = ""
    y: str | None = "density"
    xlim: Limits = (None, None)
    ylim: Limits = (0, None)
    title: str = ""
    follow: tuple[str, ...] = ()
    xlog: bool = False
    xticks: Mapping[float, str] | None = None
    bare: bool = False
    width: float = 1

    def __post_init__(self) -> None:
        if self.xlog and not all((end or 0) > 0 for end in self.xlim):
            raise ValueError("xlog needs an xlim of two positive numbers")

    def window(self, shapes: list[Shape], before: Window | None) -> Window:
        followed = [s for s in shapes if s.role in (*self.follow, "pinned") and s.x_span]
        if not (self.follow and followed):
            followed = shapes
        x_before, y_before = before or (None, None)
        return (
            _limits(self.xlim, (s.x_span for s in followed), x_before),
            _limits(self.ylim, (s.y_span for s in followed), y_before),
        )

    def figure(self, height: int) -> Any:
        """An empty figure whose four renderers the page fills. It is sent only once."""
        plot = models.Plot(
            height=height,
            sizing_mode="stretch_width",
            x_range=models.Range1d(start=1, end=10),
            y_range=models.Range1d(),
            x_scale=models.LogScale() if self.xlog else models.LinearScale(),
            toolbar_location=None,
            outline_line_color=None,
            min_border_left=16 if self.bare or self.y is None else 72,
            min_border_right=16,
            min_border_top=10,
        )
        line: dict[str, Any] = {
            "line_color": "colour",
            "line_width": "width",
            "line_dash": {"field": "dash"},
        }
        fill: dict[str, Any] = {"fill_color": "colour", "fill_alpha": "opacity"}
        words: dict[str, Any] = {
            "text_color": "colour",
            "text_font_size": "17px",
            "text_font_style": "bold",
        }
        for name, glyph, columns in [
            ("fills", models.Patches(line_color=None, **fill), "xs ys opacity"),
            ("lines", models.MultiLine(line_join="round", **line), "xs ys width dash"),
            ("dots", models.Scatter(size="size", line_color=None, **fill), "x y size opacity"),
            ("words", models.Text(anchor="center", **words), "x y text"),
        ]:
            source = models.ColumnDataSource({key: [] for key in ["colour", *columns.split()]})
            level = "annotation" if name == "dots" else "glyph"
            plot.renderers.append(
                models.GlyphRenderer(name=name, glyph=glyph, data_source=source, level=level)
            )
        if not self.bare:
            self._add_axes(plot)
        return json_item(plot)

    def _add_axes(self, plot: Any) -> None:
        fonts: dict[str, Any] = {
            "axis_label_text_font_size": "18px",
            "axis_label_text_font_style": "normal",
            "major_label_text_font_size": "16px",
            "axis_label_text_color": "#1c2430",
            "major_label_text_color": "#1c2430",
            "minor_tick_line_color": None,
        }
        below: Any = (models.LogAxis if self.xlog else models.LinearAxis)(**fonts)
        left = models.LinearAxis(**fonts)
        for side, axis, label in [("below", below, self.x), ("left", left, self.y)]:
            # Plain text, or Bokeh would read $$...$$ in a column's name as TeX.
            axis.axis_label = models.PlainText(text=label) if label else None
            axis.ticker.desired_num_ticks = 4
            axis.visible = label is not None
            plot.add_layout(axis, side)
        if self.xlog:
            below.formatter = models.PrintfTickFormatter(format="%g")
        if self.xticks:
            below.ticker, below.major_label_overrides = list(self.xticks), dict(self.xticks)
        if self.y is not None:
            plot.add_layout(models.Grid(dimension=1, axis=left, grid_line_color="#e6eaef"))


TRIANGLE = Axes(xlim=(-0.15, 1.15), ylim=(-0.13, 1.0), bare=True)


def _limits(fixed: Limits, spans: Iterable[Span], before: Span) -> tuple[float, float]:
    """Limits stay as they were while the curves fit and fill them, so a drag does not jitter."""
    ends = [float(end) for span in spans if span for end in span] or [0.0, 1.0]
    low = min(ends) if fixed[0] is None else fixed[0]
    high = max(ends) if fixed[1] is None else fixed[1]
    if high <= low:
        spare = abs(low) / 10 or 1
        low, high = (low, low + spare) if fixed[1] is None else (high - spare, high)
    span = high - low
    if before and before[0] <= low and high <= before[1] and span > 0.5 * (before[1] - before[0]):
        return before
    unit = 10.0 ** math.floor(math.log10(span) - 1.3)
    return (
        math.floor((low - 0.1 * span) / unit) * unit if fixed[0] is None else low,
        math.ceil((high + 0.12 * span) / unit) * unit if fixed[1] is None else high,
    )
