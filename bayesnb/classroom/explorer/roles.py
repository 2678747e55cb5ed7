"""One look for each role across the course. Roles differ by dash and fill as well as by hue."""

from typing import NamedTuple


class Look(NamedTuple):
    """`opacity` is that of a fill. What is None here follows the shape's size, or its line."""

    colour: str
    width: float
    dash: tuple[int, ...]
    opacity: float
    fill: str | None = None
    alpha: float | None = None
    size: float | None = None
    align: str = "center"
    baseline: str = "middle"
    angle: float = 0


# In drawing order: broken lines lie over solid ones, so that equal curves both show.
ROLES = {
    "pinned": Look("#8a94a0", 3, (), 0.0),
    "data": Look("#55606e", 1.5, (), 0.3),
    "posterior": Look("#b2182b", 4, (), 0.2),
    "predictive": Look("#6a3d9a", 3.5, (), 0.14),
    "prior": Look("#0072b2", 3.5, (12, 6), 0.12),
    "rival": Look("#009e73", 3.5, (14, 5, 3, 5), 0.12),
    "likelihood": Look("#f0a202", 4, (6, 6), 0.08),
    "reference": Look("#1c2430", 2, (3, 4), 0.1),
}
# For the second, third, … label within one role.
OTHER_COLOURS = ["#d55e00", "#1f9bcf", "#cc5fa0", "#8c6d1f", "#2f6b3a", "#3b3f99", "#1c2430"]
OTHER_DASHES = [(9, 4), (2, 4), (16, 4, 2, 4), (5, 3), (20, 6)]
