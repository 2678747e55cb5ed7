"""Questions for lesson 12. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb.classroom import Axes, Choice, Code, Find, Homework, Number, Prediction, Slide, Slider

best_school = Prediction(
    title="The best school",
    prompt="Next year school A runs the same programme again, and measures it with great care. "
    "Which is the best forecast of the effect that it will find?",
    options={
        "About 34 points.": "Nothing suggests that the first measurement was too low.",
        "About 28 points.": "That ignores the other seven, and the luck in coming top.",
        "About 21 points.": "The errors are so large that the others count for more than that.",
        "About 11 points.": None,
    },
    solution="Errors this large could easily put a school near 28 even if all were alike.",
)

trust_a = Slide(
    title="How far to trust A",
    prompt=r"School A's standard error is 15. At which $\tau$ does its own measurement get the "
    "weight 0.64?",
    given={},
    start=dict(tau=3),
    answer=dict(tau=20),
    goal=("w of A", 0.64),
    low="Its weight would be only {w of A}.",
    high="Its weight would be {w of A}. The schools must be more alike than that.",
    slips={
        26.5: "The weight compares variances, and not sds.",
        11.5: "That gives about 0.64 to the population. It is the measurement that should get it.",
    },
    hint=r"The weights are in the ratio of $\tau^2$ to $15^2$.",
    solution=r"$\tau^2/15^2 = 0.64/0.36$, so $\tau$ is 15 × 0.8/0.6 = 20.",
)

overtaken = Find(
    title="Overtaken",
    prompt="A student claims: “Pooling pulls every school towards the same mean, so the one that "
    r"measured best is always still the best.” Find a $\tau$ that proves them wrong.",
    given={},
    start=dict(tau=30),
    answer=dict(tau=3),
    needs={
        "Here they are all equal, so none has overtaken A.": lambda at: at["tau"] > 0,
        "A is still the best here.": lambda at: at["best school"] != "A",
    },
    hint=r"For a small $\tau$, a school keeps about $\tau^2/\sigma_j^2$ of its lead over the mean. "
    "Which school has a smaller lead than A, but a far smaller error?",
    solution=r"For $\tau$ up to about 5, G is ahead. Its lead is half of A's, but the variance "
    "of its measurement is under half of A's, so it keeps more than twice the share.",
)

other_units = Slide(
    title="Another study",
    prompt=r"In another study every standard error is twice as large. The posterior of $\tau$ has "
    "exactly the same shape as ours, only stretched. By how much were the effects multiplied?",
    given=dict(noise=2),
    start=dict(stretch=0.5),
    answer=dict(stretch=2),
    goal=("median", 10.477),
    low="The effects would scatter less, for their errors, than ours do. The median is {median}.",
    high="The effects would scatter more, for their errors, than ours do. The median is {median}.",
    slips={
        1: "The same effects with larger errors look more alike than ours, so the shape changes.",
        1.4: "Effects and errors are both in points, so no square root comes in.",
    },
    hint="What if our own study were reported in half-points?",
    solution=r"By 2. That is only a change of units, so $\tau$ doubles too. What the data say "
    "about pooling lies in the effects' spread compared with their errors.",
)

winners_curse = Slide(
    title="The winner's curse",
    prompt=r"Groups are measured with $\sigma = 15$. Year after year, those that look best turn "
    r"out to have only a fifth of the lead that they showed. What is $\tau$?",
    given=dict(sigma=15),
    start=dict(tau=15),
    answer=dict(tau=7.5),
    goal=("w", 0.2),
    low="They would keep only the share {w} of their lead.",
    high="They would keep the share {w} of their lead.",
    slips={
        3: "That makes the ratio of the sds one fifth. The weight compares variances.",
        6.5: r"That makes $\tau^2$ about a fifth of $\sigma^2$. It should be a fifth of their sum.",
    },
    hint="The share of its lead that a group keeps, on average, is $w$.",
    solution=r"$w = 1/5$ makes $\sigma^2$ four times $\tau^2$, so $\tau = 7.5$.",
)

pool_two = Number(
    title="The population's mean",
    prompt=r"Two groups measured 20 ± 3 and 0 ± 8, and $\tau = 4$. What is $\hat\mu$?",
    answer=(20 / 25) / (1 / 25 + 1 / 80),
    decimals=1,
    slips={
        10: "The first was measured better, so it should count for more.",
        (20 / 9) / (1 / 9 + 1 / 64): r"That is complete pooling. Add $\tau^2$ to each variance.",
        20 * 25 / 105: "The weights are the precisions, and not the variances.",
    },
    hint=r"As readings of $\mu$, they have the variances 9 + 16 and 64 + 16.",
    solution="The precisions are 1/25 and 1/80, so the first gets the weight 80/105, and the mean "
    r"is 15.2. A larger $\tau$ makes the groups count more equally.",
)

not_exchangeable = Choice(
    title="When not to pool them alike",
    prompt="Which piece of news would make the eight schools no longer exchangeable?",
    options={
        "Their programmes were all different.": "Exchangeable does not mean equal. You still could "
        "not say which would do better.",
        "School C coached for ten times as long.": None,
        "One, not named, coached for much longer.": "That calls for heavier tails, but any school "
        "is still as likely as another to be the one.",
        "School E tested far more of its pupils.": "That makes its error smaller, which the model "
        "allows for. It says nothing of the true effect.",
    },
    hint="Would the news change your forecast if two schools swapped their names?",
    solution="You now expect more of one named school. The cure is to put the hours in the model, "
    "as in lesson 11, and to pool what is left over.",
)


def blend_sd(chances, means, sds):
    mean = chances @ means
    return np.sqrt(chances @ (sds**2 + (means - mean) ** 2))


def against_the_gap(function, share):
    gaps, chances = np.linspace(0, 20, 41), np.array([1 - share, share])
    return gaps, [function(chances, np.array([5, 5 + gap]), np.array([3.0, 8])) for gap in gaps]


write_blend_sd = Code(
    title="The sd of a blend",
    prompt="With the probability `chances[k]`, a quantity is Gaussian with the mean `means[k]` and "
    "the sd `sds[k]`. Give back its sd over all of these cases together.",
    answer=blend_sd,
    cases=[
        dict(
            chances=np.array([0.5, 0.3, 0.2]),
            means=np.array([8.0, 11, 19]),
            sds=np.array([4.0, 7, 11]),
        ),
        dict(chances=np.array([0.5, 0.5]), means=np.array([-1.0, 1]), sds=np.zeros(2)),
        dict(chances=np.array([1.0]), means=np.array([5.0]), sds=np.array([2.0])),
    ],
    slips={
        lambda p, m, s: p @ s: "That averages the sds. Work with variances, and remember that the "
        "means differ too.",
        lambda p, m, s: np.sqrt(p @ s**2): "That is the spread within each case. The spread "
        "between their means adds to it.",
        lambda p, m, s: blend_sd(p, m, 0 * s): "That is the spread between the means. The spread "
        "within each case adds to it.",
        lambda p, m, s: blend_sd(p, m, s) ** 2: "That is the variance. Take its root.",
        lambda p, m, s: np.sqrt(p @ (s**2 + m**2)): "That is the mean square. Take away the square "
        "of the overall mean.",
    },
    curve=against_the_gap,
    controls=dict(share=Slider("Chance of the second", 0, 1, value=0.3, step=0.05)),
    axes=Axes("gap between two means, with sds of 3 and 8", "sd of the blend", xlim=(0, 20)),
    hint=r"Average $\theta^2$ over the cases, and take away the square of the overall mean.",
    solution="The variance is the average variance plus the variance of the means. "
    r"Plugging in one $\tau$ leaves out the second part.",
)


@Homework
def spread_of_the_groups(rng):
    tau, sigma = rng.randint(6, 36) / 2, rng.randint(4, 16)
    w = tau**2 / (tau**2 + sigma**2)
    return Slide(
        title="The spread of the groups",
        prompt=rf"Groups are measured with $\sigma = {sigma}$. On average they turn out to have "
        rf"the share {w:.4f} of the lead that they showed. What is $\tau$?",
        given=dict(sigma=sigma),
        start=dict(tau=1),
        answer=dict(tau=tau),
        goal=("w", w),
        low="They would keep only the share {w}.",
        high="They would keep the share {w}.",
        slips={
            round(2 * tau**2 / sigma) / 2: "The weight compares variances, and not sds.",
            round(2 * sigma**2 / tau) / 2: "The weight is the wrong way round.",
        },
        hint=r"$w/(1 - w)$ is the ratio of the two variances.",
        solution=rf"$\tau^2/\sigma^2 = {w / (1 - w):.4f}$, so $\tau = {tau:g}$.",
    )


@Homework
def shrink_one_group(rng):
    mu, tau, error = rng.randint(2, 12), rng.randint(3, 12), rng.randint(4, 16)
    y, w = mu + rng.randint(12, 30), tau**2 / (tau**2 + error**2)
    return Number(
        title="Shrink one group",
        prompt=rf"A population has $\mu = {mu}$ and $\tau = {tau}$. One group measured {y} ± "
        f"{error}. What is the posterior mean of its true effect?",
        answer=mu + w * (y - mu),
        decimals=1,
        slips={
            y - w * (y - mu): "The weight is the wrong way round.",
            mu + tau / (tau + error) * (y - mu): "The weight compares variances, and not sds.",
            w * y: "That shrinks towards 0. Shrink towards the population's mean.",
        },
        hint="Find $w$ first.",
        solution=f"$w = {w:.3f}$, so it keeps that share of its lead of {y - mu}.",
    )
