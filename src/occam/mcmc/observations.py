"""Whether models describe the same observations. If not, no score can compare them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pymc as pm
from numpy.typing import NDArray
from scipy import stats

from occam.arrays import Array
from occam.mcmc.priors import has_point_mass

TRANSFORMATIONS = {
    "the log": np.log,
    "the base-10 log": np.log10,
    "the log of one plus each": np.log1p,
    "the square root": np.sqrt,
    "the reciprocal": np.reciprocal,
}
SHARED_ROWS = "Fit every model to the rows that they share."


@dataclass(frozen=True)
class Observations:
    """A model's observed values, end to end, and what its likelihood gives each of them."""

    name: str
    values: Array
    measures: frozenset[str]

    @classmethod
    def of(cls, name: str, model: pm.Model) -> Self:
        """Several observed variables are taken in the order of their names."""
        observed = pm.backends.arviz.find_observations(model)
        if not observed or len(observed) < len(model.observed_RVs):
            raise ValueError(
                f"“{name}” has no observed values that can be read. Give its likelihood fixed "
                "data with observed=, and use pm.CustomDist in place of a potential."
            )
        values = np.concatenate([np.ravel(observed[key]) for key in sorted(observed)], dtype=float)
        measures = {
            "probabilities"
            if not rv.dtype.startswith("float")
            else "probabilities to some values and densities to others"
            if has_point_mass(rv, model)
            else "densities"
            for rv in model.observed_RVs
        }
        return cls(name, values, frozenset(measures))

    def check_same(self, other: Self) -> None:
        """Raise an error that names the difference, if there is one."""
        if difference := self._difference(other):
            raise ValueError(
                f"“{self.name}” and “{other.name}” are not models of the same observations: "
                + difference
            )

    def _difference(self, other: Self) -> str:
        ours, theirs = self.values, other.values
        if len(ours) != len(theirs):
            return f"one has {len(ours):,} values and the other {len(theirs):,}. {SHARED_ROWS}"
        differ = np.flatnonzero(~_close(ours, theirs))
        if len(differ) == 0:
            if self.measures == other.measures:
                return ""
            first, second = (" and ".join(sorted(each.measures)) for each in (self, other))
            return (
                f"one gives {first}, and the other {second}. A density depends on the units, and "
                "a probability does not. Round or censor the variable alike in both models."
            )
        if _close(np.sort(ours), np.sort(theirs)).all():
            return (
                "they have the same values in another order, so their points cannot be paired. "
                "Order the rows alike, and give several observed variables the same names."
            )
        if change := _transformation(self, other):
            return (
                f"{change}, so their densities are in different units. Give both the same "
                "observed values: for a normal model of log y, use pm.LogNormal on y."
            )
        at = differ[0]
        return (
            f"they differ in {len(differ):,} of {len(ours):,} values, first at index {at} "
            f"({ours[at]:.9g} against {theirs[at]:.9g}). {SHARED_ROWS}"
        )


def _close(first: Array, second: Array) -> NDArray[np.bool]:
    """Equal, but for rounding to single precision."""
    return np.isclose(first, second, rtol=np.finfo(np.float32).eps, atol=0, equal_nan=True)


def _transformation(first: Observations, second: Observations) -> str:
    """How one set of values is a function of the other, if it is."""
    for source, result in (first, second), (second, first):
        for label, function in TRANSFORMATIONS.items():
            with np.errstate(all="ignore"):
                if _close(function(source.values), result.values).all():
                    return f"“{result.name}” observes {label} of the values of “{source.name}”"
    a, b = first.values, second.values
    if len(a) < 8 or np.ptp(a) == 0 or np.ptp(b) == 0:  # A few values may be in step by chance.
        return ""
    if abs(np.corrcoef(a, b)[0, 1]) > 1 - 1e-12:
        return "one observes a shifted or rescaled copy of the other's values"
    in_step = np.array_equal(stats.rankdata(a), stats.rankdata(b)) and np.mean(a != b) > 0.5
    return "one seems to observe a transformation of the other's values" if in_step else ""
