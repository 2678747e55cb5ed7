"""Shapes as the page draws them: cut to the window, styled by role, and packed small."""

import math
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from ...numerics.checks import Array
from .axes import Axes, Window
from .roles import ROLES
from .shapes import Shape

STEPS = 10_000
LOWEST_PEAK = 0.1


def magnified(shapes: list[Shape], window: Window) -> list[Shape]:
    """Stretch a prior or likelihood too low to see, and say by how much in its label."""

    def lifted(shape: Shape) -> Shape:
        if not (shape.is_density and shape.y_span and shape.role in ("prior", "likelihood")):
            return shape
        if not 0 < (share := shape.y_span[1] / window[1][1]) < LOWEST_PEAK:
            return shape
        factor = 10 ** math.ceil(math.log10(LOWEST_PEAK / share))
        factor = next(f for f in (factor // 5, factor // 2, factor) if f * share >= LOWEST_PEAK)
        curves = [(x, y * factor) for x, y in shape.lines]
        label = f"{shape.label} (height ×{factor:g})"
        return replace(shape, lines=curves, fills=curves[: len(shape.fills)], label=label)

    return [lifted(shape) for shape in shapes]


def scene(shapes: list[Shape], axes: Axes, window: Window) -> dict[str, Any]:
    (left, right), (bottom, top) = window
    drawn: dict[str, Any] = {
        "x": {"start": left, "end": right, "log": axes.xlog},
        "y": {"start": bottom, "end": top},
    }
    for kind in ("fills", "lines", "dots", "words"):
        drawn[kind] = []
        for shape in shapes:
            for x, y in getattr(shape, kind):
                if shape.is_function:
                    x, y = _visible(x, y, left, right)
                    if kind == "fills" and len(x):
                        x, y = np.concatenate([x[:1], x, x[-1:]]), np.concatenate([[0], y, [0]])
                if kind == "dots":  # Drawn over the axes, so the plot's edge does not cut them.
                    inside = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
                    x, y = x[inside], y[inside]
                across = _steps(x, left, right, axes.xlog)
                up = _steps(y, 0, 1) if shape.is_bar else _steps(y, bottom, top)
                drawn[kind].append({"x": across, "y": up} | _style(shape, kind, len(x)))
    return drawn


def legend_html(shapes: list[Shape]) -> str:
    """One entry for each label. A curve in two plots is listed as the first one shows it."""
    entries: dict[str, str] = {}
    for shape in sorted(shapes, key=lambda s: {"prior": 0, "likelihood": 1}.get(s.role, 2)):
        if shape.label and (shape.x_span or shape.y_span) and shape.label not in entries:
            entries[shape.label] = f"<span>{_swatch(shape)}{escape(shape.label)}</span>"
    return "".join(entries.values())


def _style(shape: Shape, kind: str, points: int) -> dict[str, Any]:
    colour, width, dash, opacity = ROLES[shape.role]
    style: dict[str, Any] = {"colour": colour}
    if kind == "fills":
        return style | {"opacity": 0.35 if shape.is_shading else opacity}
    if kind == "dots":
        return style | {"size": 13 if points < 40 else 7, "opacity": 0.95 if points < 40 else 0.7}
    if kind == "words":
        return style | {"text": shape.text}
    if shape.is_bar:
        return style | {"width": 11, "dash": []}
    if points > 600:
        width = 1
    elif len(shape.lines) > 2 or shape.is_steps:
        width = min(width, 2.5)
    return style | {"width": width, "dash": () if shape.is_steps else dash}


def _swatch(shape: Shape) -> str:
    colour, parts = ROLES[shape.role].colour, []
    if shape.fills:
        opacity = _style(shape, "fills", 0)["opacity"]
        parts.append(f'<rect width="34" height="16" fill="{colour}" opacity="{opacity}"/>')
    if shape.lines:
        line = _style(shape, "lines", 0)
        parts.append(
            f'<path d="M0 8H34" stroke="{colour}" stroke-width="{line["width"]}" '
            f'stroke-dasharray="{" ".join(map(str, line["dash"]))}"/>'
        )
    if shape.dots:
        parts.append(f'<circle cx="24" cy="8" r="6" fill="{colour}"/>')
    return f'<svg width="34" height="16">{"".join(parts)}</svg>'


def _visible(x: Array, y: Array, left: float, right: float) -> tuple[Array, Array]:
    if not len(x) or x[-1] < left or x[0] > right:
        return x[:0], y[:0]
    ends = np.array([max(left, x[0]), min(right, x[-1])])
    inside, heights = (x > ends[0]) & (x < ends[1]), np.interp(ends, x, y)
    return (
        np.concatenate([ends[:1], x[inside], ends[1:]]),
        np.concatenate([heights[:1], y[inside], heights[1:]]),
    )


def _steps(values: Array, low: float, high: float, log: bool = False) -> list[int]:
    """Differences between positions on the axis. A browser is slow to dash a very long line."""
    if log:
        values, low, high = np.log(np.maximum(values, 1e-300)), math.log(low), math.log(high)
    spare = 3 * (high - low)
    share = (np.clip(values, low - spare, high + spare) - low) / (high - low)
    positions = np.rint(share * STEPS).astype(int)
    positions[1:] -= positions[:-1].copy()
    return positions.tolist()
