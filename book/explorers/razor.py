"""Chapter 3 and the welcome page: fit against penalty, for polynomials of degree 0 to 9."""

from functools import lru_cache

import numpy as np

from occam import PolynomialComparison, colours, compare_polynomials
from occam.explorers import (
    Axis,
    Bars,
    Draggable,
    Line,
    Pairs,
    Panel,
    Points,
    Slider,
    View,
    decades,
    explorer,
    steps,
)
from occam.figures import words
from occam.figures.charts import PROBABILITY, categories, curve_and_band, probability_bars

from ._examples import columns, no_answer, scatter, wave

DEGREES = range(10)
GRID = np.linspace(-2, 2, 81)
X, Y = Axis("x", -2.05, 2.05), Axis("y", -4.5, 4.5)
DEGREE = categories("Degree", DEGREES)
RELATIVE = Axis("Relative to the winner", -36, 36)
EMPTY = [
    Panel("Fit − penalty = log evidence", DEGREE, RELATIVE, []),
    Panel("Which degree?", DEGREE, PROBABILITY, []),
]
PRIOR_DRAWS = np.random.default_rng(5).normal(size=(8, len(DEGREES)))


@lru_cache(maxsize=1)  # Moving "Degree shown" needs no new fit.
def _compare(x: tuple[float, ...], y: tuple[float, ...], prior_sd: float) -> PolynomialComparison:
    return compare_polynomials(np.array(x), np.array(y), DEGREES, prior_sd=prior_sd, noise_rate=1)


@explorer(
    "Occam's razor",
    degree=Slider("Degree shown", DEGREES, 3),
    points=Slider("Data points", [5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200], 25),
    noise=Slider("Noise", steps(0.1, 2, 0.1), 0.5),
    true_degree=Slider("True degree", range(6), 3),
    prior_sd=Slider("Prior width", decades(0.01, 1000), 1),
    data_set=Slider("Fresh data set", range(1, 31), 1),
    data=Draggable("“After”", replaces=["points", "noise", "true_degree", "data_set"]),
)
def razor(
    degree: int,
    points: int,
    noise: float,
    true_degree: int,
    prior_sd: float,
    data_set: int,
    data: Pairs | None = None,
) -> View:
    if data is None:
        truth = wave(true_degree)  # Any function of x will do, such as np.sin.
        x, errors = scatter(points, data_set)
        y = truth(x) + noise * errors
        known = [Line(GRID, truth(GRID), 1.2, dashed=True, label="truth")]
    else:
        (x, y), known = columns(data), []

    colour = colours.of_degree(degree)
    curves = prior_sd * PRIOR_DRAWS[:, : degree + 1] @ GRID ** np.arange(degree + 1)[:, None]
    lines = [Line(GRID, curve, 1.4, colour=colour, opacity=0.7) for curve in curves]
    before = Panel(f"Before: curves from the prior of degree {degree}", X, Y, lines)
    dots = Points(x, y, 3, opacity=0.8, label="data", draggable=True)
    try:
        comparison = _compare(tuple(x), tuple(y), prior_sd)
    except ValueError as error:
        reason = no_answer(x, y, 1, max(DEGREES)) or str(error)
        return View([before, Panel("After: the fit", X, Y, [dots]), *EMPTY], reason)

    shown, best = comparison.fits[degree], comparison.best
    after = [*curve_and_band(shown.predict(GRID), colour, f"degree {degree}"), *known, dots]

    # The penalty is how far the data moved the prior. The fit is the evidence plus that.
    evidence = np.array([fit.log_evidence for fit in comparison.fits]) - best.log_evidence
    penalty = np.array([fit.kl_divergence for fit in comparison.fits])
    ledger = [
        Bars(DEGREES, evidence + penalty, evidence, 0.45, opacity=0.18, label="penalty"),
        Bars(degree, evidence[degree] + penalty[degree], evidence[degree], 0.45, colour=colour),
        Line(DEGREES, evidence + penalty, 1.2, dashed=True, label="fit"),
        Line(DEGREES, evidence, label="log evidence"),
        Points(DEGREES, evidence),
    ]
    panels = [
        before,
        Panel("After: the fit", X, Y, after),
        Panel("Fit − penalty = log evidence", DEGREE, RELATIVE, ledger),
        probability_bars("Which degree?", DEGREE, comparison.probabilities, colours.DEGREE),
    ]
    sentence = (
        f"Degree {best.degree} wins, with probability "
        f"{words.percent(comparison.probabilities[best.degree])}. Degree {degree} has a fit of "
        f"{words.signed(shown.mean_log_likelihood)} and pays a penalty of "
        f"{words.signed(penalty[degree])}, for a log evidence of "
        f"{words.signed(shown.log_evidence)}."
    )
    return View(panels, sentence, comparison)
