"""What an analysis returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import zip_longest
from typing import Any, NamedTuple

from occam import spreadsheets
from occam.analysis.equation import Equation
from occam.analysis.rows import Rows
from occam.figures.marks import Panel
from occam.figures.svg import figure_svg
from occam.results import Result, Summary, html_table

type Progress = Callable[[float], object]


class Doubt(NamedTuple):
    """A reason for doubt. One with a `headline` is enough to withhold the verdict."""

    key: str
    caution: str
    headline: str = ""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Report(Result):
    """An analysis of some columns.

    Attributes
    ----------
    result : PolynomialComparison, PredictorComparison, GroupComparison or RopeTest
        The numbers.
    equation : Equation or None
        Of the most probable curve, if the question was about curves.
    """

    result: Any
    winner: str  # The headline, if no doubt overrules it.
    doubts: Iterable[Doubt]  # The gravest first.
    summary: Summary
    panels: list[Panel]
    rows: Rows
    call: tuple[str, dict[str, Any]]  # The function, and its arguments after the table.
    pymc_code: str
    equation: Equation | None = None
    remarks: tuple[str, ...] = ()

    @property
    def decided(self) -> bool:
        """Whether the headline names a winner outright."""
        return not any(doubt.headline for doubt in self.doubts)

    @property
    def verdict(self) -> str:
        """The headline: the conclusion in plain words, or why there is none."""
        return next((doubt.headline for doubt in self.doubts if doubt.headline), self.winner)

    @property
    def cautions(self) -> dict[str, str]:
        """Reasons for doubt, under the keys "misfit", "undecided", "prior" and "disagreement"."""
        return {
            key: " ".join(doubt.caution for doubt in self.doubts if doubt.key == key)
            for key, _, _ in self.doubts
        }

    @property
    def dropped(self) -> int:
        """How many rows were left out for an empty or NA cell."""
        return self.rows.dropped

    @property
    def notes(self) -> list[str]:
        """The count of rows, and all that was left out or assumed, from the file onward."""
        count = (
            f"Rows used: {len(self.rows.numbers):,}. Dropped for an empty or NA cell: "
            f"{self.dropped:,}."
        )
        return [*self.remarks, *self.rows.notes, count]

    @property
    def findings(self) -> list[str]:
        """The verdict, the cautions and any equation."""
        said = [self.verdict, *self.cautions.values()]
        if self.equation is not None:
            lead = "It is" if self.decided else "The nearest of these curves, if its model held, is"
            said.insert(1 if self.decided else len(said), f"{lead} {self.equation.in_words()}")
        return said

    @property
    def sentences(self) -> list[str]:
        """The findings, and then the notes."""
        return [*self.findings, *self.notes]

    def table(self) -> Summary:
        """The header and rows of the numbers."""
        return self.summary

    def to_csv(self) -> str:
        """The numbers in full precision, any equation's coefficients, and the sentences.

        It is one rectangular table. Text that a spreadsheet would run as a formula is quoted.
        """
        header, rows = self.summary
        said = " ".join(self.sentences)
        if self.equation is None:
            lines = [header, *rows, ("report", said)]
        else:
            names, terms = self.equation.table()
            beside = zip_longest(rows, terms, fillvalue=[""] * len(names))
            lines = [(*header, *names, "report")]
            lines += [(*row, *term, "" if k else said) for k, (row, term) in enumerate(beside)]
        return spreadsheets.to_csv(lines)

    def to_svg(self) -> str:
        """The figure as an image, with the sentences below it."""
        return figure_svg(self.panels, self.sentences)

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, "", super().__repr__()])

    def sentences_html(self) -> str:
        """The headline in bold, the other findings, and the notes in small print."""
        verdict, *rest = map(escape, self.findings)
        said = "".join(f"<p>{sentence}</p>" for sentence in rest)
        notes = escape(" ".join(self.notes))
        return f"<p><strong>{verdict}</strong></p>{said}<p><small>{notes}</small></p>"

    def _repr_html_(self) -> str:
        classes = "occam-report tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}">{self.sentences_html()}{html_table(*self.summary)}</div>'
