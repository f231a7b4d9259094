"""The ROPE."""

import math

from occam.exercises import (
    RIGHT,
    Analysis,
    Choose,
    Code,
    Derivation,
    Model,
    Number,
    Predict,
    Slip,
    varying,
)
from occam.figures.words import brief, spelled


@varying(n=range(4, 9), mean=range(1, 10), sd=range(3, 21))
def _scale(n: int = 16, mean: int = 3, sd: int = 8) -> Number:
    scale = sd / n**0.5
    return Number(
        id="8-scale",
        level=1,
        title="The width of the posterior",
        prompt=(
            f"{spelled(n).capitalize()} paired differences have a mean of {mean} and a standard "
            f"deviation of {sd}. What is the scale of the posterior of the mean difference?"
        ),
        answer=scale,
        mistakes={
            sd: (
                "That is the standard deviation of single differences. The mean's uncertainty is "
                "the standard error."
            ),
            sd / n: "Divide by the square root of N, not by N.",
            scale**2: "That is s²/N, the square of the scale.",
            mean / scale: "That is the t statistic, the mean over the scale.",
            sd / (n - 1) ** 0.5: "N − 1 is the degrees of freedom. The scale uses N.",
        },
        hint="The posterior is a Student-t whose scale is the standard error.",
        solution=f"The scale is s/√N = {sd}/{brief(n**0.5)} = {brief(scale)}.",
    )


EXERCISES = [
    _scale,
    Predict(
        id="8-edge",
        level=2,
        title="A modest effect, well measured",
        explorer="rope_means",
        settings={"mean": 0.5, "pairs": 100},
        prompt=(
            "The mean difference is half an hour, on 100 patients, with a standard deviation of "
            "1.23. The ROPE is one hour. What will the two methods say?"
        ),
        questions={
            "Your prediction": {
                "Both find a difference": (
                    "Half an hour is about four standard errors inside the ROPE."
                ),
                "Both find none": "Half an hour is also about four standard errors from zero.",
                "The Bayes factor finds an effect, and the ROPE finds equivalence": RIGHT,
            }
        },
        hint="The standard error is 0.123. How far is the mean from 0, and from 1?",
        solution=(
            "The effect is surely not zero, and surely less than an hour. The two methods answer "
            "different questions."
        ),
    ),
    Choose(
        id="8-undecided",
        level=2,
        title="No difference?",
        prompt=(
            "A test gives probabilities of 30% below, 35% inside and 35% above the ROPE. A "
            "colleague writes that there is no difference."
        ),
        questions={
            "Is that fair?": {
                "Yes": "There is a 65% chance of a difference that matters.",
                "No": RIGHT,
            },
            "What should the report say?": {
                "The first is better": "That has only a 35% chance.",
                "The data cannot decide": RIGHT,
                "The ROPE should be widened until it holds 95%": (
                    "The ROPE says what matters. It must not be tuned to the results."
                ),
            },
        },
        hint=(
            "What would the three probabilities look like if the two really were shown to be "
            "equivalent?"
        ),
        solution=(
            "The data cannot decide. To claim equivalence you need most of the probability "
            "inside the ROPE, which takes more data."
        ),
    ),
    Code(
        id="8-areas",
        level=2,
        title="Three probabilities from draws",
        prompt=(
            "Given posterior draws of two quantities and a ROPE half-width, return the "
            "probabilities that first minus second is below, inside and above the ROPE."
        ),
        signature="rope_probabilities(first, second, rope)",
        body="""
            delta = first - second
            return np.mean(delta < -rope), np.mean(np.abs(delta) <= rope), np.mean(delta > rope)
        """,
        cases=[(([0.0, 1.7, 1.2, 3.0, 4.0], [3.0, 1.0, 1.0, 1.0, 1.0], 1.0), [0.2, 0.4, 0.4])],
        inputs=lambda random: (
            *random.normal(0, 1, (2, random.integers(6, 12))),
            random.uniform(0.2, 1.5),
        ),
        mistakes=[
            Slip("first - second", "second - first", "The difference is first minus second."),
            Slip("np.abs(delta) <= rope", "delta <= rope", "The ROPE has a lower edge too."),
            Slip("np.mean", "np.sum", "Those are counts. Divide by the number of draws."),
        ],
        hint="The mean of an array of True and False is the share that is True.",
        solution="Subtract draw by draw, and count the share in each region.",
    ),
    Model(
        id="8-rates",
        level=3,
        title="Two rates in PyMC",
        prompt=(
            "Return a model with one vector `rate` of two Beta(2, 2) rates, and binomial counts. "
            "Then sample it for the handedness data, and compare with `occam.rates_test(9, 52, "
            "4, 48, rope=0.05, prior=(2, 2))`."
        ),
        signature="rates_model(successes, trials)",
        body="""
            with pm.Model() as model:
                rate = pm.Beta("rate", 2, 2, shape=2)
                pm.Binomial("y", trials, rate, observed=successes)
            return model
        """,
        point={"rate": [0.5, 0.2]},
        cases=[(([1, 1], [2, 3]), math.log(1.5 * 0.96 * 0.5 * 0.384))],
        inputs=lambda random: (random.integers(0, 10, 2), random.integers(10, 30, 2)),
        mistakes=[
            Slip(
                "2, 2, shape",
                "1, 1, shape",
                "You have used a uniform prior in place of Beta(2, 2).",
            ),
            Slip(
                "observed=successes",
                "observed=trials - successes",
                "You are counting the failures.",
            ),
        ],
        hint="`pm.Binomial` takes the number of trials, then the rate.",
        solution="Both groups fit in one line, because the distributions work element by element.",
    ),
    Derivation(
        id="8-derive",
        level=3,
        title="What pairing is worth",
        prompt=(
            "Two measurements of each case both have variance σ², and their correlation, "
            "which is their covariance over σ², is ρ. Find the variance of their difference. "
            "How many times more cases would you need, for the same precision, if you ignored "
            "the pairing?"
        ),
        checklist=[
            "I subtracted twice the covariance.",
            "I compared variances, not standard deviations, to get the number of cases.",
            "I checked the case of no correlation.",
        ],
        hint="The covariance is ρσ².",
        solution=(
            "The variance of a difference is the sum of the variances minus twice the "
            "covariance: 2σ² − 2ρσ² = 2σ²(1 − ρ).\n"
            "The mean of N differences has that over N. Without pairing the covariance is "
            "lost, and it is 2σ²/N.\n"
            "To make up for that, N must grow by a factor of 1/(1 − ρ). With a correlation of "
            "nine tenths, you would need ten times the cases.\n"
            "If ρ is zero, pairing gains nothing."
        ),
    ),
    Analysis(
        id="8-shoes",
        level=3,
        title="Boys' shoes",
        prompt=(
            '`occam.data.load("shoes")` has the wear of two sole materials, one on each foot '
            "of ten boys. Material B is cheaper. Typical wear is about 10 units. Choose a "
            "ROPE, with a reason, and advise the manufacturer."
        ),
        checklist=[
            "I chose the ROPE before looking at the result, and gave a reason.",
            "I paired the two feet of each boy.",
            "I reported all three probabilities.",
            "I said how the advice would change with another ROPE.",
        ],
        hint="Would anybody notice a sole that wears a tenth faster?",
        solution=(
            "Say that a tenth more wear, or 1 unit, would not be noticed. B wears more by "
            "0.41 on average, with a scale of 0.12, and the probability that the difference "
            "is inside that ROPE is nearly 1.\n"
            "Yet the Bayes factor favours some difference by 7 to 1. B is probably worse, but "
            "not by enough to matter.\n"
            "A stricter ROPE of 0.25 gives a probability of 89% that it does matter. So the "
            "advice turns on the ROPE, which is the manufacturer's to choose."
        ),
        body="""
            import numpy as np
            import occam

            shoes = occam.data.load("shoes")
            for rope in 1, 0.25:
                test = occam.paired_test(shoes["B"], shoes["A"], rope=rope)
                print(rope, np.round([test.p_less, test.p_rope, test.p_greater], 2))
            log_factor = occam.t_test_log_bayes_factor(test.mean / test.scale, 10)
            print(f"{test.mean:.2f} ± {test.scale:.2f}, B = {np.exp(log_factor):.1f}")
        """,
    ),
]
