"""The fields of the workbench, and those that say how a file is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from occam.cards.controls import Box, Choice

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
READING = frozenset({*_READING, "sheet", "missing"})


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
    return [*fields, Field("missing", Box("Also missing: -999; n.d."), missing)]


def reading_argument(name: str, text: Any) -> Any:
    """What a field's text means to `read_table`. Any other value goes to it as it is."""
    if not isinstance(text, str):
        return text
    if name == "missing":
        return [part.strip() for part in text.split(";") if part.strip()]
    if name == "header" and text.removeprefix("row ").isdecimal():
        return int(text.removeprefix("row "))
    return None if text == AUTOMATIC else _READING.get(name, ("", {}))[1].get(text, text)
