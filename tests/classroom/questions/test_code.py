"""A student's function, however it goes wrong."""

import sys

import numpy as np
import pytest

from bayesnb.classroom.questions import code
from bayesnb.classroom.questions.lesson import Lesson

QUESTIONS = """
import numpy as np
from bayesnb.classroom import Code, Slider

def scaled(x, by):
    return x * by

scale = Code(
    title="Scale", prompt="Scale $x$.", hint="Multiply.", solution="A product.", answer=scaled,
    cases=[dict(x=np.array([1.0, 2]), by=3), dict(x=np.array([]), by=2)],
    slips={lambda x, by: x + by: "That adds."},
    curve=lambda f, by: ([0, 1], f(np.array([0.0, 1]), by)),
    controls=dict(by=Slider("By", 0, 4, 2)),
)
"""


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "lesson.py").write_text(QUESTIONS)
    (lesson := Lesson("lesson", tmp_path)).load()
    return lesson


def blank(x, by):
    """Nothing yet."""
    return ...


def in_place(values, factor):
    values *= factor
    return values


def adds(x, by):
    return x + by


def prints(x, by):
    print(x * by)


def endless(x, by):
    while True:
        try:
            x = x + 1
        except Exception:
            continue


def quotes(x, by):
    raise ValueError("<b>$x$</b>")


def reply(card):
    return card.state()["slots"]["reply"]


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (blank, "in place of the dots"),
        (adds, "That adds."),
        (prints, "printing is not enough"),
        (endless, "Does a loop never end?"),
        (
            quotes,
            f"ValueError in line {quotes.__code__.co_firstlineno + 1}: &lt;b&gt;$x$&lt;/b&gt;",
        ),
        (lambda x, by: sys.exit(), "SystemExit"),
        (lambda x: x, "TypeError"),
        (lambda x, by: x[0] * 0 + x * by, "It fails on this input."),
        (lambda x, by: x.sum(), "gave a single number\nwanted a sequence of 2"),
        (lambda x, by: "3, 6", "gave &#x27;3, 6&#x27;"),
        (lambda x, by: [x, 1], "wanted [3, 6]"),
        (lambda x, by: x * np.nan, "nan"),
        (3, "not callable"),
    ],
)
def test_a_wrong_function_is_told_why_and_recorded(lesson, monkeypatch, function, said):
    monkeypatch.setattr(code, "SECONDS", 0.05)
    monkeypatch.setattr("bayesnb.classroom.questions.code_card.SECONDS_TO_DRAW", 0.05)
    card = lesson.check("scale", function)
    assert "bayesnb-board" in card.html()
    assert said in reply(card)
    assert [(e.event, e.right) for e in lesson.answers.history.entries()] == [("attempt", False)]


def test_a_right_function_may_rename_and_change_its_arguments(lesson):
    for _ in range(2):
        assert "Right." in reply(card := lesson.check("scale", in_place))
    assert "return x * by" in reply(card)
    assert card.explorer.readouts == {"largest gap": 0}


def test_their_curve_is_drawn_over_the_true_one(lesson):
    card = lesson.check("scale", adds)
    card.handle({"action": "slide", "name": "by", "value": 3})
    true, theirs = card.explorer.plots_at({"by": 3})[0].shapes
    assert (list(true.lines[0][1]), list(theirs.lines[0][1])) == ([0, 3], [3, 4])
    assert "3.0000" in card.state()["slots"]["readouts"]
    assert "return x * by" not in reply(card)


def test_blanks_and_reruns_are_not_checks_and_lose_nothing(lesson):
    for function in [blank, blank, adds, adds, blank]:
        lesson.check("scale", function)
    assert len(lesson.answers.history.entries()) == 3
    assert (standing := lesson.answers.standings()["scale"]).checks == 1
    assert "return x + by" in standing.attempt.text
    lesson.check("scale", in_place)
    assert "values *= factor" in reply(lesson.check("scale", blank))
    assert "right after 2 checks" in lesson.summary().state()["slots"]["summary"]


def test_ask_and_check_point_to_each_other(lesson):
    with pytest.raises(ValueError, match="use check"):
        lesson.ask("scale")
