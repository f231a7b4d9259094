"""What the page can ask of Python. This module runs in the browser's worker."""

import json
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, lru_cache
from typing import Any

from occam.explorers import Explorer, explore, links
from occam.explorers.markup import controls_html

type Progress = Callable[[float], None]

# The site's Python never changes while a page is open, so look for each only once.
_explorer = cache(explore)


@lru_cache(maxsize=4)
def _edited(name: str, source: str) -> Explorer:
    from occam.publish.edited import explorer_of

    return explorer_of(source, name)


def _version(name: str, source: str | None) -> Explorer:
    return _explorer(name) if source is None else _edited(name, source)


def draw(
    name: str, positions: dict[str, int], points: Any = None, source: str | None = None
) -> dict[str, str]:
    """An explorer's figure and sentence, with each control at a position in its list.

    `points` are the reader's own data, and `source` their own code.
    """
    explorer = _version(name, source)
    settings = {key: explorer.controls[key].values[at] for key, at in positions.items()}
    explorer.set(**settings, **dict.fromkeys(explorer.draggable, points))
    if source is None:
        return explorer.drawn()
    from occam.publish.edited import naming_lines

    with naming_lines():
        return explorer.drawn()


def restore(name: str, link: str, source: str | None = None) -> dict[str, Any]:
    """The positions that a link asks for, and its points."""
    explorer = _version(name, source)
    settings = links.decode(explorer, link)
    points = [settings.pop(key, None) for key in explorer.draggable]
    positions = {key: explorer.controls[key].position(at, key) for key, at in settings.items()}
    return {"positions": positions, "points": points[0] if points else None}


def run(name: str, source: str) -> dict[str, str]:
    """The title and the controls of a reader's own version."""
    _edited.cache_clear()
    explorer = _edited(name, source)
    return {"title": explorer.title, "controls": controls_html(explorer)}


@cache
def _workbench() -> Any:
    from occam.analysis.workbench import Workbench  # Other pages should not wait for it.

    return Workbench()


def bench(request: dict[str, Any], progress: Progress, upload: Any) -> dict[str, str]:
    """The workbench's reply to a file, some text, an example, some choices or a download."""
    from occam.analysis.markup import respond

    return respond(_workbench(), request, upload.to_bytes() if upload else b"", progress)


ACTIONS: dict[str, Callable[..., Any]] = {each.__name__: each for each in (draw, restore, run)}


def answer(action: str, arguments: str, progress: Progress, upload: Any) -> str:
    """Carry out one request, from JSON to JSON."""
    request = json.loads(arguments)
    if action == "bench":
        return json.dumps(bench(request, progress, upload))
    if action not in ACTIONS:
        from occam.publish import classroom

        progress(0)  # The page starts its clock.
        request |= {"upload": upload.to_bytes()} if upload else {}
        return json.dumps(classroom.ACTIONS[action](**request))
    if request.get("source") is None:
        return json.dumps(ACTIONS[action](**request))
    progress(0)
    from occam.exercises.running import Printed

    with redirect_stdout(Printed()) as printed:
        try:
            reply = ACTIONS[action](**request)
        except ValueError as error:
            reply = {"error": str(error)}
    return json.dumps(reply | {"printed": printed.getvalue()})
