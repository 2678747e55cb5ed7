"""Questions for lesson 06. Students: the answers are in here, so try the notebook first."""

from bayesnb import NormalInverseGamma
from bayesnb.classroom import Choice, Number, Prediction, Slide

independent = Prediction(
    title="Mean and variance",
    prompt="You have your posterior. Someone now tells you that σ² is on the large side. "
    "Does that change your belief about μ?",
    options={
        "No: the mean and the variance are independent.": "They are uncorrelated here, "
        "which is weaker than independent.",
        "Yes: it shifts upwards.": "Every slice has the same centre.",
        "Yes: it gets wider.": None,
    },
    solution="Given σ², the variance of μ is σ²/λₙ. Noisier data pin the mean down less well.",
)

one_map = Prediction(
    title="The MAP of σ²",
    prompt="Compare σ² at the peak of the joint posterior with the peak of its own marginal.",
    options={
        "They are equal: a posterior has one MAP.": "A peak compares heights, "
        "but a marginal adds up whole slices.",
        "The marginal peaks at a larger σ².": None,
        "The marginal peaks at a smaller σ².": "The wider slices are those at larger σ².",
    },
    solution="Integrating out μ weighs each slice by its width, which grows like σ.",
)

mean_of_three = Slide(
    title="A mean of three",
    prompt="The prior is IG(2, 2) and N = 10. Which sum of squares makes the posterior mean 3?",
    given=dict(n=10, alpha=2, beta=2),
    start=dict(squares=20),
    answer=dict(squares=32),
    goal=("mean", 3),
    low="The mean is {mean}: these data are too calm.",
    high="The mean is {mean}: these data are too spread out.",
    slips={
        30: "That makes the MLE 3. The prior counts too.",
        44: "That makes the mode 3. The mean is β/(α − 1).",
        16: "Only half of the sum of squares is added to β.",
    },
    hint="αₙ = 7, and the mean is βₙ/(αₙ − 1).",
    solution="βₙ must be 3 × 6 = 18, so half the sum is 16 and the sum is 32.",
)

least_noise = Slide(
    title="No conflict",
    prompt="N = 5, x̄ = 1.5 and S = 4. Set the prior mean that makes the data look least noisy.",
    given=dict(n=5, xbar=1.5, squares=4, lam=1),
    start=dict(mu0=-4),
    answer=dict(mu0=1.5),
    goal=("βₙ", 4),
    low="βₙ is {βₙ}. Some of that is the gap between μ₀ = {mu0} and x̄, read as noise.",
    hint="Only one term of βₙ holds μ₀.",
    solution="μ₀ = x̄ = 1.5 removes the conflict term, and leaves βₙ = β₀ + S/2 = 4. "
    "This shows the mechanism. It is no way to choose a prior.",
)

double_the_doubt = Slide(
    title="Double the doubt",
    prompt="With N = 3 and λ₀ = 1, the slice at σ² = 1 leaves μ an sd of 0.5. "
    "Which slice doubles that?",
    given=dict(n=3, lam=1),
    start=dict(slice_at=1),
    answer=dict(slice_at=4),
    goal=("sd of μ in the slice", 1),
    low="The sd in this slice is only {sd of μ in the slice}.",
    high="The sd in this slice is {sd of μ in the slice}, more than double.",
    slips={2: "That doubles the variance of μ. Its sd grows only by √2."},
    hint="Given σ², the sd of μ is √(σ²/λₙ).",
    solution="σ² = 4, for an sd of √(4/4) = 1. If μ and σ² were independent, "
    "every slice would have the same width.",
)

invented_correlation = Slide(
    title="An invented correlation",
    prompt="With 30 birds, find the smallest stop of κ₀ at which the correlation turns negative.",
    given=dict(n=30, nu=5),
    start=dict(kappa=0.5),
    answer=dict(kappa=8),
    goal=("correlation in the mean of Σ", 0),
    low="It is {correlation in the mean of Σ}, but a smaller κ₀ also turns it.",
    high="It is still {correlation in the mean of Σ}: the birds' own scatter wins.",
    hint="The prior mean is shorter but deeper than these birds. κ₀ weighs that gap, "
    "which counts as negative covariance.",
    solution="κ₀ = 8. The gap x̄ − μ₀ is positive in length and negative in depth, "
    "so its outer product adds a negative covariance to Ψ.",
)

beta_by_hand = Number(
    title="βₙ by hand",
    prompt="The prior is NIG(μ₀ = 1, λ₀ = 2, α₀ = 2, β₀ = 2). You see N = 6, x̄ = 3 and S = 10. "
    "What is βₙ?",
    answer=NormalInverseGamma(1, 2, 2, 2).update_summary(6, 3, 10).beta,
    decimals=1,
    slips={
        7: "That leaves out the conflict between x̄ and μ₀.",
        18: "Both S and the conflict term are halved.",
        15: "S is halved too.",
        13: "The conflict term is halved too.",
    },
    hint="There are three terms: the prior's, the scatter's and the conflict's.",
    solution="λₙ = 8, so βₙ = 2 + 10/2 + 2 × 6 × 2²/(2 × 8) = 2 + 5 + 3 = 10.",
)

why_t = Choice(
    title="Why a t?",
    prompt="Why is the marginal posterior of μ a Student t, and not a Gaussian?",
    options={
        "The data have heavy tails.": "The model still says that the data are Gaussian.",
        "It is a blend of Gaussians.": None,
        "It is an approximation for small samples.": "It is exact for every N. "
        "It only looks Gaussian when N is large.",
    },
    hint="Each slice gives μ a Gaussian of its own width. What is their average?",
    solution="The narrow slices make the peak, and the wide ones make the heavy tails.",
)
