"""A known table, written in a random mix of forms, comes back whole or gets a question."""

import csv
import datetime
import io
import random

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose

from occam.tables.options import Question
from occam.tables.table import parse_table

LABELS = [
    lambda k, rng: f"S{k}",
    lambda k, rng: "ABC"[k // 4 % 3],
    lambda k, rng: rng.choice(["Low", "Average", "High"]),
    lambda k, rng: f"{rng.choice(['North', 'Café', 'East'])} plot, {k}",
    lambda k, rng: str(datetime.date(2024, 1, 1) + datetime.timedelta(k)),
]
NUMBERS = [
    lambda k, rng: float(k + 1),
    lambda k, rng: float(2000 + k),
    lambda k, rng: float(rng.randint(1, 5)),
    lambda k, rng: round(rng.gauss(120, 15), 1),
    lambda k, rng: round(rng.gauss(0, 3), 3),
    lambda k, rng: float(rng.randint(500, 3000)),
    lambda k, rng: rng.gauss(0, 1e-4),
]
SUMMARIES = {"Total": np.sum, "Mean": np.mean, "Yhteensä": np.sum, "": np.sum, "Écart": np.std}


class Written:
    """The true columns, the file's content, and the arguments that describe it truly."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        count = rng.choice([4, 6, 12, 40])
        names = rng.choice([["x", "y", "err"], ["time (s)", "Größe", "n"], ["dose", "10", "20"]])
        self.columns = {
            name: [make(k, rng) for k in range(count)]
            for name, make in zip(names[: rng.randint(2, 3)], rng.sample(NUMBERS, 3), strict=False)
        }
        if self.maybe(0.3):
            self.columns[names[1]][rng.randrange(count)] = np.nan
        numeric = list(self.columns)
        if self.maybe(0.5):
            label = rng.choice(LABELS)
            self.columns = {"case": [label(k, rng) for k in range(count)]} | self.columns
        self.delimiter = rng.choice([",", ";", "\t", "|", " ", "xlsx"])
        mark = "." if self.delimiter == "xlsx" else rng.choice("..,")
        self.thousands, self.gap = self.maybe(0.2), rng.choice(["NA", "nan", "", "#N/A"])
        self.truth = {"decimal": mark, "delimiter": self.delimiter, "summaries": "keep"}

        head, rows = list(self.columns), [list(r) for r in zip(*self.columns.values(), strict=True)]
        if self.maybe(0.2):
            head = ["", *head]
            rows = [[float(k), *row] for k, row in enumerate(rows)]
        elif self.maybe(0.3) and "case" in head:
            label = rng.choice(list(SUMMARIES))
            values = [[v for v in self.columns[name] if v == v] for name in numeric]
            rows.append([label, *(float(f"{SUMMARIES[label](v):.6g}") for v in values)])
            self.truth["summaries"] = "drop"
        if self.maybe(0.2):
            rows.insert(0, [f"[{unit}]" for unit in "smkgA"[: len(head)]])
        if self.maybe(0.2):
            rows.insert(rng.randrange(2, count), [])
        if self.maybe(0.2):
            rows += rng.choice([[["Source: my own work"]], [[], ["Measured twice, by hand."]]])
        top = rng.choice(
            [
                [],
                [],
                [["Results of the trial"]],
                [["Author", "Someone"], ["Year", 2024.0], []],
                [[]],
            ]
        )
        self.truth["header"] = len(top) + 1
        self.content = (
            self.workbook([*top, head, *rows])
            if self.delimiter == "xlsx"
            else self.text([*top, head, *rows])
        )

    def maybe(self, chance):
        return self.rng.random() < chance

    def cell(self, value):
        if isinstance(value, str):
            return value
        if value != value:
            return self.gap
        text = f"{value:,}" if self.thousands and value > 2100 else str(value)
        swap = str.maketrans(".,", ",.") if self.truth["decimal"] == "," else {}
        return text.removesuffix(".0").translate(swap)

    def text(self, rows):
        output = io.StringIO()
        ending = self.rng.choice(["\n", "\r\n"])
        is_quoted = self.delimiter == " " and (self.gap == "" or any("" in row for row in rows))
        writer = csv.writer(
            output,
            delimiter=self.delimiter,
            lineterminator=ending,
            quoting=csv.QUOTE_ALL if is_quoted or self.maybe(0.1) else csv.QUOTE_MINIMAL,
        )
        width = max(map(len, rows)) if self.delimiter != " " and self.maybe(0.3) else 0
        writer.writerows([*map(self.cell, row), *[""] * (width - len(row))] for row in rows)
        return output.getvalue().encode(self.rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))

    def workbook(self, rows):
        book, output, indent = openpyxl.Workbook(), io.BytesIO(), [None] * self.rng.randint(0, 2)
        sheet = book.active
        if self.maybe(0.3):
            sheet.append(["About", "version", 2])
            sheet = book.create_sheet("Data")
        for row in rows:
            sheet.append(
                [*indent, *(cell if cell == cell and cell != "" else None for cell in row)]
            )
        if self.maybe(0.3):
            sheet.cell(self.truth["header"] + 2, 9, "check this")
        book.save(output)
        return output.getvalue()


def read_and_answer(written):
    """The table, and how many questions it took. Each must offer the true answer."""
    given = {}
    for asked in range(4):
        try:
            table = parse_table(written.content, **given)
            return {name: table[name] for name in written.columns}, asked
        except Question as question:
            true = [a for a in question.answers.values() if a.items() <= written.truth.items()]
            if written.truth["summaries"] == "keep" and "data" in question.answers:
                true += [a for a in question.answers.values() if "keep" in a]
            assert true, f"No true answer to: {question}"
            given |= true[0]
    raise AssertionError("The questions did not end.")


def check(seed):
    written = Written(seed)
    table, asked = read_and_answer(written)
    for name, values in written.columns.items():
        if name == "case":
            assert list(table[name]) == values
        else:
            assert_allclose(table[name], values, rtol=1e-14)
    return asked


@pytest.mark.parametrize("batch", range(4))
def test_the_table_comes_back_and_few_questions_are_asked(batch):
    asked = [check(seed) for seed in range(250 * batch, 250 * (batch + 1))]
    assert np.mean(np.array(asked) == 0) > 0.7
