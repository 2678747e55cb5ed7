"""What several arguments must satisfy together. Each rule takes its function's arguments."""

import math
from typing import Any

import numpy as np

from ..languages import tr
from . import checks
from .checks import Array, Undefined

# Beyond this, scipy's beta-binomial and negative binomial lose their fourth decimal.
MOST_STRENGTH = 1e10


def some_data(xi: Array) -> None:
    if not len(xi):
        raise Undefined("xi is empty: the MLE needs at least one observation")


def data_or_prior(xi: Array, mu0: float, s20: float, s2: float) -> None:
    if not len(xi) and math.isinf(s20):
        raise Undefined("xi is empty and s20 is infinite: give some data or a finite s20")


def not_flat(belief: Any, *_: Any, **__: Any) -> None:
    if math.isinf(belief.var):
        raise Undefined(
            tr(
                "a flat prior (infinite variance) is not a distribution: give a finite prior "
                "variance, or update on data first"
            )
        )


def squares_need_data(belief: Any, n: int, squares: float) -> None:
    if squares and not n:
        raise ValueError("squares must be 0 when there are no observations")


def squares_need_two(belief: Any, n: int, mean: float, squares: float) -> None:
    if squares and n < 2:
        raise ValueError("squares must be 0 when there are fewer than two observations")


def successes_within_trials(belief: Any, n: int, successes: int) -> None:
    if successes > n:
        raise ValueError(tr("successes ({}) cannot exceed the n = {} trials", successes, n))


def events_need_exposure(belief: Any, exposure: float, events: int) -> None:
    if events and not exposure:
        raise ValueError(f"exposure is 0, in which {events} events cannot happen")


def beta_within_reach(belief: Any, n: int = 1) -> None:
    _within_reach("alpha + beta", belief.alpha + belief.beta, "binomial")


def gamma_within_reach(belief: Any, exposure: float = 1) -> None:
    _within_reach("rate / exposure", belief.rate / exposure, "Poisson")


def _within_reach(name: str, strength: float, limit: str) -> None:
    if strength > MOST_STRENGTH:
        raise ValueError(
            f"{name} is {strength:g}, and above {MOST_STRENGTH:g} the predictive loses its digits: "
            f"so firm a belief predicts a {limit} at its mean"
        )


def known_categories(belief: Any, data: Array) -> None:
    size = len(belief.alpha)
    checks.require("data", data, lambda x: x < size, tr("the categories are 0 to {}", size - 1))


def known_category(belief: Any, k: int) -> None:
    if k >= len(belief.alpha):
        raise ValueError(f"k is {k}, but the categories are 0 to {len(belief.alpha) - 1}")


def count_for_each(counts: Any, size: int) -> Array:
    counts = checks.counts("counts", checks.in_category_order("counts", counts, size))
    if len(counts) != size:
        raise ValueError(f"counts has {len(counts)} entries for {size} categories")
    return counts


def counts_and_exposures(data: Any, exposure: Any) -> tuple[Array, Array]:
    same_order("data", data, "exposure", exposure)
    counts, exposures = checks.counts("data", data), checks.sample("exposure", exposure)
    checks.require("exposure", exposures, lambda t: t > 0, "an exposure must be positive")
    if np.ndim(exposure) and len(exposures) != len(counts):
        raise ValueError(f"exposure has {len(exposures)} entries for {len(counts)} counts")
    return counts, np.broadcast_to(exposures, counts.shape)


def same_order(first_name: str, first: Any, second_name: str, second: Any) -> None:
    """Rows are paired by position, which is wrong if their labels pair them otherwise."""
    a, b = checks.labels_of(first), checks.labels_of(second)
    if a is not None and b is not None and not a.equals(b) and set(a) == set(b):
        raise ValueError(
            f"{first_name} and {second_name} have the same row labels in different orders: "
            f"pass {second_name}.loc[{first_name}.index]"
        )


def wishart_fits(belief: Any) -> None:
    if not (width := belief.width):
        raise ValueError("mu is empty: give one entry for each column of the data")
    _square("psi", belief.psi, width)
    if belief.nu <= width - 1:
        raise ValueError(f"nu must exceed {width - 1} (the width less one), not {belief.nu}")


def rows_fit(belief: Any, data: Array) -> None:
    if len(data) and data.shape[1:] != (belief.width,):
        raise ValueError(
            f"data has shape {data.shape}: give a list of rows, each of width {belief.width}"
        )


def scatter_fits(belief: Any, n: int, mean: Array, scatter: Array) -> None:
    _square("scatter", scatter, belief.width)
    if len(mean) != belief.width:
        raise ValueError(f"mean has {len(mean)} entries, but rows have width {belief.width}")
    if np.linalg.eigvalsh(scatter)[0] < -1e-9 * np.trace(scatter):
        raise ValueError("scatter must be positive semi-definite")
    if n < 2 and scatter.any():
        raise ValueError("scatter must be 0 when there are fewer than two rows")


def sigma_fits(belief: Any, mu: Array, sigma: Array) -> None:
    _square("sigma", sigma, belief.width)


def covariance_root(belief: Any) -> Array:
    if not len(belief.mu):
        raise ValueError("mu is empty: give one entry for each column of X")
    _square("cov", belief.cov, len(belief.mu))
    try:
        return np.linalg.cholesky(belief.cov)
    except np.linalg.LinAlgError:
        raise ValueError("cov must be positive definite, such as s20 * np.eye(len(mu))") from None


def column_for_each(belief: Any, X: Array) -> None:
    if X.shape[1:] != belief.mu.shape:
        raise ValueError(
            f"X has {X.shape[-1] if X.ndim == 2 else 'no rows and'} columns: give a list of rows, "
            f"each with one entry for each of the {len(belief.mu)} coefficients"
        )


def _square(name: str, matrix: Array, width: int) -> None:
    if len(matrix) != width:
        raise ValueError(f"{name} must be {width} by {width}, not {matrix.shape}")
