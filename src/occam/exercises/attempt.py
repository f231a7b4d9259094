"""An exercise in a notebook, with the reader's answer."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from textwrap import dedent
from typing import Any

from occam.cards.display import MIME_TYPE, Displayed
from occam.exact import checks
from occam.exercises import saved
from occam.exercises.catalogue import find
from occam.exercises.questions import UNANSWERED, Exercise
from occam.exercises.text import still_html
from occam.exercises.variants import another


class Attempt(Displayed):
    """An exercise and the reader's answer. In a notebook it displays as widgets.

    Attributes
    ----------
    feedback : Feedback
        Whether the latest answer is `correct`, and a `message` about it.
    seed : int
        Which numbers the question has. 0 gives the book's.
    """

    def __init__(
        self,
        first: Exercise,
        answer: Any,
        show_solution: bool,
        seed: int | None = None,
        key: str = "",
    ) -> None:
        self.first, self.show_solution, self.key = first, show_solution, key or first.id
        self.is_homework = bool(key)
        record = saved.load(self.key)
        kept_seed = record.get("seed", 0)
        # An answer in the cell is for the book's numbers, unless the cell names others.
        self.seed = (kept_seed if answer is None else 0) if seed is None else seed
        self.question = first.variant(self.seed)
        self.kept = record.get("answer") if kept_seed == self.seed or key else None
        if answer is None:
            self.answer = self.kept
            self.feedback = self.question.check(self.kept if record.get("checked") else None)
        else:
            self.submit(answer)

    def submit(self, answer: Any) -> None:
        """Replace the answer, and mark it."""
        self.answer, self.feedback = answer, self.question.check(answer)
        text = _as_text(answer)
        # Running an old cell again must not replace what was typed or loaded since.
        if self.feedback != UNANSWERED and text not in (None, saved.load(self.key).get("cell")):
            with suppress(OSError):  # It is safe in its cell.
                self.keep(text, checked=True, cell=text)

    @property
    def other_answer(self) -> str:
        """A saved function that is not the one in the cell, or nothing."""
        in_cell = _as_text(self.answer) if callable(self.answer) else None
        return self.kept if isinstance(self.kept, str) and self.kept != in_cell else ""

    def keep(self, answer: Any, checked: bool, **more: Any) -> None:
        """Save an answer beside the notebook."""
        marks = self.feedback.marks if checked else {"correct": None}
        saved.save(self.key, answer=answer, checked=checked, seed=self.seed, **marks, **more)
        self.kept = answer

    def try_another(self) -> None:
        """Draw fresh numbers, and start again."""
        self.seed = another(self.question)
        self.question = self.first.variant(self.seed)
        self.answer, self.feedback = None, UNANSWERED

    def __repr__(self) -> str:
        return f"{self.question.title}: {self.feedback.message}"

    def _widget(self, changed: Callable[[], None]) -> Any:
        from occam.exercises.widget import ExerciseWidget

        return ExerciseWidget(self, changed).box

    def _still(self) -> dict[str, Any]:
        return {
            "text/html": still_html(self.question, self.answer, self.feedback),
            "text/plain": repr(self),
            MIME_TYPE: {"exercise": self.question.id},
        }


def _as_text(answer: Any) -> str | list[str] | None:
    """An answer from a cell, as the site would have it."""
    if isinstance(answer, list | tuple):
        return [str(each) for each in answer]
    if not callable(answer):
        return str(answer)
    try:
        return dedent(inspect.getsource(answer))
    except OSError, TypeError:
        return None


def exercise(
    id: str, answer: Any = None, *, solution: bool = True, seed: int | None = None
) -> Attempt:
    """Show an exercise in a notebook, and mark an answer to it.

    Parameters
    ----------
    id : str
        Which exercise.
    answer : optional
        A number, the text of each chosen option, or a function. Without one, a notebook shows
        the answer last typed into the widget, which it keeps in the folder `.occam-answers`.
    solution : bool
        Whether to offer the worked solution.
    seed : int, optional
        For a numeric exercise, which numbers it has. 0 gives the book's.

    Returns
    -------
    Attempt
        In a notebook, it displays as a form.

    Examples
    --------
    >>> exercise("1-run", 256 / 9).feedback.correct
    True
    """
    return Attempt(find(id), answer, solution, seed if seed is None else checks.count("seed", seed))
