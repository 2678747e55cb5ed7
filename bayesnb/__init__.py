"""The textbook of the bayesnb course. Plots and exercises are in `bayesnb.classroom`."""

from .approximations import GridPosterior, laplace_approximation, metropolis, variational_gaussian
from .chapter import asymptotic_mle, map_mu, mle_mu, posterior_mu, prior_mu
from .intervals import credible_interval, hpd, modes
from .models.gaussian import NormalNormal
from .models.multivariate import NormalInverseWishart
from .models.proportions import BetaBernoulli, DirichletCategorical
from .models.rates import GammaExponential, GammaPoisson
from .models.regression import NormalLinear
from .models.variance import InverseGammaNormal, NormalInverseGamma
from .numerics.checks import Undefined
from .penalties import lasso_map, map_mu_laplace, ridge_map, soft_threshold
from .tables import read_column

__all__ = [
    "BetaBernoulli",
    "DirichletCategorical",
    "GammaExponential",
    "GammaPoisson",
    "GridPosterior",
    "InverseGammaNormal",
    "NormalInverseGamma",
    "NormalInverseWishart",
    "NormalLinear",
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
