"""How a card appears in a notebook: as widgets, and as a still that outlives the kernel."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

MIME_TYPE = "application/vnd.occam+json"  # Tells the website what to put in a still's place.
WIDGET = "application/vnd.jupyter.widget-view+json"
UNATTENDED = "OCCAM_UNATTENDED"  # Set when a notebook is run for its outputs, by no reader.

# After a restart, or in a reopened notebook, widgets have no kernel behind them. They would show an
# error, or take typing that goes nowhere. So the still is shown unless live widgets follow it.
_LIVE = ":has(.occam-card):not(:has(.jupyter-widgets-disconnected))"
_WHILE_DEAD = f"""<style class="occam-still">
.jp-OutputArea-child:has(.occam-still) + .jp-OutputArea-child:not({_LIVE}) {{ display: none }}
.jp-OutputArea-child:has(.occam-still) {{
  &:has(+ * .occam-card):not(:has(+ * .jupyter-widgets-disconnected)) {{ display: none }}
}}
</style>"""
_RUN_THIS_CELL = "<p><em>Run this cell to move the controls.</em></p>"


class Displayed(ABC):
    """Something that a notebook shows as a card."""

    @abstractmethod
    def _widget(self, changed: Callable[[], None]) -> Any:
        """Fresh widgets, which call `changed` when the still is out of date."""

    @abstractmethod
    def _still(self) -> dict[str, Any]:
        """What a viewer with no kernel shows, by media type."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return _view(self._widget(lambda: None)) | self._still()

    def _ipython_display_(self) -> None:
        """JupyterLab never falls back from dead widgets to a still, so it gets two outputs."""
        if "JPY_SESSION_NAME" not in os.environ or os.environ.get(UNATTENDED):
            raise NotImplementedError  # IPython then asks for the bundle.
        from IPython.display import display

        first = self._still()

        def shown(still: dict[str, Any]) -> dict[str, Any]:
            html = still.get("text/html") or f"{still['image/svg+xml']}{_RUN_THIS_CELL}"
            # The site starts from what the cell asks for, whatever was tried afterwards.
            asked = {MIME_TYPE: first[MIME_TYPE]} if MIME_TYPE in first else {}
            return still | asked | {"text/html": _WHILE_DEAD + html}

        widget = self._widget(lambda: handle.update(shown(self._still()), raw=True))
        handle = display(shown(first), raw=True, display_id=True)
        display(_view(widget) | {"text/plain": ""}, raw=True)


def _view(widget: Any) -> dict[str, Any]:
    return {WIDGET: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
