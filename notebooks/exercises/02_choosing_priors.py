"""Questions for lesson 02. Students: the answers are in here, so try the notebook first."""

from scipy import stats

from bayesnb.classroom import Choice, Number, Prediction, Slide

wide_logit = Prediction(
    title="A very wide prior",
    prompt="The log odds get a Gaussian prior with mean 0 and sd 10. What does it say about p?",
    options={
        "Nothing much: all values of p are about equally likely.": "That happens near sd 1.5.",
        "p is probably near 0.5.": "That takes a narrow prior on the log odds.",
        "p is probably very near 0 or very near 1.": None,
    },
    solution="Log odds beyond ±4.6 all mean p below 0.01 or above 0.99, and a wide prior has "
    "most of its weight out there.",
)

tame_the_logit = Slide(
    title="Tame the prior",
    prompt="Find the widest stop at which the prior puts under 5% outside [0.01, 0.99].",
    given={},
    start=dict(sd=10),
    answer=dict(sd=2),
    goal=("P(p outside [0.01, 0.99])", 0.05),
    low="Only {P(p outside [0.01, 0.99])} is outside. You can afford a wider prior.",
    high="{P(p outside [0.01, 0.99])} is still outside: too sure of an extreme p.",
    slips={5: "5 is about the variance that you need. The slider is the sd."},
    hint="logit(0.99) is about 4.6, and 5% of a Gaussian lies beyond 1.96 sd.",
    solution="The sd must be below 4.6/1.96, about 2.3. The widest such stop is 2, "
    "which leaves 0.0216 outside.",
)

one_takes_all = Slide(
    title="One takes all",
    prompt="You think it more likely than not that one of three categories has over 90% of the "
    "total. Find the largest stop of α that says so.",
    given={},
    start=dict(alpha=1),
    answer=dict(alpha=0.15),
    goal=("P(some share > 0.9)", 0.5),
    low="The chance is only {P(some share > 0.9)}: too many dots are away from the corners.",
    high="The chance is {P(some share > 0.9)}, but a larger α also gets over one half.",
    hint="Which way from α = 1 do the dots run to the corners?",
    solution="α = 0.15 gives 0.5411. A small α is not a vague prior. "
    "It is a firm belief that the shares are very unequal.",
)

experts_range = Slide(
    title="Question the expert",
    prompt="An expert is 95% sure that there are more than 2 calls an hour on average, and her "
    "prior mean is about 5. Which 95% quantile fits that best?",
    given=dict(low=2),
    start=dict(high=20),
    answer=dict(high=9),
    goal=("mean", 5),
    low="The mean is {mean}. The right tail needs to be longer.",
    high="The mean is {mean}: the long right tail drags it too high.",
    slips={8: "5 is midway between 2 and 8, but a Gamma is skewed: its mean is {mean}."},
    hint="The prior is skewed to the right, so its mean is below the middle of the two quantiles.",
    solution="9, for a mean of 4.9632. Asking for a third number is a good check "
    "that the family can express what the expert believes.",
)

even_coins = Slide(
    title="Every bias equally likely",
    prompt="Set the spread at which the Beta prior is as nearly flat as the slider allows.",
    given=dict(kind="probability: Beta"),
    start=dict(spread=0.5),
    answer=dict(spread=1.4),
    goal=("prior sd", 12**-0.5),
    low="With sd {prior sd} the prior still has a hump: it favours fair coins.",
    high="With sd {prior sd} the prior is U-shaped: it favours one-sided coins.",
    hint="Flat is not the widest. A flat prior on [0, 1] has an sd of 1/√12, about 0.29.",
    solution="1.4, which is nearly Beta(1, 1). Going wider does not say less: "
    "it moves the weight to 0 and 1.",
)

match_the_support = Choice(
    title="Match the support",
    prompt="Which priors suit, in order: a slope, a rate, the shares of four parties, "
    "and a covariance matrix?",
    options={
        "Gamma, Normal, Dirichlet, a Normal for each entry": "A slope can be negative, "
        "and a rate cannot.",
        "Normal, Gamma, four independent Betas, a Normal for each entry": "Independent Betas "
        "would not add up to 1.",
        "Normal, Gamma, Dirichlet, inverse Wishart": None,
        "Normal, Gamma, Dirichlet, a Normal for each entry": "Independent entries can give a "
        "negative variance, or a correlation above 1.",
    },
    hint="For each parameter, ask which values are impossible.",
    solution="The real line takes a Normal, the positive numbers a Gamma, the simplex a "
    "Dirichlet, and the positive semi-definite matrices an inverse Wishart.",
)

negative_variance = Number(
    title="Weight on the impossible",
    prompt="Someone gives a variance the prior N(1, 1). "
    "How much probability does that put on impossible values?",
    answer=stats.norm(1, 1).cdf(0),
    slips={
        2 * stats.norm.cdf(-1): "That counts both tails. Only the left one is impossible.",
        stats.norm.cdf(1): "That is the probability of the possible values.",
    },
    hint="Zero is one sd below the mean, and about 68% of a Gaussian lies within one sd.",
    solution="P(variance < 0) = Φ(−1) = 0.1587. An inverse gamma or a log-normal wastes nothing.",
)
