"""Sliders whose ranges and opening values fit the data."""

import numpy as np

from ...numerics.checks import Array
from ..explorer.controls import Slider


def size_of(x: Array) -> float:
    """The variance of the data or, if they are all alike, something else of a fitting size."""
    return x.var() if np.ptp(x) else x[0] ** 2 or 1


def place_slider(label: str, x: Array, roughly: bool = True) -> Slider:
    """Fine steps near the data and coarse ones far away, opening on a round number if it can."""
    sd = np.sqrt(size_of(x))
    unit = 10.0 ** np.floor(np.log10(sd))
    steps = np.r_[np.arange(-100, 101) / 5, np.arange(-200, 201, 10)]
    rounded = [size * np.round(x.mean() / size) for size in unit * np.array([10, 1, 0.2])]
    value = next(near for near in rounded if abs(near - x.mean()) < sd) if roughly else rounded[2]
    stops = [float(f"{stop:.14g}") for stop in np.round(rounded[0] / unit + steps, 1) * unit]
    slider = Slider.over(label, stops, value=float(f"{value:.14g}"))
    slider.limits = min(stops[0], -1e15), max(stops[-1], 1e15)
    return slider


def gap_slider(label: str, reach: float) -> Slider:
    """Round steps on both sides of 0, at least as far as `reach`."""
    step = 10.0 ** np.floor(np.log10(reach / 15))
    count = np.ceil(reach / step)
    slider = Slider.over(
        label, [float(f"{k * step:.12g}") for k in np.arange(-count, count + 1)], 0
    )
    slider.limits = min(slider.start, -1e15), max(slider.end, 1e15)
    return slider


def size_slider(label: str, typical: float, digits: int = 1) -> Slider:
    low, value, high = (float(f"{typical * factor:.{digits}g}") for factor in (1e-3, 1, 1e3))
    slider = Slider.log(label, low, high, value)
    slider.limits = low / 1e9, high * 1e9
    return slider


def shape_slider(label: str, value: float = 1, end: float = 500) -> Slider:
    return Slider.log(label, 0.5, end, value)


def share_slider(label: str) -> Slider:
    return Slider(label, 0, 1, 0.5, step=0.01)
