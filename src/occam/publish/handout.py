"""Copies of the chapters for a class, derived from the book's notebooks."""

import hashlib
import json
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from occam import contents, execution, exercises
from occam.course import BOOK, CARRIED, Course, CourseError, current
from occam.exercises import Code, Unmarked
from occam.files import files_under, write_whole
from occam.publish import inspection

RECORD = ".occam-notebooks.json"  # Format 1: {"version": 1, "files": {name: SHA-256 as written}}.
_WORKED = "**Worked solution.**"
_CALL = re.compile(r"""\bexercise\((?P<quote>["'])(?P<id>[\w-]+)(?P=quote)(?P<rest>.*)\)""")


def write(folder: Path, *, solutions: bool) -> tuple[list[str], list[str]]:
    """Write the copy. Return the names written and the names of edited files that were kept."""
    course = current()
    if folder.resolve() in (course.root, course.root / "notebooks", course.root / "book"):
        raise CourseError(f"{folder} holds the course itself: choose another folder.")
    inspection.check(course)
    folder.mkdir(parents=True, exist_ok=True)
    known, written, kept = _read_record(folder), [], []
    for name, content in _contents(course, solutions).items():
        path, ours = folder / name, (_digest(content), known.get(name))
        if path.is_symlink() or (path.exists() and _digest(path.read_bytes()) not in ours):
            kept.append(name)
            continue
        write_whole(path, content)
        known[name] = _digest(content)
        write_whole(folder / RECORD, json.dumps({"version": 1, "files": known}, indent=1))
        written.append(name)
    return written, kept


def holds_solutions(path: Path) -> bool:
    """Whether a file is, or was made from, an instructor's copy."""
    return path.is_file() and _WORKED.encode() in path.read_bytes()


def _contents(course: Course, solutions: bool) -> dict[str, bytes]:
    """The chapters, the pages that they link to, and what they need to run, all in one folder."""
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
        texts[path.name] = nbformat.writes(notebook)
    return {name: text.encode() for name, text in texts.items()} | _needed(course)


def _needed(course: Course) -> dict[str, bytes]:
    """What the package lacks: another course's Python, and the data beside its chapters."""
    if course == BOOK:
        return {}
    beside = course.root / "notebooks"
    named = {f"{CARRIED}/{at.relative_to(course.root).as_posix()}": at for at in course.python()}
    named |= {
        path.relative_to(beside).as_posix(): path
        for path in files_under(beside)
        if path.suffix not in (".ipynb", ".md")
    }
    return {name: path.read_bytes() for name, path in named.items()}


def _for_students(notebook: NotebookNode) -> None:
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            cell.source = _CALL.sub(_without_solution, cell.source)


def _without_solution(call: re.Match[str]) -> str:
    rest = re.sub(r",\s*solution\s*=\s*\w+", "", call["rest"])
    return f'exercise("{call["id"]}"{rest}, solution=False)'


def _for_instructors(notebook: NotebookNode) -> None:
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "code" and (call := _CALL.search(cell.source)):
            question = exercises.find(call["id"])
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
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except OSError, ValueError, KeyError, TypeError:
        return {}
