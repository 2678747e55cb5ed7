"""Calling a user's log density, and finding its peak and curvature at any location and scale."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from . import checks
from .checks import Array

LogDensity = Callable[[Any], Any]
Depth = Callable[[Array], float]
NO_PEAK = "log_density has no peak uphill from start: it stays flat or rises for ever"


def evaluate(log_density: LogDensity, x: Array) -> Array:
    """The log density at every x. NaN, as from the log of a negative number, means impossible."""
    with np.errstate(all="ignore"):
        try:
            heights = np.asarray(log_density(x.ravel()), dtype=float).reshape(x.shape)
        except (TypeError, ValueError):  # It was written for one value at a time.
            heights = np.reshape([_height(log_density, point) for point in x.flat], x.shape)
    return np.where(np.isnan(heights), -np.inf, heights)


def _height(log_density: LogDensity, point: Any) -> float:
    try:
        return float(np.asarray(log_density(point)).item())
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"log_density failed at {point} ({error}): "
            "it must give one number, which is -inf where the parameter is impossible"
        ) from error


def start_value(log_density: LogDensity, start: Any) -> float:
    with np.errstate(all="ignore"):
        height = _height(log_density, start)
    if not math.isfinite(height):
        raise ValueError(f"log_density is {height} at start = {start}: start where it is finite")
    return height


def find_peak(log_density: LogDensity, start: ArrayLike) -> tuple[Array, Array]:
    """The local maximum uphill from `start`, and its rough width along each axis."""
    peak, depth = checks.sample("start", start).astype(float), _depth(log_density)
    start_value(log_density, peak if len(peak) > 1 else peak[0])
    widths = np.maximum(np.abs(peak) / 20, 0.1)
    climb = _climb_line if len(peak) == 1 else _climb_space
    with np.errstate(all="ignore"):
        # The first search learns the scale, in units of which the second is precise.
        for _ in range(2):
            peak = climb(depth, peak, widths)
            widths = np.array([_width(depth, peak, step) for step in np.diag(widths)])
    return peak, widths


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


def _climb_space(depth: Depth, start: Array, widths: Array) -> Array:
    """Nelder-Mead copes with walls and odd scales, and BFGS with many parameters."""

    def scaled(z: Array) -> float:
        return depth(start + widths * z)

    corners = np.vstack([np.zeros(len(start)), np.eye(len(start))])
    options = {"initial_simplex": corners, "xatol": 1e-6, "fatol": 1e-2}
    search = scipy.optimize.minimize(scaled, corners[0], method="Nelder-Mead", options=options)
    if not search.success:
        search = scipy.optimize.minimize(scaled, search.x, jac="3-point")
    if not search.success:
        raise ValueError(f"{NO_PEAK}, or the search needs a nearer start")
    return start + widths * search.x


def hessian_at_peak(log_density: LogDensity, peak: Array, widths: Array) -> Array:
    """Second derivatives by central differences, extrapolated from two step sizes."""
    depth = _depth(log_density)

    def differences(sizes: Array) -> Array:
        def corners(a: Array, b: Array) -> float:
            across = depth(peak + a - b) + depth(peak - a + b)
            return across - depth(peak + a + b) - depth(peak - a - b)

        steps, areas = np.diag(sizes), 4 * np.outer(sizes, sizes)
        return np.array([[corners(a, b) for a in steps] for b in steps]) / areas

    for sizes in (widths / 100, widths / 1000):
        with np.errstate(all="ignore"):
            fine, coarse = differences(sizes), differences(2 * sizes)
            smooth = np.allclose(np.diag(fine), np.diag(coarse), rtol=0.05, atol=0)
        if smooth and np.isfinite(coarse).all():
            hessian = (4 * fine - coarse) / 3
            if np.linalg.eigvalsh(hessian * np.outer(widths, widths))[-1] < 0:
                return hessian
    raise ValueError(
        f"log_density has no rounded peak at {peak.round(6).tolist()}: it is on a boundary, "
        "a corner or a flat top, where curvature gives no Gaussian"
    )


def _depth(log_density: LogDensity) -> Depth:
    def depth(point: Array) -> float:
        height = _height(log_density, point if len(point) > 1 else point[0])
        return math.inf if math.isnan(height) else -height

    return depth


def _width(depth: Depth, peak: Array, step: Array) -> float:
    """The length of a step in this direction over which the log density falls by about a half."""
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
    if not (math.isfinite(floor) and 0 < step.sum() < 1e50):
        raise ValueError(NO_PEAK)
    return float(step.sum())
