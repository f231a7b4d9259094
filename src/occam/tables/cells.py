"""Rows of cells, as a text file or a workbook yields them, and the limits on their size."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from occam.tables import dates, numerals

MOST_ROWS, MOST_COLUMNS, MOST_BYTES = 100_000, 1000, 20 * 2**20
MARGIN = 100  # Rows of titles and notes that may surround a table of the largest size.
TOO_MANY_ROWS = f"The table has more than {MOST_ROWS:,} rows, which is the limit."
DASHES = frozenset({"-", "--", "–", "—"})
MISSING = DASHES | {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", ".", "?"}
STARTS_AS_NUMBER = re.compile(r"[-−+(]?[.,]?\d")
COMMENT = re.compile(r"#(\s|#|$)")
# What stands in for a number: a detection limit, a spreadsheet's error, "not detected".
_STAND_IN = re.compile(r"[<>≤≥~≈]=?\s*[-+.\dA-Z]|#[A-Z]{3}|(?i:n\.?d\.?|n\.a\.?|b[dq]l|-?inf)$")


class Stored(str):
    """A number that a workbook holds as a number, so that its decimal mark is beyond doubt."""


class Formula(str):
    """A workbook's formula that was saved without its result."""


class Row(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet would show it."""

    number: int
    cells: dict[int, str]  # By position, without the empty ones.
    width: int  # Counting the empty ones.

    @property
    def first(self) -> str:
        """The first cell that is not empty."""
        return next(iter(self.cells.values()))

    def quoted(self) -> str:
        """The row's beginning, for a message."""
        return quote(", ".join(list(self.cells.values())[:8]))


@dataclass
class Sheet:
    """The rows of a file, and what was learned in splitting it."""

    rows: list[Row]
    delimiter: str | None = None  # A workbook has none.
    starts_with_quotes: bool = False
    notes: list[str] = field(default_factory=list)


def check_size(size: int, what: str = "The file") -> None:
    """Refuse too many bytes, before they are read."""
    if size > MOST_BYTES:
        raise ValueError(f"{what} is larger than 20 MB, which is the limit.")


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold anything, refused as soon as they pass a limit."""
    kept = []
    for row in rows:
        if len(row.cells) > MOST_COLUMNS:
            raise ValueError(
                f"Row {row.number} has more than {MOST_COLUMNS:,} columns, which is the limit."
            )
        if row.cells:
            kept.append(row)
            if len(kept) > MOST_ROWS + MARGIN:
                raise ValueError(TOO_MANY_ROWS)
    return kept


def kind(cell: str) -> str:
    """One of "missing", "number", "date", "stand-in" and "word"."""
    if cell.lower() in MISSING:
        return "missing"
    if isinstance(cell, Stored | Formula) or numerals.is_numeral(cell):
        return "number"
    if dates.is_date(cell):
        return "date"
    return "stand-in" if _STAND_IN.match(cell) else "word"


def column_kind(cells: Sequence[str]) -> str:
    """ "number" or "date", if at least half of the filled cells are that. Otherwise "word"."""
    kinds = [kind(cell) for cell in sample(cells)]
    numbers, days, words = map(kinds.count, ("number", "date", "word"))
    if numbers and numbers >= days + words:
        return "number"
    return "date" if days and days >= numbers + words else "word"


def sample[Item](items: Sequence[Item], size: int = 200) -> Sequence[Item]:
    """About this many items, from all along the sequence. An odd step meets alternating rows."""
    return items[:: len(items) // size | 1]


def quote(text: str) -> str:
    """A reader's words, short enough for a message."""
    text = printable(text[:200])
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def printable(text: str) -> str:
    """The text on one line, without control characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def listed(rows: Sequence[Row]) -> str:
    """The first few rows, each with its beginning."""
    named = ", ".join(f"{row.number} ({row.quoted()})" for row in rows[:4])
    more = f" and {len(rows) - 4:,} more" if len(rows) > 4 else ""
    return f"{'row' if len(rows) == 1 else 'rows'} {named}{more}"
