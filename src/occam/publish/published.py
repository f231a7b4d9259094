"""The one list of what leaves a course: for the site, its wheel, downloads and class copies.

A file is on it only if `_toc.yml` or `_config.yml` asks for it, or a file that is already on it.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from occam import contents, syntax
from occam.course import BOOK, KITS, Course, CourseError
from occam.exercises import Assignment, Predict, catalogue
from occam.files import files_under

HOW_TO_ADD = "To add a file, list it in _config.yml, as `occam: {publish: [notebooks/mine.csv]}`."
_LISTABLE = "notebooks", "book/explorers", "book/exercises", "book/_static"
# An address in Markdown, HTML or a style sheet.
_ADDRESS = re.compile(
    r"""\]\(<([^>]+)>|(?:\]\(|url\(["']?|(?:src|href)=["']|\{(?:figure|image)\} +)([^"')\s#?]+)"""
)


@dataclass(frozen=True)
class Published:
    """The files that may leave a course."""

    course: Course
    pages: list[Path]
    files: frozenset[Path]  # All but the pages.
    cards: frozenset[str]  # The explorers and exercises that those define.

    @property
    def python(self) -> dict[str, Path]:
        """Explorers and exercises, with their helpers and data, by their place in the course."""
        kits = [self.course.root / "book" / kit for kit in KITS]
        return {self._name(at): at for at in sorted(self.files) if set(kits) & set(at.parents)}

    @property
    def data(self) -> dict[str, Path]:
        """What the chapters need beside them, by the names that they use."""
        named, others = dict[str, Path](), sorted(self.files - set(self.python.values()))
        for folder in _chapters_folders(self.pages):
            for path in (path for path in others if path.is_relative_to(folder)):
                rival = named.setdefault(path.relative_to(folder).as_posix(), path)
                if rival != path:
                    raise self.clash(path, rival)
        return named

    def clash(self, path: Path, rival: Path) -> CourseError:
        """Students get the chapters in one folder."""
        problem = f"{self._name(rival)} would take its place in a student's folder. Rename one."
        return self.course.mistake(path, None, problem)

    def announcement(self, included: Iterable[Path]) -> str:
        """Which of these are the teacher's own, and how to add another."""
        data, book = set(self.data.values()), self.course.root / "book"
        apart = {at for at in self.files - data if book not in at.parents and at.name != "LICENSE"}
        own = (
            at for at in set(included) if at in data or not (BOOK.root / self._name(at)).exists()
        )
        listed = "".join(f"\n  {name}" for name in sorted(map(self._name, own))) or " none."
        lacking = "".join(
            f"\nStudents' notebooks lack {self._name(path)}. If they need it, move it beside them."
            for path in sorted(apart)
        )
        return f"Your own files that are included:{listed}{lacking}\n{HOW_TO_ADD}"

    def _name(self, path: Path) -> str:
        return path.relative_to(self.course.root).as_posix()


def of(course: Course) -> Published:
    """Follow every name, from the pages and the settings on."""
    pages = contents.pages(course)
    names = _Names(course, _chapters_folders(pages))
    found, waiting = set[Path](), [*pages, *names.in_settings(), *names.homework]
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += names.inside(path, path in pages)
    defined = [*names.explorers.items(), *names.exercises.items()]
    cards = frozenset(name for name, path in defined if path in found)
    return Published(course, pages, frozenset(found - set(pages)), cards)


class _Names:
    """The files that a course's names stand for."""

    def __init__(self, course: Course, folders: list[Path]) -> None:
        self.course, self.folders = course, folders
        self.exercise_files = files = course.files("exercises")
        self.explorers = {path.stem: path for path in course.files("explorers")}
        self.exercises = {q.id: path for path in files for q in catalogue.defined_in(course, path)}
        self.homework = [path for path in files if catalogue.named_in(course, path, Assignment)]

    def in_settings(self) -> Iterator[Path]:
        root, settings = self.course.root, contents.settings(self.course)
        sphinx = (settings.get("sphinx") or {}).get("config") or {}
        looks = [settings.get("logo"), settings.get("html")]
        looks += [value for name, value in sphinx.items() if name.startswith("html_")]
        for folder in root, root / "book" / "_static":
            yield from self._existing(folder, ["LICENSE", *_strings(looks)])
        for pattern in _strings(settings.get("occam")):
            matches = root.glob(pattern) if pattern.startswith(_LISTABLE) else []
            files = [file for at in matches for file in ([at] if at.is_file() else files_under(at))]
            files = [Path(os.path.normpath(file)) for file in files]
            places = {root / place for place in _LISTABLE}
            if not files or not all(places & set(file.parents) for file in files):
                problem = f"{pattern} must name files in {', '.join(_LISTABLE)}."
                raise self.course.mistake(root / "_config.yml", None, problem)
            yield from files

    def inside(self, path: Path, is_page: bool) -> Iterator[Path]:
        if not (is_page or path.suffix in (".py", ".css")):
            return
        source = contents.source(path)
        # A chapter's helper runs in the chapter's folder. An explorer has no such folder.
        is_kit = path.is_relative_to(self.course.root / "book") and not is_page
        working = [] if is_kit else [path.parent] if is_page else self.folders
        for folder in {path.parent, *working}:
            yield from self._existing(folder, syntax.paths(*source.code))
        for _, dots, module in (each for code in source.code for each in syntax.imports(code)):
            parts = module.split(".")
            steps = ["/".join([".", *parts[:count]]) for count in range(len(parts) + 1)]
            files = [f"{step}{end}" for step in steps for end in (".py", "/__init__.py")]
            for folder in [path.parents[dots - 1]] if dots else working:
                yield from self._existing(folder, files)
        addresses = (unquote(whole or plain) for whole, plain in _ADDRESS.findall(source.prose))
        # A link to a page that `_toc.yml` leaves out becomes plain text.
        files = [name for name in addresses if not name.endswith(contents.PAGES)]
        yield from self._existing(path.parent, files)
        static = [name.partition("_static/")[2] for name in files]  # As the built site has it.
        yield from self._existing(self.course.root / "book" / "_static", static)

        explorers, exercises = source.explorers, source.exercises
        if path in self.exercise_files:
            explorers += [each.explorer for each in catalogue.named_in(self.course, path, Predict)]
            for assignment in catalogue.named_in(self.course, path, Assignment):
                exercises += assignment.exercises
        yield from (self.explorers[name] for name in explorers if name in self.explorers)
        yield from (self.exercises[id] for id in exercises if id in self.exercises)

    def _existing(self, folder: Path, names: Iterable[str]) -> Iterator[Path]:
        for name in names:
            if (folder / name).is_file():
                path = Path(os.path.normpath(folder / name))
                yield from [path] if path.is_relative_to(self.course.root) else []


def _chapters_folders(pages: list[Path]) -> list[Path]:
    return sorted({page.parent for page in pages if page.suffix == ".ipynb"})


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
