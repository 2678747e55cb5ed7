"""Numbers and readouts as a class reads them. Text is escaped, so it stays text."""

import math
import re
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from ...languages import phrase, tr
from ...models.belief import Belief

PARAMETERS = [phrase("shape"), phrase("rate"), phrase("mean"), phrase("variance")]


def shown(value: Any, resolution: float = math.inf) -> str:
    """Four decimals, or more if it takes more to show something of the size `resolution`."""
    if isinstance(value, str):
        return tr(value)
    if isinstance(value, Belief):
        return re.sub("|".join(PARAMETERS), lambda name: tr(name[0]), str(value))
    if isinstance(value, int | np.integer):
        return str(value).replace("-", "−")
    if isinstance(value, tuple | list | np.ndarray):
        if len(value) and np.ndim(value[0]):
            return tr(" and ").join(map(shown, value))
        if isinstance(value, tuple) and len(value) == 2:
            width = abs(value[1] - value[0]) or math.inf
            return f"[{shown(value[0], width)}, {shown(value[1], width)}]"
        return ", ".join(map(shown, value))
    if math.isnan(value):
        raise ValueError("a readout is NaN")
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    size = min(abs(value), resolution)
    decimals = 4 if size >= 1e-3 else min(2 - math.floor(math.log10(size)), 15)
    if abs(value) < 1e-4 or abs(value) >= 1e12:
        return f"{value:.2e}".replace("-", "−")
    return f"{value:.{1 if size >= 1e3 else decimals}f}".replace("-", "−")


def readouts_html(readouts: Mapping[str, Any], watched: str = "") -> str:
    tiles = []
    for name, value in readouts.items():
        text, label = shown(value), escape(tr(name))
        flags = {"line": len(text) > 52, "watched": name == watched, "alert": name.startswith("⚠")}
        kinds = " ".join(["readout", *filter(flags.get, flags)])
        if "\n" in text:
            folded = f"<summary>{label}</summary><pre>{escape(text)}</pre>"
            tiles.append(f'<details class="readout">{folded}</details>')
        else:
            tiles.append(f'<div class="{kinds}">{label}<b>{escape(text)}</b></div>')
    return "".join(tiles)
