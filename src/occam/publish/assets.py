"""Gather what the website serves besides its pages, so that it needs no other server."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from filelock import FileLock

from occam.course import BOOK, PACKAGE, Course, CourseError
from occam.files import files_under, fingerprint, write_whole
from occam.publish import published

STATIC = Path(__file__).parent / "static"
EDITOR = Path(__file__).parent / "editor.js"
MANIFEST = Path(__file__).parent / "package.json"
COMPILER = Path(__file__).parent / "bytecode.mjs"
# A file's address changes with its content, so a page can never get another release's file.
LIBRARIES = fingerprint(
    [MANIFEST, EDITOR, COMPILER, COMPILER.with_name("compiling.py"), Path(__file__)]
)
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


def node_version() -> str:
    """The version of Node.js, if it will do."""
    oldest = int(json.loads(MANIFEST.read_bytes())["engines"]["node"].removeprefix(">="))
    found = ""
    if shutil.which("node") and shutil.which("npm"):
        found = subprocess.check_output(["node", "-p", "process.versions.node"], text=True).strip()
    if int(found.partition(".")[0] or 0) < oldest:
        raise CourseError(
            f"Building the site needs Node.js {oldest} or later{found and f', not {found}'}: "
            "install it from https://nodejs.org. The notebooks run without it."
        )
    return found


def _npm() -> str:
    node_version()
    return str(shutil.which("npm"))  # On Windows it is npm.cmd.


def node_modules() -> Path:
    """The npm packages of package.json, installed on first use."""
    folder = BOOK.work / f"npm-{fingerprint([MANIFEST])}"
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(MANIFEST, folder / "package.json")
        _run(
            "Fetching the libraries with npm",
            [_npm(), "install", "--no-package-lock", "--ignore-scripts", "--no-audit"],
            folder,
        )
        (folder / "complete").touch()
    return folder / "node_modules"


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
        root = node_modules() / package
        for path in (match for pattern in patterns for match in root.glob(pattern)):
            copy = draft / target / path.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    shutil.copyfile(EDITOR, node_modules().parent / EDITOR.name)
    bundle = ["esbuild", EDITOR.name, "--bundle", "--minify", f"--outdir={draft / LIBRARIES}"]
    _run("Bundling the editor", [_npm(), "exec", "--no", "--", *bundle], node_modules().parent)
    browser = json.loads(MANIFEST.read_text("utf-8"))["browserPython"]
    for name, requirements in browser["bundles"].items():
        wheels = BOOK.work / "wheels" / fingerprint([], *requirements)
        wheels.mkdir(parents=True, exist_ok=True)
        platform = ["--platform", browser["platform"], "--python-version", browser["version"]]
        _run(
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
    node_version()
    with tempfile.TemporaryDirectory() as job:
        Path(job, "imports.json").write_text(json.dumps(imports), "utf-8")
        for path in archives:
            shutil.copy(path, job)
        command = ["node", str(COMPILER), str(node_modules() / "pyodide"), job]
        _run("Compiling Python for the browser", command, Path(job))
        for path in archives:
            write_whole(path, Path(job, path.name).read_bytes())


def _package() -> Path:
    """An archive of the package as bytecode. Every course shares it."""
    library = [
        path
        for path in files_under(PACKAGE)
        if path.suffix in (".py", ".csv") and not path.is_relative_to(PACKAGE / "mcmc")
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
    for path in *PACKAGE.glob("*/static/*"), _package():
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


def _run(job: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        print(done.stderr, file=sys.stderr)
        raise CourseError(f"{job} failed. Its own account of the cause is above.")
