"""Whether the data surprise the prior, and whether the fitted model could have made them."""

from typing import Any

import numpy as np
from scipy import stats

from ...languages import phrase, tr
from ...numerics.checks import Array, Distribution

UNLIKELY = 0.01


def both_tails(below: float) -> float:
    return 2 * min(below, 1 - below)


def spread_surprise(squares: float, n: int, variance: float) -> float:
    """How likely is a sum of squares so far from this variance? Small gaps are let pass."""
    if n < 2 or not variance or 0.8 < squares / (n - 1) / variance < 1.25:
        return 1
    return both_tails(stats.chi2.cdf(squares / variance, n - 1))


def count_surprise(counts: Any, n: int, alpha: float, beta: float) -> float:
    """The prior chance of a count that is no likelier than the least likely of `counts`."""
    spaced = np.unique(np.floor((np.arange(1001) + 0.5) / 1001 * (n + 1)))
    chances = stats.betabinom.pmf(np.r_[spaced, counts], n, alpha, beta)
    chances, seen = chances[: len(spaced)], chances[len(spaced) :].min()
    return chances[chances <= seen * (1 + 1e-6)].sum() / chances.sum()


class Critic:
    """The data's extremes, and their shares in up to four groups of about equal size."""

    def __init__(self, x: Array, discrete: bool) -> None:
        # Cuts fall between distinct values, so that rounded data do not look like a misfit.
        distinct = np.unique(x)
        between = np.append((distinct[:-1] + distinct[1:]) / 2, np.inf)
        cuts = np.unique(between[np.searchsorted(between, np.quantile(x, [0.25, 0.5, 0.75]))])
        cuts = cuts[np.isfinite(cuts)]
        self.n, self.places = len(x), np.r_[x.min(), x.max() - discrete, cuts]
        self.shares = np.diff([0, *[np.mean(x <= cut) for cut in cuts], 1])

    def readouts(self, predictive: Distribution, surprise: float, spread: float) -> dict[str, Any]:
        lowest, highest, *below_cuts = predictive.cdf(self.places)
        if predictive.dist.name == "lomax":  # A wait rounded down to 0 is no outlier.
            lowest = highest
        predicted = np.diff([0, *below_cuts, 1])
        gaps = np.abs(self.shares - predicted)
        allowed = np.maximum(3 * np.sqrt(np.abs(predicted * (1 - predicted)) / self.n), 0.05)
        failing = {
            "shape": (gaps > allowed).any(),
            "spread": spread < UNLIKELY,
            "outliers": self.n * min(lowest, 1 - highest) < UNLIKELY / 2,
        }
        found: dict[str, Any] = {"worst misfit": gaps.max()}
        if surprise < UNLIKELY:
            found[phrase("⚠ Prior-data conflict")] = (
                "Your prior made data like these very unlikely. Find out why."
            )
        if missed := tr(" and ").join(tr(name) for name in failing if failing[name]):
            found[phrase("⚠ Poor fit")] = tr(
                "The posterior predictive misses the data's {}. Doubt the model.", missed
            )
        return found
