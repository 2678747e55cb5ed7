"""Which decimal mark a column uses. Both are tried, and if both read it the reader may ask."""

from collections.abc import Callable, Sequence

from ..languages import tr
from ..numerics.checks import Array
from .choices import Doubt
from .numerals import Numerals, Stored, marks_that_fit


def with_its_mark(
    read: Callable[[Numerals], Array],
    chosen: str | None,
    separator: str | None,
    beside: Sequence[str],
) -> tuple[Array, str]:
    """The values that `read` gives, and their mark. `beside` holds cells of the other columns."""
    if chosen:
        return read(Numerals(chosen)), chosen
    fitting: dict[Numerals, Array] = {}
    errors: dict[float, ValueError] = {}
    for numerals in (Numerals("."), Numerals(",")):
        try:
            fitting[numerals] = read(numerals)
        except ValueError as error:
            errors.setdefault(numerals.failed_at or float("inf"), error)
            continue
        # Where commas separate the cells, a point is a decimal point.
        if not numerals.marked or (separator == "," and not numerals.either):
            break
    if not fitting:
        raise errors[max(errors)]  # That of the mark which got further.
    numerals = next(iter(fitting))
    either = next((each.either for each in fitting if each.either), None)
    if either and len(fitting) == 2:
        mark = _mark_shown(beside) or ("," if separator == ";" and "," in either[1] else None)
        numerals = next((each for each in fitting if each.mark == mark), numerals)
        if mark is None:
            raise _which_mark(*either)
    # Among 1.5 and 1.75, a lone 2,498 is as likely a slip as thousands.
    if numerals.either and numerals.fraction and not numerals.grouped:
        raise _which_mark(*numerals.either)
    return fitting[numerals], numerals.mark


def _mark_shown(cells: Sequence[str]) -> str | None:
    fits = (marks_that_fit(cell) for cell in cells if not isinstance(cell, Stored))
    shown = {marks[0] for marks in fits if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def _which_mark(line: int, cell: str) -> Doubt:
    return Doubt(
        tr("line {}: {!r} could be thousands or a decimal", line, cell), "decimal", ".", ","
    )
