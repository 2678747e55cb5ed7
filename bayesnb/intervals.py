"""Summaries of a one-dimensional posterior: equal-tailed interval, HPD region and modes."""

import math
from collections.abc import Iterable
from typing import Any, Self

from .numerics.arguments import Continuous, Probability, checked
from .numerics.one_peak import shortest_interval
from .numerics.quantiles import quantiles
from .numerics.waterline import DensityTable


class Region(tuple[tuple[float, float], ...]):
    """Intervals (low, high) in increasing order. The density is at least `level` inside them."""

    level: float

    def __new__(cls, intervals: Iterable[Any], level: float = math.nan) -> Self:
        region = super().__new__(cls, ((float(low), float(high)) for low, high in intervals))
        region.level = float(level)
        return region

    @property
    def length(self) -> float:
        return sum(high - low for low, high in self)


@checked
def credible_interval(dist: Continuous, mass: Probability = 0.95) -> tuple[float, float]:
    """The interval (low, high) that holds `mass` and leaves equal tails on both sides."""
    tail = (1 - mass) / 2
    low, high = quantiles(dist, [tail, 1 - tail])
    return low, high


@checked
def hpd(dist: Continuous, mass: Probability = 0.95) -> Region:
    """The highest posterior density region {θ: density ≥ level} that holds `mass`.

    Under one peak that is the shortest interval. Otherwise a water line is lowered until enough
    stands above it. Where the density is flat at that level, the most central region is taken.
    """
    return Region(*shortest_interval(dist, mass) or DensityTable(dist).region(mass))


@checked
def modes(dist: Continuous) -> list[float]:
    """Every local maximum of the density, in increasing order."""
    return DensityTable(dist).modes()
