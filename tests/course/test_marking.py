import csv
import json
import zipfile
from html import escape
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from simulated_class import check, download, lesson_at, press

from bayesnb.course.cli import main
from bayesnb.course.marking.handins import MOST_BYTES

HANDINS = Path("handins")


def hand_in(course, name="Ann", id="1", wrong_first=False):
    lesson = lesson_at(course / f"{len(list(course.iterdir()))}", course, "sums")
    press(card := lesson.ask("double"), "sign", name=name, id=id)
    if wrong_first:
        check(card, 1)
    check(card, card.card.exercise.answer)
    return lesson, download(lesson, HANDINS)


def marks(*options):
    assert main(["mark", str(HANDINS), *options]) == 0
    with Path("marks/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def tamper(file, **changes):
    saved = json.loads(file.read_bytes())
    saved["lessons"]["sums"] = [entry | changes for entry in saved["lessons"]["sums"]]
    file.write_text(json.dumps(saved))


def test_a_file_is_named_after_its_student_dated_and_versioned(own_course):
    _, file = hand_in(own_course, "Inés  Peña/..", "12.345-K")
    saved = json.loads(file.read_bytes())
    assert file.name.startswith("Inés-Peña_12-345-K_20")
    assert (saved["bayesnb hand-in"], saved["name"], saved["id"]) == (1, "Inés Peña/..", "12.345-K")
    assert {"version", "time"} < saved.keys()


def test_a_claim_to_be_right_is_not_believed(own_course):
    tamper(hand_in(own_course)[1], answer="1", right=True)
    tamper(hand_in(own_course, "Bo", "2")[1], right=False)
    assert [row["points"] for row in marks()] == ["0", "2"]


def test_a_friends_file_under_ones_own_id_earns_nothing(own_course, capsys):
    saved = json.loads(hand_in(own_course)[1].read_bytes())
    (HANDINS / "copied.json").write_text(json.dumps(saved | {"name": "Bo", "id": "2"}))
    assert [row["points"] for row in marks()] == ["2", "0"]
    assert "copied.json: not judged" in capsys.readouterr().out


def test_a_second_file_cannot_undo_a_wrong_check(own_course, capsys):
    hand_in(own_course, wrong_first=True)[1].rename(HANDINS / "first.json")
    hand_in(own_course, "ANN")
    assert [row["points"] for row in marks()] == ["1"]
    assert "first.json: a duplicate of" in capsys.readouterr().out


def test_what_cannot_be_used_is_listed_and_stops_nothing(own_course, capsys):
    text = (good := hand_in(own_course)[1]).read_text()
    with zipfile.ZipFile(HANDINS / "platform.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Bo_123/bomb.json", " " * (MOST_BYTES + 1))
        archive.writestr("Cy_456/work.txt", text.replace('"Ann"', '"Cy"').encode("utf-16"))
    strays = {
        "cut.json": (text[:200], "a damaged hand-in"),
        "notes.txt": ("Name: \n", "not a hand-in"),
        "empty.json": ("", "not a hand-in"),
        "deep.json": ("[" * 10**5, "not a hand-in"),
        "later.json": (text.replace('hand-in": 1', 'hand-in": 2'), "a hand-in in a later format"),
        "broken.zip": ("PK", "a damaged zip file"),
    }
    for name, (content, _) in strays.items():
        (HANDINS / name).write_text(content)
    assert [(row["name"], row["points"]) for row in marks()] == [("Ann", "2"), ("Cy", "2")]
    printed = capsys.readouterr().out
    assert [name for name, (_, why) in strays.items() if f"{name}: {why}" not in printed] == []
    assert "Bo_123/bomb.json: over 5 MB" in printed
    assert f"{good.name}, platform.zip/Cy_456/work.txt: one id under different names" in printed


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just(10**400),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("n"), inner),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(answer=ANYTHING | st.fixed_dictionaries({"n": ANYTHING}), count=st.integers())
def test_no_answer_in_a_file_stops_the_marking(own_course, answer, count):
    entries = [
        dict(question=question, event="attempt", answer=answer, count=count)
        for question in ("half", "pick", "slide", "write", "double", "gone")
    ]
    saved = {"bayesnb hand-in": 1, "name": "Ann", "id": "1", "time": "2027-03-01T10:00"}
    HANDINS.mkdir(exist_ok=True)
    (HANDINS / "a.json").write_text(json.dumps(saved | {"lessons": {"sums": entries}}))
    assert [row["points"] for row in marks()] == ["0"]


def test_a_students_code_is_not_run_and_that_is_said(own_course, capsys):
    lesson, file = hand_in(own_course)
    lesson.check("write", lambda x: 2 * x)
    tamper(download(lesson, HANDINS), answer="open('ran', 'w')")
    marks()
    assert not Path("ran").exists()
    assert "Not judged, of the practice: 1 answers with functions" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "<b>a", 'a", "b'])
def test_a_name_stays_text(own_course, name):
    lesson, _ = hand_in(own_course, name, "007")
    ((shown, id),) = [(row["name"], row["id"]) for row in marks()]
    assert (shown.removeprefix("'"), id) == (name, "'007")
    assert shown[0] not in "=+-@"
    assert f"<b>{escape(name)}</b>" in lesson.summary().page()["html"]


def test_marks_corrected_by_hand_are_kept(own_course):
    hand_in(own_course)
    marks()
    Path("marks/marks.csv").write_text("corrected")
    marks()
    assert Path("marks/marks-before-1.csv").read_text() == "corrected"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["nowhere"], "cannot use nowhere"), (["exercises"], "no hand-in that can be read")]
    + [(["handins", "--lessons", "7"], "none begins with '07'")],
)
def test_nothing_to_mark_is_an_error(own_course, capsys, arguments, words):
    hand_in(own_course)
    assert main(["mark", *arguments]) == 1
    assert words in capsys.readouterr().err
    assert not Path("marks").exists()
