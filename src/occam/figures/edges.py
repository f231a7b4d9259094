"""Mark at a panel's edge, with its number, whatever lies beyond it.

Dots, bars and rules are marked one by one. A curve that runs out of the panel is seen to leave, so
a curve is marked only if none of it is in view.
"""

import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.figures import labels, words
from occam.figures.marks import Axis, Band, Bars, Line, Mark, Panel, Points, Rule
from occam.figures.scales import pairs, percent

_TURNS = {"top": 0, "right": 90, "bottom": 180, "left": 270}
_ARROW = 0.75  # Its length, in ems.


class Stray(NamedTuple):
    """A value beyond one side, and its place along that side as a percentage."""

    side: str
    along: float
    value: float


def draw(panel: Panel, placer: labels.Placer) -> str:
    """The arrows and their numbers, and a line of explanation if the panel is otherwise empty."""
    found, seen = dict[Stray, str](), False
    for mark in panel.marks:
        strays, visible = _strays(panel, mark)
        found |= dict.fromkeys(strays, mark.colour)
        seen |= visible
    groups = dict[tuple[str, str], list[Stray]]()
    for stray, colour in found.items():
        groups.setdefault((stray.side, colour), []).append(stray)

    arrows = {(each.side, round(each.along)): colour for each, colour in found.items()}
    drawn = [_arrow(side, along, colour, placer) for (side, along), colour in arrows.items()]
    for (side, colour), strays in groups.items():
        for along, text in _numbers(panel, sorted(strays), placer.height):
            lift = {"top": -labels.LINE, "bottom": labels.LINE}.get(side, 0) * 1.3
            x, y = _place(side, along, 110 * _ARROW / labels.WIDTH, 0)
            anchor = {"left": "start", "right": "end"}.get(side, "middle")
            drawn.append(placer.put(text, x, y, anchor=anchor, lift=lift, colour=colour))
    if not seen and (found or not any(isinstance(mark, Rule) for mark in panel.marks)):
        reason = "All of it lies beyond the axes." if found else "There is nothing to draw."
        drawn.append(placer.put(reason, 50, 50))
    return "".join(drawn)


def _strays(panel: Panel, mark: Mark) -> tuple[list[Stray], bool]:
    """What to mark, and whether any of the mark's data are in view."""
    match mark:
        case Points():
            x, y = pairs(panel, mark.x, mark.y)
            strays = _beyond(panel, x, y)
            return strays, len(strays) < int(np.sum(~np.isnan(x) & ~np.isnan(y)))
        case Bars():
            (x, y), (_, base) = pairs(panel, mark.x, mark.y), pairs(panel, mark.x, mark.base)
            strays = _beyond(panel, x, y)
            if np.any(base):  # A bar from zero needs no mark to say so.
                strays += _beyond(panel, *pairs(panel, x, base))
            low, high = np.minimum(y, base), np.maximum(y, base)
            return strays, bool((inside(panel.x, x) & _reaches(panel.y, low, high)).any())
        case Line():
            return _curve(panel, *pairs(panel, mark.x, mark.y))
        case Band():
            (x, low), (_, high) = (pairs(panel, mark.x, y) for y in (mark.low, mark.high))
            return _curve(panel, x, np.clip((panel.y.low + panel.y.high) / 2, low, high))
        case Rule():
            strays = []
            for axis, at, sides in (panel.x, mark.x, "left right"), (panel.y, mark.y, "bottom top"):
                if at is not None and not (math.isnan(at) or inside(axis, np.array(at))):
                    strays.append(Stray(sides.split()[int(at > axis.high)], 50, float(at)))
            return strays, False
    return [], True


def inside(axis: Axis, values: Array) -> NDArray[np.bool_]:
    """Which values the axis shows."""
    return _reaches(axis, values, values)


def _reaches(axis: Axis, low: Array, high: Array) -> NDArray[np.bool_]:
    rounding = 0 if axis.log else 1e-9 * (axis.high - axis.low)
    return (high >= axis.low - rounding) & (low <= axis.high + rounding)


def _curve(panel: Panel, x: Array, y: Array) -> tuple[list[Stray], bool]:
    if (inside(panel.x, x) & inside(panel.y, y)).any():
        return [], True
    across, up = (
        _reaches(axis, np.minimum(at[:-1], at[1:]), np.maximum(at[:-1], at[1:]))
        for axis, at in ((panel.x, x), (panel.y, y))
    )
    if (across & up).any():
        return [], True
    aside, above = (np.abs(percent(axis, at) - 50) for axis, at in ((panel.x, x), (panel.y, y)))
    distance = np.maximum(aside, 50) + np.maximum(above, 50) + 1e-6 * aside
    if np.isnan(distance).all():
        return [], False
    nearest = [np.nanargmin(distance)]
    return _beyond(panel, x[nearest], y[nearest]), False


def _beyond(panel: Panel, x: Array, y: Array) -> list[Stray]:
    level = inside(panel.y, y)
    outside = np.flatnonzero(~(inside(panel.x, x) & level) & ~np.isnan(x) & ~np.isnan(y))
    if not len(outside):
        return []
    across, down = percent(panel.x, x).clip(0, 100), 100 - percent(panel.y, y)
    return [
        Stray("right" if x[k] > panel.x.high else "left", float(down[k]), float(x[k]))
        if level[k]
        else Stray("top" if y[k] > panel.y.high else "bottom", float(across[k]), float(y[k]))
        for k in outside
    ]


def _numbers(panel: Panel, strays: list[Stray], height: float) -> Iterator[tuple[float, str]]:
    """Places along one side, and texts. Numbers that would collide become one range."""
    upright = strays[0].side in ("top", "bottom")
    axis = panel.y if upright else panel.x
    digits = 3 + max(int(math.log10(max(-axis.low, axis.high) / (axis.high - axis.low))), 0)

    def extent(first: float, last: float, low: float, high: float) -> tuple[float, float, str]:
        text = " to ".join(dict.fromkeys(words.brief(end, digits) for end in (low, high)))
        size = (labels.width(text) + 0.4) / labels.WIDTH if upright else labels.LINE / height
        start = min(max((first + last) / 2 - 50 * size, 0), 100 - 100 * size)
        return start, start + 100 * size, text

    runs = list[tuple[float, float, float, float]]()
    for _, along, value in strays:
        run = along, along, value, value
        while runs and extent(*runs[-1])[1] > extent(*run)[0]:
            first, _last, low, high = runs.pop()
            run = first, along, min(low, run[2]), max(high, run[3])
        runs.append(run)
    for run in runs:
        yield (run[0] + run[1]) / 2, extent(*run)[2]


def _place(side: str, along: float, aside: float, inward: float) -> tuple[float, float]:
    places = {
        "top": (along, inward),
        "bottom": (along, 100 - inward),
        "left": (aside, along),
        "right": (100 - aside, along),
    }
    return places[side]


def _arrow(side: str, along: float, colour: str, placer: labels.Placer) -> str:
    placer.reserve(*_place(side, along, 50 * _ARROW / labels.WIDTH, 20 / placer.height), _ARROW)
    x, y = _place(side, along, 0, 0)
    return (
        f'<svg class="occam-beyond" x="{x}%" y="{y}%" width="{_ARROW}em" height="{_ARROW}em" '
        f'viewBox="0 0 10 10" style="overflow:visible"><path d="M0 0L6 10H-6Z" '
        f'transform="rotate({_TURNS[side]})" fill="{escape(colour)}" style="{labels.HALO}"/></svg>'
    )
