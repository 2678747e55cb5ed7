"""The kernel's end of a view, with a stand-in for the comm."""

import json

import holoviews as hv
import panel as pn
import pytest

from bayesnb.classroom import Axes, Explorer, Slider
from bayesnb.classroom.links import Link, cells


class View(list):
    """The messages that a view of `board` receives."""

    def __init__(self, board, versions=None):
        self.link = Link(board, self, versions or [board.page_version, board.state_version])

    def on_msg(self, handler):
        self.handler = handler

    def send(self, message):
        self.append(json.loads(message["json"]))

    def ask(self, *events, **more):
        request = json.dumps({"id": 1, "events": events, **more})
        self.handler({"content": {"data": {"json": request}}})
        return self[-1]


def explorer_of(**controls):
    return Explorer(lambda **values: (hv.Curve([0, 1]), values), "", controls, Axes())


def test_plain_panel_widgets_drive_the_page():
    mean = pn.widgets.IntSlider(label="Mean", start=0, end=2, value=0)
    view = View(explorer_of(mean=mean, sd=pn.widgets.Select(label="Sd", options=[1, 2])))
    mean.value = 2
    assert "mean<b>2</b>" in view[-1]["state"]["slots"]["readouts"]
    assert view[-1]["forget"]


@pytest.mark.parametrize(
    ("widget", "change", "html"),
    [
        (pn.widgets.IntSlider(start=0, end=2), dict(end=9), 'max="9"'),
        (Slider("a", 0, 2, 0), dict(step=0.5), 'max="4"'),
        (Slider.over("a", [1, 2, 4, 8], 1), dict(end=3), 'max="2"'),
        (Slider("a", 0, 2, 0), dict(label="Renamed"), "Renamed"),
        (Slider("a", 0, 2, 0), dict(disabled=True), "disabled>"),
        (pn.widgets.Select(options=[1, 2]), dict(options=[7, 8]), ">8</option>"),
    ],
)
def test_a_widgets_later_changes_reach_the_page(widget, change, html):
    view = View(explorer := explorer_of(a=widget))
    widget.param.update(**change)
    assert html in [message for message in view if "page" in message][-1]["page"]["html"]
    assert view.ask({"action": "reset"})["state"]["slots"]["problem"] == ""
    assert explorer.values["a"] in explorer.controls["a"].stops


def test_a_checkbox():
    view = View(explorer := explorer_of(on=pn.widgets.Checkbox(label="Show")))
    view.ask({"action": "slide", "name": "on", "value": 1})
    assert explorer.values == {"on": True}


def test_a_widget_that_cannot_be_shown_is_refused_by_name():
    with pytest.raises(ValueError, match="'span' is a RangeSlider"):
        explorer_of(span=pn.widgets.RangeSlider())


def test_every_view_follows_and_a_late_one_catches_up():
    first, second = View(explorer := explorer_of(a=Slider("a", 0, 9, 0))), View(explorer)
    first.ask({"action": "slide", "name": "a", "value": "4"})
    assert len(first) == 1
    for view in (second, View(explorer, [0, 0])):
        assert view[-1]["state"]["fields"]["a"] == 4


def test_states_come_ahead_but_not_while_a_cell_runs(monkeypatch):
    view, ahead = View(explorer_of(a=Slider("a", 0, 9, 0))), {"name": "a", "positions": [3]}
    assert view.ask(ahead=ahead)["ahead"]["3"]["fields"]["a:text"] == "3"
    monkeypatch.setattr(cells, "running", True)
    assert view.ask(ahead=ahead)["ahead"] == {}
