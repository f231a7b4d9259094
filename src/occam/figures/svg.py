"""Draw panels as SVG, which the page and the notebook show as they are.

Positions are percentages and text is sized in ems, so the browser fits a panel to any screen
without asking Python again.
"""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from occam.arrays import Array
from occam.figures import axes, edges, labels
from occam.figures.marks import Band, Bars, Line, Mark, Panel, Points, Rule, Text
from occam.figures.scales import pairs, percent, positions
from occam.markup import Html

_EM = 12.3  # Pixels, at the usual size of a plot's text.
_TALL, _SHORT = 15, 10.5  # The least height of a plot in ems: with two panels, and with more.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def figure_html(panels: Sequence[Panel]) -> Html:
    """The panels as a fragment of HTML, laid out by `style.css`."""
    cells, height = [], _TALL if len(panels) <= 2 else _SHORT
    for panel in panels:
        legend = "".join(
            f'<span><svg aria-hidden="true">{_swatch(mark)}</svg>{escape(mark.label)}</span>'
            for mark in panel.marks
            if mark.label
        )
        summary = escape(f"{panel.title}: {panel.y.label} against {panel.x.label}")
        cells.append(
            f'<div class="occam-panel"><div class="occam-panel-title">{escape(panel.title)}</div>'
            f'<div class="occam-legend">{legend}</div>'
            f'<div class="occam-frame"><svg class="occam-plot" role="img" aria-label="{summary}"'
            f"{_handles(panel)}>{_plot(panel, height)}</svg></div></div>"
        )
    return Html(f'<div class="occam-panels">{"".join(cells)}</div>')


def figure_svg(panels: Sequence[Panel], caption: Sequence[str] = ()) -> str:
    """The panels as one image that needs no style sheet."""
    cells = []
    for number, panel in enumerate(panels):
        legend, left, top = "", 12.0, 30
        for mark in panel.marks:
            if mark.label:
                width = 34 + 6.2 * len(mark.label)
                left, top = (12, top + 15) if left + width > 430 else (left, top)
                legend += f'<svg x="{left}" y="{top}" width="16" height="11">{_swatch(mark)}</svg>'
                legend += f'<text x="{left + 20}" y="{top + 10}">{escape(mark.label)}</text>'
                left += width
        cells.append(
            f'<g transform="translate({number % 2 * 430} {number // 2 * 310})">'
            f'<text x="12" y="21" font-weight="bold">{escape(panel.title)}</text>{legend}'
            f'<svg x="64" y="68" width="346" height="196" overflow="visible">'
            f"{_plot(panel, _TALL)}</svg></g>"
        )
    width, height = 430 * min(len(panels), 2), 310 * math.ceil(len(panels) / 2)
    for line in (line for text in caption for line in textwrap.wrap(text, int(width / 6.8))):
        cells.append(f'<text x="12" y="{height + 14}">{escape(line)}</text>')
        height += 17
    height += 8 if caption else 0
    drawing = _NOT_IN_XML.sub(" ", "".join(cells))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" color="#222" font-family="sans-serif" font-size="12">'
        f'<rect width="100%" height="100%" fill="white"/>{drawing}</svg>'
    )


def _handles(panel: Panel) -> str:
    """What `points.ts` needs to know of the points that may be dragged, as attributes."""
    for mark in panel.marks:
        if isinstance(mark, Points) and mark.draggable:
            both = panel.x, panel.y
            if any(axis.log or axis.signed_log for axis in both):
                raise ValueError(f"The draggable points in {panel.title!r} need plain axes.")
            # A point is kept to about a thousandth of its axis.
            limits = [
                [a.low, a.high, max(3 - int(math.log10(a.high - a.low) // 1), 0)] for a in both
            ]
            columns = zip(pairs(panel, mark.x, mark.y), limits, strict=True)
            points = np.column_stack([values.round(int(each[2])) for values, each in columns])
            return f' data-limits="{np.array(limits).tolist()}" data-points="{points.tolist()}"'
    return ""


def _plot(panel: Panel, height: float) -> str:
    placer = labels.Placer(height)
    marks = "".join(
        f'<g color="{escape(mark.colour)}" fill-opacity="{mark.opacity}" '
        f'stroke-opacity="{mark.opacity}">{_shapes(panel, mark)}</g>'
        for mark in panel.marks
    )
    beyond = edges.draw(panel, placer)
    words = "".join(text for mark in panel.marks for text in _words(panel, mark, placer))
    return f'{axes.draw(panel, height)}<g fill="currentColor">{marks}{beyond}{words}</g>'


def _shapes(panel: Panel, mark: Mark) -> str:
    match mark:
        case Line():
            return _path(*positions(panel, mark.x, mark.y), f'fill="none" {_stroke(mark)}')
        case Band():
            (x, low), (_, high) = (positions(panel, mark.x, y) for y in (mark.low, mark.high))
            return _path(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), "")
        case Points():
            x, y = positions(panel, mark.x, mark.y)
            dots = np.column_stack([x, y, np.broadcast_to(np.divide(mark.radius, _EM), x.shape)])
            dots = dots[(np.abs(dots - 50) < 50.001).all(axis=1)]
            circle = f'<circle cx="%.2f%%" cy="%.2f%%" r="%.2fem" {_ring(mark)}/>'
            return (circle * len(dots)) % tuple(dots.ravel().tolist())
        case Bars():
            return "".join(_bars(panel, mark))
        case Rule():
            return "".join(_rules(panel, mark))
        case Text():
            return ""
    raise ValueError(f"marks must be lines, points, bars and the like, not {mark!r}.")


def _path(x: Array, y: Array, style: str) -> str:
    drawn = ~np.isnan(x + y)
    pen = np.where(np.concatenate([[False], drawn[:-1]]), "L%d %d", "M%d %d")[drawn]
    corners = (40 * np.column_stack([x, y])[drawn]).round().astype(int)
    outline = "".join(pen.tolist()) % tuple(corners.ravel().tolist())
    return (
        '<svg viewBox="0 0 4000 4000" preserveAspectRatio="none" style="overflow:hidden">'
        f'<path d="{outline}" vector-effect="non-scaling-stroke" {style}/></svg>'
    )


def _bars(panel: Panel, bars: Bars) -> Iterator[str]:
    left, top = positions(panel, np.subtract(bars.x, bars.width / 2), bars.y)
    right, base = positions(panel, np.add(bars.x, bars.width / 2), bars.base)
    corners = np.column_stack(np.broadcast_arrays(left, right, top, base)).clip(0, 100)
    for k, (x1, x2, y1, y2) in enumerate(corners.tolist()):
        if not math.isnan(x1 + y1 + y2):
            fill = f' fill="{escape(bars.colours[k])}"' if len(bars.colours) else ""
            yield (
                f'<rect x="{x1:.2f}%" width="{x2 - x1:.2f}%" '
                f'y="{min(y1, y2):.2f}%" height="{abs(y2 - y1):.2f}%"{fill}/>'
            )


def _rules(panel: Panel, rule: Rule) -> Iterator[str]:
    if rule.x is not None and 0 <= (x := round(percent(panel.x, rule.x)[0], 2)) <= 100:
        yield f'<line x1="{x}%" x2="{x}%" y2="100%" {_stroke(rule)}/>'
    if rule.y is not None and 0 <= (y := round(100 - percent(panel.y, rule.y)[0], 2)) <= 100:
        yield f'<line y1="{y}%" y2="{y}%" x2="100%" {_stroke(rule)}/>'


def _words(panel: Panel, mark: Mark, placer: labels.Placer) -> Iterator[str]:
    if isinstance(mark, Text):
        (x,), (y,) = positions(panel, mark.x, mark.y)
        yield placer.put(mark.text, x, y, anchor=mark.anchor, colour=mark.colour)
    elif isinstance(mark, Bars) and len(mark.texts):
        across, down = positions(panel, mark.x, np.maximum(mark.y, mark.base))
        size = max(labels.shrinkage(across.tolist(), mark.texts), labels.SMALLEST)
        in_view = edges.inside(panel.y, pairs(panel, mark.x, mark.y)[1])  # Or the edge has it.
        places = zip(across.tolist(), down.tolist(), in_view, mark.texts, strict=True)
        for x, y, is_in_view, text in places:
            if text and is_in_view and not math.isnan(x + y):
                yield placer.put(text, x, y, lift=0.7, size=size)


def _stroke(mark: Line | Rule) -> str:
    width, dashed = (mark.width, mark.dashed) if isinstance(mark, Line) else (1.2, True)
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    return f'stroke="currentColor" stroke-width="{width}" stroke-linejoin="round"{dashes}'


def _ring(points: Points) -> str:
    return 'fill="none" stroke="currentColor" stroke-width="2"' if points.hollow else ""


def _swatch(mark: Mark) -> str:
    match mark:
        case Line() | Rule():
            shape = f'<line x2="100%" y1="50%" y2="50%" {_stroke(mark)}/>'
        case Points():
            shape = f'<circle cx="50%" cy="50%" r=".29em" opacity="{mark.opacity}" {_ring(mark)}/>'
        case _:
            shape = f'<rect width="100%" height="100%" rx="2" opacity="{mark.opacity}"/>'
    return f'<g color="{escape(mark.colour)}" fill="currentColor">{shape}</g>'
