"""The exported course, opened from files with no network."""

import shutil

import pytest
from lecture_hall import LINES, eventually, move_and_see_change, offline_page, wait_for_paint
from playwright.sync_api import expect

from bayesnb.classroom.questions.lesson import Lesson
from bayesnb.classroom.questions.wording import worded
from bayesnb.course.export import export_course
from bayesnb.editions import packaged_lessons

FIRST_LESSON = "00_start_here.ipynb"
pytestmark = pytest.mark.slow

COURSE = packaged_lessons()
NAMES = sorted(file.stem for file in COURSE.glob("*.ipynb"))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    export_course(COURSE, folder := tmp_path_factory.mktemp("html"))
    return folder


@pytest.fixture
def page(browser):
    page = offline_page(browser, problems := [])
    page.on("requestfailed", lambda request: problems.append(request.url))
    yield page
    page.close()
    assert problems == []


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_small_and_has_every_question_but_no_solution(exported, name):
    assert (file := exported / f"{name}.html").stat().st_size <= 10**7
    html, lesson = file.read_text(encoding="utf-8"), Lesson(name, COURSE)
    lesson.load()
    for exercise in lesson.exercises.values():
        assert worded(exercise.prompt) in html
        assert worded(exercise.solution) not in html


def test_solutions(tmp_path, capsys):
    shutil.copytree(COURSE / "exercises", tmp_path / "exercises")
    shutil.copy(COURSE / FIRST_LESSON, tmp_path)
    export_course(tmp_path, tmp_path / "key", solutions=True)
    html = (tmp_path / "key" / f"{NAMES[0]}.html").read_text(encoding="utf-8")
    assert "Answer: Tails = 31.</b> 8 heads" in html
    assert "[1/1]" in capsys.readouterr().out


@pytest.mark.parametrize("name", NAMES)
def test_formulas_show_and_every_explorer_moves(page, exported, name):
    page.goto((exported / f"{name}.html").as_uri())
    assert page.locator(".math > svg").count() == page.locator(".math").count() > 0
    assert page.locator("[data-mml-node=merror]").count() == 0
    assert "$" not in page.locator("main").inner_text()
    assert (explorers := page.locator("main > .stored-board").all())
    for explorer in explorers:
        move_and_see_change(explorer.locator(".board"))


def test_from_the_index_to_the_right_numbers(page, exported):
    page.goto((exported / "index.html").as_uri())
    page.get_by_text("The Gaussian posterior").click()
    board = page.locator(".board", has_text="Prior × likelihood ∝ posterior")
    wait_for_paint(board)
    expect(board.locator(".readouts")).to_contain_text("MAP1.6667")
    before = board.evaluate(LINES)
    board.get_by_role("slider", name="Sample size N").press("End")
    expect(board.locator(".readouts")).to_contain_text("MAP1.9960")
    eventually(lambda: board.evaluate(LINES) != before)
    board.get_by_role("button", name="Conflict").click()
    expect(board.locator(".readouts")).to_contain_text("MAP−0.5000")
    page.get_by_role("link", name="05 Conjugate families").first.click()
    expect(page).to_have_title("05 · Conjugate families")
