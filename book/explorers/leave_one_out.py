"""Chapter 4: hide one point, refit, and score the prediction."""

from functools import lru_cache

import numpy as np

from occam import PolynomialFit, colours, fit_polynomial
from occam.explorers import (
    Axis,
    Band,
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
)
from occam.figures import words
from occam.figures.charts import categories, curve_and_band

from ._examples import FEW_X, FEW_Y, columns, no_answer

DEGREES = range(7)
GRID, MISSES = np.linspace(0, 10, 81), np.linspace(-60, 60, 161)
BOOKS_POINTS = tuple(zip(FEW_X, FEW_Y, strict=True))


@lru_cache(maxsize=128)
def _fit(points: Pairs, degree: int) -> PolynomialFit:
    return fit_polynomial(*columns(points), degree, prior_sd=20, noise_rate=0.1)


@lru_cache(maxsize=1)
def _totals(points: Pairs) -> tuple[list[float], list[float]]:
    """Each degree's score in sample, and left out."""
    (x, y), fits = columns(points), [_fit(points, degree) for degree in DEGREES]
    return [fit.predict(x).log_density(y).sum() for fit in fits], [fit.elpd_loo for fit in fits]


def _panels(*marks: list[Mark]) -> list[Panel]:
    frames = [
        ("Fitted to the other points", Axis("x", 0, 10), Axis("y", -50, 350)),
        (
            "Its prediction, close up",
            Axis("Predicted − actual y", -60, 60),
            Axis("Density", 0, 0.15),
        ),
        ("The score of each point", Axis("x", -0.3, 10.3), Axis("Log density", -9, 0)),
        (
            "The total for each degree",
            categories("Degree", DEGREES),
            Axis("Sum of scores", -85, -25),
        ),
    ]
    return [Panel(*frame, each) for frame, each in zip(frames, marks, strict=True)]


@explorer(
    "Leave one out",
    point=Slider("Point left out", range(1, len(FEW_X) + 1), len(FEW_X)),
    degree=Slider("Degree", DEGREES, 4),
    data=Draggable("the first panel to make it the hidden one", replaces=["point"], most=20),
)
def leave_one_out(point: int, degree: int, data: Pairs | None = None) -> View:
    points, hidden = (BOOKS_POINTS, point - 1) if data is None else (data, len(data) - 1)
    xs, ys = columns(points)
    dots = Points(xs, ys, label="data", draggable=True)
    try:
        whole, refit = _fit(points, degree), _fit(points[:hidden] + points[hidden + 1 :], degree)
        in_sample, loo = _totals(points)
        if not np.isfinite(loo).all():
            raise ValueError("One point is impossible, given the others.")
    except ValueError as error:
        reason = no_answer(xs, ys, 2, max(DEGREES), leaving_out=True) or str(error)
        return View(_panels([dots], [], [], []), reason)

    x, y, colour = xs[hidden], ys[hidden], colours.of_degree(degree)
    honest, flattered = refit.predict(x), whole.predict(x)
    curve = [
        *curve_and_band(refit.predict(GRID), colour, "refit"),
        dots,
        Points(x, y, 6, hollow=True, label="hidden point"),
        Points(x, honest.mean, 3.5, colour=colour),
    ]
    density = np.exp(honest.log_density(y + MISSES))
    close_up = [
        Band(MISSES, 0, density, colour=colour),
        Line(MISSES, density, colour=colour, label="point hidden"),
        Line(
            MISSES, np.exp(flattered.log_density(y + MISSES)), 1.2, dashed=True, label="point seen"
        ),
        Rule(x=0),
        Points(honest.mean - y, np.exp(honest.log_density(honest.mean)), 3.5, colour=colour),
    ]
    scores = whole.elpd_loo_pointwise
    pointwise: list[Mark] = [
        Bars(xs, scores, width=0.25, colour=colour, opacity=0.35),
        Bars(x, scores[hidden], width=0.25, colour=colour, label="hidden point"),
    ]
    totals = [
        Line(DEGREES, in_sample, 1.2, dashed=True, label="in sample"),
        Line(DEGREES, loo, label="leave-one-out"),
        Points(degree, loo[degree], 5.5, colour=colour),
    ]
    which = f"point {point}" if data is None else "the hidden point"
    sentence = (
        f"Without {which}, degree {degree} predicts {words.signed(honest.mean[0])} ± "
        f"{honest.sd[0]:.1f} where the value is {words.signed(y)}: a score of "
        f"{words.signed(scores[hidden], 2)}, against "
        f"{words.signed(flattered.log_density(y)[0], 2)} with the point in the fit. "
        f"All {len(points)} scores sum to {words.signed(loo[degree])}."
    )
    return View(_panels(curve, close_up, pointwise, totals), sentence, whole)
