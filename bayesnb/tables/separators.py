"""Which separator splits a text: the one that fits its heading and makes numbers of its digits."""

import re
from collections.abc import Sequence
from itertools import groupby

from ..languages import tr
from .choices import SEPARATORS, Doubt
from .numerals import NUMBER
from .pieces import TextPiece
from .table import Table


def split_by(pieces: Sequence[TextPiece], separator: str) -> Table:
    return Table([piece._replace(separator=separator) for piece in pieces], separator)


def ranked_readings(pieces: Sequence[TextPiece]) -> list[list[Table]]:
    """The ways to split the text, best first. Those in one list are equally plausible."""
    tables, failures = [], []
    for separator in SEPARATORS.values():
        if separator.encode() in pieces[0].content:
            try:
                tables.append(split_by(pieces, separator))
            except ValueError as error:
                failures.append(error)
    tables = [table for table in tables if _splits(table)]
    most = max((len(table.valued) for table in tables), default=0)
    if failures and not most:
        raise failures[0]
    splits = {table.separator: table for table in tables}
    tables = [table for table in tables if not _glues(table, splits.get(","))]
    scores = {table: (2 * len(table.valued) > most, *_merit(table)) for table in tables}
    tables.sort(key=scores.__getitem__, reverse=True)
    return [list(equals) for _, equals in groupby(tables, scores.__getitem__)]


def which_separator(tables: Sequence[Table]) -> Doubt:
    line, options = (
        next(iter(tables[0].valued or tables[0].head)).line,
        [t.separator for t in tables],
    )
    return Doubt(tr("line {} could be split in more than one way", line), "separator", *options)


def _splits(table: Table) -> bool:
    rows = table.valued or table.head
    if table.separator == " " and any(cell.endswith(",") for row in rows for cell in row.cells):
        return False
    widths = [len(row.cells) for row in rows]
    # With no heading to go by, 4,8 above a plain 5 is a decimal comma.
    if table.separator == "," and not table.likely_heading and min(widths, default=0) == 1:
        return max(widths) > 2
    needed = len(rows) + 1 if table.separator == " " else max(len(rows), 1)
    return not table.separator or 2 * sum(width > 1 for width in widths) >= needed


def _glues(table: Table, by_commas: Table | None) -> bool:
    """Under the heading a,b the row 4,8 is two cells. Under "mass, g" it may be one."""
    if table.separator or not by_commas or not by_commas.likely_heading:
        return False
    return bool(re.search(r",\S|,$", table.row(by_commas.likely_heading).at(0)))


def _merit(table: Table) -> tuple[bool, float]:
    """Whether the line above the body fits it, and the share of its digits that are in numbers."""
    if (first := table.first_of_body) is None:
        return False, -len(table.separator or "")
    above = [row for row in table.head if row.line < first.line]
    fits = not above or not table.separator or len(above[-1].cells) > 1
    if table.separator == " " and above:
        fits = len(above[-1].cells) in (len(first.cells), len(first.cells) - 1) and fits
    digits = {True: 0, False: 0}
    for row in table.head[len(above) :]:
        for cell, found in zip(row.cells, table.kinds[row.line], strict=True):
            digits[found == NUMBER] += sum(map(str.isdigit, cell))
    return fits, digits[True] / max(sum(digits.values()), 1)
