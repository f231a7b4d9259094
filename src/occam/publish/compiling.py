"""Swap source for bytecode in some archives. The build runs this file in Pyodide, under Node.

Compiling takes longer than the rest of a page's start. But bytecode is larger than source, so of
the libraries only the modules that a page imports are compiled.
"""

import json
import marshal
import sys
import zipfile
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

JOB = Path("/job")
HEADER = MAGIC_NUMBER + bytes(12)  # With no source beside it, a file needs no date or size.


def compile_archive(path: Path, is_wanted: Callable[[str], bool], optimize: int) -> None:
    """Rewrite an archive in place. An `optimize` of 2 drops the docstrings."""
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            if name.endswith(".py") and is_wanted(name):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def module_of(name: str) -> str:
    """The module that a file defines."""
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def main() -> None:
    """Compile the package, or else what the modules listed in `imports.json` need."""
    if (JOB / "occam.zip").exists():
        compile_archive(
            JOB / "occam.zip", lambda name: True, 0
        )  # Dataclasses would make up their own docstrings, slowly.
        return
    with zipfile.ZipFile(JOB / "numpy.zip") as archive:
        archive.extractall("/libraries")
    sys.path.append("/libraries")
    for module in json.loads((JOB / "imports.json").read_text("utf-8")):
        import_module(module)
    for name in "numpy.zip", "python_stdlib.zip":
        compile_archive(JOB / name, lambda name: module_of(name) in sys.modules, 2)


if __name__ == "__main__":
    main()
