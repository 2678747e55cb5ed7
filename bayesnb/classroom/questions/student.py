"""Who the student is, and the one file in which they hand in all their attempts."""

import json
import re
import secrets
import unicodedata
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .history import UNREADABLE, History, now

HAND_IN, FORMAT = "bayesnb hand-in", 1
FILE, LONGEST = "student.id", 100


@dataclass(frozen=True)
class Student:
    name: str
    id: str

    @classmethod
    def typed(cls, name: Any, id: Any) -> "Student":
        for what, text in [("name", name), ("id", id)]:
            if not isinstance(text, str) or not plain(text) or len(text) > LONGEST:
                raise ValueError(f"the {what} needs a letter or a digit, and at most {LONGEST}")
        return cls(_one_line(name), _one_line(id))

    @property
    def seed(self) -> str:
        return plain(self.id)

    @classmethod
    def read(cls, folder: Path) -> "Student | None":
        with suppress(*UNREADABLE):
            if (saved := json.loads((folder / FILE).read_bytes()))["format"] == FORMAT:
                return cls.typed(saved["name"], saved["id"])
        return None

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f"{secrets.token_hex(4)}.tmp"
        partial.write_text(json.dumps({"format": FORMAT} | asdict(self)), encoding="utf-8")
        partial.replace(folder / FILE)


def plain(text: str) -> str:
    """So that 12.345-K and 12345k are one id."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).casefold()


def hand_in(student: Student, current: History) -> dict[str, str]:
    """The file's name and text, with every lesson whose answers lie beside the current one's."""
    beside = current.folder.parent
    names = {path.name for path in beside.glob("*") if path.is_dir()}
    names |= {re.sub(r"\.\d+$", "", file.stem) for file in beside.glob("*.json")}
    histories = {name: History(beside / name) for name in names} | {current.folder.name: current}
    lessons = {name: [*map(asdict, histories[name].entries())] for name in sorted(histories)}
    content = {HAND_IN: FORMAT, "version": version("bayesnb"), **asdict(student), "time": now()}
    whose = "_".join(re.sub(r"\W+", "-", part).strip("-")[:40] for part in asdict(student).values())
    text = json.dumps(content | {"lessons": lessons}, indent=1)
    return {"name": f"{whose}_{date.today()}.json", "text": text}


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
