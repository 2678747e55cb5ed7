"""Choosing few enough stops for every state of an explorer to be stored."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ...classroom.explorer.controls import Control

MOST_STATES, FEW = 6000, 3
Stops = dict[str, list[Any]]


def round_stops(
    controls: Mapping[str, Control], named: Sequence[Mapping[str, Any]], most: int
) -> Stops:
    """Both ends and every value in `named`, then round numbers, most of all on early sliders."""
    stops: Stops = {}
    for name, control in controls.items():
        needed = {control.stops[0], control.stops[-1], *(at[name] for at in named if name in at)}
        stops[name] = (
            sorted(needed) if control.is_slider and not control.listed_only else control.stops
        )
    if _size(stops) > MOST_STATES:
        raise ValueError("it has too many controls or presets to export: take some away")
    order = list(controls)
    while growing := [
        name
        for name in order
        if not {*controls[name].stops} <= {*stops[name]}
        and _size(stops) // len(stops[name]) * (len(stops[name]) + 1) <= most
    ]:
        name = min(
            growing, key=lambda n: (len(stops[n]) >= FEW, len(stops[n]) * (order.index(n) + 2))
        )
        stops[name] = sorted([*stops[name], _filling(controls[name], stops[name])])
    return stops


def even_stops(controls: Mapping[str, Control], answer: Mapping[str, Any], most: int) -> Stops:
    """Every nth stop, counted from the answer: among round numbers it would stand out."""
    strides = dict.fromkeys(controls, 1)

    def taken() -> Stops:
        return {
            name: control.stops[control.position_of(answer[name]) % strides[name] :: strides[name]]
            for name, control in controls.items()
        }

    while _size(stops := taken()) > most:
        strides[max(controls, key=lambda name: len(stops[name]) * controls[name].is_slider)] += 1
    return stops


def _size(stops: Stops) -> int:
    return math.prod(map(len, stops.values()))


def _filling(control: Control, taken: list[Any]) -> Any:
    """The roundest stop near the middle of the widest gap."""
    # Of counts, the small ones teach most.
    scale: Callable[[Any], Any] = np.sqrt if control.whole and control.low >= 0 else np.asarray
    free = np.array([i for i, stop in enumerate(control.stops) if stop not in taken])
    places = scale(sorted(map(control.position_of, taken)))
    room = np.abs(scale(free)[:, None] - places).min(axis=1)
    near = [i for i, gap in zip(free, room, strict=True) if gap >= room.max() / 2]
    best = min(near, key=lambda i: (_roughness(control.stops[i]), -room[free == i][0]))
    return control.stops[best]


def _roughness(value: float) -> tuple[int, bool]:
    digits = f"{abs(value):.10e}".partition("e")[0].replace(".", "").rstrip("0")
    return len(digits), digits[-1:] not in ("", "1", "2", "5")
