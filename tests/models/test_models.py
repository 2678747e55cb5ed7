import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import bayesnb as b

NIW = b.NormalInverseWishart([0, 0], 1, 3, np.eye(2))
X = np.linspace(-3, 5, 9)


@pytest.mark.parametrize(
    ("n", "printed"), [(10, "1.8534 3.0869"), (100, "1.8357 2.2275"), (1000, "1.9355 2.0594")]
)
def test_printed_intervals(n, printed):
    data = stats.norm(2, 1).rvs(n, random_state=12345)
    low, high = b.credible_interval(b.NormalNormal(0, 10, 1).update(data).dist)
    assert f"{low:.4f} {high:.4f}" == printed


@pytest.mark.parametrize(
    "data",
    [[1, 0, 1], (True, False, True), np.int8([1, 0, 1]), pd.Series([1, 0, 1], dtype="Int64"),
     pd.Series([1.0, 0, 1], index=[7, 8, 9]), pd.DataFrame({"x": [1, 0, 1]})],
)  # fmt: skip
def test_any_one_column_container(data):
    assert b.mle_mu(data) == pytest.approx(2 / 3)
    assert b.BetaBernoulli(1, 1).update(data) == b.BetaBernoulli(3, 2)


def test_small_integer_types_do_not_overflow():
    data = np.full(1000, 30000, dtype=np.int16)
    assert b.GammaPoisson(1, 1).update(data).shape == 30_000_001
    assert b.InverseGammaNormal(1, 1, -30000).update(data).beta == 1 + 500 * 60000**2


def test_niw_is_stable_far_from_the_origin():
    rows = np.random.default_rng(0).integers(-8, 8, (100_000, 2)) / 4
    far = b.NormalInverseWishart([1e9, 1e9], 1, 3, np.eye(2)).update(rows + 1e9)
    np.testing.assert_allclose(far.psi, NIW.update(rows).psi, rtol=1e-9)
    np.testing.assert_allclose(far.mu - 1e9, NIW.update(rows).mu, atol=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: b.mle_mu(pd.Series([1, np.nan])), "xi holds nan at index 1: drop"),
        (lambda: b.mle_mu([1, None]), "xi holds nan"),
        (lambda: b.mle_mu([1, pd.NA]), "xi .* missing"),
        (lambda: b.mle_mu([1, np.inf]), "xi holds inf"),
        (lambda: b.mle_mu(np.ma.array([1, 2], mask=[0, 1])), "xi has missing"),
        (lambda: b.mle_mu([[1, 2, 3]]), "xi has several columns"),
        (lambda: b.mle_mu(pd.DataFrame({"id": [1, 2], "x": [3, 4]})), "xi has several columns"),
        (lambda: b.mle_mu(["1", "2"]), "xi must be .* numbers"),
        (lambda: b.map_mu([1], 0, -1, 1), "s20 must be positive"),
        (lambda: b.map_mu([1], 0, 1, 0), "s2 must be positive"),
        (lambda: b.prior_mu(X, np.nan, 1), "mu0 must be a finite"),
        (lambda: b.prior_mu([0, np.nan], 0, 1), "x holds nan"),
        (lambda: b.NormalNormal(0, 1, np.inf), "noise_var must be a finite"),
        (lambda: b.BetaBernoulli(1, 1).update([1, 2]), "data holds 2 .* failure 0 and success 1"),
        (lambda: b.BetaBernoulli(1, 1).update_summary(10, 12), r"successes \(12\) cannot exceed"),
        (lambda: b.GammaPoisson(1, 1).update([1.5]), "data holds 1.5 .* whole number"),
        (lambda: b.GammaPoisson(1, 1).update([-1]), "data holds -1 .* negative"),
        (lambda: b.GammaPoisson(1, 1).update([1, 2], exposure=[1]), "exposure has 1 entries"),
        (lambda: b.GammaPoisson(1, 1).update([1], exposure=0), "exposure holds 0"),
        (lambda: b.GammaExponential(1, 1).update([-1]), "data holds -1"),
        (lambda: b.DirichletCategorical([1, 1]).update([2]), "categories are 0 to 1"),
        (lambda: b.DirichletCategorical([1, 1]).update_summary([1, 2, 3]), "counts has 3"),
        (lambda: b.NormalInverseGamma(0, 1, 1, 1).update_summary(1, 0, 4), "squares must be 0"),
        (lambda: b.NormalInverseWishart([0, 0], 1, 3, [[1, 2], [2, 1]]), "psi .* definite"),
        (lambda: b.NormalInverseWishart([0, 0], 1, 3, [[1, 0], [0.5, 1]]), "psi .* symmetric"),
        (lambda: b.NormalInverseWishart([0, 0], 1, 1, np.eye(2)), "nu must exceed 1"),
        (lambda: NIW.update([[1, 2, 3]]), "data has shape .* width 2"),
        (lambda: NIW.update([[1, 2], [3]]), "data has rows of unequal width"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: b.mle_mu([]),
        lambda: b.map_mu([], 0, np.inf, 1),
        lambda: b.NormalNormal(0, np.inf, 1).dist,
        b.BetaBernoulli(1, 1).mode,
        b.BetaBernoulli(0.5, 0.7).mode,
        b.DirichletCategorical([0.5, 2, 2]).mode,
        NIW.mean_covariance,
    ],
)
def test_undefined_quantities_say_so(call):
    with pytest.raises(b.Undefined):
        call()


def test_labelled_counts_go_by_their_labels():
    prior, counts = b.DirichletCategorical([1, 1, 1]), pd.Series([2] * 5 + [0, 1, 1]).value_counts()
    assert prior.update_summary(counts).alpha.tolist() == [2, 3, 6]
    assert prior.update_summary(counts.to_frame()).alpha.tolist() == [2, 3, 6]
    assert prior.update_summary(counts.drop(1)).alpha.tolist() == [2, 1, 6]
    assert b.DirichletCategorical(counts).alpha.tolist() == [1, 2, 5]
    named = counts.rename({0: "a", 1: "b", 2: "c"})
    assert prior.update_summary(named.sort_index()).alpha.tolist() == [2, 3, 6]
    with pytest.raises(ValueError, match=r"counts is labelled \['c', 'b', 'a'\]"):
        prior.update_summary(named)


def test_rows_labelled_in_another_order_are_not_paired_by_position():
    first = pd.Series([1, 2, 3])
    with pytest.raises(ValueError, match="data and exposure have the same row labels"):
        b.GammaPoisson(1, 1).log_evidence(first, exposure=first[::-1])
    with pytest.raises(ValueError, match="X and y have the same row labels"):
        b.ridge_map(first.to_frame(), first[::-1], 1, 1)


@pytest.mark.parametrize("s", [1e11, 1e15, 1e30])
def test_a_firm_priors_evidence_is_the_likelihood_at_its_mean(s):
    x = np.array([0, 1, 2, 1, 1, 0])
    rows, normal = x.reshape(3, 2), stats.norm(1, 2**0.5)
    for prior, data, likelihood in [
        (b.BetaBernoulli(s, s), [0, 1] * 10, 20 * np.log(0.5)),
        (b.DirichletCategorical([s, 2 * s, s]), x, np.log([0.25, 0.5, 0.25])[x]),
        (b.GammaPoisson(3 * s, s), x, stats.poisson(3).logpmf(x)),
        (b.GammaExponential(3 * s, s), x, stats.expon(0, 1 / 3).logpdf(x)),
        (b.InverseGammaNormal(s, 2 * s, 1), x, normal.logpdf(x)),
        (b.NormalInverseGamma(1, s, s, 2 * s), x, normal.logpdf(x)),
        (b.NormalInverseWishart([1, 1], s, s, 2 * s * np.eye(2)), rows, normal.logpdf(x)),
        (b.NormalNormal(1, 1 / s, 2), x, normal.logpdf(x)),
    ]:
        assert prior.log_evidence(data) == pytest.approx(np.sum(likelihood), abs=1e-8), prior


@pytest.mark.parametrize("s", [3, 99, 100, 1e4, 1e7])
def test_the_evidence_of_one_toss_at_any_strength(s):
    assert b.BetaBernoulli(s, 2 * s).log_evidence([1]) == pytest.approx(np.log(1 / 3), abs=1e-12)


@pytest.mark.parametrize("prior", [b.BetaBernoulli(1e15, 1e15), b.GammaPoisson(3e15, 1e15)])
def test_a_predictive_that_would_lose_its_digits_is_refused(prior):
    with pytest.raises(ValueError, match="loses its digits"):
        prior.predictive()


def test_modes_on_the_boundary():
    pairs = [(1, 3), (0.5, 1), (4, 1), (2, 0.5)]
    assert [b.BetaBernoulli(*pair).mode() for pair in pairs] == [0, 0, 1, 1]
    assert b.DirichletCategorical([7, 4, 1]).mode() == pytest.approx([2 / 3, 1 / 3, 0])


def test_models_show_as_mathematics():
    assert str(b.BetaBernoulli(8, 4)) == "Beta(α = 8, β = 4)"
    assert r"\alpha = 8,\ \beta = 4" in b.BetaBernoulli(8, 4)._repr_latex_()
    assert r"\Psi = \begin{pmatrix}1 & 0 \\ 0 & 1\end{pmatrix}" in NIW._repr_latex_()


@pytest.mark.parametrize("dtype", [bool, np.int8, float])
@pytest.mark.parametrize(
    "model",
    [b.NormalNormal(0, 1, 1), b.BetaBernoulli(1, 1), b.GammaPoisson(1, 1), b.GammaExponential(1, 1),
     b.InverseGammaNormal(1, 1, 0), b.NormalInverseGamma(0, 1, 1, 1),
     b.DirichletCategorical([1, 1]), NIW],
)  # fmt: skip
def test_updates_make_no_copy_of_large_data(model, dtype):
    data = np.ones((2_000_000, 2) if model is NIW else 4_000_000, dtype=dtype)
    tracemalloc.start()
    model.update(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < data.nbytes


def test_the_mathematics_loads_no_plotting_library():
    script = "import sys, bayesnb; print({'bokeh', 'panel', 'holoviews'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_niw_with_data_far_from_the_prior_mean():
    prior = b.NormalInverseWishart([0, 0], 1, 4, np.eye(2))
    data = np.random.default_rng(0).normal(size=(5, 2)) + 1e9
    # Turning the data by 45 degrees puts the whole gap on one axis.
    turned = (data - 1e9) @ np.array([[1, 1], [1, -1]]) / 2**0.5 + [2**0.5 * 1e9, 0]
    assert prior.log_evidence(data) == pytest.approx(prior.log_evidence(turned), abs=1e-4)
    assert prior.log_evidence(data) == pytest.approx(-194.43, abs=0.005)
