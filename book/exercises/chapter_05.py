"""Evidence and cross-validation."""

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


@varying(rest=range(20, 90), surprise=steps(1.5, 7, 0.1))
def _last(rest: int = 37, surprise: float = 3) -> Number:
    whole = rest + surprise
    return Number(
        id="5-last",
        level=1,
        title="The last point",
        prompt=(
            f"A model's log evidence is −{whole:g} for all the data, and −{rest} for all but one "
            "point. What is that point's LOO score?"
        ),
        answer=-surprise,
        mistakes={
            math.exp(-surprise): "That is the density. The score is its log.",
            whole / rest: "A ratio of evidences is a difference of log evidences.",
            -whole - rest: ("Subtract the two: conditioning divides one probability by the other."),
        },
        hint="Let that point come last in the sequence.",
        solution=(
            f"log p(yᵢ | the rest) = log p(all) − log p(the rest) = −{whole:g} + {rest} = "
            f"−{surprise:g}."
        ),
    )


EXERCISES = [
    _last,
    Predict(
        id="5-wider",
        level=2,
        title="A hundred times wider",
        explorer="one_by_one",
        settings={"point": 50, "prior_sd": 2000},
        prompt=(
            "At τ = 20 the quadratic ends 6.5 ahead of the cubic. Where will it end at τ = 2,000?"
        ),
        questions={
            "Your prediction": {
                "Still about 6.5": (
                    "That is how LOO behaves. The evidence includes the first predictions, which "
                    "the prior controls."
                ),
                "About 11": RIGHT,
                "About 650": (
                    "The odds on the quadratic grow a hundredfold, but the lead is their log."
                ),
            }
        },
        hint="The cubic has one more coefficient to pay for.",
        solution=(
            "The extra coefficient costs a further log 100 = 4.6, which makes 11.1. Nearly all "
            "of it is paid on the first few points."
        ),
    ),
    Choose(
        id="5-forecast",
        level=2,
        title="Which score?",
        prompt=(
            "You need to price more houses like those in your data. Your two models are rough "
            "approximations, with vague priors that you chose in a hurry. The evidence and LOO "
            "disagree."
        ),
        questions={
            "Which do you follow?": {
                "The evidence": "Its verdict depends heavily on those hasty priors.",
                "LOO": RIGHT,
            },
            "Why?": {
                "It scores the fully trained models, which are the ones you will use": RIGHT,
                "The evidence uses the data twice": (
                    "It does not. Every point is predicted before it is seen."
                ),
                "LOO always finds the true model": "It does not, even with unlimited data.",
            },
        },
        hint="Which part of the learning curve will you be on for the next house?",
        solution=(
            "LOO. The evidence also counts the first few predictions, which your hasty priors "
            "control and which can decide a close contest. For the next house you are past "
            "that stage. (To forecast next year's prices you would need another test.)"
        ),
    ),
    Code(
        id="5-sequence",
        level=3,
        title="A coin, one toss at a time",
        prompt=(
            "Given an array of tosses, with 1 for heads, return the log evidence of a coin with "
            "a uniform prior, as a sum of one-step predictions. After h heads in n tosses, heads "
            "has probability (h + 1) / (n + 2)."
        ),
        signature="sequential_log_evidence(tosses)",
        body="""
            heads_before = np.cumsum(tosses) - tosses
            p_heads = (heads_before + 1) / (np.arange(len(tosses)) + 2)
            return np.log(np.where(tosses == 1, p_heads, 1 - p_heads)).sum()
        """,
        cases=[
            (([1, 1, 1, 1, 0],), -math.log(30)),
            (([0, 1, 0, 1, 1],), -math.log(60)),
            (([0],), -math.log(2)),
        ],
        inputs=lambda random: (random.integers(2, size=random.integers(1, 10)),),
        mistakes=[
            Slip(
                " - tosses\n",
                "\n",
                "Each toss is being counted before it is predicted. Use only the earlier ones.",
            ),
            Slip(
                "np.where(tosses == 1, p_heads, 1 - p_heads)",
                "p_heads",
                "When the toss is tails, score the probability of tails.",
            ),
            Slip("np.log(", "np.log10(", "Use natural logs."),
        ],
        hint=(
            "A loop is fine: predict, add the log of the probability of what happened, and only "
            "then update the counts."
        ),
        solution=(
            "The total matches the Beta function of chapter 1, in whatever order the tosses come."
        ),
    ),
    Derivation(
        id="5-derive",
        level=3,
        title="Any order",
        prompt=(
            "A coin with a uniform prior predicts heads with probability (h + 1)/(n + 2), "
            "after h heads in n tosses. Show that the product of its predictions is the same "
            "for every sequence with H heads and T tails, and find it."
        ),
        checklist=[
            "I wrote down the probability of a tail as well as of a head.",
            "I explained why the order cannot matter.",
            "I checked the result for four heads and a tail.",
        ],
        hint="Look at the numerators and the denominators separately.",
        solution=(
            "The denominators are 2, 3, …, N + 1 whatever happens, with N = H + T. Their "
            "product is (N + 1)!.\n"
            "The first head has the numerator 1, the second 2, and so on, wherever they fall. "
            "Together the heads give H!. A tail's probability is (tails so far + 1)/(n + 2), "
            "so the tails give T!.\n"
            "The product is H! T!/(N + 1)!, in any order. That is the Beta function B(H + 1, "
            "T + 1) of chapter 1."
        ),
    ),
    Analysis(
        id="5-diet",
        level=3,
        title="A diet",
        prompt=(
            '`occam.data.load("wtloss")` has a patient\'s weight on 52 days. Divide the day by '
            "250 and subtract 150 from the weight. Compare a quadratic with a cubic, by the "
            "evidence and by LOO, for prior widths of 30, 300 and 3,000. Explain what changes "
            "and what does not."
        ),
        checklist=[
            "I compared the same pair of models at each width.",
            "I explained the evidence's change by the early predictions.",
            "I said which question each score answers, and which neither does.",
        ],
        hint="Which of the two scores counts the first few predictions?",
        solution=(
            "The quadratic's lead in log evidence goes from 1.0 to 1.6 and then 3.8. Once the "
            "prior is wide, each tenfold widening adds about log 10.\n"
            "Its lead in LOO is −0.8, −1.4 and −1.4, which are all ties.\n"
            "The evidence is charging the cubic for its vague start, and LOO is not. Neither "
            "score says how to forecast far beyond the last day. LOO mostly fills gaps, and "
            "the evidence, read in date order, looks only one weighing ahead."
        ),
        body="""
            import numpy as np
            import occam

            diet = occam.data.load("wtloss")
            x, y = diet["days"] / 250, diet["weight"] - 150
            for width in 30, 300, 3000:
                two, three = occam.compare_polynomials(
                    x, y, [2, 3], prior_sd=width, noise_rate=0.5
                ).fits
                evidence = two.log_evidence - three.log_evidence
                loo = two.elpd_loo - three.elpd_loo
                print(f"{width}: evidence {evidence:.1f}, LOO {loo:.1f}")
        """,
    ),
]
