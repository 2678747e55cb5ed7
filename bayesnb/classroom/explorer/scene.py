"""Shapes as the page draws them: cut to the window, styled by role, and packed small."""

import math
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from ...languages import tr
from ...numerics.checks import Array
from .axes import Axes, Window
from .roles import ROLES
from .shapes import Points, Shape

STEPS = 10_000
LOWEST_PEAK = 0.1
# Lines are cut a little outside the window, as a share of it, so that no cut end shows.
LOW, HIGH = -0.05, 1.05
STEPPED = {"Histogram", "Bars"}


def magnified(shapes: list[Shape], window: Window) -> list[Shape]:
    """Stretch an area that is too low to see, and say by how much in its label."""

    def lifted(shape: Shape) -> Shape:
        low = (shape.is_density or shape.is_area) and shape.role != "pinned"
        if not (low and shape.label and shape.y_span and window[1][0] == 0 <= shape.y_span[0]):
            return shape
        if not 1e-200 < (share := shape.y_span[1] / window[1][1]) < LOWEST_PEAK:
            return shape
        wanted = LOWEST_PEAK if shape.role != "data" else 3 * LOWEST_PEAK
        factor = 10.0 ** math.ceil(math.log10(wanted / share))
        factor = next(f for f in (factor / 5, factor / 2, factor) if f * share >= wanted * 0.999)
        lines, fills = ([(x, y * factor) for x, y in part] for part in (shape.lines, shape.fills))
        return replace(shape, lines=lines, fills=fills, lift=factor)

    return [lifted(shape) for shape in shapes]


def scene(shapes: list[Shape], axes: Axes, window: Window) -> dict[str, Any]:
    (left, right), (bottom, top) = window
    names = [[float(at), tr(str(name))] for at, name in (axes.xticks or {}).items()]
    drawn: dict[str, Any] = {
        "x": {"start": left, "end": right, "log": axes.xlog, "label": axes.x, "names": names},
        "y": {"start": bottom, "end": top, "label": None if axes.bare else axes.y or ""},
    }
    for kind in ("fills", "lines", "dots", "words"):
        drawn[kind] = []
        for shape in shapes:
            for x, y in (parts := getattr(shape, kind)):
                style = _style(shape, kind, len(x), len(parts))
                x = _shares(x, left, right, axes.xlog)
                y = y if shape.is_underline else _shares(y, bottom, top)
                if kind in ("fills", "lines"):
                    x, y = _cut(x, y, closed=kind == "fills")
                else:  # Dots are drawn over the axes, so the plot's edge does not cut them.
                    inside = (np.abs(x - 0.5) <= 0.5 + 1e-9) & (np.abs(y - 0.5) <= 0.5 + 1e-9)
                    x, y = x[inside], y[inside]
                drawn[kind].append({"x": _steps(x), "y": _steps(y)} | style)
    return drawn


def legend_entries(shapes: list[Shape]) -> dict[str, str]:
    """A swatch for each label. A curve in two plots is listed as the first one shows it."""
    entries: dict[str, str] = {}
    for shape in sorted(shapes, key=lambda s: {"prior": 0, "likelihood": 1}.get(s.role, 2)):
        label = (
            shape.label
            if shape.lift == 1
            else tr("{} (height ×{})", shape.label, _factor(shape.lift))
        )
        if label and (shape.x_span or shape.y_span) and label not in entries:
            entries[label] = _swatch(shape)
    return entries


def legend_html(shapes: list[Shape]) -> str:
    return "".join(
        f'<span><svg viewBox="0 0 34 16">{swatch}</svg>{escape(label)}</span>'
        for label, swatch in legend_entries(shapes).items()
    )


def _factor(lift: float) -> str:
    digits, _, power = f"{lift:.6g}".partition("e+")
    raised = power.lstrip("0").translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits}·10{raised}".removeprefix("1·") if power else digits


def _style(shape: Shape, kind: str, points: int = 0, parts: int = 1) -> dict[str, Any]:
    look = ROLES[shape.role]
    if shape.is_shading or (shape.fills and not shape.lines):
        look = look._replace(opacity=0.35)
    if shape.is_underline:
        look = look._replace(width=11, dash=())
    elif points > 600 and not shape.is_density:
        look = look._replace(width=1)
    elif parts > 2 or shape.kind in STEPPED:
        look = look._replace(width=min(look.width, 2.5))
    if shape.kind in (*STEPPED, "ErrorBars"):
        look = look._replace(dash=())
    look = look._replace(**shape.look)
    if kind == "fills":
        return {"colour": look.fill or look.colour, "opacity": look.opacity}
    style = {"colour": look.colour, "opacity": 1 if look.alpha is None else look.alpha}
    if kind == "words":
        return (
            style
            | {"text": shape.text}
            | {k: getattr(look, k) for k in ("size", "align", "baseline", "angle")}
        )
    # What a hovering pointer needs to read a value off.
    style |= {"label": shape.label} if shape.label else {}
    style |= {"lift": shape.lift} if shape.lift != 1 else {}
    style |= {"mute": True} if shape.is_underline or shape.kind == "VLine" else {}
    if kind == "lines":
        return style | {"width": look.width, "dash": look.dash}
    size, opacity = (13, 0.95) if points < 40 else (7, 0.7)
    fill = {"colour": look.fill or look.colour, "opacity": shape.look.get("opacity", opacity)}
    return style | fill | {"size": look.size or size}


def _swatch(shape: Shape) -> str:
    def paint(kind: str, how: str) -> str:
        style = _style(shape, kind, parts=len(shape.lines))
        return f'{how}="{escape(style["colour"])}" opacity="{style["opacity"]}"'

    parts = []
    if shape.fills:
        parts.append(f'<rect width="34" height="16" {paint("fills", "fill")}/>')
    if shape.lines:
        line = _style(shape, "lines", parts=len(shape.lines))
        parts.append(
            f'<path d="M0 8H34" {paint("lines", "stroke")} stroke-width="{line["width"]}" '
            f'stroke-dasharray="{" ".join(map(str, line["dash"]))}"/>'
        )
    if shape.dots:
        parts.append(f'<circle cx="24" cy="8" r="6" {paint("dots", "fill")}/>')
    return "".join(parts)


def _shares(values: Array, low: float, high: float, log: bool = False) -> Array:
    """Positions along an axis, on which the window runs from 0 to 1."""
    if log:
        values, low, high = np.log(np.maximum(values, 1e-300)), math.log(low), math.log(high)
    with np.errstate(over="ignore"):
        return np.minimum(np.maximum((values - low) / (high - low), -1e150), 1e150)


def _cut(x: Array, y: Array, closed: bool) -> Points:
    """The same line within the window. A browser is slow to dash one that runs far outside."""
    if not len(x) or (min(x.min(), y.min()) >= LOW and max(x.max(), y.max()) <= HIGH):
        return x, y
    if closed:
        x, y = np.append(x, x[0]), np.append(y, y[0])
    x, y = _held_between(x, y)
    y, x = _held_between(y, x)
    return x, y


def _held_between(a: Array, b: Array) -> Points:
    """Put a point wherever `a` passes LOW or HIGH, and leave out the points beyond them."""
    for edge, beyond in [(LOW, np.less), (HIGH, np.greater)]:
        if (outside := beyond(a, edge)).any():
            at = np.flatnonzero(outside[:-1] != outside[1:])
            near, far = at + outside[at], at + ~outside[at]
            crossing = b[near] + (edge - a[near]) / (a[far] - a[near]) * (b[far] - b[near])
            kept = np.flatnonzero(~outside)
            order = np.argsort(np.concatenate([kept, at + 0.5]))
            a = np.concatenate([a[kept], np.full(len(at), edge)])[order]
            b = np.concatenate([b[kept], crossing])[order]
    return a, b


def _steps(shares: Array) -> list[int]:
    positions = np.rint(shares * STEPS).astype(int)
    positions[1:] -= positions[:-1].copy()
    return positions.tolist()
