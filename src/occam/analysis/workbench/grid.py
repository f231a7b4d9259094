"""The grid as it was read: each column's role and each row's fate, in view and changeable."""

import json
from collections import defaultdict
from heapq import nsmallest

from occam.analysis.workbench.form import ROLE, ROW, Field
from occam.analysis.workbench.state import Bench
from occam.markup import Html, flag, html
from occam.tables.table import CHOSEN, SUMMARY, TITLE, Table

FIRST, LAST, MOST_MARKED, MOST_CELLS = 5, 3, 12, 4000
_REASONS = {TITLE: "a title, units or a note", SUMMARY: "a summary", CHOSEN: "as you asked"}


def grid_html(bench: Bench, table: Table) -> Html:
    """The ends of the table, and the rows about which there is something to say."""
    roles = [field for field in bench.fields if field.name.startswith(ROLE)]
    marks = _marks(bench, table)
    everything = sorted([*table.row_numbers, *table.left_out])
    wanted = set(everything[: MOST_CELLS // len(roles) if bench.shows_all else FIRST])
    wanted |= {
        *everything[-LAST:],
        *(n for rows in marks.values() for n in nsmallest(MOST_MARKED, rows)),
    }
    if len(everything) - len(wanted) < LAST:
        wanted = set(everything)
    shown, fates = table.grid(wanted), {n: fate for fate, rows in marks.items() for n in rows}

    body, skipped = [], 0
    for number in everything:
        if number not in shown:
            skipped += 1
            continue
        if skipped:
            gap = t'<td colspan="{len(roles) + 1}">{skipped:,} more</td>'
            body.append(t"<tr><td>⋮</td>{gap}</tr>")
        kind, fate = fates.get(number, ("used", "used" if bench.result else ""))
        cells = (t"<td>{cell}</td>" for cell in shown[number][: len(roles)])
        box = t"""<input type="checkbox" name="{ROW}{number}" aria-label="Use row {number}"
 {flag("checked", number not in table.left_out)} {flag("disabled", number < table.header_row)}>"""
        body.append(
            t'<tr data-fate="{kind}"><th scope="row"><label>{box} {number}</label></th>'
            t"<td>{fate}</td>{cells}</tr>"
        )
        skipped = 0
    names = (t'<th scope="col">{field.name.removeprefix(ROLE)}</th>' for field in roles)
    menus = (t"<td>{_menu(field)}</td>" for field in roles)
    head = t"""<tr><th scope="col">row</th><th scope="col">fate</th>{names}</tr>
<tr><td></td><td></td>{menus}</tr>"""
    buttons = []
    if bench.shows_all or len(shown) < len(everything):
        label, value = ("fewer", "some") if bench.shows_all else ("more", "all")
        buttons.append(button(f"Show {label} rows", {"shown": value}))
    if bench.result and bench.result.far_rows:
        drop = [*bench.reading.get("drop", ()), *bench.result.far_rows]
        buttons.append(button("Leave out the far rows", {"drop": drop}))
    said = repr(table) if bench.table else "This is one way to read it. See the question below."
    return html(t"""<div class="occam-table occam-grid" tabindex="0" role="group"
 aria-label="Preview"><table class="tex2jax_ignore mathjax_ignore"><thead>{head}</thead>
<tbody>{body}</tbody></table></div><p class="occam-read"><span>{said}</span> {buttons}</p>""")


def button(label: str, choices: object) -> Html:
    """One that makes some choices."""
    return html(t'<button type="button" data-choices="{json.dumps(choices)}">{label}</button>')


def _marks(bench: Bench, table: Table) -> dict[tuple[str, str], list[int]]:
    """The rows that were not simply used, by their kind and their fate."""
    marks = defaultdict[tuple[str, str], list[int]](list)
    for number, why in table.left_out.items():
        marks["out", f"left out: {_REASONS[why]}"].append(number)
    if bench.result:
        for name, numbers in bench.result.rows.gaps.items():
            marks["out", f"dropped: no “{name}”"] = numbers
        marks["far", "used, but far from the rest"] = list(bench.result.far_rows)
    return marks


def _menu(field: Field) -> Html:
    options = (t"<option {flag('selected', o == field.value)}>{o}</option>" for o in field.options)
    return html(t'<select name="{field.name}" aria-label="{field.label}">{options}</select>')
