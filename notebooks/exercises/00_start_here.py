"""Questions for lesson 00. Students: the answers are in here, so try the notebook first."""

from bayesnb.classroom import Prediction, Slide

ten_times_the_data = Prediction(
    title="Ten times the data",
    prompt="You go from 7 heads in 10 tosses to 70 in 100. "
    "How much narrower does the range of plausible biases become?",
    options={
        "Not at all: it is still 70% heads.": "The share is the same, but luck matters less.",
        "About three times.": None,
        "About ten times.": "Precision is dearer than that.",
    },
    solution="The width falls roughly with the square root of the number of tosses.",
)

first_try = Slide(
    title="A first try",
    prompt="You have seen 7 heads. How many tails would make the best guess exactly 0.5?",
    given=dict(heads=7),
    start=dict(tails=3),
    answer=dict(tails=7),
    goal=("best guess", 0.5),
    low="The best guess is {best guess}, which now favours tails.",
    high="The best guess is {best guess}, which still favours heads.",
    hint="The prior is symmetric about 0.5.",
    solution="7 tails. With a symmetric prior and symmetric data, neither side is favoured.",
)
