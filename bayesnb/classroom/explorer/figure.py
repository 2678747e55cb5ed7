"""The empty Bokeh figure that the page fills, labels and sizes for each state."""

from functools import cache
from typing import Any

from bokeh import models
from bokeh.embed import json_item

INK, FONT = "#1c2430", "Helvetica, Arial, sans-serif"


@cache
def empty_figure(xlog: bool, has_x: bool, has_y: bool) -> Any:
    plot = models.Plot(
        sizing_mode="stretch_both",
        x_range=models.Range1d(start=1, end=10),
        y_range=models.Range1d(),
        x_scale=models.LogScale() if xlog else models.LinearScale(),
        toolbar_location=None,
        outline_line_color=None,
        min_border_top=10,
    )
    line: Any = dict(line_color="colour", line_alpha="opacity", line_width="width")
    fill: Any = dict(fill_color="colour", fill_alpha="opacity", line_color=None)
    text: Any = dict(text_color="colour", text_alpha="opacity", text_font_style="bold")
    text |= {f"text_{name}": {"field": name} for name in ("align", "baseline")}
    line |= dict(line_join="round", line_dash={"field": "dash"})
    text |= dict(text_font={"value": FONT}, text_font_size={"field": "size"}, angle="angle")
    for name, glyph, columns in [
        ("fills", models.Patches(**fill), "xs ys"),
        ("lines", models.MultiLine(**line), "xs ys width dash"),
        ("dots", models.Scatter(size="size", **fill), "x y size"),
        ("words", models.Text(**text), "x y text size align baseline angle"),
    ]:
        source = models.ColumnDataSource({key: [] for key in f"colour opacity {columns}".split()})
        level = "annotation" if name == "dots" else "glyph"
        plot.renderers.append(
            models.GlyphRenderer(name=name, glyph=glyph, data_source=source, level=level)
        )
    if has_x:
        _add_axes(plot, xlog, has_y)
    return json_item(plot)


def _add_axes(plot: Any, xlog: bool, has_y: bool) -> None:
    """Below are two axes, of which the page shows one: with numbers, or with names."""

    def axis(kind: Any = models.LinearAxis, **options: Any) -> Any:
        return kind(
            axis_label=models.PlainText(text=" "),
            axis_label_text_font_style="normal",
            axis_label_text_font=FONT,
            major_label_text_font=FONT,
            axis_label_text_color=INK,
            major_label_text_color=INK,
            major_label_policy=models.NoOverlap(min_distance=4),
            minor_tick_line_color=None,
            **options,
        )

    log = {"kind": models.LogAxis, "formatter": models.PrintfTickFormatter(format="%g")}
    plot.add_layout(axis(**log) if xlog else axis(), "below")
    plot.add_layout(axis(ticker=models.FixedTicker(), visible=False), "below")
    plot.add_layout(left := axis(visible=has_y), "left")
    if has_y:
        plot.add_layout(models.Grid(dimension=1, axis=left, grid_line_color="#e6eaef"))
