"""Questions for lesson 05. Students: the answers are in here, so try the notebook first."""

from bayesnb import GammaPoisson
from bayesnb.classroom import Choice, Number, Prediction, Slide

order = Prediction(
    title="Order",
    prompt="One person sees 14 heads and then 6 tails. Another sees the same tosses shuffled. "
    "Both update after every toss. Who ends with the higher estimate of θ?",
    options={
        "The first: early data set the belief.": "Early data move it most, but count no more.",
        "The second: the first has just seen six tails.": "The update has no sense of recency.",
        "Neither: they agree exactly.": None,
    },
    solution="Addition does not care about order. If order matters to you, "
    "you doubt that θ is constant, and you need another model.",
)

rate_or_scale = Prediction(
    title="The Gamma's second parameter",
    prompt="You change the prior from Gamma(shape 2, rate 1) to Gamma(shape 2, rate 4). "
    "What happens to it?",
    options={
        "It stretches to four times the size.": "A scale would do that. The rate is 1/scale.",
        "It shifts to the right by 3.": "Neither parameter is a shift.",
        "It shrinks towards zero, to a quarter of the size.": None,
    },
    solution="The mean is shape/rate: the same two events, in four times as long.",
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
    hint="The mode of Beta(α, β) is (α − 1)/(α + β − 2).",
    solution="The posterior is Beta(2 + k, 11), with mode (k + 1)/(k + 11). That is 0.6 at k = 14.",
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
    slips={14: "The posterior rate must be 14, but the prior supplies one period of that."},
    hint="The mode of a Gamma is (shape − 1)/rate. An empty period changes only the rate.",
    solution="21/(1 + N) = 1.5 gives N = 13. Seeing nothing is data too.",
)

total_wait = Slide(
    title="Work back to the waits",
    prompt="With the prior Gamma(2, 1), five waits gave a MAP rate of 0.25. What was their total?",
    given=dict(n=5, shape=2, rate=1),
    start=dict(total=10),
    answer=dict(total=23),
    goal=("MAP", 0.25),
    low="The MAP is {MAP}: these waits are too long.",
    high="The MAP is {MAP}: short waits mean a high rate.",
    slips={20: "That makes the MLE 0.25. The prior adds events and time of its own."},
    hint="The shape counts events, and the rate counts time.",
    solution="The posterior is Gamma(7, 1 + T), and 6/(1 + T) = 0.25 gives T = 23.",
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
    slips={17: "The total must be 20, but the prior's three imagined observations count too."},
    hint="The chance is C's parameter divided by the sum of all three.",
    solution="1/(a + 3 + 3) = 0.05 gives a = 14. It keeps falling, but never reaches zero.",
)

tipping_point = Slide(
    title="The tipping point",
    prompt="With s = 50, raise the number of heads from 10 until “anything goes” first has the "
    "better forecast.",
    given=dict(strength=50),
    start=dict(heads=10),
    answer=dict(heads=14),
    goal=("Bayes factor", 1),
    low="The Bayes factor is {Bayes factor}, but it first falls below 1 at another count.",
    high="The Bayes factor is {Bayes factor}, so “nearly fair” still forecast this better.",
    slips={6: "True, by symmetry. Now find the same point above 10."},
    hint="Look for the first bar that is lower than the dots.",
    solution="14 heads, where the Bayes factor is 0.9270. Even then the two are almost level.",
)

exposure = Number(
    title="Unequal periods",
    prompt="The prior for a daily rate is Gamma(shape 3, rate 5). You count 4 events in 2 days, "
    "then 6 events in 3 days. What is the posterior mean rate?",
    answer=GammaPoisson(3, 5).update([4, 6], exposure=[2, 3]).dist.mean(),
    slips={
        13 / 7: "You added the number of counts, 2. Add the total exposure, 5 days.",
        13 / 5.2: "You read 5 as a scale. It is a rate.",
        1.2: "That is the mode. The mean is shape/rate.",
        2: "That is the MLE, which leaves out the prior.",
    },
    hint="Add the events to the shape, and the days to the rate.",
    solution="Gamma(3 + 10, 5 + 5) has mean 13/10 = 1.3.",
)

failed_check = Choice(
    title="After a failed check",
    prompt="The earthquake counts vary more than almost all of the replicas. What is the remedy?",
    options={
        "Use a much wider prior.": "With so many days the prior hardly matters. "
        "Any one Poisson rate has a variance equal to its mean.",
        "Collect more days.": "That narrows the posterior around the same wrong model.",
        "Change the likelihood.": None,
    },
    hint="Which part of the model says that the variance equals the mean?",
    solution="The fault is in the likelihood. A negative binomial, or a model of aftershocks, "
    "allows the extra spread.",
)
