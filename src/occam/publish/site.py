"""Build the website, and serve it on this computer."""

import errno
import mimetypes
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from occam import contents
from occam.course import CHOSEN, PACKAGE, Course, CourseError, current
from occam.files import files_under, fingerprint, write_whole
from occam.publish import assets, inspection, launching, scripts

RECORD = ".occam-site"  # The fingerprint of the sources, then the files that the build wrote.


def build(folder: Path) -> None:
    """Write the site into a folder that is new, empty but for hidden files, or an earlier build."""
    course = current()
    ours = (folder / RECORD).exists() or folder.resolve() == (course.work / "html").resolve()
    if folder.is_file() or (not ours and any(folder.glob("[!.]*"))):
        raise CourseError(f"{folder} already holds other files: choose an empty folder.")
    with FileLock(course.work / "site.lock"):
        _update(folder, course)


def _update(folder: Path, course: Course) -> None:
    record, version = folder / RECORD, _version(course, folder)
    built, *written = (record.read_text("utf-8") if record.exists() else "").split("\n")
    if built == version and all((folder / name).exists() for name in written):
        return

    site = _run_jupyter_book(course)
    names = [path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()]
    write_whole(record, "\n".join(["unfinished", *{*written, *names}]))
    for name in names:
        write_whole(folder / name, (site / name).read_bytes())
    outdated = set(written) - set(names)
    for path in files_under(folder):
        if path.relative_to(folder).as_posix() in outdated:
            path.unlink()
            with suppress(OSError):  # It holds other files.
                path.parent.rmdir()
    write_whole(record, "\n".join([version, *names]))


def _version(course: Course, site: Path) -> str:
    paths = [course.root / "_config.yml", course.root / "_toc.yml", *contents.pages(course)]
    for folder in course.root / "book", course.root / "notebooks", PACKAGE:
        paths += [path for path in files_under(folder) if not path.is_relative_to(site.resolve())]
    libraries = sorted(f"{each.name} {each.version}" for each in distributions())
    published = launching.site_address(course), str(launching.theme_options(course))
    return fingerprint(paths, *libraries, *published)


def _run_jupyter_book(course: Course) -> Path:
    from occam import execution

    # Each of these mistakes is one line here, and would be a traceback inside Sphinx.
    inspection.check(course)
    assets.libraries()
    scripts.for_the_site()
    for chapter in contents.chapters(course):
        execution.with_current_outputs(chapter)

    print("Building the book.", file=sys.stderr)
    output = course.work / "sphinx"
    shutil.rmtree(output, ignore_errors=True)
    write_whole(output / "_toc.yml", yaml.safe_dump(contents.outline(course)))
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    places = [str(course.root), "--toc", str(output / "_toc.yml"), "--path-output", str(output)]
    done = subprocess.run(
        [*command, *places, "--warningiserror", "--keep-going", "--quiet"],
        env=os.environ | {CHOSEN: str(course.root)},
        stdout=subprocess.DEVNULL,
    )
    if done.returncode:
        raise CourseError("The book did not build: mend the problems listed above.")
    return output / "_build" / "html"


class Handler(SimpleHTTPRequestHandler):
    """Serves files quietly, and with their usual types, whatever Windows' registry says."""

    extensions_map = mimetypes.MimeTypes().types_map[True]

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Takes no port that is in use, and does not mind a browser that drops a download."""

    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.

    def handle_error(self, request: Any, address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, address)


def server(folder: Path, port: int) -> Server:
    """A server that only this computer can reach, on a free port if `port` is taken."""
    handler = partial(Handler, directory=str(folder))
    try:
        return Server(("127.0.0.1", port), handler)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        return Server(("127.0.0.1", 0), handler)
