"""Showing a function's real code in a lesson."""

import inspect
import textwrap
from typing import Any

from IPython.display import Markdown


def show_source(*objects: Any) -> Markdown:
    """The source of functions or methods, then that of the textbook functions that they call."""
    listed = list(objects)
    for item in listed:
        listed += [called for called in _formulas_called_by(item) if called not in listed]
    return Markdown("```python\n" + "\n".join(map(_source, listed)) + "```")


def _in_textbook(item: Any) -> bool:
    home = item.__module__ if inspect.isfunction(item) else ""
    return home.startswith("bayesnb.") and not home.startswith("bayesnb.numerics.")


def _formulas_called_by(item: Any) -> list[Any]:
    if not _in_textbook(item):
        return []
    function = inspect.unwrap(item)
    return list(filter(_in_textbook, map(function.__globals__.get, function.__code__.co_names)))


def _source(item: Any) -> str:
    source = textwrap.dedent(inspect.getsource(item))
    # The textbook's decorators only check arguments.
    return source[source.index("def ") :] if _in_textbook(item) else source
