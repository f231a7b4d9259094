"""Do the groups differ?"""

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


@varying(factor=range(2, 21), percent=range(20, 91, 5))
def _order(factor: int = 5, percent: int = 40) -> Number:
    share = percent / 100
    gain = 6 * share
    return Number(
        id="14-order",
        level=1,
        title="A predicted order",
        prompt=(
            f"For three groups, “the means differ” beats “they are equal” by {factor} to 1. You "
            f"had predicted one particular order, and {percent}% of the posterior draws have it. "
            "By how much does your order beat “they are equal”?"
        ),
        answer=gain * factor,
        mistakes={
            gain: "That is against “the means differ”. Chain it with the other Bayes factor.",
            share * factor: "Divide the posterior share by the prior share first.",
            3 * share * factor: "Three means have six orders, not three.",
            2 * share * factor: "The prior share of one order is a sixth, not a half.",
        },
        hint="What share of the prior has your order?",
        solution=(
            f"The order gains {share:g} over a sixth, which is {gain:g}. Then {gain:g} × {factor} "
            f"= {gain * factor:g}."
        ),
    )


EXERCISES = [
    _order,
    Predict(
        id="14-peek",
        level=2,
        title="A low bar",
        explorer="sequential",
        settings={"odds": 3, "most": 1000},
        prompt=(
            "There is no effect. Studies stop as soon as the odds reach 3 to 1 either way, and "
            "may run to 1,000 in each group. How many will stop for an effect?"
        ),
        questions={
            "Your prediction": {
                "None": "A Bayes factor can mislead. Only how often is limited.",
                "Some, but at most a third": RIGHT,
                "Nearly all, given so many looks": (
                    "That is the fate of a p-value, if you look for ever."
                ),
            }
        },
        hint="Repeat the chapter's argument with 3 in place of 10.",
        solution=(
            "A true null reaches odds of 3 to 1 against itself at most one time in three. Here "
            "it is nearer one in ten, and the other studies stop for no effect."
        ),
    ),
    Choose(
        id="14-absence",
        level=2,
        title="Eight and eight",
        prompt=(
            "With eight patients in each group, the Bayes factor favours equal means by 2 to 1, "
            "and 20% of the posterior is inside the ROPE."
        ),
        questions={
            "What should the paper say?": {
                "The treatment has no effect": "Odds of 2 to 1 leave a third for an effect.",
                "The effect matters, since 80% is outside the ROPE": (
                    "That is short of 95%, and is split between help and harm."
                ),
                "The study is too small to decide": RIGHT,
            },
            "A far wider prior gives 20 to 1 for equal means. Does that settle it?": {
                "Yes": "A wide enough prior makes the null win on any data.",
                "No, unless such huge effects were really expected": RIGHT,
            },
        },
        hint="What does a robustness curve do at its right-hand end?",
        solution=(
            "Neither method has decided. The wide prior shows only that the effect is not "
            "enormous. Absence of evidence is not evidence of absence."
        ),
    ),
    Code(
        id="14-statistic",
        level=2,
        title="The t statistic",
        prompt=(
            "Return the t statistic of two independent groups with one shared spread, for the "
            "first mean minus the second. The groups may differ in size."
        ),
        signature="t_statistic(first, second)",
        body="""
            n_1, n_2 = len(first), len(second)
            squares = n_1 * np.var(first) + n_2 * np.var(second)
            variance = squares / (n_1 + n_2 - 2)
            return (np.mean(first) - np.mean(second)) / np.sqrt(variance * (1 / n_1 + 1 / n_2))
        """,
        cases=[(([4.0, 6.0], [1.0, 3.0]), 3 / 2**0.5)],
        inputs=lambda random: (
            random.normal(1, 1, random.integers(3, 6)),
            random.normal(0, 2, random.integers(6, 10)),
        ),
        mistakes=[
            Slip("n_1 + n_2 - 2", "n_1 + n_2", "Each group's mean uses up one degree of freedom."),
            Slip(
                "np.mean(first) - np.mean(second)",
                "np.mean(second) - np.mean(first)",
                "The difference is first minus second.",
            ),
        ],
        hint="Add both groups' squared distances from their own means, and divide by N₁ + N₂ − 2.",
        solution="Pool the squares to estimate the variance. Then divide by the standard error.",
    ),
    Derivation(
        id="14-derive",
        level=3,
        title="Both sides make the whole",
        prompt=(
            "The prior on the effect is symmetric about zero. Let B be the two-sided Bayes factor "
            "against the null, and B₊ and B₋ the two one-sided ones. Show that B is their "
            "average. How much can you gain by predicting the direction, and how much can you lose?"
        ),
        checklist=[
            "I used a prior share of a half for each side.",
            "I chained each side's ratio with B.",
            "I gave both the largest gain and the largest loss.",
        ],
        hint="Call the posterior share of positive effects P.",
        solution=(
            "“Positive” beats the unrestricted model by P over a half, so B₊ = 2PB. In the same "
            "way B₋ = 2(1 − P)B.\n"
            "Their sum is 2B, so B is their average.\n"
            "P is at most 1, so the right direction at most doubles the Bayes factor. P can be as "
            "near 0 as you like, so the wrong direction can lose without limit."
        ),
    ),
    Analysis(
        id="14-doses",
        level=3,
        title="The doses that we set aside",
        prompt=(
            'In `occam.data.load("tooth_growth")`, each supplement was given at three doses. '
            "Does the supplement matter once you allow for the dose? Is the answer the same at "
            "every dose?"
        ),
        checklist=[
            "I plotted the lengths by both dose and supplement.",
            "I explained why allowing for the dose changes the evidence.",
            "I looked at each dose, with a ROPE that I chose first.",
            "I did not read an undecided result as equivalence.",
        ],
        hint=(
            "In `occam.compare_predictors`, `dose.astype(str)` gives each dose its own mean. Then "
            "run `occam.independent_test` at each dose, with the chapter's ROPE."
        ),
        solution=(
            "With the dose in the model as categories, the supplement's inclusion probability "
            "is 99%. The difference is as before, but the dose explains much of what had been "
            "counted as noise.\n"
            "With a ROPE of 1, juice is meaningfully better with probability 98.6% at the lowest "
            "dose and over 99% at the middle one.\n"
            "At the highest dose the means are nearly equal, but only 41% of the posterior is "
            "inside the ROPE. Ten animals in each group cannot show equivalence."
        ),
        body="""
            import occam

            teeth = occam.data.load("tooth_growth")
            length, kind, dose = teeth.values()
            both = {"supplement": kind, "dose": dose.astype(str)}
            print(occam.compare_predictors(both, length).inclusion)
            for each in 0.5, 1, 2:
                juice, acid = (length[(dose == each) & (kind == name)] for name in ("OJ", "VC"))
                test = occam.independent_test(juice, acid, rope=1)
                print(f"{each}: inside {test.p_rope:.2f}, above {test.p_greater:.3f}")
        """,
    ),
]
