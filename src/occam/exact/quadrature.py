"""The one quadrature rule: trapezoids on a lattice that zooms in on the mass.

For a smooth function that dies away at both ends, the trapezoid rule's error falls exponentially
with the step, so a few dozen well-placed nodes give twelve digits.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array

NEGLIGIBLE = -36.0  # The log of a relative height that no longer changes a float sum.
MOST_NODES = 200_000


def log_sum_exp(log_terms: Array) -> Array:
    """The log of the sum along the last axis, without overflow.

    Parameters
    ----------
    log_terms : ndarray
        The logs of the terms.

    Returns
    -------
    ndarray
        With one axis fewer.

    Examples
    --------
    >>> round(float(log_sum_exp(np.array([1000.0, 1000.0]))), 3)
    1000.693
    """
    top = log_terms.max(axis=-1)
    return top + np.log(np.exp(log_terms - top[..., None]).sum(axis=-1))


@dataclass(frozen=True)
class Grid:
    """Nodes, and the log of the mass at each. Leading axes of `log_mass` count integrands."""

    nodes: Array
    log_mass: Array

    @cached_property
    def log_integral(self) -> Array:
        """The log of each integral."""
        return log_sum_exp(self.log_mass)

    @cached_property
    def weights(self) -> Array:
        """Each node's share of its integral."""
        heights = np.exp(self.log_mass - self.log_mass.max(axis=-1, keepdims=True))
        return heights / heights.sum(axis=-1, keepdims=True)


def integrate(log_f: Callable[[Array], Array], low: float, high: float, nodes: int = 97) -> Grid:
    """Integrate exp(log_f), which must be negligible outside [low, high].

    `log_f` may return one row for each of several integrands; one lattice then serves them all.
    """
    step = (high - low) / (nodes - 1)
    index = np.arange(nodes)
    while len(index) <= MOST_NODES and index[-1] < 2**56:
        points = low + step * index
        values = log_f(points)
        rows = values.reshape(-1, len(index))
        top = rows.max(axis=1, keepdims=True)
        heights = np.maximum(rows - top, -1e300)
        rounding = 1e-13 * np.abs(top)
        matters, bend = _survey(heights, index, rounding)
        if bend <= 1 and _halves_agree(heights, index, rounding):
            return Grid(points[matters], values[..., matters] + np.log(step))
        zoom = int(min(2 + 2.5 * bend**0.5, 16))
        index, step = _subdivide(index, matters, zoom), step / zoom
    raise ArithmeticError("The integral did not converge: its inputs are too extreme.")


def _survey(
    heights: Array, index: NDArray[np.int64], rounding: Array
) -> tuple[NDArray[np.bool_], float]:
    """Which nodes matter, and the largest second difference at a peak that matters.

    A narrow mode can hide between nodes that are all low. It still shows as a local peak, and
    cannot rise above that peak by more than the second difference there.
    """
    rise = heights[:, 1:] - heights[:, :-1]
    is_peak = (rise[:, :-1] >= 0) & (rise[:, 1:] <= 0) & (index[2:] - index[:-2] == 2)
    row, before = np.nonzero(is_peak)
    bend = rise[row, before] - rise[row, before + 1] - rounding[row, 0]
    may_matter = heights[row, before + 1] + bend > NEGLIGIBLE
    matters = heights.max(axis=0) > NEGLIGIBLE
    matters[before[may_matter] + 1] = True
    return matters, float(bend[may_matter].max(initial=0))


def _halves_agree(heights: Array, index: NDArray[np.int64], rounding: Array) -> bool:
    """Whether odd and even nodes give one answer. The full rule has twice their digits."""
    mass = np.exp(heights)
    gap = np.abs(mass @ (1.0 - 2 * (index & 1))) / mass.sum(axis=1)
    return bool(np.all(gap <= 3e-7 + rounding[:, 0]))


def _subdivide(index: NDArray[np.int64], keep: NDArray[np.bool_], zoom: int) -> NDArray[np.int64]:
    """Cut each interval beside a kept node into `zoom` parts, and drop the other intervals."""
    starts = index[:-1][(keep[:-1] | keep[1:]) & (index[1:] - index[:-1] == 1)]
    finer = (zoom * starts[:, None] + np.arange(zoom + 1)).ravel()
    return finer[np.concatenate(([True], finer[1:] != finer[:-1]))]
