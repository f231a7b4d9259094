"""The HTML of an explorer, complete with its first figure, for `explorer.ts` to bring to life."""

import json
from html import escape
from typing import TYPE_CHECKING

from occam.cards.markup import STATE_LINE, control_html
from occam.explorers import links

if TYPE_CHECKING:
    from occam.explorers.explorer import Explorer

_POINT_BUTTONS = {
    "next": "Next point",
    "add": "Add",
    "remove": "Remove",
    "clear": "Clear",
    "undo": "Undo",
}


def explorer_html(explorer: Explorer, listing: str | None = None) -> str:
    """An explorer at its current settings, which become the ones that Reset returns to.

    `listing` is its source, if that stands in a page and not among the course's files.
    """
    drawn, title = explorer.drawn(), escape(explorer.title)
    return f"""<div class="occam-card tex2jax_ignore" id="explorer-{explorer.name}" role="group"
 aria-label="Explorer: {title}" data-explorer="{explorer.name}" data-state="static"
 {"data-listing" if listing else ""}>
<div class="occam-head"><div class="occam-title">{title}</div>
<button type="button" data-action="edit" aria-expanded="false">Edit code</button>
<button type="button" data-action="link">Copy link</button>
<button type="button" data-action="full">Full screen</button>
<button type="button" data-action="reset">Reset</button></div>
<input class="occam-link" type="url" aria-label="Link to these settings" readonly hidden>
<p class="occam-feedback" role="status" hidden></p>
<div class="occam-inputs">{controls_html(explorer)}</div>
<div class="occam-figure">{drawn["figure"]}</div>
<p class="occam-sentence" role="status">{escape(drawn["sentence"])}</p>
{STATE_LINE}
<template>{_editor_html(listing or explorer.file.read_text("utf-8"))}</template>
{f"<noscript><pre>{escape(listing)}</pre></noscript>" if listing else ""}
</div>"""


def controls_html(explorer: Explorer) -> str:
    """The sliders and menus, and the buttons for any points."""
    listed = explorer.controls.items()
    controls = "".join(control_html(name, each, explorer.settings[name]) for name, each in listed)
    pieces = {name: [links.piece(name, value) for value in each.values] for name, each in listed}
    return f"""<form class="occam-controls" autocomplete="off"
 data-link="{escape(links.opening(explorer))}" data-pieces="{escape(json.dumps(pieces))}"
>{controls}</form>{points_html(explorer)}"""


def points_html(explorer: Explorer) -> str:
    """The bar that `points.ts` works, in either host, or nothing."""
    buttons = "".join(
        f'<button type="button" data-points-action="{action}">{text}</button>'
        for action, text in _POINT_BUTTONS.items()
    )
    for name, control in explorer.draggable.items():
        facts = {"name": name, "start": explorer.settings.get(name)} | vars(control)
        return f"""<div class="occam-points" role="group" aria-label="Edit the points" tabindex="-1"
 data-control="{escape(json.dumps(facts))}"><span>Drag a point in {escape(control.label)}, or tap
 to add one. Arrow keys move the ringed point.</span><div>{buttons}</div>
<span class="occam-unseen" aria-live="polite"></span></div>"""
    return ""


def _editor_html(source: str) -> str:
    return f"""<form class="occam-code"><div class="occam-actions">
<button type="submit">Run</button><button type="button" data-action="stop">Stop</button>
<button type="button" data-action="reset-code">Reset the code</button>
<span class="occam-keys">Ctrl+Enter runs. Escape, then Tab, leaves the editor.</span></div>
<p class="occam-feedback" role="status" hidden></p>
<occam-editor data-opens-at="@explorer("><textarea aria-label="Your code" rows="20"
 spellcheck="false">{escape(source)}</textarea></occam-editor></form>"""
