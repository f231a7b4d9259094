"""Leave-one-out from draws: PyMC's log likelihood and ArviZ's PSIS, used only where they matter."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pymc as pm
from arviz_stats.base import array_stats

from occam.arrays import Array
from occam.exact.psis import pareto_k_limit

# With many points each matters little, and fewer draws will do: so many values, if they suffice.
BUDGET, FEWEST_DRAWS = 5_000_000, 1000
# Smoothing cannot move a point whose largest weight is within three times its average one.
# The most uneven points are smoothed anyway, to report their k.
EVEN, ALWAYS_SMOOTHED = 3, 200
# Discrete parameters can give a point too few distinct weights for a tail to be fitted. It is
# trusted if no draw has more than this share of the weight.
FEWEST_DISTINCT, LARGEST_SHARE = 50, 0.01
BLOCK = 256  # Points at a time, which bounds the memory.


@dataclass(frozen=True)
class LeaveOneOut:
    """Each point's score and Pareto k, the limit on k, and the effective number of parameters.

    A point whose weights have no tail to speak of has a k of minus infinity.
    """

    pointwise: Array
    pareto_k: Array
    limit: float
    p_loo: float

    @property
    def fault(self) -> str:
        """Why the total cannot be trusted and what to do about it, or nothing."""
        bad = np.flatnonzero(self.pareto_k > self.limit)
        if len(bad) == 0:
            return ""
        worst = ", ".join(map(str, bad[np.argsort(-self.pareto_k[bad])][:5]))
        return (
            f"Pareto k is above {self.limit:.2f} for {len(bad):,} of {len(self.pareto_k):,} points "
            f"(worst first, index {worst}), so the estimate may be too high. Look at those "
            "points. Then give the noise heavier tails, sum out any parameter that belongs to "
            "one point, or repair the score with az.loo_moment_match or az.reloo."
        )


def leave_one_out(model: pm.Model, idata: Any, names: list[str]) -> LeaveOneOut:
    """PSIS-LOO over these observed variables. A log likelihood stored in the draws is not used."""
    if not model.free_RVs:  # With nothing to learn, leaving a point out changes nothing.
        terms = model.compile_logp([model[name] for name in names], sum=False)({})
        pointwise = np.concatenate([np.ravel(each) for each in terms])
        return LeaveOneOut(pointwise, np.full(len(pointwise), -np.inf), math.inf, 0)
    draws = idata.posterior.sizes["chain"] * idata.posterior.sizes["draw"]
    values = sum(map(np.size, pm.backends.arviz.find_observations(model).values()))
    step = math.floor(draws / max(BUDGET / values, FEWEST_DRAWS))
    if step > 1 and not (quick := _estimate(_log_likelihood(model, idata, names, step))).fault:
        return quick
    return _estimate(_log_likelihood(model, idata, names, 1))


def _log_likelihood(model: pm.Model, idata: Any, names: list[str], step: int) -> Array:
    """A row for every `step`th draw, and a column for each point."""
    thinned: Any = {"posterior": idata.posterior.isel(draw=slice(None, None, step))}
    # PyMC cannot do this for a model with an `initval`, which plays no part in it.
    starts = model.rvs_to_initial_values
    model.rvs_to_initial_values = dict.fromkeys(starts)
    try:
        found = pm.compute_log_likelihood(
            thinned, model=model, extend_inferencedata=False, progressbar=False
        )
    finally:
        model.rvs_to_initial_values = starts
    rows = found.sizes["chain"] * found.sizes["draw"]
    parts = [found[name].to_numpy().reshape(rows, -1) for name in names]
    return parts[0] if len(parts) == 1 else np.hstack(parts)


def _estimate(log_likelihood: Array) -> LeaveOneOut:
    draws, points = log_likelihood.shape
    lowest, pointwise, in_sample = log_likelihood.min(axis=0), np.empty(points), np.empty(points)
    if not np.isfinite(lowest).all():
        raise ValueError(
            "The model gives the data zero probability at some draws. Are they its own?"
        )
    for start in range(0, points, BLOCK):
        part = slice(start, start + BLOCK)
        weights = np.exp(lowest[part] - log_likelihood[:, part])
        pointwise[part] = lowest[part] - np.log(weights.mean(axis=0))
        highest = log_likelihood[:, part].max(axis=0)
        in_sample[part] = highest + np.log(np.exp(log_likelihood[:, part] - highest).mean(axis=0))

    log_largest = pointwise - lowest  # The largest weight, over the average one.
    smoothed = max(ALWAYS_SMOOTHED, np.count_nonzero(log_largest > math.log(EVEN)))
    pareto_k = np.full(points, -np.inf)
    for point in np.argsort(-log_largest)[:smoothed]:
        column, k = log_likelihood[:, point], np.nan
        if len(np.unique(column)) >= FEWEST_DISTINCT:
            with suppress(ValueError), np.errstate(all="ignore"):  # Its largest weights are tied.
                pointwise[point], k, _ = array_stats.loo(column[None])
        if np.isfinite(k):
            pareto_k[point] = k
        elif log_largest[point] > math.log(max(LARGEST_SHARE * draws, EVEN)):
            pareto_k[point] = np.inf
    return LeaveOneOut(
        pointwise, pareto_k, pareto_k_limit(draws), float(sum(in_sample - pointwise))
    )
