"""How y depends on x: the findings of any comparison of curves, and their wording."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from occam.analysis.equation import Calendar
from occam.analysis.rows import Columns, Rows, complete_rows
from occam.arrays import Array, Mask
from occam.figures import words
from occam.phrases import sentence
from occam.verdict import thresholds
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.survival import Finding, Findings, Survey, on_each

TREND, BEND, SHAPE = "trend", "bend", "shape"


@dataclass(frozen=True)
class Scatter:
    """The points, each with its row's number. `rho` is the autocorrelation to allow for."""

    x: Array
    y: Array
    errors: Array | None
    numbers: NDArray[np.intp]
    names: tuple[str, str]
    calendar: Calendar | None = None
    rho: float = 0

    def at(self, rows: Mask | NDArray[np.intp]) -> Self:
        """Some of the points, or all in another order."""
        errors = None if self.errors is None else self.errors[rows]
        return replace(
            self, x=self.x[rows], y=self.y[rows], errors=errors, numbers=self.numbers[rows]
        )

    @property
    def weights(self) -> Array:
        """One over each error bar."""
        return np.ones_like(self.x) if self.errors is None else 1 / self.errors

    @cached_property
    def along_x(self) -> NDArray[np.intp]:
        """The rows in order of x. Ties go at random, lest a file sorted by y fake a pattern."""
        order = np.random.default_rng(0).permutation(np.lexsort((self.y, self.x)))
        return order[np.argsort(self.x[order], kind="stable")]

    def line(self, x: Array) -> Array:
        """The least-squares line."""
        shares = (self.weights / self.weights.max()) ** 2
        centre, level = (np.average(each, weights=shares) for each in (self.x, self.y))
        across = (self.x - centre) / np.ptp(self.x)
        slope = (shares * across) @ (self.y - level) / (shares @ across**2)
        return level + slope * (x - centre) / np.ptp(self.x)


class Scores(NamedTuple):
    """What the findings need of a comparison. The constant and the line are always among them."""

    log_evidence: dict[str, float]
    curve: Callable[[Array], Array]  # The most probable.
    size: int  # Its number of parameters.


def scatter_of(
    table: Columns, x: str, y: str | Sequence[str], yerr: str | None, sd: str | None, n: str | None
) -> tuple[Rows, Scatter, list[str]]:
    """The rows, their points, and remarks on how they were taken."""
    if yerr is not None and sd is not None:
        raise ValueError("Give yerr, or sd and n, but not both.")
    rows = complete_rows(table, x=x, y=y, yerr=yerr, sd=sd, n=n, dated=["x"])
    ys, place, remarks = rows.values(y, sd, n)
    name = y if isinstance(y, str | int) else ", ".join(map(str, y))
    xs, errors = rows.kept[x][place], None if yerr is None else rows.kept[yerr][place]
    if yerr is not None:
        rows.require(yerr, rows.kept[yerr] > 0, "a positive error bar")
        if rows.units.get(yerr) == "%" != rows.units.get(name):
            raise ValueError(f"“{yerr}” is in % and “{name}” is not. Give error bars in y's units.")
    if np.all(xs == xs[0]):
        raise ValueError(f"x must vary, but the column “{x}” is {xs[0]} in every row.")
    calendar = Calendar.of(xs) if xs.dtype.kind == "M" else None
    xs = calendar.count(xs) if calendar else xs
    return rows, Scatter(xs, ys, errors, rows.numbers[place], (x, name), calendar), remarks


def findings_of(points: Scatter, scores: Scores) -> Findings:
    """From coarse to fine: the direction, whether it bends, and which curve it is."""
    (x, y), others = points.names, dict(scores.log_evidence)
    best = max(others, key=others.__getitem__)
    lead = others[best] - np.logaddexp.reduce([v for n, v in others.items() if n != best])
    constant, line = others.pop("constant"), others.pop("line")
    ends = points.line(np.array([points.x.min(), points.x.max()]))
    way = "" if line < constant else "rises" if ends[1] > ends[0] else "falls"
    bend = np.logaddexp.reduce([*others.values(), -math.inf]) - math.log(len(others) or 1)
    bend -= max(constant, line)
    is_won = is_clear_by_odds(lead) and not (points.rho and best == "constant")
    return {
        TREND: Finding(
            way,
            is_clear_by_odds(line - constant),
            f"“{y}” {way} with “{x}”" * is_clear_by_odds(line - constant),
            f"whether “{y}” has a trend with “{x}”",
        ),
        BEND: Finding(
            bend > 0,
            is_clear_by_odds(bend),
            "it bends" * is_clear_by_odds(bend),
            "whether it bends",
        ),
        SHAPE: Finding(
            best,
            is_won,
            f"the {words.curve(best)} {'wins' if is_won else 'leads'}",
            "which curve it is",
        ),
    }


def headline(
    found: Survey, points: Scatter, scores: Scores, chances: dict[str, float], among: str
) -> tuple[bool, list[str], list[str], list[Caution]]:
    """Whether a curve has won, what is clear, what is open, and the cautions."""
    (x, y), cautions = points.names, list(found.cautions)
    best, *rivals = sorted(chances, key=chances.__getitem__, reverse=True)
    steps = np.diff(scores.curve(np.linspace(points.x.min(), points.x.max(), 30)))
    turns = abs(steps.sum()) < 0.95 * np.abs(steps).sum()
    clear, unclear = [], []
    if found.holds(TREND):
        clear.append(sentence("on the whole, " * bool(turns) + found.findings[TREND].claim))
    elif found.hinges[TREND]:
        way = {"rises": "upward", "falls": "downward"}.get(str(found.findings[TREND].answer))
        seen = f"The points slope {way}, but w" if found.findings[TREND].is_clear else "W"
        unclear.append(seen + found.hanging(TREND)[1:])
    # A finer finding falls with a coarser one.
    coarser = TREND if best in ("constant", "line") else BEND
    hinges = [*found.hinges[SHAPE], *found.hinges[coarser]]
    chance = f"{words.percent(chances[best], thresholds.CONVINCING)} {among}"
    if found.holds(SHAPE) and not hinges:
        clear.append(f"The most probable curve is the {words.curve(best)}, at {chance}.")
        return True, clear, unclear, cautions

    if found.holds(BEND):
        clear.append("The relation bends." if clear else f"“{y}” depends on “{x}”, with a bend.")
    elif clear:
        unclear.append(found.hanging(BEND) if found.hinges[BEND] else "Whether it bends is open.")
    if found.findings[SHAPE].is_clear:
        is_said = any(on_each(hinges) in each for each in unclear)
        why = "" if is_said else f", because the answer hangs on {on_each(hinges)}"
        unclear.append(f"No curve wins{why}.")
    elif chances[best] >= thresholds.CONVINCING or found.findings[SHAPE].answer != best:
        unclear.append("No curve wins, because none clearly beats a constant.")
        cautions.append(Caution("undecided", "The data cannot decide: a constant fits as well."))
    else:
        unclear.append(f"No curve wins: the {words.curve(best)} leads, but with only {chance}.")
        rival = f"the {words.curve(rivals[0])} still has a probability of"
        text = f"The data cannot decide: {rival} {words.percent(chances[rivals[0]])}."
        cautions.append(Caution("undecided", text))
    return False, clear, unclear, cautions
