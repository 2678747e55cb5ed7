"""Pasted text: a table as in a file, or a list of numbers written along lines."""

import re

from ..languages import tr
from .choices import Choices
from .numerals import EMPTY, NUMBER, kind

# What Python and R print around a list: [4, 5], c(4, 5), and [1] at the start of each line.
BRACKETS = re.compile(r"(?m)^ *\[\d+\] +(?=\S)|\A\s*(?:c?\(|\[)(?=(?s:.*)[])]\s*\Z)")


def as_file(text: str) -> tuple[str, Choices]:
    """The text with a list put one number to a line, and the choices that pasting settles."""
    bare, brackets = BRACKETS.subn("", text)
    lines = [line.strip() for line in bare.rstrip("]) \n" if brackets else None).splitlines()]
    lines = [line for line in lines if line]
    # A spreadsheet pastes its columns with tabs, so 4,8 on a line of its own is one number.
    if (
        len(lines) > 1
        and not brackets
        and all(_is_value(line) and line[-1] != "," for line in lines)
    ):
        return text, Choices(separator=None if any(" " in line for line in lines) else "")
    between = _list_separator("\n".join(lines))
    rows = [re.split(between, line.rstrip(",;")) for line in lines]
    items = [item for row in rows for item in row]
    # Rows of one length may be columns. A list that has wrapped ends short, or in commas.
    ragged = len(rows) > 1 and (lines[0].endswith(",") or len(rows[-1]) < min(map(len, rows[:-1])))
    wrapped = ragged and all(map(_is_value, items)) and not re.search("[\t;]", bare)
    if len(rows) > 1 and not (wrapped or brackets):
        return text, Choices()
    with_commas = [item for item in items if "," in item]
    if between.startswith(",") and 0 < 2 * len(with_commas) <= len(items):
        raise ValueError(
            tr("{!r} could be one number or two: part the list with ;", with_commas[0][:40])
        )
    decimal = "." if between.startswith(",") and not with_commas else None
    return "\n".join(items), Choices(separator="", decimal=decimal)


def _list_separator(text: str) -> str:
    """The pattern of the strongest mark in it. Spaces within an item may then be thousands."""
    if ";" in text:
        return "; *"
    if ", " in text:
        return ", +"
    if not re.search(r"\s", text) and (text.count(",") > 1 or "." in text):
        return ","
    return "[ \t]+"


def _is_value(item: str) -> bool:
    return kind(item) in (NUMBER, EMPTY)
