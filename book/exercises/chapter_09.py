"""When leave-one-out misleads."""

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


@varying(loss=range(10, 61), n=range(20, 51, 5), logs=range(25, 121, 5))
def _jacobian(loss: int = 20, n: int = 30, logs: int = 45) -> Number:

    return Number(
        id="9-jacobian",
        level=2,
        title="Back to the original scale",
        prompt=(
            f"A model of log y has an elpd of −{loss} on {n} points. The natural logs of the {n} "
            f"values of y sum to {logs}. What is its elpd as a model of y?"
        ),
        answer=-loss - logs,
        mistakes={
            logs - loss: "The Jacobian is 1/y, so its log is subtracted.",
            -loss: "A density changes with its units. You have forgotten the Jacobian.",
            -loss - logs / n: (
                "Every point needs its own correction, so subtract the sum, not the mean."
            ),
        },
        hint="Each point's log density changes by −log y.",
        solution=(
            f"Subtract the sum of the logs: −{loss} − {logs} = −{loss + logs}. Only this can be "
            "compared with a model of y."
        ),
    )


EXERCISES = [
    Choose(
        id="9-patients",
        level=1,
        title="What to leave out",
        prompt=(
            "You have five visits from each of 40 patients, and want to know how well the model "
            "will do for a new patient."
        ),
        questions={
            "What do you hold out?": {
                "One visit at a time": (
                    "The model would still have four other visits from the same patient."
                ),
                "One patient at a time": RIGHT,
                "Five random folds of visits": (
                    "Most held-out visits would still have siblings in the training set."
                ),
            },
            "Why?": {
                "It needs fewer refits": (
                    "It may, but convenience does not make it the right question."
                ),
                "It lowers the Pareto k": "Leaving out more at once usually raises k.",
                "The test should lack what the real task lacks": RIGHT,
            },
        },
        hint="What will the model know about the next person through the door?",
        solution=(
            "Whole patients. Otherwise the score rewards memorising individuals, which is no "
            "help with a new one."
        ),
    ),
    Predict(
        id="9-place",
        level=2,
        title="The same miss, in the middle",
        explorer="outlier",
        settings={"position": 5, "height": 2},
        prompt=(
            "A point 2 above the line, far out at x = 20, has a k above 0.7. Put a point 2 above "
            "the line at x = 5, among the others. What happens to its k?"
        ),
        questions={
            "Your prediction": {
                "It falls below 0.7": RIGHT,
                "It stays the same, since the miss is the same": (
                    "k measures how far the posterior moves, and that depends on who else holds "
                    "the line in place."
                ),
                "It rises": (
                    "With neighbours on both sides, the point has less power over the line."
                ),
            }
        },
        hint="Influence comes from surprise and from leverage.",
        solution=(
            "It falls. In the middle the other points pin the line down, so removing this one "
            "changes little."
        ),
    ),
    _jacobian,
    Code(
        id="9-error",
        level=2,
        title="The error of a difference",
        prompt=(
            "Given two models' pointwise LOO scores, return the standard error of the difference "
            "between their totals. Use NumPy's default `std`."
        ),
        signature="difference_error(first, second)",
        body="return np.sqrt(len(first)) * np.std(first - second)",
        cases=[(([-1.0, -5.0, -2.0, -9.0], [-4.0, -2.0, -5.0, -6.0]), 6)],
        inputs=lambda random: tuple(random.normal(-3, 1, (2, random.integers(3, 8)))),
        mistakes=[
            Slip(
                "np.sqrt(len(first)) * ",
                "",
                "That is the standard deviation of one difference, not the standard error of "
                "their sum.",
            ),
            Slip(
                "np.sqrt(len(first)) * np.std(first - second)",
                "np.std(first - second) / np.sqrt(len(first))",
                "That is the error of the mean. The elpd is a sum, so multiply by √N.",
            ),
            Slip(
                "np.std(first - second)",
                "np.hypot(np.std(first), np.std(second))",
                "That treats the two models as independent. Take the differences point by point "
                "first.",
            ),
        ],
        hint="The variance of a sum of N independent terms is N times the variance of one.",
        solution=(
            "Pair first, which cancels the points that are hard for both, and then scale up to "
            "the sum."
        ),
    ),
    Model(
        id="9-robust",
        level=3,
        title="A line with heavy tails",
        prompt=(
            "Return a line with Student-t noise of 4 degrees of freedom. Call the intercept and "
            "slope `c`, with Normal(0, 20) priors, and the scale `sigma`, with an Exponential "
            "prior of rate 0.1. Then try it on data with an outlier, and look at k."
        ),
        signature="robust_line(x, y)",
        body="""
            with pm.Model() as model:
                c, sigma = pm.Normal("c", 0, 20, shape=2), pm.Exponential("sigma", 0.1)
                pm.StudentT("y", nu=4, mu=c[0] + c[1] * x, sigma=sigma, observed=y)
            return model
        """,
        point={"c": [1.0, 2.0], "sigma": 2.0},
        cases=[
            (
                ([3.0], [11.0]),
                normal_log_density(np.array([1.0, 2]), 400).sum()
                + math.log(0.1)
                - 0.2
                + math.log(3 / 16 * 2**-2.5),
            )
        ],
        inputs=lambda random: tuple(random.normal(0, 3, (2, 4))),
        mistakes=[
            Slip('StudentT("y", nu=4,', 'Normal("y",', "The noise is still normal."),
            Slip("sigma=sigma", "lam=sigma", "`lam` is a precision. Pass the scale as `sigma=`."),
            Slip(
                '"sigma", 0.1', '"sigma", 10', "`pm.Exponential` takes the rate, 0.1, not the mean."
            ),
        ],
        hint="Name the arguments of `pm.StudentT`: `nu`, `mu` and `sigma`.",
        solution="Only the last line differs from the normal model.",
    ),
    Derivation(
        id="9-derive",
        level=3,
        title="A free lunch",
        prompt=(
            "You standardise the outcome, z = (y − m)/s, fit a model to z, and compute its "
            "elpd on N points. What must you add to compare it with a model of y? Show that "
            "the correction does not affect a comparison between two models of z."
        ),
        checklist=[
            "I used the derivative of the new variable with respect to the old.",
            "I got the sign right, by checking which scale has the higher density.",
            "I counted the correction once for each point.",
        ],
        hint="Find dz/dy.",
        solution=(
            "A step in y is 1/s times that step in z, so p(y) = p(z)/s.\n"
            "Each point's log density needs −log s, and the total needs −N log s. The shift m "
            "has no effect.\n"
            "If s is above 1, the uncorrected score is too high, by an amount that has "
            "nothing to do with the model.\n"
            "Two models of the same z get the same correction, which cancels in their "
            "difference."
        ),
    ),
    Analysis(
        id="9-brains",
        level=3,
        title="Brains and bodies",
        prompt=(
            '`occam.data.load("mammals")` has the body and brain weights of 62 species. '
            "Compare a line for brain against body with a line for log brain against log "
            "body. Make the comparison fair. Which of this chapter's other faults might "
            "remain?"
        ),
        checklist=[
            "I corrected for the outcome's transformation, and not the predictor's.",
            "I used the paired standard error.",
            "I looked for influential points.",
            "I asked whether the rows come in groups.",
        ],
        hint="Only one of the two logarithms needs a Jacobian.",
        solution=(
            "The log model seems to lead by 434. After subtracting the sum of the log brain "
            "weights it leads by 239, with a standard error of 47. Here the correction does "
            "not reverse the verdict, but it was needed to know that.\n"
            "Taking the log of body weight needs no correction, since that is a predictor.\n"
            "Under the plain line the elephants decide everything, and PSIS would fail on "
            "them. And related species are near copies, so both scores are too kind for a "
            "wholly new kind of mammal."
        ),
        body="""
            import numpy as np
            import occam

            mammals = occam.data.load("mammals")
            body, brain = mammals["body"], mammals["brain"]
            plain = occam.fit_polynomial(body, brain, 1)
            logged = occam.fit_polynomial(np.log(body), np.log(brain), 1)
            print(f"uncorrected {logged.elpd_loo - plain.elpd_loo:.0f}")
            lead = logged.elpd_loo_pointwise - np.log(brain) - plain.elpd_loo_pointwise
            print(f"corrected {lead.sum():.0f} ± {np.sqrt(62) * lead.std():.0f}")
        """,
    ),
]
