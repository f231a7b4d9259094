"""Show the workbench in a notebook, with the website's own markup and script."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from occam.analysis.workbench.markup import respond, workbench_html
from occam.analysis.workbench.state import Bench
from occam.cards.widgets import page_style, script


class WorkbenchWidget(anywidget.AnyWidget):
    """Passes the page's requests to a workbench. A file arrives in pieces."""

    _esm = script("workbench")
    _css = page_style()
    markup = traitlets.Unicode().tag(sync=True)

    def __init__(self, bench: Bench) -> None:
        super().__init__(markup=workbench_html(bench))
        self._bench, self._upload = bench, bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "start" in message:
            self._upload[message["start"] :] = buffers[0]
            return
        to, upload, self._upload = {"to": message["view"]}, bytes(self._upload), bytearray()
        try:
            reply = respond(
                self._bench, message["args"], upload, lambda done: self.send(to | {"done": done})
            )
        except Exception as error:  # Otherwise the page would wait for ever.
            self.send(to | {"error": f"{type(error).__name__}: {error}"})
            raise
        self.send(to | {"reply": reply})


def workbench_widget(bench: Bench) -> widgets.VBox:
    """In a box, since only ipywidgets' own views show that their kernel has gone."""
    return widgets.VBox([WorkbenchWidget(bench)])
