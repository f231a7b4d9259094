"""The one integral behind the default Bayes factors of t-tests, ANOVA and regression.

Along each direction of a centred design, the data's sum of squares has mean σ² without an effect,
and σ² (1 + g × size) with one. g is InverseGamma(½, scale²/2), which makes the effect a Cauchy.
"""

import math
from collections.abc import Callable

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import LOG_TWO_PI, log_sigmoid
from occam.exact.quadrature import Grid, integrate

# How far log g may lie beyond its rough limits. Below, the prior is a double-exponential wall.
# Above, the integrand falls at least as fast as 1/g.
BELOW_WALL, ABOVE_SLOPE = 8, 45


def over_g(
    ratios: Array,
    sizes: Array,
    dof: float,
    scale: float,
    *,
    repeats: int = 1,
    log_weight: Callable[[Array], Array] | None = None,
) -> Grid:
    """The posterior of log(g / scale²). Its integral is the Bayes factor over "no effect".

    Parameters
    ----------
    ratios : ndarray
        The sum of squares along each direction, over the residual one. Leading axes count models.
    sizes : ndarray
        The eigenvalue of XᵀX for each direction.
    dof : float
        The number of observations, less the means that "no effect" fits.
    repeats : int
        How many directions each of `sizes` stands for. `ratios` then holds their totals.
    log_weight : callable, optional
        A further factor, given the explained sum of squares over the unexplained at each g.
    scale : float
        Of the Cauchy prior.

    Returns
    -------
    Grid
        Its `log_integral` is the log Bayes factor, and its `nodes` and `weights` the posterior.

    References
    ----------
    Liang, F., Paulo, R., Molina, G., Clyde, M. A. and Berger, J. O. (2008). Mixtures of g priors
    for Bayesian variable selection. Journal of the American Statistical Association 103, 410–423.

    Examples
    --------
    >>> grid = over_g(np.zeros(1), np.array([10]), 9, 0.5**0.5)  # A t of 0, from 10 values.
    >>> round(float(grid.log_integral), 2)
    -1.18
    """
    log_sizes = np.log(sizes)[:, None] + 2 * math.log(scale)

    def log_integrand(log_g: Array) -> Array:
        log_prior = -0.5 * (LOG_TWO_PI + log_g + np.exp(-log_g))
        log_one_minus_shrinkage = log_sigmoid(-(log_sizes + log_g))
        shrinkage = np.exp(log_sigmoid(log_sizes + log_g))
        odds = (ratios @ shrinkage) / (1 + ratios @ np.exp(log_one_minus_shrinkage))
        log_occam_factor = 0.5 * repeats * log_one_minus_shrinkage.sum(axis=0)
        log_factor = log_occam_factor + 0.5 * dof * np.log1p(odds)
        return log_prior + log_factor + (0 if log_weight is None else log_weight(odds))

    log_effect = math.log1p(float(ratios.max())) + math.log(dof)
    low = -BELOW_WALL - math.log(dof) - log_effect
    return integrate(log_integrand, low, max(log_effect - log_sizes.min(), 0) + ABOVE_SLOPE)
