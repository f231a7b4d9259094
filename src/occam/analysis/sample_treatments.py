"""The treatments of a difference between samples: of pairs, of groups or of batches of trials."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.analysis import treatments
from occam.analysis.counts import Counts
from occam.analysis.differences import EXISTS
from occam.analysis.group_comparison import GroupComparison
from occam.arrays import Array, Mask
from occam.diagnostics.dependence import is_sorted, row_effect_log_p
from occam.diagnostics.outliers import robust_sd
from occam.diagnostics.scatter import chi_squared_z, pearson_chi_squared, variance_ratio_test
from occam.figures import words
from occam.verdict import thresholds
from occam.verdict.survival import Analysis, Finding, Findings, Survey

# Answers from each sample's rows to keep, with the variance of its mean inflated so many times.
type Again = Callable[[list[Mask], float], Findings]


def treat(
    found: Survey,
    runs: Sequence[Array],
    far: list[Mask],
    rows: Sequence[NDArray[Any]],
    again: Again,
) -> None:
    """Without the far rows, and allowing for any order in the `runs` of values."""
    keep = [~each for each in far]
    treatments.without(found, np.concatenate(rows)[np.concatenate(far)], lambda: again(keep, 1))
    near = (run[kept] for run, kept in zip(runs, keep, strict=False))
    if order := treatments.order_in([run for run in near if not is_sorted(run)]):
        order.allow(found, lambda: again(keep, order.inflation))


def stretched(values: Array, inflation: float) -> Array:
    """The values, spread out about their mean."""
    return values + (inflation**0.5 - 1) * (values - values.mean())


def far_in_groups(result: GroupComparison) -> tuple[list[Array], list[Mask]]:
    """Residuals, and which are far by their own spread or, if that is less, the pooled one."""
    left = [sample - np.median(sample) for sample in result.samples.values()]
    left = list(left - np.median(left, axis=0)) if result.subjects else left
    pooled = robust_sd(np.concatenate(left))
    far = [treatments.is_far(each, pooled) for each in left]
    return left, [np.any(far, axis=0)] * len(far) if result.subjects else far


def own_spreads(found: Survey, result: GroupComparison, claim: str) -> None:
    """The Bayes factor assumes one spread. The pairs do not, so the surest can stand in for it."""
    ratio, log_p = variance_ratio_test(list(result.samples.values()))
    if ratio > thresholds.HARMLESS_SPREADS and thresholds.is_significant(log_p, thresholds.NOTICED):
        tests, is_clear = result.differences.values(), found.findings[EXISTS].is_clear
        limit = 1 - thresholds.ROPE_CONVINCING if is_clear else thresholds.RARE
        is_sure = 2 * len(tests) * min(test.p_other_sign for test in tests) < limit
        other = {EXISTS: Finding(is_sure, is_sure, claim, "")}
        symptom = f"one group's spread is {words.brief(ratio)} times another's"
        found.treat(
            "with a spread for each", "all groups having one spread", lambda: other, symptom
        )


def as_subjects(found: Survey, samples: list[Array], again: Analysis) -> None:
    """Side by side, independent groups are unrelated, unless the columns have been sorted."""
    is_table = len(set(map(len, samples))) == 1 and not any(map(is_sorted, samples))
    if is_table and thresholds.is_significant(row_effect_log_p(np.column_stack(samples))):
        symptom = "the values in a row are alike. If each row is one subject, say so"
        found.treat("taken as subjects", "whether each row is one subject", again, symptom)


def treat_batches(found: Survey, groups: list[Counts], again: Again, ordered: bool) -> list[Mask]:
    """A group's rows may also differ by more than chance. Their own scatter must then agree."""
    rates, far, pearson, dof = [], [], 0.0, 0
    for hits, trials, _ in groups:
        rates.append(hits / np.maximum(trials, 1))
        # On this scale chance gives every row a standard deviation of 1, whatever its rate.
        angles = 2 * np.arcsin(np.sqrt(rates[-1]))
        far.append(treatments.is_far(trials**0.5 * (angles - np.median(angles)), 1) & (trials > 1))
        pearson += pearson_chi_squared(hits[~far[-1]], trials[~far[-1]])
        dof += int(np.count_nonzero(trials[~far[-1]]) - 1) if trials.max() > 1 else 0
    # The second factor allows for a scatter that is estimated from few rows, as a t does.
    excess = max(pearson / dof, 1) * (1 + 3 / max(dof, 4)) if dof > 0 else 1
    rows = [group.numbers for group in groups]
    treat(found, rates * ordered, far, rows, lambda keep, times: again(keep, times * excess))
    if dof > 0:
        symptom = (
            f"a group's rows vary more than one rate allows, {(pearson / dof) ** 0.5:.2g} times"
        )
        symptom *= chi_squared_z(pearson, dof) > thresholds.NOTICED_Z
        name, hinge = "judged by the scatter between the rows", "each group's rows sharing one rate"
        found.treat(name, hinge, lambda: again([~each for each in far], excess), symptom)
    return far
