"""Questions for lesson 07. Students: the answers are in here, so try the notebook first."""

import math

from scipy import stats

from bayesnb import NormalNormal, hpd
from bayesnb.classroom import Choice, Number, Prediction, Slide

most_plausible = Prediction(
    title="The most plausible value",
    prompt="After 0 side effects in 10 patients, with a flat prior, the posterior peaks at a "
    "risk of 0. Is that peak inside the 95% equal-tailed interval?",
    options={
        "Yes: an interval holds the most plausible values.": "Percentiles look only at area, "
        "never at height.",
        "No, but it would be inside a 99% one.": "Any lower tail at all starts at 0.",
        "No, and not inside a 99% one either.": None,
    },
    solution="Equal tails always cut a slice off each end, even when that end is the peak.",
)

coverage = Prediction(
    title="Coverage",
    prompt="The true μ is 2, the prior is N(0, 0.1), and each experiment has N = 10. "
    "How many of a hundred 95% credible intervals contain the truth?",
    options={
        "About 95: that is what 95% means.": "That is what it means for a confidence interval.",
        "About half, since w = 0.5.": "Each is dragged halfway to 0, over twice its half-width.",
        "Almost none.": None,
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
    hint="The posterior is Beta(1, 11), so P(θ > t) = (1 − t)¹¹.",
    solution="0.91, since 1 − 0.8¹¹ is just over that. Ten clean patients leave nearly a 9% "
    "chance that the risk is above one in five.",
)

rising_water = Slide(
    title="Rising water",
    prompt="Two close modes have a dip of height 0.2218 between them. "
    "Find the largest mass at which the HPD region is still in two pieces.",
    given=dict(shape="two modes, close"),
    start=dict(mass=0.95),
    answer=dict(mass=0.86),
    goal=("c", 0.2218),
    low="The water line, at {c}, is below the dip, so the region is in one piece.",
    high="The water line is at {c}, so there are two pieces. It can still go lower.",
    hint="Lower the mass until the HPD region reads as two intervals. At first the gap is too "
    "thin to see.",
    solution="0.86. The number of pieces depends on the mass as well as on the number of modes.",
)

ninety_five_sure = Slide(
    title="Sure enough",
    prompt="The data keep averaging 2. What is the smallest N at which P(μ > 1.7) passes 0.95?",
    given=dict(xbar=2, threshold=1.7),
    start=dict(n=10),
    answer=dict(n=32),
    goal=("P(μ > t)", 0.95),
    low="P(μ > t) is only {P(μ > t)}: too much of the curve is left of the threshold.",
    high="P(μ > t) is {P(μ > t)}. Fewer observations also pass 0.95.",
    slips={44: "That is where the 95% interval clears 1.7, which leaves only 2.5% below it."},
    hint="The posterior mean must be about 1.64 sd above the threshold, and the sd is near 1/√N.",
    solution="32, where the probability is 0.9520. The 95% interval still contains 1.7 then: "
    "a one-sided question needs fewer data than a two-sided one.",
)

half_covered = Slide(
    title="Where the promise breaks",
    prompt="The prior is N(0, 0.1) and N = 10. Raise the true μ until the long-run coverage "
    "first falls below one half.",
    given=dict(truth="fixed", s20=0.1, n=10),
    start=dict(true_mu=0),
    answer=dict(true_mu=0.9),
    goal=("long-run coverage", 0.5),
    low="The coverage is {long-run coverage}. It passed one half at a smaller μ.",
    high="The coverage is still {long-run coverage}.",
    hint="With w = 0.5 an interval is centred near μ/2, and reaches about 0.44 either side.",
    solution="0.9, where the bias μ/2 has just outgrown the half-width. Near 0 the coverage is "
    "above 95%, and the two effects balance when μ follows the prior.",
)

narrow_enough = Number(
    title="Narrow enough",
    prompt="With σ² = 1 and σ₀² = 10, what is the smallest N for which the 95% interval is at "
    "most 0.1 wide? Take 1.96 for the Gaussian quantile.",
    answer=math.ceil((2 * stats.norm.ppf(0.975) / 0.1) ** 2 - 1 / 10),
    decimals=0,
    slips={385: "That makes the half-width 0.1. The interval reaches 1.96 sd on both sides."},
    explain=lambda n: (
        f"The width would be {hpd(NormalNormal(0, 10, 1).update_summary(n, 0).dist).length:.5f}."
    ),
    hint="The width is 2 × 1.96/√(N + 0.1).",
    solution="N + 0.1 must reach (2 × 1.96/0.1)² = 1536.64, so N = 1537.",
)

change_of_scale = Choice(
    title="From variance to sd",
    prompt="You have both 95% regions for σ², and take the square roots of their ends. "
    "What do you get for σ?",
    options={
        "Its equal-tailed interval and its HPD region.": "The change of variable reshapes the "
        "density, so the ends of the HPD region are no longer level.",
        "Two 95% sets, but not its HPD region.": None,
        "Two sets that no longer hold 95%.": "σ lies between the roots exactly when σ² lies "
        "between the ends, so the mass is the same.",
    },
    hint="Areas survive a change of variable. Do heights?",
    solution="Percentiles carry over under any increasing function. Being highest does not.",
)
