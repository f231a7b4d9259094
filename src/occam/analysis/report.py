"""What an analysis returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import zip_longest
from typing import Any

from occam import spreadsheets
from occam.analysis.equation import Equation
from occam.analysis.rows import Rows
from occam.exact.intervals import Interval
from occam.figures.marks import Panel
from occam.figures.svg import figure_svg
from occam.markup import Html, html
from occam.results import Result, Summary, html_table, read_only
from occam.verdict.caution import Caution

type Progress = Callable[[float], object]

METHOD = (
    "A finding was stated only if it held under other priors, without any rows that are far by "
    "the median and the MAD, and allowing for any clear lag-1 autocorrelation."
)
INDEPENDENT = "Rows are taken to be independent. If several come from one source, average them."


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Report(Result):
    """An analysis of some columns: what is clear, what is open, and why.

    Attributes
    ----------
    result : PolynomialComparison, CurveComparison, PredictorComparison, GroupComparison or RopeTest
        The numbers, from all the rows.
    decided : bool
        Whether the question itself has an answer: a curve, a predictor or a difference. Something
        coarser, such as the direction of a slope, may be clear when it has none.
    clear, open : tuple of str
        The sentences that survived every treatment, and those on what did not.
    far_rows : tuple of int
        The numbers of the rows that are far from the rest.
    equation : Equation or None
        Of the most probable polynomial, if that was the question. It is printed only if it has won.
    """

    result: Any
    decided: bool
    clear: Sequence[str]
    open: Sequence[str]
    numbers: str = ""  # The end of the headline.
    details: Sequence[str] = ()
    doubts: Sequence[Caution]
    far_rows: Sequence[int]
    summary: Summary
    estimator: Callable[[], Mapping[str, Interval]]
    model: str  # And its priors, for the methods.
    panels: Sequence[Panel]
    rows: Rows
    call: tuple[str, dict[str, Any]]  # The function, and its arguments after the table.
    pymc_code: str
    equation: Equation | None = None
    remarks: Sequence[str] = ()

    def __post_init__(self) -> None:
        header, rows = self.summary
        vars(self).update(summary=(tuple(header), tuple(map(tuple, rows))))
        vars(self).update({name: tuple(v) for name, v in vars(self).items() if type(v) is list})

    @property
    def verdict(self) -> str:
        """The headline: what is clear, and then what is open."""
        return " ".join(filter(None, [*self.clear, *self.open, self.numbers]))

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
        return [*self.remarks, *self.rows.notes, self.rows.account]

    @property
    def findings(self) -> list[str]:
        """The verdict, any equation or sizes, and the cautions."""
        return [self.verdict, *self.details, *self.cautions.values()]

    @property
    def sentences(self) -> list[str]:
        """The findings, and then the notes."""
        return [*self.findings, *self.notes]

    @cached_property
    def estimates(self) -> dict[str, Interval]:
        """Each quantity's posterior median and 95% interval: `estimate`, `low` and `high`."""
        return read_only(dict(self.estimator()))

    @property
    def methods(self) -> str:
        """A paragraph for a paper: the model, its priors, the checks, the rows and the version."""
        version = import_module("occam").__version__
        tools = f"Computed with occam {version}, the Python package of Occam's Workbook."
        intervals = "Estimates are posterior medians, with central 95% intervals."
        return " ".join([self.model, intervals, METHOD, *self.rows.notes, self.rows.account, tools])

    def table(self) -> Summary:
        """The header and rows of the numbers."""
        return self.summary

    def estimates_table(self) -> Summary:
        """The header and rows of the estimates."""
        rows = [(name, *interval) for name, interval in self.estimates.items()]
        return ("parameter", "estimate", "low_95", "high_95"), rows

    def to_csv(self) -> str:
        """The numbers and the estimates in full precision, then the sentences and the methods.

        They stand side by side in one rectangular table, so that a column of numbers holds nothing
        else. Text that a spreadsheet would run as a formula is quoted.
        """
        tables = [self.summary, self.estimates_table()]
        if self.equation is not None and self.decided:
            tables.append(self.equation.table())
        tables.append((("report", "methods"), [(" ".join(self.sentences), self.methods)]))
        columns = [each for header, rows in tables for each in zip(header, *rows, strict=True)]
        return spreadsheets.to_csv(zip_longest(*columns, fillvalue=""))

    def to_svg(self) -> str:
        """The figure as an image, with the sentences below it."""
        return figure_svg(self.panels, self.sentences)

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, "", super().__repr__()])

    def sentences_html(self) -> Html:
        """What is clear in bold, the other findings, and the notes in small print."""
        lead = " ".join(self.clear or self.open[:1])
        headline = t"<p><strong>{lead}</strong>{self.verdict.removeprefix(lead)}</p>"
        said, notes = (t"<p>{each}</p>" for each in self.findings[1:]), " ".join(self.notes)
        return html(t"{headline}{said}<p><small>{notes}</small></p>")

    def _repr_html_(self) -> str:
        classes, table = "occam-report tex2jax_ignore mathjax_ignore", html_table(*self.summary)
        return html(t'<div class="{classes}">{self.sentences_html()}{table}</div>')
