"""The workbench, as a notebook shows it."""

from collections.abc import Callable
from typing import Any

from occam.analysis.workbench.state import Bench
from occam.cards.display import MIME_TYPE, Displayed


class Workbench(Bench, Displayed):
    """A table and a question about it. In a notebook it displays as a form.

    Parameters
    ----------
    path : str or path, optional
        A file to start from. The default is the `cars` data.
    **reading
        How to read it, as for `occam.read_table`.

    Attributes
    ----------
    table : Table or None
        The data, if they could be read.
    result : Report or None
        The current analysis, if it could be made.
    problem : str
        Why not.
    answers : dict
        If the problem is a question, the choices that each answer stands for.
    fields : list
        The form, each field with its `name`, `label`, `value` and `options`.
    """

    def _widget(self, changed: Callable[[], None]) -> Any:
        from occam.analysis.workbench.widget import workbench_widget

        return workbench_widget(self)

    def _still(self) -> dict[str, Any]:
        """No part of the reader's data is kept in a saved notebook."""
        invitation = "<strong>Your own data</strong><p><em>Run this cell to load a table.</em></p>"
        return {"text/html": invitation, "text/plain": repr(self), MIME_TYPE: {"workbench": True}}
