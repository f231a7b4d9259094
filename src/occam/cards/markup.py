"""The HTML of controls, and of text that has code in it."""

import json
import re
from typing import Any

from occam.cards.controls import Box, Control, Slider
from occam.markup import Html, flag, html

STATE_LINE = Html("""<p class="occam-state"><span role="status">The controls need JavaScript.</span>
<button type="button" data-action="retry" hidden>Try again</button></p>""")
FEEDBACK = Html('<div role="status"><p class="occam-feedback" hidden></p></div>')
_MOST_STOPS_FOR_A_FINGER = 40  # On a phone, a slider with more gets a button at each end.


def pieces(text: str) -> list[str]:
    """Plain text and `code` in turn, starting with plain text."""
    return re.split(r"`([^`\n]+)`", text)


def inline(text: str) -> Html:
    """Plain text, in which only `backticks` mean anything."""
    return html(
        t"<code>{piece}</code>" if at % 2 else piece for at, piece in enumerate(pieces(text))
    )


def control_html(name: str, control: Control, value: Any) -> Html:
    """A labelled slider, menu or box, set to this value."""
    if isinstance(control, Slider):
        return _slider(name, control, control.position(value, name))
    if isinstance(control, Box):
        field = t'<input type="text" name="{name}" value="{value}">'
    else:
        options = (
            t'<option value="{each!s}" {flag("selected", each == value)}>'
            t"{control.text(each)}</option>"
            for each in control.values
        )
        field = t'<select name="{name}">{options}</select>'
    return html(t"<label><span>{control.label}</span>{field}</label>")


def _slider(name: str, control: Slider, position: int) -> Html:
    texts = [control.text(value) for value in control.values]
    slider = t"""<label><span>{control.label}</span><b
 aria-hidden="true">{texts[position]}</b><input
 type="range" name="{name}" min="0" max="{len(texts) - 1}" value="{position}"
 aria-valuetext="{texts[position]}" data-texts="{json.dumps(texts)}"></label>"""
    if len(texts) <= _MOST_STOPS_FOR_A_FINGER:
        return html(slider)
    nudges = (
        t'<button type="button" data-step="{step}" aria-label="{control.label}: {word}"></button>'
        for step, word in ((-1, "less"), (1, "more"))
    )
    return html(t'<div class="occam-nudged">{slider}{nudges}</div>')
