"""HoloViews elements as plain lines, fills, dots and words.

HoloViews' own renderer takes most of a slider step. These four kinds of shape are all that one
fixed Bokeh figure needs, whatever a view returns.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...numerics.checks import Array
from .marks import DENSITY, HEIGHT_ON_AXIS
from .roles import ROLES

Span = tuple[float, float] | None
Points = tuple[Array, Array]


@dataclass
class Shape:
    """What one element draws. A span is the room it asks for on an axis, if any.

    `look` holds what differs from its role's look, and `lift` is how much taller it is drawn.
    """

    role: str
    label: str
    kind: str
    lines: list[Points] = field(default_factory=list)
    fills: list[Points] = field(default_factory=list)
    dots: list[Points] = field(default_factory=list)
    words: list[Points] = field(default_factory=list)
    text: str = ""
    look: dict[str, Any] = field(default_factory=dict)
    lift: float = 1
    x_span: Span = None
    y_span: Span = None
    is_density: bool = False
    is_area: bool = False
    is_shading: bool = False
    is_underline: bool = False


def shape_of(element: Any, places: dict[str, int]) -> Shape:
    """`places` has a position on the x axis for each name met so far, and takes in new ones."""
    kind = type(element).__name__
    role = "data" if element.group == kind else element.group
    if role not in ROLES:
        raise ValueError(f"group={role!r} is not a role: give one of {list(ROLES)}")
    shape = Shape(role, element.label, kind)
    match kind:
        case "VLine" | "HLine":
            return _rule(shape, float(element.data))
        case "Curve":
            x, y = _columns(element, places)[:2]
            shape.lines = [(x, y)]
        case "Area" if len(element.vdims) == 1:
            x, y = _columns(element, places)
            shape.lines, shape.fills, shape.is_area = [(x, y)], [_band(x, 0 * y, y)], True
        case "Area":
            x, low, high = _columns(element, places, 3)
            shape.fills = [_band(x, low, high)]
        case "Spread":
            shape.fills = [_band(*_error_ranges(element, places))]
        case "ErrorBars":
            x, low, high = _error_ranges(element, places)
            shape.lines = list(zip(np.c_[x, x], np.c_[low, high], strict=True))
        case "Bars" if len(element.kdims) == 1:
            x, y = _columns(element, places)
            half = 0.4 * np.diff(np.unique(x)).min() if len(set(x)) > 1 else 0.4
            xs, ys = x[:, None] + half * np.array([-1, -1, 1, 1]), np.outer(y, [0, 1, 1, 0])
            shape.lines = shape.fills = list(zip(xs, ys, strict=True))
        case "Histogram":
            edges, heights = element.edges, element.dimension_values(1).astype(float)
            steps = np.repeat(edges, 2).astype(float), np.r_[0, np.repeat(heights, 2), 0]
            shape.lines = shape.fills = [steps]
        case "Scatter" | "Points":
            x, y = _columns(element, places)
            shape.dots = [(x, y)]
        case "Segments":
            x0, y0, x1, y1 = _columns(element, places, 4)
            shape.lines = list(zip(np.c_[x0, x1], np.c_[y0, y1], strict=True))
            shape.is_underline = element.kdims[1].name == HEIGHT_ON_AXIS
        case "Path" | "Polygons":
            paths = _paths(element)
            shape.is_shading = element.kdims[1].name == DENSITY
            shape.lines = [] if shape.is_shading else paths
            shape.fills = paths if kind == "Polygons" else []
        case "Text":
            shape.words = [(_numbers([element.x], places), np.array([float(element.y)]))]
            shape.text = element.text
        case _:
            detail = " with two key dimensions" if kind == "Bars" else ""
            raise ValueError(f"an explorer cannot draw {kind}{detail}")
    return _measured(shape, element)


def _columns(element: Any, places: dict[str, int], count: int = 2) -> list[Array]:
    dimensions = (element.kdims + element.vdims)[:count]
    first, *others = (element.interface.values(element, d) for d in dimensions)
    return [_numbers(first, places), *(np.asarray(values, dtype=float) for values in others)]


def _numbers(values: Any, places: dict[str, int]) -> Array:
    if len(values) and isinstance(values[0], str):
        values = [places.setdefault(name, len(places)) for name in values]
    return np.asarray(values, dtype=float)


def _error_ranges(element: Any, places: dict[str, int]) -> tuple[Array, Array, Array]:
    if getattr(element, "horizontal", False):
        raise ValueError("an explorer cannot draw ErrorBars with horizontal=True: use Segments")
    x, y, *errors = _columns(element, places, 4)
    return x, y - errors[0], y + errors[-1]


def _band(x: Array, low: Array, high: Array) -> Points:
    if len(x) and not low.any():  # Two corners will do for a flat foot.
        return np.r_[x[0], x, x[-1]], np.r_[0, high, 0]
    return np.r_[x, x[::-1]], np.r_[high, low[::-1]]


def _paths(element: Any) -> list[Points]:
    x, y = (dimension.name for dimension in element.kdims)
    # `split` takes milliseconds a path, so dictionaries are read as they are.
    plain = all(isinstance(path, dict) and x in path for path in element.data)
    paths = element.data if plain else element.split(datatype="dictionary")
    return [(np.asarray(path[x], float), np.asarray(path[y], float)) for path in paths]


def _rule(shape: Shape, at: float) -> Shape:
    if not np.isfinite(at):
        raise ValueError(f"the {shape.label or shape.role} line is at {at}")
    fixed, across, upright = np.array([at, at]), np.array([-np.inf, np.inf]), shape.kind == "VLine"
    shape.lines = [(fixed, across) if upright else (across, fixed)]
    shape.x_span, shape.y_span = ((at, at), None) if upright else (None, (at, at))
    return shape


def _measured(shape: Shape, element: Any) -> Shape:
    if not (parts := shape.lines or shape.fills or shape.dots or shape.words):
        return shape
    x, y = (np.concatenate(axis) for axis in zip(*parts, strict=True))
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise ValueError(f"the {shape.label or shape.role} curve has values that are not finite")
    if len(x):
        x_name, y_name = (element.kdims + element.vdims)[:2]
        shape.is_density = y_name.name == DENSITY and None not in y_name.soft_range
        shape.x_span = x_name.soft_range if shape.is_density else (x.min(), x.max())
        if not (shape.is_underline or shape.is_shading):
            shape.y_span = y_name.soft_range if shape.is_density else (y.min(), y.max())
    return shape
