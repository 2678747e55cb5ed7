"""The one browser test of a plain `pytest`: lesson 04 as a lecturer teaches it."""

import numpy as np
import pytest
from lecture_hall import LINES, eventually, press, type_into, wait_for_paint
from playwright.sync_api import expect

from bayesnb.classroom.explorer.roles import ROLES


def posterior_peak(board):
    lines = board.evaluate(LINES)[0]
    (line,) = (line for line in lines if line.get("colour") == ROLES["posterior"].colour)
    return line["x"][np.argmax(line["y"])], max(line["y"])


def test_gaussian_lesson(run):
    notebook = run("04")
    board = notebook.board("gaussian = Explorer")
    wait_for_paint(board)
    expect(board.locator(".readouts")).to_contain_text("MAP1.6667")
    board.get_by_role("slider", name="Sample size N").press("ArrowRight")
    expect(board.locator(".readouts")).to_contain_text("MAP1.7143")
    peak = 12 / 7, (7 / 2 / np.pi) ** 0.5
    eventually(lambda: posterior_peak(board) == pytest.approx(peak, abs=0.01))

    # Outside a text box, these digits would turn the cell into a heading.
    type_into(board, "Sample size N", "123")
    expect(board.locator(".readouts")).to_contain_text("MAP1.9839")

    exercise = notebook.board("outvote")
    expect(exercise.locator(".readouts")).to_contain_text("MAP?")
    press(exercise, "Check")
    expect(exercise).to_contain_text("w is 0.5000 here, so the prior still counts too much")
    type_into(exercise, "Sample size N", "90")
    press(exercise, "Check")
    expect(exercise).to_contain_text("Right.")
    expect(exercise.locator(".readouts")).to_contain_text("MAP1.5000")
    assert exercise.locator(".question math msup").count() == 1
