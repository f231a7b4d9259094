"""The findings on some predictors, and the treatments that they face."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from occam.analysis import treatments
from occam.analysis.treatments import Mask
from occam.arrays import Array
from occam.diagnostics.dependence import autocorrelation, is_sorted
from occam.diagnostics.least_squares import LeastSquares
from occam.exact.predictors import PredictorComparison
from occam.exact.regression import MOST_CATEGORIES, Predictor
from occam.figures import words
from occam.verdict import thresholds
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.survival import Finding, Findings, Treatment


class Treated(NamedTuple):
    """The far rows, the other analyses, and any interaction that the models lack."""

    far: Mask
    treatments: list[Treatment]
    missed: dict[tuple[str, ...], str]  # A sentence, for its two parts.


def findings_of(
    comparison: PredictorComparison, slopes: dict[str, float] | None = None
) -> Findings:
    """Each predictor is in or out. One that is in with a single slope also has its sign."""
    slopes, found = slopes or comparison.coefficients, {}
    for each in comparison.predictors:
        chance = comparison.inclusion[each.name]
        is_clear, is_in = max(chance, 1 - chance) >= thresholds.CONVINCING, chance > 0.5
        sign = 1 if len(each.terms) > 1 or slopes[each.terms[0]] > 0 else -1
        way = (
            ""
            if len(each.terms) > 1
            else f", with a {'positive' if sign > 0 else 'negative'} slope"
        )
        claim = f"“{each.name}” helps{way}" if is_in else f"“{each.name}” adds little"
        question = f"whether “{each.name}” helps"
        found[each.name] = Finding(sign * is_in, is_clear, claim * is_clear, question)
    return {name: each for name, each in found.items() if name not in comparison.always}


def treat(comparison: PredictorComparison, numbers: Array, y: str, ordered: bool) -> Treated:
    """Other priors, and the analyses that the most probable model's residuals call for."""
    main, slopes = findings_of(comparison), comparison.coefficients

    @cache
    def on(keep: bytes) -> PredictorComparison:
        return comparison if all(keep) else comparison.refit(lambda v: v[np.frombuffer(keep, bool)])

    def fit(keep: Mask) -> LeastSquares:
        [best] = on(keep.tobytes()).best(1)
        return LeastSquares(comparison, best, keep)

    def again(other: Callable[[], PredictorComparison]) -> Findings:
        gone = dict.fromkeys(main, Finding(None, False, "", ""))
        return treatments.attempt(main, lambda: gone | dict(findings_of(other())))

    measured = [
        each.values for each in comparison.predictors if not (each.categories or each.parts)
    ]
    far = treatments.far_rows(measured, comparison.y, lambda keep: fit(keep).all_residuals)
    found = [
        *treatments.other_priors(
            lambda factor: findings_of(
                comparison.with_prior(scale=factor * comparison.scale), slopes
            )
        )
    ]
    uniform = findings_of(comparison.with_prior(model_prior="uniform"), slopes)
    found.append(
        Treatment("prior", "with all models equally likely", "the prior", uniform, "", False)
    )
    if far.any():
        without = again(lambda: on((~far).tobytes()))
        found.append(treatments.without(numbers[far], without))
        if all(each.answer is None for each in without.values()):
            return Treated(far, found, {})

    near, left = on((~far).tobytes()), fit(~far)
    # A table that was sorted by y has no order of its own, unless something else rises with it.
    has_order = not is_sorted(near.y) or any(np.all(np.diff(each) > 0) for each in measured)
    smooth = 1 + sum(max(autocorrelation([each], 0), 0) for each in left.basis.T[1:])
    if ordered and has_order and (order := treatments.order_in([left.residuals], smooth)):
        found.append(
            order.treatment(again(lambda: near.refit(lambda v: v[1:] - order.allowed * v[:-1])))
        )

    missed = {}
    for term, symptom in _missing_terms(near, left):
        try:
            wider = near.refit(lambda v: v, [term])
        except ValueError:  # There is no room for it, so it can only be pointed out.
            found.append(Treatment("misfit", "", "", {}, symptom))
            continue
        without_it = {*next(iter(near.best(1))), *term.parts}
        odds = wider.log_bayes_factor({*without_it, term.name}) - wider.log_bayes_factor(without_it)
        if is_clear_by_odds(odds):
            one, other = term.parts
            hinge = f"a bend in “{one}”" if one == other else f"the interaction “{term.name}”"
            found.append(
                Treatment("misfit", "allowing for that", hinge, findings_of(wider), symptom)
            )
            if one != other:
                missed[term.parts] = (
                    f"These models lack an interaction of “{one}” and “{other}”, which the data "
                    f"favour by {words.factor(odds, precise=True)} to 1. Add it."
                )
    return Treated(far, found, missed)


def _missing_terms(
    comparison: PredictorComparison, fit: LeastSquares
) -> Iterator[tuple[Predictor, str]]:
    """The square, and the product, that least squares wants most, if it wants them clearly."""
    plain = [each for each in comparison.predictors if not each.parts]
    present = [set(each.parts) for each in comparison.predictors]
    squares = [(each, each) for each in plain if not each.categories]
    products = [
        (a, b)
        for a, b in combinations(plain, 2)
        if len(a.terms) * len(b.terms) <= MOST_CATEGORIES and {a.name, b.name} not in present
    ]
    for pairs in filter(None, (squares, products)):
        log_p = [fit.log_p_of(a.times(b).matrix) for a, b in pairs]
        if thresholds.is_significant(min(log_p), thresholds.NOTICED, len(pairs)):
            a, b = pairs[int(np.argmin(log_p))]
            curved, joint = (
                f"The relation to “{a.name}” is curved.",
                f"“{a.name}” and “{b.name}” interact.",
            )
            yield a.times(b), curved if a is b else joint
