"""Finding the peak of a log density and its curvature, at any location, scale and tilt."""

import math
from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .log_density import Heights, finite_at_start

Depth = Callable[[Array], float]
NO_PEAK = "log_density has no peak uphill from start: it stays flat or rises for ever"
BOUNDED = (
    "log_density is not finite everywhere that a Gaussian reaches, so the ELBO is -inf: "
    "fit the log or the logit of a bounded parameter"
)
ROUNDS = 12


def climb(log_density: Heights, start: ArrayLike) -> Array:
    """The local maximum uphill from `start`."""
    peak, depth = checks.sample("start", start).astype(float), _depth(log_density)
    finite_at_start(log_density.function, peak if len(peak) > 1 else peak[0])
    axes = _first_axes(peak)
    # Each search learns the peak's shape, in units of which the next one is precise.
    for done in range(ROUNDS):
        before = peak
        if len(peak) == 1:
            peak = _climb_line(depth, peak, axes[0])
        else:
            peak = _climb_space(depth, peak, axes)
        if done and np.abs(np.linalg.solve(axes, peak - before)).max() < 0.01:
            return peak
        axes = _own_axes(depth, peak, axes)
    raise ValueError(f"{NO_PEAK}, or the search needs a nearer start")


def second_derivative(log_density: Heights, peak: Array) -> Array:
    """The matrix of second derivatives, by differences extrapolated from two step sizes."""
    depth = _depth(log_density)
    axes = _own_axes(depth, peak, _first_axes(peak))
    for size in (0.01, 0.001):
        fine, coarse = (_bends(depth, peak, axes, step) for step in (size, 2 * size))
        smooth = np.allclose(np.diag(fine), np.diag(coarse), rtol=0.05, atol=0)
        if smooth and np.isfinite(coarse).all():
            bends = (4 * fine - coarse) / 3
            # A rounded peak bends by about 1 on its own axes. A plateau only falls on one side.
            if np.linalg.eigvalsh(bends)[0] > 1e-5:
                return -_in_given_units(bends, axes)
    raise ValueError(
        f"log_density has no rounded peak at {peak.round(6).tolist()}: it is on a boundary, "
        "a corner, a flat top or a plateau, where curvature gives no Gaussian"
    )


def maximise_from_peak(
    elbo: Callable[[float, float], float], log_density: Heights, start: float
) -> tuple[float, float]:
    """The best mean and sd: by gradients, and by a slower search if they are noisy or steep."""
    peak = climb(log_density, start)
    width = _own_axes(_depth(log_density), peak, _first_axes(peak)).item()

    def mean_and_sd(fit: Array) -> tuple[float, float]:
        return peak.item() + width * fit[0], width * np.exp(fit[1])

    def loss(fit: Array) -> float:
        return -elbo(*mean_and_sd(fit))

    if not math.isfinite(loss(np.zeros(2))):
        raise ValueError(BOUNDED)
    search = scipy.optimize.minimize(loss, [0, 0], jac="3-point")
    if not search.success:
        options = {"initial_simplex": [[0, 0], [1, 0], [0, 1]], "xatol": 1e-6, "maxfev": 2000}
        search = scipy.optimize.minimize(loss, [0, 0], method="Nelder-Mead", options=options)
    if search.x[1] > 20:
        raise ValueError(f"{NO_PEAK}, or its tails hold infinite mass")
    if not math.isfinite(loss(search.x + [0, 1e-3])):
        raise ValueError(BOUNDED)
    return mean_and_sd(search.x)


def _climb_line(depth: Depth, start: Array, widths: Array) -> Array:
    """Steps grow on a steady slope and shrink where it eases, so as not to cross a valley."""

    def along(distance: float) -> float:
        return min(depth(start + distance), 1e300)

    least = max(widths[0] / 1000, 4 * np.spacing(abs(start[0])))
    step = least if along(least) < along(-least) else -least
    behind, here, lowest, slope = -step, 0.0, along(0), 0.0
    for _ in range(5000):
        ahead = along(here + step)
        if lowest - ahead <= slope * abs(step) / 2 and abs(step) > max(least, 1e-12 * abs(here)):
            step /= 2
        elif ahead < lowest:
            slope = (lowest - ahead) / abs(step)
            behind, here, lowest, step = here, here + step, ahead, 1.5 * step
        else:
            break
        if abs(step) > 1e50:
            raise ValueError(NO_PEAK)
    search = scipy.optimize.minimize_scalar(
        lambda share: along(here + share * step), bounds=((behind - here) / step, 1)
    )
    return start + (here + search.x * step if search.fun < lowest else here)


def _climb_space(depth: Depth, start: Array, axes: Array) -> Array:
    """Nelder-Mead copes with walls and odd scales, and BFGS with many parameters."""

    def scaled(z: Array) -> float:
        return depth(start + axes @ z)

    corners = np.vstack([np.zeros(len(start)), np.eye(len(start))])
    options = {"initial_simplex": corners, "xatol": 1e-6, "fatol": 1e-2}
    search = scipy.optimize.minimize(scaled, corners[0], method="Nelder-Mead", options=options)
    if not search.success:
        search = scipy.optimize.minimize(scaled, search.x, jac="3-point")
    return start + axes @ search.x


def _first_axes(point: Array) -> Array:
    return np.diag(np.maximum(np.abs(point) / 20, 0.1))


def _own_axes(depth: Depth, peak: Array, axes: Array) -> Array:
    """Steps, one to a column, on which the peak is about round and one unit wide.

    Along a narrow ridge, steps on the parameters' own axes see nothing but its walls.
    """
    for _ in range(ROUNDS):
        axes = np.column_stack([_unit_step(depth, peak, step) for step in axes.T])
        if len(peak) == 1 or not np.isfinite(bends := _bends(depth, peak, axes, 0.1)).all():
            break
        sizes, directions = np.linalg.eigh(bends)
        if sizes[0] > sizes[-1] / 100:
            break
        axes = axes @ directions
    return axes


def _unit_step(depth: Depth, peak: Array, step: Array) -> Array:
    """The step in this direction over which the log density falls by about a half."""
    floor = depth(peak)

    def fall(step: Array) -> float:
        return max(depth(peak + step), depth(peak - step)) - floor

    for _ in range(200):
        if fall(step) > 0.5:
            step = step / 2
        elif fall(2 * step) <= 0.5:
            step = step * 2
        else:
            break
    if not (math.isfinite(floor) and 0 < np.abs(step).max() < 1e50):
        raise ValueError(NO_PEAK)
    return step


def _bends(depth: Depth, peak: Array, axes: Array, size: float) -> Array:
    """Second derivatives of the depth in units of `axes`, by central differences of this size."""
    steps, bends = size * axes.T, np.zeros_like(axes)
    for i, j in zip(*np.triu_indices(len(peak)), strict=True):
        along, across = steps[i] + steps[j], steps[i] - steps[j]
        rise = depth(peak + along) + depth(peak - along)
        bends[i, j] = bends[j, i] = rise - depth(peak + across) - depth(peak - across)
    return bends / (2 * size) ** 2


def _in_given_units(bends: Array, axes: Array) -> Array:
    to_axes = np.linalg.inv(axes)
    matrix = to_axes.T @ bends @ to_axes
    sizes = np.sqrt(np.diag(matrix))
    if np.linalg.cond(matrix / np.outer(sizes, sizes)) > 1e12:
        raise ValueError(
            "log_density's parameters are too strongly correlated for floating point: "
            "centre the predictors, or drop one that the others determine"
        )
    return matrix


def _depth(log_density: Heights) -> Depth:
    return lambda point: -log_density.at(point if len(point) > 1 else point[0])
