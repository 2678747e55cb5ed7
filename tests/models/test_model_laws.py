"""Laws that all eight models obey, each checked against scipy's own likelihoods."""

from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayesnb as b


class Family:
    """A model with a flat vector θ for its parameter, and an independent likelihood."""

    def __init__(self, prior, likelihood, log_belief=None, draw=None, flatten=np.atleast_1d):
        self.prior, self.likelihood, self.flatten = prior, likelihood, flatten
        self.log_belief = log_belief or (lambda m, t: m.dist.logpdf(t[0]))
        self.draw = draw or (lambda m, n, rng: m.dist.rvs((n, 1), random_state=rng))


def covariance(t):
    return np.array([[t[2], t[3]], [t[3], t[4]]])


def simplex(t):
    return np.append(t, max(1 - t.sum(), 0))


def flatten_niw(pair):
    mu, sigma = pair
    return np.concatenate([mu, sigma[..., 0, :], sigma[..., 1, 1:]], axis=-1)


FAMILIES = {
    "normal": Family(
        lambda p: b.NormalNormal(p[0] - 3, p[1], 2), lambda t: stats.norm(t[0], 2**0.5)
    ),
    "beta": Family(lambda p: b.BetaBernoulli(*p[:2]), lambda t: stats.bernoulli(t[0])),
    "poisson": Family(lambda p: b.GammaPoisson(*p[:2]), lambda t: stats.poisson(t[0])),
    "exponential": Family(lambda p: b.GammaExponential(*p[:2]), lambda t: stats.expon(0, 1 / t[0])),
    "ig": Family(lambda p: b.InverseGammaNormal(*p[:2], 1), lambda t: stats.norm(1, t[0] ** 0.5)),
    "nig": Family(
        lambda p: b.NormalInverseGamma(*p),
        lambda t: stats.norm(t[0], t[1] ** 0.5),
        lambda m, t: m.logpdf(*t),
        lambda m, n, rng: np.column_stack(m.draw(n, rng)),
    ),
    "dirichlet": Family(
        lambda p: b.DirichletCategorical(p[:3]),
        lambda t: stats.rv_discrete(values=(range(3), simplex(t))),
        lambda m, t: m.logpdf(simplex(t)),
        lambda m, n, rng: m.draw(n, rng)[:, :2],
        lambda mode: mode[:2],
    ),
    "niw": Family(
        lambda p: b.NormalInverseWishart(p[:2], p[2], p[3] + 2, [[p[0], 0.9], [0.9, p[1]]]),
        lambda t: stats.multivariate_normal(t[:2], covariance(t)),
        lambda m, t: m.logpdf(t[:2], covariance(t)),
        lambda m, n, rng: flatten_niw(m.draw(n, rng)),
        flatten_niw,
    ),
}
each_family = pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
hyperparameters = st.lists(st.floats(1.2, 8), min_size=4, max_size=4)
experiments = given(p=hyperparameters, n=st.integers(0, 12), seed=st.integers(0, 2**32))


def log_probability(dist, x):
    return dist.logpmf(x) if hasattr(dist, "pmf") else dist.logpdf(x)


def simulate(family, p, n, seed):
    prior, rng = family.prior(p), np.random.default_rng(seed)
    truth = family.likelihood(family.draw(prior, 1, rng)[0])
    return prior, truth.rvs(size=n + 2, random_state=rng)[:n], rng


@each_family
@experiments
def test_bayes_theorem_holds_at_every_parameter_value(family, p, n, seed):
    prior, data, rng = simulate(family, p, n, seed)
    posterior = prior.update(data)
    for theta in family.draw(posterior, 3, rng):
        log_likelihood = np.sum(log_probability(family.likelihood(theta), data)) if n else 0
        gap = family.log_belief(posterior, theta) - family.log_belief(prior, theta) - log_likelihood
        assert gap == pytest.approx(-prior.log_evidence(data), abs=1e-8)


@each_family
@experiments
def test_sequential_equals_batch_in_any_order(family, p, n, seed):
    prior, data, rng = simulate(family, p, n, seed)
    belief, evidence = prior, 0
    for observation in rng.permutation(data):
        evidence += log_probability(belief.predictive(), observation)
        belief = belief.update([observation])
    assert type(belief) is type(prior)
    for name, value in vars(prior.update(data)).items():
        np.testing.assert_allclose(getattr(belief, name), value, rtol=1e-10, atol=1e-10)
    assert evidence == pytest.approx(prior.log_evidence(data), abs=1e-8)


@each_family
@experiments
def test_mode_beats_its_neighbours(family, p, n, seed):
    prior, data, _ = simulate(family, p, n, seed)
    posterior = prior.update(data)
    mode = family.flatten(posterior.mode())
    for nudge in 1e-4 * np.vstack([np.eye(len(mode)), -np.eye(len(mode))]):
        assert family.log_belief(posterior, mode) > family.log_belief(posterior, mode + nudge)


@each_family
@pytest.mark.parametrize("seed", [1, 2])
def test_predictive_is_the_likelihood_averaged_over_the_belief(family, seed):
    prior, data, rng = simulate(family, np.random.default_rng(seed).uniform(1.5, 5, 4), 4, seed)
    belief = prior.update(data[1:])
    thetas = family.draw(belief, 600, rng)
    heights = np.exp([log_probability(family.likelihood(t), data[0]) for t in thetas])
    expected = np.exp(log_probability(belief.predictive(), data[0]))
    assert heights.mean() == pytest.approx(expected, abs=4 * stats.sem(heights))


@each_family
def test_beliefs_are_immutable_and_unmoved_by_no_data(family):
    prior = family.prior([2, 3, 4, 5])
    assert prior.update([]) == prior
    assert prior.log_evidence([]) == 0
    with pytest.raises(FrozenInstanceError):
        setattr(prior, next(iter(vars(prior))), 1)
