"""Fill one column of the grade sheet that a course system exported, and change no other cell.

The sheet goes back as UTF-8 with commas and quotes, which Canvas, Moodle and Blackboard all take.
"""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from occam.classroom.gradebook import Gradebook
from occam.exercises.assignment import folded
from occam.files import fingerprint
from occam.tables import numerals
from occam.tables.delimited import decode

MOST_BYTES = 20_000_000
_SEPARATORS = ",;\t|:"


@dataclass(frozen=True)
class GradeSheet:
    """A header, and rows that are as wide."""

    header: list[str]
    rows: list[list[str]]

    def label(self, row: int) -> str:
        """A row's first few cells, which in every system name the student."""
        return ", ".join([cell.strip() for cell in self.rows[row] if cell.strip()][:5])

    @cached_property
    def keys(self) -> list[str]:
        """For each row, a name that no other has, in this sheet or a later one."""
        return [fingerprint([], str(at), *row) for at, row in enumerate(self.rows)]

    def full_marks(self, column: int) -> float | None:
        """What a column is out of, if the sheet says."""
        said = re.findall(r"\[Total Pts: ([\d.,]+)", self.header[column])  # Blackboard.
        said += [row[column] for row in self.rows[:3] if "Points Possible" in str(row)]  # Canvas.
        for at, name in enumerate(self.header):  # Moodle's grading worksheet.
            if folded(name) == "maximum grade" and at == column + 1:
                said += [row[at] for row in self.rows]
        for text in filter(numerals.is_numeral, map(str.strip, said)):
            value, *others = numerals.either_way(text)
            if others:
                raise ValueError(
                    f"It gives full marks as “{text}”, which reads two ways. Type them."
                )
            return value or None
        return None

    def column_for(self, title: str) -> int | None:
        """The one column that has an assignment's title in its name, if there is just one."""
        named = re.compile(rf"(?<!\w){re.escape(folded(title))}(?!\w)")
        found = [at for at, name in enumerate(self.header) if named.search(folded(name))]
        return found[0] if len(found) == 1 else None


def read(size: int, content: bytes) -> GradeSheet:
    """A sheet, with any separator and encoding that a spreadsheet may have saved it in."""
    if size > MOST_BYTES:
        raise ValueError(f"It has {size:,} bytes, and the limit is {MOST_BYTES:,}.")
    text = decode(content, None)[0] if content else ""
    if "\0" in text:
        raise ValueError("It is not plain text. Export the grades as CSV, or save them as CSV.")
    text = re.sub(r'\A\s*"?sep=."?\s*\n', "", text.lstrip("\ufeff"))
    readings = [_split(text, separator) for separator in _SEPARATORS]
    # The right separator gives most rows the header's width, and the widest such header.
    header, *rows = max(readings, key=_cells_in_step) or [[]]
    if len(header) < 2 or not rows:
        raise ValueError(
            "It is not a grade sheet: that has the columns' names in its first row, with nothing "
            "above them, and then a row for each student."
        )
    for row in rows:
        pairs = zip_longest(header, row, fillvalue="")
        if unnamed := [cell for name, cell in pairs if cell.strip() and not name.strip()]:
            raise ValueError(
                f"“{unnamed[0][:40]}” is in a column with no name. The names must be in the first "
                "row, with nothing above them."
            )
    return GradeSheet(header, [(row + [""] * len(header))[: len(header)] for row in rows])


def _split(text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
        return [row for row in rows if any(row)]
    except csv.Error:
        return []


def _cells_in_step(rows: list[list[str]]) -> int:
    return sum(len(row) - 1 for row in rows if len(row) == len(rows[0]))


@dataclass
class Filled:
    """A sheet with its marks, and all that the teacher should know before uploading it."""

    id_column: str
    column: str
    full_marks: float
    text: str = ""
    marked: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)  # Their cell held another mark.
    waiting: list[str] = field(default_factory=list)  # For a choice of file, or a typed mark.
    unmatched: dict[str, str] = field(default_factory=dict)  # By id alone, with the reason.
    free_rows: list[int] = field(default_factory=list)  # No student has their id.
    absent: list[str] = field(default_factory=list)  # Rows with an id, and no file.


def fill(
    sheet: GradeSheet,
    book: Gradebook,
    column: int | None = None,
    id_column: int | None = None,
    full_marks: float | None = None,
) -> Filled:
    """Write each finished total in a column, or in a new one. Ids match in any capitals."""
    ids = [[folded(row[at]) for row in sheet.rows] for at in range(len(sheet.header))]
    if id_column is None:
        id_column = max(range(len(ids)), key=lambda at: len(book.versions.keys() & ids[at]))
    if column == id_column:
        raise ValueError(f"“{sheet.header[column]}” holds the ids. Choose another column to fill.")
    if full_marks is None:
        full_marks = (column is not None and sheet.full_marks(column)) or len(book.questions)
    if not 0 < full_marks < 1e9:
        raise ValueError("Full marks must be a number above 0.")
    header, rows = list(sheet.header), [list(row) for row in sheet.rows]
    if column is None:
        column, rows = len(header), [[*row, ""] for row in rows]
        header.append(book.assignment.title)

    filled = Filled(header[id_column], header[column], full_marks)
    places = _match(sheet, book, ids[id_column], filled)
    for student, row in places.items():
        if (total := book.total(student)) is None:
            filled.waiting.append(student)
            continue
        mark = round(total / len(book.questions) * full_marks, 2)
        old = rows[row][column].strip().replace(",", ".")
        if old not in ("", "-") and not (re.fullmatch(r"\d+\.?\d*", old) and float(old) == mark):
            filled.replaced.append(student)
        rows[row][column] = f"{mark:.2f}".rstrip("0").rstrip(".")
        filled.marked.append(student)
    output = io.StringIO()
    lines = ([cell or None for cell in row] for row in (header, *rows))
    csv.writer(output, quoting=csv.QUOTE_NOTNULL).writerows(lines)
    filled.text = output.getvalue()
    return filled


def _match(sheet: GradeSheet, book: Gradebook, ids: list[str], filled: Filled) -> dict[str, int]:
    """Each student's row: by their id, or else as the teacher has said."""
    counts = Counter(ids)
    places = {id: row for row, id in enumerate(ids) if id in book.versions and counts[id] == 1}
    filled.free_rows = sorted(set(range(len(ids))) - set(places.values()))
    free = {sheet.keys[row]: row for row in filled.free_rows}
    picked = {
        student: book.decisions.get(book.decision_key("row", student), "")
        for student in book.students()
        if student not in places
    }
    times_picked, without_zeros = Counter(picked.values()), {id.lstrip("0") for id in ids}
    for student, key in picked.items():
        if key in free and times_picked[key] == 1:
            places[student], why = free[key], "Matched by you."
        elif key in free:
            why = "You chose one row for two students."
        elif counts[student]:
            why = f"{counts[student]} rows have this id."
        elif student.lstrip("0") in without_zeros:
            why = "A row differs only in leading zeros. If a spreadsheet lost them, export afresh."
        else:
            why = "No row has this id."
        filled.unmatched[student] = why
    taken = set(places.values())
    filled.absent = [sheet.label(row) for row in filled.free_rows if ids[row] and row not in taken]
    return places
