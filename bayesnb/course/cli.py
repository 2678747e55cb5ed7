"""The `bayesnb` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from .handout import FIRST_LESSON, copy_course, holds_course, lessons_here, packaged_lessons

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
    export = commands.add_parser("export", help="write the course as HTML that needs no Python")
    export.add_argument("folder", type=Path, metavar="DIR")
    export.add_argument("--solutions", action="store_true", help="add the worked answers")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    top = parser()
    options, others = top.parse_known_args(arguments)
    if others and options.command != "lab":
        top.error(f"unrecognised arguments: {' '.join(others)}")
    try:
        if options.command == "copy":
            copy(options.folder)
        elif options.command == "export":
            from .export import export_course

            export_course(lessons_here() or packaged_lessons(), options.folder, options.solutions)
        else:
            lab(options.folder or lessons_here() or DEFAULT_COPY, others)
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


def copy(folder: Path) -> None:
    added, kept = copy_course(folder)
    print(f"Copied {len(added)} files to {folder}.")
    for name in kept:
        print(f"Kept your {name}, which differs from the original.")


def lab(folder: Path, jupyter_options: list[str]) -> None:
    if jupyter_options and str(folder).replace(".", "").isdigit():
        raise ValueError(f"join a JupyterLab option to its value: {jupyter_options[-1]}={folder}")
    if not holds_course(folder):
        copy(folder)
    print(f"Opening the lessons in {folder.resolve()}", flush=True)
    from jupyterlab.labapp import LabApp

    start = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
    ]
    LabApp.launch_instance(argv=[*start, *jupyter_options])
