"""A Gaussian of unknown variance, with its mean known or unknown too."""

from dataclasses import dataclass
from math import log, pi, sqrt
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ..numerics import rules
from ..numerics.arguments import Count, Data, NonNegative, Positive, Real, checked, obeys
from ..numerics.checks import Array, Distribution
from ..numerics.sums import log_growth, size_and_mean, squares_about
from .belief import Belief
from .rates import log_gamma_average


@dataclass(frozen=True, eq=False)
class InverseGammaNormal(Belief):
    """σ² ~ IG(shape alpha, scale beta), for data N(mu, σ²) with `mu` known."""

    alpha: Positive
    beta: Positive
    mu: Real

    family = "IG"
    symbols = {"alpha": "α", "beta": "β"}

    @checked
    def summarise(self, data: Data) -> tuple[int, float]:
        return len(data), squares_about(self.mu, data)

    @checked
    @obeys(rules.squares_need_data)
    def update_summary(self, n: Count, squares: NonNegative) -> Self:
        """The posterior after n observations with Σ(xᵢ − μ)² = squares."""
        return type(self)(self.alpha + n / 2, self.beta + squares / 2, self.mu)

    @property
    def dist(self) -> Distribution:
        return scipy.stats.invgamma(self.alpha, scale=self.beta)

    def mode(self) -> float:
        return self.beta / (self.alpha + 1)

    def predictive(self) -> Distribution:
        return scipy.stats.t(2 * self.alpha, self.mu, sqrt(self.beta / self.alpha))

    def log_evidence(self, data: ArrayLike) -> float:
        return _log_evidence_of_squares(self.alpha, self.beta, *self.summarise(data))


@dataclass(frozen=True, eq=False)
class NormalInverseGamma(Belief):
    """σ² ~ IG(alpha, beta) and μ | σ² ~ N(mu, σ²/lam), for data N(μ, σ²)."""

    mu: Real
    lam: Positive
    alpha: Positive
    beta: Positive

    family = "NIG"
    symbols = {"mu": "μ", "lam": "λ", "alpha": "α", "beta": "β"}

    def summarise(self, data: ArrayLike) -> tuple[int, float, float]:
        n, mean = size_and_mean("data", data)
        return n, mean, squares_about(mean, data)

    @checked
    @obeys(rules.squares_need_two)
    def update_summary(self, n: Count, mean: Real, squares: NonNegative) -> Self:
        """The posterior after n observations with this mean and S = Σ(xᵢ − x̄)² = squares."""
        lam = self.lam + n
        mu = self.mu + n / lam * (mean - self.mu)
        alpha = self.alpha + n / 2
        beta = self.beta + (squares + conflict(self.lam, n, mean - self.mu)) / 2
        return type(self)(mu, lam, alpha, beta)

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

    @checked
    def draw(self, size: Count, seed: int | None = None) -> tuple[Array, Array]:
        """Draws of μ and the draws of σ² that go with them."""
        rng = np.random.default_rng(seed)
        sigma2 = self.marginal("sigma2").rvs(size, random_state=rng)
        return rng.normal(self.mu, np.sqrt(sigma2 / self.lam)), sigma2

    def mode(self) -> tuple[float, float]:
        """The joint mode (μ, σ²). The marginal of σ² peaks a little higher, at β/(α + 1)."""
        return self.mu, self.beta / (self.alpha + 3 / 2)

    @checked
    def predictive(self, n: Positive = 1) -> Distribution:
        """The next observation, or the mean of the next n."""
        return self._student(1 / self.lam + 1 / n)

    def log_evidence(self, data: ArrayLike) -> float:
        n, mean, squares = self.summarise(data)
        squares += conflict(self.lam, n, mean - self.mu)
        of_squares = _log_evidence_of_squares(self.alpha, self.beta, n, squares)
        return of_squares - log_growth(self.lam, n) / 2

    def _student(self, multiple: float) -> Distribution:
        """N(mu, multiple × σ²), averaged over σ²."""
        return scipy.stats.t(2 * self.alpha, self.mu, sqrt(multiple * self.beta / self.alpha))


def conflict(lam: float, n: int, gap: float) -> float:
    """The gap x̄ − μ₀ between data and prior counts as extra squared error."""
    return lam * n / (lam + n) * gap**2


def _log_evidence_of_squares(alpha: float, beta: float, n: int, squares: float) -> float:
    """The precision 1/σ² is Gamma(alpha, beta)."""
    return log_gamma_average(alpha, beta, n / 2, squares / 2) - n / 2 * log(2 * pi)
