"""Copies of the chapters for a class, derived from the book's notebooks."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from occam import contents, execution, exercises, syntax
from occam.course import BOOK, CARRIED, CourseError, current
from occam.exercises import Code, Unmarked
from occam.files import write_whole
from occam.publish import inspection
from occam.publish.published import Published

RECORD = ".occam-notebooks.json"  # Format 1: {"version": 1, "files": {name: SHA-256 as written}}.
_WORKED = "**Worked solution.**"


@dataclass
class Outcome:
    """What became of a folder. Its files are given by name."""

    announcement: str
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # Edited, and so not replaced.
    removed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # Edited, and no longer part of the course.


def write(folder: Path, *, solutions: bool) -> Outcome:
    """Bring the copy into line with the course, but for any file that has been edited."""
    course = current()
    if folder.resolve() in (course.root, course.root / "notebooks", course.root / "book"):
        raise CourseError(f"{folder} holds the course itself: choose another folder.")
    files = inspection.check(course)
    folder.mkdir(parents=True, exist_ok=True)
    needed = dict(files.data)
    if course != BOOK:  # Otherwise the package has it.
        needed |= {f"{CARRIED}/{name}": path for name, path in files.python.items()}
    wanted = _pages(files, solutions) | {name: path.read_bytes() for name, path in needed.items()}
    known = _read_record(folder)
    done = Outcome(files.announcement([*contents.chapters(course), *needed.values()]))
    for name in [*wanted, *(known.keys() - wanted)]:
        path = folder / name
        ours = known.get(name), _digest(wanted[name]) if name in wanted else None
        if path.is_symlink() or (path.exists() and _digest(path.read_bytes()) not in ours):
            (done.kept if name in wanted else done.left).append(name)
            continue
        if name in wanted:
            write_whole(path, wanted[name])
            known[name] = _digest(wanted[name])
            done.written.append(name)
        else:
            done.removed += [name] if path.exists() else []
            path.unlink(missing_ok=True)
            del known[name]
        write_whole(folder / RECORD, json.dumps({"version": 1, "files": known}, indent=1))
    return done


def with_solutions(folder: Path) -> list[str]:
    """The notebooks that come from an instructor's copy, Jupyter's hidden backups among them."""
    paths = (path for path in sorted(folder.rglob("*.ipynb")) if path.is_file())
    return [
        at.relative_to(folder).as_posix() for at in paths if _WORKED.encode() in at.read_bytes()
    ]


def _pages(files: Published, solutions: bool) -> dict[str, bytes]:
    """The chapters and what they link to in `book`, all in one folder."""
    course = files.course
    read = execution.with_current_outputs if solutions else execution.read
    notebooks = {path: read(path) for path in contents.chapters(course)}
    prose = [
        (path, cell)
        for path, notebook in notebooks.items()
        for cell in notebook.cells
        if cell.cell_type == "markdown"
    ]
    linked = {target for path, cell in prose for target in contents.linked(cell.source, path)}
    pages = [path for path in contents.pages(course) if path in linked and path not in notebooks]

    def relinked(text: str, page: Path) -> str:
        text = contents.without_dropped_links(text, page, course, [*notebooks, *pages])
        return re.sub(r"\]\(\.\./(?:book|notebooks)/", "](", text)

    texts = {page.name: relinked(page.read_text("utf-8"), page) for page in pages}
    for path, cell in prose:
        cell.source = relinked(cell.source, path)
    for path, notebook in notebooks.items():
        (_for_instructors if solutions else _for_students)(notebook)
        notebook.metadata.pop("occam", None)
        if path.name in texts:
            raise files.clash(path, next(other for other in notebooks if other.name == path.name))
        texts[path.name] = nbformat.writes(notebook)
    book = course.root / "book"
    pictures = (path for path in linked & files.files if path.is_relative_to(book))
    copied = {path.relative_to(book).as_posix(): path.read_bytes() for path in pictures}
    return copied | {name: text.encode() for name, text in texts.items()}


def _for_students(notebook: NotebookNode) -> None:
    notebook.metadata.pop("widgets", None)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, calls in zip(cells, syntax.calls("exercise", [c.source for c in cells]), strict=True):
        cell.outputs, cell.execution_count = [], None
        for call in reversed(calls):
            cell.source = syntax.with_keyword(cell.source, call, "solution", "False")


def _for_instructors(notebook: NotebookNode) -> None:
    code = [cell.source if cell.cell_type == "code" else "" for cell in notebook.cells]
    cells, unsolved = [], set(exercises.ids())
    for cell, ids in zip(notebook.cells, syntax.first_arguments("exercise", code), strict=True):
        cells.append(cell)
        for question in (exercises.find(id) for id in ids if id in unsolved):
            unsolved.remove(question.id)
            if isinstance(question, Code):
                cell.source = cell.source.replace(question.starter, question.code)
            worked = f"{_WORKED} {question.solution}".replace("\n", "\n\n")
            if isinstance(question, Unmarked) and question.code:
                worked += f"\n\n```python\n{question.code}\n```"
            cells.append(nbformat.v4.new_markdown_cell(worked, id=f"solution-{question.id}"))
    notebook.cells = cells


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, every file that differs counts as the student's work."""
    try:
        listed = dict(json.loads((folder / RECORD).read_bytes())["files"])
        inside = folder.resolve()  # Files may be deleted on the record's word.
        return {
            name: listed[name] for name in listed if inside in (folder / name).resolve().parents
        }
    except OSError, ValueError, KeyError, TypeError:
        return {}
