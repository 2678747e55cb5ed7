"""Questions for lesson 11. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb.classroom import Axes, Choice, Code, Homework, Number, Prediction, Slide, Slider

tied_together = Prediction(
    title="Intercept and slope",
    prompt="You have fitted the line. Someone now tells you that its true slope is steeper than "
    "your best guess. What happens to your guess at its height at $x = 0$?",
    options={
        "It goes up a little.": "The line must still pass through the points, which are mostly to "
        "the right of 0.",
        "It goes down a little.": None,
        "It stays where it was.": "They were independent in the prior, but the data tie them.",
    },
    solution="The line pivots about the middle of the data, to the right of 0. "
    "So a steeper one is lower to the left of that.",
)

forecast_with_more_data = Prediction(
    title="A thousand times the data",
    prompt="You measure at the same four places a thousand times each. What happens to the "
    "interval for one new measurement at $x = 4$?",
    options={
        "It gets about 30 times narrower.": "That is so for the line, but not for a new point.",
        "It gets about 2 times narrower.": None,
        "It stays nearly as wide as it was.": "Out there, most of the doubt was about the line.",
    },
    solution="The doubt about the line vanishes, but the new measurement has noise of its own.",
)

untie_them = Slide(
    title="Untie them",
    prompt="The four points are at −1, 0, 1 and 2, and the shift is added to each. Which "
    "shift makes the intercept and the slope uncorrelated?",
    given=dict(n=4, s20=1, s2=0.25),
    start=dict(shift=1.5),
    answer=dict(shift=-0.5),
    goal=("correlation", 0),
    low="The correlation would be {correlation}: the data still lie to the right of 0.",
    high="The correlation would be {correlation}: the data now lie to the left of 0.",
    slips={
        0.5: "That is the mean of $x$. You must take it away, and not add it.",
        -2: "That is minus the sum of $x$. The shift is added to each of the four.",
    },
    hint=r"Which sum stands off the diagonal of $X^\top X$?",
    solution=r"The off-diagonal precision is $\sum x_i/\sigma^2$, which is 0 when $x$ has the mean "
    "0. That is one reason to centre a predictor.",
)

ridge_in_disguise = Slide(
    title="Ridge in disguise",
    prompt=r"With $\sigma^2 = 0.25$, a colleague's ridge fit solved "
    r"$(X^\top X + 2.5\,I)\,\beta = X^\top y$. Which prior variance gives their line error bars?",
    given=dict(n=4, shift=0, s2=0.25),
    start=dict(s20=2),
    answer=dict(s20=0.1),
    goal=("ridge's λ", 2.5),
    low="That is a ridge penalty of only {ridge's λ}.",
    high="That is a ridge penalty of {ridge's λ}, which is heavier than theirs.",
    slips={
        0.4: r"That would be right if $\sigma^2$ were 1.",
        2.5: "That is the penalty itself. A heavy penalty is a narrow prior.",
    },
    hint=r"Multiply the boxed precision by $\sigma^2$, and compare.",
    solution=r"$\sigma^2/\sigma_0^2 = 2.5$, so $\sigma_0^2 = 0.1$.",
)

best_known = Slide(
    title="Where the line is best known",
    prompt=r"With $\sigma^2 = 2$, our four points leave the intercept and the slope the variances "
    "4/11 and 3/11, and the covariance −1/11. Set the stop at which the line's sd is smallest.",
    given=dict(repeats=1, s2=2),
    start=dict(at=4),
    answer=dict(at=0.35),
    goal=("sd of the line", 0.5774),
    low="The sd there is {sd of the line}. It is smaller elsewhere.",
    slips={
        0.5: "That is the mean of $x$. The prior knows the line best at 0, and pulls that way.",
        0: "There you have only the intercept's variance. The covariance can cancel some of it.",
        0.25: "You divided by the intercept's variance. It is the slope's that multiplies $x^2$.",
    },
    hint="The line's variance is a parabola in $x$. Set its derivative to zero.",
    solution="$4 - 2x + 3x^2$ is least at $x = 1/3$, and the nearest stop is 0.35.",
)

prior_fan = Slide(
    title="What the prior forecasts",
    prompt=r"There are no data yet. The prior is $\mathcal{N}(0, I)$, and $\sigma^2 = 2$. "
    "At which positive $x$ has a new point the sd 2?",
    given=dict(repeats=0, s2=2),
    start=dict(at=4),
    answer=dict(at=1),
    goal=("sd of a point", 2),
    low="The sd there is only {sd of a point}.",
    high="The sd there is {sd of a point}. Find it at a positive $x$ nearer to 0.",
    slips={
        1.75: "That is about where the line has the sd 2. A point has noise as well.",
        1.4: "The intercept is uncertain too.",
    },
    hint=r"Add three variances: the intercept's, the slope's times $x^2$, and the noise.",
    solution="$1 + x^2 + 2 = 4$ gives $x = 1$.",
)

point_from_line = Number(
    title="From the line to a point",
    prompt=r"At some $x$ the line has the sd 1.2, and the noise variance is $\sigma^2 = 0.25$. "
    "What is the sd of the mean of four new points there?",
    answer=(1.2**2 + 0.25 / 4) ** 0.5,
    slips={
        1.3: "That is the sd of one new point. The noise averages out over four.",
        0.65: "All four share the same line, so the doubt about it does not average out.",
        1.45: "It is the variances that add, and not the sds.",
    },
    hint="Which of the two variances is divided by 4?",
    solution="Only the noise averages out: 1.44 + 0.25/4 is the variance, and its root is 1.23.",
)

ever_wider = Choice(
    title="Ever wider",
    prompt=r"To be “objective”, you compare the polynomials with $\sigma_0^2 = 10^{100}$ for every "
    "coefficient, on twelve birds. Which degree does the evidence pick, and why?",
    options={
        "The lowest, as each term now costs dear.": None,
        "The highest, as nothing holds the fit back.": "It fits best, but it gave almost all of "
        "its prior to absurd curves.",
        "The same one, as the data are the same.": "The posterior hardly changes, but the evidence "
        "averages over the prior.",
        "The true one, as the prior has no say.": "A wide prior has a great deal of say in the "
        "evidence.",
    },
    hint="Make one coefficient's prior ten times as wide. What share of it still fits the data?",
    solution="Each coefficient divides the evidence by about its prior's sd. With an absurd width "
    "no gain in fit can pay for that, so the flat line wins.",
)


def point_sd(x, cov, s2):
    of_line = cov[0, 0] + 2 * x * cov[0, 1] + x**2 * cov[1, 1]
    return np.sqrt(of_line + s2)


PLACES, GRID = np.array([-2, 0, 0.5, 4]), np.linspace(-4, 4, 81)

write_point_sd = Code(
    title="The band for a new point",
    prompt="`cov` is the 2 × 2 covariance matrix of the intercept and the slope, and `s2` is the "
    "noise variance. Give back the sd of a new point at each place in `x`.",
    answer=point_sd,
    cases=[
        dict(x=PLACES, cov=np.array([[25, -8], [-8, 17]]) / 361, s2=0.25),
        dict(x=np.array([1.0, 3]), cov=np.array([[4, 1], [1, 0.5]]), s2=2),
        dict(x=PLACES, cov=np.zeros((2, 2)), s2=9),
    ],
    slips={
        lambda x, cov, s2: point_sd(x, cov, 0): "That is the sd of the line. Add the noise.",
        lambda x, cov, s2: point_sd(x, cov, s2) ** 2: "That is the variance. Take its root.",
        lambda x, cov, s2: point_sd(x, cov, 0) + s2**0.5: "Add the variances, and not the sds.",
        lambda x, cov, s2: point_sd(x, cov * np.eye(2), s2): "The covariance has been left out.",
        lambda x, cov, s2: point_sd(x, cov * [[1, 0.5], [0.5, 1]], s2): "The covariance counts "
        "twice, once from each side of the diagonal.",
    },
    curve=lambda f, rho, s2: (GRID, f(GRID, np.array([[1, rho / 2], [rho / 2, 0.25]]), s2)),
    controls=dict(
        rho=Slider("Correlation", -0.95, 0.95, value=-0.6, step=0.05),
        s2=Slider.log("Noise variance σ²", 0.05, 2, value=0.25),
    ),
    axes=Axes("x", "sd of a new point", xlim=(-4, 4)),
    hint="Python counts from 0, so the intercept's variance is `cov[0, 0]`.",
    solution="With more columns, the line's variance is `((X @ cov) * X).sum(axis=1)`.",
)


@Homework
def out_on_the_fan(rng):
    at, s2 = rng.randint(10, 100) / 20, rng.choice([0.5, 0.8, 1.2, 1.5, 2])
    sd = np.sqrt(1 + at**2 + s2)
    return Slide(
        title="Out on the fan",
        prompt=r"There are no data yet, and the prior is $\mathcal{N}(0, I)$. With "
        rf"$\sigma^2 = {s2}$, at which positive $x$ has a new point the sd {sd:.4f}?",
        given=dict(repeats=0, s2=s2),
        start=dict(at=6),
        answer=dict(at=at),
        goal=("sd of a point", sd),
        low="The sd there is only {sd of a point}.",
        high="The sd there is {sd of a point}. Find it at a positive $x$ nearer to 0.",
        slips={round(20 * np.sqrt(at**2 + s2)) / 20: "A new point has noise as well."},
        hint="Add the variances of the intercept, of the slope's part, and of the noise.",
        solution=f"$1 + x^2 + {s2} = {sd**2:.4f}$ gives $x = {at}$.",
    )


@Homework
def error_bar_of_a_line(rng):
    intercept, slope = rng.randint(4, 9) / 10, rng.randint(2, 5) / 10
    shared, x = -rng.randint(10, 25) / 100, rng.randint(2, 5)
    variance = intercept + 2 * x * shared + x**2 * slope
    return Number(
        title="The error bar of a line",
        prompt=f"The intercept and the slope have the variances {intercept} and {slope}, and the "
        f"covariance ${shared}$. What is the sd of the line's height at $x = {x}$?",
        answer=variance**0.5,
        slips={
            variance: "That is the variance. Take its root.",
            (variance - 2 * x * shared) ** 0.5: "The covariance has been left out.",
            (variance - x * shared) ** 0.5: "The covariance counts twice.",
        },
        hint="The height is the intercept plus $x$ times the slope.",
        solution=f"The covariance takes off {-2 * x * shared:.2f}, and the variance is "
        f"{variance:.2f}.",
    )
