"""Pearson's test of whether rows of counts vary more than one rate in each group allows."""

from typing import NamedTuple

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import f_log_tail

KNOWN = 10**9  # The degrees of freedom of a variance that is known.


class Dispersion(NamedTuple):
    """The variance over the binomial one."""

    ratio: float
    dof: int
    log_p: float


def dispersion_test(groups: list[tuple[Array, Array]]) -> Dispersion | None:
    """From each group's successes and trials. None if the rows can show no dispersion."""
    dof = int(sum(np.count_nonzero(trials) - 1 for _, trials in groups))
    if dof < 1 or max(trials.max() for _, trials in groups) < 2:
        return None
    pearson = 0.0
    for successes, trials in groups:
        rate = (successes.sum() + 0.5) / (trials.sum() + 1)
        expected = np.maximum(trials * rate * (1 - rate), 0.2)
        pearson += float(((successes - trials * rate) ** 2 / expected).sum())
    return Dispersion(pearson / dof, dof, f_log_tail(pearson / dof, dof, KNOWN))
