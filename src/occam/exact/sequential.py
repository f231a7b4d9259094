"""The evidence after each point in turn, all at once, for low degrees and x of moderate size."""

import math

import numpy as np

from occam.arrays import Array
from occam.exact.design import Design, log_evidence_given
from occam.exact.linear import log_noise_prior
from occam.exact.quadrature import integrate


def sequential_scores(x: Array, y: Array, degree: int, prior_sd: float, noise_rate: float) -> Array:
    """log p(yₙ | y₁, …, yₙ₋₁) for each n. A plain SVD of raw powers limits this to explorers.

    Parameters
    ----------
    x, y : ndarray
        The data, in the order in which they arrive.
    degree, prior_sd, noise_rate
        As for `fit_polynomial`.

    Returns
    -------
    ndarray
        The scores, which sum to the log evidence.

    References
    ----------
    Fong, E. and Holmes, C. C. (2020). On the marginal likelihood and cross-validation. Biometrika
    107, 489–496.

    Examples
    --------
    >>> from occam import data, fit_polynomial
    >>> x, y = data.parabola(8)
    >>> whole = fit_polynomial(x, y, 2, prior_sd=5, noise_rate=0.1).log_evidence
    >>> math.isclose(sequential_scores(x, y, 2, 5, 0.1).sum(), whole, rel_tol=1e-6)
    True
    """
    seen = np.tri(len(x))  # Row n keeps the points up to n, and zeroes the rest.
    design = Design.of(seen[:, :, None] * np.vander(x, degree + 1))
    n, ys = np.arange(1, len(x) + 1), (seen * y)[:, None]
    informed = np.arange(degree + 1) < n[:, None, None]
    signal, signal_sd = informed * design.signal(ys), informed * prior_sd * design.singular[:, None]
    rss = (n > degree + 1)[:, None] * ((ys - design.fitted(signal)) ** 2).sum(axis=-1)

    def log_joint(v: Array) -> Array:
        log_noise = v - np.exp(-v - 6)  # Hurries through the long tail toward zero noise.
        prior = log_noise_prior(log_noise, noise_rate) + np.log1p(np.exp(-v - 6))
        return log_evidence_given(np.exp(2 * log_noise), signal, signal_sd, rss, n[:, None]) + prior

    high = math.log(60 / noise_rate + np.abs(y).max())
    return np.diff(integrate(log_joint, -9.5, high, 321).log_integral, prepend=0)
