"""Homework in a notebook: answer it, hand it in, and load work from elsewhere."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from occam.cards.display import Displayed
from occam.classroom import handin
from occam.exercises import saved
from occam.exercises.assignment import Assignment
from occam.exercises.attempt import Attempt
from occam.exercises.catalogue import find, find_assignment, ids
from occam.exercises.code import Code
from occam.files import write_whole


class Homework(Displayed):
    """One student's copy of an assignment. In a notebook it displays as widgets.

    Attributes
    ----------
    attempts : dict
        Each exercise's `Attempt`, by id.
    """

    def __init__(self, assignment: Assignment, student: str) -> None:
        self.title, self.student = assignment.title, student
        self.attempts = {
            id: Attempt(
                find(id), None, False, assignment.seed(student), assignment.key(student, id)
            )
            for id in assignment.exercises
        }

    def __repr__(self) -> str:
        return "\n".join([f"{self.title}, for {self.student}", *map(repr, self.attempts.values())])

    def _widget(self, changed: Callable[[], None]) -> Any:
        from occam.classroom.widget import homework_widget

        cards = [attempt._widget(changed) for attempt in self.attempts.values()]
        return homework_widget(
            f"{self.title}, for {self.student}", cards, lambda: _write(self.student)
        )

    def _still(self) -> dict[str, Any]:
        stills = (attempt._still()["text/html"] for attempt in self.attempts.values())
        return {"text/html": "<hr>".join(stills), "text/plain": repr(self)}


def homework(id: str, student: str) -> Homework:
    """Show an assignment in a notebook, with this student's numbers and no worked solutions.

    Parameters
    ----------
    id : str
        Which assignment.
    student : str
        The id by which the teacher knows you. Capitals and extra spaces do not matter.

    Returns
    -------
    Homework
        In a notebook, it displays as forms.

    Examples
    --------
    >>> list(homework("evidence", "s1").attempts)[:2]
    ['1-run', '1-rare']
    """
    return Homework(find_assignment(id), student)


def hand_in(student: str) -> Path:
    """Write the answers that are kept beside this notebook to a new file, and return its path.

    The site can load that file, and a teacher's gradebook can mark it.

    Parameters
    ----------
    student : str
        Your id. Homework under any other is left out.

    Returns
    -------
    Path
        The file, beside the notebook.

    Examples
    --------
    In a notebook::

        occam.hand_in("s1")
    """
    path, holds = _write(student)
    print(holds)
    return path


def _write(student: str) -> tuple[Path, str]:
    beside, records = _folder().parent, saved.load_all()
    name, text = handin.write(student, records)
    write_whole(beside / name, text)
    return beside / name, handin.contents(student, records)


def load_answers(path: str | Path, *, replace: bool | list[str] = False) -> None:
    """Restore a file of answers, from the site or another notebook, and say what was done.

    Work here that differs from the file's is kept, and shown beside it. Code in the file is shown,
    and is not run until you check it.

    Parameters
    ----------
    path : str or path
        The file.
    replace : bool or list of str
        Take the file's answer where yours differs: for these names, or with True for all.

    Examples
    --------
    In a notebook::

        occam.load_answers("answers-s1.json", replace=["1-run"])
    """
    _folder()
    try:
        handin.check_size(Path(path).stat().st_size)
        loaded = handin.read(Path(path).read_bytes())
    except ValueError as error:
        raise ValueError(f"{Path(path).name} was not loaded. {error}") from None
    merged = handin.merge(saved.load_all(), loaded, replace)
    harmless = {id for id in ids() if not isinstance(find(id), Code)}
    for key, record in merged.taken.items():
        checked = record["correct"] is not None and key.rpartition("/")[2] in harmless
        saved.save(key, checked=checked, **record)
    print(f"{merged.sentence} Run an exercise's cell again to see its answer.")
    for key, (here, there) in merged.differing.items():
        print(f"\n{key}\nHere: {here}\nIn the file: {there}")
    if merged.differing:
        print(f"\nTo take the file's instead, pass replace={list(merged.differing)}.")


def _folder() -> Path:
    if not (place := saved.folder()):
        raise ValueError("Answers are kept beside a notebook, so call this from one.")
    return place
