"""The `bayesnb` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

from ..editions import language_of, lessons_in, notice_of_newer, packaged_lessons
from ..languages import ENGLISH, spoken, tr
from .handout import SHARED, copy_course, course_here, left_out, update_course
from .language import language_for, menus_in, speak_as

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
    for command in (lab, copy, export, mark):
        command.add_argument("--lang", help="such as es. Default: the language of the course")
    translate = commands.add_parser("translate", help="write or update a language's catalogues")
    translate.add_argument("language", metavar="LANG", help="its code, such as fr")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    top = parser()
    options, others = top.parse_known_args(arguments)
    if others and options.command != "lab":
        top.error(f"unrecognised arguments: {' '.join(others)}")
    try:
        match options.command:
            case "copy":
                (update if options.update else copy)(options.folder, options.lang)
            case "export":
                from .export import export_course

                speak_as(course := course_here(), options.lang, rewriting=True)
                export_course(named(course), options.folder, options.solutions)
            case "mark":
                from .marking import mark_class

                speak_as(course := course_here(), options.lang)
                mark_class(named(course), options.folder, options.out, options.lessons)
            case "translate":
                from .translation.catalogues import update_catalogues

                update_catalogues(english_course_here(), options.language)
            case _:
                lab(options.folder, options.lang, others)
    except OSError as error:
        cause = (
            tr("it is a file, not a folder")
            if isinstance(error, FileExistsError)
            else error.strerror
        )
        print(
            "bayesnb:",
            tr("cannot use {}: {}", error.filename or vars(options).get("folder"), cause),
            file=sys.stderr,
        )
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
        tr("as installed with bayesnb {}", version("bayesnb"))
        if is_installed(course)
        else tr("in {}", course)
    )
    print(tr("The course {}. Lessons: {}.", which, len(lessons_in(course))), flush=True)
    return course


def english_course_here() -> Path:
    if is_installed(course := course_here()) or language_of(course) != ENGLISH:
        raise ValueError("run this in an English course, such as one from `bayesnb copy DIR`")
    return named(course)


def copy(folder: Path, language: str | None) -> None:
    course = course_here()
    # A course cannot restore its own missing files.
    course = packaged_lessons() if folder.resolve() == course.resolve() else course
    speak_as(course, language_for(folder, language), rewriting=True)
    others = left_out(named(course))
    added, kept = copy_course(folder, course, spoken())
    print(tr("Copied {} files to {}.", len(added), folder))
    for name in kept:
        print(tr("Kept your {}, which differs from the original.", name))
    if others:
        print(tr("Left out: {}. Put what the lessons need in {}/.", ", ".join(others), SHARED))
    if notice := notice_of_newer(folder):
        print(notice)


def update(folder: Path, language: str | None) -> None:
    speak_as(folder, language_for(folder, language))
    if not lessons_in(folder):
        raise ValueError(tr("{} holds no lessons to update: leave out --update", folder))
    named(packaged_lessons())
    newer, older = update_course(folder)
    print(
        tr("Took {}.", ", ".join(newer)) if newer else tr("There is nothing newer for this copy.")
    )
    if older.exists():
        print(tr("The old ones are in {}.", older))


def lab(folder: Path | None, language: str | None, jupyter_options: list[str]) -> None:
    if jupyter_options and str(folder).replace(".", "").isdigit():
        raise ValueError(
            tr("join a JupyterLab option to its value: {}={}", jupyter_options[-1], folder)
        )
    folder = folder or folder_to_open(language)
    if not lessons_in(folder):
        copy(folder, language)
    speak_as(folder, language_for(folder, language))
    if notice := notice_of_newer(folder):
        print(notice)
    named(folder.resolve())
    from jupyterlab.labapp import LabApp

    start = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(lessons_in(folder)[0])}.ipynb",
    ]
    with menus_in(spoken()):
        LabApp.launch_instance(argv=[*start, *jupyter_options])


def folder_to_open(language: str | None) -> Path:
    """The course here or else the usual copy, unless they are in another language."""
    usual = [DEFAULT_COPY] if is_installed(course_here()) else [course_here(), DEFAULT_COPY]
    fitting = (f for f in usual if not lessons_in(f) or language in (None, language_of(f)))
    return next(fitting, Path(f"{DEFAULT_COPY}-{language}"))
