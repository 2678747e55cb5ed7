"""nbval fails on planted faults, and passes on the lessons that students already hold."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from html import escape
from pathlib import Path

import pytest

from bayesnb.classroom import Choice
from bayesnb.classroom.questions.lesson import Lesson
from bayesnb.course.handout import copy_course

FIRST_LESSON = "00_start_here.ipynb"
ROOT = Path(__file__).parents[2]
RELEASED = "c29e16a"

pytestmark = pytest.mark.slow


def nbval(folder, *names):
    """The project's own pytest settings, on notebooks elsewhere."""
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "--color=no", *names]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def plant(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_wrong_formula(tmp_path):
    copy_course(tmp_path)
    # Beside the notebook, this copy of the package is the one that its kernel imports.
    package = shutil.copytree(ROOT / "bayesnb", tmp_path / "bayesnb")
    plant(package / "chapter.py", "+ 1 / s20", "+ 1 / s20**2")
    result = nbval(tmp_path, "04_gaussian_posterior.ipynb")
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.parametrize(
    ("planted", "failing", "fault"),
    [
        ("high - lo", "::Cell 3", "NameError"),
        ("high - low + 0 / (heads - 100)", "::explorers at their ends", "ZeroDivisionError"),
        ("high + __import__('numpy').sqrt(99 - heads)", "::explorers at their", "RuntimeWarning"),
    ],
)
def test_a_fault_in_a_view(tmp_path, planted, failing, fault):
    copy_course(tmp_path)
    plant(tmp_path / FIRST_LESSON, "high - low", planted)
    result = nbval(tmp_path, FIRST_LESSON)
    assert result.returncode == 1
    assert failing in result.stdout.partition("short test summary")[2]
    assert fault in result.stdout


def test_a_curve_that_leaves_its_plot(tmp_path):
    copy_course(tmp_path)
    plant(tmp_path / FIRST_LESSON, "xlim=(0, 1))", "xlim=(0, 1), ylim=(0, 5))")
    assert "posterior Area runs off the top" in nbval(tmp_path, FIRST_LESSON).stdout


def released_lessons(folder):
    command = ["git", "archive", "--format=zip", f"{RELEASED}:notebooks"]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(folder)
    return sorted(folder.glob("*.ipynb"))


def test_answers_to_every_released_question_are_still_shown(tmp_path):
    copy_course(course := tmp_path / "new")
    (course / "my_answers").mkdir()
    for file in released_lessons(tmp_path / "old"):
        (old := Lesson(file.stem, file.parent)).load()
        saved = {
            name: dict(answer=e.answer if isinstance(e.answer, dict) else str(e.answer), help=0)
            | dict(text=e.answer if isinstance(e, Choice) else f"<{name}>", right=True, checks=1)
            for name, e in old.exercises.items()
        }
        content = json.dumps({"format": 1, "answers": saved})
        (course / "my_answers" / f"{file.stem}.json").write_text(content)
        (new := Lesson(file.stem, course)).load()
        summary = new.summary().state()["slots"]["summary"]
        assert [n for n, given in saved.items() if escape(given["text"]) not in summary] == []
        # Format 1 kept no wording, so a question with another answer needs another name.
        for name in saved.keys() & new.exercises.keys():
            if not isinstance(old.exercises[name], Choice):
                assert new.exercises[name].answer == pytest.approx(old.exercises[name].answer)


def test_the_released_lessons_still_run(tmp_path):
    result = nbval(tmp_path, "-k", "not loses", *released_lessons(tmp_path))
    assert result.returncode == 0, result.stdout[-3000:]


def test_the_spanish_lessons(tmp_path):
    """Their figures are held to the English ones by the test of the catalogues."""
    copy_course(tmp_path, language="es")
    result = nbval(tmp_path, "-k", "not prose", *sorted(tmp_path.glob("*.ipynb")))
    assert result.returncode == 0, result.stdout[-3000:]
