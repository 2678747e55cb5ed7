"""A question that is answered with sliders, whose numbers stay hidden until it is solved."""

from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from ...languages import tr
from ..explorer.frame import Explorer, Veil, present_button
from ..links import Event, Json
from .answers import Answers
from .cards import UNJUDGED, Card
from .exercises import Find, Slide, Verdict


class SliderCard(Card):
    """Has its own copy of the explorer, so question, plot and slider share one screen."""

    def __init__(
        self, question: str, exercise: Slide | Find, answers: Answers, explorer: Explorer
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
        self.explorer.opening = self.explorer.values
        if isinstance(exercise, Slide):
            self.explorer.watched = exercise.goal[0]
        elif exercise.drawn:
            self.explorer.aim_at(exercise.answer, exercise.drawn)
        # Typed text that a slider cannot take. It stays in its box, and Check waits for it.
        self._refused: dict[str, tuple[str, str]] = {}
        super().__init__(question, exercise, answers)

    def raise_fault(self) -> None:
        self.explorer.raise_fault()

    def page(self) -> Json:
        heading = f'<div class="row heading">{self.question_html()}{present_button()}</div>'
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

    def catch_up(self) -> None:
        self._take_in()
        # A goal is a number, which could be read off an axis as well as off a readout.
        veil = Veil(self.exercise.shows, scales=isinstance(self.exercise, Slide))
        self.explorer.veil = None if self.standing.right or self.standing.solution else veil
        self.refresh()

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
            return Verdict(
                None, tr("Not checked: first mend what you typed, or move the slider.")
            ), ""
        if isinstance(self.exercise, Slide) and self._between_stops_and_as_good():
            return Verdict(
                None, tr("Close. This answer is one of the slider's stops: pick one.")
            ), ""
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
