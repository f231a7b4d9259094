"""The kit for explorers: each is defined once, and is live in notebooks and on the website."""

from occam.arrays import Array
from occam.cards.controls import Choice, Draggable, Pairs, Slider, decades, steps
from occam.explorers.catalogue import explore, names
from occam.explorers.explorer import Explorer, explorer
from occam.figures.marks import INK, Axis, Band, Bars, Line, Mark, Panel, Points, Rule, Text, View

__all__ = [
    "INK",
    "Array",
    "Axis",
    "Band",
    "Bars",
    "Choice",
    "Draggable",
    "Explorer",
    "Line",
    "Mark",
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
