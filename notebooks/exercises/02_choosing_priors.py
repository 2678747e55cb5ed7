"""Questions for lesson 02. Students: the answers are in here, so try the notebook first."""

import numpy as np
from scipy import stats

from bayesnb.classroom import Axes, Choice, Code, Homework, Number, Prediction, Slide, Slider

wide_logit = Prediction(
    title="A very wide prior",
    prompt="The log odds get a Gaussian prior with mean 0 and sd 10. What does it say about $p$?",
    options={
        "All values are about as likely.": "A wide prior on one scale is not flat on another.",
        "It is probably close to one half.": "That takes a narrow prior on the log odds.",
        "It is probably close to 0 or 1.": None,
    },
    solution="Log odds beyond ±4.6 all mean a $p$ below 0.01 or above 0.99, and a wide prior has "
    "most of its weight out there.",
)

tame_the_logit = Slide(
    title="Tame the prior",
    prompt="Find the widest stop at which the prior puts under 5% outside [0.01, 0.99]. "
    "A Gaussian has 5% of its weight beyond 1.96 sd, counting both sides.",
    given={},
    start=dict(sd=10),
    answer=dict(sd=2),
    goal=("P(p outside [0.01, 0.99])", 0.05),
    low="Only {P(p outside [0.01, 0.99])} is outside. You can afford a wider prior.",
    high="{P(p outside [0.01, 0.99])} is still outside: too sure of an extreme $p$.",
    slips={
        5: "5 is about the variance that you need. The slider is the sd.",
        2.5: "That would do for 5% in one tail, but there are two.",
    },
    hint="Turn the two ends into log odds first.",
    solution="The sd must be below 4.6/1.96, about 2.3. The widest such stop is 2, "
    "which leaves 0.0216 outside.",
)

nearly_fair_coins = Slide(
    title="Nearly fair coins",
    prompt=r"You believe that the biases of some old coins scatter about 0.5 with an sd of 0.1. "
    r"The variance of Beta($k$, $k$) is $1/(8k + 4)$. Which strength $k$ says what you believe?",
    given=dict(kind="probability: Beta"),
    start=dict(k=1),
    answer=dict(k=12),
    goal=("prior sd", 0.1),
    low="The sd would be only {prior sd}. That is firmer than you are.",
    high="The sd would be {prior sd}. You know more than that.",
    slips={0.8: "That makes the variance about 0.1. It is the sd that should be 0.1."},
    hint="Turn your sd into a variance first.",
    solution="$1/(8k + 4) = 0.01$ gives $k = 12$. The rows on the right still run from about "
    "5 to 15 heads, mostly through the luck of the tosses.",
)

peak_of_a_share = Slide(
    title="The likeliest share",
    prompt=r"Three shares have the prior Dirichlet($\alpha$, $\alpha$, $\alpha$). "
    r"For which $\alpha$ does the density of share A alone peak at 0.25?",
    given={},
    start=dict(alpha=20),
    answer=dict(alpha=2),
    goal=("peak of one share", 0.25),
    low="It would peak at {peak of one share}: too many dots lie along the edges.",
    high="It would peak at {peak of one share}: the dots are too close to equal shares.",
    slips={3: r"That takes the peak for $(a - 1)/(a + b - 1)$. Both exponents lose 1."},
    hint=r"Which Beta does one share follow? Beta($a$, $b$) peaks at $(a - 1)/(a + b - 2)$.",
    solution=r"Share A is Beta($\alpha$, $2\alpha$), and $(\alpha - 1)/(3\alpha - 2) = 1/4$ gives "
    r"$\alpha = 2$. Its mean is 1/3 for every $\alpha$.",
)

busier_desk = Slide(
    title="A busier desk",
    prompt="The quantiles 2 and 10 suit the rate of calls at one desk. A second desk's rate is a "
    "known multiple of the first's, and has the 5% quantile 4. Set its 95% quantile.",
    given=dict(low=4),
    start=dict(high=7),
    answer=dict(high=20),
    goal=("α", 4.5918),
    low="The shape would be {α}, more skewed than the first desk's. Multiplying keeps the shape.",
    high="The shape would be {α}, less skewed than the first desk's. Multiplying keeps the shape.",
    slips={12: "That adds 2 to every rate. A multiple stretches the whole curve."},
    hint="If every possible rate is doubled, what happens to the value with 95% below it?",
    solution=r"Every quantile doubles, so it is 20. The shape $\alpha$ stays, and $\beta$ halves: "
    r"the ratio of the quantiles fixes $\alpha$, and $\beta$ only sets the scale.",
)

four_supports = Choice(
    title="Four supports",
    prompt="Which priors suit, in order: how a day divides among sleep, work and leisure; a drug's "
    "mean effect on blood pressure; how height and weight vary together; the mean wait for a bus?",
    options={
        "Dirichlet, Normal, inverse Wishart, Gamma": None,
        "Dirichlet, Gamma, a Normal per entry, Normal": "An effect can be negative, and a wait "
        "cannot. Independent entries can give a correlation above 1.",
        "three Betas, Normal, a Normal per entry, Gamma": "Independent Betas would not add up to "
        "a day, and independent entries can give a correlation above 1.",
        "three Betas, Gamma, inverse Wishart, Normal": "Independent Betas would not add up to a "
        "day. An effect can be negative, and a wait cannot.",
    },
    hint="For each parameter, ask which values are impossible.",
    solution="Shares of a day lie on a simplex, an effect has either sign, a covariance matrix is "
    "positive semi-definite, and a wait is positive.",
)

negative_variance = Number(
    title="Weight on the impossible",
    prompt=r"Someone gives a variance the prior $\mathcal{N}(1, 1)$. "
    "How much probability does that put on impossible values? "
    "A Gaussian has 68% of its weight within one sd of its mean.",
    answer=stats.norm(1, 1).cdf(0),
    slips={
        2 * stats.norm.cdf(-1): "That counts both tails. Only the left one is impossible.",
        stats.norm.cdf(1): "That is the probability of the possible values.",
    },
    hint="Which values are impossible, and how many sds from the mean do they begin?",
    solution="The left tail beyond one sd holds 0.1587. "
    "An inverse gamma or a log-normal wastes nothing.",
)


def prior_predictive(alpha, beta, n, size, rng):
    theta = rng.beta(alpha, beta, size)
    return rng.binomial(n, theta)


def shares_of_counts(function, alpha, beta):
    counts = np.asarray(function(alpha, beta, 20, 20_000, np.random.default_rng(1)))
    return np.arange(21), [np.mean(counts == heads) for heads in range(21)]


write_prior_predictive = Code(
    title="Simulate from a prior",
    prompt="A coin's bias has the prior Beta(`alpha`, `beta`). Give back `size` draws from the "
    "prior predictive distribution of the number of heads in `n` tosses.",
    answer=prior_predictive,
    cases=[
        dict(alpha=alpha, beta=beta, n=n, size=40_000, rng=np.random.default_rng(0))
        for alpha, beta, n in [(2, 6, 20), (0.5, 0.5, 10), (3, 1, 1)]
    ],
    measures={"mean": (np.mean, 0.15), "sd": (np.std, 0.1)},
    slips={
        lambda a, b, n, size, rng: rng.binomial(n, a / (a + b), size): "That uses the prior mean "
        "for every draw, so it leaves out your doubt about the bias.",
        lambda a, b, n, size, rng: rng.binomial(n, rng.beta(a, b), size): "That draws one coin, "
        "and tosses it again and again. Each simulated count needs a coin of its own.",
        lambda a, b, n, size, rng: rng.beta(a, b, size): "Those are biases. Now toss each coin.",
        lambda a, b, n, size, rng: n * rng.beta(a, b, size): "That is each coin's expected count. "
        "The tosses add luck of their own.",
        lambda a, b, *rest: prior_predictive(b, a, *rest): "You are counting tails.",
    },
    curve=shares_of_counts,
    controls=dict(
        alpha=Slider.log("Prior α", 0.3, 50, value=2), beta=Slider.log("Prior β", 0.3, 50, value=6)
    ),
    axes=Axes("heads in 20 tosses", "share of the draws", xlim=(0, 20)),
    hint="There are two stages: first a bias for each draw, and then the tosses of that coin.",
    solution=r"Drawing $\theta$ and then the data, and forgetting $\theta$, does the integral.",
)


@Homework
def set_the_scale(rng):
    sd = rng.choice([0.6, 0.8, 1.2, 1.5, 2, 2.5, 3, 4])
    p = rng.choice([0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99])
    z = np.log(p / (1 - p))
    return Slide(
        title="Set the scale",
        prompt=f"You want $p = {p}$ to lie {z / sd:.3f} prior sds above $p = 0.5$, on the scale of "
        "the log odds. Set the prior's sd.",
        given={},
        start=dict(sd=20),
        answer=dict(sd=sd),
        goal=("P(0.25 < p < 0.75)", 2 * stats.norm.cdf(np.log(3) / sd) - 1),
        low="That prior is too wide.",
        high="That prior is too narrow.",
        slips={round(sd**2, 2): "That is the variance. The slider is the sd."},
        hint="Turn both values of $p$ into log odds, with natural logarithms.",
        solution=f"The log odds are {z:.3f} and 0, so the sd is {z:.3f}/{z / sd:.3f} = {sd}.",
    )


@Homework
def another_desk(rng):
    low = rng.choice([2, 2.5, 3, 3.5, 4, 4.5, 5])
    high, multiple = rng.randint(10, 29), rng.choice([2, 4, 5])
    return Slide(
        title="Another desk",
        prompt=f"Your prior for one desk's rate has "
        f"the 5% and 95% quantiles {low / multiple:g} and "
        f"{high / multiple:g}. A second desk's rate is a known multiple of it, and has the 5% "
        f"quantile {low}. Set its 95% quantile.",
        given=dict(low=low),
        start=dict(high=30),
        answer=dict(high=high),
        goal=("quantiles' ratio", high / low),
        low="That prior is less skewed than the first desk's.",
        high="That prior is more skewed than the first desk's.",
        slips={
            round(low + (high - low) / multiple): "That shifts the prior. A multiple stretches it."
        },
        hint="Find the multiple from the two 5% quantiles.",
        solution=f"Every quantile is multiplied by {multiple}, so it is {high}.",
    )
