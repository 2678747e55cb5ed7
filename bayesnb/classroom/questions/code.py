"""An exercise whose answer is a function, and how a student's function is tried."""

import ast
import copy
import inspect
import sys
import textwrap
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from traceback import walk_tb
from typing import Any

import numpy as np

from ...languages import phrase, tr
from ..explorer.axes import Axes
from .exercises import Exercise, Verdict

Function = Callable[..., Any]
Case = Mapping[str, Any]

SECONDS = 10
BLANK = phrase("Write your function in place of the dots, and run the cell again.")


@dataclass(frozen=True, kw_only=True)
class Code(Exercise):
    """Write a function that gives what `answer` gives, on the arguments in each of `cases`.

    `slips` maps a wrong function to what to say to a student whose function behaves like it.
    Random draws are compared by `measures`: for each name, a summary and how far it may be off.
    `curve(function, **values)` gives x and y to draw on `axes`, for the values of `controls`.
    """

    answer: Function
    cases: Sequence[Case]
    slips: Mapping[Function, str] = field(default_factory=dict)
    measures: Mapping[str, tuple[Function, float]] = field(default_factory=dict)
    curve: Function | None = None
    controls: Mapping[str, Any] = field(default_factory=dict)
    axes: Axes = Axes()

    def judge(self, function: Function) -> Verdict:
        if is_blank(function):
            return Verdict(False, BLANK)
        results, broke = [], None
        for case in self.cases:
            try:
                results.append(_tried(function, case))
            except Failure as failure:
                words = (
                    tr("It fails on this input.") if results else tr("It stopped with an error.")
                )
                broke = Verdict(False, words, f"{_call_text(function, case)}\n{failure}")
                break
        for index, (case, result) in enumerate(zip(self.cases, results, strict=False)):
            if gap := self._difference(result, _called(self.answer, case)):
                cause = self._cause(results, index)
                return Verdict(False, cause, f"{_call_text(function, case)}\n{gap}")
        return broke or Verdict(True, tr("It agrees on every input."))

    def _cause(self, results: list[Any], first_wrong: int) -> str:
        if results[first_wrong] is None:
            return tr("It gives nothing back. End it with `return`: printing is not enough.")
        for slip, why in self.slips.items():
            if self._is_like(slip, first_wrong, results[first_wrong]) and all(
                self._is_like(slip, *tried) is not False for tried in enumerate(results)
            ):
                return why
        if first_wrong:
            return tr("It is right on the first input, but not on this one.")
        return tr("It gives something else on this input.")

    def _is_like(self, slip: Function, index: int, result: Any) -> bool | None:
        """None if the slip itself breaks down on that case."""
        try:
            return not self._difference(result, _tried(slip, self.cases[index]), any_length=True)
        except Failure:
            return None

    def _difference(self, given: Any, wanted: Any, any_length: bool = False) -> str:
        """How a result differs from the one wanted, if it does. `any_length` is for draws."""
        wanted, numbers = np.asarray(wanted, dtype=float), _numbers(given)
        if numbers is None:
            return tr("gave {!r:.80}\nwanted {}", given, _text(wanted))
        as_draws = any_length and self.measures and numbers.ndim == wanted.ndim and numbers.size
        if numbers.shape != wanted.shape and not as_draws:
            return tr("gave {}\nwanted {}", _amount(numbers), _amount(wanted))
        with np.errstate(all="ignore"):
            for name, (measure, allowed) in self.measures.items():
                if not abs((got := measure(numbers)) - (true := measure(wanted))) <= allowed:
                    return tr("gave {} {:.3g}\nwanted about {:.3g}", tr(name), got, true)
        if self.measures or np.allclose(numbers, wanted, rtol=1e-6, atol=1e-9, equal_nan=True):
            return ""
        return tr("gave   {}\nwanted {}", _text(numbers), _text(wanted))


class Failure(Exception):
    """What went wrong in a student's function, in words."""


class _OutOfTime(BaseException):
    """Not an Exception, so that the function's own `except` lets it through."""


@contextmanager
def guarded(function: Function, seconds: float) -> Iterator[None]:
    """Turns an error, or a loop that never ends, into a Failure."""
    own_names, deadline = getattr(function, "__globals__", None), time.monotonic() + seconds

    def watch(frame: Any, *_: Any) -> Any:
        if frame.f_globals is not own_names:
            return None
        if time.monotonic() > deadline:
            raise _OutOfTime
        return watch

    before = sys.gettrace()
    try:
        with warnings.catch_warnings(action="ignore"):
            sys.settrace(watch)
            try:
                yield
            finally:
                sys.settrace(before)
    except _OutOfTime:
        raise Failure(tr("Still running after {:g} s. Does a loop never end?", seconds)) from None
    except (Exception, SystemExit) as error:
        lines = [at for frame, at in walk_tb(error.__traceback__) if frame.f_globals is own_names]
        where = tr(" in line {}", lines[-1]) if lines else ""
        raise Failure(f"{type(error).__name__}{where}: {error!s:.300}") from None


def source_of(function: Any) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).strip()
    except (OSError, TypeError):
        return getattr(function, "__name__", type(function).__name__)


def is_blank(function: Function) -> bool:
    """Whether it holds only a docstring, `...`, `pass` or `return ...`."""

    def does_nothing(line: ast.stmt) -> bool:
        value = getattr(line, "value", None)
        if isinstance(value, ast.Constant):
            return isinstance(line, ast.Expr) or value.value is ...
        return isinstance(line, ast.Pass)

    try:
        (definition,) = ast.parse(source_of(function)).body
    except (SyntaxError, ValueError):  # A lambda's source is the line that it stands in.
        return False
    return isinstance(definition, ast.FunctionDef) and all(map(does_nothing, definition.body))


def _tried(function: Function, case: Case) -> Any:
    with guarded(function, SECONDS):
        return _called(function, case)


def _called(function: Function, case: Case) -> Any:
    """On copies, since it may change an array or use up a generator, and under any names."""
    return function(*copy.deepcopy(list(case.values())))


def _numbers(result: Any) -> Any:
    try:
        array = np.asarray(result)
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _amount(numbers: Any) -> str:
    if numbers.ndim > 1:
        return tr("an array of shape {}", numbers.shape)
    return tr("a sequence of {}", len(numbers)) if numbers.ndim else tr("a single number")


def _text(value: Any) -> str:
    if isinstance(value, np.random.Generator):
        return "rng"
    if callable(value):
        return value.__name__
    plain: Any = {"float_kind": "{:.7g}".format}
    return np.array2string(np.asarray(value), 200, separator=", ", threshold=8, formatter=plain)


def _call_text(function: Function, case: Case) -> str:
    arguments = ", ".join(f"{name}={_text(value)}" for name, value in case.items())
    return f"{getattr(function, '__name__', 'function')}({arguments})"
