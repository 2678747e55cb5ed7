"""Where a student stands on one question, worked out from its entries."""

from collections.abc import Iterable
from dataclasses import dataclass

from .history import ATTEMPT, HINT, SOLUTION, Entry


@dataclass(frozen=True)
class Standing:
    """`attempt` is the one that counts. The rest is what it took to get there."""

    attempt: Entry | None = None
    checks: int = 0
    hint: bool = False
    solution: bool = False

    @property
    def right(self) -> bool:
        return self.attempt is not None and self.attempt.right


def standing(entries: Iterable[Entry], first_counts: bool = False) -> Standing:
    """The first right attempt counts, or else the last. For a prediction it is the first.

    A blank, whose count is 0, displaces nothing.
    """
    attempt, checks, shown = None, 0, set()
    for entry in entries:
        if entry.event != ATTEMPT:
            shown.add(entry.event)
        elif not (attempt and (first_counts or entry.count == 0)):
            attempt, checks = entry, checks + entry.count
            # Trying things out after a right answer does not undo it.
            if entry.right and not first_counts:
                break
    return Standing(attempt, checks, HINT in shown, SOLUTION in shown)
