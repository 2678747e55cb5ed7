"""A lesson's questions together with their history, as cards and the summary use them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from .exercises import Exercise, Prediction
from .history import Entry, History, now
from .homework import Homework
from .standing import Standing, standing
from .student import Student


class Answers:
    """Each of `boards` is told to `catch_up` when this kernel records something."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.exercises: dict[str, Exercise] = {}
        self.homework: dict[str, Homework] = {}
        self.boards: WeakSet[Any] = WeakSet()
        self._unsaved_student: Student | None = None

    @property
    def student(self) -> Student | None:
        """Read afresh, since they sign once for all the lessons."""
        return self._unsaved_student or Student.read(self.history.folder.parent)

    def sign(self, student: Student) -> None:
        self._unsaved_student = student
        with suppress(OSError):  # The history's own notice says that nothing can be saved.
            student.save(self.history.folder.parent)
            self._unsaved_student = None
        for board in list(self.boards):
            board.catch_up()

    def all_exercises(self) -> dict[str, Exercise]:
        """With the homework in this student's numbers."""
        seed = student.seed if (student := self.student) else ""
        return self.exercises | {name: work.for_seed(seed) for name, work in self.homework.items()}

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
        exercises = self.all_exercises()
        grouped: dict[str, list[Entry]] = {question: [] for question in exercises}
        for entry in self.history.entries():
            # Homework on other numbers is another question.
            if entry.question not in self.homework or exercises[entry.question].still_asks(entry):
                grouped.setdefault(entry.question, []).append(entry)
        return {
            question: standing(entries, isinstance(exercises.get(question), Prediction))
            for question, entries in grouped.items()
        }
