"""The result of comparing PyMC models, and how it shows itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from occam.arrays import Array
from occam.exact.criteria import model_probabilities
from occam.figures import words
from occam.mcmc import plotting, verdicts
from occam.mcmc.bridge import BridgeEstimate
from occam.mcmc.health import Health
from occam.mcmc.loo import LeaveOneOut
from occam.mcmc.notes import ELPD_DECIMALS, EVIDENCE_DECIMALS, WITHHELD, notes_html, notes_text
from occam.mcmc.verdicts import lead_in_evidence, lead_in_loo
from occam.results import Result, Summary, html_table, text_table
from occam.verdict.estimate import Estimate

type ByName = dict[str, float | None]


@dataclass(frozen=True, repr=False)
class ModelComparison(Result):
    """The result of `compare`. Each dict is by name, and holds None for a score that is withheld.

    Attributes
    ----------
    log_evidence, error : dict
        The estimate by bridge sampling, and its Monte Carlo standard error.
    probabilities, probability_error : dict
        If the models were equally probable beforehand. They need every model's evidence.
    elpd_loo, elpd_diff, dse : dict
        The LOO score, its difference from the best, and the standard error of that difference.
    pareto_k, p_loo : dict
        The largest k of any point, and the effective number of parameters.
    health, draws : dict
        The sampler's diagnostics, and the draws. Both are None if there are no parameters.
    verdict : str
        The answer to each question, and why the two differ if they do.
    cautions : tuple of str
        Why each score was withheld and what to do next, and anything else to beware of.
    """

    _evidence: dict[str, BridgeEstimate]
    _loo: dict[str, LeaveOneOut]
    _pointwise: dict[str, Array]  # Only those that can be trusted.
    health: dict[str, Health | None]
    draws: dict[str, Any]
    cautions: tuple[str, ...]

    def _by_name(self, values: Mapping[str, Any]) -> ByName:
        return {name: float(values[name]) if name in values else None for name in self.health}

    @property
    def log_evidence(self) -> ByName:
        return self._by_name({name: each.log_evidence for name, each in self._evidence.items()})

    @property
    def error(self) -> ByName:
        return self._by_name({name: each.error for name, each in self._evidence.items()})

    def _probabilities(self) -> tuple[ByName, ByName]:
        if len(self._evidence) < len(self.health):
            return self._by_name({}), self._by_name({})
        p = model_probabilities([each.log_evidence for each in self._evidence.values()])
        # The slope of probability i in log evidence j is pᵢ(δᵢⱼ − pⱼ).
        slopes = np.diag(p) - np.outer(p, p)
        errors = np.linalg.norm(slopes * [each.error for each in self._evidence.values()], axis=1)
        first, second = (dict(zip(self._evidence, each, strict=True)) for each in (p, errors))
        return self._by_name(first), self._by_name(second)

    @property
    def probabilities(self) -> ByName:
        return self._probabilities()[0]

    @property
    def probability_error(self) -> ByName:
        return self._probabilities()[1]

    def log_bayes_factor(self, first: str, second: str) -> tuple[float, float]:
        """The log Bayes factor for `first` against `second`, and its Monte Carlo error."""
        for name in first, second:
            if name not in self.health:
                raise ValueError(f"There is no model {name!r}: use {', '.join(self.health)}.")
            if name not in self._evidence:
                reasons = " ".join(text for text in self.cautions if f"“{name}”" in text)
                raise ValueError(f"There is no Bayes factor. {reasons}")
        lead = lead_in_evidence(self._evidence[first], self._evidence[second])
        return lead.value, 0.0 if first == second else lead.error

    @property
    def elpd_loo(self) -> ByName:
        return self._by_name({name: each.sum() for name, each in self._pointwise.items()})

    def _loo_leads(self) -> dict[str, Estimate]:
        best = max(self._pointwise.values(), key=np.sum, default=np.empty(0))
        return {name: lead_in_loo(each, best) for name, each in self._pointwise.items()}

    def _evidence_leads(self) -> dict[str, Estimate]:
        best = max(self._evidence, key=lambda name: self._evidence[name].log_evidence, default="")
        return {name: Estimate(*self.log_bayes_factor(name, best)) for name in self._evidence}

    @property
    def elpd_diff(self) -> ByName:
        return self._by_name({name: lead.value for name, lead in self._loo_leads().items()})

    @property
    def dse(self) -> ByName:
        return self._by_name({name: lead.error for name, lead in self._loo_leads().items()})

    @property
    def pareto_k(self) -> ByName:
        return self._by_name({name: each.pareto_k.max() for name, each in self._loo.items()})

    @property
    def p_loo(self) -> ByName:
        return self._by_name({name: self._loo[name].p_loo for name in self._pointwise})

    @property
    def verdict(self) -> str:
        evidence, loo = self._evidence, self._pointwise
        first = verdicts.on_evidence(evidence, [n for n in self.health if n not in evidence])
        second = verdicts.on_prediction(loo, [n for n in self.health if n not in loo])
        why = verdicts.why_they_differ(first, second, evidence, loo)
        return f"{first.sentence} {second.sentence} {why}".strip()

    def _tables(self) -> dict[str, Summary]:
        """A narrow table for each question, and one for the sampler."""
        factors, leads, names = self._evidence_leads(), self._loo_leads(), self.health
        p, p_error = self._probabilities()
        evidence = [
            (
                name,
                Estimate(found.log_evidence, found.error).text(EVIDENCE_DECIMALS),
                factors[name].text(EVIDENCE_DECIMALS),
                _probability(p[name], p_error[name]),
            )
            if (found := self._evidence.get(name))
            else (name, WITHHELD, WITHHELD, WITHHELD)
            for name in names
        ]
        loo = [
            (
                name,
                _number(self.elpd_loo[name], 1),
                leads[name].text(ELPD_DECIMALS) if name in leads else WITHHELD,
                _number(self.p_loo[name], 1),
                "no tail" if self.pareto_k[name] == -np.inf else _number(self.pareto_k[name], 2),
            )
            for name in names
        ]
        health = [
            (name, f"{each.r_hat:.2f}", f"{each.ess:,.0f}", each.divergences)
            if each
            else (name, "not needed", "", "")
            for name, each in self.health.items()
        ]
        return {
            "Which model made the data most probable?": (
                ("model", "log evidence", "log B against best", "probability"),
                evidence,
            ),
            "Which predicts a left-out point best?": (
                ("model", "elpd_loo", "against best", "p_loo", "largest k"),
                loo,
            ),
            "Did the sampler work?": (("model", "R-hat", "effective draws", "divergences"), health),
        }

    def table(self) -> Summary:
        """The header and the rows of the summary, with a row for each model."""
        headers, bodies = zip(*self._tables().values(), strict=True)
        lines = [headers, *zip(*bodies, strict=True)]
        header, *rows = [[line[0][0], *(x for part in line for x in part[1:])] for line in lines]
        return header, rows

    def plot(self) -> Any:
        """Draw each model's distance from the best on both scores, and return the two axes."""
        return plotting.leads(list(self.health), self._evidence_leads(), self._loo_leads())

    def __repr__(self) -> str:
        tables = [f"{title}\n{text_table(*each)}" for title, each in self._tables().items()]
        return "\n\n".join([*tables, notes_text(self.verdict, self.cautions)])

    def _repr_html_(self) -> str:
        tables = "".join(html_table(*each, title) for title, each in self._tables().items())
        return tables + notes_html(self.verdict, self.cautions)


def _probability(value: float | None, error: float | None) -> str:
    """With its Monte Carlo error, if that is large enough to show."""
    if value is None or error is None:
        return WITHHELD
    return (
        Estimate(100 * value, 100 * error).text(1, "%") if error >= 0.0005 else words.percent(value)
    )


def _number(value: float | None, decimals: int) -> str:
    return WITHHELD if value is None else words.signed(value, decimals)
