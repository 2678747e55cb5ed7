"""The lessons as files. Running them is nbval's work, with the audit in support/nbval_audit.py."""

import re
from pathlib import Path

import nbformat
import pytest

from bayesnb.classroom import Prediction, Slide
from bayesnb.classroom.questions.lesson import Lesson

COURSE = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(COURSE.glob("*.ipynb"))
REFRESH = "run: python tests/refresh_notebooks.py"


def exercises_of(file):
    lesson = Lesson(file.stem, COURSE)
    lesson.load()
    return list(lesson.exercises.values())


@pytest.mark.parametrize("file", LESSONS[1:-1], ids=lambda file: file.stem)
def test_a_lesson_has_a_prediction_and_five_exercises_mostly_on_sliders(file):
    kinds = [type(exercise) for exercise in exercises_of(file)]
    marked = [kind for kind in kinds if kind is not Prediction]
    assert len(marked) >= 5
    assert 2 * marked.count(Slide) > len(marked)
    assert Prediction in kinds


@pytest.mark.parametrize(
    ("lesson", "title", "answer"),
    [
        (2, "Weight on the impossible", 0.1587),
        (3, "Nearly the MLE", 190),
        (3, "Ridge by a half", 0.25),
        (3, "The edge of the dead zone", 0.5),
        (4, "Work back to the prior", 0.1),
        (4, "The width by hand", 0.4082),
        (7, "Narrow enough", 1537),
    ],
)
def test_independently_computed_answers(lesson, title, answer):
    (exercise,) = (e for e in exercises_of(LESSONS[lesson]) if e.title == title)
    (key,) = exercise.answer.values() if isinstance(exercise, Slide) else [exercise.answer]
    assert key == pytest.approx(answer, abs=5e-5)


@pytest.mark.parametrize("file", LESSONS, ids=lambda file: file.stem)
def test_committed_notebooks_hold_printed_text_but_no_plots_and_link_their_neighbours(file):
    cells = nbformat.read(file, 4).cells
    for cell in cells:
        assert all(output.output_type == "stream" for output in cell.get("outputs", [])), REFRESH
        if re.search(r"^\s*print\(", cell.source, re.MULTILINE) and cell.cell_type == "code":
            assert cell.outputs and cell.execution_count, REFRESH
    index = LESSONS.index(file)
    links = set(re.findall(r"\]\((\w+\.ipynb)\)", "\n".join(cell.source for cell in cells)))
    assert {f.name for f in LESSONS[max(index - 1, 0) : index + 2] if f != file} <= links
    assert links <= {f.name for f in LESSONS}
