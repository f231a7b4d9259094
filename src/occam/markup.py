"""HTML from template strings, in which text stays text unless it is already `Html`."""

from collections.abc import Iterable
from html import escape
from string.templatelib import Interpolation, Template, convert


class Html(str):
    """Markup that is safe to put in a page. Any operation on it gives plain text again."""


def html(content: object) -> Html:
    """A template's own words as markup, with each value escaped. A list of values is joined.

    Examples
    --------
    >>> items = [t"<li>{each}</li>" for each in ("a < b", Html("<b>c</b>"))]
    >>> html(t"<ul>{items}{None}</ul>")
    '<ul><li>a &lt; b</li><li><b>c</b></li></ul>'
    """
    match content:
        case Html():
            return content
        case str():
            return Html(escape(content))
        case Template():
            return Html(
                "".join(part if isinstance(part, str) else _value(part) for part in content)
            )
        case Iterable():
            return Html("".join(map(html, content)))
        case None:
            return Html()
    return html(str(content))


def flag(name: str, is_set: object) -> Html:
    """An attribute that has no value, such as `checked`, or nothing."""
    return Html(name if is_set else "")


def _value(part: Interpolation[object]) -> Html:
    value = convert(part.value, part.conversion)
    return html(format(value, part.format_spec) if part.format_spec else value)
