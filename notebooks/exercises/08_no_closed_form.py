"""Questions for lesson 08. Students: the answers are in here, so try the notebook first."""

import numpy as np

from bayesnb import laplace_approximation
from bayesnb.classroom import Axes, Choice, Code, Find, Homework, Number, Prediction, Slide, Slider

two_readings = Prediction(
    title="Two readings that disagree",
    prompt="The errors are Cauchy, the prior is wide, and the readings are −3 and 3. "
    "What does the posterior look like?",
    options={
        "A single peak, midway between.": "Gaussian errors would give that. Heavy tails would "
        "rather believe in one wild reading than in two bad ones.",
        "Two peaks, one at each reading.": None,
        "A flat top, from one to the other.": "Each reading pulls hardest close to itself.",
    },
    solution="Either reading may be the good one, so there are two peaks.",
)

acceptance = Prediction(
    title="Which chain is best?",
    prompt="Three chains of equal length differ only in the size of their steps. "
    "Which tells you most about the posterior?",
    options={
        "The one that accepts 97%.": "Its steps are accepted because they go nowhere.",
        "The one that accepts 80%.": "Its steps are still too short to get far.",
        "The one that accepts 44%.": None,
    },
    solution="What counts is the distance covered, which needs steps both long and accepted.",
)

fine_enough = Slide(
    title="Fine enough",
    prompt=r"After 500 tosses with 70% heads, the posterior sd is about $\sqrt{0.7 × 0.3/500}$. "
    "What is the fewest grid points, over [0, 1], that make a cell no wider than one sd?",
    given=dict(n=500),
    start=dict(points=10),
    answer=dict(points=49),
    goal=("cells in one sd", 1),
    low="Only {cells in one sd} cells fit in one sd, so a cell is still wider than that.",
    high="{cells in one sd} cells fit in one sd. A coarser grid would do.",
    slips={48: "That rounds down, which leaves the cells just too wide."},
    hint="With $m$ points, a cell is $1/m$ wide.",
    solution="One over the sd is 48.8, so it takes 49. Each further parameter "
    "multiplies the number of points by that much again.",
)

leak = Slide(
    title="Stop the leak",
    prompt=r"On Beta($\alpha$, 10), Laplace has the mean $m = (\alpha - 1)/(\alpha + 8)$ and the "
    r"variance $m(1 - m)/(\alpha + 8)$. Find the smallest $\alpha$ at which under 1% of it lies "
    "below zero. A Gaussian has 1% of its area beyond 2.33 sd, on each side.",
    given=dict(beta=10),
    start=dict(alpha=20),
    answer=dict(alpha=5),
    goal=("Laplace below 0", 0.01),
    low=r"Only {Laplace below 0} leaks, but a smaller $\alpha$ also gets under 1%.",
    high="{Laplace below 0} still leaks: the peak is too close to the boundary.",
    slips={3: "That makes the squared distance 2.33 or more. It is the distance that must be."},
    hint=r"The squared distance from zero, in sds, simplifies to $(\alpha - 1)(\alpha + 8)/9$.",
    solution=r"$\alpha = 5$ puts the peak 2.4 sd from zero, and leaks 0.0081. A Gaussian fits well "
    "only when the peak is several of its own widths from any boundary.",
)

narrower_target = Slide(
    title="A narrower target",
    prompt="Steps of sd 2.4 suit a Gaussian target of variance 1. Now the target has the variance "
    "1/16. Which step is accepted just as often?",
    given=dict(sd=0.25, draws=3000),
    start=dict(step=6),
    answer=dict(step=0.6),
    goal=("accepted in the long run", 0.4423),
    low="Only {accepted in the long run} are accepted: most steps overshoot.",
    high="{accepted in the long run} are accepted, as the steps are timid.",
    slips={
        0.15: "That scales the step by the variance. Steps are lengths, like the sd.",
        2.4: "The best step depends on how wide the target is.",
        9.6: "A narrower target needs shorter steps, not longer ones.",
    },
    hint=r"Measure $\theta$ in units of the target's sd. Can the chain tell the difference?",
    solution="The sd is 1/4, so the step is 2.4/4 = 0.6. As a posterior narrows with more data, "
    "the step must shrink with it.",
)

fool_the_check = Find(
    title="Fool the check",
    prompt=r"A student claims: “If four chains from different starts give $\hat{R} < 1.1$, they "
    "have found the whole posterior.” Prove them wrong.",
    given=dict(gap=4),
    start=dict(step=6, first=-6, last=6),
    answer=dict(step=1.2, first=2, last=6),
    needs={
        "The claim is about different starts.": lambda at: at["first"] != at["last"],
        r"$\hat{R}$ is {R̂}, so the check has not been fooled.": lambda at: at["R̂"] < 1.1,
        "These chains have visited both peaks.": lambda at: (
            at["share of the draws below 0"] in (0, 1)
        ),
    },
    hint=r"$\hat{R}$ only compares the chains with each other. Could they all make one mistake?",
    solution="Start them all on one side of the valley, with steps too short to cross it. "
    "A check can show that chains have failed, but never that they have succeeded.",
)

laplace_by_hand = Number(
    title="Laplace by hand",
    prompt=r"A posterior has $\ell(\lambda) = 4\log\lambda - \lambda$, which is Gamma(5, 1). "
    "What is the sd of its Laplace approximation?",
    answer=laplace_approximation(lambda lam: 4 * np.log(lam) - lam, 1).std(),
    slips={
        4: "That is the variance, and the peak too. Take the square root.",
        5**0.5: "That is the exact sd. Laplace uses only the curvature at the peak.",
        0.25: "That is the curvature. Invert it, then take the square root.",
        0.5: "Sharp curvature means a small sd, so invert it.",
    },
    hint="Find where the slope is zero, and work out the second derivative there.",
    solution=r"The slope $4/\lambda - 1$ is zero at 4, where the second derivative is −4/16. So "
    r"the variance is 4 and the sd 2, a little below the exact $\sqrt{5}$.",
)

peak_or_dip = Choice(
    title="A summit of a kind",
    prompt="With the Cauchy readings at ±1, the two peaks are just merging, and the posterior has "
    "an almost flat top. How does the Laplace approximation go wrong there, and why?",
    options={
        "Too wide, as the top has little curvature.": None,
        "Too wide, as it must cover the heavy tails.": "It never looks at the tails.",
        "Too narrow, as it sees only one reading.": "It sees the log density, with both in it.",
        "Too narrow, as it sees only the summit.": "It does, and this summit is unusually broad.",
    },
    hint="What does it take for its variance? You can try it in the explorer afterwards.",
    solution="Its variance is one over the curvature, and the two readings' curvatures vanish "
    "there. Only the prior's is left, so it reports the prior's sd of 10.",
)

worth_of_a_chain = Number(
    title="The worth of a chain",
    prompt=r"A chain has 9000 draws, and $\rho_k = 0.8^k$ for $k$ = 1, 2, 3 and so on. "
    "What is its effective sample size?",
    answer=9000 / (1 + 2 * 0.8 / (1 - 0.8)),
    decimals=0,
    slips={
        1800: "The sum of the correlations is doubled, since each draw has neighbours both ways.",
        818: "The sum starts at $k = 1$, and not at 0.",
        3462: "That counts only the nearest neighbour. Add up all of them.",
    },
    hint=r"A geometric series $r + r^2 + r^3 + \dots$ sums to $r/(1 - r)$.",
    solution="The correlations sum to 4, so nine draws are worth one: 9000/(1 + 2 × 4) = 1000.",
)


def normalise(log_heights):
    heights = np.exp(log_heights - log_heights.max())
    return heights / heights.sum()


GRID = np.linspace(0.005, 0.995, 199)

write_normalise = Code(
    title="A grid that survives",
    prompt=r"`log_heights` holds $\ell$ at each point of a grid. Give back each point's "
    "probability. It must work for a long data set too.",
    answer=normalise,
    cases=[
        dict(log_heights=np.array([-1.0, 0.5, -3])),
        dict(log_heights=np.array([0, -np.inf, -1])),
        dict(log_heights=np.array([-5001.0, -5000, -6000])),
        dict(log_heights=np.array([900.0, 902])),
    ],
    slips={
        lambda x: np.exp(x) / np.exp(x).sum(): "That is right on paper, but on a computer the "
        "heights all round to zero. Shift the logs before you exponentiate.",
        lambda x: np.exp(x - x.max()): "It does not sum to 1. Normalise it.",
        lambda x: x / x.sum(): "Those are logs. Exponentiate them before you normalise.",
    },
    curve=lambda f, n: (GRID, f(n * (0.7 * np.log(GRID) + 0.3 * np.log(1 - GRID)))),
    controls=dict(n=Slider.log("Tosses, 70% of them heads", 10, 5000, value=100)),
    axes=Axes("θ", "probability", xlim=(0, 1)),
    hint="Adding a constant to every log multiplies every height by the same factor.",
    solution="After the shift the largest height is 1, so the sum cannot be zero or infinite.",
)


def metropolis(log_density, start, step, size, rng):
    here, draws = start, []
    for _ in range(size):
        proposal = here + rng.normal(0, step)
        if np.log(rng.random()) < log_density(proposal) - log_density(here):
            here = proposal
        draws.append(here)
    return draws


def slip(accepts):
    """A chain that moves if this function of a uniform number and the two log densities says so."""

    def chain(log_density, here, step, size, rng):
        draws = []
        for jump, u in zip(rng.normal(0, step, size), rng.random(size), strict=True):
            here += jump * accepts(u, log_density(here + jump), log_density(here))
            draws.append(here)
        return draws

    return chain


def gaussian(theta):
    return -((theta - 1) ** 2) / 2 - 2000


def exponential(theta):
    return -theta if theta > 0 else -np.inf


def histogram(function, step, size):
    draws, edges = (
        function(gaussian, 0, step, size, np.random.default_rng(1)),
        np.arange(-6, 11) / 2,
    )
    return edges[1:] - 0.25, np.histogram(draws, edges)[0] / size / 0.5


write_metropolis = Code(
    title="Metropolis",
    prompt=r"Walk from `start` with Gaussian steps of sd `step`, and give back `size` draws. "
    r"`log_density` is $\ell$, a function of one number. It may be very negative, or $-\infty$.",
    answer=metropolis,
    cases=[
        dict(log_density=target, start=0.5, step=step, size=20_000, rng=np.random.default_rng(0))
        for target, step in [(gaussian, 2.5), (exponential, 2)]
    ],
    measures={
        "mean": (np.mean, 0.2),
        "sd": (np.std, 0.22),
        "share of repeats": (lambda draws: np.mean(np.diff(draws) == 0), 0.04),
    },
    slips={
        lambda *given: list(dict.fromkeys(metropolis(*given))): "A refused step must record the "
        "old value again, or unlikely places are counted too often.",
        slip(lambda u, new, old: new > old): "That only ever goes uphill, which finds the MAP. "
        "Accept some steps downhill too, and compare logs only with logs.",
        slip(lambda u, new, old: u < np.exp(new) / np.exp(old)): "Each density rounds to zero "
        "here. Subtract the logs before you exponentiate.",
        lambda f, start, step, *rest: metropolis(f, start, step**2, *rest): "`step` is the sd of "
        "a step, which is what `rng.normal` takes.",
    },
    curve=histogram,
    controls=dict(
        step=Slider.log("Step sd", 0.1, 20, value=2.5), size=Slider("Draws", 200, 2000, 1000, 200)
    ),
    axes=Axes("θ", xlim=(-3, 5)),
    hint="In a loop: propose, compare the two log densities, perhaps move, and always record.",
    solution="These few lines are the whole method. `bayesnb.metropolis` differs only in drawing "
    "its random numbers beforehand.",
)


@Homework
def where_laplace_sits(rng):
    alpha, beta = rng.randint(3, 25), rng.randint(4, 25)
    peak = (alpha - 1) / (alpha + beta - 2)
    return Slide(
        title="Where Laplace sits",
        prompt=rf"The Laplace approximation to Beta($\alpha$, {beta}) has the mean {peak:.4f}. "
        r"What is $\alpha$?",
        given=dict(beta=beta),
        start=dict(alpha=30),
        answer=dict(alpha=alpha),
        goal=("Laplace mean", peak),
        low="Its mean would be only {Laplace mean}.",
        high="Its mean would be {Laplace mean}.",
        slips={round(beta * peak / (1 - peak)): "That matches the Beta's own mean, not its peak."},
        hint="On which point of the posterior is the approximation centred?",
        solution=rf"It is centred on the mode, and $(\alpha - 1)/(\alpha + {beta - 2})$ has that "
        rf"value at $\alpha = {alpha}$.",
    )


@Homework
def one_step(rng):
    variance, here = rng.choice([2, 3, 4, 5]), rng.randint(2, 12) / 10
    there = round(here + rng.randint(6, 15) / 10, 1)
    drop = (there**2 - here**2) / (2 * variance)
    return Number(
        title="One step",
        prompt=rf"The posterior is $\mathcal{{N}}(0, {variance})$. A Metropolis chain stands at "
        f"{here}, and proposes {there}. With what probability does it accept?",
        answer=np.exp(-drop),
        slips={
            np.exp(-drop / variance): "You have taken the variance for the sd.",
            np.exp(-2 * drop): "The Gaussian's exponent has a factor of one half.",
            1: "The ratio is upside down: this step goes downhill.",
        },
        hint="Subtract the two log densities, and exponentiate.",
        solution=f"The log density falls by {drop:.4f}, so the probability is $e^{{-{drop:.4f}}}$.",
    )
