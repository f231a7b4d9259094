"""Chapter 5: the evidence as a running total of predictions."""

from functools import lru_cache

import numpy as np

from occam import colours, data, fit_polynomial
from occam.exact.sequential import sequential_scores
from occam.explorers import (
    Array,
    Axis,
    Bars,
    Line,
    Panel,
    Points,
    Rule,
    Slider,
    View,
    decades,
    explorer,
)
from occam.figures import words
from occam.figures.charts import curve_and_band

X, Y, _ = data.quadratic()
GRID, STEPS = np.linspace(0, 10, 61), np.arange(1, len(X) + 1)
QUADRATIC, CUBIC = colours.DEGREE[2:4]


@lru_cache(maxsize=1)
def _scores(shuffle: int, prior_sd: float) -> tuple[Array, Array, Array, Array]:
    """The shuffled data, and each model's score on each point, given those before it."""
    order = np.random.default_rng(shuffle).permutation(len(X))
    x, y = X[order], Y[order]
    return (
        x,
        y,
        sequential_scores(x, y, 2, prior_sd, 0.1),
        sequential_scores(x, y, 3, prior_sd, 0.1),
    )


@explorer(
    "One point at a time",
    point=Slider("Now predicting point", range(2, len(X) + 1), 4),
    shuffle=Slider("Shuffle", range(1, 31), 1),
    prior_sd=Slider("Prior width τ", decades(2, 2000), 20),
)
def one_by_one(point: int, shuffle: int, prior_sd: float) -> View:
    x, y, quadratic, cubic = _scores(shuffle, prior_sd)
    seen, lead = point - 1, quadratic - cubic
    panels = []
    for degree in 2, 3:
        fit = fit_polynomial(x[:seen], y[:seen], degree, prior_sd=prior_sd, noise_rate=0.1)
        marks = [
            *curve_and_band(fit.predict(GRID), colours.DEGREE[degree], "mean"),
            Points(x[:seen], y[:seen], 2.6, label="seen"),
            Points(x[seen], y[seen], 5, hollow=True, label="next"),
        ]
        title = f"The {words.polynomial(degree)}'s prediction"
        panels.append(Panel(title, Axis("x", 0, 10), Axis("y", -100, 400), marks))

    steps, total = Axis("Point", 0, 51), lead.cumsum()
    shades = [QUADRATIC if each > 0 else CUBIC for each in lead[:point]]
    running = [
        Rule(y=total[-1], label="log Bayes factor of all 50"),
        Line(STEPS, total, opacity=0.15),
        Line(STEPS[:point], total[:point]),
        Points(point, total[seen], 4.5),
    ]
    panels += [
        Panel(
            "Who predicted each point better?",
            steps,
            Axis("Quadratic − cubic", -2, 6),
            [Bars(STEPS[:point], lead[:point], colours=shades)],
        ),
        Panel("The running total", steps, Axis("Quadratic's lead", -1, 14), running),
    ]
    totals = {"quadratic": float(quadratic[:point].sum()), "cubic": float(cubic[:point].sum())}
    sentence = (
        f"On point {point} the quadratic scores {words.signed(quadratic[seen])} and the cubic "
        f"{words.signed(cubic[seen])}. Their totals so far, which are their log evidences, are "
        f"{words.signed(totals['quadratic'], 2)} and {words.signed(totals['cubic'], 2)}."
    )
    return View(panels, sentence, totals)
