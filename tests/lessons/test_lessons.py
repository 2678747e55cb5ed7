"""The lessons as files. Running them is nbval's work, with the audit in support/nbval_audit.py."""

import re
from pathlib import Path

import nbformat
import pytest

from bayesnb.classroom import Code, Find, Prediction, Slide
from bayesnb.classroom.questions.lesson import Lesson

COURSE = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(COURSE.glob("*.ipynb"))
TAUGHT = [file for file in LESSONS if file.stem[:2] not in ("00", "09")]
REFRESH = "run: python tests/refresh_notebooks.py"


def exercises_of(file):
    lesson = Lesson(file.stem, COURSE)
    lesson.load()
    return list(lesson.exercises.values())


@pytest.mark.parametrize("file", TAUGHT, ids=lambda file: file.stem)
def test_a_lesson_has_a_prediction_a_function_and_five_exercises_mostly_on_sliders(file):
    kinds = [type(exercise) for exercise in exercises_of(file)]
    marked = [kind for kind in kinds if kind not in (Prediction, Code)]
    assert len(marked) >= 5
    assert 2 * (marked.count(Slide) + marked.count(Find)) > len(marked)
    assert {Prediction, Code} <= set(kinds)


def test_each_lesson_has_homework_mostly_on_sliders():
    kinds = []
    for file in TAUGHT:
        (lesson := Lesson(file.stem, COURSE)).load()
        assert len(lesson.answers.homework) >= 2
        kinds += [type(work.for_seed("")) for work in lesson.answers.homework.values()]
    assert 2 * kinds.count(Slide) > len(kinds)


@pytest.mark.parametrize(
    ("lesson", "title", "answer"),
    [
        (2, "Weight on the impossible", 0.1587),
        (3, "Nearly the MLE", 190),
        (3, "Ridge's toll", 0.5),
        (3, "The lasso's toll", 0.2),
        (4, "Work back to the prior", 0.1),
        (4, "The width by hand", 0.3333),
        (7, "Narrow enough", 1537),
    ],
)
def test_independently_computed_answers(lesson, title, answer):
    (exercise,) = (e for e in exercises_of(LESSONS[lesson]) if e.title == title)
    (key,) = exercise.answer.values() if isinstance(exercise, Slide) else [exercise.answer]
    assert key == pytest.approx(answer, abs=5e-5)


@pytest.mark.parametrize("file", LESSONS, ids=lambda file: file.stem)
def test_committed_notebooks_hold_printed_text_and_stills_and_link_their_neighbours(file):
    cells = nbformat.read(file, 4).cells
    assert file.stat().st_size < 400_000
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        kinds = [output.get("name") or output.metadata.get("bayesnb") for output in cell.outputs]
        if re.search(r"Explorer[.(]|Workbench\(", cell.source):
            assert kinds == ["still"] and "still" in cell.outputs[0].data["text/plain"], REFRESH
        elif "print(" in cell.source and "All set" not in cell.source:
            assert kinds == ["stdout"] and cell.execution_count, REFRESH
        else:
            assert kinds == [], REFRESH
    index = LESSONS.index(file)
    links = set(re.findall(r"\]\((\w+\.ipynb)\)", "\n".join(cell.source for cell in cells)))
    assert {f.name for f in LESSONS[max(index - 1, 0) : index + 2] if f != file} <= links
    assert links <= {f.name for f in LESSONS}
