"""Averaging instead of choosing."""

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


@varying(low=range(5, 31), half=range(2, 10), sd=range(2, 10))
def _spread(low: int = 10, half: int = 4, sd: int = 3) -> Number:
    variance = sd**2 + half**2
    return Number(
        id="10-spread",
        level=2,
        title="Disagreement is uncertainty",
        prompt=(
            f"Two equally weighted models predict means of {low} and {low + 2 * half}, each with "
            f"a standard deviation of {sd}. What is the standard deviation of their mixture?"
        ),
        answer=variance**0.5,
        mistakes={
            sd: "That is the spread within each model. Add the variance between their means.",
            sd + half: "Add variances, not standard deviations.",
            variance: "That is the variance.",
            half: "That is the spread between the means alone.",
            sd / 2**0.5: (
                "You averaged two independent predictions. A mixture picks one or the other."
            ),
        },
        hint=f"Each mean is {half} away from the overall mean.",
        solution=(
            f"The variance is {sd}² within plus {half}² between, which is {variance}, so the "
            f"standard deviation is {brief(variance**0.5)}."
        ),
    )


EXERCISES = [
    Choose(
        id="10-zero",
        level=1,
        title="A weight of zero",
        prompt="`az.compare` gives model B a weight of 0.",
        questions={
            "Could B be the true model?": {
                "Yes": RIGHT,
                "No": (
                    "That would follow if the weight were a posterior probability. By default it "
                    "is a stacking weight."
                ),
            },
            "Why?": {
                "Zero is only Monte Carlo error": "Exact LOO gives weights of exactly zero too.",
                "Another model may predict almost identically, leaving B nothing to add": RIGHT,
                "Stacking prefers simple models": (
                    "It has no preference of its own. It looks only at the mixture's score."
                ),
            },
        },
        hint="What does stacking maximise?",
        solution=(
            "Yes. A stacking weight says what a model contributes to the team, given the others."
        ),
    ),
    Predict(
        id="10-few",
        level=2,
        title="The best team",
        explorer="averaging",
        settings={"points": 1000, "data_set": 2},
        prompt=(
            "The truth bends upward, between x and x³. With 1,000 points, how much stacking "
            "weight goes to the √x model, which bends the other way?"
        ),
        questions={
            "Your prediction": {
                "About a third": (
                    "Stacking does not share weight out of fairness. A model must improve the "
                    "mixture."
                ),
                "Next to none": RIGHT,
                "Most, to balance the other two": (
                    "The other two already err in opposite directions, and balance each other."
                ),
            }
        },
        hint="Is there any point that it predicts well and both of the others predict badly?",
        solution=(
            "Next to none. It errs in the same direction as the line, only more, so it covers no "
            "weakness of the others."
        ),
    ),
    _spread,
    Code(
        id="10-mixture",
        level=3,
        title="What stacking maximises",
        prompt=(
            "Given model weights, and pointwise LOO scores with a row for each model, return the "
            "LOO score of the mixture."
        ),
        signature="stacked_score(weights, scores)",
        body="return np.log(weights @ np.exp(scores)).sum()",
        cases=[
            (
                ([0.75, 0.25], np.log([[0.4, 0.08, 0.2], [0.04, 0.4, 0.2]]).tolist()),
                math.log(0.31 * 0.16 * 0.2),
            )
        ],
        inputs=lambda random: (
            (random.multinomial(20 - (n := random.integers(2, 5)), np.ones(n) / n) + 1) / 20,
            random.normal(-2, 1, (n, random.integers(2, 5))),
        ),
        mistakes=[
            Slip(
                "np.log(weights @ np.exp(scores))",
                "(weights @ scores)",
                "You mixed the logs, which can never beat the best model. Mix the densities.",
            ),
            Slip(
                "np.log(weights @ np.exp(scores)).sum()",
                "np.log(weights @ np.exp(scores.sum(axis=1)))",
                "You mixed once for the whole data set. Stacking mixes at each point, and then "
                "sums.",
            ),
        ],
        hint="For each point: exponentiate, take the weighted average, and take the log.",
        solution=(
            "Because the mixing happens inside the log, point by point, one model can rescue "
            "another's bad points."
        ),
    ),
    Derivation(
        id="10-derive",
        level=3,
        title="The price of insurance",
        prompt=(
            "Show that a mixture's log score on any observation is at least any one member's "
            "score plus log w, where w is that member's weight. What does this give for the "
            "most probable of M models?"
        ),
        checklist=[
            "I mixed the densities, not their logs.",
            "I bounded the largest weight.",
            "I explained why choosing has no guarantee of its own.",
        ],
        hint="Throw away every term of the sum but one.",
        solution=(
            "The mixture's density is the sum of w times density over the members. No term is "
            "negative, so the sum is at least any one term.\n"
            "Taking logs, the mixture's score is at least log w plus that member's score.\n"
            "The largest of M weights is at least 1/M. So averaging never loses more than log "
            "M to the strategy of choosing.\n"
            "There is no such bound the other way, since the chosen model may give the "
            "outcome a density as near zero as you like."
        ),
    ),
    Analysis(
        id="10-cars",
        level=3,
        title="A team for the cars",
        prompt=(
            'For `occam.data.load("cars")`, take three models of stopping distance: a line, a '
            "quadratic, and chapter 6's line for the square root. Find their stacking "
            "weights. Does the team beat its best member? What would you use?"
        ),
        checklist=[
            "All my scores are densities of the same quantity.",
            "I mixed densities, not log scores.",
            "I compared the team with its best member.",
            "I did not read the weights as probabilities.",
        ],
        hint=(
            "Put the square-root model's scores into feet first. With three models you can "
            "simply try a grid of weights."
        ),
        solution=(
            "Stacking gives the square-root model all the weight, so the team scores just "
            "what it does alone, −201.0.\n"
            "The other two share one fault, a constant noise, and do not cover any weakness "
            "of the third.\n"
            "Use the square-root model alone. The low weights do not show that the others are "
            "useless: without it, they would have had all the weight."
        ),
        body="""
            import numpy as np
            import occam

            cars = occam.data.load("cars")
            x, y = cars["speed"], cars["distance"]
            scores = [occam.fit_polynomial(x, y, m).elpd_loo_pointwise for m in (1, 2)]
            root = occam.fit_polynomial(x, np.sqrt(y), 1)
            scores.append(root.elpd_loo_pointwise - np.log(2 * np.sqrt(y)))
            grid = [(a, b, 100 - a - b) for a in range(101) for b in range(101 - a)]
            weights = np.array(grid) / 100
            teams = np.log(weights @ np.exp(scores)).sum(axis=1)
            print(weights[teams.argmax()], teams.max().round(1))
            print(np.sum(scores, axis=1).round(1))
        """,
    ),
]
