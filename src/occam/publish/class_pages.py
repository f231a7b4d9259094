"""The directives `{progress}`, `{homework}` and `{gradebook}`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from occam import contents, course, execution
from occam.exercises import Model, Unmarked, catalogue, class_markup

NAMES = "progress", "homework", "gradebook"
_EXERCISE = re.compile(r"""\bexercise\(\s*["']([\w-]+)["']|^`{3,}\{exercise\} +([\w-]+)""", re.M)


class ClassDirective(SphinxDirective):
    """One of the three. Each needs a page to itself."""

    def run(self) -> list[nodes.Node]:
        if self.name == "progress":
            html = class_markup.progress_html(_chapters(Path(self.env.doc2path(self.env.docname))))
        elif self.name == "homework":
            html = class_markup.homework_html(catalogue.assignments())
        else:
            html = class_markup.gradebook_html(catalogue.assignments())
        return [nodes.raw("", html, format="html")]


def _chapters(here: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The title and address of each page with exercises that the site can mark, and their ids."""
    home = course.current()
    everything = [
        each for path in home.files("exercises") for each in catalogue.defined_in(home, path)
    ]
    marked = {each.id for each in everything if not isinstance(each, Model | Unmarked)}
    for page in contents.pages(home):
        if page.suffix == ".ipynb":
            text = "\n".join(cell.source for cell in execution.read(page).cells)
            ids = [found[0] for found in _EXERCISE.findall(text)]
        else:
            text = page.read_text("utf-8")
            ids = [found[1] for found in _EXERCISE.findall(text)]
        if ids := [id for id in dict.fromkeys(ids) if id in marked]:
            title = re.search(r"^# (.*)", text, re.M)
            address = Path(os.path.relpath(page.with_suffix(".html"), here.parent)).as_posix()
            yield title[1] if title else page.stem, address, ids
