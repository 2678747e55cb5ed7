"""What the eight conjugate models share."""

from abc import ABC, abstractmethod
from typing import Any, Self

from numpy.typing import ArrayLike

from ..numerics.checks import Distribution
from ..numerics.record import Record


class Belief(Record, ABC):
    """An immutable belief about a parameter. Updating it gives another of the same type."""

    def update(self, data: ArrayLike) -> Self:
        """The posterior after the raw observations `data`."""
        return self.update_summary(*self.summarise(data))

    @abstractmethod
    def summarise(self, data: ArrayLike) -> tuple[Any, ...]:
        """The sufficient statistics of `data`, in the order that `update_summary` takes them."""

    @abstractmethod
    def update_summary(self, *summary: Any, **named: Any) -> Self:
        """The posterior after data with these sufficient statistics."""

    @abstractmethod
    def mode(self) -> Any:
        """The point of highest density. Raises `Undefined` if there is no single one."""

    @abstractmethod
    def predictive(self) -> Distribution:
        """The distribution of the next observation."""

    @abstractmethod
    def log_evidence(self, data: ArrayLike) -> float:
        """log p(data) of the ordered observations, averaged over this belief."""
