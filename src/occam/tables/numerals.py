"""Numbers as people write them, with a decimal point or a decimal comma."""

import re

MARKS, SIGNS = ".,", "%$€£"
_SPACES = " \u00a0\u202f\u2009'’"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = (
        rf"[0-9]+|[1-9][0-9]{{0,2}}(?P<gap>[{other}{_SPACES}])(?:[0-9]{{2,3}}(?P=gap))*[0-9]{{3}}"
    )
    return re.compile(
        rf"[-+]?(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_UNITS = re.compile(r"(?:^|(?<=^[-−+]))[$€£]\s?|\s?[%€£$]$")


def read(text: str, mark: str) -> float | None:
    """The value of a numeral whose decimal mark is `mark`, or None if it is not one.

    Examples
    --------
    >>> read("1,234", "."), read("1,234", ","), read("0,25", ".")
    (1234.0, 1.234, None)
    """
    text = text.replace("−", "-")
    match = _PATTERNS[mark].fullmatch(text)
    if match is None:
        return None
    return float((text.replace(match["gap"], "") if match["gap"] else text).replace(",", "."))


def in_cell(text: str, mark: str) -> float | None:
    """As `read`, for a spreadsheet's cell, which may carry a currency or percent sign."""
    return read(_UNITS.sub("", text), mark)


def last_place(text: str, mark: str) -> float:
    """The value of one unit in a numeral's last digit.

    Examples
    --------
    >>> last_place("129.25", "."), last_place("1.200", ","), last_place("5e3", ".")
    (0.01, 1.0, 1000.0)
    """
    decimals = re.search(rf"[{mark}](\d*)", text)
    exponent = re.search(r"[eE]([-+]?\d{1,3})", text.replace("−", "-"))
    return float(f"1e{int(exponent[1] if exponent else 0) - len(decimals[1] if decimals else '')}")


def advice(text: str) -> str:
    """What to do about a cell that is needed as a number."""
    if "±" in text or "+/-" in text:
        return "Put the value and its error bar in two columns."
    if re.fullmatch(r"\([\d.,]+\)|[\d.,]+-", text):
        return "If it is negative, write it with a minus sign in front."
    if re.search(r"\d[;|\t]|[;|\t]\d|\d[, ] ?[-\d]", text):
        return "If it holds several values, choose the separator."
    if re.match(r"[-−+]?[\d.,]+ ?[^\d\s:/-]", text):
        return "Put the unit in the header, and only numbers below it."
    return "Correct it, or choose another column."


def is_numeral(text: str) -> bool:
    """Whether a cell holds a number, with either decimal mark."""
    return any(in_cell(text, mark) is not None for mark in MARKS)


def either_way(text: str) -> list[float]:
    """A typed numeral's values, with either decimal mark. A lone point is decimal."""
    values = [value for mark in MARKS if (value := read(text, mark)) is not None]
    if not values:
        raise ValueError(f"“{text[:40]}” is not a number.")
    return values if "," in text else values[:1]
