"""What set-up and saving do to a notebook, and what they leave alone."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from lecture_hall import OpenNotebook, eventually, jupyterlab, move_and_see_change, wait_for_paint

from bayesnb.course.handout import copy_course

pytestmark = pytest.mark.slow

SETUP = "import holoviews as hv\nfrom bayesnb.classroom import *\nsetup();"
HOLOMAP = "hv.HoloMap({k: hv.Curve([0, k, 3]) for k in (1, 2, 3)})"
EXPLORER = """def view(k): return hv.Curve([0, k, 3], group="posterior"), {"k": k}
Explorer(view, "Mine", dict(k=Slider("k", 0, 3, 1)), Axes())"""


def write(file, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [*map(nbformat.v4.new_code_cell, cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), file)


def pictures(output):
    """In one call, since Panel may replace a canvas at any move."""
    return output.locator("canvas").evaluate_all("(all) => all.map((c) => c.toDataURL())")


def save(notebook, file):
    before = file.stat().st_mtime_ns
    notebook.page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    eventually(lambda: file.stat().st_mtime_ns > before)
    return nbformat.read(file, 4).cells


def moves(output):
    wait_for_paint(output)
    before = pictures(output)
    output.locator(".noUi-handle").press("ArrowRight")
    eventually(lambda: pictures(output) not in ([], before))


def test_a_saved_lesson_stays_small_and_still_passes_nbval(run, lab):
    notebook = run("02")
    notebook.page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    file = next(lab[1].glob("02*.ipynb"))
    eventually(lambda: "text/markdown" in file.read_text(encoding="utf-8"))
    assert file.stat().st_size < 400_000
    assert file.read_text(encoding="utf-8").count('"bayesnb": "still"') == 4
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", file.name]
    subprocess.run(command, cwd=lab[1], check=True)
    move_and_see_change(notebook.show(notebook.explorer_cells()[0]))


def test_a_student_adds_a_slider_in_plain_panel(run, lab):
    notebook = run("04")
    index = notebook.index("pn.bind")
    answer = notebook.cells[index + 1].source.split("```")[1].removeprefix("python")
    notebook.rewrite(index, notebook.cells[index].source + answer)
    notebook.show(index)
    wait_for_paint(output := notebook.output(index))
    before = pictures(output)
    output.locator(".noUi-handle").nth(1).press("Home")
    eventually(lambda: pictures(output) not in ([], before))
    move_and_see_change(notebook.board("gaussian = Explorer"))
    save(notebook, file := next(lab[1].glob("04*.ipynb")))
    assert file.stat().st_size < 400_000


@pytest.mark.parametrize("program", [["jupyter", "lab"], ["jupyter", "notebook"]], ids=" ".join)
def test_other_front_ends_save_small_lessons_too(browser, tmp_path, program):
    copy_course(tmp_path)
    with jupyterlab(tmp_path, program=program) as address:
        notebook = OpenNotebook(browser, address, file := next(tmp_path.glob("00*")))
        notebook.problems.clear()  # Notebook 7 logs an error of its own as it starts.
        notebook.run_all()
        move_and_see_change(notebook.board("first = Explorer"))
        save(notebook, file)
        notebook.close()
    assert file.stat().st_size < 100_000
    assert notebook.problems == []


@pytest.mark.parametrize("habit", ["", 'hv.extension("bokeh")', "import panel; panel.extension()"])
def test_a_lecturers_own_plots_work_offline(run, lab, habit):
    write(lab[1] / f"own{len(habit)}.ipynb", SETUP, habit, HOLOMAP, EXPLORER)
    notebook = run(f"own{len(habit)}")
    moves(notebook.output(2))
    move_and_see_change(notebook.show(3))


def test_a_saved_holomap_still_moves_with_no_cell_run(run, lab, browser):
    write(file := lab[1] / "kept.ipynb", SETUP, HOLOMAP, EXPLORER)
    wait_for_paint((notebook := run("kept")).output(1))
    assert [bool(cell.outputs) for cell in save(notebook, file)] == [True, True, False]
    reopened = OpenNotebook(browser, lab[0], shutil.copy(file, lab[1] / "reopened.ipynb"))
    moves(reopened.output(1))
    reopened.close()
    assert reopened.problems == []


def test_setup_changes_no_data_type_and_keeps_no_garbage(run, lab):
    before = """import gc, weakref, holoviews as hv
class Mine: pass
mine = Mine(); mine.itself = mine; alive = weakref.ref(mine)
kind = type(hv.Curve([1, 2]).data)"""
    after = """del mine; gc.collect()
assert alive() is None and type(hv.Curve([1, 2]).data) is kind"""
    write(lab[1] / "alone.ipynb", before, SETUP, "import asyncio; await asyncio.sleep(1)", after)
    assert run("alone").problems == []
