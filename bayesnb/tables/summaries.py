"""Rows that summarise the others, known by their arithmetic and by how they stand apart.

Arithmetic is weighed as a chance: how often would an ordinary value agree so closely with a
statistic of the rows above? The further a row stands apart, the larger the chance that will do.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..languages import tr
from ..numerics.checks import Array, blocks
from .choices import Doubt
from .numerals import NUMBER, kind, last_digit
from .pieces import Row
from .stance import Stance, stance

MOST_ROWS, MOST_FOR_MEDIAN = 10, 100_000
# Below the first chance the rows are left out, and below the second the reader asks.
CHANCES = {
    Stance.IN_LINE: (0, 0),
    Stance.NAMED_IN_LINE: (0, 5e-5),
    Stance.UNKNOWN: (0, 0.005),
    Stance.NAMED: (1e-6, 0.07),
    Stance.ODD: (1e-4, 0.25),
    Stance.APART: (1e-3, math.inf),
    Stance.WORDED: (0.01, math.inf),
}


class Match(NamedTuple):
    """`is_main` is for a sum or a mean, which a block of summaries nearly always has."""

    chance: float
    is_main: bool


class Tally:
    """The statistics of some values, to which more can be added."""

    def __init__(self, values: Array) -> None:
        self.n, self.total, self.squares, self.low, self.high = 0, 0.0, 0.0, math.inf, -math.inf
        for block in blocks(values):
            self.add(block)

    def add(self, values: Array) -> None:
        if len(values := values[~np.isnan(values)]):
            gap = values.mean() - self.total / max(self.n, 1)
            between = gap**2 * self.n * len(values) / (self.n + len(values))
            self.squares += values.var() * len(values) + between
            self.n, self.total = self.n + len(values), self.total + values.sum()
            self.low, self.high = min(self.low, values.min()), max(self.high, values.max())

    def match(self, value: float, unit: float, median: float = math.nan) -> Match | None:
        """How `value`, written to this unit, agrees with a statistic, if it does."""
        mean, variance = self.total / self.n, self.squares / (self.n - 1)
        scale = max(self.high - self.low, abs(value - mean), unit)
        if self.adds_up_to(value, unit):
            # Ordinary values are often near the mean, but seldom near the sum of three or more.
            rarer = 1 if self.low <= value <= self.high else 10 * self.n if self.n > 2 else 2
            return Match(min(max(unit, 2 * abs(value - self.total)) / scale / rarer, 1), True)
        # Decimals may have been cut off, and not rounded.
        within = (unit if unit < 1 else 0.5001 * unit) + 1e-12 * abs(value)
        sds = np.sqrt([variance, self.squares / self.n, variance / self.n])
        others = np.r_[variance, sds, self.n, self.low, self.high, self.high - self.low, median]
        if (main := abs(value - mean) <= within) or (np.abs(value - others) <= within).any():
            return Match(min(2 * within / scale, 1), bool(main))
        return None

    def adds_up_to(self, value: float, unit: float) -> bool:
        """A spreadsheet adds up the values that it holds, and shows each of them rounded."""
        drift = min(unit * math.sqrt(self.n), abs(value) / 1000)
        return abs(value - self.total) <= max(0.5001 * unit, drift, 1e-12 * abs(value))

    def is_far_from(self, value: float) -> bool:
        reach = 5 * (self.high - self.low)
        return not self.low - reach <= value <= self.high + reach


@dataclass
class Summaries:
    """For the `values` of the column at `index`, with the columns `beside` it to judge rows by."""

    values: Array
    index: int
    beside: Sequence[int]
    mark: str

    def count_at_foot(self, tail: Sequence[Row]) -> int:
        """How many of the last rows to leave out. `tail` holds the rows of the last values."""
        rows = tail[2:][-MOST_ROWS:]
        tally = Tally(self.values[: len(self.values) - len(rows)])
        for left, row in zip(range(len(rows), 0, -1), rows, strict=True):
            values = self.values[-left:]
            if tally.n > 1 and self._has_number(row):
                standing = stance(row, tail[:-left], self.beside)
                matches = self._matches(tally, rows[-left:])
                if _is_sure(matches, standing):
                    return left
                if _is_doubtful(matches, standing, tally.is_far_from(values[0])):
                    cause = tr("line {} may be a summary row, not an observation", row.line)
                    raise Doubt(cause, "last_row", tail[-left - 1].line, tail[-1].line)
            tally.add(values[:1])
        return 0

    def require_no_total_first(self, head: Sequence[Row], heading: int) -> None:
        if len(head) < 4 or not self._has_number(first := head[0]):
            return
        worded = stance(first, head[:0:-1], self.beside) == Stance.WORDED
        if worded or self._totals(0, Tally(self.values[1:]), first, head[:0:-1]):
            cause = tr("line {} may be a summary row, not an observation", first.line)
            raise Doubt(cause, "heading_row", head[0].line, heading)

    def require_no_subtotal(self, head: Sequence[Row]) -> None:
        """One sum among the rows may be luck. A second is not, nor is one that stands apart."""
        for at in _running_totals(self.values[: len(head)]):
            if standing := self._totals(at, Tally(self.values[:at]), head[at], head[:at]):
                rest = self.values[at + 1 : at + 1 + len(head)]
                if _running_totals(rest) or (standing >= Stance.ODD and len(rest) >= MOST_ROWS):
                    cause = tr("line {} may be a subtotal, not an observation", head[at].line)
                    raise Doubt(cause, "last_row")

    def _totals(self, at: int, tally: Tally, row: Row, others: Sequence[Row]) -> Stance | None:
        """The row's stance, if it may well be the total of `tally`."""
        if tally.n < 2 or not self._has_number(row):
            return None
        value, unit = self.values[at], last_digit(row.at(self.index), self.mark)
        if tally.low <= value <= tally.high or not tally.adds_up_to(value, unit):
            return None
        standing = stance(row, others, self.beside)
        return standing if _together([tally.match(value, unit)]) < CHANCES[standing][1] else None

    def _matches(self, tally: Tally, rows: Sequence[Row]) -> list[Match | None]:
        above, values = self.values[: -len(rows)], self.values[-len(rows) :]
        median = float(np.nanmedian(above)) if len(above) < MOST_FOR_MEDIAN else math.nan
        # Among counts written as 9.0, the last digit tells nothing.
        counts = not np.nansum(np.abs(self.values[-100:]) % 1)
        return [
            tally.match(value, 1 if counts else last_digit(row.at(self.index), self.mark), median)
            for value, row in zip(values, rows, strict=True)
            if self._has_number(row)
        ]

    def _has_number(self, row: Row) -> bool:
        return kind(row.at(self.index)) == NUMBER


def _running_totals(values: Array) -> list[int]:
    """The places of values that are the sum of the two or more before them."""
    equal = np.isclose(values[2:], np.nancumsum(values)[1:-1], rtol=1e-9, atol=0)
    return (np.flatnonzero(equal) + 2).tolist()


def _together(matches: Sequence[Match | None]) -> float:
    """Among a few small whole numbers every row is some statistic, so loose ones do not add up."""
    best, *others = sorted(match.chance for match in matches if match)
    return best * math.prod(chance for chance in others if chance < 0.03)


def _is_sure(matches: Sequence[Match | None], standing: Stance) -> bool:
    has_main = any(match and match.is_main for match in matches)
    return all(matches) and has_main and _together(matches) < CHANCES[standing][0]


def _is_doubtful(matches: Sequence[Match | None], standing: Stance, far: bool) -> bool:
    if not (first := matches[0]):  # It may be a statistic that we do not try, or a note's year.
        return standing >= Stance.APART or (standing == Stance.ODD and far)
    # It is likelier to be luck above rows that are no statistic, or as a lone minimum or sd.
    luck = 100 if not all(matches) else 1 if first.is_main or len(matches) > 1 else 30
    return _together(matches) * luck < CHANCES[standing][1]
