"""A question on the page: its answer box or sliders, Check, then a hint before the solution."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from ..board import Board, Event, Json
from ..explorer.controls import Control
from ..explorer.frame import Explorer
from .exercises import Choice, Exercise, Number, Prediction, Slide, Verdict
from .progress import Record

HINT, SOLUTION = 1, 2
ANSWER_FIELD = 'name="answer" data-field="answer" data-action="pick"'
VERDICTS = {True: ("Right.", "right"), False: ("Not yet.", "wrong"), None: ("", "")}
UNANSWERED: Record = {"answer": None, "text": "", "right": False, "checks": 0, "help": 0}


class Card(Board):
    """`save` stores the record and gives back a notice for the student, if there is one."""

    heading, check_label = "Exercise", "Check"

    def __init__(self, exercise: Any, record: Record, save: Callable[[Record], str]) -> None:
        super().__init__()
        self.exercise, self.record, self._save = exercise, record, save
        self.answer, self.notice = record["answer"], ""
        self.verdict = self._judge()[0] if record["checks"] else Verdict(None, "")

    def question_html(self) -> str:
        exercise: Exercise = self.exercise
        title = f"<b>{self.heading}: {escape(exercise.title)}.</b>"
        return f'<p class="question">{title} {escape(exercise.prompt)}</p>'

    def page(self) -> Json:
        html = self.question_html() + self._inputs() + self._actions() + self._reply_slot()
        return {"html": html, "figures": []}

    def state(self) -> Json:
        slots = {"reply": self._reply(), "help": self._help_button()}
        return {"slots": slots, "fields": {}}

    def handle(self, event: Event) -> None:
        if event["action"] == "help":
            self._keep(help=min(self.record["help"] + 1, SOLUTION))
        elif event["action"] == "pick":
            self.answer, self.verdict = self._read(event["form"]), Verdict(None, "")
        elif event["action"] == "check":
            self.answer = self._read(event["form"])
            self.verdict, text = self._judge()
            # Trying things out after a right answer does not undo it.
            if self.verdict.right is not None and not self.record["right"]:
                checks = self.record["checks"] + 1
                self._keep(answer=self.answer, text=text, right=self.verdict.right, checks=checks)

    def _keep(self, **changes: Any) -> None:
        self.record = self.record | changes
        self.notice = self._save(self.record)

    def _inputs(self) -> str:
        return ""

    def _read(self, form: Json) -> Any:
        return form.get("answer", "")

    def _judge(self) -> tuple[Verdict, str]:
        """The verdict on `self.answer`, and that answer in words."""
        return self.exercise.judge(str(self.answer)), str(self.answer)

    def _actions(self, first: str = "") -> str:
        check = f'<button class="main" data-action="check">{self.check_label}</button>'
        return f'<div class="row actions">{first}{check}<span data-slot="help"></span></div>'

    def _reply_slot(self) -> str:
        return '<div class="reply" role="status" data-slot="reply"></div>'

    def _help_button(self) -> str:
        if self.record["help"] >= SOLUTION or self.verdict.right:
            return ""
        return _button("Worked solution" if self.record["help"] else "Hint")

    def _reply(self) -> str:
        right, feedback = self.verdict
        solved = right or self.record["help"] >= SOLUTION
        lead, kind = VERDICTS[right]
        return (
            _paragraph(lead, feedback, kind)
            + _paragraph("Hint.", self.exercise.hint) * (self.record["help"] == HINT and not solved)
            + _paragraph("Solution.", self.exercise.solution) * bool(solved)
            + _paragraph("", self.notice, "wrong")
        )


class NumberCard(Card):
    def state(self) -> Json:
        return super().state() | {"fields": {"answer": str(self.answer or "")}}

    def _actions(self, first: str = "") -> str:
        decimals = self.exercise.decimals
        precision = f"to {decimals} decimal place{'s' * (decimals > 1)}"
        box = f'<input type="text" {ANSWER_FIELD} size="10" maxlength="40">'
        return super()._actions(
            f"<label>Answer, {precision if decimals else 'a whole number'}: {box}</label>"
        )


class ChoiceCard(Card):
    def state(self) -> Json:
        return super().state() | {"fields": {"answer": self.answer} if self.answer else {}}

    def _inputs(self) -> str:
        return "".join(
            f'<label class="option"><input type="radio" {ANSWER_FIELD} value="{option}">'
            f"{option}</label>"
            for option in map(escape, self.exercise.shuffled)
        )


class PredictionCard(ChoiceCard):
    heading, check_label = "Predict", "Commit"

    def handle(self, event: Event) -> None:
        if event["action"] == "help" or not self.record["checks"]:
            super().handle(event)

    def _help_button(self) -> str:
        waiting = self.record["checks"] and not self.record["help"]
        return _button("I have tried it: was I right?") if waiting else ""

    def _reply(self) -> str:
        right, feedback = self.verdict
        if right is None:
            reply = _paragraph("", feedback)
        elif not self.record["help"]:
            reply = _paragraph("Noted.", "Now test your prediction with the sliders.", "committed")
        else:
            lead, kind = ("It held.", "right") if right else ("A surprise, then.", "wrong")
            outcome = "" if right else f"{feedback} The answer: {self.exercise.answer}"
            reply = _paragraph(lead, f"{outcome} {self.exercise.solution}", f"{kind} committed")
        return reply + _paragraph("", self.notice, "wrong")


class SlideCard(Card):
    """Has its own copy of the explorer, so question, plot and slider share one screen."""

    def __init__(
        self, exercise: Slide, record: Record, save: Callable[[Record], str], explorer: Explorer
    ) -> None:
        held = explorer.opening | explorer.checked(exercise.given)
        self.explorer = Explorer(
            partial(explorer.view, **held),
            exercise.title,
            {name: explorer.controls[name].copy() for name in exercise.answer},
            explorer.axes,
            height=290,
        )
        self.explorer.set(**exercise.start)
        self.explorer.opening, self.explorer.watched = self.explorer.values, exercise.goal[0]
        with suppress(ValueError, TypeError):  # Saved for sliders that have since changed.
            self.explorer.set(**record["answer"] or {})
        super().__init__(exercise, record, save)

    def raise_fault(self) -> None:
        self.explorer.raise_fault()

    def page(self) -> Json:
        return self.explorer.frame(self.question_html(), self._actions(), self._reply_slot())

    def state(self) -> Json:
        state = self.explorer.state()
        return state | {"slots": state["slots"] | super().state()["slots"]}

    def handle(self, event: Event) -> None:
        if event["action"] in ("help", "check"):
            super().handle(event)
        else:
            self.explorer.handle(event)
            self.verdict = Verdict(None, "")
            if event["action"] == "type":
                self._snap(self.explorer.controls[event["name"]])

    def _snap(self, control: Control) -> None:
        """Answers and their feedback are about stops, so a typed value moves to the nearest."""
        if (stop := control.stops[control.position]) != control.widget.value:
            self.explorer.set(**{control.name: stop})
            self.explorer.problem = f"Moved to the nearest stop, {control.text(stop)}."

    def _read(self, form: Json) -> Any:
        return self.explorer.values

    def _judge(self) -> tuple[Verdict, str]:
        values = self.explorer.values
        return self.exercise.judge(values, self.explorer.readouts), self.explorer.describe(values)


CARDS: dict[type, type[Card]] = {Number: NumberCard, Choice: ChoiceCard, Prediction: PredictionCard}


def _button(label: str) -> str:
    return f'<button type="button" data-action="help">{label}</button>'


def _paragraph(lead: str, words: str, kind: str = "") -> str:
    return f'<p class="{kind}"><b>{lead}</b> {escape(words)}</p>' if lead or words else ""
