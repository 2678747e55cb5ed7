"""What a program can count of whether the lessons make a student think.

The audit inside nbval's kernel checks the rest: that no goal can be read off a readout or an axis.
"""

import re
from collections import Counter

import nbformat
import numpy as np
import pytest
from test_lessons import LESSONS, TAUGHT, exercises_of

from bayesnb.classroom import Choice, Code, Slide

EXERCISES = [exercise for file in LESSONS for exercise in exercises_of(file)]
CHOICES = [exercise for exercise in EXERCISES if isinstance(exercise, Choice)]
PLUMBING = re.compile(r"\b(hv|pn)\.|Explorer[.(]")
each_lesson = pytest.mark.parametrize("file", LESSONS, ids=lambda file: file.stem)


def cells_of(file, kind="code"):
    return [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == kind]


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def test_students_write_twelve_functions_and_each_has_named_slips():
    written = [e for file in TAUGHT[:8] for e in exercises_of(file) if isinstance(e, Code)]
    assert len(written) >= 12
    assert {"mle_mu", "map_mu", "prior_mu", "posterior_mu"} <= {e.answer.__name__ for e in written}
    assert all(len(e.slips) >= 3 and len(e.cases) >= 2 for e in written)


def test_every_slider_exercise_names_a_slip():
    assert [e.title for e in EXERCISES if isinstance(e, Slide) and not e.slips] == []


@pytest.mark.parametrize(
    "guess",
    [
        lambda options: [o for o in options if len(o) == min(map(len, options))],
        lambda options: [o for o in options if len(o) == max(map(len, options))],
        lambda options: [o for o in options if len(o) < max(map(len, options))] or options,
        lambda options: options[:1],
        lambda options: options[1:2],
        lambda options: options[-1:],
    ],
    ids=["shortest", "longest", "not the longest", "first", "second", "last"],
)
def test_no_rule_of_thumb_beats_chance_by_two_sds(guess):
    picks = [(guess(choice.shuffled), choice.answer) for choice in CHOICES]
    score = sum((answer in picked) / len(picked) for picked, answer in picks)
    chances = np.array([1 / len(choice.options) for choice in CHOICES])
    assert score < chances.sum() + 2 * np.sqrt(chances @ (1 - chances))


@pytest.mark.parametrize("choice", CHOICES, ids=lambda choice: choice.title)
def test_options_are_alike_in_length_and_all_or_none_give_a_reason(choice):
    lengths = [len(option) for option in choice.options]
    assert max(lengths) <= 1.35 * min(lengths)
    reasons = Counter(bool(re.search(r": |, as |because|since", o)) for o in choice.options)
    assert len(reasons) == 1


@pytest.mark.parametrize("file", LESSONS[1:], ids=lambda file: file.stem)
def test_a_prediction_comes_before_the_first_section(file):
    cells = nbformat.read(file, 4).cells
    asked = next(i for i, cell in enumerate(cells) if cell.source.startswith("lesson.ask("))
    assert not any(re.search(r"^## |\$\$", cell.source, re.MULTILINE) for cell in cells[:asked])


@each_lesson
def test_open_code_is_short_and_about_ideas(file):
    open_cells = [cell.source for cell in cells_of(file) if not is_folded(cell)]
    assert [source for source in open_cells if len(source.splitlines()) > 16] == []
    # Lesson 04 teaches plain HoloViews and Panel, in the open.
    assert len(list(filter(PLUMBING.search, open_cells))) == (3 if "04" in file.stem else 0)


@each_lesson
def test_a_folded_cell_says_what_it_builds_and_holds_both_view_and_explorer(file):
    for cell in filter(is_folded, cells_of(file)):
        assert re.match(r"# .*[Bb]uilds .{10,}\.\n", cell.source)
        (view,) = re.findall(r"Explorer\(\s*(\w+)", cell.source)
        assert f"def {view}(" in cell.source


@each_lesson
def test_what_you_should_have_seen_is_folded(file):
    for cell in cells_of(file, "markdown"):
        assert "should have seen" not in cell.source or cell.source.startswith("<details>")


@pytest.mark.parametrize(
    "term",
    ["marginal likelihood", "law of total probability", "i.i.d.", "multinomial", "L1", "L2"]
    + ["frequentist", "MCMC", "standard error", "sampling distribution", "degrees of freedom"],
)
def test_a_term_is_taught_and_is_in_the_glossary(term):
    glossary, *lessons = ("".join(c.source for c in cells_of(f, "markdown")) for f in LESSONS)
    assert term.lower() in glossary.partition("## Glossary")[2].lower()
    assert any(term in lesson for lesson in lessons)
