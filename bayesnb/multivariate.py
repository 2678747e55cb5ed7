"""A multivariate Gaussian whose mean and covariance are both unknown."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .belief import Belief, Distribution
from .checks import Array, Undefined


@dataclass(frozen=True, eq=False)
class NormalInverseWishart(Belief):
    """Σ ~ IW(nu, psi) and μ | Σ ~ N(mu, Σ/kappa), for rows of data N(μ, Σ)."""

    mu: Array
    kappa: float
    nu: float
    psi: Array

    family = "NIW"
    symbols = {"mu": "μ", "kappa": "κ", "nu": "ν", "psi": "Ψ"}

    def __post_init__(self) -> None:
        self._store(mu=checks.sample("mu", self.mu))
        if not self.width:
            raise ValueError("mu is empty: give one entry for each column of the data")
        self._store(
            kappa=checks.positive("kappa", self.kappa),
            nu=checks.number("nu", self.nu),
            psi=self._symmetric("psi", self.psi),
        )
        if self.nu <= self.width - 1:
            raise ValueError(f"nu must exceed {self.width - 1} (the width less one), not {self.nu}")
        if not _positive_definite(self.psi):
            raise ValueError("psi must be positive definite, like a covariance matrix")

    @property
    def width(self) -> int:
        return len(self.mu)

    def summarise(self, data: ArrayLike) -> tuple[int, Array, Array]:
        rows = checks.finite("data", data)
        if len(rows) and rows.shape[1:] != (self.width,):
            raise ValueError(
                f"data has shape {rows.shape}: give a list of rows, each of width {self.width}"
            )
        mean, scatter = np.zeros(self.width), np.zeros_like(self.psi)
        # Sums down the rows are not pairwise in numpy, so add up small offsets from one row.
        for block in checks.blocks(rows):
            mean += np.ones(len(block)) @ (block - rows[0]) / len(rows)
        mean += rows[0] if len(rows) else 0
        for block in checks.blocks(rows):
            centred = block - mean
            scatter += centred.T @ centred
        return len(rows), mean, scatter

    def update_summary(self, n: int, mean: ArrayLike, scatter: ArrayLike) -> Self:
        """The posterior after n rows with this mean and scatter = Σ(xᵢ − x̄)(xᵢ − x̄)ᵀ."""
        n, mean, scatter = self._checked_summary(n, mean, scatter)
        kappa, gap = self.kappa + n, mean - self.mu
        conflict = self.kappa * n / kappa * np.outer(gap, gap)
        mu = self.mu + n / kappa * gap
        psi = self.psi + scatter + conflict
        if not _positive_definite(psi):
            raise ValueError("the data are too far from mu for floating point: move mu nearer")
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

    def logpdf(self, mu: ArrayLike, sigma: ArrayLike) -> float:
        """The joint log density at one mean vector and one covariance matrix."""
        sigma = self._symmetric("sigma", sigma)
        if not _positive_definite(sigma):
            raise ValueError("sigma must be positive definite, like a covariance matrix")
        given_sigma = joint_normal(self.mu, sigma / self.kappa)
        return float(given_sigma.logpdf(mu) + self.marginal("sigma").logpdf(sigma))

    def draw(self, size: int, seed: int | None = None) -> tuple[Array, Array]:
        """Draws of μ, shape (size, d), and of Σ, shape (size, d, d)."""
        rng, shape = np.random.default_rng(seed), (checks.count("size", size), self.width)
        sigma = self.marginal("sigma").rvs(shape[0], random_state=rng)
        sigma = np.reshape(sigma, (*shape, self.width))
        offsets = np.linalg.cholesky(sigma / self.kappa) @ rng.standard_normal((*shape, 1))
        return self.mu + offsets[..., 0], sigma

    def mode(self) -> tuple[Array, Array]:
        """The joint mode (μ, Σ)."""
        return self.mu, self.psi / (self.nu + self.width + 2)

    def predictive(self) -> Distribution:
        return self._student(1 / self.kappa + 1)

    def log_evidence(self, data: ArrayLike) -> float:
        n, mean, scatter = self.summarise(data)
        centred, gap = self.update_summary(n, self.mu, scatter), mean - self.mu
        # The determinant lemma adds the conflict, which can be huge, without swamping the scatter.
        conflict = self.kappa * n / centred.kappa * gap @ np.linalg.solve(centred.psi, gap)
        gain = centred._log_normaliser() - self._log_normaliser()
        return gain - (centred.nu * math.log1p(conflict) + n * self.width * math.log(math.pi)) / 2

    def _log_normaliser(self) -> float:
        return float(
            scipy.special.multigammaln(self.nu / 2, self.width)
            - self.nu / 2 * np.linalg.slogdet(self.psi).logabsdet
            - self.width / 2 * math.log(self.kappa)
        )

    def _student(self, multiple: float) -> Distribution:
        """N(mu, multiple × Σ), averaged over Σ. scipy takes a shape matrix, not a covariance."""
        df = self.nu - self.width + 1
        try:
            return scipy.stats.multivariate_t(self.mu, multiple * self.psi / df, df=df)
        except np.linalg.LinAlgError:
            raise ValueError(
                "psi is too nearly singular for scipy's multivariate t: "
                "rescale the columns to similar sizes, and keep mu near the data"
            ) from None

    def _symmetric(self, name: str, values: ArrayLike) -> Array:
        matrix = checks.finite(name, values).astype(float)
        if matrix.shape != (self.width, self.width):
            raise ValueError(f"{name} must be {self.width} by {self.width}, not {matrix.shape}")
        sizes = np.sqrt(np.abs(np.diag(matrix)))
        if (np.abs(matrix - matrix.T) > 1e-9 * np.outer(sizes, sizes)).any():
            raise ValueError(f"{name} must be symmetric")
        return (matrix + matrix.T) / 2

    def _checked_summary(
        self, n: int, mean: ArrayLike, scatter: ArrayLike
    ) -> tuple[int, Array, Array]:
        n, mean = checks.count("n", n), checks.sample("mean", mean)
        scatter = self._symmetric("scatter", scatter)
        if len(mean) != self.width:
            raise ValueError(f"mean has {len(mean)} entries, but rows have width {self.width}")
        if np.linalg.eigvalsh(scatter)[0] < -1e-9 * np.trace(scatter):
            raise ValueError("scatter must be positive semi-definite")
        if n < 2 and scatter.any():
            raise ValueError("scatter must be 0 when there are fewer than two rows")
        return n, mean, scatter


def joint_normal(mean: Array, covariance: Array) -> Distribution:
    """Given a plain matrix, scipy would call it singular if the columns' units differ widely."""
    factor = scipy.stats.Covariance.from_cholesky(np.linalg.cholesky(covariance))
    return scipy.stats.multivariate_normal(mean, factor)


def _positive_definite(matrix: Array) -> bool:
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return False
    return True
