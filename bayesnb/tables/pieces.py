"""A table comes in pieces, so that only one column of a large file is ever held as a whole."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..languages import tr
from ..numerics.checks import Array
from .choices import Doubt
from .numerals import NUMBER, kind

PIECE_BYTES, PIECE_ROWS, MOST_LINE_BYTES = 2**20, 250, 10**6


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

    def plain_numbers(self, index: int, width: int, mark: str) -> Array | None:
        """A column at speed, if each line is a row of this width with a plain number or none."""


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
            raise Doubt(tr("line {} is not valid CSV ({})", line, error), "separator") from None

    def plain_numbers(self, index: int, width: int, mark: str) -> Array | None:
        import pandas as pd  # Here, because only a large file repays the time that it takes.

        if mark == self.separator or not self._is_regular(width):
            return None
        values = pd.read_csv(
            io.BytesIO(self.content),
            sep=self.separator or "\x1f",
            decimal=mark,
            header=None,
            names=range(width),
            usecols=[index],
            na_values=["", "NA", "NaN", "N/A", "-"],
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
        )[index].to_numpy()
        if values.dtype.kind not in "if" or len(values) != len(self.lines):
            return None
        return None if np.isnan(values).any() and self._has_blank_row() else values

    def _is_regular(self, width: int) -> bool:
        """Whether each line has `width` cells, with no quote running on to the next."""
        separator = self.separator.encode()
        if separator == b" " and re.search(rb"(?m)^ | $|  ", self.content):
            return False
        others = bytes(range(256)).translate(None, separator + b'\n"')
        skeleton = self.content.translate(None, others).replace(b'""', b"")
        if b'"' in skeleton:
            skeleton = re.sub(rb'"[^"\n]*"', b"", skeleton)
        return skeleton == (separator * (width - 1) + b"\n") * len(self.lines)

    def _has_blank_row(self) -> bool:
        return bool(re.search(rb'\n[ "%b]*\n' % self.separator.encode(), b"\n" + self.content))

    def _require_no_row_inside(self, cells: list[str], line: int) -> None:
        """Ditto marks look like quotes around the rows between them."""
        for part in (part for cell in cells if "\n" in cell for part in cell.split("\n")):
            inner = part.split(self.separator or "\0")
            if (len(inner) > 1 or not self.separator) and NUMBER in map(kind, inner):
                raise ValueError(
                    tr('line {}: a " joins this row to the next, so take it out', line)
                )


def text_pieces(text: str) -> list[TextPiece]:
    """Whole lines, cut outside quotes. The first and last pieces are small, for a quick look."""
    content = text.encode(errors="replace")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    content += b"" if content.endswith(b"\n") else b"\n"
    sample = content[: PIECE_BYTES // 8]
    small = PIECE_ROWS * len(sample) // max(sample.count(b"\n"), 1)
    size = max(min(len(content) // 16, PIECE_BYTES), small)
    pieces, start, line = [], 0, 1
    while (left := len(content) - start) > 0:
        end = (
            len(content)
            if left < 3 * small
            else _cut(content, start, min(size if start else small, left - 2 * small))
        )
        piece = content[start:end]
        count = int(np.count_nonzero(np.frombuffer(piece, np.uint8) == ord("\n")))
        if len(piece) > MOST_LINE_BYTES * count or len(piece) > 3 * size + MOST_LINE_BYTES:
            raise ValueError(
                tr("a line from {} on is over 1 MB long: put one row on each line", line)
            )
        pieces.append(TextPiece(piece, range(line, line + count)))
        start, line = end, line + count
    return pieces


def _cut(content: bytes, start: int, size: int) -> int:
    end = first_end = content.index(b"\n", start + size) + 1
    quotes = content.count(b'"', start, end) if content.find(b'"', start, end) >= 0 else 0
    while quotes % 2 and end < min(first_end + size // 2, len(content)):
        start, end = end, content.index(b"\n", end) + 1
        quotes += content.count(b'"', start, end)
    return first_end if quotes % 2 else end
