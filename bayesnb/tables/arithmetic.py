"""What a student types as a number: 0.82, 0,82, 82%, w ≈ 9/(9+2) or 1/sqrt(6).

The text is parsed and worked out here, step by step. It is never run as code.
"""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .numerals import STYLES, TO_PYTHON

MOST_CHARACTERS = 200
SPELLINGS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2", "%": "/100", "π": "pi"}
)
CONSTANTS = {"pi": math.pi, "e": math.e}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
}
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
NUMERAL = re.compile(r"(?<![a-z])[.,]?[0-9](?:[0-9.,'’]|\s(?=[0-9]))*(?:e[-+]?[0-9]+)?")


def typed_readings(text: str) -> list[float]:
    """The values that `text` can mean: 1,500 has two, and "abc" none."""
    text = re.split("[=≈~]", text)[-1].strip().casefold()
    if text in ("inf", "∞", "flat"):
        return [math.inf]
    readings = []
    for mark in STYLES if len(text) <= MOST_CHARACTERS else ():
        with suppress(ValueError, SyntaxError, ArithmeticError):
            value = _value(ast.parse(_as_python(text, mark), mode="eval").body)
            if math.isfinite(value):
                readings.append(value)
    # A point is always a decimal point when it can be one.
    return readings if "," in text else readings[:1]


def _as_python(text: str, mark: str) -> str:
    def plain(numeral: re.Match[str]) -> str:
        if not STYLES[mark].fullmatch(numeral[0]):
            raise ValueError(numeral[0])
        return f"({float(numeral[0].translate(TO_PYTHON[mark]))})"

    text = NUMERAL.sub(plain, text.translate(SPELLINGS))
    return re.sub(r"\)\s*(?=[(a-z])", ")*", text.replace("√", "sqrt"))


def _value(node: Any) -> float:
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.Name(name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument))
    raise ValueError("not arithmetic")
