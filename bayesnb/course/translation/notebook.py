"""A notebook in another language.

Its prose, comments and docstrings are replaced, and so are the strings of a cell that prints or
draws by itself. All other strings may be keys, so they are translated only as a board shows them.
"""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from tokenize import TokenError
from typing import Any

from ...editions import LIVE_TAG
from ...languages.catalogue import PLACE
from .texts import Text, comments, has_words, literals, paragraphs

NOT_PYTHON = SyntaxError, TokenError  # Such as a cell with a magic in it. It stays as written.
Cell = dict[str, Any]


def texts_of(cell: Cell) -> Iterator[str]:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        yield from filter(has_words, paragraphs(source))
    elif cell["cell_type"] == "code":
        with suppress(*NOT_PYTHON):
            yield from filter(has_words, (comment.string for comment in comments(source)))
            yield from (text.english for text in literals(ast.parse(source), docstrings=True))


def translated(content: bytes, entries: Mapping[str, str]) -> bytes:
    """Stored outputs are left out, since they are in English."""
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            cell["source"] = _prose(source, entries)
        elif cell["cell_type"] == "code":
            shows_itself = "print(" in source or LIVE_TAG in cell["metadata"].get("tags", [])
            with suppress(*NOT_PYTHON):
                source = _strings(_comments(source, entries), entries, shows_itself)
            cell.update(source=source, outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _prose(markdown: str, entries: Mapping[str, str]) -> str:
    def to_translated_heading(link: re.Match[str]) -> str:
        heading = f"## {link[2].replace('-', ' ')}"
        return f"{link[1]}#{entries.get(heading, heading)[3:].replace(' ', '-')})"

    markdown = "".join(entries.get(paragraph, paragraph) for paragraph in paragraphs(markdown))
    return re.sub(r"(\]\((?:\w+\.ipynb)?)#([\w-]+)\)", to_translated_heading, markdown)


def _comments(source: str, entries: Mapping[str, str]) -> str:
    lines = source.split("\n")
    for comment in comments(source):
        row, column = comment.start
        lines[row - 1] = lines[row - 1][:column] + entries.get(comment.string, comment.string)
    return "\n".join(lines)


def _strings(source: str, entries: Mapping[str, str], all_of_them: bool) -> str:
    tree, content = ast.parse(source), source.encode()  # The parser counts columns in bytes.
    docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    starts = [0, 0, *(line_end.end() for line_end in re.finditer(b"\n", content))]
    texts = [*literals(tree, docstrings=True)]
    inner = [node for text in texts for value in text.values for node in ast.walk(value)]
    for text in sorted(texts, key=lambda t: (t.node.lineno, t.node.col_offset), reverse=True):
        node: Any = text.node
        wanted = node in docstrings or (all_of_them and node not in inner)
        if wanted and (words := entries.get(text.english, text.english)) != text.english:
            new = f'"""{words}"""' if node in docstrings else _literal(text, words)
            start = starts[node.lineno] + node.col_offset
            end = starts[node.end_lineno] + node.end_col_offset
            content = content[:start] + new.encode() + content[end:]
    return content.decode()


def _literal(text: Text, words: str) -> str:
    if not text.values:
        return json.dumps(words, ensure_ascii=False)
    parts = enumerate(PLACE.split(words))
    values = [text.values[int(part) - 1] if i % 2 else ast.Constant(part) for i, part in parts]
    return ast.unparse(ast.JoinedStr(values))
