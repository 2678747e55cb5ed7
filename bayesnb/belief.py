"""What the eight conjugate models share: one shape, and a display as mathematics."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

# A frozen scipy distribution, a scipy.stats.Mixture or a GridPosterior: no base class joins them.
Distribution = Any

TEX = str.maketrans(
    {"α": r"\alpha", "β": r"\beta", "κ": r"\kappa", "λ": r"\lambda", "μ": r"\mu", "ν": r"\nu"}
    | {"Ψ": r"\Psi", "∞": r"\infty"}
)


class Belief(ABC):
    """An immutable belief about a parameter. Updating it gives another of the same type."""

    family: ClassVar[str]
    symbols: ClassVar[dict[str, str]]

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

    def _store(self, **checked: Any) -> None:
        for name, value in checked.items():
            if isinstance(value, np.ndarray):
                value = value.astype(float)
                value.flags.writeable = False
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(value, getattr(other, name)) for name, value in vars(self).items()
        )

    def __str__(self) -> str:
        parts = (f"{s} = {_text(getattr(self, name))}" for name, s in self.symbols.items())
        return f"{self.family}({', '.join(parts)})"

    def _repr_latex_(self) -> str:
        parts = (f"{s} = {_tex(getattr(self, name))}" for name, s in self.symbols.items())
        arguments = r",\ ".join(parts).translate(TEX)
        arguments = re.sub("shape|rate|mean|variance", r"\\mathrm{\g<0>}", arguments)
        return rf"$\mathrm{{{self.family}}}\left({arguments}\right)$"


def _text(value: Any) -> str:
    if np.ndim(value):
        return f"({', '.join(map(_text, value))})"
    digits = f"{value:.4f}".rstrip("0").rstrip(".") if 0.01 <= abs(value) < 1e12 else f"{value:.4g}"
    return digits.replace("inf", "∞")


def _tex(value: Any) -> str:
    if np.ndim(value):
        rows = r" \\ ".join(" & ".join(map(_tex, row)) for row in np.atleast_2d(value))
        return rf"\begin{{pmatrix}}{rows}\end{{pmatrix}}"
    mantissa, _, power = _text(value).partition("e")
    return rf"{mantissa} \times 10^{{{int(power)}}}" if power else mantissa
