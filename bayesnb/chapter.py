"""The chapter's functions, for data xi ~ N(μ, s2) and the prior μ ~ N(mu0, s20).

Both s2 and s20 are variances. x holds the places at which a density is wanted.
"""

import numpy as np

from .numerics import rules
from .numerics.arguments import Data, Places, Positive, PositiveOrFlat, Real, checked, obeys
from .numerics.checks import Array
from .numerics.sums import normal_pdf


@checked
@obeys(rules.some_data)
def mle_mu(xi: Data) -> float:
    """The μ that makes the data most likely: their mean."""
    return float(np.mean(xi, dtype=float))


@checked
@obeys(rules.data_or_prior)
def map_mu(xi: Data, mu0: Real, s20: PositiveOrFlat, s2: Positive) -> float:
    """The most probable μ: a weighted average of the MLE and the prior mean."""
    w = data_weight(len(xi), s20, s2)
    return w * mle_mu(xi) + (1 - w) * mu0 if len(xi) else mu0


@checked
def prior_mu(x: Places, mu0: Real, s20: Positive) -> Array:
    return normal_pdf(x, mean=mu0, variance=s20)


@checked
def posterior_mu(x: Places, xi: Data, mu0: Real, s20: PositiveOrFlat, s2: Positive) -> Array:
    return normal_pdf(x, map_mu(xi, mu0, s20, s2), posterior_variance(len(xi), s20, s2))


@checked
def asymptotic_mle(x: Places, xi: Data, s2: Positive) -> Array:
    """The MLE's normal curve, which is also the normalised likelihood of μ."""
    return normal_pdf(x, mean=mle_mu(xi), variance=s2 / len(xi))


def data_weight(n: int, s20: float, s2: float) -> float:
    """w. The prior is worth s2 / s20 observations."""
    return n / (n + s2 / s20) if n else 0.0


def posterior_variance(n: int, s20: float, s2: float) -> float:
    """Precisions add."""
    return 1 / (n / s2 + 1 / s20)
