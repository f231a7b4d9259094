"""Chapter 10: three ways to weight models, with the truth on or off the list."""

from functools import lru_cache

import numpy as np

from occam import PolynomialFit, colours, fit_polynomial, model_probabilities
from occam.explorers import (
    INK,
    Array,
    Axis,
    Bars,
    Choice,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Slider,
    View,
    explorer,
)
from occam.figures.charts import categories

SIZES, NOISE = [10, 30, 100, 300, 1000], 0.25
MODELS = {"√x": (0.5, colours.PURPLE), "x": (1, colours.BLUE), "x³": (3, colours.AMBER)}
TRUTHS = {"on the list: x": 1, "off the list: between x and x³": 1.79}
METHODS = {"probability": INK, "pseudo-BMA+": colours.PINK, "stacking": colours.GREEN}
GRID = np.linspace(0, 1, 41)
# Three weights leave two free, so stacking can simply try every mixture, in steps of 5%.
MIXTURES = np.array([(a, b, 20 - a - b) for a in range(21) for b in range(21 - a)]) / 20
RESAMPLING = np.random.default_rng(0).exponential(size=(200, max(SIZES)))


def weights(log_evidence: list[float], loo: Array) -> Array:
    """A row for each method, from each model's evidence and its row of pointwise LOO scores."""
    # Pseudo-BMA+ reweights the points at random, and averages the weights that result.
    resampling = RESAMPLING[:, : loo.shape[1]]
    elpd = resampling @ loo.T / resampling.mean(axis=1, keepdims=True)
    relative = np.exp(elpd - elpd.max(axis=1, keepdims=True))
    pseudo = (relative / relative.sum(axis=1, keepdims=True)).mean(axis=0)
    # Stacking takes the mixture with the best LOO score.
    mixed = np.log(MIXTURES @ np.exp(loo)).sum(axis=1)
    return np.array([model_probabilities(log_evidence), pseudo, MIXTURES[mixed.argmax()]])


@lru_cache(maxsize=len(SIZES))
def _analyse(n: int, truth: str, data_set: int) -> tuple[Array, Array, list[PolynomialFit], Array]:
    random = np.random.default_rng(data_set)
    x = random.uniform(size=max(SIZES))[:n]
    y = 3 * x ** TRUTHS[truth] + NOISE * random.normal(size=n)
    fits = [fit_polynomial(x**power, y, 1, prior_sd=3, yerr=NOISE) for power, _ in MODELS.values()]
    loo = np.array([fit.elpd_loo_pointwise for fit in fits])
    return x, y, fits, weights([fit.log_evidence for fit in fits], loo)


@explorer(
    "Weights for three curves",
    points=Slider("Data points", SIZES, 300),
    data_set=Slider("Fresh data set", range(1, 31), 1),
    truth=Choice("The truth is", TRUTHS, "off the list: between x and x³"),
)
def averaging(points: int, data_set: int, truth: str) -> View:
    x, y, fits, table = _analyse(points, truth, data_set)
    history = np.array([_analyse(size, truth, data_set)[3] for size in SIZES])
    powers = [power for power, _ in MODELS.values()]
    means = np.array([f.predict(GRID**p, yerr=0).mean for f, p in zip(fits, powers, strict=True)])

    curves: list[Mark] = [
        Points(x[:150], y[:150], 2, opacity=0.25),
        Line(GRID, 3 * GRID ** TRUTHS[truth], 1.2, dashed=True, label="truth"),
    ]
    growth: list[Mark] = [Rule(x=points)]
    for row, (name, colour) in enumerate(METHODS.items()):
        growth.append(Line(SIZES, history[:, row, 1], colour=colour, label=name))
        if name != "pseudo-BMA+":
            curves.append(Line(GRID, table[row] @ means, colour=colour, label=name))
    tops = table.cumsum(axis=1).T
    bars = [
        Bars(range(3), top, top - share, colour=colour, label=f"a + b {name}")
        for (name, (_, colour)), top, share in zip(MODELS.items(), tops, table.T, strict=True)
    ]
    weight, sizes = Axis("Weight", -0.02, 1.02), {size: str(size) for size in SIZES}
    panels = [
        Panel("The averaged prediction", Axis("x", 0, 1), Axis("y", -0.8, 3.6), curves),
        Panel("The weights", categories("Method", METHODS), weight, bars),
        Panel(
            "The line's weight as the data grow",
            Axis("Data points", 9, 1100, log=True, ticks=sizes),
            weight,
            growth,
        ),
    ]
    result = dict(zip(METHODS, table.tolist(), strict=True))
    listed = "; ".join(
        f"{name} {', '.join(f'{w:.2f}' for w in row)}" for name, row in result.items()
    )
    return View(panels, f"Weights for √x, x and x³ with {points:,} points: {listed}.", result)
