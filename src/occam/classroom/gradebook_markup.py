"""The HTML of the gradebook. A field with `data-decision` holds one of the teacher's decisions."""

from collections.abc import Iterable, Sequence
from string.templatelib import Template

from occam.cards.markup import FEEDBACK, inline
from occam.classroom import archives, grade_sheet, handin
from occam.classroom.grade_sheet import Filled, GradeSheet
from occam.classroom.gradebook import Gradebook, Submission
from occam.classroom.markup import CARD, NO_HOMEWORK, menu_html
from occam.exercises import Assignment, Code, Model, Unmarked
from occam.exercises.questions import UNANSWERED
from occam.figures import words
from occam.markup import Html, flag, html

MOST_MISTAKES = 5


def page_html(assignments: Sequence[Assignment]) -> Html:
    """Where a teacher drops the files, and then the grade sheet."""
    if not assignments:
        return NO_HOMEWORK
    return html(t"""<div {CARD} data-gradebook data-most="{handin.MOST_BYTES}"
 data-most-zipped="{archives.MOST_BYTES}">{menu_html(assignments)}
<div class="occam-drop"><p>Drop the zip from your course system here, or a folder, or files. Drop
late ones when they come, and they are added.</p>
<label>Or choose a zip or files <input type="file" multiple></label>
<label>Or choose a folder <input type="file" webkitdirectory></label></div>
<div class="occam-actions"><progress aria-label="Files marked" hidden></progress>
<button type="button" data-action="stop" hidden>Stop</button>
<button type="button" data-action="csv" hidden>Download the CSV</button>
<button type="button" data-action="forget" hidden>Put these files away</button></div>
{FEEDBACK}<div class="occam-marks"><div data-part="review"></div><div data-part="marks"></div>
<div data-sheet data-most="{grade_sheet.MOST_BYTES}" hidden><h2>Your grade sheet</h2>
<div class="occam-drop"><p>Drop the grades that you exported from Canvas, Moodle or Blackboard
here. You get them back with one column filled.</p>
<label>Or choose the grade sheet <input type="file"></label></div>
<form data-part="columns" class="occam-actions" autocomplete="off"></form>{FEEDBACK}
<div data-part="filled"></div>
<button type="button" data-action="sheet" hidden>Download the filled sheet</button>
</div></div></div>""")


def review_html(book: Gradebook) -> Html:
    """What needs the teacher: files that were not marked, rival files, and open answers."""
    parts: list[object] = []
    if book.problems:
        parts.append(
            t'<h2>Files to look at</h2><ul class="occam-problems">{_files(book.problems)}</ul>'
        )
    if book.others:
        parts.append(t"""<details><summary>{words.count(len(book.others), "other file")} passed
over</summary><ul>{_files(book.others)}</ul></details>""")
    if rivals := [_versions(book, each) for each in book.students() if book.versions[each][1:]]:
        parts.append(t"""<h2>Which file counts?</h2><p>Times are by the student's own clock.
<button type="button" data-action="latest">Take the latest for the rest</button></p>{rivals}""")
    if by_hand := html(_by_hand(book, id) for id in book.questions):
        parts.append(t"<h2>To mark by hand</h2>{by_hand}")
    return html(parts)


def _files(files: Iterable[tuple[str, str]]) -> list[Template]:
    return [t"<li><b>{name}</b>: {why}</li>" for name, why in files]


def _versions(book: Gradebook, student: str) -> Template:
    versions = sorted(book.versions[student], key=lambda each: each.time)
    options = []
    for each in versions:
        right = sum(mark.correct for mark in each.marks.values())
        differs = [
            id for id in book.questions if any(v.text(id) != each.text(id) for v in versions)
        ]
        when = t'<time data-seconds="{each.time}"></time>' if each.time else "No time"
        is_latest = each is versions[-1] and each.time > versions[-2].time
        options.append(t"""<label><input type="radio" data-decision value="{each.key}"
 name="{book.version_key(student)}" {flag("checked", each is book.chosen(student))}
 {flag("data-latest", is_latest)}><span>{when}: {words.count(len(each.answers), "answer")},
{right} right. <small>{each.file}</small></span></label>""")
    legend = f"{versions[-1].spelling}, whose files differ in {', '.join(differs)}"
    return t"<fieldset><legend>{legend}</legend>{options}</fieldset>"


def _by_hand(book: Gradebook, id: str) -> Template | None:
    question = book.questions[id]
    waiting = {
        book.mark_key(each, id): each
        for student in book.students()
        for each in book.versions[student]
        if id not in each.marks
    }
    if not waiting:
        return None
    answers = [
        t"""<div class="occam-by-hand"><label>Mark for <b>{_who(book, each)}</b>
<input type="number" min="0" max="1" step="any" data-decision name="{key}"
 value="{book.decisions.get(key, "")}"></label><pre>{each.text(id)}</pre></div>"""
        for key, each in waiting.items()
    ]
    is_unusual = isinstance(question, Code) and not isinstance(question, Model)
    why = " These need a library that a browser lacks." if is_unusual else ""
    return t"""<details><summary>{question.title} ({id}): {words.count(len(answers), "answer")}
</summary><p>{inline(question.prompt)}</p><p>Give each from 0 to 1.{why}
<button type="button" data-rest="1">Give the rest 1</button>
<button type="button" data-rest="0">Give the rest 0</button></p>{answers}</details>"""


def _who(book: Gradebook, submission: Submission) -> str:
    has_rival = len(book.versions[submission.student]) > 1
    return f"{submission.spelling} ({submission.file})" if has_rival else submission.spelling


def marks_html(book: Gradebook) -> Html:
    """A row for each student, and each question's commonest mistakes."""
    if not book.versions:
        return Html()
    head = (t'<th scope="col">{name}</th>' for name in ("student", "total", *book.questions))
    rows = (_row(book, student) for student in book.students())
    mistakes = (_mistakes(book, id) for id in book.questions)
    return html(t"""<h2>Marks</h2><div class="occam-table" tabindex="0" role="group"
 aria-label="Marks"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>
<h2>Commonest mistakes</h2>{mistakes}""")


def _row(book: Gradebook, student: str) -> Template:
    if not (chosen := book.chosen(student)):
        return t"""<tr><th scope="row">{book.versions[student][-1].spelling}</th>
<td data-verdict="open" colspan="{1 + len(book.questions)}">choose a file, above</td></tr>"""
    cells = []
    for id in book.questions:
        if mark := chosen.marks.get(id):
            text = verdict = "right" if mark.correct else "blank" if mark == UNANSWERED else "wrong"
        elif (score := book.score(chosen, id)) is None:
            text, verdict = "to mark", "open"
        else:
            text, verdict = f"{score:g}", "typed"
        detail = f"{chosen.text(id)[:500]}\n\n{mark.message if mark else ''}".strip()
        cells.append(t'<td data-verdict="{verdict}" title="{detail}">{text}</td>')
    so_far = sum(book.score(chosen, id) or 0 for id in book.questions)
    total = f"{so_far:g} {'so far' if book.total(student) is None else f'of {len(cells)}'}"
    name = t'<th scope="row" title="{chosen.file}">{chosen.spelling}</th>'
    return t"<tr>{name}<td>{total}</td>{cells}</tr>"


def _mistakes(book: Gradebook, id: str) -> Template | None:
    marks = [each.marks[id] for each in book.counted() if id in each.marks]
    if isinstance(book.questions[id], Model | Unmarked):
        return None
    items = (
        t"<li>{words.count(times, 'student')}: {inline(kind)}</li>"
        for kind, times in book.mistakes(id)[:MOST_MISTAKES]
    )
    return t"""<div data-mistakes="{id}"><p><b>{book.questions[id].title}</b> ({id}):
{sum(mark.correct for mark in marks)} of {len(marks)} right.</p><ul>{items}</ul></div>"""


def columns_html(sheet: GradeSheet, assignment: Assignment) -> Html:
    """The choices of where the marks go, where the ids are, and the scale."""

    def options(selected: int | None) -> list[Template]:
        return [
            t'<option value="{at}" {flag("selected", at == selected)}>{name}</option>'
            for at, name in enumerate(sheet.header)
        ]

    return html(t"""<label>Column to fill <select name="column"><option value="">A new one</option>
{options(sheet.column_for(assignment.title))}</select></label>
<label>Column of ids <select name="id_column"><option value="">The one that matches most</option>
{options(None)}</select></label>
<label>Full marks <input type="number" name="full_marks" min="0" step="any"></label>""")


def filled_sentence(filled: Filled) -> str:
    """What was done to the sheet."""
    return (
        f"Filled in {words.count(len(filled.marked), 'mark')} under “{filled.column}”, out of "
        f"{filled.full_marks:g}, by the ids under “{filled.id_column}”."
    )


def filled_html(filled: Filled, sheet: GradeSheet, book: Gradebook) -> Html:
    """Everyone who was not simply filled in, by name."""

    def spelt(student: str) -> str:
        return book.versions[student][-1].spelling

    def choice(student: str, why: str) -> Template:
        key = book.decision_key("row", student)
        options = (
            t"""<option value="{sheet.keys[row]}"
 {flag("selected", book.decisions.get(key) == sheet.keys[row])}>{sheet.label(row)}</option>"""
            for row in filled.free_rows
        )
        return t"""<li><b>{spelt(student)}</b>: {why} <select data-decision name="{key}"
 aria-label="The row of {spelt(student)}"><option value="">No row</option>{options}</select></li>"""

    lists = {
        "Not filled in, until you choose a file or type a mark": map(spelt, filled.waiting),
        "An earlier mark is replaced for": map(spelt, filled.replaced),
        "No file, so left as they were": filled.absent,
    }
    texts = {title: "; ".join(names) for title, names in lists.items()}
    unmatched = [choice(student, why) for student, why in filled.unmatched.items()]
    return html(
        [t'<p><b>Ids that did not match:</b></p><ul class="occam-unmatched">{unmatched}</ul>']
        * bool(unmatched)
        + [t"<p><b>{title}:</b> {names}.</p>" for title, names in texts.items() if names]
    )
