"""Have MathJax typeset the formulas, from the site's own folder."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

# The TeX packages that MathJax would not fetch by itself when it meets their commands.
PACKAGES = ["cases", "centernot", "colortbl", "empheq", "gensymb", "mathtools", "upgreek"]


def configure(app: Sphinx, config: Config) -> None:
    """Keep a course's TeX settings, such as its macros. The files and the font are ours to name.

    Hidden MathML serves screen readers. MathJax's own speech would add a megabyte, and a worker
    that competes with Python's.
    """
    parts = ["input/tex", "output/chtml", "a11y/assistive-mml"]
    config.mathjax_path = "occam/mathjax/startup.js"
    # Sphinx 7 knows only the earlier version's name for this setting.
    config.mathjax3_config = {
        "loader": {
            "load": parts + [f"[tex]/{name}" for name in PACKAGES],
            "paths": {"fonts": "[mathjax]/fonts"},
        },
        "output": {"font": "mathjax-tex"},
        "tex": {"packages": {"[+]": PACKAGES}} | (config.mathjax3_config or {}).get("tex", {}),
    }


def spare_plain_pages(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Sphinx would load MathJax on every page, with mathematics or without."""
    if not (tree and tree.next_node(lambda node: isinstance(node, nodes.math | nodes.math_block))):
        scripts = context.get("script_files", [])
        scripts[:] = [each for each in scripts if "mathjax" not in str(each.filename)]
