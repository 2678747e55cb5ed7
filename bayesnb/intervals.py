"""Summaries of a one-dimensional posterior: equal-tailed interval, HPD region and modes."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np
import scipy

from . import checks
from .belief import Distribution
from .waterline import DensityTable, quantiles

SYMMETRIC_PEAKS = {"norm", "t", "cauchy", "laplace", "logistic"}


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
    if not isinstance(family := getattr(dist, "dist", None), scipy.stats.rv_continuous):
        return Region(*DensityTable(dist).region(mass))

    # Solving the standard form keeps every digit, whatever the location and scale.
    shapes, loc, scale = _parameters(dist)
    is_scipys = type(family) is type(getattr(scipy.stats, str(family.name), None))
    if is_scipys and (ends := _single_peak(family, shapes, mass)):
        intervals, level = [ends], family.pdf(ends, *shapes).min()
    else:
        intervals, level = DensityTable(family(*shapes)).region(mass)
    return Region(loc + scale * np.array(intervals), level / scale)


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


def _parameters(dist: Distribution) -> tuple[list[float], float, float]:
    names = [*(dist.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = {"loc": 0, "scale": 1} | dict(zip(names, dist.args, strict=False)) | dist.kwds
    *shapes, loc, scale = (checks.number(f"dist's {n}", given[n], infinite=True) for n in names)
    return shapes, checks.number("dist's loc", loc), checks.positive("dist's scale", scale)


def _single_peak(family: Any, shapes: list[float], mass: float) -> tuple[float, float] | None:
    """A quick answer for the conjugate posteriors, where their shape is known to be one hump."""
    special = scipy.special
    match family.name, shapes:
        case name, _ if name in SYMMETRIC_PEAKS and min(shapes, default=1) > 0:
            low = family.ppf((1 - mass) / 2, *shapes)
            return low, -low
        case "beta", [a, b] if min(a, b) > 1:
            return _level_ends(
                lambda p, q: (special.betaincinv(a, b, p), special.betainccinv(a, b, q)),
                lambda x, y: (a - 1) * np.log(x / y) + (b - 1) * np.log((1 - x) / (1 - y)),
                mass,
            )
        case "gamma", [a] if a > 1:
            return _level_ends(
                lambda p, q: (special.gammaincinv(a, p), special.gammainccinv(a, q)),
                lambda x, y: (a - 1) * np.log(x / y) - (x - y),
                mass,
            )
        case "invgamma", [a] if a > 0:
            return _level_ends(
                lambda p, q: (1 / special.gammainccinv(a, p), 1 / special.gammaincinv(a, q)),
                lambda x, y: -(a + 1) * np.log(x / y) - (1 / x - 1 / y),
                mass,
            )
    return None


def _level_ends(
    ends_for_tails: Callable[[float, float], tuple[float, float]],
    log_density_ratio: Callable[[float, float], float],
    mass: float,
) -> tuple[float, float] | None:
    """Share the mass left out between the two tails, so that both ends are equally high."""

    def ends(log_odds: float) -> tuple[float, float]:
        odds = math.exp(log_odds)
        return ends_for_tails((1 - mass) * odds / (1 + odds), (1 - mass) / (1 + odds))

    def tilt(log_odds: float) -> float:
        return log_density_ratio(*ends(log_odds))

    with np.errstate(all="ignore"):
        if not -math.inf < tilt(-15) < 0 < tilt(15) < math.inf:
            return None
        return ends(scipy.optimize.brentq(tilt, -15, 15))
