"""One look for each role across the course. Roles differ by dash and fill as well as by hue."""

from typing import NamedTuple


class Look(NamedTuple):
    colour: str
    width: float
    dash: tuple[int, ...]
    opacity: float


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
