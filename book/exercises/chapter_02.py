"""Choosing among many models."""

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
from occam.explorers import steps


@varying(top=range(5, 60), gap=steps(0.2, 1.5, 0.1), last=steps(1.6, 2.5, 0.1))
def _three(top: int = 10, gap: float = 1, last: float = 2) -> Number:
    second, third = math.exp(-gap), math.exp(-last)
    total = 1 + second + third
    return Number(
        id="2-three",
        level=1,
        title="Three models",
        prompt=(
            f"Three equally plausible models have log evidences of −{top}, −{top + gap:g} and "
            f"−{top + last:g}. What is the posterior probability of the first?"
        ),
        answer=1 / total,
        mistakes={
            1 / (1 + 10**-gap + 10**-last): (
                "You used powers of 10. Log evidences are natural logs."
            ),
            top / (3 * top + gap + last): (
                "You normalised the logs themselves. Exponentiate them first."
            ),
            third / total: (
                "That is the third model's probability. The least negative log evidence is the "
                "highest."
            ),
            1 / (1 + second): "You have left the third model out of the sum.",
        },
        hint=f"Add {top} to each. That changes nothing, and makes the first 0.",
        solution=(
            f"Relative to the first, the evidences are 1, {second:.3f} and {third:.3f}. They sum "
            f"to {total:.3f}, so its probability is 1/{total:.3f} = {1 / total:.3f}."
        ),
    )


EXERCISES = [
    _three,
    Predict(
        id="2-quiet",
        level=1,
        title="Five quiet points",
        explorer="model_choice",
        settings={"noise": 1},
        prompt=(
            "Keep the explorer's five x values, but cut the noise from 5 to 1. Which model wins "
            "now?"
        ),
        questions={
            "Your prediction": {
                "The line, because five points are too few for more": (
                    "What matters is how much the points reveal. Five precise ones show a bend "
                    "clearly."
                ),
                "The cubic, because it can fit the most closely": (
                    "The quadratic already fits to within the noise, so the cubic gains nothing "
                    "for its extra coefficient."
                ),
                "The quadratic": RIGHT,
            }
        },
        hint="The true curve falls from 16 to 0 and rises to 10 across these points.",
        solution=(
            "The quadratic. The bend is now many times the noise, so the line cannot fit, and "
            "the cubic is still needless."
        ),
    ),
    Choose(
        id="2-list",
        level=2,
        title="A probability of 99%",
        prompt=(
            "You compare a line with a quadratic, on data that oscillate like a sine wave. The "
            "quadratic gets a probability of 99%."
        ),
        questions={
            "Does it describe the data well?": {
                "Yes, almost certainly": (
                    "The probabilities are forced to add up to one, however bad the candidates are."
                ),
                "The 99% does not tell us": RIGHT,
            },
            "Why?": {
                "The probability is relative to the models on the list": RIGHT,
                "The threshold should be 99.9%": (
                    "No threshold would help. The less bad of two bad models can get any "
                    "probability."
                ),
                "The prior width was not fitted": (
                    "A better width would not let a parabola oscillate."
                ),
            },
        },
        hint="What is in the denominator of Bayes' rule for models?",
        solution=(
            "It says only that the quadratic is much better than the line. To learn whether it "
            "is any good, plot its predictions against the data."
        ),
    ),
    Code(
        id="2-normalise",
        level=3,
        title="Probabilities that do not underflow",
        prompt=(
            "Given an array of log evidences and an array of prior probabilities, return the "
            "posterior probabilities. It must work for log evidences near −1000."
        ),
        signature="model_probabilities(log_evidence, prior)",
        body="""
            weights = prior * np.exp(log_evidence - log_evidence.max())
            return weights / weights.sum()
        """,
        cases=[
            (([0.0, math.log(3)], [0.75, 0.25]), [0.5, 0.5]),
            (([-1000.0, -1000 - math.log(4)], [0.5, 0.5]), [0.8, 0.2]),
        ],
        inputs=lambda random: (
            random.normal(random.choice([-1000, -5, 900]), 2, (n := random.integers(2, 6))),
            (random.multinomial(20 - n, np.ones(n) / n) + 1) / 20,
        ),
        mistakes=[
            Slip(
                " - log_evidence.max()",
                "",
                "e⁻¹⁰⁰⁰ underflows to zero, and 0/0 is NaN. Subtract the largest log evidence "
                "first.",
            ),
            Slip("prior * ", "", "You have forgotten the prior."),
            Slip("np.exp", "10.0**", "Log evidences are natural logs: use `np.exp`."),
            Slip(" / weights.sum()", "", "The results must sum to one."),
        ],
        hint="Multiplying every evidence by the same number changes nothing.",
        solution=(
            "Shift the logs so that the largest is zero, exponentiate, multiply by the prior and "
            "normalise."
        ),
    ),
    Derivation(
        id="2-derive",
        level=3,
        title="One point, one width",
        prompt=(
            "A constant model says y = c + noise, with c ~ Normal(0, τ) and noise of known "
            "size σ. You see a single y. Find the τ that maximises the evidence, and say when "
            "it is zero."
        ),
        checklist=[
            "I added the variances, not the standard deviations.",
            "I maximised the log evidence.",
            "I dealt with the case in which the answer would be negative.",
        ],
        hint="Find the best total variance first, and then subtract the noise's.",
        solution=(
            "Before it is seen, y is normal with variance v = τ² + σ². The log evidence is −½ "
            "log v − y²/(2v), plus a constant.\n"
            "Its slope in v is −1/(2v) + y²/(2v²), which is zero at v = y².\n"
            "So τ² = y² − σ², if that is positive. But v cannot go below σ². Whenever y is "
            "smaller in size than σ, the evidence only falls as τ grows, and the best τ is "
            "zero.\n"
            "That is the collapse of this chapter: data no larger than the noise leave "
            "nothing to explain."
        ),
    ),
    Analysis(
        id="2-trees",
        level=3,
        title="Timber",
        prompt=(
            '`occam.data.load("trees")` has the diameter and timber volume of 31 cherry '
            "trees. Compare polynomials of degree 0 to 4 for the volume. Is the winner what "
            "geometry would suggest? Does it fit?"
        ),
        checklist=[
            "I plotted the data before comparing.",
            "I said which models were on the list, and which priors I used.",
            "I looked at what the winner leaves unexplained.",
        ],
        hint=(
            "Leave out `prior_sd` and `yerr`, and `occam` scales the prior to the data and "
            "fits the noise."
        ),
        solution=(
            "The quadratic wins, with probability 93%. The cubic has 3% and the line 4%.\n"
            "That suits geometry: a trunk's cross-section grows as the square of its "
            "diameter. Thicker trees are also somewhat taller, so a little more than a square "
            "would be no surprise.\n"
            "The quadratic's misses have a standard deviation of 2.1 cubic feet among the "
            "thinner trees and 3.9 among the thicker. Every model on the list assumes one "
            "noise level, so the probabilities cannot tell you that."
        ),
        body="""
            import numpy as np
            import occam

            trees = occam.data.load("trees")
            x, y = trees["diameter"], trees["volume"]
            comparison = occam.compare_polynomials(x, y, range(5))
            print(comparison.probabilities.round(3))
            misses = y - comparison.best.predict(x).mean
            thin = x < np.median(x)
            print(misses[thin].std().round(2), misses[~thin].std().round(2))
        """,
    ),
]
