"""Show an exercise in a notebook, and keep what the reader types."""

import re
from collections.abc import Callable
from typing import Any, Protocol

import anywidget
import ipywidgets as widgets
import traitlets

from occam.cards.widgets import button, card, page_style, script
from occam.course import IN_THE_BROWSER
from occam.exercises import text
from occam.exercises.code import Code
from occam.exercises.markup import form_html
from occam.exercises.model import Model
from occam.exercises.questions import UNANSWERED, Choose, Exercise, Feedback, Predict
from occam.exercises.unmarked import Unmarked
from occam.explorers import explore
from occam.explorers.widget import ExplorerWidget
from occam.markup import html


class Answering(Protocol):
    """What the widget needs of an `Attempt`."""

    question: Exercise
    answer: Any
    feedback: Feedback
    is_homework: bool
    show_solution: bool

    @property
    def other_answer(self) -> str: ...
    def keep(self, answer: Any, checked: bool) -> None: ...
    def try_another(self) -> None: ...


class AnswerForm(anywidget.AnyWidget):
    """The website's form. ipywidgets' own would let Enter overtake the last key typed."""

    _esm, _css = script("answer-form"), page_style()
    markup = traitlets.Unicode().tag(sync=True)
    answer = traitlets.Any().tag(sync=True)


def _beyond_a_browser(attempt: Answering) -> str:
    """A library that a function imports, and that will be missing when it is marked."""
    if not isinstance(attempt.question, Code) or isinstance(attempt.question, Model):
        return ""
    imported = re.findall(r"^\s*(?:from|import) +(\w+)", str(attempt.answer), re.M)
    return min(set(imported) - IN_THE_BROWSER, default="")


class ExerciseWidget:
    """The question, somewhere to answer it, and the feedback."""

    def __init__(self, attempt: Answering, changed: Callable[[], None] = lambda: None) -> None:
        self.attempt, self.changed, question = attempt, changed, attempt.question
        self.feedback, self.trial = widgets.HTML(), widgets.VBox()
        if isinstance(question, Code) and not attempt.is_homework:
            words = t"<p><em>Complete the function above, and run the cell.</em></p>"
            if attempt.other_answer:
                words += t"<p>Your saved answer:</p><pre>{attempt.other_answer}</pre>"
            self.form = widgets.HTML(html(words))
        else:
            self.form = AnswerForm(markup=form_html(question), answer=self._as_typed())
            self.form.on_msg(lambda _, message, __: self.receive(**message))
        self.prompt, self.folded = widgets.HTML(), widgets.HTML()
        self._show_question()
        can_vary = question.varies and not attempt.is_homework
        buttons = [button("Try another", self.try_another)] if can_vary else []
        body = [self.prompt, self.form, self.feedback, self.trial, self.folded]
        self.box = card(question.title, buttons, body)
        self._show_feedback(attempt.feedback != UNANSWERED and not isinstance(question, Unmarked))

    def _show_question(self) -> None:
        self.prompt.value = text.question_html(self.attempt.question)
        self.folded.value = text.help_html(self.attempt.question, self.attempt.show_solution)

    def try_another(self) -> None:
        """Show fresh numbers, and an empty box."""
        self.attempt.try_another()
        self._show_question()
        self.receive("", checked=False)
        self.form.send("refill")

    def _as_typed(self) -> Any:
        given = self.attempt.answer
        if isinstance(self.attempt.question, Choose | Unmarked):
            picks = given if isinstance(given, list | tuple) else [given]
            return [pick if isinstance(pick, str) else None for pick in picks]
        return None if given is None else str(given)

    def receive(self, answer: Any, checked: bool) -> None:
        """Keep what is in the form. Mark it if it was checked, and else withdraw the last mark."""
        self.attempt.feedback = self.attempt.question.check(answer if checked else None)
        self.attempt.answer = self.form.answer = answer
        self._show_feedback(checked)
        if checked and self.attempt.is_homework and (beyond := _beyond_a_browser(self.attempt)):
            advice = (
                f"The gradebook cannot import {beyond}. Use only NumPy and Python's own modules."
            )
            self.feedback.value = text.feedback_html(Feedback(False, advice))
        self.changed()
        try:
            self.attempt.keep(answer, checked)
        except OSError as error:
            self.feedback.value += text.unsaved_html(error)

    def _show_feedback(self, checked: bool) -> None:
        question, feedback = self.attempt.question, self.attempt.feedback
        self.feedback.value = text.feedback_html(feedback) if checked else ""
        if isinstance(question, Predict) and feedback != UNANSWERED and not self.trial.children:
            self.trial.children = [
                ExplorerWidget(explore(question.explorer, **question.settings)).box
            ]
