"""The one Panel component that everything in a lesson is shown through.

Python lays a page out once. After that a student's action is one message to the kernel, and the
answer is one message back, which is what keeps a slider quick.
"""

import json
from functools import cached_property
from importlib.resources import files
from typing import Any

import panel as pn
import param
from panel.reactive import ReactiveHTML

SCRIPT = files(__package__).joinpath("board.js").read_text(encoding="utf-8")
STYLE = files(__package__).joinpath("board.css").read_text(encoding="utf-8")

Event = dict[str, Any]
Json = dict[str, Any]


class Channel(ReactiveHTML):
    # JSON inside a dict: Panel would sanitise a bare string as HTML, and Bokeh is slow on lists.
    page = param.Dict()
    shown = param.Dict()
    request = param.Dict()

    _template = '<div id="host" style="width: 100%"></div>'
    _stylesheets = [STYLE]
    _scripts = {
        "render": SCRIPT
        + "state.board = liveBoard(host, model, view, (r) => { data.request = r });"
        "self.page()",
        "page": "state.board.build(JSON.parse(data.page.json)); self.shown()",
        "shown": "state.board.receive(JSON.parse(data.shown.json), data.shown)",
        "remove": "state.board.remove()",
    }


class Board(pn.viewable.Viewer):
    """A page with named slots, fields and plots, which `state` fills and `handle` changes."""

    def __init__(self) -> None:
        super().__init__()
        self._handling = False
        self._reply_to = ""
        self._download: Json | None = None

    def page(self) -> Json:
        """The fixed part: {"html": ..., "figures": [...]}."""
        raise NotImplementedError

    def state(self) -> Json:
        """The changing part: {"slots": {name: html}, "fields": {name: value}, "plots": [...]}."""
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        """Act on {"action": ..., "name": ..., "value": ...} from an element of the page."""
        raise NotImplementedError

    def raise_fault(self) -> None:
        """Raise what a view got wrong. It is called on first display, where tests can see it."""

    def download(self, name: str, text: str) -> None:
        """While handling an event: have the browser that sent it save this file."""
        self._download = {"name": name, "text": text}

    def refresh(self, *, new_page: bool = False) -> None:
        if "channel" in vars(self) and not self._handling:
            changes = {"page": _packed(self.page())} if new_page else {}
            shown = _packed(self.state()) | {"reply_to": self._reply_to, "file": self._download}
            self._download = None
            with pn.io.hold():
                self.channel.param.update(**changes, shown=shown)

    @cached_property
    def channel(self) -> Channel:
        channel = Channel(
            page=_packed(self.page()),
            shown=_packed(self.state()),
            request={},
            sizing_mode="stretch_width",
            margin=0,
        )
        channel.param.watch(self._on_request, "request")
        return channel

    def __panel__(self) -> Any:
        self.raise_fault()
        return self.channel

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        """Marked as ours, so that the server leaves it out of a saved notebook."""
        if (shown := super()._repr_mimebundle_(include, exclude)) is None:
            return None
        return shown[0], shown[1] | {"bayesnb": "board"}

    def _on_request(self, change: Any) -> None:
        request = json.loads(change.new["json"])
        self._handling, self._reply_to = True, request["id"]
        try:
            for event in request["events"]:
                self.handle(event)
        finally:
            self._handling = False
            self.refresh()


def _packed(content: Json) -> Json:
    return {"json": json.dumps(content, separators=(",", ":"), allow_nan=False)}
