"""The kit for explorers: each is defined once, and is live in notebooks and on the website."""

from occam.cards.controls import Choice, Draggable, Pairs, Slider, decades, steps
from occam.explorers.catalogue import explore, names
from occam.explorers.explorer import Explorer, explorer
from occam.figures.marks import Axis, Band, Bars, Line, Panel, Points, Rule, Text, View

__all__ = [
    "Axis",
    "Band",
    "Bars",
    "Choice",
    "Draggable",
    "Explorer",
    "Line",
    "Pairs",
    "Panel",
    "Points",
    "Rule",
    "Slider",
    "Text",
    "View",
    "decades",
    "explore",
    "explorer",
    "names",
    "steps",
]
