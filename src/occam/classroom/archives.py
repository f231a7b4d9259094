"""Open the zip that a course system gives a teacher, within limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

MOST_BYTES = 200_000_000  # Of the zip, and of all that is unpacked from it.
MOST_FILES = 10_000
DEEPEST = 2  # The system's zip, and a student's own inside it.
_HIDDEN = re.compile(r"(^|[/\\])(\.[^./\\]|__MACOSX)|[/\\]$")


@dataclass(frozen=True)
class File:
    """A file whose content is unpacked only if it is wanted. `read` may raise a ValueError."""

    name: str
    size: int
    read: Callable[[], bytes]


def is_zip(name: str) -> bool:
    """By its name, since a Word document is a zip too."""
    return name.lower().endswith(".zip")


def unpack(file: File, largest: int) -> Iterator[File | tuple[str, str]]:
    """The file itself, or those in it. A zip that is refused gives its name and the reason.

    Files over `largest` bytes will not be read, so they do not count against the limit.
    """
    files_left, bytes_left = MOST_FILES, MOST_BYTES

    def members(zipped: File, depth: int) -> list[File]:
        nonlocal files_left, bytes_left
        if depth > DEEPEST:
            raise ValueError("It is a zip in a zip in a zip. Unpack it, and add its files.")
        if zipped.size > MOST_BYTES:
            raise ValueError(f"It has {zipped.size:,} bytes, and the limit is {MOST_BYTES:,}.")
        content = zipped.read()
        # Every entry starts so. Counting them is quicker than listing them.
        if content.count(b"PK\1\2") > files_left:
            raise ValueError(f"It makes more than {MOST_FILES:,} files, which is the limit.")
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except zipfile.BadZipFile, NotImplementedError, ValueError:
            raise ValueError("It is damaged, or is not a zip. Download it again.") from None
        entries = archive.infolist()
        size = sum(e.file_size for e in entries if e.file_size <= largest or is_zip(e.filename))
        if size > bytes_left:
            raise ValueError(f"It unpacks to more than {MOST_BYTES:,} bytes, which is the limit.")
        files_left, bytes_left = files_left - len(entries), bytes_left - size
        return [
            File(f"{zipped.name}/{each.filename}", each.file_size, partial(_read, archive, each))
            for each in entries
            if not _HIDDEN.search(each.filename)
        ]

    def walk(each: File, depth: int) -> Iterator[File | tuple[str, str]]:
        if not is_zip(each.name):
            yield each
            return
        try:
            inside = members(each, depth)
        except ValueError as error:
            yield each.name, f"Not opened. {error}"
            return
        if not inside:
            yield each.name, "It is empty."
        for member in inside:
            yield from walk(member, depth + 1)

    return walk(file, 1)


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        # Only these two are unpacked a piece at a time, whatever size the zip claims.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError
        with archive.open(entry) as member:
            return member.read(entry.file_size)
    except RuntimeError:
        raise ValueError(
            "It has a password or an unusual packing. Unpack it, and add it."
        ) from None
    except zipfile.BadZipFile, zlib.error, EOFError, ValueError:
        raise ValueError("It is damaged inside the zip.") from None
