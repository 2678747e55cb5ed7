import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesnb.tables.arithmetic import typed_readings


@pytest.mark.parametrize(
    "text",
    ["0.82", ".82", "0,82", " 41/50 ", "82%", "8.2e-1", "w = 0.82", "≈0.82", "w ~ 41/(48+2) = .82"],
)
def test_typed_numbers(text):
    assert typed_readings(text) == [pytest.approx(0.82)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+1", 2),
        ("2**3", 8),
        ("9/(9+2)", 9 / 11),
        ("1/sqrt(6)", 6**-0.5),
        ("1/√6", 6**-0.5),
        ("−3²", -9),
        ("2(1,5 + 1)", 5),
        ("0.5^-2 × ln(e)", 4),
        ("2π", math.tau),
        ("1 537", 1537),
        ("075", 75),
    ],
)
def test_arithmetic(text, value):
    assert typed_readings(text) == [pytest.approx(value)]


@pytest.mark.parametrize(
    "text",
    ["", "abc", "1/0", "nan", "9**9**9", "__import__('os')", "sqrt(-1)", "(-8)^0.5", "1 2", "1 1/2",
     "sqrt.__doc__", "[1][0]", "True", "1e999", "(" * 150, "1.5.2", "1+" * 500 + "1", "0x10", "1j"],
)  # fmt: skip
def test_typed_text_is_never_evaluated(text):
    assert typed_readings(text) == []


@given(st.text("0123456789.,+-*/()^%e √sqrt=\\'\0", max_size=30))
def test_any_text_gives_finite_numbers_or_none(text):
    assert all(map(math.isfinite, typed_readings(text)))
