"""What a view asks of HoloViews is honoured, or refused by name."""

import holoviews as hv
import numpy as np
import pytest

from bayesnb.classroom import Axes, Explorer, Slider
from bayesnb.classroom.explorer.scene import STEPS

hv.extension("bokeh")

UNIT = Axes(xlim=(0, 1), ylim=(0, 1))


def explorer_of(plot, axes=UNIT):
    return Explorer(lambda a: (plot, {}), "", dict(a=Slider("a", 0, 1, 0)), axes)


def drawn(plot, axes=UNIT):
    (explorer := explorer_of(plot, axes)).raise_fault()
    state = explorer.state()
    return state["plots"][0] | state["slots"]


def points(shape):
    return (np.c_[np.cumsum(shape["x"]), np.cumsum(shape["y"])] / STEPS).tolist()


def line(**options):
    return hv.Curve([(0, 0), (1, 1)], **options)


def test_everyday_options():
    styled = line().opts(color="k", line_dash="dashed", line_width=6, alpha=0.5)
    plot = drawn((styled * line()).opts(title="Mine", xlim=(0, 4), ylabel="height", width=500))
    style = [plot["lines"][0][key] for key in ("colour", "dash", "width", "opacity")]
    assert style == ["#000000", (6,), 6, 0.5]
    assert (plot["caption 0"], plot["x"]["end"], plot["y"]["label"]) == ("Mine", 4, "height")


def test_an_overlay_styles_its_elements():
    overlay = (line() * hv.Scatter([(0.5, 0.5)])).opts(hv.opts.Scatter(size=20, color="red"))
    assert [drawn(overlay)["dots"][0][key] for key in ("size", "colour")] == [20, "red"]


def test_dimensions_give_ranges_and_the_labels_that_the_axes_leave_open():
    curve = line(kdims=hv.Dimension("t", label="time", unit="s"), vdims="mass").redim.range(
        t=(None, 7)
    )
    plot = drawn(curve)
    assert (plot["x"]["label"], plot["y"]["label"]) == ("time (s)", "mass")
    assert (plot["x"]["start"], plot["x"]["end"]) == (0, 7)
    assert drawn(curve, Axes("θ"))["x"]["label"] == "θ"


def test_curves_of_one_role_are_told_apart_and_keys_are_labels():
    plot = drawn(hv.NdOverlay({k: line(group="posterior") for k in (1, 2, 3)}, "k") * line())
    assert all(f"k = {k}<" in plot["legend"] for k in (1, 2, 3))
    for part in ("colour", "dash"):
        assert len({curve[part] for curve in plot["lines"][1:]}) == 3


def test_text_options():
    text = hv.Text(0.5, 0.5, "a", fontsize=24, halign="left", rotation=90).opts(text_color="red")
    (words,) = drawn(text)["words"]
    assert [words[key] for key in ("size", "align", "angle", "colour")] == [
        34,
        "left",
        np.pi / 2,
        "red",
    ]


@pytest.mark.parametrize(
    "band",
    [
        hv.Spread([(0, 0.5, 0.1, 0.3), (1, 0.3, 0.1, 0.3)], vdims=["y", "below", "above"]),
        hv.Area([(0, 0.4, 0.8), (1, 0.2, 0.6)], vdims=["low", "high"]),
    ],
)
def test_bands(band):
    assert points(drawn(band)["fills"][0]) == [[0, 0.8], [1, 0.6], [1, 0.2], [0, 0.4]]


def test_bars_and_error_bars_share_named_places():
    bars = hv.Bars([("A", 0.5), ("B", 1)]) * hv.ErrorBars([("B", 0.5, 0.25)], group="posterior")
    plot = drawn(bars, Axes(xlim=(-1, 3), ylim=(0, 1)))
    assert plot["x"]["names"] == [[0, "A"], [1, "B"]]
    assert points(plot["fills"][0]) == [[0.15, 0], [0.15, 0.5], [0.35, 0.5], [0.35, 0]]
    assert points(plot["lines"][-1]) == [[0.5, 0.25], [0.5, 0.75]]


def test_lines_are_cut_at_the_window_and_keep_their_slope():
    assert points(drawn(hv.Curve([(0, 0), (1, 100)]))["lines"][0]) == [[0, 0], [0.0105, 1.05]]
    wedge = hv.Polygons([{"x": [0, 100, 100], "y": [0, 50, -50]}])
    assert [1.05, 0.525] in points(drawn(wedge)["fills"][0])


@pytest.mark.parametrize(
    ("plot", "name"),
    [
        (line().opts(interpolation="steps-mid"), "'interpolation'"),
        ((line() * line()).opts(logy=True), "'logy'"),
        (hv.Scatter([(0, 1)]).opts(color="y"), "color"),
        (hv.Scatter([(0, 1)]).opts(size=hv.dim("y")), "size"),
        (hv.Image(np.eye(2)), "Image"),
        (line() + line(), "Layout"),
    ],
)
def test_the_rest_is_refused_by_name(plot, name):
    with pytest.raises(ValueError, match=name):
        explorer_of(plot).raise_fault()


def test_a_holomap_styled_in_the_usual_way():
    frames = hv.HoloMap({k: line(label="a") * hv.VLine(k / 2) for k in (1, 2)}, "k")
    frames.opts(
        hv.opts.Curve(width=500, color="green", framewise=True),
        hv.opts.VLine(line_dash="dotted"),
        hv.opts.Overlay(legend_position="top", title="Mine"),
    )
    (explorer := Explorer.of_holomap(frames, "")).set(k=2)
    state = explorer.state()
    assert [state["plots"][0]["lines"][0]["colour"], state["slots"]["caption 0"]] == [
        "green",
        "Mine",
    ]
