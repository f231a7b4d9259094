"""One column's cells, and their reading as numbers, dates or words."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.tables import cells, dates, numerals
from occam.tables.cells import Formula, Row, Stored
from occam.tables.options import ANY_CASE, EVEN_NA, FILLED_DOWN, LABEL, NUMBER, Options, Question

FEW_LABELS = 12


@dataclass
class Column:
    """The cells that are filled, and the place of each among the table's rows."""

    name: str
    row_numbers: list[int]
    options: Options
    places: list[int] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    mark: str = "."  # The decimal mark.

    @cached_property
    def absent(self) -> frozenset[str]:
        """The texts that mean a missing value, in lower case."""
        return cells.MISSING | {text.strip().lower() for text in self.options.missing}

    @cached_property
    def present(self) -> list[str]:
        """The cells that are not missing."""
        return [cell for cell in self.cells if cell.lower() not in self.absent]

    @cached_property
    def kind(self) -> str:
        """One of "number", "date" and "word"."""
        if self.role:
            return "number" if self.role == NUMBER else "word"
        kind, distinct = cells.column_kind(self.present), set(self.present)
        # A few values that repeat, such as control, 10 and 20, are labels if one is a word.
        is_few = len(distinct) <= min(FEW_LABELS, len(self.present) / 4)
        repeated = (cell for cell in distinct if self.present.count(cell) > 1)
        return "word" if is_few and "word" in map(cells.kind, repeated) else kind

    @property
    def role(self) -> str | None:
        """What the reader has said that it holds."""
        return self.options.roles.get(self.name)

    @property
    def gaps(self) -> int:
        """How many rows have no value."""
        coded = sum(map(math.isnan, map(self._number, self.present))) if self._codes else 0
        return len(self.row_numbers) - len(self.present) + coded

    @cached_property
    def unit(self) -> str:
        """The percent or currency sign that its numbers carry, if any."""
        joined = "".join(self.present) if self.kind == "number" else ""
        return min(
            (sign for sign in numerals.SIGNS if sign in joined), key=joined.index, default=""
        )

    def where(self, at: int) -> str:
        """The place of one of `cells`, for a message."""
        return f"Row {self.row_numbers[self.places[at]]}, column “{self.name}”"

    def words(self) -> NDArray[Any]:
        """Each row's cell as a label, with "" for a missing one."""
        for at, cell in enumerate(self.cells):
            if isinstance(cell, Formula):
                raise self._fault(at)
        labels = {cell.lower() for cell in self.cells}
        # As labels, none and nat are an answer and a name.
        absent = self.absent - {"none", "nat", "na" if self.role == EVEN_NA else "nat"}
        if len(labels - absent) == 1:  # Then a dash is the other answer, as in + and -.
            absent -= cells.DASHES
        gaps = {cell for cell in set(self.cells) if cell.lower() in absent}
        gaps -= {"Na", "Nan"} - set(self.options.missing)  # Sodium, and a name.
        texts = ["" if cell in gaps else cell.replace("\xa0", " ") for cell in self.cells]
        if self.role == ANY_CASE:
            usual = {text.casefold(): text for text, _ in Counter(texts).most_common()[::-1]}
            texts = [usual[text.casefold()] for text in texts]
        if self.role == FILLED_DOWN:
            above = np.searchsorted(self.places, np.arange(len(self.row_numbers)), "right")
            return np.array(["", *texts], dtype=object)[above]
        return self._spread(np.array(texts, dtype=object), "")

    def labels(self) -> NDArray[Any]:
        """The same, to sort rows into groups by. If they could sort them in two ways, it asks."""
        texts = self.words()
        written = texts[texts != ""].tolist()
        distinct = dict.fromkeys(written)
        if self.kind == "number":  # 1 and 1.0 are one label.
            numbers = zip(distinct, map(self._number, distinct), strict=True)
            whole = {t: f"{v:z.0f}" for t, v in numbers if v.is_integer() and not self.unit}
            whole |= {t: "" for t in distinct if math.isnan(self._number(t))}
            return np.array([whole.get(text, text) for text in texts], dtype=object)
        if self.role:
            return texts
        if len(distinct) == len(self.cells) <= len(texts) / 2 and self.places[:1] == [0]:
            raise Question(
                f"Each label in “{self.name}” is written once, with empty cells below it. Does it "
                "cover those rows too?",
                {"yes": self._as(FILLED_DOWN), "no, they have no label": self._as(LABEL)},
            )
        first = {text.casefold(): text for text in reversed(distinct)}
        if twin := next((text for text in distinct if first[text.casefold()] != text), None):
            raise Question(
                f"In “{self.name}”, are {cells.quote(first[twin.casefold()])} and "
                f"{cells.quote(twin)} one label or two?",
                {"one": self._as(ANY_CASE), "two": self._as(LABEL)},
            )
        return texts

    def _as(self, role: str) -> dict[str, Any]:
        return {"roles": {**self.options.roles, self.name: role}}

    def dates(self) -> NDArray[Any]:
        """Each row's date, with NaT for a missing one."""
        texts = ["" if cell.lower() in self.absent else cell for cell in self.cells]
        return self._spread(dates.parse(texts, self.options.dates, self.where), "NaT")

    def numbers(self) -> Array:
        """Each row's number, with NaN for a missing one. Any other cell is an error."""
        values, faults = self.readings
        if faults:
            raise self._fault(faults[0])
        return values.copy()

    @cached_property
    def readings(self) -> tuple[Array, list[int]]:
        """Each row's number or NaN, and which of `cells` could not be read."""
        values = self._plain_numbers()
        if values is None:
            known = {cell: self._number(cell) for cell in set(self.cells)}
            values = np.array(
                [self._number(c) if isinstance(c, Stored) else known[c] for c in self.cells]
                if self.mark == ","
                else [known[cell] for cell in self.cells]
            )
        faults = np.isinf(values)
        return self._spread(np.where(faults, np.nan, values), np.nan), np.flatnonzero(
            faults
        ).tolist()

    def _plain_numbers(self) -> Array | None:
        """NumPy reads bare numerals ten times faster than a pattern does."""
        joined = "\n".join(self.cells)
        if self.options.missing or joined.strip(f"0123456789+-eE\n{self.mark}"):
            return None
        try:
            values = np.array(joined.replace(",", ".").split("\n"), dtype=float)
        except ValueError:
            return None
        return values if len(values) == len(self.cells) else None

    def _number(self, cell: str) -> float:
        """A cell's value: NaN if it is missing, and infinite if it cannot be read."""
        if cell.lower() in self.absent:
            return math.nan
        value = numerals.in_cell(cell, "." if isinstance(cell, Stored) else self.mark)
        if value in self._codes:
            return math.nan
        return math.inf if value is None or (value and not self._has_the_unit(cell)) else value

    @cached_property
    def _codes(self) -> set[float | None]:
        """The numbers that mean a missing value, however they are written."""
        codes = (text.strip() for text in self.options.missing)
        return {numerals.in_cell(c, self.mark) or numerals.in_cell(c, ".") for c in codes} - {None}

    def _has_the_unit(self, cell: str) -> bool:
        """A currency sign is often left off. A percent sign that is left off changes the value."""
        signs = {sign for sign in numerals.SIGNS if sign in cell}
        return signs == {self.unit} or (not signs and self.unit != "%")

    def _fault(self, at: int) -> ValueError:
        cell, where = self.cells[at], self.where(at)
        if isinstance(cell, Formula):
            return ValueError(
                f"{where}: the formula {cells.quote(cell)} was saved without its result. Open "
                "the workbook in Excel or LibreOffice, let it calculate, and save it again."
            )
        opening = f"{where}: {cells.quote(cell)}"
        if numerals.is_numeral(cell) and not self._has_the_unit(cell):
            return ValueError(f"{opening} is not in {self.unit}, as others in its column are.")
        if numerals.is_numeral(cell) and numerals.in_cell(cell, self.mark) is None:
            return ValueError(
                f"{opening} is not a number with the decimal mark “{self.mark}” that the others "
                "use. Correct it, or choose the decimal mark."
            )
        # Calling "(2.25)" or "3 mm" missing would drop a value that the reader has.
        has_digits = cells.kind(cell) == "word" and any(map(str.isdigit, cell))
        if has_digits or cells.column_kind(self.present) != "number":
            return ValueError(f"{opening} is not a number. {numerals.advice(cell)}")
        as_missing = {"missing": [*self.options.missing, str(cell)]}
        return Question(
            f"{opening} is not a number. Correct it, unless it marks a missing value or a group.",
            {f"{cells.quote(cell)} is missing": as_missing, "these are labels": self._as(LABEL)},
        )

    def _spread(self, values: NDArray[Any], blank: Any) -> NDArray[Any]:
        whole = np.full(len(self.row_numbers), blank, dtype=values.dtype)
        whole[self.places] = values
        return whole


def gather(body: list[Row], names: dict[int, str], options: Options) -> dict[int, Column]:
    """Turn rows into the named columns, by position."""
    row_numbers = [row.number for row in body]
    columns = {at: Column(name, row_numbers, options) for at, name in names.items()}
    for place, row in enumerate(body):
        for position, cell in row.cells.items():
            if column := columns.get(position):
                column.places.append(place)
                column.cells.append(cell)
    return columns


def settle_marks(
    columns: Iterable[Column], delimiter: str | None, decimal: str | None
) -> list[str]:
    """Give each column of numbers its decimal mark, and return notes on those assumed.

    A cell that can be read one way only proves the mark for its column, and for the columns
    that have no proof of their own.
    """
    numeric = [column for column in columns if column.kind == "number"]
    clues = [_clues(column) for column in numeric]
    proved = {mark for mark, _ in clues if mark}
    usual, notes = "," if delimiter == ";" else ".", []
    for column, (own, doubtful) in zip(numeric, clues, strict=True):
        agreed = next(iter(proved)) if len(proved) == 1 else None
        column.mark = decimal or own or agreed or usual
        if doubtful is None or decimal:
            continue
        cell = column.cells[doubtful]
        point, comma = (numerals.in_cell(cell, mark) for mark in numerals.MARKS)
        # 950 beside 1.200 is how thousands look. Between commas, 2 beside 2.125 is not.
        whole = [len(other.lstrip("-")) for other in column.present if other.lstrip("-").isdigit()]
        is_mixed = max(whole, default=0) >= (3 if delimiter == "," else 1)
        if not (own or agreed) and (proved or usual not in cell or is_mixed):
            raise Question(
                f"{column.where(doubtful)}: {cells.quote(cell)} could mean {point:.12g} or "
                f"{comma:.12g}.",
                {f"{point:.12g}": {"decimal": "."}, f"{comma:.12g}": {"decimal": ","}},
            )
        if column.mark not in cell or not (own or agreed or delimiter == ","):
            value = point if column.mark == "." else comma
            notes.append(f"In “{column.name}”, {cells.quote(cell)} was read as {value:.12g}.")
    return notes


def _clues(column: Column) -> tuple[str | None, int | None]:
    """The mark that a column's cells prove, and the first cell before it that fits both."""
    doubtful = None
    for at, cell in enumerate(column.cells):
        if ("." in cell or "," in cell) and not isinstance(cell, Stored):
            fitting = [mark for mark in numerals.MARKS if numerals.in_cell(cell, mark) is not None]
            if len(fitting) == 1:
                return fitting[0], doubtful
            if fitting and doubtful is None:
                doubtful = at
    return None, doubtful
