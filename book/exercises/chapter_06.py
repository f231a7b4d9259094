"""Information criteria."""

import math

from occam.exercises import (
    RIGHT,
    Analysis,
    Choose,
    Code,
    Derivation,
    Number,
    Predict,
    Slip,
    varying,
)
from occam.explorers import steps
from occam.figures.words import brief, polynomial


@varying(degree=range(2, 6), loss=range(20, 81), n=[30, 40, 50, 60, 80, 100, 150, 200])
def _bic(degree: int = 3, loss: int = 50, n: int = 100) -> Number:
    d, charge = degree + 2, math.log(n)
    bic = 2 * loss + d * charge
    return Number(
        id="6-bic",
        level=1,
        title="A BIC by hand",
        prompt=(
            f"A {polynomial(degree)} with a fitted noise level has a maximum log likelihood of "
            f"−{loss} on {n} points. What is its BIC, on the usual scale where lower is better?"
        ),
        answer=bic,
        tolerance=0.005,
        mistakes={
            bic - charge: "Count the noise as well as the coefficients.",
            bic - 2 * charge: ("Count the constant term, and the noise too."),
            2 * loss + 2 * d: (
                "That is AIC, or else you used a log to base 10. The charge is the natural log "
                "of N for each parameter."
            ),
            -bic / 2: "That is the BIC score. The loss is −2 times it.",
        },
        hint="BIC = −2 log L + d log N, where d counts everything that was fitted.",
        solution=(
            f"There are d = {d} parameters, so BIC = {2 * loss} + {d} × {charge:.3f} = {bic:.1f}."
        ),
    )


@varying(gap=steps(2.2, 12, 0.2))
def _factor(gap: float = 6) -> Number:
    half = gap / 2
    return Number(
        id="6-factor",
        level=2,
        title="From BIC to a Bayes factor",
        prompt=(
            f"Model A's BIC is {gap:g} lower than model B's. What Bayes factor for A over B does "
            "that suggest?"
        ),
        answer=math.exp(half),
        mistakes={
            math.exp(gap): "BIC is −2 times a log evidence, so halve the difference first.",
            10**half: "You used a power of 10. The logs are natural.",
            math.exp(-half): "That is B over A. A lower BIC is better.",
            half: "That is the log of the factor.",
        },
        hint="BIC ≈ −2 log evidence.",
        solution=(
            f"The log factor is about {gap:g}/2 = {half:g}, and exp({half:g}) = "
            f"{brief(math.exp(half))}. That is for BIC's own implicit prior, and may be far from "
            "the factor for yours."
        ),
    )


EXERCISES = [
    _bic,
    _factor,
    Predict(
        id="6-faint",
        level=2,
        title="A faint signal",
        explorer="hit_rates",
        settings={"points": 320, "noise": 6},
        prompt=(
            "With 320 points, BIC found the cubic every time and AIC about three times in four. "
            "Now triple the noise. Which finds it more often?"
        ),
        questions={
            "Your prediction": {
                "BIC, because it is consistent": (
                    "Consistency is a promise about unlimited data. With this much noise, 320 "
                    "points are few."
                ),
                "AIC": RIGHT,
                "They tie": (
                    "Their charges differ by a factor of almost three, which matters most when "
                    "the signal is marginal."
                ),
            }
        },
        hint="Tripling the noise is like having a ninth of the data.",
        solution=(
            "AIC. The cubic term now gains only a little fit: often more than AIC's charge of 2, "
            "and less than BIC's of 5.8."
        ),
    ),
    Choose(
        id="6-order",
        level=2,
        title="A suspicious table",
        prompt=(
            "A paper compares two models on 50 points, one a special case of the other. It "
            "reports that BIC prefers the larger and AIC the smaller."
        ),
        questions={
            "Can that be right?": {
                "Yes": "They can disagree, but compare their charges to see in which direction.",
                "No": RIGHT,
            },
            "Why?": {
                "AIC and BIC always agree on nested models": (
                    "They disagree on the cars, the other way round."
                ),
                "A gain that covers BIC's charge also covers AIC's": RIGHT,
                "AIC always prefers the larger model": (
                    "Only when −2 log L falls by more than 2 for each parameter."
                ),
            },
        },
        hint="Which is larger, 2 or log 50?",
        solution=(
            "No. BIC charges 3.9 for a parameter and AIC 2, so BIC never chooses the larger "
            "model when AIC does not."
        ),
    ),
    Code(
        id="6-laplace",
        level=3,
        title="Laplace for a coin",
        prompt=(
            "Return Laplace's approximation to the log evidence of a sequence with `heads` heads "
            "in `n` tosses, under a uniform prior. At the peak θ, the Hessian is n / (θ(1 − θ))."
        ),
        signature="laplace_coin(heads, n)",
        body="""
            theta = heads / n
            best_fit = heads * np.log(theta) + (n - heads) * np.log(1 - theta)
            hessian = n / (theta * (1 - theta))
            return best_fit + 0.5 * np.log(2 * np.pi) - 0.5 * np.log(hessian)
        """,
        cases=[
            ((2, 4), math.log(math.sqrt(2 * math.pi) / 64)),
            ((4, 5), math.log(0.08192 * math.sqrt(2 * math.pi * 0.032))),
        ],
        inputs=lambda random: ((heads := random.integers(1, 40)), heads + random.integers(1, 40)),
        mistakes=[
            Slip(
                " + 0.5 * np.log(2 * np.pi)",
                "",
                "The Occam factor is more than the Hessian: you have lost the ½ log 2π.",
            ),
            Slip(
                "- 0.5 * np.log(hessian)",
                "+ 0.5 * np.log(hessian)",
                "A sharper peak has less area, so the Hessian's term is subtracted.",
            ),
            Slip(
                "- 0.5 * np.log(hessian)",
                "- np.log(hessian)",
                "The width goes as one over the square root of the Hessian.",
            ),
        ],
        hint="Here d = 1 and the prior density is 1.",
        solution=(
            "Add the best fit and the log of the peak's width, √(2π / H). For 4 heads in 5 it is "
            "10% above the exact 1/30."
        ),
    ),
    Derivation(
        id="6-derive",
        level=3,
        title="From Laplace to BIC",
        prompt=(
            "N points are normal around μ with known noise σ, and μ has a Normal(0, τ) prior "
            "that is wide and covers the data. Use Laplace's method to show that the log "
            "evidence is about log L̂ − ½ log N − log(τ/σ). For which τ is BIC right?"
        ),
        checklist=[
            "I found the curvature from the second derivative.",
            "I included the prior's height.",
            "I named the term that BIC drops, and saw that it does not shrink with N.",
        ],
        hint=(
            "The curvature of the log likelihood is N/σ². Near its centre, the prior's "
            "density is 1/(τ√(2π))."
        ),
        solution=(
            "The log likelihood is −Σ(yᵢ − μ)²/(2σ²) plus a constant, so H = N/σ². A wide "
            "prior adds almost nothing to that.\n"
            "The width of the peak is √(2π/H) = σ√(2π/N). The prior's height is about "
            "1/(τ√(2π)).\n"
            "Their product, the Occam factor, is σ/(τ√N). Its log is −½ log N − log(τ/σ).\n"
            "BIC keeps only the first term, so it is right when τ = σ: a prior as wide as the "
            "noise of one observation."
        ),
    ),
    Analysis(
        id="6-geyser",
        level=3,
        title="Old Faithful",
        prompt=(
            '`occam.data.load("faithful")` has the length of 272 eruptions, and the wait '
            "until the next. Model the wait as a polynomial in the length, of degree 1 to 7. "
            "What do AIC and BIC choose, and does each agree with the exact score that it "
            "approximates?"
        ),
        checklist=[
            "I counted the noise as a parameter.",
            "I compared AIC with LOO, and BIC with the evidence.",
            "I looked at the sizes of the differences, and at a plot.",
        ],
        hint="Put all four scores on the same scale, and measure each from its own best.",
        solution=(
            "All four choose degree 4. AIC follows LOO closely: they put the line 12.7 and "
            "12.2 behind. BIC is further from the evidence, with 7.3 against 4.1, because its "
            "prior is not ours.\n"
            "So the line will not do, but degrees 3 to 7 all predict within 4 of the best.\n"
            "A plot shows why they want bends at all: the eruptions come in two clusters, "
            "short and long, with few between. A model with two kinds of eruption would say "
            "more than any of these."
        ),
        body="""
            import numpy as np
            import occam

            geyser = occam.data.load("faithful")
            x, y = geyser["eruption"], geyser["waiting"]
            fits = occam.compare_polynomials(x, y, range(1, 8)).fits
            scores = {
                "-AIC/2": [-fit.aic / 2 for fit in fits],
                "LOO": [fit.elpd_loo for fit in fits],
                "-BIC/2": [-fit.bic / 2 for fit in fits],
                "evidence": [fit.log_evidence for fit in fits],
            }
            for name, values in scores.items():
                print(name, np.round(values - np.max(values), 1))
        """,
    ),
]
