"""Chapter 9: move one point until PSIS can no longer stand in for a refit."""

import numpy as np

from occam import colours, fit_polynomial, psis
from occam.exact.psis import pareto_k_limit
from occam.exact.quadrature import log_sum_exp
from occam.explorers import (
    Axis,
    Bars,
    Draggable,
    Line,
    Mark,
    Pairs,
    Panel,
    Points,
    Rule,
    Slider,
    View,
    explorer,
    steps,
)
from occam.figures import words
from occam.figures.charts import categories, curve_and_band

from ._examples import columns, no_answer

X = np.linspace(0, 10, 11)
Y = 0.5 * X + np.random.default_rng(4).normal(size=len(X))
ENDS, LINE = np.linspace(0, 21, 22), colours.DEGREE[1]


def _panels(fits: list[Mark], scores: list[Mark], shapes: list[Mark]) -> list[Panel]:
    across, methods = Axis("x", -0.5, 21), categories("Method", ["in sample", "PSIS", "exact"])
    return [
        Panel("The data", across, Axis("y", -16, 26), fits),
        Panel("The red point's score", methods, Axis("Log density", -24, 4), scores),
        Panel("Pareto k of each point", across, Axis("k", -0.3, 2.5), shapes),
    ]


@explorer(
    "One point out of line",
    height=Slider("Its height above the true line", steps(-15, 15, 0.5), 7),
    position=Slider("Its x", range(21), 14),
    draws=Slider("Posterior draws", [250, 500, 1000, 2000, 4000], 2000),
    data=Draggable("“The data” to make it the red one", replaces=["height", "position"], most=20),
)
def outlier(height: float, position: int, draws: int, data: Pairs | None = None) -> View:
    # The red point is the last in the list.
    if data is None:
        x, y = np.append(X, position), np.append(Y, 0.5 * position + height)
    else:
        x, y = columns(data)
    dots = Points(x, y, label="data", draggable=True)
    try:
        fit, rest = (
            fit_polynomial(x[:n], y[:n], 1, prior_sd=10, noise_rate=0.5) for n in (None, -1)
        )
    except ValueError as error:
        reason = no_answer(x, y, 2, 1, leaving_out=True) or str(error)
        return View(_panels([dots], [], []), reason)

    by_point = fit.draw(draws, random_seed=0).log_likelihood.T
    log_weights, shapes = zip(*(psis(-column) for column in by_point), strict=True)
    result = {
        "in sample": float(log_sum_exp(by_point[-1]) - np.log(draws)),
        "PSIS": float(log_sum_exp(log_weights[-1] + by_point[-1])),
        "exact": fit.log_evidence - rest.log_evidence,
    }
    fits = [
        *curve_and_band(fit.predict(ENDS), LINE, "fit with the point"),
        Line(ENDS, rest.predict(ENDS).mean, 1.4, dashed=True, label="without"),
        dots,
        Points(x[-1], y[-1], 5.5, colour=colours.RED),
    ]
    scores = Bars(
        range(3),
        list(result.values()),
        colours=[colours.GREY, colours.RED, LINE],
        texts=[words.signed(score) for score in result.values()],
    )
    limit = pareto_k_limit(draws)
    diagnostics: list[Mark] = [
        Rule(y=limit, label="limit of trust"),
        Points(x[:-1], shapes[:-1]),
        Points(x[-1], shapes[-1], 5.5, colour=colours.RED),
    ]
    sentence = (
        f"PSIS scores the point {words.signed(result['PSIS'])} and a real refit "
        f"{words.signed(result['exact'])}. Its k is {words.signed(shapes[-1], 2)}, and the limit "
        f"for {draws:,} draws is {limit:.2f}, so the estimate "
        f"{'comes with a warning' if shapes[-1] > limit else 'passes as reliable'}."
    )
    return View(_panels(fits, [scores], diagnostics), sentence, result | {"k": shapes[-1]})
