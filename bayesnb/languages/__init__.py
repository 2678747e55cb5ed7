"""The language in which things are shown. What is computed, compared or saved stays in English."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .catalogue import Catalogue

ENGLISH = "en"
_spoken = ENGLISH, Catalogue([])


class Verbatim(str):
    """A user's own words, which stay as they are even if the course has the same ones."""


def speak(language: str, catalogues: Iterable[Path] = ()) -> None:
    global _spoken
    _spoken = language, Catalogue(catalogues)


def spoken() -> str:
    return _spoken[0]


def tr(text: str, *values: Any) -> str:
    """The translation of `text`, or else itself, with any `values` put in as by `str.format`."""
    if _spoken[0] != ENGLISH and not isinstance(text, Verbatim):
        text = _spoken[1].translated(text)
    return text.format(*values) if values else text


def phrase(text: str) -> str:
    """Marks a constant for the catalogue. It is translated where it is shown."""
    return text
