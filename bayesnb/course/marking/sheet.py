"""marks.csv: a row for each student."""

import csv
import io
import re
from collections.abc import Mapping

from babel.numbers import get_decimal_symbol

from ...classroom.questions.answers import Answers
from ...classroom.questions.exercises import Prediction
from ...classroom.questions.homework import FULL_MARKS, points
from ...languages import spoken, tr
from .judging import Judged

# What a spreadsheet would run as a formula, or turn into another number or a date.
NOT_LEFT_AS_TEXT = re.compile(
    r"[=+\-@].*|0\d+|\d{12,}|\d+e\d+|\d{1,4}([-/]\d{1,2}){1,2}", re.IGNORECASE | re.DOTALL
)


def marks_csv(students: list[Judged], lessons: Mapping[str, Answers]) -> bytes:
    """Points are whole numbers, so no decimal mark can be misread."""
    homework = [(lesson, name) for lesson in lessons for name in lessons[lesson].homework]
    rows: list[list[str | int]] = [
        [
            tr("name"),
            tr("id"),
            tr("points"),
            tr("out of"),
            *(f"{lesson}/{name}" for lesson, name in homework),
        ]
    ]
    rows[0] += [tr("practice exercises right"), tr("downloaded (UTC)"), tr("files"), tr("notes")]
    for judged in students:
        hand_in, found = judged.hand_in, judged.outcomes
        each = [points(found[key].standing) if key in found else 0 for key in homework]
        practice = sum(
            standing.right and not standing.solution
            for key, (exercise, standing, _) in found.items()
            if key not in homework and not isinstance(exercise, Prediction)
        )
        notes = [
            *hand_in.notes,
            *([tr("some answers are to other questions")] if judged.foreign else []),
        ]
        who = hand_in.student.name, hand_in.student.id
        whence = hand_in.time, " | ".join(hand_in.files), " | ".join(notes)
        rows.append([*who, sum(each), FULL_MARKS * len(each), *each, practice, *whence])
    # Where the comma is the decimal mark, spreadsheets expect semicolons.
    separator = ";" if get_decimal_symbol(spoken()) == "," else ","
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark.


def _as_text(cell: str | int) -> str | int:
    return (
        f"'{cell}" if isinstance(cell, str) and NOT_LEFT_AS_TEXT.fullmatch(cell.strip()) else cell
    )
