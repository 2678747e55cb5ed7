import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayesnb as b


def test_laplace_prior_has_a_dead_zone():
    assert [b.map_mu_laplace([0.5] * 4, 0, scale, 1) for scale in (0.4, 0.5, 1)] == [0, 0, 0.25]
    assert b.map_mu_laplace([-3], 1, 1, 2) == -1
    assert b.map_mu_laplace([], 1, 1, 2) == 1


@given(st.integers(1, 40), st.integers(1, 12), st.floats(-2, 3), st.integers(0, 999))
def test_regression_maps_meet_their_optimality_conditions(n, p, log_width, seed):
    rng, width = np.random.default_rng(seed), 10**log_width
    X = (rng.normal(size=(n, p)) + 5 * rng.normal(size=(n, 1))) * 10 ** rng.uniform(-1, 1, p)
    y = X[:, 0] + rng.normal(size=n)
    ridge, lasso = b.ridge_map(X, y, width, 2), b.lasso_map(X, y, width, 2)
    np.testing.assert_allclose(X.T @ (y - X @ ridge) / 2, ridge / width, atol=1e-7)
    pull = X.T @ (y - X @ lasso) / 2 * width
    np.testing.assert_allclose(pull[lasso != 0], np.sign(lasso[lasso != 0]), atol=1e-5)
    assert (np.abs(pull[lasso == 0]) <= 1 + 1e-5).all()


def test_ridge_keeps_a_nearly_collinear_column():
    years = np.c_[np.ones(5), 1e9 + np.arange(5)]
    assert b.ridge_map(years, np.arange(5), 1e30, 1)[1] == pytest.approx(1, rel=1e-5)
