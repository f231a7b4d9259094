"""A regression problem: checked data and the priors that go with them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks
from occam.exact.basis import Basis
from occam.exact.linear import rounding_error

DEFAULT_PRIOR_SD = 2.5  # Of each coefficient, when x and y are standardised.
# The default prior lets a further power explain at most this many times what the lower ones leave.
# Much more, and a steep trend would hide a clear bend. Much less, and no degree could ever win.
WIDEST_NEW_TERM = 10


@dataclass(frozen=True)
class Problem:
    """y ~ Normal(polynomial in x, noise / weights), with coefficients ~ Normal(0, prior_sd).

    The noise is Exponential(noise_rate), or exactly 1 when `noise_rate` is None. The user's data
    are `x_origin + x_unit * x` and `y_origin + y`. A default prior is narrower for some powers:
    `narrowing` then holds each one's share of `prior_sd`.
    """

    x: Array
    y: Array
    weights: Array
    prior_sd: float
    noise_rate: float | None
    x_origin: float = 0.0
    x_unit: float = 1.0
    y_origin: float = 0.0
    narrowing: Array | None = None

    @classmethod
    def from_arguments(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        prior_sd: float | None,
        noise_rate: float | None,
        yerr: ArrayLike | None,
    ) -> Self:
        """Check the arguments, and set the priors that were left out from the data's scale."""
        x, y = checks.vector("x", x), checks.vector("y", y)
        checks.same_length(x=x, y=y)
        if yerr is not None:
            if noise_rate is not None:
                raise ValueError("yerr fixes the noise, so leave out noise_rate (or yerr).")
            errors = _error_bars(yerr, y)
            weights, shares = 1 / errors, scale_weights(y, errors)
            y_unit = _spread(y, shares, errors)
        else:
            weights = shares = np.ones_like(y)
            y_unit = float(y.std())
            if y_unit <= rounding_error(y) and None in (prior_sd, noise_rate):
                raise ValueError(
                    "y does not vary, so it sets no scale for the priors and shows no noise. "
                    "Give yerr, or more varied data."
                )
            noise_rate = checks.positive(
                "noise_rate", 1 / y_unit if noise_rate is None else noise_rate
            )
        if prior_sd is not None:
            return cls(x, y, weights, checks.positive("prior_sd", prior_sd), noise_rate)

        x_origin, y_origin = (float(np.average(each, weights=shares)) for each in (x, y))
        x_unit = _spread(x, shares) if np.ptp(x) else 0.0
        standard_x = (x - x_origin) / x_unit if x_unit else np.zeros_like(x)
        prior_sd = DEFAULT_PRIOR_SD * y_unit
        return cls(
            standard_x, y - y_origin, weights, prior_sd, noise_rate, x_origin, x_unit or 1, y_origin
        )

    def narrowed(self, basis: Basis) -> Self:
        """Cap the default prior of each power by the scatter that the lower powers leave.

        The cap does not move when any polynomial of lower degree is added to y.
        """
        coordinates, residuals = basis.project(self.y)
        left_by_lower = residuals @ residuals + np.cumsum(coordinates[::-1] ** 2)[::-1]
        if self.noise_rate is None:  # No fit is better than the error bars allow.
            left_by_lower += scale_weights(self.y, 1 / self.weights).sum()
        # How far a unit of each power moves the fit, beyond what the lower powers can imitate.
        reach = np.abs(basis.triangle.diagonal() * basis.powers().diagonal()[: basis.rank])
        scatter = np.sqrt(left_by_lower) + rounding_error(self.y * self.weights)
        shares = WIDEST_NEW_TERM * scatter / np.maximum(reach * self.prior_sd, 1e-300)
        shares = np.append(1, np.minimum(shares[1:], 1))
        return replace(
            self, narrowing=np.pad(shares, (0, len(basis.knots) + 1 - basis.rank), "edge")
        )

    def prior_shares(self, size: int) -> Array:
        """The prior standard deviation of the first powers, as shares of `prior_sd`."""
        return np.ones(size) if self.narrowing is None else self.narrowing[:size]

    def without(self, point: int) -> Self:
        """The same priors, and all the data but one point."""
        keep = np.arange(len(self.x)) != point
        return replace(self, x=self.x[keep], y=self.y[keep], weights=self.weights[keep])

    def in_powers_of_x(self, coefficients: Array, centre: float = 0) -> Array:
        """Rewrite polynomials (along the last axis) in powers of the user's x − centre."""
        size = coefficients.shape[-1]
        standard_x = Polynomial([centre - self.x_origin, 1]) / self.x_unit
        expansion = np.zeros((size, size))
        for power in range(size):
            terms = (standard_x**power).coef
            expansion[power, : len(terms)] = terms
        with np.errstate(over="ignore", invalid="ignore"):
            raw = (coefficients * self.prior_shares(size)) @ expansion
        if not np.isfinite(raw).all():
            raise ValueError("The coefficients of the raw powers of x overflow: rescale x.")
        return raw


def scale_weights(y: Array, errors: Array) -> Array:
    """How much each point counts toward the data's scale, from 0 to 1.

    A point whose error bar dwarfs the spread of the others says nothing about that spread.
    """
    spread, shares = float(np.median(errors)), np.ones_like(y)
    for _ in range(100):
        shares = (1 + np.minimum(errors / (3 * spread), 1e20) ** 4) ** -1.0
        shares /= shares.max()
        spread, before = _spread(y, shares, errors), spread
        if abs(spread - before) <= 1e-14 * spread:
            break
    return shares


def _spread(values: Array, shares: Array, errors: Array | float = 0) -> float:
    squares = (values - np.average(values, weights=shares)) ** 2 + errors**2
    return float(np.sqrt(np.average(squares, weights=shares)))


def _error_bars(yerr: ArrayLike, y: Array) -> Array:
    errors = checks.one_each("yerr", yerr, len(y))
    checks.positive("yerr", errors.min())
    if np.abs(y / errors).max() > checks.LARGEST:
        raise ValueError("yerr is too small beside y: check the units of both.")
    return errors
