"""One column of a table, read as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise, takewhile

import numpy as np

from ..languages import tr
from ..numerics.checks import Array
from .choices import Choices, Doubt
from .decimals import with_its_mark
from .numerals import EMPTY, NUMBER, TEXT, Numerals, is_mistyped_number, kind
from .pieces import PIECE_ROWS, Piece, Row
from .stance import Stance, after_gap, is_wordier, stance
from .summaries import Summaries
from .table import Table, plain_name

TAIL_ROWS, MOST_LABELS = 40, 100


@dataclass(frozen=True)
class Reading:
    """A value for each row from the heading down to `last_row`, with NaN where it is missing."""

    values: Array
    last_row: int


class Column:
    def __init__(self, table: Table, heading: int, index: int, choices: Choices) -> None:
        self.table, self.heading, self.index, self.choices = table, heading, index, choices
        names, body = table.names(heading), table.first_of_body
        self.name = names.get(index, "")
        # The table is one block of columns. What stands beyond an empty column is not part of it.
        left = takewhile(names.__contains__, range(index - 1, -1, -1))
        self.beside = [*left, *takewhile(names.__contains__, range(index + 1, max(names) + 1))]
        self.block = [index, *self.beside]
        self.whole_width = len(self.block) == len(names)
        # With no heading, the rows start below any title.
        titles = [
            row.line
            for row in table.head
            if body and row.line < body.line and _no_value(row.at(index))
        ]
        self.above = table.last_of_heading(heading) if heading else max(titles, default=0)
        self.head = self.in_block([row for row in table.head if row.line > self.above])
        widths = [len(row.cells) for row in self.head[:1]]
        self.width = len(table.row(heading).cells) or max(widths, default=1)

    def read(self) -> Reading:
        choices = self.choices
        if choices.heading_row is None:
            self.table.require_sure_heading(self.heading, self.index)
        last_rows = self.table.rows_before(choices.last_row or self.table.last_line, TAIL_ROWS)
        tail = self.in_block([row for row in last_rows if row.line > self.above])
        if choices.last_row is None:
            tail = self._without_notes(tail)
        # Where only things beside the table fill the last rows, the tail is empty.
        end = tail[-1].line if tail else max((row.line for row in last_rows), default=0)
        head = [row for row in self.head if row.line <= end]
        if choices.separator is None and self.table.separator == ",":
            self._require_no_comma_in_numbers(head)
        beside = [row.at(index) for row in head for index in self.beside]
        read_with = partial(self._read_with, end=end)
        values, mark = with_its_mark(read_with, choices.decimal, self.table.separator, beside)
        if np.isnan(values).all():
            raise ValueError(
                tr("the column holds no numbers: code words as 0, 1, 2, or as yes and no")
            )
        summaries = Summaries(values, self.index, self.beside, mark)
        with np.errstate(all="ignore"):
            if choices.heading_row is None:
                summaries.require_no_total_first(head, self.heading)
            if choices.last_row is None:
                summaries.require_no_subtotal(head)
                kept = tail[: len(tail) - summaries.count_at_foot(tail)]
                if len(kept := self._without_blank_foot(self._without_notes(kept))) < len(tail):
                    return Reading(values[: len(kept) - len(tail)], kept[-1].line)
        return Reading(values, end)

    def groups(self, reading: Reading, by: str) -> dict[str, Array]:
        """The values, split by the column called `by`. Rows with no label come under "".

        Labels that differ only in case or spacing are one, under the first spelling.
        """
        found = [at for line, at in self.table.find(by, self.heading) if at in self.beside]
        if len(found) != 1:
            names = [self.table.names(self.heading)[at] for at in sorted(self.beside)]
            raise ValueError(
                tr("{!r} is not exactly one of the columns beside it, {!r:.300}", by, names)
            )
        rows = chain.from_iterable(piece.rows() for piece in self.table.pieces)
        places: dict[str, list[int]] = {}
        for at, row in enumerate(r for r in rows if self._holds(r, reading.last_row)):
            places.setdefault(row.at(found[0]), []).append(at)
            if len(places) > MOST_LABELS:
                raise ValueError(
                    tr("{!r} has over {} labels, so it names no groups", by, MOST_LABELS)
                )
        spellings: dict[str, str] = {}
        merged: dict[str, list[int]] = {}
        for label, indices in places.items():
            label = "" if kind(label) == EMPTY else spellings.setdefault(plain_name(label), label)
            merged.setdefault(label, []).extend(indices)
        if 2 * len(merged.get("", [])) > len(reading.values):
            raise ValueError(tr("most rows have nothing under {!r}: label every row", by))
        return {label: reading.values[np.sort(indices)] for label, indices in merged.items()}

    def _holds(self, row: Row, end: int) -> bool:
        return self.above < row.line <= end and any(map(row.at, self.block))

    def in_block(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if any(map(row.at, self.block))]

    def _without_notes(self, tail: list[Row]) -> list[Row]:
        """Notes come after the last row with a value, and begin with a row that reads as one."""
        valued = [
            i for i, row in enumerate(tail) if not all(_no_value(row.at(c)) for c in self.block)
        ]
        for at in range(max(valued, default=len(tail)) + 1, len(tail)):
            if self._is_note(tail[at], tail[:at]):
                return tail[:at]
        return tail

    def _without_blank_foot(self, tail: list[Row]) -> list[Row]:
        """Summaries of other columns leave this one blank, and are not missing values."""
        filled = [at for at, row in enumerate(tail) if row.at(self.index)]
        for at in range(max(filled, default=len(tail)) + 1, len(tail)):
            if stance(tail[at], tail[:at], self.beside) >= Stance.APART:
                return tail[:at]
        return tail

    def _is_note(self, row: Row, above: list[Row]) -> bool:
        """A name with nothing beside it is an observation, and so is "about 5" in a lone column."""
        first = min(index for index in self.block if row.at(index))
        if after_gap(row, above):
            return True
        if first != self.index and any(map(str.isdigit, row.at(self.index))):
            return False
        if first != self.index and self.table.form.get(first, TEXT) != TEXT:
            return True
        if not self.beside and any(map(str.isdigit, row.at(first))):
            return False
        return is_wordier(row.at(first), [other.at(first) for other in above])

    def _read_with(self, numerals: Numerals, end: int) -> Array:
        values, filled = np.empty(max(end - self.above, 0)), 0
        for piece in self.table.pieces:
            if piece.lines.start <= end:
                run = self._read_piece(piece, numerals, end)
                values[filled : filled + len(run)] = run
                filled += len(run)
        return values[:filled]

    def _read_piece(self, piece: Piece, numerals: Numerals, end: int) -> Array:
        inside = self.above < piece.lines.start and piece.lines[-1] < end
        if inside and len(piece.lines) > 4 * PIECE_ROWS and self.index < self.width:
            plain = piece.plain_numbers(self.index, self.width, numerals.mark)
            # An empty cell is a missing value only if its row has something else in the block.
            if plain is not None and (self.whole_width or not np.isnan(plain).any()):
                return numerals.take(piece.lines, plain)
        lines, cells = [], []
        for row in piece.rows():
            if self._holds(row, end):
                if len(row.cells) != self.width:
                    self._require_aligned(row)
                lines.append(row.line)
                cells.append(row.at(self.index))
        return numerals.read(lines, cells)

    def _require_aligned(self, row: Row) -> None:
        """A row of another length than the heading may have its cells under the wrong names."""
        extra, separator = row.cells[self.width :], self.table.separator
        cause = tr(
            "line {} has {} cells, but the first row has {}", row.line, len(row.cells), self.width
        )
        if separator == " ":
            raise ValueError(tr("{}: write NA for a missing value, and put names in quotes", cause))
        if not extra or (any(extra) and not extra[0]):
            return
        if separator == "\t" and any(len(other.cells) == self.width for other in self.head):
            return
        if any(extra):
            raise ValueError(
                tr("{}: name every column, and quote numbers that have a comma", cause)
            )
        if self.choices.separator is None:
            raise Doubt(tr("{}, so they may have slipped", cause), "separator", separator)

    def _require_no_comma_in_numbers(self, head: list[Row]) -> None:
        """Among rows of unequal length, 1,200 in a longer one may be a single number."""
        rows = [row for row in head if NUMBER in map(kind, row.cells)]
        shortest = min((len(row.cells) for row in rows), default=0)
        for row in rows:
            if shortest < len(row.cells) <= self.width:
                for pair in map(",".join, pairwise(row.cells[: self.index + 2])):
                    if kind(pair) == NUMBER and pair[0] != "," != pair[-1]:
                        cause = tr("line {}: {!r} could be one number or two cells", row.line, pair)
                        raise Doubt(cause, "separator", ",")


def _no_value(cell: str) -> bool:
    """Blank, or words. A mark for a missing value, or a slip for a number, is an observation."""
    return not cell or (kind(cell) == TEXT and not is_mistyped_number(cell))
