"""The treatments that every question shares: other priors, no far rows, and allowing for order."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array, Mask
from occam.diagnostics.dependence import autocorrelation
from occam.diagnostics.outliers import is_dilution_series, robust_sd, robust_z
from occam.figures import words
from occam.phrases import numbered
from occam.verdict import thresholds
from occam.verdict.survival import Analysis, Findings, Survey


def other_priors(found: Survey, findings: Callable[[float], Findings]) -> None:
    """`findings` answers the question with the prior so many times as wide."""
    for factor, way in (1 / thresholds.OTHER_SCALE, "narrower"), (thresholds.OTHER_SCALE, "wider"):
        name = f"under a prior {words.spelled(thresholds.OTHER_SCALE)} times {way}"
        found.treat(name, "the prior", partial(findings, factor), kind="prior")


def is_far(values: Array, least_sd: float = 0) -> Mask:
    """Which values are far from the rest. So many that they are a second cluster are not."""
    far = robust_z(values, least_sd) > thresholds.far_z(len(values))
    return far & (far.sum() <= max(thresholds.MOST_FAR * len(far), 3))


def is_apart(values: Array) -> Mask:
    """Which far values lie beyond a gap, and so are more than the end of a long tail."""
    ranked = np.sort(z := robust_z(values))
    gaps = ranked[1:] > np.maximum(thresholds.far_z(len(z)), thresholds.GAP * ranked[:-1])
    return z >= ranked[1:][gaps].min(initial=math.inf)


def far_rows(columns: Iterable[Array], y: Array, residuals: Callable[[Mask], Array]) -> Mask:
    """The rows that are far in a column, or in the `residuals` from a fit to the others."""
    in_columns = np.zeros(len(y), dtype=bool)
    for column in columns:
        in_columns |= is_far(column) & (not is_dilution_series(column))
    # Where most of y is one value, the residuals crowd together too.
    least_sd = robust_sd(y) if 2 * np.sum(y == np.median(y)) >= len(y) else 0
    far = in_columns | is_apart(y)
    with suppress(ValueError, ArithmeticError):
        for _ in range(3):
            found = in_columns.copy()
            found[~in_columns] = is_far(residuals(~far)[~in_columns], least_sd)
            far, before = found, far
            if np.array_equal(far, before):
                break
    return far


def without(found: Survey, numbers: NDArray[Any], analysis: Analysis) -> bool:
    """Leave out any rows with these numbers, and return whether the rest have an answer."""
    if not (each := np.unique(numbers).tolist()):
        return True
    rows, (them, are) = numbered("row", each), ("them", "are") if each[1:] else ("it", "is")
    return found.treat(f"without {them}", rows, analysis, f"{rows} {are} far from the rest")


class Order(NamedTuple):
    """A clear autocorrelation, and how to allow for it."""

    rho: float
    allowed: float  # The one to take quasi-differences with.
    inflation: float  # How many times the variance of a mean grows.

    def allow(self, found: Survey, analysis: Analysis, along: str = "") -> None:
        """For neighbours being alike, in the file or `along` a column."""
        hinge = f"a pattern along “{along}”" if along else "the order of the rows"
        symptom = f"the residuals follow {hinge}: neighbours have a correlation of {self.rho:.2f}"
        found.treat("allowing for that", hinge, analysis, symptom)


def order_in(series: Sequence[Array], smooth: float = 1) -> Order | None:
    """That of some series of residuals, if it is clear."""
    if (n := sum(map(len, series))) <= smooth + 4:
        return None
    rho, length = min(autocorrelation(series, smooth), 0.99), n / len(series)
    if rho < max(thresholds.ORDER_Z * (1 + smooth / n) / n**0.5, thresholds.HARMLESS_ORDER):
        return None

    def high_end(rates: Iterable[float]) -> float:
        rate = min(max([rho, *rates]), 1)
        error = math.sqrt((1 - rate**2) / length)
        return min(rate + thresholds.STANDARD_ERRORS * error, 1 - 0.2 / length)

    # Noise on top of a wander hides it at lag 1, but not further on.
    lags = (lag for lag in (2, 4, 8) if lag < min(map(len, series)) / 5)
    later = {lag: max(autocorrelation(series, smooth, lag), 0) for lag in lags}
    lasting = high_end(each ** (1 / lag) for lag, each in later.items())
    decay = high_end((each / rho) ** (1 / (lag - 1)) for lag, each in later.items() if lag > 2)
    # A plain autoregression with this autocorrelation would inflate a mean's variance as much.
    allowed = max(rho / (1 + rho - lasting), high_end([]))
    return Order(rho, allowed, 1 + 2 * rho / (1 - max(decay, lasting)))
