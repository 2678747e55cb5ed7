"""Lesson 09's notices on data whose faults we know, and the code that it hands to students."""

import contextlib
import io

import numpy as np
import pytest
from scipy import stats

from bayesnb.classroom import Workbench

BOTH, KNOWN = "Normal, both unknown", "Normal, variance known"
GAUSSIAN = stats.norm.ppf((np.arange(1000) + 0.5) / 1000)


@pytest.fixture(scope="module")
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
    assert names["theta"].interval(0.95) == pytest.approx(readouts["equal tails"])
