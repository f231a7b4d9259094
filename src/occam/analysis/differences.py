"""What every question about a difference shares: its two findings, their wording and its figure."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from occam.arrays import Array
from occam.exact.rope import RopeTest
from occam.figures import words
from occam.figures.charts import rope_chances, rope_panels, spanning
from occam.figures.marks import Panel
from occam.phrases import sentence
from occam.results import Summary
from occam.verdict.caution import Caution
from occam.verdict.decisions import convincing_region, is_clear_by_odds
from occam.verdict.estimate import rounded
from occam.verdict.survival import Finding, Findings, Survey
from occam.verdict.thresholds import ROPE_CONVINCING

EXISTS, MATTERS = "exists", "matters"  # The Bayes factor's topic, and the ROPE's.


@dataclass(frozen=True)
class Difference:
    """`first` minus `second`, shown in a `unit` that is `factor` times the test's."""

    test: RopeTest
    log_bayes_factor: float
    first: str
    second: str
    rope: float
    error: float  # Its standard error, which sets the digits.
    unit: str = ""
    factor: float = 1
    pairs: int = 1  # Of which it is the clearest.

    @property
    def findings(self) -> Findings:
        """Whether there is a difference, and whether it matters."""
        test, both = self.test, f"“{self.first}” and “{self.second}”"
        higher, lower = (self.first, self.second)[:: 1 if test.mean > 0 else -1]
        exists = is_clear_by_odds(self.log_bayes_factor)
        region = convincing_region(test, self.pairs)
        size = f"“{higher}” is meaningfully higher than “{lower}”"
        return {
            EXISTS: Finding(
                higher if self.log_bayes_factor > 0 else None,
                exists,
                f"“{higher}” is higher than “{lower}”" * exists,
                f"whether {both} differ",
            ),
            MATTERS: Finding(
                region,
                region is not None,
                {None: "", "rope": f"{both} are practically equivalent"}.get(region, size),
                "whether the difference is large enough to matter",
            ),
        }

    def headline(self, found: Survey, lead: str = "") -> tuple[list[str], list[str], list[Caution]]:
        """What is clear, what is open, and the cautions."""
        odds = words.favours(self.log_bayes_factor, "a difference", "no difference", precise=True)
        clear, unclear, cautions = list[str](), [], list(found.cautions)
        said = [found.findings[each].claim for each in (EXISTS, MATTERS) if found.holds(each)]
        if found.holds(MATTERS) and found.findings[MATTERS].answer != "rope":
            said = [f"{lead}{said[-1]}"]  # A difference that matters is a difference.
        clear += map(sentence, said)
        if found.holds(EXISTS):
            clear.append(f"The Bayes factor favours {odds}.")
        elif found.hinges[EXISTS]:
            unclear.append(f"{found.hanging(EXISTS)[:-1]}, though the Bayes factor favours {odds}.")
        elif is_clear_by_odds(-self.log_bayes_factor):  # Which any wide prior would bring about.
            unclear.append(f"The Bayes factor favours {odds}, but cannot rule out a small one.")
        else:
            question = found.findings[EXISTS].question
            unclear.append(f"The Bayes factor leaves it open {question}: it favours {odds}.")
        if found.hinges[MATTERS]:
            unclear.insert(len(unclear) * bool(found.hinges[EXISTS]), found.hanging(MATTERS))
        elif not found.holds(MATTERS):
            unclear.append(sentence(f"{found.findings[MATTERS].question} is open"))
            caution = f"None of the ROPE's three answers reaches {ROPE_CONVINCING:.0%}"
            caution += ", allowing for the number of pairs." if self.pairs > 1 else "."
            cautions.append(Caution("undecided", caution))
        if not clear and not any(found.hinges.values()):
            unclear.insert(0, "The data cannot decide.")
        return clear, unclear, cautions

    def numbers(self, found: Survey) -> str:
        """The estimate and the three probabilities."""
        size = rounded(self.factor * self.test.mean, self.factor * self.error)
        chances = rope_chances(self.test, f"the ROPE of ±{self.factor * self.rope:g}")
        lead = ["as the data stand, "] * any(found.hinges.values())
        lead += ["of the clearest pair, "] * (self.pairs > 1)
        about = f"{''.join(lead)}“{self.first}” minus “{self.second}” is about {size} {self.unit}"
        return f"{sentence(about.strip())} It is {chances}."

    def summary(self, *extra: tuple[str, Any]) -> Summary:
        """The test's numbers, in its own units."""
        names = "p_less", "p_rope", "p_greater", "mean"
        return ("quantity", "value"), [
            ("rope", self.rope),
            *((name, getattr(self.test, name)) for name in names),
            *extra,
            ("log_bayes_factor", self.log_bayes_factor),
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
