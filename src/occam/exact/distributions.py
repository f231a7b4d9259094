"""Beta, Student-t and normal distributions, accurate for parameters from 1e-6 to 1e15.

The Beta distribution is handled on the logit scale u = log(θ / (1 − θ)), where its density is
smooth, has one mode, at log(a / b), and never blows up.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact.quadrature import integrate

LOG_TWO_PI = math.log(2 * math.pi)
NEAR_THE_MODE = 30  # In logits. Within it `expm1` keeps the digits; beyond it, it could overflow.
STIRLING_FROM = 30  # From here four terms of Stirling's series are exact in floats.
TAIL_START = -3.6  # The substitution's distance there is exp(−40) scales, which is nothing.
TAIL_SCALES = 150  # The density is negligible this far out, or further if a or b is below 1.
TAIL_NODES = 57  # A step of about 0.15, at which the first lattice usually suffices.


def normal_log_density(residual: Array | float, variance: Array | float) -> Array:
    """Log density of Normal(0, variance) at `residual`.

    Parameters
    ----------
    residual : float or ndarray
        The distance from the mean.
    variance : float or ndarray
        The square of the standard deviation.

    Returns
    -------
    ndarray
        The two broadcast together.

    Examples
    --------
    >>> round(float(normal_log_density(0, 1)), 3)
    -0.919
    """
    return -0.5 * (LOG_TWO_PI + np.log(variance) + np.square(residual) / variance)


def normal_cdf(z: ArrayLike) -> Array:
    """The probability that a standard normal variable is below z."""
    return 0.5 * np.vectorize(math.erfc, otypes=[float])(-np.asarray(z) / math.sqrt(2))


def log_sigmoid(logit: Array | float) -> Array:
    """log θ, given the logit of θ."""
    return -np.logaddexp(0, -logit)


def logit_beta_log_density(logit: Array | float, a: float, b: float) -> Array:
    """Log density of the logit of θ ~ Beta(a, b).

    It is the log density at the mode, minus (a + b) times the Kullback–Leibler divergence of a coin
    of bias θ from one of bias a / (a + b). Written so, no two huge terms cancel.
    """
    stirling = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    at_mode = 0.5 * (math.log(a * (b / (a + b))) - LOG_TWO_PI) + stirling
    return at_mode - (a + b) * _coin_divergence(logit - math.log(a / b), a, b)


def _coin_divergence(from_mode: Array | float, a: float, b: float) -> Array:
    """log(q exp(−p d) + p exp(q d)), with p = a / (a + b) = 1 − q, at each distance d."""
    p, q = a / (a + b), b / (a + b)
    near = np.clip(from_mode, -NEAR_THE_MODE, NEAR_THE_MODE)
    divergence = np.log1p(q * np.expm1(-p * near) + p * np.expm1(q * near))
    if np.all(near == from_mode):
        return divergence
    far = np.logaddexp(-math.log1p(a / b) - p * from_mode, -math.log1p(b / a) + q * from_mode)
    return np.where(near == from_mode, divergence, far)


def _stirling_error(z: float) -> float:
    """What Stirling's formula lacks of log Γ(z)."""
    if z < STIRLING_FROM:
        return math.lgamma(z) - (z - 0.5) * math.log(z) + z - 0.5 * LOG_TWO_PI
    return 1 / (12 * z) - 1 / (360 * z**3) + 1 / (1260 * z**5) - 1 / (1680 * z**7)


def beta_density(theta: Array, a: float, b: float) -> Array:
    """Density of Beta(a, b), for θ strictly between 0 and 1.

    Parameters
    ----------
    theta : ndarray
        Where to evaluate it.
    a, b : float
        Its shapes.

    Returns
    -------
    ndarray
        The density at each.

    Examples
    --------
    >>> beta_density(np.array([0.5]), 2, 2).round(6)
    array([1.5])
    """
    logit = np.log(theta) - np.log1p(-theta)
    return np.exp(logit_beta_log_density(logit, a, b)) / (theta * (1 - theta))


def logit_beta_log_tail(logit: Array, a: float, b: float) -> Array:
    """Log probability that the logit of θ ~ Beta(a, b) exceeds each given value.

    The tail on the far side from the mode is integrated, with the double-exponential substitution
    distance = scale × exp(v − exp(−v)).
    """
    outward = np.where(logit >= math.log(a / b), 1.0, -1.0)[:, None]
    slope = a * np.exp(log_sigmoid(-logit)) - b * np.exp(log_sigmoid(logit))
    scale = 1 / (1 + np.abs(slope) + math.sqrt(a * b / (a + b)))[:, None]

    def log_integrand(v: Array) -> Array:
        log_distance = v - np.exp(-v)
        log_jacobian = np.log(scale) + (log_distance + np.log1p(np.exp(-v)))
        at = logit[:, None] + outward * scale * np.exp(log_distance)
        return logit_beta_log_density(at, a, b) + log_jacobian

    highest = math.log(TAIL_SCALES / min(a, b, 1))
    log_tail = integrate(log_integrand, TAIL_START, highest, TAIL_NODES).log_integral
    return np.where(outward[:, 0] > 0, log_tail, np.log1p(-np.exp(log_tail)))


def student_log_tail(t: Array, dof: float) -> Array:
    """Log probability that a Student-t variable exceeds each t: a symmetric Beta in disguise.

    Parameters
    ----------
    t : ndarray
        Where to evaluate it.
    dof : float
        The degrees of freedom.

    Returns
    -------
    ndarray
        The log of each upper tail.

    Examples
    --------
    >>> np.exp(student_log_tail(np.ones(1), 1)).round(6)
    array([0.25])
    """
    return logit_beta_log_tail(2 * np.arcsinh(t / math.sqrt(dof)), dof / 2, dof / 2)


def f_log_tail(ratio: float, dof_above: int, dof_below: int) -> float:
    """Log probability that a ratio of two independent mean squares exceeds this one."""
    logit = np.log([np.clip(ratio * dof_above / dof_below, 1e-300, 1e300)])
    return float(logit_beta_log_tail(logit, dof_above / 2, dof_below / 2)[0])


def student_density(t: Array, dof: float) -> Array:
    """Density of the standard Student-t distribution.

    Parameters
    ----------
    t : ndarray
        Where to evaluate it.
    dof : float
        The degrees of freedom.

    Returns
    -------
    ndarray
        The density at each.

    Examples
    --------
    >>> (np.pi * student_density(np.zeros(1), 1)).round(6)
    array([1.])
    """
    logit = 2 * np.arcsinh(t / math.sqrt(dof))
    return np.exp(logit_beta_log_density(logit, dof / 2, dof / 2)) * 2 / np.sqrt(dof + t**2)
