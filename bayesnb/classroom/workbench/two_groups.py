"""The workbench's explorer for two groups, under one model and one prior, as in lesson 10."""

import math
from typing import Any

import holoviews as hv
import numpy as np

from ... import credible_interval
from ...languages import tr
from ...numerics.difference import Difference
from ..explorer.axes import Axes
from ..explorer.frame import Explorer
from ..explorer.marks import density, underline
from .criticism import Critic
from .groups import Sample
from .plans import THRESHOLD, plans_for
from .report import CODE, python_for_two
from .sliders import gap_slider


def two_groups(samples: list[Sample], model: str, loading_code: str) -> Explorer:
    plans = plans_for(model, [sample.data for sample in samples])
    first = plans[0]
    critics = [Critic(sample.data - first.first_code, first.discrete) for sample in samples]
    names = [f"{letter}: {sample.name}" for letter, sample in zip("AB", samples, strict=True)]

    def view(threshold: float, **values: Any) -> tuple[Any, dict[str, Any]]:
        fits = [plan.fit(**values) for plan in plans]
        a, b = (fit.parameter(fit.posterior) for fit in fits)
        left = [density(a, "rival", names[0]), density(b, "posterior", names[1])]
        right, readouts = _difference_view(Difference(a, b), threshold)
        readouts = {"95% for A": credible_interval(a), "95% for B": credible_interval(b)} | readouts
        for letter, fit, critic in zip("AB", fits, critics, strict=True):
            found = critic.readouts(fit.posterior.predictive(), fit.surprise, fit.spread)
            readouts |= {f"{tr(name)} ({letter})": found[name] for name in found if "⚠" in name}
        code = python_for_two(loading_code, fits[0], first.first_code, threshold)
        return (left, right), readouts | {CODE: code}

    prior = {name: slider for name, slider in first.sliders.items() if name != "threshold"}
    fits = [plan.fit(**{name: slider.value for name, slider in prior.items()}) for plan in plans]
    ends = [fit.parameter(fit.posterior).interval(0.9) for fit in fits]
    axes = [Axes(f"θ, the {first.parameter}", title="Each group"), Axes("B − A", title="Their gap")]
    sliders = prior | {"threshold": gap_slider(THRESHOLD, np.ptp(ends))}
    return Explorer(view, model, sliders, axes, height=290)


def _difference_view(gap: Difference, threshold: float) -> tuple[Any, dict[str, Any]]:
    (low, high), (first, last) = gap.ppf(np.array([0.025, 0.975])), gap.bounds(0.01, 0.99)
    reach = high - low  # Heavy tails must not stretch the axis until the peak is a sliver.
    edges = np.linspace(max(first, low - reach), min(last, high + reach), 61)
    below, (below_threshold,) = gap.cdf(edges, roughly=True), gap.cdf(np.array([threshold]))
    curve = (edges[:-1] + edges[1:]) / 2, np.maximum(np.diff(below), 0) / np.diff(edges)
    marks = [
        hv.Area(curve, group="predictive", label="B − A"),
        underline([(low, high)], "predictive", "95%"),
        hv.VLine(threshold, group="reference", label="t"),
    ]
    mean, variance = float(gap.b.mean()) - float(gap.a.mean()), gap.a.var() + gap.b.var()
    return marks, {
        "mean of B − A": mean if math.isfinite(mean) else "undefined",
        "sd": math.sqrt(variance) if math.isfinite(variance) else "undefined",
        "95% for B − A": (low, high),
        "P(B − A > t)": round(max(1 - below_threshold, 0), 6),
    }
