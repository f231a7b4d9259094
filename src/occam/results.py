"""How results show themselves: one table, as text in a terminal and as HTML in a notebook."""

from collections.abc import Sequence
from typing import Any, ClassVar, Never, cast

import numpy as np

from occam.markup import Html, html

type Summary = tuple[Sequence[str], Sequence[Sequence[object]]]  # A header, and rows.


def cell(value: object) -> str:
    """Four decimals where that is readable, and four significant figures elsewhere."""
    if not isinstance(value, float):
        return str(value)
    return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e9 else f"{value:.3e}"


def text_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns, of which the first names the rows."""
    lines = [list(header), *([cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:], strict=True)])
        for first, *rest in lines
    )


def html_table(header: Sequence[str], rows: Sequence[Sequence[object]], caption: str = "") -> Html:
    """A table whose first column names its rows."""
    head = (t'<th scope="col">{name}</th>' for name in header)
    body = (
        t'<tr><th scope="row">{cell(first)}</th>{(t"<td>{cell(each)}</td>" for each in rest)}</tr>'
        for first, *rest in rows
    )
    title = t"<caption>{caption}</caption>" if caption else None
    parts = t"{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return html(t'<table class="dataframe tex2jax_ignore mathjax_ignore">{parts}</table>')


class ReadOnlyDict(dict[Any, Any]):
    """Still a dict to pandas, JSON and a notebook, which a mapping proxy is not."""

    def _refuse(self, *_: object, **__: object) -> Never:
        raise TypeError("A result cannot be changed. To work on this part, take its .copy().")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[Any, Any]]]:
        return type(self), (dict(self),)


def read_only[Value](value: Value) -> Value:
    """An array or a dict, and those inside it, as they cannot be changed. Else the value itself."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, dict) and type(value) is dict:
        return cast(Value, ReadOnlyDict({key: read_only(each) for key, each in value.items()}))
    return value


class Frozen:
    """A frozen dataclass keeps its attributes. This also keeps what is in them."""

    def __post_init__(self) -> None:
        vars(self).update({name: read_only(value) for name, value in vars(self).items()})


class Result(Frozen):
    """Base of the result classes, each of which lists the attributes to show."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def table(self) -> Summary:
        """The header and the rows of the result's summary."""
        return ("quantity", "value"), [(name, getattr(self, name)) for name in self._shown]

    def __repr__(self) -> str:
        return text_table(*self.table())

    def _repr_html_(self) -> str:
        return html_table(*self.table())
