"""NormalLinear: the laws of the other models, and designs on which the textbook inverse fails."""

import math
import tracemalloc
from dataclasses import FrozenInstanceError, replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bayesnb import NormalLinear, NormalNormal, ridge_map

experiments = given(width=st.integers(1, 6), n=st.integers(0, 12), seed=st.integers(0, 2**32))
LINE = np.array([[1, -1], [1, 0], [1, 1], [1, 2]]), [0.1, 0.9, 2.2, 2.8]
YEARS, RNG = np.arange(2000.0, 2021), np.random.default_rng(0)
HARD = {
    "a year and its square": (np.vander(YEARS, 3), 1e12),
    "equal columns": (np.outer(YEARS - 2005, [1, 1, 2]), 1e14),
    "units far apart": (RNG.normal(size=(21, 3)) * [1e-9, 1, 1e9], 1e16),
    "more columns than rows": (RNG.normal(size=(3, 7)), 1e12),
    "a column of zeros": (np.outer(YEARS, [1, 0]), 1),
}


def simulate(width, n, seed):
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(width, width + 2))
    prior = NormalLinear(rng.normal(size=width), root @ root.T, rng.uniform(0.1, 3))
    X = rng.normal(size=(n, width))
    return prior, X, X @ prior.mu + rng.normal(size=n), rng


@experiments
def test_bayes_theorem_holds_at_every_parameter_value(width, n, seed):
    prior, X, y, rng = simulate(width, n, seed)
    beta = rng.normal(size=width)
    log_likelihood = stats.norm(X @ beta, prior.noise_var**0.5).logpdf(y).sum()
    gap = prior.update(X, y).dist.logpdf(beta) - prior.dist.logpdf(beta) - log_likelihood
    assert gap == pytest.approx(-prior.log_evidence(X, y), abs=1e-8)


@experiments
def test_sequential_equals_batch_in_any_order(width, n, seed):
    prior, X, y, rng = simulate(width, n, seed)
    belief, evidence = prior, 0
    for row in rng.permutation(n):
        evidence += belief.predictive(X[[row]]).logpdf(y[row]).item()
        belief = belief.update(X[[row]], y[[row]])
    np.testing.assert_allclose(belief.mu, prior.update(X, y).mu, atol=1e-10)
    np.testing.assert_allclose(belief.cov, prior.update(X, y).cov, atol=1e-10)
    assert evidence == pytest.approx(prior.log_evidence(X, y), abs=1e-8)


@experiments
def test_mode_beats_its_neighbours(width, n, seed):
    prior, X, y, _ = simulate(width, n, seed)
    mode, dist = (posterior := prior.update(X, y)).mode(), posterior.dist
    for nudge in 1e-4 * np.vstack([np.eye(width), -np.eye(width)]):
        assert dist.logpdf(mode) > dist.logpdf(mode + nudge)


def test_predictive_is_the_likelihood_averaged_over_the_belief():
    prior, X, y, rng = simulate(3, 4, seed=1)
    belief = prior.update(X[1:], y[1:])
    centres = belief.dist.rvs(4000, random_state=rng) @ X[0]
    heights = stats.norm(centres, prior.noise_var**0.5).pdf(y[0])
    expected = belief.predictive(X).pdf(y)[0]
    assert heights.mean() == pytest.approx(expected, abs=4 * stats.sem(heights))


def test_it_is_immutable_and_unmoved_by_no_data():
    prior = NormalLinear([0, 0], np.eye(2), 1)
    assert prior.update([], []) == prior
    assert prior.log_evidence([], []) == 0
    with pytest.raises(FrozenInstanceError):
        prior.mu = 1
    widened = replace(prior.update(*LINE), mu=[0, 0], cov=4 * np.eye(2))
    assert widened.predictive([[1, 0]]).var() == pytest.approx(5)


@given(width=st.integers(1, 9), n=st.integers(1, 12), s20=st.floats(0.01, 100))
def test_its_mean_is_the_ridge_map(width, n, s20):
    _, X, y, _ = simulate(width, n, seed=n)
    posterior = NormalLinear(np.zeros(width), s20 * np.eye(width), 0.7).update(X, y)
    np.testing.assert_allclose(posterior.mu, ridge_map(X, y, s20, 0.7), atol=1e-10)


def test_a_column_of_ones_gives_the_gaussian_mean():
    data, ones = [1.2, 2.9, 1.6], np.ones((3, 1))
    line, mean = NormalLinear([-1], [[0.5]], 2), NormalNormal(-1, 0.5, 2)
    after, expected = line.update(ones, data), mean.update(data)
    assert (after.mu.item(), after.cov.item()) == pytest.approx((expected.mu, expected.var))
    assert line.log_evidence(ones, data) == pytest.approx(mean.log_evidence(data))


def test_the_four_points_of_lesson_11():
    posterior = NormalLinear([0, 0], np.eye(2), 0.25).update(*LINE)
    np.testing.assert_allclose(posterior.mu, [353.6 / 361, 331.6 / 361])
    np.testing.assert_allclose(posterior.cov, np.array([[25, -8], [-8, 17]]) / 361)
    assert posterior.predictive([[1, 4]]).std() == pytest.approx(0.9463, abs=5e-5)


def exactly(X, y, s20):
    """In fractions, one row at a time: the mean, the covariance and the log evidence."""
    fractions = np.vectorize(Fraction, otypes=[object])
    mu, cov, evidence = fractions(np.zeros(X.shape[1])), fractions(s20 * np.eye(X.shape[1])), 0
    for x, seen in zip(fractions(X), fractions(y), strict=True):
        gain, error = cov @ x, seen - x @ mu
        variance = x @ gain + 1
        evidence -= (math.log(2 * math.pi * variance) + error**2 / variance) / 2
        mu, cov = mu + gain * error / variance, cov - np.outer(gain, gain) / variance
    return mu, cov, evidence, fractions(X)


@pytest.mark.parametrize(("X", "s20"), HARD.values(), ids=HARD)
@pytest.mark.parametrize("pieces", [1, 3])
def test_hard_designs_against_exact_arithmetic(X, s20, pieces):
    y = np.random.default_rng(1).normal(size=len(X))
    belief, evidence = NormalLinear(np.zeros(X.shape[1]), s20 * np.eye(X.shape[1]), 1), 0
    for rows in np.array_split(np.arange(len(X)), pieces):
        evidence += belief.log_evidence(X[rows], y[rows])
        belief = belief.update(X[rows], y[rows])
    mu, cov, log_evidence, rows = exactly(X, y, s20)
    sds = np.sqrt(np.diag(cov).astype(float))
    np.testing.assert_allclose(belief.mu / sds, mu.astype(float) / sds, atol=1e-5)
    np.testing.assert_allclose(np.sqrt(np.diag(belief.cov)), sds, rtol=1e-6)
    assert evidence == pytest.approx(log_evidence, abs=1e-5)
    forecast = belief.predictive(X)
    np.testing.assert_allclose(forecast.mean(), (rows @ mu).astype(float), atol=1e-5)
    np.testing.assert_allclose(forecast.var(), [float(x @ cov @ x + 1) for x in rows], rtol=1e-6)


def test_a_million_rows_need_little_memory_beyond_their_own():
    X = np.random.default_rng(0).normal(size=(10**6, 4))
    y = X @ [1, 2, 3, 4]
    tracemalloc.start()
    posterior = NormalLinear(np.zeros(4), np.eye(4), 1).update(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert posterior.mu == pytest.approx([1, 2, 3, 4], abs=1e-4)
    assert peak < X.nbytes / 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: NormalLinear([0, 0], [[1, 2], [2, 1]], 1), "cov must be positive definite"),
        (lambda m: NormalLinear([0, 0], np.eye(3), 1), "cov must be 2 by 2"),
        (lambda m: NormalLinear([0, 0], [1, 1], 1), "cov must be a square matrix"),
        (lambda m: NormalLinear([0, 0], np.eye(2), 0), "noise_var must be positive"),
        (lambda m: m.update([[1, 2, 3]], [1]), "X has 3 columns"),
        (lambda m: m.update([[1, 2]], [1, 2]), "one row for each of the 2 in y"),
        (lambda m: m.update([[1, 2]], [np.nan]), "y holds nan"),
        (lambda m: m.predictive([1, 2]), "give a list of rows"),
        (lambda m: m.update(pd.DataFrame(np.eye(2)), pd.Series([1, 2])[::-1]), "different orders"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(NormalLinear([0, 0], np.eye(2), 1))
