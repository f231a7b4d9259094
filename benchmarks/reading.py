"""Time and memory of reading a table, for its size"""

import tracemalloc
from functools import partial

import numpy as np

from benchmarks.timing import seconds
from occam.tables.table import parse_table
from tests.data.cases import lines, paint_the_last_column, workbook


def shapes(n):
    rng = np.random.default_rng(n)
    x, y = rng.normal(50, 10, (2, n)).round(2).tolist()
    days = np.datetime64("1750-01-01") + np.arange(n)
    groups = np.repeat(np.arange(n // 10), 10)
    yield "two columns", lines("x,y", x, y)
    yield "1,000 names over two-cell rows", lines(",".join(f"c{k}" for k in range(1000)), x, y)
    yield (
        "dates, labels and percentages",
        lines("d,g,p", days, [f"g{k}" for k in groups], [f"{v}%" for v in y]),
    )
    blocks = (
        [*(f"g{k},{v}" for v in y[9 * k : 9 * k + 9]), f"Total,{sum(y[9 * k : 9 * k + 9]):.2f}"]
        for k in range(n // 10)
    )
    yield (
        "a subtotal every ten rows",
        "\n".join(["g,y", *(line for block in blocks for line in block)]),
    )
    sheet = "S", [["x", "y"], *zip(x, y, strict=True)]
    yield "xlsx", workbook(sheet)
    yield "xlsx, styled to column XFD", workbook(sheet, edit=paint_the_last_column)


def read(content):
    return repr(parse_table(content))


def measured(content):
    time = seconds(partial(read, content), 1)
    tracemalloc.start()
    read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, peak


def rows():
    for (name, small), (_, large) in zip(shapes(10_000), shapes(100_000), strict=True):
        (t1, m1), (t2, m2) = measured(small), measured(large)
        yield {
            "file": name,
            "10,000 rows": f"{t1:.2f} s, {m1 / 1e6:.0f} MB",
            "100,000 rows": f"{t2:.2f} s, {m2 / 1e6:.0f} MB",
            "growth": f"{t2 / t1:.0f}×, {m2 / m1:.0f}×",
        }
