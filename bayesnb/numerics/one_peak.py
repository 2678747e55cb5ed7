"""The HPD region of scipy's own families, where it is known to be a single interval."""

from typing import Any

import numpy as np
import scipy

from .checks import Distribution
from .quantiles import quantiles, rough_quantiles

# One peak, perhaps at an end of the support, whatever their parameters.
ONE_PEAK = {"betaprime", "cauchy", "chi", "chi2", "expon", "f", "fisk", "gamma", "gumbel_l"}
ONE_PEAK |= {"gumbel_r", "halfcauchy", "halfnorm", "invgamma", "laplace", "logistic", "lognorm"}
ONE_PEAK |= {"lomax", "maxwell", "norm", "pareto", "rayleigh", "t", "triang", "truncnorm"}
ONE_PEAK |= {"weibull_min"}


def shortest_interval(dist: Distribution, mass: float) -> tuple[list[Any], float] | None:
    """[(low, high)] and the density there, or None if this needs the general method."""
    if not _has_one_peak(dist):
        return None
    below = (1 - mass) / 2 if _is_a_symmetric_bell(dist) else _tail_for_equal_heights(dist, mass)
    if np.isnan(below):
        return None
    ends = quantiles(dist, [below, min(below + mass, 1)])
    # An end on the edge of the support may stand higher, or round to a density of zero.
    heights = dist.pdf(ends)
    return [ends], heights[heights > 0].min(initial=np.inf)


def _has_one_peak(dist: Distribution) -> bool:
    family = getattr(dist, "dist", None)
    name = str(getattr(family, "name", ""))
    if type(family) is not type(getattr(scipy.stats, name, dist)):
        return False
    if name == "beta":
        shapes = dict(zip("ab", dist.args, strict=False)) | dist.kwds
        return bool(np.max([shapes["a"], shapes["b"]]) > 1)
    return name in ONE_PEAK


def _is_a_symmetric_bell(dist: Distribution) -> bool:
    """That includes any family with huge shapes, whose density scipy gives only roughly."""
    x = rough_quantiles(dist, [0.025, 0.25, 0.5, 0.75, 0.975])
    width, lean = x[4] - x[0], np.abs(x + x[::-1] - 2 * x[2]).max()
    return bool(lean < 1e-5 * width and x[3] - x[1] < 0.4 * width)


def _tail_for_equal_heights(dist: Distribution, mass: float) -> float:
    """The mass below the interval. Many are tried at once, since scipy costs by the call."""
    tried = np.linspace(-25, 25, 41)  # As log odds of the lower tail against the upper.
    for _ in range(2):
        below = (1 - mass) * scipy.special.expit(tried)
        tilts = np.subtract(*dist.logpdf(dist.ppf([below, below + mass])))
        if np.isnan(tilts).any():
            return np.nan
        if tilts[0] > 0 or tilts[-1] < 0:  # The peak is at an end of the support.
            return 0 if tilts[0] > 0 else 1 - mass
        after = int(np.argmax(tilts >= 0))
        tried = np.linspace(tried[max(after - 1, 0)], tried[after], 41)
    # The cubic through the four nearest gives the tail at which the tilt is 0.
    nearest = np.argsort(np.abs(tilts))[:4]
    if not (np.diff(tilts) > 0).all():
        return np.nan
    return float(np.linalg.solve(np.vander(tilts[nearest]), below[nearest])[-1])
