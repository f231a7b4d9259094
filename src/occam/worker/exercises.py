"""What a page can ask about exercises, homework and a student's file."""

from functools import cache
from typing import Any

from occam.cards.markup import pieces
from occam.classroom import handin, markup
from occam.exercises import catalogue, text, variants
from occam.exercises.assignment import owner, student_id

_exercise = cache(catalogue.find)


def check(id: str, answer: Any, seed: int = 0) -> dict[str, Any]:
    """The feedback on an answer."""
    feedback = _exercise(id).variant(seed).check(answer)
    return {
        **feedback.marks,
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


def identify(student: str) -> str:
    """A student's id in its one spelling."""
    return student_id(student)


def homework(id: str, student: str) -> str:
    """A student's exercises."""
    return markup.cards_html(catalogue.find_assignment(id), student)


def save(student: str, records: dict[str, Any]) -> tuple[str, str, str]:
    """The name and the text of a file to hand in, and what it holds."""
    return *handin.write(student, records), handin.contents(student, records)


def whose(size: int, upload: bytes) -> dict[str, Any]:
    """Who such a file belongs to, and the assignment that they last worked on, if any."""
    handin.check_size(size)
    loaded = handin.read(upload)
    keys = sorted(filter(owner, loaded.answers), key=lambda key: loaded.answers[key]["time"])
    assignment = keys[-1].partition("/")[0] if keys else None
    return {"id": loaded.student, "spelling": loaded.spelling, "assignment": assignment}


def load(records: dict[str, Any], replace: bool | list[str], upload: bytes) -> dict[str, Any]:
    """What to take from it."""
    merged = handin.merge(records, handin.read(upload), replace)
    differing = markup.differing_html(merged.differing)
    return {"taken": merged.taken, "differing": differing, "sentence": merged.sentence}
