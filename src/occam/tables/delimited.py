"""Split a text file into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median_high
from typing import NamedTuple

from occam.tables import cells, numerals
from occam.tables.cells import Row, Sheet
from occam.tables.options import Options, Question

SPACES = " "  # As a delimiter it means any run of spaces and tabs.
ONE_COLUMN = "\t"  # In a file with no tabs, this splits nothing.
RARE_IN_TEXT = "\t;|"
# Between spaces: a quoted cell, or a word with the bracketed unit that may follow it.
_TOKEN = re.compile(r'"((?:[^"\\]|\\.|"")*)"|([^ \t\n]+(?: [(\[][^\d)\]][^)\]]*[)\]])?)')


def decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text of a file, and a note if its encoding had to be assumed."""
    if encoding is not None:
        try:
            return content.decode(encoding), []
        except (LookupError, TypeError, UnicodeError) as error:
            raise ValueError(
                f"The file cannot be read with encoding={encoding!r}: {error}."
            ) from None
    from bs4.dammit import UnicodeDammit

    # Latin-1 takes any bytes, so the result never depends on which detectors are installed.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    assumed = "The text was read as Western European. If words look wrong, choose the encoding."
    is_unicode = (decoded.original_encoding or "utf").startswith("utf")
    return decoded.unicode_markup or "", [] if is_unicode else [assumed]


def read(text: str, options: Options) -> Sheet:
    """The rows of delimited text."""
    if "\0" in text:
        raise ValueError(
            "The file is neither text nor an xlsx workbook. Save it as UTF-8 CSV or xlsx, or "
            "choose its encoding."
        )
    text = text.removeprefix("\ufeff")
    opening = io.StringIO(text[:100_000], newline=None).readlines()[:300]
    lines = [line for line in opening if line.strip() and not cells.COMMENT.match(line)]
    try:
        delimiter = options.delimiter or _delimiter(lines, options.decimal)
        rows = cells.collect(_rows(io.StringIO(text, newline=None), delimiter))
    except csv.Error as error:
        raise ValueError(
            f"The text cannot be split into cells ({error}). Is a quote left open?"
        ) from None
    if '"' in text:
        _refuse_open_quotes(rows, delimiter)
    return Sheet(rows, delimiter, all(line.startswith('"') for line in lines))


def split(line: str, delimiter: str) -> list[str]:
    """The cells of one line."""
    return next(_records([line], delimiter), [])


def _records(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter == SPACES:
        return (
            [
                re.sub(r'[\\"]"', '"', quoted) if quoted else bare
                for quoted, bare in _TOKEN.findall(line)
            ]
            for line in lines
        )
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    for number, record in enumerate(_records(lines, delimiter), 1):
        filled = {at: cell for at, cell in enumerate(map(str.strip, record)) if cell}
        yield Row(number, filled, len(record))


def _refuse_open_quotes(rows: list[Row], delimiter: str) -> None:
    for row in rows:
        for position, cell in row.cells.items():
            for line in cell.split("\n")[1:] if "\n" in cell else ():
                hidden = line.split(delimiter)
                is_whole = len(hidden) >= len(rows[len(rows) // 2].cells)
                if is_whole and any(map(numerals.is_numeral, hidden)):
                    raise ValueError(
                        f"Row {row.number}, column {position + 1}: a quote is left open, and "
                        "hides the rows after it."
                    )


class _Trial(NamedTuple):
    """What comes of splitting the first lines at one mark."""

    delimiter: str
    digits: int  # In cells that read as numbers or dates.
    share_split: float
    has_header: bool  # An early row is as wide as most, and has more words.

    @classmethod
    def of(cls, lines: list[str], delimiter: str) -> _Trial:
        rows = list(_rows(lines, delimiter))
        values = [cell for row in rows for cell in row.cells.values() if _is_value(cell)]
        usual = Counter(row.width for row in reversed(rows)).most_common(1)[0][0]
        words = [sum(map(_is_name, row.cells.values())) for row in rows if row.width == usual]
        return cls(
            delimiter,
            sum(map(str.isdigit, "".join(values))),
            sum(row.width > 1 for row in rows) / len(rows),
            usual > 1 and max(words[:3]) > median_high(words[1:] or [0]),
        )

    @property
    def merit(self) -> tuple[bool, int, float]:
        """Commas occur in words and numbers, so a rarer mark that splits a header is proof."""
        is_proved = self.delimiter in RARE_IN_TEXT and self.has_header and self.digits > 0
        return is_proved, self.digits, self.share_split


def _is_one_number(line: str) -> bool:
    return " " not in line and numerals.in_cell(line, ",") is not None


def _is_value(cell: str) -> bool:
    return cells.kind(cell) in ("number", "date") and not cell.endswith(",")


def _is_name(cell: str) -> bool:
    return cells.kind(cell) == "word" and not cells.STARTS_AS_NUMBER.match(cell)


def _delimiter(lines: list[str], decimal: str | None) -> str:
    """The mark that leaves most digits in readable cells. `csv.Sniffer` trips on decimal commas."""
    if not lines:
        return ","
    if declared := re.fullmatch(r'"?sep=(.)"?\n', lines[0]):
        return declared[1]
    with_commas = [line.strip() for line in lines if "," in line]
    if decimal == "," and with_commas and all(_is_one_number(line) for line in with_commas):
        return ONE_COLUMN
    # Some lines of a wide table are enough.
    lines = lines[: max(10, 5000 // (1 + sum(map(lines[-1].count, "\t;|, "))))]
    best = max((_Trial.of(lines, mark) for mark in RARE_IN_TEXT + ","), key=lambda t: t.merit)
    spaces = _Trial.of(lines, SPACES)
    if best.share_split <= 0.5:
        is_spaced = spaces.share_split > 0.5 and spaces.digits >= max(best.digits, 1)
        return SPACES if is_spaced else best.delimiter
    if spaces.digits < best.digits or best.has_header or best.delimiter != ",":
        return best.delimiter
    if spaces.has_header:
        return SPACES
    if spaces.digits == best.digits:
        return best.delimiter
    raise Question(
        f"What separates the cells in {cells.quote(lines[-1])}?",
        {"commas": {"delimiter": ","}, "spaces": {"delimiter": SPACES}},
    )
