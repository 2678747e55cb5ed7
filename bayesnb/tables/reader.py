"""Finding a named column in a table as people save it: CSV, TSV, xlsx or pasted text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from os import PathLike
from pathlib import Path
from typing import Any

from ..numerics.checks import Array
from .numerals import MISSING, is_number, read_numbers

MOST_BYTES = 100_000_000
HEAD_ROWS = 200
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
FOOTER = re.compile(r"(grand )?(totals?|sum|mean|average|median|count):?", re.IGNORECASE)
COMMA_IN_HEADING = re.compile(r"(?s:.*), [^\r\n\d][^\r\n]*([\r\n]+-?\d+,\d+)+[-\d\r\n]*")

Row = Sequence[str]


def read_column(
    path: str | PathLike[str], column: str, *, decimal: str | None = None, sheet: str | None = None
) -> Array:
    """The numbers under the heading `column`, as floats, with NaN for each missing value.

    `decimal` ("." or ",") and `sheet` are needed only when the file alone leaves them in doubt.
    """
    if not isinstance(column, str):
        raise ValueError(f"column must be the heading of a column, as text, not {column!r}")
    with Path(path).open("rb") as file:
        require_size(Path(path).stat().st_size)
        tables = open_tables(file.read(MOST_BYTES + 1))
    found = [
        (table, *place)
        for table in tables
        if sheet in (None, table.name)
        for place in table.find(column)
    ]
    if not any(table.head for table in tables):
        raise ValueError("the file is empty")
    if not found:
        names = [name for table in tables for name in table.headings()[1]]
        where = f" on sheet {sheet!r}" if sheet else ""
        raise ValueError(f"column {column!r} is not in the file{where}; it has {names!r:.300}")
    if len(sheets := sorted({table.name for table, *_ in found})) > 1:
        raise ValueError(f"column {column!r} is on each of the sheets {sheets}: give sheet=")
    if len(found) > 1:
        raise ValueError(f"column {column!r} appears {len(found)} times: rename the others")
    table, header_line, index = found[0]
    return table.numbers(header_line, index, decimal)


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"the file is over {MOST_BYTES // 10**6} MB: keep only the column you need"
        )


@dataclass
class Table:
    """Rows of text that can be read again, so that only one column is ever held in memory."""

    rows: Callable[[], Iterable[Row]]
    separator: str = ""
    name: str = ""

    def __post_init__(self) -> None:
        self.head = list(islice(self._filled_rows(), HEAD_ROWS))

    def headings(self) -> tuple[int, list[str]]:
        """The header's line number and its names. Line 0 means that there is no header."""
        has_number = [any(map(is_number, row)) for _, row in self.head] + [True]
        body = next((i for i in range(len(self.head)) if has_number[i] and has_number[i + 1]), None)
        width = max((_filled(row) for _, row in self.head[body:]), default=0)
        words = [
            (line, row)
            for (line, row), numeric in zip(self.head[:body], has_number, strict=False)
            if not numeric and 2 * _filled(row) > width
        ]
        if words:
            # Titles stand above the header, and in one column nothing else tells them from it.
            line, row = max(words[:: -1 if width == 1 else 1], key=lambda found: _filled(found[1]))
        else:
            line, row = next(((n, r) for n, r in self.head if 2 * _filled(r) > width), (0, []))
            if all(is_number(cell) or not _filled([cell]) for cell in row):
                line, row = 0, [""] * len(row)
        return line, [cell.strip() or f"column {i}" for i, cell in enumerate(row, 1)]

    def find(self, column: str) -> list[tuple[int, int]]:
        """The header line and index of each column of this name, whatever its case and spacing."""
        for line, names in [self.headings(), *self.head]:
            for plain in (str.strip, _plain):
                if hits := [i for i, name in enumerate(names) if plain(name) == plain(column)]:
                    return [(line, i) for i in hits]
        return []

    def has_measurements(self, header_line: int, index: int) -> bool:
        """Whether a column holds numbers that do more than count the rows."""
        cells = [row[index] for line, row in self.head if line > header_line and index < len(row)]
        counters = [list(map(str, range(first, first + len(cells)))) for first in (0, 1)]
        return any(map(is_number, cells)) and cells not in counters

    def numbers(self, header_line: int, index: int, decimal: str | None = None) -> Array:
        header = dict(self.head).get(header_line) or self.head[0][1]
        width, lines, cells, row, notes = len(header), [], [], header, 0
        for line, row in self._filled_rows():
            if line <= header_line:
                continue
            if len(row) > width and any(row[width:]):
                raise ValueError(
                    f"line {line} has {len(row)} cells, but the first row has {width}: "
                    "name every column, and quote numbers that have a decimal comma"
                )
            lines.append(line)
            cells.append(row[index].strip() if index < len(row) else "")
            notes = notes + 1 if index and len(row) == 1 and not is_number(row[0]) else 0
        if lines and any(FOOTER.fullmatch(cell.strip()) for cell in row):
            raise ValueError(f"line {lines[-1]} is a summary row, not an observation: delete it")
        # A note under the table is not a missing value.
        del cells[len(cells) - notes :]
        neighbours = [cell for line, row in self.head if line > header_line for cell in row]
        return read_numbers(cells, lines, decimal, self.separator, neighbours)

    def _filled_rows(self) -> Iterator[tuple[int, Row]]:
        line = 0
        try:
            for line, row in enumerate(self.rows(), 1):
                if (row and row[0].strip()) or "".join(row).strip():
                    yield line, row
        except csv.Error as error:
            raise ValueError(
                f"line {line + 1} is not valid CSV ({error}): check its quotes"
            ) from None


def open_tables(content: bytes) -> list[Table]:
    """The table in a text file, or one for each sheet of a workbook."""
    require_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        return _sheets(content)
    import charset_normalizer  # Here, because `import bayesnb` should be quick.

    text = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=0.5).best()
    if text is None:
        raise ValueError("the file is neither text nor xlsx: save it as CSV (UTF-8) or xlsx")
    return [text_table(str(text))]


def pasted_table(text: str) -> Table:
    """Pasted text: a table as in a file, or bare numbers with spaces or ", " between them."""
    lines = [line for line in text.strip().strip("[]").splitlines() if line.strip()]
    rows = [re.split(r"[,;]?\s+|;", line.strip().strip(",")) for line in lines]
    words = [word for row in rows for word in row]
    if len(words) == 1 and (words[0].count(",") > 1 or "." in words[0]):
        words = words[0].split(",")
    if len(rows) > 1:
        is_table = "\t" in text or ";" in text or not all(map(is_number, words))
        if is_table or all(map(is_number, lines)) or len(words) == len(rows):
            return text_table(text)
        # Rows of one length may be columns. Only a ragged block is surely one wrapped list.
        if len(set(map(len, rows))) == 1 and not lines[0].rstrip().endswith(","):
            return Table(lambda: rows)
    return Table(lambda: ([word] for word in words))


def text_table(text: str) -> Table:
    content = text.encode(errors="replace")

    def split_by(separator: str) -> Table:
        # NUL is in no text, so it stands for "one column".
        return Table(partial(_csv_rows, content, separator or "\0"), separator)

    for separator in "\t;|,":
        try:
            table = split_by(separator)
        except ValueError:
            continue
        if _really_splits(table):
            if separator == "," and COMMA_IN_HEADING.fullmatch(text[:5000].rstrip(",\r\n")):
                raise ValueError(
                    "the commas may be decimal commas or separate two columns: "
                    "take the comma, or the space after it, out of the heading"
                )
            return table
    return split_by("")


def _csv_rows(content: bytes, separator: str) -> Iterator[Row]:
    # Unlike StringIO, this does not copy the whole text in order to read its first lines.
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _really_splits(table: Table) -> bool:
    """Whether the separator divides the header and the data, and is not just a decimal comma."""
    header_line, names = table.headings()
    body = [row for line, row in table.head if line > header_line]
    if len(names) < 2 or 2 * sum(len(row) > 1 for row in body) < len(body):
        return False
    if table.separator != ",":
        return True
    # Rows such as 4,8 are two columns only if they stand under a row of two, and all have two.
    rows = [row for _, row in reversed(table.head)]
    numbers = list(takewhile(lambda row: is_number(",".join(row)) or not _filled(row), rows))
    if not any(len(row) > 1 for row in numbers):
        return True
    if len(numbers) == len(rows) or len(rows[len(numbers)]) < 2:
        return False
    return len(numbers) < len(body) or all(len(row) > 1 for row in numbers)


def _sheets(content: bytes) -> list[Table]:
    import openpyxl  # Here, because `import bayesnb` should be quick.

    def rows(sheet: Any) -> Iterator[Row]:
        # The size that a file declares can be wrong, and would then cut rows off.
        sheet.reset_dimensions()
        for row in sheet.iter_rows(values_only=True):
            yield ["" if cell is None else _cell_text(cell) for cell in row]

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        require_size(unpacked // 5)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [Table(partial(rows, sheet), name=sheet.title) for sheet in book.worksheets]
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError(
            "the file is not a readable xlsx workbook: save it as xlsx or CSV"
        ) from None


def _cell_text(cell: Any) -> str:
    # The extra zero keeps a stored 1.234 from reading as a thousand.
    text = str(cell)
    return text + "0" if isinstance(cell, float) and re.fullmatch(r".*\.\d{3}", text) else text


def _filled(row: Row) -> int:
    return sum(cell.strip().casefold() not in MISSING for cell in row)


def _plain(name: str) -> str:
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", name)).casefold()
