"""A posterior's median and its central 95%."""

from typing import NamedTuple

import numpy as np

from occam.arrays import Array

# Standard errors from a centre: close together there, and far enough out for a Cauchy's tails.
OUTWARD = np.sinh(np.linspace(-13, 13, 1301))


class Interval(NamedTuple):
    """A posterior median, and the values that have 2.5% below and above them."""

    estimate: float
    low: float
    high: float


def of_masses(values: Array, masses: Array | None = None) -> Interval:
    """From draws, or from a lattice's nodes and their masses, each centred on its node."""
    distinct, place = np.unique(values, return_inverse=True)
    merged = np.bincount(place, masses)
    below = (np.cumsum(merged) - merged / 2) / merged.sum()
    return Interval(*np.interp([0.5, 0.025, 0.975], below, distinct).tolist())


def of_density(centre: float, scale: float, density: Array) -> Interval:
    """From the density at each of centre + scale × `OUTWARD`, up to a factor."""
    found = of_masses(OUTWARD, density * np.gradient(OUTWARD))
    return Interval(*(centre + scale * each for each in found))
