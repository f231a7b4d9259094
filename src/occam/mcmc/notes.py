"""What stands under a comparison's tables."""

from collections.abc import Sequence
from textwrap import fill

from occam.markup import Html, html

WITHHELD = "withheld"
EVIDENCE_DECIMALS, ELPD_DECIMALS = 3, 1


def notes_text(verdict: str, cautions: Sequence[str]) -> str:
    """The verdict and each caution, as wrapped paragraphs."""
    return "\n\n".join(map(fill, [verdict, *(f"Caution: {text}" for text in cautions)]))


def notes_html(verdict: str, cautions: Sequence[str]) -> Html:
    """The same for a notebook."""
    notes = (t"<p><b>Caution.</b> {text}</p>" for text in cautions)
    return html(t'<div class="tex2jax_ignore mathjax_ignore"><p>{verdict}</p>{notes}</div>')
