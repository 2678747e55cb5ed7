"""One plot of a view's result: its shapes, told apart, and what it asks of the axes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import holoviews as hv

from ...languages import tr
from .axes import Axes
from .options import dimensions_of, options_of
from .roles import OTHER_COLOURS, OTHER_DASHES, ROLES
from .shapes import Shape, shape_of

CURVES = {"Curve", "Area", "Path"}


@dataclass
class Picture:
    shapes: list[Shape] = field(default_factory=list)
    asked: dict[str, Any] = field(default_factory=dict)

    def on(self, axes: Axes) -> Axes:
        """Options override `axes`. A dimension's name fills in a label that it leaves open."""
        if not (asked := dict(self.asked)):
            return axes
        for axis, default in [("x", Axes.x), ("y", Axes.y)]:
            if (name := asked.pop(f"{axis} name", None)) and getattr(axes, axis) == default:
                asked.setdefault(axis, name)
            if ends := asked.get(limits := f"{axis}lim"):
                pairs = zip(ends, getattr(axes, limits), strict=True)
                asked[limits] = tuple(
                    own if end is None or end != end else end for end, own in pairs
                )
        return replace(axes, **asked)


def picture_of(plot: Any) -> Picture:
    picture, places = Picture(), dict[str, int]()
    from_options: dict[str, Any] = {}
    for element, key in _elements(plot, from_options):
        shape = shape_of(element, places)
        shape.label = ", ".join(filter(None, [tr(shape.label), key]))
        shape.text = tr(shape.text)
        shape.look, asked = options_of(element)
        picture.asked = dimensions_of(element) | picture.asked | asked
        picture.shapes.append(shape)
    picture.asked |= from_options
    if places:
        picture.asked["xticks"] = {at: name for name, at in places.items()}
    _tell_apart(picture.shapes)
    picture.shapes.sort(key=lambda shape: list(ROLES).index(shape.role))
    return picture


def _elements(plot: Any, asked: dict[str, Any], key: str = "") -> Iterator[tuple[Any, str]]:
    """Each element with its key in an NdOverlay, if any. Overlays' options go into `asked`."""
    if isinstance(plot, hv.Element):
        yield plot, key
        return
    if isinstance(plot, hv.NdOverlay):
        for values, layer in plot.data.items():
            pairs = zip(plot.kdims, values, strict=True)
            yield from _elements(layer, asked, ", ".join(_key(*pair) for pair in pairs))
    elif isinstance(plot, list | tuple | hv.Overlay):
        for layer in plot:
            yield from _elements(layer, asked, key)
    else:
        raise ValueError(f"a plot must be made of HoloViews elements, not {type(plot).__name__}")
    if not isinstance(plot, list | tuple):
        asked |= options_of(plot)[1]


def _key(dimension: Any, value: Any) -> str:
    text = dimension.pprint_value(value)
    return text if dimension.name == "Element" else f"{dimension.label} = {text}"


def _tell_apart(shapes: list[Shape]) -> None:
    """Like shapes of one role with different labels get colours and dashes of their own."""
    kin: dict[tuple[str, str], list[Shape]] = {}
    for shape in shapes:
        if shape.label and not shape.is_shading and not shape.is_underline:
            kind = "curve" if shape.kind in CURVES and shape.lines else shape.kind
            kin.setdefault((shape.role, kind), []).append(shape)
    for (_, kind), family in kin.items():
        labels = list(dict.fromkeys(shape.label for shape in family))
        for shape in family if len(labels) > 1 else []:
            look: dict[str, Any] = {"width": 3.5} if kind == "curve" else {}
            if (place := labels.index(shape.label)) and "colour" not in shape.look:
                look["colour"] = OTHER_COLOURS[(place - 1) % len(OTHER_COLOURS)]
                look["dash"] = OTHER_DASHES[(place - 1) % len(OTHER_DASHES)]
            shape.look = look | shape.look
