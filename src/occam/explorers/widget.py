"""Show an explorer with real ipywidgets."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from occam import contents
from occam.cards.controls import Control, Slider
from occam.cards.markup import inline
from occam.cards.widgets import Enlarge, button, card, grid, labelled, script
from occam.course import Course
from occam.explorers import links
from occam.explorers.markup import points_html
from occam.explorers.state import ExplorerState
from occam.markup import Html, html

_REST = 0.25  # Seconds.


class PointsWidget(anywidget.AnyWidget):
    """The bar for an explorer's draggable points. Its script also watches the figure."""

    _esm = script("points")
    html = traitlets.Unicode().tag(sync=True)


class ExplorerWidget:
    """One display of an explorer. It follows the explorer's settings, and changes them."""

    def __init__(self, explorer: ExplorerState, changed: Callable[[], None] | None = None) -> None:
        self.explorer, self.syncing = explorer, False
        self.inputs = {name: self._input(name, each) for name, each in explorer.controls.items()}
        self.output = widgets.HTML()
        self.figure, self.dragging = "", False
        self.bars = {name: self._bar(name) for name in explorer.draggable}
        start = dict.fromkeys(explorer.draggable) | explorer.settings
        controls = grid(list(self.inputs.values()))
        reset = button("Reset", lambda: explorer.set(**start))
        self.link = widgets.HTML()
        buttons = [Enlarge(), reset]
        if explorer.course:
            buttons.insert(0, button("Link", self._show_link))
        self.box = card(
            explorer.title, buttons, [self.link, controls, *self.bars.values(), self.output]
        )
        explorer.listeners.append(self._refresh)
        self._refresh()
        if changed:
            explorer.listeners.append(_once_at_rest(changed))

    def _input(self, name: str, control: Control) -> widgets.Widget:
        widget = (widgets.SelectionSlider if isinstance(control, Slider) else widgets.Dropdown)(
            options=[(control.text(value), value) for value in control.values],
            **labelled(control.label),
        )

        def moved(change: dict[str, Any]) -> None:
            if not self.syncing:
                self.explorer.set(**{name: change["new"]})

        widget.observe(moved, "value")
        return widget

    def _bar(self, name: str) -> PointsWidget:
        bar = PointsWidget(html=points_html(self.explorer))

        def dragged(_: object, message: dict[str, Any], __: object) -> None:
            if "points" not in message:  # A new view asks what to start from.
                bar.send({"points": self.explorer.settings.get(name)})
                return
            bar.send({})  # The next position can be on its way while this one is drawn.
            self.dragging = True
            try:
                self.explorer.set(**{name: message["points"]})
            finally:
                self.dragging = False

        bar.on_msg(dragged)
        return bar

    def _show_link(self) -> None:
        name, course = self.explorer.name, self.explorer.course
        arguments = "".join(f", {key}={value!r}" for key, value in self.explorer.settings.items())
        lines = {}
        if course and (page := _page_of(name, course)):
            site = _served_at(course)
            where = "On the site" if site else "After the address of the site, or of `occam serve`"
            lines[where] = site + page + links.encode(self.explorer)
        lines["In a notebook"] = f"occam.explore({name!r}{arguments})"
        self.link.value = html(
            t'{inline(where)}:<pre class="occam-to-copy">{line}</pre>'
            for where, line in lines.items()
        )

    def _refresh(self) -> None:
        self.link.value = ""
        self.syncing = True
        for name, widget in self.inputs.items():
            widget.value = self.explorer.settings[name]
        self.syncing = False
        for name, bar in self.bars.items():
            points = self.explorer.settings.get(name)
            if not self.dragging:  # An echo would be behind the pointer.
                bar.send({"points": points})
            for idle in self.inputs.keys() & self.explorer.draggable[name].replaces:
                self.inputs[idle].disabled = points is not None
        try:
            self.figure, sentence = self.explorer.drawn().values()
        except Exception as error:  # Otherwise it would go to JupyterLab's log, unseen.
            sentence = f"{type(error).__name__}: {error}"
            if not self.bars:  # Points must stay, so that the reader can move them again.
                self.figure = ""
        self.output.value = html(
            t'{Html(self.figure)}<p class="occam-sentence" role="status">{sentence}</p>'
        )


def _once_at_rest(action: Callable[[], None]) -> Callable[[], None]:
    """Drawing the still at every move would halve a slider's speed."""
    due: float | None = None
    lock = threading.Lock()

    def wait() -> None:
        nonlocal due
        while True:
            with lock:
                if (left := (due or 0) - time.monotonic()) <= 0:
                    due = None
                    break
            time.sleep(left)
        with suppress(Exception):  # The card itself has shown the error.
            action()

    def postpone() -> None:
        nonlocal due
        with lock:
            if due is None:
                threading.Thread(target=wait).start()
            due = time.monotonic() + _REST

    return postpone


def _page_of(name: str, course: Course) -> str:
    """The first chapter that shows an explorer. A class copy does not know its course's pages."""
    for path in contents.chapters(course) if (course.root / "_toc.yml").exists() else []:
        if name in contents.source(path).explorers:
            return path.relative_to(course.root).with_suffix(".html").as_posix()
    return ""


def _served_at(course: Course) -> str:
    """The address of the site if `occam serve` is running, and otherwise nothing."""
    try:
        port = int(course.port_file.read_text("utf-8"))
        socket.create_connection(("127.0.0.1", port), timeout=1).close()
    except OSError, ValueError:
        return ""
    return f"http://127.0.0.1:{port}/"
