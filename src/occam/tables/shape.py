"""What the columns of a file hold, and so what any one row can be: data, names or words."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from occam.tables import cells, numerals
from occam.tables.cells import MARGIN, Row

_BRACKETS_OR_RULE = re.compile(r"\(\D.*\)|\[.*\]|\{.*\}|[-=:_+ ]{3,}")


class Shape:
    """Judged from the later rows, which titles and headers do not reach.

    Attributes
    ----------
    valued : dict
        The kind, "number" or "date", of each column that is not of words.
    core : set
        The columns that most rows fill.
    """

    def __init__(self, rows: list[Row]) -> None:
        wide = [row for row in rows if len(row.cells) > 1]
        rows = wide if len(wide) > len(rows) / 20 else rows
        later = cells.sample(rows[min(len(rows) // 2, MARGIN) :])
        self.columns: dict[int, list[str]] = defaultdict(list)
        for row in later:
            for position, cell in row.cells.items():
                self.columns[position].append(cell)
        kinds = {at: cells.column_kind(column) for at, column in self.columns.items()}
        self.valued = {at: kind for at, kind in kinds.items() if kind != "word"}
        self.core = {at for at, column in self.columns.items() if len(column) > len(later) / 2}
        self.width = Counter(row.width for row in reversed(later)).most_common(1)[0][0]
        self.corner = min(self.columns)

    def values(self, row: Row) -> list[str]:
        """The row's cells that are what their columns hold."""
        return [c for at, c in row.cells.items() if cells.kind(c) == self.valued.get(at)]

    def words(self, row: Row) -> list[str]:
        """Its cells that stand where a value should, and are no kind of value."""
        return [
            cell
            for at, cell in row.cells.items()
            if at in self.valued
            and cells.kind(cell) not in (self.valued[at], "missing", "stand-in")
        ]

    def labels(self, row: Row) -> dict[int, str]:
        """Its cells in the columns of words."""
        return {
            at: cell
            for at, cell in row.cells.items()
            if at in self.core and at not in self.valued and cells.kind(cell) != "missing"
        }

    def is_full(self, row: Row) -> bool:
        """Whether it fills the usual columns. The corner above an index may be empty."""
        if len(self.columns) == 1:
            return self.corner in row.cells
        beside = row.cells.keys() & self.columns.keys() - {self.corner}
        return bool(beside) and beside >= self.core - {self.corner}

    def is_data(self, row: Row) -> bool:
        """Whether it has values, and no word in place of one."""
        return bool(self.values(row)) and not self.words(row)

    def is_heading(self, row: Row) -> bool:
        """Whether it could only be names: full, with a different word over each column."""
        words = self.words(row)
        has_names = bool(words) and len(set(words)) == len(words) and not self.values(row)
        return has_names and self.is_full(row) and not any(map(cells.STARTS_AS_NUMBER.match, words))

    def is_caption(self, row: Row) -> bool:
        """Whether it describes the columns, as units do, and is not a case without values."""
        words = self.words(row)
        if set(row.cells.values()) <= cells.DASHES:  # No column has a unit.
            return True
        if self.values(row) or all(map(cells.STARTS_AS_NUMBER.match, words)):
            return False
        is_plain = len(set(words)) > 1 or " " in words[0] or _BRACKETS_OR_RULE.fullmatch(words[0])
        return bool(is_plain) or not self.labels(row)

    def is_units(self, row: Row) -> bool:
        """Whether it is a caption in brackets, or a ruled line, which no names would be."""
        return self.is_caption(row) and all(map(_BRACKETS_OR_RULE.fullmatch, self.words(row)))

    def has_usual_labels(self, row: Row) -> bool:
        """Whether its words are like those below them, as S1 is like S2. True if it has none."""
        labels = self.labels(row)
        return not labels or any(
            stem(label) in map(stem, self.columns[at]) for at, label in labels.items()
        )

    def has_numbers_as_names(self, row: Row) -> bool:
        """Whether its numbers rise and are unlike their columns, as doses or years would be."""
        named = {at: _rough(c) for at, c in row.cells.items() if cells.kind(c) == "number"}
        named = {at: value for at, value in named.items() if self.valued.get(at) == "number"}
        if len(named) < 2 or not all(a < b for a, b in pairwise(named.values())):
            return False
        counts = [str(count) for count in range(len(named))]
        return [row.cells[at] for at in named] == counts or all(
            _is_unlike(row.cells[at], self.columns[at]) for at in named
        )

    def counts_the_columns(self, row: Row) -> bool:
        """Whether it is 0, 1, 2, as pandas names an array's columns, and cannot start a series."""
        below = [self.columns.get(at, []) for at in row.cells]
        if list(row.cells.values()) != [str(count) for count in range(len(row.cells))]:
            return False
        has_whole = any(cell.isdigit() for column in below for cell in column)
        rises = all(_rough(a) < _rough(b) for a, b in pairwise(["0", *below[0]]))
        return not has_whole and (len(below) > 2 or not rises)


def stem(label: str) -> str:
    """A label without its serial number."""
    return re.sub(r"\d+", "0", label)


def _rough(cell: str) -> float:
    return numerals.in_cell(cell, ".") or numerals.in_cell(cell, ",") or 0.0


def _is_unlike(cell: str, column: list[str]) -> bool:
    """Whether this number is whole over fractions, or lies well outside those below it."""
    below = [_rough(other) for other in column if cells.kind(other) == "number"] or [0]
    low, high = min(below), max(below)
    if re.fullmatch(r"(19|20)\d\d", cell):
        return not any(abs(other - int(cell)) < 200 for other in below)
    is_apart = len(below) > 2 and abs(2 * _rough(cell) - low - high) > 3 * (high - low) > 0
    return is_apart or (cell.isdigit() and sum(each % 1 != 0 for each in below) > len(below) / 2)
