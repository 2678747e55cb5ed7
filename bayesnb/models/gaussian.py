"""The mean of a Gaussian whose variance is known."""

from dataclasses import dataclass
from math import log, pi, sqrt
from typing import Self

import scipy
from numpy.typing import ArrayLike

from ..chapter import data_weight, map_mu, posterior_variance
from ..numerics import rules
from ..numerics.arguments import Count, Positive, PositiveOrFlat, Real, checked, obeys
from ..numerics.checks import Distribution
from ..numerics.sums import size_and_mean, squares_about
from .belief import Belief


@dataclass(frozen=True, eq=False)
class NormalNormal(Belief):
    """μ ~ N(mu, var), for data N(μ, noise_var). An infinite `var` is the flat prior."""

    mu: Real
    var: PositiveOrFlat
    noise_var: Positive

    family = "Normal"
    symbols = {"mu": "mean", "var": "variance"}

    def summarise(self, data: ArrayLike) -> tuple[int, float]:
        return size_and_mean("data", data)

    @checked
    def update_summary(self, n: Count, mean: Real) -> Self:
        """The posterior after n observations with this mean."""
        if n == 0:
            return self
        # Their mean is as good as one observation with an nth of the noise.
        mu = map_mu([mean], self.mu, self.var, self.noise_var / n)
        return type(self)(mu, posterior_variance(n, self.var, self.noise_var), self.noise_var)

    @checked
    def data_weight(self, n: Count) -> float:
        """w, the share of the posterior mean that n observations get."""
        return data_weight(n, self.var, self.noise_var)

    @property
    @obeys(rules.not_flat)
    def dist(self) -> Distribution:
        return scipy.stats.norm(self.mu, sqrt(self.var))

    @obeys(rules.not_flat)
    def mode(self) -> float:
        return self.mu

    @checked
    @obeys(rules.not_flat)
    def predictive(self, n: Positive = 1) -> Distribution:
        """The next observation, or the mean of the next n."""
        variance = self.var + self.noise_var / n
        return scipy.stats.norm(self.mu, sqrt(variance))

    def log_evidence(self, data: ArrayLike) -> float:
        n, mean = self.summarise(data)
        if n == 0:
            return 0.0
        misfit = squares_about(mean, data) / self.noise_var
        spread = (n - 1) * log(2 * pi * self.noise_var) + log(n)
        return float(self.predictive(n).logpdf(mean)) - (misfit + spread) / 2
