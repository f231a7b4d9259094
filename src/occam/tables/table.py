"""Read a table as people really save it."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from occam.arrays import Array
from occam.results import html_table
from occam.tables import cells, column, delimited, layout, summaries, workbook
from occam.tables.options import UNUSED, Options

TITLE, SUMMARY, CHOSEN = "titles, units or notes", "totals or other summaries", "you asked"


if TYPE_CHECKING:
    _Dict = object
else:
    _Dict = dict  # Only so that pandas takes a table as one. The columns are made on demand.


class Table(Mapping[str, NDArray[Any]], _Dict):
    """A mapping from each column's name to an array of floats, or of strings.

    An empty or NA cell is NaN, or "", in its array, and is counted in `missing`. Asking for a
    column of numbers that has some other cell in it raises a ValueError that names the row.

    Attributes
    ----------
    numeric, dated : list of str
        The names of the columns of numbers, and of dates.
    units : dict
        The percent or currency sign of each column that has one.
    row_numbers : list of int
        Each row's number in the file.
    left_out : dict
        The reason for each row of the file that is not data, by its number.
    notes : list of str
        What was left out or assumed. Every report on the table repeats them.
    """

    def __init__(self, sheet: cells.Sheet, options: Options) -> None:
        names, body, self.header_row, notes, self.unnamed = layout.arrange(sheet, options)
        if unknown := options.roles.keys() - names.values():
            raise ValueError(
                f"roles must name columns of {[*names.values()]}, not {unknown.pop()!r}."
            )
        self._sheet, self._options, self._names = sheet, options, names
        used = {self.header_row, *(row.number for row in body)}
        gone = {TITLE: [row for row in sheet.rows if row.number not in used]}
        names = {at: name for at, name in names.items() if options.roles.get(name) != UNUSED}
        columns = column.gather(body, names, options)
        marks = column.settle_marks(columns.values(), sheet.delimiter, options.decimal)
        gone[SUMMARY], dropped = summaries.find(body, columns, options), set(options.drop)
        gone[CHOSEN] = [row for row in body if row.number in dropped]
        self.left_out = {row.number: why for why, rows in gone.items() for row in rows}
        notes[:0] = [f"Left out as {why}: {cells.listed(r)}." for why, r in gone.items() if r]
        if gone[SUMMARY] or gone[CHOSEN]:
            if not (body := [row for row in body if row.number not in self.left_out]):
                raise ValueError("Every row is left out.")
            columns, earlier = column.gather(body, names, options), columns
            for position, each in columns.items():
                each.mark = earlier[position].mark

        self._columns = {each.name: each for each in columns.values()}
        self.row_numbers = [row.number for row in body]
        self.numeric = [each.name for each in columns.values() if each.kind == "number"]
        self.dated = [each.name for each in columns.values() if each.kind == "date"]
        self.units = {each.name: each.unit for each in columns.values() if each.unit}
        self.notes = [*sheet.notes, *notes, *marks]
        if "%" in self.units.values():
            self.notes.append("Percentages are read as they are shown: 25% is 25.")
        if options.missing:
            self.notes.append(f"Taken as missing: {', '.join(map(cells.quote, options.missing))}.")

    def __getitem__(self, name: str) -> NDArray[Any]:
        is_numeric = self._columns[name].kind == "number"
        return self.as_numbers(name) if is_numeric else self.as_text(name)

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._sheet, self._options)

    def as_numbers(self, name: str) -> Array:
        """A column as floats, or a ValueError that names the first cell that is not one."""
        return self._columns[name].numbers()

    def as_text(self, name: str) -> NDArray[Any]:
        """A column as strings, even if they are numerals."""
        return self._columns[name].words()

    def as_labels(self, name: str) -> NDArray[Any]:
        """A column as the names of groups. It asks about labels that differ only in case."""
        return self._columns[name].labels()

    def as_dates(self, name: str) -> NDArray[Any]:
        """A column as `datetime64`, in UTC if it gives time zones."""
        return self._columns[name].dates()

    @property
    def roles(self) -> dict[str, str]:
        """How each of the file's columns is taken: as `roles` says, or as its cells suggest."""
        usual = dict.fromkeys(self.numeric, "number") | dict.fromkeys(self.dated, "date")
        chosen = usual | dict(self._options.roles)
        return {name: chosen.get(name, "label") for name in self._names.values()}

    def grid(self, numbers: Iterable[int]) -> dict[int, list[str]]:
        """Some rows by their numbers, each with its cells as the file has them, under `roles`."""
        wanted, shown = set(numbers), {}
        for row in self._sheet.rows:
            if row.number in wanted:
                shown[row.number] = [
                    cells.printable(row.cells.get(at, "")[:80]) for at in self._names
                ]
        return shown

    @property
    def missing(self) -> dict[str, int]:
        """How many cells of each column of numbers are empty or NA."""
        return {name: self._columns[name].gaps for name in self.numeric}

    def __repr__(self) -> str:
        gaps = [f"{count:,} in “{name}”" for name, count in self.missing.items() if count]
        counts = {"row": len(self.row_numbers), "column": len(self)}
        sizes = (f"{count:,} {what}{'' if count == 1 else 's'}" for what, count in counts.items())
        said = [f"{' and '.join(sizes)}."]
        if gaps:
            said.append(f"Empty or NA cells: {', '.join(gaps[:8])}{'…' if gaps[8:] else '.'}")
        return " ".join([*said, *self.notes])

    def _repr_html_(self) -> str:
        grid = self.grid([*self.row_numbers[:3], self.row_numbers[-1]])  # Totals hide at the end.
        rows = [[number, *row[:30]] for number, row in grid.items()]
        if len(self.row_numbers) > len(grid):
            rows.insert(-1, ["⋮"] * len(rows[0]))
        return html_table(["row", *list(self.roles)[:30]], rows, caption=repr(self))


def read_table(
    path: str | os.PathLike[str],
    *,
    header: bool | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    summaries: str | None = None,
    dates: str | None = None,
    missing: Sequence[str] = (),
    roles: Mapping[str, str] | None = None,
    keep: Sequence[int] = (),
    drop: Sequence[int] = (),
) -> Table:
    """Read a CSV, TSV or xlsx file, of up to 100,000 rows, 1,000 columns and 20 MB unpacked.

    What the file proves about itself is used, and listed in the table's `notes`. Where it could
    mean two things, the error says which argument settles it.

    Parameters
    ----------
    path : str or path
        The file.
    header : bool or int, optional
        True if the first full row holds the names, False if no row does, or the number of the
        row that does, counted from 1 as in a spreadsheet.
    delimiter : str, optional
        The character between cells. " " means any run of spaces and tabs.
    decimal : {".", ","}, optional
        The decimal mark.
    sheet : str, optional
        A workbook's sheet. The default is the first visible one with a table of numbers.
    encoding : str, optional
        Such as "cp1251" or "shift_jis". UTF-8, UTF-16 and Windows-1252 need no mention.
    summaries : {"keep", "drop"}, optional
        Keep every row, or leave out the rows that may be totals as well as those that are.
    dates : {"day first", "month first"}, optional
        How to read a date such as 01/02/2024.
    missing : list of str, optional
        More texts that mean a missing value, such as ["-999", "n.d."].
    roles : dict, optional
        For any column, "number", "label" or "unused". Or "label, any case", "label, filled down"
        over empty cells, or "label, even NA" for a group with that name.
    keep, drop : list of int, optional
        Rows to take as data, or to leave out, whatever they look like.

    Returns
    -------
    Table
        The columns, by name.

    Raises
    ------
    ValueError
        If the file is ambiguous or past a limit. The message names the row and column.

    Examples
    --------
    >>> from importlib.resources import files
    >>> list(read_table(files("occam.data") / "cars.csv"))
    ['speed', 'distance']
    """
    form = {"delimiter": delimiter, "decimal": decimal, "sheet": sheet, "encoding": encoding}
    rows = {"header": header, "summaries": summaries, "keep": keep, "drop": drop}
    columns = {"dates": dates, "missing": missing, "roles": roles or {}}
    return parse_table(read_bytes(path), **form, **rows, **columns)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content, unless it is too large."""
    cells.check_size(Path(path).stat().st_size)
    return Path(path).read_bytes()


def parse_table(content: bytes | str | workbook.Workbook, **given: Any) -> Table:
    """As `read_table`, for an upload's bytes or for pasted text."""
    options = Options(**given)
    if isinstance(content, bytes) and workbook.is_workbook(content):
        content = workbook.Workbook(content)
    if isinstance(content, workbook.Workbook):
        return Table(content.read(options.sheet), options)
    cells.check_size(len(content))
    if options.sheet is not None:
        raise ValueError("sheet is for xlsx workbooks, and this file is text.")
    text, notes = (
        (content, []) if isinstance(content, str) else delimited.decode(content, options.encoding)
    )
    sheet = delimited.read(text, options)
    sheet.notes += notes
    return Table(sheet, options)
