"""Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry, 2024)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks
from occam.exact.quadrature import log_sum_exp


def psis(log_ratios: ArrayLike) -> tuple[Array, float]:
    """Smoothed, normalised log weights, and the tail's shape k, for independent draws.

    To leave out one point, the log ratios are minus its log likelihood. If the tail is too
    degenerate to fit, the weights are left as they are and k is infinite.

    Parameters
    ----------
    log_ratios : array_like
        The log of each draw's importance ratio, up to a constant. At least 25.

    Returns
    -------
    log_weights : ndarray
        Their exponentials sum to one.
    k : float
        Compare it with `pareto_k_limit`.

    References
    ----------
    Vehtari, A., Simpson, D., Gelman, A., Yao, Y. and Gabry, J. (2024). Pareto smoothed importance
    sampling. Journal of Machine Learning Research 25(72), 1–58.

    Zhang, J. and Stephens, M. A. (2009). A new and efficient estimation method for the generalized
    Pareto distribution. Technometrics 51, 316–325.

    Examples
    --------
    >>> log_weights, k = psis(np.linspace(0, 1, 1000))
    >>> round(float(np.exp(log_weights).sum()), 6), bool(k < 0.5)
    (1.0, True)
    """
    log_weights = checks.vector("log_ratios", log_ratios)
    draws = len(log_weights)
    if draws < 25:
        raise ValueError(f"log_ratios must hold at least 25 draws, not {draws}.")
    log_weights -= log_weights.max()

    size = int(min(draws / 5, 3 * draws**0.5))
    order = np.argsort(log_weights)
    tail, cutoff = order[-size:], np.exp(log_weights[order[-size - 1]])
    if cutoff == 1:  # The largest weights are all equal, so there is no tail at all.
        return log_weights - log_sum_exp(log_weights), -np.inf
    k, scale = fit_pareto(np.exp(log_weights[tail]) - cutoff)
    if np.isfinite(k):
        levels = (np.arange(size) + 0.5) / size
        quantiles = cutoff + scale * np.expm1(-k * np.log1p(-levels)) / k
        log_weights[tail] = np.log(np.minimum(quantiles, 1))
    return log_weights - log_sum_exp(log_weights), k


def fit_pareto(excess: Array) -> tuple[float, float]:
    """Shape and scale of a generalised Pareto distribution for sorted, positive values.

    Zhang and Stephens (2009): given the ratio shape / scale, the best shape is an average, so
    only that ratio needs a search, and a likelihood-weighted mean over a small grid will do.
    """
    n, quartile = len(excess), excess[int(len(excess) / 4 - 0.5)]
    if quartile <= max(excess[0], 1e-290):
        return np.inf, np.inf
    size = 30 + int(n**0.5)
    ratios = (np.sqrt(size / (np.arange(size) + 0.5)) - 1) / (3 * quartile) - 1 / excess[-1]
    shapes = np.log1p(ratios[:, None] * excess).mean(axis=1)
    log_likelihood = n * (np.log(ratios / shapes) - shapes - 1)
    ratio = ratios @ np.exp(log_likelihood - log_sum_exp(log_likelihood))
    shape = np.log1p(ratio * excess).mean()
    # A prior worth ten values pulls the shape toward 0.5.
    return float((n * shape + 10 * 0.5) / (n + 10)), float(shape / ratio)


def pareto_k_limit(draws: int) -> float:
    """The largest k at which this many draws give a reliable estimate.

    Parameters
    ----------
    draws : int
        How many there are.

    Returns
    -------
    float
        At most 0.7.

    References
    ----------
    Vehtari, A., Simpson, D., Gelman, A., Yao, Y. and Gabry, J. (2024). Pareto smoothed importance
    sampling. Journal of Machine Learning Research 25(72), 1–58.

    Examples
    --------
    >>> round(pareto_k_limit(250), 2), pareto_k_limit(4000)
    (0.58, 0.7)
    """
    return min(1 - 1 / math.log10(draws), 0.7)
