"""Find an exercise among the course's files."""

from difflib import get_close_matches
from pathlib import Path

from occam import course
from occam.exercises.assignment import Assignment
from occam.exercises.questions import Exercise


def ids() -> list[str]:
    """The ids of the course's exercises, which the files in `book/exercises` define.

    Returns
    -------
    list of str
        In the order of the files.

    Examples
    --------
    >>> "1-run" in ids()
    True
    """
    home = course.current()
    return [each.id for path in home.files("exercises") for each in defined_in(home, path)]


def find(id: str) -> Exercise:
    """The course's exercise with this id."""
    home = course.current()
    files = home.files("exercises")
    # Look first where the id is written, so that a mistake in one file does not stop the rest.
    for paths in [path for path in files if line_of(str(id), path)], files:
        found = [(path, each) for path in paths for each in defined_in(home, path) if each.id == id]
        if len(found) > 1:
            (first, _), (second, _), *_ = found
            problem = f"The id {id!r} is used twice: it is also in {first.name}."
            raise home.mistake(second, line_of(id, second), problem)
        if found:
            return found[0][1]
    near = get_close_matches(str(id), ids(), cutoff=0)
    raise ValueError(f"id must name an exercise, such as {near}, not {id!r}.")


def assignments() -> list[Assignment]:
    """The course's assignments."""
    home = course.current()
    return [each for path in home.files("exercises") for each in named_in(home, path, Assignment)]


def find_assignment(id: str) -> Assignment:
    """The course's assignment with this id."""
    known = {each.id: each for each in assignments()}
    if not isinstance(id, str) or id not in known:
        raise ValueError(
            f"id must name an assignment, such as {list(known)}, not {id!r}. If it is new, restart "
            "the kernel and run a downloaded notebook's first cell, or get a new class folder."
        )
    return known[id]


def named_in[Kind](home: course.Course, path: Path, kind: type[Kind]) -> list[Kind]:
    """What a file gives a name to, of one kind: in the order of its lists, and then the rest."""
    values, found = vars(home.load(path)).values(), list[Kind]()
    listed = [each for value in values if isinstance(value, list | tuple) for each in value]
    for each in *listed, *values:
        if isinstance(each, kind) and each not in found:
            found.append(each)
    return found


def defined_in(home: course.Course, path: Path) -> list[Exercise]:
    """A file's exercises."""
    found = named_in(home, path, Exercise)  # type: ignore[type-abstract]
    if not found and not named_in(home, path, Assignment):
        advice = (
            "Put them in a list, as `EXERCISES = [Number(…)]`. A helper's name starts with “_”."
        )
        raise home.mistake(path, None, f"It defines no exercise. {advice}")
    return found


def line_of(id: str, path: Path) -> int | None:
    """The last line on which an id is written."""
    lines = enumerate(path.read_bytes().replace(b"'", b'"').splitlines(), 1)
    return max((number for number, line in lines if f'"{id}"'.encode() in line), default=None)
