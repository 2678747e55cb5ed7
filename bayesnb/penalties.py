"""MAP estimates that are penalised least squares: ridge and lasso."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .chapter import mle_mu
from .numerics.arguments import Data, NonNegative, Positive, Real, checked
from .numerics.checks import Array
from .numerics.sums import reduced_regression


@checked
def soft_threshold(value: Real, threshold: NonNegative) -> float:
    """Move `value` towards zero by `threshold`, and stop at zero."""
    if value > threshold:
        return value - threshold
    if value < -threshold:
        return value + threshold
    return 0.0


@checked
def map_mu_laplace(xi: Data, mu0: Real, b: Positive, s2: Positive) -> float:
    """The most probable μ under a Laplace prior with centre mu0 and scale b."""
    if len(xi) == 0:
        return mu0
    return mu0 + soft_threshold(mle_mu(xi) - mu0, s2 / (len(xi) * b))


@checked
def ridge_map(X: ArrayLike, y: ArrayLike, s20: Positive, s2: Positive) -> Array:
    """The most probable β in y ~ N(Xβ, s2), when each coefficient has the prior N(0, s20)."""
    X, y = reduced_regression(X, y)
    # The prior acts as one extra observation of each coefficient, with the value 0.
    extra = np.sqrt(s2 / s20) * np.eye(X.shape[1])
    q, r = np.linalg.qr(np.vstack([X, extra]))
    return np.linalg.solve(r, q[: len(y)].T @ y)


@checked
def lasso_map(X: ArrayLike, y: ArrayLike, b: Positive, s2: Positive) -> Array:
    """The most probable β in y ~ N(Xβ, s2), when each coefficient is Laplace(0, scale b).

    The lasso's dual is a least-distance problem, which non-negative least squares solves in
    finitely many steps, so the zeros are exact and there is no tolerance to tune.
    """
    X, y = reduced_regression(X, y)
    size = np.linalg.norm(y) or 1.0
    signed = np.hstack([X, -X])
    excess = (signed.T @ y - s2 / b) / size
    system = np.vstack([signed, excess])
    lengths = np.linalg.norm(system, axis=0)
    target = np.append(np.zeros(len(X)), 1)
    weights = scipy.optimize.nnls(system / lengths, target, maxiter=100 * len(excess))[0] / lengths
    up, down = np.split(size * weights / (1 - excess @ weights), 2)
    return up - down
