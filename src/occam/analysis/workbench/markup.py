"""The workbench's HTML, and its replies to `workbench.ts`. Both hosts use the two as they are."""

from typing import Any

from occam.analysis.report import Progress
from occam.analysis.workbench.form import READING, ROLE, Field
from occam.analysis.workbench.grid import button, grid_html
from occam.analysis.workbench.state import DOWNLOADS, EXAMPLES, Bench
from occam.cards.markup import STATE_LINE, control_html
from occam.figures.svg import figure_html
from occam.markup import Html, flag, html
from occam.results import html_table
from occam.tables.cells import MOST_BYTES


def respond(
    bench: Bench, request: dict[str, Any], upload: bytes, progress: Progress
) -> dict[str, str]:
    """Carry out a request, and return a download's text or else the parts to show."""
    bench.progress = progress
    if "download" in request:
        return {"download": bench.download(request["download"])} if bench.result else {}
    if "source" in request:
        bench.load(upload, request["source"])
    elif "text" in request:
        bench.load(upload.decode(), "Pasted cells")
    elif "example" in request:
        bench.load_example(request["example"])
    elif "choices" in request:
        # A menu may have been used while it still showed the previous table's columns.
        menus = {field.name: field.options for field in bench.fields if field.name not in READING}
        chosen = request["choices"]
        stale = {name for name in chosen if menus.get(name) and chosen[name] not in menus[name]}
        stale |= {name for name in chosen if name.startswith(ROLE) and name not in menus}
        bench.choose(**{name: value for name, value in chosen.items() if name not in stale})
    bench.progress = None
    return {**parts(bench)}


def parts(bench: Bench) -> dict[str, Html]:
    """The pieces that change, by the name of the element that holds each."""
    report, preview = bench.result, None if bench.grid is None else grid_html(bench, bench.grid)
    asked = (field for field in bench.fields if not field.name.startswith(ROLE))
    shown = {
        "preview": html(t"<p>{bench.source}</p>{preview}"),
        "reading": html(_field(field) for field in bench.fields if field.name in READING),
        "fields": html(_field(field) for field in asked if field.name not in READING),
    }
    if report is None:
        buttons = (
            button(f"{m[0].upper()}{m[1:]}", choices) for m, choices in bench.answers.items()
        )
        verdict = html(t"<p>{bench.problem_on_screen}</p>{buttons}")
        return shown | {"verdict": verdict, "details": Html()}
    tables = [
        _scrolling(html_table(*report.table()), "Results"),
        _scrolling(html_table(*report.estimates_table()), "Estimates"),
    ]
    details = html(t'{figure_html(report.panels)}<div class="occam-tables">{tables}</div>')
    return shown | {"verdict": report.sentences_html(), "details": details}


def workbench_html(bench: Bench) -> Html:
    """The workbench as it stands."""
    shown = parts(bench)
    examples = (t"<option>{name}</option>" for name in EXAMPLES)
    links = (
        t'<a href="#explorer-workbench" download="{name}">{label}</a>'
        for name, (label, _) in DOWNLOADS.items()
    )
    return html(t"""<div class="occam-card occam-workbench tex2jax_ignore" id="explorer-workbench"
 role="group" aria-label="Explorer: Your own data" data-explorer="workbench" data-state="static">
<div class="occam-title">Your own data</div>
<div class="occam-sources">
<label>Choose a file: CSV, TSV, text or xlsx
<input type="file" accept=".csv,.tsv,.txt,.dat,.xlsx" data-most-bytes="{MOST_BYTES}"></label>
<label>Or an example<select autocomplete="off"><option value="" hidden></option>{examples}</select>
</label>
<label>Or paste cells from a spreadsheet<textarea rows="2" spellcheck="false"></textarea></label>
</div>
<div data-part="preview">{shown["preview"]}</div>
<details><summary>How the table is read</summary>
<form class="occam-controls" autocomplete="off" data-part="reading">{shown["reading"]}</form>
</details>
<form class="occam-controls" autocomplete="off" data-part="fields">{shown["fields"]}</form>
<progress aria-label="Progress of the analysis" hidden></progress>
<div class="occam-sentence" role="status" data-part="verdict">{shown["verdict"]}</div>
<div class="occam-figure" data-part="details">{shown["details"]}</div>
<p class="occam-downloads" {flag("hidden", not bench.result)}>Download: {links}</p>
{STATE_LINE}</div>""")


def _field(field: Field) -> Html:
    return control_html(field.name, field.control, field.value)


def _scrolling(table: Html, label: str) -> Html:
    return html(
        t'<div class="occam-table" tabindex="0" role="group" aria-label="{label}">{table}</div>'
    )
