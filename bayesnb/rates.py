"""A rate of events, learnt from counts or from the waits between them."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .belief import Belief, Distribution
from .checks import Array


@dataclass(frozen=True, eq=False)
class _GammaBelief(Belief):
    shape: float
    rate: float

    family = "Gamma"
    symbols = {"shape": "shape", "rate": "rate"}

    def __post_init__(self) -> None:
        self._store(
            shape=checks.positive("shape", self.shape), rate=checks.positive("rate", self.rate)
        )

    @property
    def dist(self) -> Distribution:
        return scipy.stats.gamma(self.shape, scale=1 / self.rate)

    def mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate

    def _log_normaliser(self) -> float:
        return math.lgamma(self.shape) - self.shape * math.log(self.rate)


class GammaPoisson(_GammaBelief):
    """λ ~ Gamma(shape, rate), for counts that are Poisson(λ × exposure)."""

    def update(self, data: ArrayLike, exposure: ArrayLike = 1) -> Self:
        """The posterior after the counts `data`. Give one exposure for all, or one for each."""
        return self.update_summary(*self.summarise(data, exposure))

    def summarise(self, data: ArrayLike, exposure: ArrayLike = 1) -> tuple[float, float]:
        counts, exposures = _with_exposures(data, exposure)
        return float(exposures.sum(dtype=float)), float(counts.sum(dtype=float))

    def update_summary(self, exposure: float, events: float) -> Self:
        """The posterior after this many events in a total exposure, such as N periods."""
        exposure = checks.non_negative("exposure", exposure)
        events = checks.count("events", events)
        if events and not exposure:
            raise ValueError(f"exposure is 0, in which {events} events cannot happen")
        return type(self)(self.shape + events, self.rate + exposure)

    def predictive(self, exposure: float = 1) -> Distribution:
        """The number of events in the next stretch of this length."""
        exposure = checks.positive("exposure", exposure)
        return scipy.stats.nbinom(self.shape, self.rate / (self.rate + exposure))

    def log_evidence(self, data: ArrayLike, exposure: ArrayLike = 1) -> float:
        pieces = zip(*map(checks.blocks, _with_exposures(data, exposure)), strict=True)
        free_of_rate = math.fsum(
            np.sum(x * np.log(t) - scipy.special.gammaln(x + 1)) for x, t in pieces
        )
        after = self.update(data, exposure)
        return free_of_rate + (after._log_normaliser() - self._log_normaliser())


class GammaExponential(_GammaBelief):
    """λ ~ Gamma(shape, rate), for waiting times that are exponential with mean 1/λ."""

    def summarise(self, data: ArrayLike) -> tuple[int, float]:
        x = checks.sample("data", data)
        checks.require("data", x, lambda x: x >= 0, "a waiting time cannot be negative")
        return len(x), float(x.sum(dtype=float))

    def update_summary(self, n: int, total: float) -> Self:
        """The posterior after n waits that add up to `total`."""
        n, total = checks.count("n", n), checks.non_negative("total", total)
        return type(self)(self.shape + n, self.rate + total)

    def predictive(self) -> Distribution:
        return scipy.stats.lomax(self.shape, scale=self.rate)

    def log_evidence(self, data: ArrayLike) -> float:
        return self.update(data)._log_normaliser() - self._log_normaliser()


def _with_exposures(data: ArrayLike, exposure: ArrayLike) -> tuple[Array, Array]:
    counts, exposures = checks.counts("data", data), checks.sample("exposure", exposure)
    checks.require("exposure", exposures, lambda t: t > 0, "an exposure must be positive")
    if np.ndim(exposure) and len(exposures) != len(counts):
        raise ValueError(f"exposure has {len(exposures)} entries for {len(counts)} counts")
    return counts, np.broadcast_to(exposures, counts.shape)
