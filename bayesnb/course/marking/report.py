"""One page for the next lecture. It holds only counts and the course's own words."""

from collections import Counter
from datetime import date
from html import escape
from importlib.resources import files
from typing import Any

from ...classroom.questions.exercises import Prediction
from ...classroom.questions.wording import worded
from ...languages import spoken, tr
from .judging import Judged, Key, Outcome

MOST_HARD, MOST_SLIPS, MOST_PREDICTIONS = 7, 5, 3
FEWEST_ANSWERS = 3
Tally = dict[Key, list[Outcome]]


def by_question(students: list[Judged]) -> Tally:
    tally: Tally = {}
    for judged in students:
        for key, outcome in judged.outcomes.items():
            if outcome.standing.attempt or outcome.standing.solution:
                tally.setdefault(key, []).append(outcome)
    return dict(sorted(tally.items()))


def commonest_slips(tally: Tally) -> list[tuple[tuple[Key, str], int]]:
    """Each slip with the number of students who made it."""
    made = (
        (key, slip)
        for key, outcomes in tally.items()
        for outcome in outcomes
        if not isinstance(outcome.exercise, Prediction)
        for slip in sorted(outcome.slips)
    )
    return Counter(made).most_common()


def report_html(students: list[Judged], lessons: list[str]) -> str:
    tally = by_question(students)
    common = {k: v for k, v in tally.items() if len(v) >= min(FEWEST_ANSWERS, len(students))}
    guesses = {k: v for k, v in common.items() if isinstance(v[0].exercise, Prediction)}
    exercises = {key: outcomes for key, outcomes in common.items() if key not in guesses}
    parts = {
        tr("Hardest questions"): _hardest(exercises),
        tr("Commonest slips"): _slips(tally),
        tr("Where the class predicted wrongly"): _predictions(guesses),
    }
    sections = "".join(
        f"<section><h2>{title}</h2>{html or '<p>–</p>'}</section>" for title, html in parts.items()
    )
    about = tr(
        "Students: {}. Lessons: {}. {}.",
        len(students),
        ", ".join(map(_number, lessons)),
        date.today(),
    )
    style = files(__package__).joinpath("report.css").read_text("utf-8")
    title = tr("How the class did")
    return f"""<!doctype html><html lang="{spoken()}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<style>{style}</style></head><body><header><h1>{title}</h1><p>{escape(about)}</p></header>
<main>{sections}</main></body></html>"""


def _stage(outcome: Outcome) -> str:
    if not outcome.standing.right or outcome.standing.solution:
        return "wrong"
    return "right" if outcome.standing.checks == 1 else "later"


def _hardest(exercises: Tally) -> str:
    stages = {key: Counter(map(_stage, outcomes)) for key, outcomes in exercises.items()}
    html = ""
    for key in sorted(stages, key=lambda k: stages[k]["right"] / stages[k].total())[:MOST_HARD]:
        counts = stages[key]
        bars = "".join(_bar(counts[s], counts.total(), s) for s in ("right", "later", "wrong"))
        html += f'<p>{_name(key, exercises[key][0])}</p><div class="bars">{bars}</div>'
    legend = f"""<p class="key"><span class="right">{tr("right at once")}</span>
        <span class="later">{tr("right later")}</span>
        <span class="wrong">{tr("unsolved")}</span></p>"""
    return html and legend + html


def _slips(tally: Tally) -> str:
    slips = commonest_slips(tally)[:MOST_SLIPS]
    return "".join(
        f"""<p class="slip">{_name(key, tally[key][0])}: {worded(slip)}</p>
        <div class="bars">{_bar(count, slips[0][1], "wrong")}</div>"""
        for (key, slip), count in slips
    )


def _predictions(guesses: Tally) -> str:
    def share_right(key: Key) -> float:
        return sum(outcome.standing.right for outcome in guesses[key]) / len(guesses[key])

    html = ""
    for key in sorted(guesses, key=share_right)[:MOST_PREDICTIONS]:
        exercise: Any = guesses[key][0].exercise
        votes = Counter(o.standing.attempt.answer for o in guesses[key] if o.standing.attempt)
        html += f"<p>{_name(key, guesses[key][0])}</p>"
        for option in exercise.options:
            kind, tick = ("right", "✓ ") if option == exercise.answer else ("wrong", "")
            bar = _bar(votes[option], votes.total(), kind)
            html += f"""<div class="vote"><span>{tick}{worded(option)}</span>
                <div class="bars">{bar}</div></div>"""
    return html


def _bar(count: int, whole: int, kind: str) -> str:
    return (
        f'<span class="{kind}" style="width: {count / whole:.1%}">{count}</span>' if count else ""
    )


def _name(key: Key, outcome: Outcome) -> str:
    return f"<b>{escape(_number(key[0]))} · {worded(outcome.exercise.title)}</b>"


def _number(lesson: str) -> str:
    return number if (number := lesson.partition("_")[0]).isdigit() else lesson
