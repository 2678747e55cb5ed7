import re

import nbformat
import pytest

from bayesnb.course.cli import main
from bayesnb.editions import packaged_lessons

FIRST_LESSON = "00_start_here.ipynb"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [(["--version"], 0, r"bayesnb \d"), (["--help"], 0, "export"), (["copy"], 2, "DIR")],
)
def test_help_version_and_usage(capsys, arguments, status, words):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    printed = capsys.readouterr()
    assert stopped.value.code == status
    assert re.search(words, printed.out + printed.err)
    assert printed.err.count("\n") == bool(status)


def test_copy_keeps_changed_files_and_restores_missing_ones(tmp_path, capsys):
    assert main(["copy", str(tmp_path)]) == 0
    (tmp_path / FIRST_LESSON).write_text("my notes")
    (lost := next(tmp_path.glob("04*"))).unlink()
    assert main(["copy", str(tmp_path)]) == 0
    assert (tmp_path / FIRST_LESSON).read_text() == "my notes"
    assert lost.read_bytes() == (packaged_lessons() / lost.name).read_bytes()
    assert f"Kept your {FIRST_LESSON}" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["copy", "lab", "export"])
def test_a_file_in_place_of_the_folder_is_one_line(tmp_path, capsys, command):
    (tmp_path / "file").write_text("mine")
    assert main([command, str(tmp_path / "file")]) == 1
    assert re.fullmatch("bayesnb: cannot use .*file.*\n", capsys.readouterr().err)
    assert (tmp_path / "file").read_text() == "mine"


def test_lab_copies_the_course_and_leaves_jupyters_security_alone(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.launch_instance", lambda argv: launched.extend(argv)
    )
    monkeypatch.chdir(tmp_path)
    assert main(["lab"]) == 0
    assert (tmp_path / "bayesnb-course" / FIRST_LESSON).is_file()
    assert [option.split("=")[0] for option in launched] == [
        "--ServerApp.root_dir",
        "--LabApp.default_url",
    ]


def test_export_overwrites_only_its_own_pages(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my site")
    assert main(["export", str(tmp_path)]) == 1
    assert "was not written by bayesnb export" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "my site"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1 / 0", "stopped with ZeroDivisionError: division by zero"),
        ("while True: pass", "hung for 3 s in the cell that begins 'while True: pass'"),
    ],
)
def test_export_names_the_lesson_that_fails(own_course, monkeypatch, capsys, source, words):
    cells = [nbformat.v4.new_code_cell(source)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "sums.ipynb")
    monkeypatch.setattr("bayesnb.course.export.course.CELL_SECONDS", 3)
    assert main(["export", "html"]) == 1
    assert capsys.readouterr().err == f"bayesnb: sums.ipynb {words}\n"
