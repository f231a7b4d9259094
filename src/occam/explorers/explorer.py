"""An explorer: some controls, and a pure function from their values to a view."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from occam.cards.controls import Choice, Control, Draggable, Slider
from occam.cards.display import MIME_TYPE, Displayed
from occam.course import Course
from occam.figures.marks import View
from occam.figures.svg import figure_html, figure_svg


class Explorer(Displayed):
    """Controls and their current settings. In a notebook it displays as widgets.

    Attributes
    ----------
    settings : dict
        The current value of each slider and menu, and the reader's own points if there are any.
    """

    def __init__(
        self, title: str, controls: Mapping[str, Control | Draggable], function: Callable[..., View]
    ):
        self.title, self.function = title, function
        self.controls = {name: each for name, each in controls.items() if isinstance(each, Control)}
        self.draggable = {name: c for name, c in controls.items() if isinstance(c, Draggable)}
        self.name = function.__name__
        self.settings = {name: control.default for name, control in self.controls.items()}
        self.listeners: list[Callable[[], None]] = []
        self.course: Course | None = None  # Set if it comes from a course's file.
        self._moved = set[str]()

    def set(self, **settings: Any) -> None:
        """Move controls from Python. Widgets that show this explorer follow."""
        known, changed = [*self.controls, *self.draggable], dict(self.settings)
        for name, value in settings.items():
            if name not in known:
                raise ValueError(f"{name} is not a control: use {', '.join(known)}.")
            if name in self.controls:
                changed[name] = self.controls[name].values[
                    self.controls[name].position(value, name)
                ]
            elif value is None:
                changed.pop(name, None)
            else:
                changed[name] = self.draggable[name].checked(value, name)
        self.settings = changed
        self._moved |= settings.keys()
        for listener in self.listeners:
            listener()

    @property
    def view(self) -> View:
        """The figure, sentence and result for the current settings."""
        with self._blaming():
            view = self.function(**dict.fromkeys(self.draggable) | self.settings)
            if not isinstance(view, View):
                raise ValueError(f"{self.name} must return a View, not {type(view).__name__}.")
            return view

    def drawn(self) -> dict[str, str]:
        """The figure as HTML, and the sentence: what either host puts on screen."""
        view = self.view
        with self._blaming():
            return {"figure": figure_html(view.panels), "sentence": view.sentence}

    def _blaming(self) -> AbstractContextManager[None]:
        if self.course is None:
            return nullcontext()
        return self.course.blaming(self.file, self.function.__code__.co_firstlineno)

    @property
    def file(self) -> Path:
        """Where a course's explorer is defined."""
        assert self.course is not None
        return self.course.root / "book" / "explorers" / f"{self.name}.py"

    @property
    def result(self) -> Any:
        """The current result, for further work in Python."""
        return self.view.result

    def __repr__(self) -> str:
        return self.view.sentence

    def _widget(self, changed: Callable[[], None]) -> Any:
        from occam.explorers.widget import ExplorerWidget

        return ExplorerWidget(self, changed).box

    def _still(self) -> dict[str, Any]:
        view = self.view
        with self._blaming():
            picture = figure_svg(view.panels)
        # Only the settings that were asked for, so that the site follows a change of the defaults.
        asked = {name: value for name, value in self.settings.items() if name in self._moved}
        live = {"explorer": self.name, "settings": asked} if self.course else {"own": self.name}
        return {"image/svg+xml": picture, "text/plain": view.sentence, MIME_TYPE: live}


def explorer(
    title: str, /, **controls: Control | Draggable
) -> Callable[[Callable[..., View]], Explorer]:
    """Make an explorer of a function, with one control for each of its arguments.

    Examples
    --------
    >>> from occam.explorers import Axis, Line, Panel, Slider, View
    >>> @explorer("A line", slope=Slider("Slope", range(5), 2))
    ... def line(slope):
    ...     panel = Panel("A line", Axis("x", 0, 1), Axis("y", 0, 4), [Line([0, 1], [0, slope])])
    ...     return View([panel], f"The slope is {slope}.", result=slope)
    >>> line.result
    2
    """
    for name, control in controls.items():
        if not isinstance(control, Slider | Choice | Draggable):
            raise ValueError(f"{name} must be a Slider, a Choice or a Draggable, not {control!r}.")
    if sum(isinstance(control, Draggable) for control in controls.values()) > 1:
        raise ValueError("An explorer may have only one Draggable.")
    return lambda function: Explorer(title, controls, function)
