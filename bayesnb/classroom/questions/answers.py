"""A lesson's questions together with their history, as cards and the summary use them."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakSet

from .exercises import Exercise, Prediction
from .history import Entry, History, now
from .standing import Standing, standing


class Answers:
    """Each of `boards` is told to `catch_up` when this kernel records something."""

    def __init__(self, folder: Path) -> None:
        self.history = History(folder)
        self.exercises: dict[str, Exercise] = {}
        self.boards: WeakSet[Any] = WeakSet()

    def record(self, question: str, exercise: Exercise, event: str, **given: Any) -> None:
        entry = Entry(question, event, now(), exercise.title, exercise.prompt)
        self.history.add(replace(entry, **given))
        for board in list(self.boards):
            if board.question in (question, None):
                board.catch_up()

    def entries_on(self, question: str) -> list[Entry]:
        return [entry for entry in self.history.entries() if entry.question == question]

    def on(self, question: str, exercise: Exercise) -> tuple[Standing, Entry | None]:
        """The standing on this wording, and the attempt that counted on any earlier one."""
        entries, first_counts = self.entries_on(question), isinstance(exercise, Prediction)
        current = standing((e for e in entries if exercise.still_asks(e)), first_counts)
        earlier = standing((e for e in entries if not exercise.still_asks(e)), first_counts)
        return current, earlier.attempt

    def standings(self) -> dict[str, Standing]:
        """For each question, in order, and then for those that the lesson no longer has."""
        grouped: dict[str, list[Entry]] = {question: [] for question in self.exercises}
        for entry in self.history.entries():
            grouped.setdefault(entry.question, []).append(entry)
        return {
            question: standing(entries, isinstance(self.exercises.get(question), Prediction))
            for question, entries in grouped.items()
        }
