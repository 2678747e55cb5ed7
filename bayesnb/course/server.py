"""A Jupyter server extension, enabled on install: small saved lessons, and prompt sliders."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from ..editions import LIVE_TAG

CONNECTION = "kernel_websocket_connection_class"
PLOT_TYPES = {"application/vnd.holoviews_exec.v0+json", "application/vnd.bokehjs_exec.v0+json"}

Json = dict[str, Any]


def _jupyter_server_extension_points() -> list[Json]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(drop_live_outputs)
    # A gateway's connection, or one of the user's own, stays.
    if server.web_app.settings[CONNECTION] is ZMQChannelsWebsocketConnection:
        server.web_app.settings[CONNECTION] = PromptConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends at once. By default TCP holds each reply during a drag for 40 ms, to batch it."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def drop_live_outputs(model: Json, path: str, contents_manager: Any, **_: Any) -> None:
    """Leave out our boards, which would come back looking alive but dead, and keep their stills.

    The 6 MB of scripts from `setup` go too, unless a plot of the user's own needs them.
    """
    if model.get("type") != "notebook" or not model.get("content"):
        return
    cells = [cell for cell in model["content"].get("cells", []) if cell.get("outputs")]
    for cell in cells:
        if LIVE_TAG in cell.get("metadata", {}).get("tags", []):
            cell["outputs"], cell["execution_count"] = [], None
    theirs = (output for cell in cells for output in cell["outputs"] if not _mark(output))
    needed = any(PLOT_TYPES & output.get("data", {}).keys() for output in theirs)
    dropped = {"board"} if needed else {"board", "scripts"}
    cells = [cell for cell in cells if dropped & set(map(_mark, cell["outputs"]))]
    stills = _stills_in(Path(contents_manager.root_dir, path)) if cells else {}
    for cell in cells:
        # Beside each board, Panel keeps an empty output for what callbacks may print.
        kept = [o for o in cell["outputs"] if _mark(o) not in dropped and o.get("data") != {}]
        cell["outputs"] = kept + stills.get("".join(cell["source"]), [])
        cell["execution_count"] = cell["execution_count"] if cell["outputs"] else None


def _stills_in(file: Path) -> dict[str, list[Json]]:
    """Those of the notebook as last saved, by their cells' code: an edit makes a still untrue."""
    with suppress(OSError, ValueError, LookupError, TypeError):  # No still is worth a failed save.
        return {
            "".join(cell["source"]): [o for o in cell.get("outputs", []) if _mark(o) == "still"]
            for cell in json.loads(file.read_bytes())["cells"]
        }
    return {}


def _mark(output: Json) -> str:
    """What `bayesnb.classroom` wrote on an output of its own."""
    return output.get("metadata", {}).get("bayesnb", "")
