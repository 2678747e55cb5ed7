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
NO_PEAK = "log_density has no peak uphill from start: it stays flat or rises for ever"


def evaluate(log_density: LogDensity, x: Array) -> Array:
    """The log density at every x. NaN, as from the log of a negative number, means impossible."""
    with np.errstate(all="ignore"):
        heights = np.asarray(log_density(x.ravel()), dtype=float)
    if heights.shape != (x.size,):
        raise ValueError(
            "log_density must give one value for each entry of an array: "
            "sum over the data axis only, or wrap it in np.vectorize"
        )
    return np.where(np.isnan(heights), -np.inf, heights).reshape(x.shape)


def start_value(log_density: LogDensity, start: Any) -> float:
    with np.errstate(all="ignore"):
        height = np.asarray(log_density(start), dtype=float).item()
    if not math.isfinite(height):
        raise ValueError(f"log_density is {height} at start = {start}: start where it is finite")
    return height


def find_peak(log_density: LogDensity, start: ArrayLike) -> tuple[Array, Array]:
    """The local maximum uphill from `start`, and its rough width along each axis."""
    peak, depth = checks.sample("start", start).astype(float), _depth(log_density)
    start_value(log_density, peak if len(peak) > 1 else peak[0])
    widths = np.maximum(np.abs(peak) / 20, 0.1)
    with np.errstate(all="ignore"):
        # The first search learns the scale, in units of which the second is precise.
        for _ in range(2):
            corners = np.vstack([np.zeros(len(peak)), np.eye(len(peak))])
            search = scipy.optimize.minimize(
                lambda z, origin, unit: depth(origin + unit * z),
                corners[0],
                args=(peak, widths),
                method="Nelder-Mead",
                options={"initial_simplex": corners, "xatol": 1e-6, "fatol": 1e-2},
            )
            peak = peak + widths * search.x
            widths = np.array([_width(depth, peak, step) for step in np.diag(widths)])
    if not search.success:
        raise ValueError(NO_PEAK)
    return peak, widths


def hessian_at_peak(log_density: LogDensity, peak: Array, widths: Array) -> Array:
    """Second derivatives by central differences, extrapolated from two step sizes."""
    depth = _depth(log_density)

    def differences(sizes: Array) -> Array:
        def corners(a: Array, b: Array) -> float:
            return (
                depth(peak + a - b)
                + depth(peak - a + b)
                - depth(peak + a + b)
                - depth(peak - a - b)
            )

        steps = np.diag(sizes)
        return np.array([[corners(a, b) for a in steps] for b in steps]) / np.outer(
            2 * sizes, 2 * sizes
        )

    with np.errstate(all="ignore"):
        fine, coarse = differences(widths / 100), differences(widths / 50)
        smooth = np.allclose(np.diag(fine), np.diag(coarse), rtol=0.05, atol=0)
    if not (smooth and np.isfinite(coarse).all() and np.linalg.eigvalsh(fine)[-1] < 0):
        raise ValueError(
            f"log_density has no rounded peak at {peak.round(6).tolist()}: it is on a boundary, "
            "a corner or a flat top, where curvature gives no Gaussian"
        )
    return (4 * fine - coarse) / 3


def _depth(log_density: LogDensity) -> Callable[[Array], float]:
    def depth(point: Array) -> float:
        height = np.asarray(log_density(point if len(point) > 1 else point[0])).item()
        return math.inf if math.isnan(height) else -height

    return depth


def _width(depth: Callable[[Array], float], peak: Array, step: Array) -> float:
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
