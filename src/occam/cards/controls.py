"""Controls. Each offers a finite list of values, so every position is one that can be tested."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

type Pairs = tuple[tuple[float, float], ...]


class Control:
    """A label, the values on offer, and the one to start from."""

    def __init__(
        self, label: str, values: Iterable[Any], default: Any = None, unit: str = ""
    ) -> None:
        self.label, self.unit = label, unit
        self.values = [value.item() if isinstance(value, np.generic) else value for value in values]
        if not self.values:
            raise ValueError(f"values of the control {label!r} must not be empty.")
        self.default = self.values[0 if default is None else self.position(default, "default")]

    def text(self, value: Any) -> str:
        """A value as the reader sees it."""
        if isinstance(value, int):
            return f"{value:,}{self.unit}"
        return f"{value:g}{self.unit}" if isinstance(value, float) else str(value)

    def position(self, value: Any, name: str) -> int:
        """Where a value stands in the list. `name` is what an error should call it."""
        if value in self.values:
            return self.values.index(value)
        if (
            isinstance(value, Real)
            and isinstance(self.values[0], Real)
            and np.isfinite(float(value))
        ):
            nearest = int(np.abs(np.array(self.values) - float(value)).argmin())
            if abs(self.values[nearest] - value) <= 1e-12 * np.abs(self.values).max():
                return nearest
            raise ValueError(
                f"{name} cannot be {value}: the nearest stop is {self.values[nearest]}."
            )
        raise ValueError(f"{name} must be one of {self.values}, not {value!r}.")


class Slider(Control):
    """A slider that stops at each of `values`, such as `range(10)` or `[0.1, 1, 10]`."""


class Choice(Control):
    """A menu of `values`."""


class Box(Control):
    """A box to type in. Its values cannot be listed, so an explorer cannot have one."""

    def __init__(self, label: str) -> None:
        super().__init__(label, [""])


class Draggable:
    """Points that the reader can drag, add and remove: those of a `Points(draggable=True)` mark.

    The function's argument is None until they do. It is then a tuple of (x, y) pairs, which may
    be empty, with the point last touched at its end.

    Parameters
    ----------
    label : str
        Where to find the points, such as "the fit".
    replaces : sequence of str
        The controls that make the data. They are idle while the reader's own points are shown.
    most : int
        How many points there may be.
    """

    LARGEST = 1e6

    def __init__(self, label: str, *, replaces: Iterable[str] = (), most: int = 200) -> None:
        self.label, self.replaces, self.most = label, tuple(replaces), most

    def checked(self, points: Any, name: str) -> Pairs:
        """The points as pairs of floats. `name` is what an error should call them."""
        try:
            pairs = tuple((float(x), float(y)) for x, y in points)
        except TypeError, ValueError:
            raise ValueError(f"{name} must be a list of (x, y) pairs.") from None
        if len(pairs) > self.most:
            raise ValueError(f"{name} may have at most {self.most} points, not {len(pairs)}.")
        if not np.all(np.abs(pairs) <= self.LARGEST):
            raise ValueError(f"{name} must hold numbers within ±{self.LARGEST:,.0f}.")
        return pairs


def steps(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced values that include both ends.

    Parameters
    ----------
    low, high, step : float
        The ends, and the gap.

    Returns
    -------
    list of float
        Rounded, so that they print well.

    Examples
    --------
    >>> steps(0, 0.3, 0.1)
    [0.0, 0.1, 0.2, 0.3]
    """
    return [round(low + k * float(step), 12) for k in range(round((high - low) / step) + 1)]


def decades(low: float, high: float) -> list[float]:
    """Round values from `low` to `high`, about evenly spaced on a log scale.

    Parameters
    ----------
    low, high : float
        The ends, both above zero.

    Returns
    -------
    list of float
        Six to each factor of ten.

    Examples
    --------
    >>> decades(0.5, 3)
    [0.5, 0.7, 1, 1.5, 2, 3]
    """
    stops = (float(f"{lead}e{power}") for power in range(-9, 13) for lead in (1, 1.5, 2, 3, 5, 7))
    return [int(stop) if stop.is_integer() else stop for stop in stops if low <= stop <= high]
