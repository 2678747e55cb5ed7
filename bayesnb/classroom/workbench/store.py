"""What a workbench keeps between runs: a copy of the data, and small versioned JSON files."""

import hashlib
import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...languages import tr

FORMAT = 1
Json = dict[str, Any]


class Store:
    """Trouble with the disk never stops the analysis. It is put in `notice`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.notice = folder, ""

    def read(self, name: str) -> Json:
        if not (file := self.folder / f"{name}.json").is_file():
            return {}
        try:
            content = json.loads(file.read_bytes())
            if content["format"] == FORMAT:
                return dict(content["saved"])
        except (OSError, ValueError, KeyError, TypeError):
            pass
        self.set_aside(name)
        return {}

    def set_aside(self, name: str) -> None:
        """Keep a copy of everything, since the next save would replace what cannot be read."""
        aside = self.folder.with_name(f"{self.folder.name}-unread-{secrets.token_hex(2)}")
        with self._trying():
            shutil.copytree(self.folder, aside)
            (self.folder / f"{name}.json").unlink()
            self.notice = tr(
                "{}.json is damaged or too new to read. It is kept in {}.", name, aside.name
            )

    def write(self, name: str, saved: Json) -> None:
        text = json.dumps({"format": FORMAT, "saved": saved}, default=str)
        with self._trying():
            self._replace(self.folder / f"{name}.json", text.encode())

    def copy_of(self, content: bytes) -> Path:
        """Named by its content, so that code which reads it can never be given other data."""
        return self.folder / f"{hashlib.sha256(content).hexdigest()[:12]}.data"

    def write_with_copy(self, name: str, saved: Json, copy: Path, content: bytes) -> None:
        """The copy before this one goes only when the new one is safely in its place."""
        text = json.dumps({"format": FORMAT, "saved": saved | {"copy": copy.name}})
        with self._trying():
            if not copy.is_file():
                self._replace(copy, content)
            self._replace(self.folder / f"{name}.json", text.encode())
            for earlier in set(self.folder.glob("*.data")) - {copy}:
                earlier.unlink()

    def clear(self) -> None:
        self.notice = ""
        if self.folder.is_dir():
            with self._trying():
                shutil.rmtree(self.folder)

    def _replace(self, file: Path, content: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(f".{secrets.token_hex(4)}.tmp")
        try:
            partial.write_bytes(content)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.notice = tr(
                "Your work cannot be kept in {} ({}), so download the report before you close "
                "the lesson.",
                self.folder.parent.name,
                error.strerror,
            )
