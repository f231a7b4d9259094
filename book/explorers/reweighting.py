"""Chapter 7: importance weights turn the full posterior into a leave-one-out posterior."""

from functools import lru_cache

import numpy as np

from occam import Draws, colours, psis
from occam.exact.psis import pareto_k_limit
from occam.explorers import Axis, Bars, Line, Panel, Points, Rule, Slider, View, explorer
from occam.figures import words

from ._examples import FEW_X, FEW_Y, few_points_fit

SHIFT = Axis("Curve at this x, minus its y", -20, 20)
EDGES, GRID = np.linspace(-20, 20, 41), np.linspace(-20, 20, 97)
POINTS = range(1, len(FEW_X) + 1)


@lru_cache(maxsize=1)
def _draws(degree: int) -> tuple[Draws, list[float]]:
    draws = few_points_fit(degree).draw(2000, random_seed=1)
    return draws, [psis(-column)[1] for column in draws.log_likelihood.T]


@explorer(
    "Forgetting a point by reweighting",
    point=Slider("Point left out", POINTS, 6),
    forgotten=Slider("How far forgotten", range(0, 101, 10), 100, "%"),
    degree=Slider("Degree", range(2, 7), 2),
)
def reweighting(point: int, forgotten: int, degree: int) -> View:
    hidden, colour = point - 1, colours.DEGREE[degree]
    (draws, shapes), x, y = _draws(degree), FEW_X[hidden], FEW_Y[hidden]
    shift = draws.curves[:, hidden] - y
    # Dividing by the point's likelihood forgets it. A power below 1 forgets it in part.
    weights = np.exp(psis(-forgotten / 100 * draws.log_likelihood[:, hidden])[0])

    # The draw that will grow largest is there from the start.
    shown = np.append(np.arange(200), draws.log_likelihood[:, hidden].argmin())
    radius = np.minimum(2.4 * np.sqrt(len(weights) * weights[shown]), 22)
    cloud = [
        Rule(x=0),
        Points(shift[shown], draws.noise[shown], radius, colour=colour, opacity=0.45),
    ]
    full, exact = (few_points_fit(degree, each).predict(x, yerr=0) for each in (None, hidden))
    densities = [
        Bars(
            EDGES[1:] - 0.5,
            np.histogram(shift, EDGES, weights=weights)[0],
            width=1,
            colour=colour,
            opacity=0.5,
            label="weighted draws",
        ),
        Line(GRID, np.exp(full.log_density(y + GRID)), 1.2, dashed=True, label="all points"),
        Line(GRID, np.exp(exact.log_density(y + GRID)), label="exact LOO"),
    ]
    diagnostics = [
        Bars(POINTS, shapes, colour=colour, opacity=0.3),
        Bars(point, shapes[hidden], colour=colour),
        Rule(y=pareto_k_limit(len(weights)), label="limit of trust"),
    ]
    panels = [
        Panel("Some draws, with area for weight", SHIFT, Axis("Noise σ", 0, 10), cloud),
        Panel("Where the curve is thought to be", SHIFT, Axis("Density", 0, 0.42), densities),
        Panel(
            "Pareto k of each point, when wholly forgotten",
            Axis("Point", 0.3, 13.7, ticks={p: str(p) for p in POINTS}),
            Axis("k", -0.2, 1.5),
            diagnostics,
        ),
    ]
    result = {
        "weighted mean": float(y + weights @ shift),
        "exact mean": float(exact.mean[0]),
        "effective draws": float(1 / (weights @ weights)),
        "k": shapes[hidden],
    }
    sentence = (
        f"The weighted draws put the curve at {words.signed(result['weighted mean'])}; without "
        f"point {point} it is really at {words.signed(result['exact mean'])}. The 2,000 draws are "
        f"now worth {result['effective draws']:,.0f}, and this point's k is "
        f"{words.signed(shapes[hidden], 2)}."
    )
    return View(panels, sentence, result)
