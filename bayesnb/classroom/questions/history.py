"""Everything that a student did in a lesson, in a record that only grows.

Each kernel appends to a file of its own in my_answers/LESSON/, one line of JSON at a time. No file
is rewritten or shared between writers, so two of them cannot lose each other's answers.
"""

import heapq
import json
import os
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from glob import escape
from pathlib import Path
from typing import Any

from ...languages import phrase, tr

FORMAT = 2
ATTEMPT, HINT, SOLUTION = "attempt", "hint", "solution"
LEFT_BLANK = phrase("left blank")
UNREADABLE = OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError


@dataclass(frozen=True)
class Entry:
    """One thing done. `text` is the answer in words, and `title` and `prompt` are as then asked.

    Format 1 kept no times or wording, and only the last of `count` attempts.
    """

    question: str
    event: str
    time: str = ""
    title: str = ""
    prompt: str = ""
    answer: Any = None
    text: str = ""
    right: bool = False
    count: int = 1

    def __post_init__(self) -> None:
        for field in fields(self):
            if field.type is not Any and type(getattr(self, field.name)) is not field.type:
                raise TypeError(f"{field.name} must be {field.type}")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class History:
    """The entries of the lesson whose answers are kept in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file: Path | None = None
        self._unsaved: list[Entry] = []
        self._damaged: set[str] = set()
        self._failure = ""

    @property
    def notice(self) -> str:
        """What the student should know about the files, as they were last read or written."""
        if self._unsaved:
            return tr(
                "Your answers cannot be saved in {} ({}). Download the summary at the end of "
                "the lesson before you close it.",
                self.folder.parent.name,
                self._failure,
            )
        if self._damaged:
            names = ", ".join(sorted(self._damaged))
            return tr("Some answers in {} cannot be read. The file was left as it is.", names)
        return ""

    def entries(self) -> list[Entry]:
        """All of them, oldest first, read afresh."""
        self._damaged = set()
        logs = [list(self._read(file)) for file in sorted(self.folder.glob("*.jsonl"))]
        timed = heapq.merge(*logs, self._unsaved, key=lambda entry: entry.time)
        return [*self._format_1(), *timed]

    def add(self, entry: Entry) -> None:
        """Save it, with any that could not be saved before."""
        self._unsaved.append(entry)
        try:
            while self._unsaved:
                self._append(self._unsaved[0])
                del self._unsaved[0]
        except OSError as error:
            # The file may now end in half a line, so the next try starts another.
            self._file, self._failure = None, error.strerror or str(error)

    def _append(self, entry: Entry) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._file = self._file or self.folder / f"{entry.time[:10]}-{secrets.token_hex(4)}.jsonl"
        with self._file.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"format": FORMAT} | asdict(entry)) + "\n")
            file.flush()
            os.fsync(file.fileno())

    def _read(self, file: Path) -> Iterator[Entry]:
        try:
            lines = file.read_bytes().splitlines()
        except OSError:
            lines = [b"unreadable"]
        for line in filter(bytes.strip, lines):
            try:
                content = json.loads(line)
                if content.pop("format") != FORMAT:
                    raise ValueError("a later format")
                yield Entry(**content)
            except UNREADABLE:
                self._damaged.add(file.name)

    def _format_1(self) -> list[Entry]:
        """LESSON.json, then LESSON.2.json and so on, each overriding those before it."""
        pattern = escape(self.folder.name)
        files = [*self.folder.parent.glob(f"{pattern}.json")]
        numbered = self.folder.parent.glob(f"{pattern}.[0-9]*.json")
        files += sorted(numbered, key=lambda file: (len(file.name), file.name))
        by_question: dict[str, list[Entry]] = {}
        for file in files:
            try:
                by_question |= _migrated(json.loads(file.read_bytes()))
            except UNREADABLE:
                self._damaged.add(file.name)
        return [entry for entries in by_question.values() for entry in entries]


class Scratch(History):
    """A history that is never saved, for practice that does not count."""

    def __init__(self) -> None:
        super().__init__(Path())
        self._kept: list[Entry] = []

    def entries(self) -> list[Entry]:
        return list(self._kept)

    def add(self, entry: Entry) -> None:
        self._kept.append(entry)


def _migrated(content: Any) -> dict[str, list[Entry]]:
    if content["format"] != 1:
        raise ValueError("not format 1")
    by_question = {}
    for question, saved in content["answers"].items():
        entries = [Entry(question, event) for event in (HINT, SOLUTION)[: saved["help"]]]
        if saved["checks"] != 0:
            given = {key: saved[key] for key in ("answer", "text", "right")}
            entries.append(Entry(question, ATTEMPT, count=saved["checks"], **given))
        by_question[question] = entries
    return by_question
