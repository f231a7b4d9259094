"""Quadrature over a few parameters, for a posterior of any width.

The rule is still the trapezoid's, on a square lattice in t. Along each of the peak's axes a node
lies asinh(spread × sinh t) from the mode, so nodes are as close as the peak is narrow, and widen to
the scale of the prior. The lattice grows outward for as long as it finds mass, which lets it follow
a bent ridge. Its steps are halved until the odd and even nodes along each axis agree.
"""

import math
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.exact.quadrature import Grid

NEGLIGIBLE = -13.0  # The log of a node's mass, over the largest, at which the lattice stops.
SETTLED = 4e-3  # The share by which they may differ. All the nodes together do far better.
WIDEST = 2  # The tails' spacing, in steps.
MOST_NODES = 200_000
_BASE = 2**30  # A node's two indices are the digits of one integer.


def integrate_around(
    log_f: Callable[[Array], Array], mode: Array, spread: Array, seeds: Array
) -> Grid:
    """Integrate exp(log_f) over one or two dimensions. Each row of an array is one point.

    The columns of `spread` are the peak's principal axes, each a standard deviation long. The
    lattice starts from `mode`, and from `seeds`, which mark mass that may not be joined to it.
    """
    size, lengths = len(mode), np.linalg.norm(spread, axis=0)
    axes, shares, steps = (
        spread / lengths,
        lengths / WIDEST,
        np.full(size, 0.5 if size > 1 else 0.1),
    )
    digits = _BASE ** np.arange(size, dtype=np.int64)
    around = np.array(list(product((-1, 0, 1), repeat=size))) @ digits

    def indices(keys: NDArray[np.int64]) -> NDArray[np.int64]:
        return (keys[:, None] + _BASE // 2 * digits.sum()) // digits % _BASE - _BASE // 2

    def place(keys: NDArray[np.int64]) -> tuple[Array, Array]:
        t = steps * indices(keys)
        slopes = lengths * np.cosh(t) / np.hypot(1, shares * np.sinh(t))
        return mode + WIDEST * np.arcsinh(shares * np.sinh(t)) @ axes.T, np.log(slopes).sum(axis=1)

    seeded = np.arcsinh(np.sinh((seeds - mode) @ axes / WIDEST) / shares) / steps
    edge = np.append(seeded.round().astype(np.int64) @ digits, 0)
    keys, heights = np.zeros(0, np.int64), np.zeros(0)
    while len(keys) <= MOST_NODES:
        if len(new := np.setdiff1d(edge[:, None] + around, keys)):
            points, log_stretch = place(new)
            found = log_f(points) + log_stretch
            keys, heights = np.append(keys, new), np.append(heights, found)
            edge = new[found > heights.max() + NEGLIGIBLE]
            continue
        grid, at = Grid(place(keys)[0], heights + np.log(steps).sum()), indices(keys)
        # A slightly longer ripple too, lest a peak between two nodes be shared evenly by chance.
        ripples = (
            np.abs(grid.weights @ np.exp(1j * turn * at)) for turn in (math.pi, 0.85 * math.pi)
        )
        is_coarse = np.maximum(*ripples) > SETTLED
        if abs(grid.weights @ (-1.0) ** at.sum(axis=1)) > SETTLED and not is_coarse.any():
            is_coarse[:] = True
        if not is_coarse.any():
            return grid
        keys, steps = (at * (1 + is_coarse)) @ digits, steps / (1 + is_coarse)
        edge = keys[heights > heights.max() + NEGLIGIBLE]
    raise ArithmeticError("The integral over a curve's parameters did not converge.")
