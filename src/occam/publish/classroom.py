"""What the pages can ask of Python about exercises, homework and marks. It runs in the worker."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Any

from occam.cards.markup import pieces
from occam.exercises import Code, catalogue, class_markup, handin, text, variants
from occam.exercises.assignment import student_id
from occam.exercises.gradebook import Gradebook

_exercise = cache(catalogue.find)
_open: list[Gradebook] = []


def check(id: str, answer: Any, seed: int = 0) -> dict[str, Any]:
    """The feedback on an answer."""
    feedback = _exercise(id).variant(seed).check(answer)
    return {
        "correct": feedback.correct,
        "message": feedback.message,
        "pieces": pieces(feedback.message),
    }


def variant(id: str, seed: int, fresh: bool = False) -> dict[str, Any]:
    """An exercise's words for this seed, or for a fresh one after it."""
    if fresh:
        seed = variants.another(_exercise(id).variant(seed))
    question = _exercise(id).variant(seed)
    return {
        "seed": seed,
        "question": text.question_html(question),
        "help": text.help_html(question),
    }


def homework(id: str, student: str) -> dict[str, str]:
    """A student's id as it is spelt in their file, and their exercises."""
    cards = class_markup.cards_html(catalogue.find_assignment(id), student)
    return {"student": student_id(student), "cards": cards}


def save(student: str, records: dict[str, Any]) -> tuple[str, str, str]:
    """The name and the text of a file to hand in, and what it holds."""
    return *handin.write(student, records), handin.contents(student, records)


def load(records: dict[str, Any], size: int, replace: bool, upload: bytes = b"") -> dict[str, Any]:
    """What to take from such a file."""
    handin.check_size(size)
    taken, kept, sentence = handin.merge(records, handin.read(upload), replace)
    return asdict(taken) | {"kept": kept, "sentence": sentence}


def open_gradebook(id: str) -> None:
    """Start marking an assignment."""
    _open[:] = [Gradebook(catalogue.find_assignment(id))]


def add_file(name: str, size: int, upload: bytes = b"") -> dict[str, Any]:
    """Mark a file, and say which code must be run."""
    (book,) = _open
    row = book.add(name, size, upload)
    return {"row": len(book.rows) - 1, "code": book.code_to_run(row) if row else []}


def outcome(id: str, code: str) -> dict[str, Any]:
    """Run a student's function. The page asks this only of a sealed worker."""
    question = _exercise(id)
    assert isinstance(question, Code)
    return question.outcome(code)


def judge(row: int, id: str, result: Any) -> None:
    """Mark what that returned."""
    (book,) = _open
    book.judge(book.rows[row], id, result)


def marks() -> dict[str, Any]:
    """The finished gradebook."""
    (book,) = _open
    return {"html": class_markup.marks_html(book), "csv": book.to_csv(), "marked": len(book.rows)}


ACTIONS: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (
        check,
        variant,
        homework,
        save,
        load,
        open_gradebook,
        add_file,
        outcome,
        judge,
        marks,
    )
}
