"""Questions for lesson 09. Students: the answers are in here, so try the notebook first."""

from bayesnb import NormalInverseGamma
from bayesnb.classroom import Choice, Number, Prediction

SAMPLE = [4.8, 5.1, 5.6, 4.9, 5.3, 5.9, 5.2, 5.0]

careless_prior = Prediction(
    title="A careless prior",
    prompt="Eight readings lie between 4.8 and 5.9. You leave the prior mean at 0, with the "
    "weight of just one observation. How much does that matter?",
    options={
        "Hardly at all: eight observations outvote one.": "One observation at 0 is a wild outlier.",
        "It shifts the interval a little, and leaves its width.": "The gap is also read as noise.",
        "It shifts the interval, and makes it several times wider.": None,
    },
    solution="A prior's effect depends on how far off it is, as well as on its weight.",
)

read_the_workbench = Number(
    title="Read the workbench",
    prompt="For the sample data under NIG(5, 1, 2, 0.1), what is P(μ > 5.3)?",
    answer=(above := NormalInverseGamma(5, 1, 2, 0.1).update(SAMPLE).marginal("mu").sf(5.3)),
    slips={1 - above: "That is the probability of being below 5.3."},
    hint="With the sample in the workbench, press Reset, and type 5.3 as the threshold. "
    "If your own data are there, change the threshold in the code below the workbench.",
    solution="0.1807: the area under the red curve to the right of the threshold.",
)

after_a_conflict = Choice(
    title="After a conflict",
    prompt="The workbench reports a prior-data conflict. What should you do first?",
    options={
        "Move the prior until the notice goes away.": "That uses the data twice, "
        "and hides whatever went wrong.",
        "Nothing: Bayes' theorem has already weighed the two.": "It has, but on the assumption "
        "that both are sound.",
        "Look for its cause.": None,
    },
    hint="A conflict says that something is wrong, but not what.",
    solution="It may be the units, a slip in the data, or a mistaken belief. If you then change "
    "the prior, say so, and report both results.",
)
