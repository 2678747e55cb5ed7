"""Two groups from a student's table, from the file to the report."""

import contextlib
import io

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import integrate, stats
from test_picker import upload

from bayesnb import read_column
from bayesnb.classroom import Workbench
from bayesnb.classroom.workbench.plans import PLANS
from bayesnb.numerics.difference import Difference

LONG = """Trial of March

arm;cured
Old;1
<b>new;0
old ;0
third;1
<b>NEW;1
;1
<b>new;
Old;0
"""


def compare(workbench, **choices):
    for name, value in choices.items():
        workbench.picker.handle({"action": "compare", "name": name, "value": value})
    return {sample.name: sample.data.tolist() for sample in workbench.picker.samples}


def pasted(text, model="Normal, both unknown"):
    workbench = Workbench(sample="1 2")
    workbench.picker.handle({"action": "paste", "value": text})
    workbench.picker.handle({"action": "slide", "name": "model", "value": [*PLANS].index(model)})
    return workbench


def test_a_column_split_by_another_and_kept_through_a_restart():
    workbench = pasted(LONG, "Bernoulli")
    assert compare(workbench, how="split by arm") == {"Old": [1, 0, 0], "<b>new": [0, 1]}
    counts = "Old: 3 used, 0 missing. <b>new: 2 used, 1 missing. Rows with no group: 1"
    assert workbench.picker.status.endswith(counts)
    assert "<b>new" not in str([workbench.picker.state()["slots"], workbench.state()["slots"]])
    assert compare(workbench, second="third") == {"Old": [1, 0, 0], "third": [1]}
    workbench.handle({"action": "type", "name": "alpha", "value": "3"})
    again = Workbench(sample="1 2")
    assert (list(compare(again)), again.explorer.values["alpha"]) == (["Old", "third"], 3)
    again.picker.handle({"action": "paste", "value": LONG})
    assert list(compare(again)) == ["cured"]


def test_two_columns_of_unequal_length_give_the_figures_of_lesson_10():
    a, b = [1] * 12 + [0] * 28, [1] * 20 + [0] * 20
    rows = "".join(f"{x},{y}\n" for x, y in zip(["NA", *a], [*b, ""], strict=True))
    workbench = pasted(f"A,B\n{rows}", "Bernoulli")
    assert compare(workbench, how="with B") == {"A": a, "B": b}
    found = workbench.explorer.readouts
    figures = [found["P(B − A > t)"], found["mean of B − A"], *found["95% for B − A"]]
    assert figures == pytest.approx([0.9646, 0.1905, -0.0165, 0.3897], abs=5e-5)


@pytest.mark.parametrize("model", PLANS)
def test_the_reports_code_gives_its_numbers(model, tmp_path):
    values = [0, 1, 1, 0, 1, 1, 1, 0] if model == "Bernoulli" else [1, 3, 3, 2, 1, 2, 2, 3]
    rows = "".join(f"{'xy'[i % 3 == 0]},{value}\n" for i, value in enumerate(values * 3))
    (tmp_path / "a.csv").write_text(text := f"kind,value\n{rows}")
    workbench = pasted("1 2", model)
    upload(workbench.picker, "a.csv", text.encode())
    compare(workbench, how="split by kind")
    for name, control in workbench.explorer.controls.items():
        for stop in (control.stops[0], control.stops[-1]):
            assert (
                workbench.explorer.result_at(workbench.explorer.values | {name: stop}).error is None
            )
    page = BeautifulSoup(workbench.report(workbench.explorer), "html.parser")
    with contextlib.redirect_stdout(io.StringIO()):
        exec(page.pre.text, names := {})
    found, gap = workbench.explorer.readouts, names["gap"]
    assert found["P(B − A > t)"] == pytest.approx(np.mean(gap > 0), abs=0.002)
    ends = np.quantile(gap, [0.025, 0.975])
    assert found["95% for B − A"] == pytest.approx(ends, abs=0.03 * found["sd"])
    assert "B: x, posterior" in page.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("g,x\na,1.5\na,2.5\na,3.1", "fewer than two groups"),
        ("g,x\na,1.5\n,2.5\n,3.1\nb,2.2\n,4.5\n,1.1", "label every row"),
        ("g,x\n" + "".join(f"n{i},{i % 7}.5\n" for i in range(150)), "over 100 labels"),
    ],
)
def test_a_column_that_names_no_groups_is_refused_and_can_be_unchosen(text, cause):
    workbench = pasted(text)
    compare(workbench, how="split by g")
    assert cause in workbench.picker.status and workbench.explorer is None
    assert list(compare(workbench, how="")) == ["x"]


def test_read_column_keeps_rows_in_step_through_a_large_file(tmp_path):
    rows = "".join(f"{'ab'[i % 2]},{i}.5\n" + "\n" * (i == 30_000) for i in range(60_000))
    (file := tmp_path / "a.csv").write_text(f"Group,x\n{rows}")
    assert read_column(file, "x", where=("group", "B")).tolist() == [*np.arange(1.5, 60_000, 2)]
    with pytest.raises(ValueError, match=r"no label 'c'; it has \['a', 'b'\]"):
        read_column(file, "x", where=("group", "c"))
    with pytest.raises(ValueError, match="where must be a heading and a label"):
        read_column(file, "x", where="ab")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (stats.beta(1, 11), stats.beta(3, 9)),
        (stats.beta(0.5, 4), stats.beta(4, 0.5)),
        (stats.t(2, 5, 3), stats.t(2000, 1, 0.001)),
        (stats.t(2, 0, 1), stats.t(2, 9, 1.1)),
        (stats.gamma(0.5), stats.gamma(2, scale=0.5)),
        (stats.invgamma(1.5), stats.invgamma(30, scale=40)),
    ],
)
def test_the_difference_against_adaptive_quadrature(a, b):
    shares = np.array([0.025, 0.4, 0.975])
    for share, d in zip(shares, Difference(a, b).ppf(shares), strict=True):
        exact = integrate.quad(lambda u, d=d: a.sf(b.ppf(u) - d), 0, 1, epsabs=1e-7, limit=200)[0]
        assert exact == pytest.approx(share, abs=1e-5)
