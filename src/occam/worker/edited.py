"""Make an explorer from source that a reader has edited."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from occam import course
from occam.exercises.running import TYPED, describe
from occam.explorers import Explorer

MODULE = "_your_explorer"


@contextmanager
def naming_lines() -> Iterator[None]:
    """Report any error with the line of the reader's code at which it arose."""
    try:
        yield
    except SyntaxError as error:
        raise ValueError(f"{type(error).__name__}: {error.msg} (line {error.lineno})") from None
    except (Exception, SystemExit) as error:
        raise ValueError(describe(error, TYPED)) from None


def explorer_of(source: str, name: str = "") -> Explorer:
    """Run the source. If it takes the place of the course's explorer `name`, so do its imports."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    home = course.current()
    for path in (path for path in home.files("explorers") if path.stem == name):
        module.__package__ = home.load(path).__package__
    with naming_lines():
        exec(compile(source, TYPED, "exec", dont_inherit=True), vars(module))
    found = [each for each in vars(module).values() if isinstance(each, Explorer)]
    if not found:
        raise ValueError("The code must have a function under @explorer.")
    found[-1].name = name or found[-1].name
    return found[-1]
