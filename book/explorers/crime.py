"""Chapter 13: all 32,768 regressions of the crime data, under any prior."""

from functools import cache

import numpy as np

from occam import PredictorComparison, compare_predictors, data
from occam.exact.predictors import MODEL_PRIORS
from occam.explorers import Choice, Slider, View, explorer
from occam.figures import words
from occam.figures.charts import named_bars

SCALES = [0.02, 0.05, 0.1, 0.15, 0.25, 0.354, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20]


@cache
def fitted() -> PredictorComparison:
    """Least squares does not depend on the prior, so it is done once."""
    columns = {name: v if name == "So" else np.log(v) for name, v in data.load("crime").items()}
    y = columns.pop("y")
    return compare_predictors(columns, y)


@explorer(
    "Crime: every subset of 15 predictors",
    scale=Slider("Scale r of the slopes' prior", SCALES, 0.354),
    model_prior=Choice("Prior over models", MODEL_PRIORS),
)
def crime(scale: float, model_prior: str) -> View:
    result = fitted().with_prior(scale=scale, model_prior=model_prior)
    [(best, chance)] = result.best(1).items()
    sentence = (
        f"The average model has {sum(result.inclusion.values()):.1f} predictors. The best single "
        f"model has {len(best)}, and a probability of {words.percent(chance)}."
    )
    return View(named_bars("Inclusion", result.inclusion), sentence, result)
