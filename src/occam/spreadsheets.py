"""Write a CSV file that a spreadsheet can open without harm."""

import csv
import io
import re
from collections.abc import Iterable

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_STAYS_TEXT = re.compile(
    rf"$|[1-9]\d{{0,10}}$|(?!true$|false$|({_MONTHS})[a-z]*\W*\d)[^\W\d]", re.I
)


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that would run as a formula gains an apostrophe. All other text is left as it is."""
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def verbatim(text: str) -> str:
    """Text for people to read, which must not be turned into a date or another number either."""
    return text if _STAYS_TEXT.match(text) else f"'{text}"


def _inert(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_formula else value
