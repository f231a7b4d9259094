"""Distances by the median and the MAD, with which wild values cannot hide each other."""

import numpy as np

from occam.arrays import Array

MAD_TO_SD = 1.4826


def robust_sd(values: Array) -> float:
    """The MAD, as a normal's standard deviation.

    If most values are equal it is that of the others, unless they are too few to be a kind.
    """
    distances = np.abs(values - np.median(values))
    others = distances[distances > 0]
    if len(others) <= min(3, 0.15 * len(values)):
        return 0.0
    return MAD_TO_SD * float(np.median(distances) or np.median(others))


def robust_z(values: Array, least_sd: float = 0) -> Array:
    """Each value's distance from the median, in robust standard deviations."""
    distances = np.abs(values - np.median(values))
    return distances / (max(robust_sd(values), least_sd) or 1e-12 * distances.max() or 1)


def is_dilution_series(values: Array) -> bool:
    """Whether the values rise in steps of a like ratio, so that the largest is no stray."""
    steps = np.diff(np.log(np.unique(values[values > 0])))
    return bool(values.min() >= 0 and len(steps) > 2 and steps.max() < 3 * np.median(steps))
