"""Tests of whether values that are taken to be independent go together."""

import math

import numpy as np

from occam.arrays import Array
from occam.diagnostics.lack_of_fit import chi_squared_z
from occam.exact.distributions import student_log_tail

STRETCHES = 20


def serial_dependence_z(ordered_residuals: Array, degree: int) -> float:
    """How alike neighbours are, or how far whole stretches lie off a curve, whichever is more.

    The residuals are in units of their standard deviation, and the result in standard errors.
    """
    n = len(ordered_residuals)
    stretches = np.array_split(ordered_residuals, min(n, STRETCHES))
    between = sum(stretch.sum() ** 2 / len(stretch) for stretch in stretches)
    lag_one = ordered_residuals[1:] @ ordered_residuals[:-1] / np.sqrt(n)
    return float(max(lag_one, chi_squared_z(between, max(len(stretches) - degree // 2, 1))))


def correlation_test(first: Array, second: Array) -> tuple[float, float]:
    """Pearson's correlation, and its two-sided log p."""
    r, dof = np.corrcoef(first / np.ptp(first), second / np.ptp(second))[0, 1], len(first) - 2
    t = abs(r) * math.sqrt(dof / max(1 - r**2, 1e-15))
    return float(r), math.log(2) + float(student_log_tail(np.array([t]), dof)[0])
