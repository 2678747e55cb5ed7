"""The lesson object, which asks a notebook's questions."""

import runpy
from functools import partial
from pathlib import Path

from ..explorer.frame import Explorer
from ..own_files import own_folder
from .answers import Answers
from .cards import CARDS, Card
from .code import Code, Function
from .code_card import CodeCard
from .exercises import Exercise, Find, Slide
from .history import History
from .homework import Homework
from .homework_card import HomeworkCard
from .slider_card import SliderCard
from .summary import Summary


class Lesson:
    """The questions in exercises/NAME.py, with the answers given in my_answers/NAME/."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.answers = Answers(History(own_folder(folder, "my_answers") / name))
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
        self.answers.homework = {key: it for key, it in found.items() if isinstance(it, Homework)}

    def ask(self, question: str, explorer: Explorer | None = None) -> Card | HomeworkCard:
        """Show a question. One that is answered with sliders needs its explorer."""
        build = partial(_card, question, explorer)
        if question in self.answers.homework:
            return HomeworkCard(question, self.answers, build)
        return build(self._exercise(question), self.answers)

    def check(self, question: str, function: Function) -> Card:
        """Try a student's function, record the attempt, and show the question with its verdict."""
        if not isinstance(exercise := self._exercise(question), Code):
            raise ValueError(f"question {question!r} is not answered with a function: use ask")
        return CodeCard(question, exercise, self.answers, function)

    def _exercise(self, question: str) -> Exercise:
        if question not in self.exercises:
            known = [*self.exercises, *self.answers.homework]
            raise ValueError(f"question {question!r} is not one of {known}")
        return self.exercises[question]

    def summary(self) -> Summary:
        """All answers so far. It keeps itself up to date."""
        return Summary(self.answers)


def _card(question: str, explorer: Explorer | None, exercise: Exercise, answers: Answers) -> Card:
    if isinstance(exercise, Code):
        raise ValueError(f"question {question!r} is answered with a function: use check")
    if not isinstance(exercise, Slide | Find):
        return CARDS[type(exercise)](question, exercise, answers)
    if explorer is None:
        raise ValueError(f"question {question!r} is answered with sliders: pass its explorer")
    return SliderCard(question, exercise, answers, explorer)
