"""What a view asks for through `.opts` and dimensions. Each is honoured, or refused by name."""

import math
from typing import Any

import holoviews as hv
from bokeh.core.properties import Color, DashPattern
from holoviews.plotting.util import COLOR_ALIASES, rgb2hex

from .marks import DENSITY, HEIGHT_ON_AXIS

# For each option, the parts of a look that it sets. Later ones override earlier ones.
STYLES = {
    "color": ["colour", "fill"],
    "line_color": ["colour"],
    "text_color": ["colour"],
    "fill_color": ["fill"],
    "alpha": ["alpha", "opacity"],
    "line_alpha": ["alpha"],
    "text_alpha": ["alpha"],
    "fill_alpha": ["opacity"],
    "line_dash": ["dash"],
    "line_width": ["width"],
    "size": ["size"],
    "text_font_size": ["size"],
    "text_align": ["align"],
    "text_baseline": ["baseline"],
}
OF_AXES = {"title": "title", "xlabel": "x", "ylabel": "y", "xlim": "xlim", "ylim": "ylim"}
# The frame sizes itself, follows the curves, and has its own legend, grid and hover.
LEFT_TO_THE_FRAME = {"width", "height", "frame_width", "frame_height", "responsive", "framewise"}
LEFT_TO_THE_FRAME |= {"axiswise", "legend_position", "show_grid", "tools", "toolbar"}
UNNAMED = {"x", "y", "x0", "y0", "Frequency", DENSITY, HEIGHT_ON_AXIS}


def options_of(plot: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """What an element or an overlay asks of its own look, and of the axes."""
    given: dict[str, Any] = {}
    if plot.id is not None:
        for group in ("plot", "style", "norm"):
            given |= hv.Store.lookup_options("bokeh", plot, group, defaults=False).kwargs
    if unknown := given.keys() - STYLES.keys() - OF_AXES.keys() - LEFT_TO_THE_FRAME:
        known = ", ".join([*STYLES, *OF_AXES])
        raise ValueError(f"an explorer cannot honour the option {min(unknown)!r}. It takes {known}")
    for option in given.keys() & STYLES.keys():
        if isinstance(given[option], str) and given[option] in plot.dimensions():
            raise ValueError(f"an explorer takes one plain value for {option}, not a dimension")
    look = _text_look(plot) if isinstance(plot, hv.Text) else {}
    for option in filter(given.__contains__, STYLES):
        look |= {part: _style_value(option, part, given[option]) for part in STYLES[option]}
    return look, {OF_AXES[option]: given[option] for option in given.keys() & OF_AXES.keys()}


def dimensions_of(element: Any) -> dict[str, Any]:
    """The labels and ranges that an element's first two dimensions carry."""
    asked: dict[str, Any] = {}
    for axis, dimension in zip("xy", element.kdims + element.vdims, strict=False):
        if dimension.label not in UNNAMED or dimension.unit:
            asked[f"{axis} name"] = dimension.pprint_label
        if dimension.range != (None, None):
            asked[f"{axis}lim"] = dimension.range
    return asked


def _text_look(text: Any) -> dict[str, Any]:
    baseline = {"center": "middle"}.get(text.valign, text.valign)
    size, angle = text.fontsize * 17 / 12, math.radians(text.rotation)
    return {"size": size, "align": text.halign, "baseline": baseline, "angle": angle}


def _style_value(option: str, part: str, value: Any) -> Any:
    try:
        match part:
            case "colour" | "fill":
                return _colour(value)
            case "dash":
                return tuple(map(int, DashPattern().transform(value)))
            case "align" | "baseline":
                return str(value)
        if isinstance(value, str) and value.endswith(("px", "pt")):
            return float(value[:-2]) * (4 / 3 if value.endswith("pt") else 1)
        return float(value)
    except (TypeError, ValueError):
        raise ValueError(f"an explorer takes one plain value for {option}, not {value!r}") from None


def _colour(value: Any) -> str:
    if value is None:
        return "transparent"
    value = COLOR_ALIASES.get(value, value) if isinstance(value, str) else value
    if not isinstance(value, str):
        value = rgb2hex(value)
    Color().validate(value)
    return value
