"""Questions for lesson 03. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb.classroom import Axes, Choice, Code, Homework, Number, Prediction, Slide, Slider

two_variances = Prediction(
    title="Two variances",
    prompt=r"Doubling the prior variance $\sigma_0^2$ moves the posterior's peak towards the mean "
    r"of the readings. What does doubling the noise variance $\sigma^2$ do to the peak?",
    options={
        "It moves it towards the readings.": r"$\sigma^2$ belongs to the data, not to the prior.",
        "It moves it towards the prior mean.": None,
        "It leaves it in just the same place.": "That is so for the MLE, but not for the MAP.",
    },
    solution=r"Only the ratio $\sigma^2/\sigma_0^2$ matters, so the two work against each other.",
)

sparse_posterior = Prediction(
    title="Zero, or just small?",
    prompt=r"With a Laplace prior and $\bar{x} = 0.5$, the MAP comes out as exactly 0. "
    "What is the posterior mean?",
    options={
        "At 0, like the MAP.": "That would take a symmetric posterior. This one is lopsided.",
        "Between 0 and 0.5.": None,
        "At 0.5, like the MLE.": "The mean is shrunk too, only never all the way.",
        "Between 0.5 and 1.": "The prior can only pull it towards 0, never past the MLE.",
    },
    solution="The data put more of the posterior to the right of zero than to the left.",
)

nearly_the_mle = Slide(
    title="Nearly the MLE",
    prompt=r"$\sigma^2 = 1$ and $\sigma_0^2 = 0.1$. "
    "What is the smallest $N$ at which the data get a weight of 0.95?",
    given=dict(xbar=2, s2=1, mu0=-3, s20=0.1),
    start=dict(n=10),
    answer=dict(n=190),
    goal=("w", 0.95),
    low="$w$ is {w} here, so the prior still counts too much.",
    high="$w$ is {w} here. Fewer observations also reach 0.95.",
    slips={
        19: r"That would be right for $\sigma_0^2 = 1$. This prior is worth ten observations.",
        2: r"You have swapped the noise variance $\sigma^2$ with the prior variance $\sigma_0^2$.",
        200: "That is the total, with the ten observations that the prior is worth.",
    },
    hint="$w = N/(N + 10)$. The data must outweigh the prior 95 to 5.",
    solution="$N/(N + 10) = 0.95$ gives $N$ = 19 × 10 = 190. Even then the MAP is only 1.75, "
    "because the prior mean is so far away.",
)

noisier = Slide(
    title="A noisier instrument",
    prompt=r"$N = 20$, $\bar{x} = 2$, $\mu_0 = -3$ and $\sigma_0^2 = 0.3$. "
    "Which noise variance puts the MAP exactly at 1?",
    given=dict(n=20, xbar=2, mu0=-3, s20=0.3),
    start=dict(s2=10),
    answer=dict(s2=1.5),
    goal=("MAP", 1),
    low="The MAP is {MAP}: with $w$ = {w}, the data are discounted too much.",
    high="The MAP is {MAP}: with $w$ = {w}, the data are trusted too much.",
    slips={
        1.2: r"That is about the noise sd $\sigma$. The slider is the variance $\sigma^2$.",
        6: r"That makes $w = 1/2$, which would be right if $\mu_0$ were 0.",
    },
    hint="1 is four fifths of the way from −3 to 2.",
    solution=r"$w = 0.8$ makes the prior worth 5 observations, so $\sigma^2$ = 5 × 0.3 = 1.5.",
)

ridge_by_hand = Slide(
    title="Ridge's toll",
    prompt=r"$N = 3$, $\sigma^2 = 1$ and $\bar{x} = 1.5$. "
    "Which Gaussian prior variance, centred on 0, shrinks the MAP to 0.9?",
    given=dict(prior="Gaussian", n=3, xbar=1.5),
    start=dict(width=5),
    answer=dict(width=0.5),
    goal=("MAP", 0.9),
    low=r"$\lambda$ = {λ} is too heavy a penalty: the MAP is {MAP}.",
    high=r"$\lambda$ = {λ} is too light a penalty: the MAP is {MAP}.",
    slips={
        2: r"2 is the penalty that you need. The slider is $\sigma_0^2 = \sigma^2/\lambda$.",
        1.5: "That would be right for a single reading, and there are three.",
    },
    hint=r"The ridge estimate is $N\bar{x}/(N + \lambda)$.",
    solution=r"$3/(3 + \lambda) = 0.6$ needs $\lambda = 2$, so $\sigma_0^2 = 1/2$.",
)

lasso_by_one = Slide(
    title="The lasso's toll",
    prompt=r"$N = 5$, $\sigma^2 = 1$ and $\bar{x} = 1.5$. "
    "Which Laplace scale $b$ shrinks the MAP to 0.5?",
    given=dict(prior="Laplace", n=5, xbar=1.5),
    start=dict(width=3),
    answer=dict(width=0.2),
    goal=("MAP", 0.5),
    low=r"$\lambda$ = {λ} is too heavy a penalty: the MAP is {MAP}.",
    high=r"$\lambda$ = {λ} is too light a penalty: the MAP is {MAP}.",
    slips={
        0.1: "That is the variance that ridge would need. The lasso subtracts, and does not scale.",
        0.4: "That takes 0.5 off. It is what remains that should be 0.5.",
        10: r"10 is the penalty $\lambda$ that you need. The slider is $b$.",
    },
    hint="How much must be taken off the sample mean, and how much does the lasso take off?",
    solution=r"The lasso takes off $\sigma^2/(Nb)$, which must be 1. So $b = 0.2$.",
)

lopsided_loss = Choice(
    title="A lopsided loss",
    prompt=r"A baker must guess tomorrow's demand $\theta$. Each loaf too few costs 3, and each "
    "loaf too many costs 1. Which quantile of the posterior is the best guess?",
    options={
        "The 25% quantile.": "That would suit a baker for whom a loaf too many is the dear one.",
        "The 50% quantile.": "The median is best when both errors cost the same.",
        "The 67% quantile.": "That leaves odds of 2 to 1. The costs are 3 to 1.",
        "The 75% quantile.": None,
    },
    hint="One more loaf saves 3 if demand is above your guess, and costs 1 if it is below.",
    solution=r"The expected loss has the slope $P(\theta < a) - 3P(\theta > a)$, "
    r"which is zero where $P(\theta < a) = 3/4$.",
)

prior_to_penalty = Number(
    title="From prior to penalty",
    prompt=r"The noise variance is $\sigma^2 = 2$, and each coefficient has a Gaussian prior with "
    r"standard deviation 0.5. What is the ridge penalty $\lambda$?",
    answer=2 / 0.5**2,
    decimals=1,
    slips={
        4: r"You divided by the sd. $\lambda$ needs the prior variance $\sigma_0^2$.",
        0.125: "That is upside down: a narrow prior is a heavy penalty.",
    },
    explain=lambda lam: f"It would mean a prior sd of {(2 / lam) ** 0.5:.3g}." if lam > 0 else "",
    hint=r"$\lambda = \sigma^2/\sigma_0^2$.",
    solution=r"$\sigma_0^2 = 0.25$, so $\lambda = 2/0.25 = 8$.",
)


def mle_mu(xi):
    return xi.sum() / len(xi)


READINGS = np.array([1.2, 2.9, 1.6, 2.4, 1.9])

write_mle_mu = Code(
    title="The MLE",
    prompt=r"Give back the $\mu$ that makes the readings `xi` most likely.",
    answer=mle_mu,
    cases=[dict(xi=READINGS), dict(xi=np.array([-4.0, 0, 1])), dict(xi=np.array([7.0]))],
    slips={
        lambda xi: xi.sum(): "That is the total. Divide it by the number of readings.",
        lambda xi: np.median(xi): "The median would be the MLE for Laplace noise, not Gaussian.",
        lambda xi: xi.sum() / (len(xi) - 1): "$N - 1$ belongs to the sample variance.",
        lambda xi: xi.sum() / 5: "Not every sample has five readings. Use `len(xi)`.",
    },
    hint=r"Set the derivative of $-\sum_i (x_i - \mu)^2$ to zero.",
    solution="The MLE of a Gaussian mean is the sample mean, whatever the noise variance is.",
)


def map_mu(xi, mu0, s20, s2):
    n = len(xi)
    return (s20 * xi.sum() + s2 * mu0) / (n * s20 + s2)


def map_against_n(function, mu0, s20, s2):
    sizes = np.arange(1, 41)
    return sizes, [function(np.full(n, 2.0), mu0, s20, s2) for n in sizes]


write_map_mu = Code(
    title="The MAP",
    prompt=r"Give back the most probable $\mu$, for the prior $\mathcal{N}(\mu_0, \sigma_0^2)$. "
    "It should also work when there are no readings at all.",
    answer=map_mu,
    cases=[
        dict(xi=READINGS, mu0=-1, s20=0.5, s2=2),
        dict(xi=np.array([10.0]), mu0=4, s20=9, s2=0.25),
        dict(xi=READINGS, mu0=0, s20=1e9, s2=1),
        dict(xi=np.array([]), mu0=3, s20=1, s2=4),
    ],
    slips={
        lambda xi, mu0, s20, s2: xi.mean() + mu0 - map_mu(xi, mu0, s20, s2): "The weight is the "
        "wrong way round: $w$ goes with the data.",
        lambda xi, mu0, s20, s2: map_mu(xi, mu0, s2, s20): "The two variances have changed places.",
        lambda xi, mu0, s20, s2: map_mu(xi, mu0, s20**2, s2**2): "You have taken `s20` and `s2` "
        "for standard deviations. They are variances already.",
        lambda xi, mu0, s20, s2: map_mu(xi, mu0, s20**0.5, s2**0.5): "The weight takes the "
        "variances themselves, and not their square roots.",
        lambda xi, mu0, s20, s2: map_mu(xi, mu0, s20 / len(xi), s2): "The weight has no $N$ in it.",
        lambda xi, mu0, s20, s2: map_mu(xi, 0, s20, s2): "The prior mean has been left out.",
        lambda xi, *prior: map_mu(xi, *prior) + 0 * xi.mean(): "Nearly. With no readings there is "
        "no mean to take. Treat that case apart, or use the total in place of the mean.",
    },
    curve=map_against_n,
    controls=dict(
        mu0=Slider("Prior mean μ₀", -3, 3, value=-1, step=0.5),
        s20=Slider.log("Prior variance σ₀²", 0.05, 10, value=0.5),
        s2=Slider.log("Noise variance σ²", 0.1, 10, value=2),
    ),
    axes=Axes("sample size N, with x̄ = 2", "MAP", xlim=(1, 40), ylim=(-3, 3), grow=True),
    hint="Work out $w$ first. What should the MAP be when there are no data?",
    solution=r"This is $w\bar{x} + (1 - w)\mu_0$ over a common denominator, "
    "which needs no mean of an empty array.",
)


@Homework
def how_many_readings(rng):
    n, mu0, xbar = rng.randint(4, 40), rng.randint(-4, -1), rng.randint(1, 4)
    s2, s20 = rng.choice([2, 3, 4, 6]), rng.choice([0.1, 0.2, 0.25, 0.5])
    estimate, worth = map_mu(np.full(n, xbar), mu0, s20, s2), s2 / s20
    return Slide(
        title="How many readings?",
        prompt=rf"With $\mu_0 = {mu0}$, $\sigma_0^2 = {s20}$ and $\sigma^2 = {s2}$, some readings "
        f"that average {xbar} gave a MAP of ${estimate:.4f}$. How many were there?",
        given=dict(xbar=xbar, s2=s2, mu0=mu0, s20=s20),
        start=dict(n=250),
        answer=dict(n=n),
        goal=("MAP", estimate),
        low="The MAP would be {MAP}: the prior counts too much.",
        high="The MAP would be {MAP}: the data count too much.",
        slips={
            round(worth**2 / n): "The weight is the wrong way round: $w$ goes with the data.",
            round(n + worth): "That is the total, with the readings that the prior is worth.",
        },
        hint="Find $w$ from how far the MAP has moved, and then solve for $N$.",
        solution=f"$w = {n / (n + worth):.4f}$, and the prior is worth {worth:g} readings. "
        f"So $N = {n}$.",
    )


@Homework
def which_lasso(rng):
    n, b = rng.randint(3, 6), rng.choice([0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5, 2])
    xbar = rng.choice([0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.5])
    estimate = xbar - 1 / (n * b)
    return Slide(
        title="Which lasso?",
        prompt=rf"$N = {n}$, $\sigma^2 = 1$ and $\bar{{x}} = {xbar}$. "
        f"Which Laplace scale $b$ shrinks the MAP to {estimate:.3f}?",
        given=dict(prior="Laplace", n=n, xbar=xbar),
        start=dict(width=10),
        answer=dict(width=b),
        goal=("MAP", estimate),
        low="That is too heavy a penalty: the MAP is {MAP}.",
        high="That is too light a penalty: the MAP is {MAP}.",
        slips={
            round(n * b, 2): "That would be right for a single reading.",
            round(2 / b, 2): r"That is the penalty $\lambda$. The slider is $b$.",
        },
        hint="How much has been taken off the sample mean?",
        solution=f"$1/(Nb) = {1 / (n * b):.3f}$, so $b = {b}$.",
    )
