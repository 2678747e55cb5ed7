"""The distribution of B − A, for two independent posteriors of any family."""

from typing import Any

import numpy as np
import scipy
from scipy.optimize.elementwise import find_root

from .checks import Array, Distribution

# The tanh-sinh rule on (0, 1), which is not put out by heavy tails or poles at the ends.
_STEPS = np.arange(-144, 145) / 48
NODES = scipy.special.expit(np.pi * np.sinh(_STEPS))
WEIGHTS = np.cosh(_STEPS) * NODES * (1 - NODES)


class Difference:
    """It averages the wider one's cdf over the quantiles of the narrower, which is smooth."""

    def __init__(self, a: Distribution, b: Distribution) -> None:
        self.a, self.b = a, b
        self.flipped = np.ptp(a.interval(0.5)) > np.ptp(b.interval(0.5))
        self.narrow, self.wide = (b, a) if self.flipped else (a, b)
        self._places = self._quantiles(NODES)

    def cdf(self, d: Array, roughly: bool = False) -> Array:
        """`roughly` is for drawing: it takes a sixth of the time, and may be off by 0.001."""
        some = slice(None, None, 6 if roughly else 1)
        return 1 - self._gap_cdf(-d, some) if self.flipped else self._gap_cdf(d, some)

    def bounds(self, p: Any, q: Any) -> tuple[Any, Any]:
        """Values below the quantile p and above the quantile q, from those of A and of B."""
        return self.b.ppf(p / 2) - self.a.isf(p / 2), self.b.isf((1 - q) / 2) - self.a.ppf(
            (1 - q) / 2
        )

    def ppf(self, p: Array) -> Array:
        search = find_root(
            lambda d, p: self.cdf(d) - p, self.bounds(p, p), args=(p,), tolerances={"fatol": 1e-8}
        )
        return search.x

    def _gap_cdf(self, d: Array, some: slice) -> Array:
        """P(wide − narrow ≤ d). Nodes go only where the sum falls within the wide one's support."""
        first, last = (self.narrow.cdf(end - d)[:, None] for end in self.wide.support())
        if (first == 0).all() and (last == 1).all():
            places = self._places[some]
        else:
            places = self._quantiles(first + (last - first) * NODES[some])
        inside = self.wide.cdf(places + d[:, None])
        return (last - first)[:, 0] * np.average(inside, 1, WEIGHTS[some]) + 1 - last[:, 0]

    def _quantiles(self, shares: Array) -> Array:
        return self.narrow.ppf(np.clip(shares, 1e-15, 1 - 1e-15))
