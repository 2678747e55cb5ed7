"""Probabilities of outcomes: Beta for two of them, Dirichlet for several."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .belief import Belief, Distribution
from .checks import Array, Undefined


@dataclass(frozen=True, eq=False)
class BetaBernoulli(Belief):
    """θ ~ Beta(alpha, beta), for data that are 1 with probability θ and otherwise 0."""

    alpha: float
    beta: float

    family = "Beta"
    symbols = {"alpha": "α", "beta": "β"}

    def __post_init__(self) -> None:
        self._store(
            alpha=checks.positive("alpha", self.alpha), beta=checks.positive("beta", self.beta)
        )

    def summarise(self, data: ArrayLike) -> tuple[int, int]:
        x = checks.sample("data", data)
        checks.require("data", x, lambda x: (x == 0) | (x == 1), "code failure 0 and success 1")
        return len(x), int(np.count_nonzero(x))

    def update_summary(self, n: int, successes: int) -> Self:
        """The posterior after this many successes in n trials."""
        n, successes = checks.count("n", n), checks.count("successes", successes)
        if successes > n:
            raise ValueError(f"successes ({successes}) cannot exceed the n = {n} trials")
        return type(self)(self.alpha + successes, self.beta + (n - successes))

    @property
    def dist(self) -> Distribution:
        return scipy.stats.beta(self.alpha, self.beta)

    def mode(self) -> float:
        return float(_simplex_mode(self, np.array([self.alpha, self.beta]))[0])

    def predictive(self, n: int = 1) -> Distribution:
        """The next observation, or the number of successes in the next n."""
        return scipy.stats.betabinom(checks.count("n", n), self.alpha, self.beta)

    def log_evidence(self, data: ArrayLike) -> float:
        after = self.update(data)
        return _log_beta([after.alpha, after.beta]) - _log_beta([self.alpha, self.beta])


@dataclass(frozen=True, eq=False)
class DirichletCategorical(Belief):
    """θ ~ Dirichlet(alpha), for data that are category k = 0, 1, … with probability θₖ."""

    alpha: Array

    family = "Dirichlet"
    symbols = {"alpha": "α"}

    def __post_init__(self) -> None:
        alpha = checks.sample("alpha", self.alpha)
        checks.require("alpha", alpha, lambda a: a > 0, "every entry must be positive")
        if len(alpha) < 2:
            raise ValueError("alpha needs one entry for each of two or more categories")
        self._store(alpha=alpha)

    def summarise(self, data: ArrayLike) -> tuple[Array]:
        x, size = checks.counts("data", data), len(self.alpha)
        checks.require("data", x, lambda x: x < size, f"the categories are 0 to {size - 1}")
        tallies = (np.bincount(block.astype(int), minlength=size) for block in checks.blocks(x))
        return (sum(tallies, np.zeros(size, dtype=int)),)

    def update_summary(self, counts: ArrayLike) -> Self:
        """The posterior after seeing each category this many times."""
        counts = checks.counts("counts", counts)
        if len(counts) != len(self.alpha):
            raise ValueError(f"counts has {len(counts)} entries for {len(self.alpha)} categories")
        return type(self)(self.alpha + counts)

    @property
    def dist(self) -> Distribution:
        return scipy.stats.dirichlet(self.alpha)

    def marginal(self, k: int) -> Distribution:
        """The Beta distribution of θₖ."""
        if (k := checks.count("k", k)) >= len(self.alpha):
            raise ValueError(f"k is {k}, but the categories are 0 to {len(self.alpha) - 1}")
        return scipy.stats.beta(self.alpha[k], np.delete(self.alpha, k).sum())

    def logpdf(self, theta: ArrayLike) -> Array:
        """The joint log density of each row of `theta`, laid out as `draw` gives them."""
        return self.dist.logpdf(checks.finite("theta", theta).T)

    def draw(self, size: int, seed: int | None = None) -> Array:
        """Probability vectors, one to a row."""
        return np.random.default_rng(seed).dirichlet(self.alpha, checks.count("size", size))

    def mode(self) -> Array:
        return _simplex_mode(self, self.alpha)

    def predictive(self) -> Distribution:
        categories = np.arange(len(self.alpha))
        return scipy.stats.rv_discrete(values=(categories, self.alpha / self.alpha.sum()))()

    def log_evidence(self, data: ArrayLike) -> float:
        return _log_beta(self.update(data).alpha) - _log_beta(self.alpha)


def _log_beta(alpha: ArrayLike) -> float:
    """log B(α), as a chain of two-argument terms, which scipy keeps accurate for unequal sizes."""
    alpha = np.asarray(alpha)
    return float(scipy.special.betaln(np.cumsum(alpha)[:-1], alpha[1:]).sum())


def _simplex_mode(belief: Belief, alpha: Array) -> Array:
    unbounded = alpha < 1
    if (alpha == 1).all():
        raise Undefined(f"the mode of {belief} is not unique: the density is flat")
    if not unbounded.any():
        return (alpha - 1) / (alpha - 1).sum()
    if len(alpha) == 2 and not unbounded.all():
        return np.where(unbounded, 0.0, 1.0)
    where = "at both 0 and 1" if len(alpha) == 2 else "along a whole edge"
    raise Undefined(f"the mode of {belief} is not unique: the density is unbounded {where}")
