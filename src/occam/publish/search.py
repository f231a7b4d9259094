"""The site's search index: the words of each section, with its mathematics as plain text."""

import json
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from pylatexenc.latex2text import LatexNodes2Text
from sphinx import addnodes
from sphinx.application import Sphinx

from occam.files import write_whole

_LATEX = LatexNodes2Text()


def write_index(app: Sphinx, failure: Exception | None) -> None:
    """Write it as a script, which a page opened from disk may load too."""
    if failure or app.builder.format != "html":
        return
    sections = [
        {
            "address": f"{app.builder.get_target_uri(page)}#{section['ids'][0]}",
            "page": _text(app.env.titles[page]),
            "title": _text(section[0]),
            "chapter": str(app.env.doc2path(page)).endswith(".ipynb"),
            "glossary": Path(page).name == "glossary",
            "terms": [_text(bold) for bold in _own(section, nodes.strong)],
            "passages": [
                _text(each) for each in _own(section, nodes.paragraph, addnodes.desc_name)
            ],
        }
        for page in sorted(app.env.found_docs)
        for section in app.env.get_doctree(page).findall(nodes.section)
    ]
    index = json.dumps(sections, ensure_ascii=False)
    script = f'dispatchEvent(new CustomEvent("occam:sections", {{detail: {index}}}));'
    write_whole(Path(app.outdir) / "_static" / "occam" / "sections.js", script)


def _own(parent: nodes.Element, *kinds: type[nodes.Element]) -> Iterator[nodes.Element]:
    """The nodes of these kinds, leaving out the subsections'."""
    for child in parent.children:
        if isinstance(child, kinds):
            yield child
        elif isinstance(child, nodes.Element) and not isinstance(child, nodes.section):
            yield from _own(child, *kinds)


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return _LATEX.latex_to_text(f"${node.astext()}$")
    if isinstance(node, nodes.raw | nodes.system_message):
        return ""
    return "".join(map(_text, node.children)) if node.children else node.astext()
