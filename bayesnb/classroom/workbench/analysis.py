"""The workbench's explorer: the parameter beside the predictives, with readouts and checks."""

import math
from collections.abc import Sequence
from typing import Any

import holoviews as hv
import numpy as np
import panel as pn

from ... import credible_interval, hpd
from ...languages import Verbatim, tr
from ...numerics.checks import Array, Distribution
from ..explorer.axes import Axes
from ..explorer.frame import Explorer, Values
from ..explorer.marks import density, shade, underline
from ..links import Event, Json
from .criticism import Critic
from .following import Following
from .picker import DataPicker
from .plans import PLANS, Fit, plans_for
from .report import CODE, python_for, report_html
from .two_groups import two_groups


class Workbench(Following):
    """Lesson 09's application. It opens on `sample`, and keeps its work in my_data/NAME."""

    def __init__(self, sample: str, name: str = "", reach: Sequence[Values] = ()) -> None:
        model = pn.widgets.Select(label="Model", options=list(PLANS))
        super().__init__(DataPicker(sample, {"model": model}, name), self.analyse)
        self.picker.compares = True
        if self.explorer:
            self.explorer.reach = list(reach)

    def page(self) -> Json:
        button = (
            f'<button type="button" data-action="download">{tr("Download the report")}</button>'
        )
        return self.explorer.page(button) if self.explorer else super().page()

    def handle(self, event: Event) -> Json | None:
        if event["action"] == "download" and self.explorer and not self.explorer.error:
            return {"name": "bayesnb_report.html", "text": self.report(self.explorer)}
        return super().handle(event)

    def report(self, explorer: Explorer) -> str:
        return report_html(self.picker, explorer, prior_is_set=bool(self.kept))

    def analyse(self, x: Array, model: str) -> Explorer:
        if len(self.picker.samples) > 1:
            return two_groups(self.picker.samples, model, self.picker.loading_code)
        (plan,) = plans_for(model, [x])
        critic, edges = Critic(x - plan.first_code, plan.discrete), _bin_edges(x, plan.discrete)
        histogram = hv.Histogram((edges, np.histogram(x, edges, density=True)[0]), label="data")

        def view(threshold: float, **values: Any) -> tuple[Any, dict[str, Any]]:
            fit = plan.fit(**values)
            posterior = fit.posterior
            left, readouts = _parameter_view(fit, posterior, threshold)
            predictive = posterior.predictive()
            right = [
                histogram,
                _forecast(fit.prior.predictive(), edges, plan.first_code, "prior", ""),
                _forecast(predictive, edges, plan.first_code, "predictive", "predictive"),
            ]
            readouts |= critic.readouts(predictive, fit.surprise, fit.spread)
            code = python_for(self.picker.loading_code, fit, plan.first_code, threshold)
            return (left, right), readouts | {CODE: code}

        forecasts = "Prior and posterior predictive"
        axes = [
            Axes(f"θ, the {plan.parameter}", title="The parameter", follow=("posterior",)),
            Axes(
                Verbatim(self.picker.samples[0].name),
                title=forecasts,
                follow=("data", "predictive"),
            ),
        ]
        return Explorer(view, model, plan.sliders, axes, height=290)


def _parameter_view(fit: Fit, posterior: Any, threshold: float) -> tuple[Any, dict[str, Any]]:
    before, after = fit.parameter(fit.prior), fit.parameter(posterior)
    tails, region = credible_interval(after), hpd(after)
    marks = [
        density(before, "prior"),
        density(after, "posterior", fill=False),
        shade(after, region, "posterior", "HPD"),
        underline([tails], "rival", "equal tails"),
        hv.VLine(threshold, group="reference", label="t"),
    ]
    mean, variance = after.stats("mv")
    return marks, {
        "mean": float(mean) if np.isfinite(mean) else "undefined",
        "MAP": fit.mode(posterior),
        "sd": math.sqrt(variance) if np.isfinite(variance) else "undefined",
        "95% equal tails": tails,
        "95% HPD region": region,
        "P(θ > t)": after.sf(threshold),
    }


def _bin_edges(x: Array, discrete: bool) -> Array:
    if discrete:
        width = 1 + np.ptp(x) // 30
        return np.arange(x.min() - 0.5, x.max() + width, width)
    return np.histogram_bin_edges(x, int(np.clip(np.sqrt(len(x)) + 1, 3, 40)))


def _forecast(dist: Distribution, edges: Array, first_code: int, role: str, label: str) -> Any:
    if hasattr(dist, "pdf"):
        return density(dist, role, label, fill=False)
    heights = np.diff(dist.cdf(np.floor(edges) - first_code)) / np.diff(edges)
    return hv.Scatter(((edges[:-1] + edges[1:]) / 2, heights), group=role, label=label)
