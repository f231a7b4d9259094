"""The HTML of an exercise, for `exercise.ts` to bring to life."""

from string.templatelib import Template

from occam.cards.markup import FEEDBACK, inline
from occam.exercises import text
from occam.exercises.code import Code
from occam.exercises.model import Model
from occam.exercises.questions import Choose, Exercise, Predict
from occam.exercises.unmarked import Unmarked
from occam.explorers import explore, links
from occam.markup import Html, html


def exercise_html(question: Exercise, key: str = "", seed: int = 0) -> Html:
    """The question, a form for the answer, and the folded hint and solution.

    Homework has its own `key` and `seed`, and no solution.
    """
    own = t'data-key="{key}" data-seed="{seed}"' if key else None
    return html(t"""<div class="occam-card occam-exercise tex2jax_ignore" role="group"
 id="exercise-{question.id}" aria-label="Exercise: {question.title}"
 data-exercise="{question.id}" {own}>
<div class="occam-title">{question.title}</div>
<div class="occam-question">{text.question_html(question)}</div>
{_answer(question, bool(key))}
<div class="occam-help">{text.help_html(question, not key)}</div></div>""")


def _answer(question: Exercise, is_homework: bool) -> Template:
    if isinstance(question, Model) and is_homework:
        return t"""<form autocomplete="off">{_editor(question)}<p class="occam-keys">PyMC does not
run in a browser, so your teacher will read this one.</p></form>{FEEDBACK}"""
    if isinstance(question, Model):
        advice = "PyMC does not run in a browser. Answer this one in the chapter's notebook."
        return t"<pre>{question.starter}</pre><p><em>{advice}</em></p>"
    extra = _extra_action(question)
    if question.varies and not is_homework:
        extra = t'<button type="button" data-action="another">Try another</button>'
    return t"{form_html(question, extra)}{FEEDBACK}"


def form_html(question: Exercise, extra_action: Template | None = None) -> Html:
    """The fields of an answer, and the button that checks it."""
    if isinstance(question, Unmarked):
        return html(t'<form autocomplete="off">{_notes(question)}</form>')
    return html(t"""<form autocomplete="off">{_fields(question)}
<div class="occam-actions"><button type="submit">Check</button>{extra_action}</div></form>""")


def _notes(question: Unmarked) -> Template:
    items = (
        t'<label><input type="checkbox" value="{item}"> <span>{inline(item)}</span></label>'
        for item in question.checklist
    )
    return t"""<textarea class="occam-notes" aria-label="Your notes" placeholder="Your notes"
 rows="3"></textarea><fieldset><legend>Checklist</legend>{items}</fieldset>"""


def _editor(question: Code) -> Template:
    return t"""<occam-editor><textarea aria-label="Your code" rows="8" spellcheck="false"
 data-seconds="{question.seconds}">{question.starter}\n</textarea></occam-editor>"""


def _fields(question: Exercise) -> Template:
    if isinstance(question, Code):
        return t"""{_editor(question)}<p class="occam-keys">NumPy is ready as <code>np</code>.
Ctrl+Enter checks. Escape, then Tab, leaves the editor.</p>"""
    if not isinstance(question, Choose):
        return t'<label>Your answer <input type="text" size="12" spellcheck="false"></label>'
    groups = []
    for number, (legend, options) in enumerate(question.questions.items()):
        radios = [
            t'<label><input type="radio" name="{number}" value="{option}"> {option}</label>'
            for option in options
        ]
        groups.append(t"<fieldset><legend>{legend}</legend>{radios}</fieldset>")
    return t"{groups}"


def _extra_action(question: Exercise) -> Template | None:
    if isinstance(question, Predict):
        link = links.encode(explore(question.explorer, **question.settings))
        return t'<a data-action="try" href="{link}" hidden>Now try it in the explorer</a>'
    if isinstance(question, Code):
        return t'<button type="button" data-action="stop" hidden>Stop</button>'
    return None
