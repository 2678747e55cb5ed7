"""Questions for lesson 04. Students: the answers are in here, so try the notebook first."""

from bayesnb import NormalNormal
from bayesnb.classroom import Choice, Number, Prediction, Slide

as_n_grows = Prediction(
    title="More data",
    prompt="The prior is centred far from the truth. What does the posterior do as N grows?",
    options={
        "It narrows, but stays halfway between the prior and the data.": "The weights change: "
        "each observation adds precision, and the prior's stays fixed.",
        "It narrows and moves onto the MLE curve.": None,
        "It moves onto the data, but stays as wide as the prior.": "Precisions add, so it narrows.",
    },
    solution="w = N/(N + σ²/σ₀²) tends to 1, and the variance to σ²/N: the MLE curve's own.",
)

as_prior_widens = Prediction(
    title="A vaguer prior",
    prompt="With the data fixed, what does the posterior do as σ₀² grows?",
    options={
        "It spreads without limit, like the prior.": "The data's precision N/σ² is still there.",
        "It moves towards μ₀.": "A large variance is a weak prior, not a strong one.",
        "It widens a little and moves onto the MLE curve.": None,
    },
    solution="The prior's precision 1/σ₀² tends to 0, which leaves the likelihood alone.",
)

conflict = Prediction(
    title="Prior against data",
    prompt="A confident prior sits right on the data. You drag it far away from them. "
    "What happens to the posterior's width?",
    options={
        "It grows, because the two sources disagree.": "That would be sensible, but this model "
        "has no way to express it.",
        "It stays exactly the same.": None,
        "It shrinks, because the curves overlap less.": "The product is smaller, but normalising "
        "undoes that.",
    },
    solution="The precision N/σ² + 1/σ₀² holds neither μ₀ nor x̄. Narrow does not mean correct.",
)

equal_say = Slide(
    title="An equal say",
    prompt="N = 4 readings of noise variance σ² = 1 average x̄ = 2, and μ₀ = 0. "
    "Set σ₀² so that the prior counts exactly as much as the data.",
    given=dict(n=4, xbar=2, s2=1, mu0=0),
    start=dict(s20=3),
    answer=dict(s20=0.25),
    goal=("w", 0.5),
    low="w is {w} here, so the prior counts for more than the data. Loosen it.",
    high="w is {w} here, so the data still count for more than the prior. Tighten it.",
    slips={
        0.5: "0.5 is the standard deviation σ₀ that you need. The slider is the variance σ₀².",
        4: "4 is the precision 1/σ₀² that you need. The slider is the variance σ₀².",
    },
    hint="The prior is worth σ²/σ₀² observations.",
    solution="The prior must be worth 4 observations: σ²/σ₀² = 4, so σ₀² = 0.25. The prior and "
    "the MLE curve are then equally wide, and the MAP is midway between them.",
)

reach_the_map = Slide(
    title="Work back to the prior",
    prompt="With N = 5, x̄ = 2, σ² = 1 and μ₀ = 0, a colleague reports a MAP of 0.6667. "
    "Which prior variance did they use?",
    given=dict(n=5, xbar=2, s2=1, mu0=0),
    start=dict(s20=10),
    answer=dict(s20=0.1),
    goal=("MAP", 0.6667),
    low="The MAP is {MAP} here: with w = {w}, the prior pulls too hard.",
    high="The MAP is {MAP} here: with w = {w}, the prior does not pull hard enough.",
    slips={0.3: "That is about the standard deviation σ₀. The slider is the variance σ₀²."},
    hint="With μ₀ = 0 the MAP is w·x̄. Which w does that need?",
    solution="w = 0.6667/2 = 1/3, so 5/(5 + 1/σ₀²) = 1/3, 1/σ₀² = 10 and σ₀² = 0.1.",
)

outvote = Slide(
    title="Outvote a stubborn prior",
    prompt="The prior is N(−3, 0.1), σ² = 1, and the data keep averaging x̄ = 2. "
    "How many observations bring the MAP up to 1.5?",
    given=dict(xbar=2, s2=1, mu0=-3, s20=0.1),
    start=dict(n=10),
    answer=dict(n=90),
    goal=("MAP", 1.5),
    low="w is {w} here, so the prior still counts too much: the MAP is {MAP}.",
    high="The MAP is already {MAP}, with w = {w}. Fewer observations will do.",
    hint="1.5 is nine tenths of the way from −3 to 2, and this prior is worth 10 observations.",
    solution="We need w = 0.9. N/(N + 10) = 0.9 gives N = 90.",
)

sd_of_a_tenth = Slide(
    title="Plan an experiment",
    prompt="With σ² = 1 and σ₀² = 0.04, how many observations bring the posterior sd down to 0.1?",
    given=dict(s20=0.04),
    start=dict(n=10),
    answer=dict(n=75),
    goal=("posterior sd", 0.1),
    low="The sd is {posterior sd}, smaller than you need. You can stop sooner.",
    high="The sd is still {posterior sd}. Collect more.",
    slips={100: "The data alone would need 100. The prior gives you a head start."},
    hint="An sd of 0.1 is a precision of 100. How much of that does the prior bring?",
    solution="N + 1/0.04 = 100, so N = 75. The prior is worth the other 25.",
)

weight_by_hand = Number(
    title="The weight by hand",
    prompt="N = 9, σ² = 2 and σ₀² = 1. What is w, the weight of the data?",
    answer=NormalNormal(0, 1, 2).data_weight(9),
    slips={
        2 / 11: "That is 1 − w, the weight of the prior.",
        18 / 19: "You have swapped the noise variance σ² with the prior variance σ₀².",
        9 / 13: "σ² = 2 is already a variance. Do not square it again.",
    },
    explain=lambda w: f"It would make the prior worth {9 / w - 9:.3g} observations." * (0 < w <= 1),
    hint="First find how many observations the prior is worth.",
    solution="The prior is worth σ²/σ₀² = 2 observations, so w = 9/(9 + 2) = 9/11, or 0.82.",
)

sd_by_hand = Number(
    title="The width by hand",
    prompt="N = 8, σ² = 2 and σ₀² = 0.5. What is the posterior standard deviation?",
    answer=NormalNormal(0, 0.5, 2).update_summary(8, 0).dist.std(),
    slips={
        1 / 6: "That is the posterior variance. Take its square root.",
        6: "That is the posterior precision. Invert it, then take the square root.",
        0.5: "That is σ/√N, from the data alone. Add the prior's precision.",
    },
    explain=lambda sd: f"It would mean a precision of {sd**-2:.3g}." * (sd > 0),
    hint="Add the precisions first.",
    solution="The precision is 8/2 + 1/0.5 = 6, so the variance is 1/6 and the sd is 0.4082.",
)

conjugate = Choice(
    title="Conjugacy",
    prompt="What does it mean that the Gaussian prior is conjugate here?",
    options={
        "The posterior is the same distribution as the prior.": "Then nothing would be learnt. "
        "The mean and variance change.",
        "The prior agrees with the data.": "The conflict preset is just as conjugate.",
        "The posterior is in the same family as the prior.": None,
        "The prior is the correct one for Gaussian data.": "Conjugacy is a convenience. "
        "It says nothing about whether the prior is sensible.",
    },
    hint="What did the update keep, and what did it change?",
    solution="A Gaussian goes in and a Gaussian comes out, with new parameters. So today's "
    "posterior can be tomorrow's prior, with the same two-line update.",
)
