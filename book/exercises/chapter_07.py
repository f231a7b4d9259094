"""Predicting with one point left out."""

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
from occam.figures.words import brief

LIKELIHOODS = [0.02, 0.04, 0.05, 0.08, 0.1, 0.125, 0.2, 0.25, 0.4, 0.5]


@varying(a=LIKELIHOODS, b=LIKELIHOODS, c=LIKELIHOODS)
def _weight(a: float = 0.1, b: float = 0.2, c: float = 0.2) -> Number:
    total = 1 / a + 1 / b + 1 / c
    return Number(
        id="7-weight",
        level=1,
        title="Three draws",
        prompt=(
            f"Three posterior draws give a point likelihoods of {a}, {b} and {c}. To leave that "
            "point out, what normalised weight does the first draw get?"
        ),
        answer=1 / a / total,
        mistakes={
            a / (a + b + c): (
                "You weighted by the likelihood, which counts the point twice. Divide by it."
            ),
            1 / a: "That is the raw ratio. Normalise the weights to sum to one.",
            1 / 3: "Equal weights give the posterior with the point still in it.",
        },
        hint="The weights are proportional to 1 / likelihood.",
        solution=(
            f"The ratios are {1 / a:g}, {1 / b:g} and {1 / c:g}, so the first gets "
            f"{1 / a:g}/{total:g} = {brief(1 / a / total)}."
        ),
    )


EXERCISES = [
    _weight,
    Predict(
        id="7-middle",
        level=1,
        title="An ordinary point",
        explorer="reweighting",
        settings={"point": 4},
        prompt=(
            "Point 4 lies close to the quadratic, with neighbours on both sides. After it is "
            "forgotten, how many of the 2,000 draws are the weighted ones worth?"
        ),
        questions={
            "Your prediction": {
                "Fewer than 200": (
                    "That happens when the point matters. Here the two posteriors are nearly the "
                    "same."
                ),
                "About 1,000": "Removing one point does not remove half of the information.",
                "More than 1,700": RIGHT,
            }
        },
        hint="The weights are unequal only so far as the draws disagree about this point.",
        solution=(
            "More than 1,700. Nearly every draw fits the point about equally well, so the "
            "weights are nearly equal."
        ),
    ),
    Choose(
        id="7-shape",
        level=2,
        title="A U-shaped histogram",
        prompt="Your LOO-PIT values pile up near 0 and near 1.",
        questions={
            "What is wrong with the predictions?": {
                "They are too wide": (
                    "Wide predictions put every observation near their middle, at a PIT of about "
                    "0.5."
                ),
                "They are too narrow": RIGHT,
                "They are too high": "That would pile the values up near 0 only.",
            },
            "Why?": {
                "Too many observations fall in the tails of their predictions": RIGHT,
                "The Pareto k values must be high": (
                    "Even exact LOO gives this shape for an overconfident model."
                ),
            },
        },
        hint="A PIT of 0.99 means that 99% of the prediction lay below the observation.",
        solution=(
            "They are too narrow. The observations keep landing where the model said they rarely "
            "would, on both sides."
        ),
    ),
    Code(
        id="7-expectation",
        level=2,
        title="A LOO expectation",
        prompt=(
            "Given the draws of some quantity and one point's log likelihood for each draw, "
            "return the quantity's mean with that point left out. Use raw importance weights."
        ),
        signature="mean_without_point(values, log_likelihood)",
        body="""
            weights = np.exp(log_likelihood.min() - log_likelihood)
            return np.sum(weights * values) / np.sum(weights)
        """,
        cases=[(([4.0, 0.0, 2.0], np.log([0.1, 0.2, 0.2]).tolist()), 2.5)],
        inputs=lambda random: tuple(random.normal(-1, 2, (2, random.integers(3, 7)))),
        mistakes=[
            Slip(
                "log_likelihood.min() - log_likelihood",
                "log_likelihood",
                "The weights are inverted. Draws that fit the point worst should count most.",
            ),
            Slip(
                "/ np.sum(weights)",
                "/ len(weights)",
                "Divide by the sum of the weights, not by their number.",
            ),
            Slip(
                "np.exp(log_likelihood.min() - log_likelihood)",
                "1 / log_likelihood",
                "You inverted the log likelihood. Invert the likelihood itself.",
            ),
        ],
        hint="1 / likelihood is exp(−log likelihood).",
        solution="Shifting the logs first changes nothing, and prevents overflow.",
    ),
    Model(
        id="7-schools",
        level=3,
        title="Eight schools, without the schools",
        prompt=(
            "Return the eight-schools model with the true effects integrated out: `mu` is "
            "Normal(0, 5), `tau` is HalfCauchy(5), and each result is normal around `mu`, "
            "with the school's error and `tau` combined. (Use `pm.math.sqrt` for the root.) "
            "Then sample it, and compare its LOO means of `mu` with the exact ones."
        ),
        signature="schools_model(effect, error)",
        body="""
            with pm.Model() as model:
                mu, tau = pm.Normal("mu", 0, 5), pm.HalfCauchy("tau", 5)
                pm.Normal("y", mu, pm.math.sqrt(tau**2 + error**2), observed=effect)
            return model
        """,
        point={"mu": 1.0, "tau": 5.0},
        cases=[
            (
                ([28.0, 8.0], [12.0, 10.0]),
                normal_log_density(np.array([1.0, 27, 7]), np.array([25, 169, 125])).sum()
                - math.log(5 * math.pi),
            )
        ],
        inputs=lambda random: (random.normal(5, 10, 4), random.uniform(5, 20, 4)),
        mistakes=[
            Slip(
                "pm.math.sqrt(tau**2 + error**2)",
                "tau + error",
                "Independent errors add as variances, not as standard deviations.",
            ),
            Slip(
                "pm.math.sqrt",
                "",
                "`pm.Normal` takes a standard deviation, so take the square root.",
            ),
        ],
        hint="The variance of a sum of independent normals is the sum of their variances.",
        solution=(
            "With two parameters in place of ten, and no true effects to be squeezed together "
            "when `tau` is small, this form is also much easier to sample."
        ),
    ),
    Derivation(
        id="7-derive",
        level=3,
        title="When the variance is infinite",
        prompt=(
            "The posterior is Normal(0, 1), and without one point it would be Normal(0, s), "
            "with s above 1. Write down the importance ratio, and show that its variance is "
            "infinite once s² reaches 2."
        ),
        checklist=[
            "I put the wanted density on top.",
            "I averaged over the distribution that the draws come from.",
            "I said in words how influential such a point is.",
        ],
        hint=(
            "Average the square of the ratio over the posterior, and look at the sign of the "
            "exponent."
        ),
        solution=(
            "The ratio is the wanted density over the one that we have, which is proportional "
            "to exp(θ²/2 − θ²/(2s²)).\n"
            "Square it, and multiply by the posterior's exp(−θ²/2). The exponent becomes θ²(½ "
            "− 1/s²).\n"
            "The integral is finite only if that is negative, which needs s² below 2.\n"
            "So a point that supplies half of all that we know about a parameter is already "
            "too influential for plain weights. In fact k = 1 − 1/s²."
        ),
    ),
    Analysis(
        id="7-hills",
        level=3,
        title="Hill races",
        prompt=(
            '`occam.data.load("hills")` has the length and record time of 35 Scottish hill '
            "races. Fit a line, and find each race's Pareto k from 4,000 draws. Which races "
            "are hard to leave out, and which are badly predicted? Are they the same ones?"
        ),
        checklist=[
            "I checked k against the limit for my number of draws.",
            "I looked at the troublesome races themselves.",
            "I told an influential point from a badly predicted one.",
        ],
        hint="Use `fit.draw`, `occam.psis` and `fit.elpd_loo_pointwise`.",
        solution=(
            "Bens of Jura is both: it has the largest k, 1.07, and the worst score, −14.5. It "
            "is a long race with a great deal of climbing, which the line ignores.\n"
            "Lairig Ghru is predicted better than Knock Hill, −7.2 against −9.0, and yet has "
            "the higher k, 0.81 against 0.58. At 28 miles it is far from the other lengths, "
            "and so controls the slope.\n"
            "Knock Hill is listed at over an hour for 3 miles, and is thought to be an error. "
            "It passes the limit for k, so a low k does not show that a point is right."
        ),
        body="""
            import numpy as np
            import occam

            hills = occam.data.load("hills")
            fit = occam.fit_polynomial(hills["miles"], hills["minutes"], 1)
            columns = fit.draw(4000, random_seed=1).log_likelihood.T
            k = np.array([occam.psis(-column)[1] for column in columns])
            for i in np.argsort(-k)[:4]:
                race, score = hills["race"][i], fit.elpd_loo_pointwise[i]
                print(f"{race}: {hills['miles'][i]} miles, k {k[i]:.2f}, score {score:.1f}")
        """,
    ),
]
