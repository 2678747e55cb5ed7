"""Questions for lesson 10. Students: the answers are in here, so try the notebook first."""

import numpy as np
from scipy import stats

from bayesnb.classroom import Axes, Choice, Code, Find, Homework, Number, Prediction, Slide, Slider

overlap = Prediction(
    title="Overlapping intervals",
    prompt="The two intervals share over a third of their length. How probable is it that B's cure "
    "rate is the higher one?",
    options={
        "About 0.50.": "That would take two curves with the same centre.",
        "About 0.65.": "The overlap of the intervals is not the chance that A wins.",
        "About 0.80.": "A wins only if it is near its top and B is near its bottom, both at once.",
        "About 0.95.": None,
    },
    solution="It is 0.9646. The overlap is made of two tails, and A needs both to come true.",
)

size_the_trial = Slide(
    title="Size the trial",
    prompt="You expect both treatments to cure about half, so each posterior will have a variance "
    "near $0.25/N$. How many patients in each group bring the sd of the difference down to 0.05?",
    given=dict(rate_a=0.5, rate_b=0.5),
    start=dict(n=40),
    answer=dict(n=200),
    goal=("sd of B − A", 0.05),
    low="The sd would be {sd of B − A}. Fewer patients would do.",
    high="The sd would still be {sd of B − A}.",
    slips={
        100: "That gives each rate an sd of 0.05. The difference carries the doubt of both.",
        400: "That adds the two sds. It is the variances that add.",
    },
    hint="Write the variance of the difference, and set it equal to the square of 0.05.",
    solution="$0.5/N = 0.05^2$ gives $N = 200$. A comparison takes four times as many patients in "
    "all as one rate measured equally well.",
)

close_enough = Slide(
    title="Close enough",
    prompt="Each group has 440 patients, and half were cured in both. Find the smallest stop for "
    "“too small to matter” at which you are 95% sure that the difference is so small.",
    given=dict(rate_a=0.5, rate_b=0.5, n=440),
    start=dict(small=0.2),
    answer=dict(small=0.07),
    goal=("P(too small to matter)", 0.95),
    low="The probability would be only {P(too small to matter)}.",
    high="The probability would be {P(too small to matter)}. A narrower region would do.",
    slips={
        0.05: "That is 1.96 sds of one rate. You need those of the difference.",
        0.1: "That adds the two sds. It is the variances that add.",
        0.14: "That is the whole width. The slider says how far it reaches on each side.",
    },
    hint="The difference is nearly Gaussian, with a mean of 0 and a variance near 2 × 0.25/440.",
    solution="Its sd is 0.0336, and 1.96 of those are just under 0.07. "
    "Even 880 patients leave room for a gap of six points.",
)

sure_and_small = Find(
    title="Sure, and small",
    prompt="A cured 50%, and any gap under 0.1 is too small to matter. Someone claims: “If I am "
    "95% sure that B is better, I cannot also be 95% sure that the gap is too small to matter.” "
    "Find a trial that proves them wrong.",
    given=dict(rate_a=0.5, small=0.1),
    start=dict(rate_b=0.7, n=40),
    answer=dict(rate_b=0.55, n=1000),
    needs={
        "B is better only with probability {P(B is better)}.": lambda at: (
            at["P(B is better)"] > 0.95
        ),
        "The gap is too small to matter only with probability {P(too small to matter)}.": (
            lambda at: at["P(too small to matter)"] > 0.95
        ),
    },
    hint="Between which two values must nearly all of the difference's curve lie?",
    solution="With 55% for B and some 600 patients in each group, the curve fits between 0 and "
    "0.1. Enough data make any gap certain, but they do not make it important.",
)

break_even = Slide(
    title="Break even",
    prompt="B cured 15 of 40. With $c = 1$, switching would lose 0.0148 on average. The mean of "
    "$d$ is 3/42. Find the first stop of $c$ at which you should keep A.",
    given=dict(cured=15),
    start=dict(cost=1),
    answer=dict(cost=6),
    goal=("switching ÷ keeping", 1),
    low="Switching would still lose less: {loss if you switch}, against {loss if you keep A}.",
    high="Keeping A is better here, but it is at a lower cost too.",
    slips={
        5: "Keeping A loses a little more than the mean of $d$, as no negative $d$ offsets it.",
        4: "That uses only how often each mistake is made. Their sizes count too.",
    },
    hint=r"For any $d$, $\max(d, 0) - \max(-d, 0) = d$. Average both sides.",
    solution="Keeping A loses 3/42 + 0.0148, which is just under 6 times as much as switching. "
    "So the first stop is 6.",
)

one_rate_or_two = Number(
    title="One rate or two",
    prompt="Before the trial you gave a probability of 0.8 to the two rates being exactly equal. "
    "The Bayes factor for two rates is 1.3709. What probability do you now give to equal rates?",
    answer=4 / (4 + 1.3709),
    slips={
        1.3709 / 5.3709: "That is the probability that they differ.",
        0.8 / 1.3709: "The Bayes factor changes the odds, and not the probability.",
        4 * 1.3709 / (1 + 4 * 1.3709): "This Bayes factor counts against equal rates.",
        1 / 2.3709: "That would be right from even odds.",
    },
    hint="Turn 0.8 into odds, update them, and turn them back.",
    solution="The odds of 4 to 1 become 4 to 1.3709, which is a probability of 0.74.",
)

sorted_draws = Choice(
    title="Tidy draws",
    prompt="A student sorts both arrays of draws, and then subtracts them entry by entry. "
    "What happens to the histogram of the difference?",
    options={
        "Its mean stays, and it gets far narrower.": None,
        "Its mean stays, and it gets far wider.": "That would happen if one array were reversed.",
        "Its mean stays, and so does its width.": "Each array alone is as it was, but the pairs "
        "are not.",
        "Its mean moves, and its width stays.": "Sorting changes neither of the two sums.",
    },
    hint="After sorting, which draw of B does the highest draw of A meet?",
    solution="High now meets high, so the doubts cancel where they should add. "
    "The sorted pairs describe worlds in which the two rates rise and fall together.",
)


def losses(theta_a, theta_b, c):
    d = theta_b - theta_a
    return np.maximum(d, 0).mean(), c * np.maximum(-d, 0).mean()


A, B = np.array([0.27, 0.43, 0.30, 0.22, 0.35]), np.array([0.52, 0.41, 0.60, 0.47, 0.49])
SHUFFLED = np.random.default_rng(0).permutation(stats.norm.ppf(np.arange(0.5, 1000) / 1000))


def loss_of_switching(function, c, sd):
    leads, theta_a = np.linspace(-0.1, 0.3, 41), np.full(1000, 0.4)
    return leads, [function(theta_a, 0.4 + lead + sd * SHUFFLED, c)[1] for lead in leads]


write_losses = Code(
    title="Two expected losses",
    prompt="Each pair of draws is one possible world. Give back the expected loss of keeping A, "
    "and that of switching to B, when a wrong switch counts `c` times as much.",
    answer=losses,
    cases=[
        dict(theta_a=A, theta_b=B, c=3),
        dict(theta_a=B, theta_b=A, c=1),
        dict(theta_a=A, theta_b=A + 0.1, c=10),
    ],
    slips={
        lambda a, b, c: losses(a, b, c)[::-1]: "The two losses have changed places.",
        lambda a, b, c: losses(a, b, 1): "The cost `c` has been left out.",
        lambda a, b, c: (np.mean(b > a), c * np.mean(a > b)): "That counts how often each mistake "
        "is made, but not how large it is.",
        lambda a, b, c: ((b - a)[b > a].mean(), c * (a - b)[a > b].mean()): "That averages over "
        "the wrong choices alone. The worlds in which you chose well count too, with a loss of 0.",
        lambda a, b, c: losses(a.mean(), b.mean(), c): "That takes the means for the truth. "
        "Work out the loss in each world first, and then average.",
    },
    curve=loss_of_switching,
    controls=dict(
        c=Slider("Cost c", 1, 10, value=3), sd=Slider("Sd of B − A", 0.01, 0.15, 0.1, step=0.01)
    ),
    axes=Axes("mean of B − A", "loss if you switch", xlim=(-0.1, 0.3)),
    hint="Make the array of differences. Keeping A loses its positive part.",
    solution="Any other cost works the same way: work it out in each world, and average.",
)


@Homework
def size_of_the_trial(rng):
    n, (a, b) = 20 * rng.randint(4, 14), sorted(rng.sample(range(20, 85, 5), 2))
    counts = np.array([a, b]) * n / 100
    sds = stats.beta(counts + 1, n - counts + 1).std()
    return Slide(
        title="The size of the trial",
        prompt=f"A cured {a}% and B cured {b}%, in groups of equal size. The difference has the sd "
        f"{np.hypot(*sds):.4f}. A share $p$ of $N$ has a variance near $p(1 - p)/N$. "
        "Set the nearest stop of $N$.",
        given=dict(rate_a=a / 100, rate_b=b / 100),
        start=dict(n=20),
        answer=dict(n=n),
        goal=("sd of B − A", np.hypot(*sds)),
        low="The sd would be only {sd of B − A}.",
        high="The sd would be {sd of B − A}.",
        slips={
            2 * n: "That adds the two sds, or counts both groups. It is the variances that add.",
            20 * round(n / 40): "The difference carries the doubt of both groups.",
        },
        hint="Add the two variances, and solve for $N$.",
        solution=f"The variances add up to the square of the sd when $N$ is about {n}.",
    )


@Homework
def odds_on_a_gap(rng):
    prior, factor = rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7]), rng.randint(15, 80) / 10
    odds = factor * prior / (1 - prior)
    return Number(
        title="The odds on a gap",
        prompt=f"You gave a probability of {prior} to the two rates being different. The Bayes "
        f"factor for two rates against one is {factor}. What probability do you give to that now?",
        answer=odds / (1 + odds),
        slips={
            factor / (1 + factor): "That would be right from even odds.",
            prior * factor: "The Bayes factor multiplies the odds, and not the probability.",
            odds: "Those are the odds. Turn them into a probability.",
        },
        hint="Go from a probability to odds, update them, and go back.",
        solution=f"The odds become {odds:.3f} to 1.",
    )
