"""The HTML of the students' pages: progress and homework."""

from collections.abc import Iterable, Sequence

from occam.cards.markup import FEEDBACK
from occam.classroom.handin import MOST_BYTES
from occam.exercises import Assignment, Predict, find
from occam.exercises.assignment import LONGEST_ID
from occam.exercises.markup import exercise_html
from occam.explorers import explore
from occam.explorers.markup import explorer_html
from occam.markup import Html, html

CARD = Html('class="occam-card occam-exercise tex2jax_ignore"')
NO_HOMEWORK = Html("<p><em>No homework has been set in this course.</em></p>")
_ID = html(t"""<label>Your student id <input type="text" name="student" maxlength="{LONGEST_ID}"
 size="16" spellcheck="false" required></label>""")


def progress_html(chapters: Iterable[tuple[str, str, Sequence[str]]]) -> Html:
    """From each chapter's title, its address and the ids of its exercises."""
    rows = (
        t"""<tr data-ids="{" ".join(ids)}"><th scope="row"><a href="{address}">{title}</a></th>
<td><progress max="{len(ids)}" value="0" aria-label="Solved"></progress></td>
<td>0 of {len(ids)}</td></tr>"""
        for title, address, ids in chapters
    )
    return html(t"""<div {CARD} data-progress><div class="occam-title">Exercises solved</div>
<table><tbody>{rows}</tbody></table></div>{_hand_in_html(_ID)}""")


def homework_html(assignments: Sequence[Assignment]) -> Html:
    """A form that asks who the student is, a place for their exercises, and the way to hand in.

    The explorers that predictions refer to wait below, hidden.
    """
    if not assignments:
        return NO_HOMEWORK
    questions = [find(id) for each in assignments for id in each.exercises]
    names = dict.fromkeys(each.explorer for each in questions if isinstance(each, Predict))
    trials = (t"<div data-trial hidden>{explorer_html(explore(n))}</div>" for n in names)
    return html(t"""<div {CARD} data-homework><form autocomplete="off" class="occam-actions">
{menu_html(assignments)}{_ID}<button type="submit">Open</button></form>{FEEDBACK}</div>
<div class="occam-homework"></div>{trials}{_hand_in_html(Html())}""")


def cards_html(assignment: Assignment, student: str) -> Html:
    """One student's exercises."""
    seed = assignment.seed(student)
    return html(
        exercise_html(find(id).variant(seed), assignment.key(student, id), seed)
        for id in assignment.exercises
    )


def menu_html(assignments: Sequence[Assignment]) -> Html:
    """The choice of an assignment."""
    options = (t'<option value="{each.id}">{each.title}</option>' for each in assignments)
    return html(t'<label>Assignment <select name="assignment">{options}</select></label>')


def _hand_in_html(id_field: Html) -> Html:
    return html(t"""<div {CARD} data-hand-in data-most="{MOST_BYTES}">
<div class="occam-title">Your answers, as a file</div>
<p>Hand the file in, or load it on another computer or in a notebook.</p>
<form autocomplete="off" class="occam-actions">{id_field}<button type="submit">Save a file</button>
</form><label>Load a file <input type="file" accept=".json"></label>{FEEDBACK}
<div class="occam-differing"></div></div>""")


def differing_html(differing: dict[str, tuple[str, str]]) -> Html:
    """Each answer that is one thing here and another in a file, and the offer to replace it."""
    rows = [
        t"""<tr><th scope="row">{key.rpartition("/")[2]}</th><td><pre>{here}</pre></td>
<td><pre>{there}</pre><button type="button" data-take="{key}">Take this</button></td></tr>"""
        for key, (here, there) in differing.items()
    ]
    if not rows:
        return Html()
    return html(t"""<table><thead><tr><th>Exercise</th><th>Here, and kept</th><th>In the file</th>
</tr></thead><tbody>{rows}</tbody></table>
<button type="button" data-take="">Take all the file's answers instead</button>""")
