"""First choices among a table's columns. They only fill the form, and never raise."""

import re

import numpy as np

from occam.tables.shape import stem
from occam.tables.table import Table

MOST_MENUS = 100
_SERIAL = re.compile(
    r"|#|i|id|idx|index|row(name)?s?|obs|no\.?|nr\.?|unnamed: 0|subject|case|patient|participant"
    r"|.*[ _.]id|id[ _.].*"
)
_ERROR_BAR = re.compile(
    r"(?:(?P<of>.+)[_ .]|y)?(err(ors?)?|sigma|σ|sd|se|sem|unc(ertainty)?)([_ ]?y)?|dy|δy"
)


def plain(name: str) -> str:
    """A name in lower case, without its unit."""
    return re.sub(r" ?[(\[].*", "", name).lower()


def named(table: Table, pattern: str) -> str | None:
    """The first column of numbers with such a name."""
    return next((name for name in table.numeric if re.fullmatch(pattern, plain(name))), None)


def error_bars(table: Table) -> dict[str, str | None]:
    """The columns that are named as error bars, each with the column it names, if any."""
    found = {name: _ERROR_BAR.fullmatch(plain(name)) for name in table.numeric}
    owners = {plain(name): name for name in table}
    return {name: owners.get(match["of"]) for name, match in found.items() if match}


def serials(table: Table) -> set[str]:
    """The columns whose names say that they only number the rows."""
    unnamed_first = table.unnamed & set(list(table)[:1])
    names = {name for name in table if _SERIAL.fullmatch(name.lower())}
    return unnamed_first | names - {named(table, "yes") and named(table, "no")}


def measured(table: Table) -> list[str]:
    """The columns of numbers, but for those whose name or values show that they count the rows."""
    skipped = serials(table)
    return [n for n in table.numeric if n not in skipped and not _counts(table, n)] or list(table)


def by_promise(table: Table) -> list[str]:
    """The columns, with those most likely to be measurements first."""
    skipped, numeric = serials(table), set(table.numeric)
    promising = sorted(table, key=lambda name: (name not in numeric, name in skipped))
    # With one measurement, a serial number may be its x. Keep them in the file's order.
    return [*table.numeric, *promising[len(numeric) :]] if len(numeric - skipped) < 2 else promising


def are_replicates(names: list[str]) -> bool:
    """Whether names differ only in their numbers, as rep1 and rep2 do."""
    stems = set(map(stem, names))
    return len(names) > 1 and len(stems) == 1 and stems.pop() not in ("0", "0.0", "column 0")


def labels(table: Table, name: str) -> list[str]:
    """A column's different values."""
    try:
        return sorted(set(table.as_text(name)) - {""})
    except ValueError:  # It is reported if the column is chosen.
        return []


def offered(table: Table, outcome: str | None = None) -> list[str]:
    """The columns that get a menu each. This one does refuse a table that is too wide."""
    names = [name for name in table if name != outcome]
    if len(names) > MOST_MENUS:
        raise ValueError(
            f"This question takes a table of up to {MOST_MENUS} columns, not {len(table):,}. "
            "Save a copy with only those that you need."
        )
    return names


def _counts(table: Table, name: str) -> bool:
    try:
        return len(table.row_numbers) > 3 and bool(np.all(np.diff(table.as_numbers(name)) == 1))
    except ValueError:
        return False
