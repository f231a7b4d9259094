"""Notebooks that work alone once downloaded, and the wheel that they install."""

import base64
import hashlib
import io
import re
import zipfile
from pathlib import Path
from pprint import pformat

import nbformat
from sphinx.application import Sphinx

from occam import contents, course, execution
from occam.files import files_under, write_whole
from occam.publish import launching, published, requirements

# The name has no real version, so that a notebook downloaded last term still finds it.
WHEEL = "occam_workbook-0-py3-none-any.whl"
ONLY_TO_PUBLISH = {
    "jupyter-book",
    "jupyterlab",
    "pip",
    "pylatexenc",
    "sphinx-book-theme",
}
ONLY_TO_SAMPLE = {"arviz", "h5netcdf", "numba", "nutpie", "pymc", "watermark"}
_SAMPLES = re.compile(r"\b(pymc|arviz|mcmc|watermark)\b")

FIRST_CELL = """\
# Run this cell first. It installs what this notebook lacks.
import importlib.util
import subprocess
import sys
from pathlib import Path

site = "{site}"
needs = {needs}
home = Path(".occam-book").resolve()  # The book's own package goes here, and nowhere else.
if site.endswith(".invalid/"):
    raise RuntimeError("Set `site` to the book's address, or use its download button.")
if sys.version_info < {python}:
    raise RuntimeError("This notebook needs Python {python_text} or later.")

had_widgets = importlib.util.find_spec("anywidget")
pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
done = subprocess.run(pip + needs, capture_output=True, text=True)
if done.returncode:
    raise RuntimeError("pip failed: " + done.stderr)
# Fetched each time, to bring any new homework. With no network, the last copy serves.
fetch = ["--upgrade", "--no-deps", "--no-cache-dir", "--retries=0", "--target", home]
wheel = site + "{wheel}"
done = subprocess.run([*pip, *fetch, wheel], capture_output=True, text=True)
if not (home / "occam").is_dir():
    raise RuntimeError("The book's package did not arrive: " + done.stderr)
importlib.invalidate_caches()
sys.path.insert(0, str(home))
{data}if not had_widgets:
    print("Installed. Save this notebook and reload the page, so that sliders can show.")"""
COPY_DATA = """\
beside = home / "occam" / "_book" / "notebooks"
for source in beside.rglob("*"):
    copy = source.relative_to(beside)
    if source.is_file() and not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(source.read_bytes())
"""


def write(app: Sphinx, failure: Exception | None) -> None:
    """Replace the site's copy of each notebook, and write what it needs."""
    if failure or app.builder.format != "html":
        return
    home, site = course.current(), Path(app.outdir)
    files = published.of(home)
    write_whole(site / WHEEL, _wheel(files))
    for path in contents.chapters(home):
        notebook = _alone(app, home, path, bool(files.data))
        execution.save(notebook, site / "_sources" / path.relative_to(home.root))
    # For Binder, which builds its machine from these.
    write_whole(site / "_sources" / "requirements.txt", "\n".join(_needs(samples=True)) + "\n")
    write_whole(site / "_sources" / "runtime.txt", f"python-{requirements.PYTHON_TEXT}\n")


def _alone(app: Sphinx, home: course.Course, path: Path, has_data: bool) -> nbformat.NotebookNode:
    notebook, site = execution.with_current_outputs(path), launching.site_address(home)
    pages = contents.pages(home)

    def address(target: Path, anchor: str) -> str | None:
        if target not in pages:
            return None
        page = target.relative_to(home.root).with_suffix("").as_posix()
        # The site spells some headings' anchors differently from Markdown.
        heading = app.env.metadata[page].get("myst_slugs", {}).get(anchor[1:])
        return f"{site}{page}.html{f'#{heading[1]}' if heading else anchor}"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = contents.without_dropped_links(cell.source, path, home, pages)
            cell.source = contents.with_addresses(text, path, address)
    samples = any(_SAMPLES.search(c.source) for c in notebook.cells if c.cell_type == "code")
    source = FIRST_CELL.format(
        site=site,
        needs=pformat(_needs(samples), width=80, compact=True).replace("\n", "\n" + " " * 8),
        python=requirements.PYTHON,
        python_text=requirements.PYTHON_TEXT,
        wheel=WHEEL,
        data=COPY_DATA if has_data else "",
    )
    at = next((k for k, cell in enumerate(notebook.cells) if cell.cell_type == "code"), 0)
    notebook.cells.insert(at, nbformat.v4.new_code_cell(source, id="occam-install"))
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # Cells have ids from then on.
    notebook.metadata.pop("occam", None)
    return nbformat.validator.normalize(notebook)[1]


def _needs(samples: bool) -> list[str]:
    unneeded = ONLY_TO_PUBLISH if samples else ONLY_TO_PUBLISH | ONLY_TO_SAMPLE
    return [str(each) for each in requirements.listed() if each.name not in unneeded]


def _wheel(own: published.Published) -> bytes:
    """The package as it is installed here, with this course in the place of the book."""
    named = {
        at.relative_to(course.PACKAGE.parent).as_posix(): at for at in files_under(course.PACKAGE)
    }
    named |= {f"occam/_book/{name}": at for name, at in own.python.items()}
    named |= {f"occam/_book/notebooks/{name}": at for name, at in own.data.items()}
    named |= {f"occam/_book/{at.name}": at for at in own.course.root.glob("LICENSE")}
    files = {name: path.read_bytes() for name, path in named.items()}
    info = "occam_workbook-0.dist-info"
    lines = [
        "Metadata-Version: 2.1",
        "Name: occam-workbook",
        "Version: 0",
        f"Requires-Python: >={requirements.PYTHON_TEXT}",
    ]
    lines += [f"Requires-Dist: {each}" for each in _needs(samples=True)]
    files[f"{info}/METADATA"] = "\n".join(lines).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f'"{name}",sha256={_checksum(each)},{len(each)}' for name, each in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,"]).encode()
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
