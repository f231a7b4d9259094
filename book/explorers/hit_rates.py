"""Chapter 6: how often each criterion finds the true degree, over many data sets."""

from functools import lru_cache

import numpy as np

from occam import colours
from occam.exact.criteria import aic, bic
from occam.exact.design import Design, log_evidence_given, shrinkage_factors
from occam.exact.distributions import LOG_TWO_PI
from occam.explorers import (
    INK,
    Array,
    Axis,
    Bars,
    Line,
    Mark,
    Panel,
    Rule,
    Slider,
    View,
    explorer,
    steps,
)
from occam.figures import words
from occam.figures.charts import categories

from ._examples import wave

SIZES, DEGREES, REPEATS, PRIOR_SD = [10, 20, 40, 80, 160, 320], range(7), 200, 2
CRITERIA = {"evidence": INK, "BIC": colours.BLUE, "LOO": colours.GREEN, "AIC": colours.AMBER}
ERRORS = np.random.default_rng(0).normal(size=(max(SIZES), REPEATS)).T.copy()


def scores(x: Array, ys: Array, noise: float) -> Array:
    """Each criterion, for each degree and each row of `ys`, up to a constant. Higher is better.

    The noise is known and x is shared, so the hat matrices are too, and all rows go at once.
    """
    ys, n, table = ys / noise, len(x), []
    powers, total = np.vander(x, len(DEGREES), increasing=True), (ys**2).sum(axis=1)
    for degree in DEGREES:
        # Along the design's singular directions, a regression is a set of separate means.
        design = Design.of(powers[:, : degree + 1])
        signal, signal_sd = design.signal(ys), PRIOR_SD * design.singular / noise
        rss = total - (signal**2).sum(axis=1)
        evidence = log_evidence_given(np.ones(1), signal, signal_sd, rss, n) + n * LOG_TWO_PI / 2

        shrinkage = shrinkage_factors(signal_sd, 1)
        precision = 1 - design.leverages(shrinkage)  # Of each point, given the others.
        residuals = ys - design.fitted(shrinkage * signal)
        loo = 0.5 * (
            np.log(precision).sum() - np.square(residuals, out=residuals) @ (1 / precision)
        )
        best_fit = -rss / 2
        table.append(
            [evidence, -bic(best_fit, degree + 1, n) / 2, loo, -aic(best_fit, degree + 1) / 2]
        )
    return np.array(table)


@lru_cache(maxsize=1)
def _choices(noise: float, true_degree: int) -> Array:
    """The degree chosen, by sample size, criterion and data set."""
    grids = [np.linspace(-2, 2, size) for size in SIZES]
    samples = [wave(true_degree)(x) + noise * ERRORS[:, : len(x)] for x in grids]
    return np.array(
        [scores(x, ys, noise).argmax(axis=0) for x, ys in zip(grids, samples, strict=True)]
    )


@explorer(
    "Who finds the true degree?",
    points=Slider("Data points", SIZES, 80),
    noise=Slider("Noise", steps(0.5, 6, 0.5), 2),
    true_degree=Slider("True degree", range(1, 6), 3),
)
def hit_rates(points: int, noise: float, true_degree: int) -> View:
    # −1 for a choice that is too simple, 0 for the truth, and 1 for one too complex.
    misses = np.sign(_choices(noise, true_degree) - true_degree)
    hits, now = (misses == 0).mean(axis=2), SIZES.index(points)
    share = Axis(f"Share of {REPEATS} data sets", 0, 1.02)
    curves: list[Mark] = [Rule(x=points)]
    for (name, colour), rates in zip(CRITERIA.items(), hits.T, strict=True):
        curves.append(Line(SIZES, rates, dashed=name in ("AIC", "BIC"), colour=colour, label=name))
    bars, base = [], np.zeros(len(CRITERIA))
    for sign, label, colour in (
        (0, "right", colours.GREY),
        (-1, "too simple", colours.LESS),
        (1, "too complex", colours.RED),
    ):
        top = base + (misses[now] == sign).mean(axis=1)
        bars.append(Bars(range(len(CRITERIA)), top, base, colour=colour, label=label))
        base = top
    sizes = Axis("Data points", 9, 350, log=True, ticks={size: str(size) for size in SIZES})
    panels = [
        Panel("Right choices as the data grow", sizes, share, curves),
        Panel(f"The choices at {points} points", categories("Criterion", CRITERIA), share, bars),
    ]
    rates = dict(zip(CRITERIA, hits[now].tolist(), strict=True))
    listed = ", ".join(f"{name} {rate:.0%}" for name, rate in rates.items())
    return View(
        panels,
        f"How often {points} points reveal the {words.polynomial(true_degree)}: {listed}.",
        rates,
    )
