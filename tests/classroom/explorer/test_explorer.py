import math
from xml.etree import ElementTree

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
    assert "Nothing to draw here: flat" in pn.panel(failing_at(0, Undefined("flat"))).object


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


def test_pins_say_how_their_settings_differ(explorer):
    explorer.handle({"action": "pin"})
    explorer.set(mean=1)
    explorer.handle({"action": "pin"})
    explorer.set(sd=2)
    legend = explorer.state()["slots"]["legend"]
    assert "pinned: Mean = 0, Sd = 1<" in legend and "pinned: Sd = 1<" in legend
    first, second = explorer.state()["plots"][0]["lines"][:2]
    assert first["dash"] != second["dash"]


def test_a_preset_leaves_the_choices_that_it_does_not_name():
    sd = pn.widgets.RadioButtonGroup(label="Sd", options=[1, 2])
    explorer = Explorer(
        view, "", dict(mean=Slider("m", 0, 2, 0), sd=sd), Axes(), {"Far": dict(mean=2)}
    )
    explorer.set(sd=2)
    explorer.handle({"action": "preset", "value": "0"})
    assert explorer.values == {"mean": 2, "sd": 2}


def test_a_state_worked_out_ahead_is_the_one_that_the_move_gives(explorer):
    explorer.handle({"action": "pin"})
    ahead = explorer.state_if("mean", 3)
    assert explorer.values["mean"] == 0
    explorer.set(sd=0.01)
    explorer.set(sd=1, mean=-3.5)
    assert explorer.state() == ahead


def test_a_saved_figure_has_its_legend_and_settings_as_text(explorer):
    explorer.title = "<b>&"
    explorer.set(mean=1.5)
    picture = ElementTree.fromstring(explorer.handle({"action": "save figure"})["text"])
    texts = {text.text for text in picture.iterfind(".//{*}text")}
    assert {"<b>&", "prior", "posterior", "Mean = 1.5", "Sd = 1", "density", "−2"} <= texts


def test_a_close_up_is_never_wider_than_the_whole():
    axes = [Axes(xlim=(-5, 5)), Axes(follow=("posterior",))]
    wide = Explorer(view, "", dict(mean=Slider("m", 0, 2, 0), sd=Slider("s", 1, 9, 9)), axes)
    assert [plot["x"]["end"] for plot in wide.state()["plots"]] == [5, 5]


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
