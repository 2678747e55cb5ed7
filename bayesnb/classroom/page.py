"""The one set-up call of a notebook: the plotting scripts, with no network, and the questions."""

import asyncio
import base64
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import holoviews as hv
import panel as pn
import scipy.stats  # noqa: F401  Loaded now, so that the first explorer need not wait for it.
from holoviews.ipython import pprint_display
from IPython import get_ipython
from IPython.display import publish_display_data
from IPython.utils.capture import capture_output
from panel.io.resources import CDN_DIST, DIST_DIR

from ..editions import catalogues, language_of, notice_of_newer
from ..languages import speak
from .explorer.figure import empty_figure
from .questions.lesson import Lesson
from .web import script

# One object to a lesson, so that questions shown before a rerun of set-up still reach its summary.
_lesson = cache(Lesson)


def setup(name: str | None = None) -> Lesson:
    """Load the plotting scripts into the page, with no network, and the questions of `name`."""
    language = language_of(Path.cwd())
    speak(language, catalogues(Path.cwd(), language, [name] if name else []))
    lesson = _lesson(name or "", Path.cwd())
    if name:
        lesson.load()
    if shell := get_ipython():
        _load_scripts()
        shell.display_formatter.mimebundle_formatter.for_type(hv.core.Dimensioned, _offline)
        if name and (notice := notice_of_newer(Path.cwd())):
            publish_display_data({"text/markdown": notice}, {"bayesnb": "board"})
    with suppress(RuntimeError):  # Outside a kernel there is no idle time to use.
        asyncio.get_running_loop().call_later(0.1, _warm_up)
    return lesson


def _load_scripts() -> None:
    # As defaults, these also hold for a later hv.extension("bokeh") or pn.extension().
    hv.extension.inline = True
    pn.config.inline = True  # type: ignore[misc]
    with pn.config.set(browser_info=False), capture_output(stdout=False, stderr=False) as captured:
        pn.extension()
        publish_display_data({"application/javascript": f"{{{script('ahead.js', 'live.js')}}}"})
    # hv.extension would do these too, but its imports take another two seconds.
    if "max_frames" not in hv.Store.output_settings.options:
        hv.Store.output_settings.initialize(list(hv.Store.renderers))
    hv.Store.set_display_hook("html+js", hv.core.dimension.LabelledData, pprint_display)
    for output in captured.outputs:
        publish_display_data(output.data, output.metadata | {"bayesnb": "scripts"})


def _offline(plot: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """HoloViews' own display, with the style sheets that it would fetch put into the page."""

    def embedded(link: re.Match[str]) -> str:
        sheet = (DIST_DIR / link[1]).read_bytes()
        return f"data:text/css;base64,{base64.b64encode(sheet).decode()}"

    data, metadata = hv.Store.render(plot)
    if "text/html" in data:
        links = re.escape(CDN_DIST) + r'([\w/.-]+\.css)[^"]*'
        data["text/html"] = re.sub(links, embedded, data["text/html"])
    return data, metadata


def _warm_up() -> None:
    """Between two cells, pay the one-off costs that the first explorer would otherwise wait for."""
    hv.Curve([])
    empty_figure(False, True, True)
