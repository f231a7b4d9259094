"""The verdict on some groups, and whether it would survive another reading of the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from occam.analysis.differences import BADLY
from occam.analysis.rows import Rows
from occam.arrays import Array
from occam.diagnostics.dependence import correlation_test
from occam.diagnostics.heteroscedasticity import variance_ratio_test
from occam.diagnostics.outliers import sample_outlier_test
from occam.exact.anova import samples_log_bayes_factor
from occam.exact.linear import has_spread
from occam.exact.rope import IndependentTest, independent_test
from occam.figures import words
from occam.results import Frozen, read_only
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_evidence
from occam.verdict.estimate import Estimate
from occam.verdict.thresholds import (
    CLEAR_ODDS,
    HARMLESS_SPREADS,
    OTHER_SCALE,
    RARE,
    ROPE_CONVINCING,
    is_significant,
)

SCALE = 0.5
SCALES = SCALE * OTHER_SCALE ** np.linspace(-1, 1, 13)
DOUBT = 1 - ROPE_CONVINCING  # What a claim may leave over, in all the pairs together.
SAME, DIFFERENT, OPEN = "same", "different", "open"


@dataclass(frozen=True, eq=False)
class GroupComparison(Frozen):
    """Some groups, compared in two ways.

    Attributes
    ----------
    samples : dict
        Each group's values, by its label.
    log_bayes_factor : float
        Of "the means differ" over "they are equal", with one spread for all.
    differences : dict
        An `IndependentTest` for each pair of labels, in which each group has its own spread.
    """

    samples: dict[str, Array]
    rope: float

    @cached_property
    def log_bayes_factor(self) -> float:
        """Under the default prior."""
        return self.log_bayes_factor_at(SCALE)

    def log_bayes_factor_at(self, scale: float) -> float:
        """Under a prior of another scale."""
        return samples_log_bayes_factor(list(self.samples.values()), scale)

    @cached_property
    def differences(self) -> dict[tuple[str, str], IndependentTest]:
        """The first of each pair minus the second."""
        return read_only(
            {
                (a, b): independent_test(self.samples[a], self.samples[b], rope=self.rope)
                for a, b in combinations(self.samples, 2)
            }
        )

    @cached_property
    def robustness(self) -> tuple[float, ...]:
        """The log Bayes factor under each of `SCALES`."""
        return tuple(map(self.log_bayes_factor_at, SCALES))


def answer(result: GroupComparison) -> tuple[str, list[Caution]]:
    """A difference needs both methods, if both apply. Equivalence needs only the ROPE."""
    tests = list(result.differences.values())
    if sum(1 - test.p_rope for test in tests) < DOUBT:
        return SAME, []
    # Of the surest pair, among so many.
    doubt_of_sign = 2 * len(tests) * min(test.p_other_sign for test in tests)
    if (ratio := ratio_of_spreads(result.samples)) > 1:
        caution = (
            f"One group's spread is {words.brief(ratio)} times another's. The Bayes factor assumes "
            "one spread, so the verdict rests on the pairs alone, held to a stricter standard."
        )
        return DIFFERENT if doubt_of_sign < RARE else OPEN, [Caution("misfit", caution)]
    if not is_clear_by_evidence([Estimate(result.log_bayes_factor, 0)]):
        caution = (
            f"The odds for a difference are below {CLEAR_ODDS} to 1, and equivalence is below "
            f"{ROPE_CONVINCING:.0%}."
        )
        return OPEN, [Caution("undecided", caution)]
    if min(result.robustness) < 0:
        times = words.spelled(OTHER_SCALE)
        caution = f"A prior up to {times} times narrower or wider favours equal means."
        return OPEN, [Caution("prior", caution)]
    if doubt_of_sign > DOUBT:
        caution = (
            "The Bayes factor assumes that all groups have one spread. When each has its own, "
            "no pair clearly differs."
        )
        return OPEN, [Caution("disagreement", caution)]
    return DIFFERENT, []


def misfits(
    result: GroupComparison, found: str, numbers: dict[str, NDArray[np.intp]], unlabelled: Array
) -> Iterator[Caution]:
    """Faults of the data. One withholds the verdict if mending it would give another."""
    samples = result.samples
    if len(np.unique(np.concatenate(list(samples.values())))) == 2:
        yield Caution(
            "misfit", "There are only two different values. Compare them as rates.", BADLY
        )
        return
    for label, sample in samples.items():
        far, log_p = sample_outlier_test(sample)
        if is_significant(log_p, tries=len(samples)) and has_spread(rest := np.delete(sample, far)):
            holds = answer(GroupComparison(samples | {label: rest}, result.rope))[0] == found
            caution = (
                f"The value of “{label}” in row {numbers[label][far]}, {sample[far]:.6g}, is far "
                "from the rest of its group. Without it the verdict "
                f"{'holds' if holds else 'changes'}."
            )
            yield Caution("misfit", caution, "" if holds else BADLY)
    if found != DIFFERENT and has_spread(unlabelled):
        caution = (
            f"{len(unlabelled):,} values have an empty or NA label, and as a group they would "
            "change the verdict. If NA is a group's name, rename it."
        )
        if answer(GroupComparison(samples | {"": unlabelled}, result.rope))[0] == DIFFERENT:
            yield Caution("misfit", caution, "There is no answer, because a group has no label.")


def ratio_of_spreads(samples: dict[str, Array]) -> float:
    """The largest standard deviation over the smallest, or 1 if that is harmless or chance."""
    ratio, log_p = variance_ratio_test(list(samples.values()))
    return ratio if ratio > HARMLESS_SPREADS and is_significant(log_p) else 1


def paired_after_all(rows: Rows, value: str | None) -> Iterator[Caution]:
    """Side by side, independent groups are uncorrelated, unless each column has been sorted."""
    pairs = list(combinations(rows.kept.items(), 2)) if value is None else []
    for (one, first), (other, second) in pairs:
        both = np.array([first, second])[:, ~np.isnan(first + second)]
        n = both.shape[1]
        if n < 4 or not np.ptp(both, axis=1).all():
            continue
        is_sorted = all(np.all(steps >= 0) or np.all(steps <= 0) for steps in np.diff(both))
        r, log_p = correlation_test(*both)
        if not is_sorted and is_significant(log_p, tries=len(pairs)):
            yield Caution(
                "misfit",
                f"“{one}” and “{other}” have a correlation of {words.signed(r, 2)}. If each row "
                "is one case, compare them as paired columns.",
                "There is no answer, because the columns are not independent groups.",
            )
            return
