"""Questions for lesson 06. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb import NormalInverseGamma
from bayesnb.classroom import Axes, Choice, Code, Find, Homework, Number, Prediction, Slide, Slider

independent = Prediction(
    title="Mean and variance",
    prompt=r"You have your posterior for both. Someone now tells you that $\sigma^2$ is on the "
    r"large side. What happens to your belief about $\mu$?",
    options={
        "It stays as it was.": "They are uncorrelated here, which is weaker than independent.",
        "It shifts upwards.": r"Every value of $\sigma^2$ leaves $\mu$ the same centre.",
        "It becomes wider.": None,
        "It becomes tighter.": "You have learnt something, but it is that the data are noisy.",
    },
    solution=r"Given $\sigma^2$, the variance of $\mu$ is proportional to it. "
    "Noisier data pin the mean down less well.",
)

one_map = Prediction(
    title=r"The MAP of $\sigma^2$",
    prompt=r"The top of the hill lies at some value of $\sigma^2$. "
    r"Where does the marginal posterior of $\sigma^2$ peak?",
    options={
        "At that very value.": "A peak compares heights, but a marginal adds up whole slices.",
        "At a larger value.": None,
        "At a smaller value.": r"The wider slices are those at larger $\sigma^2$.",
    },
    solution=r"Adding up over $\mu$ weighs each slice by its width, which grows like $\sigma$.",
)

mean_of_three = Slide(
    title="A mean of three",
    prompt=r"The prior is IG(2, 2), $\mu$ is known, and $N = 10$. "
    r"Which sum of squares makes the posterior mean of $\sigma^2$ equal 3?",
    given=dict(n=10, alpha=2, beta=2),
    start=dict(squares=20),
    answer=dict(squares=32),
    goal=("mean", 3),
    low="The mean is {mean}: these data are too calm.",
    high="The mean is {mean}: these data are too spread out.",
    slips={
        30: "That makes the MLE 3. The prior counts too.",
        44: r"That makes the mode 3. The mean is $\beta/(\alpha - 1)$.",
        16: r"Only half of the sum of squares is added to $\beta$.",
    },
    hint=r"$\alpha_N = 7$, and the mean is $\beta_N/(\alpha_N - 1)$.",
    solution=r"$\beta_N$ must be 3 × 6 = 18, so half the sum is 16 and the sum is 32.",
)

find_the_variance_prior = Find(
    title="Worth how many readings?",
    prompt="The grey curve is the posterior that some readings gave, from the prior IG(2, 2). "
    "Judge from its place and its width what they were, and match it.",
    given=dict(alpha=2, beta=2),
    start=dict(n=6, squares=8),
    answer=dict(n=40, squares=120),
    drawn="posterior",
    needs={
        "Your curve lies too far to the left.": lambda at: at["mode"] > 2.55,
        "Your curve lies too far to the right.": lambda at: at["mode"] < 2.85,
        "It is in the right place, but too wide.": lambda at: at["n"] >= 34,
        "It is in the right place, but too narrow.": lambda at: at["n"] <= 46,
    },
    hint="The sum of squares over $N$ sets the place, and $N$ sets the width.",
    solution="There were 40 readings, with squares that sum to 120. Even 40 leave the variance "
    "uncertain by over a fifth of its size.",
)

size_of_the_gap = Slide(
    title="Conflict as noise",
    prompt=r"$N = 4$, $\bar{x} = 3$ and $S = 4$, with $\lambda_0 = 4$ and $\beta_0 = 2$. "
    r"Which prior mean, below $\bar{x}$, makes $\beta_N = 8$?",
    given=dict(n=4, xbar=3, squares=4, lam=4),
    start=dict(mu0=-4),
    answer=dict(mu0=1),
    goal=("posterior β", 8),
    low=r"$\beta_N$ is only {posterior β}. It takes more conflict than that.",
    high=r"$\beta_N$ is {posterior β}. That is more conflict than you need.",
    slips={
        -1: "The conflict term holds the square of the gap.",
        2: r"2 is the gap that you need. The slider is $\mu_0$ itself.",
    },
    hint=r"Take away the two terms of $\beta_N$ that do not hold $\mu_0$.",
    solution=r"$\beta_0 + S/2 = 4$, which leaves 4 for the conflict. Its factor is "
    r"4 × 4/(2 × 8) = 1, so the gap is 2 and $\mu_0 = 1$. Half of $\beta_N$ is the prior's error.",
)

double_the_doubt = Slide(
    title="Double the doubt",
    prompt=r"With $N = 3$ and $\lambda_0 = 1$, the slice at $\sigma^2 = 1$ leaves $\mu$ an sd of "
    "0.5. Which slice doubles that?",
    given=dict(n=3, lam=1),
    start=dict(slice_at=1),
    answer=dict(slice_at=4),
    goal=("sd of μ in the slice", 1),
    low="The sd in this slice is only {sd of μ in the slice}.",
    high="The sd in this slice is {sd of μ in the slice}, more than double.",
    slips={2: r"That doubles the variance of $\mu$. Its sd grows only by $\sqrt{2}$."},
    hint=r"Given $\sigma^2$, the variance of $\mu$ is $\sigma^2/\lambda_N$.",
    solution=r"$\sigma^2 = 4$, for a variance of 4/4 = 1. If $\mu$ and $\sigma^2$ were "
    "independent, every slice would have the same width.",
)

beta_by_hand = Number(
    title=r"$\beta_N$ by hand",
    prompt=r"The prior has $\mu_0 = 1$, $\lambda_0 = 2$, $\alpha_0 = 2$ and $\beta_0 = 2$. "
    r"You see $N = 6$, $\bar{x} = 3$ and $S = 10$. What is $\beta_N$?",
    answer=NormalInverseGamma(1, 2, 2, 2).update_summary(6, 3, 10).beta,
    decimals=1,
    slips={
        7: r"That leaves out the conflict between $\bar{x}$ and $\mu_0$.",
        18: "Both $S$ and the conflict term are halved.",
        15: "$S$ is halved too.",
        13: "The conflict term is halved too.",
    },
    hint="There are three terms: the prior's, the scatter's and the conflict's.",
    solution=r"$\lambda_N = 8$, so $\beta_N$ = 2 + 10/2 + 2 × 6 × 2²/(2 × 8) = 2 + 5 + 3 = 10.",
)

middle_half = Choice(
    title="The middle half",
    prompt=r"The t and the plug-in Gaussian for $\mu$ have the same centre and the same variance. "
    "Compare the t's central 50% interval with the Gaussian's. Is it wider or narrower, and why?",
    options={
        "Wider, as it holds more doubt.": "That is so far out in the tails. But the variances are "
        "equal, so it cannot be wider everywhere.",
        "Wider, as its top is flatter.": "Its top is sharper, thanks to the narrow slices.",
        "Narrower, as its tails are heavier.": None,
        "Narrower, as it uses more data.": "Both come from the same data.",
    },
    hint="Far tails add a lot to a variance. What must the rest do, to keep the total the same?",
    solution="A blend of narrow and wide Gaussians has a sharper peak as well as heavier tails. "
    "Near 95% the two effects almost cancel, as the five Gentoos showed.",
)


def variance_map(xi, mu, alpha0, beta0):
    alpha = alpha0 + len(xi) / 2
    beta = beta0 + ((xi - mu) ** 2).sum() / 2
    return beta / (alpha + 1)


def against_the_known_mean(function, alpha0, beta0):
    means, readings = np.linspace(-2, 6, 41), np.array([1.0, 1, 2, 3, 3])
    return means, [function(readings, mu, alpha0, beta0) for mu in means]


write_variance_map = Code(
    title="The MAP of a variance",
    prompt=r"The readings `xi` have the known mean `mu`, and $\sigma^2$ has the prior "
    "IG(`alpha0`, `beta0`). Give back the mode of its posterior.",
    answer=variance_map,
    cases=[
        dict(xi=np.array([1.0, 1, 2, 3, 3]), mu=1, alpha0=2, beta0=3),
        dict(xi=np.array([4.0]), mu=4, alpha0=3, beta0=1),
        dict(xi=1e9 + np.array([-1.0, 2, 0.5]), mu=1e9, alpha0=2, beta0=2),
    ],
    slips={
        lambda xi, mu, a, b: variance_map(xi, xi.mean(), a, b): "You measured the errors from the "
        "sample mean. Here the true mean is known.",
        lambda xi, mu, a, b: variance_map(xi, mu, a - 2, b): "That is the mean, not the mode.",
        lambda xi, mu, a, b: variance_map(xi, mu, a, b) ** 0.5: "That is an sd. Give the variance.",
        lambda xi, mu, a, b: variance_map(np.tile(xi, 2), mu, a, b): "Both $N$ and the sum of "
        "squares are halved.",
        lambda xi, mu, a, b: np.mean((xi - mu) ** 2): "That is the MLE. The prior counts too.",
    },
    curve=against_the_known_mean,
    controls=dict(
        alpha0=Slider("Prior shape α₀", 1, 10, value=2), beta0=Slider("Prior scale β₀", 1, 10, 2)
    ),
    axes=Axes("known mean μ, for the readings 1, 1, 2, 3, 3", "MAP of σ²", xlim=(-2, 6)),
    hint="Update the two parameters, and then take the inverse gamma's mode.",
    solution="The further the known mean is from the readings, the noisier they look.",
)


def draws_of_mu(mu, lam, alpha, beta, size, rng):
    variance = 1 / rng.gamma(alpha, 1 / beta, size)
    return rng.normal(mu, np.sqrt(variance / lam))


def slip(sd):
    """Draws whose sd is this function of σ², λ, and the posterior mean of σ²."""

    def draws(mu, lam, alpha, beta, size, rng):
        variance = 1 / rng.gamma(alpha, 1 / beta, size)
        return rng.normal(mu, sd(variance, lam, beta / (alpha - 1)), size)

    return draws


write_draws_of_mu = Code(
    title="Down the hierarchy",
    prompt=r"Draw from a normal-inverse-gamma, one level after the other, and give back the draws "
    r"of $\mu$. If $1/\sigma^2$ is Gamma($\alpha$, $\beta$), "
    r"then $\sigma^2$ is IG($\alpha$, $\beta$).",
    answer=draws_of_mu,
    cases=[
        dict(mu=mu, lam=lam, alpha=alpha, beta=beta, size=40_000, rng=np.random.default_rng(0))
        for mu, lam, alpha, beta in [(2, 4, 2, 3), (-1, 0.5, 1.5, 0.25)]
    ],
    measures={
        "median": (np.median, 0.05),
        "width of the middle half": (lambda x: np.ptp(np.quantile(x, [0.25, 0.75])), 0.05),
        "width of the middle 90%": (lambda x: np.ptp(np.quantile(x, [0.05, 0.95])), 0.15),
    },
    slips={
        slip(lambda v, lam, mean: v / lam): "`rng.normal` takes an sd, and you gave it a variance.",
        slip(lambda v, lam, mean: v**0.5): r"The variance of $\mu$ is $\sigma^2/\lambda$.",
        slip(lambda v, lam, mean: (mean / lam) ** 0.5): r"That is the plug-in. Each draw of $\mu$ "
        r"needs a draw of $\sigma^2$ of its own.",
        slip(
            lambda v, lam, mean: (v * lam) ** -0.5
        ): "The Gamma draws are precisions. Invert them.",
        lambda mu, lam, a, b, *rest: draws_of_mu(mu, lam, a, 1 / b, *rest): "`rng.gamma` takes "
        r"the scale, which is $1/\beta$.",
    },
    hint=r"First `size` draws of $\sigma^2$, and then one Gaussian draw for each of them.",
    solution=r"Forgetting the draws of $\sigma^2$ integrates it out, so these follow Student's t.",
)


@Homework
def back_to_the_squares(rng):
    n, half = 2 * rng.randint(3, 12), rng.randint(5, 45)
    alpha, beta = rng.randint(2, 6), rng.randint(1, 8)
    mode = (beta + half) / (alpha + n / 2 + 1)
    return Slide(
        title="Back to the squares",
        prompt=rf"From the prior IG({alpha}, {beta}), with $\mu$ known, {n} readings gave "
        rf"$\sigma^2$ a posterior mode of {mode:.4f}. What was their sum of squared errors?",
        given=dict(n=n, alpha=alpha, beta=beta),
        start=dict(squares=200),
        answer=dict(squares=2 * half),
        goal=("mode", mode),
        low="The mode would be only {mode}.",
        high="The mode would be {mode}.",
        slips={
            round(2 * (mode * (alpha + n / 2 - 1) - beta)): "That uses the mean's formula.",
            half: r"Only half of the sum of squares is added to $\beta$.",
            2 * (half + beta): r"The prior supplies part of $\beta_N$.",
        },
        hint=r"Find $\alpha_N$, and then $\beta_N$ from the mode.",
        solution=f"The posterior is IG({alpha + n // 2}, {beta + half}), so the sum is {2 * half}.",
    )


@Homework
def three_terms(rng):
    lam, beta, n, mu0 = rng.randint(1, 5), rng.randint(1, 6), rng.randint(3, 12), rng.randint(0, 3)
    xbar, squares = mu0 + rng.randint(2, 5), 2 * rng.randint(2, 15)
    answer = NormalInverseGamma(mu0, lam, 2, beta).update_summary(n, xbar, squares).beta
    conflict = answer - beta - squares / 2
    return Number(
        title="Three terms",
        prompt=rf"The prior has $\mu_0 = {mu0}$, $\lambda_0 = {lam}$ and $\beta_0 = {beta}$. You "
        rf"see $N = {n}$, $\bar{{x}} = {xbar}$ and $S = {squares}$. What is $\beta_N$?",
        answer=answer,
        decimals=1,
        slips={
            answer - conflict: "That leaves out the conflict between the prior and the data.",
            answer + conflict: "The conflict term is halved too.",
            answer + squares / 2: "$S$ is halved too.",
        },
        hint="There is the prior's term, the scatter's and the conflict's.",
        solution=f"They are {beta}, {squares // 2} and {conflict:.2f}.",
    )
