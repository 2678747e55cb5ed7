"""Questions for lesson 07. Students: the answers are in here, so try the notebook first."""

import math

import numpy as np
from scipy import stats

from bayesnb.classroom import Axes, Choice, Code, Find, Homework, Number, Prediction, Slide, Slider

most_plausible = Prediction(
    title="The most plausible value",
    prompt="From a flat prior, the posterior for the risk peaks at 0. The usual intervals cut "
    "the same share of the area off each end. Which hold that peak?",
    options={
        "Both the 95% and the 99% one.": "Percentiles look only at area, never at height.",
        "The 99% one, but not the 95%.": "Every such interval cuts off a slice that begins at 0.",
        "Not the 95%, nor the 99% one.": None,
    },
    solution="Equal tails always cut a slice off each end, even when that end is the peak.",
)

coverage = Prediction(
    title="Coverage",
    prompt=r"The true $\mu$ is 2, the prior is $\mathcal{N}(0, 0.1)$, and each experiment has "
    r"$N = 10$ and $\sigma^2 = 1$. How many of a hundred 95% credible intervals contain the truth?",
    options={
        "About 95.": "That is the promise of a confidence interval.",
        "About 75.": "Each is dragged halfway to 0, which is over twice its half-width.",
        "About 50.": "$w$ is one half, but that is how far each interval is dragged towards 0.",
        "About 0.": None,
    },
    solution="The intervals are centred near 1, and reach only about 0.44 either side.",
)

upper_limit = Slide(
    title="An upper limit",
    prompt="For 0 of 10 the HPD region starts at 0. Find the largest mass at which it still ends "
    "below a risk of 0.2.",
    given=dict(shape="at the edge: 0 of 10"),
    start=dict(mass=0.5),
    answer=dict(mass=0.91),
    goal=("HPD length", 0.2),
    low="The region ends at {HPD length}. It has room for more mass.",
    high="The region runs to {HPD length}, which is past 0.2.",
    slips={
        0.09: "That is about the mass above 0.2. The region is the rest.",
        0.89: "The power is 11, and not 10: the flat prior adds one.",
        0.82: "That is where the equal-tailed interval reaches 0.2.",
    },
    hint=r"The posterior is Beta(1, 11), so $P(\theta > t) = (1 - t)^{11}$.",
    solution="0.91, since $1 - 0.8^{11}$ is just over that. Ten clean patients leave nearly a 9% "
    "chance that the risk is above one in five.",
)

without_the_median = Find(
    title="A counterexample",
    prompt="A student claims: “If the posterior has one peak, and the peak is not at an edge, "
    "every HPD region holds the median.” Find a posterior and a mass that prove them wrong.",
    given={},
    start=dict(shape="symmetric: 5 of 10", mass=0.8),
    answer=dict(shape="skewed: 1 of 10", mass=0.2),
    needs={
        "The claim is about one peak that is not at an edge.": lambda at: at["shape"].endswith(
            ("1 of 10", "5 of 10")
        ),
        "This region, {HPD region}, holds the median, {median}.": lambda at: (
            at["HPD region"][0][1] < at["median"]
        ),
    },
    hint="Which point does an HPD region close in on as its mass shrinks? And equal tails?",
    solution="An HPD region shrinks onto the mode, and equal tails onto the median. So any skewed "
    "posterior will do, with a small enough mass, such as 0.2.",
)

ninety_five_sure = Slide(
    title="Sure enough",
    prompt=r"The prior is $\mathcal{N}(0, 10)$, $\sigma^2 = 1$, and the data keep averaging 2. "
    r"What is the smallest $N$ at which $P(\mu > 1.7)$ passes 0.95? A Gaussian has 95% of its area "
    "above the point 1.64 sd below its mean.",
    given=dict(xbar=2, threshold=1.7),
    start=dict(n=10),
    answer=dict(n=32),
    goal=("P(μ > t)", 0.95),
    low="The probability is only {P(μ > t)}: too much of the curve is left of the threshold.",
    high="The probability is {P(μ > t)}. Fewer observations also pass 0.95.",
    slips={
        **dict.fromkeys([30, 31], "Close. But the prior pulls the mean a little below 2."),
        44: "That is where the 95% interval clears 1.7, which leaves only 2.5% below it.",
    },
    hint=r"The sd is near $1/\sqrt{N}$, which suggests about 30. But the prior pulls the mean down "
    "to $2N/(N + 0.1)$, so work out the next few exactly.",
    solution="32, where the probability is 0.9520. The 95% interval still contains 1.7 then: "
    "a one-sided question needs fewer data than a two-sided one.",
)

hardly_covered = Slide(
    title="Where the promise breaks",
    prompt=r"The prior is $\mathcal{N}(0, 0.1)$, $\sigma^2 = 1$ and $N = 10$, so an interval is "
    r"centred on $\bar{x}/2$ and reaches 0.44 either side. Find the first stop of the true $\mu$ "
    "at which the long-run coverage is below 2.5%.",
    given=dict(truth="fixed", s20=0.1, n=10),
    start=dict(true_mu=0),
    answer=dict(true_mu=1.5),
    goal=("long-run coverage", 0.025),
    low=r"The coverage is {long-run coverage}. It was under 2.5% at a smaller $\mu$.",
    high="The coverage is still {long-run coverage}.",
    slips={
        0.9: "There the typical interval just misses, so half of them still hit.",
        2.2: r"That uses the sd of $\bar{x}$. The centre scatters only half as much.",
    },
    hint=r"Over the repeats, the centre has the mean $\mu/2$ and the sd $0.5/\sqrt{10}$. Even a "
    "centre 1.96 sds too high must fall short.",
    solution=r"$\mu/2$ + 1.96 × 0.16 + 0.44 falls short of $\mu$ from 1.5 on. Near 0 the coverage "
    r"is above 95%, and the two effects balance when $\mu$ follows the prior.",
)

narrow_enough = Number(
    title="Narrow enough",
    prompt=r"With $\sigma^2 = 1$ and $\sigma_0^2 = 10$, what is the smallest $N$ for which the 95% "
    "interval is at most 0.1 wide? Take 1.96 for the Gaussian quantile.",
    answer=math.ceil((2 * stats.norm.ppf(0.975) / 0.1) ** 2 - 1 / 10),
    decimals=0,
    slips={
        385: "That makes the half-width 0.1. The interval reaches 1.96 sd on both sides.",
        1527: r"The prior's precision is $1/\sigma_0^2 = 0.1$, and not 10.",
    },
    hint=r"The width is 2 × 1.96 posterior sds, and the precision is $N + 0.1$.",
    solution="$N + 0.1$ must reach (2 × 1.96/0.1)² = 1536.64, so $N = 1537$.",
)

uneven_ends = Choice(
    title="From variance to sd",
    prompt=r"You take the square roots of the ends of the HPD interval for $\sigma^2$. "
    r"Which is true of the density of $\sigma$ at the two new ends?",
    options={
        "It is just as high at both ends.": r"The change of variable multiplies it by $2\sigma$, "
        "which differs between the ends.",
        "It is higher at the upper end.": None,
        "It is higher at the lower end.": r"It gains the factor $2\sigma$, which is larger at the "
        "upper end.",
        "It could be higher at either end.": r"The ends were level, and the factor $2\sigma$ "
        "always grows.",
    },
    hint="Use lesson 02's formula for a change of scale.",
    solution=r"Areas survive a change of variable, but heights gain the factor $2\sigma$. "
    r"So the HPD interval of $\sigma$ lies further to the right.",
)


def equal_tails(draws, mass):
    tail = (1 - mass) / 2
    return np.quantile(draws, tail), np.quantile(draws, 1 - tail)


SKEWED = np.random.default_rng(0).gamma(2, size=2001)

write_equal_tails = Code(
    title="Equal tails from draws",
    prompt="Give back the two ends of the equal-tailed interval that holds the share `mass`.",
    answer=equal_tails,
    cases=[
        dict(draws=SKEWED, mass=0.95),
        dict(draws=-SKEWED, mass=0.5),
        dict(draws=np.array([3.0, 1, 2]), mass=1),
    ],
    slips={
        lambda x, mass: np.quantile(x, [1 - mass, mass]): "That leaves out the whole remainder on "
        "each side. Share it between the two tails.",
        lambda x, mass: equal_tails(x, 0.95): "That is always the 95% interval. Use `mass`.",
        lambda x, mass: x.mean() + 1.96 * x.std() * np.array([-1, 1]): "That suits a Gaussian, "
        "but these draws are skewed.",
        lambda x, mass: np.percentile(x, [0.5 - mass / 2, 0.5 + mass / 2]): "`np.percentile` "
        "counts from 0 to 100. Use `np.quantile`.",
    },
    hint="How much is left outside, and how much of that goes on each side?",
    solution="The same two lines work for any quantity that you can compute from the draws.",
)


def shortest(draws, k):
    ordered = np.sort(draws)
    lows, highs = ordered[: len(ordered) - k + 1], ordered[k - 1 :]
    best = np.argmin(highs - lows)
    return lows[best], highs[best]


def lengths(function, shape):
    draws, shares = stats.gamma.ppf(np.arange(0.5, 200) / 200, shape), np.arange(2, 20) / 20
    return shares, [np.ptp(function(draws[::-1].copy(), round(200 * s))) for s in shares]


write_shortest = Code(
    title="The shortest interval",
    prompt="Under one peak, the HPD region is the shortest interval. Give back the ends of the "
    "shortest one that holds `k` of the draws. The ends are draws too, and count among the `k`.",
    answer=shortest,
    cases=[
        dict(draws=np.array([9, 1.1, 4, 1, 2, 6.5, 1.6]), k=4),
        dict(draws=np.array([0, 7.5, 5, 8, 7]), k=3),
        dict(draws=SKEWED, k=1900),
        dict(draws=np.array([3.0, 1, 2]), k=3),
    ],
    slips={
        lambda x, k: shortest(x, k + 1): "That holds one draw too many. From place `i`, the last "
        "of `k` draws is at `i + k - 1`.",
        lambda x, k: np.sort(x)[[0, k - 1]]: "That always starts at the lowest draw. Try them all.",
        lambda x, k: shortest(np.sort(x)[:-1], k): "You never try the last interval, which ends at "
        "the highest draw.",
        lambda x, k: equal_tails(x, k / len(x)): "That is the equal-tailed interval.",
    },
    curve=lengths,
    controls=dict(shape=Slider("Gamma shape", 1, 10, value=2, step=0.5)),
    axes=Axes("share of the draws", "length of the interval", xlim=(0.1, 0.95)),
    hint="In the sorted draws, each run of `k` neighbours is a candidate.",
    solution="Slide a window of `k` draws along, and keep the place where it is shortest.",
)


@Homework
def from_the_interval(rng):
    n, xbar = rng.randint(5, 60), rng.choice([1.25, 1.5, 1.75, 2, 2.25, 2.5])
    half, centre = stats.norm.ppf(0.975) / math.sqrt(n + 0.1), xbar * n / (n + 0.1)
    return Slide(
        title="From the interval to N",
        prompt=r"With $\sigma^2 = 1$ and the prior $\mathcal{N}(0, 10)$, a paper reports the 95% "
        f"interval [{centre - half:.4f}, {centre + half:.4f}]. How many observations had it?",
        given=dict(xbar=xbar),
        start=dict(n=1),
        answer=dict(n=n),
        goal=("width", 2 * half),
        low="The interval would be only {width} wide.",
        high="The interval would be {width} wide.",
        slips={round(n / 4): "The interval reaches 1.96 sd on both sides of its centre."},
        hint="Go from the width to the sd, and from the sd to the precision.",
        solution=f"The sd is {half / 1.96:.4f}, a precision of {n + 0.1:.1f}. The prior "
        "brings 0.1.",
    )


@Homework
def none_so_far(rng):
    n, percent = rng.randint(4, 30), rng.choice([80, 90, 95, 99])
    tail = 1 - percent / 100
    return Number(
        title="None so far",
        prompt=f"None of {n} patients had the side effect, and the prior was flat. "
        f"Where does the {percent}% HPD region for the risk end?",
        answer=1 - tail ** (1 / (n + 1)),
        decimals=3,
        slips={
            1 - (tail / 2) ** (1 / (n + 1)): "That is the end of the equal-tailed interval.",
            1 - tail ** (1 / n): "The power is one more than the number of patients.",
        },
        hint="The density only falls, so the region starts at 0, and all the rest lies beyond it.",
        solution=f"Solve $(1 - t)^{{{n + 1}}} = {tail:.2f}$.",
    )
