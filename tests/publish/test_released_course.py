"""A teacher's course outlives the release that started it.

The archive is what `occam course` wrote at that commit, less the pictures in its stored outputs.
"""

import ast
import os
import pkgutil
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from playwright.sync_api import expect

from occam.publish import site
from tests.browser import harness

ARCHIVE = Path(__file__).with_name("released") / "course-cacf70a.tar.xz"


@pytest.fixture
def course(tmp_path):
    shutil.unpack_archive(ARCHIVE, tmp_path / "course")
    return tmp_path / "course"


def occam_names(source):
    """Each dotted name that the code takes from the package."""
    tree, bound = ast.parse(TransformerManager().transform_cell(source)), {"occam": "occam"}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "occam":
            bound |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
    yield from bound.values()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            if first in bound and all(map(str.isidentifier, rest)):
                yield ".".join([bound[first], *rest])


def test_every_name_that_it_takes_from_the_package_is_still_there(course):
    sources = [path.read_text("utf-8") for path in course.glob("book/*/*.py")]
    for path in course.glob("notebooks/*.ipynb"):
        cells = nbformat.read(path, 4).cells
        sources.append("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    names = {name for source in sources for name in occam_names(source)}
    assert {"occam.explorers.Slider", "occam.mcmc.compare", "occam.data.load"} < names
    for name in names:
        pkgutil.resolve_name(name)


@pytest.mark.slow
def test_it_builds_with_its_formulas_and_sliders(course, tmp_path):
    harness.require_node()
    with (course / "book" / "welcome.md").open("a") as page:
        page.write("\n$a \\coloneqq \\cancel{b} + \\ce{H2O} + \\boldsymbol{\\theta}$\n")
    subprocess.run(
        [Path(sys.executable).with_name("occam"), "build", tmp_path / "site"],
        cwd=course,
        env=os.environ | {"PYTHONPATH": ""},
        check=True,
    )
    with site.server(tmp_path / "site", 0) as server, harness.chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page, failed = browser.new_page(service_workers="block"), []
        page.on("response", lambda reply: reply.status < 400 or failed.append(reply.url))
        page.on("requestfailed", lambda request: failed.append(request.url))
        for path in "book/welcome.html", "notebooks/01-is-this-coin-fair.html":
            page.goto(f"http://127.0.0.1:{server.server_port}/{path}", wait_until="networkidle")
            formulas = page.locator("article .math")
            assert formulas.count()
            expect(formulas.locator("mjx-container")).to_have_count(formulas.count())
            expect(page.locator('mjx-merror, mjx-mtext[style*="red"]')).to_have_count(0)
        root = harness.live_explorer(page, "coin")
        root.get_by_role("slider", name="Tosses").press("Home")
        root.get_by_role("slider", name="Heads").press("End")
        expect(root).to_contain_text(f"from 50% to {2**5 / (2**5 + 6):.0%}")
        assert not failed
        server.shutdown()
