"""Estimates and notes, as a comparison shows them."""

from collections.abc import Sequence
from html import escape
from textwrap import fill

from occam.figures import words

WITHHELD = "withheld"


def with_error(value: float | None, error: float | None) -> str:
    """An estimate and its Monte Carlo error, which is never rounded to nothing.

    Examples
    --------
    >>> with_error(-340.9471, 0.0002), with_error(0, 0), with_error(None, None)
    ('−340.947 ± 0.001', '0', 'withheld')
    """
    if value is None or error is None:
        return WITHHELD
    if not error:
        return words.signed(value, 3) if value else "0"
    return f"{words.signed(value, 3)} ± {max(error, 0.001):.3f}"


def chance(probability: float | None, error: float | None) -> str:
    """A probability, with its Monte Carlo error if that is large enough to show.

    Examples
    --------
    >>> chance(0.623, 0.004), chance(1e-9, 1e-12)
    ('62.3% ± 0.4%', '<0.1%')
    """
    if probability is None or error is None:
        return WITHHELD
    return f"{probability:.1%} ± {error:.1%}" if error >= 0.0005 else words.percent(probability)


def notes_text(verdict: str, cautions: Sequence[str]) -> str:
    """The verdict and each caution, as wrapped paragraphs."""
    return "\n\n".join(map(fill, [verdict, *(f"Caution: {text}" for text in cautions)]))


def notes_html(verdict: str, cautions: Sequence[str]) -> str:
    """The same for a notebook. Models' names stay text."""
    notes = "".join(f"<p><b>Caution.</b> {escape(text)}</p>" for text in cautions)
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(verdict)}</p>{notes}</div>'
