"""Probabilities of outcomes: Beta for two of them, Dirichlet for several."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ..numerics import rules
from ..numerics.arguments import (
    Concentrations,
    Count,
    Counts,
    Matrix,
    Positive,
    ZerosAndOnes,
    checked,
    obeys,
)
from ..numerics.checks import Array, Distribution, Undefined
from ..numerics.sums import log_rising, tally
from .belief import Belief


@dataclass(frozen=True, eq=False)
class BetaBernoulli(Belief):
    """θ ~ Beta(alpha, beta), for data that are 1 with probability θ and otherwise 0."""

    alpha: Positive
    beta: Positive

    family = "Beta"
    symbols = {"alpha": "α", "beta": "β"}

    @checked
    def summarise(self, data: ZerosAndOnes) -> tuple[int, int]:
        return len(data), int(np.count_nonzero(data))

    @checked
    @obeys(rules.successes_within_trials)
    def update_summary(self, n: Count, successes: Count) -> Self:
        """The posterior after this many successes in n trials."""
        return type(self)(self.alpha + successes, self.beta + (n - successes))

    @property
    def dist(self) -> Distribution:
        return scipy.stats.beta(self.alpha, self.beta)

    def mode(self) -> float:
        return float(_mode(self, np.array([self.alpha, self.beta]))[0])

    @checked
    @obeys(rules.beta_within_reach)
    def predictive(self, n: Count = 1) -> Distribution:
        """The next observation, or the number of successes in the next n."""
        return scipy.stats.betabinom(n, self.alpha, self.beta)

    def log_evidence(self, data: ArrayLike) -> float:
        n, successes = self.summarise(data)
        return _log_evidence([self.alpha, self.beta], [successes, n - successes])


@dataclass(frozen=True, eq=False)
class DirichletCategorical(Belief):
    """θ ~ Dirichlet(alpha), for data that are category k = 0, 1, … with probability θₖ."""

    alpha: Concentrations

    family = "Dirichlet"
    symbols = {"alpha": "α"}

    @checked
    @obeys(rules.known_categories)
    def summarise(self, data: Counts) -> tuple[Array]:
        return (tally(data, len(self.alpha)),)

    def update_summary(self, counts: ArrayLike) -> Self:
        """The posterior after seeing each category this many times."""
        return type(self)(self.alpha + rules.count_for_each(counts, len(self.alpha)))

    @property
    def dist(self) -> Distribution:
        return scipy.stats.dirichlet(self.alpha)

    @checked
    @obeys(rules.known_category)
    def marginal(self, k: Count) -> Distribution:
        """The Beta distribution of θₖ."""
        return scipy.stats.beta(self.alpha[k], np.delete(self.alpha, k).sum())

    @checked
    def logpdf(self, theta: Matrix) -> Array:
        """The joint log density of each row of `theta`, laid out as `draw` gives them."""
        return self.dist.logpdf(theta.T)

    @checked
    def draw(self, size: Count, seed: int | None = None) -> Array:
        """Probability vectors, one to a row."""
        return np.random.default_rng(seed).dirichlet(self.alpha, size)

    def mode(self) -> Array:
        return _mode(self, self.alpha)

    def predictive(self) -> Distribution:
        categories = np.arange(len(self.alpha))
        return scipy.stats.rv_discrete(values=(categories, self.alpha / self.alpha.sum()))()

    def log_evidence(self, data: ArrayLike) -> float:
        return _log_evidence(self.alpha, *self.summarise(data))


def _log_evidence(alpha: Any, counts: Any) -> float:
    """log B(α + counts) − log B(α), where B(α) = ΠΓ(αₖ) / Γ(Σαₖ)."""
    return float(sum(map(log_rising, alpha, counts)) - log_rising(sum(alpha), sum(counts)))


def _mode(belief: Belief, alpha: Array) -> Array:
    unbounded = alpha < 1
    if (alpha == 1).all():
        raise Undefined(f"the mode of {belief} is not unique: the density is flat")
    if not unbounded.any():
        return (alpha - 1) / (alpha - 1).sum()
    if len(alpha) == 2 and not unbounded.all():
        return np.where(unbounded, 0.0, 1.0)
    where = "at both 0 and 1" if len(alpha) == 2 else "along a whole edge"
    raise Undefined(f"the mode of {belief} is not unique: the density is unbounded {where}")
