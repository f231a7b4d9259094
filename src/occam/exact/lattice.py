"""Quadrature over a few parameters, for a posterior of any width.

The rule is still the trapezoid's, on a square lattice in t. Along each of the peak's axes a node
lies asinh(spread × sinh t) from the mode, so nodes are as close as the peak is narrow, and widen to
the scale of the prior. The lattice grows outward for as long as it finds mass, which lets it follow
a bent ridge. Its steps are halved until the odd and even nodes along each axis agree.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.exact.quadrature import Grid

NEGLIGIBLE = -13.0  # The log of a node's mass, over the largest, at which the lattice stops.
SETTLED = 4e-3  # The share by which they may differ. All the nodes together do far better.
WIDEST = 2  # The tails' spacing, in steps.
MANY_NODES, NEARLY = 8000, 0.04  # What will do, once the nodes are this many.
MOST_NODES, MOST_HALVINGS = 200_000, 14
_BASE = 2**30  # A node's two indices are the digits of one integer.


def integrate_around(
    log_f: Callable[[Array], Array], mode: Array, spread: Array, seeds: Array
) -> tuple[Grid, Callable[[], tuple[Array, Array]]]:
    """Integrate exp(log_f) over one or two dimensions. Each row of an array is one point.

    The columns of `spread` are the peak's principal axes, each a standard deviation long. The
    lattice starts from `mode`, and from `seeds`, which mark mass that may not be joined to it.
    Beside the grid comes a function for closer points and their masses, to take quantiles from.
    """
    size, lengths = len(mode), np.linalg.norm(spread, axis=0)
    axes, shares, steps = (
        spread / lengths,
        lengths / WIDEST,
        np.full(size, 0.5 if size > 1 else 0.25),
    )
    digits = _BASE ** np.arange(size, dtype=np.int64)
    around = np.array(list(product((-1, 0, 1), repeat=size))) @ digits

    def indices(keys: NDArray[np.int64]) -> NDArray[np.int64]:
        return (keys[:, None] + _BASE // 2 * digits.sum()) // digits % _BASE - _BASE // 2

    def place(at: NDArray[Any]) -> tuple[Array, Array]:
        t = steps * at
        slopes = lengths * np.cosh(t) / np.hypot(1, shares * np.sinh(t))
        return mode + WIDEST * np.arcsinh(shares * np.sinh(t)) @ axes.T, np.log(slopes).sum(axis=1)

    seeded = np.arcsinh(np.sinh((seeds - mode) @ axes / WIDEST) / shares) / steps
    edge = np.append(seeded.round().astype(np.int64) @ digits, 0)
    keys, heights = np.zeros(0, np.int64), np.zeros(0)
    while len(keys) <= MOST_NODES and steps.min() > 2**-MOST_HALVINGS:
        if len(new := np.setdiff1d(edge[:, None] + around, keys)):
            points, log_stretch = place(indices(new))
            found = log_f(points) + log_stretch
            keys, heights = np.append(keys, new), np.append(heights, found)
            edge = new[found > heights.max() + NEGLIGIBLE]
            continue
        at = indices(keys)
        grid = Grid(place(at)[0], heights + np.log(steps).sum())
        # A slightly longer ripple too, lest a peak between two nodes be shared evenly by chance.
        ripples = (
            np.abs(grid.weights @ np.exp(1j * turn * at)) for turn in (math.pi, 0.85 * math.pi)
        )
        limit = SETTLED if len(keys) < MANY_NODES else NEARLY
        is_coarse = np.maximum(*ripples) > limit
        if abs(grid.weights @ (-1.0) ** at.sum(axis=1)) > limit and not is_coarse.any():
            is_coarse[:] = True
        if not is_coarse.any():
            return grid, partial(_between, at, grid.weights, place)
        keys, steps = (at * (1 + is_coarse)) @ digits, steps / (1 + is_coarse)
        edge = keys[heights > heights.max() + NEGLIGIBLE]
    raise ArithmeticError("The integral over a curve's parameters did not converge.")


def _between(
    at: NDArray[np.int64], masses: Array, place: Callable[[Array], tuple[Array, Array]]
) -> tuple[Array, Array]:
    """A lattice fine enough for trapezoids is fine enough for sinc interpolation."""
    at, masses = at[masses > 1e-7], masses[masses > 1e-7]
    low, counts = at.min(axis=0), np.ptp(at, axis=0) + 1
    box = np.zeros(counts)
    box[*(at - low).T] = masses
    closer = [np.linspace(0, count - 1, max(count, 240)) for count in counts]
    for fine, count in zip(closer, counts, strict=True):
        box = np.tensordot(box, np.sinc(fine - np.arange(count)[:, None]), (0, 0))
    points = np.stack(np.meshgrid(*closer, indexing="ij"), axis=-1)
    matters = np.abs(box) > 1e-4 * box.max()
    return place(low + points[matters])[0], box[matters]
