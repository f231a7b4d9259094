"""The default Bayes factor for a one-sample, paired or two-sample t-test."""

import math

import numpy as np

from occam.arrays import Array
from occam.exact import checks
from occam.exact.distributions import student_log_tail
from occam.exact.g_prior import over_g

_DIRECTIONS = {"two-sided": 0, "greater": 1, "less": -1}


def t_test_log_bayes_factor(
    t: float,
    n: int,
    *,
    n2: int | None = None,
    scale: float = 0.5**0.5,
    alternative: str = "two-sided",
) -> float:
    """Log Bayes factor of "there is an effect" over "the mean, or difference, is exactly zero".

    Under the alternative, the mean divided by the standard deviation has a Cauchy prior
    (Rouder, Speckman, Sun, Morey and Iverson, 2009).

    Parameters
    ----------
    t : float
        The t statistic: the mean over its standard error.
    n : int
        The number of observations, or of pairs, or the size of the first of two groups.
    n2 : int, optional
        The size of a second, independent group. `t` is then the statistic with pooled variance,
        for the first mean minus the second.
    scale : float
        Scale of the Cauchy prior.
    alternative : {"two-sided", "greater", "less"}
        The one-sided alternatives keep one half of the prior.

    Returns
    -------
    float
        Above zero, it favours an effect.

    References
    ----------
    Rouder, J. N., Speckman, P. L., Sun, D., Morey, R. D. and Iverson, G. (2009). Bayesian t tests
    for accepting and rejecting the null hypothesis. Psychonomic Bulletin & Review 16, 225–237.

    Examples
    --------
    >>> round(t_test_log_bayes_factor(0, 10), 2)
    -1.18
    """
    t, n = checks.number("t", t), checks.count("n", n, least=2)
    scale = checks.positive("scale", scale)
    if n2 is None:
        size, dof = float(n), n
    else:
        n2 = checks.count("n2", n2, least=2)
        size, dof = n * n2 / (n + n2), n + n2 - 1
    if not isinstance(alternative, str) or alternative not in _DIRECTIONS:
        raise ValueError(f"alternative must be one of {list(_DIRECTIONS)}, not {alternative!r}.")
    direction = _DIRECTIONS[alternative]

    def log_share(odds: Array) -> Array:
        """The posterior's share on the chosen side, over the prior's half."""
        posterior_t = math.copysign(1, direction * t) * np.sqrt(dof * odds)
        return math.log(2) + student_log_tail(-posterior_t, dof)

    ratio, weight = np.array([t**2 / (dof - 1)]), log_share if direction else None
    return float(over_g(ratio, np.array([size]), dof, scale, log_weight=weight).log_integral)
