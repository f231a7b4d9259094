"""Tests of whether a polynomial misses something. None of them uses a prior.

`weights` are one over the error bars, or all ones.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.exact.basis import Basis
from occam.exact.distributions import f_log_tail
from occam.exact.linear import rounding_error

KNOWN = 10**9  # The degrees of freedom of a variance that is known.
TIGHT = 5  # Gaps between clusters of x are at least this many times the clusters' width.


def chi_squared_z(value: float, dof: int) -> float:
    """A χ² value in standard errors. Its cube root is very nearly normal (Wilson and Hilferty)."""
    return ((value / dof) ** (1 / 3) - 1 + 2 / (9 * dof)) / (2 / (9 * dof)) ** 0.5


def further_terms(
    x: Array, y: Array, weights: Array, degree: int, noise_is_known: bool
) -> Iterator[tuple[int, float, float]]:
    """The degree, |t| and log p of the next two terms, by any error bars and by the scatter."""
    coordinates, residuals = _project(x, y, weights, degree + 2)
    rss, dof = float(residuals @ residuals), len(residuals) - len(coordinates)
    noises = [(1.0, KNOWN)] if noise_is_known else []
    if dof and math.sqrt(rss / dof) > 100 * rounding_error(weights * y):
        noises.append((rss / dof, dof))
    for higher in range(degree + 1, len(coordinates)):
        for variance, noise_dof in noises:
            ratio = coordinates[higher] ** 2 / variance
            yield higher, math.sqrt(ratio), f_log_tail(ratio, 1, noise_dof)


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


def lack_of_fit_log_p(
    residuals: Array, weights: Array, place: NDArray[np.intp], degree: int, noise_is_known: bool
) -> float:
    """The F test of the replicates' mean residuals against their pure error."""
    precision, rss = np.bincount(place, weights**2), float(np.sum((weights * residuals) ** 2))
    between = float((np.bincount(place, weights**2 * residuals) ** 2 / precision).sum())
    between_dof, within_dof = len(precision) - degree - 1, len(place) - len(precision)
    pure_error = max(rss - between, 1e-12 * rss) / within_dof
    variance, dof = (1.0, KNOWN) if noise_is_known else (pure_error, within_dof)
    return f_log_tail(between / between_dof / variance, between_dof, dof)


def top_term_log_p(
    x: Array, y: Array, weights: Array, place: NDArray[np.intp], degree: int
) -> float:
    """The F test of a polynomial's highest term, in a fit to the replicates' means alone."""
    precision = np.bincount(place, weights**2)
    x, y = (np.bincount(place, weights**2 * (v - v.mean())) / precision for v in (x, y))
    coordinates, residuals = _project(x, y, np.ones(len(x)), degree)
    dof = len(x) - degree - 1
    return f_log_tail(coordinates[-1] ** 2 * dof / max(residuals @ residuals, 1e-200), 1, dof)


def _project(x: Array, y: Array, weights: Array, degree: int) -> tuple[Array, Array]:
    x, y = (v - np.average(v, weights=(weights / weights.max()) ** 2) for v in (x, y))
    return Basis.build(x / np.ptp(x), weights, degree).project(y)
