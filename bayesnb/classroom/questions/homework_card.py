"""Homework on the page: the student's own numbers, or fresh ones that do not count."""

import secrets
from collections.abc import Callable
from html import escape

from ...languages import phrase, tr
from ..board import Board
from ..links import Event, Json
from .answers import Answers
from .cards import Card
from .exercises import Exercise
from .history import Scratch
from .homework import FULL_MARKS, MOST_DRAWS, RULE, points
from .signing import form_html, sign


class HomeworkCard(Board):
    """It shows the `card` that `build(exercise, answers)` makes, once the student has signed."""

    def __init__(
        self, question: str, answers: Answers, build: Callable[[Exercise, Answers], Card]
    ) -> None:
        super().__init__()
        self.question, self.answers, self.build = question, answers, build
        self.homework, self.student, self.unsigned = answers.homework[question], answers.student, ""
        self._show_own()
        answers.boards.add(self)

    def raise_fault(self) -> None:
        self.card.raise_fault()

    def page(self) -> Json:
        if not self.student:
            why = tr("Its numbers are your own. Say once who you are, to get them.")
            lead = f"<b>{tr('Homework')}.</b> {why}"
            html = f'<p class="question" data-looks>{lead}</p>{form_html(None)}'
            return {"html": html, "figures": []}
        back = (
            f'<button type="button" data-action="own numbers">{tr("Back to my homework")}</button>'
        )
        page = self.card.page()
        return page | {
            "html": f"""{page["html"]}<div class="row heading foot"><span data-slot="marks"></span>
            <button type="button" data-action="new numbers">{tr("New numbers")}</button>
            {back if self.practising else ""}</div>"""
        }

    def state(self) -> Json:
        return self._with_marks(self.card.state())

    def state_if(self, name: str, position: int) -> Json | None:
        return (state := self.card.state_if(name, position)) and self._with_marks(state)

    def handle(self, event: Event) -> None:
        asked_of = self.student
        match event["action"]:
            case "sign":
                self.unsigned = sign(self.answers, event["form"])
            case "new numbers":
                self._show_fresh()
            case "own numbers":
                self._show_own()
            case _:
                self._follow_student()
                if self.student and self.student == asked_of:  # Or it was meant for other numbers.
                    self.card.handle(event)

    def catch_up(self) -> None:
        self._follow_student()
        self.card.catch_up()
        self.refresh()

    def _follow_student(self) -> None:
        if self.student != (student := self.answers.student):
            self.student = student
            self._show_own()

    def _show_own(self) -> None:
        self._own = self.homework.for_seed(self.student.seed if self.student else "")
        self._show(self.build(self._own, self.answers), practising=False)

    def _show_fresh(self) -> None:
        """Never the student's own numbers, whose solution would then be free."""
        seen = self._own.prompt, self.card.exercise.prompt
        draws = (self.homework.for_seed(secrets.token_hex()) for _ in range(MOST_DRAWS))
        if fresh := next((exercise for exercise in draws if exercise.prompt not in seen), None):
            self._show(self.build(fresh, Answers(Scratch())), practising=True)

    def _show(self, card: Card, practising: bool) -> None:
        self.card, self.practising = card, practising
        card.heading = phrase("Practice") if practising else phrase("Homework")
        self.refresh(new_page=True)

    def _with_marks(self, state: Json) -> Json:
        standing = self.card.standing
        if self.practising:
            marks = tr("These numbers are for practice, and do not count.")
        elif standing.right or standing.solution:
            marks = tr("Points earned: {} of {}.", points(standing), FULL_MARKS)
        else:
            marks = tr("{} Checks so far: {}.", tr(RULE), standing.checks)
        return state | {
            "slots": state["slots"] | {"marks": marks, "unsigned": escape(self.unsigned)}
        }
