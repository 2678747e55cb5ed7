import pytest

from bayesnb.classroom.questions.wording import worded


def test_tex_becomes_mathml():
    assert "<msubsup><mi>σ</mi><mn>0</mn><mn>2</mn></msubsup>" in worded(r"Set $\sigma_0^2$.")
    assert worded("Use `a < b`.") == "Use <code>a &lt; b</code>."


@pytest.mark.parametrize("text", ["It costs $5 or $10.", "2*x*y", "[a](b)", "1. a_b_c"])
def test_plain_text_is_left_alone(text):
    assert worded(text) == text


@pytest.mark.parametrize("text", ["<b>x</b>", r"$\text{<b>x</b>}$", "$a <b> c$"])
def test_no_html_gets_through(text):
    assert "<b>" not in worded(text)


def test_a_broken_formula_is_named():
    with pytest.raises(ValueError, match=r"formula \$x\^\$"):
        worded("$x^$")
