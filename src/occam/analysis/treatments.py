"""The treatments that questions share: other priors, no far rows, and allowing for order."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.diagnostics.dependence import autocorrelation
from occam.diagnostics.outliers import is_dilution_series, robust_sd, robust_z
from occam.figures import words
from occam.phrases import numbered, sentence
from occam.verdict import thresholds
from occam.verdict.survival import Finding, Findings, Treatment

type Mask = NDArray[np.bool_]

METHOD = (
    "A finding was stated only if it held under other priors, without any rows that are far by "
    "the median and the MAD, and allowing for any clear lag-1 autocorrelation."
)
INDEPENDENT = "Rows are taken to be independent. If several come from one source, average them."


def attempt(main: Findings, analysis: Callable[[], Findings]) -> Findings:
    """Another analysis's findings. If it has no answer, it confirms nothing."""
    try:
        return analysis()
    except ValueError, ArithmeticError:
        return dict.fromkeys(main, Finding(None, False, "", ""))


def other_priors(findings: Callable[[float], Findings]) -> Iterator[Treatment]:
    """`findings` answers the question with the prior so many times as wide."""
    times = words.spelled(thresholds.OTHER_SCALE)
    for factor, way in (1 / thresholds.OTHER_SCALE, "narrower"), (thresholds.OTHER_SCALE, "wider"):
        name = f"under a prior {times} times {way}"
        yield Treatment("prior", name, "the prior", findings(factor), is_strict=False)


def is_far(values: Array, least_sd: float = 0) -> Mask:
    """Which values are far from the rest. So many that they are a second cluster are not."""
    far = robust_z(values, least_sd) > thresholds.far_z(len(values))
    return far & (far.sum() <= max(thresholds.MOST_FAR * len(far), 3))


def is_apart(values: Array) -> Mask:
    """Which far values lie beyond a gap, and so are more than the end of a long tail."""
    z = robust_z(values)
    ranked = np.sort(z)
    gaps = (ranked[1:] > thresholds.far_z(len(z))) & (ranked[1:] > thresholds.GAP * ranked[:-1])
    return z >= ranked[1:][gaps].min(initial=math.inf)


def far_rows(columns: Iterable[Array], y: Array, residuals: Callable[[Mask], Array]) -> Mask:
    """The rows that are far in some column, or from a fit to the others.

    `residuals` gives every row's, from a fit to some rows. A far y is spared if that predicts it.
    """
    in_columns = np.zeros(len(y), dtype=bool)
    for column in columns:
        if (found := is_far(column)).any() and not is_dilution_series(column):
            in_columns |= found
    # Where most of y is one value, the residuals crowd together too.
    least_sd = robust_sd(y) if 2 * np.sum(y == np.median(y)) >= len(y) else 0
    far = in_columns | is_apart(y)
    with suppress(ValueError, ArithmeticError):
        for _ in range(3):
            found = in_columns.copy()
            found[~in_columns] = is_far(residuals(~far)[~in_columns], least_sd)
            if np.array_equal(found, far):
                break
            far = found
    return far


def without(numbers: NDArray[Any], findings: Findings) -> Treatment:
    """The treatment that leaves out the rows with these numbers."""
    rows, is_one = numbered("row", np.unique(numbers).tolist()), len(set(numbers.tolist())) == 1
    symptom = sentence(f"{rows} {'is' if is_one else 'are'} far from the rest")
    return Treatment("misfit", f"without {'it' if is_one else 'them'}", rows, findings, symptom)


class Order(NamedTuple):
    """A clear autocorrelation, and how to allow for it."""

    rho: float
    allowed: float  # The one to take quasi-differences with.
    inflation: float  # How many times the variance of a mean grows.

    def treatment(self, findings: Findings, along: str = "") -> Treatment:
        """The one that allows for neighbours being alike, in the file or `along` a column."""
        hinge = f"a pattern along “{along}”" if along else "the order of the rows"
        symptom = f"The residuals follow {hinge}: neighbours have a correlation of {self.rho:.2f}."
        return Treatment("misfit", "allowing for that", hinge, findings, symptom)


def order_in(series: Sequence[Array], smooth: float = 1) -> Order | None:
    """That of some series of residuals, if it is clear."""
    n, shortest = sum(map(len, series)), min(map(len, series), default=0)
    rho = min(autocorrelation(series, smooth), 0.99) if n > smooth + 4 else 0
    if n == 0 or rho < max(
        thresholds.ORDER_Z * (1 + smooth / n) / n**0.5, thresholds.HARMLESS_ORDER
    ):
        return None
    # Noise on top of a wander hides it at lag 1, but not further on.
    length = n / len(series)
    lags = (lag for lag in (2, 4, 8) if lag < shortest / 5)
    later = {lag: max(autocorrelation(series, smooth, lag), 0) for lag in lags}

    def high_end(rates: Iterable[float]) -> float:
        rate = min(max([rho, *rates]), 1)
        return min(
            rate + thresholds.STANDARD_ERRORS * math.sqrt((1 - rate**2) / length), 1 - 0.2 / length
        )

    lasting = high_end(each ** (1 / lag) for lag, each in later.items())
    decay = high_end((each / rho) ** (1 / (lag - 1)) for lag, each in later.items() if lag > 2)
    # A plain autoregression with this autocorrelation would inflate a mean's variance as much.
    allowed = max(rho / (1 + rho - lasting), high_end([]))
    return Order(rho, allowed, 1 + 2 * rho / (1 - max(decay, lasting)))
