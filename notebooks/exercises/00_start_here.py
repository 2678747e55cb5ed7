"""Questions for lesson 00. Students: the answers are in here, so try the notebook first."""

from bayesnb.classroom import Code, Prediction, Slide

ten_times_the_data = Prediction(
    title="Ten times the data",
    prompt="You go from 7 heads in 10 tosses to 70 in 100. "
    "How much narrower does the range of plausible biases become?",
    options={
        "Hardly any narrower.": "The share is the same, but luck matters less.",
        "About 3 times narrower.": None,
        "About 10 times narrower.": "Precision is dearer than that.",
    },
    solution="The width falls roughly with the square root of the number of tosses.",
)

one_in_five = Slide(
    title="A first try",
    prompt="The best guess is the share of heads, once the prior has added one imagined head and "
    "one imagined tail. With 7 real heads, how many real tails make it 0.2?",
    given=dict(heads=7),
    start=dict(tails=3),
    answer=dict(tails=31),
    goal=("best guess", 0.2),
    low="The best guess would be {best guess}: that is too many tails.",
    high="The best guess would be {best guess}: that is too few tails.",
    slips={
        28: "That leaves out the imagined head and tail.",
        32: "You need 32 tails in all, but one of them is imagined.",
    },
    hint="There are 8 heads in all, and they must be a fifth of the tosses.",
    solution="8 heads are a fifth of 40 tosses. Of the 32 tails one is imagined, which leaves 31.",
)


def share(heads, tails):
    return heads / (heads + tails)


first_function = Code(
    title="A first function",
    prompt="Give back the share of the tosses that were heads.",
    answer=share,
    cases=[dict(heads=7, tails=3), dict(heads=1, tails=4), dict(heads=3, tails=0)],
    slips={
        lambda heads, tails: heads / tails: "That is the odds. Divide by all the tosses.",
        lambda heads, tails: share(tails, heads): "That is the share of tails.",
        lambda heads, tails: heads / heads + tails: "Division comes first: put in brackets.",
    },
    hint="Replace the dots with a formula that uses `heads` and `tails`.",
    solution="The number of tosses is the sum of the two.",
)
