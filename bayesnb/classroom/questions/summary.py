"""The table of a student's answers that ends a lesson, and the button that hands them in."""

from html import escape

from ...languages import tr
from ..board import Board
from ..links import Event, Json
from .answers import Answers
from .cards import answer_html
from .exercises import Exercise, Prediction
from .homework import FULL_MARKS, points
from .signing import form_html, sign
from .standing import Standing
from .student import hand_in
from .wording import worded


class Summary(Board):
    question = None

    def __init__(self, answers: Answers) -> None:
        super().__init__()
        self.answers, self.student = answers, answers.student
        self.changing, self.unsigned = False, ""
        answers.boards.add(self)

    def page(self) -> Json:
        if self.student and not self.changing:
            who = f"<b>{escape(self.student.name)}</b>, {escape(self.student.id)}"
            foot = f"""<div class="row actions">
                <button class="main" data-action="download">{tr("Download to hand in")}</button>
                <span>{tr("One file, with all the lessons of {}.", who)}</span>
                <button type="button" data-action="change">{tr("Change")}</button></div>"""
        else:
            why = (
                tr("Another id gets other homework numbers.") if self.student else tr("To hand in:")
            )
            foot = f"<p>{why}</p>{form_html(self.student)}"
        html = f'<h3 data-looks data-slot="score"></h3><div data-slot="summary"></div>{foot}'
        return {"html": html, "figures": []}

    def state(self) -> Json:
        exercises, standings = self.answers.all_exercises(), self.answers.standings()
        rows = ""
        for name, standing in standings.items():
            title, answer, outcome = _row(name, exercises.get(name), standing)
            if name in self.answers.homework:
                outcome += tr(". Homework: {} of {} points", points(standing), FULL_MARKS)
            rows += _row_html(exercises.get(name), title, answer, outcome)
        heads = "".join(f"<th>{h}</th>" for h in (tr("Question"), tr("Your answer"), tr("Outcome")))
        html = f"""<table><tr>{heads}</tr>{rows}
            </table><p class="problem">{escape(self.answers.history.notice)}</p>"""
        slots = {"score": self._score(standings), "summary": html, "unsigned": self.unsigned}
        return {"slots": slots, "fields": {}}

    def handle(self, event: Event) -> Json | None:
        if event["action"] == "sign":
            self.unsigned = sign(self.answers, event["form"])
        if event["action"] == "change" or (event["action"] == "sign" and not self.unsigned):
            self.changing = event["action"] == "change"
            self.refresh(new_page=True)
        self.catch_up()
        if event["action"] == "download" and self.student:
            return hand_in(self.student, self.answers.history)
        return None

    def catch_up(self) -> None:
        before, self.student = self.student, self.answers.student
        self.refresh(new_page=self.student != before)

    def _score(self, standings: dict[str, Standing]) -> str:
        marked = [n for n, e in self.answers.exercises.items() if not isinstance(e, Prediction)]
        right = sum(standings[name].right for name in marked)
        score = tr("Your answers: {} of {} exercises right", right, len(marked))
        if homework := self.answers.homework:
            earned = sum(points(standings[name]) for name in homework)
            score += tr(", and {} of {} homework points", earned, FULL_MARKS * len(homework))
        return score


def _row_html(exercise: Exercise | None, title: str, answer: str, outcome: str) -> str:
    shown = answer_html(exercise, answer)
    if "\n" in answer:
        shown = f"<details><summary>{tr('Your function')}</summary>{shown}</details>"
    name = worded(title) if exercise else escape(title)
    return f"<tr><td>{name}</td><td>{shown}</td><td>{outcome}</td></tr>"


def _row(question: str, exercise: Exercise | None, standing: Standing) -> tuple[str, str, str]:
    attempt = standing.attempt
    if attempt is None or standing.checks == 0:
        outcome = [tr("not answered")]
    elif isinstance(exercise, Prediction):
        outcome = [tr("prediction")]
    else:
        checks = tr("1 check") if standing.checks == 1 else tr("{} checks", standing.checks)
        outcome = [
            tr("right after {}", checks) if attempt.right else tr("not yet right after {}", checks)
        ]
    if not isinstance(exercise, Prediction) and (standing.hint or standing.solution):
        outcome.append(tr("solution seen") if standing.solution else tr("hint seen"))
    if exercise is None:
        outcome.append(tr("no longer in the lesson"))
    elif attempt and not exercise.still_asks(attempt):
        outcome.append(tr("on an earlier wording"))
    title = exercise.title if exercise else attempt and attempt.title
    return title or question.replace("_", " "), attempt.text if attempt else "–", ", ".join(outcome)
