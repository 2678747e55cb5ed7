"""Questions for lesson 05. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb import GammaPoisson
from bayesnb.classroom import Axes, Choice, Code, Homework, Number, Prediction, Slide, Slider

busy_day = Prediction(
    title="A busy day",
    prompt="You and a colleague both believe that the rate is 3 a day, give or take 1.2. They "
    "forecast tomorrow as if it were exactly 3, and you average over all the plausible rates. "
    "What chance do you give to 10 or more earthquakes?",
    options={
        "Several times less than theirs.": "Low rates do lower it, but it was near zero already.",
        "Very nearly the same as theirs.": "The mean counts agree, but the tails do not.",
        "Several times more than theirs.": None,
    },
    solution="The few high rates add far more to a rare event than the low ones can take away.",
)

order = Prediction(
    title="Order",
    prompt="One person sees 14 heads and then 6 tails. Another sees the same tosses shuffled. "
    r"Both update after every toss. Whose estimate of $\theta$ ends up higher?",
    options={
        "The first person's is higher.": "Early data move the belief most, but count no more.",
        "The second person's is higher.": "The update has no sense of what came last.",
        "The two are exactly the same.": None,
        "It depends on the shuffle.": "The path does, but its end does not.",
    },
    solution="Addition does not care about order. If order matters to you, "
    r"you doubt that $\theta$ is constant, and you need another model.",
)

rate_or_scale = Prediction(
    title="The Gamma's second parameter",
    prompt="You change the prior for the earthquakes from Gamma(2, 1) to Gamma(2, 4). "
    "What happens to the number of them that you expect?",
    options={
        "It is multiplied by 4.": r"A scale would do that, but $\beta$ is one over the scale.",
        "It is increased by 3.": "Neither parameter is a shift.",
        "It is cut to a quarter.": None,
        "It is left as it was.": r"$\beta$ changes the mean as well as the width.",
    },
    solution=r"The mean is $\alpha/\beta$: the same two events, in four times as long.",
)

balance_the_prior = Slide(
    title="Overcome the prior",
    prompt="The prior is Beta(2, 8), and you have seen 3 failures. "
    "How many successes put the MAP at 0.6?",
    given=dict(failures=3, alpha=2, beta=8),
    start=dict(k=4),
    answer=dict(k=14),
    goal=("MAP", 0.6),
    low="The MAP is only {MAP}. The prior's imagined failures count too.",
    high="The MAP is already {MAP}.",
    slips={16: r"16 is the posterior's $\alpha$. The prior supplies 2 of that."},
    hint=r"The mode of Beta($\alpha$, $\beta$) is $(\alpha - 1)/(\alpha + \beta - 2)$.",
    solution="The posterior is Beta(2 + $k$, 11), with mode $(k + 1)/(k + 11)$. "
    "That is 0.6 at $k = 14$.",
)

quiet_days = Slide(
    title="A quiet spell",
    prompt="With the prior Gamma(2, 1) you saw 20 events in 5 periods. Then nothing more happens. "
    "At how many periods in all has the MAP fallen to 1.5?",
    given=dict(events=20, shape=2, rate=1),
    start=dict(periods=5),
    answer=dict(periods=13),
    goal=("MAP", 1.5),
    low="The MAP is down to {MAP}, which is too far.",
    high="The MAP is still {MAP}.",
    slips={
        14: r"The posterior's $\beta$ must be 14, but the prior supplies one period of that.",
        8: "That is the number of quiet periods. The slider counts the first five too.",
    },
    hint=r"The mode of a Gamma is $(\alpha - 1)/\beta$. An empty period changes only $\beta$.",
    solution="$21/(1 + N) = 1.5$ gives $N = 13$. Seeing nothing is data too.",
)

total_wait = Slide(
    title="Work back to the waits",
    prompt=r"With the prior Gamma(2, 1), five waits gave a MAP of 0.25 for $\lambda$. "
    "What was their total?",
    given=dict(n=5, shape=2, rate=1),
    start=dict(total=10),
    answer=dict(total=23),
    goal=("MAP", 0.25),
    low="The MAP is {MAP}: these waits are too long.",
    high="The MAP is {MAP}: short waits mean frequent events.",
    slips={
        20: "That makes the MLE 0.25. The prior adds events and time of its own.",
        24: r"The posterior's $\beta$ must be 24, but the prior supplies 1 of that.",
        27: "That makes the posterior mean 0.25. The mode is a little lower.",
    },
    hint=r"$\alpha$ counts events, and $\beta$ counts time.",
    solution="The posterior is Gamma(7, 1 + $T$), and $6/(1 + T) = 0.25$ gives $T = 23$.",
)

unseen_category = Slide(
    title="The unseen category",
    prompt="The prior is Dirichlet(1, 1, 1), B has been seen 3 times, and C never. "
    "How many A's bring the chance that the next is C down to 0.05?",
    given=dict(b=3, c=0, alpha=1),
    start=dict(a=6),
    answer=dict(a=14),
    goal=("P(next is C)", 0.05),
    low="The chance is already down to {P(next is C)}.",
    high="The chance is still {P(next is C)}.",
    slips={
        17: "The total must be 20, but the prior's three imagined observations count too.",
        16: "The prior adds one to each of the three categories, and not just to C.",
    },
    hint="The chance is C's parameter divided by the sum of all three.",
    solution="$1/(a + 3 + 3) = 0.05$ gives $a = 14$. It keeps falling, but never reaches zero.",
)

exposure = Number(
    title="Unequal periods",
    prompt=r"The prior for a daily rate $\lambda$ is Gamma(3, 5). You count 4 events in 2 days, "
    r"then 6 events in 3 days. What is the posterior mean of $\lambda$?",
    answer=GammaPoisson(3, 5).update([4, 6], exposure=[2, 3]).dist.mean(),
    slips={
        13 / 7: "You added the number of counts, 2. Add the total exposure, 5 days.",
        13 / 5.2: r"You read 5 as a scale. It is $\beta$.",
        1.2: r"That is the mode. The mean is $\alpha/\beta$.",
        2: "That is the MLE, which leaves out the prior.",
    },
    hint=r"Add the events to $\alpha$, and the days to $\beta$.",
    solution="Gamma(3 + 10, 5 + 5) has mean 13/10 = 1.3.",
)

update_the_odds = Number(
    title="Update the odds",
    prompt="One model says that a coin is exactly fair. The other gives its bias a flat prior. You "
    "favour the first 9 to 1, and then see 5 heads in 5. How probable is the first model now?",
    answer=9 / 32 / (9 / 32 + 1 / 6),
    slips={
        6 / 32: "That is the Bayes factor. Multiply it by the prior odds.",
        54 / 32: "Those are the posterior odds. Turn them into a probability.",
        6 / 38: "That would be right from even odds, but yours were 9 to 1.",
        9 / 41: "You gave the second model its best bias, 1. Its evidence averages over them all.",
    },
    hint="Find each model's evidence, and then their ratio. Odds of $o$ are a probability of "
    "$o/(1 + o)$.",
    solution="The evidences are 1/32 and 1/6, so the Bayes factor is 6/32. The odds fall from 9 to "
    "54/32, which is a probability of 54/86, or 0.63.",
)

failed_check = Choice(
    title="After a failed check",
    prompt="The earthquake counts vary more than almost all of the replicas do. "
    "Which change could make the replicas look like the data?",
    options={
        "Give the one rate a far wider prior.": "With so many days the prior hardly matters. "
        "Any one Poisson rate has a variance equal to its mean.",
        "Fit the same model to more days.": "That narrows the posterior around the same wrong "
        "model.",
        "Give each day a rate of its own.": None,
        "Simulate from the MAP alone.": "That takes variation away, and there is too little.",
    },
    hint="Which part of the model says that the variance equals the mean?",
    solution="The fault is in the likelihood. If each day draws its own rate from a Gamma, the "
    "counts are negative binomial, and can vary more than their mean.",
)


def long_wait(t, waits, alpha0, beta0):
    alpha, beta = alpha0 + len(waits), beta0 + waits.sum()
    return (beta / (beta + t)) ** alpha


def tail(function, n, alpha0, beta0):
    times = np.linspace(0, 12, 49)
    return times, [function(t, np.full(n, 2.0), alpha0, beta0) for t in times]


write_long_wait = Code(
    title="A long wait",
    prompt=r"Given $\lambda$, a wait is longer than $t$ with probability $e^{-\lambda t}$. Average "
    "that over the posterior, from the prior Gamma(`alpha0`, `beta0`) and the array `waits`.",
    answer=long_wait,
    cases=[
        dict(t=8, waits=np.array([1, 3, 0.5, 4, 1.5]), alpha0=2, beta0=1),
        dict(t=0, waits=np.array([2.0]), alpha0=1, beta0=3),
        dict(t=1.5, waits=np.array([]), alpha0=3, beta0=2),
    ],
    slips={
        lambda t, w, a, b: np.exp(-t * (a + len(w)) / (b + w.sum())): "That plugs in the posterior "
        "mean. The average of the exponential is larger than that.",
        lambda t, w, a, b: (1 + t / (b + len(w))) ** -(a + w.sum()): "That is the update for "
        r"counts. For waits, $\alpha$ gains their number and $\beta$ their total.",
        lambda t, w, a, b: (1 + t / b) ** -a: "That uses the prior. Update it first.",
        lambda t, w, a, b: 1 - long_wait(t, w, a, b): "That is the chance of a shorter wait.",
        lambda t, w, a, b: (b + w.sum() + t) ** -(a + len(w)): "The posterior's own normalising "
        "constant is missing. At $t = 0$ the answer must be 1.",
    },
    curve=tail,
    controls=dict(
        n=Slider("Waits of 2 each", 0, 30, value=2),
        alpha0=Slider("Prior α₀", 1, 10, value=2),
        beta0=Slider("Prior β₀", 1, 10, value=1),
    ),
    axes=Axes("time t", "P(next wait > t)", xlim=(0, 12), ylim=(0, 1), grow=True),
    hint=r"Multiplying a Gamma's $\lambda^{\alpha-1}e^{-\beta\lambda}$ by $e^{-\lambda t}$ turns "
    r"$\beta$ into $\beta + t$. So the answer is a ratio of two such integrals.",
    solution=r"The ratio is $C/(\beta + t)^\alpha$ over $C/\beta^\alpha$. It is a Lomax's tail.",
)


@Homework
def how_many_days(rng):
    alpha, beta = rng.randint(2, 8), rng.choice([2, 3, 4, 5])
    events, days = rng.randint(8, 50), rng.randint(3, 22)
    mode = (alpha + events - 1) / (beta + days)
    return Slide(
        title="How many periods?",
        prompt=f"From the prior Gamma({alpha}, {beta}), {events} events gave a MAP of {mode:.4f}. "
        "In how many periods did they happen?",
        given=dict(events=events, shape=alpha, rate=beta),
        start=dict(periods=30),
        answer=dict(periods=days),
        goal=("MAP", mode),
        low="The MAP would be only {MAP}.",
        high="The MAP would be {MAP}.",
        slips={days + beta: r"That is the posterior's $\beta$. The prior supplied some of it."},
        hint=r"The mode of a Gamma is $(\alpha - 1)/\beta$.",
        solution=f"The posterior is Gamma({alpha + events}, {beta + days}), so {days} periods.",
    )


@Homework
def the_missing_count(rng):
    alpha, a, b, c = rng.randint(1, 4), rng.randint(3, 35), rng.randint(2, 12), rng.randint(0, 6)
    chance = (alpha + c) / (3 * alpha + a + b + c)
    return Slide(
        title="The missing count",
        prompt=f"The prior is Dirichlet({alpha}, {alpha}, {alpha}), and the counts of B and C are "
        f"{b} and {c}. The chance that the next is C is {chance:.4f}. What is the count of A?",
        given=dict(b=b, c=c, alpha=alpha),
        start=dict(a=60),
        answer=dict(a=a),
        goal=("P(next is C)", chance),
        low="The chance would be only {P(next is C)}.",
        high="The chance would be {P(next is C)}.",
        slips={
            a + alpha: "That is A's parameter in the posterior. The prior supplied some of it.",
            a + 2 * alpha: "The prior adds to each of the three categories, and not just to C.",
            a + 3 * alpha: "The prior's imagined observations count in the total too.",
        },
        hint="The chance is C's parameter divided by the sum of all three.",
        solution=f"The parameters sum to {3 * alpha + a + b + c}, so A was seen {a} times.",
    )
