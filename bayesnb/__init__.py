"""The mathematics of the bayesnb course. Plots and exercises are in `bayesnb.classroom`."""

from .approximations import laplace_approximation, metropolis, variational_gaussian
from .checks import Undefined
from .gaussian import NormalNormal, asymptotic_mle, map_mu, mle_mu, posterior_mu, prior_mu
from .grid import GridPosterior
from .intervals import credible_interval, hpd, modes
from .multivariate import NormalInverseWishart
from .penalties import lasso_map, map_mu_laplace, ridge_map, soft_threshold
from .proportions import BetaBernoulli, DirichletCategorical
from .rates import GammaExponential, GammaPoisson
from .tables import read_column
from .variance import InverseGammaNormal, NormalInverseGamma

__all__ = [
    "BetaBernoulli",
    "DirichletCategorical",
    "GammaExponential",
    "GammaPoisson",
    "GridPosterior",
    "InverseGammaNormal",
    "NormalInverseGamma",
    "NormalInverseWishart",
    "NormalNormal",
    "Undefined",
    "asymptotic_mle",
    "credible_interval",
    "hpd",
    "laplace_approximation",
    "lasso_map",
    "map_mu",
    "map_mu_laplace",
    "metropolis",
    "mle_mu",
    "modes",
    "posterior_mu",
    "prior_mu",
    "read_column",
    "ridge_map",
    "soft_threshold",
    "variational_gaussian",
]
