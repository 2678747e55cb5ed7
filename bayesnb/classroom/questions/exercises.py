"""Questions answered with sliders, a number or an option, and how each is judged."""

import math
import random
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...languages import phrase, tr
from ...tables.arithmetic import typed_readings
from ..explorer.text import shown
from .history import ATTEMPT, Entry

NO_NUMBER = phrase("Work it out and type one number, such as 0.25 or 1/4.")
NOT_WHOLE, TOO_LOW, TOO_HIGH = (
    phrase("{} is not a whole number."),
    phrase("{} is too low."),
    phrase("{} is too high."),
)


class Verdict(NamedTuple):
    """`right` is None when there was no answer to judge. `detail` is shown as plain text.

    `slip` names the mistake, if it is one that the question knows.
    """

    right: bool | None
    feedback: str
    detail: str = ""
    slip: str = ""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    title: str
    prompt: str
    solution: str
    hint: str = ""

    def still_asks(self, entry: Entry) -> bool:
        """Whether a saved entry was about this question as it now stands."""
        return entry.prompt in ("", self.prompt) and (
            entry.event != ATTEMPT or self.takes(entry.answer)
        )

    def takes(self, answer: Any) -> bool:
        return isinstance(answer, str)

    def marked(self, answer: Any) -> Verdict | None:
        """The verdict on a saved answer, or None if judging it takes a plot or running code."""
        return None


@dataclass(frozen=True, kw_only=True)
class OnSliders(Exercise):
    """Move the sliders named in `answer`, from `start`, with the others held at `given`.

    Only the readouts in `shows` can be read before it is solved. In feedback, each {readout} or
    {control} is replaced by its value.
    """

    given: Mapping[str, Any]
    start: Mapping[str, Any]
    answer: Mapping[str, Any]
    shows: Collection[str] = ()

    def takes(self, answer: Any) -> bool:
        return isinstance(answer, dict) and answer.keys() == self.answer.keys()


@dataclass(frozen=True, kw_only=True)
class Slide(OnSliders):
    """One setting is right, at which the readout named in `goal` reaches the value given there.

    The student sees `low` while it is below that and `high` while above. `slips` explains
    particular wrong positions of the first slider.
    """

    goal: tuple[str, float]
    low: str
    high: str = ""
    slips: Mapping[float, str] = field(default_factory=dict)

    def judge(self, values: Mapping[str, Any], readouts: Mapping[str, Any]) -> Verdict:
        name, target = self.goal
        if isinstance(reading := readouts.get(name, ""), str):
            return Verdict(
                False, tr("There is no value of {} at this setting. Try another.", tr(name))
            )
        if (verdict := self.marked(values)).right:
            return verdict
        words = verdict.slip or (self.low if reading < target else self.high or self.low)
        return verdict._replace(feedback=_filled(words, values, readouts))

    def marked(self, answer: Any) -> Verdict:
        if all(_same(answer[key], wanted) for key, wanted in self.answer.items()):
            return Verdict(True, "")
        given = answer[next(iter(self.answer))]
        slip = next((why for at, why in self.slips.items() if _same(given, at)), "")
        return Verdict(False, "", slip=slip)

    def is_right_by_mistake(self) -> bool:
        first = next(iter(self.answer))
        tries = [{**self.answer, **self.start}, *({**self.answer, first: at} for at in self.slips)]
        return any(self.marked(values).right for values in tries)


@dataclass(frozen=True, kw_only=True)
class Find(OnSliders):
    """Any setting is right that meets all `needs`, and `answer` is one such.

    `needs` maps what to say if a need is not met to a test of the values and readouts together.
    The curves of the role `drawn` are shown in grey as they are at `answer`, to be matched by eye.
    """

    needs: Mapping[str, Callable[[Mapping[str, Any]], bool]]
    drawn: str = ""

    def judge(self, values: Mapping[str, Any], readouts: Mapping[str, Any]) -> Verdict:
        if not readouts:
            return Verdict(False, tr("There is nothing to draw at this setting. Try another."))
        for complaint, is_met in self.needs.items():
            if not is_met({**values, **readouts}):
                return Verdict(False, _filled(complaint, values, readouts))
        return Verdict(True, "")


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """Type a number, right to `decimals` places. `explain` says what a wrong one would imply."""

    answer: float
    decimals: int = 2
    slips: Mapping[float, str] = field(default_factory=dict)
    explain: Callable[[float], str] | None = None

    def judge(self, text: str) -> Verdict:
        if not (readings := list(filter(math.isfinite, typed_readings(text)))):
            return Verdict(None, NO_NUMBER)
        value = min(readings, key=lambda reading: abs(reading - self.answer))
        if self.decimals == 0 and not _same(value, round(value)):
            return Verdict(None, tr(NOT_WHOLE, f"{value:g}"))
        if self._rounds_alike(value, self.answer):
            return Verdict(True, "")
        for slip, why in self.slips.items():
            if self._rounds_alike(value, slip):
                return Verdict(False, why, slip=why)
        words = tr(TOO_LOW if value < self.answer else TOO_HIGH, f"{value:g}")
        try:
            return Verdict(False, f"{words} {tr(self.explain(value))}" if self.explain else words)
        except (ValueError, ArithmeticError):  # The model cannot take so wild a value.
            return Verdict(False, words)

    def marked(self, answer: Any) -> Verdict:
        return self.judge(answer)

    def is_right_by_mistake(self) -> bool:
        return any(self._rounds_alike(round(at, self.decimals), self.answer) for at in self.slips)

    def bands(self, key: float) -> list[tuple[float, float]]:
        """What rounds as `key` does, to the places asked for or more. Halves may go either way."""
        found = []
        for scale in (10**places for places in range(self.decimals, self.decimals + 4)):
            low, high = math.ceil(key * scale - 0.5001), math.floor(key * scale + 0.5001)
            found.append(((low - 0.5) / scale, (high + 0.5) / scale))
        return found

    def _rounds_alike(self, value: float, key: float) -> bool:
        return any(low <= value <= high for low, high in self.bands(key))


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """Pick one of `options`. Each maps to the reason it is wrong, and the right one to None."""

    options: Mapping[str, str | None]

    @property
    def shuffled(self) -> list[str]:
        """The options in an order that is the same for everyone, and gives nothing away."""
        return random.Random(self.prompt).sample(list(self.options), len(self.options))

    @property
    def answer(self) -> str:
        return next(option for option, reason in self.options.items() if reason is None)

    def takes(self, answer: Any) -> bool:
        return isinstance(answer, str) and answer in self.options

    def judge(self, option: str) -> Verdict:
        if option not in self.options:
            return Verdict(None, tr("Pick one of the options first."))
        reason = self.options[option]
        slip = f"“{tr(option)}” {tr(reason)}" if reason else ""
        return Verdict(reason is None, reason or "", slip=slip)

    def marked(self, answer: Any) -> Verdict:
        return self.judge(answer)

    def is_right_by_mistake(self) -> bool:
        return None not in self.options.values()  # Two options came out alike, and merged.


@dataclass(frozen=True, kw_only=True)
class Prediction(Choice):
    """A guess made before reading on. It is kept as first given, and is not marked."""


def _filled(words: str, values: Mapping[str, Any], readouts: Mapping[str, Any]) -> str:
    known = {key: f"{value:g}" for key, value in values.items() if not isinstance(value, str)}
    known |= {key: shown(value) for key, value in readouts.items()}
    return re.sub(r"\{([^{}]+)\}", lambda found: known.get(found[1], found[0]), tr(words))


def _same(value: Any, wanted: Any) -> bool:
    """Typed arithmetic, such as 0.1 + 0.2, may be off in its last bit."""
    if isinstance(value, float) and not isinstance(wanted, str):
        return math.isclose(value, wanted, rel_tol=1e-12)
    return bool(value == wanted)
