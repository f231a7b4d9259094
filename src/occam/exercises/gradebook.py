"""Mark a class's files afresh. This module runs no student's code: it only judges its results."""

import csv
import io
import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from occam.exercises import handin
from occam.exercises.assignment import Assignment
from occam.exercises.catalogue import find
from occam.exercises.code import Code
from occam.exercises.model import Model
from occam.exercises.questions import UNANSWERED, Feedback
from occam.exercises.unmarked import Unmarked

# A spreadsheet would turn anything else into a formula, a date or another number.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_STAYS_TEXT = re.compile(
    rf"$|[1-9]\d{{0,10}}$|(?!true$|false$|({_MONTHS})[a-z]*\W*\d)[^\W\d]", re.I
)


@dataclass
class Row:
    """One file's answers, and their marks so far."""

    student: str
    file: str
    answers: dict[str, Any]
    with_checklist: Container[str]
    marks: dict[str, Feedback] = field(default_factory=dict)

    @property
    def total(self) -> int:
        """How many are right."""
        return sum(mark.correct for mark in self.marks.values())

    def text(self, id: str) -> str:
        """An answer as one piece of text."""
        answer = self.answers.get(id)
        parts = answer if isinstance(answer, list) else [answer]
        if id in self.with_checklist and answer:  # The ticked items are the book's words.
            return f"{parts[0] or '(No notes.)'}\n(Ticked {len(parts) - 1} of the checklist.)"
        return "\n".join(filter(None, parts))


class Gradebook:
    """The marks for one assignment, and the files that could not be marked."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        questions = {id: find(id) for id in assignment.exercises}
        self.by_hand = {id: q for id, q in questions.items() if isinstance(q, Model | Unmarked)}
        self.marked = {id: q for id, q in questions.items() if id not in self.by_hand}
        self._with_checklist = {id for id, q in questions.items() if isinstance(q, Unmarked)}
        self.rows: list[Row] = []
        self.problems: list[tuple[str, str]] = []
        self._by_student: dict[str, list[Row]] = {}

    def add(self, file: str, size: int, content: bytes) -> Row | None:
        """Mark all of a file but its code, or note why it cannot be marked."""
        try:
            handin.check_size(size)
            row = self._row(file, handin.read(content))
        except ValueError as error:
            self.problems.append((file, f"Not marked. {error}"))
            return None
        for id, question in self.marked.items():
            own = question.variant(self.assignment.seed(row.student))
            row.marks[id] = UNANSWERED if isinstance(own, Code) else own.check(row.answers.get(id))
        self.rows.append(row)
        return row

    def _row(self, file: str, loaded: handin.HandIn) -> Row:
        keys = {id: self.assignment.key(loaded.student, id) for id in self.assignment.exercises}
        answers = {
            id: loaded.answers[key]["answer"] for id, key in keys.items() if key in loaded.answers
        }
        if not answers:
            raise ValueError(f"It has no answers by “{loaded.student}” to this assignment.")
        earlier = self._by_student.setdefault(loaded.student, [])
        for other in (other for other in earlier if other.answers == answers):
            raise ValueError(f"It is a duplicate of {other.file}.")
        if earlier:  # Neither may replace the other: anyone can type an id, or a date.
            note = f"It has the same id as {earlier[0].file}, and other answers. Both are marked."
            self.problems.append((file, note))
        earlier.append(Row(loaded.student, file, answers, self._with_checklist))
        return earlier[-1]

    def code_to_run(self, row: Row) -> list[dict[str, Any]]:
        """The functions that must be run elsewhere, for `judge`."""
        return [
            {"id": id, "source": row.text(id), "seconds": question.seconds}
            for id, question in self.marked.items()
            if isinstance(question, Code) and row.text(id).strip() not in ("", question.starter)
        ]

    def judge(self, row: Row, id: str, outcome: Any) -> None:
        """Mark a function by what it returned."""
        question = self.marked[id]
        assert isinstance(question, Code)
        row.marks[id] = question.judge(outcome)
        if row.marks[id].cause.startswith("ModuleNotFoundError"):
            note = f"Its answer to {id} needs a library that a browser lacks. Mark that by hand."
            self.problems.append((row.file, note))

    def in_order(self) -> list[Row]:
        """The rows, by student."""
        return sorted(self.rows, key=lambda row: (row.student, row.file))

    def is_repeated(self, row: Row) -> bool:
        """Whether another row has the same id."""
        return len(self._by_student[row.student]) > 1

    def mistakes(self, id: str) -> list[tuple[str, int]]:
        """A question's kinds of mistake, commonest first."""
        marks = (row.marks[id] for row in self.rows)
        return Counter(
            mark.cause or mark.message for mark in marks if not mark.correct
        ).most_common()

    def to_csv(self) -> str:
        """A row for each file: its total, each mark and each answer."""
        output, everything = io.StringIO(), self.assignment.exercises
        writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
        marks, answers = (f"mark {id}" for id in self.marked), (f"answer {id}" for id in everything)
        writer.writerow(["student", "file", "repeated id", "total", "out of", *marks, *answers])
        for row in self.in_order():
            names = (
                _as_text(row.student),
                _as_text(row.file),
                "yes" if self.is_repeated(row) else "",
            )
            scores = (
                row.total,
                len(self.marked),
                *(int(row.marks[id].correct) for id in self.marked),
            )
            writer.writerow([*names, *scores, *(_as_text(row.text(id)) for id in everything)])
        return output.getvalue()


def _as_text(text: str) -> str:
    return text if _STAYS_TEXT.match(text) else f"'{text}"
