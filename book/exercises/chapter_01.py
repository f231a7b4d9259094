"""Is this coin fair?"""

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
from occam.figures.words import brief, raised, spelled


@varying(n=range(4, 21))
def _run(n: int = 8) -> Number:
    factor = 2**n / (n + 1)
    return Number(
        id="1-run",
        level=1,
        title="A run of heads",
        prompt=(
            f"A coin gives {spelled(n)} heads in {spelled(n)} tosses. With a uniform prior on its "
            "bias, what is the Bayes factor, biased over fair?"
        ),
        answer=factor,
        mistakes={
            1 / factor: "That is fair over biased. The alternative goes on top.",
            2**n: (
                "That is the likelihood ratio, which lets the biased coin pick θ = 1 after "
                "seeing the data. Average over its prior instead."
            ),
            math.log(factor): "That is the log of the Bayes factor. Exponentiate it.",
            math.log10(factor): "That is the factor's log to base 10. Give the factor itself.",
            2**n / n: "The integral of θⁿ from 0 to 1 is 1/(n + 1), not 1/n.",
        },
        hint=f"The biased coin's evidence is the integral of θ{raised(n)} from 0 to 1.",
        solution=(
            f"The biased coin gives this sequence a probability of ∫θ{raised(n)} dθ = 1/{n + 1}, "
            f"and the fair coin 2{raised(-n)} = 1/{2**n:,}. The factor is {2**n:,}/{n + 1} = "
            f"{factor:.1f}."
        ),
    )


@varying(among=[50, 80, 100, 150, 200, 250, 300, 500], factor=range(5, 41))
def _rare(among: int = 100, factor: int = 20) -> Number:
    others = among - 1
    chance = factor / (factor + others)
    return Number(
        id="1-rare",
        level=2,
        title="Biased coins are rare",
        prompt=(
            f"You believe that one coin in {'a hundred' if among == 100 else among} is biased. "
            f"Your tosses give a Bayes factor of {factor} for bias. What is now the probability "
            "that this coin is biased?"
        ),
        answer=chance,
        mistakes={
            factor / (factor + 1): "You started from even odds. Start from the prior odds.",
            factor / others: (
                "Those are the posterior odds. The factor multiplies odds; then turn them into a "
                "probability with odds / (1 + odds)."
            ),
            1 - chance: "That is the probability that the coin is fair.",
            1 / (1 + factor * others): (
                "You divided by the Bayes factor. It favours bias, so it multiplies the odds on "
                "bias."
            ),
        },
        hint="Turn the probability into odds, multiply, and turn the result back.",
        solution=(
            f"The prior odds are 1/{others}, so the posterior odds are {factor}/{others}, and the "
            f"probability is {factor}/{factor + others} = {brief(chance)}. The evidence has left "
            "the coin probably fair."
        ),
    )


EXERCISES = [
    _run,
    Predict(
        id="1-half",
        level=1,
        title="Dead even",
        explorer="coin",
        settings={"tosses": 100, "percent_heads": 50},
        prompt=(
            "You toss a coin 100 times and get exactly 50 heads. How strongly does that favour "
            "the fair coin over a uniform prior on the bias?"
        ),
        questions={
            "Your prediction": {
                "Not at all": "Both can fit 50 heads, but the fair coin bet much more on it.",
                "By about 8 to 1": RIGHT,
                "By more than 1,000 to 1": (
                    "No data can favour fairness that much in 100 tosses. A coin with θ = 0.52 "
                    "would look the same."
                ),
            }
        },
        hint=(
            "A fair coin gives exactly 50 heads about 8% of the time. The uniform prior treats "
            "all 101 counts alike."
        ),
        solution=(
            "The fair coin gives this count a probability of 0.0796 and the biased coin 1/101, a "
            "ratio of 8.0. Against a uniform prior, that is the most that 100 tosses can say for "
            "fairness."
        ),
    ),
    _rare,
    Choose(
        id="1-p-value",
        level=2,
        title="The significant machine",
        prompt=(
            "A test of a random-number generator on a billion bits gives p = 0.01. A colleague "
            "says that it is 99% certain to be biased."
        ),
        questions={
            "Is your colleague right?": {
                "Yes": (
                    "A p-value is computed assuming fairness. It cannot be the probability of "
                    "fairness."
                ),
                "No": RIGHT,
            },
            "Why?": {
                "The correct figure is 98%, because the test is two-sided": (
                    "No adjustment turns a p-value into a posterior probability."
                ),
                "A billion bits are too few": (
                    "More bits at the same p-value would favour fairness even more."
                ),
                "The data may be even more surprising under bias than under fairness": RIGHT,
            },
        },
        hint="What does the Bayes factor do when p is held fixed and N grows?",
        solution=(
            "No. The probability of bias depends on how well a biased machine predicted these "
            "data. Under a uniform prior they favour fairness by about 900 to 1: Lindley's "
            "paradox."
        ),
    ),
    Code(
        id="1-update",
        level=3,
        title="From a log factor to a probability",
        prompt=(
            "Write a function that takes the natural log of the Bayes factor for bias and the "
            "prior probability of bias, and returns the posterior probability of bias."
        ),
        signature="posterior_probability(log_factor, prior)",
        body="""
            odds = np.exp(log_factor) * prior / (1 - prior)
            return odds / (1 + odds)
        """,
        cases=[
            ((math.log(3), 0.5), 0.75),
            ((math.log(20), 0.01), 20 / 119),
            ((-math.log(4), 0.8), 0.5),
        ],
        inputs=lambda random: (random.normal(0, 2), random.uniform(0.02, 0.98)),
        mistakes=[
            Slip(
                "np.exp(log_factor)",
                "10**log_factor",
                "The logs in this book are natural: use `np.exp`, not a power of 10.",
            ),
            Slip(
                "(log_factor) *",
                "(-log_factor) *",
                "The factor is inverted. A positive log factor favours bias.",
            ),
            Slip(" * prior / (1 - prior)", "", "You have forgotten the prior."),
            Slip(
                " / (1 - prior)",
                "",
                "The factor multiplies the prior odds, not the prior probability.",
            ),
            Slip(" / (1 + odds)", "", "Those are odds. Turn them into a probability."),
        ],
        hint="A probability p is odds of p / (1 − p).",
        solution="Exponentiate to get the factor, multiply the prior odds by it, and convert back.",
    ),
    Derivation(
        id="1-derive",
        level=3,
        title="All heads",
        prompt=(
            "Show that N heads in N tosses give a Bayes factor of 2ᴺ/(N + 1) for a uniform "
            "prior over a fair coin. Then show that, whatever the prior, no run of N tosses "
            "can give more than 2ᴺ."
        ),
        checklist=[
            "I averaged the likelihood over the prior, and did not maximise it.",
            "I put the biased coin on top.",
            "I said which prior reaches the limit.",
        ],
        hint="An average cannot exceed the largest of the things averaged.",
        solution=(
            "The biased coin's evidence is the integral of θᴺ from 0 to 1, which is 1/(N + "
            "1). The fair coin's is 1/2ᴺ. Their ratio is 2ᴺ/(N + 1).\n"
            "For any sequence and any prior, the biased coin's evidence is an average of "
            "likelihoods, none of which exceeds 1. So it is at most 1, and the factor is at "
            "most 2ᴺ.\n"
            "The limit is reached only by a prior that is sure of a two-headed coin or, for a "
            "run of tails, of a two-tailed one. The N + 1 is the price of not being sure."
        ),
    ),
    Analysis(
        id="1-sleep",
        level=3,
        title="Two sleeping drugs",
        prompt=(
            '`occam.data.load("sleep")` has ten patients\' extra sleep on each of two drugs. '
            "Treat each patient as a toss that comes up heads if drug 2 did better. Is this "
            "coin fair? Report your answer for more than one prior."
        ),
        checklist=[
            "I said what I did with the tie.",
            "I gave the Bayes factor for at least two priors.",
            "I did not read the Bayes factor as a probability.",
            "I said what the counts leave out.",
        ],
        hint="Decide what to do about a tie before you count.",
        solution=(
            "One patient tied, and says nothing about the direction. All of the other 9 slept "
            "longer on drug 2.\n"
            "A uniform prior gives a Bayes factor of 51.2 for a difference. A Beta(3, 3) "
            "prior, which expects a milder one, gives 14.1, and Beta(10, 10) gives 3.6.\n"
            "Every prior favours a difference, but how strongly depends on whether you "
            "thought that one drug might nearly always win. Counting signs also throws away "
            "the sizes of the differences, which chapter 8 uses."
        ),
        body="""
            import numpy as np
            import occam

            sleep = occam.data.load("sleep")
            gain = sleep["drug_2"] - sleep["drug_1"]
            wins, untied = np.sum(gain > 0), np.sum(gain != 0)
            for alpha in 1, 3, 10:
                test = occam.coin_test(wins, untied, prior=(alpha, alpha))
                print(wins, untied, alpha, round(test.bayes_factor, 1))
        """,
    ),
]
