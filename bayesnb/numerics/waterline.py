"""The set where any density stands above a level, from a table that is refined where it matters."""

from typing import Any

import numpy as np
import scipy

from ..languages import tr
from .checks import Array, Distribution, Undefined
from .quantiles import landmarks, out_of_reach

EVEN_CUTS = np.arange(1, 16) / 16
_closing_in = np.geomspace(1e-7, 0.03, 10)
NEAR_GUESS = np.concatenate([-_closing_in, _closing_in])
ROUNDS, MOST_POINTS = 16, 2_000_000


class DensityTable:
    """Points x with their density and cumulative mass. Between points both are taken as linear."""

    def __init__(self, dist: Distribution) -> None:
        self.dist = dist
        self.x = self.density = self.below = np.empty(0)
        self._add(landmarks(dist))

    def region(self, mass: float) -> tuple[list[Any], float]:
        """The intervals of highest density that hold `mass`, and the level at their ends."""
        if self.below[-1] - self.below[0] < mass:
            raise out_of_reach(mass)
        for _ in range(ROUNDS):
            level, share = self._level(mass)
            if len(self.x) > MOST_POINTS or not self._add(self._points_wanted(level, share)):
                break
        else:
            level, share = self._level(mass)
        if not (share > 0).any():
            raise out_of_reach(mass)
        return self._intervals(level, share), level

    def modes(self) -> list[float]:
        for _ in range(ROUNDS):
            first, last = self._peaks()
            around = np.concatenate([first - 1, last])
            around = around[(around >= 0) & (around < len(self.x) - 1)]
            # Once the top is level to rounding error, closer points would only add noise.
            drop = np.abs(np.diff(self.density))[around] > 1e-11 * self.density[around]
            table = self.x, self.density, self.below
            if not self._add(self._cuts(around[drop])):
                break
            if len(self._peaks()[0]) > len(first):  # So close up, rounding error looks like peaks.
                self.x, self.density, self.below = table
                break
        first, last = self._peaks()
        if (self.below[last] - self.below[first] > 0.02).any():
            raise Undefined(tr("dist has no single modes: its density is flat at the top"))
        return [self._sharpened(int(top)) for top in (first + last) // 2]

    def _sharpened(self, top: int) -> float:
        """Heights place a rounded peak to half of the digits; a Newton step gives the rest."""
        x, lower = self.x[top], self.density < (1 - 1e-6) * self.density[top]
        step = np.abs(self.x[lower] - x).min(initial=np.inf)
        with np.errstate(all="ignore"):
            far_left, left, centre, right, far_right = self.dist.pdf(x + step * np.arange(-2, 3))
            slope = (8 * (right - left) - (far_right - far_left)) / 12
            better = x - step * slope / (left - 2 * centre + right)
            return float(better if self.dist.pdf(better) >= (1 - 1e-14) * centre else x)

    def _add(self, points: Array) -> bool:
        if not len(points := np.setdiff1d(points, self.x)):
            return False
        with np.errstate(all="ignore"):
            # Some of scipy's densities overflow on subnormal numbers.
            points = np.where(np.abs(points) < 1e-300, 0, points)
            # Rounded to 44 bits, a flat density is exactly flat.
            digits, power = np.frexp(np.minimum(np.nan_to_num(self.dist.pdf(points)), 1e300))
            density = np.ldexp(np.round(digits * 2**44), power - 44)
            below = self.dist.cdf(points)
        self.x, order = np.unique(np.append(self.x, points), return_index=True)
        self.density = np.append(self.density, density)[order]
        self.below = np.append(self.below, below)[order]
        return True

    def _level(self, mass: float) -> tuple[float, Array]:
        """The level that leaves `mass` above it, and the share of each cell that is inside."""
        low = np.minimum(self.density[:-1], self.density[1:])
        high = np.maximum(self.density[:-1], self.density[1:])
        masses, flat = np.diff(self.below), low == high
        rise = np.where(flat, 1, high - low)

        def share_above(level: float) -> Array:
            return np.where(flat, low > level, (high - np.clip(level, low, high)) / rise)

        heights = np.unique(self.density)
        lower, upper = -1, len(heights) - 1
        while upper - lower > 1:
            middle = (lower + upper) // 2
            too_much = share_above(heights[middle]) @ masses > mass
            lower, upper = (middle, upper) if too_much else (lower, middle)

        level = heights[upper]
        share, tied = share_above(level), flat & (low == level)
        missing, plateau = mass - share @ masses, tied @ masses
        if plateau > 0 and missing <= plateau:
            return level, share + tied * missing / plateau
        wider = share_above(heights[max(lower, 0)])
        step = (missing - plateau) / max((wider - share - tied) @ masses, 1e-300)
        return level + step * (heights[max(lower, 0)] - level), share + tied + step * (
            wider - share - tied
        )

    def _points_wanted(self, level: float, share: Array) -> Array:
        """More points where the density crosses the level, or may do so unseen."""
        widths, masses, slopes = np.diff(self.x), np.diff(self.below), np.diff(self.density)
        coarse = (masses > 1e-11) | (widths * level > 1e-11)
        coarse &= widths > 1e-12 * (share @ widths)
        side = np.sign(self.density - level)
        crossing = (side[:-1] != side[1:]) & coarse
        # A cell whose mean density lies on the other side from its ends hides a hump or a gap.
        # Nor is a cell a plateau just because both its ends are on the level.
        excess = masses - level * widths
        unseen = np.where(side[1:] == 0, np.abs(excess), -side[1:] * excess)
        hidden = (side[:-1] == side[1:]) & (unseen > 1e-8 * masses + 1e-12)
        # So may a turning point that heads for the level and is not yet resolved.
        turns = (np.sign(slopes[:-1]) * side[1:-1] < 0) & (np.sign(slopes[1:]) * side[1:-1] >= 0)
        reach = np.maximum(np.abs(slopes[:-1]), np.abs(slopes[1:]))
        turns &= np.abs(self.density[1:-1] - level) / 20 < reach
        hidden |= (np.pad(turns, (1, 0)) | np.pad(turns, (0, 1))) & (widths * level > 1e-7)

        cells = np.flatnonzero(crossing)
        guess = (level - self.density[cells]) / slopes[cells]
        near = self.x[cells, None] + widths[cells, None] * np.clip(
            guess[:, None] + NEAR_GUESS, 0, 1
        )
        return np.append(near, self._cuts(np.flatnonzero(crossing | hidden)))

    def _cuts(self, cells: Array) -> Array:
        return (self.x[cells, None] + np.diff(self.x)[cells, None] * EVEN_CUTS).ravel()

    def _intervals(self, level: float, share: Array) -> list[Any]:
        x, density, widths = self.x, self.density, np.diff(self.x)
        rising = density[1:] > density[:-1]
        lows = np.where(rising & (share < 1), x[1:] - share * widths, x[:-1])
        highs = np.where(~rising & (share < 1), x[:-1] + share * widths, x[1:])

        tied = (density[:-1] == level) & (density[1:] == level) & (share < 1)
        pieces = np.column_stack([lows, highs])[(share > 0) & ~tied].tolist()
        for first, last in zip(*_runs(tied), strict=True):
            start, stop = x[first], x[last + 1]
            spare = (1 - share[first]) * (stop - start)
            # Part of a plateau leans on its higher neighbour, so that the region stays whole.
            if first > 0 and density[first - 1] > level:
                pieces.append([start, stop - spare])
            elif last + 2 < len(x) and density[last + 2] > level:
                pieces.append([start + spare, stop])
            else:
                pieces.append([start + spare / 2, stop - spare / 2])

        # Rounding noise in the density frays an end into slivers and gaps that hold no mass.
        starts, stops = np.array(sorted(pieces)).T
        gap = (starts[1:] - stops[:-1]) * level > 1e-7
        starts, stops = starts[np.append(True, gap)], stops[np.append(gap, True)]
        held = np.interp(stops, x, self.below) - np.interp(starts, x, self.below)
        return np.column_stack([starts, stops])[held >= 1e-9 * held.max()].tolist()

    def _peaks(self) -> tuple[Array, Array]:
        """The first and last index of each local maximum, ignoring ripples of rounding error."""
        padded = np.pad(self.density, 1, constant_values=-1)
        tops, found = scipy.signal.find_peaks(padded, plateau_size=1, prominence=0)
        real = found["prominences"] > 1e-6 * padded[tops]
        first, last = found["left_edges"][real] - 1, found["right_edges"][real] - 1
        # Equal ripples on one summit each look prominent; keep one.
        valleys = [self.density[a : b + 1].min() for a, b in zip(last, first[1:], strict=False)]
        apart = np.array(valleys) < (1 - 1e-6) * self.density[first[1:]]
        return first[np.append(True, apart)], last[np.append(apart, True)]


def _runs(flags: Array) -> tuple[Array, Array]:
    changes = np.diff(flags.astype(int), prepend=0, append=0)
    return np.flatnonzero(changes > 0), np.flatnonzero(changes < 0) - 1
