"""A sheet, or text split by one separator, and the layout that its first rows show."""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice, takewhile

from ..languages import tr
from .choices import Doubt
from .numerals import ANSWER, EMPTY, NUMBER, TEXT, is_mistyped_number, kind
from .pieces import Piece, Row

HEAD_ROWS = 200


class Table:
    """`separator` is None for a sheet, and "" for text in one column."""

    def __init__(self, pieces: Sequence[Piece], separator: str | None, name: str = "") -> None:
        self.pieces, self.separator, self.name = pieces, separator, name
        self.head = list(islice(chain.from_iterable(p.rows() for p in pieces), HEAD_ROWS))
        if separator == " ":
            self._make_room_for_row_numbers()
        self.kinds = {row.line: list(map(kind, row.cells)) for row in self.head}

    def _make_room_for_row_numbers(self) -> None:
        """R and pandas print a number before each row, and nothing above it."""
        heading, *rows = self.head or [Row(0, [])]
        numbered = len(rows) > 1 and _counts_rows([row.at(0) for row in rows])
        if numbered and all(len(row.cells) == len(heading.cells) + 1 for row in rows):
            self.head[0] = Row(heading.line, ["", *heading.cells])

    @property
    def last_line(self) -> int:
        return self.pieces[-1].lines[-1]

    def heading(self, chosen: int | None) -> int:
        return self.likely_heading if chosen is None else chosen

    def rows_before(self, end: int, count: int) -> list[Row]:
        """The last `count` rows up to the line `end`."""
        rows: list[Row] = []
        for piece in reversed(self.pieces):
            if len(rows) < count and piece.lines.start <= end:
                rows[:0] = deque(takewhile(lambda row: row.line <= end, piece.rows()), count)
        return rows[-count:]

    def row(self, line: int) -> Row:
        found = self.rows_before(line, 1) if line not in self.kinds else self.head
        return next((row for row in found if row.line == line), Row(line, []))

    @cached_property
    def valued(self) -> list[Row]:
        """The first rows that hold a number, or a yes or no."""
        return [row for row in self.head if {NUMBER, ANSWER} & set(self.kinds[row.line])]

    @cached_property
    def form(self) -> dict[int, str]:
        """The usual kind of each column that a good share of those rows fill."""
        columns: dict[int, Counter[str]] = {}
        for row in self.valued:
            for index, found in enumerate(self.kinds[row.line]):
                if found != EMPTY:
                    columns.setdefault(index, Counter())[found] += 1
        usual = {
            i: seen for i, seen in sorted(columns.items()) if 2 * seen.total() > len(self.valued)
        }
        return {
            i: max(seen, key=lambda k: (seen[k], k != TEXT))
            for i, seen in (usual or columns).items()
        }

    @cached_property
    def first_of_body(self) -> Row | None:
        """The first row with a value, or a slip for one, in a column of values."""
        for row in self.head:
            for index, usual in self.form.items():
                cell = row.at(index)
                if usual != TEXT and (kind(cell) == usual or is_mistyped_number(cell)):
                    return row
        return None

    @cached_property
    def likely_heading(self) -> int:
        """The line of the last full row of words above the body, or 0 if there is none."""
        body = self.first_of_body
        above = (
            [row for row in self.head if body and row.line < body.line] if body else self.head[:1]
        )
        named = {row.line: sum(kind(row.at(i)) != EMPTY for i in self.form or [0]) for row in above}
        line = max(reversed(named), key=named.__getitem__, default=0)
        # A title fills one cell, and a row whose values are all missing has no name over them.
        over_values = any(self.row(line).at(i) for i, usual in self.form.items() if usual != TEXT)
        enough = 2 * named.get(line, 0) > len(self.form) or not self.row(line).at(0)
        return line if not body or (over_values and enough) else 0

    def require_sure_heading(self, heading: int, index: int) -> None:
        """Ask if numbers stand right above the heading, or if a first row of data may be one."""
        for line in takewhile(self.kinds.__contains__, range(heading - 1, 0, -1)):
            if kind(self.row(line).at(index)) == NUMBER:
                raise Doubt(tr("line {} has a number above the heading", line), "heading_row")
        if heading or not (first := self.first_of_body):
            return
        cells = [first.at(at) for at, usual in self.form.items() if usual == NUMBER]
        if TEXT in map(kind, cells) or self._numbers_are_names(first, cells):
            later = (row for row in self.head if row.line > first.line and self.is_all_words(row))
            line = next(later, first).line
            raise Doubt(tr("line {} could be the heading or data", line), "heading_row", line, 0)

    def _numbers_are_names(self, first: Row, cells: list[str]) -> bool:
        """Years over values that are not, a count across the columns, or a blank corner."""
        below = self.valued[1:]
        values = [row.at(at) for row in below for at, usual in self.form.items() if usual == NUMBER]
        if not cells or not below:
            return False
        if all(map(_is_year, cells)) and not any(map(_is_year, values)):
            return len(self.form) > 1
        corner = not first.at(0) and all(row.at(0) for row in below)
        return corner or (len(cells) > 2 and _counts_rows(cells))

    def require_one_heading(self) -> None:
        """Of two full rows of words, the first may be a title, or the second units or a slip."""
        row, above = self.row(line := self.likely_heading), self.row(line - 1)
        if len(self.form) > 1:
            rival = all(above.at(at) or not row.at(at) for at in self.form)
        else:
            rival = bool(above.cells) and any(map(str.isdigit, "".join(row.cells)))
        if line and rival:
            cause = tr("line {} or line {} could be the heading", line - 1, line)
            raise Doubt(cause, "heading_row", line - 1, line)

    def is_all_words(self, row: Row) -> bool:
        """Whether it has a word, and no number, in every column of values."""
        cells = [row.at(at) for at, usual in self.form.items() if usual != TEXT]
        return all(kind(cell) == TEXT and not is_mistyped_number(cell) for cell in cells)

    def last_of_heading(self, heading: int) -> int:
        """A row of units can be told from a slip only if it stands over several columns."""
        several = sum(usual != TEXT for usual in self.form.values()) > 1
        return heading + 1 if several and self.is_all_words(self.row(heading + 1)) else heading

    def names(self, heading: int) -> dict[int, str]:
        """The columns under this line. One with no name is called "column 3"."""
        row = self.row(heading)
        indices = {*self.form, *(index for index, cell in enumerate(row.cells) if cell)}
        if not heading:
            indices |= {i for r in self.valued for i in range(len(r.cells)) if r.at(i)}
        return {index: row.at(index) or f"column {index + 1}" for index in sorted(indices)}

    def find(self, column: str, heading: int | None) -> list[tuple[int, int]]:
        """The heading line and index of each column of this name, whatever its case and spacing."""
        others = [row.line for row in self.head] if heading is None else []
        for line in [self.heading(heading), *others]:
            named = self.names(line) if line == self.likely_heading or not others else None
            names = named or dict(enumerate(self.row(line).cells))
            for plain in (str.strip, plain_name):
                if hits := [
                    i for i, name in names.items() if name and plain(name) == plain(column)
                ]:
                    return [(line, index) for index in hits]
        return []

    def promise(self, heading: int, index: int) -> tuple[bool, bool]:
        """Whether a column does more than count the rows, and whether it mostly holds values."""
        cells = [row.at(index) for row in self.valued if row.line > heading]
        values = [cell for cell in cells if kind(cell) in (NUMBER, ANSWER)]
        return not _counts_rows(values), 2 * len(values) > sum(map(bool, cells))


def _counts_rows(cells: list[str]) -> bool:
    counters = [list(map(str, range(first, first + len(cells)))) for first in (0, 1)]
    return bool(cells) and [cell.rstrip(".") for cell in cells] in counters


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def plain_name(name: str) -> str:
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", name)).casefold()
