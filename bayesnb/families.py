"""Short cuts for scipy's own families, where the shape of the density is known beforehand."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import scipy

from . import checks
from .belief import Distribution

Ends = tuple[float, float]

SYMMETRIC = {"norm", "t", "cauchy", "laplace", "logistic"}
# One peak, perhaps at an end of the support, whatever their parameters.
ONE_PEAK = {"betaprime", "chi", "chi2", "expon", "f", "fisk", "gamma", "gumbel_l", "gumbel_r"}
ONE_PEAK |= {"halfcauchy", "halfnorm", "invgamma", "lognorm", "lomax", "maxwell"}
ONE_PEAK |= {"pareto", "rayleigh", "triang", "truncnorm", "weibull_min"}


class StandardForm(NamedTuple):
    """A frozen distribution as loc + scale × family(*shapes). `name` is "" for a user's family."""

    family: Any
    name: str
    shapes: list[float]
    loc: float
    scale: float

    def ppf(self, p: Any) -> Any:
        """Quantiles at loc 0 and scale 1. scipy's own argument handling costs ten times as much."""
        special = scipy.special
        match self.name if all(0 < shape < math.inf for shape in self.shapes) else "":
            case "norm":
                return special.ndtri(p)
            case "t":
                return special.stdtrit(*self.shapes, p)
            case "beta":
                return special.betaincinv(*self.shapes, p)
            case "gamma":
                return special.gammaincinv(*self.shapes, p)
            case "invgamma":
                return 1 / special.gammainccinv(*self.shapes, p)
        return self.family.ppf(p, *self.shapes)


def standard_form(dist: Distribution) -> StandardForm | None:
    if not isinstance(family := getattr(dist, "dist", None), scipy.stats.rv_continuous):
        return None
    names = [*(family.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = {"loc": 0, "scale": 1} | dict(zip(names, dist.args, strict=False)) | dist.kwds
    shapes = [checks.number(f"dist's {n}", given[n], infinite=True) for n in names[:-2]]
    loc = checks.number("dist's loc", given["loc"])
    scale = checks.positive("dist's scale", given["scale"])
    is_scipys = type(family) is type(getattr(scipy.stats, str(family.name), None))
    return StandardForm(family, family.name if is_scipys else "", shapes, loc, scale)


def ends_of_one_peak(form: StandardForm, mass: float) -> Ends | None:
    """The HPD interval of the standard form, or None if it may not be a single interval."""
    with np.errstate(all="ignore"):
        ends = _ends(form, mass)
    return ends if ends and math.isfinite(ends[1] - ends[0]) else None


def _ends(form: StandardForm, mass: float) -> Ends | None:
    level_ends = partial(_level_ends, form, mass)
    match form.name, form.shapes:
        case name, _ if name in SYMMETRIC:
            low = form.ppf((1 - mass) / 2)
            return low, -low
        case "beta", [a, b] if min(a, b) > 1:
            return level_ends(
                lambda x, y: (a - 1) * np.log(x / y) + (b - 1) * np.log((1 - x) / (1 - y))
            )
        case "beta", [a, b] if a != b and max(a, b) >= 1:
            return (0, form.ppf(mass)) if a < b else (form.ppf(1 - mass), 1)
        case "gamma", [a] if a > 1:
            return level_ends(lambda x, y: (a - 1) * np.log(x / y) - (x - y))
        case "invgamma", [a]:
            return level_ends(lambda x, y: -(a + 1) * np.log(x / y) - (1 / x - 1 / y))
        case name, _ if name in ONE_PEAK:
            return _level_ends_by_scanning(form, mass)
    return None


def _ends_at(form: StandardForm, mass: float, log_odds: Any) -> Any:
    """The interval that shares the mass left out between its two tails at these log odds."""
    below = (1 - mass) / (1 + np.exp(-log_odds))
    return form.ppf(np.array([below, below + mass]))


def _level_ends(
    form: StandardForm, mass: float, log_density_ratio: Callable[[float, float], float]
) -> Ends | None:
    """Ends of equal height. The ratio has no normalising constant, so huge shapes lose nothing."""

    def tilt(log_odds: float) -> float:
        return log_density_ratio(*_ends_at(form, mass, log_odds))

    if not -math.inf < tilt(-15) < 0 < tilt(15) < math.inf:
        return _level_ends_by_scanning(form, mass)
    return tuple(_ends_at(form, mass, scipy.optimize.brentq(tilt, -15, 15)))


def _level_ends_by_scanning(form: StandardForm, mass: float) -> Ends | None:
    """Ends of equal height, many candidates at a time, since each call to scipy is slow."""
    log_odds = np.linspace(-25, 25, 61)
    for _ in range(3):
        ends = _ends_at(form, mass, log_odds)
        tilts = np.subtract(*form.family.logpdf(ends, *form.shapes))
        if np.isnan(tilts).any():
            return None
        if tilts[0] > 0 or tilts[-1] < 0:  # The peak is at an end of the support.
            low, high = ends[:, 0 if tilts[0] > 0 else -1]
            first, last = form.family.support(*form.shapes)
            close = 1e-9 * (high - low)
            return first if low - first < close else low, last if last - high < close else high
        after = max(int(np.argmax(tilts >= 0)), 1)
        around = slice(after - 1, after + 1)
        log_odds = np.linspace(log_odds[after - 1], log_odds[after], 61)
    low, high = (float(np.interp(0, tilts[around], end[around])) for end in ends)
    return low, high
