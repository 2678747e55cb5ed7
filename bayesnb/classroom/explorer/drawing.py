"""An explorer's plots, legend and settings as one SVG picture, for a slide or a report."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np

from .axes import Axes
from .scene import STEPS

Json = dict[str, Any]

WIDTH, TALL, LEFT, RIGHT, LINE = 1000, 330, 84, 22, 26
LETTER = 9.3  # The width of an average one, since Python cannot measure the browser's type.
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
BASELINES = {"top": "hanging", "middle": "central"}


def svg_of(
    title: str, legend: Mapping[str, str], plots: Sequence[tuple[Axes, Json]], settings: list[str]
) -> str:
    entries = [
        (f"{swatch}{_text(40, 14, label, 'start')}", 58, label) for label, swatch in legend.items()
    ]
    above, top = _flowed(entries, 48)
    top += LINE + 6 if any(axes.title for axes, _ in plots) else 10
    below, height = _flowed([(_text(0, 14, s, "start"), 26, s) for s in settings], top + TALL + 66)
    parts, left = [f'<g font-size="23" font-weight="bold">{_text(20, 32, title, "start")}</g>'], 0.0
    for axes, plot in plots:
        room = WIDTH * axes.width / sum(other.width for other, _ in plots)
        margin = RIGHT if axes.bare or axes.y is None else LEFT
        content = "".join(
            [*_axes(axes, plot, room - margin - RIGHT), *_shapes(plot, room - margin - RIGHT)]
        )
        parts.append(f'<g transform="translate({left + margin:.0f} {top})">{content}</g>')
        left += room
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height + 8}" '
        f'viewBox="0 0 {WIDTH} {height + 8}" font-size="18" font-family="Arial, sans-serif" '
        f'fill="#1c2430"><rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}{above}'
        f'<g fill="#55606e">{below}</g></svg>'
    )


def _flowed(entries: Sequence[tuple[str, int, str]], top: int) -> tuple[str, int]:
    """Entries (picture, room besides its words, words) in lines, and the height where they end."""
    placed, left = [], 20.0
    for picture, room, words in entries:
        if left > 20 and left + room + LETTER * len(words) > WIDTH:
            left, top = 20, top + LINE
        placed.append(f'<g transform="translate({left:.0f} {top})">{picture}</g>')
        left += room + LETTER * len(words)
    return "".join(placed), top + LINE if entries else top


def _text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def _axes(axes: Axes, plot: Json, wide: float) -> Iterator[str]:
    yield _text(wide / 2, -12, axes.title, more='font-weight="bold"')
    if axes.bare:
        return
    if axes.y is not None:
        for share, label in _ticks(plot["y"], 5):
            yield f'<path d="M0 {(1 - share) * TALL:.1f}H{wide:.0f}" stroke="#e6eaef"/>'
            yield _text(-6, (1 - share) * TALL + 6, label, "end")
        yield f'<path d="M0 0V{TALL}" stroke="#1c2430"/>'
        yield _text(-TALL / 2, -62, axes.y, more='transform="rotate(-90)"')
    longest = max(len(label) for _, label in _ticks(plot["x"], 5) or [(0, "")])
    for share, label in _ticks(plot["x"], min(max(wide / (LETTER * longest + 36), 2), 8)):
        yield f'<path d="M{share * wide:.1f} {TALL}v5" stroke="#1c2430"/>'
        yield _text(share * wide, TALL + 24, label)
    yield f'<path d="M0 {TALL}H{wide:.0f}" stroke="#1c2430"/>{_text(wide / 2, TALL + 50, axes.x)}'


def _shapes(plot: Json, wide: float) -> Iterator[str]:
    def points(shape: Json) -> Iterator[tuple[float, float]]:
        x, y = np.cumsum(shape["x"]) / STEPS * wide, (1 - np.cumsum(shape["y"]) / STEPS) * TALL
        return zip(x.round(1).tolist(), y.round(1).tolist(), strict=True)

    def path(shape: Json) -> str:
        return " ".join(f"{x},{y}" for x, y in points(shape))

    def paint(shape: Json, how: str = "fill") -> str:
        return f'{how}="{escape(shape["colour"])}" opacity="{shape["opacity"]}"'

    yield f'<svg width="{wide:.0f}" height="{TALL}">'  # It cuts off what overflows the axes.
    for shape in plot["fills"]:
        yield f'<polygon points="{path(shape)}" {paint(shape)}/>'
    for shape in plot["lines"]:
        dash = " ".join(map(str, shape["dash"]))
        pen = f'stroke-width="{shape["width"]}" stroke-dasharray="{dash}" stroke-linejoin="round"'
        yield f'<polyline points="{path(shape)}" fill="none" {paint(shape, "stroke")} {pen}/>'
    yield "</svg>"
    for shape in plot["dots"]:
        for x, y in points(shape):
            yield f'<circle cx="{x}" cy="{y}" r="{shape["size"] / 2}" {paint(shape)}/>'
    for shape in plot["words"]:
        for x, y in points(shape):
            font = f'font-size="{shape["size"]}" font-weight="bold" {paint(shape)}'
            turn = f'transform="rotate({-math.degrees(shape["angle"]):g} {x} {y})"'
            level = f'dominant-baseline="{BASELINES.get(shape["baseline"], "auto")}"'
            yield _text(x, y, shape["text"], ANCHORS[shape["align"]], f"{font} {turn} {level}")


def _ticks(axis: Json, most: float) -> list[tuple[float, str]]:
    """Names or round numbers: how far along the axis each one lies, and its label."""
    low, high = axis["start"], axis["end"]
    marks: Any
    if axis.get("log"):
        low, high = math.log10(low), math.log10(high)
        marks = [(at, f"{10.0**at:g}") for at in range(math.ceil(low), math.floor(high) + 1)]
    elif not (marks := axis.get("names")):
        power = 10.0 ** math.floor(math.log10((high - low) / most))
        step = next(power * k for k in (1, 2, 5, 10) if (high - low) / (power * k) <= most * 1.001)
        places = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        marks = [(at * step, f"{at * step:.12g}".replace("-", "−")) for at in places]
    return [((at - low) / (high - low), label) for at, label in marks]
