"""Where the lessons are, and copying them without touching anyone's work."""

from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"


def packaged_lessons() -> Path:
    """The lessons inside the wheel or, in an editable install, beside the package."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def lessons_here() -> Path | None:
    """The course in the working directory, if that is a copy or a checkout."""
    return next((f for f in (Path.cwd(), Path.cwd() / "notebooks") if holds_course(f)), None)


def holds_course(folder: Path) -> bool:
    return (folder / FIRST_LESSON).is_file() and (folder / "exercises").is_dir()


def copy_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Add the files that `folder` lacks. Gives those, and the ones kept though they differ."""
    source, added, kept = packaged_lessons(), [], []
    for file in sorted([*source.glob("*.ipynb"), *source.glob("exercises/*.py")]):
        name, content = file.relative_to(source), file.read_bytes()
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as copy:
                copy.write(content)
            added.append(name)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                kept.append(name)
    return added, kept
