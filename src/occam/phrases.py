"""The turns of phrase that error messages and verdicts need. `figures.words` has the rest."""

from collections.abc import Iterable, Sequence


def quoted(names: Iterable[str]) -> str:
    """Names as a sentence lists them, each once."""
    return listed(f"“{name}”" for name in dict.fromkeys(names))


def listed(items: Iterable[str]) -> str:
    """One or more items, with "and" before the last."""
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def sentence(clause: str) -> str:
    """A clause, with a capital and a full stop."""
    return f"{clause[:1].upper()}{clause[1:]}."


def numbered(noun: str, numbers: Sequence[int], most: int = 8) -> str:
    """The first few of some rows, say, and a count of the rest."""
    more = [f"{len(numbers) - most:,} more"] * (len(numbers) > most)
    return f"{noun}{'s' * (len(numbers) > 1)} {listed([*map(str, numbers[:most]), *more])}"


def signed(value: float, decimals: int = 1) -> str:
    """A number with a real minus sign, and none on a zero.

    Parameters
    ----------
    value : float
        Of either sign.
    decimals : int
        How many to keep.

    Returns
    -------
    str
        With commas between thousands.

    Examples
    --------
    >>> signed(-1234.56), signed(-0.01)
    ('−1,234.6', '0.0')
    """
    return f"{value:z,.{decimals}f}".replace("-", "−")
