"""What a comparison's scores say, in words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from occam.arrays import Array
from occam.figures import words
from occam.mcmc.bridge import BridgeEstimate

CLEAR_ODDS = 9  # Against all the rivals together, as in the workbench.
CLEAR_ELPD = 4  # Below this, a standard error of the difference is itself unreliable.
STANDARD_ERRORS = 2


@dataclass(frozen=True)
class Lead:
    """How far one model's score is above another's, with a standard error."""

    size: float
    error: float

    @classmethod
    def in_evidence(cls, first: BridgeEstimate, second: BridgeEstimate) -> Self:
        """A log Bayes factor. The two Monte Carlo errors are independent."""
        return cls(first.log_evidence - second.log_evidence, math.hypot(first.error, second.error))

    @classmethod
    def in_loo(cls, first: Array, second: Array) -> Self:
        """The difference of two totals, paired point by point."""
        difference = first - second
        return cls(float(difference.sum()), math.sqrt(len(difference) * difference.var()))

    @property
    def at_least(self) -> float:
        """The low end of its error bar."""
        return self.size - STANDARD_ERRORS * self.error

    def __str__(self) -> str:
        return f"{words.signed(self.size)} ± {self.error:.1f}" if self.size or self.error else "0"


@dataclass(frozen=True)
class Answer:
    """The top model on one question, its closest rival, and whether the lead is clear."""

    sentence: str
    top: str = ""
    rival: str = ""
    is_clear: bool = False


def on_evidence(estimates: Mapping[str, BridgeEstimate], missing: list[str]) -> Answer:
    """Which model made the data most probable?"""
    if len(estimates) < 2:
        return Answer(f"The evidence gives no verdict: {_too_few(missing)}.")
    top, *rivals = sorted(estimates, key=lambda name: -estimates[name].log_evidence)
    leads = [Lead.in_evidence(estimates[top], estimates[rival]) for rival in rivals]
    is_clear = np.logaddexp.reduce([-lead.at_least for lead in leads]) <= -math.log(CLEAR_ODDS)
    odds = f"{words.factor(leads[0].size)} to 1"
    if is_clear:
        sentence = f"The evidence favours “{top}”, by {odds} over “{rivals[0]}”."
    else:
        sentence = f"The evidence does not decide: “{top}” leads “{rivals[0]}” by {odds}."
        if leads[0].size > math.log(CLEAR_ODDS):
            sentence += " Other rivals, or the Monte Carlo error, leave too much doubt."
    return Answer(sentence + _left_out(missing), top, rivals[0], bool(is_clear))


def on_prediction(pointwise: Mapping[str, Array], missing: list[str]) -> Answer:
    """Which model predicts a left-out point best?"""
    if len(pointwise) < 2:
        return Answer(f"LOO gives no verdict: {_too_few(missing)}.")
    top, *rivals = sorted(pointwise, key=lambda name: -pointwise[name].sum())
    leads = {rival: Lead.in_loo(pointwise[top], pointwise[rival]) for rival in rivals}
    close = [name for name, lead in leads.items() if lead.size < CLEAR_ELPD or lead.at_least <= 0]
    rival = (close or rivals)[0]
    if close:
        sentence = f"LOO does not decide: “{top}” leads “{rival}” by only {leads[rival]}."
    else:
        sentence = f"LOO says that “{top}” predicts best, by {leads[rival]} over “{rival}”."
    return Answer(sentence + _left_out(missing), top, rival, not close)


def why_they_differ(
    evidence: Answer,
    loo: Answer,
    estimates: Mapping[str, BridgeEstimate],
    pointwise: Mapping[str, Array],
) -> str:
    """The reason, if one question has a clear winner that the other does not confirm."""
    clear, other = (evidence, loo) if evidence.is_clear else (loo, evidence)
    agree = other.is_clear and other.top == clear.top
    if not clear.is_clear or not other.top or agree:
        return ""
    first, second = clear.top, other.rival if other.top == clear.top else other.top
    if not {first, second} <= estimates.keys() & pointwise.keys():
        return "They differ because each leaves out a model that the other counts."
    by_evidence = Lead.in_evidence(estimates[first], estimates[second])
    by_loo = Lead.in_loo(pointwise[first], pointwise[second])
    if evidence.is_clear and by_loo.size >= CLEAR_ELPD:
        return (
            "They differ because LOO allows for the luck of the sample, and a Bayes factor does "
            f"not. The lead of “{first}” is uneven, so look for a few points that supply it."
        )
    extra = by_evidence.size - by_loo.size
    if abs(extra) < 1:
        return (
            "The two leads are much the same size, and differ only in the bar that they must pass."
        )
    return (
        "They differ because the evidence scores a model from its prior onward, and LOO only once "
        f"it has learned from the other points. Learning cost “{second if extra > 0 else first}” "
        f"{abs(extra):.1f} more in log score than “{first if extra > 0 else second}”. That part "
        "depends on the priors, so try others with prior_sensitivity."
    )


def _names(names: list[str]) -> str:
    return " and ".join(f"“{name}”" for name in names)


def _too_few(missing: list[str]) -> str:
    return f"it is withheld for {_names(missing)}" if missing else "there is only one model"


def _left_out(missing: list[str]) -> str:
    return f" That leaves out {_names(missing)}, which might do better." if missing else ""
