"""Measures of whether values that are taken to be independent go together."""

from collections.abc import Sequence

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import f_log_tail


def autocorrelation(series: Sequence[Array], smooth: float = 1, lag: int = 1) -> float:
    """The correlation of residuals so many rows apart, in some series, corrected for bias.

    Each had `smooth` slowly varying terms fitted to it, counting its mean.
    """
    largest = max(np.abs(each).max() for each in series) or 1
    series = [(each - each.mean()) / largest for each in series]
    rho = sum(each[lag:] @ each[:-lag] for each in series) / (sum(e @ e for e in series) or 1)
    return float(rho + len(series) * (smooth + (smooth + 2) * rho) / sum(map(len, series)))


def is_sorted(values: Array) -> bool:
    """Whether nine steps in ten go one way, as they do in a table sorted within a few groups."""
    steps = np.sign(np.diff(values))
    return bool(abs(steps.sum()) >= 0.8 * np.abs(steps).sum())


def row_effect_log_p(table: Array) -> float:
    """The F test of whether a table's rows differ, beyond what its columns do."""
    table = (table - table.mean(axis=0)) / np.ptp(table)
    (rows, columns), means = table.shape, table.mean(axis=1, keepdims=True)
    within = max(np.sum((table - means) ** 2), 1e-300) / (columns - 1)
    return f_log_tail(columns * np.sum(means**2) / within, rows - 1, (rows - 1) * (columns - 1))
