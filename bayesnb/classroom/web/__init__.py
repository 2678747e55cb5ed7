"""The scripts and the style sheet that show a board in the browser."""

import json
from importlib.resources import files

from ...languages import phrase, tr

WORDS = {
    "waiting": phrase(
        "Waiting for Python, so this is out of date. "
        "If no cell is running, run the notebook again from the top."
    ),
    "at": phrase(" at "),
}


def style() -> str:
    return files(__package__).joinpath("board.css").read_text("utf-8")


def script(*more: str) -> str:
    """What every board needs, then the named scripts."""
    sources = (
        files(__package__).joinpath(n).read_text("utf-8") for n in ("plots.js", "board.js", *more)
    )
    constants = {"BOARD_STYLE": style(), "WORDS": {key: tr(WORDS[key]) for key in WORDS}}
    return "\n".join([*(f"const {n} = {json.dumps(v)};" for n, v in constants.items()), *sources])
