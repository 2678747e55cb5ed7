"""Judging a hand-in's answers afresh, against the marker's own course. Nothing in it is run."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...classroom.questions.answers import Answers
from ...classroom.questions.exercises import Exercise, Prediction
from ...classroom.questions.history import ATTEMPT, LEFT_BLANK, Entry
from ...classroom.questions.standing import Standing, standing
from .handins import HandIn

Key = tuple[str, str]


class Outcome(NamedTuple):
    """`slips` are those made on the way to the attempt that counts."""

    exercise: Exercise
    standing: Standing
    slips: set[str]


@dataclass
class Judged:
    """By lesson and question. `unjudged` counts the questions of each kind that need running."""

    hand_in: HandIn
    outcomes: dict[Key, Outcome] = field(default_factory=dict)
    unjudged: Counter[str] = field(default_factory=Counter)
    foreign: list[str] = field(default_factory=list)


def judge(hand_in: HandIn, course: Mapping[str, Answers], chosen: list[str]) -> Judged:
    judged = Judged(hand_in)
    for lesson, entries in hand_in.lessons.items():
        if lesson in course and lesson not in chosen:
            continue
        by_question: dict[str, list[Entry]] = {}
        for entry in entries:
            if entry.text != LEFT_BLANK or entry.count:
                by_question.setdefault(entry.question, []).append(entry)
        for question, own in by_question.items():
            exercise = _exercise(course.get(lesson), question, hand_in.student.seed)
            current = [entry for entry in own if exercise and exercise.still_asks(entry)]
            if len(current) < len(own):
                judged.foreign.append(f"{lesson}/{question}")
            if exercise and current:
                if outcome := _outcome(exercise, current):
                    judged.outcomes[lesson, question] = outcome
                else:
                    judged.unjudged[type(exercise).__name__] += 1
    return judged


def _exercise(answers: Answers | None, question: str, seed: str) -> Exercise | None:
    if answers and question in answers.homework:
        return answers.homework[question].for_seed(seed)
    return answers.exercises.get(question) if answers else None


def _outcome(exercise: Exercise, entries: list[Entry]) -> Outcome | None:
    afresh, slips, solved = [], set(), False
    for entry in entries:
        if entry.event == ATTEMPT:
            if (verdict := exercise.marked(entry.answer)) is None:
                return None
            entry = replace(entry, right=bool(verdict.right), count=max(entry.count, 1))
            solved = solved or entry.right
            slips |= {verdict.slip} if verdict.slip and not solved else set()
        afresh.append(entry)
    return Outcome(exercise, standing(afresh, isinstance(exercise, Prediction)), slips)
