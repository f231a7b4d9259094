"""Chapter 13: one real predictor, its twin, and a crowd of useless ones."""

import numpy as np

from occam import colours, compare_predictors
from occam.exact.predictors import MODEL_PRIORS
from occam.explorers import Choice, Slider, View, explorer
from occam.figures import words
from occam.figures.charts import categories, named_bars, probability_bars

SLOPE, MOST_USELESS = 0.6, 6


@explorer(
    "Which predictors get in?",
    useless=Slider("Useless predictors", range(MOST_USELESS + 1), 2),
    correlation=Slider("Twin's correlation", [0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999]),
    rows=Slider("Rows", [20, 30, 50, 100, 200, 500], 50),
    model_prior=Choice("Prior over models", MODEL_PRIORS),
    data_set=Slider("Fresh data set", range(1, 31), 1),
)
def inclusion(useless: int, correlation: float, rows: int, model_prior: str, data_set: int) -> View:
    draws = np.random.default_rng(data_set).normal(size=(rows, 3 + MOST_USELESS))
    real, other, noise, *rest = draws.T
    columns = {"real": real, "twin": correlation * real + np.sqrt(1 - correlation**2) * other}
    columns |= {f"useless {k + 1}": rest[k] for k in range(useless)}
    result = compare_predictors(columns, SLOPE * real + noise, model_prior=model_prior)

    chances, models = result.inclusion, result.best(2 ** len(columns))
    both = sum(p for names, p in models.items() if {"real", "twin"} <= set(names))
    only_real, only_twin = chances["real"] - both, chances["twin"] - both
    either = min(both + only_real + only_twin, 1)
    pair = probability_bars(
        "The real one and its twin",
        categories("The model has", ["neither", "real", "twin", "both"]),
        np.maximum([1 - either, only_real, only_twin, both], 0),
        [colours.GREY, colours.BLUE, colours.AMBER, colours.GREEN],
    )
    sentence = (
        f"The real predictor is included with probability {words.percent(chances['real'])}, its "
        f"twin with {words.percent(chances['twin'])}, and at least one of them with "
        f"{words.percent(either)}."
    )
    return View([*named_bars("Inclusion", chances), pair], sentence, chances | {"either": either})
