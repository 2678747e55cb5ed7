import numpy as np
import pytest
from scipy import stats

import bayesnb as b

X = np.linspace(-3, 5, 9)


def test_gaussian_functions_and_their_limits():
    xi = [1, 2, 3, 2, 2]
    assert b.mle_mu(xi) == 2
    assert b.map_mu(xi, 0, 0.1, 1) == pytest.approx(2 / 3)
    assert b.map_mu(xi, 9, np.inf, 1) == 2
    assert b.map_mu([], 9, 1, 1) == 9
    np.testing.assert_allclose(b.prior_mu(X, 1, 4), stats.norm(1, 2).pdf(X))
    np.testing.assert_allclose(b.asymptotic_mle(X, xi, 20), stats.norm(2, 2).pdf(X))
    np.testing.assert_allclose(b.posterior_mu(X, xi, 0, 1, 1), stats.norm(10 / 6, 6**-0.5).pdf(X))
    np.testing.assert_allclose(b.posterior_mu(X, [], 1, 4, 1), b.prior_mu(X, 1, 4))
    np.testing.assert_allclose(b.posterior_mu(X, xi, 1, np.inf, 3), b.asymptotic_mle(X, xi, 3))


def test_the_functions_and_the_model_agree():
    xi, posterior = [1.5, -4, 9], b.NormalNormal(3, 0.7, 2).update([1.5, -4, 9])
    assert b.map_mu(xi, s2=2, s20=0.7, mu0=3) == pytest.approx(posterior.mode(), rel=1e-14)
    np.testing.assert_allclose(b.posterior_mu(X, xi, 3, 0.7, 2), posterior.dist.pdf(X))


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_missing_value_never_reaches_a_density(bad):
    for call in [
        lambda xi: b.posterior_mu(X, xi, 0, 1, 1),
        lambda xi: b.asymptotic_mle(X, xi=xi, s2=1),
        lambda xi: b.map_mu_laplace(xi, 0, 1, 1),
    ]:
        with pytest.raises(ValueError, match="xi holds .* at index 1"):
            call([1, bad])
