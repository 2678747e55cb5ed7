"""A question with each student's own numbers, and the one rule by which it is marked."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from ...languages import phrase
from .exercises import Choice, Number, Prediction, Slide
from .standing import Standing

FULL_MARKS, MOST_DRAWS = 2, 100
RULE = phrase(
    "Right at the first check earns 2 points, and at the second or third 1 point. "
    "Hints are free. After the worked solution it earns nothing."
)


@dataclass(frozen=True)
class Homework:
    """Decorates a function from a `random.Random` to a Slide, a Number or a Choice.

    Not NumPy's generator, whose draws may differ between the student's version and the marker's.
    """

    make: Callable[[random.Random], Slide | Number | Choice]

    def for_seed(self, seed: str) -> Slide | Number | Choice:
        """Numbers with which a slip, or doing nothing, would be right are drawn again."""
        name = self.make.__name__
        rng = random.Random(f"{name} {seed}")
        for _ in range(MOST_DRAWS):
            exercise = self.make(rng)
            if not isinstance(exercise, Slide | Number | Choice) or isinstance(
                exercise, Prediction
            ):
                raise ValueError(f"homework {name!r} must give a Slide, a Number or a Choice")
            if not exercise.is_right_by_mistake():
                return exercise
        raise ValueError(f"homework {name!r} keeps giving a slip or a start that is its answer")


def points(standing: Standing) -> int:
    if not standing.right or standing.solution:
        return 0
    return {1: FULL_MARKS, 2: 1, 3: 1}.get(standing.checks, 0)
