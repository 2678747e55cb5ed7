"""Pasted text: a table as in a file, or a list of numbers written along lines."""

import re

from .numerals import NUMBER, kind


def as_file(text: str) -> tuple[str, str | None]:
    """The text with a list put one number to a line, and its separator if pasting settles it."""
    lines = [line.strip() for line in text.strip().strip("[]").splitlines() if line.strip()]
    rows = [re.split(r"[,;]?\s+|;", line.strip(",")) for line in lines]
    words = [word for row in rows for word in row]
    if len(words) == 1 and (words[0].count(",") > 1 or "." in words[0]):
        words = words[0].split(",")
    numbers = all(kind(word) == NUMBER for word in words)
    # A spreadsheet pastes its columns with tabs, so 4,8 on a line of its own is one number.
    if len(rows) > 1 and numbers and len(words) == len(rows):
        return text, ""
    # Rows of one length may be columns. A list that has wrapped ends short, or in commas.
    lengths = [len(row) for row in rows]
    wrapped = (
        numbers
        and not re.search("[\t;]", text)
        and len(rows) > 1
        and (lines[0].endswith(",") or lengths[-1] < min(lengths[:-1]))
    )
    if len(rows) == 1 or wrapped:
        return "\n".join(words), ""
    return text, None
