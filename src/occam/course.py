"""A course: a folder of chapters and pages, with its own explorers and exercises.

This book is one, and is loaded as any other is. It is used when no other course is near.
"""

import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Literal

from occam.files import files_under, fingerprint

type Kit = Literal["explorers", "exercises"]

KITS: tuple[Kit, ...] = "explorers", "exercises"
CHOSEN = "OCCAM_COURSE"  # The environment variable that overrules the search.
CARRIED = ".occam-course"  # The folder in which a class copy carries its course's Python.
NAME = re.compile(r"\w[\w-]*", re.ASCII)  # Of explorers and exercises, for use in links.
IN_THE_BROWSER = {*sys.stdlib_module_names, "numpy", "occam"}  # What a page can import.
PACKAGE = Path(__file__).parent
_EXTENSION = "occam.publish.extension"


class CourseError(ValueError):
    """Something that the user can mend. The message says where and how, in one line."""


@dataclass(frozen=True)
class Course:
    """The folder that holds `_config.yml`, `_toc.yml`, `book` and `notebooks`."""

    root: Path

    @property
    def work(self) -> Path:
        """The folder for the build's working files."""
        if not self.root.is_relative_to(PACKAGE):
            return self.root / "_build"
        from platformdirs import user_cache_path

        return user_cache_path("occam-workbook")

    @property
    def port_file(self) -> Path:
        """Where `occam serve` notes the port that it found."""
        return self.work / "port"

    def files(self, kit: Kit) -> list[Path]:
        """The files that define explorers or exercises. Those starting with "_" only help."""
        return sorted((self.root / "book" / kit).glob("[!_.]*.py"))

    def python(self) -> list[Path]:
        """All that is beside its explorers and exercises, private or not: to notice a change."""
        return [path for kit in KITS for path in files_under(self.root / "book" / kit)]

    def load(self, path: Path) -> ModuleType:
        """Import one of those files, afresh if any beside it has changed."""
        stamps = (f"{each} {each.stat().st_mtime_ns}" for each in sorted(path.parent.glob("*.py")))
        package = f"_occam_course_{fingerprint([], *stamps)}"
        if package not in sys.modules:
            spec = ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(self.root / "book")]
            sys.modules[package] = module_from_spec(spec)
            sys.path_importer_cache.pop(str(path.parent), None)  # It may not list a new file.
            sys.path_importer_cache.pop(str(path.parent.parent), None)
        if not NAME.fullmatch(path.stem):
            raise self.mistake(path, None, "Name it with letters, digits, “_” and “-” only.")
        with self.blaming(path):
            return import_module(f"{package}.{path.parent.name}.{path.stem}")

    def mistake(self, path: Path, line: int | None, problem: str) -> CourseError:
        """An error that starts with the file's name, and the line if there is one."""
        where = path.relative_to(self.root).as_posix()
        return CourseError(f"{where}, line {line}: {problem}" if line else f"{where}: {problem}")

    @contextmanager
    def blaming(self, path: Path, line: int | None = None) -> Iterator[None]:
        """Report an error at the last of the course's lines that it passed, or at this one."""
        try:
            yield
        except CourseError:
            raise
        except Exception as error:
            places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
            problem = str(error)
            if isinstance(error, SyntaxError):
                places, problem = [*places, (error.filename or "", error.lineno)], error.msg
            for name, number in places:
                if any(Path(name).is_relative_to(self.root / "book" / kit) for kit in KITS):
                    path, line = Path(name), number
            raise self.mistake(path, line, f"{type(error).__name__}: {problem}") from error


# A wheel carries this book inside the package. A checkout has it beside src/.
BOOK = Course(PACKAGE / "_book" if (PACKAGE / "_book").is_dir() else PACKAGE.parents[1])


def current() -> Course:
    """The course that the working folder or the open notebook is in, or else this book."""
    if chosen := os.environ.get(CHOSEN):
        return Course(Path(chosen).resolve())
    notebook = Path.cwd() / os.environ.get("JPY_SESSION_NAME", "")
    for folder in Path.cwd(), *Path.cwd().parents, *notebook.parents:
        config = folder / "_config.yml"
        if (folder / CARRIED).is_dir():
            return Course(folder / CARRIED)
        if config.is_file() and _EXTENSION.encode() in config.read_bytes():
            return Course(folder)
    return BOOK
