"""Find the rows that are totals, means or spreads of other rows.

A row is left out only if its label names a summary and its values bear that out. A last row that
merely adds up gets a question. No other row is examined.
"""

import math
import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from occam.arrays import Array
from occam.tables import cells, numerals
from occam.tables.cells import Row
from occam.tables.column import Column
from occam.tables.options import Options, Question

type Statistic = Callable[[Array], float]

MOST_COLUMNS = 12  # Of numbers. More would add time and no certainty.
UNLIKELY, RARE = 0.02, 0.002  # Chances that an ordinary row would match as well.
_TOTAL = r".*\b(sub-?)?totals?\b.*|sum|summe|gesamt|totaal|totale|somme|suma"
_NAMES: dict[str, list[Statistic]] = {
    _TOTAL: [np.sum, np.mean],
    r"all|overall|mean|average|avg|mittelwert|moyenne|media": [np.mean, np.sum],
    r"s\.?d|st(an)?d(ard)?\.? ?(dev\w*)?": [lambda v: v.std(ddof=1), np.std],
    r"s\.?e\.?m?|st(an)?d(ard)?\.? ?err\w*": [lambda v: v.std(ddof=1) / len(v) ** 0.5],
    r"var(iance)?": [lambda v: v.var(ddof=1), np.var],
    r"median|min(imum)?|max(imum)?": [np.median, np.min, np.max],
    r"count|n": [len],
}
_ANY_NAME = re.compile(rf"(?:{'|'.join(_NAMES)})\.?:?", re.I)


def find(body: list[Row], columns: dict[int, Column], options: Options) -> list[Row]:
    """The rows to leave out. A doubtful one is a question, unless the options settle it."""
    numeric = [(at, each) for at, each in columns.items() if each.kind == "number"][:MOST_COLUMNS]
    if options.summaries == "keep" or not numeric:
        return []
    is_data, last = np.ones(len(body), dtype=bool), len(body) - 1

    def chance(at: int, rows: slice, statistic: Statistic, share: float) -> float:
        """Of matching by luck, if this share of a row's numbers is that statistic. Else inf."""
        found = []
        for position, column in numeric:
            value, others = column.readings[0][at], column.readings[0][rows]
            others = others[is_data[rows] & (np.abs(others) < 1e100)]
            if len(others) > 1 + (share == 1) and abs(value) < 1e100 and np.any(others):
                step = numerals.last_place(body[at].cells[position], column.mark)
                is_equal = abs(value - statistic(others)) <= step / 2 + 1e-9 * abs(value)
                found.append(step / max(np.ptp([*others[:999], value]), step) if is_equal else 0)
        matched = list(filter(None, found))
        return math.prod(matched) if len(matched) >= share * len(found) > 0 else math.inf

    filled = [each for each in columns.values() if len(each.cells) > len(body) / 2][:4]
    names = {c for each in filled for c in set(each.cells) if _ANY_NAME.fullmatch(c[:99])}
    labels = {p: c for e in filled for p, c in zip(e.places, e.cells, strict=True) if c in names}
    ordinary, block = set[str](), slice(0, 0)
    for at, label in sorted(labels.items()):
        follows = at > 0 and not is_data[at - 1]
        block = block if follows else slice(block.stop, at)
        name = next(each for each in _NAMES if re.fullmatch(rf"(?:{each})\.?:?", label[:99], re.I))
        # A column of ids or years has no total, so half of the numbers will do.
        blocks = [block, slice(0, at)] if at > last - len(_NAMES) else [block]  # A grand total.
        tried = (chance(at, rows, f, 0.5) for rows in blocks for f in _NAMES[name])
        limit = 1 if follows or name == _TOTAL else UNLIKELY
        if label not in ordinary and any(each <= limit for each in tried):
            is_data[at] = False
        else:
            ordinary.add(label)

    counts, doubtful = Counter(labels.values()), []
    end = next((at for at in range(last, -1, -1) if at not in labels), -1)
    for at, label in labels.items():  # A label that marks data in one place marks data in all.
        is_data[at] = label in ordinary
        if is_data[at] and counts[label] == 1 and (at > end or re.fullmatch(_TOTAL, label, re.I)):
            doubtful.append(at)
    if last == end > 0:
        above = slice(0, last)
        is_odd = not is_data[last - 1] or min(body[last].cells) > min(body[last - 1].cells)
        others: list[Statistic] = [np.mean, np.std, lambda v: v.std(ddof=1)]
        best = min(chance(last, above, f, 1) for f in others + [np.median] * is_odd)
        if chance(last, above, np.sum, 1) <= 1 or best <= (1 if is_odd else RARE):
            doubtful.append(last)

    settled = {*options.keep, *options.drop}
    asked = [body[at] for at in doubtful if body[at].number not in settled]
    if asked and options.summaries is None:
        as_data: dict[str, object] = {"keep": [*options.keep, asked[0].number]}
        raise Question(
            f"Is {cells.listed(asked[:1])} a summary of other rows, or is it data?",
            {"data": as_data, "a summary": {"summaries": "drop"}},
        )
    proved = (body[at] for at in np.flatnonzero(~is_data) if body[at].number not in settled)
    return sorted([*proved, *asked])
