"""Chapter 3: three models, each with one unit of probability to spread."""

import numpy as np

from occam import colours
from occam.explorers import (
    Axis,
    Band,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Slider,
    View,
    decades,
    explorer,
)
from occam.figures import words
from occam.figures.charts import categories, probability_bars

from ._examples import heads_distribution

TOSSES = 100
MODELS = {"fair": colours.FAIR, "nearly fair": colours.NEARLY_FAIR, "any bias": colours.BIASED}


@explorer(
    "One unit of probability each",
    heads=Slider("Heads observed in 100 tosses", range(TOSSES + 1), 63),
    alpha=Slider("Nearly fair: Beta(α, α), α", decades(2, 200), 10),
)
def three_coins(heads: int, alpha: float) -> View:
    predictions = np.array([heads_distribution(TOSSES, each) for each in (None, alpha, 1)])
    evidence = predictions[:, heads]
    probabilities = evidence / evidence.sum()

    edges = np.repeat(np.arange(TOSSES + 2) - 0.5, 2)[1:-1]
    marks: list[Mark] = [Rule(x=heads)]
    for (name, colour), prediction in zip(MODELS.items(), predictions, strict=True):
        stairs = np.repeat(prediction, 2)
        marks += [
            Band(edges, 0, stairs, colour=colour, opacity=0.15),
            Line(edges, stairs, 1.5, colour=colour, label=f"{name} (sum {prediction.sum():.2f})"),
            Points(heads, prediction[heads], 5, colour=colour),
        ]
    spread = Panel(
        "What each model predicted", Axis("Heads", -2, 102), Axis("Probability", 0, 0.085), marks
    )
    verdict = probability_bars(
        "After seeing the data", categories("Model", MODELS), probabilities, list(MODELS.values())
    )
    best = int(probabilities.argmax())
    sentence = (
        f"At {words.count(heads, 'head')} the “{list(MODELS)[best]}” model wins, with probability "
        f"{words.percent(probabilities[best])}. It had staked {evidence[best]:.3f} of its one "
        "unit on this count."
    )
    return View([spread, verdict], sentence, dict(zip(MODELS, probabilities.tolist(), strict=True)))
