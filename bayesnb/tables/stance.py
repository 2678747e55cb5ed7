"""How far a row stands apart from the rows before it, judged by its form and not by its words."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from .numerals import EMPTY, NUMBER, TEXT, is_mistyped_number, kind
from .pieces import Row


class Stance(IntEnum):
    IN_LINE = 0  # It carries on their count, their codes or their categories.
    NAMED_IN_LINE = 1  # The same, with a name of its own.
    UNKNOWN = 2
    NAMED = 3  # It has a name of its own, as they do.
    ODD = 4  # Its name breaks their pattern or is missing, or a blank row comes first.
    APART = 5  # A blank row comes first, and it has a name.
    WORDED = 6  # It has a word where they have numbers.


def stance(row: Row, others: Sequence[Row], columns: Sequence[int]) -> Stance:
    found = {_compared(row.at(i), [other.at(i) for other in others], i == 0) for i in columns}
    most = max(found, default=Stance.UNKNOWN)
    if Stance.IN_LINE in found and most <= Stance.NAMED:
        return Stance.NAMED_IN_LINE if most == Stance.NAMED else Stance.IN_LINE
    if after_gap(row, others):
        return max(most, Stance.APART if most >= Stance.NAMED else Stance.ODD)
    return most


def after_gap(row: Row, others: Sequence[Row]) -> bool:
    """Whether more blank rows come before it than come between most of the others."""
    *gaps, last = (abs(b.line - a.line) for a, b in pairwise([*others, row]))
    return last > sorted(gaps or [1])[len(gaps) // 2]


def is_wordier(cell: str, others: Sequence[str]) -> bool:
    return len(cell.split()) > max(1, *(len(other.split()) for other in others))


def _compared(cell: str, others: list[str], is_first: bool) -> Stance:
    own, kinds = kind(cell), Counter(map(kind, others))
    if own == EMPTY:
        return Stance.ODD if is_first and EMPTY not in kinds else Stance.UNKNOWN
    if own == NUMBER:
        return Stance.IN_LINE if _counts_on([*others[-3:], cell]) else Stance.UNKNOWN
    if own == TEXT and kinds[NUMBER] > 2 * kinds[TEXT] and cell not in others:
        return Stance.ODD if is_mistyped_number(cell) else Stance.WORDED
    shapes = set(map(_shape, others))
    if cell in others or (shapes == {_shape(cell)} and (len(cell) == 1 or "9" in _shape(cell))):
        return Stance.IN_LINE
    patterned = len(shapes) == 1 and len(others) > 2
    if EMPTY not in kinds and (patterned or is_wordier(cell, others)):
        return Stance.ODD
    return Stance.NAMED


def _counts_on(cells: list[str]) -> bool:
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return len(steps) == 1 and 0 not in steps and (len(cells) > 2 or steps <= {1, -1})


def _shape(label: str) -> str:
    """p7 and p12 are alike, and so are a and b."""
    return re.sub(r"[^\W\d]", "a", re.sub(r"\d+", "9", label))
