"""Awkward files, each with what a reader should get from it. Every host is tried on them."""

import datetime
import io
from dataclasses import dataclass, field

import numpy as np
import openpyxl
from openpyxl.styles import PatternFill


@dataclass
class Case:
    """`says` is in the notes or the error. `answer` is a button, and `reading` its arguments."""

    content: bytes | str
    columns: dict = field(default_factory=dict)
    says: str = ""
    refused: bool = False
    answer: str = ""
    reading: dict = field(default_factory=dict)

    def saved(self, folder, name):
        content = self.content.encode() if isinstance(self.content, str) else self.content
        (folder / name).write_bytes(content)
        return folder / name


def workbook(*sheets, edit=lambda book: None):
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(output)
    return output.getvalue()


def savetxt(rows, **options):
    output = io.StringIO()
    np.savetxt(output, rows, **options)
    return output.getvalue()


def lines(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def merge(book):
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("A5:A7")


def as_percent(book):
    for [cell] in book.active["B2:B4"]:
        cell.number_format = "0.0%"


def paint_the_last_column(book):
    for row in range(1, book.active.max_row + 1):
        book.active.cell(row, 16_384).fill = PatternFill("solid", fgColor="FFFF00")


X = np.arange(1.0, 21)
Y = X**2 + 3 * np.random.default_rng(0).normal(size=20)
XY, SMALL = [["x", "y"], [1, 2.123], [2, 3.5], [3, 5.9]], {"x": [1, 2, 3], "y": [2.123, 3.5, 5.9]}
AB, FOUR = "A,1,2\nB,2,3.5\nC,3,5\nD,4,4\n", {"a": [1, 2, 3, 4], "b": [2, 3.5, 5, 4]}
BEFORE, AFTER = [120, 130, 141, 125, 135, 128, 133, 122], [115, 124, 137, 118, 130, 122, 129, 117]
PRESSURE = lines("subject,before,after", [f"S{k}" for k in range(8)], BEFORE, AFTER)
PRE, POST = (
    [*range(50, 60)] * 2,
    [58, 60, 62, 61, 63, 65, 64, 66, 68, 67, 42, 44, 46, 45, 47, 49, 48, 50, 52, 51],
)
HITS = [["g", "hits", "n"], *zip("AAABBB", [1, 8, 9, 7, 1, 2], [10] * 6, strict=True)]
DAYS = [datetime.datetime(2020, 1, day) for day in (1, 2, 4)]
SUMMARY, CAPTION = "Left out as totals or other summaries", "Left out as titles, units or notes"

CASES = {
    "savetxt.txt": Case(savetxt(np.c_[X, Y, X * 0 + 3], header="x y yerr"), {"x": X, "y": Y}),
    "savetxt with commas.csv": Case(
        savetxt(np.c_[X, Y], header="Run 4 of the rig\nx, y", delimiter=",", footer="end"),
        {"x": X, "y": Y},
        "Run 4",
    ),
    "ability.csv": Case(
        lines("ability,pre,post", ["High"] * 10 + ["Average"] * 10, PRE, POST), {"post": POST}
    ),
    "mean and sd.csv": Case(
        f"{PRESSURE}\nMean,129.2,124.0\nSD,7.0,7.6\nMedian,129,123", {"before": BEFORE}, SUMMARY
    ),
    "german total.csv": Case(
        f"name,a,b\n{AB}Summe,10,14.5".replace(",", ";").replace(".", ","), FOUR, SUMMARY
    ),
    "total in the second column.csv": Case(
        lines("id,name,a,b", range(4), AB.split()) + "\n,Total,10,14.5", FOUR, SUMMARY
    ),
    "total with no label.csv": Case(
        f"name,a,b\n{AB},10,14.5",
        FOUR,
        "a summary of other rows",
        answer="A summary",
        reading={"summaries": "drop"},
    ),
    "total that is not the sum.csv": Case(
        f"name,a,b\n{AB}Total,12,19",
        FOUR,
        "a summary of other rows",
        answer="A summary",
        reading={"summaries": "drop"},
    ),
    "calibration.csv": Case(
        "conc,signal\n0,0.000\n5,0.051\n15,0.149\n25,0.252\n45,0.452",
        {"conc": [0, 5, 15, 25, 45]},
        "Is row 6 (“45, 0.452”) a summary",
        answer="Data",
        reading={"keep": [6]},
    ),
    "a middle row that adds up.csv": Case(
        "x,y\n1,2.01\n2,3.98\n4,8.02\n7,14.01\n9,18.1\n12,23.9", {"x": [1, 2, 4, 7, 9, 12]}
    ),
    "unquoted decimal commas.csv": Case(
        "x,y,yerr\n0,5,3,75,0,5\n1,5,4,25,0,8\n2,5,6,5,0,6",
        says="3 names stand over 6 cells",
        refused=True,
    ),
    "doses alone as names.csv": Case(
        "0,0.5,1.5\n8.1,9.6,14.2\n9.0,12.4,15.9\n9.7,10.3,11.5\n8.4,9.1,13.4\n7.9,11.0,12.8",
        {"0.5": [9.6, 12.4, 10.3, 9.1, 11]},
        "the names of the columns, or the first row of data?",
        answer="Names",
        reading={"header": 1},
    ),
    "subtotals.csv": Case(
        "g,hits,n\nA,1,10\nA,2,10\nTotal,3,20\nB,4,10\nB,5,10\nTotal,9,20",
        {"hits": [1, 2, 4, 5]},
        SUMMARY,
    ),
    "detection limit.csv": Case(
        "sample,before,after\nS1,<0.1,<0.1\nS2,1.3,1.5\nS3,2.1,2.6\nS4,2.4,2.9",
        {"before": [np.nan, 1.3, 2.1, 2.4]},
        "Row 2, column “before”: “<0.1” is not a number",
        answer="“<0.1” is missing",
        reading={"missing": ["<0.1"]},
    ),
    "not detected.csv": Case(
        "site,x,conc\nA,1,n.d.\nB,2,n.d.\nC,3,1.5\nD,4,2.5\nE,5,2.7",
        {"conc": [np.nan, np.nan, 1.5, 2.5, 2.7]},
        "Row 2, column “conc”: “n.d.” is not a number",
        answer="“n.d.” is missing",
        reading={"missing": ["n.d."]},
    ),
    "errors first.xlsx": Case(
        workbook(
            (
                "S",
                [
                    ["name", "r", "s"],
                    ["a", "#DIV/0!", "#DIV/0!"],
                    ["b", 3, 1.1],
                    ["c", 4, 1.4],
                    ["d", 6, 1.6],
                ],
            )
        ),
        {"r": [np.nan, 3, 4, 6]},
        "Row 2, column “r”: “#DIV/0!”",
        answer="“#DIV/0!” is missing",
        reading={"missing": ["#DIV/0!"]},
    ),
    "years.csv": Case("year,sales\n2000,1987\n2001,2102\n2002,2216", {"sales": [1987, 2102, 2216]}),
    "units row.csv": Case(
        "time,mass\ns,kg\n1,2.1\n2,3.3\n3,4.2", {"mass": [2.1, 3.3, 4.2]}, CAPTION
    ),
    "survey.csv": Case(
        'Q1,Q2\nHow old are you?,Score\n"{""Id"":""QID1""}","{""Id"":""QID2""}"\n21,3\n25,4\n30,6',
        {"Q1": [21, 25, 30]},
        CAPTION,
    ),
    "doses as names.csv": Case(
        "subject,10,20\n1,1.5,2.2\n2,2.5,3.1\n3,3.6,7.3", {"20": [2.2, 3.1, 7.3]}
    ),
    "doses over ids.csv": Case(
        "id,5,50\nann,7,31\nbo,4,48\ncy,9,52",
        {"50": [31, 48, 52]},
        "the names of the columns, or the first row of data?",
        answer="Names",
        reading={"header": 1},
    ),
    "spaced units.txt": Case(
        "time (s) volts\n1 20\n2 41\n3 59", {"time (s)": [1, 2, 3], "volts": [20, 41, 59]}
    ),
    "gap in fixed width.txt": Case(
        "x   y    z\n1   2.0  30\n2        31\n3   4.0  32",
        says="Row 3 (“2, 31”) has 2 cells",
        refused=True,
    ),
    "row names.txt": Case('"x" "y"\n"1" 1.5 2\n"2" 2.5 NA\n"3" 3.5 7', {"y": [2, np.nan, 7]}),
    "german thousands.tsv": Case(
        "Jahr\tUmsatz\n2001\t950\n2002\t1.200\n2003\t2.400",
        {"Umsatz": [950, 1200, 2400]},
        "“1.200” could mean 1.2 or 1200",
        answer="1200",
        reading={"decimal": ","},
    ),
    "thousands between semicolons.csv": Case(
        "year;sales\n2001;950\n2002;1,200\n2003;2,400",
        {"sales": [950, 1200, 2400]},
        "“1,200” could mean 1200 or 1.2",
        answer="1200",
        reading={"decimal": "."},
    ),
    "hidden sheet.xlsx": Case(
        workbook(
            ("Old", [["x", "y"], [9, 9], [8, 8], [7, 1]]),
            ("Data", XY),
            edit=lambda book: setattr(book["Old"], "sheet_state", "hidden"),
        ),
        SMALL,
        "Read the sheet “Data”, not “Old”",
    ),
    "cover sheet.xlsx": Case(
        workbook(("Cover", [["Report"], ["Year", 2024], ["Version", 2]]), ("Data", XY)),
        SMALL,
        "Read the sheet “Data”, not “Cover”",
    ),
    "merged labels.xlsx": Case(
        workbook(("S", HITS), edit=merge), {"g": list("AAABBB")}, "A merged cell"
    ),
    "formulas.xlsx": Case(
        workbook(("S", [*XY, ["=A4+1", "=B4*2"], [5, 9]])),
        says="the formula “=A4+1” was saved without its result",
        refused=True,
    ),
    "numbers as text.xlsx": Case(
        workbook(("S", [["x", "y"], [0.125, "1,000"], [1, "1,138"], [2, "1,279"]])),
        {"x": [0.125, 1, 2], "y": [1, 1.138, 1.279]},
        "“1,000” could mean 1000 or 1",
        answer="1",
        reading={"decimal": ","},
    ),
    "side note.xlsx": Case(
        workbook(("S", [*XY[:2], [*XY[2], None, "check this"], XY[3]])), SMALL, "“check this”"
    ),
    "percent cells.xlsx": Case(
        workbook(("S", [["x", "y"], [1, 0.86], [2, 0.075], [3, 1]]), edit=as_percent),
        {"y": [86, 7.5, 100]},
        "25% is 25",
    ),
    "painted last column.xlsx": Case(workbook(("S", XY), edit=paint_the_last_column), SMALL),
    "dates.csv": Case("date,y\n2020-01-01,1\n2020-01-02,2\n2020-01-04,4.2", {"y": [1, 2, 4.2]}),
    "dates.xlsx": Case(
        workbook(("S", [["d", "y"], *zip(DAYS, [1, 2, 4.2], strict=True)])), {"y": [1, 2, 4.2]}
    ),
    "two tables.csv": Case(
        "x,y\n1,5\n2,7\n3,8\n\nSecond run\nx,z\n1,2.123\n2,3.5\n3,5.9",
        {"z": SMALL["y"]},
        "more than one table",
        answer="The one under row 7 (“x, z”)",
        reading={"header": 7},
    ),
    "cyrillic.csv": Case(
        "рост;вес\n170;60,5\n165;55\n180;72".encode("cp1251"),
        {"âåñ": [60.5, 55, 72]},
        "choose the encoding",
    ),
    "japanese.csv": Case(
        "身長,体重\n170,60\n165,55\n180,72".encode("shift_jis"),
        {"Ì d": [60, 55, 72]},
        "choose the encoding",
    ),
}

# These are read, but cannot be analysed.
UNUSABLE = {
    "units in cells.csv": Case(
        "x,y\n0,0.3 mm\n1,1.0 mm\n2,3.6 mm",
        says="Row 2, column “y”: “0.3 mm” is not a number. Put the unit",
    ),
    "plus or minus.csv": Case(
        "x,y\n1,4.1 ± 0.5\n2,5.3 ± 0.5",
        says="“4.1 ± 0.5” is not a number. Put the value and its error",
    ),
    "one column.csv": Case(
        "y\n1.5\n2.5\n4.5", says="only one column, “y”, which starts with “1.5”"
    ),
}
