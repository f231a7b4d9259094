"""Three polynomials, PyMC and LOO."""

import math

import numpy as np

from occam.exact.distributions import normal_log_density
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
from occam.explorers import steps


@varying(elpd=range(80, 200), effective=steps(2.1, 12, 0.1), n=range(30, 91, 10))
def _effective(elpd: int = 108, effective: float = 6.5, n: int = 50) -> Number:

    return Number(
        id="4-effective",
        level=2,
        title="Effective parameters",
        prompt=(
            f"A model scores −{elpd - effective:g} in sample, "
            f"and its elpd by LOO is −{elpd} on {n} "
            "points. What is its effective number of parameters, `p_loo`?"
        ),
        answer=effective,
        mistakes={
            2 * effective: (
                "The factor of 2 belongs to AIC's scale. `p_loo` is the plain difference."
            ),
            effective / n: "Both scores are sums, and so is `p_loo`. Do not divide by N.",
        },
        hint="How much does seeing the points flatter the model?",
        solution=(
            f"It is the in-sample score minus the LOO score: −{elpd - effective:g} + {elpd} = "
            f"{effective}."
        ),
    )


EXERCISES = [
    Choose(
        id="4-tie",
        level=1,
        title="Five standard errors",
        prompt=(
            "`az.compare` shows your second model with an `elpd_diff` of −1.5, a `dse` of 0.3 "
            "and a weight of 0."
        ),
        questions={
            "What do you report?": {
                "The first model is clearly better": (
                    "Five standard errors sounds decisive, but look at the size of the "
                    "difference itself."
                ),
                "They predict about equally well": RIGHT,
            },
            "Why?": {
                "A weight of 0 means that the comparison failed": (
                    "It means only that the second model adds nothing to the first."
                ),
                "The difference is within one standard error": (
                    "It is five standard errors. The trouble is that it is tiny."
                ),
                "A difference below 4 hardly matters, and its error is unreliable": RIGHT,
            },
        },
        hint="Spread 1.5 over all the points. How much better is a typical prediction?",
        solution=(
            "A practical tie. Nearly identical models give a small, steady difference with a "
            "small standard error, and no useful gain."
        ),
    ),
    Predict(
        id="4-line",
        level=1,
        title="Where the line fails",
        explorer="leave_one_out",
        settings={"degree": 1, "point": 13},
        prompt=(
            "Fit a line to the explorer's curved data, with the last point hidden. Where will "
            "its prediction for that point fall?"
        ),
        questions={
            "Your prediction": {
                "Well below the point": RIGHT,
                "About on it": (
                    "Leaving a point out makes no curve right. A line through a parabola misses "
                    "in a pattern."
                ),
                "Well above it": (
                    "A line lies above this parabola in the middle, and below it at both ends."
                ),
            }
        },
        hint="Look at the line's residuals earlier in the chapter.",
        solution=(
            "Well below. The data curve upward, and without the last point nothing pulls the end "
            "of the line up."
        ),
    ),
    _effective,
    Code(
        id="4-score",
        level=2,
        title="The in-sample score",
        prompt=(
            "Given pointwise log likelihoods, with a row for each draw and a column for each "
            "point, return the in-sample score: the sum over points of the log of the average "
            "likelihood."
        ),
        signature="in_sample_score(log_likelihood)",
        body="return np.log(np.exp(log_likelihood).mean(axis=0)).sum()",
        cases=[((np.log([[0.1, 0.5, 0.2], [0.3, 0.1, 0.6]]).tolist(),), math.log(0.2 * 0.3 * 0.4))],
        inputs=lambda random: (random.normal(-2, 1, random.integers(2, 5, size=2)),),
        mistakes=[
            Slip(
                "np.log(np.exp(log_likelihood).mean(axis=0))",
                "log_likelihood.mean(axis=0)",
                "You averaged the logs. A prediction averages the densities, and the log comes "
                "after.",
            ),
            Slip(
                "axis=0",
                "axis=1",
                "Average over the draws, which are axis 0, and sum over the points.",
            ),
            Slip("mean", "sum", "Take the mean over the draws, not the sum."),
        ],
        hint="Exponentiate, average, take the log, and add up.",
        solution=(
            "Each column's mean likelihood is that point's predictive density. For very negative "
            "values, `np.logaddexp.reduce` gives the log of the sum without underflow."
        ),
    ),
    Model(
        id="4-error-bars",
        level=3,
        title="Use the error bars",
        prompt=(
            "Return a PyMC model of a quadratic with known error bars. Call its three "
            "coefficients `c`, constant first, with Normal(0, 20) priors. Then sample it on the "
            "quadratic data, and see whether `az.loo` finds the exact −124.22."
        ),
        signature="error_bar_model(x, y, yerr)",
        body="""
            with pm.Model() as model:
                c = pm.Normal("c", 0, 20, shape=3)
                pm.Normal("y", np.vander(x, 3, increasing=True) @ c, yerr, observed=y)
            return model
        """,
        point={"c": [1.0, 2.0, 3.0]},
        cases=[
            (
                ([0.0, 2.0], [2.0, 15.0], [0.5, 3.0]),
                normal_log_density(
                    np.array([1.0, 2, 3, 1, -2]), np.array([400, 400, 400, 0.25, 9])
                ).sum(),
            )
        ],
        inputs=lambda random: (*random.normal(0, 3, (2, 4)), random.uniform(0.5, 3, 4)),
        mistakes=[
            Slip(
                "@ c, yerr",
                "@ c, yerr**2",
                "`pm.Normal` takes a standard deviation, not a variance.",
            ),
            Slip(
                ", increasing=True",
                "",
                "Your coefficients run from the highest power down. Put the constant first.",
            ),
            Slip('"c", 0, 20', '"c"', "You have forgotten the prior's width of 20."),
        ],
        hint="There is no `sigma` to estimate: pass `yerr` in its place.",
        solution="The array `yerr` gives each point its own standard deviation.",
    ),
    Derivation(
        id="4-derive",
        level=3,
        title="The honest miss",
        prompt=(
            "A model predicts the mean of the points that it has seen. Show that when point i "
            "is left out, its miss is N/(N − 1) times its miss from the mean of all N. What "
            "does that say about the gap between in-sample and left-out scores as N grows?"
        ),
        checklist=[
            "I expressed the left-out mean without refitting.",
            "I checked the result on the values 1, 2 and 6.",
            "I told the gap for one point from the total gap.",
        ],
        hint="Write the mean of the others in terms of the overall mean m.",
        solution=(
            "The others sum to Nm − yᵢ, so their mean is (Nm − yᵢ)/(N − 1).\n"
            "Subtracting that from yᵢ gives (Nyᵢ − Nm)/(N − 1), which is N/(N − 1) times yᵢ − "
            "m. For N = 3 that is half as large again, as in the chapter's table.\n"
            "Each squared miss grows by a share of about 2/N. A point's score has minus half "
            "its squared miss over σ², which averages −½, so it falls by about 1/N.\n"
            "Each point's gap vanishes, but there are N of them. The total stays near 1, "
            "which is the model's number of parameters."
        ),
    ),
    Analysis(
        id="4-trees",
        level=3,
        title="Predicting timber",
        prompt=(
            '`occam.data.load("trees")` has the diameter and timber volume of 31 cherry '
            "trees. Fit a line, a quadratic and a cubic, in PyMC if you can, and compare them "
            "by LOO. Which would you give to a forester, and how far off will it typically "
            "be?"
        ),
        checklist=[
            "I checked R-hat, ESS, divergences and Pareto k.",
            "I gave each difference with its standard error.",
            "I treated a difference below 4 as a tie.",
            "I gave a typical miss in cubic feet, beside a baseline's.",
        ],
        hint=(
            "Subtract the diameter's mean and divide by its standard deviation first, and "
            "give the coefficients a width of about 40. `occam.fit_polynomial` gives exact "
            "scores to check yours against."
        ),
        solution=(
            "With `occam`'s default priors, the quadratic leads the line by 7.7, with a "
            "standard error of 4.1. It leads the cubic by 0.9, which is a tie.\n"
            "Its left-out predictions miss by about 3.5 cubic feet, against 4.5 for the line "
            "and 16.7 for a constant.\n"
            "Take the quadratic: it is probably better than the line, and simpler than the "
            "cubic. Your sampled scores should be within a few tenths of these, if your "
            "priors are similarly wide."
        ),
        body="""
            import numpy as np
            import occam

            trees = occam.data.load("trees")
            x, y = trees["diameter"], trees["volume"]
            fits = occam.compare_polynomials(x, y, range(4)).fits
            for fit in fits:
                lead = fits[2].elpd_loo_pointwise - fit.elpd_loo_pointwise
                error = np.sqrt(len(y)) * lead.std()
                rmse = np.sqrt(np.mean((y - fit.loo_mean) ** 2))
                print(f"{fit.degree}: {lead.sum():.1f} ± {error:.1f}, RMSE {rmse:.1f}")
        """,
    ),
]
