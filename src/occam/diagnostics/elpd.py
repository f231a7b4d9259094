"""The difference between two models' leave-one-out scores."""

import math

from occam.arrays import Array


def elpd_difference(first: Array, second: Array) -> tuple[float, float]:
    """The difference of two totals, and its standard error, paired point by point."""
    difference = first - second
    return float(difference.sum()), math.sqrt(len(difference) * difference.var())
