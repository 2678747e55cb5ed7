"""The course in real JupyterLab, offline."""

import random

import pytest
from lecture_hall import (
    NOTEBOOK,
    move_and_see_change,
    press,
    type_into,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("number", [f"{i:02}" for i in range(13)])
def test_every_explorer_paints_fits_and_moves(run, number):
    notebook = run(number)
    assert notebook.explorer_cells()
    for index in notebook.explorer_cells():
        board = notebook.show(index)
        assert board.bounding_box()["height"] <= 565
        move_and_see_change(board)
    assert notebook.page.locator("mjx-container").count() > 0
    assert notebook.page.locator("mjx-merror").count() == 0


def test_cells_rerun_in_any_order(run):
    notebook = run("04")
    for index in [*random.Random(0).sample(notebook.code, len(notebook.code)), notebook.code[0]]:
        notebook.run(index)
    for index in notebook.explorer_cells():
        move_and_see_change(notebook.show(index))


def test_answers_survive_a_restart(run):
    notebook = run("01")
    type_into(notebook.board("two_coins"), "Answer", "8/17")
    expect(notebook.board("two_coins")).to_contain_text("Right.")
    notebook.board("stubborn_friend").get_by_label("just under 0.5.").check()
    press(notebook.board("stubborn_friend"), "Commit")
    expect(notebook.board("lesson.summary")).to_contain_text("just under 0.5.")

    notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    notebook.wait_until_idle()
    notebook.run_all()
    expect(notebook.board("two_coins").get_by_label("Answer")).to_have_value("8/17")
    expect(notebook.board("stubborn_friend").get_by_label("just under 0.5.")).to_be_checked()
    expect(notebook.board("lesson.summary")).to_contain_text("Your answers: 1 of")
