"""What a cell holds: a number with a decimal point or comma, yes or no, text, or nothing."""

import re
from collections.abc import Sequence

import numpy as np

from ..languages import phrase, tr
from ..numerics.checks import Array

NUMBER, ANSWER, TEXT, EMPTY = "number", "answer", "text", "empty"
ADVICE = phrase("mend it, or set the heading row or the last row")
SPACES = " '’\u00a0\u202f"
ANSWERS = dict.fromkeys(["yes", "true", "sí", "si\u0301", "si", "verdadero"], 1.0)
ANSWERS |= dict.fromkeys(["no", "false", "falso"], 0.0)
# Bare punctuation, a spreadsheet's error code, or an abbreviation that programs write.
MISSING = re.compile(
    r"[-–—?.*\s]*|#[a-z/0¡¿]+[!?]|#?n/[ad]|<?na>?|nan|null|none|n\.[ad]\.|s/d", re.I
)


def _pattern(point: str, group: str) -> re.Pattern[str]:
    plain = rf"(?:[0-9]+(?:[{point}][0-9]*)?|[{point}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{group}{SPACES}][0-9]{{3}})+(?:[{point}][0-9]*)?"
    return re.compile(rf"[-+−]?(?:{plain}|{grouped})")


STYLES = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {
    ".": str.maketrans("−", "-", "," + SPACES),
    ",": str.maketrans("−,", "-.", "." + SPACES),
}


class Stored(str):
    """A number that a workbook holds as one, so that its decimal mark is not in doubt."""


def marks_that_fit(cell: str) -> list[str]:
    return [mark for mark, style in STYLES.items() if style.fullmatch(cell)]


def kind(cell: str) -> str:
    if STYLES["."].fullmatch(cell) or STYLES[","].fullmatch(cell):
        return NUMBER
    if cell.casefold() in ANSWERS:
        return ANSWER
    return EMPTY if MISSING.fullmatch(cell) else TEXT


def is_mistyped_number(cell: str) -> bool:
    """Such as 5.1x, ~5, l71.2 or a formula, but not a name such as x1 or PM2.5."""
    return bool(re.match(r"\W*\d|\w\d+[.,]\d|=", cell))


def last_digit(cell: str, mark: str) -> float:
    """The place value of a number's last written digit."""
    written = cell if isinstance(cell, Stored) else cell.translate(TO_PYTHON[mark])
    digits, _, power = written.lower().partition("e")
    return float(f"1e{int(power or 0) - len(digits.partition('.')[2])}")


class Numerals:
    """Reads a column with one decimal mark, a run of cells at a time, and notes what it meets.

    `marked` is whether a point or comma was met at all. `fraction` and `grouped` are whether one
    was surely a decimal mark, or surely thousands. `either` is a line and cell read as thousands
    that the other mark would read too. `measured` is the first line with a value besides 0 and 1.
    """

    def __init__(self, mark: str) -> None:
        self.mark, self.group = mark, "," if mark == "." else "."
        self.marked = self.fraction = self.grouped = False
        self.either: tuple[int, str] | None = None
        self.answer: tuple[int, str] | None = None
        self.failed_at = self.measured = 0

    def read(self, lines: Sequence[int], cells: list[str]) -> Array:
        return self._checked(lines, np.array(list(map(self._one, lines, cells)), dtype=float))

    def take(self, lines: Sequence[int], values: Array) -> Array:
        """Plain numbers, with no thousands, that were read in one go."""
        self.marked = self.marked or values.dtype.kind == "f"
        self.fraction = self.fraction or bool((values > np.floor(values)).any())
        return self._checked(lines, values)

    def _checked(self, lines: Sequence[int], values: Array) -> Array:
        if not self.measured and (others := ~np.isin(values, (0, 1)) & ~np.isnan(values)).any():
            self.measured = lines[int(others.argmax())]
        if np.isinf(values).any():
            self._refuse(lines[int(np.isinf(values).argmax())], "the number is too large")
        if self.answer and self.measured:
            line, word = self.answer
            self._refuse(line, f"{word!r} stands among measurements, as on line {self.measured}")
        return values

    def _one(self, line: int, cell: str) -> float:
        if isinstance(cell, Stored):
            return float(cell)
        if STYLES[self.mark].fullmatch(cell := cell.strip()):
            self._note_marks(line, cell)
            return float(cell.translate(TO_PYTHON[self.mark]))
        if (found := kind(cell)) == NUMBER:
            self._refuse(line, tr("{!r} does not use the decimal mark {!r}", cell[:40], self.mark))
        if found == TEXT:
            self._refuse(line, tr("{!r} is not a number: {}", cell[:40], tr(ADVICE)))
        if found == ANSWER:
            self.answer = self.answer or (line, cell)
        return ANSWERS.get(cell.casefold(), np.nan)

    def _note_marks(self, line: int, cell: str) -> None:
        self.fraction = self.fraction or self.mark in cell
        self.marked = self.marked or self.fraction or self.group in cell
        if self.group in cell and STYLES[self.group].fullmatch(cell):
            self.either = self.either or (line, cell)
        elif self.group in cell:
            self.grouped = True

    def _refuse(self, line: int, cause: str) -> None:
        self.failed_at = line
        raise ValueError(tr("line {}: {}", line, cause))
