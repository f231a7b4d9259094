"""An exercise's words as HTML, for both hosts."""

from string.templatelib import Template
from typing import Any

from occam.cards.markup import inline
from occam.exercises.code import Code
from occam.exercises.questions import UNANSWERED, Choose, Exercise, Feedback
from occam.exercises.unmarked import Unmarked
from occam.markup import Html, html


def question_html(question: Exercise) -> Html:
    """The heading and the prompt."""
    return html(t'<div class="occam-kind">{question.heading}</div><p>{inline(question.prompt)}</p>')


def help_html(question: Exercise, show_solution: bool = True) -> Html:
    """The hint and the worked solution, folded away."""
    folded = {"Hint": _paragraphs(question.hint)}
    if show_solution:
        folded["Worked solution"] = _paragraphs(question.solution)
        if isinstance(question, Code | Unmarked) and question.code:
            folded["Worked solution"].append(t"<pre>{question.code}</pre>")
    return html(
        t"<details><summary>{title}</summary>{body}</details>"
        for title, body in folded.items()
        if body
    )


def _paragraphs(text: str) -> list[Template]:
    return [t"<p>{inline(line)}</p>" for line in text.splitlines() if line.strip()]


def feedback_html(feedback: Feedback) -> Html:
    """The verdict on an answer."""
    verdict, message = "right" if feedback.correct else "wrong", inline(feedback.message)
    return html(t'<p class="occam-feedback" data-verdict="{verdict}">{message}</p>')


def unsaved_html(error: OSError) -> Html:
    """The warning that an answer will not outlive the kernel."""
    remedy = "To keep it, write it in the cell, after the exercise's id."
    return html(t'<p class="occam-feedback">This answer was not saved: {error}. {remedy}</p>')


def still_html(question: Exercise, answer: Any, feedback: Feedback) -> Html:
    """The question, its options and the reader's answer, for a notebook with no kernel."""
    parts = [t"<strong>{question.title}</strong>{question_html(question)}"]
    if isinstance(question, Choose):
        for legend, options in question.questions.items():
            parts.append(t"<p>{legend}</p><ul>{[t'<li>{option}</li>' for option in options]}</ul>")
    if not isinstance(question, Code):
        given = answer if isinstance(answer, list | tuple) else [answer]
        if typed := "; ".join(str(each) for each in given if each is not None):
            parts.append(t"<p>Your answer: <strong>{typed}</strong></p>")
    if feedback != UNANSWERED:
        parts.append(t"<p>{inline(feedback.message)}</p>")
    return html(t"{parts}<p><em>Run this cell to answer.</em></p>")
