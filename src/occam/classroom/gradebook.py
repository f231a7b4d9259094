"""Mark a class's files afresh. This module runs no student's code: it only judges its results."""

import json
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from occam import spreadsheets
from occam.classroom import archives, handin
from occam.exercises import Assignment, Code, Exercise, Feedback, Model, Unmarked, find
from occam.exercises.questions import UNANSWERED
from occam.files import fingerprint


@dataclass
class Submission:
    """One file's answers, and the marks that a machine can give. The rest are the teacher's."""

    student: str
    spelling: str  # The id with the student's own capitals.
    file: str
    answers: dict[str, Any]
    time: float  # Of the latest answer, by the student's clock.
    with_checklist: Container[str]
    marks: dict[str, Feedback] = field(default_factory=dict)

    @cached_property
    def key(self) -> str:
        """The same for the same answers, whatever their file is called."""
        return fingerprint([], self.student, json.dumps(self.answers))

    def text(self, id: str) -> str:
        """An answer as one piece of text."""
        answer = self.answers.get(id)
        parts = answer if isinstance(answer, list) else [answer]
        if id in self.with_checklist and answer:  # The ticked items are the book's words.
            return f"{parts[0] or '(No notes.)'}\n(Ticked {len(parts) - 1} of the checklist.)"
        return "\n".join(filter(None, parts))


class Gradebook:
    """The marks for one assignment. Each exercise is worth one.

    Attributes
    ----------
    decisions : mapping
        What the teacher has chosen or typed, under a hash of what it is about. So a decision
        lapses when its answer changes, and says nothing to someone who lacks the files.
    problems, others : list of (file, reason)
        Files that could not be marked, and files that were never meant to be.
    """

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.questions: dict[str, Exercise] = {id: find(id) for id in assignment.exercises}
        self.versions: dict[str, list[Submission]] = {}
        self.problems: list[tuple[str, str]] = []
        self.others: list[tuple[str, str]] = []
        self.decisions: Mapping[str, str] = {}

    def add(self, name: str, size: int, content: bytes) -> list[Submission]:
        """Mark all but the code in a file, or in a zip of them."""
        added = []
        for file in archives.unpack(archives.File(name, size, lambda: content), handin.MOST_BYTES):
            if not isinstance(file, archives.File):
                self.problems.append(file)
            elif submission := self._read(file):
                self._mark(submission)
                self.versions.setdefault(submission.student, []).append(submission)
                added.append(submission)
        return added

    def _read(self, file: archives.File) -> Submission | None:
        try:
            handin.check_size(file.size)
            loaded = handin.read(file.read())
        except ValueError as error:
            listed = self.problems if ".json" in file.name.lower() else self.others
            listed.append((file.name, f"Not marked. {error}"))
            return None
        keys = {id: self.assignment.key(loaded.student, id) for id in self.questions}
        records = {id: loaded.answers[key] for id, key in keys.items() if key in loaded.answers}
        answers = {id: record["answer"] for id, record in records.items()}
        same = [each for each in self.versions.get(loaded.student, []) if each.answers == answers]
        if not answers:
            why = f"Not marked. It has no answers by “{loaded.spelling}” to this assignment."
            self.problems.append((file.name, why))
            return None
        time = max(record["time"] for record in records.values())
        if not same:
            ticked = {id for id, each in self.questions.items() if isinstance(each, Unmarked)}
            return Submission(loaded.student, loaded.spelling, file.name, answers, time, ticked)
        same[0].time = max(same[0].time, time)  # They may have gone back to earlier answers.
        if same[0].file != file.name:
            self.others.append((file.name, f"It is a duplicate of {same[0].file}."))
        return None

    def _mark(self, submission: Submission) -> None:
        seed = self.assignment.seed(submission.student)
        for id, question in self.questions.items():
            if not self._is_answered(submission, id):
                submission.marks[id] = UNANSWERED
            elif not isinstance(question, Code | Unmarked):
                submission.marks[id] = question.variant(seed).check(submission.answers[id])

    def _is_answered(self, submission: Submission, id: str) -> bool:
        return submission.text(id).strip() not in ("", getattr(self.questions[id], "starter", ""))

    def code_to_run(self, submission: Submission) -> list[dict[str, Any]]:
        """The functions that must be run elsewhere, for `judge`."""
        return [
            {"id": id, "source": submission.text(id), "seconds": question.seconds}
            for id, question in self.questions.items()
            if isinstance(question, Code)
            and not isinstance(question, Model)
            and id not in submission.marks
        ]

    def judge(self, submission: Submission, id: str, outcome: Any) -> None:
        """Mark a function by what it returned. One that a browser cannot run is the teacher's."""
        question = self.questions[id]
        assert isinstance(question, Code)
        if not (feedback := question.judge(outcome)).cause.startswith("ModuleNotFoundError"):
            submission.marks[id] = feedback

    def decision_key(self, *about: str) -> str:
        """Where a decision is among `decisions`."""
        return fingerprint([], self.assignment.id, *about)

    def version_key(self, student: str) -> str:
        """For the choice between a student's files. A further file reopens it."""
        return self.decision_key(*sorted(each.key for each in self.versions[student]))

    def mark_key(self, submission: Submission, id: str) -> str:
        """For the teacher's mark on an answer."""
        return self.decision_key(submission.student, id, submission.text(id))

    def chosen(self, student: str) -> Submission | None:
        """The file that counts. Anyone can type an id or a date, so the teacher picks it."""
        if len(versions := self.versions[student]) == 1:
            return versions[0]
        picked = self.decisions.get(self.version_key(student))
        return next((each for each in versions if each.key == picked), None)

    def students(self) -> list[str]:
        """Their ids, in order."""
        return sorted(self.versions)

    def counted(self) -> list[Submission]:
        """One file for each student, where it is settled which."""
        return [each for each in map(self.chosen, self.students()) if each]

    def score(self, submission: Submission, id: str) -> float | None:
        """From 0 to 1, or None while it waits for the teacher."""
        if id in submission.marks:
            return int(submission.marks[id].correct)
        try:
            typed = float(self.decisions.get(self.mark_key(submission, id), ""))
        except ValueError:
            return None
        return typed if 0 <= typed <= 1 else None

    def total(self, student: str) -> float | None:
        """A student's total, or None while any part of it waits for the teacher."""
        if not (submission := self.chosen(student)):
            return None
        scores = [self.score(submission, id) for id in self.questions]
        return None if None in scores else round(sum(filter(None, scores)), 6)

    def mistakes(self, id: str) -> list[tuple[str, int]]:
        """A question's kinds of mistake, commonest first."""
        marks = (each.marks[id] for each in self.counted() if id in each.marks)
        kinds = Counter(mark.cause or mark.message for mark in marks if not mark.correct)
        return kinds.most_common()

    def to_csv(self) -> str:
        """A row for each student. What waits for the teacher is blank."""
        marks, answers = ([f"{kind} {id}" for id in self.questions] for kind in ("mark", "answer"))
        header = ["student", "file", "repeated id", "total", "out of", *marks, *answers]
        return spreadsheets.to_csv([header, *map(self._line, self.students())])

    def _line(self, student: str) -> Iterable[object]:
        versions, chosen = self.versions[student], self.chosen(student)
        yield from ((chosen or versions[0]).spelling, chosen and chosen.file)
        yield from ("yes" if len(versions) > 1 else "", self.total(student), len(self.questions))
        yield from (chosen and self.score(chosen, id) for id in self.questions)
        yield from (chosen and spreadsheets.verbatim(chosen.text(id)) for id in self.questions)
