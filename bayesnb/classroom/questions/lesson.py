"""The lesson object, which asks a notebook's questions."""

import runpy
from pathlib import Path

from ..explorer.frame import Explorer
from ..own_files import own_folder
from .answers import Answers
from .cards import CARDS, Card, SlideCard
from .exercises import Exercise, Slide
from .summary import Summary


class Lesson:
    """The questions in exercises/NAME.py, with the answers given in my_answers/NAME/."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.answers = Answers(own_folder(folder, "my_answers") / name)
        self.exercises = self.answers.exercises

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
        exercise = self.exercises[question]
        if not isinstance(exercise, Slide):
            return CARDS[type(exercise)](question, exercise, self.answers)
        if explorer is None:
            raise ValueError(f"question {question!r} is answered with sliders: pass its explorer")
        return SlideCard(question, exercise, self.answers, explorer)

    def summary(self) -> Summary:
        """All answers so far. It keeps itself up to date."""
        return Summary(self.name, self.answers)
