"""The HTML of the pages that run a class: progress, homework and the gradebook."""

from collections.abc import Iterable, Sequence
from html import escape

from occam.cards.markup import inline
from occam.exercises.assignment import LONGEST_ID, Assignment
from occam.exercises.catalogue import find
from occam.exercises.gradebook import Gradebook, Row
from occam.exercises.handin import MOST_BYTES
from occam.exercises.markup import exercise_html
from occam.exercises.questions import UNANSWERED
from occam.figures import words

MOST_MISTAKES = 5
_CARD = 'class="occam-card occam-exercise tex2jax_ignore"'
_STATUS = '<div role="status"><p class="occam-feedback" hidden></p></div>'
_ID = (
    f'<label>Your student id <input type="text" name="student" maxlength="{LONGEST_ID}" size="16" '
    'spellcheck="false" required></label>'
)
_NONE = "<p><em>No homework has been set in this course.</em></p>"


def progress_html(chapters: Iterable[tuple[str, str, Sequence[str]]]) -> str:
    """From each chapter's title, its address and the ids of its exercises."""
    rows = "".join(
        f'<tr data-ids="{" ".join(ids)}"><th scope="row">'
        f'<a href="{escape(address)}">{escape(title)}</a></th>'
        f'<td><progress max="{len(ids)}" value="0" aria-label="Solved"></progress></td>'
        f"<td>0 of {len(ids)}</td></tr>"
        for title, address, ids in chapters
    )
    return f"""<div {_CARD} data-progress><div class="occam-title">Exercises solved</div>
<table><tbody>{rows}</tbody></table></div>{_hand_in_html(_ID)}"""


def homework_html(assignments: Sequence[Assignment]) -> str:
    """A form that asks who the student is, a place for their exercises, and the way to hand in."""
    if not assignments:
        return _NONE
    return f"""<div {_CARD} data-homework><form autocomplete="off" class="occam-actions">
{_menu(assignments)}{_ID}<button type="submit">Open</button></form>{_STATUS}</div>
<div class="occam-homework"></div>{_hand_in_html("")}"""


def cards_html(assignment: Assignment, student: str) -> str:
    """One student's exercises."""
    seed = assignment.seed(student)
    return "".join(
        exercise_html(find(id).variant(seed), assignment.key(student, id), seed)
        for id in assignment.exercises
    )


def _hand_in_html(id_field: str) -> str:
    return f"""<div {_CARD} data-hand-in data-most="{MOST_BYTES}">
<div class="occam-title">Your answers, as a file</div>
<p>Hand the file in, or load it on another computer or in a notebook.</p>
<form autocomplete="off" class="occam-actions">{id_field}<button type="submit">Save a file</button>
</form><label>Load a file <input type="file" accept=".json"></label>{_STATUS}
<button type="button" data-action="replace" hidden>Take the file's answers instead</button></div>"""


def _menu(assignments: Sequence[Assignment]) -> str:
    options = "".join(f'<option value="{a.id}">{escape(a.title)}</option>' for a in assignments)
    return f'<label>Assignment <select name="assignment">{options}</select></label>'


def gradebook_html(assignments: Sequence[Assignment]) -> str:
    """Where a teacher drops the files."""
    if not assignments:
        return _NONE
    return f"""<div {_CARD} data-gradebook data-most="{MOST_BYTES}">{_menu(assignments)}
<div class="occam-drop"><p>Drop a folder of answers here.</p>
<label>Or choose a folder <input type="file" webkitdirectory></label>
<label>Or choose files <input type="file" multiple></label></div>
<div class="occam-actions"><progress aria-label="Files marked" hidden></progress>
<button type="button" data-action="stop" hidden>Stop</button>
<button type="button" data-action="csv" hidden>Download the CSV</button></div>
{_STATUS}<div class="occam-marks"></div></div>"""


def marks_html(book: Gradebook) -> str:
    """The files that need a look, the marks, the commonest mistakes, and what is left to mark."""
    parts, rows = [], book.in_order()
    if book.problems:
        items = "".join(f"<li><b>{escape(f)}</b>: {escape(why)}</li>" for f, why in book.problems)
        parts.append(f'<h2>Files to look at</h2><ul class="occam-problems">{items}</ul>')
    if not rows:
        return "".join(parts)
    head = "".join(f'<th scope="col">{name}</th>' for name in ("student", "total", *book.marked))
    body = "".join(_row_html(book, row) for row in rows)
    parts.append(
        '<h2>Marks</h2><div class="occam-table" tabindex="0" role="group" aria-label="Marks">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        "<h2>Commonest mistakes</h2>"
    )
    for id, question in book.marked.items():
        right, wrong = sum(row.marks[id].correct for row in rows), book.mistakes(id)
        items = "".join(
            f"<li>{words.count(times, 'student')}: {inline(kind)}</li>"
            for kind, times in wrong[:MOST_MISTAKES]
        )
        title = f"<b>{escape(question.title)}</b> ({id}): {right} of {len(rows)} right."
        parts.append(f'<div data-mistakes="{id}"><p>{title}</p><ul>{items}</ul></div>')
    if book.by_hand:
        parts.append("<h2>To mark by hand</h2>")
    for id, question in book.by_hand.items():
        answered = [row for row in rows if row.text(id)]
        answers = "".join(
            f"<p><b>{_who(book, r)}</b></p><pre>{escape(r.text(id))}</pre>" for r in answered
        )
        summary = f"{escape(question.title)} ({id}): {words.count(len(answered), 'answer')}"
        parts.append(
            f"<details><summary>{summary}</summary><p>{inline(question.prompt)}</p>{answers}</details>"
        )
    return "".join(parts)


def _who(book: Gradebook, row: Row) -> str:
    return escape(f"{row.student} ({row.file})" if book.is_repeated(row) else row.student)


def _row_html(book: Gradebook, row: Row) -> str:
    cells = ""
    for id, mark in row.marks.items():
        verdict = "right" if mark.correct else "blank" if mark == UNANSWERED else "wrong"
        detail = escape(f"{row.text(id)[:500]}\n\n{mark.message}".strip())
        cells += f'<td data-verdict="{verdict}" title="{detail}">{verdict}</td>'
    total = f"{row.total} of {len(book.marked)}"
    name = f'<th scope="row" title="{escape(row.file)}">{_who(book, row)}</th>'
    return f"<tr>{name}<td>{total}</td>{cells}</tr>"
