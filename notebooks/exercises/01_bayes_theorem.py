"""Questions for lesson 01. Students: the answers are in here, so try the notebook first."""

import numpy as np
from scipy import stats

from bayesnb.classroom import Axes, Choice, Code, Find, Homework, Number, Prediction, Slide, Slider

which_coin = Prediction(
    title="Which coin?",
    prompt="Of ten coins in a drawer, eight are fair, one lands heads 30% of the time, and one "
    "70%. You take one at random, and it lands heads 7 times in 10. Which kind is it?",
    options={
        "Almost surely the 70% coin.": "That coin explains the tosses best, but it is rare.",
        "The 70% coin, by about 2 to 1.": "The tosses alone say that. The drawer counts too.",
        "A fair one, by roughly 3 or 4 to 1.": None,
        "Almost surely a fair coin.": "The drawer alone says that. The tosses count too.",
    },
    solution="The tosses favour the 70% coin about 2 to 1, but fair coins are 8 times as common.",
)

likelihood_area = Prediction(
    title="The area under the likelihood",
    prompt=r"Plot the likelihood of 7 heads in 10 against $\theta$, from 0 to 1. What is its area?",
    options={
        "Exactly 1.": r"It would be, if the likelihood were a distribution for $\theta$.",
        "About 0.7.": "That is where its peak is.",
        "About 0.3.": "That is how high its peak is.",
        "About 0.1.": None,
    },
    solution=r"The area is $1/(N + 1)$. The likelihood sums to 1 over data, not over $\theta$.",
)

stubborn_friend = Prediction(
    title="A stubborn friend",
    prompt="The coin keeps landing 70% heads. What is your friend's posterior after 300 tosses?",
    options={
        "A narrow peak around 0.7.": "Only a prior that allows 0.7 can be moved there.",
        "A narrow peak just under 0.5.": None,
        "A broad hump from 0.5 to 0.7.": "The posterior is zero wherever the prior is.",
        "Still nearly flat from 0 to 0.5.": "All of those values explain the tosses badly, "
        "but some far worse than others.",
    },
    solution="Bayes' theorem only compares the values that the prior allows, and 0.5 is by far "
    "the least bad of them.",
)

rule_of_succession = Slide(
    title="An unbroken run",
    prompt="From a flat prior, how many heads in a row, with no tails, "
    "make the chance of another head 0.9?",
    given=dict(tails=0, alpha=1, beta=1),
    start=dict(heads=3),
    answer=dict(heads=8),
    goal=("P(next is heads)", 0.9),
    low="The chance is {P(next is heads)}: the posterior still leaves too much room for tails.",
    high="The chance is already {P(next is heads)}. A shorter run will do.",
    slips={9: r"You allowed for the prior's $\beta = 1$, but it has $\alpha = 1$ too."},
    hint=r"The chance of the next head is the posterior mean, $\alpha/(\alpha + \beta)$.",
    solution="After $k$ heads the posterior is Beta($k$ + 1, 1), with mean $(k + 1)/(k + 2)$. "
    "That is 0.9 at $k = 8$. The MLE says 1 from the very first head.",
)

same_posterior = Slide(
    title="Two roads to one belief",
    prompt="A colleague began from Beta(10, 10), and saw 7 heads and 3 tails. You begin from a "
    "flat prior. Which tosses would leave you with exactly the same posterior?",
    given=dict(alpha=1, beta=1),
    start=dict(heads=30, tails=5),
    answer=dict(heads=16, tails=12),
    goal=("evidence", 1 / 29),
    low="That gives another posterior, with mean {P(next is heads)}. It takes fewer tosses.",
    high="That gives another posterior, with mean {P(next is heads)}. Check both parameters.",
    slips={
        17: r"17 is the $\alpha$ that you need, but the flat prior brings 1 of it.",
        7: "The same tosses would give the same posterior only from the same prior.",
    },
    hint=r"Find your colleague's $\alpha$ and $\beta$ first. The flat prior is Beta(1, 1).",
    solution="Both must reach Beta(17, 13), so you need 16 heads and 12 tails. "
    "Beside a flat prior, Beta(10, 10) is worth nine earlier heads and nine earlier tails.",
)

on_the_fence = Slide(
    title="On the fence",
    prompt=r"A sceptic's prior has $\alpha = 4$. After 20 heads and 5 tails, they still find "
    r"$\theta > 0.5$ exactly as likely as not. What was their $\beta$?",
    given=dict(heads=20, tails=5, alpha=4),
    start=dict(beta=4),
    answer=dict(beta=19),
    goal=("P(θ > 0.5)", 0.5),
    low="The probability would be only {P(θ > 0.5)}. They were less sceptical than that.",
    high="The probability would be {P(θ > 0.5)}. They were more sceptical than that.",
    slips={
        15: r"That makes up for the lead of the heads, but not for the prior's own $\alpha$.",
        24: r"24 is the posterior's $\beta$. The tails supplied some of it.",
    },
    hint="Which Betas have exactly half of their area on each side of 0.5?",
    solution=r"The posterior must be symmetric, so $\beta + 5 = 4 + 20$ and $\beta = 19$.",
)

find_the_prior = Find(
    title="Find the prior",
    prompt="The grey curve is someone's posterior after 7 heads and 3 tails. Judge from its place "
    "and its width what they believed beforehand, and match it.",
    given=dict(heads=7, tails=3),
    start=dict(alpha=2, beta=2),
    answer=dict(alpha=7, beta=23),
    drawn="posterior",
    needs={
        "Your curve lies too far to the right.": lambda at: at["P(next is heads)"] < 0.365,
        "Your curve lies too far to the left.": lambda at: at["P(next is heads)"] > 0.335,
        "It is in the right place, but too wide.": lambda at: at["alpha"] + at["beta"] >= 27,
        "It is in the right place, but too narrow.": lambda at: at["alpha"] + at["beta"] <= 33,
    },
    hint=r"The ratio of $\alpha$ to $\beta$ sets the place, and their sum sets the width.",
    solution="It was Beta(7, 23). A posterior well below 0.5, after mostly heads, "
    "takes a prior that expected tails and outweighs the ten tosses.",
)

two_coins = Number(
    title="Two coins",
    prompt="A bag holds nine fair coins and one with two heads. You draw one, and it lands heads "
    "three times. What is the probability that it has two heads?",
    answer=0.1 * 1 / (0.1 * 1 + 0.9 * 0.5**3),
    slips={
        8 / 9: "That leaves out the prior: fair coins are nine times as common.",
        0.1: "That is prior × likelihood. Now divide by the evidence.",
        0.2125: "That is the evidence. Which part of it belongs to the two-headed coin?",
    },
    hint="Work out prior × likelihood for each kind of coin. Their sum is the evidence.",
    solution="Two heads: 0.1 × 1. Fair: 0.9 × 1/8. So the posterior is 0.1/(0.1 + 0.9/8) = 8/17, "
    "or 0.47. The data favour the trick coin eight to one, but the prior was nine to one against.",
)

without_the_evidence = Choice(
    title="Without the evidence",
    prompt=r"You can work out prior × likelihood at any one $\theta$, but you cannot integrate. "
    "Which of these facts about the posterior can you still give?",
    options={
        "The probability that the coin favours heads.": "That is a share of the total area, "
        "so you need the total.",
        "The ratio of its heights at 0.7 and at 0.5.": None,
        "The height of its curve at its highest point.": "You can find where the peak is, "
        "but its height depends on the rescaling.",
        "The chance that the next toss is a head.": "That is the posterior mean, an integral.",
    },
    hint="Write each one with Bayes' theorem, and see whether the evidence cancels.",
    solution="The evidence divides both heights, so it cancels. Lessons 03 and 08 build on this.",
)


def grid_posterior(theta, prior, heads, tails):
    likelihood = theta**heads * (1 - theta) ** tails
    product = prior * likelihood
    return product / product.sum()


THREE, SHARES = np.array([0.3, 0.5, 0.7]), np.array([0.1, 0.8, 0.1])
GRID = np.linspace(0, 1, 101)


def on_the_grid(function, heads, tails, strength):
    prior = stats.beta.pdf(GRID, strength, strength)
    return GRID, function(GRID, prior / prior.sum(), heads, tails)


write_grid_posterior = Code(
    title="A Bayes table",
    prompt=r"`theta` holds the possible values of $\theta$, and `prior` their probabilities. "
    "Give back their probabilities after the tosses.",
    answer=grid_posterior,
    cases=[
        dict(theta=THREE, prior=SHARES, heads=7, tails=3),
        dict(theta=THREE, prior=SHARES, heads=0, tails=0),
        dict(theta=np.array([0, 0.5, 1]), prior=np.array([0.2, 0.7, 0.1]), heads=3, tails=0),
        dict(theta=THREE, prior=np.array([0.6, 0.4, 0]), heads=70, tails=30),
    ],
    slips={
        lambda t, p, h, k: p * t**h * (1 - t) ** k: "It does not sum to 1. Normalise it.",
        lambda t, p, h, k: p * stats.binom.pmf(h, h + k, t): "It does not sum to 1. Normalise it.",
        lambda t, p, h, k: grid_posterior(t, 1, h, k): "The prior has been left out.",
        lambda t, p, h, k: grid_posterior(t, p, k, h): "Heads and tails have changed places.",
        lambda t, p, h, k: grid_posterior(t, p, h, 0): "The tails are data too.",
    },
    curve=on_the_grid,
    controls=dict(
        heads=Slider("Heads", 0, 30, value=7),
        tails=Slider("Tails", 0, 30, value=3),
        strength=Slider("Prior α and β", 1, 30, value=10),
    ),
    axes=Axes("θ", "probability", xlim=(0, 1)),
    hint="Make the table's columns one after another: likelihood, product, and product over sum.",
    solution="The binomial coefficient is the same in every row, so it may be left out.",
)


def two_more_heads(theta, posterior):
    return (theta**2 * posterior).sum()


write_two_more_heads = Code(
    title="Two more heads",
    prompt=r"`posterior` holds the probability of each value in `theta`. "
    "Give back the chance that the next two tosses both land heads.",
    answer=two_more_heads,
    cases=[
        dict(theta=THREE, posterior=np.array([0.1, 0.6, 0.3])),
        dict(theta=np.array([0.0, 1.0]), posterior=np.array([0.75, 0.25])),
        dict(theta=np.array([0.5]), posterior=np.array([1.0])),
    ],
    slips={
        lambda t, p: (t @ p) ** 2: r"That squares the average. The tosses are independent only "
        r"once $\theta$ is given: the first head makes a second more likely.",
        lambda t, p: t[p.argmax()] ** 2: "That takes the MAP for the truth. Use every value.",
        lambda t, p: t @ p: "That is the chance of one head.",
        lambda t, p: t**2 * p: "Those are the right terms. Now add them up.",
        lambda t, p: np.mean(t**2 * p): "The weights already sum to 1. Add, and do not average.",
    },
    hint=r"What would the answer be if you knew $\theta$? Then use the law of total probability.",
    solution=r"Given $\theta$ the chance is $\theta^2$, and the posterior weighs each case.",
)


@Homework
def count_the_heads(rng):
    alpha, beta, heads, tails = (rng.randint(2, most) for most in (12, 12, 35, 15))
    chance = (alpha + heads) / (alpha + beta + heads + tails)
    return Slide(
        title="Count the heads",
        prompt=f"The prior was Beta({alpha}, {beta}), and there were {tails} tails. The chance "
        f"that the next toss lands heads is now {chance:.4f}. How many heads were there?",
        given=dict(alpha=alpha, beta=beta, tails=tails),
        start=dict(heads=0),
        answer=dict(heads=heads),
        goal=("P(next is heads)", chance),
        low="The chance would be only {P(next is heads)}.",
        high="The chance would be {P(next is heads)}.",
        slips={
            round(tails * chance / (1 - chance)): "That leaves out the prior altogether.",
            alpha + heads: r"That is the posterior's $\alpha$. The prior supplied some of it.",
        },
        hint=r"The posterior's $\alpha$ and $\beta$ are in the ratio of the two chances.",
        solution=f"The posterior is Beta({alpha + heads}, {beta + tails}), so {heads} heads.",
    )


@Homework
def the_trick_coin(rng):
    fair, bias, run = rng.randint(3, 19), rng.choice([0.7, 0.75, 0.8, 0.9]), rng.randint(2, 6)
    trick, others = bias**run, fair * 0.5**run
    return Number(
        title="The trick coin",
        prompt=f"A bag holds {fair} fair coins, and one that lands heads with probability {bias}. "
        f"You draw one, and it lands heads {run} times in {run}. How probable is it that you have "
        "the trick coin?",
        answer=trick / (trick + others),
        slips={
            trick / (trick + 0.5**run): "That leaves out the prior.",
            trick / (fair + 1): "That is prior × likelihood. Now divide by the evidence.",
            trick / others: "Those are the odds. Turn them into a probability.",
        },
        hint="Make a Bayes table with two rows.",
        solution=f"The products are in the ratio {trick:.4f} to {others:.4f}. "
        "Divide the first by their sum.",
    )
