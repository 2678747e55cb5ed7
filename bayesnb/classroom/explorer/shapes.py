"""HoloViews elements as plain lines, fills, dots and words.

HoloViews' own renderer takes most of a slider step. These four kinds of shape are all that one
fixed Bokeh figure needs, whatever a view returns.
"""

from dataclasses import dataclass, field
from typing import Any

import holoviews as hv
import numpy as np

from ...numerics.checks import Array
from .marks import DENSITY, HEIGHT_ON_AXIS
from .roles import ROLES

Span = tuple[float, float] | None
Points = tuple[Array, Array]


@dataclass
class Shape:
    """What one element draws. A span is the room it asks for on an axis, if any."""

    role: str
    label: str
    lines: list[Points] = field(default_factory=list)
    fills: list[Points] = field(default_factory=list)
    dots: list[Points] = field(default_factory=list)
    words: list[Points] = field(default_factory=list)
    text: str = ""
    x_span: Span = None
    y_span: Span = None
    is_function: bool = False
    is_density: bool = False
    is_shading: bool = False
    is_bar: bool = False
    is_steps: bool = False


def shapes_of(plot: Any) -> list[Shape]:
    """The shapes of an element, an overlay or a list of elements, in drawing order."""
    elements = plot if isinstance(plot, list | tuple | hv.Overlay | hv.NdOverlay) else [plot]
    order = list(ROLES)
    return sorted(map(_shape, elements), key=lambda shape: order.index(shape.role))


def _shape(element: Any) -> Shape:
    kind = type(element).__name__
    if not isinstance(element, hv.Element):
        raise ValueError(f"a plot must be made of HoloViews elements, not {kind}")
    role = "data" if element.group == kind else element.group
    if role not in ROLES or element.id is not None:
        raise ValueError(f"give each element its look with group=, one of {list(ROLES)}, not .opts")
    shape = Shape(role, element.label)
    if isinstance(element, hv.VLine | hv.HLine):
        return _rule(shape, float(element.data), upright=kind == "VLine")

    match kind:
        case "Curve" | "Area":
            x, y = _columns(element, 2)
            shape.lines = [(x, y)]
            shape.fills = [(x, y)] * (kind == "Area")
            shape.is_function = bool((np.diff(x) >= 0).all() and (x[1:] > x[:1]).any())
            if kind == "Area" and (len(element.vdims) > 1 or not shape.is_function):
                raise ValueError("an Area takes one height for each x, with x increasing")
        case "Histogram":
            edges, heights = element.edges, element.dimension_values(1).astype(float)
            steps = np.repeat(edges, 2).astype(float), np.r_[0, np.repeat(heights, 2), 0]
            shape.lines, shape.fills, shape.is_steps = [steps], [steps], True
        case "Scatter" | "Points":
            x, y = _columns(element, 2)
            shape.dots = [(x, y)]
        case "Segments":
            x0, y0, x1, y1 = _columns(element, 4)
            shape.lines = list(zip(np.c_[x0, x1], np.c_[y0, y1], strict=True))
            shape.is_bar = element.kdims[1].name == HEIGHT_ON_AXIS
        case "Path" | "Polygons":
            names = [dimension.name for dimension in element.kdims]
            # `split` takes milliseconds a path, so dictionaries are read as they are.
            plain = all(isinstance(path, dict) and names[0] in path for path in element.data)
            columns = element.data if plain else element.split(datatype="dictionary")
            paths = [
                (np.asarray(p[names[0]], float), np.asarray(p[names[1]], float)) for p in columns
            ]
            shape.is_shading = names[1] == DENSITY
            shape.lines = [] if shape.is_shading else paths
            shape.fills = paths if kind == "Polygons" else []
        case "Text":
            shape.words, shape.text = [(np.array([element.x]), np.array([element.y]))], element.text
        case _:
            raise ValueError(f"an explorer cannot draw a {kind}")
    return _measured(shape, element)


def _columns(element: Any, count: int) -> list[Array]:
    dimensions = (element.kdims + element.vdims)[:count]
    return [np.asarray(element.interface.values(element, d), dtype=float) for d in dimensions]


def _rule(shape: Shape, at: float, upright: bool) -> Shape:
    if not np.isfinite(at):
        raise ValueError(f"the {shape.label or shape.role} line is at {at}")
    fixed, across = np.array([at, at]), np.array([-np.inf, np.inf])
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
        if not (shape.is_bar or shape.is_shading):
            shape.y_span = y_name.soft_range if shape.is_density else (y.min(), y.max())
    return shape
