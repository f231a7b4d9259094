"""The pages that run a class."""

import os
from collections.abc import Iterator
from pathlib import Path

from occam import contents, course
from occam.classroom import gradebook_markup, markup
from occam.exercises import Model, Unmarked, catalogue

NAMES = "progress", "homework", "gradebook"


def page_html(name: str, here: Path) -> str:
    """One of the three, for the page whose source is here."""
    if name == "progress":
        return markup.progress_html(_chapters(here))
    if name == "homework":
        return markup.homework_html(catalogue.assignments())
    return gradebook_markup.page_html(catalogue.assignments())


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
