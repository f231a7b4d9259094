"""Your own data."""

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


@varying(n=range(10, 25), squares=range(40, 201, 5))
def _scatter(n: int = 28, squares: int = 100) -> Number:
    ratio = squares / (n - 3)
    return Number(
        id="12-scatter",
        level=2,
        title="Are the error bars honest?",
        prompt=(
            f"You fit a quadratic to {n} points with error bars. The squares of residual / error "
            f"bar sum to {squares}. By what factor does the scatter exceed the error bars?"
        ),
        answer=ratio**0.5,
        mistakes={
            ratio: "That is the ratio of variances. Error bars are standard deviations.",
            (squares / n) ** 0.5: (
                "Three coefficients were fitted, and each uses up a degree of freedom."
            ),
            ratio**-0.5: "That is the error bars over the scatter.",
            squares**0.5: "Divide by the degrees of freedom first.",
        },
        hint=(
            "With honest error bars the sum would be about the number of points minus the number "
            "of coefficients."
        ),
        solution=(
            f"There are {n} − 3 = {n - 3} degrees of freedom, so the variance is {brief(ratio)} "
            f"times too large, and the scatter {brief(ratio**0.5)} times."
        ),
    )


EXERCISES = [
    Choose(
        id="12-method",
        level=1,
        title="Which method?",
        prompt=(
            "A cheaper blood test is run beside the standard one, on the same 60 samples. The "
            "clinic will switch if they differ by less than 0.2 units on average."
        ),
        questions={
            "What do you use?": {
                "A Bayes factor for no difference": (
                    "They surely differ a little. The clinic has told you how much matters."
                ),
                "A paired test with a ROPE of 0.2": RIGHT,
                "A comparison of two rates": (
                    "These are measurements, not successes and failures, and they are paired."
                ),
            },
            "Why?": {
                "It gives the probability that the difference is too small to matter": RIGHT,
                "It needs no assumptions": "It assumes independent, roughly normal differences.",
                "It always reaches a decision": (
                    "With too few samples it will say that the data cannot decide."
                ),
            },
        },
        hint="Does the question mention a size?",
        solution=(
            "The same samples are measured twice, and there is a stated threshold. Report "
            "`p_rope` from the paired test."
        ),
    ),
    Predict(
        id="12-wild",
        level=2,
        title="One slip of the keyboard",
        explorer="verdicts",
        settings={"scenario": "one wild point"},
        prompt=(
            "Fifty points follow a line, except that one, well inside the range, was mistyped "
            "and lies ten standard deviations off. What does the comparison do?"
        ),
        questions={
            "Your prediction": {
                "It picks a high degree, to reach the point": (
                    "A low-degree polynomial cannot reach one point without leaving its "
                    "neighbours. It is cheaper to call it noise."
                ),
                "It still picks the line, and only the check of the fit complains": RIGHT,
                "It cannot decide": (
                    "Every degree suffers from the point about equally, so their probabilities "
                    "are hardly disturbed."
                ),
            }
        },
        hint="Can any of the candidates explain the point better than the others?",
        solution=(
            "The line still has the highest probability, with a noise level that is too "
            "large. A comparison cannot see a fault that all its models share. The check of "
            "the fit can: the report names the row, and finds that the line wins without it "
            "too. At either end of the range, a high degree could bend to reach the point, and "
            "the answer would then hang on that row."
        ),
    ),
    _scatter,
    Code(
        id="12-units",
        level=3,
        title="Back to the data's units",
        prompt=(
            "A line was fitted after standardising x and y, each by subtracting its mean and "
            "dividing by its `std`. Given that line's slope, with an intercept of zero, return "
            "the intercept and slope in the original units."
        ),
        signature="original_line(x, y, standard_slope)",
        body="""
            slope = standard_slope * y.std() / x.std()
            return y.mean() - slope * x.mean(), slope
        """,
        cases=[(([1.0, 5.0], [10.0, 30.0], 0.8), [8, 4])],
        inputs=lambda random: (
            *random.normal(5, 3, (2, random.integers(3, 7))),
            random.uniform(-1, 1),
        ),
        mistakes=[
            Slip(
                "y.std() / x.std()",
                "x.std() / y.std()",
                "The ratio is inverted. A slope is in units of y for each unit of x.",
            ),
            Slip(
                " - slope * x.mean()",
                "",
                "That is the line's height at the mean of x. The intercept is its height at zero.",
            ),
            Slip(".std()", ".var()", "Scale by standard deviations, not variances."),
        ],
        hint="The line passes through the point of the two means.",
        solution="Undo the scaling to get the slope, then slide from the mean of x back to zero.",
    ),
    Derivation(
        id="12-derive",
        level=3,
        title="The best stretch",
        prompt=(
            "N residuals rᵢ have error bars eᵢ, and you stretch every bar by a factor f. "
            "Treating the curve as fixed, show that the likelihood is highest when f² is the "
            "average of (rᵢ/eᵢ)². What does the stretch do to the standard error of a slope?"
        ),
        checklist=[
            "I kept the term that penalises wide error bars.",
            "I found the maximum.",
            "I said what stays the same, as well as what changes.",
        ],
        hint="Each point's log density has −log f, as well as its squared miss.",
        solution=(
            "Write χ² for the sum of (rᵢ/eᵢ)². The log likelihood is −N log f − χ²/(2f²), "
            "plus a constant.\n"
            "Its slope is −N/f + χ²/f³, which is zero at f² = χ²/N. If d coefficients were "
            "fitted, the residuals are a little too small, and it is usual to divide by N − "
            "d.\n"
            "The points' relative weights do not change, so with a wide prior the fitted "
            "curve does not move. Every standard error is multiplied by f."
        ),
    ),
    Analysis(
        id="12-forbes",
        level=3,
        title="A barometer in a kettle",
        prompt=(
            '`occam.data.load("forbes")` has the boiling point of water and the air pressure '
            "at 17 places. Find a curve that gives the pressure from the boiling point, and "
            "write a report of five or six sentences."
        ),
        checklist=[
            "I stated the question and the models tried.",
            "I checked the fit before reading the probabilities.",
            "I reported any point that I removed, and the result with it as well.",
            "I gave the curve's accuracy in the data's units.",
            "I said where the conclusion stops.",
        ],
        hint="Read the cautions, and then look at the residuals.",
        solution=(
            "On all 17 points the report names the line, at 92%, with no caution. But plot "
            "its residuals: they curve gently, and row 12 stands out. Each fault makes the "
            "noise look larger, and so hides the other from the checks.\n"
            "Without that row the noise falls from 0.25 to 0.08 inches, and the line is out. "
            "The quadratic leads, at 74%, with the cubic at 25%. The row lies 0.85 inches "
            "above the quadratic, about ten times the noise.\n"
            "Nothing in the data says why that point is off, so a report must give both "
            "analyses, and say that it was removed after looking. The curve should not be "
            "used outside the boiling points that were measured."
        ),
        body="""
            import numpy as np
            import occam

            forbes = occam.data.load("forbes")
            others = {name: np.delete(column, 11) for name, column in forbes.items()}
            for table in forbes, others:
                report = occam.analysis.polynomials(table, "boiling_point", "pressure")
                print(*report.findings, f"noise {report.result.best.noise_mean:.2f}")
            expected = report.result.best.predict(forbes["boiling_point"][11]).mean
            print(np.round(forbes["pressure"][11] - expected, 2))
        """,
    ),
]
