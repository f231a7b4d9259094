"""The one table of what a page can ask. `browser/shared/actions.ts` gives the page its types."""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any, Literal

type Room = Literal["explorers", "workbench", "exercises", "gradebook"]

# A room is loaded when it is first asked, so that no page waits for another's.
ACTIONS: dict[Room, list[str]] = {
    "explorers": ["draw", "restore", "run"],
    "workbench": ["workbench"],
    "exercises": ["check", "variant", "identify", "homework", "save", "whose", "load"],
    "gradebook": [
        *("open_gradebook", "add_file", "outcome", "judge"),
        *("review", "marks", "open_sheet", "fill_sheet"),
    ],
}


@cache
def function_for(action: str) -> tuple[Callable[..., Any], set[str]]:
    """An action's function, and the names of its arguments."""
    (room,) = (room for room, actions in ACTIONS.items() if action in actions)
    function = getattr(import_module(f"occam.worker.{room}"), action)
    return function, set(signature(function).parameters)


def answer(action: str, arguments: str, progress: Callable[[float], None], upload: Any) -> str:
    """Carry out one request, from JSON to JSON. `upload` is a buffer of JavaScript's, or None."""
    (function, names), request = function_for(action), json.loads(arguments)
    if "upload" in names:
        request["upload"] = upload.to_bytes() if upload else b""
    if "progress" in names:
        request["progress"] = progress
    elif action != "draw" or "source" in request:
        progress(0)  # The page starts its clock. The book's own figures need none.
    return json.dumps(function(**request))
