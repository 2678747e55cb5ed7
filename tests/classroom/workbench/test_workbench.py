"""Lesson 09's notices on data whose faults we know, and the code that it hands to students."""

import contextlib
import io

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import stats

import bayesnb
from bayesnb.classroom import Workbench

BOTH, KNOWN = "Normal, both unknown", "Normal, variance known"
SAMPLE = "4.8 5.1 5.6 4.9 5.3 5.9 5.2 5.0"
GAUSSIAN = stats.norm.ppf((np.arange(1000) + 0.5) / 1000)


@pytest.fixture
def analyse():
    workbench = Workbench(sample="1 2")

    def analyse(data, model, **values):
        workbench.picker.handle({"action": "paste", "value": " ".join(map(str, data))})
        explorer = workbench.analyse(workbench.picker.data, model)
        explorer.set(**values)
        assert explorer.error is None
        return explorer.readouts

    return analyse


@pytest.mark.parametrize(
    ("data", "model", "values", "notices"),
    [
        ([53, 54, 55, 56, 54, 55, 53, 56], BOTH, {}, []),
        (np.round(50 + GAUSSIAN), BOTH, {}, []),
        (54.3 + GAUSSIAN, "Normal, mean known", {}, []),
        ([1] * 3 + [0] * 2000, "Bernoulli", {}, []),
        ([0] * 500, "Poisson", {}, []),
        ([1, 2, 3, 4, 5] * 40, "categorical", {}, []),
        (np.round(stats.expon.ppf(np.arange(200) / 200), 2), "exponential", {}, []),
        ([1013, 1013.5, 1012.8], BOTH, dict(mu0=0), ["conflict", "shape"]),
        ([1] * 3 + [0] * 200, "Bernoulli", dict(alpha=20, beta=20), ["conflict", "shape"]),
        ([0] * 33 + [1] * 66 + [2], "categorical", dict(alpha=20), ["conflict", "shape"]),
        ([*GAUSSIAN[::5], 9], BOTH, {}, ["outliers"]),
        (2 * GAUSSIAN[25::50], KNOWN, dict(s2=1), ["spread", "outliers"]),
        (np.r_[GAUSSIAN - 4, GAUSSIAN + 4], BOTH, {}, ["shape"]),
        (stats.nbinom(8, 0.6).ppf((np.arange(120) + 0.5) / 120), "Poisson", {}, ["spread"]),
    ],
)
def test_notices(analyse, data, model, values, notices):
    said = str([item for item in analyse(data, model, **values).items() if "⚠" in item[0]])
    assert [word for word in ["conflict", "shape", "spread", "outliers"] if word in said] == notices


@pytest.mark.parametrize(
    ("data", "model"),
    [
        ([4.8, 5.1, 5.6], BOTH),
        ([4.8, 5.1, 5.6], KNOWN),
        ([4.8, 5.1, 5.6], "Normal, mean known"),
        ([4.8, 5.1, 5.6], "exponential"),
        ([0, 1, 1], "Bernoulli"),
        ([3, 1, 1], "Poisson"),
        ([3, 1, 1], "categorical"),
    ],
)
def test_the_python_reproduces_the_page(analyse, data, model):
    readouts = analyse(data, model)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(readouts["In Python"], names := {})
    assert names["theta"].interval(0.95) == pytest.approx(readouts["95% equal tails"])
    theta = names["theta"]
    expected = [theta.mean(), *bayesnb.modes(theta), theta.std()]
    assert [readouts[name] for name in ("mean", "MAP", "sd")] == pytest.approx(expected)


def test_the_report_holds_everything_and_its_code_runs():
    workbench = Workbench(sample="1 2")
    workbench.picker.handle({"action": "paste", "value": "<i>g</i>\n" + SAMPLE.replace(" ", "\n")})
    assert "fitted to the data" in workbench.report(workbench.explorer)
    workbench.handle({"action": "type", "name": "mu0", "value": "0"})
    page = BeautifulSoup(workbench.report(workbench.explorer), "html.parser")
    rows = {row.th.text: row.td.text for row in page.find_all("tr")}
    assert rows["read from"] == "Pasted data, <i>g</i>: 8 used, 0 missing"
    assert rows["prior"] == "NIG(μ = 0, λ = 1, α = 2, β = 0.1)"
    assert (rows["95% equal tails"], rows["P(θ > t)"]) == ("[3.5873, 5.7015]", "0.2389")
    assert "⚠ Prior-data conflict" in rows and "⚠ not set" not in rows
    assert page.i is None and len(page.svg.find_all("polyline")) >= 6
    with contextlib.redirect_stdout(io.StringIO()):
        exec(page.pre.text, names := {})
    assert f"{names['theta'].std():.4f}" == rows["sd"]
