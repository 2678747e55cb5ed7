"""Questions for lesson 09. Students: the answers are in here, so try the notebook first."""

from bayesnb import NormalInverseGamma
from bayesnb.classroom import Choice, Number, Prediction

SAMPLE = [4.8, 5.1, 5.6, 4.9, 5.3, 5.9, 5.2, 5.0]

careless_prior = Prediction(
    title="A careless prior",
    prompt="Eight readings lie between 4.8 and 5.9, and both their mean and their variance are "
    "unknown. In lesson 06's NIG prior you put the mean at 0 in place of 5, with the weight of "
    r"one observation. What does that do to the interval for $\mu$?",
    options={
        "It hardly moves, and keeps its width.": "One observation at 0 is a wild outlier.",
        "It moves down, and keeps its width.": "That is so if the variance is known. "
        "Here the gap is also read as noise.",
        "It moves down, and gets far wider.": None,
        "It hardly moves, and gets far wider.": "The centre moves a ninth of the way to 0.",
    },
    solution="A prior's effect depends on how far off it is, as well as on its weight.",
)

read_the_workbench = Number(
    title="Read the workbench",
    prompt=r"For the sample data under NIG(5, 1, 2, 0.1), what is $P(\mu > 5.3)$?",
    answer=(above := NormalInverseGamma(5, 1, 2, 0.1).update(SAMPLE).marginal("mu").sf(5.3)),
    slips={1 - above: "That is the probability of being below 5.3."},
    hint="With the sample in the workbench, press Reset, and type 5.3 as the threshold. "
    "If your own data are there, change the threshold in the code below the workbench.",
    solution="0.1807: the area under the red curve to the right of the threshold.",
)

warm_spells = Choice(
    title="Sixty days in a row",
    prompt="You paste the noon temperatures of sixty days in a row, to learn the season's "
    "long-term mean. No check complains. What do you make of the interval, and why?",
    options={
        "Too narrow, as warm days come in spells.": None,
        "Too wide, as warm days come in spells.": "Neighbouring days partly repeat each other, so "
        "they hold less information than the model thinks, and not more.",
        "About right, as the checks were all passed.": "The checks would say the same of these "
        "numbers in any order.",
        "About right, as sixty is a large sample.": "A large sample does not mend a wrong "
        "assumption.",
    },
    hint="What would lesson 08 say that sixty draws are worth, if each is like the one before?",
    solution="The model counts sixty independent observations. "
    "If a spell lasts a week, there are only about ten.",
)
