"""HoloViews elements that every lesson needs. An element's group is its role."""

from collections.abc import Iterable

import contourpy
import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from ...numerics.checks import Distribution
from ...numerics.quantiles import landmarks, rough_quantiles

DENSITY, HEIGHT_ON_AXIS = "density", "height on axis"
_QUANTILES = np.concatenate([[0.002], np.arange(1, 25) / 25, [0.998]])
_BEYOND = np.geomspace(0.01, 1000, 40)

CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])

Intervals = Iterable[tuple[float, float]]


def density(dist: Distribution, role: str, label: str | None = None, fill: bool = True) -> hv.Curve:
    """The density of `dist`, on points that resolve its peak however narrow, and its tails."""
    if hasattr(dist, "components"):
        marks = landmarks(dist)
        low, high = np.interp(_QUANTILES[[0, -1]], dist.cdf(marks), marks)
    else:
        marks = rough_quantiles(dist, _QUANTILES)
        # Heavy tails must not stretch the axis until the peak is a sliver.
        reach = 4 * (marks[-4] - marks[3])
        low, high = max(marks[0], marks[3] - reach), min(marks[-1], marks[-4] + reach)
    first, last = dist.support()
    span = high - low
    # A skewed density rises far more steeply on one side, so each tail has its own spacing.
    below, above = low - 8 * (marks[1] - marks[0]) * _BEYOND, high + span * _BEYOND
    near_ends = np.linspace(marks[[0, -2]], marks[[1, -1]], 6).ravel()
    x = np.concatenate([marks, near_ends, np.linspace(low, high, 140), below, above])
    x = np.unique(np.clip(np.where(np.abs(x) < 1e-300, 0, x), first, last))
    with np.errstate(over="ignore", divide="ignore"):
        y = dist.pdf(x)
    # Beside a pole the density has no top, so the axis is fitted to the rest of it.
    pole = np.isinf(y)
    top = y[(np.abs(x[:, None] - x[pole]) > span / 50).all(axis=1)].max(initial=0)
    x, y = x[~pole], y[~pole]
    return (hv.Area if fill else hv.Curve)(
        (x, y),
        hv.Dimension("x", soft_range=(low, high)),
        hv.Dimension(DENSITY, soft_range=(0, top)),
        group=role,
        label=role if label is None else label,
        datatype=["dictionary"],  # A pandas frame would take half as long again.
    )


def shade(dist: Distribution, intervals: Intervals, role: str, label: str = "") -> hv.Polygons:
    """The area under the density over each (low, high)."""
    outlines = []
    for low, high in intervals:
        x = np.linspace(low, high, 120)
        y = np.minimum(dist.pdf(x), 1e300)
        outlines.append({"x": np.r_[low, x, high], DENSITY: np.r_[0, y, 0]})
    return hv.Polygons(outlines, ["x", DENSITY], group=role, label=label)


def underline(intervals: Intervals, role: str, label: str, row: int = 0) -> hv.Segments:
    """Each (low, high) as a thick bar along the foot of the plot, in row 0, 1, …"""
    lows, highs = np.transpose(list(intervals))
    heights = np.full(len(lows), 0.035 + 0.055 * row)
    names = ["x", HEIGHT_ON_AXIS, "x1", "y1"]
    return hv.Segments((lows, heights, highs, heights), names, group=role, label=label)


def contours(
    x: ArrayLike, y: ArrayLike, z: ArrayLike, levels: ArrayLike, role: str, label: str = ""
) -> hv.Polygons:
    """The regions where z[j, i], the height at (x[i], y[j]), is above each of `levels`."""
    # A low border closes every outline that would run off the grid.
    z = np.pad(np.asarray(z, dtype=float), 1, constant_values=np.min(levels) - 1)
    x, y = (np.pad(np.asarray(axis, dtype=float), 1, mode="edge") for axis in (x, y))
    tracer = contourpy.contour_generator(x, y, z)
    rings = [np.asarray(ring) for level in np.atleast_1d(levels) for ring in tracer.lines(level)]
    return hv.Polygons([{"x": r[:, 0], "y": r[:, 1]} for r in rings], group=role, label=label)


def ellipses(means: ArrayLike, covariances: ArrayLike, role: str, label: str = "") -> hv.Path:
    """For each two-dimensional Gaussian, the ellipse that holds 95% of it."""
    angles = np.linspace(0, 2 * np.pi, 61)
    circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angles), np.sin(angles)])
    rings = np.linalg.cholesky(np.reshape(covariances, (-1, 2, 2))) @ circle
    rings = rings + np.reshape(means, (-1, 2, 1))
    return hv.Path([{"x": x, "y": y} for x, y in rings], group=role, label=label)


def triangle(names: Iterable[str]) -> list[hv.Element]:
    """The outline of the three-category simplex. Shares θ lie at θ @ CORNERS."""
    outline = hv.Curve(CORNERS[[0, 1, 2, 0]], group="reference")
    places = CORNERS + [[0.03, -0.07], [-0.03, -0.07], [0, 0.06]]
    texts = (
        hv.Text(x, y, name, group="reference") for (x, y), name in zip(places, names, strict=True)
    )
    return [outline, *texts]
