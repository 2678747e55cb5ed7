"""An explorer with all its states worked out beforehand."""

import base64
import gzip
import itertools
import json
from collections.abc import Iterator
from typing import Any

from ...classroom import Explorer
from ...classroom.links import Json
from .stops import Stops, round_stops


def stored_explorer(explorer: Explorer, room: int) -> str:
    """Presets lie on the grid, so moving one slider never has to move another."""
    named = [explorer.opening, *explorer.presets.values(), *explorer.reach]
    most = min(max(5 ** len(explorer.controls), 150), 2200, room // _bytes_per_state(explorer))
    try:
        copy = with_stops(explorer, round_stops(explorer.controls, named, most))
    except ValueError as error:
        raise ValueError(f"{explorer.title!r}: {error}") from None
    sliders = {name: c.position for name, c in copy.controls.items() if c.is_slider}
    presets = [
        sliders | {name: copy.controls[name].position_of(value) for name, value in preset.items()}
        for preset in copy.presets.values()
    ]
    opening = {name: control.position for name, control in copy.controls.items()}
    states = {key: compact(copy.state()) for key in every_setting(copy)}
    return stored({"page": copy.page(), "opening": opening, "presets": presets, "states": states})


def with_stops(explorer: Explorer, stops: Stops) -> Explorer:
    widgets = {name: control.copy(stops[name]) for name, control in explorer.controls.items()}
    copy = Explorer(
        explorer.view, explorer.title, widgets, explorer.axes, explorer.presets, explorer.height
    )
    copy.watched, copy.question, copy.target = explorer.watched, explorer.question, explorer.target
    return copy


def every_setting(explorer: Explorer) -> Iterator[str]:
    """Takes the explorer through them, and gives the positions of each as the page joins them."""
    controls = explorer.controls
    for place in itertools.product(*(enumerate(control.stops) for control in controls.values())):
        explorer.set(**dict(zip(controls, (value for _, value in place), strict=True)))
        yield ",".join(str(position) for position, _ in place)


def stored(content: Json) -> str:
    return f'<div class="stored-board"><script type="text/plain">{_packed(content)}</script></div>'


def compact(content: Any) -> str:
    return json.dumps(content, separators=(",", ":"), ensure_ascii=False)


def _bytes_per_state(explorer: Explorer) -> int:
    """Neighbouring states compress together, so measure a few."""
    name, control = list(explorer.controls.items())[-1]
    count = len(control.stops)
    run = [explorer.state_if(name, position) for position in range(0, count, count // 4 or 1)]
    return len(_packed(run)) // len(run)


def _packed(content: Any) -> str:
    return base64.b64encode(gzip.compress(compact(content).encode(), 6, mtime=0)).decode()
