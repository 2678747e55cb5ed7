"""A rate of events, learnt from counts or from the waits between them."""

from dataclasses import dataclass
from math import fsum, log
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from ..numerics import rules
from ..numerics.arguments import Count, NonNegative, Positive, Waits, checked, obeys
from ..numerics.checks import Distribution, blocks
from ..numerics.sums import log_growth, log_rising
from .belief import Belief


def log_gamma_average(shape: float, rate: float, events: float, time: float) -> float:
    """The log of λ^events × exp(−λ × time), averaged over λ ~ Gamma(shape, rate)."""
    return log_rising(shape, events) - shape * log_growth(rate, time) - events * log(rate + time)


@dataclass(frozen=True, eq=False)
class _GammaBelief(Belief):
    shape: Positive
    rate: Positive

    family = "Gamma"
    symbols = {"shape": "shape", "rate": "rate"}

    @property
    def dist(self) -> Distribution:
        return scipy.stats.gamma(self.shape, scale=1 / self.rate)

    def mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate


class GammaPoisson(_GammaBelief):
    """λ ~ Gamma(shape, rate), for counts that are Poisson(λ × exposure)."""

    def update(self, data: ArrayLike, exposure: ArrayLike = 1) -> Self:
        """The posterior after the counts `data`. Give one exposure for all, or one for each."""
        return self.update_summary(*self.summarise(data, exposure))

    def summarise(self, data: ArrayLike, exposure: ArrayLike = 1) -> tuple[float, int]:
        counts, exposures = rules.counts_and_exposures(data, exposure)
        return float(exposures.sum(dtype=float)), int(counts.sum(dtype=float))

    @checked
    @obeys(rules.events_need_exposure)
    def update_summary(self, exposure: NonNegative, events: Count) -> Self:
        """The posterior after this many events in a total exposure, such as N periods."""
        return type(self)(self.shape + events, self.rate + exposure)

    @checked
    @obeys(rules.gamma_within_reach)
    def predictive(self, exposure: Positive = 1) -> Distribution:
        """The number of events in the next stretch of this length."""
        return scipy.stats.nbinom(self.shape, self.rate / (self.rate + exposure))

    def log_evidence(self, data: ArrayLike, exposure: ArrayLike = 1) -> float:
        pieces = zip(*map(blocks, rules.counts_and_exposures(data, exposure)), strict=True)
        free_of_rate = fsum(np.sum(x * np.log(t) - scipy.special.gammaln(x + 1)) for x, t in pieces)
        time, events = self.summarise(data, exposure)
        return free_of_rate + log_gamma_average(self.shape, self.rate, events, time)


class GammaExponential(_GammaBelief):
    """λ ~ Gamma(shape, rate), for waiting times that are exponential with mean 1/λ."""

    @checked
    def summarise(self, data: Waits) -> tuple[int, float]:
        return len(data), float(data.sum(dtype=float))

    @checked
    def update_summary(self, n: Count, total: NonNegative) -> Self:
        """The posterior after n waits that add up to `total`."""
        return type(self)(self.shape + n, self.rate + total)

    def predictive(self) -> Distribution:
        return scipy.stats.lomax(self.shape, scale=self.rate)

    def log_evidence(self, data: ArrayLike) -> float:
        return log_gamma_average(self.shape, self.rate, *self.summarise(data))
