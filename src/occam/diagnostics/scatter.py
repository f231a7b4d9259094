"""Measures of whether the scatter is even, and as large as the model says."""

import math

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import f_log_tail


def chi_squared_z(value: float, dof: int) -> float:
    """A χ² value in standard errors. Its cube root is very nearly normal (Wilson and Hilferty)."""
    return ((value / dof) ** (1 / 3) - 1 + 2 / (9 * dof)) / (2 / (9 * dof)) ** 0.5


def spearman_z(ordered_residuals: Array) -> float:
    """The rank correlation of the residuals' sizes with their order, in standard errors."""
    ranks = np.abs(ordered_residuals).argsort(kind="stable").argsort()
    return float(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1] * np.sqrt(len(ranks)))


def fitted_sd(ordered_residuals: Array) -> Array:
    """A standard deviation for each: a parabola through the residuals' sizes, kept above zero."""
    sizes, place = np.abs(ordered_residuals), np.linspace(-1, 1, len(ordered_residuals))
    smooth = np.polyval(np.polyfit(place, sizes / sizes.mean(), 2), place)
    return math.sqrt(math.pi / 2) * sizes.mean() * np.maximum(smooth, 0.25)


def variance_ratio_test(samples: list[Array]) -> tuple[float, float]:
    """The largest standard deviation over the smallest, and its log p among all the pairs."""
    narrow, *_, wide = sorted(samples, key=lambda sample: sample.std(ddof=1))
    ratio = float(wide.std(ddof=1) / narrow.std(ddof=1))
    log_p = f_log_tail(ratio**2, len(wide) - 1, len(narrow) - 1)
    return ratio, log_p + math.log(2 * math.comb(len(samples), 2))


def pearson_chi_squared(successes: Array, trials: Array) -> float:
    """Of some batches of trials, against one rate for all."""
    rate = (successes.sum() + 0.5) / (trials.sum() + 1)
    expected = np.maximum(trials * rate * (1 - rate), 0.2)
    return float(np.sum((successes - trials * rate) ** 2 / expected))
