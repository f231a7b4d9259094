"""Dates as people write them, with or without a time of day."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.tables.options import Question

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_NAME = (
    rf"(?P<name>{_MONTHS.replace(' ', '|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_FORMS = [
    re.compile(form + _TIME, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>\d{4})-(?P<month>0\d|1[012])",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)",
        rf"(?P<first>\d\d?)[-/](?P<other>\d\d?)[-/]{_YEAR}",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th)?[- ]{_NAME},?[- ]{_YEAR}",
        rf"{_NAME} (?P<day>\d\d?)(?:st|nd|rd|th)?,? {_YEAR}",
        rf"{_NAME}[- ](?P<year>\d{{4}})",
    )
]
CENTURY_PIVOT = 69  # As in POSIX, 69 is 1969 and 68 is 2068.


def is_date(text: str) -> bool:
    """Whether a cell has the form of a date."""
    return _match(text) is not None


def parse(texts: Sequence[str], order: str | None, where: Callable[[int], str]) -> NDArray[Any]:
    """The moments in some cells, with NaT for an empty one. `where` names a cell's place.

    A date such as 13/02/2024 proves the order of day and month for all the others.
    """
    matches = [_match(text) for text in texts]
    parts = [match.groupdict() if match else {} for match in matches]
    order = order or _order(parts, texts, where)
    moments: list[datetime | None] = []
    for at, (text, part) in enumerate(zip(texts, parts, strict=True)):
        try:
            moments.append(_moment(part, order) if text else None)
        except KeyError, ValueError, OverflowError:
            raise ValueError(
                f"{where(at)}: “{text[:40]}” is not a date, as the others are. Correct it, or "
                "leave it empty."
            ) from None
    return np.array(moments, dtype="datetime64[us]")


def _match(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)


def _order(parts: list[dict[str, str]], texts: Sequence[str], where: Callable[[int], str]) -> str:
    pairs = {at: (int(p["first"]), int(p["other"])) for at, p in enumerate(parts) if "first" in p}
    for first, other in pairs.values():
        if max(first, other) > 12:
            return "day first" if first > 12 else "month first"
    for at, (first, other) in pairs.items():
        if first != other:
            raise Question(
                f"{where(at)}: in “{texts[at]}”, which comes first, the day or the month?",
                {"the day": {"dates": "day first"}, "the month": {"dates": "month first"}},
            )
    return "day first"


def _moment(part: dict[str, str], order: str) -> datetime:
    year = int(part["year"])
    if len(part["year"]) == 2:
        year += 1900 if year >= CENTURY_PIVOT else 2000
    if "first" in part:
        day, month = int(part["first"]), int(part["other"])
        if order == "month first":
            day, month = month, day
    else:
        day = int(part.get("day", 1))
        month = (
            _MONTHS.split().index(part["name"].lower()) + 1
            if "name" in part
            else int(part["month"])
        )
    hour = int(part["hour"] or 0)
    if part["half"]:
        hour = hour % 12 + (12 if part["half"].lower() == "pm" else 0)
    zone = part["zone"] or "+00"
    offset = timedelta(hours=int(zone), minutes=int(zone[0] + (part["zone_minutes"] or "0")))
    seconds = timedelta(seconds=float(part["second"] or 0))
    return datetime(year, month, day, hour, int(part["minute"] or 0)) + seconds - offset
