"""The two things that `bayesnb lab` changes in Jupyter's server."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

LIVE_TYPES = {"application/vnd.holoviews_load.v0+json", "application/vnd.holoviews_exec.v0+json"}


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends at once. By default TCP holds each reply during a drag for 40 ms, to batch it."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def drop_live_outputs(model: dict[str, Any], **_: Any) -> None:
    """A pre-save hook. Saved explorers would add 7 MB, and come back looking alive but dead."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    for cell in model["content"]["cells"]:
        if any(map(is_live, cell.get("outputs", []))):
            cell["outputs"] = [output for output in cell["outputs"] if not _is_part_of_live(output)]
            cell["execution_count"] = cell["execution_count"] if cell["outputs"] else None


def _is_part_of_live(output: dict[str, Any]) -> bool:
    """Panel sends its styles and root element as outputs of their own, which hold only HTML."""
    return is_live(output) or ("data" in output and output["data"].keys() <= {"text/html"})


def is_live(output: dict[str, Any]) -> bool:
    return not LIVE_TYPES.isdisjoint(output.get("data", {}))
