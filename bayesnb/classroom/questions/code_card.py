"""The card under a student's function. Running the cell is the attempt."""

import io
from contextlib import redirect_stdout
from typing import Any

import holoviews as hv
import numpy as np

from ...languages import phrase, tr
from ..explorer.controls import Control
from ..explorer.frame import Explorer
from ..links import Event, Json
from .answers import Answers
from .cards import Card
from .code import Code, Failure, Function, guarded, is_blank, source_of
from .exercises import Verdict
from .history import ATTEMPT, LEFT_BLANK
from .wording import paragraph, quoted

SECONDS_TO_DRAW = 2


class CodeCard(Card):
    heading = phrase("Write")

    def __init__(self, question: str, exercise: Code, answers: Answers, function: Function) -> None:
        self.function, self.blank, self.explorer = function, is_blank(function), None
        super().__init__(question, exercise, answers)
        if exercise.curve:
            controls = {name: Control(name, w).copy() for name, w in exercise.controls.items()}
            self.explorer = Explorer(self._view, "", controls, exercise.axes, height=250)
        self.answer, self.verdict = source_of(function), exercise.judge(function)
        given: Any = dict(answer=self.answer, right=self.verdict.right)
        if not self._is_on_record(**given):
            # A blank is kept too, but it is no check, and it does not displace an earlier try.
            given |= dict(text=LEFT_BLANK, count=0) if self.blank else dict(text=self.answer)
            answers.record(question, exercise, ATTEMPT, **given)

    def _is_on_record(self, answer: str, right: bool) -> bool:
        """Running the lesson again, with the same function, is not another attempt."""
        attempts = [e for e in self.answers.entries_on(self.question) if e.event == ATTEMPT]
        return any((last.answer, last.right) == (answer, right) for last in attempts[-1:])

    def raise_fault(self) -> None:
        if self.explorer:
            self.explorer.raise_fault()

    def page(self) -> Json:
        above = self.question_html() + self._reply_slot() + self._actions()
        return self.explorer.frame(above, "") if self.explorer else {"html": above, "figures": []}

    def state(self) -> Json:
        return self._with_reply(self.explorer.state() if self.explorer else super().state())

    def state_if(self, name: str, position: int) -> Json | None:
        state = self.explorer.state_if(name, position) if self.explorer else None
        return state and self._with_reply(state)

    def _with_reply(self, state: Json) -> Json:
        return state | {"slots": state["slots"] | self._slots(self.verdict)}

    def _take_in(self) -> None:
        self.standing, self.earlier = self.answers.on(self.question, self.exercise)

    def _edit(self, event: Event) -> None:
        if self.explorer:
            self.explorer.handle(event)

    def _actions(self, first: str = "") -> str:
        return '<div class="row actions"><span data-slot="help"></span></div>'

    def _reply(self, verdict: Verdict) -> str:
        return super()._reply(verdict._replace(right=None) if self.blank else verdict)

    def _solution(self) -> str:
        return paragraph(tr("Solution."), self.exercise.solution) + quoted(
            source_of(self.exercise.answer)
        )

    def _view(self, **values: Any) -> tuple[Any, dict[str, Any]]:
        x, true = self.exercise.curve(self.exercise.answer, **values)
        curves = [hv.Area((x, true), group="posterior", label=phrase("the solution's"))]
        if self.blank:
            return curves, {}
        try:
            with guarded(self.function, SECONDS_TO_DRAW), redirect_stdout(io.StringIO()):
                theirs = np.asarray(self.exercise.curve(self.function, **values)[1], dtype=float)
                gap = np.abs(theirs.reshape(np.shape(true)) - true).max()
        except Failure as failure:
            return curves, {phrase("⚠ yours cannot be drawn here"): str(failure)}
        if not gap < 1e100:
            return curves, {
                phrase("⚠ yours cannot be drawn here"): tr("It is not a finite number.")
            }
        curves.append(hv.Curve((x, theirs.ravel()), group="rival", label=phrase("yours")))
        return curves, {phrase("largest gap"): round(gap, 9)}
