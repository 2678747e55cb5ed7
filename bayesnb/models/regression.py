"""The coefficients of a linear regression whose noise variance is known."""

from dataclasses import KW_ONLY, InitVar, dataclass
from math import log, pi, sqrt
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ..numerics import rules, sums
from ..numerics.arguments import Matrix, Positive, Symmetric, Vector, checked, obeys
from ..numerics.checks import Array, Distribution
from ..numerics.record import Record


@dataclass(frozen=True, eq=False)
class NormalLinear(Record):
    """β ~ N(mu, cov), for data y ~ N(Xβ, noise_var). No intercept is added.

    It works with the triangular square root L of cov = LLᵀ, and hands that on to the posterior.
    With collinear columns, cov itself can hold too few digits to give it back.
    """

    mu: Vector
    cov: Symmetric
    noise_var: Positive
    _: KW_ONLY
    known_root: InitVar[Array | None] = None

    family = "Normal"
    symbols = {"mu": "mean", "cov": "covariance"}

    def __post_init__(self, known_root: Array | None) -> None:
        super().__post_init__()
        self.root: Array
        root = rules.covariance_root(self) if known_root is None else known_root
        object.__setattr__(self, "root", root)

    def update(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Precisions add: the new one is cov⁻¹ + XᵀX / noise_var."""
        if not np.size(X) and not np.size(y):
            return self
        triangle, target, _ = self._least_squares(X, y)
        # scipy's triangular solver wakes BLAS threads, which spin and starve the browser.
        root = self.root @ np.linalg.inv(triangle)
        mu, root = self.mu + root @ target, sums.lower_root(root)
        return type(self)(mu, root @ root.T, self.noise_var, known_root=root)

    def log_evidence(self, X: ArrayLike, y: ArrayLike) -> float:
        """log p(y), where y ~ N(X mu, X cov Xᵀ + noise_var I)."""
        if not np.size(X) and not np.size(y):
            return 0.0
        triangle, _, misfit = self._least_squares(X, y)
        narrowing = np.log(np.abs(np.diag(triangle))).sum()
        return float(-(np.size(y) * log(2 * pi * self.noise_var) + misfit) / 2 - narrowing)

    @property
    def dist(self) -> Distribution:
        covariance = scipy.stats.Covariance.from_cholesky(self.root)
        return scipy.stats.multivariate_normal(self.mu, covariance)

    def mode(self) -> Array:
        return self.mu

    @checked
    @obeys(rules.column_for_each)
    def predictive(self, X: Matrix) -> Distribution:
        """The next y for each row x of X. Its variance is xᵀ cov x + noise_var."""
        doubt = np.square(X @ self.root).sum(axis=1)
        return scipy.stats.norm(X @ self.mu, np.sqrt(doubt + self.noise_var))

    def _least_squares(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, float]:
        """With β = mu + Lz, the prior is one extra observation of each z, with the value 0.

        Gives T, t and m such that −2 log(likelihood × prior) = |Tz − t|² + m + a constant.
        """
        X, y = sums.reduced_regression(X, y)
        rules.column_for_each(self, X)
        rows = np.column_stack([X @ self.root, y - X @ self.mu]) / sqrt(self.noise_var)
        extra = np.eye(len(self.mu), len(self.mu) + 1)
        reduced = np.asarray(np.linalg.qr(np.vstack([rows, extra]), mode="r"))
        return reduced[:-1, :-1], reduced[:-1, -1], reduced[-1, -1] ** 2
