"""The scripts and the style sheet that show a board in the browser."""

import json
from importlib.resources import files


def style() -> str:
    return files(__package__).joinpath("board.css").read_text("utf-8")


def script(*more: str) -> str:
    """What every board needs, then the named scripts."""
    sources = (
        files(__package__).joinpath(n).read_text("utf-8") for n in ("plots.js", "board.js", *more)
    )
    return "\n".join([f"const BOARD_STYLE = {json.dumps(style())};", *sources])
