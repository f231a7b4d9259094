"""The columns that an analysis uses, from a `Table`, a dict or a DataFrame."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from occam.exact import checks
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

    def require(self, name: str, valid: NDArray[np.bool_], rule: str) -> None:
        """Refuse the first complete row that breaks a rule."""
        if not valid.all():
            at = valid.argmin()
            raise ValueError(
                f"Row {self.numbers[at]}, column “{name}”: {self.kept[name][at]} is not {rule}."
            )


def complete_rows(
    table: Columns, *, labels: Sequence[str] = (), dated: Sequence[str] = (), **roles: str | None
) -> Rows:
    """Take a column for each role: of numbers, or for some roles of labels or perhaps dates."""
    chosen = [(role, name) for role, name in roles.items() if name is not None]
    return _rows(table, _columns(table, chosen, labels, dated), np.all)


def rows_of_predictors(
    table: Columns, y: str, predictors: Sequence[str], categories: Collection[str]
) -> Rows:
    """The rows complete in y and all predictors. Those with text are labels, like `categories`."""
    chosen = [("y", y)]
    for name in predictors:
        is_labels = name in categories or (name in table and holds_labels(table, name))
        chosen.append(("a predictor of labels" if is_labels else "a predictor", name))
    return _rows(table, _columns(table, chosen, ["a predictor of labels"], ()), np.all)


def rows_of_groups(table: Columns, groups: Sequence[str]) -> Rows:
    """A column for each group, of any lengths. A row is used if it has a value in any."""
    given = _columns(table, [("group", name) for name in groups], (), ())
    longest = max(map(len, given.values()))
    padded = {n: np.append(v, np.full(longest - len(v), np.nan)) for n, v in given.items()}
    return _rows(table, padded, np.any)


def holds_labels(table: Columns, name: str) -> bool:
    """Whether a column is mostly words. A few words among numbers are mistakes, not categories."""
    if isinstance(table, Table):
        if name in table.numeric or name in table.dated:
            return False
    elif str(getattr(table[name], "dtype", "")) == "category":
        return True
    elif _array(table, name).dtype.kind not in "OUST":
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


def _rows(table: Columns, given: dict[str, NDArray[Any]], needs: Callable[..., Any]) -> Rows:
    if len({len(values) for values in given.values()}) != 1:
        raise ValueError(f"The columns {list(given)} must have the same length.")
    complete = needs([v != "" if v.dtype == object else v == v for v in given.values()], axis=0)
    if complete.sum() < 2:
        raise ValueError(f"The columns {list(given)} are complete in fewer than two rows.")
    if isinstance(table, Table):
        rows = Rows(given, complete, np.array(table.row_numbers), list(table.notes), table.units)
    else:
        rows = Rows(given, complete, np.arange(1, len(complete) + 1), [], {})
    for name, values in rows.kept.items():
        if values.dtype == float:
            rows.require(
                name, ~(np.abs(values) > checks.LARGEST), "a finite number of a usable size"
            )
    return rows


def _array(table: Columns, name: str) -> NDArray[Any]:
    column = table[name]
    # NumPy would turn the NaN in a list of words into the word "nan".
    values = np.array(column, dtype=object) if isinstance(column, list | tuple) else column
    if np.ndim(values) != 1:
        raise ValueError(f"“{name}” must be one column, not an array of shape {np.shape(values)}.")
    return np.asanyarray(values)


def _labels(table: Columns, name: str) -> NDArray[Any]:
    if isinstance(table, Table):
        texts = table.as_text(name)
        if name in table.numeric:  # 1 and 1.0 are one label.
            same = {text: _label(numerals.read(text, "."), text) for text in set(texts)}
            texts[:] = [same[text] for text in texts]
        return texts
    values = _array(table, name)
    pairs = zip(np.ma.getdata(values), checks.is_missing(values), strict=True)
    return np.array(["" if absent else checks.label(v) for v, absent in pairs], dtype=object)


def _label(value: object, text: str) -> str:
    return checks.label(value) if isinstance(value, float) and value.is_integer() else text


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
