"""Scores for whole models: posterior probabilities and information criteria."""

import math

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks


def model_probabilities(log_evidence: ArrayLike) -> Array:
    """Posterior probability of each model when all are equally likely beforehand.

    Parameters
    ----------
    log_evidence : array_like
        One for each model. Add the log of its prior probability if those differ.

    Returns
    -------
    ndarray
        Probabilities that sum to one.

    References
    ----------
    Kass, R. E. and Raftery, A. E. (1995). Bayes factors. Journal of the American Statistical
    Association 90, 773–795.

    Examples
    --------
    >>> model_probabilities([-1000, -1001]).round(2)
    array([0.73, 0.27])
    """
    log_evidence = checks.vector("log_evidence", log_evidence)
    relative_evidence = np.exp(log_evidence - log_evidence.max())
    return relative_evidence / relative_evidence.sum()


def aic[Score: (float, Array)](max_log_likelihood: Score, parameters: int) -> Score:
    """Akaike's information criterion, as a loss: smaller is better.

    Parameters
    ----------
    max_log_likelihood : float or ndarray
        At the best fit.
    parameters : int
        How many were fitted.

    Returns
    -------
    float or ndarray
        On the scale of the deviance.

    References
    ----------
    Akaike, H. (1974). A new look at the statistical model identification. IEEE Transactions on
    Automatic Control 19, 716–723.

    Examples
    --------
    >>> aic(-10.0, 3)
    26.0
    """
    return -2 * max_log_likelihood + 2 * parameters


def bic[Score: (float, Array)](max_log_likelihood: Score, parameters: int, n: int) -> Score:
    """The Bayesian information criterion, as a loss: smaller is better.

    Parameters
    ----------
    max_log_likelihood : float or ndarray
        At the best fit.
    parameters, n : int
        How many were fitted, and to how many points.

    Returns
    -------
    float or ndarray
        On the scale of the deviance.

    References
    ----------
    Schwarz, G. (1978). Estimating the dimension of a model. Annals of Statistics 6, 461–464.

    Examples
    --------
    >>> round(bic(-10.0, 3, 100), 1)
    33.8
    """
    return -2 * max_log_likelihood + parameters * math.log(n)
