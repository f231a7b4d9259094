"""Show an assignment in a notebook."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import ipywidgets as widgets

from occam.cards.widgets import button, card
from occam.markup import html


def homework_widget(
    title: str, cards: list[widgets.Widget], write: Callable[[], tuple[Path, str]]
) -> widgets.VBox:
    """The exercises, and a button for `write`, which gives the file and what it holds."""
    said = widgets.HTML()

    def save() -> None:
        try:
            path, holds = write()
            address = f"data:application/json;base64,{b64encode(path.read_bytes()).decode()}"
            link = t'<a href="{address}" download="{path.name}"><u>{path.name}</u></a>'
            said.value = html(t"Saved {link} beside this notebook. {holds}")
        except (OSError, ValueError) as error:
            said.value = html(error)

    return widgets.VBox([*cards, card(title, [button("Save a file to hand in", save)], [said])])
