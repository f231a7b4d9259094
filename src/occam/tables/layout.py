"""Find the header and the data among a file's titles and notes.

The first full row is the header, unless something proves otherwise.
"""

import re
from itertools import dropwhile, pairwise, takewhile
from typing import Any, NamedTuple

from occam.tables import cells, delimited, numerals
from occam.tables.cells import MARGIN, Row, Sheet
from occam.tables.delimited import SPACES
from occam.tables.options import Options, Question
from occam.tables.shape import Shape

_COMMENT_MARK = re.compile(r"^[#%]+\s*(?!\s|of )")
_REMARK = re.compile(r"\w[\w ]*: ")
NO_DATA = "No rows of data were found. Separate the columns with commas or tabs."


class Layout(NamedTuple):
    """Each column's name by its position, the rows of data, and what was assumed."""

    names: dict[int, str]
    body: list[Row]
    heading: int  # The header's row, or 0.
    notes: list[str]
    unnamed: set[str]  # The columns that a header left blank, as it does an index.


def arrange(sheet: Sheet, options: Options) -> Layout:
    """Work out which rows are data, and name the columns."""
    header, rows = options.header, _without_comments(sheet.rows)
    if not rows:
        raise ValueError(NO_DATA)
    shape = Shape(rows)
    tables = _tables(rows, shape)
    heading: Row | None
    if header is not None and not isinstance(header, bool):
        heading = _chosen_row(sheet, header, shape)
        rows = next((table for table in tables if table[-1].number > header), [])
    else:
        rows = _only_table(tables) if header is None else tables[0]
        heading = _heading(rows, sheet, shape, header)
    if len(tables) > 1 and rows:
        shape = Shape(rows)

    body = _body(rows, heading, shape)
    if kept := set(options.keep) - {row.number for row in body}:
        body += [r for r in sheet.rows if r.number in kept and r.number > (heading or (0,))[0]]
        body.sort()
    if not body:
        raise ValueError(NO_DATA)
    if heading and _lacks_a_corner(heading, sheet, shape):
        heading = Row(heading.number, {at + 1: c for at, c in heading.cells.items()}, shape.width)
    _check_widths(body, heading, sheet, shape)

    notes = []
    if heading is None:
        notes.append(
            f"There is no header: row {body[0].number} is data, and the columns are numbered."
        )
    elif shape.values(heading):
        notes.append(f"The header is {cells.listed([heading])}.")
    return _named(body, heading, notes)


def _without_comments(rows: list[Row]) -> list[Row]:
    """Lines that start with "# " go, and so do the opening ones that start with "#" at all."""
    opening = next((at for at, row in enumerate(rows) if not row.first.startswith("#")), 0)
    opening = next((at for at in range(opening) if cells.kind(rows[at].first) != "word"), opening)
    return [
        row
        for row in rows[opening:]
        if row.first[0] != "#" or not cells.COMMENT.match(row.first) or 0 not in row.cells
    ]


def _tables(rows: list[Row], shape: Shape) -> list[list[Row]]:
    """Cut the rows wherever new names follow a blank line, and perhaps a title."""
    gaps = [at for at, (a, b) in enumerate(pairwise(rows), 1) if b.number > a.number + 1]
    if len(gaps) == len(rows) - 1:  # Double spacing means nothing.
        return [rows]
    starts, seen = [0], [row.cells for row in rows[:MARGIN] if shape.is_heading(row)][:1]
    for gap in gaps:
        for at in range(gap, min(gap + 3, len(rows) - 1)):
            if len(rows[at].cells) > 1:
                above = rows[max(gap - MARGIN, 0) : gap]
                is_repeat = rows[at].cells in seen and any(
                    r.cells in seen for r in rows[:gap][:MARGIN]
                )
                if _opens_table(rows[at : at + 4], above, shape) and not is_repeat:
                    starts.append(gap)
                break
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _opens_table(rows: list[Row], above: list[Row], shape: Shape) -> bool:
    names, *below = rows
    if not any("number" in map(cells.kind, row.cells.values()) for row in below):
        return False
    if all(cells.kind(cell) == "word" for cell in names.cells.values()):
        return not shape.is_units(names) and (
            shape.is_heading(names) or any(map(shape.is_data, above))
        )
    # Names may be numbers too. Then it takes a preamble above, with no data in it, to show them.
    return bool(shape.words(names)) and len(above) > 1 and not any(map(shape.is_data, above))


def _only_table(tables: list[list[Row]]) -> list[Row]:
    """A block with at most one row of values is a preamble. Two larger ones need a choice."""
    larger = [rows for rows in tables if sum(map(Shape(rows).is_data, rows[: 2 * MARGIN])) > 1]
    if len(larger) < 2:
        return (larger or tables)[-1]
    heads = [
        next(row for row in table if len(row.cells) > 1 or row is table[-1]) for table in larger
    ]
    raise Question(
        "The file holds more than one table, with blank rows between. Which is yours?",
        {f"the one under {cells.listed([row])}": {"header": row.number} for row in heads[:6]},
    )


def _chosen_row(sheet: Sheet, number: int, shape: Shape) -> Row:
    for row in sheet.rows:
        if row.number == number:
            return _uncommented(row, sheet, shape) or row
    raise ValueError(f"header is {number}, but that row is empty or beyond the file's end.")


def _heading(rows: list[Row], sheet: Sheet, shape: Shape, header: bool | None) -> Row | None:
    if header is False:
        return None
    top = rows[: MARGIN + 1]
    at = next((at for at, row in enumerate(top) if shape.is_full(row)), 0)
    first = top[at]
    if at + 1 < len(top) and shape.is_units(top[at + 1]):
        return first
    # A line such as "Year, 2024" may be a preamble's, if names follow it before any data do.
    preamble = takewhile(lambda row: not shape.is_data(row), top[at:])
    for later in filter(shape.is_heading, dropwhile(lambda row: not shape.values(row), preamble)):
        if header is None:
            raise Question(
                "Which row holds the names of the columns?",
                {cells.listed([row]): {"header": row.number} for row in (first, later)},
            )

    if shape.words(first) and not shape.values(first):
        return first
    if not shape.words(first) and (above := _names_above(first, sheet, shape, header)):
        return above
    if header or not shape.values(first):
        return first
    return first if _numbers_are_names(first, shape) else None


def _names_above(first: Row, sheet: Sheet, shape: Shape, header: bool | None) -> Row | None:
    """A header that is not a full row: a comment, or one with too few names."""
    earlier = [row for row in sheet.rows[: 2 * MARGIN] if row.number < first.number]
    while earlier and shape.is_data(earlier[-1]) and len(earlier[-1].cells) < len(first.cells):
        if not shape.has_usual_labels(earlier[-1]):
            break
        earlier.pop()
    comments = [names for row in earlier if (names := _uncommented(row, sheet, shape))]
    if comments:
        return next((row for row in reversed(comments) if row.first[0] not in "(["), comments[-1])
    if not earlier or earlier[-1].first.startswith("#"):
        return None
    above = earlier[-1]
    if _lacks_a_corner(above, sheet, shape) and (sheet.starts_with_quotes or header):
        return above  # R writes no name over its row names, and quotes them.
    if not shape.valued or shape.values(above):
        return None
    as_title: dict[str, dict[str, Any]] = {"a title, over data with no header": {"header": False}}
    if above.width == 1 and _could_be_one_column(first, sheet):
        commas = " of decimal commas or thousands" if sheet.delimiter == "," else ""
        raise Question(
            f"Row {above.number} has one name, but row {first.number} splits into "
            f"{first.width} cells ({first.quoted()}). What is {above.quoted()}?",
            {f"the name of one column{commas}": {"delimiter": delimited.ONE_COLUMN}} | as_title,
        )
    if len(above.cells) == 1 or above.width >= shape.width:
        return above if len(above.cells) > 1 else None
    doubt = f"{above.width} names stand over {shape.width} cells"
    if _lacks_a_corner(above, sheet, shape):
        as_title = {
            "a header with no name for the first column": {"header": above.number}
        } | as_title
    raise Question(
        f"In {cells.listed([above])}, {doubt} ({first.quoted()}). If the numbers contain the "
        "separator, save the file with semicolons or tabs. Or else what is that row?",
        as_title,
    )


def _uncommented(row: Row, sheet: Sheet, shape: Shape) -> Row | None:
    """The names in a comment, if it has one for each column. NumPy writes its header so."""
    if not row.first.startswith(("#", "%")) or (sheet.delimiter is None and row.first == "#"):
        return row if row.first == "#" else None
    mark = sheet.delimiter or "\t"
    line = mark.join(f'"{c}"' if mark in c and at else c for at, c in row.cells.items())
    bare = _COMMENT_MARK.sub("", line)
    width = max(shape.columns) + 1
    readings = [delimited.split(bare, each) for each in dict.fromkeys([mark, ",", ";", SPACES])]
    for names in (*readings, list(row.cells.values())):
        if len(names) == width and all(names) and not all(map(numerals.is_numeral, names)):
            return Row(row.number, dict(enumerate(name.strip(" ,") for name in names)), shape.width)
    return None


def _lacks_a_corner(row: Row, sheet: Sheet, shape: Shape) -> bool:
    return sheet.delimiter is not None and row.width == shape.width - 1 == max(shape.columns)


def _could_be_one_column(row: Row, sheet: Sheet) -> bool:
    is_numeral = numerals.is_numeral(",".join(row.cells.values()))
    return sheet.delimiter == SPACES or (sheet.delimiter == "," and is_numeral)


def _numbers_are_names(row: Row, shape: Shape) -> bool:
    """Whether a first row that holds numbers is the header. Without proof either way, ask."""
    is_unlike = shape.has_numbers_as_names(row)
    has_corner = shape.corner not in row.cells or row.first in shape.words(row)
    if is_unlike and (
        has_corner or not shape.has_usual_labels(row) or shape.counts_the_columns(row)
    ):
        return True
    if shape.words(row) and not shape.has_usual_labels(row):
        return True
    if not is_unlike and not shape.words(row) and shape.has_usual_labels(row):
        return False
    raise Question(
        f"Is {cells.listed([row])} the names of the columns, or the first row of data?",
        {"names": {"header": row.number}, "data": {"header": False}},
    )


def _body(rows: list[Row], heading: Row | None, shape: Shape) -> list[Row]:
    if heading:
        rows = [row for row in rows if row.number > heading.number and row.cells != heading.cells]
    first, last = 0, len(rows)
    if heading is None:
        first = next((at for at, row in enumerate(rows) if shape.is_full(row)), 0)
        while first and shape.is_data(rows[first - 1]):
            first -= 1
    while heading and first < min(last - 1, MARGIN) and shape.is_caption(rows[first]):
        first += 1
    while last > first + 1 and _is_footer(rows[last - 1], rows[first], shape):
        last -= 1
    if last - first > cells.MOST_ROWS:
        raise ValueError(cells.TOO_MANY_ROWS)
    return rows[first:last]


def _is_footer(row: Row, first: Row, shape: Shape) -> bool:
    if shape.is_caption(row) or (_REMARK.match(row.first) and not _REMARK.match(first.first)):
        return True
    is_alone = len(row.cells) == 1 < len(shape.core) and cells.kind(row.first) == "word"
    return is_alone and not row.first.isalnum() and not shape.has_usual_labels(row)


def _check_widths(body: list[Row], heading: Row | None, sheet: Sheet, shape: Shape) -> None:
    """A row with a cell too many, or between spaces one too few, has moved its values."""
    width = heading.width if heading else shape.width
    last = max(heading.cells) if heading else width - 1
    for row in body:
        if row.width != width and sheet.delimiter == SPACES:
            raise ValueError(
                f"Row {row.number} ({row.quoted()}) has {row.width} cells where {width} are "
                "expected, and spaces do not show which column each belongs to. Write NA in any "
                "gap and put quotes round names with spaces, or separate the cells with commas."
            )
        if row.width > width and max(row.cells) > last:
            raise ValueError(
                f"Row {row.number} has a value in column {max(row.cells) + 1}, but the table ends "
                f"at column {last + 1}. Name that column, or put quotes round values that contain "
                "the separator."
            )


def _named(body: list[Row], heading: Row | None, notes: list[str]) -> Layout:
    labels = heading.cells if heading else {}
    filled = dict[int, int]()
    for row in body:
        if not row.cells.keys() <= labels.keys():
            for position in row.cells.keys() - labels.keys():
                filled[position] = filled.get(position, 0) + 1
    # Beyond the last name, a few stray cells are a remark and not a column.
    beside = {at for at, n in filled.items() if labels and at > max(labels) and n <= len(body) / 2}
    if beside:
        remarks = [row for row in body if row.cells.keys() & beside]
        remarks = [
            r._replace(cells={at: r.cells[at] for at in r.cells if at in beside}) for r in remarks
        ]
        notes.append(f"Left out as notes beside the table, with no name: {cells.listed(remarks)}.")
        body = [row for row in body if not row.cells.keys() <= beside]
    positions = sorted(labels.keys() | filled.keys() - beside)
    if len(positions) > cells.MOST_COLUMNS:
        raise ValueError(
            f"The table has more than {cells.MOST_COLUMNS:,} columns, which is the limit."
        )

    names, repeats = dict[int, str](), dict[str, int]()
    for position in positions:
        name = label = cells.printable(labels.get(position, "")) or f"column {position + 1}"
        while name in repeats:
            repeats[label] += 1
            name = f"{label} ({repeats[label]})"
        names[position], repeats[name] = name, 1
    unnamed = {name for at, name in names.items() if labels and at not in labels}
    return Layout(names, body, heading.number if heading else 0, notes, unnamed)
