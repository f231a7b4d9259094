"""A course's settings and pages, and what becomes of links to the pages that it leaves out."""

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import yaml

from occam import syntax
from occam.course import BOOK, Course, CourseError

_LINKS = (
    re.compile(r"(?<!!)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<to>[^)#?\s:]+)[^)\s:]*\)"),
    re.compile(r'<a href="(?P<to>[^"#?:]+)[^"]*">(?P<text>.*?)</a>'),
)
PAGES = ".ipynb", ".md"


@dataclass(frozen=True)
class Source:
    """The Markdown of a page or the text of a file, and its pieces of Python."""

    prose: str
    code: list[str]

    @property
    def title(self) -> str:
        """The first heading, or nothing."""
        return next(iter(re.findall(r"^# +(.*)", self.prose, re.M)), "")

    @property
    def explorers(self) -> list[str]:
        """The names of those that it uses."""
        return self._cards("explore", "explorer")

    @property
    def exercises(self) -> list[str]:
        """The ids of those that it shows."""
        return self._cards("exercise", "exercise")

    def _cards(self, function: str, directive: str) -> list[str]:
        called = [name for cell in syntax.first_arguments(function, self.code) for name in cell]
        placed = re.findall(rf"^[ >]*[`:~]{{3,}}\{{{directive}\}} +([\w-]+)", self.prose, re.M)
        return list(dict.fromkeys(called + placed))


def source(path: Path) -> Source:
    """Read a page, a file of Python or a style sheet."""
    if path.suffix == ".py":
        return Source("", [decode_source(path.read_bytes())])
    text = path.read_text("utf-8-sig", errors="replace")
    if path.suffix != ".ipynb":
        return Source(text, [])
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path.name} is not a notebook: {error}") from None
    prose = "\n".join(text for kind, text in cells if kind == "markdown")
    return Source(prose, [text for kind, text in cells if kind == "code"])


def settings(course: Course) -> dict[str, Any]:
    """`_config.yml`."""
    return _yaml(course, course.root / "_config.yml") or {}


def outline(course: Course) -> dict[str, Any]:
    """`_toc.yml`, without any part whose chapters have all been dropped."""
    path = course.root / "_toc.yml"
    toc = _yaml(course, path)
    if not isinstance(toc, dict) or "root" not in toc:
        raise course.mistake(path, None, "It needs a first page, such as `root: book/welcome`.")
    parts = toc.pop("parts", None) or []
    parts = [part for part in parts if not isinstance(part, dict) or any(_entries(part))]
    return toc | {"parts": parts} if parts else toc


def pages(course: Course) -> list[Path]:
    """The source of every page, in reading order."""
    found = []
    for entry in _entries(outline(course)):
        patterns = [entry] if entry.endswith(PAGES) else [entry + suffix for suffix in PAGES]
        matches = sorted(path for pattern in patterns for path in course.root.glob(pattern))
        if not matches:
            toc = course.root / "_toc.yml"
            line = toc.read_text("utf-8").partition(entry)[0].count("\n") + 1
            raise course.mistake(toc, line, f"There is no {entry}.ipynb or {entry}.md.")
        found += matches
    return found


def chapters(course: Course) -> list[Path]:
    """The pages that are notebooks."""
    return [path for path in pages(course) if path.suffix == ".ipynb"]


def linked(text: str, page: Path) -> list[Path]:
    """The files that a page's Markdown links to, or shows."""
    return [_target(link, page) for link in _LINKS[0].finditer(text.replace("![", "["))]


def without_dropped_links(text: str, page: Path, course: Course, kept: list[Path]) -> str:
    """Make plain text of each link to a page that is not kept. A mistyped link stays, and fails."""

    def shown(link: re.Match[str]) -> str:
        target = _target(link, page)
        if target.suffix not in (*PAGES, ".html") or not target.is_relative_to(course.root):
            return link[0]
        sources = [target.with_suffix(suffix) for suffix in PAGES]
        names = [source.relative_to(course.root) for source in sources]
        was_a_page = any((of.root / name).exists() for of in (course, BOOK) for name in names)
        return link["text"] if was_a_page and not set(sources) & set(kept) else link[0]

    for pattern in _LINKS:
        text = pattern.sub(shown, text)
    return text


def with_addresses(text: str, page: Path, address: Callable[[Path, str], str | None]) -> str:
    """Point each Markdown link at `address(file, anchor)`, unless that gives None."""

    def relinked(link: re.Match[str]) -> str:
        found = address(_target(link, page), link.string[link.end("to") : link.end() - 1])
        return f"[{link['text']}]({found})" if found else link[0]

    return _LINKS[0].sub(relinked, text)


def _yaml(course: Course, path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise course.mistake(path, line, f"{error.problem}.") from None


def _target(link: re.Match[str], page: Path) -> Path:
    return Path(os.path.normpath(page.parent / link["to"]))


def _entries(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from (str(node[key]) for key in ("root", "file", "glob") if key in node)
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _entries(child)
