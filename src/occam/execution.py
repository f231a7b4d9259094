"""Keep a chapter's outputs in step with its code.

A notebook records a fingerprint of its own code cells. nbval guards against a change in the
library. `python -m occam.execution` runs and saves the stale chapters, or else those it is given.
"""

import base64
import io
import os
import re
import signal
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from PIL import Image

from occam import contents, course, files
from occam.cards.display import UNATTENDED, WIDGET


def fingerprint(notebook: NotebookNode) -> str:
    """A hash of the notebook's code."""
    return files.fingerprint([], *(cell.source for cell in _code(notebook)))


def is_current(notebook: NotebookNode) -> bool:
    """Whether the stored outputs come from the code that is there now."""
    ran = all(cell.execution_count for cell in _code(notebook))
    return ran and notebook.metadata.get("occam", {}).get("fingerprint") == fingerprint(notebook)


def read(path: Path) -> NotebookNode:
    """A notebook, or an error that names it."""
    try:
        return nbformat.read(path, 4)
    except (ValueError, nbformat.ValidationError) as error:
        raise course.CourseError(f"{path.name} is not a notebook: {error}") from None


def save(notebook: NotebookNode, path: Path) -> None:
    """Write a notebook as Jupyter would."""
    files.write_whole(path, nbformat.writes(notebook) + "\n")


def execute(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook in place, in its own folder and with this Python, and keep no widget state."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=900,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(path.parent)}},
    )
    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        client.execute(env=os.environ | {UNATTENDED: "1"})
    except CellExecutionError as error:
        place = re.search(r"In\[(\d+)\], line (\d+)", re.sub(r"\x1b\[[\d;]*m", "", error.traceback))
        where = f", code cell {place[1]}, line {place[2]}" if place else ""
        raise course.CourseError(f"{path.name}{where}: {error.ename}: {error.evalue}") from None
    finally:
        signal.signal(signal.SIGTERM, on_terminate)  # nbclient leaves the default in its place.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            formats = output.get("data", {})
            formats.pop(WIDGET, None)
            if "image/png" in formats:
                formats["image/png"] = _with_palette(formats["image/png"])
    notebook.metadata.pop("widgets", None)
    notebook.metadata["occam"] = {"fingerprint": fingerprint(notebook)}


def with_current_outputs(path: Path) -> NotebookNode:
    """The notebook as stored if it is current, and otherwise as run. Runs are cached."""
    notebook, home = read(path), course.current()
    if is_current(notebook):
        return notebook
    key = files.fingerprint(home.python(), fingerprint(notebook))
    cached = home.work / "executed" / f"{path.stem}-{key}.ipynb"
    if not cached.exists():
        print(f"Running {path.stem}, whose stored outputs are out of date.", file=sys.stderr)
        execute(notebook, path)
        save(notebook, cached)
    run = read(cached)
    for cell, twin in zip(_code(notebook), _code(run), strict=True):
        cell.outputs, cell.execution_count = twin.outputs, twin.execution_count
    notebook.metadata.language_info = run.metadata.language_info
    return notebook


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def _with_palette(png: str) -> str:
    """The same figure in 256 colours, at a third of the size."""
    image, smaller = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


if __name__ == "__main__":
    for chapter in map(Path, sys.argv[1:] or contents.chapters(course.current())):
        stored = read(chapter)
        if sys.argv[1:] or not is_current(stored):
            print(f"Running {chapter.stem}.", file=sys.stderr)
            execute(stored, chapter)
            save(stored, chapter)
