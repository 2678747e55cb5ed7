"""Students who answer a lesson through its real cards, and then download their hand-in."""

import ast
import json
import os
import re
from contextlib import chdir
from unittest import mock

from bayesnb.classroom import Choice, Number
from bayesnb.classroom.own_files import ELSEWHERE
from bayesnb.classroom.questions.lesson import Lesson


def explorers_asked_with(course, lesson):
    """Runs the notebook here. For each question it gives what the notebook passes to `ask`."""
    cells = json.loads((course / f"{lesson}.ipynb").read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    names = {}
    with chdir(course):
        for source in sources:
            exec(compile(ast.parse(source), lesson, "exec"), names)
    asked = re.findall(r'lesson\.ask\("(\w+)"(?:, (\w+))?\)', "\n".join(sources))
    return {question: [names[explorer]] if explorer else [] for question, explorer in asked}


def lesson_at(desk, course, name):
    """The lesson, with its answers kept in the folder `desk`."""
    with mock.patch.dict(os.environ, {ELSEWHERE: str(desk)}):
        lesson = Lesson(name, course)
    lesson.load()
    return lesson


def press(card, action, **form):
    return card.handle_all([{"action": action, "form": form}])


def check(card, answer):
    """Give an answer as the page does. It is a slider's value if the card has a slider."""
    exercise = getattr(card, "card", card).exercise
    if isinstance(exercise, Choice | Number):
        text = answer if isinstance(answer, str) else f"{answer:.{exercise.decimals}f}"
        return press(card, "check", answer=text)
    for name, value in answer.items():
        card.handle_all([{"action": "type", "name": name, "value": str(value), "form": {}}])
    return press(card, "check")


def download(lesson, folder):
    (file,) = press(lesson.summary(), "download")
    folder.mkdir(exist_ok=True)
    (folder / file["name"]).write_text(file["text"], encoding="utf-8")
    return folder / file["name"]
