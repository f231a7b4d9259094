"""What a page can ask about an explorer. `source` is the reader's own version of it."""

from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, lru_cache
from typing import Any

from occam.explorers import Explorer, explore, links
from occam.explorers.markup import controls_html

type Reply = dict[str, Any]

# The site's Python never changes while a page is open, so look for each only once.
_explorer = cache(explore)


def draw(
    name: str, positions: dict[str, int], points: Any = None, source: str | None = None
) -> Reply:
    """The figure and sentence at these positions, and any points' piece of a link."""

    def drawn(explorer: Explorer) -> Reply:
        settings = {key: explorer.controls[key].values[at] for key, at in positions.items()}
        explorer.set(**settings, **dict.fromkeys(explorer.draggable, points))
        own = explorer.draggable.keys() & explorer.settings
        piece = "".join(links.piece(key, explorer.settings[key]) for key in own)
        return explorer.drawn() | {"piece": piece}

    return _ask(drawn, name, source)


def restore(name: str, link: str, source: str | None = None) -> Reply:
    """The positions that a link asks for, its points, and why they cannot be shown if so."""

    def restored(explorer: Explorer) -> Reply:
        settings, problem = links.decode(explorer, link)
        points = [settings.pop(key, None) for key in explorer.draggable]
        positions = {key: explorer.controls[key].position(at, key) for key, at in settings.items()}
        return {"positions": positions, "points": points[0] if points else None, "problem": problem}

    return _ask(restored, name, source)


def run(name: str, source: str) -> Reply:
    """The title and the controls of a reader's own version."""
    _edited.cache_clear()
    return _ask(lambda each: {"title": each.title, "controls": controls_html(each)}, name, source)


def _ask(question: Callable[[Explorer], Reply], name: str, source: str | None) -> Reply:
    if source is None:
        return question(_explorer(name))
    from occam.exercises.running import Printed
    from occam.worker.edited import naming_lines

    with redirect_stdout(Printed()) as printed:
        try:
            explorer = _edited(name, source)
            with naming_lines():
                reply = question(explorer)
        except ValueError as error:
            reply = {"error": str(error)}
    return reply | {"printed": printed.getvalue()}


@lru_cache(maxsize=4)
def _edited(name: str, source: str) -> Explorer:
    from occam.worker.edited import explorer_of

    return explorer_of(source, name)
