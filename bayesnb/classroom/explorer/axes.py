"""A plot's axes: what they say, and how they follow curves."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ...languages import phrase, tr
from .shapes import Shape, Span

Limits = tuple[float | None, float | None]
Window = tuple[tuple[float, float], tuple[float, float]]

ROUND_LENGTHS = (1, 1.25, 1.5, 2, 2.5, 3.5, 5, 7, 10)


@dataclass(frozen=True)
class Axes:
    """One plot of an explorer. A limit left as None follows the curves of the roles in `follow`.

    `x` and `y` are labels. y=None hides that axis, and `bare` hides both. With `grow`, the limits
    are the least to show, and widen for curves that need more.
    """

    x: str = ""
    y: str | None = phrase("density")
    xlim: Limits = (None, None)
    ylim: Limits = (0, None)
    title: str = ""
    follow: tuple[str, ...] = ()
    xlog: bool = False
    xticks: Mapping[float, str] | None = None
    bare: bool = False
    width: float = 1
    grow: bool = False

    def translated(self) -> "Axes":
        return replace(self, x=tr(self.x), y=self.y and tr(self.y), title=tr(self.title))

    def __post_init__(self) -> None:
        if self.xlog and not all((end or 0) > 0 for end in self.xlim):
            raise ValueError("xlog needs an xlim of two positive numbers")

    def window(self, shapes: list[Shape]) -> Window:
        """It depends on the shapes alone, so a state is the same however it is reached."""
        followed = [s for s in shapes if s.role in (*self.follow, "pinned") and s.x_span]
        if not (self.follow and followed):
            followed = shapes
        return (
            _limits(self.xlim, (s.x_span for s in followed), self.grow),
            _limits(self.ylim, (s.y_span for s in followed), self.grow),
        )


TRIANGLE = Axes(xlim=(-0.15, 1.15), ylim=(-0.13, 1.0), bare=True)


def _limits(given: Limits, spans: Iterable[Span], grow: bool) -> tuple[float, float]:
    """Free limits are round numbers, so that they hold still over many stops of a drag."""
    ends = [float(end) for span in spans if span for end in span] or [0.0, 1.0]
    free_low = given[0] is None or (grow and min(ends) < given[0])
    free_high = given[1] is None or (grow and max(ends) > given[1])
    low = min(ends) if free_low else float(given[0] or 0)
    high = max(ends) if free_high else float(given[1] or 0)
    if high <= low:
        spare = abs(low) / 10 or 1
        low, high = (low, low + spare) if free_high else (high - spare, high)
    if not grow and free_low != free_high:
        length = _rounded_up(1.06 * (high - low), ROUND_LENGTHS)
        return (high - length, high) if free_low else (low, low + length)
    margin, unit = 0.04 * (high - low), _rounded_up((high - low) / 9, (1, 2, 5, 10))
    below = math.floor((low - margin) / unit) * unit
    return (
        (max(below, 0) if low > 0 else below) if free_low else low,
        math.ceil((high + margin) / unit) * unit if free_high else high,
    )


def _rounded_up(size: float, digits: tuple[float, ...]) -> float:
    power = 10.0 ** math.floor(math.log10(size))
    return next((digit * power for digit in digits if digit * power >= size), 10 * power)
