"""Numbers as people write them, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

import numpy as np

from ..numerics.checks import Array

MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", "?", "."}
YES_NO = {"true": "1", "yes": "1", "false": "0", "no": "0"}
NOT_A_NUMBER = "is not a number: remove units and notes, and code words as 0, 1, 2"
SPACES = " '’\u00a0\u202f"


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}{SPACES}][0-9]{{3}})+)"
    return re.compile(rf"[-+−]?(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)(?:[eE][-+]?[0-9]+)?")


STYLES = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {
    ".": str.maketrans("−", "-", "," + SPACES),
    ",": str.maketrans("−,", "-.", "." + SPACES),
}


def is_number(text: str) -> bool:
    text = text.strip()
    return text.casefold() in YES_NO or any(style.fullmatch(text) for style in STYLES.values())


def read_numbers(
    cells: Sequence[str],
    lines: Sequence[int],
    decimal: str | None,
    separator: str,
    neighbours: Sequence[str],
) -> Array:
    """One column's cells as floats. `neighbours`, from the same table, can settle the mark."""
    if decimal not in (None, *STYLES):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    words = dict.fromkeys(MISSING, "nan") | YES_NO
    cells = list(map(words.get, map(str.casefold, cells), cells))
    if cells.count("nan") == len(cells):
        raise ValueError(
            "the column holds no numbers: give numbers alone, and code words as 0, 1, 2"
        )
    text = "\n".join(cells)
    values = _plain_numbers(text, cells, decimal)
    if values is None:
        mark = _decimal_mark(cells, lines, decimal, separator, neighbours)
        values = np.array(text.translate(TO_PYTHON[mark]).split("\n"), dtype=float)
    if np.isinf(values).any():
        raise ValueError(f"line {lines[int(np.isinf(values).argmax())]}: the number is too large")
    return values


def _plain_numbers(text: str, cells: Sequence[str], decimal: str | None) -> Array | None:
    """The usual case, quickly: no thousands, and one mark that an early cell shows is decimal."""
    mark, other = (",", ".") if "," in text else (".", ",")
    shown = mark not in text or any(map(STYLES[mark].fullmatch, _unfit(other, cells[:200])))
    if not shown or decimal == other or re.search(rf"[^-+0-9eEna\n{mark}]", text):
        return None
    try:
        values = np.array(text.replace(",", ".").split("\n"), dtype=float)
    except ValueError:
        return None
    return values if len(values) == len(cells) else None


def _unfit(mark: str, cells: Iterable[str]) -> Iterator[str]:
    return filterfalse(STYLES[mark].fullmatch, cells)


def _decimal_mark(
    cells: Sequence[str],
    lines: Sequence[int],
    decimal: str | None,
    separator: str,
    neighbours: Sequence[str],
) -> str:
    present = [cell for cell in cells if cell != "nan"]
    marks = [decimal] if decimal else list(STYLES)
    if decimal is None and "," not in (everything := "".join(present)):
        marks = marks if separator == ";" and "." in everything else ["."]
    fitting = [mark for mark in marks if all(map(STYLES[mark].fullmatch, present))]
    if not fitting and decimal is None and all(map(STYLES[","].fullmatch, present)):
        fitting = [","]
    if not fitting:
        mark = max(marks, key=lambda mark: sum(1 for c in present if STYLES[mark].fullmatch(c)))
        bad = next(_unfit(mark, present))
        cause = f"does not use the decimal mark {mark!r}" if is_number(bad) else NOT_A_NUMBER
        raise ValueError(f"line {lines[cells.index(bad)]}: {bad[:40]!r} {cause}")
    return fitting[0] if len(fitting) == 1 else _settle(present, separator, neighbours)


def _settle(present: Sequence[str], separator: str, neighbours: Sequence[str]) -> str:
    """The decimal mark of a column such as 1,234 and 5,678, which reads well both ways."""
    example = next(cell for cell in present if "," in cell or "." in cell)
    fits = ([m for m in STYLES if STYLES[m].fullmatch(cell.strip())] for cell in neighbours)
    if len(shown := {marks[0] for marks in fits if len(marks) == 1}) == 1:
        return shown.pop()
    if separator == ";" and "," in example:
        return ","
    raise ValueError(
        f"{example!r} could be thousands or a decimal: "
        'choose the decimal mark (in Python, decimal="." or decimal=",")'
    )
