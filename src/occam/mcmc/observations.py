"""Whether models describe the same observations. If not, no score can compare them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pymc as pm
from numpy.typing import NDArray
from pymc.distributions.censored import CensoredRV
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
    """A model's observed variables, and which of their values get a probability, not a density."""

    name: str
    variables: dict[str, tuple[Array, NDArray[np.bool]]]

    @classmethod
    def of(cls, name: str, model: pm.Model) -> Self:
        """In the order in which the model declares them."""
        observed = pm.backends.arviz.find_observations(model)
        if not observed or len(observed) < len(model.observed_RVs):
            raise ValueError(
                f"“{name}” has no observed values that can be read. Give its likelihood fixed "
                "data with observed=, and use pm.CustomDist in place of a potential."
            )
        pairs = [(rv, np.asarray(observed[rv.name], dtype=float)) for rv in model.observed_RVs]
        return cls(name, {rv.name: (y.ravel(), _is_mass(rv, y, model).ravel()) for rv, y in pairs})

    @property
    def values(self) -> Array:
        """All the values, end to end."""
        return np.concatenate([values for values, _ in self.variables.values()])

    @property
    def is_mass(self) -> NDArray[np.bool]:
        """For each of them, whether it gets a probability."""
        return np.concatenate([is_mass for _, is_mass in self.variables.values()])

    def ordered_like(self, other: Self) -> Self:
        """With the variables in the other's order, if they have the same names."""
        if self.variables.keys() != other.variables.keys():
            return self
        return type(self)(self.name, {name: self.variables[name] for name in other.variables})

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
            first, second = (" and ".join(each.variables) for each in (self, other))
            return (
                f"one has {len(ours):,} values and the other {len(theirs):,} ({first}, against "
                f"{second}). {SHARED_ROWS}"
            )
        differ = np.flatnonzero(~_close(ours, theirs))
        if len(differ) == 0:
            unlike = np.count_nonzero(self.is_mass != other.is_mass)
            if not unlike:
                return ""
            return (
                f"for {unlike:,} values, one gives probabilities, and the other densities, which "
                "depend on the units. Round or censor the variable alike in both models. (A "
                'CustomDist of counts needs dtype="int64".)'
            )
        if _close(np.sort(ours), np.sort(theirs)).all():
            return (
                "they have the same values in another order, so their points cannot be paired. "
                "Order the rows, and any several observed variables, alike."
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


def _is_mass(rv: Any, values: Array, model: pm.Model) -> NDArray[np.bool]:
    if not rv.dtype.startswith("float"):
        return np.ones(values.shape, bool)
    if isinstance(rv.owner.op, CensoredRV):
        lower, upper = pm.draw(rv.owner.inputs[1:3], mode="FAST_COMPILE")
        return (values <= lower) | (values >= upper)
    if has_point_mass(rv, model):  # A hurdle at zero, or a clip that shows as repeated values.
        distinct, times = np.unique(values, return_counts=True)
        return (values == 0) | np.isin(values, distinct[times > 1]) & np.isin(
            values, distinct[[0, -1]]
        )
    return np.zeros(values.shape, bool)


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
