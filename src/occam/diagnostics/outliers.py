"""The outlier test: the largest studentised residual, with Bonferroni's correction."""

import math
from typing import NamedTuple

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import student_log_tail

FEWEST_DOF = 3  # With fewer points than this beyond the coefficients, residuals show nothing.


class Outlier(NamedTuple):
    """The point that the others predict worst, and how seldom the worst of so many is that bad."""

    row: int
    log_p: float


def outlier_test(residuals: Array, leverages: Array, residual_dof: int) -> Outlier:
    """In a least-squares fit."""
    explained, rss = residuals**2 / np.maximum(1 - leverages, 1e-9), residuals @ residuals
    worst, dof = int(explained.argmax()), residual_dof - 1
    if residual_dof < FEWEST_DOF:
        return Outlier(worst, 0.0)
    t = np.sqrt(dof * explained[worst] / max(rss - explained[worst], 1e-15 * rss))
    return Outlier(worst, math.log(2 * len(residuals)) + student_log_tail(np.array([t]), dof)[0])


def sample_outlier_test(sample: Array) -> Outlier:
    """Among values with one mean, where it is Grubbs's test."""
    n = len(sample)
    return outlier_test((sample - sample.mean()) / np.ptp(sample), np.full(n, 1 / n), n - 1)
