"""Which language a command works in, and JupyterLab's menus to match."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..editions import TRANSLATIONS, catalogues, language_of, lessons_in, packaged_lessons
from ..languages import ENGLISH, speak, tr

CONFIG_PATH = "JUPYTER_CONFIG_PATH"


def language_for(copy: Path, wanted: str | None) -> str | None:
    """A copy keeps its language, since nothing in it is overwritten."""
    if not lessons_in(copy):
        return wanted
    if wanted not in (None, own := language_of(copy)):
        raise ValueError(_already_in(copy, own))
    return own


def speak_as(course: Path, wanted: str | None, rewriting: bool = False) -> None:
    """Notebooks can be rewritten only from English."""
    own = language_of(course)
    language, homes = wanted or own, (packaged_lessons(), course)
    known = {
        ENGLISH,
        own,
        *(f.parent.name for h in homes for f in h.glob(f"{TRANSLATIONS}/*/*.po")),
    }
    if language not in known:
        raise ValueError(f"--lang must be one of {', '.join(sorted(known))}, not {language!r}")
    speak(language, catalogues(course, language, lessons_in(course)))
    if rewriting and own not in (ENGLISH, language):
        raise ValueError(_already_in(course, own))


def _already_in(course: Path, language: str) -> str:
    return tr(
        "the course in {} has the language {}: use another folder, or no --lang", course, language
    )


@contextmanager
def menus_in(language: str) -> Iterator[None]:
    """A default for this run only. A language chosen in JupyterLab's settings still wins."""
    from babel.core import LOCALE_ALIASES

    with TemporaryDirectory() as folder:
        if language != ENGLISH:
            locale = {"locale": LOCALE_ALIASES.get(language, language)}
            (config := Path(folder, "labconfig")).mkdir()
            defaults = json.dumps({"@jupyterlab/translation-extension:plugin": locale})
            (config / "default_setting_overrides.json").write_text(defaults)
            os.environ[CONFIG_PATH] = os.pathsep.join(
                filter(None, [folder, os.getenv(CONFIG_PATH)])
            )
        yield
