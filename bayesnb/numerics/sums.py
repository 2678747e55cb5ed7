"""Sums, logs and densities, arranged so that they keep their digits and copy no large array."""

import math
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks, rules
from .checks import Array, Distribution


def size_and_mean(name: str, data: ArrayLike) -> tuple[int, float]:
    """N and x̄. With no data x̄ is given as 0, which every update weighs by N = 0."""
    x = checks.column(name, data)
    with np.errstate(all="ignore"):
        return len(x), checks.finite_total(name, x, x.sum(dtype=float)) / max(len(x), 1)


def squares_about(centre: float, data: ArrayLike) -> float:
    """Σ(xᵢ − centre)². Centring first keeps it right where raw sums of squares cancel."""
    x = checks.column("data", data)
    with np.errstate(all="ignore"):
        squares = sum(np.square(block - centre).sum() for block in checks.blocks(x))
    return checks.finite_total("data", x, squares)


def mean_and_scatter(rows: Array, width: int) -> tuple[Array, Array]:
    """x̄ and Σ(xᵢ − x̄)(xᵢ − x̄)ᵀ."""
    mean, scatter = np.zeros(width), np.zeros((width, width))
    # Sums down the rows are not pairwise in numpy, so add up small offsets from one row.
    for block in checks.blocks(rows):
        mean += np.ones(len(block)) @ (block - rows[0]) / len(rows)
    mean += rows[0] if len(rows) else 0
    for block in checks.blocks(rows):
        centred = block - mean
        scatter += centred.T @ centred
    return mean, scatter


def tally(categories: Array, size: int) -> Array:
    tallies = (np.bincount(b.astype(int), minlength=size) for b in checks.blocks(categories))
    return sum(tallies, np.zeros(size, dtype=int))


def reduced_regression(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A checked problem with the same solution and, after QR, hardly more rows than columns."""
    rules.same_order("X", X, "y", y)
    X, y = checks.finite("X", X), checks.sample("y", y)
    if X.ndim != 2 or len(X) != len(y) or not X.shape[1]:
        raise ValueError(f"X has shape {X.shape}: give one row for each of the {len(y)} in y")
    reduced: Any = np.empty((0, X.shape[1] + 1))
    for block in zip(checks.blocks(X), checks.blocks(y), strict=True):
        reduced = np.linalg.qr(np.vstack([reduced, np.column_stack(block)]), mode="r")
    return reduced[:, :-1], reduced[:, -1]


def lower_root(root: Array) -> Array:
    """The Cholesky factor of root @ root.T, which would lose half its digits if it were formed."""
    lower = np.transpose(np.linalg.qr(root.T, mode="r"))
    return lower * np.where(np.diag(lower) < 0, -1, 1)


def log_rising(a: float, n: float) -> float:
    """log Γ(a + n) − log Γ(a). For large a the two cancel, so Stirling's series is subtracted."""
    if a < 100:
        return math.lgamma(a + n) - math.lgamma(a)
    series = ((a + n) ** -1 - a**-1) / 12 - ((a + n) ** -3 - a**-3) / 360
    return (a - 0.5) * math.log1p(n / a) + n * (math.log(a + n) - 1) + series


def log_growth(base: float, extra: float) -> float:
    """log((base + extra) / base), whichever of the two dwarfs the other."""
    return math.log1p(extra / base) if extra < base else math.log(base + extra) - math.log(base)


def log_determinant_growth(base: Array, extra: Array) -> float:
    """log(|base + extra| / |base|), whichever of the two dwarfs the other."""
    ratios = scipy.linalg.eigvalsh(extra, base)
    if ratios.max() < 1:
        return float(np.log1p(ratios).sum())
    return float(np.linalg.slogdet(base + extra).logabsdet - np.linalg.slogdet(base).logabsdet)


def normal_pdf(x: Array, mean: float, variance: float) -> Array:
    """N(x; mean, variance). scipy's takes a standard deviation, and several times as long."""
    exponent = np.subtract(x, mean, dtype=float) ** 2 / (-2 * variance)
    # exp is many times slower where it underflows, as it does on most of a narrow peak's grid.
    heights = np.exp(exponent, out=np.zeros(np.shape(x)), where=exponent > -746)
    return heights / math.sqrt(2 * math.pi * variance)


def joint_normal(mean: Array, covariance: Array) -> Distribution:
    """Given a plain matrix, scipy would call it singular if the columns' units differ widely."""
    factor = scipy.stats.Covariance.from_cholesky(np.linalg.cholesky(covariance))
    return scipy.stats.multivariate_normal(mean, factor)


def joint_student(centre: Array, shape: Array, df: float) -> Distribution:
    try:
        return scipy.stats.multivariate_t(centre, shape, df=df)
    except np.linalg.LinAlgError:
        raise ValueError(
            "psi is too nearly singular for scipy's multivariate t: "
            "rescale the columns to similar sizes, and keep mu near the data"
        ) from None
