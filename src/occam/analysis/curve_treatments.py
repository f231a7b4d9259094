"""The treatments of a comparison of curves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

from occam.analysis import treatments
from occam.analysis.relation import BEND, SHAPE, TREND, Scatter, Scores, findings_of
from occam.arrays import Array, Mask
from occam.diagnostics.dependence import is_sorted, replicates
from occam.diagnostics.elpd import elpd_difference
from occam.diagnostics.scatter import chi_squared_z, fitted_sd, spearman_z
from occam.exact.checks import LARGEST
from occam.exact.polynomial import PolynomialComparison
from occam.figures import words
from occam.verdict import thresholds
from occam.verdict.decisions import is_clear_by_elpd
from occam.verdict.estimate import Estimate
from occam.verdict.survival import Finding, Findings, Survey

type Compare = Callable[[Scatter], Scores]


def treat(found: Survey, points: Scatter, scores: Scores, compare: Compare, ordered: bool) -> Mask:
    """Try the analyses that the residuals call for, and return the far rows."""

    @cache
    def fit(keep: bytes) -> Scores:
        return scores if all(keep) else compare(points.at(np.frombuffer(keep, bool)))

    def residuals(keep: Mask) -> Array:
        curve = fit(keep.tobytes()).curve
        with np.errstate(all="ignore"):  # A steep curve may overflow at rows that it never saw.
            left = (points.y - curve(points.x)) * points.weights
        return np.nan_to_num(left, nan=LARGEST).clip(-LARGEST, LARGEST)

    far = treatments.far_rows([points.x], points.y, residuals)
    near, keep = points.at(~far), (~far).tobytes()
    if treatments.without(found, points.numbers[far], lambda: findings_of(near, fit(keep))):
        left, size = residuals(~far)[~far], fit(keep).size
        _in_order(found, near, left, size, compare, ordered)
        _other_scatter(found, near.at(near.along_x), left[near.along_x], size, compare)
        _among_means(found, near, compare)
    return far


def _in_order(
    found: Survey, points: Scatter, left: Array, size: int, compare: Compare, ordered: bool
) -> None:
    orders, main = {points.names[0]: points.along_x}, found.findings
    if ordered and not is_sorted(points.y) and not is_sorted(points.x):
        orders[""] = np.arange(len(left))

    def strongest(values: Array, k: int) -> tuple[treatments.Order, str] | None:
        each = {by: treatments.order_in([values[at]], k if by else 1) for by, at in orders.items()}
        return max(((order, by) for by, order in each.items() if order), default=None)

    # A flexible curve can soak up a wander, so allow for all that a line leaves. That may only be
    # the bend. It is if the curve leaves no pattern, and has won, survives, or fits far closer than
    # one point predicts the next.
    pattern = strongest(left, size)
    if not (wary := strongest((points.y - points.line(points.x)) * points.weights, 2) or pattern):
        return
    other = replace(points.at(orders[wary[1]]), rho=wary[0].allowed)
    is_close = left @ left < (len(left) - size) * np.diff(other.y * other.weights).var() / 2
    is_claimed = (main[TREND].is_clear or main[BEND].is_clear) and not main[SHAPE].is_clear

    @cache
    def again() -> Findings:
        wary = dict(findings_of(other, compare(other)))
        return wary | {TREND: main[TREND]} if wary[BEND].is_clear else wary

    with suppress(ValueError, ArithmeticError):
        is_claimed = is_claimed and not is_close and not any(f.is_clear for f in again().values())
    if pattern or is_claimed:
        order, by = pattern or wary
        order.allow(found, again, by)


def _other_scatter(
    found: Survey, points: Scatter, left: Array, size: int, compare: Compare
) -> None:
    dof, rss = len(left) - size, float(left @ left)
    if dof < 1 or rss <= 1e-12 * dof * (points.errors is not None):
        return
    if points.errors is not None and abs(chi_squared_z(rss, dof)) > thresholds.RARE_Z:
        other = replace(points, errors=(rss / dof) ** 0.5 * points.errors)
        symptom = f"the scatter is {(rss / dof) ** 0.5:.2g} times what the error bars say"
    elif abs(spearman_z(left)) > thresholds.RARE_Z:
        other = replace(points, errors=fitted_sd(left) / points.weights)
        symptom = f"the scatter changes along “{points.names[0]}”"
    else:
        return
    name, hinge = "with error bars that match it", "the size of the scatter"
    found.treat(name, hinge, lambda: findings_of(other, compare(other)), symptom)


def _among_means(found: Survey, points: Scatter, compare: Compare) -> None:
    """Rows at one x may share an error. Their means alone must then lean the same way."""
    place, shares, main = (
        replicates(points.x),
        points.weights / points.weights.max(),
        found.findings,
    )
    topics = [topic for topic in (BEND, SHAPE) if main[topic].is_clear and main[BEND].answer]
    if topics and len(totals := np.bincount(place, shares**2)) < min(len(place), thresholds.FEW_X):
        x, y = (np.bincount(place, shares**2 * each) / totals for each in (points.x, points.y))
        means = Scatter(x, y, None, np.arange(len(x)), points.names)

        def again() -> Findings:
            other = findings_of(means, compare(means))
            return {each: other[each] for each in topics if other[each].answer != main[each].answer}

        name = f"if rows at one “{points.names[0]}” share an error, and only {len(x)} means count"
        found.treat(name, f"the rows at each “{points.names[0]}” being independent", again)


def by_loo(found: Survey, comparison: PolynomialComparison) -> None:
    """The other score overturns a winner only if its own lead is clear."""
    best, rival = comparison.best, max(comparison.fits, key=lambda fit: fit.elpd_loo)
    if rival.elpd_loo > best.elpd_loo + thresholds.NOTICEABLE_ELPD:
        name, is_clear = words.polynomial(rival.degree), True
        said = f"the evidence and LOO disagree: LOO prefers the {name}"
        if np.isfinite(best.elpd_loo):
            lead = Estimate(*elpd_difference(rival.elpd_loo_pointwise, best.elpd_loo_pointwise))
            is_clear = is_clear_by_elpd(lead)
            said += f", by {lead.text(1)}, which is {'a real' if is_clear else 'no clear'} gain"
        other = {SHAPE: Finding(name, True, f"the {name} wins", "")} if is_clear else {}
        found.treat("by LOO", "the choice of score", lambda: other, said, "disagreement")
