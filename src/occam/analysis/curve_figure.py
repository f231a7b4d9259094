"""The figure of a comparison of polynomials."""

import numpy as np

from occam import colours
from occam.arrays import Array
from occam.exact.polynomial import PolynomialComparison
from occam.exact.problem import scale_weights
from occam.figures import words
from occam.figures.charts import categories, curve_and_band, probability_bars, spanning
from occam.figures.marks import INK, Axis, Bars, Line, Mark, Panel, Points, Rule

MOST_DOTS = 500
FARTHEST_BEHIND = 20


def panels(
    comparison: PolynomialComparison,
    x: Array,
    y: Array,
    errors: Array | None,
    names: tuple[str, str],
    fits: bool,
) -> list[Panel]:
    """The data with the most probable curve, its residuals, and the two scores."""
    best, colour = comparison.best, colours.of_degree(comparison.best.degree)
    residuals = best.residuals
    shown = np.argsort(x)[:: len(x) // MOST_DOTS + 1]
    shown = np.union1d(shown, [x.argmax(), y.argmin(), y.argmax(), np.abs(residuals).argmax()])
    label = "data" if len(shown) == len(x) else f"{len(shown)} of the points"
    radius = 2.8 if len(shown) < 150 else 1.8

    def dots(values: Array, ink: str, label: str = "") -> list[Mark]:
        points = Points(x[shown], values[shown], radius, opacity=0.65, colour=ink, label=label)
        if errors is None:
            return [points]
        ends = values[shown, None] + errors[shown, None] * [-1, 1, np.nan]
        return [Line(np.repeat(x[shown], 3), ends.ravel(), 1, opacity=0.45, colour=ink), points]

    def room(label: str, values: Array) -> Axis:
        if errors is None:
            return spanning(label, values)
        counts = scale_weights(y, errors) > 0.5  # A huge error bar must not flatten the rest.
        return spanning(label, np.append((values - errors)[counts], (values + errors)[counts]))

    grid = np.linspace(x.min(), x.max(), 121)
    prediction = best.predict(grid, yerr=None if errors is None else 0)
    fit = [
        *dots(y, INK, label),
        *curve_and_band(prediction, colour, words.polynomial(best.degree)),
    ]
    scatter = room("Residual", residuals)
    reach = max(-scatter.low, scatter.high)

    degrees = range(len(comparison.fits))
    shades, degree = [colours.of_degree(each) for each in degrees], categories("Degree", degrees)
    elpd = np.maximum([each.elpd_loo for each in comparison.fits], -1e300)
    shortfall = np.minimum(elpd.max() - elpd, FARTHEST_BEHIND)
    texts = [
        f">{gap:.0f}" if gap == FARTHEST_BEHIND else f"{gap:.1f}" if len(degrees) < 11 else ""
        for gap in shortfall
    ]
    across = spanning(names[0], x)
    return [
        Panel("The most probable curve", across, room(names[1], y), fit),
        Panel(
            "What it leaves unexplained",
            across,
            Axis("Residual", -reach, reach),
            [Rule(y=0), *dots(residuals, colour)],
        ),
        probability_bars(
            "By the evidence" if fits else "By the evidence, if the model held",
            degree,
            comparison.probabilities,
            shades,
        ),
        Panel(
            "By LOO (lower is better)",
            degree,
            Axis("elpd behind the best", 0, 1.15 * FARTHEST_BEHIND),
            [Bars(degrees, shortfall, colours=shades, texts=texts)],
        ),
    ]
