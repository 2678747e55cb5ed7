"""A table comes in pieces, so that only one column of a large file is ever held as a whole."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from .choices import Doubt
from .numerals import NUMBER, kind

PIECE_BYTES, PIECE_ROWS, MOST_LINE_BYTES = 2**16, 250, 10**6


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Piece(Protocol):
    @property
    def lines(self) -> range: ...

    def rows(self) -> Iterator[Row]:
        """The rows that are not blank, with their cells stripped."""

    def column(self, index: int, width: int) -> list[str] | None:
        """A cell for each line, quickly, if every line is plainly a row of this width."""


class TextPiece(NamedTuple):
    content: bytes
    lines: range
    separator: str = ""

    def rows(self) -> Iterator[Row]:
        text, line = self.content.decode(), self.lines.start
        if self.separator == " ":
            text = re.sub(r"(?m) +$", "", text)
        # NUL is in no text, so it stands for "one column".
        dialect: Any = dict(delimiter=self.separator or "\0", strict=bool(self.separator))
        reader = csv.reader(io.StringIO(text), skipinitialspace=True, **dialect)
        try:
            for cells in reader:
                if self.lines.start + reader.line_num > line + 1:
                    self._require_no_row_inside(cells, line)
                if any(cells := [cell.strip() for cell in cells]):
                    yield Row(line, cells)
                line = self.lines.start + reader.line_num
        except csv.Error as error:
            raise Doubt(f"line {line} is not valid CSV ({error})", "separator") from None

    def column(self, index: int, width: int) -> list[str] | None:
        separator = self.separator.encode()
        others = bytes(range(256)).translate(None, separator + b'\n"')
        skeleton = self.content.translate(None, others).replace(b'""', b"")
        if skeleton != (separator * (width - 1) + b"\n") * len(self.lines):
            return None
        text, between = self.content.decode().replace('"', ""), self.separator or "\n"
        cells = text[:-1].replace("\n", between).split(between)
        if self.separator == " " and "" in cells:
            return None
        cells = cells[index::width]
        if "" in cells and b"\n\n" in b"\n" + self.content.translate(None, separator + b' "'):
            return None
        return cells

    def _require_no_row_inside(self, cells: list[str], line: int) -> None:
        """Ditto marks look like quotes around the rows between them."""
        for part in (part for cell in cells if "\n" in cell for part in cell.split("\n")):
            inner = part.split(self.separator or "\0")
            if (len(inner) > 1 or not self.separator) and NUMBER in map(kind, inner):
                raise ValueError(f'line {line}: a " joins this row to the next, so take it out')


def text_pieces(text: str) -> list[TextPiece]:
    """Whole lines, cut outside quotes. The last piece is never a short one."""
    content = text.encode(errors="replace")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    content += b"" if content.endswith(b"\n") else b"\n"
    sample = content[:MOST_LINE_BYTES]
    size = max(PIECE_BYTES, PIECE_ROWS * len(sample) // max(sample.count(b"\n"), 1))
    pieces, start, line = [], 0, 1
    while start < len(content):
        end = len(content) if len(content) < start + 2 * size else _cut(content, start, size)
        count = content.count(b"\n", start, end)
        if end - start > MOST_LINE_BYTES * count or end - start > 2 * size + MOST_LINE_BYTES:
            raise ValueError(f"a line from {line} on is over 1 MB long: put one row on each line")
        pieces.append(TextPiece(content[start:end], range(line, line + count)))
        start, line = end, line + count
    return pieces


def _cut(content: bytes, start: int, size: int) -> int:
    end = first_end = content.index(b"\n", start + size) + 1
    quotes = content.count(b'"', start, end)
    while quotes % 2 and end < min(first_end + size // 2, len(content)):
        start, end = end, content.index(b"\n", end) + 1
        quotes += content.count(b'"', start, end)
    return first_end if quotes % 2 else end
