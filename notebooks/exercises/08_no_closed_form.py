"""Questions for lesson 08. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb import laplace_approximation
from bayesnb.classroom import Choice, Number, Prediction, Slide

two_readings = Prediction(
    title="Two readings that disagree",
    prompt="The errors are Cauchy, and the readings are −3 and 3. Where does the posterior peak?",
    options={
        "At 0, their average.": "Gaussian errors would give that. Heavy tails would rather "
        "believe in one wild reading than in two bad ones.",
        "Near −3 and near 3.": None,
        "Nowhere: it is flat between them.": "Each reading pulls hardest close to itself.",
    },
    solution="Either reading may be the good one, so there are two peaks.",
)

acceptance = Prediction(
    title="Which chain is best?",
    prompt="Three chains of equal length accept 97%, 44% and 6% of their proposals. "
    "Which tells you most about the posterior?",
    options={
        "97%: it wastes the fewest proposals.": "They are accepted because they go nowhere.",
        "44%.": None,
        "6%: its jumps are the longest.": "They are, but it hardly ever makes one.",
    },
    solution="What counts is the distance covered, which needs steps both long and accepted.",
)

leak = Slide(
    title="Stop the leak",
    prompt="With β = 10, find the smallest α at which Laplace puts under 1% below zero.",
    given=dict(beta=10),
    start=dict(alpha=2),
    answer=dict(alpha=5),
    goal=("Laplace below 0", 0.01),
    low="Only {Laplace below 0} leaks, but a smaller α also gets under 1%.",
    high="{Laplace below 0} still leaks: the peak is too close to the boundary.",
    hint="The peak must be about 2.3 sd away from zero.",
    solution="α = 5, which leaks 0.0081. A Gaussian fits well only when the peak is several of "
    "its own widths from any boundary.",
)

peak_splits = Slide(
    title="One peak becomes two",
    prompt="Move the readings apart. Find the first stop at which the peak leaves 0.",
    given=dict(start=4, step=5),
    start=dict(d=0),
    answer=dict(d=1.25),
    goal=("peak found", 0.1),
    low="The peak is still at {peak found}: the readings agree well enough.",
    high="The peak is at {peak found}, but it left 0 at a smaller d.",
    hint="Go one stop at a time, and watch “peak found”. Laplace gets very wide just before.",
    solution="1.25. The curvature at 0 changes sign just beyond d = 1. At d = 1 the top is nearly "
    "flat, and Laplace, which sees only curvature, is far too wide.",
)

tune_the_step = Slide(
    title="Tune the step",
    prompt="In one dimension, a good rule is to accept about 44% of proposals. "
    "Set the step that does so in the long run, and watch the effective sample size.",
    given=dict(draws=3000),
    start=dict(step=0.1),
    answer=dict(step=2.4),
    goal=("accepted in the long run", 0.44),
    low="Only {accepted in the long run} are accepted: 3000 draws are worth "
    "{effective sample size}. Most steps overshoot.",
    high="{accepted in the long run} are accepted, yet 3000 draws are worth only "
    "{effective sample size}. Be bolder.",
    slips={1: "A step as wide as the target is a natural guess, but the best is wider."},
    hint="The best step is larger than the target's own sd.",
    solution="2.4 times the target's sd. Even then it takes four or five draws "
    "to equal one independent draw.",
)

laplace_by_hand = Number(
    title="Laplace by hand",
    prompt="A posterior has ℓ(λ) = 4 log λ − λ, which is Gamma(5, 1). "
    "What is the sd of its Laplace approximation?",
    answer=laplace_approximation(lambda lam: 4 * np.log(lam) - lam, 1).std(),
    slips={
        4: "That is the variance, and the peak too. Take the square root.",
        5**0.5: "That is the exact sd. Laplace uses only the curvature at the peak.",
        0.25: "That is −ℓ″. Invert it, then take the square root.",
        0.5: "That is √(−ℓ″). Sharp curvature means a small sd, so invert it.",
    },
    hint="Find the peak from ℓ′ = 0, then work out ℓ″ there.",
    solution="ℓ′ = 4/λ − 1 is zero at λ = 4, where ℓ″ = −4/16. So the variance is 4 and the sd 2, "
    "a little below the exact √5.",
)

healthy_trace = Choice(
    title="One healthy trace",
    prompt="Your chain accepts 40% of its proposals, and its trace is a steady fuzzy band. "
    "What can you conclude?",
    options={
        "It has sampled the whole posterior.": "A chain that is stuck in one of two distant modes "
        "looks just as healthy.",
        "It explores its own neighbourhood well.": None,
        "Its draws are independent.": "Six draws in ten are exact repeats of the one before.",
    },
    hint="Recall the distant readings with timid steps.",
    solution="A trace cannot show a place where the chain has never been. "
    "Start several chains far apart, and check that they agree.",
)
