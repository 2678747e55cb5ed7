"""The table of a student's answers that ends a lesson, and the text file to hand in."""

from html import escape

from ..board import Board
from ..links import Event, Json
from .answers import Answers
from .cards import answer_html
from .exercises import Exercise, Prediction
from .standing import Standing
from .wording import worded


class Summary(Board):
    question = None

    def __init__(self, lesson: str, answers: Answers) -> None:
        super().__init__()
        self.lesson, self.answers = lesson, answers
        answers.boards.add(self)

    def page(self) -> Json:
        html = """<div class="row heading" data-looks><h3 data-slot="score"></h3>
            <button type="button" data-action="download">Download to hand in</button></div>
            <div data-slot="summary"></div>"""
        return {"html": html, "figures": []}

    def state(self) -> Json:
        score, rows = self._table()
        table = "".join(_row_html(self.answers.exercises.get(name), *rows[name]) for name in rows)
        html = f"""<table><tr><th>Question</th><th>Your answer</th><th>Outcome</th></tr>{table}
            </table><p class="problem">{escape(self.answers.history.notice)}</p>"""
        return {"slots": {"score": f"Your answers: {score}", "summary": html}, "fields": {}}

    def handle(self, event: Event) -> Json | None:
        if event["action"] != "download":
            return None
        score, rows = self._table()
        entries = ["Name:", f"{self.lesson}: {score}", *map("\n  ".join, rows.values())]
        return {"name": f"{self.lesson}_answers.txt", "text": "\n\n".join(entries) + "\n"}

    def catch_up(self) -> None:
        self.refresh()

    def _table(self) -> tuple[str, dict[str, tuple[str, str, str]]]:
        exercises, standings = self.answers.exercises, self.answers.standings()
        marked = [name for name, e in exercises.items() if not isinstance(e, Prediction)]
        score = f"{sum(standings[name].right for name in marked)} of {len(marked)} exercises right"
        return score, {name: _row(name, exercises.get(name), standings[name]) for name in standings}


def _row_html(exercise: Exercise | None, title: str, answer: str, outcome: str) -> str:
    shown = answer_html(exercise, answer)
    if "\n" in answer:
        shown = f"<details><summary>Your function</summary>{shown}</details>"
    name = worded(title) if exercise else escape(title)
    return f"<tr><td>{name}</td><td>{shown}</td><td>{outcome}</td></tr>"


def _row(question: str, exercise: Exercise | None, standing: Standing) -> tuple[str, str, str]:
    attempt = standing.attempt
    if attempt is None or standing.checks == 0:
        outcome = ["not answered"]
    elif isinstance(exercise, Prediction):
        outcome = ["prediction"]
    else:
        checks = "1 check" if standing.checks == 1 else f"{standing.checks} checks"
        outcome = [f"{'right' if attempt.right else 'not yet right'} after {checks}"]
    if not isinstance(exercise, Prediction) and (standing.hint or standing.solution):
        outcome.append("solution seen" if standing.solution else "hint seen")
    if exercise is None:
        outcome.append("no longer in the lesson")
    elif attempt and not exercise.still_asks(attempt):
        outcome.append("on an earlier wording")
    title = exercise.title if exercise else attempt and attempt.title
    return title or question.replace("_", " "), attempt.text if attempt else "–", ", ".join(outcome)
