"""The state behind "your own data": a table, the reader's choices, and the report they give."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from occam import data
from occam.analysis.report import Progress, Report
from occam.analysis.workbench import form
from occam.analysis.workbench.download import as_notebook
from occam.analysis.workbench.form import ROLE, ROW, Field, Form
from occam.analysis.workbench.questions import (
    CURVE,
    GROUPS,
    NAMED_CURVE,
    PAIRED,
    PREDICTORS,
    QUESTIONS,
    RATES,
)
from occam.tables import cells, numerals, workbook
from occam.tables.options import Question
from occam.tables.table import Table, parse_table, read_bytes

EXAMPLES = {
    "cars": {"question": CURVE},
    "wtloss": {"question": NAMED_CURVE},
    "puromycin": {"question": NAMED_CURVE},
    "attitude": {"question": PREDICTORS, "y": "rating"},
    "mtcars": {"question": PREDICTORS, "y": "mpg"},
    "whiteside": {"question": PREDICTORS, "y": "gas"},
    "tooth_growth": {"question": GROUPS, "rope": "1"},
    "chicks": {"question": GROUPS, "rope": "10"},
    "sleep": {"question": PAIRED, "first": "drug_2", "second": "drug_1", "rope": "1"},
    "digit_folds": {"question": PAIRED, "rope": "0.01", "folds": "10"},
    "handedness": {"question": RATES, "trials": "people", "points": "5"},
}
DOWNLOADS = {
    "table.csv": ("Table (CSV)", lambda report: "\ufeff" + report.to_csv()),
    "figure.svg": ("Figure (SVG)", Report.to_svg),
    "methods.txt": ("Methods", lambda report: f"{report.methods}\n"),
    "analysis.ipynb": ("Notebook", as_notebook),
}


class Bench:
    """A table and a question about it."""

    def __init__(self, path: str | Path | None = None, **reading: Any) -> None:
        self.table: Table | None = None
        self.grid: Table | None = None  # The table, or while there is a question one reading of it.
        self.result: Report | None = None
        self.progress: Progress | None = None
        self.choices = {"question": CURVE}
        self.reading: dict[str, Any] = {}
        if path is None:
            self.load_example("cars")
        else:
            self.load(read_bytes(path), Path(path).name, **reading)

    def load_example(self, name: str) -> None:
        """Take one of the bundled data sets, with a question that suits it."""
        if name not in EXAMPLES:
            raise ValueError(f"name must be one of {', '.join(EXAMPLES)}, not {name!r}.")
        self.choices = dict(EXAMPLES[name])
        text = (files(data) / f"{name}.csv").read_text("utf-8")
        self._load(text, f"{name}. {data.CREDITS[name]}", {})

    def load(self, content: bytes | str, source: str, **reading: Any) -> None:
        """Take a file's bytes, or pasted text. The question stays, but no other choice."""
        self.choices = {"question": self.choices["question"]}
        self._load(content, f"{source}.", reading)

    def choose(self, **choices: Any) -> None:
        """Change some fields, or arguments of `read_table`. One not on offer changes nothing."""
        before = self.choices, self.reading
        own = {name for name in choices if name in form.READING or name.startswith((ROLE, ROW))}
        others = {name: str(value) for name, value in choices.items() if name not in own}
        self.choices, self.reading = self.choices | others, form.changed(self.reading, choices)
        if others.keys() == {"shown"} and not own:
            return
        self._update(reread=bool(own))
        offered = {field.name: field for field in self.fields}
        for name, value in others.items():
            menu = offered[name].options if name in offered else ()
            if menu and value not in menu:
                self.choices, self.reading = before
                self._update(reread=bool(own))
                raise ValueError(f"{name} must be one of {list(menu)[:20]}, not {value!r}.")

    def download(self, name: str) -> str:
        """The text of the result's "table.csv", "figure.svg", "methods.txt" or "analysis.ipynb"."""
        if name not in DOWNLOADS:
            raise ValueError(f"name must be one of {', '.join(DOWNLOADS)}, not {name!r}.")
        if self.result is None:
            raise ValueError(self.problem)
        return DOWNLOADS[name][1](self.result)

    def _load(self, content: bytes | str, source: str, reading: dict[str, Any]) -> None:
        self._content: bytes | str | workbook.Workbook = content
        self.source, self.reading = source, reading
        self._update(reread=True)

    def _update(self, reread: bool) -> None:
        self.result, self.problem = None, ""
        self.answers: dict[str, dict[str, Any]] = {}
        asked = Form(self.choices)
        question = QUESTIONS[asked.menu("question", "Question", QUESTIONS)]
        try:
            if reread or self.table is None:
                self.table = self.grid = None
                self.table = self.grid = self._read(self.reading)
            if not self.table:
                raise ValueError("Every column is unused.")
            analysis = question(self.table, asked)
            _require_two_columns(self.table)
            self.result = analysis(self.progress)
        except Question as doubt:
            self.problem, self.answers, self._doubt = str(doubt), doubt.answers, doubt.doubt
        except (ValueError, ArithmeticError) as error:
            self.problem = self._doubt = str(error)
        if self.table is None:
            self.grid = self._provisional()
        sheets = self._content.titles if isinstance(self._content, workbook.Workbook) else []
        reading = form.reading_fields(self.reading, sheets, not isinstance(self._content, str))
        self.fields: list[Field] = [*asked.fields, *reading]
        self.fields += form.role_fields(self.grid.roles) if self.grid is not None else []

    def _provisional(self) -> Table | None:
        reading, answers = self.reading, self.answers
        for _ in range(4 if answers else 0):
            reading = reading | next(iter(answers.values()))
            try:
                return self._read(reading)
            except Question as doubt:
                answers = doubt.answers
            except ValueError:
                break
        return None

    def _read(self, reading: dict[str, Any]) -> Table:
        if isinstance(self._content, bytes) and workbook.is_workbook(self._content):
            self._content = workbook.Workbook(self._content)
        return parse_table(self._content, **reading)

    @property
    def shows_all(self) -> bool:
        """Whether the grid is to show as many rows as it can."""
        return self.choices.get("shown") == "all"

    @property
    def problem_on_screen(self) -> str:
        """The problem without the advice for Python, which buttons replace."""
        return self._doubt

    def __repr__(self) -> str:
        return " ".join(self.result.sentences) if self.result else self.problem


def _require_two_columns(table: Table) -> None:
    if len(table) == 1:
        [name] = table
        first = next(filter(None, table.as_text(name)), "")
        advice = (
            "Add another, or choose the separator."
            if name in table.numeric
            else numerals.advice(first)
        )
        raise ValueError(
            f"The table has only one column, “{name}”, which starts with {cells.quote(first)}. "
            f"Each question needs two. {advice}"
        )
