"""What a comparison's scores say, in words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from occam.arrays import Array
from occam.diagnostics.elpd import elpd_difference
from occam.figures import words
from occam.mcmc.bridge import BridgeEstimate
from occam.mcmc.notes import ELPD_DECIMALS
from occam.phrases import quoted
from occam.verdict.decisions import is_clear_by_elpd, is_clear_by_evidence
from occam.verdict.estimate import Estimate
from occam.verdict.thresholds import CLEAR_ELPD, CLEAR_ODDS


def lead_in_evidence(first: BridgeEstimate, second: BridgeEstimate) -> Estimate:
    """A log Bayes factor. The two Monte Carlo errors are independent."""
    return Estimate(first.log_evidence - second.log_evidence, math.hypot(first.error, second.error))


def lead_in_loo(first: Array, second: Array) -> Estimate:
    """A difference of elpd."""
    return Estimate(*elpd_difference(first, second))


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
    leads = [lead_in_evidence(estimates[top], estimates[rival]) for rival in rivals]
    is_clear = is_clear_by_evidence(leads)
    odds = f"{words.factor(leads[0].value)} to 1"
    if is_clear:
        sentence = f"The evidence favours “{top}”, by {odds} over “{rivals[0]}”."
    else:
        sentence = f"The evidence does not decide: “{top}” leads “{rivals[0]}” by {odds}."
        if leads[0].value > math.log(CLEAR_ODDS):
            sentence += " Other rivals, or the Monte Carlo error, leave too much doubt."
    return Answer(sentence + _left_out(missing), top, rivals[0], is_clear)


def on_prediction(pointwise: Mapping[str, Array], missing: list[str]) -> Answer:
    """Which model predicts a left-out point best?"""
    if len(pointwise) < 2:
        return Answer(f"LOO gives no verdict: {_too_few(missing)}.")
    top, *rivals = sorted(pointwise, key=lambda name: -pointwise[name].sum())
    leads = {rival: lead_in_loo(pointwise[top], pointwise[rival]) for rival in rivals}
    close = [name for name, lead in leads.items() if not is_clear_by_elpd(lead)]
    rival = (close or rivals)[0]
    lead = leads[rival].text(ELPD_DECIMALS)
    if close:
        sentence = f"LOO does not decide: “{top}” leads “{rival}” by only {lead}."
    else:
        sentence = f"LOO says that “{top}” predicts best, by {lead} over “{rival}”."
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
    by_evidence = lead_in_evidence(estimates[first], estimates[second])
    by_loo = lead_in_loo(pointwise[first], pointwise[second])
    if evidence.is_clear and by_loo.value >= CLEAR_ELPD:
        return (
            "They differ because LOO allows for the luck of the sample, and a Bayes factor does "
            f"not. The lead of “{first}” is uneven, so look for a few points that supply it."
        )
    extra = by_evidence.value - by_loo.value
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


def _too_few(missing: list[str]) -> str:
    return f"it is withheld for {quoted(missing)}" if missing else "there is only one model"


def _left_out(missing: list[str]) -> str:
    return f" That leaves out {quoted(missing)}, which might do better." if missing else ""
