import math

import holoviews as hv
import numpy as np
import panel as pn
import pytest
from scipy import stats

from bayesnb import Undefined
from bayesnb.classroom import Axes, Explorer, Slider, density
from bayesnb.classroom.explorer.scene import STEPS
from bayesnb.classroom.explorer.text import shown


def view(mean, sd):
    if mean == 3:
        raise ValueError("<three> is out")
    curves = [density(stats.norm(mean, sd), "posterior"), density(stats.norm(0, 3), "prior")]
    return hv.Overlay(curves), {"mean": mean}


@pytest.fixture
def explorer():
    controls = dict(mean=Slider("Mean", -5, 5, 0, step=0.5), sd=Slider.log("Sd", 1e-4, 10, 1))
    return Explorer(view, "Title", controls, Axes("x", xlim=(-8, 8)), {"Far": dict(mean=4)})


def first_line(explorer):
    """The first line's points, as the page decodes them."""
    (plot,) = explorer.state()["plots"]
    return [
        np.interp(np.cumsum(plot["lines"][0][k]), [0, STEPS], [plot[k]["start"], plot[k]["end"]])
        for k in "xy"
    ]


def test_the_line_sent_to_the_page_is_the_density(explorer):
    explorer.set(mean=1.5)
    x, y = first_line(explorer)
    np.testing.assert_allclose(y, stats.norm(1.5, 1).pdf(x), atol=5e-4)


def test_a_narrow_peak_is_resolved_and_a_low_prior_is_lifted(explorer):
    explorer.set(mean=0.123, sd=1e-4)
    assert first_line(explorer)[1].max() == pytest.approx(stats.norm(0, 1e-4).pdf(0), rel=1e-3)
    assert "prior (height ×" in explorer.state()["slots"]["legend"]


def test_an_error_is_a_sentence_and_the_explorer_lives_on(explorer):
    explorer.set(mean=3)
    assert "&lt;three&gt; is out" in explorer.state()["slots"]["error"]
    explorer.set(mean=2)
    assert explorer.state()["slots"]["error"] == ""
    assert explorer.readouts == {"mean": 2}


@pytest.mark.parametrize(
    ("plot", "readout", "cause"),
    [
        (hv.Curve([(0, 1), (1, math.nan)]), 1, "not finite"),
        (hv.Curve([(0, 1), (1, 2)], group="green"), 1, "group="),
        (hv.Curve([(0, 1), (1, 2)]), math.nan, "NaN"),
    ],
)
def test_a_faulty_view_is_reported(plot, readout, cause):
    faulty = Explorer(lambda a: (plot, {"r": readout}), "", dict(a=Slider("a", 0, 1, 0)), Axes())
    assert cause in str(faulty.error)


def failing_at(where, error):
    def own_view(a):
        if a == where:
            raise error
        return hv.Curve([0, a]), {}

    return Explorer(own_view, "", dict(a=Slider("a", 0, 1, 0)), Axes())


def test_a_fault_on_first_display_is_raised_unless_it_is_undefined():
    with pytest.raises(KeyError) as raised:
        pn.Column(failing_at(0, KeyError("mu")))
    assert raised.traceback[-1].name == "own_view"
    assert "Nothing to draw here: flat" in pn.panel(failing_at(0, Undefined("flat"))).shown["json"]


def test_a_later_fault_names_its_type_and_line():
    (explorer := failing_at(1, KeyError("mu"))).set(a=1)
    line = explorer.view.__code__.co_firstlineno + 2
    words = f"KeyError in own_view, line {line} (raise error): &#x27;mu&#x27;"
    assert explorer.state()["slots"]["error"] == words


def test_typed_values(explorer):
    explorer.handle({"action": "type", "name": "mean", "value": "1,25"})
    assert explorer.values["mean"] == 1.25
    for wrong in ["99", "two", ""]:
        explorer.handle({"action": "type", "name": "mean", "value": wrong})
        assert explorer.problem == "Mean takes a number from -5 to 5."
        assert explorer.values["mean"] == 1.25


def test_axes_hold_still_for_small_moves_and_when_locked(explorer):
    def top(**values):
        explorer.set(**values)
        return explorer.state()["plots"][0]["y"]["end"]

    assert top(sd=1) == top(sd=1.2) < top(sd=0.1)
    explorer.handle({"action": "lock", "form": {"lock axes": "on"}})
    assert top(sd=0.1) == top(sd=0.01)


def test_pin_preset_and_reset(explorer):
    before = first_line(explorer)
    explorer.handle({"action": "pin"})
    explorer.handle({"action": "preset", "value": "0"})
    assert explorer.values["mean"] == 4
    np.testing.assert_array_equal(first_line(explorer), before)
    assert "pinned" in explorer.state()["slots"]["legend"]
    explorer.handle({"action": "reset"})
    assert explorer.values == {"mean": 0, "sd": 1}
    assert "pinned" not in explorer.state()["slots"]["legend"]


def test_plain_panel_widgets_drive_the_page():
    mean = pn.widgets.IntSlider(label="Mean", start=0, end=2, value=0)
    sd = pn.widgets.Select(label="Sd", options=[1, 2])
    channel = Explorer(view, "", dict(mean=mean, sd=sd), Axes()).channel
    mean.value = 2
    assert "mean<b>2</b>" in channel.shown["json"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2 / 3, "0.6667"),
        (-0.000191, "−0.000191"),
        (7, "7"),
        ((1e9 + 0.25, 1e9 + 0.5), "[1000000000.2500, 1000000000.5000]"),
        ((1.00001, 1.00003), "[1.0000100, 1.0000300]"),
    ],
)
def test_readouts_keep_the_digits_that_matter(value, text):
    assert shown(value) == text
