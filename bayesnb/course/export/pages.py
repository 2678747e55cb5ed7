"""An executed notebook as a web page."""

import re
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ...languages import phrase, spoken, tr

BOARD = "application/vnd.bayesnb.board+json"
GENERATOR = '<meta name="generator" content="bayesnb export">'
NOTE = phrase(
    "This copy needs no Python and no network. Its sliders have fewer stops than the notebooks', "
    "and homework and the trying of functions need JupyterLab."
)
NO_EXPLORER = phrase("This plot is not an Explorer, so it shows only in JupyterLab.")


def _highlighted(code: str, language: str = "python", _: str = "") -> str:
    if language != "python":
        return escape(code)
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": _highlighted})
    .enable("table")
    .use(dollarmath_plugin, double_inline=True)
    .use(anchors_plugin, max_level=3, slug_func=lambda title: title.replace(" ", "-"))
)


def page_script() -> str:
    return files(__package__).joinpath("page.js").read_text("utf-8")


def page_style() -> str:
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    return style + "\n".join(HtmlFormatter().get_token_style_defs("pre"))


def title_of(notebook: Any) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return found[1] if (found := re.search("^# (.+)", prose, re.MULTILINE)) else "Untitled"


def index_page(titles: Mapping[str, str], solutions: bool) -> str:
    title = tr("Bayesian parametric modelling") + (tr(", with solutions") if solutions else "")
    links = "".join(f'<li><a href="{quote(n)}">{escape(t)}</a></li>' for n, t in titles.items())
    return _page(title, f'<h1>{title}</h1><ul class="lessons">{links}</ul><p>{tr(NOTE)}</p>')


def lesson_page(notebook: Any, boards: list[str]) -> str:
    top = f'<p class="note"><a href="index.html">{tr("All lessons")}</a> · {tr(NOTE)}</p>'
    return _page(title_of(notebook), top + "\n".join(_cell(c, boards) for c in notebook.cells))


def _page(title: str, body: str) -> str:
    scripts = "".join(
        f'<script defer src="bayesnb-files/{name}.js"></script>'
        for name in ("bokeh.min", "bokeh-mathjax.min", "course")
    )
    return f"""<!doctype html><html lang="{spoken()}"><head><meta charset="utf-8">{GENERATOR}
<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>
<link rel="stylesheet" href="bayesnb-files/course.css">{scripts}</head>
<body><main>{body}</main></body></html>"""


def _cell(cell: Any, boards: list[str]) -> str:
    if cell.cell_type == "markdown":
        return re.sub(r'(href="[^":]+)\.ipynb', r"\1.html", MARKDOWN.render(cell.source))
    if cell.cell_type != "code":
        return ""
    outputs = "".join(_output(output, boards) for output in cell.outputs)
    if re.fullmatch(r"(lesson\.(ask|summary)|show_source)\(.*\)|", cell.source.strip()):
        return outputs
    code = f"<pre>{_highlighted(cell.source)}</pre>"
    folded = cell.metadata.get("jupyter", {}).get("source_hidden") or "setup(" in cell.source
    state = "" if folded else " open"
    return f'<details class="code"{state}><summary>Python</summary>{code}</details>{outputs}'


def _output(output: Any, boards: list[str]) -> str:
    data = output.get("data", {})
    if output.get("name") == "stdout":
        return f'<pre class="printed">{escape(output.text)}</pre>'
    if BOARD in data:
        return boards[data[BOARD]]
    if "application/vnd.holoviews_exec.v0+json" in data and output.output_type == "execute_result":
        return f'<p class="note">{tr(NO_EXPLORER)}</p>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return MARKDOWN.render(text)
    if "image/png" in data:
        return f'<img alt="" src="data:image/png;base64,{data["image/png"]}">'
    if output.output_type == "execute_result":
        return f'<pre class="printed">{escape(data.get("text/plain", ""))}</pre>'
    return ""
