"""Each model as a plan: its sliders, and a function from their values to a fit.

The data are summarised once, so a step is as quick on a million rows as on ten. The sliders and
the categories suit `whole`, which in a comparison is both groups together.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from ... import (
    BetaBernoulli,
    DirichletCategorical,
    GammaExponential,
    GammaPoisson,
    InverseGammaNormal,
    NormalInverseGamma,
    NormalNormal,
)
from ...numerics.checks import Array, Distribution
from ..explorer.controls import Slider
from .criticism import both_tails, count_surprise, spread_surprise
from .sliders import place_slider, shape_slider, share_slider, size_of, size_slider

THRESHOLD = "Threshold t"


class Fit(NamedTuple):
    """A prior and the data's summary. `surprise` is the prior's chance of so extreme a summary."""

    prior: Any
    summary: tuple[Any, ...]
    surprise: float
    marginal: str | int | None = None
    spread: float = 1

    @property
    def posterior(self) -> Any:
        return self.prior.update_summary(*self.summary)

    def parameter(self, belief: Any) -> Distribution:
        return belief.dist if self.marginal is None else belief.marginal(self.marginal)

    def mode(self, belief: Any) -> Callable[[], float]:
        """The parameter's own mode, as a readout. A share's is not that of the whole Dirichlet."""
        if self.marginal == "mu":
            return lambda: belief.mu
        alone = belief if self.marginal is None else BetaBernoulli(*self.parameter(belief).args)
        return alone.mode


class Plan(NamedTuple):
    parameter: str
    sliders: dict[str, Slider]
    fit: Callable[..., Fit]
    discrete: bool = False
    first_code: int = 0


def normal_both_unknown(x: Array, whole: Array) -> Plan:
    n, mean, squares = NormalInverseGamma(0, 1, 1, 1).summarise(x)

    def fit(mu0: float, lam: float, alpha: float, beta: float) -> Fit:
        prior = NormalInverseGamma(mu0, lam, alpha, beta)
        below = stats.betaprime.cdf(squares / (2 * beta), (n - 1) / 2, alpha) if n > 1 else 0.5
        surprise = min(both_tails(prior.predictive(n).cdf(mean)), both_tails(below))
        return Fit(prior, (n, mean, squares), surprise, "mu")

    sliders = dict(
        mu0=place_slider("Prior mean μ₀", whole),
        lam=size_slider("Prior weight λ₀", 1),
        alpha=shape_slider("Prior shape α₀", 2, end=100),
        beta=size_slider("Prior scale β₀", size_of(whole)),
        threshold=place_slider(THRESHOLD, whole),
    )
    return Plan("mean", sliders, fit)


def normal_variance_known(x: Array, whole: Array) -> Plan:
    n, mean, squares = NormalInverseGamma(0, 1, 1, 1).summarise(x)

    def fit(mu0: float, s20: float, s2: float) -> Fit:
        prior = NormalNormal(mu0, s20, s2)
        surprise = both_tails(prior.predictive(n).cdf(mean))
        return Fit(prior, (n, mean), surprise, spread=spread_surprise(squares, n, s2))

    sliders = dict(
        mu0=place_slider("Prior mean μ₀", whole),
        s20=size_slider("Prior variance σ₀²", 10 * size_of(whole)),
        s2=size_slider("Known noise σ²", size_of(whole), digits=2),
        threshold=place_slider(THRESHOLD, whole),
    )
    return Plan("mean", sliders, fit)


def normal_mean_known(x: Array, whole: Array) -> Plan:
    n, mean, squares = NormalInverseGamma(0, 1, 1, 1).summarise(x)

    def fit(mu: float, alpha: float, beta: float) -> Fit:
        about_mu = squares + n * (mean - mu) ** 2
        surprise = both_tails(stats.betaprime.cdf(about_mu / (2 * beta), n / 2, alpha))
        return Fit(InverseGammaNormal(alpha, beta, mu), (n, about_mu), surprise)

    sliders = dict(
        mu=place_slider("Known mean μ", whole, roughly=False),
        alpha=shape_slider("Prior shape α₀", 2, end=100),
        beta=size_slider("Prior scale β₀", size_of(whole)),
        threshold=size_slider(THRESHOLD, size_of(whole)),
    )
    return Plan("variance", sliders, fit)


def bernoulli(x: Array, whole: Array) -> Plan:
    n, k = BetaBernoulli(1, 1).summarise(x)

    def fit(alpha: float, beta: float) -> Fit:
        return Fit(BetaBernoulli(alpha, beta), (n, k), count_surprise(k, n, alpha, beta))

    sliders = dict(
        alpha=shape_slider("Prior α₀"),
        beta=shape_slider("Prior β₀"),
        threshold=share_slider(THRESHOLD),
    )
    return Plan("chance of a 1", sliders, fit, discrete=True)


def categorical(x: Array, whole: Array) -> Plan:
    first = int(whole.min() >= 1)  # Codes may start at 0 or at 1.
    size = int(np.clip(whole.max() + 1 - first, 2, 50))
    (counts,) = DirichletCategorical(np.ones(size)).summarise(x - first)

    def fit(k: int, alpha: float) -> Fit:
        surprise = size * count_surprise(counts, len(x), alpha, (size - 1) * alpha)
        return Fit(DirichletCategorical([alpha] * size), (counts,), surprise, k - first)

    sliders = dict(
        k=Slider("Category", first, first + size - 1, value=first),
        alpha=shape_slider("Prior α, each"),
        threshold=share_slider(THRESHOLD),
    )
    return Plan("share", sliders, fit, discrete=True, first_code=first)


def poisson(x: Array, whole: Array) -> Plan:
    periods, events = GammaPoisson(1, 1).summarise(x)
    spread = spread_surprise(periods * x.var(), len(x), x.mean())

    def fit(shape: float, rate: float) -> Fit:
        prior = GammaPoisson(shape, rate)
        fewer, at_most = prior.predictive(periods).cdf([events - 1, events])
        # With a shape of 1 or less, low counts are the ones that the prior expects most.
        surprise = 2 * min(1 - fewer, at_most if shape > 1 else 1)
        return Fit(prior, (periods, events), surprise, spread=spread)

    return Plan("rate", _rate_sliders(whole.mean() or 1), fit, discrete=True)


def exponential(x: Array, whole: Array) -> Plan:
    n, total = GammaExponential(1, 1).summarise(x)

    def fit(shape: float, rate: float) -> Fit:
        surprise = both_tails(stats.betaprime.cdf(total / rate, n, shape))
        return Fit(GammaExponential(shape, rate), (n, total), surprise)

    return Plan("rate", _rate_sliders(1 / (whole.mean() or 1)), fit)


def _rate_sliders(estimate: float) -> dict[str, Slider]:
    return dict(
        shape=shape_slider("Prior shape α₀"),
        rate=size_slider("Prior rate β₀", 1 / estimate),
        threshold=size_slider(THRESHOLD, estimate),
    )


PLANS = {
    "Normal, both unknown": normal_both_unknown,
    "Normal, variance known": normal_variance_known,
    "Normal, mean known": normal_mean_known,
    "Bernoulli": bernoulli,
    "Poisson": poisson,
    "exponential": exponential,
    "categorical": categorical,
}


def plans_for(model: str, groups: list[Array]) -> list[Plan]:
    whole = np.concatenate(groups) if len(groups) > 1 else groups[0]
    return [PLANS[model](x, whole) for x in groups]
