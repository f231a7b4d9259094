"""A well-behaved basis for polynomials, and its exact relation to the raw powers of x.

The columns 1, x, x², … are nearly parallel, hopelessly so for calendar years. Newton's
polynomials 1, (x − k₀), (x − k₀)(x − k₁), … span the same curves, and are far from parallel when
each knot is the data point where the previous polynomial is largest (Leja's order).
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array

type Numbers = NDArray[Any]  # Floats, or Decimals where sixteen digits are too few.

# Residuals whose squares sum to less than this share of y's have lost six digits by subtraction.
CANCELLATION = 1e-12
MOST_CONDITION = 1e5  # Up to this condition number, an SVD in floats keeps eleven digits.
LARGEST_ENTRY = 1e120  # Its square, times any count of rows, is still a float.
EXTRA_DIGITS = 40  # For `decimal`: over twice a float's, so that products of floats are exact.

_decimals: Any = np.frompyfunc(Decimal, 1, 1)


@dataclass(frozen=True)
class Basis:
    """Newton polynomials. At the data, times the weights, they equal `orthonormal @ triangle`."""

    x: Array
    weights: Array
    knots: Array
    scales: Array
    orthonormal: Array
    triangle: Array

    @classmethod
    def build(cls, x: Array, weights: Array, degree: int) -> Self:
        """Choose the knots and orthonormalise, for all polynomials up to `degree`."""
        knots, scales = np.zeros(degree), np.ones(degree)
        columns = [weights]
        for k in range(degree):
            knots[k] = x[np.abs(columns[-1]).argmax()]
            column = columns[-1] * (x - knots[k])
            largest = np.abs(column).max()
            if largest == 0:  # Every distinct x is a knot: later polynomials vanish on the data.
                break
            scales[k] = largest / weights.max()
            columns.append(column / scales[k])
        return cls(x, weights, knots, scales, *np.linalg.qr(np.array(columns).T))

    def up_to(self, degree: int) -> Basis:
        """The basis for a lower degree, which is the first part of this one."""
        size = degree + 1
        factors = self.orthonormal[:, :size], self.triangle[:size, :size]
        return Basis(self.x, self.weights, self.knots[:degree], self.scales[:degree], *factors)

    @property
    def rank(self) -> int:
        """How many coefficients the data can tell apart."""
        return len(self.triangle)

    def at(self, x: Array) -> Array:
        """The value of each polynomial (columns) at each x (rows)."""
        return _newton(x, self.knots, self.scales)

    def powers(self) -> Array:
        """Column j holds the Newton coefficients of xʲ."""
        return _powers(self.knots, self.scales)

    def project(self, y: Array) -> tuple[Array, Array]:
        """Least squares: the weighted y's orthonormal coordinates, and its residuals."""
        weighted = self.weights * y
        coordinates = weighted @ self.orthonormal
        residuals = weighted - self.orthonormal @ coordinates
        if self.rank == len(y):
            return coordinates, np.zeros_like(y)
        if residuals @ residuals < CANCELLATION * (weighted @ weighted):
            # The subtraction above has cancelled most digits, so repeat it with more.
            coefficients = _decimals(np.linalg.solve(self.triangle, coordinates))
            with localcontext(prec=EXTRA_DIGITS):
                values = _newton(*map(_decimals, (self.x, self.knots, self.scales)))
                remainder = _decimals(y) - values[:, : self.rank] @ coefficients
            residuals = self.weights * remainder.astype(float)
            residuals -= self.orthonormal @ (residuals @ self.orthonormal)
        return coordinates, residuals

    def svd_of_powers(self, factors: Array) -> tuple[Array, Array, Array]:
        """The SVD of the raw powers times `factors`, small singular values included."""
        with np.errstate(over="ignore", invalid="ignore"):
            design = self.triangle @ self.powers()[: self.rank] * factors
        largest, smallest = np.abs(design).max(), np.abs(design.diagonal()).min()
        if not 1 / LARGEST_ENTRY < smallest <= largest < LARGEST_ENTRY:
            raise ValueError(f"x to the power {len(self.knots)} is out of range: rescale x.")
        left, singular, right = np.linalg.svd(design)
        if singular[0] < MOST_CONDITION * singular[-1]:
            return left, singular, right
        # Rounding in the large columns would swamp the small singular values. Separate the
        # scales with enough digits first; floats can then finish the job.
        with localcontext(
            prec=EXTRA_DIGITS + 2 * int(np.log10(MOST_CONDITION * largest / smallest))
        ):
            powers = _powers(_decimals(self.knots), _decimals(self.scales)) * _decimals(factors)
            rotation, graded, order = _pivoted_qr(_decimals(self.triangle) @ powers[: self.rank])
        left, singular, right = np.linalg.svd(graded[:, order])
        return rotation @ left, singular, right[:, np.argsort(order)]


def _newton(x: Numbers, knots: Numbers, scales: Numbers) -> Numbers:
    factors = np.ones((len(x), len(knots) + 1), dtype=x.dtype)
    factors[:, 1:] = (x[:, None] - knots) / scales
    return factors.cumprod(axis=1)


def _powers(knots: Numbers, scales: Numbers) -> Numbers:
    """Multiply by x again and again, using x nₖ = knotₖ nₖ + scaleₖ nₖ₊₁."""
    powers = np.eye(len(knots) + 1, dtype=knots.dtype)
    for j in range(1, len(knots) + 1):
        previous = powers[:j, j - 1]
        powers[1 : j + 1, j] = scales[:j] * previous
        powers[:j, j] += knots[:j] * previous
    return powers


def _pivoted_qr(matrix: Numbers) -> tuple[Array, Array, list[int]]:
    """Gram–Schmidt on Decimals, taking the longest remaining column each time."""
    directions, rows, order = [], [], []
    remaining = list(range(matrix.shape[1]))
    for _ in range(len(matrix)):
        columns = matrix[:, remaining]
        pivot = int(np.abs(columns).max(axis=0).argmax())
        direction = columns[:, pivot] / np.sqrt(columns[:, pivot] @ columns[:, pivot])
        row = np.zeros(matrix.shape[1], dtype=object)
        row[remaining] = direction @ columns
        order.append(remaining.pop(pivot))
        matrix[:, remaining] -= direction[:, None] * row[remaining]
        directions.append(direction)
        rows.append(row)
    return np.array(directions, dtype=float).T, np.array(rows, dtype=float), order + remaining
