"""Each public function on small and large inputs, beside conjugate-models, PreliZ and pandas."""

import csv
import json
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from conjugate import distributions as peer
from conjugate import models
from scipy import stats
from timing import compared, duration, row, seconds, table

import bayesnb as b

HERE, RNG = Path(__file__).parent, np.random.default_rng(0)
PRELIZ = ["preliz==0.24.*", "pytensor<3", "matplotlib<3.11"]

# Our prior, how to draw its data, and the same job from raw data in conjugate-models.
UPDATES: list[tuple[Any, Callable[[int], Any], Callable[[Any], Any]]] = [
    (
        b.NormalNormal(0, 4, 1),
        lambda n: RNG.normal(size=n),
        lambda x: models.normal_known_variance(
            x_total=x.sum(), n=len(x), var=1, prior=peer.Normal(0, 2)
        ),
    ),
    (
        b.InverseGammaNormal(2, 2, 0),
        lambda n: RNG.normal(size=n),
        lambda x: models.normal_known_mean(
            x_total=x.sum(), x2_total=(x**2).sum(), n=len(x), mu=0, prior=peer.InverseGamma(2, 2)
        ),
    ),
    (
        b.NormalInverseGamma(0, 1, 2, 2),
        lambda n: RNG.normal(size=n),
        lambda x: models.normal(
            x_total=x.sum(),
            x2_total=(x**2).sum(),
            n=len(x),
            prior=peer.NormalInverseGamma(0, 2, 2, nu=1),
        ),
    ),
    (
        b.NormalInverseWishart([0, 0], 1, 4, np.eye(2)),
        lambda n: RNG.normal(size=(n, 2)),
        lambda x: models.multivariate_normal(
            X=x, prior=peer.NormalInverseWishart(np.zeros(2), 1, 4, np.eye(2))
        ),
    ),
    (
        b.BetaBernoulli(1, 1),
        lambda n: RNG.integers(2, size=n),
        lambda x: models.binomial_beta(n=len(x), x=x.sum(), prior=peer.Beta(1, 1)),
    ),
    (
        b.GammaPoisson(2, 1),
        lambda n: RNG.poisson(3, n),
        lambda x: models.poisson_gamma(x_total=x.sum(), n=len(x), prior=peer.Gamma(2, 1)),
    ),
    (
        b.GammaExponential(2, 1),
        lambda n: RNG.exponential(size=n),
        lambda x: models.exponential_gamma(x_total=x.sum(), n=len(x), prior=peer.Gamma(2, 1)),
    ),
    (
        b.DirichletCategorical([1] * 4),
        lambda n: RNG.integers(4, size=n),
        lambda x: models.multinomial_dirichlet(x=np.bincount(x), prior=peer.Dirichlet(np.ones(4))),
    ),
]
SHAPES = [
    ("Beta", [8, 4], stats.beta(8, 4)),
    ("Beta", [2.5, 400], stats.beta(2.5, 400)),
    ("Beta", [1, 11], stats.beta(1, 11)),
    ("Gamma", [22, 6], stats.gamma(22, scale=1 / 6)),
    ("Gamma", [0.8, 1], stats.gamma(0.8)),
    ("InverseGamma", [7, 12], stats.invgamma(7, scale=12)),
    ("StudentT", [9, 1, 2], stats.t(9, 1, 2)),
    ("Normal", [1, 2], stats.norm(1, 2)),
    ("LogNormal", [0, 0.6], stats.lognorm(0.6)),
    ("Weibull", [1.7, 1], stats.weibull_min(1.7)),
]


def report() -> None:
    for part in (posterior_density, updates, regions, the_rest, files, largest_files):
        part()


def posterior_density() -> None:
    def theirs(x: Any, data: Any) -> Any:
        return UPDATES[0][2](data).dist.pdf(x)

    table("posterior_mu", "Data", "Grid points", "Ours", "conjugate-models", "Speed-up")
    for n, points in [(5, 400), (500, 1000), (10**4, 10**4), (10**6, 1000)]:
        job = np.linspace(-5, 5, points), RNG.normal(size=n)
        ours = partial(b.posterior_mu, *job, 0, 4, 1)
        np.testing.assert_allclose(ours(), theirs(*job), atol=1e-9)
        row(f"{n:,}", f"{points:,}", *compared(seconds(ours), seconds(partial(theirs, *job))))


def updates() -> None:
    sizes = "N = 20", "N = 10⁶", "N = 10⁷"
    table("update (conjugate-models in brackets)", "Model", *sizes, "Extra memory ÷ input at 10⁷")
    for prior, draw, theirs in UPDATES:
        cells = []
        for data in map(draw, (20, 10**6, 10**7)):
            times = seconds(partial(prior.update, data)), seconds(partial(theirs, data))
            cells.append("{} ({})".format(*map(duration, times)))
        tracemalloc.start()
        prior.update(data)
        row(type(prior).__name__, *cells, f"{tracemalloc.get_traced_memory()[1] / data.nbytes:.3f}")
        tracemalloc.stop()


def preliz_python() -> Path:
    """PreliZ needs older libraries than ours, so it gets an environment of its own."""
    home = HERE.parent / "build" / "preliz"
    python = home / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not home.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", *PRELIZ], check=True, capture_output=True)
    return python


def regions() -> None:
    command = [preliz_python(), HERE / "preliz_hdi.py", json.dumps([s[:2] for s in SHAPES])]
    results = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    columns = "hpd", "PreliZ hdi", "Speed-up", "credible_interval", "PreliZ eti", "Speed-up"
    table("95% regions", "Distribution", *columns)
    for (family, parameters, dist), theirs in zip(SHAPES, results, strict=True):
        np.testing.assert_allclose(b.hpd(dist)[0], theirs["ends"], atol=0.01 * dist.std())
        row(
            f"{family}{tuple(parameters)}",
            *compared(seconds(partial(b.hpd, dist)), theirs["hdi"]),
            *compared(seconds(partial(b.credible_interval, dist)), theirs["eti"]),
        )


def the_rest() -> None:
    def jobs(n: int, parts: int) -> dict[str, Callable[[], Any]]:
        data, x = RNG.normal(size=n), np.linspace(-8, 8, n)
        design, line = RNG.normal(size=(n, 5)), b.NormalLinear(np.zeros(5), np.eye(5), 1)
        mixture = stats.Mixture([stats.Normal(mu=3 * k, sigma=0.5) for k in range(parts)])

        def log_density(mu: Any) -> Any:
            return -n * np.log1p((mu - 0.3) ** 2)

        return {
            "mle_mu": partial(b.mle_mu, data),
            "map_mu": partial(b.map_mu, data, 0, 1, 1),
            "map_mu_laplace": partial(b.map_mu_laplace, data, 0, 1, 1),
            "soft_threshold": partial(b.soft_threshold, n, 1),
            "prior_mu": partial(b.prior_mu, x, 0, 1),
            "asymptotic_mle": partial(b.asymptotic_mle, x, data, 1),
            "NIG log_evidence": partial(b.NormalInverseGamma(0, 1, 2, 2).log_evidence, data),
            "ridge_map, 5 columns": partial(b.ridge_map, design, data, 1, 1),
            "NormalLinear.update, 5 columns": partial(line.update, design, data),
            "lasso_map, 5 columns": partial(b.lasso_map, design, data, 1, 1),
            "GridPosterior, N points": partial(b.GridPosterior, log_density, x),
            "laplace_approximation": partial(b.laplace_approximation, log_density, 1),
            "variational_gaussian": partial(b.variational_gaussian, log_density, 1),
            "metropolis, N draws": partial(b.metropolis, log_density, 0, n**-0.5, n),
            "hpd, 2 or 10 modes": partial(b.hpd, mixture),
            "credible_interval, 2 or 10 modes": partial(b.credible_interval, mixture),
            "modes, 2 or 10 modes": partial(b.modes, mixture),
        }

    table("Other functions", "Function", "N = 100", "N = 100,000")
    small, large = jobs(100, 2), jobs(10**5, 10)
    for name in small:
        row(name, duration(seconds(small[name])), duration(seconds(large[name])))


def files() -> None:
    columns = "File", "Rows", "Ours", "pandas, told the form", "Speed-up"
    table("read_column, of 3 columns", *columns)
    forms: list[tuple[str, int, dict[str, Any]]] = [
        ("csv", 100, {}),
        ("csv", 10**6, {}),
        ("csv with ; and decimal commas", 10**6, {"sep": ";", "decimal": ","}),
        ("csv with quoted text and 1% missing", 10**6, {"quoting": csv.QUOTE_NONNUMERIC}),
        ("xlsx", 10**4, {}),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, n, form in forms:
            file = Path(folder, f"data.{(kind := name.split()[0])}")
            frame = pd.DataFrame({"id": range(n), "site": "a", "x": RNG.normal(size=n).round(6)})
            frame.loc[RNG.random(n) < (0.01 if "missing" in name else 0), "x"] = np.nan
            (frame.to_csv if kind == "csv" else frame.to_excel)(file, index=False, **form)
            form.pop("quoting", None)
            ours = partial(b.read_column, file, "x")
            theirs = partial(pd.read_csv if kind == "csv" else pd.read_excel, file, **form)
            np.testing.assert_allclose(ours(), theirs()["x"])
            row(name, f"{n:,}", *compared(seconds(ours), seconds(theirs)))


def largest_files() -> None:
    table("read_column at the 100 MB limit", "Rows like", "Time", "Peak memory ÷ file")
    with tempfile.TemporaryDirectory() as folder:
        for heading, rows in [("x", "1\n0\n"), ("x", "171.25\n"), ("id,site,x", "17,Río,4.85\n")]:
            file = Path(folder, "large.csv")
            file.write_bytes(
                f"{heading}\n".encode() + rows.encode() * (99_999_000 // len(rows.encode()))
            )
            time = timeit.timeit(read := partial(b.read_column, file, "x"), number=1)
            tracemalloc.start()
            read()
            peak = tracemalloc.get_traced_memory()[1] / file.stat().st_size
            tracemalloc.stop()
            row(f"`{rows.split()[0]}`", duration(time), f"{peak:.1f}")
