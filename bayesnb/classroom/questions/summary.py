"""The table of a student's answers that ends a lesson, and the text file to hand in."""

from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from ..board import Board, Json
from .cards import UNANSWERED
from .exercises import Exercise, Prediction
from .progress import Progress, Record


class Summary(Board):
    def __init__(self, lesson: str, exercises: Mapping[str, Exercise], progress: Progress) -> None:
        super().__init__()
        self.lesson, self.exercises, self.progress = lesson, exercises, progress

    def page(self) -> Json:
        return {"html": '<div data-slot="summary"></div>', "figures": []}

    def state(self) -> Json:
        records = dict.fromkeys(self.exercises, UNANSWERED) | self.progress.records
        rows = [
            (exercise.title, records[name]["text"] or "–", _outcome(exercise, records[name]))
            for name, exercise in self.exercises.items()
        ]
        marked = [name for name, e in self.exercises.items() if not isinstance(e, Prediction)]
        score = f"{sum(records[name]['right'] for name in marked)} of {len(marked)} exercises right"
        entries = ["Name:", f"{self.lesson}: {score}", *("\n  ".join(row) for row in rows)]
        text = "\n\n".join(entries) + "\n"
        table = "".join(f"<tr><td>{'</td><td>'.join(map(escape, row))}</td></tr>" for row in rows)
        html = f"""<div class="row heading"><h3>Your answers: {score}</h3>
            <a class="button" download="{escape(self.lesson)}_answers.txt"
              href="data:text/plain;charset=utf-8,{quote(text)}">Download to hand in</a></div>
            <table><tr><th>Question</th><th>Your answer</th><th>Outcome</th></tr>{table}</table>
            <p class="problem">{escape(self.progress.notice)}</p>"""
        return {"slots": {"summary": html}, "fields": {}}


def _outcome(exercise: Exercise, record: Record) -> str:
    helped = {0: "", 1: ", hint seen"}.get(record["help"], ", solution seen")
    if not (checks := record["checks"]):
        return f"not answered{helped}"
    if isinstance(exercise, Prediction):
        return "prediction"
    tries = f"after {checks} check{'s' * (checks > 1)}"
    return f"{'right' if record['right'] else 'not yet right'} {tries}{helped}"
