"""What an analysis returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from occam import spreadsheets
from occam.analysis.equation import Equation
from occam.analysis.rows import Rows
from occam.figures.marks import Panel
from occam.figures.svg import figure_svg
from occam.markup import Html, html
from occam.results import Result, Summary, html_table
from occam.verdict.caution import Caution

type Progress = Callable[[float], object]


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
    doubts: Sequence[Caution]  # The gravest first.
    summary: Summary
    panels: Sequence[Panel]
    rows: Rows
    call: tuple[str, dict[str, Any]]  # The function, and its arguments after the table.
    pymc_code: str
    equation: Equation | None = None
    remarks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        header, rows = self.summary
        summary = tuple(header), tuple(map(tuple, rows))
        vars(self).update(doubts=tuple(self.doubts), panels=tuple(self.panels), summary=summary)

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
            key: " ".join(doubt.text for doubt in self.doubts if doubt.kind == key)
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

    def sentences_html(self) -> Html:
        """The headline in bold, the other findings, and the notes in small print."""
        verdict, *rest = self.findings
        said, notes = (t"<p>{sentence}</p>" for sentence in rest), " ".join(self.notes)
        return html(t"<p><strong>{verdict}</strong></p>{said}<p><small>{notes}</small></p>")

    def _repr_html_(self) -> str:
        classes, table = "occam-report tex2jax_ignore mathjax_ignore", html_table(*self.summary)
        return html(t'<div class="{classes}">{self.sentences_html()}{table}</div>')
