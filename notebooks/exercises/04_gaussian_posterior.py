"""Questions for lesson 04. Students: the answers are in here, so try the notebook first."""

import numpy as np
from scipy import stats

from bayesnb import NormalNormal
from bayesnb.classroom import Axes, Choice, Code, Homework, Number, Prediction, Slide, Slider

as_n_grows = Prediction(
    title="More data",
    prompt="You keep on taking readings. What becomes of the posterior's width?",
    options={
        "It falls towards the noise sd.": r"That is the scatter of one reading. The doubt about "
        r"$\mu$ falls far below it.",
        "It falls all the way to zero.": None,
        "It stays at the prior's width.": "Each reading adds precision, so it narrows.",
    },
    solution=r"The variance tends to $\sigma^2/N$, and the posterior to the likelihood's curve.",
)

as_prior_widens = Prediction(
    title="A vaguer prior",
    prompt=r"The data are fixed, and $\sigma_0^2$ grows for ever. What does the posterior do?",
    options={
        "It widens without any limit.": r"The data's precision $N/\sigma^2$ is still there.",
        "It widens, but only to a limit.": None,
        "It narrows, but only to a limit.": "A vaguer prior brings less precision, never more.",
        "It narrows without any limit.": "A large variance is a weak prior, not a strong one.",
    },
    solution=r"The prior's precision tends to 0, leaving the data's own sd, $\sigma/\sqrt{N}$.",
)

conflict = Prediction(
    title="Prior against data",
    prompt="A confident prior sits right on the data. You drag it far away from them. "
    "What happens to the posterior's width?",
    options={
        "It grows as the two move apart.": "That would be sensible, but this model "
        "has no way to express it.",
        "It stays as the two move apart.": None,
        "It falls as the two move apart.": "The product is smaller, but normalising undoes that.",
    },
    solution=r"The precision $N/\sigma^2 + 1/\sigma_0^2$ holds neither $\mu_0$ nor $\bar{x}$. "
    "Narrow does not mean correct.",
)

a_third_of_the_say = Slide(
    title="A minority say",
    prompt=r"$N = 12$ readings of noise variance $\sigma^2 = 1$ average $\bar{x} = 2$, and "
    r"$\mu_0 = 0$. Set $\sigma_0^2$ so that the prior counts a third as much as the data.",
    given=dict(n=12, xbar=2, s2=1, mu0=0),
    start=dict(s20=10),
    answer=dict(s20=0.25),
    goal=("w", 0.75),
    low="$w$ is {w} here, so the prior counts for more than that. Loosen it.",
    high="$w$ is {w} here, so the prior counts for less than that. Tighten it.",
    slips={
        0.5: r"0.5 is the sd $\sigma_0$ that you need. The slider is the variance $\sigma_0^2$.",
        4: r"4 is the precision $1/\sigma_0^2$ that you need. The slider is the variance.",
        3: "That makes the prior worth a third of one reading, and there are twelve.",
    },
    hint=r"The prior is worth $\sigma^2/\sigma_0^2$ observations.",
    solution=r"The prior must be worth 4 observations, so $\sigma_0^2 = 0.25$. "
    "The MAP is then three quarters of the way from the prior mean to the data.",
)

reach_the_map = Slide(
    title="Work back to the prior",
    prompt=r"With $N = 5$, $\bar{x} = 2$, $\sigma^2 = 1$ and $\mu_0 = 0$, a colleague reports a "
    "MAP of 0.6667. Which prior variance did they use?",
    given=dict(n=5, xbar=2, s2=1, mu0=0),
    start=dict(s20=10),
    answer=dict(s20=0.1),
    goal=("MAP", 0.6667),
    low="The MAP is {MAP} here: with $w$ = {w}, the prior pulls too hard.",
    high="The MAP is {MAP} here: with $w$ = {w}, the prior does not pull hard enough.",
    slips={
        0.3: r"That is about the sd $\sigma_0$. The slider is the variance $\sigma_0^2$.",
        0.4: "That gives the data the weight 2/3. It is the prior that should get that.",
    },
    hint=r"With $\mu_0 = 0$ the MAP is $w\bar{x}$. Which $w$ does that need?",
    solution=r"$w = 1/3$, so $5/(5 + 1/\sigma_0^2) = 1/3$. "
    r"That gives $1/\sigma_0^2 = 10$, and $\sigma_0^2 = 0.1$.",
)

outvote = Slide(
    title="Outvote a stubborn prior",
    prompt=r"The prior is $\mathcal{N}(-3, 0.1)$, $\sigma^2 = 1$, and the data keep averaging "
    r"$\bar{x} = 2$. How many observations bring the MAP up to 1.5?",
    given=dict(xbar=2, s2=1, mu0=-3, s20=0.1),
    start=dict(n=10),
    answer=dict(n=90),
    goal=("MAP", 1.5),
    low="$w$ is {w} here, so the prior still counts too much: the MAP is {MAP}.",
    high="The MAP is already {MAP}, with $w$ = {w}. Fewer observations will do.",
    slips={
        9: "That would outvote a prior worth one observation. This one is worth ten.",
        30: r"That makes $w = 3/4$, which would be right if $\mu_0$ were 0.",
    },
    hint="1.5 is nine tenths of the way from −3 to 2, and this prior is worth 10 observations.",
    solution="We need $w = 0.9$, and $N/(N + 10) = 0.9$ gives $N = 90$.",
)

sd_of_a_tenth = Slide(
    title="Plan an experiment",
    prompt=r"With $\sigma^2 = 1$ and $\sigma_0^2 = 0.04$, "
    "how many observations bring the posterior sd down to 0.1?",
    given=dict(s20=0.04),
    start=dict(n=10),
    answer=dict(n=75),
    goal=("posterior sd", 0.1),
    low="The sd is {posterior sd}, smaller than you need. You can stop sooner.",
    high="The sd is still {posterior sd}. Collect more.",
    slips={
        100: "The data alone would need 100. The prior gives you a head start.",
        5: "It is precisions that add, and a precision is one over a variance, not over an sd.",
    },
    hint="An sd of 0.1 is a precision of 100. How much of that does the prior bring?",
    solution="$N + 1/0.04 = 100$, so $N = 75$. The prior is worth the other 25.",
)

weight_by_hand = Number(
    title="The weight by hand",
    prompt=r"$N = 9$, $\sigma^2 = 2$ and $\sigma_0^2 = 1$. What is $w$, the weight of the data?",
    answer=NormalNormal(0, 1, 2).data_weight(9),
    slips={
        2 / 11: "That is $1 - w$, the weight of the prior.",
        18 / 19: r"You have swapped the noise variance $\sigma^2$ with the prior's $\sigma_0^2$.",
        9 / 13: r"$\sigma^2 = 2$ is already a variance. Do not square it again.",
    },
    explain=lambda w: f"It would make the prior worth {9 / w - 9:.3g} readings." * (0 < w <= 1),
    hint="First find how many observations the prior is worth.",
    solution="The prior is worth 2 observations, so $w = 9/(9 + 2) = 9/11$, or 0.82.",
)

width_by_hand = Number(
    title="The width by hand",
    prompt=r"$N = 14$, $\sigma^2 = 2$ and $\sigma_0^2 = 0.5$. What is the posterior sd?",
    answer=NormalNormal(0, 0.5, 2).update_summary(14, 0).dist.std(),
    slips={
        1 / 9: "That is the posterior variance. Take its square root.",
        9: "That is the posterior precision. Invert it, then take the square root.",
        7**-0.5: "That is the standard error, from the data alone. Add the prior's precision.",
    },
    explain=lambda sd: f"It would mean a precision of {sd**-2:.3g}." if sd > 0 else "",
    hint="Add the precisions first.",
    solution="The precision is 14/2 + 1/0.5 = 9, so the variance is 1/9 and the sd is 1/3.",
)

also_conjugate = Choice(
    title="Another conjugate family",
    prompt=r"The likelihood is still Gaussian. Which other family of priors for $\mu$ is "
    "conjugate to it?",
    options={
        "Sums of any two Gaussian bumps.": None,
        "Flat densities between two limits.": "The posterior has the same limits, "
        "but between them it is no longer flat.",
        "Laplace densities of any scale.": "The log posterior gains a parabola, which no Laplace "
        "has.",
        "Gaussian bumps centred on zero.": "The data move the centre, so it leaves the family.",
    },
    hint="Multiply a member of each family by a Gaussian curve. Is the product still a member?",
    solution="Each bump times the likelihood is another Gaussian bump. So a sum of two stays a sum "
    "of two, with new centres, widths and weights.",
)


def prior_mu(x, mu0, s20):
    return np.exp(-((x - mu0) ** 2) / (2 * s20)) / np.sqrt(2 * np.pi * s20)


PLACES, GRID = np.array([-1, 0.5, 1.5, 3]), np.linspace(-5, 5, 401)
READINGS = np.array([1.2, 2.9, 1.6, 2.4, 1.9])
PRIOR_SLIDERS = dict(
    mu0=Slider("Prior mean μ₀", -3, 3, value=-1, step=0.5),
    s20=Slider.log("Prior variance σ₀²", 0.1, 10, value=0.5),
)

write_prior_mu = Code(
    title="The prior",
    prompt=r"Give back the density of $\mathcal{N}(\mu_0, \sigma_0^2)$ at each value in `x`.",
    answer=prior_mu,
    cases=[
        dict(x=PLACES, mu0=1, s20=4),
        dict(x=PLACES, mu0=-1, s20=0.25),
        dict(x=np.array([0, 1000.0]), mu0=0, s20=1),
    ],
    slips={
        lambda x, mu0, s20: prior_mu(x, mu0, s20**2): "You have used the variance as an sd. "
        "`stats.norm` takes the sd, so give it the square root.",
        lambda x, mu0, s20: np.exp(-((x - mu0) ** 2) / (2 * s20)): "The shape is right, but its "
        "area is not 1. The normalising constant is missing.",
        lambda x, mu0, s20: np.exp((x - mu0) ** 2 / (2 * s20)) / np.sqrt(2 * np.pi * s20): "The "
        "exponent must be negative.",
        lambda x, mu0, s20: prior_mu(x, mu0, s20) / np.sqrt(s20): "The variance belongs under "
        "the square root of the normalising constant.",
    },
    curve=lambda function, mu0, s20: (GRID, function(GRID, mu0, s20)),
    controls=PRIOR_SLIDERS,
    axes=Axes("μ", xlim=(-5, 5)),
    hint="Lesson 03 has the density of a Gaussian. Mind which argument is a variance.",
    solution="`stats.norm(mu0, np.sqrt(s20)).pdf(x)` does the same.",
)


def posterior_mu(x, xi, mu0, s20, s2):
    variance = 1 / (len(xi) / s2 + 1 / s20)
    mean = variance * (xi.sum() / s2 + mu0 / s20)
    return stats.norm.pdf(x, mean, np.sqrt(variance))


def slip(change):
    """The posterior's density, with its mean and variance changed by this function."""

    def density(x, xi, mu0, s20, s2):
        posterior = NormalNormal(mu0, s20, s2).update(xi)
        return prior_mu(x, *change(posterior.mu, posterior.var, xi, mu0))

    return density


def precision_without_n(x, xi, mu0, s20, s2):
    variance = 1 / (1 / s2 + 1 / s20)
    return prior_mu(x, variance * (xi.sum() / s2 + mu0 / s20), variance)


def unnormalised(x, xi, mu0, s20, s2):
    return prior_mu(x, mu0, s20) * prior_mu(x, xi.mean(), s2 / len(xi))


write_posterior_mu = Code(
    title="The posterior",
    prompt=r"Give back the posterior density of $\mu$ at each value in `x`. "
    "It should also work when there are no readings at all.",
    answer=posterior_mu,
    cases=[
        dict(x=PLACES, xi=READINGS, mu0=-1, s20=0.5, s2=2),
        dict(x=PLACES, xi=np.array([3.0]), mu0=1, s20=9, s2=0.25),
        dict(x=PLACES, xi=np.array([]), mu0=0.5, s20=2, s2=1),
    ],
    slips={
        slip(lambda m, v, xi, mu0: (m, v**2)): "You have used the variance as an sd. "
        "`stats.norm` takes the sd, so give it the square root.",
        slip(lambda m, v, xi, mu0: (m, 1 / v)): "That sum is the precision. Invert it.",
        slip(lambda m, v, xi, mu0: (xi.mean() + mu0 - m, v)): "The width is right, but the weight "
        "is the wrong way round: $w$ goes with the data.",
        slip(
            lambda m, v, xi, mu0: (xi.mean(), v)
        ): "The width is right, but the centre is the MLE.",
        slip(lambda m, v, xi, mu0: (m + 0 * xi.mean(), v)): "Nearly. With no readings there is no "
        "mean to take. Treat that case apart, or use the total in place of the mean.",
        lambda x, xi, mu0, s20, s2: posterior_mu(x, xi, mu0, s2, s20): "The two variances have "
        "changed places.",
        lambda x, xi, mu0, s20, s2: prior_mu(
            x, NormalNormal(mu0, s20, s2).update(xi).mu, 1 / (1 / s2 + 1 / s20)
        ): "The centre is right, but the precision has no $N$ in it.",
        precision_without_n: r"Each of the $N$ readings "
        r"adds $1/\sigma^2$ to the precision, and you have counted only one.",
        lambda x, xi, *rest: posterior_mu(x, xi[:1] * 0 + xi.mean(), *rest): "You have treated the "
        "mean of the readings as a single reading. It is $N$ times as precise.",
        unnormalised: "That is prior × MLE curve. Its area is not 1, so it is not yet a density.",
    },
    curve=lambda f, n, mu0, s20: (GRID, f(GRID, np.full(n, 2.0), mu0, s20, 1)),
    controls=dict(n=Slider("Readings of 2", 1, 30, value=3), **PRIOR_SLIDERS),
    axes=Axes("μ", xlim=(-5, 5)),
    hint="Find the posterior's variance and mean first. Then it is a Gaussian like the prior.",
    solution="This is the boxed result. With no readings it gives back the prior.",
)


@Homework
def from_the_width(rng):
    n, s2 = rng.randint(2, 15), rng.choice([2, 3, 4, 5])
    s20 = rng.choice([0.04, 0.05, 0.1, 0.2, 0.25, 0.4, 0.5])
    sd = (n / s2 + 1 / s20) ** -0.5
    return Slide(
        title="From the width to the prior",
        prompt=rf"After $N = {n}$ readings with $\sigma^2 = {s2}$, the posterior sd is {sd:.4f}. "
        "What was the prior variance?",
        given=dict(n=n, s2=s2),
        start=dict(s20=100),
        answer=dict(s20=s20),
        goal=("posterior sd", sd),
        low="The sd would be only {posterior sd}.",
        high="The sd would be {posterior sd}.",
        slips={
            round(s20**0.5, 1): r"That is about the sd $\sigma_0$. The slider is the variance.",
            1 / s20: "That is the prior's precision. The slider is the variance.",
        },
        hint="Turn the sd into a precision, and take away that of the data.",
        solution=f"The precision is {sd**-2:.2f}, of which the data bring {n / s2:.2f}. "
        f"The rest is {1 / s20:g}, so the prior variance was {s20}.",
    )


@Homework
def plan_the_readings(rng):
    n, s20 = rng.randint(8, 70), rng.choice([0.04, 0.05, 0.1, 0.2, 0.25])
    sd, worth = (n + 1 / s20) ** -0.5, round(1 / s20)
    return Slide(
        title="Plan the readings",
        prompt=rf"With $\sigma^2 = 1$ and $\sigma_0^2 = {s20}$, "
        f"how many readings give a posterior sd of {sd:.4f}?",
        given=dict(s20=s20),
        start=dict(n=0),
        answer=dict(n=n),
        goal=("posterior sd", sd),
        low="The sd would be {posterior sd}. You can stop sooner.",
        high="The sd would still be {posterior sd}.",
        slips={
            n + worth: "The data alone would need that many. The prior gives you a head start.",
            round(n + worth - s20**-0.5): "The prior's precision is one over its variance, and not "
            "over its sd.",
        },
        hint="Which precision do you need, and how much of it does the prior bring?",
        solution=f"The precision must be {n + worth}, and the prior brings {worth}. So $N = {n}$.",
    )
