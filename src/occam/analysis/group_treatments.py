"""The findings on some groups, and the treatments that they face."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from occam.analysis import treatments
from occam.analysis.differences import EXISTS, MATTERS, Difference
from occam.analysis.group_comparison import SCALE, GroupComparison
from occam.analysis.treatments import Mask
from occam.arrays import Array
from occam.diagnostics.dependence import is_sorted, row_effect_log_p
from occam.diagnostics.heteroscedasticity import variance_ratio_test
from occam.diagnostics.outliers import robust_sd
from occam.exact.linear import has_spread
from occam.figures import words
from occam.verdict import thresholds
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.survival import Finding, Findings, Treatment

DOUBT = 1 - thresholds.ROPE_CONVINCING  # What a claim may leave over, in all the pairs together.


def findings_of(result: GroupComparison, pair: tuple[str, str], what: str) -> Findings:
    """The ROPE's finding is that every pair is inside it, or else that this pair is not."""
    pairs, test = list(combinations(result.samples, 2)), result.difference(*pair)
    size = Difference(test, 0, *pair, result.rope, 1, pairs=len(pairs)).findings[MATTERS]
    if size.answer in ("rope", None):
        is_same = test.p_rope > 1 - DOUBT
        is_same = is_same and sum(1 - t.p_rope for t in result.differences.values()) < DOUBT
        claim = f"the groups are practically equivalent{what}" * is_same
        size = Finding("rope" if is_same else None, is_same, claim, size.question)
    return {EXISTS: _exists(result.log_bayes_factor, what), MATTERS: size}


def _exists(log_factor: float, what: str) -> Finding:
    is_clear, claim = is_clear_by_odds(log_factor), f"the groups differ{what}"
    return Finding(log_factor > 0, is_clear, claim * is_clear, f"whether {claim}")


def treat(
    result: GroupComparison,
    pair: tuple[str, str],
    what: str,
    numbers: dict[str, NDArray[np.intp]],
    *,
    ordered: bool,
    may_be_subjects: bool,
    unlabelled: Array,
) -> tuple[dict[str, Mask], list[Treatment]]:
    """Each group's far values, and the analyses that the data call for."""
    main = findings_of(result, pair, what)

    def again(samples: dict[str, Array], subjects: bool = result.subjects) -> Findings:
        other = GroupComparison(samples, result.rope, subjects)
        return treatments.attempt(main, lambda: findings_of(other, pair, what))

    far, found = _far(result), []
    near = {label: sample[~far[label]] for label, sample in result.samples.items()}
    if len(gone := np.concatenate([numbers[label][far[label]] for label in far])):
        found.append(treatments.without(gone, again(near)))
    series = _residuals(replace(result, samples=near))
    moving = [left for label, left in series.items() if not is_sorted(near[label])]
    if ordered and (order := treatments.order_in(moving)):
        stretch = order.inflation**0.5
        wider = {label: near[label] + (stretch - 1) * left for label, left in series.items()}
        found.append(order.treatment(again(wider)))

    found += treatments.other_priors(
        lambda factor: {EXISTS: _exists(result.log_bayes_factor_at(factor * SCALE), what)}
    )
    found += _own_spreads(result, what)
    if may_be_subjects and len(set(map(len, numbers.values()))) == 1 and len(moving) == len(near):
        table = np.column_stack(list(result.samples.values()))
        if len(table) > 3 and thresholds.is_significant(row_effect_log_p(table)):
            symptom = "The values in a row are alike. If each row is one subject, say so."
            hinge, findings = "whether each row is one subject", again(result.samples, True)
            found.append(Treatment("misfit", "taken as subjects", hinge, findings, symptom))
    if has_spread(unlabelled):
        findings = again(result.samples | {"(no label)": unlabelled})
        if findings[EXISTS].is_clear and not main[EXISTS].is_clear:
            symptom = (
                f"{len(unlabelled):,} values have an empty or NA label. If NA is a group's name, "
                "take its column as “label, even NA”."
            )
            hinge = "the rows with no label"
            found.append(Treatment("misfit", "with them as a group", hinge, findings, symptom))
    return far, found


def _residuals(result: GroupComparison) -> dict[str, Array]:
    left = {label: sample - np.median(sample) for label, sample in result.samples.items()}
    own = np.median(list(left.values()), axis=0) if result.subjects else 0
    return {label: each - own - np.mean(each - own) for label, each in left.items()}


def _far(result: GroupComparison) -> dict[str, Mask]:
    """A group of a few values says little of its own spread, so none is taken as the narrowest."""
    left = _residuals(result)
    pooled = robust_sd(np.concatenate([each - np.median(each) for each in left.values()]))
    far = {label: treatments.is_far(each, pooled) for label, each in left.items()}
    return dict.fromkeys(far, np.any(list(far.values()), axis=0)) if result.subjects else far


def _own_spreads(result: GroupComparison, what: str) -> Iterator[Treatment]:
    """The Bayes factor assumes one spread. The pairs do not, so the surest can stand in for it."""
    ratio, log_p = variance_ratio_test(list(result.samples.values()))
    is_uneven = thresholds.is_significant(log_p, thresholds.NOTICED)
    if ratio > thresholds.HARMLESS_SPREADS and is_uneven and not result.subjects:
        tests = result.differences.values()
        doubt = 2 * len(tests) * min(test.p_other_sign for test in tests)
        # Without the Bayes factor's support, the pairs are held to a stricter standard.
        is_sure = doubt < (DOUBT if is_clear_by_odds(result.log_bayes_factor) else thresholds.RARE)
        yield Treatment(
            "misfit",
            "with a spread for each group",
            "all groups having one spread",
            {EXISTS: _exists(np.inf if is_sure else -np.inf, what)},
            f"One group's spread is {words.brief(ratio)} times another's.",
        )
