"""An explorer, apart from any host: controls, settings, and a pure function to a view."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from occam.cards.controls import Control, Draggable
from occam.course import Course
from occam.figures.marks import View
from occam.figures.svg import figure_html


class ExplorerState:
    """What both hosts show and change."""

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
