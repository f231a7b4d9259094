"""The fields of the workbench, and those that say how a file is read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from occam.cards.controls import Box, Choice
from occam.tables.cells import MOST_ROWS
from occam.tables.options import ROLES

NONE, AUTOMATIC = "(no column)", "work it out"
HEADER_ROWS = 20  # How many the menu offers.
_READING: dict[str, tuple[str, dict[str, Any]]] = {
    "header": (
        "Header",
        {"none": False, "the first full row": True}
        | {f"row {number}": number for number in range(1, HEADER_ROWS + 1)},
    ),
    "delimiter": (
        "Separator",
        {"comma": ",", "semicolon": ";", "tab, or one column": "\t", "spaces": " ", "bar": "|"},
    ),
    "decimal": ("Decimal mark", {"point: 1.5": ".", "comma: 1,5": ","}),
    "encoding": (
        "Encoding",
        {
            "UTF-8": "utf-8-sig",
            "UTF-16": "utf-16",
            "Western, Windows": "cp1252",
            "Western, old Mac": "mac_roman",
            "Polish, Czech": "cp1250",
            "Cyrillic": "cp1251",
            "Greek": "cp1253",
            "Turkish": "cp1254",
            "Hebrew": "cp1255",
            "Arabic": "cp1256",
            "Japanese": "cp932",
            "Korean": "cp949",
            "Chinese, simplified": "gb18030",
            "Chinese, traditional": "cp950",
        },
    ),
    "summaries": ("Rows like totals", {"keep them all": "keep", "leave them out": "drop"}),
    "dates": ("Dates like 01/02", {"day first": "day first", "month first": "month first"}),
}
READING = frozenset({*_READING, "sheet", "missing", "roles", "keep", "drop"})
ROLE, ROW = "role ", "row "  # Before a column's name, or a row's number, in the name of a field.
MOST_ROLES = 100


@dataclass(frozen=True)
class Field:
    """A control, its name in the form, and its current value."""

    name: str
    control: Choice | Box
    value: str

    @property
    def label(self) -> str:
        """What the reader sees."""
        return self.control.label

    @property
    def options(self) -> tuple[str, ...]:
        """A menu's values. A box has none."""
        return () if isinstance(self.control, Box) else tuple(self.control.values)


class Form:
    """Makes fields, each with the reader's choice or else its default."""

    def __init__(self, choices: Mapping[str, str]) -> None:
        self.choices = choices
        self.fields: list[Field] = []

    def menu(
        self, name: str, label: str, options: Iterable[str], default: str | None = None
    ) -> str:
        """Add a menu, and return its value."""
        listed = tuple(options) or (NONE,)
        value = next(v for v in (self.choices.get(name), default, listed[0]) if v in listed)
        self.fields.append(Field(name, Choice(label, listed), str(value)))
        return str(value)

    def box(self, name: str, label: str) -> str:
        """Add a box to type in, and return its text."""
        self.fields.append(Field(name, Box(label), self.choices.get(name, "")))
        return self.fields[-1].value


def reading_fields(reading: Mapping[str, Any], sheets: list[str], is_file: bool) -> list[Field]:
    """The arguments of `read_table` that apply to this source, as fields."""
    menus = {name: (label, dict(values)) for name, (label, values) in _READING.items()}
    if sheets:
        menus = {"sheet": ("Sheet", {title: title for title in sheets})} | menus
        del menus["delimiter"]
    if sheets or not is_file:
        del menus["encoding"]
    fields = []
    for name, (label, values) in menus.items():
        value = reading.get(name)
        texts = [t for t, v in values.items() if v == value and type(v) is type(value)]
        other = f"row {value}" if name == "header" else str(value)
        shown = AUTOMATIC if value is None else texts[0] if texts else other
        fields.append(Field(name, Choice(label, dict.fromkeys([AUTOMATIC, *values, shown])), shown))
    missing = "; ".join(reading.get("missing", ()))
    return [
        *fields,
        Field("missing", Box("Also missing: -999; n.d."), missing),
        Field("drop", Box("Leave out rows: 3, 7-9"), ", ".join(map(str, reading.get("drop", ())))),
    ]


def role_fields(roles: Mapping[str, str]) -> list[Field]:
    """A menu for each column."""
    return [
        Field(
            ROLE + name, Choice(f"Read “{name}” as", [role] * (role not in ROLES) + [*ROLES]), role
        )
        for name, role in list(roles.items())[:MOST_ROLES]
    ]


def changed(reading: Mapping[str, Any], choices: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `read_table`, after some choices in the form or in the grid."""
    new = {name: _argument(name, value) for name, value in choices.items() if name in READING}
    # Names and rows mean something else once the table is cut up in another way.
    stale = {"roles"} if new.keys() & {"header", "delimiter", "encoding", "sheet"} else set()
    stale |= {"keep", "drop"} if "sheet" in new else set()
    new = {name: value for name, value in reading.items() if name not in stale} | new
    for name, value in choices.items():
        if name.startswith(ROLE):
            roles = {**new.get("roles", {}), name.removeprefix(ROLE): value}
            new["roles"] = {column: role for column, role in roles.items() if role in ROLES}
        elif name.startswith(ROW):
            number, (to, out_of) = (
                int(name.removeprefix(ROW)),
                ("keep", "drop")[:: 1 if value else -1],
            )
            new[to] = sorted({*new.get(to, ()), number})
            new[out_of] = [each for each in new.get(out_of, ()) if each != number]
    return new


def _row_numbers(text: str) -> list[int]:
    """Of what has been typed so far, which may end in a dash."""
    spans = re.findall(r"(\d{1,7})(?:\s*(?:[-–]|to)\s*(\d{1,7}))?", text)[:1000]
    ends = ((int(first), min(int(last or first), 2 * MOST_ROWS)) for first, last in spans)
    return sorted({number for first, last in ends for number in range(first, last + 1)})


def _argument(name: str, text: Any) -> Any:
    """What a field's text means to `read_table`. Any other value goes to it as it is."""
    if not isinstance(text, str):
        return text
    if name == "missing":
        return [part.strip() for part in text.split(";") if part.strip()]
    if name == "drop":
        return _row_numbers(text)
    if name == "header" and text.removeprefix("row ").isdecimal():
        return int(text.removeprefix("row "))
    return None if text == AUTOMATIC else _READING.get(name, ("", {}))[1].get(text, text)
