"""Answering as people do: two tabs, typing and then clicking, slow and double clicks."""

import shutil

import pytest
from lecture_hall import (
    LINES,
    NOTEBOOK,
    eventually,
    handed_in,
    move_and_see_change,
    press,
    sign,
    type_into,
    wait_for_paint,
)
from playwright.sync_api import expect

from bayesnb.classroom.questions.history import History
from bayesnb.classroom.questions.lesson import Lesson

pytestmark = pytest.mark.slow


@pytest.fixture
def saved(lab):
    """What lesson 04 has recorded for a question, from a clean start."""
    shutil.rmtree(lab[1] / "my_answers", ignore_errors=True)
    history = History(lab[1] / "my_answers" / "04_gaussian_posterior")
    return lambda name: [e.text or e.event for e in history.entries() if e.question == name]


def type_then_click(board, text, button="Check"):
    """A press of human length, long enough for the reply to the typing to arrive."""
    (box := board.locator("[type=text]")).select_text()
    box.press_sequentially(text)
    board.get_by_role("button", name=button).click(delay=300)


@pytest.mark.parametrize("second_name", ["04", "copy"], ids=["one kernel", "two kernels"])
def test_two_live_cards_on_one_question(run, lab, saved, second_name):
    shutil.copy(next(lab[1].glob("04*.ipynb")), lab[1] / "copy.ipynb")
    first, second = run("04"), run(second_name)
    type_into(first.board("width_by_hand"), "Answer", "0.32")
    expect(first.board("width_by_hand")).to_contain_text("Not yet.")
    type_into(second.board("width_by_hand"), "Answer", "0.33")
    expect(second.board("width_by_hand")).to_contain_text("Right.")
    # With no pointer entering the card first, as from the keyboard.
    first.board("width_by_hand").evaluate("(b) => b.querySelector('[data-action=hint]')?.click()")
    expect(first.board("width_by_hand").get_by_label("Answer")).to_have_value("0.33")
    expect(first.board("lesson.summary")).to_contain_text("0.33right after 2 checks")

    first.board('"conflict"').get_by_label("It grows").check()
    second.board('"conflict"').get_by_label("It stays as").check()
    press(second.board('"conflict"'), "Commit")
    expect(second.board('"conflict"')).to_contain_text("Noted.")
    first.board('"conflict"').evaluate("(b) => b.querySelector('.main').click()")
    expect(first.board('"conflict"').get_by_label("It stays as")).to_be_checked()
    assert saved("conflict") == ["It stays as the two move apart."]

    sign(second.board("lesson.summary"), "Ann", "1")
    given = [e["text"] for e in handed_in(first)["lessons"]["04_gaussian_posterior"] if e["count"]]
    assert [*filter(None, given)] == ["0.32", "0.33", "It stays as the two move apart."]


def test_homework_from_signing_to_points(run, saved, lab):
    notebook = run("04")
    sign(card := notebook.board("plan_the_readings"), "Inés <b>", "12.345-K")
    (lesson := Lesson("04_gaussian_posterior", lab[1])).load()
    own = lesson.answers.homework["plan_the_readings"].for_seed("12345k")
    expect(card).to_contain_text(f"{own.goal[1]:.4f}")
    wait_for_paint(card)
    expect(notebook.board("from_the_width")).to_contain_text("Checks so far: 0.")
    press(card := notebook.board("plan_the_readings"), "New numbers")
    expect(card).to_contain_text("do not count")
    move_and_see_change(card)
    press(card, "Check")
    expect(card).to_contain_text("Not yet.")
    press(card, "Back to my homework")
    expect(card).to_contain_text("Checks so far: 0.")
    type_then_click(card, str(own.answer["n"]))
    expect(card).to_contain_text("Points earned: 2 of 2.")
    expect(notebook.board("lesson.summary")).to_contain_text("2 of 4 homework points")
    assert handed_in(notebook)["name"] == "Inés <b>"


def test_typing_and_then_clicking(run, saved):
    notebook = run("04")
    card = notebook.board("a_third_of_the_say")
    for text in ["0.33", "0.27"]:
        type_then_click(card, text)
        eventually(lambda text=text: f"Prior variance σ₀² = {text}" in saved("a_third_of_the_say"))
        expect(card).to_contain_text("Not yet.")

    card = notebook.board("sd_of_a_tenth")
    type_then_click(card, "N=75")
    expect(card).to_contain_text("Right.")
    type_then_click(card, "600")
    expect(card).to_contain_text("Not checked")
    expect(card.locator("[type=text]")).to_have_value("600")
    assert saved("sd_of_a_tenth") == ["Sample size N = 75"]

    card = notebook.board("weight_by_hand")
    card.get_by_label("Answer").press_sequentially("0.5")
    card.get_by_role("button", name="Check").dblclick(delay=130)
    expect(card).to_contain_text("too low")
    card.get_by_role("button", name="Hint").dblclick(delay=130)
    expect(card.get_by_role("button", name="Worked solution")).to_be_visible()
    type_then_click(card, "9/(9+2)")
    expect(card).to_contain_text("Right.")
    assert saved("weight_by_hand") == ["0.5", "hint", "9/(9+2)"]


def test_writing_a_function(run, saved):
    notebook = run("04")
    index = notebook.index("def my_prior_mu")
    blank = notebook.cells[index].source
    notebook.rewrite(index, blank.replace("...", "stats.norm(mu0, s20).pdf(x)"))
    wait_for_paint(card := notebook.show(index))
    expect(card).to_contain_text("You have used the variance as an sd.")
    assert len(card.evaluate(LINES)[0]) == 3
    type_into(card, "Prior variance", "1")
    expect(card.locator(".readouts")).to_have_text("largest gap0")
    notebook.rewrite(index, blank.replace("...", "stats.norm(mu0, s20**0.5).pdf(x)"))
    expect(notebook.show(index)).to_contain_text("Right.")
    assert len(saved("write_prior_mu")) == 3

    # Not even a syntax error stops Run All.
    notebook.rewrite(index, "def my_prior_mu(")
    assert "incomplete input" in notebook.problems.pop()
    notebook.page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    last = f"{NOTEBOOK}.content.widgets[{notebook.code[-1]}].model.outputs.length"
    notebook.page.wait_for_function(last)
