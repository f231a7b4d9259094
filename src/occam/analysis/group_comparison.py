"""The numbers behind a verdict on some groups."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from occam.arrays import Array
from occam.exact import intervals
from occam.exact.anova import samples_log_bayes_factor, subjects_log_bayes_factor
from occam.exact.intervals import Interval
from occam.exact.rope import IndependentTest, PairedTest, independent_test, paired_test
from occam.results import Frozen, read_only
from occam.verdict.thresholds import OTHER_SCALE

SCALE = 0.5
SCALES = SCALE * OTHER_SCALE ** np.linspace(-1, 1, 13)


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
        An `IndependentTest` for each pair of labels, in which each group has its own spread. If
        the values come from the same `subjects`, it is a `PairedTest`.
    """

    samples: dict[str, Array]
    rope: float
    subjects: bool = False

    @cached_property
    def log_bayes_factor(self) -> float:
        """Under the default prior."""
        return self.log_bayes_factor_at(SCALE)

    def log_bayes_factor_at(self, scale: float) -> float:
        """Under a prior of another scale."""
        method = subjects_log_bayes_factor if self.subjects else samples_log_bayes_factor
        return method(list(self.samples.values()), scale)

    def difference(self, first: str, second: str) -> IndependentTest | PairedTest:
        """One pair's test."""
        test = paired_test if self.subjects else independent_test
        return test(self.samples[first], self.samples[second], rope=self.rope)

    @cached_property
    def differences(self) -> dict[tuple[str, str], IndependentTest | PairedTest]:
        """The first of each pair minus the second."""
        return read_only({pair: self.difference(*pair) for pair in combinations(self.samples, 2)})

    def intervals(self) -> dict[str, Interval]:
        """Of each of those differences."""
        return {
            f"{a} − {b}": intervals.of_density(
                test.mean, test.scale, test.density(intervals.OUTWARD)
            )
            for (a, b), test in self.differences.items()
        }

    @cached_property
    def robustness(self) -> tuple[float, ...]:
        """The log Bayes factor under each of `SCALES`."""
        return tuple(map(self.log_bayes_factor_at, SCALES))
