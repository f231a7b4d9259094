"""What every question about a difference shares: its wording, its table and its figure."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from occam.arrays import Array
from occam.exact.rope import RopeTest
from occam.figures.charts import rope_chances, rope_panels, spanning
from occam.figures.marks import Panel
from occam.results import Summary
from occam.verdict.caution import Caution
from occam.verdict.decisions import convincing_region
from occam.verdict.thresholds import ROPE_CONVINCING

BADLY = "There is no answer, because the model fails a check of its fit."


@dataclass(frozen=True)
class Difference:
    """A test of `first` minus `second`, shown in a `unit` that is `factor` times the test's."""

    test: RopeTest
    first: str
    second: str
    rope: float
    unit: str = ""
    factor: float = 1
    counts: str = ""

    @property
    def winner(self) -> str:
        """The headline, if one of the three answers is convincing."""
        higher, lower = (self.first, self.second)[:: 1 if self.test.mean > 0 else -1]
        if self.test.p_rope > 0.5:
            return f"“{self.first}” and “{self.second}” are practically equivalent. {self.numbers}"
        return f"“{higher}” is meaningfully higher than “{lower}”. {self.numbers}"

    @property
    def numbers(self) -> str:
        """The estimate and the three probabilities."""
        test = self.test
        mean = f"{self.factor * test.mean:.3g} {self.unit}".strip().replace("-", "−", test.mean < 0)
        chances = rope_chances(test, f"the ROPE of ±{self.factor * self.rope:g}")
        return (
            f"{self.counts}“{self.first}” minus “{self.second}” is about {mean}. It is {chances}."
        )

    def undecided(self) -> Iterator[Caution]:
        """The doubt that no answer is convincing."""
        if not convincing_region(self.test):
            caution = f"None of the three answers reaches {ROPE_CONVINCING:.0%}."
            yield Caution("undecided", caution, f"The data cannot decide. {self.numbers}")

    def summary(self, *extra: tuple[str, Any]) -> Summary:
        """The test's numbers, in its own units."""
        names = "p_less", "p_rope", "p_greater", "mean"
        setting = ("first", self.first), ("second", self.second), ("rope", self.rope)
        return ("quantity", "value"), [
            *setting,
            *((n, getattr(self.test, n)) for n in names),
            *extra,
        ]

    def panels(self, x: Array, density: Array) -> list[Panel]:
        """The posterior of the difference, and the three answers."""
        x, rope = self.factor * x, self.factor * self.rope
        label = (
            f"Difference in {self.unit.replace('percentage', '%')}"
            if self.unit
            else f"{self.first} − {self.second}"
        )
        axis = spanning(label, np.append(x[density > 0.003 * density.max()], [-rope, rope]))
        return rope_panels(axis, x, density, rope, self.test)
