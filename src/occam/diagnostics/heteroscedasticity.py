"""Tests of whether the scatter is the same throughout."""

import math

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import f_log_tail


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
