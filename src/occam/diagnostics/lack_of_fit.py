"""Measures of whether a curve misses by more than it should."""

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array

TIGHT = 5  # Gaps between clusters of x are at least this many times the clusters' width.


def chi_squared_z(value: float, dof: int) -> float:
    """A χ² value in standard errors. Its cube root is very nearly normal (Wilson and Hilferty)."""
    return ((value / dof) ** (1 / 3) - 1 + 2 / (9 * dof)) / (2 / (9 * dof)) ** 0.5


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
