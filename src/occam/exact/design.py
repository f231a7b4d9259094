"""A design matrix, seen along its singular directions, where regression needs no algebra.

In direction k the data are one number, the signal, which is Normal(0, signal_sdₖ² + noise²). In all
other directions they are pure noise. Leading axes count data sets, or designs.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.exact.distributions import LOG_TWO_PI


@dataclass(frozen=True)
class Design:
    """The matrix `orthonormal @ left @ diag(singular) @ right`, with a row for each point."""

    orthonormal: Array
    left: Array
    singular: Array
    right: Array

    @classmethod
    def of(cls, matrix: Array) -> Self:
        """By a plain SVD, which suits a matrix whose columns are far from parallel."""
        directions, singular, right = np.linalg.svd(matrix, full_matrices=False)
        return cls(directions, np.eye(singular.shape[-1]), singular, right)

    @cached_property
    def directions(self) -> Array:
        """The left singular vectors, as columns."""
        return self.orthonormal @ self.left

    def signal(self, y: Array) -> Array:
        """The data's coordinate along each direction. `y` has a row for each data set."""
        return y @ self.directions

    def fitted(self, signal: Array) -> Array:
        """The values at the points that have these coordinates."""
        return signal @ self.directions.swapaxes(-1, -2)

    def leverages(self, shrinkage: Array) -> Array:
        """How far each fitted value follows its own point, in a fit that shrinks the signal."""
        return self.directions**2 @ shrinkage


def shrinkage_factors(signal_sd: Array, variance: Array | float) -> Array:
    """The share of each direction's signal that the posterior mean retains.

    Parameters
    ----------
    signal_sd : ndarray
        The prior's standard deviation times each singular value of the design.
    variance : float or ndarray
        Of the noise.

    Returns
    -------
    ndarray
        Each from 0 to 1. Their sum is the effective number of parameters.

    References
    ----------
    MacKay, D. J. C. (1992). Bayesian interpolation. Neural Computation 4, 415–447.

    Examples
    --------
    >>> shrinkage_factors(np.array([3.0, 1.0]), 1)
    array([0.9, 0.5])
    """
    return signal_sd**2 / (signal_sd**2 + variance)


def log_evidence_given(
    variance: Array, signal: Array, signal_sd: Array, rss: Array | float, n: NDArray[Any] | int
) -> Array:
    """log p(y | noise variance). The signal's last axis counts directions; others broadcast.

    Parameters
    ----------
    variance : ndarray
        Of the noise.
    signal, signal_sd : ndarray
        The data along each direction of a `Design`, and what the prior expects of that.
    rss : float or ndarray
        The sum of squares in all other directions.
    n : int or ndarray
        The number of points.

    Returns
    -------
    ndarray
        One value for each variance.

    References
    ----------
    MacKay, D. J. C. (1992). Bayesian interpolation. Neural Computation 4, 415–447.

    Examples
    --------
    >>> log_evidence_given(np.ones(1), np.zeros(1), np.ones(1), 0, 1).round(3)  # Normal(0, √2)
    array([-1.266])
    """
    total = variance[..., None] + signal_sd**2
    along = (np.log(total) + signal**2 / total).sum(axis=-1)
    across = (n - signal.shape[-1]) * np.log(variance) + rss / variance
    return -0.5 * (n * LOG_TWO_PI + along + across)
