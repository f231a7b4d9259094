"""Chapter 6: each criterion beside the exact quantity that it approximates."""

import numpy as np

from occam import colours, compare_polynomials
from occam.exact.approximations import elpd_waic, laplace_log_evidence
from occam.explorers import (
    INK,
    Axis,
    Line,
    Mark,
    Panel,
    Points,
    Slider,
    View,
    decades,
    explorer,
    steps,
)
from occam.figures.charts import categories

from ._examples import scatter, wave

DEGREES = range(1, 8)


def _panel(title: str, scores: dict[str, list[float]]) -> Panel:
    """The exact score, which comes first, and two approximations, on one scale."""
    top = max(next(iter(scores.values())))
    marks: list[Mark] = []
    styles = (INK, 3.5, 6), (colours.SKY, 2, 4.5), (colours.AMBER, 2, 4.5)
    for (name, values), (colour, width, radius) in zip(scores.items(), styles, strict=True):
        relative = np.subtract(values, top)
        marks += [
            Line(range(len(DEGREES)), relative, width, width < 3, colour=colour, label=name),
            Points(relative.argmax(), relative.max(), radius, colour=colour),
        ]
    return Panel(
        title, categories("Degree", DEGREES), Axis("Relative to the exact best", -20, 20), marks
    )


@explorer(
    "Six scores for each degree",
    points=Slider("Data points", decades(15, 300), 20),
    noise=Slider("Noise", steps(0.2, 2, 0.1), 0.8),
    prior_sd=Slider("Prior width τ", decades(0.3, 100), 2),
    data_set=Slider("Fresh data set", range(1, 31), 1),
)
def criteria(points: int, noise: float, prior_sd: float, data_set: int) -> View:
    x, errors = scatter(points, data_set)
    # The truth is a cubic. Any function of x will do.
    y = wave(3)(x) + noise * errors
    fits = compare_polynomials(x, y, DEGREES, prior_sd=prior_sd, noise_rate=1).fits
    explaining = {
        "evidence": [fit.log_evidence for fit in fits],
        "Laplace": [laplace_log_evidence(fit) for fit in fits],
        "−BIC/2": [-fit.bic / 2 for fit in fits],
    }
    predicting = {
        "LOO": [fit.elpd_loo for fit in fits],
        "WAIC": [elpd_waic(fit) for fit in fits],
        "−AIC/2": [-fit.aic / 2 for fit in fits],
    }
    scores = {name.strip("−/2"): values for name, values in (explaining | predicting).items()}
    picks = ", ".join(f"{name} {DEGREES[np.argmax(values)]}" for name, values in scores.items())
    panels = [_panel("Log evidence", explaining), _panel("Prediction (elpd)", predicting)]
    return View(panels, f"The truth is degree 3. Each dot marks a score's choice: {picks}.", scores)
