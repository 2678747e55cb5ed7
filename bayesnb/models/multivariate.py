"""A multivariate Gaussian whose mean and covariance are both unknown."""

from dataclasses import dataclass
from math import log, log1p, pi
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ..numerics import rules, sums
from ..numerics.arguments import (
    Count,
    Definite,
    Matrix,
    Positive,
    Real,
    Symmetric,
    Vector,
    checked,
    obeys,
)
from ..numerics.checks import Array, Distribution, Undefined
from .belief import Belief


@dataclass(frozen=True, eq=False)
class NormalInverseWishart(Belief):
    """Σ ~ IW(nu, psi) and μ | Σ ~ N(mu, Σ/kappa), for rows of data N(μ, Σ)."""

    mu: Vector
    kappa: Positive
    nu: Real
    psi: Definite

    family = "NIW"
    symbols = {"mu": "μ", "kappa": "κ", "nu": "ν", "psi": "Ψ"}

    def __post_init__(self) -> None:
        super().__post_init__()
        rules.wishart_fits(self)

    @property
    def width(self) -> int:
        return len(self.mu)

    @checked
    @obeys(rules.rows_fit)
    def summarise(self, data: Matrix) -> tuple[int, Array, Array]:
        return len(data), *sums.mean_and_scatter(data, self.width)

    @checked
    @obeys(rules.scatter_fits)
    def update_summary(self, n: Count, mean: Vector, scatter: Symmetric) -> Self:
        """The posterior after n rows with this mean and scatter = Σ(xᵢ − x̄)(xᵢ − x̄)ᵀ."""
        kappa, gap = self.kappa + n, mean - self.mu
        mu = self.mu + n / kappa * gap
        psi = self.psi + scatter + self.kappa * n / kappa * np.outer(gap, gap)
        return type(self)(mu, kappa, self.nu + n, psi)

    def marginal(self, name: str) -> Distribution:
        """The distribution of "mu" (multivariate t) or of "sigma" (inverse Wishart) alone."""
        if name == "mu":
            return self._student(1 / self.kappa)
        if name == "sigma":
            return scipy.stats.invwishart(self.nu, self.psi)
        raise ValueError(f'name must be "mu" or "sigma", not {name!r}')

    def mean_covariance(self) -> Array:
        """The mean of Σ."""
        if self.nu <= self.width + 1:
            raise Undefined(f"the mean of Σ is undefined unless nu exceeds {self.width + 1}")
        return self.psi / (self.nu - self.width - 1)

    @checked
    @obeys(rules.sigma_fits)
    def logpdf(self, mu: Vector, sigma: Definite) -> float:
        """The joint log density at one mean vector and one covariance matrix."""
        given_sigma = sums.joint_normal(self.mu, sigma / self.kappa)
        return float(given_sigma.logpdf(mu) + self.marginal("sigma").logpdf(sigma))

    @checked
    def draw(self, size: Count, seed: int | None = None) -> tuple[Array, Array]:
        """Draws of μ, shape (size, d), and of Σ, shape (size, d, d)."""
        rng, d = np.random.default_rng(seed), self.width
        sigma = np.reshape(self.marginal("sigma").rvs(size, random_state=rng), (size, d, d))
        offsets = np.linalg.cholesky(sigma / self.kappa) @ rng.standard_normal((size, d, 1))
        return self.mu + offsets[..., 0], sigma

    def mode(self) -> tuple[Array, Array]:
        """The joint mode (μ, Σ)."""
        return self.mu, self.psi / (self.nu + self.width + 2)

    def predictive(self) -> Distribution:
        return self._student(1 / self.kappa + 1)

    def log_evidence(self, data: ArrayLike) -> float:
        n, mean, scatter = self.summarise(data)
        d, gap, psi = self.width, mean - self.mu, self.psi + scatter
        # The determinant lemma adds the conflict, which can be huge, without swamping the scatter.
        conflict = self.kappa * n / (self.kappa + n) * gap @ np.linalg.solve(psi, gap)
        growth = sums.log_determinant_growth(self.psi, scatter) + log1p(conflict)
        return float(
            sum(sums.log_rising((self.nu - j) / 2, n / 2) for j in range(d))
            - (self.nu + n) / 2 * growth
            - n / 2 * (np.linalg.slogdet(self.psi).logabsdet + d * log(pi))
            - d / 2 * sums.log_growth(self.kappa, n)
        )

    def _student(self, multiple: float) -> Distribution:
        """N(mu, multiple × Σ), averaged over Σ. scipy takes a shape matrix, not a covariance."""
        df = self.nu - self.width + 1
        return sums.joint_student(self.mu, multiple * self.psi / df, df)
