"""Two groups out of a student's table: two columns, or one column split by another."""

from typing import Any, NamedTuple

import numpy as np

from ...languages import tr
from ...numerics.checks import Array

WITH, BY = "with ", "split by "


def in_words(how: str) -> str:
    if how.startswith(WITH):
        return tr("with {}", how.removeprefix(WITH))
    return tr("split by {}", how.removeprefix(BY))


class Sample(NamedTuple):
    """`values` has NaN where one is missing, and is what `read_column` gives for these options."""

    name: str
    values: Array
    column: str
    options: dict[str, Any]

    @property
    def data(self) -> Array:
        missing = np.isnan(self.values)
        return self.values[~missing] if missing.any() else self.values

    @property
    def counts(self) -> str:
        missing = np.isnan(self.values).sum()
        return tr("{}: {} used, {} missing", self.name, len(self.values) - missing, missing)


class Comparison(NamedTuple):
    """`how` is WITH or BY and then a column's name. `first` and `second` are labels under it."""

    how: str = ""
    first: str = ""
    second: str = ""

    def among(self, labels: list[str]) -> "Comparison":
        """With two different ones of these labels: those chosen, as far as they can be."""
        if len(labels) < 2:
            raise ValueError(tr("{!r} names fewer than two groups", self.how.removeprefix(BY)))
        first = self.first if self.first in labels else labels[0]
        others = [label for label in labels if label != first]
        return Comparison(self.how, first, self.second if self.second in others else others[0])
