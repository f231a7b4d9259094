"""Bundle the TypeScript of `occam/browser`, with the npm packages that it pins.

A notebook must work without npm, so its widgets' bundles are kept in the package.
`python -m occam.publish.scripts` writes them afresh.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from occam.course import BOOK, PACKAGE, CourseError
from occam.files import files_under, fingerprint

SOURCE = PACKAGE / "browser"
MANIFEST = SOURCE / "package.json"
WIDGETS = "answer-form", "enlarge", "points", "workbench"
# The oldest browsers that have all that the scripts and the style sheets use.
OLDEST = "chrome120,firefox125,safari17.2"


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


def node_modules() -> Path:
    """The npm packages of package.json, installed on first use."""
    folder = BOOK.work / f"npm-{fingerprint([MANIFEST])}"
    with FileLock(BOOK.work / "npm.lock"):
        if not (folder / "complete").exists():
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(MANIFEST, folder / "package.json")
            install = [_npm(), "install", "--no-package-lock", "--ignore-scripts", "--no-audit"]
            run("Fetching the libraries with npm", install, folder)
            (folder / "complete").touch()
    return folder / "node_modules"


def bundle(entries: list[str], folder: Path, *options: str) -> None:
    """Write one script for each entry, such as "entries/page"."""
    node_version()
    program = node_modules() / "esbuild" / "bin" / "esbuild"
    files = [f"{Path(entry).name}={entry}.ts" for entry in entries]
    command = ["node", str(program), *files, "--bundle", f"--target={OLDEST}", "--charset=utf8"]
    run(
        "Bundling",
        [*command, f"--outdir={folder}", *options],
        SOURCE,
        NODE_PATH=str(node_modules()),
    )


def for_the_site() -> Path:
    """A folder of the site's scripts. They are no modules, which a page from disk cannot load."""
    folder = BOOK.work / f"scripts-{fingerprint([*files_under(SOURCE), Path(__file__)])}"
    with FileLock(BOOK.work / "scripts.lock"):
        if not folder.exists():
            draft = folder.with_suffix(".draft")
            entries = [f"entries/{name}" for name in ("head", "page", "search", "service-worker")]
            bundle(entries, draft, "--minify")
            bundle(["entries/worker"], draft, "--minify", "--format=esm")
            draft.rename(folder)
    return folder


def write_widgets(folder: Path = SOURCE / "built") -> None:
    """Bundle what notebooks need."""
    entries = [f"notebook/{name}" for name in WIDGETS]
    bundle(
        entries, folder, "--format=esm", "--banner:js=// Written by `make widgets`. Do not edit."
    )


def run(job: str, command: list[str], folder: Path, **variables: str) -> None:
    """Run a tool quietly, and show what it said if it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1"} | variables,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        print(done.stderr, file=sys.stderr)
        raise CourseError(f"{job} failed. Its own account of the cause is above.")


def _npm() -> str:
    node_version()
    return str(shutil.which("npm"))  # On Windows it is npm.cmd.


if __name__ == "__main__":
    write_widgets()
