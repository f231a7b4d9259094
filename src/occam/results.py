"""How results show themselves: one table, as text in a terminal and as HTML in a notebook."""

from collections.abc import Sequence
from html import escape
from typing import ClassVar

import numpy as np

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


def html_table(header: Sequence[str], rows: Sequence[Sequence[object]], caption: str = "") -> str:
    """A table whose first column names its rows."""
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    body = "".join(
        f'<tr><th scope="row">{escape(cell(first))}</th>'
        + "".join(f"<td>{escape(cell(value))}</td>" for value in rest)
        + "</tr>"
        for first, *rest in rows
    )
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    parts = f"{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f'<table class="dataframe tex2jax_ignore mathjax_ignore">{parts}</table>'


class Result:
    """Base of the frozen result classes, each of which lists the attributes to show."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        """A frozen class keeps its attributes, but not what is in their arrays."""
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def table(self) -> Summary:
        """The header and the rows of the result's summary."""
        return ("quantity", "value"), [(name, getattr(self, name)) for name in self._shown]

    def __repr__(self) -> str:
        return text_table(*self.table())

    def _repr_html_(self) -> str:
        return html_table(*self.table())
