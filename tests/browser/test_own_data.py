"""Lesson 09 with a student's own files."""

import shutil

import numpy as np
import pytest
from lecture_hall import NOTEBOOK, move_and_see_change, press, type_into
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_earlier_work(lab):
    shutil.rmtree(lab[1] / "my_data", ignore_errors=True)


def boards(notebook):
    board = notebook.board("Workbench(")
    return notebook.output(notebook.index("Workbench(")).locator(".board").first, board


def test_uploads(run, tmp_path):
    notebook = run("09")
    picker, board = boards(notebook)
    masses = ["4,8", "5,1", "5,6", "4,9", "", "5,3", "5,9", "5,2", "5"]
    rows = [f"{i};{mass}" for i, mass in enumerate(masses, 1)]
    text = "\r\n".join(["Pesées", "", "n°;<i>masse</i>", *rows])
    (file := tmp_path / "small.csv").write_bytes(text.encode("cp1252"))
    picker.get_by_label("Upload a file").set_input_files(file)
    expect(picker).to_contain_text("small.csv, <i>masse</i>: 8 used, 1 missing")
    for figure in ["[4.9703, 5.4297]", "0.9590", "read_column('small.csv'"]:
        expect(board).to_contain_text(figure)
    expect(board).not_to_contain_text("conflict")
    type_into(board, "Prior mean", "0")
    for figure in ["[3.5873, 5.7015]", "0.2389", "Prior-data conflict"]:
        expect(board).to_contain_text(figure)

    values = np.random.default_rng(0).normal(70, 3, 10**6)
    np.savetxt(file := tmp_path / "large.csv", values, "%.9f", header="x", comments="")
    picker.get_by_label("Upload a file").set_input_files(file)
    expect(picker).to_contain_text("1000000 used, 0 missing")
    expect(board).to_contain_text(f"[{values.mean() - 0.00196 * values.std():.3f}")
    move_and_see_change(board)


def test_a_doubt_is_settled_and_the_work_survives_a_restart(run, tmp_path):
    notebook = run("09")
    picker, board = boards(notebook)
    (file := tmp_path / "class.csv").write_text(
        "name,cm\nAna,171.2\nBo,165.5\nMarta,180.1\nSuma,516.8"
    )
    picker.get_by_label("Upload a file").set_input_files(file)
    expect(picker).to_contain_text("Line 5 may be a summary row")
    expect(board).not_to_contain_text("equal tails")
    type_into(picker, "Last row", "4")
    expect(picker.locator("td.left-out").last).to_have_text("516.8")
    type_into(board, "Prior mean", "150")
    expect(board).to_contain_text("MAP166.7000")

    notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    notebook.wait_until_idle()
    notebook.run_all()
    picker, board = boards(notebook)
    expect(picker).to_contain_text("class.csv, cm: 3 used, 0 missing")
    expect(picker.get_by_label("Last row")).to_have_value("4")
    with notebook.page.expect_download() as download:
        press(board, "Download the report")
    assert "166.7000" in download.value.path().read_text(encoding="utf-8")

    press(picker, "Clear my data")
    press(picker, "Yes, delete them")
    expect(picker).to_contain_text("The sample, column 1: 8 used")
    expect(board).to_contain_text("[4.9703, 5.4297]")


def test_two_groups_split_by_a_column(run):
    picker, board = boards(run("09"))
    rows = ["old,1"] * 12 + ["old,0"] * 28 + ["new,1", "new,0"] * 20 + ["other,1"] * 3
    picker.get_by_label("Paste numbers").fill("\n".join(["arm,cured", *rows]))
    picker.get_by_label("Paste numbers").blur()
    expect(picker).to_contain_text("cured: 83 used")
    expect(picker.get_by_label("Group A")).to_be_hidden()
    picker.get_by_label("Model").select_option(label="Bernoulli")
    picker.get_by_label("Compare").select_option(label="split by arm")
    expect(board).to_contain_text("P(B − A > t)0.9646")
    move_and_see_change(board)
    picker.get_by_label("Group B").select_option(label="other")
    expect(board.locator(".legend")).to_contain_text("B: other")
