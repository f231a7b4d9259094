"""An explorer as a notebook shows it, and the decorator that makes one."""

from collections.abc import Callable
from typing import Any

from occam.cards.controls import Choice, Control, Draggable, Slider
from occam.cards.display import MIME_TYPE, Displayed
from occam.explorers.state import ExplorerState
from occam.figures.marks import View
from occam.figures.svg import figure_svg


class Explorer(ExplorerState, Displayed):
    """Controls and their current settings. In a notebook it displays as widgets.

    Attributes
    ----------
    settings : dict
        The current value of each slider and menu, and the reader's own points if there are any.
    """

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

    Parameters
    ----------
    title : str
        What heads the card.
    **controls : Slider, Choice or Draggable
        By the name of the argument that each sets.

    Returns
    -------
    callable
        A decorator, from a function that returns a `View` to an `Explorer`.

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
