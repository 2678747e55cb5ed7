"""Questions as a student answers them, and the file that keeps the answers."""

import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import holoviews as hv
import pytest

from bayesnb.classroom import Axes, Explorer, Slider
from bayesnb.classroom.questions.lesson import Lesson
from bayesnb.course.handout import copy_course

QUESTIONS = """
from bayesnb.classroom import Choice, Number, Prediction, Slide

words = dict(title="Title", prompt="Prompt", hint="The hint", solution="The solution")
number = Number(answer=9 / 11, slips={2 / 11: "The other weight."}, **words)
whole = Number(answer=1537, decimals=0, **words)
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


def standings(lesson):
    return {name: found for name, found in lesson.answers.standings().items() if found.attempt}


def summary_of(lesson):
    return str(lesson.summary().state()["slots"])


def events(lesson):
    return [(entry.event, entry.text) for entry in lesson.answers.history.entries()]


def act(card, action="check", answer=None, **event):
    card.handle({"action": action, "form": {} if answer is None else {"answer": answer}, **event})
    return card.state()["slots"]["reply"]


@pytest.mark.parametrize(
    "text", ["0.82", ".82", "0,82", "9/11", "w = 0.82", "≈0.82", "9/(9+2)", "0.818"]
)
def test_a_right_number(reopen, text):
    assert "Right." in act(reopen().ask("number"), answer=text)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("0.81", "too low"),
        ("0.18", "The other weight."),
        ("", "type one"),
        ("1/0", "type one"),
        ("flat", "type one"),
        ("0.814", "too low"),
    ],
)
def test_a_wrong_or_empty_number(reopen, text, reply):
    assert reply in act(reopen().ask("number"), answer=text)


def test_the_hint_comes_before_the_solution(reopen):
    card = reopen().ask("choice")
    assert "Pick one" in act(card)
    assert "The reason." in (first := act(card, answer="no"))
    assert "The hint" in (second := act(card, "hint"))
    assert "The solution" not in first + second
    assert "The solution" in act(card, "solution")


def test_a_verdict_goes_when_the_answer_changes(reopen):
    card = reopen().ask("choice")
    assert "Right." in act(card, answer="yes")
    assert "Right." not in act(card, "pick", answer="no")
    assert standings(reopen())["choice"].right


def test_a_prediction_is_kept_as_first_given(reopen):
    card = reopen().ask("guess")
    assert "The solution" not in act(card, answer="down")
    act(card, answer="up")
    assert "The answer: up" in act(card, "solution")
    assert standings(reopen())["guess"].attempt.answer == "down"


def test_slider_feedback_comes_from_the_model(reopen):
    card = slide_card(reopen())
    act(card, "slide", name="a", value="4")
    assert "Already 4.0000." in act(card)
    act(card, "type", name="a", value="a = 3/2")
    assert "Right." in act(card)


def test_format_1_opens_whole(reopen, file):
    file.write_text(FORMAT_1)
    lesson = reopen()
    assert lesson.ask("number").state()["fields"]["answer"] == "9/11"
    assert "Right." in slide_card(lesson).state()["slots"]["reply"]
    summary = summary_of(lesson)
    assert "2 of 4 exercises right" in summary
    assert "right after 2 checks, hint seen" in summary


def test_two_kernels_keep_each_others_answers(reopen):
    number, choice = reopen().ask("number"), reopen().ask("choice")
    act(number, answer="0.82")
    act(choice, answer="yes")
    assert standings(reopen()).keys() == {"number", "choice"}


@pytest.mark.parametrize(
    "content",
    ["", FORMAT_1[:50], "[]", '{"format": 2, "answers": {}}', FORMAT_1.replace("2", '""')],
)
def test_a_damaged_file_is_left_alone(reopen, file, content):
    file.write_text(content)
    assert "lesson.json cannot be read" in act(reopen().ask("choice"), answer="yes")
    assert file.read_text() == content
    assert standings(reopen())["choice"].right


def test_a_read_only_file_is_read_and_left_alone(reopen, file):
    file.write_text(FORMAT_1)
    file.chmod(0o444)
    act(reopen().ask("choice"), answer="yes")
    assert file.read_text() == FORMAT_1
    assert standings(reopen()).keys() == {"number", "slide", "choice"}


def test_nowhere_to_save_does_not_stop_the_lesson(reopen, tmp_path):
    (tmp_path / "my_answers").write_text("a file in the folder's place")
    lesson = reopen()
    assert "cannot be saved" in act(lesson.ask("choice"), answer="yes")
    assert "1 of 4" in summary_of(lesson)


def test_saved_text_stays_text(reopen, file):
    record = {"answer": "<b>", "text": "<img src=x>", "right": False, "checks": 1, "help": 0}
    file.write_text(json.dumps({"format": 1, "answers": {"number": record}}))
    assert "&lt;img src=x&gt;" in summary_of(reopen())


def test_a_whole_number_must_be_whole(reopen):
    card = reopen().ask("whole")
    for text in ["1536.5", "1536.6", "1537.4"]:
        assert "not a whole number" in act(card, answer=text)
    assert events(reopen()) == []
    assert "Right." in act(card, answer="1,537")


def test_everything_is_kept_with_its_time_and_nothing_is_rewritten(reopen, tmp_path):
    card, start = reopen().ask("number"), datetime.now(UTC)
    act(card, answer="0.5")
    (file,) = tmp_path.glob("my_answers/lesson/*")
    first = file.read_text()
    for action, answer in [("hint", None), ("solution", None), ("check", "0.82"), ("check", "3")]:
        act(card, action, answer)
    assert file.read_text().startswith(first)
    assert json.loads(first)["format"] == 2
    attempts = [("attempt", "0.82"), ("attempt", "3")]
    assert events(reopen()) == [("attempt", "0.5"), ("hint", ""), ("solution", ""), *attempts]
    times = [datetime.fromisoformat(e.time) for e in reopen().answers.history.entries()]
    assert [start, *times] == sorted([start, *times])
    assert "right after 2 checks, solution seen" in summary_of(reopen())


@pytest.mark.parametrize("one_kernel", [True, False])
def test_a_card_left_open_undoes_nothing(reopen, one_kernel):
    first = reopen()
    second = first if one_kernel else reopen()
    stale, guess, summary = first.ask("number"), first.ask("guess"), first.summary()
    act(stale, answer="0.81")
    act(second.ask("number"), answer="0.82")
    assert "Right." in act(stale, "hint")
    assert "right after 2 checks<" in summary.state()["slots"]["summary"]

    act(guess, "pick", answer="up")
    act(second.ask("guess"), answer="down")
    act(guess, answer="up")
    assert guess.state()["fields"]["answer"] == "down"
    assert ("attempt", "up") not in events(first)


def test_an_answer_in_hand_is_not_replaced_by_another_tabs(reopen):
    card, other = slide_card(reopen()), slide_card(reopen())
    act(card, "slide", name="a", value="3")
    act(other)
    act(card, "look")
    assert "Right." in act(card)


def test_two_processes_lose_nothing(reopen, tmp_path):
    script = """import sys, pathlib
from bayesnb.classroom.questions.history import Entry, History, now
history = History(pathlib.Path("my_answers/lesson"))
print(flush=True); input()
for i in range(100): history.add(Entry(f"{sys.argv[1]}{i}", "attempt", now()))"""
    pipes = dict(bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=tmp_path)
    writers = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
    assert [writer.communicate()[0] for writer in writers] == [b"", b""]
    assert len(standings(reopen())) == 200


def test_a_torn_line_costs_only_itself(reopen, tmp_path):
    act(reopen().ask("number"), answer="0.82")
    (file,) = tmp_path.glob("my_answers/lesson/*")
    file.write_text(torn := file.read_text() + '{"format": 2, "quest')
    assert f"{file.name} cannot be read" in act(reopen().ask("choice"), answer="yes")
    assert standings(reopen()).keys() == {"number", "choice"}
    assert file.read_text() == torn


def test_answers_that_could_not_be_saved_are_saved_later(reopen, tmp_path):
    (blocker := tmp_path / "my_answers").write_text("")
    act((lesson := reopen()).ask("choice"), answer="yes")
    blocker.unlink()
    assert "cannot be saved" not in act(lesson.ask("number"), answer="0.82")
    assert standings(reopen()).keys() == {"number", "choice"}


def test_a_typed_value_is_judged_and_saved_as_given(reopen):
    card = slide_card(reopen())
    act(card, "type", name="a", value="1.47")
    assert "Only 2.9400." in act(card)
    assert events(reopen()) == [("attempt", "A = 1.47")]
    assert slide_card(reopen()).state()["fields"]["a:text"] == "1.47"
    act(card, "type", name="a", value="1.5001")
    assert "one of the slider" in act(card)
    assert len(events(reopen())) == 1


@pytest.mark.parametrize("position", ["0", "3"])
@pytest.mark.parametrize("text", ["600", "one", ""])
def test_refused_text_is_not_checked_as_the_sliders_position(reopen, position, text):
    card = slide_card(reopen())
    act(card, "slide", name="a", value=position)
    act(card, "type", name="a", value=text)
    assert "Not checked" in act(card)
    assert card.state()["fields"]["a:text"] == text
    assert events(reopen()) == []
    act(card, "slide", name="a", value="3")
    assert "Right." in act(card)


def test_checking_the_same_answer_again_counts_once(reopen):
    number, slide = reopen().ask("number"), slide_card(reopen())
    for _ in range(2):
        act(number, "pick", answer="0.5")
        assert "too low" in act(number, answer="0.5")
        assert "Only 0." in act(slide)
    assert len(events(reopen())) == 2


def test_format_1_is_found_past_a_deleted_file(reopen, file):
    file.with_name("lesson.2.json").write_text(FORMAT_1.replace("true", "false"))
    file.with_name("lesson.10.json").write_text(FORMAT_1)
    assert [found.right for found in standings(reopen()).values()] == [True, True]


def test_a_file_written_by_version_0_1_opens_whole_and_stays(tmp_path):
    copy_course(tmp_path)
    (tmp_path / "my_answers").mkdir()
    original = Path(__file__).with_name("format_1.json")
    file = shutil.copy(original, tmp_path / "my_answers" / "04_gaussian_posterior.json")
    lesson = Lesson("04_gaussian_posterior", tmp_path)
    lesson.load()
    found = lesson.answers.standings()
    for question, saved in json.loads(original.read_text())["answers"].items():
        now, attempt = found[question], found[question].attempt
        given = (attempt.answer, attempt.text) if attempt else (None, "")
        assert (*given, now.right, now.checks, now.hint + now.solution) == tuple(saved.values())
    assert "stays as wide as the prior" in act(lesson.ask("as_n_grows"), "look")
    assert "9/11</td><td>right after 2 checks, solution seen" in summary_of(lesson)
    assert "not answered, hint seen, no longer in the lesson" in summary_of(lesson)
    act(lesson.ask("width_by_hand"), answer="1/3")
    assert file.read_bytes() == original.read_bytes()


def test_answers_outlive_rewording_and_removal(reopen, file, tmp_path):
    file.write_text(FORMAT_1.replace("slide", "gone"))
    act(reopen().ask("choice"), answer="yes")
    act(reopen().ask("whole"), answer="1537")
    edited = QUESTIONS.replace('"yes"', '"indeed"').replace("whole =", "_ = 0 and")
    (tmp_path / "exercises" / "lesson.py").write_text(edited)
    summary = summary_of(reopen())
    assert "yes</td><td>right after 1 check, on an earlier wording" in summary
    assert "Title</td><td>1537</td><td>right after 1 check, no longer in the lesson" in summary
    assert "gone</td><td>A = 1.5</td>" in summary
    assert "earlier wording:</b> yes" in act(card := reopen().ask("choice"), "look")
    assert "Right." in act(card, answer="indeed")


@pytest.mark.parametrize("way", ["right", "solution"])
def test_numbers_are_hidden_until_it_is_solved(reopen, way):
    def is_hidden(state):
        return "<b>?</b>" in state["slots"]["readouts"], "veiled" in state["plots"][0]

    card = slide_card(reopen())
    act(card)
    act(card, "hint")
    assert is_hidden(card.state()) == is_hidden(card.state_if("a", 3)) == (True, True)
    act(card, "slide", name="a", value="3")
    act(card, "check" if way == "right" else "solution")
    assert is_hidden(card.state()) == is_hidden(slide_card(reopen()).state()) == (False, False)


def test_a_students_dollars_are_not_a_formula(reopen, file):
    record = {"answer": "$x^$", "text": "$x^$", "right": False, "checks": 1, "help": 0}
    file.write_text(json.dumps({"format": 1, "answers": {"choice": record}}))
    assert "$x^$" in summary_of(reopen())
    assert "$x^$" in act(reopen().ask("choice"), "look")
