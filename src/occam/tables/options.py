"""What a reader may say about a file, and how we ask when the file itself does not tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any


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
        if not isinstance(self.missing, list | tuple | set) or not all(
            isinstance(text, str) for text in self.missing
        ):
            raise ValueError(f"missing must be a list such as ['-999'], not {self.missing!r}.")
