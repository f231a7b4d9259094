"""Files as people really save them give the clean file's numbers, or say what is ambiguous."""

import datetime
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import occam
from occam.tables.table import parse_table

X, Y = [1, 2, 3, 4], [0.5, -2.25, 1234.5, 1234567.125]
CLEAN = "x,y\n1,0.5\n2,-2.25\n3,1234.5\n4,1234567.125\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "semicolons and points": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "aligned with spaces": CLEAN.replace(",", "    "),
    "quoted decimal commas": '"' + GERMAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "windows line endings": CLEAN.replace("\n", "\r\n"),
    "old mac line endings": CLEAN.replace("\n", "\r"),
    "spaces around cells": CLEAN.replace(",", " ,  ").replace("\n", " \n "),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"').replace("1234567.125", '"1,234,567.125"'),
    "thousands with tabs": "x\ty\n1\t0.5\n2\t-2.25\n3\t1,234.5\n4\t1,234,567.125",
    "german thousands": GERMAN.replace("1234567", "1.234.567").replace("1234", "1.234"),
    "french thousands": GERMAN.replace("1234567", "1\u202f234\u202f567").replace("1234", "1 234"),
    "swiss thousands": CLEAN.replace("1234567", "1'234'567"),
    "minus sign, exponent, currency": CLEAN.replace("-", "−")
    .replace("0.5", "5E-1")
    .replace(",1234.5", ",$1234.5"),
    "blank rows": "\n\n" + CLEAN.replace("\n2", "\n\n,\n2") + ",,\n\n",
    "title": "My results\n" + CLEAN,
    "padded title with a comma": "Results, 2024;\n;\n" + GERMAN,
    "lines of metadata": "Author,Someone\nYear,2024\n\n" + CLEAN,
    "excel's separator line": "sep=;\n" + GERMAN,
    "units under the header": CLEAN.replace("y\n", "y\n(s),(m)\n"),
    "units with a dash": CLEAN.replace("y\n", "y\n-,[m]\n"),
    "dashes for units": CLEAN.replace("y\n", "y\n-,-\n"),
    "in a code fence": f"```\n{CLEAN}```",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "footer": CLEAN + "Total,1235799.875\nSource: my own work\n",
    "unused text and dates": 'day,x,note,y\n01/02/2024,1,"a, b; c",0.5\n02/02/2024,2,,-2.25\n'
    '03/02/2024,3,"two\nlines",1234.5\n04/02/2024,4,ok,1234567.125',
    "pandas index": ",x,y\n0,1,0.5\n1,2,-2.25\n2,3,1234.5\n3,4,1234567.125",
}


def read(tmp_path, content, **options):
    (tmp_path / "data").write_bytes(content.encode() if isinstance(content, str) else content)
    return occam.read_table(tmp_path / "data", **options)


@pytest.mark.parametrize("form", FORMS)
def test_forms(tmp_path, form):
    table = read(tmp_path, FORMS[form])
    assert_array_equal([table["x"], table["y"]], [X, Y])


@pytest.mark.parametrize("name", ["température", "Größe (µm)", "año €", "é", "naïve – “x”"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_encodings_and_accents(tmp_path, encoding, name):
    table = read(
        tmp_path, ("\ufeff" * encoding.endswith("e") + GERMAN.replace("y", name)).encode(encoding)
    )
    assert list(table) == ["x", name]
    assert_array_equal(table[name], Y)


@pytest.mark.parametrize("text", [CLEAN[4:], GERMAN[4:], "A title\n" + CLEAN[4:]])
def test_no_header(tmp_path, text):
    table = read(tmp_path, text)
    assert_array_equal([table["column 1"], table["column 2"]], [X, Y])
    assert "no header" in repr(table)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("land,2019,2020\na,1,2\nb,3,4", {"2019": [1, 3], "2020": [2, 4]}),
        ("x,x\n1,2\n3,4", {"x": [1, 3], "x (2)": [2, 4]}),
        ("x\ty\n1\t1.234\n2\t2.500", {"y": [1.234, 2.5]}),
        ("x;y\n1;1,234\n2;2,500", {"y": [1.234, 2.5]}),
        ("x;y\n1,5;1.234\n2;2.500", {"y": [1234, 2500]}),
        ("y\n1.5\n2.5", {"y": [1.5, 2.5]}),
        ("x,y\n1,25%\n2,50%", {"y": [25, 50]}),
        (
            "x,y\nNA,NA\n1,\n,2\n3,n/a\n4,5",
            {"x": [np.nan, 1, np.nan, 3, 4], "y": [np.nan, np.nan, 2, np.nan, 5]},
        ),
    ],
)
def test_particular_tables(tmp_path, text, expected):
    table = read(tmp_path, text)
    for name, values in expected.items():
        assert_array_equal(table[name], values)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=1, max_size=9),
    st.sampled_from([(",", "."), ("\t", "."), (";", ",")]),
)
def test_any_numbers_survive_a_round_trip(rows, style):
    text = "\n".join(
        style[0].join(map(str, row)).replace(".", style[1]) for row in [("a", "b"), *rows]
    )
    table = parse_table(text, summaries="keep")  # Hypothesis likes rows that sum to the next.
    assert_array_equal(np.transpose(list(table.values())), rows)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x\ty\n1\t1,234\n2\t5,678", "Row 2, column “y”: “1,234” could mean 1234 or 1.234"),
        ("x;y\n1;1.234\n2;5.678", "Row 2, column “y”"),
        (CLEAN.replace("-2.25", "2.2.5"), "Row 3, column “y”: “2.2.5” is not a number"),
        (CLEAN.replace("0.5", "<0.5"), "Row 2, column “y”"),
        (CLEAN.replace("-2.25", "1e999"), "Row 3, column “y”"),
        (GERMAN.replace("-2,25", "-2.25"), "Row 3, column “y”.*decimal mark"),
        (CLEAN.replace("1234.5", "1,234.5"), "Row 4 has a value in column 3"),
        ("y\n1,5\n2,25\n3,5", "one column of decimal commas"),
        ('x,y,note\n1,2,a\n2,3,"b\n3,4,c\n4,5,d', "Row 3, column 3: a quote is left open"),
        ("", "No rows of data"),
        ("x,y\n", "No rows of data"),
        (
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)) * 9 + bytes(500),
            "Save it as UTF-8 CSV or xlsx",
        ),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        ("x,y\n" + "1,2\n" * 100_001, "more than 100,000 rows"),
        ("1," * 2000, "more than 1,000 columns"),
        ("\n" * (20 * 2**20 + 1), "larger than 20 MB"),
    ],
    ids=range(16),
)
def test_what_cannot_be_read_is_named(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        dict(read(tmp_path, content))


def test_the_decimal_mark_settles_an_ambiguity(tmp_path):
    assert list(read(tmp_path, "x\ty\n1\t1,234\n2\t5,678", decimal=".")["y"]) == [1234, 5678]
    assert list(read(tmp_path, "y\n1,5\n2,25", decimal=",")["y"]) == [1.5, 2.25]


def test_a_slip_in_an_unused_column_blocks_nothing_and_gaps_are_counted(tmp_path):
    table = read(tmp_path, "id,x\n1,\n2,5\n3a,NA\n4,7")
    assert_array_equal(table["x"], [np.nan, 5, np.nan, 7])
    assert table.missing["x"] == 2


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in [
        ["My title"],
        [],
        [None, "x", "day", "y", "z"],
        *([None, x, datetime.date(2024, 1, x), y, 1.234] for x, y in zip(X, Y, strict=True)),
    ]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    table = occam.read_table(tmp_path / "book.xlsx")
    assert_array_equal([table["x"], table["y"], table["z"]], [X, Y, [1.234] * 4])
    assert (table.numeric, table.row_numbers[0]) == (["x", "y", "z"], 4)
    assert "Read the sheet “Data”" in repr(table)
    with pytest.raises(ValueError, match="sheet must be one of"):
        occam.read_table(tmp_path / "book.xlsx", sheet="data")
    with zipfile.ZipFile(tmp_path / "book.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(21 * 2**20))
    with pytest.raises(ValueError, match="unpacked workbook is larger than 20 MB"):
        occam.read_table(tmp_path / "book.xlsx")


def test_a_workbook_of_words_alone(tmp_path):
    book = openpyxl.Workbook()
    for row in ["group", "cured"], ["drug", True], ["placebo", False]:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(tmp_path / "book.xlsx")
    assert list(occam.read_table(tmp_path / "book.xlsx")["cured"]) == ["True", "False"]
