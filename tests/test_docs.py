import doctest
import re
from pathlib import Path

import pytest

import bayesnb
from bayesnb import classroom

DOCS = Path(__file__).parent.parent / "docs"


def test_the_reference_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / "reference.md"), False, encoding="utf-8")
    assert result.attempted > 20
    assert result.failed == 0


@pytest.mark.parametrize(("module", "page"), [(bayesnb, "reference.md"), (classroom, "writing.md")])
def test_every_public_name_is_documented(module, page):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [name for name in module.__all__ if not re.search(rf"\b{name}\b", text)] == []


def test_the_writing_guides_questions_can_be_solved():
    text = (DOCS / "writing.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names := {})
    explorer, exercise = names["scoring"], names["two_a_match"]
    explorer.set(**exercise.given, **exercise.answer)
    assert explorer.readouts["MAP"] == exercise.goal[1]
    homework = names["expected_goals"].for_seed("1")
    assert homework.judge(homework.solution.removeprefix("It is ").rstrip(".")).right
