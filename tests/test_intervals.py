import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from bayesnb import BetaBernoulli, NormalInverseGamma, Undefined, credible_interval, hpd, modes
from bayesnb.numerics.one_peak import ONE_PEAK
from bayesnb.numerics.waterline import DensityTable


def normals(means, sds, weights=None):
    parts = [stats.Normal(mu=m, sigma=s) for m, s in zip(means, sds, strict=True)]
    return stats.Mixture(parts, weights=weights)


shape, place = st.floats(0.3, 60), st.floats(-30, 30)
width = st.floats(-3, 1).map(lambda power: 10**power)
three = {"min_size": 3, "max_size": 3}
distributions = {
    "beta": st.builds(stats.beta, shape, shape),
    "gamma": st.builds(stats.gamma, shape, st.just(0), width),
    "invgamma": st.builds(stats.invgamma, shape),
    "t": st.builds(stats.t, shape, place, width),
    "lognorm": st.builds(stats.lognorm, st.floats(0.05, 2)),
    "dweibull": st.builds(stats.dweibull, st.floats(1.5, 6)),
    "mixture": st.builds(normals, st.lists(place, **three), st.lists(width, **three)),
}


@pytest.mark.parametrize("kind", distributions)
@given(data=st.data(), mass=st.floats(0.05, 0.995))
def test_hpd_laws(kind, data, mass):
    dist = data.draw(distributions[kind])
    region = hpd(dist, mass)
    ends = np.ravel(region)
    assert (np.diff(ends) > 0).all()
    assert np.diff(dist.cdf(ends))[::2].sum() == pytest.approx(mass, abs=1e-7)
    inner = ends[np.abs(ends[:, None] - dist.support()).min(axis=1) > 1e-9]
    np.testing.assert_allclose(dist.pdf(inner), region.level, rtol=1e-5)
    low, high = credible_interval(dist, mass)
    assert region.length <= (high - low) * (1 + 1e-7)
    probes = np.linspace(*credible_interval(dist, 0.9999), 3001)
    inside = np.searchsorted(ends, probes) % 2 == 1
    assert (dist.pdf(probes[inside]) >= region.level * (1 - 1e-5)).all()
    assert (dist.pdf(probes[~inside]) <= region.level * (1 + 1e-5)).all()


@pytest.mark.parametrize(
    "dist", [stats.beta(8, 4), stats.gamma(1.5), stats.invgamma(0.7), stats.t(1), stats.gamma(3e7)]
)
def test_quick_and_general_routes_agree(dist):
    intervals, level = DensityTable(dist).region(0.9)
    np.testing.assert_allclose(intervals, hpd(dist, 0.9), atol=1e-6 * hpd(dist, 0.9).length, rtol=0)
    assert level == pytest.approx(hpd(dist, 0.9).level, rel=1e-5)


@pytest.mark.parametrize(("loc", "scale"), [(1e9, 1), (0, 1e-12), (-5e20, 1e18)])
def test_any_location_and_scale(loc, scale):
    for standard, moved in [
        (stats.skewnorm(4), stats.skewnorm(4, loc=loc, scale=scale)),
        (normals([0, 6], [1, 2]), normals([loc, loc + 6 * scale], [scale, 2 * scale])),
    ]:
        back = (np.array(hpd(moved, 0.8)) - loc) / scale
        np.testing.assert_allclose(back, hpd(standard, 0.8), atol=1e-6, rtol=0)


@pytest.mark.parametrize(
    ("dist", "expected"),
    [
        (stats.uniform(2, 10), [(2.5, 11.5)]),
        (stats.beta(1, 1), [(0.05, 0.95)]),
        (stats.expon(), [(0, np.log(10))]),
        (stats.beta(11, 1), [(0.1 ** (1 / 11), 1)]),
        (stats.rv_histogram(([1, 6, 0, 3], range(5)), density=False), [(1, 2), (3, 4)]),
        (stats.rv_histogram(([2, 8], range(3)), density=False), [(0.5, 2)]),
        (stats.Mixture([stats.Uniform(a=0, b=1), stats.Uniform(a=5, b=9)]), [(0, 1), (5.4, 8.6)]),
        (stats.Normal(mu=0, sigma=1), [stats.norm.interval(0.9)]),
    ],
)
def test_flat_monotone_and_stepped_densities(dist, expected):
    np.testing.assert_allclose(hpd(dist, 0.9), expected, atol=1e-7)


def test_a_thin_spike_beside_a_wide_hump():
    assert len(hpd(normals([0, 500], [100, 1e-4], [0.999, 0.001]))) == 2


def test_the_region_splits_exactly_when_the_level_passes_the_dip():
    dist = normals([0, 4], [1, 1.5], [0.6, 0.4])
    dip = optimize.minimize_scalar(dist.pdf, (1, 2.5, 4)).fun
    ends = [optimize.brentq(lambda x: dist.pdf(x) - dip, *span) for span in [(-5, 0), (4, 9)]]
    critical = np.diff(dist.cdf(ends)).item()
    assert (len(hpd(dist, critical - 1e-5)), len(hpd(dist, critical + 1e-5))) == (2, 1)


@pytest.mark.parametrize("gap", [0.55, 0.8, 1.3])
def test_a_symmetric_dip_is_not_taken_for_a_plateau(gap):
    dist = normals([-gap, gap], [0.5, 0.5])
    for mass in np.arange(1, 100) / 100:
        region = hpd(dist, mass)
        np.testing.assert_allclose(dist.pdf(np.ravel(region)), region.level, rtol=1e-8)
        np.testing.assert_allclose(np.ravel(region), -np.ravel(region)[::-1], atol=1e-7)


def test_a_region_beyond_floating_point_is_refused():
    with pytest.raises(ValueError, match="beyond floating point"):
        hpd(stats.invgamma(0.001))


@pytest.mark.parametrize("summary", [hpd, credible_interval])
@pytest.mark.parametrize("beta", [1e-3, 1e-30])
def test_an_interval_holds_its_mass_or_is_refused(summary, beta):
    for name in ("mu", "sigma2"):
        with pytest.raises(ValueError, match="beyond floating point"):
            summary(NormalInverseGamma(0, 1, 0.001, beta).marginal(name))
    heavy = NormalInverseGamma(0, 1, 0.01, beta).marginal("mu")
    assert np.diff(heavy.cdf(np.ravel(summary(heavy)))) == pytest.approx(0.95)


@pytest.mark.parametrize("size", [1e9, 1e11, 1e13, 1e15])
def test_hpd_of_huge_shapes_is_the_normal_one(size):
    for dist in (stats.gamma(size), stats.invgamma(size), stats.beta(1e9, 3e9)):
        ends = (np.ravel(hpd(dist)) - dist.mean()) / dist.std()
        np.testing.assert_allclose(ends, [-1.959964, 1.959964], atol=1e-4)


@pytest.mark.parametrize("summary", [hpd, credible_interval])
def test_quantiles_that_scipy_gets_wrong_are_refused(summary):
    with pytest.raises(ValueError, match="beyond floating point"):
        summary(stats.beta(1e17, 3e17))


def test_modes():
    assert modes(stats.gamma(3)) == pytest.approx([2])
    assert modes(stats.gamma(1e9)) == pytest.approx([1e9 - 1], abs=0.01 * 1e9**0.5)
    assert modes(stats.expon()) == pytest.approx([0], abs=1e-9)
    with pytest.raises(Undefined):
        modes(stats.uniform())


@pytest.mark.parametrize("summary", [hpd, credible_interval])
@pytest.mark.parametrize(
    ("dist", "mass", "message"),
    [
        (stats.norm(), 95, "mass .* write 95% as 0.95"),
        (stats.poisson(3), 0.9, "dist must be a continuous"),
        (BetaBernoulli(1, 1), 0.9, "pass model.dist"),
        (stats.gamma, 0.9, "frozen"),
        (stats.norm(0, -1), 0.9, "dist"),
        (stats.gamma(-1), 0.9, "dist"),
        (stats.norm([0, 1]), 0.9, "dist"),
    ],
)
def test_bad_input(summary, dist, mass, message):
    with pytest.raises(ValueError, match=message):
        summary(dist, mass)


@pytest.mark.parametrize("mass", [0.05, 0.5, 0.95, 0.999])
@pytest.mark.parametrize("shape", [0.4, 1, 1.01, 3, 40])
@pytest.mark.parametrize("name", sorted(ONE_PEAK))
def test_short_cuts_agree_with_the_general_method(name, shape, mass):
    family = getattr(stats, name)
    shapes = {"triang": [min(shape / 3, 1)], "truncnorm": [shape - 3, shape - 1]}
    shapes |= {"lognorm": [min(shape, 3)]}
    dist = family(*shapes.get(name, [shape] * family.numargs))
    region, (general, level) = hpd(dist, mass), DensityTable(dist).region(mass)
    np.testing.assert_allclose(region, general, rtol=0, atol=1e-6 * region.length)
    assert region.level == pytest.approx(level, rel=1e-5)
