"""The kernel's end of each view of a board. Every view has a Jupyter comm of its own.

A request holds the student's events, and the stops of the slider in hand that the page would like
to have ready. The page keeps those states, so most steps need no trip to the kernel.
"""

import json
import secrets
import time
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import comm
from IPython import get_ipython

if TYPE_CHECKING:
    from .board import Board

Event = dict[str, Any]
Json = dict[str, Any]

TARGET = "bayesnb"
SECONDS_AHEAD = 0.04  # Work ahead comes in batches this short, so that a click need not wait.


@dataclass
class Cells:
    running: bool = False
    finished: int = 0


cells = Cells()
_boards: dict[str, "Board"] = {}


def register(board: "Board") -> str:
    """The key by which a view asks for this board."""
    _listen()
    key = next((key for key in _boards if _boards[key] is board), secrets.token_hex(8))
    _boards[key] = board
    return key


class Link:
    def __init__(self, board: "Board", channel: Any, versions: list[int]) -> None:
        self.board, self.channel, self.holds_states = board, channel, False
        self._page_version, self._slow_batches = versions[0], 0
        board.links.append(self)
        channel.on_msg(lambda message: self.answer(json.loads(message["content"]["data"]["json"])))
        if versions != [board.page_version, board.state_version]:
            self.push()

    def push(self) -> None:
        self._send({"state": self.board.state(), "forget": True})

    def forget(self) -> None:
        if self.holds_states:
            self.holds_states = False
            self._send({"forget": True})

    def answer(self, request: Json) -> None:
        if request.get("closed"):
            self.board.links.remove(self)
            return self.channel.close()
        reply, before = {"reply_to": request["id"]}, self.board.state_version
        try:
            if request["events"]:
                reply["files"] = self.board.handle_all(request["events"])
                reply["state"] = self.board.state()
            if ahead := request.get("ahead"):
                reply["ahead"] = self._states_ahead(ahead["name"], ahead["positions"])
        finally:
            self._send(reply)
        if self.board.state_version != before:
            for other in [link for link in self.board.links if link is not self]:
                other.push()

    def _states_ahead(self, name: str, positions: list[int]) -> dict[int, Json]:
        states, start = dict[int, Json](), time.perf_counter()
        self.holds_states = True
        for position in positions if self._slow_batches < 3 else []:
            if cells.running or time.perf_counter() - start > SECONDS_AHEAD:
                break
            if state := self.board.state_if(name, position):
                states[position] = state
        if states:  # A slow view is run only when it is needed.
            slow = time.perf_counter() - start > 4 * SECONDS_AHEAD
            self._slow_batches = self._slow_batches + 1 if slow else 0
        return states

    def _send(self, message: Json) -> None:
        if "state" in message and self._page_version != self.board.page_version:
            message["page"], self._page_version = self.board.page(), self.board.page_version
        self.channel.send({"json": json.dumps(message, separators=(",", ":"), allow_nan=False)})


@cache
def _listen() -> None:
    if shell := get_ipython():
        comm.get_comm_manager().register_target(TARGET, _open)
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)


def _open(channel: Any, message: Json) -> None:
    opening = message["content"]["data"]
    if board := _boards.get(opening["key"]):
        Link(board, channel, opening["versions"])


def _before_cell(_: Any) -> None:
    cells.running = True


def _after_cell(_: Any) -> None:
    """The cell may have changed what a view does, so states worked out before it are void."""
    cells.running, cells.finished = False, cells.finished + 1
    for board in list(_boards.values()):
        for link in list(board.links):
            link.forget()
