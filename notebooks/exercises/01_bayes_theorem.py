"""Questions for lesson 01. Students: the answers are in here, so try the notebook first."""

from bayesnb.classroom import Choice, Number, Prediction, Slide

likelihood_area = Prediction(
    title="The area under the likelihood",
    prompt="Plot the likelihood of 7 heads in 10 against θ, from 0 to 1. What is its area?",
    options={
        "1, because it gives the probability of each θ.": "It gives the probability of the data.",
        "0.7, the share of heads.": "That is where its peak is.",
        "Less than 1, and smaller still with more tosses.": None,
    },
    solution="The area is 1/(N + 1). The likelihood sums to 1 over data, not over θ.",
)

enough_data = Prediction(
    title="A stubborn prior",
    prompt="The prior is zero above θ = 0.5. The coin keeps landing 70% heads. "
    "Where is the MAP after 300 tosses?",
    options={
        "At 0.7: enough data beat any prior.": "Only a prior that allows 0.7 can be moved there.",
        "Near 0.6, as a compromise.": "The posterior is zero wherever the prior is.",
        "At 0.5.": None,
    },
    solution="No likelihood is large enough to survive being multiplied by zero.",
)

convince_me = Slide(
    title="Convince me",
    prompt="The prior is flat and you have seen 3 tails. "
    "What is the smallest number of heads that takes P(θ > 0.5) above 0.95?",
    given=dict(tails=3, alpha=1, beta=1),
    start=dict(heads=4),
    answer=dict(heads=9),
    goal=("P(θ > 0.5)", 0.95),
    low="With {heads} heads P(θ > 0.5) is only {P(θ > 0.5)}.",
    high="P(θ > 0.5) is {P(θ > 0.5)}, which is enough. But fewer heads would do.",
    hint="P(θ > 0.5) is the red area to the right of 0.5. Seven heads give 0.8867.",
    solution="9 heads give Beta(10, 4), with 0.9539 of its area above one half. "
    "It takes a three-to-one lead to be that sure from so few tosses.",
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
    slips={9: "You allowed for the prior's one tail, but it also holds one head."},
    hint="The chance of the next head is the posterior mean, α/(α + β).",
    solution="After k heads the posterior is Beta(k + 1, 1), with mean (k + 1)/(k + 2). "
    "That is 0.9 at k = 8. The MLE says 1 from the very first head.",
)

best_forecast = Slide(
    title="A bad forecast",
    prompt="You saw 7 heads and 3 tails. With α = 2, raise β until the prior is so set on tails "
    "that the evidence first falls below 0.01.",
    given=dict(heads=7, tails=3, alpha=2),
    start=dict(beta=2),
    answer=dict(beta=9),
    goal=("evidence", 0.01),
    low="The evidence is {evidence}, but a milder prior also gets below 0.01.",
    high="The evidence is {evidence}: prior and likelihood still overlap too much.",
    hint="The grey area shrinks as the prior moves away from the likelihood's peak.",
    solution="β = 9. Beta(2, 8) still scores 0.0104. A prior that keeps its weight away from "
    "the values that explain the data has forecast those data badly.",
)

raise_the_ceiling = Slide(
    title="Raise the ceiling",
    prompt="With 70 heads in 100, what is the lowest ceiling that lets the MAP equal the MLE?",
    given=dict(n=100),
    start=dict(ceiling=0.5),
    answer=dict(ceiling=0.7),
    goal=("MAP", 0.7),
    low="The MAP is {MAP}, still pressed against the wall.",
    high="The MAP is {MAP}, but a lower ceiling would allow that too.",
    hint="Under the ceiling the prior is flat, so the posterior has the likelihood's shape.",
    solution="0.7. Once the prior allows the likelihood's peak, a flat prior leaves that peak "
    "where it is. The posterior is still cut off above it, though.",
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

what_evidence_does = Choice(
    title="Without the evidence",
    prompt="You know prior × likelihood for every θ, but have not worked out its area. "
    "Which of these can you already give?",
    options={
        "P(θ > 0.5).": "That is a share of the total area, so you need the total.",
        "The MAP.": None,
        "The posterior density at θ = 0.7.": "The height depends on the rescaling.",
    },
    hint="Dividing a curve by a constant changes its height. What does it leave alone?",
    solution="Rescaling does not move the peak. Lesson 03 builds on this.",
)
