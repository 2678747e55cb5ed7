"""Three ways to a posterior that has no closed form. Each needs only its log density."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .belief import Distribution
from .checks import Array
from .multivariate import joint_normal
from .peaks import NO_PEAK, LogDensity, evaluate, find_peak, hessian_at_peak, start_value

# An average over N(0, 1) as a weighted sum. Even spacing copes with kinks and narrow features.
Z = np.linspace(-14, 14, 561)
Z_WEIGHTS = np.exp(-(Z**2) / 2) / np.exp(-(Z**2) / 2).sum()
BOUNDED = (
    "log_density is not finite everywhere that a Gaussian reaches, so the ELBO is -inf: "
    "fit the log or the logit of a bounded parameter"
)


def laplace_approximation(log_density: LogDensity, start: ArrayLike) -> Distribution:
    """The Gaussian with the position and curvature of the peak uphill from `start`."""
    peak, widths = find_peak(log_density, start)
    covariance = np.linalg.inv(-hessian_at_peak(log_density, peak, widths))
    if np.ndim(start) == 0:
        return scipy.stats.norm(peak.item(), math.sqrt(covariance.item()))
    return joint_normal(peak, covariance)


def variational_gaussian(log_density: LogDensity, start: float) -> Distribution:
    """The Gaussian q, near the peak uphill from `start`, that maximises the ELBO."""
    (peak,), (width,) = find_peak(log_density, checks.number("start", start))
    top = start_value(log_density, peak)

    def negative_elbo(fit: Array) -> float:
        shift, log_stretch = fit
        heights = evaluate(log_density, peak + width * (shift + np.exp(log_stretch) * Z))
        return -(Z_WEIGHTS @ (heights - top) + log_stretch)

    shift, log_stretch = _minimise(negative_elbo)
    return scipy.stats.norm(peak + width * shift, width * math.exp(log_stretch))


def _minimise(negative_elbo: Callable[[Array], float]) -> Array:
    """From (0, 0): by gradients, and by a slower search if they are too noisy or too steep."""
    with np.errstate(all="ignore"):
        if not math.isfinite(negative_elbo(np.zeros(2))):
            raise ValueError(BOUNDED)
        search = scipy.optimize.minimize(negative_elbo, [0, 0], jac="3-point")
        if not search.success:
            options = {"initial_simplex": [[0, 0], [1, 0], [0, 1]], "xatol": 1e-6, "maxfev": 2000}
            search = scipy.optimize.minimize(
                negative_elbo, [0, 0], method="Nelder-Mead", options=options
            )
        wider = negative_elbo(search.x + [0, 1e-3])
    if search.x[1] > 20:
        raise ValueError(f"{NO_PEAK}, or its tails hold infinite mass")
    if not math.isfinite(wider):
        raise ValueError(BOUNDED)
    return search.x


class Chain(NamedTuple):
    draws: Array
    acceptance: float


def metropolis(
    log_density: Callable[[float], Any], start: float, step: float, draws: int, seed: int = 0
) -> Chain:
    """A random walk with N(0, sd `step`) proposals, which in the long run samples the density."""
    step, draws = checks.positive("step", step), checks.count("draws", draws)
    checks.positive("draws", draws)
    jump_rng, accept_rng = np.random.default_rng(seed).spawn(2)
    jumps = jump_rng.normal(0, step, draws).tolist()
    log_uniforms = np.log(accept_rng.random(draws)).tolist()

    here = checks.number("start", start)
    height, visited, accepted = start_value(log_density, here), [], 0
    with np.errstate(all="ignore"):
        for jump, log_uniform in zip(jumps, log_uniforms, strict=True):
            proposed = log_density(here + jump)
            if log_uniform < proposed - height:
                here, height, accepted = here + jump, proposed, accepted + 1
            visited.append(here)
    return Chain(np.array(visited), accepted / draws)
