"""Summaries of a one-dimensional posterior: equal-tailed interval, HPD region and modes."""

import math
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from . import checks
from .belief import Distribution
from .families import ends_of_one_peak, standard_form
from .waterline import DensityTable, quantiles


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


def credible_interval(dist: Distribution, mass: float = 0.95) -> tuple[float, float]:
    """The interval (low, high) that holds `mass` and leaves equal tails on both sides."""
    tail = (1 - checks.probability("mass", mass)) / 2
    _require_continuous(dist)
    low, high = quantiles(dist, np.array([tail, 1 - tail]))
    return float(low), float(high)


def hpd(dist: Distribution, mass: float = 0.95) -> Region:
    """The highest posterior density region {θ: density ≥ level} that holds `mass`.

    Where the density is flat at the level many regions tie, and the most central is returned.
    """
    mass = checks.probability("mass", mass)
    _require_continuous(dist)
    if (form := standard_form(dist)) is None:
        return Region(*DensityTable(dist).region(mass))
    # Solving the standard form keeps every digit, whatever the location and scale.
    if ends := ends_of_one_peak(form, mass):
        with np.errstate(all="ignore"):
            heights = form.family.pdf(ends, *form.shapes)
        # An end on the edge of the support may stand higher, or round to a density of zero.
        intervals, level = [ends], heights[heights > 0].min(initial=np.inf)
    else:
        intervals, level = DensityTable(form.family(*form.shapes)).region(mass)
    return Region(form.loc + form.scale * np.array(intervals), level / form.scale)


def modes(dist: Distribution) -> list[float]:
    """Every local maximum of the density, in increasing order."""
    _require_continuous(dist)
    return DensityTable(dist).modes()


def _require_continuous(dist: Any) -> None:
    old_style = hasattr(dist, "ppf") and hasattr(dist, "pdf") and not getattr(dist, "numargs", 0)
    new_style = hasattr(dist, "icdf") and "Discrete" not in str(type(dist).__mro__)
    if not (old_style or new_style):
        raise ValueError(
            f"dist must be a continuous distribution of one number, not {type(dist).__name__}: "
            "pass model.dist, model.marginal(...) or a frozen scipy distribution"
        )
