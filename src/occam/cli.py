"""The `occam` command."""

import argparse
import signal
import sys
from pathlib import Path

from occam import __version__
from occam.course import CourseError, current
from occam.files import write_whole
from occam.publish import diagnosis, published, site, starter


def build(options: argparse.Namespace) -> None:
    """Build the website into a folder."""
    site.build(options.folder)
    print(_on_the_site())
    print(f"The site is in {options.folder}")


def serve(options: argparse.Namespace) -> None:
    """Build the website and serve it on this computer."""
    if not 0 <= options.port <= 65535:
        raise CourseError(f"--port must be from 0 to 65535, not {options.port}.")
    folder = current().work / "html"
    site.build(folder)
    with site.server(folder, options.port) as server:
        write_whole(current().port_file, str(server.server_port))
        print(f"Read the book at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)")
        print(_on_the_site(), flush=True)
        server.serve_forever()


def _on_the_site() -> str:
    files = published.of(current())
    return files.announcement([*files.pages, *files.files])


def notebooks(options: argparse.Namespace) -> None:
    """Write a copy of the chapters for students, with no outputs and no worked solutions."""
    from occam.publish import handout

    done = handout.write(options.folder, solutions=options.solutions)
    for name in done.kept:
        print(f"Kept {name}, which was edited. Rename it to get a fresh copy.")
    for name in sorted(done.removed):
        print(f"Removed {name}, which is no longer part of the copy.")
    for name in sorted(done.left):
        print(f"Kept {name}, which was edited, but is no longer part of the copy.")
    for name in [] if options.solutions else handout.with_solutions(options.folder):
        print(f"Careful: {name} holds worked solutions. Move it before you share the folder.")
    print(done.announcement)
    print(f'Wrote {len(done.written)} files. Open them with: jupyter lab "{options.folder}"')


def course(options: argparse.Namespace) -> None:
    """Write an editable copy of this book, to make your own course from."""
    written, kept = starter.write(options.folder)
    for name in kept:
        print(f"Kept your {name}.")
    print(f'Wrote {len(written)} files. Edit them, and run `occam serve` in "{options.folder}".')


def check(options: argparse.Namespace) -> None:
    """Test this installation, and say how to mend what fails."""
    if not diagnosis.run():
        sys.exit(1)
    print("Ready for class.")


def main(arguments: list[str] | None = None) -> None:
    """Run one subcommand."""
    parser = argparse.ArgumentParser(prog="occam", description="Occam's Workbook")
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    commands = {}
    for run in (serve, build, notebooks, course, check):
        commands[run] = subparsers.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__
        )
        commands[run].set_defaults(run=run)
    commands[serve].add_argument("--port", type=int, default=8000, help="default: 8000, if free")
    for run in (build, notebooks, course):
        commands[run].add_argument("folder", type=Path, metavar="DIR")
    commands[notebooks].add_argument(
        "--solutions", action="store_true", help="write the instructor's copy instead"
    )

    options = parser.parse_args(arguments)
    # Leave as after Ctrl+C, so that no child is left building once the lock is released.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        options.run(options)
    except (CourseError, OSError) as error:
        sys.exit(f"occam: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        signal.signal(signal.SIGTERM, before)
