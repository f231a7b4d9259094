"""A fitted curve as a reader would write it down, in the data's units."""

import math
import re
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from occam.arrays import Array
from occam.exact.curve_fit import FAR
from occam.exact.polynomial import PolynomialFit
from occam.figures import words
from occam.results import Frozen, Summary

_STEPS = {"D": "days", "h": "hours", "s": "seconds"}


@dataclass(frozen=True)
class Calendar:
    """Dates as numbers: so many steps since a start."""

    start: np.datetime64
    step: Any

    @classmethod
    def of(cls, moments: NDArray[Any]) -> Self:
        """Count from the first date, in the longest step of which the data span two."""
        span, unit = np.ptp(moments), "s"
        for longer in "hD":
            if span >= np.timedelta64(2, longer):  # type: ignore[call-overload]
                unit = longer
        return cls(moments.min().astype(f"datetime64[{unit}]"), unit)

    def count(self, moments: ArrayLike) -> Array:
        """The steps from the start to each moment."""
        since = np.asarray(moments, dtype="datetime64[us]") - self.start
        return since / np.timedelta64(1, self.step)

    def __str__(self) -> str:
        start = np.datetime_as_string(self.start, "m" if self.step == "h" else self.step)
        return f"{_STEPS[self.step]} since {start.replace('T', ' ')}"


@dataclass(frozen=True, repr=False, eq=False)
class Equation(Frozen):
    """A polynomial in x − `centre`. Call it with x, or with dates, to evaluate it.

    Attributes
    ----------
    coefficients, sd : ndarray
        The posterior mean and standard deviation of each coefficient, constant first.
    centre : float
        Zero, unless the data lie far from it, as years do.
    """

    coefficients: Array
    sd: Array
    centre: float
    decimals: tuple[int, ...]
    names: tuple[str, str]
    calendar: Calendar | None

    @classmethod
    def of(
        cls, fit: PolynomialFit, x: Array, names: tuple[str, str], calendar: Calendar | None
    ) -> Self:
        """Keep enough digits that the written curve is the fitted one, well within its error."""
        span, middle = float(np.ptp(x)), float(x.min() + x.max()) / 2
        is_far = abs(middle) > FAR * span and fit.degree > 0
        centre = round(middle, -math.floor(math.log10(span / 2))) if is_far else 0.0
        mean, sd = fit.coefficients(centre)
        precision = fit.predict(np.linspace(x.min(), x.max(), 9), yerr=0).sd.min()
        reach = np.abs(x - centre).max() ** np.arange(fit.degree + 1)
        last_place = np.maximum(np.minimum(sd / 10, precision / reach), 1e-16 * np.abs(mean))
        decimals = [-math.floor(math.log10(max(place, 1e-300))) for place in last_place]
        return cls(mean, sd, centre, tuple(decimals), names, calendar)

    def __call__(self, x: ArrayLike) -> Array:
        numbers = self.calendar.count(x) if self.calendar else np.asarray(x, dtype=float)
        return np.polyval(self.coefficients[::-1], numbers - self.centre)

    def __repr__(self) -> str:
        text = ""
        for value, decimals, term in zip(
            self.coefficients, self.decimals, self._terms, strict=True
        ):
            sign = " − " if value < 0 else " + "
            text += f"{sign}{_written(abs(value), decimals)} {term}".rstrip()
        return f"y = {'−' if text[1] == '−' else ''}{text[3:]}"

    def in_words(self) -> str:
        """The equation, what its letters stand for, and the coefficients' uncertainties."""
        x, y = self.names
        meanings = [] if y == "y" else [f"y is “{y}”"]
        if len(self.sd) > 1 and self.calendar:
            meanings.append(f"t is “{x}” in {self.calendar}")
        elif len(self.sd) > 1 and self.centre:
            meanings.append(f"t is “{x}” {'−' if self.centre > 0 else '+'} {abs(self.centre):.15g}")
        elif len(self.sd) > 1 and x != "x":
            meanings.append(f"x is “{x}”")
        where = f", where {' and '.join(meanings)}" if meanings else ""
        *others, last = (f"±{_written(sd, 1 - math.floor(math.log10(sd)))}" for sd in self.sd)
        if not others:
            return f"{self!r}{where}, with a standard deviation of {last}."
        return (
            f"{self!r}{where}. The coefficients' standard deviations are {', '.join(others)} "
            f"and {last}."
        )

    def table(self) -> Summary:
        """Each term, with its coefficient and that coefficient's standard deviation."""
        terms = [term or "constant" for term in self._terms]
        rows = zip(terms, self.coefficients.tolist(), self.sd.tolist(), strict=True)
        return ("term", "coefficient", "sd"), list(rows)

    @property
    def _terms(self) -> list[str]:
        letter = "t" if self.centre or self.calendar else "x"
        return ["", letter, *(letter + words.raised(k) for k in range(2, len(self.sd)))][
            : len(self.sd)
        ]


def _written(value: float, decimals: int) -> str:
    """A positive number to this many decimals, with an exponent if it is tiny or huge."""
    if round(value, decimals) == 0:
        return f"{0:.{min(max(decimals, 0), 4)}f}"
    if 1e-4 <= value < 1e9:
        return f"{round(value, decimals):.{max(decimals, 0)}f}"
    digits = max(math.floor(math.log10(value)) + decimals, 0)
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.{digits}e}")
