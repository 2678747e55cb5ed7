"""Where the lessons are, a copy's language, and whether it is older than the installed lessons."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..languages import ENGLISH, tr

RECORD, FORMAT = Path("exercises", "edition.json"), 1
OWN = "own"  # In the record, for a lesson that came from a lecturer's course.
LIVE_TAG = "live"  # On a cell whose own Panel objects need the kernel.
TRANSLATIONS, PACKAGE = "translations", "bayesnb"
IN_LANGUAGE = "BAYESNB_LANGUAGE"  # Export sets it, to run a course in another language.


def packaged_lessons() -> Path:
    """The lessons inside the wheel or, in an editable install, beside the package."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def files_of(lesson: str) -> list[Path]:
    return [Path(f"{lesson}.ipynb"), Path("exercises", f"{lesson}.py")]


def lessons_in(folder: Path) -> list[str]:
    """The notebooks that have a file of questions."""
    return [
        f.stem for f in sorted(folder.glob("*.ipynb")) if (folder / files_of(f.stem)[1]).is_file()
    ]


def fingerprint(lesson: str) -> str:
    """Of an installed lesson. Its outputs are left out, since running it may change them."""
    notebook, questions = (packaged_lessons() / file for file in files_of(lesson))
    sources = [cell["source"] for cell in json.loads(notebook.read_bytes())["cells"]]
    return hashlib.sha256(json.dumps([sources, questions.read_text("utf-8")]).encode()).hexdigest()


def _record_in(folder: Path) -> tuple[dict[str, str], str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        if (content := json.loads((folder / RECORD).read_bytes()))["format"] == FORMAT:
            return dict(content["lessons"]), str(content["language"])
    return {}, ENGLISH


def recorded(folder: Path) -> dict[str, str]:
    """For each lesson that was copied here, its fingerprint at the time, or OWN."""
    return _record_in(folder)[0]


def record(folder: Path, lessons: dict[str, str], language: str) -> None:
    content = {"format": FORMAT, "language": language, "lessons": recorded(folder) | lessons}
    (folder / RECORD).write_text(json.dumps(content, indent=1), encoding="utf-8")


def language_of(folder: Path) -> str:
    return os.environ.get(IN_LANGUAGE) or _record_in(folder)[1]


def catalogue_of(name: str, language: str) -> Path:
    return Path(TRANSLATIONS, language, f"{name}.po")


def catalogues(course: Path, language: str, lessons: Iterable[str]) -> list[Path]:
    """The installed ones, and after each the course's own, which overrides it."""
    homes = dict.fromkeys([packaged_lessons(), course])
    files = (home / catalogue_of(n, language) for n in (PACKAGE, *lessons) for home in homes)
    return [file for file in files if file.is_file()]


def newer_lessons(folder: Path) -> list[str]:
    """Installed lessons that have changed since this copy was made, or that it has never had."""
    installed, here, known = packaged_lessons(), lessons_in(folder), recorded(folder)
    if folder.resolve() == installed.resolve() or OWN in known.values():
        return []

    def has_changed(lesson: str) -> bool:
        if lesson in known:
            return known[lesson] != fingerprint(lesson)
        # With no record, go by the questions: running and saving a lesson leaves those alone.
        questions = files_of(lesson)[1]
        return (folder / questions).read_text("utf-8") != (installed / questions).read_text("utf-8")

    changed = [name for name in lessons_in(installed) if name in here and has_changed(name)]
    unseen = [name for name in lessons_in(installed) if name not in (*here, *known)]
    return sorted(changed + unseen) if changed or known else []


def notice_of_newer(folder: Path) -> str:
    if not (newer := newer_lessons(folder)):
        return ""
    return tr(
        "Newer lessons are installed than this copy has ({} of them). To take them, "
        "close the lessons and run `bayesnb copy . --update` in their folder. Your "
        "answers stay, and the old lessons are kept.",
        len(newer),
    )
