"""Reading a folder or a zip of hand-ins. A file that cannot be used is noted, and passed over."""

import json
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Any

from ...classroom.questions.history import UNREADABLE, Entry
from ...classroom.questions.student import FORMAT, HAND_IN, Student, plain
from ...languages import tr

MOST_BYTES = 5_000_000
Opener = Callable[[], IO[Any]]


@dataclass
class HandIn:
    """One student's entries in each lesson, from all of their files."""

    student: Student
    time: str
    files: list[str]
    lessons: dict[str, list[Entry]]
    notes: list[str] = field(default_factory=list)

    def take_in(self, other: "HandIn") -> None:
        """The record only grows, so a second file can add attempts but cannot undo any."""
        self.time, self.files = max(self.time, other.time), self.files + other.files
        for lesson, entries in other.lessons.items():
            once = {repr(entry): entry for entry in [*self.lessons.get(lesson, []), *entries]}
            self.lessons[lesson] = sorted(once.values(), key=lambda entry: entry.time)


def read_hand_ins(path: Path, problems: list[str]) -> list[HandIn]:
    """One for each student, in the order of their names."""
    found: dict[tuple[str, str], HandIn] = {}
    for name, opener in _files(path, problems):
        try:
            hand_in = _parsed(name, _content(opener))
        except ValueError as error:
            problems.append(f"{name}: {error}.")
            continue
        key = plain(hand_in.student.name), hand_in.student.seed
        if earlier := found.get(key):
            problems.append(
                tr("{}: a duplicate of {}, so the two were merged.", name, earlier.files[0])
            )
            earlier.take_in(hand_in)
        else:
            found[key] = hand_in
    hand_ins = [found[key] for key in sorted(found)]
    _note_shared_ids(hand_ins, problems)
    return hand_ins


def _files(path: Path, problems: list[str]) -> Iterator[tuple[str, Opener]]:
    path.stat()  # A missing one is an error, and not an empty class.
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(path).as_posix() if path.is_dir() else file.name
        if file.is_dir():
            continue
        if not file.is_file():
            problems.append(tr("{}: not an ordinary file.", name))
        elif file.suffix.lower() != ".zip":
            yield name, partial(file.open, "rb")
        else:
            try:
                with zipfile.ZipFile(file) as archive:
                    for member in sorted(archive.infolist(), key=lambda member: member.filename):
                        if not member.is_dir() and "__MACOSX/" not in member.filename:
                            yield f"{name}/{member.filename}", partial(archive.open, member)
            except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
                problems.append(tr("{}: a damaged zip file.", name))


def _content(opener: Opener) -> bytes:
    try:
        with opener() as file:
            content = file.read(MOST_BYTES + 1)
    except Exception as error:  # Each way of compressing has errors of its own.
        raise ValueError(tr("it cannot be opened ({})", type(error).__name__)) from None
    if len(content) > MOST_BYTES:
        raise ValueError(tr("over {} MB, so it was not read", MOST_BYTES // 10**6))
    if content.startswith(b"PK"):
        raise ValueError(tr("not a hand-in, but a document or a zip inside a zip: unpack it"))
    return content


def _parsed(name: str, content: bytes) -> HandIn:
    try:
        saved = json.loads(content)
        form = saved[HAND_IN]
    except UNREADABLE:
        is_ours = HAND_IN.encode() in content[:100]
        raise ValueError(tr("a damaged hand-in") if is_ours else tr("not a hand-in")) from None
    if form != FORMAT:
        raise ValueError(tr("a hand-in in a later format: upgrade bayesnb"))
    try:
        lessons = {key: [Entry(**e) for e in entries] for key, entries in saved["lessons"].items()}
        return HandIn(Student.typed(saved["name"], saved["id"]), _time(saved), [name], lessons)
    except UNREADABLE:
        raise ValueError(tr("a damaged hand-in")) from None


def _time(saved: dict[str, str]) -> str:
    return f"{datetime.fromisoformat(saved['time']):%Y-%m-%d %H:%M}"


def _note_shared_ids(hand_ins: list[HandIn], problems: list[str]) -> None:
    by_id: dict[str, list[HandIn]] = {}
    for hand_in in hand_ins:
        by_id.setdefault(hand_in.student.seed, []).append(hand_in)
    for sharers in (sharers for sharers in by_id.values() if len(sharers) > 1):
        problems.append(
            tr("{}: one id under different names.", ", ".join(h.files[0] for h in sharers))
        )
        for hand_in in sharers:
            hand_in.notes.append(tr("this id was also used under another name"))
