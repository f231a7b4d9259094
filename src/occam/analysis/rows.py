"""The columns that an analysis uses, from a `Table`, a dict or a DataFrame."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from occam.arrays import Array
from occam.exact import checks
from occam.phrases import listed, numbered
from occam.results import Frozen
from occam.tables import cells, dates, numerals
from occam.tables.table import Table

type Columns = Mapping[str, ArrayLike]


@dataclass(frozen=True)
class Rows(Frozen):
    """The chosen columns, the rows in which none is missing, and what the reader assumed."""

    given: dict[str, NDArray[Any]]
    is_complete: NDArray[np.bool_]
    all_numbers: NDArray[Any]
    notes: list[str]
    units: dict[str, str]
    optional: tuple[str, ...]  # Columns side by side, of which a row needs only one.

    @property
    def kept(self) -> dict[str, NDArray[Any]]:
        """Each column in the complete rows."""
        return {name: values[self.is_complete] for name, values in self.given.items()}

    @property
    def numbers(self) -> NDArray[Any]:
        """The complete rows' numbers."""
        return self.all_numbers[self.is_complete]

    @property
    def dropped(self) -> int:
        """How many rows had an empty or NA cell."""
        return int(np.sum(~self.is_complete))

    @property
    def gaps(self) -> dict[str, list[int]]:
        """For each column, the numbers of the rows that were dropped for its empty or NA cell."""
        lacks = {name: ~_is_present(values) for name, values in self.given.items()}
        lacks_all = np.all([lacks[name] for name in self.optional], axis=0)
        lacks |= {name: lacks[name] & lacks_all for name in self.optional}
        return {name: self.all_numbers[at].tolist() for name, at in lacks.items() if at.any()}

    @property
    def account(self) -> str:
        """How many rows were used, which were dropped, and which columns did it."""
        worst = sorted(self.gaps.items(), key=lambda item: -len(item[1]))[:4]
        causes = "; ".join(f"“{name}” in {numbered('row', rows, 5)}" for name, rows in worst)
        counts = (
            f"Rows used: {len(self.numbers):,}. Dropped for an empty or NA cell: {self.dropped:,}."
        )
        return f"{counts} Those cells are {causes}." if causes else counts

    def values(
        self, y: str | Sequence[str], sd: str | None, n: str | None
    ) -> tuple[Array, NDArray[np.intp], list[str]]:
        """Each single value of y, its row's place among the complete rows, and a remark.

        A normal model sees only a mean, sd and n, so any n values that have those stand for them.
        """
        if (sd is None) != (n is None) or (n is not None and not isinstance(y, str | int)):
            raise ValueError("Give sd and n together, with one column of means.")
        if not isinstance(y, str | int):
            table = np.column_stack([self.kept[name] for name in y])
            remark = f"{listed(f'“{name}”' for name in y)} were taken as replicates."
            return table[table == table], np.nonzero(table == table)[0], [remark]
        if sd is None or n is None:
            return self.kept[y], np.arange(len(self.numbers)), []
        means, spreads, counts = (self.kept[name] for name in (y, sd, n))
        self.require(n, (counts >= 1) & (counts == counts.round()), "a count of replicates")
        self.require(sd, spreads >= 0, "a standard deviation")
        if counts.sum() > cells.MOST_ROWS:
            raise ValueError(f"“{n}” adds up to more than {cells.MOST_ROWS:,}, which is the limit.")
        place = np.repeat(np.arange(len(means)), counts.astype(int))
        steps = np.arange(len(place)) - (np.cumsum(counts) - (counts + 1) / 2)[place]
        steps /= np.sqrt(counts * (counts + 1) / 12)[place]
        remark = f"Each “{y}” was taken as the mean of “{n}” values, whose own sd is “{sd}”."
        return means[place] + spreads[place] * steps, place, [remark]

    def require(self, name: str, valid: NDArray[np.bool_], rule: str) -> None:
        """Refuse the first complete row that breaks a rule."""
        if not valid.all():
            at = valid.argmin()
            raise ValueError(
                f"Row {self.numbers[at]}, column “{name}”: {self.kept[name][at]} is not {rule}."
            )


def complete_rows(
    table: Columns,
    *,
    labels: Sequence[str] = (),
    dated: Sequence[str] = (),
    **roles: str | Sequence[str] | None,
) -> Rows:
    """Take a column for each role: of numbers, or for some roles of labels or perhaps dates.

    A role may have a list of columns, of any lengths. A row then needs a value in one of them.
    """
    chosen, optional = list[tuple[str, Any]](), list[str]()
    for role, names in roles.items():
        if isinstance(names, list | tuple) and role in ("y", "group"):
            chosen += [(role, name) for name in names or [""]]
            optional += names
        elif names is not None:
            chosen.append((role, names))
    given = _columns(table, chosen, labels, dated)
    longest = max(map(len, given.values()))
    given |= {n: np.append(given[n], np.full(longest - len(given[n]), np.nan)) for n in optional}
    return _rows(table, given, tuple(optional))


def rows_of_predictors(
    table: Columns, y: str | None, predictors: Sequence[str], categories: Collection[str]
) -> Rows:
    """The rows complete in y and all predictors. Those with text are labels, like `categories`."""
    chosen = [] if y is None else [("y", y)]
    for name in predictors:
        is_labels = name in categories or (name in table and holds_labels(table, name))
        chosen.append(("a predictor of labels" if is_labels else "a predictor", name))
    return _rows(table, _columns(table, chosen, ["a predictor of labels"], ()), ())


def holds_labels(table: Columns, name: str) -> bool:
    """Whether a column is mostly words. A few words among numbers are mistakes, not categories."""
    if isinstance(table, Table):
        return name not in table.numeric and name not in table.dated
    if str(getattr(table[name], "dtype", "")) == "category":
        return True
    if _array(table, name).dtype.kind not in "OUST":
        return False
    texts = Counter(filter(None, _labels(table, name)))
    numbers = sum(count for text, count in texts.items() if _is_float(text.replace(",", "")))
    return 2 * numbers < texts.total()


def _columns(
    table: Columns, chosen: Iterable[tuple[str, str]], labels: Sequence[str], dated: Sequence[str]
) -> dict[str, NDArray[Any]]:
    given: dict[str, NDArray[Any]] = {}
    for role, name in chosen:
        if not isinstance(name, str | int) or name not in table:
            raise ValueError(
                f"{role} must name one of the columns {list(table)[:20]}, not {name!r}."
            )
        if name in given:
            raise ValueError(f"{role} repeats the column “{name}”. Choose different columns.")
        if role in labels:
            given[name] = np.array(_labels(table, name))
        else:
            given[name] = np.array(_values(table, name, role, role in dated))
    return given


def _rows(table: Columns, given: dict[str, NDArray[Any]], optional: tuple[str, ...]) -> Rows:
    if len({len(values) for values in given.values()}) != 1:
        raise ValueError(f"The columns {list(given)} must have the same length.")
    present = {name: _is_present(values) for name, values in given.items()}
    one_of = [np.any([present.pop(name) for name in optional], axis=0)] if optional else []
    complete = np.all([*present.values(), *one_of], axis=0)
    if complete.sum() < 2:
        raise ValueError(f"The columns {list(given)} are complete in fewer than two rows.")
    if isinstance(table, Table):
        numbers, notes = np.array(table.row_numbers), list(table.notes)
        rows = Rows(given, complete, numbers, notes, table.units, optional)
    else:  # A downloaded notebook keeps the numbers that the rows had in the file.
        numbers = getattr(type(table), "row_numbers", np.arange(1, len(complete) + 1))
        rows = Rows(given, complete, np.array(numbers), [], {}, optional)
    for name, values in rows.kept.items():
        if values.dtype == float:
            rows.require(
                name, ~(np.abs(values) > checks.LARGEST), "a finite number of a usable size"
            )
    return rows


def _is_present(values: NDArray[Any]) -> NDArray[np.bool_]:
    return values != "" if values.dtype == object else values == values


def _array(table: Columns, name: str) -> NDArray[Any]:
    column = table[name]
    # NumPy would turn the NaN in a list of words into the word "nan".
    values = np.array(column, dtype=object) if isinstance(column, list | tuple) else column
    if np.ndim(values) != 1:
        raise ValueError(f"“{name}” must be one column, not an array of shape {np.shape(values)}.")
    return np.asanyarray(values)


def _labels(table: Columns, name: str) -> NDArray[Any]:
    if isinstance(table, Table):
        return table.as_labels(name)
    values = _array(table, name)
    pairs = zip(np.ma.getdata(values), checks.is_missing(values), strict=True)
    return np.array(["" if absent else checks.label(v) for v, absent in pairs], dtype=object)


def _values(table: Columns, name: str, role: str, may_be_dates: bool) -> NDArray[Any]:
    if isinstance(table, Table):
        is_dated = may_be_dates and name in table.dated
        return table.as_dates(name) if is_dated else table.as_numbers(name)
    values = _array(table, name)
    absent, data = checks.is_missing(values), np.ma.getdata(values)
    if values.dtype.kind in "mc":
        raise ValueError(f"{role} needs plain numbers, but “{name}” holds {values.dtype} values.")
    first = data[absent.argmin()] if len(data) else None
    is_dated = isinstance(first, date | np.datetime64) or dates.is_date(str(first))
    if is_dated and may_be_dates and values.dtype.kind == "M":
        return np.where(absent, np.datetime64("NaT", "us"), data.astype("datetime64[us]"))
    if is_dated and may_be_dates:
        texts = ["" if gap else str(value) for value, gap in zip(data, absent, strict=True)]
        return dates.parse(texts, None, lambda at: f"Row {at + 1}, column “{name}”")
    if is_dated:
        raise ValueError(f"{role} needs numbers, but the column “{name}” holds dates.")
    try:
        return checks.floats(values)
    except TypeError, ValueError:
        at = next((k for k, v in enumerate(data) if not absent[k] and not _is_float(v)), 0)
        raise ValueError(
            f"Row {at + 1}, column “{name}”: {cells.quote(str(data[at]))} is not a number. "
            f"{numerals.advice(str(data[at]))}"
        ) from None


def _is_float(value: Any) -> bool:
    try:
        float(value)
    except TypeError, ValueError:
        return False
    return True
