"""The HTML of an exercise, for `exercise.ts` to bring to life."""

from html import escape

from occam.cards.markup import inline
from occam.exercises import text
from occam.exercises.code import Code
from occam.exercises.model import Model
from occam.exercises.questions import Choose, Exercise, Predict
from occam.exercises.unmarked import Unmarked
from occam.explorers import explore, links

_FEEDBACK = '<div role="status"><p class="occam-feedback" hidden></p></div>'


def exercise_html(question: Exercise, key: str = "", seed: int = 0) -> str:
    """The question, a form for the answer, and the folded hint and solution.

    Homework has its own `key` and `seed`, and no solution.
    """
    title = escape(question.title)
    own = f'data-key="{escape(key)}" data-seed="{seed}"' if key else ""
    return f"""<div class="occam-card occam-exercise tex2jax_ignore" id="exercise-{question.id}"
 role="group" aria-label="Exercise: {title}" data-exercise="{question.id}" {own}>
<div class="occam-title">{title}</div>
<div class="occam-question">{text.question_html(question)}</div>
{_answer(question, bool(key))}
<div class="occam-help">{text.help_html(question, not key)}</div></div>"""


def _answer(question: Exercise, is_homework: bool) -> str:
    if isinstance(question, Model) and is_homework:
        advice = "PyMC does not run in a browser, so your teacher will read this one."
        note = f'<p class="occam-keys">{advice}</p>'
        return f'<form autocomplete="off">{_editor(question)}{note}</form>{_FEEDBACK}'
    if isinstance(question, Model):
        advice = "PyMC does not run in a browser. Answer this one in the chapter's notebook."
        return f"<pre>{escape(question.starter)}</pre><p><em>{advice}</em></p>"
    extra = _extra_action(question)
    if question.varies and not is_homework:
        extra = '<button type="button" data-action="another">Try another</button>'
    return form_html(question, extra) + _FEEDBACK


def form_html(question: Exercise, extra_action: str = "") -> str:
    """The fields of an answer, and the button that checks it."""
    if isinstance(question, Unmarked):
        return f'<form autocomplete="off">{_notes(question)}</form>'
    return f"""<form autocomplete="off">{_fields(question)}
<div class="occam-actions"><button type="submit">Check</button>{extra_action}</div></form>"""


def _notes(question: Unmarked) -> str:
    items = "".join(
        f'<label><input type="checkbox" value="{escape(item)}"> <span>{inline(item)}</span></label>'
        for item in question.checklist
    )
    return (
        '<textarea class="occam-notes" aria-label="Your notes" placeholder="Your notes" rows="3">'
        f"</textarea><fieldset><legend>Checklist</legend>{items}</fieldset>"
    )


def _editor(question: Code) -> str:
    return f"""<occam-editor><textarea aria-label="Your code" rows="8" spellcheck="false"
 data-seconds="{question.seconds}">{escape(question.starter)}\n</textarea></occam-editor>"""


def _fields(question: Exercise) -> str:
    if isinstance(question, Code):
        return (
            f"{_editor(question)}"
            '<p class="occam-keys">NumPy is ready as <code>np</code>. Ctrl+Enter checks. '
            "Escape, then Tab, leaves the editor.</p>"
        )
    if not isinstance(question, Choose):
        return '<label>Your answer <input type="text" size="12" spellcheck="false"></label>'
    return "".join(
        f"<fieldset><legend>{escape(legend)}</legend>"
        + "".join(
            f'<label><input type="radio" name="{number}" value="{option}"> {option}</label>'
            for option in map(escape, options)
        )
        + "</fieldset>"
        for number, (legend, options) in enumerate(question.questions.items())
    )


def _extra_action(question: Exercise) -> str:
    if isinstance(question, Predict):
        link = escape(links.encode(explore(question.explorer, **question.settings)))
        return f'<a data-action="try" href="{link}" hidden>Now try it in the explorer</a>'
    if isinstance(question, Code):
        return '<button type="button" data-action="stop" hidden>Stop</button>'
    return ""
