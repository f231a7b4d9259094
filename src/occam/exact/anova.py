"""The default Bayes factor for a one-way analysis of variance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks
from occam.exact.g_prior import over_g
from occam.exact.linear import rounding_error

MOST_GROUPS = 1000  # The work grows as the cube of their number.


def anova_log_bayes_factor(values: ArrayLike, groups: ArrayLike, *, scale: float = 0.5) -> float:
    """Log Bayes factor of "the groups' means differ" over "they are all equal".

    The values are normal, with one standard deviation for all groups. The means' departures from
    their average, in standard deviations, have a multivariate Cauchy prior that treats all groups
    alike (Rouder, Morey, Speckman and Province, 2012).

    Parameters
    ----------
    values : array_like
        One measurement for each case.
    groups : array_like
        Each case's label. Numbers are only labels here.
    scale : float
        Scale of the prior. With two groups, 0.5 is the t-test's default of 0.707.

    Returns
    -------
    float
        Above zero, it favours a difference.

    References
    ----------
    Rouder, J. N., Morey, R. D., Speckman, P. L. and Province, J. M. (2012). Default Bayes factors
    for ANOVA designs. Journal of Mathematical Psychology 56, 356–374.

    Examples
    --------
    >>> round(anova_log_bayes_factor([1, 2, 3, 7, 8, 9], list("aaabbb")), 1)
    2.7
    """
    y, (labels, group) = checks.vector("values", values), checks.categories("groups", groups)
    checks.same_length(values=y, groups=group)
    scale = checks.positive("scale", scale)
    if not 2 <= len(labels) <= MOST_GROUPS:
        raise ValueError(f"groups must hold 2 to {MOST_GROUPS:,} labels, not {len(labels):,}.")
    return samples_log_bayes_factor([y[group == place] for place in range(len(labels))], scale)


def subjects_log_bayes_factor(samples: Sequence[Array], scale: float) -> float:
    """The same, if each subject gives a value to every group. Their own levels have flat priors."""
    table = np.column_stack(samples)
    left = (table - table.mean(axis=1, keepdims=True)) / np.ptp(table)
    (n, size), means = table.shape, left.mean(axis=0)
    if np.abs(left - means).max() <= rounding_error(table) / np.ptp(table):
        raise ValueError("Every subject shows just the same differences, so there is no noise.")
    ratio = np.array([n * means @ means / np.sum((left - means) ** 2)])
    return float(over_g(ratio, np.array([n]), n * (size - 1), scale, repeats=size - 1).log_integral)


def samples_log_bayes_factor(samples: Sequence[Array], scale: float) -> float:
    """The same, from each group's checked values."""
    y, counts = np.concatenate(samples), np.array([len(sample) for sample in samples])
    centred, group = y - y.mean(), np.repeat(np.arange(len(samples)), counts)
    means = np.bincount(group, centred) / counts
    means += np.bincount(group, centred - means[group]) / counts  # The first sum's rounding.
    within = centred - means[group]
    spread = np.abs(within).max()
    if spread <= rounding_error(y):
        raise ValueError(
            "values do not vary within any group, so there is no noise to judge the differences "
            "by. Some group needs two different values."
        )
    # The centred design's XᵀX. Its first eigenvector is the overall mean, which both models have.
    sizes, directions = np.linalg.eigh(np.diag(counts) - np.outer(counts, counts) / len(y))
    totals = counts * (means - counts @ means / len(y)) / spread
    ratios = (totals @ directions[:, 1:]) ** 2 / sizes[1:] / np.sum((within / spread) ** 2)
    return float(over_g(ratios, sizes[1:], len(y) - 1, scale).log_integral)
