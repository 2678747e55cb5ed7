"""The exported course, opened from files with no network."""

import base64
import gzip
import json
import re
import shutil

import pytest
from lecture_hall import (
    LINES,
    eventually,
    move_and_see_change,
    offline_page,
    press,
    type_into,
    wait_for_paint,
)
from playwright.sync_api import expect

from bayesnb.classroom import Code
from bayesnb.classroom.questions.lesson import Lesson
from bayesnb.classroom.questions.wording import worded
from bayesnb.course.export import export_course
from bayesnb.editions import packaged_lessons

FIRST_LESSON = "00_start_here.ipynb"
pytestmark = pytest.mark.slow

COURSE, PHONE = packaged_lessons(), {"width": 390, "height": 780}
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


def stored_boards(file):
    packed = re.findall(r'<script type="text/plain">(.*?)</script>', file.read_text("utf-8"))
    return [json.loads(gzip.decompress(base64.b64decode(text))) for text in packed]


def card(page, text):
    (board := page.locator(".board", has_text=text)).scroll_into_view_if_needed()
    return board


def slide_to(board, label, text):
    (slider := board.get_by_role("slider", name=label)).press("Home")
    while slider.get_attribute("aria-valuetext") != text:
        assert slider.input_value() != slider.get_attribute("max"), f"no stop is {text}"
        slider.press("ArrowRight")


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_small_and_has_every_question_but_no_homework(exported, name):
    assert (file := exported / f"{name}.html").stat().st_size <= 10**7
    (lesson := Lesson(name, COURSE)).load()
    text = file.read_text("utf-8") + "".join(b["page"]["html"] for b in stored_boards(file))
    for exercise in lesson.exercises.values():
        assert worded(exercise.prompt) in text
    questions = {
        board["question"].split()[0] for board in stored_boards(file) if "question" in board
    }
    assert questions == {k for k, e in lesson.exercises.items() if not isinstance(e, Code)}
    assert text.count("only in JupyterLab.") >= len(lesson.answers.homework)


def test_solutions(tmp_path, capsys):
    shutil.copytree(COURSE / "exercises", tmp_path / "exercises")
    shutil.copy(COURSE / FIRST_LESSON, tmp_path)
    export_course(tmp_path, tmp_path / "key", solutions=True)
    html = (tmp_path / "key" / f"{NAMES[0]}.html").read_text(encoding="utf-8")
    assert "Answer: Tails = 31.</b> 8 heads" in html
    assert "[1/1]" in capsys.readouterr().out


@pytest.mark.parametrize("name", NAMES)
def test_on_a_phone_formulas_show_and_every_plot_moves(page, exported, name):
    page.set_viewport_size(PHONE)
    page.goto((exported / f"{name}.html").as_uri())
    assert page.locator(".math > svg").count() == page.locator(".math").count() > 0
    assert page.locator("[data-mml-node=merror]").count() == 0
    assert "$" not in page.locator("main").inner_text()
    expect(page.locator(".stored .board")).to_have_count(page.locator(".stored-board").count())
    assert (boards := page.locator(".board", has=page.locator("[type=range]")).all())
    for board in boards:
        opens_grey = "Where the promise breaks" in board.inner_text()
        move_and_see_change(board, tint=22 if opens_grey else 60)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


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
    before = [box.input_value() for box in board.locator("[type=text]").all()]
    board.get_by_role("slider", name="Prior mean").press("ArrowRight")
    after = [box.input_value() for box in board.locator("[type=text]").all()]
    assert sum(a != b for a, b in zip(before, after, strict=True)) == 1
    expect(board.locator(".readouts")).to_contain_text("0.2236")
    page.get_by_role("link", name="05 Conjugate families").first.click()
    expect(page).to_have_title("05 · Conjugate families")


def test_the_threshold_that_lesson_09_asks_for_is_a_stop(page, exported):
    page.goto((exported / "09_your_own_data.html").as_uri())
    slide_to(page.locator(".board", has=page.locator("[type=range]")).first, "hreshold", "5.3")


def test_answers_are_checked_and_remembered(page, exported):
    page.goto((exported / "04_gaussian_posterior.html").as_uri())
    (lesson := Lesson("04_gaussian_posterior", COURSE)).load()
    number, slide = lesson.exercises["weight_by_hand"], lesson.exercises["outvote"]
    board = card(page, f"Exercise: {number.title}")
    slip, why = next(iter(number.slips.items()))
    for typed, reply in [(f"{slip:.2f}", why[-20:]), ("7", "7 is too high"), ("abc", "one number")]:
        type_into(board, "Answer", typed)
        expect(board).to_contain_text(reply)
    for typed in ["9/11", "0,82"]:
        type_into(board, "Answer", typed)
        expect(board).to_contain_text("Right.")

    board = card(page, f"Exercise: {slide.title}")
    press(board, "Check")
    expect(board).to_contain_text("is 0.5000 here, so the prior still counts too much")
    expect(board.locator(".readouts")).to_contain_text("MAP?")
    slide_to(board, "Sample size N", "90")
    press(board, "Check")
    expect(board.locator(".readouts")).to_contain_text("MAP1.5000")

    (board := card(page, "It grows as the two")).get_by_label("It grows").check()
    press(board, "Commit")
    board.get_by_label("It stays as").press("Space")
    page.reload()
    expect(card(page, "It grows as the two").get_by_label("It grows")).to_be_checked()
    expect(card(page, f"Exercise: {slide.title}")).to_contain_text("Right.")
    expect(page.locator(".progress")).to_contain_text("2 / ")
