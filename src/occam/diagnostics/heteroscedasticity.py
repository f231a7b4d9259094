"""Tests of whether the scatter is the same throughout."""

import math

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import f_log_tail


def spearman_z(ordered_residuals: Array) -> float:
    """The rank correlation of the residuals' sizes with their order, in standard errors."""
    ranks = np.abs(ordered_residuals).argsort(kind="stable").argsort()
    return float(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1] * np.sqrt(len(ranks)))


def glejser_log_p(residuals: Array, columns: Array) -> float:
    """The F test of regressing the residuals' sizes on some centred columns."""
    sizes = np.abs(residuals) - np.abs(residuals).mean()
    explained = float(np.sum((sizes @ np.linalg.qr(columns).Q) ** 2))
    width, dof = columns.shape[1], len(sizes) - 1 - columns.shape[1]
    return f_log_tail(explained / width / (max(sizes @ sizes - explained, 1e-15) / dof), width, dof)


def variance_ratio_test(samples: list[Array]) -> tuple[float, float]:
    """The largest standard deviation over the smallest, and its log p among all the pairs."""
    narrow, *_, wide = sorted(samples, key=lambda sample: sample.std(ddof=1))
    ratio = float(wide.std(ddof=1) / narrow.std(ddof=1))
    log_p = f_log_tail(ratio**2, len(wide) - 1, len(narrow) - 1)
    return ratio, log_p + math.log(2 * math.comb(len(samples), 2))
