"""Split one sheet of an xlsx workbook into rows of cells."""

import io
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from typing import Any

from occam.tables import cells
from occam.tables.cells import Formula, Row, Sheet, Stored

LAST_COLUMN = 16_384
FEW_ROWS = 3  # A sheet with fewer rows of numbers than this may be a cover.


def is_workbook(content: bytes) -> bool:
    """Whether this is a zip archive, as xlsx files are."""
    return content.startswith(b"PK\x03\x04")


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except ValueError:
        raise
    except Exception as error:  # A damaged archive can fail in any layer, from zlib to XML.
        raise ValueError(f"The file is not a readable xlsx workbook ({error}).") from None


class Workbook:
    """An opened workbook. `titles` lists its sheets, the visible ones first."""

    def __init__(self, content: bytes) -> None:
        from openpyxl import load_workbook

        cells.check_size(len(content))
        with _readable(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            if "content.xml" in archive.namelist():
                raise ValueError("This is an OpenDocument (.ods) file. Save it as xlsx or CSV.")
            unpacked = sum(part.file_size for part in archive.infolist())
            cells.check_size(unpacked, "The unpacked workbook")
            self._book = load_workbook(io.BytesIO(content), read_only=True)
            # A program that cannot calculate stores 0 for each formula, and sets this flag.
            self._is_uncalculated = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        pages = self._book.worksheets
        self._visible = [page.title for page in pages if page.sheet_state == "visible"]
        self.titles = self._visible + [p.title for p in pages if p.title not in self._visible]

    def read(self, title: str | None) -> Sheet:
        """The named sheet, or else the first visible one that holds a table of numbers."""
        if title is not None and title not in self.titles:
            raise ValueError(f"sheet must be one of {self.titles}, not {title!r}.")
        longest, chosen = Sheet([]), ""
        for name in self._visible if title is None else [title]:
            with _readable():
                sheet = self._sheet(self._book[name])
            if (is_table := _holds_numbers(sheet)) or len(sheet.rows) > len(longest.rows):
                longest, chosen = sheet, name
            if is_table:
                break
        if len(self.titles) > 1:
            others = [cells.quote(name) for name in self.titles if name != chosen]
            more = " or the others" if len(others) > 4 else ""
            note = f"Read the sheet {cells.quote(chosen)}, not {', '.join(others[:4])}{more}."
            longest.notes.insert(0, note)
        return longest

    def _sheet(self, page: Any) -> Sheet:
        # openpyxl's public rows are padded to the last styled column, and hide merged ranges.
        # The parser beneath them gives just what the file holds.
        from openpyxl.cell.read_only import ReadOnlyCell
        from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

        is_uncalculated, percent = self._is_uncalculated, dict[int, bool]()

        class Parser(WorkSheetParser):  # type: ignore[misc]
            def parse_cell(self, element: Any) -> tuple[int, str]:
                cell = super().parse_cell(element)
                value, style = cell["value"], cell["style_id"]
                formula = element.find(FORMULA_TAG)
                lacks_result = (value == 0 and is_uncalculated) or (
                    value is None and element.get("t") != "str"
                )
                if formula is not None and lacks_result:
                    return cell["column"] - 1, Formula(f"={formula.text or '…'}")
                if style not in percent:
                    form = ReadOnlyCell(page, 1, 1, None, style_id=style).number_format
                    percent[style] = "%" in re.sub(r'"[^"]*"|\\.', "", form)
                return cell["column"] - 1, _as_text(value, percent[style])

        with page._get_source() as source:
            book = self._book
            formats = book._date_formats, book._timedelta_formats
            parser = Parser(source, page._shared_strings, True, book.epoch, *formats)
            rows = cells.collect(
                Row(number, {at: cell for at, cell in found if cell}, LAST_COLUMN)
                for number, found in parser.parse()
            )
        sheet = Sheet(rows)
        if parser.merged_cells and _fill_merged(rows, parser.merged_cells.mergeCell):
            sheet.notes.append("A merged cell was taken to cover each of its rows.")
        if any(row.get("hidden") in ("1", "true") for row in parser.row_dimensions.values()):
            sheet.notes.append("The sheet's hidden or filtered rows are included.")
        return sheet


def _as_text(value: object, is_percent: bool) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Stored(f"{Decimal(str(value)).scaleb(2):f}%" if is_percent else value)
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _holds_numbers(sheet: Sheet) -> bool:
    """Whether most of its wide rows hold a number, and there are several."""
    wide = [row for row in cells.sample(sheet.rows) if len(row.cells) > 1]
    numeric = sum("number" in map(cells.kind, row.cells.values()) for row in wide)
    return numeric >= FEW_ROWS and numeric > len(wide) / 2


def _fill_merged(rows: list[Row], ranges: list[Any]) -> bool:
    """Copy each merged cell down its rows, and say whether there was any."""
    numbers, filled = [row.number for row in rows], False
    for area in ranges:
        start, position = bisect_left(numbers, area.min_row), area.min_col - 1
        if numbers[start : start + 1] == [area.min_row] and position in rows[start].cells:
            for at in range(start + 1, bisect_right(numbers, area.max_row)):
                if position in rows[at].cells:
                    break
                whole = rows[at].cells | {position: rows[start].cells[position]}
                rows[at], filled = rows[at]._replace(cells=dict(sorted(whole.items()))), True
    return filled
