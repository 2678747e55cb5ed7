"""The `bayesnb` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

from ..editions import lessons_in, notice_of_newer, packaged_lessons
from .handout import SHARED, copy_course, course_here, left_out, update_course

DEFAULT_COPY = Path("bayesnb-course")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parser() -> Parser:
    top = Parser(prog="bayesnb", description="An interactive course on Bayesian modelling.")
    top.add_argument("--version", action="version", version=f"bayesnb {version('bayesnb')}")
    commands = top.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        description="Open the lessons. Other options go to JupyterLab, written as --port=8899.",
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=f"default: the course in this directory, or else a copy in ./{DEFAULT_COPY}",
    )
    copy = commands.add_parser("copy", help="hand out the lessons; never overwrites a file")
    copy.add_argument("folder", type=Path, metavar="DIR")
    copy.add_argument(
        "--update", action="store_true", help="take newer installed lessons, and keep the old ones"
    )
    export = commands.add_parser("export", help="write the course as HTML that needs no Python")
    export.add_argument("folder", type=Path, metavar="DIR")
    export.add_argument("--solutions", action="store_true", help="add the worked answers")
    mark = commands.add_parser("mark", help="mark the hand-ins, and report on the class")
    mark.add_argument("folder", type=Path, metavar="HANDINS", help="a folder or a zip file")
    mark.add_argument(
        "--out", type=Path, default=Path("marks"), metavar="DIR", help="default: marks"
    )
    mark.add_argument(
        "--lessons",
        nargs="+",
        default=[],
        metavar="NN",
        help="such as 03 04. Default: those in which anyone has answered",
    )
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    top = parser()
    options, others = top.parse_known_args(arguments)
    if others and options.command != "lab":
        top.error(f"unrecognised arguments: {' '.join(others)}")
    try:
        match options.command:
            case "copy":
                (update if options.update else copy)(options.folder)
            case "export":
                from .export import export_course

                export_course(named(course_here()), options.folder, options.solutions)
            case "mark":
                from .marking import mark_class

                mark_class(named(course_here()), options.folder, options.out, options.lessons)
            case _:
                lab(options.folder, others)
    except OSError as error:
        cause = (
            "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        )
        print(f"bayesnb: cannot use {error.filename or options.folder}: {cause}", file=sys.stderr)
        return 1
    except ValueError as error:
        print(f"bayesnb: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def is_installed(course: Path) -> bool:
    """A checkout's own lessons are the installed ones too, but they may be worked in."""
    return course == packaged_lessons() and Path.cwd() not in (course, course.parent)


def named(course: Path) -> Path:
    which = (
        f"as installed with bayesnb {version('bayesnb')}"
        if is_installed(course)
        else f"in {course}"
    )
    print(f"The course {which}. Lessons: {len(lessons_in(course))}.", flush=True)
    return course


def copy(folder: Path) -> None:
    course = course_here()
    # A course cannot restore its own missing files.
    course = named(packaged_lessons() if folder.resolve() == course.resolve() else course)
    others = left_out(course)
    added, kept = copy_course(folder, course)
    print(f"Copied {len(added)} files to {folder}.")
    for name in kept:
        print(f"Kept your {name}, which differs from the original.")
    if others:
        print(f"Left out: {', '.join(others)}. Put what the lessons need in {SHARED}/.")
    if notice := notice_of_newer(folder):
        print(notice)


def update(folder: Path) -> None:
    if not lessons_in(folder):
        raise ValueError(f"{folder} holds no lessons to update: leave out --update")
    named(packaged_lessons())
    newer, older = update_course(folder)
    print(f"Took {', '.join(newer)}." if newer else "There is nothing newer for this copy.")
    if older.exists():
        print(f"The old ones are in {older}.")


def lab(folder: Path | None, jupyter_options: list[str]) -> None:
    if jupyter_options and str(folder).replace(".", "").isdigit():
        raise ValueError(f"join a JupyterLab option to its value: {jupyter_options[-1]}={folder}")
    folder = folder or (DEFAULT_COPY if is_installed(course_here()) else course_here())
    if not lessons_in(folder):
        copy(folder)
    elif notice := notice_of_newer(folder):
        print(notice)
    named(folder.resolve())
    from jupyterlab.labapp import LabApp

    start = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(lessons_in(folder)[0])}.ipynb",
    ]
    LabApp.launch_instance(argv=[*start, *jupyter_options])
