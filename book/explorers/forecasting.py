"""Chapter 16: a series with a memory and no trend, scored on its gaps and on its future."""

from functools import cache

import numpy as np
from numpy.polynomial.legendre import legvander

from occam import colours
from occam.exact.distributions import normal_log_density
from occam.exact.quadrature import log_sum_exp
from occam.explorers import Array, Axis, Bars, Line, Panel, Points, Slider, View, explorer
from occam.figures import words
from occam.figures.charts import categories

YEARS, FIRST_KNOWN, DEGREE = 50, 20, 6
TIME = np.arange(YEARS)
LAGS = abs(TIME[:, None] - TIME)
CURVES = legvander(np.linspace(-1, 1, YEARS), DEGREE)
# The priors give equal chances to these sizes of noise, and to these correlations.
NOISES, CORRELATIONS = np.geomspace(0.2, 1.5, 10), [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95]
COLOURS = {"trend": colours.RED, "autoregression": colours.GREEN}


@cache
def roots(model: str) -> tuple[Array, Array]:
    """For each setting of the parameters, the triangle L with y = L z, and its inverse.

    z is standard normal. Its entry for a year is the news in that year, given all earlier ones.
    """
    level = np.ones((YEARS, YEARS))
    if model == "autoregression":
        covariances = [level + sd**2 * r**LAGS for sd in NOISES[3:] for r in CORRELATIONS]
    else:
        signal = CURVES @ CURVES.T if model == "trend" else level
        covariances = [signal + sd**2 * np.eye(YEARS) for sd in NOISES]
    root = np.linalg.cholesky(covariances)
    return root, np.linalg.inv(root)


def scores(model: str, y: Array, ahead: int) -> Array:
    """The average log score of a left-out year, and of a year so far into the future."""
    root, inverse = roots(model)
    news, size = inverse @ y, root.diagonal(axis1=1, axis2=2)
    log_so_far = np.cumsum(normal_log_density(news * size, size**2), axis=1).T

    # Chapter 9's formula, with the precision matrix P = inverseᵀ inverse.
    precision = np.einsum("gti,gti->gi", inverse, inverse)
    miss = np.einsum("gti,gt->gi", inverse, news) / precision
    log_gap = normal_log_density(miss, 1 / precision).T
    loo = log_sum_exp(log_so_far[-1]) - log_sum_exp(log_so_far[-1] - log_gap)

    # A forecast misses by whatever news arrives after it was made.
    targets = np.arange(FIRST_KNOWN - 1 + ahead, YEARS)[:, None]
    unseen = targets - np.arange(ahead)
    effects = root[:, targets, unseen]
    log_forecast = normal_log_density(
        (effects * news[:, unseen]).sum(axis=2), (effects**2).sum(axis=2)
    ).T
    known = log_so_far[targets[:, 0] - ahead]
    return np.array([loo.mean(), np.mean(log_sum_exp(known + log_forecast) - log_sum_exp(known))])


@explorer(
    "Filling a gap, or forecasting?",
    correlation=Slider("True autocorrelation", CORRELATIONS, 0.8),
    ahead=Slider("Years ahead", range(1, 11), 5),
    data_set=Slider("Fresh data set", range(1, 31), 1),
)
def forecasting(correlation: float, ahead: int, data_set: int) -> View:
    y = np.linalg.cholesky(correlation**LAGS) @ np.random.default_rng(data_set).normal(size=YEARS)
    constant = scores("constant", y, ahead)
    gains = {model: scores(model, y, ahead) - constant for model in COLOURS}

    trend = CURVES @ np.linalg.lstsq(CURVES, y)[0]
    series = [
        Line(TIME + 1, y, 1, opacity=0.5),
        Points(TIME + 1, y, 2.4),
        Line(TIME + 1, trend, colour=colours.RED, label=f"best trend of degree {DEGREE}"),
    ]
    panels = []
    titles = "Leave one year out", f"Forecast {words.count(ahead, 'year')} ahead"
    for title, heights in zip(titles, np.transpose(list(gains.values())), strict=True):
        texts = [words.signed(each, 2) for each in heights]
        bars = Bars([0, 1], heights, colours=list(COLOURS.values()), texts=texts)
        height = Axis("Gain over a constant", -1.3, 1.5)
        panels.append(Panel(title, categories("Model", gains), height, [bars]))
    panels.append(Panel("A series with no trend", Axis("Year", 0, 51), Axis("y", -4, 4), series))
    (trend_gap, trend_future), (own_gap, own_future) = gains.values()
    sentence = (
        f"Against a constant, the trend gains {words.signed(trend_gap, 2)} a year by LOO and "
        f"{words.signed(trend_future, 2)} as a forecast. The autoregression gains "
        f"{words.signed(own_gap, 2)} and {words.signed(own_future, 2)}."
    )
    return View(panels, sentence, gains | {"y": y})
