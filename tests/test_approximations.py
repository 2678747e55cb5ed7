import numpy as np
import pytest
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


READINGS = np.array([1.2, 2.9, 1.6, 2.4, 1.9])


def test_a_sum_over_the_data_is_not_taken_for_a_function_of_arrays():
    def log_density(mu):
        return np.sum([-((x - mu) ** 2) / 2 for x in [1.2, 2.9, 1.6]]) - mu**2 / 2

    grid = b.GridPosterior(log_density, np.linspace(-3, 6))
    for fit in [grid, b.variational_gaussian(log_density, 0)]:
        assert (fit.mean(), fit.std()) == pytest.approx((1.425, 0.5), abs=1e-5)


@pytest.mark.parametrize("grid", [UNIT, np.linspace(-5, 5)])
def test_a_bernoulli_sum_for_one_value(grid):
    def log_density(p):
        return np.sum([np.log(p) if x else np.log(1 - p) for x in [1, 1, 0]]) + np.log(p)

    assert b.GridPosterior(log_density, grid).mean() == pytest.approx(4 / 6)


@pytest.mark.parametrize("size", [1, 2, 5, 9, 50, 245])
def test_as_many_places_as_data(size):
    data = np.resize(READINGS, size)
    grid = b.GridPosterior(
        lambda mu: -np.sum((data - mu) ** 2) / 2 - mu**2 / 200, np.linspace(-9, 12)
    )
    exact, places = b.NormalNormal(0, 100, 1).update(data).dist, np.linspace(1, 3, size)
    np.testing.assert_allclose(grid.pdf(places), exact.pdf(places), rtol=1e-7)


def test_a_function_of_arrays_is_still_given_arrays():
    sizes = []
    b.GridPosterior(lambda x: sizes.append(np.size(x)) or -(x**2), np.linspace(-9, 9, 10_000))
    assert len(sizes) < 50


def trend(first, last, degree):
    years = np.arange(first, last + 1.0)
    X = np.vander(years, degree + 1, increasing=True)
    y = 3 + 0.5 * (years - first) + np.sin(years)
    return X, y, lambda beta: -np.sum((y - X @ beta) ** 2) / 2


@pytest.mark.parametrize("design", [(2000, 2020, 2), (2000, 2020, 1), (1950, 2020, 2), (0, 20, 4)])
def test_laplace_along_a_narrow_ridge(design):
    X, y, log_density = trend(*design)
    q, r = np.linalg.qr(X)
    sds = np.linalg.norm(np.linalg.inv(r), axis=1)
    fit = b.laplace_approximation(log_density, np.zeros(len(r)))
    np.testing.assert_allclose(np.sqrt(np.diag(fit.cov)), sds, rtol=1e-4)
    np.testing.assert_allclose((fit.mean - np.linalg.solve(r, q.T @ y)) / sds, 0, atol=1e-4)


@pytest.mark.parametrize(
    ("log_density", "start"),
    [
        (lambda t: -np.logaddexp(0, -t), 0),
        (lambda t: 5 - np.exp(t), 1),
        (lambda t: 1e4 - 1 / (1 + t * t), 1),
        (lambda t: -np.logaddexp(0, -t[0]) - t[1] ** 2, [0, 1]),
        (lambda t: -np.logaddexp(0, t[1] - t[0]) - (t[0] + t[1]) ** 2, [0, 1]),
        (lambda t: -((t[0] + t[1]) ** 2), [0, 1]),
        (trend(2000, 2020, 3)[2], [0, 0, 0, 0]),
    ],
)
def test_laplace_refuses_plateaus_and_ridges_with_no_end(log_density, start):
    with pytest.raises(ValueError, match="log_density has no|too strongly correlated"):
        b.laplace_approximation(log_density, start)


def test_a_log_density_may_take_one_value_at_a_time():
    data = np.array([1.0, 2.0, 6.0])
    posterior = b.GridPosterior(lambda m: -np.sum((data - m) ** 2) / 2, np.linspace(-2, 8))
    assert (posterior.mean(), posterior.var()) == pytest.approx((3, 1 / 3))
