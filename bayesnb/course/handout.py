"""Which course a command works on, and copying it without touching anyone's work."""

import ast
import json
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from .. import editions
from ..editions import (
    TRANSLATIONS,
    catalogue_of,
    catalogues,
    files_of,
    lessons_in,
    packaged_lessons,
)
from ..languages import ENGLISH, tr
from ..languages.catalogue import Catalogue
from .translation.notebook import translated

OLDER, SHARED = "older", "files"
NEVER_HANDED_OUT = {
    "my_answers",
    "my_data",
    "exercises",
    "__pycache__",
    OLDER,
    SHARED,
    TRANSLATIONS,
}


class Copied(NamedTuple):
    added: list[Path]
    kept: list[Path]


def course_here() -> Path:
    """The course in the working directory, which may be a checkout, or else the installed one."""
    return next(
        (f for f in (Path.cwd(), Path.cwd() / "notebooks") if lessons_in(f)), packaged_lessons()
    )


def course_files(course: Path, language: str) -> list[Path]:
    found = [
        *course.glob("*.ipynb"),
        *course.glob("exercises/*.py"),
        *course.glob(f"{SHARED}/**/*"),
        *course.glob(f"{TRANSLATIONS}/{language}/*.po"),
    ]
    names = [file.relative_to(course) for file in found if file.is_file()]
    return sorted(name for name in names if not any(part[0] == "." for part in name.parts))


def left_out(course: Path) -> list[str]:
    """What else lies in the course's folder. It may be private, so it is not handed out."""
    names = {path.name for path in course.glob("[!.]*") if path.suffix != ".ipynb"}
    return sorted(names - NEVER_HANDED_OUT)


def copy_course(folder: Path, course: Path | None = None, language: str = ENGLISH) -> Copied:
    """Add the files that `folder` lacks. Gives those, and the ones kept though they differ."""
    course, copied = course or packaged_lessons(), Copied([], [])
    notebooks = handed_out(course, language)
    for name in course_files(course, language):
        content = notebooks.get(name) or (course / name).read_bytes()
        (target := folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as copy:
                copy.write(content)
            copied.added.append(name)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                copied.kept.append(name)
    if whole := [name for name in lessons_in(course) if {*files_of(name)} <= {*copied.added}]:
        installed = course.resolve() == packaged_lessons().resolve()
        editions.record(
            folder,
            {n: editions.fingerprint(n) if installed else editions.OWN for n in whole},
            language,
        )
    return copied


def update_course(folder: Path) -> tuple[list[str], Path]:
    """Take the newer lessons. The old ones move to a folder in which they still run."""
    newer = editions.newer_lessons(folder)
    older = folder / OLDER / datetime.now().strftime("%Y-%m-%d-%H%M%S")
    language = editions.language_of(folder)
    for name in (name for n in newer for name in (*files_of(n), catalogue_of(n, language))):
        if (folder / name).exists():
            (older / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(folder / name, older / name)
    if newer:
        copy_course(folder, language=language)
    return newer, older


def handed_out(course: Path, language: str) -> dict[Path, bytes]:
    """The course's notebooks, by their names, as students get them."""
    files = [file for file in sorted(course.glob("[!.]*.ipynb")) if file.is_file()]
    notebooks = {Path(file.name): _unanswered(file.read_bytes(), file.name) for file in files}
    if language == editions.language_of(course):
        return notebooks
    own = {n: Catalogue(catalogues(course, language, [n.stem])).entries for n in notebooks}
    # A link may point at a heading in another lesson.
    headings = {k: v for entries in own.values() for k, v in entries.items() if k[:3] == "## "}
    return {name: translated(notebooks[name], headings | own[name]) for name in notebooks}


def _unanswered(content: bytes, name: str) -> bytes:
    """A notebook without its owner's answers: no written functions, and no saved cards."""
    try:
        notebook = json.loads(content)
        changed = [_cleared(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError(
            tr("{} is not a readable notebook: mend it or move it away", name)
        ) from None
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() if any(changed) else content


def _cleared(cell: dict[str, Any]) -> bool:
    source, outputs = "".join(cell["source"]), cell["outputs"]
    blank = _blanked(source) if ".check(" in source else source
    kept = [o for o in outputs if o.get("metadata", {}).get("bayesnb") not in ("board", "scripts")]
    if blank == source and kept == outputs:
        return False
    cell.update(source=blank, outputs=[], execution_count=None)
    return True


def _blanked(source: str) -> str:
    """A checked function keeps its heading and docstring. One with `...` in it is a scaffold."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return source
    calls = [
        n
        for n in ast.walk(tree)
        if isinstance(n, ast.Call) and getattr(n.func, "attr", "") == "check"
    ]
    checked = {getattr(call.args[-1], "id", "") for call in calls if call.args}
    lines = source.split("\n")
    for node in reversed(tree.body):
        if isinstance(node, ast.FunctionDef) and node.name in checked:
            if any(isinstance(n, ast.Constant) and n.value is ... for n in ast.walk(node)):
                continue
            end = node.end_lineno
            node.body = [*node.body[: bool(ast.get_docstring(node))], ast.Return(ast.Constant(...))]
            lines[node.lineno - 1 : end] = [ast.unparse(node)]
    return "\n".join(lines)
