"""A question on the page: its answer box or options, Check, then a hint before the solution."""

from html import escape
from typing import Any

from ..board import Board
from ..links import Event, Json
from .answers import Answers
from .exercises import Choice, Number, Prediction, Verdict
from .history import ATTEMPT, HINT, SOLUTION
from .standing import Standing
from .wording import paragraph, quoted, worded

ANSWER_FIELD = 'name="answer" data-field="answer" data-action="pick"'
VERDICTS = {True: ("Right.", "right"), False: ("Not yet.", "wrong"), None: ("", "")}
UNJUDGED = Verdict(None, "")
BUTTON = '<button type="button" data-action="{}" {}>{}</button>'
BEFORE_HINT = BUTTON.format(HINT, "", "Hint")
# Hint keeps its place once pressed, so that a second click cannot land on the solution.
AFTER_HINT = BUTTON.format(HINT, "disabled", "Hint") + " "
AFTER_HINT += BUTTON.format(SOLUTION, "", "Worked solution")
REVEAL = BUTTON.format(SOLUTION, "", "Was I right?")
NOTED = paragraph("Noted.", "Read on, and put it to the test.", "committed")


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
        title = f"<b>{self.heading}: {worded(self.exercise.title.rstrip('.'))}"
        stop = "" if self.exercise.title.endswith("?") else "."
        prompt = worded(self.exercise.prompt)
        return f'<p class="question" data-looks>{title}{stop}</b> {prompt}</p>'

    def page(self) -> Json:
        html = self.question_html() + self._inputs() + self._actions() + self._reply_slot()
        return {"html": html, "figures": []}

    def state(self) -> Json:
        return {"slots": self._slots(self.verdict), "fields": {}}

    def _slots(self, verdict: Verdict) -> Json:
        reply = self._reply(verdict) + self._saved_note(verdict)
        if notice := self.answers.history.notice:
            reply += f'<p class="wrong">{escape(notice)}</p>'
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
        self._take_in()
        self.refresh()

    def _take_in(self) -> None:
        """Take in what was done elsewhere, without disturbing an answer that is being changed."""
        before = self.standing.attempt
        self.standing, self.earlier = self.answers.on(self.question, self.exercise)
        if (attempt := self.standing.attempt) and attempt != before and not self._editing:
            self._restore(attempt.answer)
            verdict = self._judge()[0]
            # If the key has changed since, the answer is there to be checked again.
            self.verdict = verdict if verdict.right == attempt.right else UNJUDGED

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
        if self.standing.solution or verdict.right:
            return ""
        return AFTER_HINT if self.standing.hint else BEFORE_HINT

    def _reply(self, verdict: Verdict) -> str:
        reply = verdict_html(verdict)
        if verdict.right or self.standing.solution:
            return reply + self._solution()
        return reply + paragraph("Hint.", self.exercise.hint) if self.standing.hint else reply

    def _solution(self) -> str:
        return paragraph("Solution.", self.exercise.solution)

    def _saved_note(self, verdict: Verdict) -> str:
        """The saved answer, whenever the card shows something else."""
        if self.standing.attempt is None and self.earlier:
            return self._saved("Your answer to an earlier wording:", self.earlier.text)
        if (attempt := self.standing.attempt) and attempt.right and not verdict.right:
            return self._saved("Saved as right:", attempt.text)
        return ""

    def _saved(self, lead: str, text: str) -> str:
        return f"<p><b>{lead}</b> {answer_html(self.exercise, text)}</p>"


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
            f'<label class="option"><input type="radio" {ANSWER_FIELD} value="{escape(option)}">'
            f"<span>{worded(option)}</span></label>"
            for option in self.exercise.shuffled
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
        return REVEAL if self.standing.attempt and not self._revealed else ""

    def _reply(self, verdict: Verdict) -> str:
        if verdict.right is None:
            return verdict_html(verdict)
        return self.outcome_html(verdict) if self._revealed else NOTED

    def outcome_html(self, verdict: Verdict) -> str:
        right, feedback = verdict.right, verdict.feedback
        lead, kind = ("It held.", "right") if right else ("A surprise, then.", "wrong")
        outcome = "" if right else f"{feedback} The answer: {self.exercise.answer}"
        return paragraph(lead, f"{outcome} {self.exercise.solution}", f"{kind} committed")


CARDS: dict[type, type[Card]] = {Number: NumberCard, Choice: ChoiceCard, Prediction: PredictionCard}


def verdict_html(verdict: Verdict) -> str:
    lead, kind = VERDICTS[verdict.right]
    return paragraph(lead, verdict.feedback, kind) + quoted(verdict.detail)


def answer_html(exercise: Any, text: str) -> str:
    """An option is in its author's words. Any other answer is the student's, and stays text."""
    if isinstance(exercise, Choice) and text in exercise.options:
        return worded(text)
    return quoted(text) if "\n" in text else escape(text)
