"""The figure of a comparison of curves."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from occam import colours
from occam.analysis.relation import Scatter
from occam.arrays import Array, Mask
from occam.exact.polynomial import PolynomialComparison
from occam.exact.problem import scale_weights
from occam.figures.charts import categories, probability_bars, spanning
from occam.figures.marks import INK, Axis, Bars, Line, Mark, Panel, Points, Rule

MOST_DOTS = 500
FARTHEST_BEHIND = 20


def rings(x: Array, y: Array, far: Mask, label: str = "far from the rest") -> list[Mark]:
    """Mark the far rows, or as many as a figure has room for."""
    shown = np.flatnonzero(far)[:: int(far.sum()) // MOST_DOTS + 1]
    ring = Points(x[shown], y[shown], 5.5, hollow=True, colour=colours.RED, label=label)
    return [ring] if len(shown) else []


def fit_panels(
    points: Scatter,
    curves: Sequence[Mark],
    residuals: Array,
    colour: str,
    far: Mask,
    as_means: bool,
) -> list[Panel]:
    """The data with the most probable curve, and its residuals."""
    x, y, errors, label = points.x, points.y, points.errors, "data"
    if as_means:  # The replicates only stand in for their mean and spread.
        place: NDArray[np.intp] = np.unique(points.numbers, return_inverse=True)[1]
        n, label = np.bincount(place), "mean ± se"
        x, y, residuals = (np.bincount(place, each) / n for each in (x, y, residuals))
        far = np.bincount(place, far) > 0
        errors = np.sqrt(np.bincount(place, (points.y - y[place]) ** 2) / np.maximum(n - 1, 1) / n)
    shown = np.argsort(x)[:: len(x) // MOST_DOTS + 1]
    shown = np.union1d(shown, [x.argmax(), y.argmin(), y.argmax(), np.abs(residuals).argmax()])
    label = label if len(shown) == len(x) else f"{len(shown)} of the points"
    radius = 2.8 if len(shown) < 150 else 1.8

    def dots(values: Array, ink: str, label: str = "") -> list[Mark]:
        marks = [
            Points(x[shown], values[shown], radius, opacity=0.65, colour=ink, label=label),
            *rings(x, values, far, "" if label else "far from the rest"),
        ]
        if errors is None:
            return marks
        ends = values[shown, None] + errors[shown, None] * [-1, 1, np.nan]
        return [Line(np.repeat(x[shown], 3), ends.ravel(), 1, opacity=0.45, colour=ink), *marks]

    def room(label: str, values: Array) -> Axis:
        if errors is None:
            return spanning(label, values)
        # A huge error bar must not flatten the rest.
        counts = np.full(len(y), True) if as_means else scale_weights(y, errors) > 0.5
        return spanning(label, np.append((values - errors)[counts], (values + errors)[counts]))

    scatter = room("Residual", residuals)
    reach = max(-scatter.low, scatter.high)
    across = spanning(str(points.calendar).capitalize() if points.calendar else points.names[0], x)
    fit = [*dots(y, INK, label), *curves]
    return [
        Panel("The most probable curve", across, room(points.names[1], y), fit),
        Panel(
            "What it leaves unexplained",
            across,
            Axis("Residual", -reach, reach),
            [Rule(y=0), *dots(residuals, colour)],
        ),
    ]


def degree_panels(comparison: PolynomialComparison) -> list[Panel]:
    """The two scores of each polynomial."""
    degrees = range(len(comparison.fits))
    shades, degree = [colours.of_degree(each) for each in degrees], categories("Degree", degrees)
    elpd = np.maximum([each.elpd_loo for each in comparison.fits], -1e300)
    shortfall = np.minimum(elpd.max() - elpd, FARTHEST_BEHIND)
    texts = [
        f">{gap:.0f}" if gap == FARTHEST_BEHIND else f"{gap:.1f}" if len(degrees) < 11 else ""
        for gap in shortfall
    ]
    return [
        probability_bars("By the evidence", degree, comparison.probabilities, shades),
        Panel(
            "By LOO (lower is better)",
            degree,
            Axis("elpd behind the best", 0, 1.15 * FARTHEST_BEHIND),
            [Bars(degrees, shortfall, colours=shades, texts=texts)],
        ),
    ]
