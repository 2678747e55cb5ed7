"""One upload or paste, with the student's choices about it and the column that they give."""

from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from ...numerics.checks import Array
from ...tables.choices import Choices
from ...tables.column import Column, Reading
from ...tables.pasted import as_file
from ...tables.reader import Source
from ...tables.separators import which_separator
from ...tables.table import Table


class Place(NamedTuple):
    table: Table
    heading: int
    at: int
    name: str


class Selection:
    """`data` is the column without its missing values, or None while there is a `problem`."""

    def __init__(self, content: bytes, file_name: str = "", pasted: str = "") -> None:
        self.content, self.file_name, self.pasted = content, file_name, pasted
        self.source, self.choices = Source(content), Choices()
        self.places: list[Place] = []
        self.position = 0
        self.column: Column | None = None
        self.reading: Reading | None = None
        self.data: Array | None = None
        self.problem: ValueError | None = None

    @classmethod
    def of_paste(cls, text: str) -> "Selection":
        as_lines, choices = as_file(text)
        selection = cls(as_lines.encode(errors="replace"), pasted=text)
        selection.choices = choices
        return selection

    @property
    def place(self) -> Place | None:
        return self.places[self.position] if self.places else None

    @property
    def options(self) -> dict[str, Any]:
        """What `read_column` needs to be told, besides the column's name."""
        sheet = self.place.table.name if self.place else ""
        given = asdict(self.choices) | {"sheet": sheet or None}
        return {name: value for name, value in given.items() if value is not None}

    def choose(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)
        self.read(self.position if "heading_row" in choices and self.data is not None else None)

    def read(self, position: int | None = None, name: str = "") -> None:
        """Read the column at this position, or else of this name, or else the likeliest."""
        name = name or (self.place.name if self.place else "")
        self.places, self.column, self.reading, self.data, self.problem = [], None, None, None, None
        try:
            tables = self.source.readings(self.choices.separator)[0]
            rivals = len(tables) > 1 and not self.source.is_workbook
            self.places = [place for t in tables[: 1 if rivals else None] for place in self._of(t)]
            if not self.places:
                raise ValueError("there are no numbers yet")
            known = position is not None and 0 <= position < len(self.places)
            self.position = position or 0 if known else self._likeliest(name)
            self.column = Column(*self.places[self.position][:3], self.choices)
            if rivals:
                raise which_separator(tables)
            if self.choices.heading_row is None:
                self.column.table.require_one_heading()
            self.reading = self.column.read()
            values = self.reading.values
            self.data = values[~missing] if (missing := np.isnan(values)).any() else values
        except ValueError as error:
            self.problem = error

    def _of(self, table: Table) -> list[Place]:
        heading = table.heading(self.choices.heading_row)
        return [Place(table, heading, at, name) for at, name in table.names(heading).items()]

    def _likeliest(self, name: str) -> int:
        """The column of the name last in use, or else the first that does more than count rows."""
        merits = [
            (bool(heading) and own == name, *table.promise(heading, at))
            for table, heading, at, own in self.places
        ]
        return merits.index(max(merits))
