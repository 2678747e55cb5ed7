"""Quantiles of any distribution that we accept."""

from collections.abc import Sequence

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ..languages import tr
from .checks import Array, Distribution
from .grid import GridDistribution

_tail = np.geomspace(1e-14, 5e-3, 18)
PROBABILITIES = np.concatenate([_tail, np.arange(1, 100) / 100, 1 - _tail[::-1]])
BAD_PARAMETERS = "dist has no single set of quantiles: give it one valid value for each parameter"


def quantiles(dist: Distribution, p: Sequence[float]) -> list[float]:
    """The quantiles, or a refusal. Where they overflow, scipy gives what its search had reached."""
    x = rough_quantiles(dist, p)
    rounding = np.maximum(4 * np.spacing(np.abs(x)), 1e-300)
    below, above = dist.cdf(np.array([x - rounding, x + rounding]))
    if not ((below - 1e-6 <= p) & (p <= above + 1e-6)).all():
        raise out_of_reach(p[-1] - p[0])
    return x.tolist()


def out_of_reach(mass: float) -> ValueError:
    return ValueError(
        tr("dist is so wide, or so narrow, that {:g} of it is beyond floating point", mass)
    )


def rough_quantiles(dist: Distribution, p: ArrayLike) -> Array:
    """`ppf` in scipy's older interface and `icdf` in its newer one. Far ones may be infinite."""
    p = np.asarray(p, dtype=float)
    try:
        with np.errstate(all="ignore"):
            x = (dist.ppf if hasattr(dist, "ppf") else dist.icdf)(p[:, None])
    except ValueError as error:
        raise ValueError(BAD_PARAMETERS) from error
    if x.shape != (len(p), 1) or np.isnan(x).all():
        raise ValueError(BAD_PARAMETERS)
    return x[:, 0]


def landmarks(dist: Distribution) -> Array:
    """Increasing points that resolve every hump of the density, however narrow or far away."""
    if isinstance(dist, GridDistribution):
        return dist.grid
    parts = dist.components if isinstance(dist, scipy.stats.Mixture) else [dist]
    x = np.concatenate([np.append(rough_quantiles(d, PROBABILITIES), d.support()) for d in parts])
    return np.unique(x[np.isfinite(x)])
