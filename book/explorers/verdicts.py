"""Chapter 12: what the polynomial analysis says about data whose truth we know."""

from dataclasses import replace

import numpy as np

from occam.analysis import polynomials
from occam.explorers import Axis, Choice, Slider, View, explorer

from ._examples import scatter, wave

# Each makes y from x and from noise of size 1. Add a line to try a truth of your own.
SCENARIOS = {
    "a clear bend": lambda x, noise: wave(2)(x) + 0.5 * noise,
    "a faint bend": lambda x, noise: 0.8 * x + 0.12 * wave(2)(x) + 0.5 * noise,
    "a step": lambda x, noise: 2 * np.sign(x) + 0.2 * noise,
    "one wild point": lambda x, noise: 0.6 * x + 0.3 * noise + 3 * (x == x[0]),
    "growing scatter": lambda x, noise: 0.6 * x + 0.3 * (x + 2.1) * noise,
}
X, Y, RESIDUAL = Axis("x", -2.1, 2.1), Axis("y", -4.5, 4.5), Axis("Residual", -3.5, 3.5)


@explorer(
    "Reading a verdict",
    points=Slider("Data points", [6, 8, 12, 20, 30, 50, 100, 200], 50),
    data_set=Slider("Fresh data set", range(1, 31), 1),
    scenario=Choice("The truth is", SCENARIOS, "a faint bend"),
)
def verdicts(points: int, data_set: int, scenario: str) -> View:
    x, noise = scatter(points, data_set)
    report = polynomials({"x": x, "y": SCENARIOS[scenario](x, noise)}, "x", "y", highest_degree=4)
    # The report fits its axes to the data. Here they should hold still.
    fit, residuals, *rest = report.panels
    panels = [replace(fit, x=X, y=Y), replace(residuals, x=X, y=RESIDUAL), *rest]
    return View(panels, " ".join([report.verdict, *report.cautions.values()]), report)
