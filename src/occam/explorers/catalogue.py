"""Find an explorer among the course's files."""

from typing import Any

from occam import course
from occam.explorers.explorer import Explorer


def names() -> list[str]:
    """The names of the course's explorers, which are those of the files in `book/explorers`.

    Returns
    -------
    list of str
        In alphabetical order.

    Examples
    --------
    >>> "coin" in names()
    True
    """
    return [path.stem for path in course.current().files("explorers")]


def explore(name: str, /, **settings: Any) -> Explorer:
    """A fresh copy of one of the course's explorers, optionally with other starting settings.

    Parameters
    ----------
    name : str
        One of `names()`.
    **settings
        A value for any of its controls.

    Returns
    -------
    Explorer
        In a notebook, it displays as widgets.

    Examples
    --------
    >>> coin = explore("coin", tosses=5, percent_heads=100)
    >>> round(coin.result.bayes_factor, 2)
    5.33
    """
    home = course.current()
    paths = {path.stem: path for path in home.files("explorers")}
    if not (isinstance(name, str) and name in paths):
        raise ValueError(f"name must be one of {', '.join(paths)}, not {name!r}.")
    module = home.load(paths[name])
    defined = {
        each
        for each in vars(module).values()
        if isinstance(each, Explorer) and each.function.__module__ == module.__name__
    }
    if len(defined) != 1:
        problem = f"It must have one function under @explorer, not {len(defined)}."
        raise home.mistake(paths[name], None, f"{problem} A helper's name starts with “_”.")
    original = defined.pop()
    copy = Explorer(original.title, {**original.controls, **original.draggable}, original.function)
    copy.name, copy.course = name, home
    copy.set(**settings)
    return copy
