"""Questions as a student answers them, and the file that keeps the answers."""

import json

import holoviews as hv
import pytest

from bayesnb.classroom import Axes, Explorer, Slider
from bayesnb.classroom.questions.lesson import Lesson

QUESTIONS = """
from bayesnb.classroom import Choice, Number, Prediction, Slide

words = dict(title="Title", prompt="Prompt", hint="The hint", solution="The solution")
number = Number(answer=9 / 11, slips={2 / 11: "The other weight."}, **words)
choice = Choice(options={"yes": None, "no": "The reason."}, **words)
guess = Prediction(options={"up": None, "down": "The reason."}, **words)
slide = Slide(
    given=dict(b=2), start=dict(a=0), answer=dict(a=1.5), goal=("product", 3),
    low="Only {product}.", high="Already {product}.", **words,
)
"""
FORMAT_1 = """{"format": 1, "answers": {
 "number": {"answer": "9/11", "text": "9/11", "right": true, "checks": 2, "help": 1},
 "slide": {"answer": {"a": 1.5}, "text": "A = 1.5", "right": true, "checks": 1, "help": 0}}}"""


@pytest.fixture
def reopen(tmp_path):
    """Opens the lesson as a new kernel would."""
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "lesson.py").write_text(QUESTIONS)

    def reopen():
        lesson = Lesson("lesson", tmp_path)
        lesson.load()
        return lesson

    return reopen


@pytest.fixture
def file(tmp_path):
    (tmp_path / "my_answers").mkdir()
    return tmp_path / "my_answers" / "lesson.json"


def slide_card(lesson):
    def view(a, b):
        return hv.Curve([(0, 0), (a, b)]), {"product": a * b}

    controls = dict(a=Slider("A", 0, 3, 1, step=0.5), b=Slider("B", 0, 3, 1))
    return lesson.ask("slide", Explorer(view, "", controls, Axes()))


def act(card, action="check", answer=None, **event):
    card.handle({"action": action, "form": {} if answer is None else {"answer": answer}, **event})
    return card.state()["slots"]["reply"]


@pytest.mark.parametrize("text", ["0.82", ".82", "0,82", "9/11"])
def test_a_right_number(reopen, text):
    assert "Right." in act(reopen().ask("number"), answer=text)


@pytest.mark.parametrize(
    ("text", "reply"),
    [("0.81", "too low"), ("0.18", "The other weight."), ("", "type one"), ("1/0", "type one")],
)
def test_a_wrong_or_empty_number(reopen, text, reply):
    assert reply in act(reopen().ask("number"), answer=text)


def test_the_hint_comes_before_the_solution(reopen):
    card = reopen().ask("choice")
    assert "Pick one" in act(card)
    assert "The reason." in (first := act(card, answer="no"))
    assert "The hint" in (second := act(card, "help"))
    assert "The solution" not in first + second
    assert "The solution" in act(card, "help")


def test_a_verdict_goes_when_the_answer_changes(reopen):
    card = reopen().ask("choice")
    assert "Right." in act(card, answer="yes")
    assert "Right." not in act(card, "pick", answer="no")
    assert reopen().progress.records["choice"]["right"]


def test_a_prediction_is_kept_as_first_given(reopen):
    card = reopen().ask("guess")
    assert "The solution" not in act(card, answer="down")
    act(card, answer="up")
    assert "The answer: up" in act(card, "help")
    assert reopen().progress.records["guess"]["answer"] == "down"


def test_slider_feedback_comes_from_the_model_and_typing_finds_a_stop(reopen):
    card = slide_card(reopen())
    act(card, "slide", name="a", value="4")
    assert "Already 4.0000." in act(card)
    act(card, "type", name="a", value="1.47")
    assert "Right." in act(card)


def test_format_1_opens_whole(reopen, file):
    file.write_text(FORMAT_1)
    lesson = reopen()
    assert lesson.ask("number").state()["fields"]["answer"] == "9/11"
    assert "Right." in slide_card(lesson).state()["slots"]["reply"]
    summary = lesson.summary().state()["slots"]["summary"]
    assert "2 of 3 exercises right" in summary
    assert "right after 2 checks, hint seen" in summary


def test_two_kernels_keep_each_others_answers(reopen):
    number, choice = reopen().ask("number"), reopen().ask("choice")
    act(number, answer="0.82")
    act(choice, answer="yes")
    assert reopen().progress.records.keys() == {"number", "choice"}


@pytest.mark.parametrize(
    "content",
    ["", FORMAT_1[:50], "[]", '{"format": 2, "answers": {}}', FORMAT_1.replace("2", '""')],
)
def test_a_damaged_file_is_left_alone(reopen, file, content):
    file.write_text(content)
    assert "lesson.2.json" in act(reopen().ask("choice"), answer="yes")
    assert file.read_text() == content
    assert reopen().progress.records["choice"]["right"]


def test_a_read_only_file_is_read_and_left_alone(reopen, file):
    file.write_text(FORMAT_1)
    file.chmod(0o444)
    act(reopen().ask("choice"), answer="yes")
    assert file.read_text() == FORMAT_1
    assert reopen().progress.records.keys() == {"number", "slide", "choice"}


def test_nowhere_to_save_does_not_stop_the_lesson(reopen, tmp_path):
    (tmp_path / "my_answers").write_text("a file in the folder's place")
    lesson = reopen()
    assert "cannot be saved" in act(lesson.ask("choice"), answer="yes")
    assert "1 of 3" in lesson.summary().state()["slots"]["summary"]


def test_saved_text_stays_text(reopen, file):
    record = {"answer": "<b>", "text": "<img src=x>", "right": False, "checks": 1, "help": 0}
    file.write_text(json.dumps({"format": 1, "answers": {"number": record}}))
    assert "&lt;img src=x&gt;" in reopen().summary().state()["slots"]["summary"]
