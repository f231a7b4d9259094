"""What a reader may say about a file, and how we ask when the file itself does not tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

NUMBER, LABEL, UNUSED = "number", "label", "unused"
ANY_CASE, FILLED_DOWN, EVEN_NA = "label, any case", "label, filled down", "label, even NA"
ROLES = NUMBER, LABEL, ANY_CASE, FILLED_DOWN, EVEN_NA, UNUSED


class Question(ValueError):
    """A file could mean several things. `answers` maps each to the arguments that choose it."""

    def __init__(self, doubt: str, answers: dict[str, dict[str, Any]]) -> None:
        super().__init__(doubt, answers)
        self.doubt, self.answers = doubt, answers

    def __str__(self) -> str:
        ways = [
            f"{', '.join(f'{name}={value!r}' for name, value in arguments.items())} ({meaning})"
            for meaning, arguments in self.answers.items()
        ]
        return f"{self.doubt} Read it with {' or '.join(ways)}."


@dataclass(frozen=True, kw_only=True)
class Options:
    """The arguments of `read_table`. None leaves a matter to the file."""

    header: bool | int | None = None
    delimiter: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    summaries: str | None = None
    dates: str | None = None
    missing: Sequence[str] = ()
    roles: Mapping[str, str] = field(default_factory=dict)
    keep: Sequence[int] = ()
    drop: Sequence[int] = ()

    def __post_init__(self) -> None:
        for name, allowed in (
            ("decimal", (".", ",")),
            ("summaries", ("keep", "drop")),
            ("dates", ("day first", "month first")),
        ):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise ValueError(f"{name} must be {allowed[0]!r} or {allowed[1]!r}, not {value!r}.")
        is_row = isinstance(self.header, Integral) and self.header >= 1
        if not (is_row or self.header is None or self.header is False):
            raise ValueError(
                f"header must be True, False or a row's number counted from 1, not {self.header!r}."
            )
        mark = self.delimiter
        if mark is not None and not (
            isinstance(mark, str) and len(mark) == 1 and mark not in '"\r\n'
        ):
            raise ValueError(f"delimiter must be one character, such as ';', not {mark!r}.")
        for name, kind in ("missing", str), ("keep", Integral), ("drop", Integral):
            given, example = getattr(self, name), ["-999"] if kind is str else [2, 7]
            is_list = isinstance(given, list | tuple | set | range)
            if not (is_list and all(isinstance(each, kind) for each in given)):
                raise ValueError(f"{name} must be a list such as {example}, not {given!r}.")
        if not isinstance(self.roles, Mapping) or any(r not in ROLES for r in self.roles.values()):
            raise ValueError(f"roles must map names to any of {list(ROLES)}, not {self.roles!r}.")
