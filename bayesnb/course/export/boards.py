"""Explorers and questions as HTML. This runs inside the kernel of the lesson being exported."""

import json
from html import escape
from typing import Any

from IPython import get_ipython

from ...classroom import Explorer, Following
from ...classroom.board import Board
from ...classroom.questions.cards import Card
from ...classroom.questions.homework_card import HomeworkCard
from ...classroom.questions.summary import Summary
from ...languages import phrase, tr
from .explorers import stored_explorer
from .pages import BOARD
from .questions import answered_question, stored_question

LESSON_BYTES = 6_500_000
HOMEWORK = phrase("This homework has numbers of your own, so it is only in JupyterLab.")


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
        note = tr(
            "This copy shows the sample, {}. Your own data need JupyterLab.", board.picker.sample
        )
        return f'<p class="note">{escape(note)}</p>{_html(board.explorer, solutions, room)}'
    if isinstance(board, Explorer):
        return stored_explorer(board, room)
    if isinstance(board, Card):
        return answered_question(board) if solutions else stored_question(board)
    if isinstance(board, HomeworkCard):
        return f'<p class="note">{tr(HOMEWORK)}</p>'
    return _progress() if isinstance(board, Summary) and not solutions else ""


def _progress() -> str:
    warning = escape(tr("Delete your answers to this lesson from this browser?"))
    return f"""<p class="progress">{tr("Exercises right in this browser:")} <b></b>.
        <button type="button" value="{warning}">{tr("Start this lesson afresh")}</button></p>"""
