"""Gather what the website serves besides its pages, so that it needs no other server."""

import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from filelock import FileLock

from occam.course import BOOK, PACKAGE, Course
from occam.files import files_under, fingerprint, write_whole
from occam.publish import published, scripts
from occam.publish.scripts import MANIFEST, SOURCE

EDITOR, COMPILER = (SOURCE / "entries" / name for name in ("editor.ts", "bytecode.ts"))
COMPILING = Path(__file__).with_name("compiling.py")
# A file's address changes with its content, so a page can never get another release's file.
LIBRARIES = fingerprint([MANIFEST, EDITOR, COMPILER, COMPILING, Path(__file__)])
# What a reader would wait for in vain: tests, stubs, headers and tools for other languages.
UNNEEDED = re.compile(
    r"/tests/|_tests\.|^numpy/(f2py|_pyinstaller|.*_examples)/|(\.(pyi|h|a|pxd)|/|RECORD)$"
)
FROM_NPM = {
    f"{LIBRARIES}/pyodide": (
        "pyodide",
        ["pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json"],
    ),
    "mathjax": (
        "mathjax",
        ["startup.js", "core.js", "input/tex.js", "input/tex/*/*", "output/chtml.js", "a11y/assi*"],
    ),
    "mathjax/fonts": (
        "@mathjax",
        [f"*-{font}-*/{part}" for font in ("tex", "mhchem") for part in ("chtml.js", "chtml/*/*")],
    ),
    "fonts/inter": (
        "@fontsource-variable/inter/files",
        ["inter-latin-wght-normal.woff2", "inter-greek-wght-normal.woff2"],
    ),
    "fonts/serif": (
        "@fontsource-variable/source-serif-4/files",
        ["*-latin-wght-*.woff2", "*-greek-wght-*.woff2"],
    ),
}


def libraries() -> Path:
    """A folder of Pyodide, NumPy, MathJax, editor and fonts, laid out as the site serves them."""
    folder = BOOK.work / f"libraries-{LIBRARIES}"
    with FileLock(BOOK.work / "libraries.lock"):  # Every course shares them.
        return folder if folder.exists() else _fetch(folder)


def version(course: Course) -> str:
    """The name of the site's folder of scripts and Python, which changes whenever they do."""
    return fingerprint([*files_under(PACKAGE), *published.of(course).python.values()])


def _fetch(folder: Path) -> Path:
    print("Fetching the site's libraries, once.", file=sys.stderr)
    draft = folder.with_suffix(".draft")
    for target, (package, patterns) in FROM_NPM.items():
        root = scripts.node_modules() / package
        for path in (match for pattern in patterns for match in root.glob(pattern)):
            copy = draft / target / path.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    scripts.bundle(["entries/editor"], draft / LIBRARIES, "--minify")
    browser = json.loads(MANIFEST.read_text("utf-8"))["browserPython"]
    for name, requirements in browser["bundles"].items():
        wheels = BOOK.work / "wheels" / fingerprint([], *requirements)
        wheels.mkdir(parents=True, exist_ok=True)
        platform = ["--platform", browser["platform"], "--python-version", browser["version"]]
        scripts.run(
            "Fetching wheels with pip",
            [sys.executable, "-m", "pip", "download", "--no-deps", *platform, *requirements],
            wheels,
        )
        _zip(
            draft / LIBRARIES / f"{name}.zip",
            (entry for wheel in wheels.glob("*.whl") for entry in _needed(wheel)),
        )
    archives = [draft / LIBRARIES / name for name in ("numpy.zip", "pyodide/python_stdlib.zip")]
    _compile(archives, browser["imports"])
    return draft.rename(folder)


def _compile(archives: list[Path], imports: list[str]) -> None:
    scripts.node_version()
    with tempfile.TemporaryDirectory() as job:
        Path(job, "imports.json").write_text(json.dumps(imports), "utf-8")
        for path in archives:
            shutil.copy(path, job)
        command = [
            "node",
            *map(str, [COMPILER, scripts.node_modules() / "pyodide", COMPILING, job]),
        ]
        scripts.run("Compiling Python for the browser", command, Path(job))
        for path in archives:
            write_whole(path, Path(job, path.name).read_bytes())


def _package() -> Path:
    """An archive of the package as bytecode. Every course shares it."""
    library = [
        path
        for path in files_under(PACKAGE)
        if path.suffix in (".py", ".csv") and path.parent.name not in ("mcmc", "publish")
    ]
    archive = BOOK.work / f"package-{fingerprint(library, LIBRARIES)}" / "occam.zip"
    with FileLock(BOOK.work / "libraries.lock"):
        if not archive.exists():
            draft = BOOK.work / "occam.zip"
            names = [path.relative_to(PACKAGE.parent).as_posix() for path in library]
            _zip(draft, zip(names, map(Path.read_bytes, library), strict=True))
            _compile([draft], [])
            write_whole(archive, draft.read_bytes())
    return archive


def install(folder: Path, course: Course) -> None:
    """Put the libraries, the scripts, the package and the course's Python into the site."""
    shutil.copytree(libraries(), folder, dirs_exist_ok=True)
    own = folder / version(course)
    own.mkdir(exist_ok=True)
    bundles = (scripts.for_the_site() / f"{name}.js" for name in ("page", "search", "worker"))
    for path in *PACKAGE.glob("cards/static/*"), *bundles, _package():
        shutil.copyfile(path, own / path.name)
    # In the browser, the course takes the place that this book has in a wheel.
    python = published.of(course).python
    entries = ((f"occam/_book/{name}", path.read_bytes()) for name, path in python.items())
    _zip(own / "occam.zip", entries, "a")


def _needed(wheel: Path) -> Iterable[tuple[str, bytes]]:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if not UNNEEDED.search(name):
                yield name, archive.read(name)


def _zip(path: Path, entries: Iterable[tuple[str, bytes]], mode: Literal["w", "a"] = "w") -> None:
    with zipfile.ZipFile(path, mode) as archive:
        for name, content in entries:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
