"""A downloaded notebook works alone, and a published book has launch buttons."""

import os
import re
import subprocess
import sys
import zipfile

import nbformat
from bs4 import BeautifulSoup

from occam import contents
from occam.course import BOOK
from occam.publish import launching
from tests.browser import harness
from tests.browser.test_offline import OCCAM


def test_in_a_new_environment_with_only_jupyter(site, page, tmp_path):
    page.goto(site + "notebooks/01-is-this-coin-fair.html")
    page.get_by_role("button", name="Download this page").hover()
    with page.expect_download() as download:
        page.get_by_role("link", name=".ipynb").click()
    download.value.save_as(path := tmp_path / "class" / download.value.suggested_filename)

    python = tmp_path / "env" / "bin" / "python"
    bare = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "OCCAM", "JUPYTER"))}
    bare["PATH"] = f"{python.parent}{os.pathsep}{bare['PATH']}"
    for command in (
        [sys.executable, "-m", "venv", tmp_path / "env"],
        [python, "-m", "pip", "install", "--quiet", "nbclient", "ipykernel"],
        [python.with_name("jupyter-execute"), "--inplace", path],
    ):
        done = subprocess.run(command, cwd=path.parent, env=bare, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]

    def sentences(notebook):
        outputs = [
            out for cell in nbformat.read(notebook, 4).cells for out in cell.get("outputs", [])
        ]
        return [out.data["text/plain"] for out in outputs if "image/svg+xml" in out.get("data", {})]

    assert sentences(path) == sentences(BOOK.root / "notebooks" / path.name) != []
    assert site in path.read_text("utf-8")
    assert list(path.parent.glob(".occam-*/occam/_book/book/explorers/coin.py"))


def test_every_link_in_a_downloaded_notebook_is_on_the_site(site):
    anchors, links = {}, set()
    for page in harness.pages():
        anchors[page] = {"", *re.findall(r' id="(.*?)"', (harness.SITE / page).read_text("utf-8"))}
    for chapter in contents.chapters(BOOK):
        notebook = nbformat.read(harness.SITE / "_sources" / chapter.relative_to(BOOK.root), 4)
        prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        links |= set(re.findall(r"\]\(([^#)][^)]*)\)", prose))
    assert len(links) > 100
    for link in links:
        assert link.startswith("https://")
        if link.startswith(launching.UNKNOWN_SITE):
            page, _, anchor = link.removeprefix(launching.UNKNOWN_SITE).partition("#")
            assert anchor in anchors[page], link


def test_launch_buttons(site, tmp_path):
    assert "mybinder" not in (harness.SITE / "notebooks/03-occams-razor.html").read_text("utf-8")
    course = tmp_path / "course"
    subprocess.run([*OCCAM, "course", course], check=True, capture_output=True)
    (course / "_toc.yml").write_text("format: jb-book\nroot: notebooks/03-occams-razor\n")
    for name in "used.csv", "private.csv":
        (course / "notebooks" / name).write_text("1")
    chapter = nbformat.read(path := course / "notebooks/03-occams-razor.ipynb", 4)
    chapter.cells[2:] = [nbformat.v4.new_code_cell('open("used.csv").read()')]
    nbformat.write(chapter, path)
    with (course / "_config.yml").open("a") as config:
        config.write("launch_buttons:\n  jupyterhub_url: https://hub.example.org\n")
    published = {
        "OCCAM_SITE": "https://example.org/book",
        "OCCAM_REPOSITORY": "https://github.com/a/b",
    }
    subprocess.run([*OCCAM, "build", "out"], cwd=course, env=os.environ | published, check=True)
    html = (course / "out/notebooks/03-occams-razor.html").read_text("utf-8")
    menu = BeautifulSoup(html, "html.parser").select(".dropdown-launch-buttons a")
    binder, hub = (link["href"] for link in menu)
    assert binder.startswith("https://mybinder.org/v2/gh/a/b/launch?urlpath=lab/tree/notebooks/03")
    assert hub.startswith("https://hub.example.org/hub/user-redirect/git-pull?")
    notebook = (course / "out/_sources/notebooks/03-occams-razor.ipynb").read_text("utf-8")
    assert "https://example.org/book/" in notebook
    shipped = " ".join(zipfile.ZipFile(next(course.glob("out/*.whl"))).namelist())
    assert "used.csv" in shipped
    assert "private.csv" not in shipped
