"""A student's answers, in a small JSON file that is never left half written."""

import json
import os
import stat
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

FORMAT = 1
FIELDS = {"answer": object, "text": str, "right": bool, "checks": int, "help": int}

Record = dict[str, Any]


class Progress:
    """The records of one lesson, by question.

    A file that is damaged, read-only or of a later format is left as it is, and the answers go
    on in NAME.2.json, then NAME.3.json.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.notice = path, ""
        self._unsaved: dict[str, Record] = {}

    @property
    def records(self) -> dict[str, Record]:
        """Read afresh each time, so that two kernels on one lesson keep each other's answers."""
        return self._read()[0] | self._unsaved

    def save(self, question: str, record: Record) -> None:
        self._unsaved[question] = record
        saved, target = self._read()
        content = json.dumps({"format": FORMAT, "answers": saved | self._unsaved}, indent=1)
        try:
            target.parent.mkdir(exist_ok=True)
            _replace(target, content)
        except OSError as error:
            self.notice = (
                f"Your answers cannot be saved in {target.parent.name} ({error.strerror}). "
                "Download the summary at the end of the lesson before you close it."
            )
            return
        self._unsaved = {}
        self.notice = ""
        if target != self.path:
            self.notice = (
                f"{self.path.name} is damaged or read-only, and was left as it is. "
                f"Your answers are saved in {target.name}."
            )

    def _read(self) -> tuple[dict[str, Record], Path]:
        """Every readable record, and the file that takes the next one."""
        records: dict[str, Record] = {}
        target = None
        for number in count(1):
            path = self.path if number == 1 else self.path.with_suffix(f".{number}.json")
            if not os.path.lexists(path):
                break
            found = _load(path)
            records |= found or {}
            target = path if found is not None and _writable(path) else None
        return records, target or path


def _load(path: Path) -> dict[str, Record] | None:
    try:
        content = json.loads(path.read_bytes())
        answers = content["answers"]
        sound = all(
            isinstance(r[key], kind) for r in answers.values() for key, kind in FIELDS.items()
        )
        return answers if sound and content["format"] == FORMAT else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def _writable(path: Path) -> bool:
    # The mode counts too, because os.access lets an administrator write anything.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & stat.S_IWUSR)


def _replace(path: Path, content: str) -> None:
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
