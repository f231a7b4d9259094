"""The treatments of a comparison of predictors."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import combinations

import numpy as np

from occam.analysis import treatments
from occam.arrays import Array, Mask
from occam.diagnostics.dependence import autocorrelation, is_sorted
from occam.diagnostics.least_squares import LeastSquares
from occam.exact.predictors import PredictorComparison
from occam.exact.regression import MOST_CATEGORIES, Predictor
from occam.verdict import thresholds
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.survival import Analysis, Findings, Survey

type Read = Callable[[PredictorComparison], Findings]


def treat(
    found: Survey, comparison: PredictorComparison, read: Read, numbers: Array, ordered: bool
) -> tuple[Mask, dict[tuple[str, ...], float]]:
    """Return the far rows, and the log odds for any interaction that the models lack."""

    @cache
    def on(keep: bytes) -> PredictorComparison:
        return comparison if all(keep) else comparison.refit(lambda v: v[np.frombuffer(keep, bool)])

    def fit(keep: Mask) -> LeastSquares:
        return LeastSquares(comparison, next(iter(on(keep.tobytes()).best(1))), keep)

    measured = [p.values for p in comparison.predictors if not (p.categories or p.parts)]
    far = treatments.far_rows(measured, comparison.y, lambda keep: fit(keep).all_residuals)
    if not treatments.without(found, numbers[far], lambda: read(on((~far).tobytes()))):
        return far, {}
    near, left, missed = on((~far).tobytes()), fit(~far), dict[tuple[str, ...], float]()
    # A table that was sorted by y has no order of its own, unless something else rises with it.
    has_order = not is_sorted(near.y) or any(np.all(np.diff(each) > 0) for each in measured)
    smooth = 1 + sum(max(autocorrelation([each], 0), 0) for each in left.basis.T[1:])
    if ordered and has_order and (order := treatments.order_in([left.residuals], smooth)):
        order.allow(found, lambda: read(near.refit(lambda v: v[1:] - order.allowed * v[:-1])))

    for term in _missing_terms(near, left):
        (one, other), model = term.parts, {*next(iter(near.best(1))), *term.parts}
        symptom = f"the relation to “{one}” " + (
            "is curved" if one == other else f"depends on “{other}”"
        )
        odds = np.inf
        again: Analysis = dict  # If there is no room for the term, it is only pointed out.
        with suppress(ValueError):
            wider = near.refit(lambda v: v, [term])
            odds = wider.log_bayes_factor({*model, term.name}) - wider.log_bayes_factor(model)
            again = partial(read, wider)
        if is_clear_by_odds(odds):
            hinge = f"a bend in “{one}”" if one == other else f"the interaction “{term.name}”"
            found.treat("allowing for that", hinge, again, symptom)
            missed |= {term.parts: odds} if one != other and np.isfinite(odds) else {}
    return far, missed


def _missing_terms(comparison: PredictorComparison, fit: LeastSquares) -> Iterator[Predictor]:
    """The square, and the product, that least squares wants most, if it wants them clearly."""
    plain = [each for each in comparison.predictors if not each.parts]
    present = [set(each.parts) for each in comparison.predictors]
    squares = [(each, each) for each in plain if not each.categories]
    products = [(a, b) for a, b in combinations(plain, 2) if {a.name, b.name} not in present]
    products = [(a, b) for a, b in products if len(a.terms) * len(b.terms) <= MOST_CATEGORIES]
    for pairs in filter(None, (squares, products)):
        log_p = [fit.log_p_of(a.times(b).matrix) for a, b in pairs]
        if thresholds.is_significant(min(log_p), thresholds.NOTICED, len(pairs)):
            yield Predictor.times(*pairs[int(np.argmin(log_p))])
