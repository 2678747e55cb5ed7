"""One upload or paste, with the student's choices about it and the column that they give."""

from dataclasses import asdict, replace
from typing import Any, NamedTuple

from ...languages import tr
from ...numerics.checks import Array
from ...tables.choices import Choices
from ...tables.column import Column, Reading
from ...tables.pasted import as_file
from ...tables.reader import Source
from ...tables.separators import which_separator
from ...tables.table import Table
from .groups import BY, WITH, Comparison, Sample


class Place(NamedTuple):
    table: Table
    heading: int
    at: int
    name: str

    @property
    def title(self) -> str:
        return self.name if self.heading else tr("column {}", self.at + 1)


class Selection:
    """`data` is the column without its missing values, or None while there is a `problem`.

    `samples` holds that column or, under a `comparison`, the two groups.
    """

    def __init__(self, content: bytes, file_name: str = "", pasted: str = "") -> None:
        self.content, self.file_name, self.pasted = content, file_name, pasted
        self.source, self.choices = Source(content), Choices()
        self.places: list[Place] = []
        self.position = 0
        self.column: Column | None = None
        self.reading: Reading | None = None
        self.data: Array | None = None
        self.problem: ValueError | None = None
        self.comparison, self.unlabelled = Comparison(), 0
        self.samples: list[Sample] = []
        self.labels: list[str] = []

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
    def names(self) -> list[str]:
        several = len({place.table.name for place in self.places}) > 1
        return [f"{p.table.name}: {p.title}" if several else p.title for p in self.places]

    @property
    def ways_to_compare(self) -> list[str]:
        if not (column := self.column):
            return []
        beside = [p for p in self.places if p.table is column.table and p.at in column.beside]
        others = [
            name
            for name, place in zip(self.names, self.places, strict=True)
            if place is not self.place and place.table.promise(place.heading, place.at)[1]
        ]
        return [*(WITH + name for name in others), *(BY + place.name for place in beside)]

    def compare(self, **changes: str) -> None:
        before = Comparison() if "how" in changes else self.comparison
        self.comparison = before._replace(**changes)
        self.read(self.position)

    def choose(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)
        self.read(self.position if "heading_row" in choices and self.data is not None else None)

    def read(self, position: int | None = None, name: str = "") -> None:
        """Read the column at this position, or else of this name, or else the likeliest."""
        name = name or (self.place.name if self.place else "")
        self.places, self.column, self.reading, self.data, self.problem = [], None, None, None, None
        self.samples, self.labels, self.unlabelled = [], [], 0
        try:
            tables = self.source.readings(self.choices.separator)[0]
            rivals = len(tables) > 1 and not self.source.is_workbook
            self.places = [place for t in tables[: 1 if rivals else None] for place in self._of(t)]
            if not self.places:
                raise ValueError(tr("there are no numbers yet"))
            known = position is not None and 0 <= position < len(self.places)
            self.position = position or 0 if known else self._likeliest(name)
            self.column = Column(*self.places[self.position][:3], self.choices)
            if rivals:
                raise which_separator(tables)
            if self.choices.heading_row is None:
                self.column.table.require_one_heading()
            self.reading = self.column.read()
            whole = self._sample(self.places[self.position], self.reading.values)
            self.samples = self._compared(whole, self.column, self.reading)
            self.data = whole.data
        except ValueError as error:
            self.problem = error

    def _sample(self, place: Place, values: Array) -> Sample:
        given = asdict(self.choices) | {"sheet": place.table.name or None}
        options = {name: value for name, value in given.items() if value is not None}
        return Sample(place.title, values, place.name, options)

    def _compared(self, whole: Sample, column: Column, reading: Reading) -> list[Sample]:
        if (how := self.comparison.how) not in self.ways_to_compare:
            self.comparison = Comparison()
            return [whole]
        if how.startswith(WITH):
            other = self.places[at := self.names.index(how.removeprefix(WITH))]
            second = self._sample(other, Column(*other[:3], self.choices).read().values)
            first = whole._replace(name=self.names[self.position])
            return [first, second._replace(name=self.names[at])]
        groups = column.groups(reading, by := how.removeprefix(BY))
        self.unlabelled = len(groups.pop("", []))
        samples = {
            label: Sample(label, values, whole.column, whole.options | {"where": (by, label)})
            for label, values in groups.items()
        }
        self.labels = [label for label in samples if len(samples[label].data)]
        self.comparison = self.comparison.among(self.labels)
        return [samples[self.comparison.first], samples[self.comparison.second]]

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
