"""Whether the chains explored the posterior well enough for any score to rest on them."""

from dataclasses import dataclass

import numpy as np
from arviz_stats.base import array_stats

from occam.arrays import Array
from occam.verdict.thresholds import FEWEST_EFFECTIVE, HIGHEST_R_HAT, MOST_DIVERGENT, SLOW


@dataclass(frozen=True)
class Health:
    """The sampler's diagnostics, at the worst parameter.

    Attributes
    ----------
    r_hat, ess : float
        The largest R-hat, and the smallest effective sample size.
    divergences, draws : int
        How many there are in all the chains.
    """

    r_hat: float
    ess: float
    divergences: int
    draws: int

    @property
    def fault(self) -> str:
        """Why the draws cannot be trusted and what to do about it, or nothing."""
        if not self.r_hat <= HIGHEST_R_HAT:
            return (
                f"The chains have not converged (R-hat is {self.r_hat:.2f}), so they do not "
                "represent the posterior. Reparametrise, or tune and sample for longer."
            )
        if self.divergences > (0 if self.ess < SLOW * self.draws else MOST_DIVERGENT * self.draws):
            return (
                f"The draws have divergences ({self.divergences}), so the chains missed part of "
                "the posterior. Reparametrise (for a hierarchical model, use the non-centred "
                "form) or raise target_accept, and sample again."
            )
        if self.ess < min(FEWEST_EFFECTIVE, SLOW * self.draws):
            return (
                f"The draws are worth only {self.ess:.0f} independent ones, too few to show "
                "the posterior's tails. Reparametrise, or take more draws."
            )
        return ""


def diagnose(draws: Array, divergences: int) -> Health:
    """The health of draws that are indexed by chain, draw and coordinate."""
    chains, length, size = draws.shape
    halves = draws[:, : length // 2 * 2].reshape(2 * chains, -1, size)
    with np.errstate(all="ignore"):  # A parameter that is stuck, or certain, has no variance.
        r_hat = array_stats.rhat(halves, chain_axis=0, draw_axis=1)
        ess = array_stats.ess(draws, chain_axis=0, draw_axis=1)
    worst = np.fmax.reduce(r_hat, initial=1), np.fmin.reduce(ess)
    return Health(float(worst[0]), float(worst[1]), divergences, chains * length)
