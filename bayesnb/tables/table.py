"""A sheet, or text split by one separator, and the layout that its first rows show."""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice, takewhile

from .choices import Doubt
from .numerals import ANSWER, EMPTY, NUMBER, TEXT, is_mistyped_number, kind
from .pieces import Piece, Row

HEAD_ROWS = 200


class Table:
    """`separator` is None for a sheet, and "" for text in one column."""

    def __init__(self, pieces: Sequence[Piece], separator: str | None, name: str = "") -> None:
        self.pieces, self.separator, self.name = pieces, separator, name
        self.head = list(islice(chain.from_iterable(p.rows() for p in pieces), HEAD_ROWS))
        self.kinds = {row.line: list(map(kind, row.cells)) for row in self.head}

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
                raise Doubt(f"line {line} has a number above the heading", "heading_row")
        if heading or not (first := self.first_of_body):
            return
        cells = [first.at(at) for at, usual in self.form.items() if usual == NUMBER]
        below = [row.at(at) for row in self.valued[1:2] for at in self.form]
        years = len(cells) > 1 and all(map(_is_year, cells)) and not any(map(_is_year, below))
        if years or TEXT in map(kind, cells):
            cause = f"line {first.line} could be the heading or data"
            raise Doubt(cause, "heading_row", first.line, 0)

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
            for plain in (str.strip, _plain):
                if hits := [
                    i for i, name in names.items() if name and plain(name) == plain(column)
                ]:
                    return [(line, index) for index in hits]
        return []

    def holds_measurements(self, heading: int, index: int) -> bool:
        """Whether a column holds values that do more than count the rows."""
        cells = [row.at(index) for row in self.valued if row.line > heading]
        numbers = [cell for cell in cells if kind(cell) in (NUMBER, ANSWER)]
        counters = [list(map(str, range(first, first + len(numbers)))) for first in (0, 1)]
        return 2 * len(numbers) > sum(map(bool, cells)) and numbers not in counters


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def _plain(name: str) -> str:
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", name)).casefold()
