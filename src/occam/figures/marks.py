"""The parts of an explorer's figure. They only describe; `svg.py` draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import ArrayLike

INK = "currentColor"  # The page's text colour, in a light theme or a dark one.


@dataclass(frozen=True)
class Axis:
    """A labelled range. It is always stated, so that it holds still while a slider moves.

    With `signed_log` it is even near zero and logarithmic further out, on both sides.
    """

    label: str
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    signed_log: bool = False
    ticks: Mapping[Any, str] | None = None

    def __post_init__(self) -> None:
        if not (0 if self.log else -1e300) < self.low < self.high < 1e300:
            raise ValueError(
                f"The axis {self.label!r} needs low < high (and above 0 on a log scale), "
                f"not {self.low} and {self.high}."
            )


@dataclass(frozen=True, kw_only=True)
class Mark:
    """Anything drawn in a panel. One with a `label` appears in the legend."""

    colour: str = INK
    label: str = ""
    opacity: float = 1


@dataclass(frozen=True)
class Line(Mark):
    """A curve through the points (x, y). A NaN leaves a gap."""

    x: ArrayLike
    y: ArrayLike
    width: float = 2.2
    dashed: bool = False


@dataclass(frozen=True)
class Band(Mark):
    """The area between two curves."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    _: KW_ONLY
    opacity: float = 0.2


@dataclass(frozen=True)
class Points(Mark):
    """Dots, with one radius or a radius each, in pixels at the usual size of text.

    An explorer with a `Draggable` control has one such mark that is `draggable`, on plain axes.
    """

    x: ArrayLike
    y: ArrayLike
    radius: ArrayLike = 3
    hollow: bool = False
    draggable: bool = False


@dataclass(frozen=True)
class Bars(Mark):
    """Bars from `base` to `y`, optionally each with its own colour and a text on top."""

    x: ArrayLike
    y: ArrayLike
    base: ArrayLike = 0
    width: float = 0.7
    colours: Sequence[str] = ()
    texts: Sequence[str] = ()


@dataclass(frozen=True)
class Rule(Mark):
    """A dashed line across the whole panel, at `x` or at `y`."""

    x: float | None = None
    y: float | None = None


@dataclass(frozen=True)
class Text(Mark):
    """Words at a point. `anchor` is "start", "middle" or "end"."""

    x: float
    y: float
    text: str
    anchor: str = "start"


@dataclass(frozen=True)
class Panel:
    """One chart. Its marks are drawn in order."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]


@dataclass(frozen=True)
class View:
    """What an explorer shows for one setting of its controls.

    Attributes
    ----------
    panels : sequence of Panel
        The figure.
    sentence : str
        The current result, in words.
    result : object
        The same result, for Python.
    """

    panels: Sequence[Panel]
    sentence: str
    result: Any = None
