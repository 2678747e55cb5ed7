"""Running a view, and saying what went wrong if it fails."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from traceback import StackSummary, walk_tb
from typing import Any, NamedTuple

from ...languages import phrase, tr
from ...numerics.checks import Undefined
from .picture import Picture, picture_of
from .text import readouts_html

View = Callable[..., tuple[Any, Mapping[str, Any]]]
Readouts = Callable[..., Mapping[str, Any]]


class Result(NamedTuple):
    pictures: list[Picture]
    readouts: dict[str, Any]
    error: Exception | None = None


def run(view: View, values: Mapping[str, Any], count: int) -> Result:
    """A picture for each of `count` plots. A single overlay gives the same one to all."""
    try:
        plots, readouts = view(**values)
        if not isinstance(plots, tuple):
            pictures = [picture_of(plots)] * count
        elif len(plots) == count:
            pictures = list(map(picture_of, plots))
        else:
            raise ValueError(f"the view gave {len(plots)} plots for {count} axes")
        readouts = {name: _reading(value) for name, value in readouts.items()}
        readouts_html(readouts)  # A readout that cannot be shown is a fault of the view too.
        return Result(pictures, readouts)
    except Exception as error:  # Any fault in a view is shown in place, mid-lecture.
        return Result([], {}, error)


def explained(error: Exception) -> str:
    """Why there is no plot. For a fault, that includes the view's last line to run."""
    if isinstance(error, Undefined):
        return tr("Nothing to draw here: {}.", error)
    calls = list(walk_tb(error.__traceback__))
    theirs = [call for call in calls if call[0].f_globals.get("__package__") != __package__]
    own = [call for call in theirs if call[0].f_globals is theirs[0][0].f_globals]
    where = ""
    for call in StackSummary.extract(iter(own[-1:])):
        where = f" in {call.name}, line {call.lineno} ({call.line})"
    return f"{type(error).__name__}{where}: {error}"


def _reading(value: Any) -> Any:
    with suppress(Undefined):
        return value() if callable(value) else value
    return phrase("undefined")
