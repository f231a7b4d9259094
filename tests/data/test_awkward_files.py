"""Awkward files are read right, with a note of what was assumed, or they get a question."""

import datetime
import re
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import occam
from occam.analysis import Workbench
from occam.tables.table import parse_table
from tests.data.cases import CASES, UNUSABLE, XY, paint_the_last_column, workbook

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("name", CASES)
def test_each_case(tmp_path, name):
    case = CASES[name]
    path = case.saved(tmp_path, name)
    if case.refused or case.answer:
        with pytest.raises(ValueError, match=re.escape(case.says)) as error:
            dict(occam.read_table(path))
        assert all(f"{key}={value!r}" in str(error.value) for key, value in case.reading.items())
    if not case.refused:
        table = occam.read_table(path, **case.reading)
        for column, values in case.columns.items():
            assert_array_equal(table[column], values)
        assert case.answer or case.says in " ".join(table.notes)


@pytest.mark.parametrize("name", UNUSABLE)
def test_a_column_that_cannot_be_used_is_named_with_its_cell(tmp_path, name):
    assert UNUSABLE[name].says in Workbench(UNUSABLE[name].saved(tmp_path, name)).problem


@pytest.mark.parametrize(
    ("name", "reading", "column", "expected"),
    [
        ("cyrillic.csv", {"encoding": "cp1251"}, "вес", [60.5, 55, 72]),
        ("japanese.csv", {"encoding": "shift_jis"}, "体重", [60, 55, 72]),
        ("hidden sheet.xlsx", {"sheet": "Old"}, "y", [9, 8, 1]),
        ("total with no label.csv", {"summaries": "keep"}, "a", [1, 2, 3, 4, 10]),
        ("units row.csv", {"header": 2}, "kg", [2.1, 3.3, 4.2]),
        ("doses over ids.csv", {"header": True}, "5", [7, 4, 9]),
        ("doses over ids.csv", {"header": False}, "column 2", [5, 7, 4, 9]),
        ("two tables.csv", {"header": 1}, "y", [5, 7, 8]),
        ("numbers as text.xlsx", {"decimal": "."}, "y", [1000, 1138, 1279]),
        (
            "years.csv",
            {"delimiter": "\t", "decimal": ","},
            "year,sales",
            [2000.1987, 2001.2102, 2002.2216],
        ),
        ("years.csv", {"missing": ["2102"]}, "sales", [1987, np.nan, 2216]),
    ],
)
def test_every_decision_can_be_overruled(tmp_path, name, reading, column, expected):
    assert_array_equal(
        occam.read_table(CASES[name].saved(tmp_path, name), **reading)[column], expected
    )


@pytest.mark.parametrize(
    "reading",
    [
        {"header": 0},
        {"header": 99},
        {"header": "x"},
        {"delimiter": ", "},
        {"decimal": ";"},
        {"encoding": "klingon"},
        {"sheet": "A"},
        {"summaries": True},
        {"dates": "dmy"},
        {"missing": "-999"},
    ],
    ids=str,
)
def test_a_bad_argument_is_named(reading):
    with pytest.raises(ValueError, match=next(iter(reading))):
        parse_table(b"x,y\n1,2\n3,5", **reading)


@pytest.mark.parametrize("path", sorted(SAVED.iterdir()), ids=lambda path: path.name)
def test_files_saved_by_r_and_libreoffice(path):
    """R 4.2 and LibreOffice 7.4 wrote these, each with the writer in its name."""
    table = occam.read_table(path)
    assert_array_equal(
        [table["x"], table["y"]], [[1, 2, 3, 4, 1e5], [0.5, -2.25, np.nan, 1234.5, 1e-5]]
    )
    assert list(table["site"][:3]) == ["North end", "South, lower", "Café"]
    assert_array_equal(table.as_dates("day"), np.datetime64("2024-01-29") + np.arange(5))


@pytest.mark.parametrize("writer", ["to_csv", "to_excel"])
@pytest.mark.parametrize("index", [True, False])
def test_files_saved_by_pandas(tmp_path, writer, index):
    when = pd.date_range("2024-01-29 08:30", periods=4, freq="7h")
    frame = pd.DataFrame({"when": when, "x": [1.0, 2.125, None, 1e-7], "n": [950, 1200, 3, 8]})
    getattr(frame, writer)(tmp_path / "frame.xlsx", index=index)
    table = occam.read_table(tmp_path / "frame.xlsx")
    assert_array_equal([table["x"], table["n"]], [frame["x"], frame["n"]])
    assert_array_equal(table.as_dates("when"), when)


def test_unnamed_arrays_saved_by_numpy_and_pandas(tmp_path):
    values = np.random.default_rng(0).normal(size=(9, 2))
    np.savetxt(tmp_path / "a", values)
    assert_array_equal(np.transpose(list(occam.read_table(tmp_path / "a").values())), values)
    for index in True, False:
        pd.DataFrame(values).to_csv(tmp_path / "b", index=index)
        assert_array_equal(occam.read_table(tmp_path / "b")["1"], values[:, 1])


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y/%m/%d %H:%M",
        "%d.%m.%Y %H:%M",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%d %B %Y %H:%M",
        "%d-%b-%y %H:%M",
        '"%b %d, %Y %H:%M"',
    ],
)
def test_dates(form):
    days = [datetime.datetime(2024, 2, 1, 0, 5), datetime.datetime(2024, 3, 13, 15, 30)]
    table = parse_table("\n".join(["day,y", *(f"{day:{form}},1" for day in days)]))
    assert table.as_dates("day").tolist() == days


def test_day_or_month_is_asked_only_when_the_dates_are_used():
    text = "day,y\n01/02/2024,1\n01/03/2024,5"
    with pytest.raises(ValueError, match="dates='day first'"):
        parse_table(text).as_dates("day")
    assert str(parse_table(text, dates="month first").as_dates("day")[1]).startswith("2024-01-03")


def test_ordinary_rows_are_never_left_out_and_seldom_questioned():
    rng, asked = np.random.default_rng(0), 0
    for _ in range(400):
        count, spread = rng.integers(4, 30), rng.choice([2, 10, 300])
        values = rng.integers(0, spread, (count, rng.integers(1, 4)))
        frame = pd.DataFrame(values, columns=list("abc")[: values.shape[1]])
        frame.insert(0, "level", rng.choice(["Low", "Average", "High"], count))
        try:
            assert len(parse_table(frame.to_csv(index=False)).row_numbers) == count
        except ValueError:
            asked += 1
    assert asked <= 12


def peak_memory(content):
    parse_table(b"x,y\n1,2\n3,5")  # So that imports do not count.
    tracemalloc.start()
    repr(parse_table(content))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_empty_columns_cost_nothing():
    rows = "".join(f"{k % 7},{k % 5}\n" for k in range(20_000))
    many_names = ",".join(f"c{k}" for k in range(1000))
    assert peak_memory(f"{many_names}\n{rows}") < 1.5 * peak_memory(f"a,b\n{rows}")
    sheet = ("S", [XY[0], *XY[1:] * 500])
    plain = peak_memory(workbook(sheet))
    assert peak_memory(workbook(sheet, edit=paint_the_last_column)) < 1.5 * plain
