"""Explorers and questions as HTML. This runs inside the kernel of the lesson being exported."""

import base64
import gzip
import itertools
import json
import math
from html import escape
from typing import Any

import numpy as np
from IPython import get_ipython

from ...classroom import Choice, Code, Explorer, Following, Number, Prediction
from ...classroom.board import Board
from ...classroom.explorer.controls import Control
from ...classroom.questions.cards import Card
from ...classroom.questions.code import source_of
from ...classroom.questions.slider_card import SliderCard
from ...classroom.questions.wording import quoted, worded
from .pages import BOARD

LESSON_BYTES, EXERCISE_BYTES = 7_000_000, 250_000
MOST_STATES = 5000


def collect() -> list[Board]:
    """From now on a board that a cell shows joins this list, and its output is its place in it."""
    shown: list[Board] = []

    def note(board: Board) -> dict[str, Any]:
        shown.append(board)
        return {BOARD: len(shown) - 1}

    get_ipython().display_formatter.mimebundle_formatter.for_type(Board, note)
    return shown


def as_json(boards: list[Board], solutions: bool) -> str:
    for board in boards:
        board.raise_fault()
    explorers = sum(isinstance(board, Explorer | Following) for board in boards)
    return json.dumps([_html(b, solutions, LESSON_BYTES // max(explorers, 1)) for b in boards])


def _html(board: Board, solutions: bool, room: int) -> str:
    if isinstance(board, Following) and board.explorer:
        note = f"This copy shows the sample, {board.picker.sample}. Your own data need JupyterLab."
        return f'<p class="note">{escape(note)}</p>{_html(board.explorer, solutions, room)}'
    if isinstance(board, Explorer):
        return _stored(coarse_copy(board, room))
    if isinstance(board, Card):
        return f'<div class="board card">{_question(board)}{_help(board, solutions)}</div>'
    return ""


def _question(card: Card) -> str:
    if isinstance(card, SliderCard):
        return card.question_html() + _stored(coarse_copy(card.explorer, EXERCISE_BYTES), True)
    options = card.exercise.shuffled if isinstance(card.exercise, Choice) else []
    items = "".join(f"<li>{worded(option)}</li>" for option in options)
    return card.question_html() + f'<ol type="a">{items}</ol>' * bool(items)


def _help(card: Card, solutions: bool) -> str:
    exercise = card.exercise
    if not solutions:
        hint = f"<details><summary>Hint</summary>{worded(exercise.hint)}</details>"
        return "" if isinstance(exercise, Prediction) else hint
    if isinstance(exercise, Code):
        words = f"<b>Answer.</b> {worded(exercise.solution)}"
        code = quoted(source_of(exercise.answer))
        return f'<div class="reply"><p class="right">{words}</p>{code}</div>'
    if isinstance(card, SliderCard):
        answer = card.explorer.describe(exercise.answer)
    elif isinstance(exercise, Number):
        answer = f"{exercise.answer:.{exercise.decimals}f}"
    else:
        answer = exercise.answer
    words = f"<b>Answer: {worded(answer.rstrip('.'))}.</b> {worded(exercise.solution)}"
    return f'<div class="reply"><p class="right">{words}</p></div>'


def coarse_copy(explorer: Explorer, room: int) -> Explorer:
    """The explorer with few enough stops for all its states to fit in about `room` bytes."""
    controls = explorer.controls
    wanted = min(max(6 ** len(controls), 400), 2000)
    states = min(wanted, room // _bytes_per_state(explorer))
    counts = {
        n: len(c.stops) if c.listed_only else min(3, len(c.stops)) for n, c in controls.items()
    }
    if math.prod(counts.values()) > MOST_STATES:
        raise ValueError(f"{explorer.title!r} has too many controls to export: take some away")
    while growing := [
        name
        for name, count in counts.items()
        if count < len(controls[name].stops)
        and math.prod(counts.values()) // count * (count + 1) <= states
    ]:
        counts[min(growing, key=counts.__getitem__)] += 1
    widgets = {name: c.copy(_spread(c, counts[name])) for name, c in controls.items()}
    copy = Explorer(
        explorer.view, explorer.title, widgets, explorer.axes, explorer.presets, explorer.height
    )
    copy.watched, copy.question, copy.target = explorer.watched, explorer.question, explorer.target
    return copy


def _bytes_per_state(explorer: Explorer) -> int:
    """Neighbouring states compress together, so measure a few. The last is the opening one."""
    name, control = list(explorer.controls.items())[-1]
    run = []
    for values in [*({name: stop} for stop in control.stops[:: len(control.stops) // 3 or 1]), {}]:
        explorer.go_to(values)
        run.append(explorer.state())
    return len(_packed(run)) // len(run)


def _spread(control: Control, count: int) -> list[Any]:
    """`count` of the stops, evenly spread, with both ends and the opening value among them."""
    if count >= len(control.stops):
        return control.stops
    places = np.rint(np.linspace(0, len(control.stops) - 1, count)).astype(int)
    stops = [control.stops[place] for place in places]
    if control.widget.value not in stops:
        nearest = np.abs(places[1:-1] - control.position).argmin() + 1
        stops[nearest] = control.widget.value
    return stops


def _stored(explorer: Explorer, untitled: bool = False) -> str:
    choices = [name for name, control in explorer.controls.items() if not control.is_slider]
    named = _combinations(explorer, list(explorer.controls))
    for i, preset in enumerate(explorer.presets.values()):
        named |= {
            f"preset {i} {key}": chosen | preset
            for key, chosen in _combinations(explorer, choices).items()
        }
    states = {}
    named["reset"] = {}
    for key, values in named.items():
        explorer.go_to(values)
        states[key] = json.dumps(explorer.state(), separators=(",", ":"), ensure_ascii=False)
    page = explorer.frame("", "") if untitled else explorer.page()
    names = list(explorer.controls)
    packed = _packed({"page": page, "names": names, "choices": choices, "states": states})
    return f'<div class="stored-board"><script type="text/plain">{packed}</script></div>'


def _combinations(explorer: Explorer, names: list[str]) -> dict[str, dict[str, Any]]:
    """Every setting of these controls, by their positions as the page joins them."""
    found = {}
    for place in itertools.product(*(enumerate(explorer.controls[name].stops) for name in names)):
        key = ",".join(str(position) for position, _ in place)
        found[key] = dict(zip(names, (value for _, value in place), strict=True))
    return found


def _packed(content: Any) -> str:
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
