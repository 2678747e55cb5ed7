"""A student who reads no English, in JupyterLab and on an exported page."""

import re

import pytest
from english import english_in
from lecture_hall import (
    NOTEBOOK,
    jupyterlab,
    move_and_see_change,
    offline_page,
    press,
    sign,
    type_into,
)
from playwright.sync_api import expect

from bayesnb.course.cli import main
from bayesnb.course.handout import copy_course

pytestmark = pytest.mark.slow

# All that is not code: text, and what a pointer or a screen reader brings up.
WORDS = """(top) => {
  const read = (node) => {
    if (node.matches?.("code, math, svg, style, script, mjx-container, em, .code")) return "";
    if (node.matches?.("pre") && !node.matches(".printed, .jp-RenderedText > pre")) return "";
    const labels = ["title", "placeholder", "aria-label"].map((name) => node.getAttribute?.(name));
    const own = node.closest?.(".board") ? labels : [node.nodeType == 3 ? node.data : ""];
    return [...own, ...[...(node.shadowRoot ?? node).childNodes].map(read)].join(" ");
  };
  return read(top);
}"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("laboratorio")
    with jupyterlab(folder, program=("bayesnb", "lab", "--lang=es")) as address:
        yield address, folder / "bayesnb-course"


def answer(board):
    press(board, "Comprobar")
    expect(board).to_contain_text("Todavía no.")
    press(board, "Pista")
    expect(board).to_contain_text("Pista.")
    assert english_in(board.evaluate(WORDS)) == set()


def test_a_lesson_is_answered_with_no_english_on_the_page(run, lab):
    notebook = run("04")
    prose = "".join(file.read_text("utf-8") for file in lab[1].glob("*.ipynb"))
    assert (instructions := set(re.findall(r"\*\*(\w+) ▸ (.+?)\*\*", prose)))
    for menu, command in instructions:
        notebook.page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
        expect(notebook.page.locator(".lm-Menu").get_by_text(command, exact=True)).to_be_visible()
        notebook.page.keyboard.press("Escape")
    answer(card := notebook.board("outvote"))
    type_into(card, "Tamaño muestral N", "90")
    press(card, "Comprobar")
    expect(card).to_contain_text("Correcto.")
    sign(card := notebook.board("plan_the_readings"), "Inés", "1")
    answer(card)
    text = ""
    for index in range(len(notebook.cells)):
        notebook.show(index)
        cell = notebook.page.locator(".jp-Notebook .jp-Cell").nth(index)
        shown = cell.locator(".jp-OutputArea-output, .jp-MarkdownOutput").all()
        text += " ".join(part.evaluate(WORDS) for part in shown)
    assert len(text.split()) > 2000
    assert english_in(text) == set()


@pytest.mark.parametrize("number", [f"{i:02}" for i in range(13)])
def test_every_explorer_fits_with_its_longer_labels(run, number):
    notebook = run(number)
    for index in notebook.explorer_cells():
        move_and_see_change(board := notebook.show(index))
        assert board.bounding_box()["height"] <= 565
        assert board.evaluate("(board) => board.scrollWidth <= board.clientWidth")


def test_an_exported_page(browser, tmp_path):
    copy_course(tmp_path)
    for other in tmp_path.glob("*.ipynb"):
        if not other.name.startswith("04"):
            other.unlink()
    assert main(["export", "html", "--lang", "es"]) == 0
    page = offline_page(browser, problems := [])
    page.goto((tmp_path / "html" / "04_gaussian_posterior.html").as_uri())
    slider_cards = page.locator(".board", has=page.locator("[type=range]"), has_text="Ejercicio:")
    answer(slider_cards.first)
    assert english_in(page.locator("main").evaluate(WORDS)) == set()
    assert (page.locator("html").get_attribute("lang"), problems) == ("es", [])
    page.close()


def test_two_tabs_a_half_typed_value_and_a_restart(run):
    first, second = (run("01", "lesson.summary") for _ in range(2))
    board = second.show(second.explorer_cells()[0])
    type_into(board, "Caras", "1,e")
    expect(board.locator(".problem")).not_to_be_empty()
    assert english_in(board.evaluate(WORDS)) == set()

    first.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    first.wait_until_idle()
    board.locator("[type=range]").first.press("End")
    expect(board.locator(".waiting")).to_be_visible()
    assert english_in(board.evaluate(WORDS)) == set()

    second.run_all(until="Explorer(")
    move_and_see_change(board)
    assert english_in(board.evaluate(WORDS)) == set()
