"""Occam's razor."""

import math

import numpy as np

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
from occam.figures.words import brief


@varying(wide=range(20, 101, 10), narrow=[0.5, 1, 2, 4, 5], gain=range(2, 16))
def _factor(wide: int = 40, narrow: float = 2, gain: int = 5) -> Number:
    factor = gain * narrow / wide
    return Number(
        id="3-factor",
        level=1,
        title="Does it pay its way?",
        prompt=(
            f"A new parameter has a flat prior of width {wide}, and the data narrow it to a width "
            f"of {narrow}. It makes the best fit {gain} times as likely. What is the Bayes "
            "factor, larger model over smaller?"
        ),
        answer=factor,
        mistakes={
            1 / factor: "That is smaller over larger. The alternative goes on top.",
            gain: (
                "That is the gain in fit alone. You have forgotten the prior, which enters "
                "through the Occam factor."
            ),
            gain * wide / narrow: (
                "The Occam factor is posterior width over prior width, so it is below 1."
            ),
            narrow / wide: "That is the Occam factor alone. Multiply it by the gain in fit.",
        },
        hint="Evidence ≈ best fit × Occam factor.",
        solution=(
            f"The Occam factor is {narrow}/{wide}, so B = {gain} × {narrow}/{wide} = "
            f"{brief(factor)}. The parameter has to improve the fit {wide / narrow:g}-fold to "
            "break even."
        ),
    )


EXERCISES = [
    _factor,
    Predict(
        id="3-more-data",
        level=2,
        title="The penalty and the data",
        explorer="razor",
        settings={"points": 200},
        prompt=(
            "With 25 points the cubic pays a penalty of 12.4. What will it pay with 200 points, "
            "eight times as many?"
        ),
        questions={
            "Your prediction": {
                "Less": (
                    "More data narrow the posterior, so less of the prior survives and the "
                    "penalty rises."
                ),
                "A few units more": RIGHT,
                "About eight times as much": (
                    "The gain in fit from a real effect grows in proportion to N, but the "
                    "penalty is the log of a ratio of widths."
                ),
            }
        },
        hint="Each of the five parameters narrows by a factor of about √8.",
        solution=(
            "A few units more. Five parameters times log √8 is about 5. A real effect's gain in "
            "fit grows like N and the penalty like log N, which is why it always wins in the end."
        ),
    ),
    Choose(
        id="3-idle",
        level=2,
        title="An idle parameter",
        prompt=(
            "You add a parameter to a model, with a very wide proper prior, but by mistake it "
            "never enters the likelihood."
        ),
        questions={
            "What happens to the evidence?": {
                "It falls": (
                    "The razor does not count parameters. Ask how much of this one's prior the "
                    "data rule out."
                ),
                "It stays the same": RIGHT,
                "It rises": "The fit cannot improve, since the likelihood has not changed.",
            },
            "Why?": {
                "Wide priors are never penalised": "They are, heavily, when the data narrow them.",
                "Its posterior equals its prior, so its Occam factor is 1": RIGHT,
                "Its gain in fit cancels its penalty": (
                    "There is no gain in fit, and no penalty either."
                ),
            },
        },
        hint="Integrate over the new parameter first.",
        solution=(
            "Nothing changes. Its prior integrates to one and drops out. The razor charges for "
            "what must be learned from the data."
        ),
    ),
    Code(
        id="3-penalty",
        level=3,
        title="The penalty, on a grid",
        prompt=(
            "A parameter takes a few possible values. Given an array of their prior "
            "probabilities and one of their likelihoods, return the penalty, KL(posterior ‖ "
            "prior). None of them is zero."
        ),
        signature="penalty(prior, likelihood)",
        body="""
            posterior = prior * likelihood / np.sum(prior * likelihood)
            return np.sum(posterior * np.log(posterior / prior))
        """,
        cases=[
            (([0.5, 0.5], [0.3, 0.1]), 0.75 * math.log(1.5) + 0.25 * math.log(0.5)),
            (([0.2, 0.8], [0.4, 0.1]), math.log(1.25)),
            (([0.1, 0.9], [0.2, 0.2]), 0),
        ],
        inputs=lambda random: (
            (random.multinomial(20 - (n := random.integers(2, 6)), np.ones(n) / n) + 1) / 20,
            random.uniform(0.01, 1, n),
        ),
        mistakes=[
            Slip(
                "posterior * np.log(posterior / prior)",
                "prior * np.log(prior / posterior)",
                "That is KL(prior ‖ posterior). The average must be over the posterior.",
            ),
            Slip("np.log", "np.log10", "Use natural logs."),
            Slip(
                "prior * likelihood",
                "likelihood",
                "You have forgotten the prior in forming the posterior.",
            ),
            Slip(
                " / np.sum(prior * likelihood)",
                "",
                "Normalise the posterior, by dividing by the evidence.",
            ),
        ],
        hint="Find the posterior first. Then average log(posterior / prior) over it.",
        solution=(
            "The posterior is prior × likelihood over its sum. When the likelihood is flat, "
            "nothing is learned and the penalty is zero."
        ),
    ),
    Derivation(
        id="3-derive",
        level=3,
        title="Narrowing and moving",
        prompt=(
            "Derive this chapter's formula for the KL divergence of a Normal(μ, s) posterior "
            "from a Normal(0, τ) prior. What happens to it when τ is multiplied by ten, if τ "
            "was already far larger than s and μ?"
        ),
        checklist=[
            "I averaged over the posterior, not the prior.",
            "I used the mean as well as the variance in the average of θ².",
            "I checked that the result is zero when the two are equal.",
        ],
        hint=(
            "Over the posterior, the average of (θ − μ)² is s², and the average of θ² is s² + μ²."
        ),
        solution=(
            "The log posterior is −log s − (θ − μ)²/(2s²), and the log prior is −log τ − "
            "θ²/(2τ²), each plus the same constant.\n"
            "Their difference is log(τ/s) − (θ − μ)²/(2s²) + θ²/(2τ²).\n"
            "Average over the posterior. The middle term gives −½, and the last (s² + "
            "μ²)/(2τ²). That is the formula.\n"
            "For a wide prior the last term is negligible, so ten times the width adds log 10 "
            "to the penalty. The evidence falls tenfold."
        ),
    ),
    Analysis(
        id="3-women",
        level=3,
        title="Heights and weights",
        prompt=(
            '`occam.data.load("women")` has the average weight, in pounds, at each of 15 '
            "heights. Rescale height to run from −1 to 1, and subtract 140 from the weight. "
            "Choose prior widths that pass a prior predictive check, and compare degrees 1 to "
            "5. How firm is the verdict?"
        ),
        checklist=[
            "I drew curves from each prior before using it.",
            "I reported the result for a range of widths.",
            "I separated what holds under all of them from what does not.",
        ],
        hint="Before looking, how many pounds might the tallest and shortest differ by?",
        solution=(
            "Weights might plausibly vary by tens of pounds, so widths of 10 and 30 draw "
            "believable curves. At 100, 44% of the cubics predict a negative weight "
            "somewhere, so that prior fails.\n"
            "The line is ruled out under all of them. The cubic leads at both 10 and 30, with "
            "probability 58%, but the runner-up changes from the quartic, at 27%, to the "
            "quadratic, at 33%. The noise prior has a mean of 5 pounds.\n"
            "These are averages from a table, with almost no noise, so the evidence can "
            "resolve very small wiggles. Report that the curve bends, and that its degree is "
            "uncertain."
        ),
        body="""
            import numpy as np
            import occam

            women = occam.data.load("women")
            x, y = (women["height"] - 65) / 7, women["weight"] - 140
            unit_cubics = np.vander(x, 4) @ np.random.default_rng(0).normal(size=(4, 20_000))
            for width in 10, 30, 100:
                impossible = np.mean((140 + width * unit_cubics).min(axis=0) < 0)
                comparison = occam.compare_polynomials(
                    x, y, range(1, 6), prior_sd=width, noise_rate=0.2
                )
                print(width, impossible.round(2), comparison.probabilities.round(2))
        """,
    ),
]
