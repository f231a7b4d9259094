"""The normal linear model: exactly normal given the noise, and a grid over the noise."""

import math
from functools import cached_property

import numpy as np

from occam.arrays import Array
from occam.exact.design import Design, log_evidence_given, shrinkage_factors
from occam.exact.distributions import LOG_TWO_PI
from occam.exact.quadrature import Grid, integrate

NOISE_NODES = 193  # Of the first lattice over the log noise, whose range can be 700 wide.
# How far the log noise may lie beyond its rough limits. Each wall there is a double exponential,
# but with no residuals the density only falls in step with the noise itself.
BELOW_WALL, ABOVE_WALL, BELOW_SLOPE = 3, 4, 38
LEAST_LOG_NOISE = -340  # Its variance is still a float.


def rounding_error(y: Array) -> float:
    """The scatter that rounding alone can put into values of this size."""
    return float(4 * np.finfo(float).eps * np.abs(y).max())


def has_spread(sample: Array) -> bool:
    """Whether there are two values that differ by more than rounding."""
    return len(sample) > 1 and float(np.ptp(sample)) > rounding_error(sample)


def log_noise_prior(log_noise: Array, rate: float) -> Array:
    """Log density of the log of an exponential variable."""
    return math.log(rate) - rate * np.exp(log_noise) + log_noise


class LinearModel:
    """y ~ Normal(X c, noise / weights), with each c ~ Normal(0, prior_sd), given the data.

    The noise is Exponential(noise_rate), or exactly 1 when `noise_rate` is None. The design is
    that of X with each row times its weight.

    Attributes
    ----------
    residuals, rss, residual_dof
        Of the weighted least-squares fit: each point's, their sum of squares, and how many more
        points there are than directions.
    signal, signal_sd : ndarray
        The weighted data along each singular direction, and what the prior expects of that.
    """

    def __init__(
        self, design: Design, y: Array, weights: Array, prior_sd: float, noise_rate: float | None
    ) -> None:
        self.design, self.y, self.weights, self.n = design, y, weights, len(y)
        self.prior_sd, self.noise_rate = prior_sd, noise_rate
        self.signal_sd = prior_sd * design.singular
        self.signal, self.residuals = self._least_squares()
        self.rss = float(self.residuals @ self.residuals)
        self.residual_dof = self.n - len(self.signal)
        self.log_weights = float(np.log(weights).sum())

    def _least_squares(self) -> tuple[Array, Array]:
        signal = self.design.signal(self.weights * self.y)
        return signal, self.weights * self.y - self.design.fitted(signal)

    def _without(self, point: int) -> tuple[LinearModel, Array]:
        """The model of the other points, and this point's row in its rotated coefficients."""
        matrix, rest = self.design.directions * self.design.singular, np.arange(self.n) != point
        design = Design.of(matrix[rest])
        model = LinearModel(
            design, self.y[rest], self.weights[rest], self.prior_sd, self.noise_rate
        )
        return model, design.right @ matrix[point] / self.weights[point]

    def refit(self, point: int) -> tuple[float, float]:
        """The log density and the mean of one point's prediction, by fitting the others afresh."""
        if self.n == 1:
            return self.log_evidence, 0.0
        rest, row = self._without(point)
        if rest.is_noiseless:  # The others leave no room for noise, so this point is impossible.
            return -np.inf, float(row @ (rest.signal / rest.design.singular))
        mean = row @ (rest.grid.weights @ rest.rotated_mean)
        return self.log_evidence - rest.log_evidence, float(mean)

    @cached_property
    def leverages(self) -> Array:
        """How far each least-squares fitted value follows its own point."""
        return np.einsum("ik,ik->i", self.design.orthonormal, self.design.orthonormal)

    @property
    def is_noiseless(self) -> bool:
        """Whether the residuals are mere rounding. The evidence then diverges at zero noise."""
        if self.noise_rate is None or self.residual_dof == 0:
            return False
        return math.sqrt(self.rss / self.n) <= self._rounding()

    def _rounding(self) -> float:
        return rounding_error(self.y)

    @property
    def log_evidence(self) -> float:
        """log p(y)."""
        return float(self.grid.log_integral)

    def log_evidence_given(self, variance: Array, prior_sd: Array | None = None) -> Array:
        """log p(y | noise) for each noise variance, or at one variance for each other prior."""
        signal_sd = self.signal_sd if prior_sd is None else prior_sd[:, None] * self.design.singular
        data = self.signal, signal_sd, self.rss, self.n
        return self.log_weights + log_evidence_given(variance, *data)

    def log_joint(self, log_noise: Array) -> Array:
        """log p(y, log noise)."""
        assert self.noise_rate is not None
        prior = log_noise_prior(log_noise, self.noise_rate)
        return self.log_evidence_given(np.exp(2 * log_noise)) + prior

    def log_noise_range(self, rss: float) -> tuple[float, float]:
        """Limits that hold all the posterior mass, if the residual sum of squares is `rss`."""
        assert self.noise_rate is not None
        log_rate = math.log(self.noise_rate)
        if self.residual_dof:
            low = (
                min(math.log(rss / self.n) / 2, (math.log(rss) - log_rate) / 3, -log_rate)
                - BELOW_WALL
            )
        else:
            low = min(math.log(self.signal_sd[-1]), -log_rate) - BELOW_SLOPE
        log_total = math.log(self.rss + self.signal @ self.signal + 1e-300)
        high = max((log_total - log_rate) / 3, -log_rate) + ABOVE_WALL
        return max(low, LEAST_LOG_NOISE), high

    @cached_property
    def grid(self) -> Grid:
        """The posterior of the log noise. Known error bars need just one node."""
        if self.noise_rate is None:
            return Grid(np.zeros(1), self.log_evidence_given(np.ones(1)))
        limits = self.log_noise_range(self.rss)
        # Beyond −10¹¹ a log density has too few digits left to show the shape of its peak.
        is_huge = math.sqrt(self.signal @ self.signal + self.rss) * self.noise_rate > 1e15
        if is_huge and self.log_joint(np.linspace(*limits, 999)).max() < -1e11:
            raise ValueError(
                "y is astronomically large for this noise_rate and prior_sd. Rescale y, or "
                "leave both out to scale them to the data."
            )
        return integrate(self.log_joint, *limits, nodes=NOISE_NODES)

    @cached_property
    def variance(self) -> Array:
        """The noise variance at each node."""
        return np.exp(2 * self.grid.nodes)

    @cached_property
    def shrinkage(self) -> Array:
        """The shrinkage factor of each direction (columns) at each node (rows)."""
        return shrinkage_factors(self.signal_sd, self.variance[:, None])

    @cached_property
    def rotated_mean(self) -> Array:
        """Posterior mean of each rotated coefficient, at each node."""
        return self.shrinkage * self.signal / np.maximum(self.design.singular, 1e-300)

    @cached_property
    def rotated_sd(self) -> Array:
        """Posterior standard deviation of each rotated coefficient, at each node."""
        return self.prior_sd / np.sqrt(1 + self.signal_sd**2 / self.variance[:, None])

    def mean_log_likelihood(self) -> float:
        """The log likelihood, averaged over the posterior."""
        shrunk = self.variance[:, None] / (self.signal_sd**2 + self.variance[:, None])
        misfit = (self.rss + ((shrunk * self.signal) ** 2).sum(axis=1)) / self.variance
        deviance = (
            self.n * (LOG_TWO_PI + np.log(self.variance)) + misfit + self.shrinkage.sum(axis=1)
        )
        return self.log_weights - 0.5 * float(self.grid.weights @ deviance)

    def max_log_likelihood(self) -> float:
        """The log likelihood of the least-squares fit."""
        if self.noise_rate is None:
            return self.log_weights - 0.5 * (self.n * LOG_TWO_PI + self.rss)
        if self.residual_dof == 0:
            return math.inf
        return -0.5 * self.n * (LOG_TWO_PI + math.log(self.rss / self.n) + 1)
