"""The file that holds a student's answers, the same from the site and from notebooks.

Format 1: {"format": "occam-answers", "version": 1, "student": ID, "answers": {KEY: RECORD}}.
A record is {"answer": text or [texts], "seed", "time": seconds since 1970, "correct", "solved"}.
Its seed and its marks are for the student's own display. The gradebook uses neither.
"""

import json
import re
import time
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from occam.exercises.assignment import owner, student_id
from occam.figures import words

FORMAT, VERSION = "occam-answers", 1
MOST_BYTES = 1_000_000
_KEY = re.compile(r"(?:[\w-]+/.+/)?\w[\w-]{0,99}", re.ASCII)

type Record = dict[str, Any]


@dataclass(frozen=True)
class HandIn:
    """A student's id as they typed it, and their records by key."""

    spelling: str
    answers: dict[str, Record]

    @property
    def student(self) -> str:
        """The id in its one spelling."""
        return student_id(self.spelling)


@dataclass(frozen=True)
class Merged:
    """What comes of loading a file."""

    taken: dict[str, Record]
    differing: dict[str, tuple[str, str]]  # The answer that is here and stays, and the file's.
    sentence: str


def write(student: str, records: Mapping[str, Any]) -> tuple[str, str]:
    """A file's name and its text. On a shared computer, others' homework is left out."""
    student, mine = _spelling(student), ("", student_id(student))
    theirs = {key: _record(each) for key, each in records.items() if owner(key) in mine}
    answers = {key: each for key, each in sorted(theirs.items()) if _is_worth_keeping(each)}
    if not answers:
        raise ValueError(f"There are no answers to save for “{student}”.")
    content = {"format": FORMAT, "version": VERSION, "student": student, "answers": answers}
    text = json.dumps(content, indent=1)
    check_size(len(text))
    safe = re.sub(r"\W+", "-", student)
    return f"answers-{safe}-{time.strftime('%Y%m%d-%H%M%S')}.json", text


def contents(student: str, records: Mapping[str, Any]) -> str:
    """What `write` puts in the file, and what it leaves out, for the student to check."""
    spelling, student = _spelling(student), student_id(student)
    keys = [key for key, record in records.items() if _has_work(_record(record))]
    homework = Counter(key.partition("/")[0] for key in keys if owner(key) == student)
    listed = [f"{words.count(count, 'answer')} to “{id}”" for id, count in homework.items()]
    practice = words.count(sum(not owner(key) for key in keys), "practice answer")
    sentence = f"For “{spelling}”, it holds {', '.join(listed) or 'no homework'}, and {practice}."
    if any(owner(key) not in ("", student) for key in keys):
        sentence += " Homework that was done here under another id is left out."
    return sentence


def check_size(size: int) -> None:
    """Refuse a file before it is read."""
    if size > MOST_BYTES:
        raise ValueError(f"It is too large: {size:,} bytes, and the limit is {MOST_BYTES:,}.")


def read(content: bytes) -> HandIn:
    """The contents of a file, or an error that says what is wrong with it."""
    check_size(len(content))
    try:
        found = json.loads(content)
    except ValueError, RecursionError:
        raise ValueError("It is damaged, or is not a file of answers.") from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise ValueError("It is not a file of answers.")
    if found.get("version") != VERSION:
        raise ValueError("It is from a newer version of the book, which is needed to open it.")
    answers = found.get("answers")
    if not isinstance(answers, dict):
        raise ValueError("It is damaged: its answers are missing.")
    for key, record in answers.items():
        if not (_KEY.fullmatch(key) and key.isprintable() and _is_worth_keeping(_record(record))):
            raise ValueError(f"It is damaged, at the answer {key[:40]!r}.")
    mine = "", student_id(found.get("student"))
    records = {key: _record(each) for key, each in answers.items() if owner(key) in mine}
    return HandIn(_spelling(found["student"]), records)


def merge(here: Mapping[str, Any], loaded: HandIn, replace: bool | Container[str]) -> Merged:
    """Take what is new. Work that differs stays, since a clock may be wrong, unless replaced."""
    taken, differing, replaced = {}, {}, 0
    for key, theirs in loaded.answers.items():
        ours = _record(here.get(key))
        solved = {"solved": ours["solved"] or theirs["solved"]}
        is_same = (ours["answer"], ours["seed"]) == (theirs["answer"], theirs["seed"])
        if is_same or (_has_work(ours) and not _has_work(theirs)):  # Only a mark can be news.
            mark = theirs["correct"] if is_same and ours["correct"] is None else ours["correct"]
            if (better := ours | solved | {"correct": mark}) != ours:
                taken[key] = better
        elif not _has_work(ours) or (replace if isinstance(replace, bool) else key in replace):
            taken[key] = theirs | solved
            replaced += _has_work(ours)
        else:
            numbers = " (for other numbers)" if ours["seed"] != theirs["seed"] else ""
            differing[key] = _text(ours), _text(theirs) + numbers
    sentence = f"Loaded {words.count(len(taken), 'answer')} of “{loaded.spelling}”"
    sentence += f", {replaced} in place of your earlier work." if replaced else "."
    if differing:
        sentence += f" Your work here differs, and was kept, for: {', '.join(differing)}."
    return Merged(taken, differing, sentence)


def _spelling(typed: object) -> str:
    return " ".join(str(typed).split())


def _text(record: Record) -> str:
    answer = record["answer"]
    return "\n".join(filter(None, answer if isinstance(answer, list) else [answer]))


def _record(given: Any) -> Record:
    """Only the known fields, each of the right type."""
    fields = given if isinstance(given, Mapping) else {}
    answer, seed, when, correct = map(fields.get, ("answer", "seed", "time", "correct"))
    parts = answer if isinstance(answer, list) else [answer]
    if not all(isinstance(part, str | None) for part in parts):
        parts = []
    # Half of an emoji, which a browser can store, cannot be written to a file.
    parts = [part and part.encode(errors="replace").decode() for part in parts]
    return {
        "answer": parts if isinstance(answer, list) else next(iter(parts), None),
        "seed": seed if type(seed) is int and 0 <= seed < 2**53 else 0,
        "time": when if isinstance(when, int | float) and 0 < when < 1e11 else 0,
        "correct": correct if isinstance(correct, bool) else None,
        "solved": fields.get("solved") is True,
    }


def _is_worth_keeping(record: Record) -> bool:
    return _has_work(record) or record["solved"]


def _has_work(record: Record) -> bool:
    answer = record["answer"]
    return any(answer if isinstance(answer, list) else [answer])
