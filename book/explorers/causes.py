"""Chapter 13: the model that predicts best need not be the one that shows the effect."""

import numpy as np

from occam import colours, compare_predictors
from occam.exact.distributions import student_density
from occam.explorers import (
    Array,
    Axis,
    Choice,
    Line,
    Panel,
    Points,
    Rule,
    Slider,
    View,
    explorer,
    steps,
)
from occam.figures import words
from occam.figures.charts import categories, probability_bars

MODELS = {"neither": [], "x": ["x"], "z": ["z"], "x and z": ["x", "z"]}
SHADES = colours.GREY, colours.BLUE, colours.AMBER, colours.GREEN


def least_squares(columns: list[Array], y: Array) -> tuple[float, float, float]:
    """The first column's slope, its standard error, and the exact LOO score under flat priors."""
    design = np.column_stack([*columns, np.ones(len(y))])
    inverse, dof = np.linalg.pinv(design), len(y) - design.shape[1]
    residuals, one_minus_leverage = y - design @ (inverse @ y), 1 - np.sum(design * inverse.T, 1)
    rss = residuals @ residuals
    width = np.sqrt((rss - residuals**2 / one_minus_leverage) / (dof - 1) / one_minus_leverage)
    loo = np.log(student_density(residuals / one_minus_leverage / width, dof - 1) / width).sum()
    return inverse[0] @ y, np.sqrt(rss / dof * inverse[0] @ inverse[0]), loo


@explorer(
    "Should z be in the model?",
    story=Choice("z is", ["a confounder", "a collider"]),
    effect=Slider("True effect of x on y", steps(-1, 1, 0.1), 0),
    link=Slider("Strength of z's two links", steps(0, 2, 0.1), 1),
    rows=Slider("Rows", [20, 50, 100, 200, 500, 1000], 200),
)
def causes(story: str, effect: float, link: float, rows: int) -> View:
    x, y, z = np.random.default_rng(3).normal(size=(rows, 3)).T
    if story == "a confounder":
        x = x + link * z
        y = y + link * z + effect * x
    else:
        y = y + effect * x
        z = z + link * (x + y)

    comparison = compare_predictors({"x": x, "z": z}, y)
    chances = {name: comparison.probability(names) for name, names in MODELS.items()}
    alone, adjusted = least_squares([x], y), least_squares([x, z], y)
    marks: list[Line | Points | Rule] = [Rule(y=effect, label="the true effect")]
    for at, (slope, error, _) in enumerate([alone, adjusted]):
        colour = SHADES[1 + 2 * at]
        marks += [Line([at, at], [slope - 2 * error, slope + 2 * error], colour=colour)]
        marks += [Points([at], [slope], 5, colour=colour)]
    panels = [
        Panel(
            "Slope of x, ± 2 standard errors",
            categories("The model has", ["x", "x and z"]),
            Axis("Slope", -2, 2),
            marks,
        ),
        probability_bars(
            "By the evidence", categories("The model has", MODELS), list(chances.values()), SHADES
        ),
    ]
    gain = adjusted[2] - alone[2]
    sentence = (
        f"The true effect is {words.signed(effect)}. The slope of x is {words.signed(alone[0], 2)} "
        f"alone and {words.signed(adjusted[0], 2)} beside z. Adding z changes the LOO score by "
        f"{words.signed(gain)}."
    )
    result = {"alone": alone[0], "adjusted": adjusted[0], "LOO gain": gain}
    return View(panels, sentence, result | chances)
