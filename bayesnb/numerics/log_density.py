"""Calling a user's log density, which may be written for one value or for arrays."""

import math
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from .checks import Array

PROBES = 9


class Heights:
    """A log density that takes an array of values. NaN, as from log(-1), means impossible.

    A function written for one value can return the right shape for an array and the wrong
    numbers, as when it sums over the data. So it gets whole arrays only for as long as they
    give what single values give.
    """

    def __init__(self, name: str, function: Callable[[Any], Any]) -> None:
        if not callable(function):
            raise ValueError(f"{name} must be a function, not {type(function).__name__}")
        self.function = function
        self.takes_arrays: bool | None = None

    def __call__(self, x: Array) -> Array:
        points, heights = x.ravel(), None
        with np.errstate(all="ignore"):
            if self.takes_arrays is None:
                self.takes_arrays = self._passes_on_a_few(points)
            if self.takes_arrays and len(points):
                heights = self._at_once(points)
            if heights is None or not self._agrees(points, heights, heights.argmax()):
                heights = np.array([self.at(point) for point in points])
        return heights.reshape(x.shape)

    def at(self, point: Any) -> float:
        """The height at one value of the parameter, which may be a vector."""
        try:
            height = float(np.asarray(self.function(point)).item())
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"log_density failed at {point} ({error}): "
                "it must give one number, which is -inf where the parameter is impossible"
            ) from error
        return -math.inf if math.isnan(height) else height

    def _passes_on_a_few(self, points: Array) -> bool:
        few = points[np.linspace(0, len(points) - 1, PROBES + 2).astype(int)[1:-1]]
        if (heights := self._at_once(few)) is None or not np.isfinite(heights).any():
            return False
        return all(self._agrees(few, heights, index) for index in range(PROBES))

    def _at_once(self, points: Array) -> Array | None:
        try:
            heights = np.asarray(self.function(points), dtype=float).reshape(points.shape)
        except (TypeError, ValueError):
            return None
        return np.where(np.isnan(heights), -np.inf, heights)

    def _agrees(self, points: Array, heights: Array, index: Any) -> bool:
        alone = self._at_once(points[[index]])
        return alone is not None and math.isclose(
            alone[0], heights[index], rel_tol=1e-12, abs_tol=1e-9
        )


LogDensity = Annotated[Any, Heights]


def finite_at_start(log_density: Callable[[Any], Any], start: Any, *_: Any, **__: Any) -> None:
    if not math.isfinite(height := Heights("log_density", log_density).at(start)):
        raise ValueError(f"log_density is {height} at start = {start}: start where it is finite")
