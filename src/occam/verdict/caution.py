"""A reason for doubt."""

from typing import Literal, NamedTuple


class Caution(NamedTuple):
    """One with a `headline` withholds the verdict, and stands in its place."""

    kind: Literal["misfit", "undecided", "prior", "disagreement"]
    text: str
    headline: str = ""
