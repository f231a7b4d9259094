"""A reader's own version of an explorer."""

import re

import pytest

from occam.course import BOOK
from occam.explorers import explore, names
from occam.worker import edited, explorers


@pytest.mark.parametrize("name", names())
def test_every_explorers_source_runs_as_the_readers(name):
    ours = explore(name)
    assert edited.explorer_of(ours.file.read_text("utf-8"), name).drawn() == ours.drawn()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef f(:\n", r"SyntaxError.*line 2"),
        ("x = 1\n\ny = x / 0", r"ZeroDivisionError.*line 3"),
        ("raise SystemExit", r"SystemExit.*line 1"),
        ("x = 1", "must have a function under @explorer"),
    ],
)
def test_mistakes_are_named(source, message):
    assert re.search(message, explorers.run("coin", source)["error"])


def test_the_guides_example_of_dragging():
    page = (BOOK.root / "book" / "your-own-explorer.md").read_text("utf-8")
    pull = edited.explorer_of(re.findall(r"```python\n(.*?)```", page, re.S)[1])
    assert pull.result == 2
    pull.set(data=[(1, 5), (2, 6)])
    assert pull.result == 5.5
    pull.set(data=[])
    assert pull.drawn()["sentence"] == "Add a point."
