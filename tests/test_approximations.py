import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayesnb as b

UNIT = np.linspace(0, 1, 51)


@pytest.mark.parametrize(
    ("dist", "grid"),
    [
        (stats.beta(8, 4), UNIT),
        (stats.beta(0.5, 0.5), UNIT),
        (stats.beta(1e7, 2e7), UNIT),
        (stats.norm(0.4, 1e-7), UNIT),
        (stats.laplace(0.123, 0.01), 2 * UNIT - 1),
        (stats.uniform(0.123, 0.5), UNIT),
        (stats.norm(1e9, 1), 1e9 + 40 * (UNIT - 0.5)),
    ],
)
def test_grid_matches_closed_forms(dist, grid):
    posterior = b.GridPosterior(lambda x: dist.logpdf(x) - 5000, grid)
    close = {"atol": 1e-6 * dist.std(), "rtol": 0}
    assert posterior.log_evidence == pytest.approx(-5000, abs=1e-6)
    np.testing.assert_allclose(
        [posterior.mean(), posterior.std()], [dist.mean(), dist.std()], **close
    )
    np.testing.assert_allclose(b.credible_interval(posterior), b.credible_interval(dist), **close)
    np.testing.assert_allclose(b.hpd(posterior), b.hpd(dist), **close)


def test_grid_refuses_to_cut_off_mass_unless_the_bound_is_real():
    with pytest.raises(ValueError, match="cuts off about 15.9% of the mass, mostly above 1"):
        b.GridPosterior(stats.norm.logpdf, np.linspace(-9, 1))
    with pytest.raises(ValueError, match="cuts off"):
        b.GridPosterior(np.zeros_like, UNIT)
    half = b.GridPosterior(stats.norm.logpdf, np.linspace(0, 9), support=(0, np.inf))
    assert half.mean() == pytest.approx(stats.halfnorm.mean())


def test_grid_reports_an_undefined_mean_and_a_misshapen_density():
    with pytest.raises(b.Undefined):
        b.GridPosterior(stats.cauchy.logpdf, np.linspace(-1e7, 1e7)).mean()
    with pytest.raises(ValueError, match="must give one number"):
        b.GridPosterior(lambda x: [x, x], UNIT)


@pytest.mark.parametrize("fit", [b.laplace_approximation, b.variational_gaussian])
@pytest.mark.parametrize(("mean", "sd"), [(2, 0.5), (1e9, 3), (1e-6, 1e-9), (-4e4, 1e5)])
def test_gaussian_fits_are_exact_on_a_gaussian(fit, mean, sd):
    found = fit(stats.norm(mean, sd).logpdf, 0)
    assert found.mean() == pytest.approx(mean, abs=1e-4 * sd)
    assert found.std() == pytest.approx(sd, rel=1e-4)


def test_fits_on_skewed_densities():
    below_zero = b.laplace_approximation(stats.beta(2, 10).logpdf, 0.5).cdf(0)
    assert below_zero == pytest.approx(0.1459, abs=5e-5)
    # For the log of a Gamma(a) variable the ELBO has a closed-form maximum.
    fit = b.variational_gaussian(lambda x: 3 * x - np.exp(x), 0)
    assert (fit.mean(), fit.var()) == pytest.approx((np.log(3) - 1 / 6, 1 / 3), rel=1e-4)


@pytest.mark.parametrize(
    ("fit", "log_density", "message"),
    [
        (b.laplace_approximation, stats.beta(1, 11).logpdf, "no rounded peak"),
        (b.laplace_approximation, stats.laplace.logpdf, "no rounded peak"),
        (b.laplace_approximation, lambda x: x, "no (rounded )?peak"),
        (b.laplace_approximation, lambda x: 0 * x, "no peak"),
        (b.laplace_approximation, stats.uniform(3, 1).logpdf, "at start"),
        (b.variational_gaussian, stats.beta(2, 10).logpdf, "logit"),
    ],
)
def test_fits_refuse_what_they_cannot_do(fit, log_density, message):
    with pytest.raises(ValueError, match=message):
        fit(log_density, 0.5)


@pytest.mark.parametrize(("step", "rate"), [(0.1, 0.968), (2.4, 0.442), (20, 0.064)])
def test_metropolis_acceptance(step, rate):
    chain = b.metropolis(lambda x: -x * x / 2, 0, step, 100_000)
    assert chain.acceptance == pytest.approx(rate, abs=0.005)


def test_metropolis_samples_a_bounded_density_and_is_seeded():
    def run(draws, seed):
        return b.metropolis(
            lambda x: 7 * np.log(x) + 3 * np.log(1 - x), 0.5, 0.3, draws, seed
        ).draws

    assert stats.kstest(run(40_000, 1), stats.beta(8, 4).cdf).statistic < 0.02
    assert (run(50, 1) == run(100, 1)[:50]).all()
    assert (run(50, 1) != run(50, 2)).any()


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


@pytest.mark.parametrize("start", [-8, -6, -4, -2, 2, 4, 6, 8])
@pytest.mark.parametrize("d", [1.25, 1.5, 2, 3, 8])
def test_laplace_takes_the_peak_on_its_own_side(d, start):
    fit = b.laplace_approximation(lambda m: -np.log1p((m - d) ** 2) - np.log1p((m + d) ** 2), start)
    assert fit.mean() == pytest.approx(np.sign(start) * np.sqrt(d**2 - 1), abs=1e-6)


def test_laplace_does_not_stride_to_a_higher_peak():
    def log_density(m):
        return np.logaddexp(-((m - 1000) ** 2) / 2, 1 - (m - 1050) ** 2 / 2)

    assert b.laplace_approximation(log_density, 999).mean() == pytest.approx(1000)


@pytest.mark.parametrize("sds", [np.array([1e3, 1e-3]), np.geomspace(0.1, 10, 20)])
def test_laplace_on_correlated_parameters_in_any_units(sds):
    correlation = (np.eye(len(sds)) + 1) / 2
    precision = np.linalg.inv(correlation)
    fit = b.laplace_approximation(lambda t: -(t / sds) @ precision @ (t / sds) / 2, sds)
    np.testing.assert_allclose(fit.mean / sds, 0, atol=1e-4)
    np.testing.assert_allclose(fit.cov / np.outer(sds, sds), correlation, atol=1e-6)


@pytest.mark.parametrize(
    ("log_density", "start", "mean", "sd"),
    [
        (lambda z: 0.01 * z - np.exp(z), 1, np.log(0.01) - 50, 10),
        (lambda m: -((m - 1e9) ** 2) / 2e-6, 1e9 + 1, 1e9, 1e-3),
    ],
)
def test_variational_fit_converges_on_hard_targets(log_density, start, mean, sd):
    fit = b.variational_gaussian(log_density, start)
    np.testing.assert_allclose([fit.mean(), fit.std()], [mean, sd], rtol=0, atol=0.01 * sd)


@pytest.mark.parametrize(
    "improper", [lambda z: -np.logaddexp(0, -z), lambda z: -np.log1p(z * z) / 3]
)
def test_variational_fit_refuses_infinite_mass(improper):
    with pytest.raises(ValueError, match="log_density has no peak"):
        b.variational_gaussian(improper, 1)


def test_a_log_density_may_take_one_value_at_a_time():
    data = np.array([1.0, 2.0, 6.0])
    posterior = b.GridPosterior(lambda m: -np.sum((data - m) ** 2) / 2, np.linspace(-2, 8))
    assert (posterior.mean(), posterior.var()) == pytest.approx((3, 1 / 3))


def test_ridge_keeps_a_nearly_collinear_column():
    years = np.c_[np.ones(5), 1e9 + np.arange(5)]
    assert b.ridge_map(years, np.arange(5), 1e30, 1)[1] == pytest.approx(1, rel=1e-5)
