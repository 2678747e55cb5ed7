"""The lesson object, which asks a notebook's questions."""

import runpy
from functools import partial
from pathlib import Path

from ..explorer.frame import Explorer
from .cards import CARDS, UNANSWERED, Card, SlideCard
from .exercises import Exercise, Slide
from .progress import Progress, Record
from .summary import Summary


class Lesson:
    """The questions in exercises/NAME.py, with the answers given in my_answers/NAME.json."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.exercises: dict[str, Exercise] = {}
        self.progress = Progress(folder / "my_answers" / f"{name}.json")
        self._summary = Summary(name, self.exercises, self.progress)

    def load(self) -> None:
        if not (file := self.folder / "exercises" / f"{self.name}.py").is_file():
            raise FileNotFoundError(
                f"{file} is missing: keep the notebook beside its exercises folder, "
                "or get a whole copy of the course with `bayesnb copy DIR`"
            )
        found = runpy.run_path(str(file))
        self.exercises.clear()
        self.exercises |= {key: item for key, item in found.items() if isinstance(item, Exercise)}

    def ask(self, question: str, explorer: Explorer | None = None) -> Card:
        """Show a question. One that is answered with sliders needs its explorer."""
        if question not in self.exercises:
            raise ValueError(f"question {question!r} is not one of {list(self.exercises)}")
        exercise, save = self.exercises[question], partial(self._save, question)
        record = self.progress.records.get(question, UNANSWERED)
        if not isinstance(exercise, Slide):
            return CARDS[type(exercise)](exercise, record, save)
        if explorer is None:
            raise ValueError(f"question {question!r} is answered with sliders: pass its explorer")
        return SlideCard(exercise, record, save, explorer)

    def summary(self) -> Summary:
        """All answers so far. It keeps itself up to date."""
        self._summary.refresh()
        return self._summary

    def _save(self, question: str, record: Record) -> str:
        self.progress.save(question, record)
        self._summary.refresh()
        return self.progress.notice
