"""Whether a lead is clear."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np

from occam.exact.rope import RopeTest
from occam.verdict.estimate import Estimate
from occam.verdict.thresholds import CLEAR_ELPD, CLEAR_ODDS, ROPE_CONVINCING

type Region = Literal["less", "rope", "greater"]


def is_clear_by_evidence(log_bayes_factors: Iterable[Estimate]) -> bool:
    """Whether a model beats all these rivals together, even at the low end of each error bar."""
    log_odds_against = np.logaddexp.reduce([-each.at_least for each in log_bayes_factors])
    return bool(log_odds_against <= -math.log(CLEAR_ODDS))


def is_clear_by_odds(log_odds: float) -> bool:
    """The same, for odds that are exact."""
    return is_clear_by_evidence([Estimate(log_odds, 0)])


def is_clear_by_elpd(difference: Estimate) -> bool:
    """Whether a gain in prediction is both large and well beyond its standard error."""
    return difference.value >= CLEAR_ELPD and difference.at_least > 0


def convincing_region(test: RopeTest, tests: int = 1) -> Region | None:
    """Where a difference surely lies, if it is the surest of so many."""
    chances: dict[Region, float] = {
        "less": test.p_less,
        "rope": test.p_rope,
        "greater": test.p_greater,
    }
    bar = 1 - (1 - ROPE_CONVINCING) / tests
    return next((region for region, chance in chances.items() if chance > bar), None)
