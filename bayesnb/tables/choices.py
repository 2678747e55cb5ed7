"""What a reader can be told about a file, and the error with which it asks."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ..languages import phrase, tr

SEPARATORS = {
    phrase("tab"): "\t",
    phrase("semicolon"): ";",
    phrase("bar"): "|",
    phrase("comma"): ",",
    phrase("spaces"): " ",
    phrase("none"): "",
}
DECIMALS = {phrase("point"): ".", phrase("comma"): ","}


@dataclass(frozen=True)
class Choices:
    """None leaves it to the reader. Rows count from 1, and a `heading_row` of 0 means none."""

    heading_row: int | None = None
    last_row: int | None = None
    separator: str | None = None
    decimal: str | None = None

    def __post_init__(self) -> None:
        _require_row("heading_row", self.heading_row, 0)
        _require_row("last_row", self.last_row, (self.heading_row or 0) + 1)
        for name, known in [("separator", SEPARATORS), ("decimal", DECIMALS)]:
            if (given := getattr(self, name)) not in (None, *known.values()):
                raise ValueError(
                    tr("{} must be one of {}, not {!r:.40}", name, [*known.values()], given)
                )


def _require_row(name: str, row: Any, least: int) -> None:
    if row is not None and not (isinstance(row, Integral) and int(row) >= least):
        raise ValueError(tr("{} must be a row number from {} up, not {!r:.40}", name, least, row))


class Doubt(ValueError):
    """The file can be read in more than one way. Giving `choice` one of `options` settles it."""

    def __init__(self, cause: str, choice: str, *options: Any) -> None:
        self.cause, self.choice, self.options = cause, choice, options
        ways = tr(" or ").join(f"{choice}={option!r}" for option in options) or f"{choice}="
        super().__init__(tr("{}: give {}", cause, ways))
