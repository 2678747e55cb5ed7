"""The texts that a student reads, in Markdown and in Python."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from typing import NamedTuple

FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
PLAIN_TEX = re.compile(r"\\text(?:bf)?\{([^{}]*)\}")
# A string in one of these places is a name in the code.
CALLS_WITH_NAMES = {"ask", "check", "setup", "Workbench", "extension", "stats", "marginal"}
CALLS_WITH_NAMES |= {"penguins", "earthquakes", "query", "set_index", "hasattr"}
KEYWORDS_WITH_NAMES = {"group", "drawn", "follow", "line_dash", "legend_position"}
ROLES_NEVER_SHOWN = {"rival", "reference"}
MARKERS = {"tr", "phrase"}

Literal = ast.Constant | ast.JoinedStr


class Text(NamedTuple):
    """In an f-string's `english`, %1, %2, … stand for its `values`."""

    english: str
    node: Literal

    @property
    def values(self) -> list[ast.expr]:
        return [v for v in getattr(self.node, "values", []) if isinstance(v, ast.FormattedValue)]


def has_words(text: str) -> bool:
    in_formulas = " ".join(PLAIN_TEX.findall(text)).replace("const", "")
    plain = re.sub(r"</?\w[^<>]*>|\{[^{}]*:[^{}]*\}|\w+_[\w.]+", "", FORMULA.sub("", text))
    return bool(re.search("[A-Za-z][a-z]", plain + in_formulas))


def paragraphs(markdown: str) -> list[str]:
    """Every other one is the gap between two paragraphs."""
    return re.split(r"(\n{2,}|\n\Z)", markdown)


def comments(source: str) -> list[tokenize.TokenInfo]:
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    found = (token for token in tokens if token.type == tokenize.COMMENT)
    return [comment for comment in found if not re.match(r"# (fmt|noqa|type)\b", comment.string)]


def literals(node: ast.AST, docstrings: bool = False) -> Iterator[Text]:
    """Every string with words in it, but for those that name something in the code."""
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            if has_words((text := _text(node)).english) and text.english not in ROLES_NEVER_SHOWN:
                yield text
            children: list[ast.AST] = [v.value for v in text.values]  # type: ignore[attr-defined]
        case ast.Expr(ast.Constant()) if not docstrings:
            children = []
        case ast.Call() if _name(node) in CALLS_WITH_NAMES:
            children = [node.func]
        case ast.keyword(name) if name in KEYWORDS_WITH_NAMES:
            children = []
        case ast.Subscript(value) | ast.Compare(value):
            children = [value]
        case _:
            children = list(ast.iter_child_nodes(node))
    for child in children:
        yield from literals(child, docstrings)


def marked(tree: ast.AST) -> Iterator[str]:
    """The package's own texts, which stand in calls of `tr` and `phrase`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _name(node) in MARKERS:
            match node.args:
                case [ast.Constant(str(english)), *_]:
                    yield english


def _text(node: Literal) -> Text:
    english, count = "", 0
    for part in getattr(node, "values", [node]):
        if isinstance(part, ast.Constant):
            english += str(part.value)
        else:
            english += f"%{(count := count + 1)}"
    return Text(english, node)


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")
