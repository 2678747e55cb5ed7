"""An explorer's plots, as they now stand, in one SVG picture that needs no script."""

import math
import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any

import numpy as np

from .axes import Axes
from .frame import Explorer
from .scene import STEPS

WIDTH, HEIGHT, TOP, BOTTOM, LEFT, RIGHT = 1000, 400, 64, 56, 76, 20
TALL = HEIGHT - TOP - BOTTOM


def svg_of(explorer: Explorer) -> str:
    state, left = explorer.state(), 0.0
    parts = [_legend(state["slots"]["legend"])]
    for axes, plot in zip(explorer.axes, state["plots"], strict=False):
        room = WIDTH * axes.width / sum(other.width for other in explorer.axes)
        content = "".join(_plot(axes, plot, room - LEFT - RIGHT))
        parts.append(f'<g transform="translate({left + LEFT:.0f} {TOP})">{content}</g>')
        left += room
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-size="15" '
        f'font-family="sans-serif" text-anchor="middle" fill="#1c2430">{"".join(parts)}</svg>'
    )


def _legend(html: str) -> str:
    entries, left = [], LEFT
    for swatch, label in re.findall("<span><svg[^>]*>(.*?)</svg>(.*?)</span>", html):
        words = f'<text x="40" y="13" text-anchor="start">{label}</text>'
        entries.append(f'<g transform="translate({left} 6)">{swatch}{words}</g>')
        left += 58 + 8 * len(unescape(label))
    return "".join(entries)


def _plot(axes: Axes, plot: dict[str, Any], wide: float) -> Iterator[str]:
    def points(shape: dict[str, Any]) -> Iterator[tuple[float, float]]:
        x, y = np.cumsum(shape["x"]) / STEPS * wide, (1 - np.cumsum(shape["y"]) / STEPS) * TALL
        return zip(x.round(1).tolist(), y.round(1).tolist(), strict=True)

    def path(shape: dict[str, Any]) -> str:
        return " ".join(f"{x},{y}" for x, y in points(shape))

    for share, label in _ticks(plot["y"], 4):
        y = (1 - share) * TALL
        yield f'<path d="M0 {y:.1f}H{wide:.0f}" stroke="#e6eaef"/>'
        yield f'<text x="-6" y="{y + 5:.1f}" text-anchor="end">{label}</text>'
    for share, label in _ticks(plot["x"], 4):
        yield f'<path d="M{share * wide:.1f} {TALL}v5" stroke="#1c2430"/>'
        yield f'<text x="{share * wide:.1f}" y="{TALL + 21}">{label}</text>'
    yield f'<svg width="{wide:.0f}" height="{TALL}">'  # It cuts off what overflows the axes.
    for shape in plot["fills"]:
        fill = f'fill="{shape["colour"]}" opacity="{shape["opacity"]}"'
        yield f'<polygon points="{path(shape)}" {fill}/>'
    for shape in plot["lines"]:
        stroke = f'stroke="{shape["colour"]}" stroke-width="{shape["width"]}"'
        dash = " ".join(map(str, shape["dash"]))
        yield f'<polyline points="{path(shape)}" fill="none" {stroke} stroke-dasharray="{dash}"/>'
    yield f'</svg><path d="M0 0V{TALL}H{wide:.0f}" fill="none" stroke="#1c2430"/>'
    for shape in plot["dots"]:
        for x, y in points(shape):
            yield f'<circle cx="{x}" cy="{y}" r="{shape["size"] / 2}" fill="{shape["colour"]}"/>'
    yield f'<text x="{wide / 2:.0f}" y="-12" font-weight="bold">{escape(axes.title)}</text>'
    yield f'<text x="{wide / 2:.0f}" y="{TALL + 46}">{escape(axes.x)}</text>'
    yield f'<text transform="rotate(-90)" x="{-TALL / 2}" y="-60">{escape(axes.y or "")}</text>'


def _ticks(axis: dict[str, Any], count: int) -> Iterator[tuple[float, str]]:
    """Round numbers on a linear axis: how far along each one lies, and its label."""
    low, high = axis["start"], axis["end"]
    power = 10.0 ** math.floor(math.log10((high - low) / count))
    step = next(power * k for k in (1, 2, 5, 10) if (high - low) / (power * k) <= count + 1)
    for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1):
        yield (index * step - low) / (high - low), f"{index * step:.12g}".replace("-", "−")
