"""MAP estimates that are penalised least squares: ridge and lasso."""

import math
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .gaussian import size_and_mean


def soft_threshold(value: float, threshold: float) -> float:
    """Move `value` towards zero by `threshold`, and stop at zero."""
    value, threshold = checks.number("value", value), checks.non_negative("threshold", threshold)
    return math.copysign(abs(value) - threshold, value) if abs(value) > threshold else 0.0


def map_mu_laplace(xi: ArrayLike, mu0: float, b: float, s2: float) -> float:
    """The most probable μ under a Laplace prior with centre mu0 and scale b."""
    n, mean = size_and_mean("xi", xi)
    mu0, b, s2 = checks.number("mu0", mu0), checks.positive("b", b), checks.positive("s2", s2)
    return mu0 + soft_threshold(mean - mu0, s2 / (n * b)) if n else mu0


def ridge_map(X: ArrayLike, y: ArrayLike, s20: float, s2: float) -> Array:
    """The most probable β in y ~ N(Xβ, s2), when each coefficient has the prior N(0, s20)."""
    X, y = _regression(X, y)
    penalty = checks.positive("s2", s2) / checks.positive("s20", s20)
    # The prior acts as one extra observation of each coefficient, with the value 0.
    extra = math.sqrt(penalty) * np.eye(X.shape[1])
    q, r = np.linalg.qr(np.vstack([X, extra]))
    return np.linalg.solve(r, q[: len(y)].T @ y)


def lasso_map(X: ArrayLike, y: ArrayLike, b: float, s2: float) -> Array:
    """The most probable β in y ~ N(Xβ, s2), when each coefficient is Laplace(0, scale b).

    The lasso's dual is a least-distance problem, which non-negative least squares solves in
    finitely many steps, so the zeros are exact and there is no tolerance to tune.
    """
    X, y = _regression(X, y)
    threshold = checks.positive("s2", s2) / checks.positive("b", b)
    size = np.linalg.norm(y) or 1.0
    signed = np.hstack([X, -X])
    excess = (signed.T @ y - threshold) / size
    system = np.vstack([signed, excess])
    lengths = np.linalg.norm(system, axis=0)
    target = np.append(np.zeros(len(X)), 1)
    weights = scipy.optimize.nnls(system / lengths, target, maxiter=100 * len(excess))[0] / lengths
    up, down = np.split(size * weights / (1 - excess @ weights), 2)
    return up - down


def _regression(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A checked problem with the same solution and, after QR, hardly more rows than columns."""
    X, y = checks.finite("X", X), checks.sample("y", y)
    if X.ndim != 2 or len(X) != len(y) or not X.shape[1]:
        raise ValueError(f"X has shape {X.shape}: give one row for each of the {len(y)} in y")
    reduced: Any = np.empty((0, X.shape[1] + 1))
    for block in zip(checks.blocks(X), checks.blocks(y), strict=True):
        reduced = np.linalg.qr(np.vstack([reduced, np.column_stack(block)]), mode="r")
    return reduced[:, :-1], reduced[:, -1]
