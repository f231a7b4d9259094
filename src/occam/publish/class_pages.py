"""The directives `{progress}`, `{homework}` and `{gradebook}`."""

import os
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from occam import contents, course
from occam.exercises import Model, Unmarked, catalogue, class_markup

NAMES = "progress", "homework", "gradebook"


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
        source = contents.source(page)
        if ids := [id for id in source.exercises if id in marked]:
            address = Path(os.path.relpath(page.with_suffix(".html"), here.parent)).as_posix()
            yield source.title or page.stem, address, ids
