"""A question on the page: its answer box or sliders, Check, then a hint before the solution."""

from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from ..board import Board
from ..explorer.frame import PRESENT, Explorer
from ..links import Event, Json
from .answers import Answers
from .exercises import Choice, Number, Prediction, Slide, Verdict
from .history import ATTEMPT, HINT, SOLUTION
from .standing import Standing

ANSWER_FIELD = 'name="answer" data-field="answer" data-action="pick"'
VERDICTS = {True: ("Right.", "right"), False: ("Not yet.", "wrong"), None: ("", "")}
UNJUDGED = Verdict(None, "")


class Card(Board):
    """It holds only the answer in hand. All else is read from the history when it is used."""

    heading, check_label = "Exercise", "Check"

    def __init__(self, question: str, exercise: Any, answers: Answers) -> None:
        super().__init__()
        self.question, self.exercise, self.answers = question, exercise, answers
        self.answer: Any = ""
        self.verdict, self.standing, self._editing = UNJUDGED, Standing(), False
        self.catch_up()
        answers.boards.add(self)

    def question_html(self) -> str:
        title = f"<b>{self.heading}: {escape(self.exercise.title)}.</b>"
        return f'<p class="question" data-looks>{title} {escape(self.exercise.prompt)}</p>'

    def page(self) -> Json:
        html = self.question_html() + self._inputs() + self._actions() + self._reply_slot()
        return {"html": html, "figures": []}

    def state(self) -> Json:
        return {"slots": self._slots(self.verdict), "fields": {}}

    def _slots(self, verdict: Verdict) -> Json:
        reply = self._reply(verdict) + self._saved_note(verdict)
        reply += _paragraph("", self.answers.history.notice, "wrong")
        return {"reply": reply, "help": self._help_buttons(verdict)}

    def handle(self, event: Event) -> None:
        match event["action"]:
            case "look":
                self.catch_up()
            case "check":
                self._check(event["form"])
            case "hint" | "solution":
                self.answers.record(self.question, self.exercise, event["action"])
            case _:
                self._edit(event)

    def catch_up(self) -> None:
        """Take in what was done elsewhere, without disturbing an answer that is being changed."""
        before = self.standing.attempt
        self.standing, self.earlier = self.answers.on(self.question, self.exercise)
        if (attempt := self.standing.attempt) and attempt != before and not self._editing:
            self._restore(attempt.answer)
            verdict = self._judge()[0]
            # If the key has changed since, the answer is there to be checked again.
            self.verdict = verdict if verdict.right == attempt.right else UNJUDGED
        self.refresh()

    def _edit(self, event: Event) -> None:
        if (answer := event["form"].get("answer", "")) != self.answer:
            self.answer, self.verdict, self._editing = answer, UNJUDGED, True

    def _check(self, form: Json) -> None:
        self._edit({"action": "pick", "form": form})
        # The same answer, checked again, is not another attempt.
        if self.verdict.right is None:
            self.verdict, text = self._judge()
            if self.verdict.right is not None:
                given = dict(answer=self.answer, right=self.verdict.right)
                self._editing = True  # So that this verdict stays, whichever attempt counts.
                self.answers.record(self.question, self.exercise, ATTEMPT, text=text, **given)
                self._editing = False

    def _restore(self, answer: Any) -> None:
        self.answer = str(answer)

    def _judge(self) -> tuple[Verdict, str]:
        """The verdict on `self.answer`, and that answer in words."""
        return self.exercise.judge(self.answer), self.answer

    def _inputs(self) -> str:
        return ""

    def _actions(self, first: str = "") -> str:
        check = f'<button class="main" data-action="check">{self.check_label}</button>'
        return f'<div class="row actions">{first}{check}<span data-slot="help"></span></div>'

    def _reply_slot(self) -> str:
        return '<div class="reply" role="status" data-slot="reply"></div>'

    def _help_buttons(self, verdict: Verdict) -> str:
        """Hint keeps its place once pressed, so that a second click cannot land on the solution."""
        if self.standing.solution or verdict.right:
            return ""
        if self.standing.hint:
            return f"{_button(HINT, 'Hint', 'disabled')} {_button(SOLUTION, 'Worked solution')}"
        return _button(HINT, "Hint")

    def _reply(self, verdict: Verdict) -> str:
        lead, kind = VERDICTS[verdict.right]
        reply = _paragraph(lead, verdict.feedback, kind)
        if verdict.right or self.standing.solution:
            return reply + _paragraph("Solution.", self.exercise.solution)
        return reply + _paragraph("Hint.", self.exercise.hint) if self.standing.hint else reply

    def _saved_note(self, verdict: Verdict) -> str:
        """The saved answer, whenever the card shows something else."""
        if self.standing.attempt is None and self.earlier:
            return _paragraph("Your answer to an earlier wording:", self.earlier.text)
        if (attempt := self.standing.attempt) and attempt.right and not verdict.right:
            return _paragraph("Saved as right:", attempt.text)
        return ""


class NumberCard(Card):
    def state(self) -> Json:
        return super().state() | {"fields": {"answer": self.answer}}

    def _actions(self, first: str = "") -> str:
        decimals = self.exercise.decimals
        precision = f"to {decimals} decimal place{'s' if decimals > 1 else ''}"
        box = f'<input type="text" {ANSWER_FIELD} size="14" maxlength="100">'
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
        self.catch_up()  # It may have been committed in another tab.
        if event["action"] == SOLUTION or not self.standing.attempt:
            super().handle(event)

    def catch_up(self) -> None:
        self._editing = False
        super().catch_up()

    @property
    def _revealed(self) -> bool:
        return self.standing.hint or self.standing.solution

    def _help_buttons(self, verdict: Verdict) -> str:
        if self.standing.attempt and not self._revealed:
            return _button(SOLUTION, "I have tried it: was I right?")
        return ""

    def _reply(self, verdict: Verdict) -> str:
        right, feedback = verdict
        if right is None:
            return _paragraph("", feedback)
        if not self._revealed:
            return _paragraph("Noted.", "Now test your prediction with the sliders.", "committed")
        lead, kind = ("It held.", "right") if right else ("A surprise, then.", "wrong")
        outcome = "" if right else f"{feedback} The answer: {self.exercise.answer}"
        return _paragraph(lead, f"{outcome} {self.exercise.solution}", f"{kind} committed")


class SlideCard(Card):
    """Has its own copy of the explorer, so question, plot and slider share one screen."""

    def __init__(
        self, question: str, exercise: Slide, answers: Answers, explorer: Explorer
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
        # Typed text that a slider cannot take. It stays in its box, and Check waits for it.
        self._refused: dict[str, tuple[str, str]] = {}
        super().__init__(question, exercise, answers)

    def raise_fault(self) -> None:
        self.explorer.raise_fault()

    def page(self) -> Json:
        heading = f'<div class="row heading">{self.question_html()}{PRESENT}</div>'
        return self.explorer.frame(heading, self._actions(), self._reply_slot())

    def state(self) -> Json:
        state = self.explorer.state()
        state["slots"] |= super().state()["slots"]
        for name, (text, problem) in self._refused.items():
            state["fields"][f"{name}:text"], state["slots"]["problem"] = text, escape(problem)
        return state

    def state_if(self, name: str, position: int) -> Json | None:
        if self._refused or not (state := self.explorer.state_if(name, position)):
            return None
        state["slots"] |= self._slots(UNJUDGED)
        return state

    def _edit(self, event: Event) -> None:
        before = self.explorer.values
        if name := event.get("name"):
            self.explorer.handle(event)
            self._refused.pop(name, None)
            if self.explorer.problem:
                self._refused[name] = event["value"], self.explorer.problem
        if self._refused or self.explorer.values != before:
            self.verdict, self._editing = UNJUDGED, True

    def _restore(self, answer: Any) -> None:
        with suppress(ValueError):  # Saved for sliders that have since changed.
            self.explorer.set(**answer)

    def _judge(self) -> tuple[Verdict, str]:
        self.answer = self.explorer.values
        if self._refused:
            return Verdict(None, "Not checked: first mend what you typed, or move the slider."), ""
        if self._between_stops_and_as_good():
            return Verdict(None, "Close. This answer is one of the slider's stops: pick one."), ""
        verdict = self.exercise.judge(self.answer, self.explorer.readouts)
        return verdict, self.explorer.describe(self.answer)

    def _between_stops_and_as_good(self) -> bool:
        """A typed value that meets the goal as well as the key does is not wrong, nor the key."""
        controls, (name, target) = self.explorer.controls, self.exercise.goal
        if all(value in controls[key].stops for key, value in self.answer.items()):
            return False
        at_key = self.explorer.result_at(self.exercise.answer).readouts[name]
        typed, allowed = self.explorer.readouts.get(name, ""), abs(at_key - target)
        return not isinstance(typed, str) and abs(typed - target) <= allowed + abs(target) / 1000


CARDS: dict[type, type[Card]] = {Number: NumberCard, Choice: ChoiceCard, Prediction: PredictionCard}


def _button(action: str, label: str, attribute: str = "") -> str:
    return f'<button type="button" data-action="{action}" {attribute}>{label}</button>'


def _paragraph(lead: str, words: str, kind: str = "") -> str:
    return f'<p class="{kind}"><b>{lead}</b> {escape(words)}</p>' if lead or words else ""
