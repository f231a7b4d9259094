"""Find the rows that are totals, means or spreads of other rows.

The proof is in the values. A label only says where to look, and when to ask.
"""

import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from occam.arrays import Array
from occam.tables import cells, numerals
from occam.tables.cells import Row
from occam.tables.column import Column
from occam.tables.options import Question
from occam.tables.shape import stem

TAIL = 8  # The last rows, any of which may be a summary without looking like one.
MOST_COLUMNS = 12  # Of numbers. More would add time and no certainty.
MOST_MISSES = 20  # After this many odd rows prove to be data, the rest are too.
# Limits on the chance that an ordinary row would match so well.
CERTAIN, SUSPECT, UNLIKELY, NOTABLE = 1e-4, 0.005, 0.05, 0.2

_TOTAL = re.compile(r"\b(sub-?)?totals?\b|^(sum|summe|gesamt|totaal|totale|somme|suma):?$", re.I)
_STATISTIC = re.compile(
    r"(all|overall|mean|average|avg|median|s\.?d|s\.?e\.?m?|st(an)?d(ard)?\.? ?(dev\w*|err\w*)?"
    r"|var(iance)?|min(imum)?|max(imum)?|count|n|mittelwert|moyenne|media)\.?:?",
    re.I,
)
_PROOFS: list[Callable[[Array], float]] = [
    np.sum,
    np.mean,
    lambda values: values.std(ddof=1),
    np.std,
]
# These can equal an ordinary row, so they count only after a proved summary.
_FOLLOWERS: list[Callable[[Array], float]] = [
    np.median,
    np.min,
    np.max,
    len,
    lambda values: values.var(ddof=1),
    lambda values: values.std(ddof=1) / math.sqrt(len(values)),
]


class _Match(NamedTuple):
    """How well a row equals one statistic of some other rows."""

    chance: float = 1
    is_whole: bool = False  # In every column that it fills.
    is_sum: bool = False  # Of positive rows, so that it towers over them.


def find(body: list[Row], columns: dict[int, Column], choice: str | None) -> list[Row]:
    """The rows to leave out. `choice` is the `summaries` of `read_table`."""
    if choice == "keep" or not any(column.kind == "number" for column in columns.values()):
        return []
    search = _Search(body, columns)
    search.run()
    if search.doubtful and choice is None:
        raise Question(
            f"Is {cells.listed([body[min(search.doubtful)]])} a summary of other rows, such as a "
            "total, or is it data?",
            {"a summary": {"summaries": "drop"}, "data": {"summaries": "keep"}},
        )
    return [body[at] for at in sorted(search.proved | search.doubtful)]


class _Search:
    def __init__(self, body: list[Row], columns: dict[int, Column]) -> None:
        self.body = body
        numeric = [(at, c) for at, c in columns.items() if c.kind == "number"][:MOST_COLUMNS]
        self.numeric = dict(numeric)
        self.values = np.column_stack([column.readings[0] for _, column in numeric])
        # A label stands in a column of words, or in place of the first column's value.
        filled = [at for at, column in columns.items() if len(column.cells) > len(body) / 2]
        worded = [at for at in filled if columns[at].kind == "word" or at == filled[0]]
        self.labels = [self._labels(columns[at]) for at in worded[:3]]
        self.proved: set[int] = set()
        self.doubtful: set[int] = set()
        self.only_named: set[int] = set()

    @staticmethod
    def _labels(column: Column) -> list[str | None]:
        """Each row's label, or None where it has a value as it should."""
        texts = column.shown().tolist()
        if column.kind == "word":
            return texts
        if column.kind == "date":
            return [None if text[-1:].isdigit() else text for text in texts]
        unread = np.isnan(column.readings[0]).tolist()
        return [text if is_unread else None for text, is_unread in zip(texts, unread, strict=True)]

    def run(self) -> None:
        """Go down the rows that stand out and the last ones, and then try the first."""
        count, odd = len(self.body), self._odd_rows()
        repeats = Counter(odd.values())
        summarised, fresh = slice(0, 0), 0  # The last summary's rows, and the row after it.
        misses, ordinary = 0, set[str]()
        for at in sorted(odd.keys() | range(max(count - TAIL, 0), count)):
            in_tail, label = at >= count - TAIL, odd.get(at)
            is_total = bool(label and _TOTAL.search(label))
            if not (in_tail or is_total) and (label in ordinary or misses > MOST_MISSES):
                continue
            if in_tail and self.doubtful and self._summarises_the_doubtful_too(at):
                self.doubtful.clear()
            follows = at == fresh > 0
            block = summarised if follows else slice(fresh, at)
            blocks = [self.values[block]]
            if in_tail and block != slice(0, at):
                blocks.append(self._without(self.proved | self.doubtful, slice(0, at)))
            if label in ordinary:
                label = None
            if self._judge(at, blocks, label, follows, repeats[label or ""] == 1 and in_tail):
                summarised, fresh = block, at + 1
            elif label is not None:
                misses += 1
                ordinary.add(label)
        # A label that marks data in one place marks data in all.
        for found in self.proved, self.doubtful:
            found -= {at for at in found if odd.get(at) in ordinary - {""}}
        # A name alone casts doubt on a row only at the table's end, unless it says "total".
        last = max(set(range(count)) - self.proved - self.doubtful, default=0)
        self.doubtful -= {at for at in self.only_named if at < last}
        if count > 3:
            below = self._without(self.proved | self.doubtful, slice(1, count))
            label = odd.get(0)
            self._judge(0, [below], label if repeats[label or ""] == 1 else None, False, False)

    def _without(self, left_out: set[int], rows: slice) -> Array:
        is_data = np.ones(len(self.body), dtype=bool)
        is_data[list(left_out)] = False
        return self.values[rows][is_data[rows]]

    def _summarises_the_doubtful_too(self, at: int) -> bool:
        """If a summary counts them, they are data."""
        above = self._without(self.proved, slice(0, at))
        matches = (self._match(at, above, statistic) for statistic in _PROOFS)
        return any(match.is_whole and match.chance < CERTAIN for match in matches)

    def _odd_rows(self) -> dict[int, str]:
        """The rows whose label is a summary's name, is blank, or breaks its column's habit."""
        odd = dict[int, str]()
        for labels in self.labels:
            pairs = [a for a, b in pairwise(labels) if a == b]
            in_runs, distinct = set(pairs), set(labels)
            usual, share = Counter(stem(label or "") for label in cells.sample(labels)).most_common(
                1
            )[0]
            has_runs = len(pairs) >= len(labels) / 3
            has_serials = "0" in usual and share > len(cells.sample(labels)) / 2
            strange = {
                label
                for label in distinct - in_runs - {None}
                if label is not None
                and (not label or has_runs or _is_named(label) or (has_serials and label.isalpha()))
            }
            for at, label in enumerate(labels) if strange else ():
                if label in strange and not _is_named(odd.get(at)):
                    odd[at] = label
        return odd

    def _judge(
        self, at: int, blocks: list[Array], label: str | None, follows: bool, is_last_of_kind: bool
    ) -> bool:
        """Note whether a row is a summary, or may be one."""
        if np.isnan(self.values[at]).all():
            return False
        statistics = _PROOFS + _FOLLOWERS if follows and label is not None else _PROOFS
        matches = [self._match(at, block, each) for block in blocks for each in statistics]
        whole = min((match for match in matches if match.is_whole), default=None)
        chance, enough = min(matches).chance, max(map(len, blocks)) >= 3
        is_notable = whole is not None and whole.chance < NOTABLE
        if _is_named(label):
            is_total = bool(_TOTAL.search(label or ""))
            displaces_a_number = label in map(self.body[at].cells.get, self.numeric)
            is_proved = (
                chance < SUSPECT or displaces_a_number or (bool(whole) and (is_total or follows))
            )
            is_doubtful = is_last_of_kind or is_total or is_notable
            if not (is_total or is_notable):
                self.only_named.add(at)
        elif label is not None:
            limit = UNLIKELY if follows or (not label and enough) else CERTAIN * enough
            is_proved = whole is not None and whole.chance < limit
            is_doubtful = chance < CERTAIN or is_notable
        else:
            is_end = at == 0 or at >= len(self.body) - 2
            is_proved = enough and whole is not None and whole.chance < CERTAIN and at > 0
            towers = any(match.is_whole and match.is_sum for match in matches)
            is_close = whole is not None and whole.chance < SUSPECT
            is_doubtful = enough and is_end and (chance < CERTAIN or is_close or towers)
        if is_proved or is_doubtful:
            (self.proved if is_proved else self.doubtful).add(at)
        return is_proved or is_doubtful

    def _match(self, at: int, block: Array, statistic: Callable[[Array], float]) -> _Match:
        chances, tried, towers = [], 0, statistic is np.sum
        for k, (position, column) in enumerate(self.numeric.items()):
            value, others = self.values[at, k], block[:, k][~np.isnan(block[:, k])]
            if np.isnan(value) or len(others) < 2 or max(abs(value), np.abs(others).max()) > 1e100:
                continue
            tried += 1
            cell = self.body[at].cells[position]
            step = max(numerals.last_place(cell, column.mark), 1e-9 * abs(value))
            if abs(value - statistic(others)) <= 0.5000001 * step:
                # The share of an ordinary row's possible values that would round to this one.
                reach = max(2.5 * others.std(), abs(value - others.mean()), step)
                chances.append(step / reach)
                towers = towers and bool(others.min() >= 0 and value > 1.5 * others.max())
        if not chances or len(chances) < tried / 2:
            return _Match()
        chance = math.prod(chances) * math.comb(tried, len(chances))
        return _Match(min(chance, 1), len(chances) == tried, towers)


def _is_named(label: str | None) -> bool:
    return bool(label and (_TOTAL.search(label) or _STATISTIC.fullmatch(label)))
