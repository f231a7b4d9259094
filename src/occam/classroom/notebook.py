"""Homework in a notebook: answer it, hand it in, and load work from elsewhere."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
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
        import ipywidgets as widgets

        from occam.cards.widgets import button, card

        said = widgets.HTML()

        def save() -> None:
            try:
                path, holds = _write(self.student)
                address = f"data:application/json;base64,{b64encode(path.read_bytes()).decode()}"
                name = escape(path.name)
                link = f'<a href="{address}" download="{name}"><u>{name}</u></a>'
                said.value = f"Saved {link} beside this notebook. {escape(holds)}"
            except (OSError, ValueError) as error:
                said.value = escape(str(error))

        cards = [attempt._widget(changed) for attempt in self.attempts.values()]
        last = card(
            f"{self.title}, for {self.student}", [button("Save a file to hand in", save)], [said]
        )
        return widgets.VBox([*cards, last])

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
    """
    return Homework(find_assignment(id), student)


def hand_in(student: str) -> Path:
    """Write the answers that are kept beside this notebook to a new file, and return its path.

    The site can load that file, and a teacher's gradebook can mark it.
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

    Work here that differs from the file's is kept, and shown beside it. `replace` takes the file's
    instead: for the names that it lists, or with True for all. Code in the file is shown, and is
    not run until you check it.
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
