"""Questions for lesson 03. Students: the answers are in here, so try the notebook first."""

from bayesnb.classroom import Number, Prediction, Slide

two_variances = Prediction(
    title="Two variances",
    prompt="Doubling the prior variance σ₀² moves the MAP towards x̄. "
    "What does doubling the noise variance σ² do?",
    options={
        "The same: more variance, less pull from the prior.": "σ² belongs to the data.",
        "It moves the MAP towards μ₀.": None,
        "Nothing: it changes the width, not the peak.": "That is so for the MLE, but not the MAP.",
    },
    solution="Only the ratio σ²/σ₀² enters w, so the two variances work against each other.",
)

sparse_posterior = Prediction(
    title="Zero, or just small?",
    prompt="With a Laplace prior and x̄ = 0.5, the MAP comes out as exactly 0. "
    "What is the posterior mean?",
    options={
        "Exactly 0 too: the posterior is sparse.": "A corner in a density holds no probability.",
        "Between 0 and 0.5.": None,
        "0.5: the mean ignores the prior.": "The mean is shrunk too, only never all the way.",
    },
    solution="The data put more of the posterior to the right of zero than to the left.",
)

nearly_the_mle = Slide(
    title="Nearly the MLE",
    prompt="σ² = 1 and σ₀² = 0.1. What is the smallest N at which the data get a weight of 0.95?",
    given=dict(xbar=2, s2=1, mu0=-3, s20=0.1),
    start=dict(n=10),
    answer=dict(n=190),
    goal=("w", 0.95),
    low="w is {w} here, so the prior still counts too much.",
    high="w is {w} here. Fewer observations also reach 0.95.",
    slips={19: "That would be right for σ₀² = 1. This prior is worth ten observations."},
    hint="w = N/(N + 10). The data must outweigh the prior 95 to 5.",
    solution="N/(N + 10) = 0.95 gives N = 19 × 10 = 190. Even then the MAP is only 1.75, "
    "because the prior mean is so far away.",
)

noisier = Slide(
    title="A noisier instrument",
    prompt="N = 20, x̄ = 2, μ₀ = −3 and σ₀² = 0.3. Which noise variance puts the MAP exactly at 1?",
    given=dict(n=20, xbar=2, mu0=-3, s20=0.3),
    start=dict(s2=10),
    answer=dict(s2=1.5),
    goal=("MAP", 1),
    low="The MAP is {MAP}: with w = {w}, the data are discounted too much.",
    high="The MAP is {MAP}: with w = {w}, the data are trusted too much.",
    slips={1.2: "That is about the noise sd σ. The slider is the variance σ²."},
    hint="1 is four fifths of the way from −3 to 2.",
    solution="w = 0.8 makes the prior worth 5 observations, so σ² = 5 × 0.3 = 1.5.",
)

halve_it = Slide(
    title="Ridge by a half",
    prompt="N = 4, σ² = 1 and x̄ = 0.5. Which Gaussian prior variance shrinks the MAP to 0.25?",
    given=dict(prior="Gaussian", n=4, xbar=0.5),
    start=dict(width=3),
    answer=dict(width=0.25),
    goal=("MAP", 0.25),
    low="λ = {λ} is too heavy a penalty: the MAP is {MAP}.",
    high="λ = {λ} is too light a penalty: the MAP is {MAP}.",
    slips={
        4: "4 is the penalty λ that you need. The slider is σ₀² = σ²/λ.",
        0.5: "0.5 is the sd σ₀ that you need. The slider is the variance.",
    },
    hint="The ridge estimate is N·x̄/(N + λ).",
    solution="Halving needs λ = N = 4, so σ₀² = σ²/λ = 0.25.",
)

escape_the_dead_zone = Slide(
    title="The edge of the dead zone",
    prompt="N = 4, σ² = 1 and x̄ = 0.5. Find the largest Laplace scale b whose MAP is exactly 0.",
    given=dict(prior="Laplace", n=4, xbar=0.5),
    start=dict(width=3),
    answer=dict(width=0.5),
    goal=("λ", 4),
    low="With λ = {λ} the misfit's slope beats the corner, and the MAP is {MAP}.",
    high="The MAP is {MAP}, but a wider prior than this still holds it there.",
    hint="The dead zone reaches out to |x̄| = σ²/(N·b).",
    solution="1/(4b) = 0.5 gives b = 0.5. The posterior mean there is 0.2516.",
)

absolute_loss = Slide(
    title="Pay by the distance",
    prompt="The posterior is Gamma(3, 1), and you pay the absolute size of your error. "
    "Make the guess with the lowest expected loss.",
    given=dict(loss="absolute", shape=3),
    start=dict(guess=1),
    answer=dict(guess=2.7),
    goal=("expected loss", 1.319),
    low="A guess of {guess} costs {expected loss} on average. You can do better.",
    slips={
        2: "That is the MAP, which is best only for all or nothing.",
        3: "That is the mean, which is best for squared loss.",
    },
    hint="Moving up pays as long as θ is more likely to be above your guess than below it.",
    solution="2.7, the stop nearest the median of 2.6741.",
)

prior_to_penalty = Number(
    title="From prior to penalty",
    prompt="The noise variance is σ² = 2, and each coefficient has a Gaussian prior with "
    "standard deviation 0.5. What is the ridge penalty λ?",
    answer=2 / 0.5**2,
    decimals=1,
    slips={
        4: "You divided by the sd. λ needs the prior variance σ₀².",
        0.125: "That is upside down: a narrow prior is a heavy penalty.",
    },
    explain=lambda lam: f"It would mean a prior sd of {(2 / lam) ** 0.5:.3g}." if lam > 0 else "",
    hint="λ = σ²/σ₀².",
    solution="σ₀² = 0.25, so λ = 2/0.25 = 8.",
)
