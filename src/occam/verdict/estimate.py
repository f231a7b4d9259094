"""An estimate with its standard error, and the one way to print it."""

import math
from typing import NamedTuple

from occam.phrases import signed
from occam.verdict.thresholds import STANDARD_ERRORS


def rounded(value: float, error: float) -> str:
    """A value alone, to the place of its error's second digit.

    Examples
    --------
    >>> rounded(1_163_210, 21_000), rounded(3.21e-9, 4e-11)
    ('1,163,000', '3.210e-9')
    """
    text = Estimate(value, error).text()
    return text.partition(" ±")[0].lstrip("(") + text.partition(")")[2]


def interval_text(estimate: float, low: float, high: float) -> str:
    """An estimate and its interval, to the digits that the nearer end deserves."""
    error = min(high - estimate, estimate - low)
    return f"{rounded(estimate, error)} ({rounded(low, error)} to {rounded(high, error)})"


class Estimate(NamedTuple):
    """A value, and its standard error."""

    value: float
    error: float

    @property
    def at_least(self) -> float:
        """The low end of its error bar."""
        return self.value - STANDARD_ERRORS * self.error

    def text(self, decimals: int | None = None, unit: str = "") -> str:
        """Both to the same place: the error's second digit, or this one for a column of a table.

        An error is never rounded to nothing.

        Examples
        --------
        >>> Estimate(150_230, 1716).text(), Estimate(-340.9471, 0.0002).text(3)
        ('150,200 ± 1,700', '−340.947 ± 0.001')
        >>> Estimate(3.21e-9, 4e-11).text(), Estimate(0, 0).text(1)
        ('(3.210 ± 0.040)e-9', '0')
        """
        if not self.error:
            return signed(self.value, 3 if decimals is None else decimals) if self.value else "0"
        if decimals is None:
            decimals = 1 - math.floor(math.log10(self.error))
            if abs(power := math.floor(math.log10(max(map(abs, self))))) > 6:
                return f"({Estimate(*(each / 10**power for each in self)).text()})e{power}{unit}"
        value, error = (
            signed(round(each, decimals), max(decimals, 0))
            for each in (self.value, max(self.error, 10.0**-decimals))
        )
        return f"{value}{unit} ± {error}{unit}"
