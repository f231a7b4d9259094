"""A reason for doubt."""

from typing import Literal, NamedTuple

type Kind = Literal["misfit", "undecided", "prior", "disagreement"]


class Caution(NamedTuple):
    """One with a `headline` withholds the verdict, and stands in its place."""

    kind: Kind
    text: str
    headline: str = ""
