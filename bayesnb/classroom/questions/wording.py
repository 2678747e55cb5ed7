"""An author's words as HTML: $TeX$ becomes MathML, `code` becomes code, and the rest stays text."""

from functools import lru_cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...languages import tr

OPENERS = set("([,=<>≈≤≥")


def _mathml(tex: str, _: Any) -> str:
    try:
        formula = convert_to_element(tex)
    except Exception as error:  # The converter's errors share no base class.
        raise ValueError(f"the formula ${tex}$ cannot be read ({type(error).__name__})") from None
    for part in formula.iter():  # It holds symbols as character references.
        part.text = part.text and unescape(part.text)
    for row in formula.iter("mrow"):
        for before, sign in zip(["(", *(part.text for part in row)], row, strict=False):
            if sign.text == "−" and before in OPENERS:
                sign.set("form", "prefix")  # Or else −3 is spaced as a subtraction.
    return tostring(formula, encoding="unicode")


# As in Pandoc, "$5 or $10" is not a formula.
MARKUP = MarkdownIt("zero").enable("backticks")
MARKUP.use(dollarmath_plugin, allow_space=False, allow_digits=False, renderer=_mathml)


def worded(text: str) -> str:
    return _rendered(tr(text))


@lru_cache(maxsize=4096)
def _rendered(text: str) -> str:
    return MARKUP.renderInline(text).replace('<span class="math inline">', "<span>")


def paragraph(lead: str, words: str, kind: str = "") -> str:
    return f'<p class="{kind}"><b>{lead}</b> {worded(words)}</p>' if lead or words else ""


def quoted(text: str) -> str:
    """For what a student wrote, which is never read as markup."""
    return f"<pre>{escape(text)}</pre>" if text else ""
