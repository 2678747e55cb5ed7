"""The mean of a Gaussian whose variance is known."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .belief import Belief, Distribution
from .checks import Array, Undefined


def size_and_mean(name: str, data: ArrayLike) -> tuple[int, float]:
    """N and x̄. With no data x̄ is given as 0, which every update weighs by N = 0."""
    x = checks.column(name, data)
    with np.errstate(all="ignore"):
        return len(x), checks.finite_total(name, x, x.sum(dtype=float)) / max(len(x), 1)


def squares_about(centre: float, data: ArrayLike) -> float:
    """Σ(xᵢ − centre)². Centring first keeps it right where raw sums of squares cancel."""
    x = checks.column("data", data)
    with np.errstate(all="ignore"):
        squares = sum(np.square(block - centre).sum() for block in checks.blocks(x))
    return checks.finite_total("data", x, squares)


def normal_density(x: ArrayLike, mean: float, var: float) -> Array:
    """N(x; mean, var), without the cost of freezing a scipy distribution."""
    distance = np.subtract(checks.finite("x", x).reshape(np.shape(x)), mean, dtype=float)
    exponent = distance * distance * (-0.5 / var)
    # exp is many times slower where it underflows, as it does on most of a narrow peak's grid.
    heights = np.exp(exponent, out=np.zeros(np.shape(x)), where=exponent > -746)
    return heights / math.sqrt(2 * math.pi * var)


@dataclass(frozen=True, eq=False)
class NormalNormal(Belief):
    """μ ~ N(mu, var), for data N(μ, noise_var). An infinite `var` is the flat prior."""

    mu: float
    var: float
    noise_var: float

    family = "Normal"
    symbols = {"mu": "mean", "var": "variance"}

    def __post_init__(self) -> None:
        self._store(
            mu=checks.number("mu", self.mu),
            var=checks.positive("var", self.var, infinite=True),
            noise_var=checks.positive("noise_var", self.noise_var),
        )

    def summarise(self, data: ArrayLike) -> tuple[int, float]:
        return size_and_mean("data", data)

    def update_summary(self, n: int, mean: float) -> Self:
        """The posterior after n observations with this mean."""
        n, mean = checks.count("n", n), checks.number("mean", mean)
        if n == 0:
            return self
        precision = n / self.noise_var + 1 / self.var
        mu = (n * mean / self.noise_var + self.mu / self.var) / precision
        return type(self)(mu, 1 / precision, self.noise_var)

    def data_weight(self, n: int) -> float:
        """w, the share of the posterior mean that n observations get."""
        n = checks.count("n", n)
        return n / (n + self.noise_var / self.var) if n else 0.0

    @property
    def dist(self) -> Distribution:
        self._require_proper("distribution")
        return scipy.stats.norm(self.mu, math.sqrt(self.var))

    def mode(self) -> float:
        self._require_proper("mode")
        return self.mu

    def predictive(self, n: int = 1) -> Distribution:
        """The next observation, or the mean of the next n."""
        self._require_proper("predictive")
        variance = self.var + self.noise_var / checks.positive("n", n)
        return scipy.stats.norm(self.mu, math.sqrt(variance))

    def log_evidence(self, data: ArrayLike) -> float:
        n, mean = self.summarise(data)
        if n == 0:
            return 0.0
        self._require_proper("evidence")
        misfit = squares_about(mean, data) / self.noise_var
        spread = (n - 1) * math.log(2 * math.pi * self.noise_var) + math.log(n)
        return float(self.predictive(n).logpdf(mean)) - (misfit + spread) / 2

    def _require_proper(self, quantity: str) -> None:
        if math.isinf(self.var):
            raise Undefined(
                f"the {quantity} is undefined under a flat prior (infinite variance): "
                "give a finite prior variance, or update on data first"
            )


def _posterior(xi: ArrayLike, mu0: float, s20: float, s2: float) -> NormalNormal:
    prior = NormalNormal(
        checks.number("mu0", mu0),
        checks.positive("s20", s20, infinite=True),
        checks.positive("s2", s2),
    )
    posterior = prior.update_summary(*size_and_mean("xi", xi))
    if math.isinf(posterior.var):
        raise Undefined("xi is empty and s20 is infinite: give some data or a finite s20")
    return posterior


def _flat_posterior(xi: ArrayLike, s2: float) -> NormalNormal:
    n, mean = size_and_mean("xi", xi)
    if n == 0:
        raise Undefined("xi is empty: the MLE needs at least one observation")
    return NormalNormal(mean, checks.positive("s2", s2) / n, s2)


def mle_mu(xi: ArrayLike) -> float:
    """The maximum likelihood estimate of μ: the mean of the data xi."""
    return _flat_posterior(xi, s2=1).mu


def asymptotic_mle(x: ArrayLike, xi: ArrayLike, s2: float) -> Array:
    """The density N(x̄, s2/N) at x, which is also the normalised likelihood of μ."""
    curve = _flat_posterior(xi, s2)
    return normal_density(x, curve.mu, curve.var)


def map_mu(xi: ArrayLike, mu0: float, s20: float, s2: float) -> float:
    """The most probable μ under the prior N(mu0, s20), for data xi of variance s2."""
    return _posterior(xi, mu0, s20, s2).mu


def prior_mu(x: ArrayLike, mu0: float, s20: float) -> Array:
    """The prior density N(mu0, s20) at x. s20 is a variance, and a flat prior has no density."""
    return normal_density(x, checks.number("mu0", mu0), checks.positive("s20", s20))


def posterior_mu(x: ArrayLike, xi: ArrayLike, mu0: float, s20: float, s2: float) -> Array:
    """The posterior density of μ at x, given the data xi."""
    posterior = _posterior(xi, mu0, s20, s2)
    return normal_density(x, posterior.mu, posterior.var)
