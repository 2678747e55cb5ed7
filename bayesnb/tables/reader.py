"""Opening a file as people save it, and finding a named column in it."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from ..languages import tr
from ..numerics.checks import Array
from .choices import Choices
from .column import Column
from .pieces import text_pieces
from .separators import ranked_readings, split_by, which_separator
from .table import Table, plain_name
from .workbooks import OLE, ZIP, sheets

MOST_BYTES = 100_000_000


def read_column(
    path: str | PathLike[str],
    column: str,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    heading_row: int | None = None,
    last_row: int | None = None,
    where: tuple[str, str] | None = None,
) -> Array:
    """The numbers under the heading `column`, as floats, with NaN for each missing value.

    `where=(heading, label)` keeps the rows with that label under that heading.
    The other options are needed only when the file leaves them in doubt. The error then names one.
    """
    if not isinstance(column, str):
        raise ValueError(tr("column must be the heading of a column, as text, not {!r}", column))
    if where is not None and (isinstance(where, str) or [*map(type, where)] != [str, str]):
        raise ValueError(
            tr("where must be a heading and a label, both as text, not {!r:.60}", where)
        )
    choices = Choices(heading_row, last_row, separator, decimal)
    with Path(path).open("rb") as file:
        require_size(size := Path(path).stat().st_size)
        ranks = Source(file.read(size or MOST_BYTES + 1)).readings(separator)
    if sheet is not None and sheet not in (sheet_names := [table.name for table in ranks[0]]):
        raise ValueError(
            tr("sheet {!r} is not in the file; it has {}", sheet, list(filter(None, sheet_names)))
        )
    for tables in ranks:
        tables = [table for table in tables if sheet in (None, table.name)]
        if found := [(t, places) for t in tables if (places := t.find(column, heading_row))]:
            return _read_found(found, column, choices, where)
    names = [
        name
        for t in ranks[0]
        if sheet in (None, t.name)
        for name in t.names(t.heading(heading_row)).values()
    ]
    place = tr(" on sheet {!r}", sheet) if sheet else ""
    raise ValueError(tr("column {!r} is not in the file{}; it has {!r:.300}", column, place, names))


def _read_found(
    found: Sequence[tuple[Table, list[tuple[int, int]]]],
    column: str,
    choices: Choices,
    where: tuple[str, str] | None,
) -> Array:
    tables = [table for table, _ in found]
    if len(tables) > 1 and tables[0].separator is None:
        names = [table.name for table in tables]
        raise ValueError(tr("column {!r} is on each of the sheets {}: give sheet=", column, names))
    results = []
    for table, places in found:
        if len(places) > 1:
            raise ValueError(
                tr("column {!r} appears {} times: rename the others", column, len(places))
            )
        results.append(_values(Column(table, *places[0], choices), where))
    if not all(np.array_equal(results[0], other, equal_nan=True) for other in results[1:]):
        raise which_separator(tables)
    return results[0]


def _values(column: Column, where: tuple[str, str] | None) -> Array:
    if where is None:
        return column.read().values
    groups = column.groups(column.read(), where[0])
    for label, values in groups.items():
        if plain_name(label) == plain_name(where[1]):
            return values
    raise ValueError(
        tr("where: {!r} has no label {!r}; it has {!r:.300}", where[0], where[1], [*groups])
    )


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            tr("the file is over {} MB: keep only the column you need", MOST_BYTES // 10**6)
        )


class Source:
    """A file's content, as the sheets of a workbook or as text."""

    def __init__(self, content: bytes) -> None:
        require_size(len(content))
        self.is_workbook = content.startswith((ZIP, OLE))
        self._sheets = sheets(content) if self.is_workbook else {}
        self._pieces = [] if self.is_workbook else text_pieces(_text(content))

    def readings(self, separator: str | None) -> list[list[Table]]:
        """Tables in order of plausibility. Those of one rank are sheets, or rival separators."""
        if self.is_workbook:
            ranks = [[Table(pieces, None, name) for name, pieces in self._sheets.items()]]
        elif separator is None:
            ranks = ranked_readings(self._pieces)
        else:
            ranks = [[split_by(self._pieces, separator)]]
        ranks = [filled for tables in ranks if (filled := [t for t in tables if t.head])]
        if not ranks:
            raise ValueError(tr("the file is empty"))
        return ranks


def _text(content: bytes) -> str:
    from bs4 import UnicodeDammit  # Here, because `import bayesnb` should be quick.

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(
            tr("the file is neither text nor a workbook: save it as CSV (UTF-8) or xlsx")
        )
    return text
