"""Chapter 0: Bayes' rule, overfitting and the log score."""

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
from occam.figures.words import brief, count, spelled


@varying(heads=range(2, 7), tails=range(4))
def _box(heads: int = 2, tails: int = 0) -> Number:
    low, fair, high = 3**tails, 2 ** (heads + tails), 3**heads  # In units of 4⁻ⁿ.
    total, whole = low + fair + high, 4 ** (heads + tails)
    sides = f"{count(heads, 'head')} and {count(tails, 'tail')}"
    seen = f"toss it {spelled(heads + tails)} times. You get {sides}"
    if (heads, tails) == (2, 0):
        seen = "toss it twice. Both tosses are heads"
    return Number(
        id="0-box",
        level=1,
        title="Which coin was it?",
        prompt=(
            f"You take one of the three coins from the box, and {seen}. What is the probability "
            "that it is the coin that lands heads three quarters of the time?"
        ),
        answer=high / total,
        mistakes={
            high / whole: (
                "That is this coin's likelihood. Divide by the sum over the three coins."
            ),
            high / whole / 3: "That is prior times likelihood. Now divide by the evidence.",
            1 / 2: "That is the answer after one head. Use all the tosses.",
        },
        hint="Find each coin's probability of these tosses.",
        solution=(
            f"The likelihoods are {low}, {fair} and {high}, each over {whole:,}, and the priors "
            f"are equal. So the posterior is {high}/{total} = {brief(high / total)}."
        ),
    )


EXERCISES = [
    _box,
    Predict(
        id="0-more",
        level=1,
        title="More data, worse fit?",
        prompt=(
            "Keep the curve of degree 9, and go from 12 training points to 100. What happens "
            "to its two scores?"
        ),
        questions={
            "Your prediction": {
                "Both improve": "The curve can no longer pass close to every point.",
                "The training score gets worse, and the test score better": RIGHT,
                "The training score gets better, and the test score worse": (
                    "That is what a higher degree does. More data do the opposite."
                ),
            }
        },
        explorer="overfitting",
        settings={"degree": 9, "points": 100},
        hint="Can ten coefficients follow the noise in a hundred points?",
        solution=(
            "The two scores close in on each other. The curve has less freedom to follow the "
            "noise, which costs it on the training data and helps it everywhere else."
        ),
    ),
    Choose(
        id="0-perfect",
        level=2,
        title="A perfect fit",
        prompt=(
            "A colleague fits a polynomial of degree 7 to eight noisy measurements, and "
            "reports an RMSE of zero."
        ),
        questions={
            "Should you be impressed?": {
                "Yes": "Would it have been any different for eight random numbers?",
                "No": RIGHT,
            },
            "Why?": {
                "Such a curve can pass through any eight points": RIGHT,
                "The RMSE is never exactly zero": "On the training data it can be, and here it is.",
                "A higher degree would fit better still": "Nothing fits better than zero error.",
            },
        },
        hint="How many coefficients does the curve have?",
        solution=(
            "No. Eight coefficients can meet any eight values, so the perfect fit was certain "
            "beforehand. A test that cannot be failed tells you nothing."
        ),
    ),
    Code(
        id="0-divergence",
        level=2,
        title="The price of being wrong",
        prompt=(
            "Given an array of true probabilities and an array of forecast ones, return the "
            "KL divergence: the forecaster's average surprise, minus the entropy."
        ),
        signature="divergence(truth, forecast)",
        body="return np.sum(truth * np.log(truth / forecast))",
        cases=[(([0.5, 0.5], [0.25, 0.75]), math.log(4 / 3) / 2), (([0.2, 0.8], [0.2, 0.8]), 0)],
        inputs=lambda random: tuple((random.multinomial(17, np.ones(3) / 3, size=2) + 1) / 20),
        mistakes=[
            Slip(
                "truth * np.log(truth / forecast)",
                "forecast * np.log(forecast / truth)",
                "Average over what really happens.",
            ),
            Slip(
                "truth / forecast",
                "1 / forecast",
                "That is the average surprise. Subtract the entropy.",
            ),
            Slip("np.log", "np.log2", "This book uses natural logarithms."),
        ],
        hint="Weight the log of each ratio by the true probability.",
        solution="It is zero for a perfect forecast, and positive for any other.",
    ),
    Derivation(
        id="0-derive",
        level=3,
        title="Honesty pays",
        prompt=(
            "It rains with probability p, and you forecast q. Write down your average log "
            "score, and show that it is highest when q = p."
        ),
        checklist=[
            "I weighted each outcome's score by the true probability, not by the forecast.",
            "I found where the slope is zero.",
            "I showed that it is a maximum.",
        ],
        hint="Differentiate with respect to q, and set the result to zero.",
        solution=(
            "The average score is S(q) = p log q + (1 − p) log(1 − q).\n"
            "Its slope is p/q − (1 − p)/(1 − q). That is zero when p(1 − q) = q(1 − p), which "
            "is when q = p.\n"
            "The second derivative, −p/q² − (1 − p)/(1 − q)², is negative everywhere, so this "
            "is the one highest point.\n"
            "The shortfall S(p) − S(q) is the KL divergence, so you have also shown that it "
            "is never negative."
        ),
    ),
    Analysis(
        id="0-cars",
        level=3,
        title="Stopping distances",
        prompt=(
            '`occam.data.load("cars")` has the speed and stopping distance of 50 cars. Split '
            "them at random into 25 for training and 25 for testing, and fit degrees 0 to 5. "
            "Which degree predicts best? Would another split agree?"
        ),
        checklist=[
            "I scored only on cars that were not used in the fit.",
            "I tried more than one split.",
            "I gave the size of the errors, in feet, as well as a winner.",
        ],
        hint="Repeat the split a few hundred times, and count the winners.",
        solution=(
            "One split is not enough. Over 500 of them the line wins 35% of the time, and the "
            "quadratic 23%.\n"
            "The typical test error is about 16 feet for the line, and 18 for degree 5. So "
            "the data surely need a slope, and cannot say whether they need any bends.\n"
            "Chapter 4 makes better use of the data, by holding out one point at a time."
        ),
        body="""
            import numpy as np
            import occam

            cars = occam.data.load("cars")
            x, y = cars["speed"], cars["distance"]
            rng, errors = np.random.default_rng(0), np.empty((500, 6))
            for split in range(500):
                train, test = np.split(rng.permutation(50), 2)
                for degree in range(6):
                    curve = np.polynomial.Polynomial.fit(x[train], y[train], degree)
                    misses = y[test] - curve(x[test])
                    errors[split, degree] = np.sqrt(np.mean(misses**2))
            print("share of wins", np.bincount(errors.argmin(axis=1)) / 500)
            print("median RMSE", np.median(errors, axis=0).round(1))
        """,
    ),
]
