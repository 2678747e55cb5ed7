"""What a belief has besides its formulas: checked, read-only fields, shown as mathematics."""

import re
from typing import Any, ClassVar

import numpy as np

from .arguments import checks_of

TEX = str.maketrans(
    {"α": r"\alpha", "β": r"\beta", "κ": r"\kappa", "λ": r"\lambda", "μ": r"\mu", "ν": r"\nu"}
    | {"Ψ": r"\Psi", "∞": r"\infty"}
)


class Record:
    """The base of a frozen dataclass that reads as family(symbol = value, …)."""

    family: ClassVar[str]
    symbols: ClassVar[dict[str, str]]

    def __post_init__(self) -> None:
        for name, check in checks_of(type(self)).items():  # type: ignore[arg-type]
            value = check(name, getattr(self, name))
            if isinstance(value, np.ndarray):
                value = value.astype(float)
                value.flags.writeable = False
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(getattr(self, name), getattr(other, name))
            for name in checks_of(type(self))  # type: ignore[arg-type]
        )

    def __str__(self) -> str:
        parts = (f"{s} = {_text(getattr(self, name))}" for name, s in self.symbols.items())
        return f"{self.family}({', '.join(parts)})"

    def _repr_latex_(self) -> str:
        parts = (f"{s} = {_tex(getattr(self, name))}" for name, s in self.symbols.items())
        arguments = r",\ ".join(parts).translate(TEX)
        arguments = re.sub("shape|rate|mean|(co)?variance", r"\\mathrm{\g<0>}", arguments)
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
