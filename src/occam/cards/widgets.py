"""The frame that everything interactive has in a notebook."""

from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets

from occam.markup import Html, html

_STATIC = files("occam.cards") / "static"


def card(title: str, buttons: list[widgets.Widget], body: list[widgets.Widget]) -> widgets.VBox:
    """A titled box, with buttons beside the title."""
    style = (_STATIC / "style.css").read_text("utf-8")
    heading = widgets.HTML(
        html(t'<style>{Html(style)}</style><div class="occam-title">{title}</div>'),
        layout={"flex": "1"},
    )
    box = widgets.VBox([widgets.HBox([heading, *buttons]), *body])
    box.add_class("occam-card")
    return box


def button(label: str, action: Any) -> widgets.Button:
    """A button that calls `action()`."""
    widget = widgets.Button(description=label, layout={"width": "auto"})
    widget.on_click(lambda _: action())
    return widget


def grid(children: list[widgets.Widget]) -> widgets.GridBox:
    """Controls, in as many columns as fit."""
    columns = "repeat(auto-fit, minmax(min(100%, 27em), 1fr))"
    return widgets.GridBox(children, layout={"grid_template_columns": columns})


def labelled(label: str) -> dict[str, Any]:
    """The options that give a control its label, with room to read it."""
    return {
        "description": label,
        "style": {"description_width": "15em"},
        "layout": {"width": "auto"},
    }


def script(name: str) -> str:
    """The bundle of one of `browser/notebook`."""
    return (files("occam") / "browser" / "built" / f"{name}.js").read_text("utf-8")


class Enlarge(anywidget.AnyWidget):
    """A button that fills the screen with its card."""

    _esm = script("enlarge")


def page_style() -> str:
    """The website's style for cards, confined to our own widgets and in JupyterLab's colours."""
    shared = (_STATIC / "style.css").read_text("utf-8")
    page = (_STATIC / "page.css").read_text("utf-8")
    return f"""{shared}.occam-in-notebook {{
  --occam-paper: var(--jp-layout-color0, white);
  --occam-tint: var(--jp-layout-color1, white);
  --pst-color-primary: var(--jp-brand-color1, #14629a);
  --pst-color-text-muted: var(--jp-content-font-color2, gray);
  color: var(--jp-content-font-color1);
  width: 100%;
{page}
.occam-exercise {{ border: 0; font-size: inherit; margin: 0; padding: 0 2px; }}
}}"""
