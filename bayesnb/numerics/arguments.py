"""Kinds of argument, and the decorators that keep their checks out of the formulas."""

import inspect
import math
from collections.abc import Callable
from functools import cache, partial, wraps
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numpy as np

from . import checks

Real = Annotated[float, checks.number]
Positive = Annotated[float, checks.positive]
PositiveOrFlat = Annotated[float, partial(checks.positive, infinite=True)]
NonNegative = Annotated[float, checks.non_negative]
Probability = Annotated[float, checks.probability]
Count = Annotated[int, checks.count]
PositiveCount = Annotated[int, checks.positive_count]

# These take anything array-like, and hand the function an array.
Data = Annotated[Any, checks.column]
Vector = Annotated[Any, checks.sample]
Places = Annotated[Any, checks.places]
Matrix = Annotated[Any, checks.finite]
Symmetric = Annotated[Any, checks.symmetric]
Definite = Annotated[Any, checks.definite]
ZerosAndOnes = Annotated[Any, checks.zeros_and_ones]
Counts = Annotated[Any, checks.counts]
Waits = Annotated[Any, checks.waits]
Concentrations = Annotated[Any, checks.concentrations]

Continuous = Annotated[Any, checks.continuous]

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def checks_of(annotated: Any) -> dict[str, Callable[[str, Any], Any]]:
    """The check that each annotation of a function or a dataclass carries."""
    hints = get_type_hints(annotated, include_extras=True)
    return {name: h.__metadata__[0] for name, h in hints.items() if hasattr(h, "__metadata__")}


def checked(function: Function) -> Function:
    """Pass each argument through the check in its annotation."""
    names, kinds = list(inspect.signature(function).parameters), checks_of(function)

    def check(name: str, value: Any) -> Any:
        return kinds[name](name, value) if name in kinds else value

    @wraps(function)
    def call(*given: Any, **named: Any) -> Any:
        given = (*map(check, names, given), *given[len(names) :])
        named = {name: check(name, value) for name, value in named.items()}
        with np.errstate(all="ignore"):
            result = function(*given, **named)
        # A missing value in `Data` shows in the result, which saves a pass over large data.
        if isinstance(result, float) and not math.isfinite(result):
            for name, value in [*zip(names, given, strict=False), *named.items()]:
                if kinds.get(name) is checks.column:
                    checks.finite_total(name, value, result)
        return result

    return cast(Function, call)


def obeys(rule: Callable[..., None]) -> Callable[[Function], Function]:
    """First give the arguments to `rule`, which raises if they do not go together."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def call(*given: Any, **named: Any) -> Any:
            rule(*given, **named)
            return function(*given, **named)

        return cast(Function, call)

    return decorate
