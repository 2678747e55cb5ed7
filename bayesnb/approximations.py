"""Four ways to a posterior that has no closed form. Each needs only its log density."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .numerics.arguments import Positive, PositiveCount, Real, checked, obeys
from .numerics.checks import Array, Distribution
from .numerics.grid import GridDistribution
from .numerics.log_density import LogDensity, finite_at_start
from .numerics.peaks import climb, maximise_from_peak, second_derivative
from .numerics.sums import joint_normal


class GridPosterior(GridDistribution):
    """The normalised exp(log_density), with the methods of a frozen scipy distribution.

    `grid` says where to look; cells are split wherever the density needs it. A grid that cuts
    off more than a millionth of the mass is refused, though a separate peak far outside it can
    go unseen. `support` gives the parameter's true bounds, beyond which nothing is counted.
    """

    @checked
    def __init__(
        self,
        log_density: LogDensity,
        grid: ArrayLike,
        support: tuple[float, float] = (-math.inf, math.inf),
    ) -> None:
        self.log_density = log_density
        # The mass in each cell is in units of exp(top), so that nothing underflows.
        self.grid, top, masses = self.refine(grid, support)
        self.log_evidence = top + math.log(masses.sum())
        self.cumulative = np.append(0, np.cumsum(masses)) / masses.sum()
        self.look_beyond(support)


@checked
def laplace_approximation(log_density: LogDensity, start: ArrayLike) -> Distribution:
    """The Gaussian with the position and curvature of the peak uphill from `start`."""
    peak = climb(log_density, start)
    covariance = np.linalg.inv(-second_derivative(log_density, peak))
    if np.ndim(start) == 0:
        return scipy.stats.norm(peak.item(), math.sqrt(covariance.item()))
    return joint_normal(peak, covariance)


@checked
def variational_gaussian(log_density: LogDensity, start: Real) -> Distribution:
    """The Gaussian q = N(m, s²), near the peak uphill from `start`, that maximises the ELBO."""
    z = np.linspace(-14, 14, 561)
    weights = scipy.special.softmax(-(z**2) / 2)  # With these, a sum over z averages over q.

    def elbo(m: float, s: float) -> float:
        return weights @ log_density(m + s * z) + np.log(s)

    m, s = maximise_from_peak(elbo, log_density, start)
    return scipy.stats.norm(m, s)


class Chain(NamedTuple):
    draws: Array
    acceptance: float


@checked
@obeys(finite_at_start)
def metropolis(
    log_density: Callable[[float], Any],
    start: Real,
    step: Positive,
    draws: PositiveCount,
    seed: int = 0,
) -> Chain:
    """A random walk with N(0, sd `step`) proposals, which in the long run samples the density."""
    jump_rng, accept_rng = np.random.default_rng(seed).spawn(2)
    jumps = jump_rng.normal(0, step, draws).tolist()
    log_uniforms = np.log(accept_rng.random(draws)).tolist()

    here, height, visited, accepted = start, log_density(start), [], 0
    for jump, log_uniform in zip(jumps, log_uniforms, strict=True):
        proposed = log_density(here + jump)
        if log_uniform < proposed - height:
            here, height, accepted = here + jump, proposed, accepted + 1
        visited.append(here)
    return Chain(np.array(visited), accepted / draws)
