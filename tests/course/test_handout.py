import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from bayesnb import editions
from bayesnb.course import handout
from bayesnb.course.cli import main

LESSON = "04_gaussian_posterior"


def files_in(folder):
    return sorted(f.relative_to(folder).as_posix() for f in folder.rglob("*") if f.is_file())


def test_a_lecturers_course_goes_out_without_their_answers_or_data(own_course, capsys):
    written = 'def f(x):\n    """Double x."""\n    return 2 * x\n\nlesson.check("write", f)'
    card = new_output("display_data", {"text/html": "SECRET"}, metadata={"bayesnb": "board"})
    cells = [new_code_cell(written), new_code_cell("lesson.summary()", outputs=[card])]
    nbformat.write(new_notebook(cells=cells), "sums.ipynb")
    for name in ["my_answers/sums/a.jsonl", "my_data/x.data", "grades.csv", "files/frogs.csv"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("SECRET")
    assert main(["copy", "../out"]) == 0
    out = own_course.parent / "out"
    expected = ["exercises/edition.json", "exercises/sums.py", "files/frogs.csv", "sums.ipynb"]
    assert files_in(out) == expected
    cells = nbformat.read(out / "sums.ipynb", 4).cells
    assert cells[0].source == written.replace("2 * x", "...")
    assert cells[1].outputs == []
    printed = capsys.readouterr().out
    assert f"The course in {own_course}." in printed
    assert "Left out: grades.csv." in printed
    assert editions.notice_of_newer(out) == ""


def test_lab_opens_a_course_with_no_lesson_00(own_course, monkeypatch):
    launched = []
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.launch_instance", lambda argv: launched.extend(argv)
    )
    assert main(["lab"]) == 0
    assert "--LabApp.default_url=/lab/tree/sums.ipynb" in launched
    assert not Path("bayesnb-course").exists()


def test_copying_onto_itself_restores_missing_files(tmp_path):
    assert main(["copy", "."]) == 0
    before = files_in(tmp_path)
    Path(f"exercises/{LESSON}.py").unlink()
    Path("00_start_here.ipynb").unlink()
    assert main(["copy", "."]) == 0
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("has_record", [True, False], ids=["this version's copy", "no record"])
def test_newer_lessons_are_announced_and_taken(tmp_path, monkeypatch, capsys, has_record):
    handout.copy_course(copy := tmp_path / "copy")
    if not has_record:
        (copy / editions.RECORD).unlink()
    notes = json.loads((notebook := copy / f"{LESSON}.ipynb").read_bytes())
    notes["cells"][0]["source"] = "My notes"
    notebook.write_text(json.dumps(notes))
    (copy / "my_answers").mkdir()
    (copy / "my_answers" / "student.id").write_text("mine")
    assert editions.notice_of_newer(copy) == ""

    upgraded = shutil.copytree(editions.packaged_lessons(), tmp_path / "upgraded")
    (upgraded / "exercises" / f"{LESSON}.py").write_text("newer = 1")
    for module in ("editions", "course.handout", "course.cli"):
        monkeypatch.setattr(f"bayesnb.{module}.packaged_lessons", lambda: upgraded)
    assert "bayesnb copy . --update" in editions.notice_of_newer(copy)
    monkeypatch.chdir(copy)
    assert main(["copy", ".", "--update"]) == 0
    assert f"Took {LESSON}." in capsys.readouterr().out
    assert (copy / "exercises" / f"{LESSON}.py").read_text() == "newer = 1"
    assert "My notes" in next(copy.glob(f"older/*/{LESSON}.ipynb")).read_text()
    assert (copy / "my_answers" / "student.id").read_text() == "mine"
    assert editions.notice_of_newer(copy) == ""
