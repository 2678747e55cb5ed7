"""A Gaussian of unknown variance, with its mean known or unknown too."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .belief import Belief, Distribution
from .checks import Array
from .gaussian import size_and_mean, squares_about


@dataclass(frozen=True, eq=False)
class InverseGammaNormal(Belief):
    """σ² ~ IG(shape alpha, scale beta), for data N(mu, σ²) with `mu` known."""

    alpha: float
    beta: float
    mu: float

    family = "IG"
    symbols = {"alpha": "α", "beta": "β"}

    def __post_init__(self) -> None:
        self._store(
            alpha=checks.positive("alpha", self.alpha),
            beta=checks.positive("beta", self.beta),
            mu=checks.number("mu", self.mu),
        )

    def summarise(self, data: ArrayLike) -> tuple[int, float]:
        x = checks.column("data", data)
        return len(x), squares_about(self.mu, x)

    def update_summary(self, n: int, squares: float) -> Self:
        """The posterior after n observations with Σ(xᵢ − μ)² = squares."""
        n, squares = checks.count("n", n), checks.non_negative("squares", squares)
        if squares and not n:
            raise ValueError("squares must be 0 when there are no observations")
        return type(self)(self.alpha + n / 2, self.beta + squares / 2, self.mu)

    @property
    def dist(self) -> Distribution:
        return scipy.stats.invgamma(self.alpha, scale=self.beta)

    def mode(self) -> float:
        return self.beta / (self.alpha + 1)

    def predictive(self) -> Distribution:
        return scipy.stats.t(2 * self.alpha, self.mu, math.sqrt(self.beta / self.alpha))

    def log_evidence(self, data: ArrayLike) -> float:
        n, squares = self.summarise(data)
        return _log_evidence_of_scale(self, self.update_summary(n, squares), n)


@dataclass(frozen=True, eq=False)
class NormalInverseGamma(Belief):
    """σ² ~ IG(alpha, beta) and μ | σ² ~ N(mu, σ²/lam), for data N(μ, σ²)."""

    mu: float
    lam: float
    alpha: float
    beta: float

    family = "NIG"
    symbols = {"mu": "μ", "lam": "λ", "alpha": "α", "beta": "β"}

    def __post_init__(self) -> None:
        self._store(
            mu=checks.number("mu", self.mu),
            lam=checks.positive("lam", self.lam),
            alpha=checks.positive("alpha", self.alpha),
            beta=checks.positive("beta", self.beta),
        )

    def summarise(self, data: ArrayLike) -> tuple[int, float, float]:
        n, mean = size_and_mean("data", data)
        return n, mean, squares_about(mean, data)

    def update_summary(self, n: int, mean: float, squares: float) -> Self:
        """The posterior after n observations with this mean and S = Σ(xᵢ − x̄)² = squares."""
        n, mean = checks.count("n", n), checks.number("mean", mean)
        squares = checks.non_negative("squares", squares)
        if squares and n < 2:
            raise ValueError("squares must be 0 when there are fewer than two observations")
        lam = self.lam + n
        mu = self.mu + n / lam * (mean - self.mu)
        conflict = self.lam * n / lam * (mean - self.mu) ** 2
        return type(self)(mu, lam, self.alpha + n / 2, self.beta + (squares + conflict) / 2)

    def marginal(self, name: str) -> Distribution:
        """The distribution of "mu" (Student t) or of "sigma2" (inverse gamma) alone."""
        if name == "mu":
            return self._student(1 / self.lam)
        if name == "sigma2":
            return scipy.stats.invgamma(self.alpha, scale=self.beta)
        raise ValueError(f'name must be "mu" or "sigma2", not {name!r}')

    def logpdf(self, mu: ArrayLike, sigma2: ArrayLike) -> Array:
        """The joint log density at (μ, σ²). The two broadcast against each other."""
        joint = scipy.stats.normal_inverse_gamma
        return joint.logpdf(mu, sigma2, self.mu, self.lam, self.alpha, self.beta)

    def draw(self, size: int, seed: int | None = None) -> tuple[Array, Array]:
        """Draws of μ and the draws of σ² that go with them."""
        rng = np.random.default_rng(seed)
        sigma2 = self.marginal("sigma2").rvs(checks.count("size", size), random_state=rng)
        return rng.normal(self.mu, np.sqrt(sigma2 / self.lam)), sigma2

    def mode(self) -> tuple[float, float]:
        """The joint mode (μ, σ²). The marginal of σ² peaks a little higher, at β/(α + 1)."""
        return self.mu, self.beta / (self.alpha + 3 / 2)

    def predictive(self, n: int = 1) -> Distribution:
        """The next observation, or the mean of the next n."""
        return self._student(1 / self.lam + 1 / checks.positive("n", n))

    def log_evidence(self, data: ArrayLike) -> float:
        n, mean, squares = self.summarise(data)
        after = self.update_summary(n, mean, squares)
        return _log_evidence_of_scale(self, after, n) + math.log(self.lam / after.lam) / 2

    def _student(self, multiple: float) -> Distribution:
        """N(mu, multiple × σ²), averaged over σ²."""
        return scipy.stats.t(2 * self.alpha, self.mu, math.sqrt(multiple * self.beta / self.alpha))


def _log_evidence_of_scale(
    before: InverseGammaNormal | NormalInverseGamma,
    after: InverseGammaNormal | NormalInverseGamma,
    n: int,
) -> float:
    shapes = math.lgamma(after.alpha) - math.lgamma(before.alpha)
    scales = before.alpha * math.log(before.beta) - after.alpha * math.log(after.beta)
    return shapes + scales - n / 2 * math.log(2 * math.pi)
