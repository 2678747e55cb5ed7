"""Looking a text up in gettext catalogues.

A lesson's f-string arrives here already filled in, so its entry has %1, %2, … where the values go.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

PLACE, HAS_PLACES = re.compile(r"%(\d+)"), "qt-format"
WORD = re.compile(r"(?<![A-Za-z\\])(?!inf|nan)[A-Za-z]{3}")


def read(file: Path) -> Any:
    from babel.messages.pofile import PoFileError, read_po  # Here, as English needs none.

    try:
        with file.open("rb") as content:
            return read_po(content, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise ValueError(f"{file} is not a readable catalogue: {error}") from None


class Catalogue:
    """Later files override earlier ones. An entry marked fuzzy is out of date, and is not used."""

    def __init__(self, files: Iterable[Path]) -> None:
        usable = [m for file in files for m in read(file) if m.id and m.string and not m.fuzzy]
        self.entries: dict[str, str] = {message.id: message.string for message in usable}
        templates = sorted({m.id for m in usable if HAS_PLACES in m.flags}, key=len, reverse=True)
        self._patterns = {template: _pattern(template) for template in templates}
        self.translated = lru_cache(maxsize=4096)(self._translated)

    def _translated(self, text: str) -> str:
        if text in self.entries:
            return self.entries[text]
        for template, pattern in self._patterns.items():
            found = re.fullmatch(pattern, text, re.DOTALL) if _may_fit(template, text) else None
            # Words of a lecturer's own that happen to fit are not half translated.
            if found and all(self._is_known(value) for value in found.groups()):
                return filled(self.entries[template], [*map(self.translated, found.groups())])
        return text

    def _is_known(self, value: str) -> bool:
        return not WORD.search(value) or value in self.entries or self.translated(value) != value


def filled(template: str, values: list[str]) -> str:
    return PLACE.sub(lambda place: values[int(place[1]) - 1], template)


def _pattern(template: str) -> str:
    return "(.+?)".join(map(re.escape, PLACE.split(template)[::2]))


def _may_fit(template: str, text: str) -> bool:
    """This saves compiling most patterns."""
    return text.startswith(template.partition("%")[0])
