"""The one set-up call of a notebook, and the lesson object that asks its questions."""

import asyncio
import gc
import inspect
import runpy
import textwrap
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import holoviews as hv
import panel as pn
import scipy.stats  # noqa: F401  Loaded now, so that the first explorer need not wait for it.
from holoviews.core.dimension import LabelledData
from IPython.display import Markdown

from .axes import Axes
from .cards import CARDS, UNANSWERED, Card, SlideCard
from .exercises import Exercise, Slide
from .explorer import Explorer
from .progress import Progress, Record
from .summary import Summary


class Lesson:
    """The questions in exercises/NAME.py, with the answers given in my_answers/NAME.json."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.exercises: dict[str, Exercise] = {}
        self.progress = Progress(folder / "my_answers" / f"{name}.json")
        self._summary = Summary(name, self.exercises, self.progress)

    def load(self) -> None:
        if not (file := self.folder / "exercises" / f"{self.name}.py").is_file():
            raise FileNotFoundError(
                f"{file} is missing: keep the notebook beside its exercises folder, "
                "or get a whole copy of the course with `bayesnb copy DIR`"
            )
        found = runpy.run_path(str(file))
        self.exercises.clear()
        self.exercises |= {key: item for key, item in found.items() if isinstance(item, Exercise)}

    def ask(self, question: str, explorer: Explorer | None = None) -> Card:
        """Show a question. One that is answered with sliders needs its explorer."""
        if question not in self.exercises:
            raise ValueError(f"question {question!r} is not one of {list(self.exercises)}")
        exercise, save = self.exercises[question], partial(self._save, question)
        record = self.progress.records.get(question, UNANSWERED)
        if not isinstance(exercise, Slide):
            return CARDS[type(exercise)](exercise, record, save)
        if explorer is None:
            raise ValueError(f"question {question!r} is answered with sliders: pass its explorer")
        return SlideCard(exercise, record, save, explorer)

    def summary(self) -> Summary:
        """All answers so far. It keeps itself up to date."""
        self._summary.refresh()
        return self._summary

    def _save(self, question: str, record: Record) -> str:
        self.progress.save(question, record)
        self._summary.refresh()
        return self.progress.notice


# One object to a lesson, so that questions shown before a rerun of set-up still reach its summary.
_lesson = cache(Lesson)


def setup(name: str | None = None) -> Lesson:
    """Load the plotting scripts into the page, with no network, and the questions of `name`."""
    lesson = _lesson(name or "", Path.cwd())
    if name:
        lesson.load()
    pn.extension(inline=True, browser_info=False)
    hv.renderer("bokeh").webgl = False
    # By default each curve is wrapped in a pandas frame, which takes half as long again.
    hv.Dataset.datatype = list(dict.fromkeys(["dictionary", *hv.Dataset.datatype]))
    # HoloViews' own display of a bare object asks for style sheets from the internet.
    hv.Store.set_display_hook("html+js", LabelledData, _through_panel)
    with suppress(RuntimeError):  # Outside a kernel there is no idle time to use.
        asyncio.get_running_loop().call_later(0.1, _warm_up)
    return lesson


def _warm_up() -> None:
    """Between two cells, pay the one-off costs that the first explorer would otherwise wait for."""
    hv.Curve([])
    Axes().figure(100)
    # The libraries' objects live for ever, and scanning them would pause a drag now and then.
    gc.freeze()


def show_source(*objects: Any) -> Markdown:
    """The real source of functions or methods, as highlighted code."""
    sources = (textwrap.dedent(inspect.getsource(item)) for item in objects)
    return Markdown("```python\n" + "\n".join(sources) + "```")


def _through_panel(plot: Any) -> Any:
    shown: Any = pn.panel(plot)
    return shown._repr_mimebundle_()
