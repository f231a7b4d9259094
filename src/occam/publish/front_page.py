"""Make a course look like its teacher's own: its title, and its list of chapters."""

import os
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from occam import contents, course

# Where a copy of this book still has this, its teacher has chosen nothing else.
OUR_TITLE = "Occam's Workbook"


def _title() -> str:
    return str(contents.settings(course.current()).get("title", OUR_TITLE))


def title_the_sidebar(app: Sphinx, config: Config) -> None:
    """Put the course's title under its logo."""
    logo = config.html_theme_options.setdefault("logo", {})
    if logo.get("text", OUR_TITLE) == OUR_TITLE:
        logo["text"] = _title()


def title_the_page(app: Sphinx, page: str, source: list[str]) -> None:
    """Make it the first page's heading too."""
    if page == app.config.root_doc:
        heading = "# " + re.sub(r"[\\`*_\[\]<>$&#]", r"\\\g<0>", _title())
        source[0] = re.sub(rf"^# {OUR_TITLE}$", lambda _: heading, source[0], count=1, flags=re.M)


class Chapters(SphinxDirective):
    """`{chapters}` lists the notebooks of `_toc.yml`. A line `FILE: TEXT` gives one a question."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        questions = dict(line.partition(": ")[::2] for line in self.content)
        here = Path(self.env.doc2path(self.env.docname)).parent
        rows = ["| Chapter | Its question |", "|---|---|"]
        for path in contents.chapters(course.current()):
            # MyST gives a link with no words the page's own title.
            address = Path(os.path.relpath(path, here)).as_posix()
            question = questions.get(path.stem, "").replace("|", r"\|")
            rows.append(f"| [](<{address}>) | {question} |")
        return self.parse_text_to_nodes("\n".join(rows))
