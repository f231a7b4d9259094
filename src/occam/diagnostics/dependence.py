"""Measures of whether values that are taken to be independent go together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.exact.distributions import f_log_tail

TIGHT = 5  # Gaps between clusters of x are at least this many times the clusters' width.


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


def replicates(x: Array) -> NDArray[np.intp]:
    """A number for each row, shared by rows at the same x, or in the same tight cluster."""
    distinct, place = np.unique(x, return_inverse=True)
    gaps = np.diff(distinct)
    ranked = np.sort(gaps)[::-1][: len(x) // 2]
    # Clusters show as a cliff in the ranked gaps, with every cluster narrower than any gap above.
    for cut in np.flatnonzero(ranked[:-1] > TIGHT * ranked[1:])[::-1]:
        cluster = np.append(0, np.cumsum(gaps >= ranked[cut]))
        widths = np.bincount(cluster[1:], np.where(gaps < ranked[cut], gaps, 0))
        if cut > 0 and TIGHT * widths.max() < ranked[cut] and len(distinct) > len(x) / 2:
            return cluster[place]
    return place if len(distinct) <= 0.75 * len(x) else np.arange(len(x))


def row_effect_log_p(table: Array) -> float:
    """The F test of whether a table's rows differ, beyond what its columns do."""
    table = (table - table.mean(axis=0)) / np.ptp(table)
    (rows, columns), means = table.shape, table.mean(axis=1, keepdims=True)
    within = max(np.sum((table - means) ** 2), 1e-300) / (columns - 1)
    return f_log_tail(columns * np.sum(means**2) / within, rows - 1, (rows - 1) * (columns - 1))
