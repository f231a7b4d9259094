"""An explorer's settings as the query of a link.

Format 1 is `v=1&explorer=NAME&CONTROL=VALUE&…`. It holds values and not positions, so a link
keeps its meaning if a later release gives a slider other stops. A reader's own points are
`CONTROL=X_Y~X_Y~…`, which a release that does not know them ignores.
"""

import math
from numbers import Real
from typing import Any
from urllib.parse import parse_qsl, urlencode

from occam.explorers.state import ExplorerState


def encode(explorer: ExplorerState) -> str:
    """What follows the page's address: the query, and the explorer's anchor."""
    pieces = "".join(piece(name, value) for name, value in explorer.settings.items())
    return f"{opening(explorer)}{pieces}#explorer-{explorer.name}"


def opening(explorer: ExplorerState) -> str:
    """The start of the query."""
    return f"?{urlencode({'v': 1, 'explorer': explorer.name})}"


def piece(name: str, value: Any) -> str:
    """One setting. The page holds each stop's piece, so that it can make links without Python."""
    if isinstance(value, tuple) and all(isinstance(pair, tuple) for pair in value):
        value = "~".join(f"{x!r}_{y!r}" for x, y in value)
    return f"&{urlencode({name: value})}"


def decode(explorer: ExplorerState, link: str) -> tuple[dict[str, Any], str]:
    """The valid settings in a link, and why its points are not among them, if it has such points.

    Numbers move to the nearest stop, and other nonsense is ignored.
    """
    given = dict(parse_qsl(link.partition("?")[2].partition("#")[0], keep_blank_values=True))
    if given.get("explorer") != explorer.name:
        return {}, ""
    settings, problem = dict[str, Any](), ""
    for name in explorer.draggable.keys() & given:
        pairs = [each.split("_") for each in given[name].split("~") if each]
        try:
            settings[name] = explorer.draggable[name].checked(pairs, "Its data")
        except ValueError as error:
            problem = f"These are not the link's points, but the book's. {error}"
    for name, control in explorer.controls.items():
        text = given.get(name, "")
        if text in (written := {str(value): value for value in control.values}):
            settings[name] = written[text]
        elif all(isinstance(value, Real) for value in control.values) and not math.isnan(
            number := _number(text)
        ):
            number = min(max(number, min(control.values)), max(control.values))
            settings[name] = min(control.values, key=lambda value: abs(value - number))
    return settings, problem


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
