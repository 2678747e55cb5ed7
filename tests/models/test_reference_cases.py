"""Published and constructed cases, recomputed at 50 digits. Each names its source."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats

import bayesnb as b

CASES = json.loads(Path(__file__).with_name("reference_cases.json").read_text(encoding="utf-8"))
# Moments of a two-parameter posterior with no closed form, which the package does not compute.
NOT_COMPUTED = {("bda3-bioassay", "post.mean"), ("bda3-bioassay", "post.sd")}


def make_prior(model, p, known):
    return {
        "normal_known_variance": lambda: b.NormalNormal(
            p["mean"], float(p["variance"]), known["variance"]
        ),
        "normal_nig": lambda: b.NormalInverseGamma(p["mu"], p["lambda"], p["alpha"], p["beta"]),
        "beta_binomial": lambda: b.BetaBernoulli(p["alpha"], p["beta"]),
        "gamma_poisson": lambda: b.GammaPoisson(p["shape"], p["rate"]),
        "gamma_exponential": lambda: b.GammaExponential(p["shape"], p["rate"]),
        "dirichlet_multinomial": lambda: b.DirichletCategorical(p["alpha"]),
        "mvn_niw": lambda: b.NormalInverseWishart(p["mu"], p["kappa"], p["nu"], p["psi"]),
    }[model]()


def raw_data(case):
    data = case["data"]
    if "rvs" in data.get("recipe", ""):
        return stats.norm(2, 1).rvs(data["n"], random_state=12345)
    if "recipe" in data:
        return 5 + ((np.arange(10**6) % 8) - 3.5) / 4
    if "trials" in data:
        return np.repeat([True, False], [data["successes"], data["trials"] - data["successes"]])
    if case["model"] == "dirichlet_multinomial":
        return np.repeat(range(4), data["counts"])
    return data.get("x", data.get("counts"))


def statistic(dist, name):
    name, _, argument = name.partition("@")
    if argument:
        summaries = {"eti": b.credible_interval, "hpd": b.hpd, "quantile": lambda d, q: d.ppf(q)}
        return summaries.get(name, lambda d, x: getattr(d, name)(x))(dist, float(argument))
    special_cases = {
        "modes": lambda: b.modes(dist),
        "mode": lambda: b.modes(dist)[0],
        "sd": lambda: dist.std(),
        "scale": lambda: dist.args[2],
        "df": lambda: dist.df if hasattr(dist, "df") else dist.args[0],
        "shape": lambda: dist.shape,
    }
    return special_cases.get(name, lambda: getattr(dist, name)())()


def conjugate(case, quantity):
    prior, options = make_prior(case["model"], case["prior"], case["known"]), case["options"]
    data, extra = raw_data(case), {k: v for k, v in case["data"].items() if k == "exposure"}
    post = prior.update_summary(**case["data"]) if data is None else prior.update(data, **extra)
    trials = [options["future_trials"]] if "future_trials" in options else []

    def evidence(belief=prior):
        return belief.log_evidence(data, **extra)

    def bayes_factor():  # The Savage-Dickey ratio.
        return math.exp(post.dist.logpdf(options["null"]) - prior.dist.logpdf(options["null"]))

    def log_orderings():
        return special.gammaln(len(data) + 1) - special.gammaln(np.bincount(data) + 1).sum()

    def sigma_mode():
        return b.modes(stats.gengamma(post.alpha, -2, scale=post.beta**0.5))[0]

    whole = {
        "log_evidence": evidence,
        "evidence": lambda: math.exp(evidence()),
        "log_evidence_counts": lambda: evidence() + log_orderings(),
        "bf_vs_alt": lambda: math.exp(
            evidence() - evidence(make_prior(case["model"], options["alt_prior"], {}))
        ),
        "bf_null": bayes_factor,
        "prob_null": lambda: bayes_factor() / (1 + bayes_factor()),
        "data_weight": lambda: prior.data_weight(len(data)),
        "joint_mode": post.mode,
        "post.mode": post.mode,
        "prior.mode": prior.mode,
        "sigma2.mode": lambda: b.InverseGammaNormal(post.alpha, post.beta, 0).mode(),
        "sigma.mode": sigma_mode,
        "cov.mean": lambda: post.mean_covariance(),
    }
    if quantity in whole:
        return whole[quantity]()
    target, name = quantity.split(".", 1)
    if target == "param":
        return getattr(post, {"mean": "mu", "variance": "var", "lambda": "lam"}.get(name, name))
    if target == "marginal":
        return [statistic(post.marginal(k), name) for k in range(4)]
    targets = {
        "post": lambda: post.dist,
        "prior": lambda: prior.dist,
        "pred": lambda: post.predictive(*trials),
        "prior_pred": lambda: prior.predictive(*trials),
    }
    return statistic(targets.get(target, lambda: post.marginal(target))(), name)


def mixture(case, quantity):
    p = case["prior"]
    parts = [
        stats.Normal(mu=m, sigma=v**0.5) for m, v in zip(p["means"], p["variances"], strict=True)
    ]
    return statistic(stats.Mixture(parts, weights=p["weights"]), quantity[5:])


def bioassay(case, quantity):
    dose, trials, deaths = (np.array(case["data"][key]) for key in ("dose", "trials", "successes"))

    def log_density(theta):
        logit = theta[0] + theta[1] * dose
        return np.sum(deaths * logit - trials * np.logaddexp(0, logit))

    fit = b.laplace_approximation(log_density, [0, 0])
    return fit.mean if quantity == "post.mode" else np.sqrt(np.diag(fit.cov))


def t_prior(case, quantity):
    prior, likelihood = stats.t(2, 100, case["prior"]["scale"]), stats.norm(140, 7.5)
    posterior = b.GridPosterior(
        lambda x: prior.logpdf(x) + likelihood.logpdf(x), np.linspace(50, 220)
    )
    return statistic(posterior, quantity[5:])


def cauchy(case, quantity):
    posterior = b.GridPosterior(
        lambda x: -np.log1p((x - 5) ** 2) - np.log1p((x + 5) ** 2), np.linspace(-1e5, 1e5)
    )
    return statistic(posterior, quantity[5:])


SOLVERS = {
    "distribution": mixture,
    "logistic_binomial": bioassay,
    "normal_t_prior": t_prior,
    "cauchy_location": cauchy,
}


@pytest.mark.parametrize(
    ("case", "quantity"),
    [
        pytest.param(case, quantity, id=f"{case['id']}:{quantity}")
        for case in CASES
        for quantity in case["expect"]
        if (case["id"], quantity) not in NOT_COMPUTED
    ],
)
def test_reference_case(case, quantity):
    solve, expected = SOLVERS.get(case["model"], conjugate), case["expect"][quantity]
    if expected is None:
        with pytest.raises(b.Undefined):
            solve(case, quantity)
        return
    tolerance = case["tolerance"]["per_quantity"].get(quantity, case["tolerance"])
    got = np.asarray(solve(case, quantity), dtype=float)
    np.testing.assert_allclose(got, expected, tolerance["rel"], tolerance["abs"], strict=True)
