"""How y depends on x: the findings of any comparison of curves, and the treatments they face."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from occam.analysis import treatments
from occam.analysis.equation import Calendar
from occam.analysis.rows import Columns, Rows, complete_rows
from occam.analysis.treatments import Mask, Order, attempt, order_in
from occam.arrays import Array
from occam.diagnostics import lack_of_fit
from occam.diagnostics.dependence import is_sorted
from occam.diagnostics.heteroscedasticity import fitted_sd, spearman_z
from occam.exact.checks import LARGEST
from occam.figures import words
from occam.phrases import sentence
from occam.verdict import thresholds
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.survival import Finding, Findings, Survey, Treatment, on_each

TREND, BEND, SHAPE = "trend", "bend", "shape"
FEW_PLACES = 20  # Among more values of x, errors that rows share show as a pattern along x.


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


def treat(
    points: Scatter, scores: Scores, compare: Callable[[Scatter], Scores], ordered: bool
) -> tuple[Mask, list[Treatment]]:
    """The far rows, and the analyses that the residuals call for."""
    main = findings_of(points, scores)

    @cache
    def fit(keep: bytes) -> Scores:
        return scores if all(keep) else compare(points.at(np.frombuffer(keep, bool)))

    def residuals(keep: Mask) -> Array:
        curve = fit(keep.tobytes()).curve
        with np.errstate(all="ignore"):  # A steep curve may overflow at rows that it never saw.
            left = (points.y - curve(points.x)) * points.weights
        return np.nan_to_num(left, nan=LARGEST).clip(-LARGEST, LARGEST)

    far = treatments.far_rows([points.x], points.y, residuals)
    near, found = points.at(~far), []
    if far.any():
        without = attempt(main, lambda: findings_of(near, fit((~far).tobytes())))
        found.append(treatments.without(points.numbers[far], without))
        if without[SHAPE].answer is None:
            return far, found

    def again(other: Scatter) -> Findings:
        return attempt(main, lambda: findings_of(other, compare(other)))

    left, size = residuals(~far)[~far], fit((~far).tobytes()).size
    # Ties are broken at random, since a file sorted by y would fake a pattern.
    order = np.random.default_rng(0).permutation(np.lexsort((near.y, near.x)))
    order = order[np.argsort(near.x[order], kind="stable")]
    found += _in_order(near, left, size, order, ordered, main, again)
    found += _other_scatter(near, left, size, order, again)
    if topics := [topic for topic in (BEND, SHAPE) if main[topic].is_clear and scores.size > 2]:
        found += _among_means(near, topics, again)
    return far, found


def _in_order(
    points: Scatter,
    residuals: Array,
    size: int,
    along_x: NDArray[np.intp],
    ordered: bool,
    main: Findings,
    again: Callable[[Scatter], Findings],
) -> Iterator[Treatment]:
    """Neighbours may be alike in the file, or along x."""
    orders = {points.names[0]: along_x}
    if ordered and not is_sorted(points.y) and not is_sorted(points.x):
        orders[""] = np.arange(len(residuals))

    def strongest(left: Array, smooth: int) -> tuple[Order, str] | None:
        each = ((order_in([left[rows]], smooth if by else 1), by) for by, rows in orders.items())
        return max(((order, by) for order, by in each if order), default=None)

    def allowing(order: Order, by: str) -> dict[str, Finding]:
        return dict(again(replace(points.at(orders[by]), rho=order.allowed)))

    pattern = strongest(residuals, size)
    off_line = strongest((points.y - points.line(points.x)) * points.weights, 2)
    if not (wary := off_line or pattern):
        return
    # A flexible curve can soak up a wander, so allow for all that a line leaves. That may only be
    # the bend. It is if the curve leaves no pattern, and has won, survives, or fits far closer than
    # one point predicts the next.
    steps = np.diff((points.y * points.weights)[orders[wary[1]]])
    is_close = residuals @ residuals < (len(residuals) - size) * steps.var() / 2
    is_claimed = main[TREND].is_clear or main[BEND].is_clear
    if pattern or (is_claimed and not main[SHAPE].is_clear and not is_close):
        found = allowing(*wary)
        if found[BEND].is_clear:
            del found[TREND]
        if pattern or not any(each.is_clear for each in found.values()):
            order, by = pattern or wary
            yield order.treatment(found, by)


def _other_scatter(
    points: Scatter,
    residuals: Array,
    size: int,
    along_x: NDArray[np.intp],
    again: Callable[[Scatter], Findings],
) -> Iterator[Treatment]:
    dof, rss = len(residuals) - size, float(residuals @ residuals)
    if dof < 1 or rss < 1e-12 * dof * (points.errors is not None):
        return
    if points.errors is not None and abs(lack_of_fit.chi_squared_z(rss, dof)) > thresholds.RARE_Z:
        ratio = (rss / dof) ** 0.5
        yield Treatment(
            "misfit",
            "with the bars scaled to match",
            "the size of the error bars",
            again(replace(points, errors=ratio * points.errors)),
            f"The scatter is {ratio:.2g} times what the error bars say.",
        )
    elif abs(spearman_z(residuals[along_x])) > thresholds.RARE_Z:
        other = points.at(along_x)
        yield Treatment(
            "misfit",
            "allowing for that",
            "the uneven scatter",
            again(replace(other, errors=fitted_sd(residuals[along_x]) / other.weights)),
            f"The scatter changes along “{points.names[0]}”.",
        )


def _among_means(
    points: Scatter, topics: list[str], again: Callable[[Scatter], Findings]
) -> Iterator[Treatment]:
    """Rows at one x may share an error. A bend must then show in their means alone."""
    place = lack_of_fit.replicates(points.x)
    count, shares = int(place.max()) + 1, (points.weights / points.weights.max()) ** 2
    if count < min(len(place), FEW_PLACES):
        x, y = (
            np.bincount(place, shares * v) / np.bincount(place, shares)
            for v in (points.x, points.y)
        )
        found = again(Scatter(x, y, None, np.arange(count), points.names))
        yield Treatment(
            "misfit",
            f"if rows at one “{points.names[0]}” share an error, so that only {count} means count",
            f"the rows at each “{points.names[0]}” being independent",
            {topic: found[topic] for topic in topics},
            is_strict=False,
        )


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
