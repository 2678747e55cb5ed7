"""A question on the page: its answer box or options, Check, then a hint before the solution."""

from html import escape
from typing import Any

from ...languages import phrase, tr
from ..board import Board
from ..links import Event, Json
from .answers import Answers
from .exercises import Choice, Number, Prediction, Verdict
from .history import ATTEMPT, HINT, LEFT_BLANK, SOLUTION
from .standing import Standing
from .wording import paragraph, quoted, worded

ANSWER_FIELD = 'name="answer" data-field="answer" data-action="pick"'
VERDICTS = {True: (phrase("Right."), "right"), False: (phrase("Not yet."), "wrong"), None: ("", "")}
UNJUDGED = Verdict(None, "")


class Card(Board):
    """It holds only the answer in hand. All else is read from the history when it is used."""

    heading, check_label = phrase("Exercise"), phrase("Check")

    def __init__(self, question: str, exercise: Any, answers: Answers) -> None:
        super().__init__()
        self.question, self.exercise, self.answers = question, exercise, answers
        self.answer: Any = ""
        self.verdict, self.standing, self._editing = UNJUDGED, Standing(), False
        self.catch_up()
        answers.boards.add(self)

    def question_html(self) -> str:
        words = tr(self.exercise.title).rstrip(".")
        title, stop = f"<b>{tr(self.heading)}: {worded(words)}", "" if words.endswith("?") else "."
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
        check = f'<button class="main" data-action="check">{tr(self.check_label)}</button>'
        return f'<div class="row actions">{first}{check}<span data-slot="help"></span></div>'

    def _reply_slot(self) -> str:
        return '<div class="reply" role="status" data-slot="reply"></div>'

    def _help_buttons(self, verdict: Verdict) -> str:
        if self.standing.solution or verdict.right:
            return ""
        return help_buttons(self.standing.hint)

    def _reply(self, verdict: Verdict) -> str:
        reply = verdict_html(verdict)
        if verdict.right or self.standing.solution:
            return reply + self._solution()
        return reply + paragraph(tr("Hint."), self.exercise.hint) if self.standing.hint else reply

    def _solution(self) -> str:
        return paragraph(tr("Solution."), self.exercise.solution)

    def _saved_note(self, verdict: Verdict) -> str:
        """The saved answer, whenever the card shows something else."""
        if self.standing.attempt is None and self.earlier:
            return self._saved(tr("Your answer to an earlier wording:"), self.earlier.text)
        if (attempt := self.standing.attempt) and attempt.right and not verdict.right:
            return self._saved(tr("Saved as right:"), attempt.text)
        return ""

    def _saved(self, lead: str, text: str) -> str:
        return f"<p><b>{lead}</b> {answer_html(self.exercise, text)}</p>"


class NumberCard(Card):
    def state(self) -> Json:
        return super().state() | {"fields": {"answer": self.answer}}

    def _actions(self, first: str = "") -> str:
        wanted = {0: tr("Answer, a whole number:"), 1: tr("Answer, to 1 decimal place:")}
        decimals = self.exercise.decimals
        label = wanted.get(decimals, tr("Answer, to {} decimal places:", decimals))
        box = f'<input type="text" {ANSWER_FIELD} size="14" maxlength="100">'
        return super()._actions(f"<label>{label} {box}</label>")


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
    heading, check_label = phrase("Predict"), phrase("Commit")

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
        return reveal_button() if self.standing.attempt and not self._revealed else ""

    def _reply(self, verdict: Verdict) -> str:
        if verdict.right is None:
            return verdict_html(verdict)
        return self.outcome_html(verdict) if self._revealed else noted_html()

    def outcome_html(self, verdict: Verdict) -> str:
        right, feedback = verdict.right, verdict.feedback
        lead, kind = (tr("It held."), "right") if right else (tr("A surprise, then."), "wrong")
        outcome = "" if right else tr("{} The answer: {}", tr(feedback), tr(self.exercise.answer))
        return paragraph(lead, f"{outcome} {tr(self.exercise.solution)}", f"{kind} committed")


CARDS: dict[type, type[Card]] = {Number: NumberCard, Choice: ChoiceCard, Prediction: PredictionCard}


def help_buttons(hinted: bool) -> str:
    """Hint keeps its place once pressed, so that a second click cannot land on the solution."""
    if not hinted:
        return _button(HINT, tr("Hint"))
    return f"{_button(HINT, tr('Hint'), 'disabled')} {_button(SOLUTION, tr('Worked solution'))}"


def reveal_button() -> str:
    return _button(SOLUTION, tr("Was I right?"))


def noted_html() -> str:
    return paragraph(tr("Noted."), tr("Read on, and put it to the test."), "committed")


def _button(action: str, label: str, state: str = "") -> str:
    return f'<button type="button" data-action="{action}" {state}>{label}</button>'


def verdict_html(verdict: Verdict) -> str:
    lead, kind = VERDICTS[verdict.right]
    return paragraph(tr(lead), verdict.feedback, kind) + quoted(verdict.detail)


def answer_html(exercise: Any, text: str) -> str:
    """An option is in its author's words. Any other answer is the student's, and stays text."""
    if text == LEFT_BLANK or (isinstance(exercise, Choice) and text in exercise.options):
        return worded(text)
    return quoted(text) if "\n" in text else escape(text)
