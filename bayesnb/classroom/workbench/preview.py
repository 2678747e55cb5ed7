"""The table as it was read: its first and last rows, with each cell's fate marked."""

from html import escape

from ...languages import phrase, tr
from ...tables.column import Column, Reading
from ...tables.numerals import EMPTY, kind
from ...tables.pieces import Row
from ...tables.table import Table

FIRST_ROWS, LAST_ROWS, MOST_TITLES, MOST_LEFT_OUT, MOST_COLUMNS = 4, 2, 3, 6, 6
FATES = {
    "heading": phrase("heading"),
    "used": phrase("used"),
    "missing": phrase("missing"),
    "left-out": phrase("left out"),
}


def preview_html(column: Column, reading: Reading | None) -> str:
    rows = _rows_to_show(column, reading)
    width = max(len(row.cells) for row in rows)
    first = max(min(column.index - MOST_COLUMNS // 2, width - MOST_COLUMNS), 0)
    shown = range(first, min(first + MOST_COLUMNS, max(width, column.index + 1)))
    lines = []
    for before, row in zip([Row(0, []), *rows], rows, strict=False):
        if _has_rows_between(column.table, before.line, row.line):
            lines.append(f'<tr class="skipped"><th>⋮</th><td colspan="{len(shown)}"></td></tr>')
        cells = "".join(_cell(row.at(i), _fate(column, reading, row, i)) for i in shown)
        lines.append(f"<tr><th>{row.line}</th>{cells}</tr>")
    key = "".join(f'<span class="{fate}">{tr(word)}</span>' for fate, word in FATES.items())
    return f'<table>{"".join(lines)}</table><div class="key">{key}</div>'


def _cell(text: str, fate: str) -> str:
    shown = tr("missing") if fate == "missing" and not text else escape(text[:60])
    return f'<td class="{fate}">{shown}</td>'


def _rows_to_show(column: Column, reading: Reading | None) -> list[Row]:
    table, end = column.table, column.table.last_line
    titles = [row for row in table.head if row.line <= column.above][-MOST_TITLES:]
    last_used = reading.last_row if reading else end
    last = table.rows_before(last_used, LAST_ROWS if reading else LAST_ROWS + 3)
    left_out = [row for row in table.rows_before(end, MOST_LEFT_OUT) if row.line > last_used]
    missing = [row for row in column.head if kind(row.at(column.index)) == EMPTY][:1]
    rows = [*titles, *column.head[:FIRST_ROWS], *missing, *last, *left_out]
    return sorted({row.line: row for row in rows}.values())


def _has_rows_between(table: Table, first: int, last: int) -> bool:
    if last <= table.head[-1].line:
        return any(first < row.line < last for row in table.head)
    return last > first + 1


def _fate(column: Column, reading: Reading | None, row: Row, index: int) -> str:
    if row.line == column.heading:
        return "heading" if index == column.index else "name"
    if reading is None:
        return "unread" if index == column.index and row.line > column.above else ""
    if not column.above < row.line <= reading.last_row or not column.in_block([row]):
        return "left-out"
    if index != column.index:
        return ""
    return "missing" if kind(row.at(index)) == EMPTY else "used"
