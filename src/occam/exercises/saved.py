"""Answers given in a notebook, kept in a folder beside the notebook.

Format 2: `.occam-answers/NAME.json` holds {"version": 2, "key", "answer": text or [texts],
"checked", "seed", "time", "correct", "solved", "cell"}. NAME is the exercise's id, or for homework
a hash of the key. "cell" is the answer last taken from a cell.
Format 1 had only the answer and "checked".
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from occam.cards.display import UNATTENDED
from occam.files import fingerprint, write_whole

FOLDER = ".occam-answers"
_STARTED_IN = Path.cwd()


def folder() -> Path | None:
    """Where answers are kept, or None outside a reader's notebook."""
    if "ipykernel" not in sys.modules or os.environ.get(UNATTENDED):
        return None
    return (_STARTED_IN / os.environ.get("JPY_SESSION_NAME", "notebook")).parent / FOLDER


def load(key: str) -> dict[str, Any]:
    """The saved record. A damaged one counts as none."""
    place = folder()
    return _read(place / _name(key)) if place else {}


def load_all() -> dict[str, dict[str, Any]]:
    """Every record, by key."""
    place = folder()
    records = {path.stem: _read(path) for path in (place.glob("*.json") if place else [])}
    return {str(record.get("key", stem)): record for stem, record in records.items() if record}


def save(key: str, **record: Any) -> None:
    """Keep an answer. One file for each, so that two notebooks cannot undo each other."""
    if place := folder():
        content = load(key) | {"version": 2, "key": key, "time": time.time()} | record
        write_whole(place / _name(key), json.dumps(content))


def _name(key: str) -> str:
    return f"{fingerprint([], key) if '/' in key else key}.json"


def _read(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
        known = {"answer": record["answer"], "checked": bool(record["checked"])}
        known |= {"solved": True} if record.get("correct") else {}  # Formats 1 and 2 may lack it.
        return {"time": path.stat().st_mtime} | record | known
    except OSError, ValueError, KeyError, TypeError:
        return {}
