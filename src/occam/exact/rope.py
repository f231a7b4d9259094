"""Is a difference below, inside or above a region of practical equivalence (ROPE)?"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks
from occam.exact.behrens_fisher import BehrensFisher
from occam.exact.distributions import (
    log_sigmoid,
    logit_beta_log_density,
    logit_beta_log_tail,
    student_density,
    student_log_tail,
)
from occam.exact.linear import has_spread
from occam.exact.quadrature import integrate
from occam.results import Result

type Beta = tuple[float, float]

LARGEST_T = 1e150  # Its square is still a float, and its tail is zero.
# How far to integrate over a rate's logit: past any error in the guess of its centre, and then
# until a tail that falls as exp(−min(a, b) × distance) is negligible.
CENTRE_ERROR, TAIL_DECAY = 80, 50
RATE_NODES = 65  # Each one costs a tail's integral, so start with few.


@dataclass(frozen=True, repr=False)
class RopeTest(Result):
    """Posterior probabilities for a difference, first minus second. They sum to one.

    Attributes
    ----------
    p_less : float
        That the difference is below -rope.
    p_rope : float
        That it is within ±rope.
    p_greater : float
        That it is above +rope.
    mean : float
        The centre of the difference's posterior.
    """

    p_less: float
    p_rope: float
    p_greater: float
    mean: float

    _shown: ClassVar[tuple[str, ...]] = ("p_less", "p_rope", "p_greater", "mean")


@dataclass(frozen=True, repr=False)
class PairedTest(RopeTest):
    """A `RopeTest` whose posterior is a Student-t distribution.

    Attributes
    ----------
    scale : float
        Its scale: the standard error of the mean difference.
    dof : int
        Its degrees of freedom.
    """

    scale: float
    dof: int

    _shown = (*RopeTest._shown, "scale", "dof")

    def density(self, t: Array) -> Array:
        """The posterior density of t = (difference − mean) / scale."""
        return student_density(t, self.dof)

    @property
    def p_other_sign(self) -> float:
        """The probability that the difference has the opposite sign to `mean`."""
        return math.exp(student_log_tail(np.array([abs(self.mean) / self.scale]), self.dof)[0])


@dataclass(frozen=True, repr=False)
class IndependentTest(RopeTest):
    """A `RopeTest` of two groups, each with its own spread.

    Attributes
    ----------
    scale : float
        The standard error of the difference.
    posterior : BehrensFisher
        The distribution of (difference − mean) / scale.
    """

    scale: float
    posterior: BehrensFisher

    _shown = (*RopeTest._shown, "scale")

    def density(self, t: Array) -> Array:
        """The posterior density of t = (difference − mean) / scale."""
        return self.posterior.density(t)

    @property
    def p_other_sign(self) -> float:
        """The probability that the difference has the opposite sign to `mean`."""
        return math.exp(self.posterior.log_tail(np.array([abs(self.mean) / self.scale]))[0])


def paired_test(
    first: ArrayLike,
    second: ArrayLike,
    *,
    rope: float,
    folds: int | None = None,
    test_fraction: float | None = None,
) -> PairedTest:
    """Compare two measurements of the same cases.

    The differences are taken to be normal, with a flat prior on their mean and log spread.

    Parameters
    ----------
    first, second : array_like
        One value for each case, in the same order.
    rope : float
        Half-width of the region of practical equivalence, in the data's units.
    folds : int, optional
        If the values are scores from (perhaps repeated) K-fold cross-validation, K. The scale
        then allows for the overlap of the training sets.
    test_fraction : float, optional
        The same for scores from repeated random splits: 0.3 if each tests on 30% of the cases.

    Returns
    -------
    PairedTest
        The probabilities that the difference is below, inside and above the ROPE.

    Raises
    ------
    ValueError
        If all differences are equal, up to rounding. Such data say nothing about the spread,
        and the posterior does not exist.

    References
    ----------
    Benavoli, A., Corani, G., Demšar, J. and Zaffalon, M. (2017). Time for a change: a tutorial for
    comparing multiple classifiers through Bayesian analysis. Journal of Machine Learning Research
    18(77), 1–36.

    Nadeau, C. and Bengio, Y. (2003). Inference for the generalization error. Machine Learning 52,
    239–281.

    Examples
    --------
    >>> round(paired_test([2, 4], [1, 2], rope=0.5).p_greater, 3)
    0.852
    """
    first, second = checks.vector("first", first), checks.vector("second", second)
    checks.same_length(first=first, second=second)
    rope = _half_width(rope)
    n = len(first)
    if n < 2:
        raise ValueError("first and second must hold at least two pairs, to show a spread.")
    overlap = _overlap(folds, test_fraction)

    difference = first - second
    rounding = 8 * np.finfo(float).eps * max(np.abs(first).max(), np.abs(second).max())
    spread = float(np.ptp(difference))
    if spread <= rounding:
        constant = 0 if abs(difference[0]) <= rounding else difference[0]
        raise ValueError(
            f"first - second is {constant:.6g} in every pair, so the differences have no spread "
            "to estimate. Compare that number with the ROPE directly, or record more digits."
        )
    mean = float(difference.mean())
    scale = spread * float(np.std(difference / spread, ddof=1)) * math.sqrt(1 / n + overlap)

    areas = _areas(mean, scale, partial(student_log_tail, dof=n - 1), rope)
    return PairedTest(*areas, mean, scale, n - 1)


def independent_test(first: ArrayLike, second: ArrayLike, *, rope: float) -> IndependentTest:
    """Compare the means of two independent groups.

    Each group is taken to be normal with its own spread, and a flat prior on its mean and log
    spread.

    Parameters
    ----------
    first, second : array_like
        The values in each group: at least two, and not all equal.
    rope : float
        Half-width of the region of practical equivalence, in the data's units.

    Returns
    -------
    IndependentTest
        The probabilities that the difference is below, inside and above the ROPE.

    References
    ----------
    Kruschke, J. K. (2018). Rejecting or accepting parameter values in Bayesian estimation. Advances
    in Methods and Practices in Psychological Science 1, 270–280.

    Examples
    --------
    >>> round(independent_test([4, 6], [1, 3], rope=1).p_greater, 3)
    0.75
    """
    first, second = checks.vector("first", first), checks.vector("second", second)
    rope, errors = _half_width(rope), (_error("first", first), _error("second", second))
    posterior = BehrensFisher(errors, (len(first) - 1, len(second) - 1))
    mean = float(np.mean(first - second[0]) - np.mean(second - second[0]))
    areas = _areas(mean, posterior.scale, posterior.log_tail, rope)
    return IndependentTest(*areas, mean, posterior.scale, posterior)


def rates_test(
    successes_1: int,
    n_1: int,
    successes_2: int,
    n_2: int,
    *,
    rope: float,
    prior: tuple[float, float] = (1, 1),
) -> RopeTest:
    """Compare the success rates of two independent groups.

    Parameters
    ----------
    successes_1, n_1, successes_2, n_2 : int
        Successes and trials in each group.
    rope : float
        Half-width of the region of practical equivalence: 0.05 is five percentage points.
    prior : pair of float
        The Beta(a, b) prior of each rate. The default is uniform.

    Returns
    -------
    RopeTest
        The probabilities that the difference is below, inside and above the ROPE.

    References
    ----------
    Kruschke, J. K. (2018). Rejecting or accepting parameter values in Bayesian estimation. Advances
    in Methods and Practices in Psychological Science 1, 270–280.

    Examples
    --------
    >>> round(rates_test(9, 52, 4, 48, rope=0.05).p_greater, 3)
    0.702
    """
    hits_1, misses_1 = checks.successes("successes_1", successes_1, "n_1", n_1)
    hits_2, misses_2 = checks.successes("successes_2", successes_2, "n_2", n_2)
    a, b = checks.beta_prior(prior)
    rope = _half_width(rope)
    if rope >= 1:
        raise ValueError(f"rope must be below 1, not {rope:g}: five percentage points is 0.05.")

    first, second = (a + hits_1, b + misses_1), (a + hits_2, b + misses_2)
    p_less, p_greater = _p_exceeds(second, first, rope), _p_exceeds(first, second, rope)
    p_rope = max(1 - p_less - p_greater, 0.0) if rope else 0.0
    return RopeTest(p_less, p_rope, p_greater, first[0] / sum(first) - second[0] / sum(second))


def _overlap(folds: int | None, test_fraction: float | None) -> float:
    """Nadeau and Bengio's correction: the size of a test set over that of its training set."""
    if test_fraction is None:
        return 0 if folds is None else 1 / (checks.count("folds", folds, least=2) - 1)
    if folds is not None:
        raise ValueError("Give folds or test_fraction, not both.")
    fraction = checks.number("test_fraction", test_fraction)
    if not 0 < fraction < 1:
        raise ValueError(f"test_fraction must be between 0 and 1, such as 0.3, not {fraction:g}.")
    return fraction / (1 - fraction)


def _half_width(rope: float) -> float:
    rope = checks.number("rope", rope)
    if rope < 0:
        raise ValueError(f"rope is a half-width and cannot be negative: use {-rope:g}.")
    return rope


def _error(name: str, values: Array) -> float:
    """The standard error of a group's mean."""
    if not has_spread(values):
        raise ValueError(f"{name} must hold at least two different values, to show a spread.")
    spread = float(np.ptp(values))
    return spread * float(np.std(values / spread, ddof=1)) / math.sqrt(len(values))


def _areas(
    mean: float, scale: float, log_tail: Callable[[Array], Array], rope: float
) -> tuple[float, float, float]:
    """The areas of a symmetric distribution below, inside and above the ROPE."""
    if mean < 0:
        return _areas(-mean, scale, log_tail, rope)[::-1]
    # With the mean above zero, a small area inside is the difference of two small lower tails.
    t = np.clip(np.array([mean + rope, mean - rope, rope - mean]) / scale, -LARGEST_T, LARGEST_T)
    below, below_or_inside, above = np.exp(log_tail(t)).tolist()
    return below, max(below_or_inside - below, 0.0) if rope else 0.0, above


def _p_exceeds(upper: Beta, lower: Beta, rope: float) -> float:
    """P(θ_upper > θ_lower + rope): the lower rate's density times the upper rate's tail.

    The integral is over u, where θ_lower = (1 − rope) sigmoid(u), so it has no kink at either end.
    """
    if _variance(*lower) > _variance(*upper):
        # The tail of the wider one is the smoother function. Failure rates differ by as much.
        upper, lower = lower[::-1], upper[::-1]
    a, b = lower
    log_range, log_rope = math.log1p(-rope), math.log(rope) if rope else -math.inf
    # Roughly where u is, and its spread. The floors hold when θ_lower is usually out of range.
    centre = math.log(a / max(b - rope * (a + b), math.sqrt(b * a / (a + b + 1)), 1e-6 * b))
    spread = min(math.sqrt(1 / a + 1 / b), 1)

    def log_integrand(v: Array) -> Array:
        u = centre + spread * np.sinh(v)  # Fine steps at the centre, and long ones in the tails.
        log_theta = log_range + log_sigmoid(u)
        log_threshold = np.logaddexp(log_theta, log_rope)  # What θ_upper must exceed.
        log_one_minus_threshold = log_range + log_sigmoid(-u)
        log_one_minus_theta = np.logaddexp(log_one_minus_threshold, log_rope)
        log_jacobian = log_sigmoid(-u) - log_one_minus_theta + np.log(spread * np.cosh(v))
        return (
            logit_beta_log_density(log_theta - log_one_minus_theta, a, b)
            + logit_beta_log_tail(log_threshold - log_one_minus_threshold, *upper)
            + log_jacobian
        )

    limit = math.asinh((CENTRE_ERROR + TAIL_DECAY / min(a, b, 1)) / spread)
    return min(math.exp(integrate(log_integrand, -limit, limit, RATE_NODES).log_integral), 1.0)


def _variance(a: float, b: float) -> float:
    return a * b / ((a + b) ** 2 * (a + b + 1))
