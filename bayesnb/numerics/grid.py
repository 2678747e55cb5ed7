"""The quadrature behind `GridPosterior`: refining its cells, and adding up over them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .log_density import Heights

_nodes, _weights = np.polynomial.legendre.leggauss(5)
NODES, WEIGHTS = (_nodes + 1) / 2, _weights / 2
MOST_LOST = 1e-6
MOST_CELLS = 1_000_000


class GridDistribution:
    """The methods of a frozen scipy distribution, from a log density and a grid of cells."""

    log_density: Heights
    log_evidence: float
    grid: Array
    cumulative: Array

    def support(self) -> tuple[float, float]:
        return float(self.grid[0]), float(self.grid[-1])

    def pdf(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=float)
        inside = np.clip(x, *self.support())
        return np.where(x == inside, self._density(inside), 0.0)[()]

    def cdf(self, x: ArrayLike) -> Array:
        x = np.clip(np.asarray(x, dtype=float), *self.support())
        cell = np.searchsorted(self.grid, x, side="right") - 1
        return np.clip(self.cumulative[cell] + self._mass(self.grid[cell], x), 0, 1)[()]

    def sf(self, x: ArrayLike) -> Array:
        return 1 - self.cdf(x)

    def ppf(self, q: ArrayLike) -> Array:
        q = np.asarray(q, dtype=float)
        cell = np.clip(np.searchsorted(self.cumulative, q), 1, len(self.grid) - 1)
        x = np.interp(q, self.cumulative, self.grid)
        # Newton's method, kept inside the cell. The density changes little across one.
        for _ in range(4):
            height = self.pdf(x)
            move = (q - self.cdf(x)) / np.where(height > 0, height, np.inf)
            x = np.clip(x + move, self.grid[cell - 1], self.grid[cell])
        return np.where((q >= 0) & (q <= 1), x, np.nan)[()]

    def isf(self, q: ArrayLike) -> Array:
        return self.ppf(1 - np.asarray(q))

    def median(self) -> float:
        return float(self.ppf(0.5))

    def mean(self) -> float:
        return self._moment(1, about=(median := self.median())) + median

    def var(self) -> float:
        return self._moment(2, about=self.mean())

    def std(self) -> float:
        return math.sqrt(self.var())

    def _density(self, x: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(self.log_density(x) - self.log_evidence)

    def _mass(self, left: Array, right: Array) -> Array:
        return (right - left) * (_finite(self._density(_nodes_in(left, right))) @ WEIGHTS)

    def refine(self, grid: ArrayLike, support: tuple[float, float]) -> tuple[Array, float, Array]:
        """Edges fine enough for two quadrature rules to agree; masses in units of exp(top)."""
        low, high = (checks.number("support", end, infinite=True) for end in support)
        edges = np.unique(np.clip(checks.sample("grid", grid).astype(float), low, high))
        if not 3 <= len(edges) <= MOST_CELLS:
            raise ValueError(
                f"grid needs 3 to {MOST_CELLS:,} distinct points inside the support, "
                "such as np.linspace(low, high, 200)"
            )
        for rounds_left in range(24, -1, -1):
            widths = np.diff(edges)
            at_nodes = self.log_density(_nodes_in(edges[:-1], edges[1:]))
            at_edges = self.log_density(edges)
            top = max(v[v < np.inf].max(initial=-np.inf) for v in (at_nodes, at_edges))
            if top == -np.inf:
                raise ValueError("log_density is -inf all over the grid: move the grid to the mass")
            inner, outer = _finite(np.exp(at_nodes - top)), np.exp(at_edges - top)
            masses = widths * (inner @ WEIGHTS)
            simpson = widths * (outer[:-1] + 4 * inner[:, 2] + outer[1:]) / 6
            # Rounding in a huge log density is noise that no splitting removes.
            allowed = 1e-11 * masses.sum() + 1e-14 * abs(top) * masses
            rough = (np.abs(masses - simpson) > allowed) | _beside_sharp_peak(at_edges)
            rough &= widths > 512 * np.spacing(np.abs(edges[1:]))
            if not rough.any() or not rounds_left or len(edges) > MOST_CELLS:
                break
            cuts = edges[:-1][rough, None] + widths[rough, None] * np.arange(1, 8) / 8
            edges = np.union1d(edges, cuts)
        # Beside a pole that floating point cannot resolve, the last cell hides unknown mass.
        at_pole = (at_edges[:-1] == np.inf) | (at_edges[1:] == np.inf)
        if masses[at_pole].sum() > MOST_LOST * masses.sum():
            raise ValueError(
                "log_density rises to infinity too steeply for a grid: "
                "work with the log or the logit of the parameter"
            )
        return edges, float(top), masses

    def _cells_beyond(self, low: float, high: float) -> list[tuple[Array, Array]]:
        """Ever wider cells from each end of the grid out towards the bounds of the support."""
        first, last = self.support()
        reach = (last - first) * np.append(0, np.geomspace(1e-8, 1e8, 160))
        sides = np.maximum(first - reach[::-1], low), np.minimum(last + reach, high)
        return [(edges[:-1], edges[1:]) for edges in sides]

    def look_beyond(self, support: tuple[float, float]) -> None:
        """Refuse a grid that cuts off mass."""
        self._beyond = self._cells_beyond(*support)
        below, above = (self._mass(*cells).sum() for cells in self._beyond)
        if not (lost := below + above) <= MOST_LOST:
            side = f"below {self.grid[0]:g}" if below > above else f"above {self.grid[-1]:g}"
            raise ValueError(
                f"grid cuts off about {100 - 100 / (1 + lost):.3g}% of the mass, mostly {side}: "
                "widen it, or give support=(low, high) if the parameter cannot go further"
            )

    def _moment(self, power: int, about: float) -> float:
        def terms(left: Array, right: Array) -> Array:
            x = _nodes_in(left, right)
            return (right - left) * (((x - about) ** power * _finite(self._density(x))) @ WEIGHTS)

        inside = terms(self.grid[:-1], self.grid[1:])
        below, above = (terms(*cells) for cells in self._beyond)
        if abs(below[0]) + abs(above[-1]) > 1e-9 * np.abs(inside).sum():
            name = "mean" if power == 1 else "variance"
            raise checks.Undefined(
                f"the {name} may be undefined: the tails are too heavy to add up"
            )
        return float(inside.sum() + below.sum() + above.sum())


def _nodes_in(left: Array, right: Array) -> Array:
    return left[..., None] + (right - left)[..., None] * NODES


def _finite(heights: Array) -> Array:
    """A node that lands on a pole stands for a single point, which holds no mass."""
    return np.where(np.isinf(heights), 0, heights)


def _beside_sharp_peak(heights: Array) -> Array:
    """The cells on both sides of a local maximum that the grid has not yet resolved."""
    with np.errstate(invalid="ignore"):
        left, right = heights[1:-1] - heights[:-2], heights[1:-1] - heights[2:]
        sharp = (left >= 0) & (right >= 0) & (left + right > 1) & np.isfinite(left + right)
    return np.pad(sharp, (1, 0)) | np.pad(sharp, (0, 1))
