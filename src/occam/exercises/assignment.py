"""Homework: some of a course's exercises, with each student's own numbers."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from occam.course import NAME
from occam.exercises.variants import digest

LONGEST_ID = 64


def student_id(typed: object) -> str:
    """A student's id in its one spelling, whatever the capitals and spaces."""
    if not isinstance(typed, str | int) or isinstance(typed, bool):
        raise ValueError("A student's id must be text.")
    text = folded(str(typed))
    if not (0 < len(text) <= LONGEST_ID and text.isprintable()):
        raise ValueError(f"A student's id must have 1 to {LONGEST_ID} printable characters.")
    return text


def folded(text: str) -> str:
    """Text without its capitals and extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """Exercises to hand in. Define it in any file of `book/exercises`.

    Attributes
    ----------
    id : str
        Letters, digits, "-" and "_". The students' numbers follow from it, so never change it.
    title : str
        What the students see.
    exercises : sequence of str
        The exercises' ids, in order.
    """

    id: str
    title: str
    exercises: Sequence[str]

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and NAME.fullmatch(self.id)):
            raise ValueError(f"id must hold only letters, digits, “-” and “_”, not {self.id!r}.")
        listed = [] if isinstance(self.exercises, str) else list(self.exercises)
        if not listed or len(set(listed)) < len(listed):
            raise ValueError("exercises must be a list of one or more ids, each once.")

    def seed(self, student: str) -> int:
        """The seed of this student's numbers."""
        return 1 + digest(self.id, student_id(student))

    def key(self, student: str, exercise: str) -> str:
        """What this student's answer is kept under. In practice, that is the exercise's id."""
        return f"{self.id}/{student_id(student)}/{exercise}"


def owner(key: str) -> str:
    """The student in a homework's key, or nothing."""
    return key.partition("/")[2].rpartition("/")[0]
