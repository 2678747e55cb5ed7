"""What everything in a lesson is shown through: a page that Python lays out, fills and changes."""

import json
import secrets
from html import escape
from typing import Any

import panel as pn

from .links import Event, Json, Link, register

LIVE = "application/vnd.holoviews_exec.v0+json"


class Board(pn.viewable.Viewer):
    """A page with named slots, fields and plots, which `state` fills and `handle` changes."""

    def __init__(self) -> None:
        super().__init__()
        self.links: list[Link] = []
        # Counts of changes, by which a view of this board can tell that it is out of date.
        self.page_version = self.state_version = 0
        self._handling = False

    def page(self) -> Json:
        """The fixed part: {"html": ..., "figures": [...]}."""
        raise NotImplementedError

    def state(self) -> Json:
        """The changing part: {"slots": {name: html}, "fields": {name: value}, "plots": [...]}."""
        raise NotImplementedError

    def state_if(self, name: str, position: int) -> Json | None:
        """What `state` would be with this slider at this stop, if that can be told beforehand."""
        return None

    def handle(self, event: Event) -> Json | None:
        """Act on {"action": ..., "name": ..., "value": ...}. It may give a file to download."""
        raise NotImplementedError

    def raise_fault(self) -> None:
        """Raise what a view got wrong. It is called on first display, where tests can see it."""

    def refresh(self, *, new_page: bool = False) -> None:
        self.page_version += new_page
        self.state_version += 1
        if not self._handling:
            for link in list(self.links):
                link.push()

    def handle_all(self, events: list[Event]) -> list[Json]:
        """Several events, with no refresh between them. Gives the files that they asked for."""
        self._handling = True
        try:
            return list(filter(None, map(self.handle, events)))
        finally:
            self._handling = False
            self.state_version += any(event["action"] != "look" for event in events)

    def html(self) -> str:
        """An element that shows the board as it is now, and then keeps in touch with Python."""
        self.raise_fault()
        opening: Json = {"key": register(self), "page": self.page(), "state": self.state()}
        opening["versions"] = self.page_version, self.state_version
        content = json.dumps(opening, separators=(",", ":"), allow_nan=False)
        quoted = escape(content, quote=False).replace("'", "&#39;")
        return f"<bayesnb-board data-opening='{quoted}'></bayesnb-board>"

    def __panel__(self) -> Any:
        return pn.pane.HTML(self.html(), sizing_mode="stretch_width", margin=0)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        # For an output of this type, HoloViz's extension files the kernel under the output's id.
        # Our own mark tells the server to leave the output out of a saved notebook.
        output = f"bayesnb-{secrets.token_hex(6)}"
        data = {"text/html": f'<div id="{output}">{self.html()}</div>', LIVE: ""}
        return data, {LIVE: {"id": output}, "bayesnb": "board"}
