"""`bayesnb translate`: bringing a language's catalogues up to date with the English."""

import ast
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po

from ...editions import PACKAGE, catalogue_of, files_of, lessons_in, packaged_lessons
from ...languages import tr
from ...languages.catalogue import HAS_PLACES, PLACE, read
from .notebook import texts_of
from .texts import literals, marked

HEADER = "# Keep formulas, numbers, links, `code`, %1 and {names in braces} as they are."
SOURCE = Path(__file__).parents[2]
# These hold views, which are written as plainly as a lesson's.
VIEWS = ["plans.py", "analysis.py", "two_groups.py", "criticism.py"]


def english_of(course: Path) -> dict[str, list[str]]:
    """For each catalogue, its texts in the order in which they are met."""
    found = {name: _of_lesson(course, name) for name in lessons_in(course)}
    return {name: [*dict.fromkeys(t)] for name, t in (found | {PACKAGE: _of_package()}).items()}


def update_catalogues(course: Path, language: str) -> None:
    """A translation whose English has changed is kept, and marked as fuzzy."""
    try:
        Locale.parse(language)
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"LANG must be a language's code, such as fr, not {language!r}") from None
    for name, texts in english_of(course).items():
        template = Catalog()
        for english in texts:
            template.add(english)
        file, installed = (f / catalogue_of(name, language) for f in (course, packaged_lessons()))
        catalogue = next((read(f) for f in (file, installed) if f.exists()), _empty(language))
        catalogue.update(template, update_creation_date=False)
        catalogue.obsolete.clear()
        for message in filter(lambda message: message.id, catalogue):
            # Babel guesses at formats, and takes TeX and per cent signs for placeholders.
            message.flags &= {"fuzzy"}
            message.flags |= {HAS_PLACES} if PLACE.search(str(message.id)) else set()
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as content:
            write_po(content, catalogue, width=0, include_previous=True)
        left = sum(not m.string or m.fuzzy for m in catalogue if m.id)
        print(tr("{}: {} of {} texts to translate.", file.relative_to(course), left, len(texts)))


def _empty(language: str) -> Catalog:
    nobody: Any = dict.fromkeys(["last_translator", "language_team", "msgid_bugs_address"], "none")
    return Catalog(
        language,
        project=PACKAGE,
        version=version(PACKAGE),
        revision_date=datetime.now(UTC),
        header_comment=HEADER,
        fuzzy=False,
        **nobody,
    )


def _of_lesson(course: Path, name: str) -> Iterator[str]:
    notebook, questions = (course / file for file in files_of(name))
    for cell in json.loads(notebook.read_bytes())["cells"]:
        yield from texts_of(cell)
    yield from (text.english for text in literals(ast.parse(questions.read_bytes())))


def _of_package() -> Iterator[str]:
    for file in sorted(SOURCE.rglob("*.py")):
        tree = ast.parse(file.read_bytes())
        yield from marked(tree)
        if file.parent.name == "workbench" and file.name in VIEWS:
            yield from (text.english for text in literals(tree))
