"""What the gradebook's page can ask."""

from dataclasses import dataclass, field
from typing import Any

from occam.classroom import grade_sheet, gradebook_markup
from occam.classroom.grade_sheet import GradeSheet
from occam.classroom.gradebook import Gradebook, Submission
from occam.exercises import Code, catalogue
from occam.figures import words


@dataclass
class _Marking:
    book: Gradebook
    submissions: list[Submission] = field(default_factory=list)
    sheet: GradeSheet | None = None


_open: list[_Marking] = []


def open_gradebook(id: str) -> None:
    """Start marking an assignment."""
    _open[:] = [_Marking(Gradebook(catalogue.find_assignment(id)))]


def add_file(name: str, size: int, upload: bytes) -> list[dict[str, Any]]:
    """Mark a file or a zip, and say which code must be run."""
    (marking,) = _open
    first = len(marking.submissions)
    marking.submissions += marking.book.add(name, size, upload)
    added = enumerate(marking.submissions[first:], first)
    return [{"row": row, "code": marking.book.code_to_run(each)} for row, each in added]


def outcome(id: str, code: str) -> dict[str, Any]:
    """Run a student's function. The page asks this only of a sealed worker."""
    question = catalogue.find(id)
    assert isinstance(question, Code)
    return question.outcome(code)


def judge(row: int, id: str, result: Any) -> None:
    """Mark what that returned."""
    (marking,) = _open
    marking.book.judge(marking.submissions[row], id, result)


def review(decisions: dict[str, str]) -> dict[str, Any]:
    """What needs the teacher, and how many students and files there are."""
    book = _open[0].book
    book.decisions = decisions
    counts = [(sum(map(len, book.versions.values())), "file"), (len(book.versions), "student")]
    sentence = f"Marked {' of '.join(words.count(*each) for each in counts)}."
    if book.problems:
        sentence += f" {words.count(len(book.problems), 'other')} could not be marked."
    html = gradebook_markup.review_html(book)
    return {"html": html, "sentence": sentence, "students": len(book.versions)}


def marks(decisions: dict[str, str]) -> dict[str, str]:
    """The marks as they stand."""
    book = _open[0].book
    book.decisions = decisions
    return {"html": gradebook_markup.marks_html(book), "csv": book.to_csv()}


def open_sheet(size: int, upload: bytes) -> str:
    """Read a grade sheet, and offer its columns."""
    (marking,) = _open
    marking.sheet = grade_sheet.read(size, upload)
    return gradebook_markup.columns_html(marking.sheet, marking.book.assignment)


def fill_sheet(
    column: int | None, id_column: int | None, full_marks: float | None
) -> dict[str, str]:
    """That sheet, with the marks as they stand."""
    book, sheet = _open[0].book, _open[0].sheet
    assert sheet is not None
    filled = grade_sheet.fill(sheet, book, column, id_column, full_marks)
    html = gradebook_markup.filled_html(filled, sheet, book)
    return {"html": html, "sentence": gradebook_markup.filled_sentence(filled), "csv": filled.text}
