"""Every lesson from a fresh kernel: explorers swept, exercises solved and prose checked."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import nbformat
import pytest
from sweep import run_and_audit

from bayesnb.handout import copy_course
from bayesnb.server import is_live

TESTS = Path(__file__).parent
COURSE = TESTS.parent / "notebooks"
LESSONS = sorted(COURSE.glob("*.ipynb"))
REFRESH = "run: python tests/refresh_notebooks.py"
each_lesson = pytest.mark.parametrize("file", LESSONS, ids=lambda file: file.stem)


@pytest.fixture(scope="module")
def report_on(tmp_path_factory):
    """Audits run on a copy, since checking an answer saves it."""
    folder = tmp_path_factory.mktemp("course")
    copy_course(folder)
    return cache(lambda file: run_and_audit(folder / file.name, TESTS))


@each_lesson
def test_explorers_and_exercises(file, report_on):
    report = report_on(file)
    assert report["faults"] == []
    assert report["explorers"] >= 1
    if file not in (LESSONS[0], LESSONS[-1]):
        marked = [kind for kind in report["kinds"] if kind != "Prediction"]
        assert len(marked) >= 5
        assert 2 * marked.count("Slide") > len(marked)
        assert "Prediction" in report["kinds"]


@each_lesson
def test_figures_in_the_prose_come_from_the_code(file, report_on):
    """Each figure with three or more decimals is printed, or read out in a state that it names."""
    prose = [cell.source for cell in nbformat.read(file, 4).cells if cell.cell_type == "markdown"]
    questions = (COURSE / "exercises" / f"{file.stem}.py").read_text(encoding="utf-8")
    prose += re.findall(r'"([^"\n]*)"', questions)
    known = report_on(file)["numbers"] + WORKED_BY_HAND.get(file.stem[:2], [])
    unsupported = [
        figure
        for figure in re.findall(r"(?<![:\d])\d+\.\d{3,}", "\n".join(prose))
        if not any(
            abs(float(figure) - n) <= 0.55 * 10.0 ** -len(figure.split(".")[1]) for n in known
        )
    ]
    assert unsupported == []


# Figures that the prose works out for itself, recomputed here.
WORKED_BY_HAND = {"02": [(0.1 - 0.01) / (100 - 0.01)]}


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
def test_independently_computed_answers(lesson, title, answer, report_on):
    assert report_on(LESSONS[lesson])["answers"][title] == pytest.approx(answer, abs=5e-5)


@each_lesson
def test_committed_notebooks_hold_printed_text_but_no_plots_and_link_their_neighbours(file):
    cells = nbformat.read(file, 4).cells
    for cell in cells:
        assert not any(map(is_live, cell.get("outputs", []))), REFRESH
        if re.search(r"^\s*print\(", cell.source, re.MULTILINE) and cell.cell_type == "code":
            assert cell.outputs and cell.execution_count, REFRESH
    index = LESSONS.index(file)
    links = set(re.findall(r"\]\((\w+\.ipynb)\)", "\n".join(cell.source for cell in cells)))
    assert {f.name for f in LESSONS[max(index - 1, 0) : index + 2] if f != file} <= links
    assert links <= {f.name for f in LESSONS}


def plant(folder, file, old, new):
    copy_course(folder)
    text = (folder / file.name).read_text(encoding="utf-8")
    assert old in text
    (folder / file.name).write_text(text.replace(old, new), encoding="utf-8")
    return folder / file.name


def test_a_planted_wrong_formula_fails_nbval(tmp_path):
    copy_course(tmp_path)
    # Beside the notebook, this copy of the package is the one that its kernel imports.
    source = shutil.copytree(TESTS.parent / "bayesnb", tmp_path / "bayesnb") / "gaussian.py"
    text = source.read_text(encoding="utf-8")
    assert "+ 1 / self.var" in text
    source.write_text(text.replace("+ 1 / self.var", "+ 1 / self.var**2"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", LESSONS[4].name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        ("high - low + 0 / (heads - 100)", "ZeroDivisionError"),
        ("high - low + __import__('numpy').sqrt(99 - heads)", "RuntimeWarning"),
    ],
)
def test_a_planted_callback_error_fails_the_sweep(tmp_path, planted, fault):
    file = plant(tmp_path, LESSONS[0], "high - low", planted)
    assert fault in "".join(run_and_audit(file, TESTS)["faults"])
