"""The state behind "your own data": a table, the reader's choices, and the report they give."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from occam import data
from occam.analysis.report import Progress, Report
from occam.analysis.workbench import form
from occam.analysis.workbench.download import as_notebook
from occam.analysis.workbench.form import Field, Form
from occam.analysis.workbench.questions import CURVE, GROUPS, PAIRED, PREDICTORS, QUESTIONS, RATES
from occam.tables import cells, numerals, workbook
from occam.tables.options import Question
from occam.tables.table import Table, parse_table, read_bytes

EXAMPLES = {
    "cars": {"question": CURVE},
    "wtloss": {"question": CURVE},
    "attitude": {"question": PREDICTORS, "y": "rating"},
    "mtcars": {"question": PREDICTORS, "y": "mpg"},
    "tooth_growth": {"question": GROUPS, "rope": "1"},
    "chicks": {"question": GROUPS, "rope": "10"},
    "sleep": {"question": PAIRED, "first": "drug_2", "second": "drug_1", "rope": "1"},
    "digit_folds": {"question": PAIRED, "rope": "0.01", "folds": "10"},
    "handedness": {"question": RATES, "trials": "people", "points": "5"},
}
DOWNLOADS = {
    "table.csv": ("Table (CSV)", lambda report: "\ufeff" + report.to_csv()),
    "figure.svg": ("Figure (SVG)", Report.to_svg),
    "analysis.ipynb": ("Notebook", as_notebook),
}


class Bench:
    """A table and a question about it."""

    def __init__(self, path: str | Path | None = None, **reading: Any) -> None:
        self.table: Table | None = None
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
        """Change some fields, by name. A choice that is not on offer changes nothing."""
        before = self.choices, self.reading
        reading = {n: form.reading_argument(n, v) for n, v in choices.items() if n in form.READING}
        others = {name: str(value) for name, value in choices.items() if name not in reading}
        self.choices, self.reading = self.choices | others, self.reading | reading
        self._update(reread=self.reading != before[1] or "header" in reading)
        offered = {field.name: field for field in self.fields}
        for name, value in others.items():
            menu = offered[name].options if name in offered else ()
            if menu and value not in menu:
                self.choices, self.reading = before
                self._update(reread=bool(reading))
                raise ValueError(f"{name} must be one of {list(menu)[:20]}, not {value!r}.")

    def download(self, name: str) -> str:
        """The text of "table.csv", "figure.svg" or "analysis.ipynb", for the current result."""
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
                self.table = None
                self.table = self._read()
            analysis = question(self.table, asked)
            _require_two_columns(self.table)
            self.result = analysis(self.progress)
        except Question as doubt:
            self.problem, self.answers, self._doubt = str(doubt), doubt.answers, doubt.doubt
        except (ValueError, ArithmeticError) as error:
            self.problem = self._doubt = str(error)
        sheets = self._content.titles if isinstance(self._content, workbook.Workbook) else []
        reading = form.reading_fields(self.reading, sheets, not isinstance(self._content, str))
        self.fields: list[Field] = [*asked.fields, *reading]

    def _read(self) -> Table:
        if isinstance(self._content, bytes) and workbook.is_workbook(self._content):
            self._content = workbook.Workbook(self._content)
        return parse_table(self._content, **self.reading)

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
