"""Chapter 15: counts that vary more than a Poisson allows, checked and scored exactly."""

import numpy as np
from numpy.typing import NDArray

from occam import colours
from occam.exact.distributions import normal_log_density
from occam.exact.quadrature import log_sum_exp
from occam.explorers import Array, Axis, Bars, Line, Panel, Rule, Slider, View, explorer
from occam.figures import words
from occam.figures.charts import categories

type Counts = NDArray[np.int64]

MEAN, SHOWN, REPLICATES = 6, 30, 200
COLOURS = {"Poisson": colours.BLUE, "negative binomial": colours.RED}
LOG_ALPHA = np.linspace(-2, 5, 36)
EDGES = np.geomspace(0.2, 20, 37)  # Of the bins for variance / mean.


def log_poisson(most: int, mean: Array) -> Array:
    """log P(0), …, log P(most) down the rows. Each is the one before, times mean / count."""
    counts = np.arange(1, most + 1)[:, None]
    return np.cumsum(np.vstack([-mean, np.log(mean) - np.log(counts)]), axis=0)


def log_negative_binomial(most: int, mean: Array, alpha: Array) -> Array:
    """The same, where the step is (count − 1 + alpha) / count × mean / (mean + alpha)."""
    counts = np.arange(1, most + 1)[:, None]
    steps = np.log((counts - 1 + alpha) / counts * (mean / (mean + alpha)))
    return np.cumsum(np.vstack([-alpha * np.log1p(mean / alpha), steps]), axis=0)


def score(y: Counts, log_chances: Array, log_prior: Array) -> tuple[Array, float, float]:
    """The posterior on a grid, the log evidence and the elpd."""
    values, times = np.unique(y, return_counts=True)
    log_joint = times @ log_chances[values] + log_prior
    log_evidence = float(log_sum_exp(log_joint))
    without = log_sum_exp(log_joint - log_chances[values])
    return np.exp(log_joint - log_evidence), log_evidence, float(times @ (log_evidence - without))


def dispersion(counts: Counts) -> Array:
    """Variance over mean, along the last axis."""
    return counts.var(axis=-1, ddof=1) / np.maximum(counts.mean(axis=-1), 1e-9)


@explorer(
    "Too spread out for a Poisson?",
    ratio=Slider("True variance / mean", [1, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4, 6], 3),
    plots=Slider("Plots counted", [10, 15, 20, 30, 50, 72, 100, 150], 30),
    data_set=Slider("Fresh data set", range(1, 31), 1),
)
def overdispersion(ratio: float, plots: int, data_set: int) -> View:
    random, extra = np.random.default_rng(data_set), ratio - 1
    y = random.poisson(random.gamma(MEAN / extra, extra, plots) if extra else np.full(plots, MEAN))
    most, observed = max(int(y.max()), SHOWN), float(dispersion(y))

    # The chapter's priors. Each grid for the log mean spans 7 standard errors either way.
    steps = np.linspace(-7, 7, 29) / np.sqrt(y.sum())
    narrow, wide = (np.log(y.mean()) + steps * np.sqrt(each) for each in (1, max(observed, 1.5)))
    log_mean, log_alpha = (each.ravel() for each in np.meshgrid(wide, LOG_ALPHA))
    alpha, cell = np.exp(log_alpha), (wide[1] - wide[0]) * (LOG_ALPHA[1] - LOG_ALPHA[0])
    plain = log_poisson(most, np.exp(narrow))
    spread = log_negative_binomial(most, np.exp(log_mean), alpha)
    plain_prior = normal_log_density(narrow - 2, 1) + np.log(narrow[1] - narrow[0])
    spread_prior = normal_log_density(log_mean - 2, 1) + np.log(0.1 * alpha * cell) - 0.1 * alpha
    plain_posterior, *plain_scores = score(y, plain, plain_prior)
    spread_posterior, *spread_scores = score(y, spread, spread_prior)
    log_factor, lead = np.subtract(spread_scores, plain_scores)

    # Replicated data sets: a draw from the posterior for each, and then its counts.
    plain_rates = np.exp(random.choice(narrow, (REPLICATES, 1), p=plain_posterior))
    at = random.choice(len(alpha), (REPLICATES, 1), p=spread_posterior)
    spread_rates = random.gamma(alpha[at], np.exp(log_mean[at]) / alpha[at], (REPLICATES, plots))
    replicated = [
        dispersion(random.poisson(rates, (REPLICATES, plots)))
        for rates in (plain_rates, spread_rates)
    ]
    reached = [float(np.mean(each >= observed)) for each in replicated]

    counts, middles = np.arange(SHOWN + 1), np.sqrt(EDGES[1:] * EDGES[:-1])
    predicted = np.exp(plain[counts]) @ plain_posterior, np.exp(spread[counts]) @ spread_posterior
    fits = [
        Line(counts, chances, colour=colour, label=name)
        for (name, colour), chances in zip(COLOURS.items(), predicted, strict=True)
    ]
    checks = [
        Line(middles, np.histogram(each, EDGES)[0] / REPLICATES, colour=colour)
        for colour, each in zip(COLOURS.values(), replicated, strict=True)
    ]
    values, times = np.unique(y, return_counts=True)
    leads = [log_factor, lead]
    winners = [colours.RED if each > 0 else colours.BLUE for each in leads]
    panels = [
        Panel(
            "The counts, and each prediction",
            Axis("Count", -1, SHOWN + 1),
            Axis("Share of plots", 0, 0.42),
            [Bars(values, times / plots, opacity=0.25, label="data"), *fits],
        ),
        Panel(
            "Replicated data sets",
            Axis("Variance / mean", 0.2, 20, log=True),
            Axis("Share of replicates", 0, 0.5),
            [*checks, Rule(x=observed, label="the real data")],
        ),
        Panel(
            "Negative binomial minus Poisson",
            categories("Score", ["log evidence", "elpd"]),
            Axis("Difference", -20, 1000, signed_log=True),
            [Bars([0, 1], leads, colours=winners, texts=list(map(words.signed, leads)))],
        ),
    ]
    sentence = (
        f"The counts have a variance of {observed:.1f} times their mean. Of {REPLICATES} "
        f"replicates, {reached[0]:.0%} reach that under the Poisson and {reached[1]:.0%} under "
        "the negative binomial. The evidence favours "
        f"{words.favours(log_factor, 'the negative binomial', 'the Poisson')}."
    )
    return View(panels, sentence, {"log B": log_factor, "elpd": lead, "reached": reached, "y": y})
