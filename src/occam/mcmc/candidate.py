"""One model in a comparison: its draws, given or made, and the scores that they can support."""

import copy
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
import pymc as pm

from occam.arrays import Array
from occam.mcmc import mixtures, provenance
from occam.mcmc.bridge import BridgeEstimate, estimate
from occam.mcmc.health import Health, diagnose
from occam.mcmc.observations import Observations
from occam.mcmc.priors import check_normalised, check_priors
from occam.mcmc.unconstrained import Target, draws_of, unconstrain

CHAINS = 4
# Draws in each chain. The bridge must learn a covariance, so a larger model gets more.
FEWEST_DRAWS, DRAWS_PER_PARAMETER, MOST_DRAWS = 2000, 50, 5000
TARGET_ACCEPT = 0.9, 0.99  # The second is tried if the first gives unhealthy draws.


@dataclass(frozen=True)
class Run:
    """Draws of a model. `target` is None if they cannot be put in a continuous space."""

    idata: Any
    health: Health
    target: Target | None
    obstacle: str = ""


@dataclass
class Candidate:
    """A named model, and what has been learned about it so far.

    Attributes
    ----------
    recorded : list of str, optional
        The variables to keep when sampling, if not all.
    fault : str
        Why no score can be trusted, if so.
    no_evidence : str
        Why there is no estimate of the evidence, if there is none.
    """

    name: str
    model: pm.Model
    observations: Observations
    recorded: list[str] | None = None
    run: Run | None = None
    evidence: BridgeEstimate | None = None
    fault: str = ""
    no_evidence: str = ""
    cautions: list[str] = field(default_factory=list)

    @property
    def discrete(self) -> list[str]:
        """The names of the discrete parameters."""
        return [rv.name for rv in self.model.free_RVs if not rv.dtype.startswith("float")]

    @cached_property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The shape of each parameter."""
        shapes = self.model.eval_rv_shapes()
        return {rv.name: tuple(shapes[rv.name]) for rv in self.model.free_RVs}

    @property
    def parameters(self) -> int:
        """How many unknown numbers there are."""
        return int(sum(map(math.prod, self.shapes.values())))

    def adopt(self, idata: Any) -> None:
        """Take the reader's draws, unless they prove to be another model's."""
        run = self._run_of(idata)
        provenance.check_data(self.model, idata)
        if run.target:
            provenance.check_density(idata, run.target.at_draws)
        self.run = run

    def check_against(self, first: Self) -> None:
        """Refuse to be compared with a model of other observations."""
        self.observations = self.observations.ordered_like(first.observations)
        first.observations.check_same(self.observations)

    def score(self, random: np.random.Generator, progressbar: bool) -> None:
        """Sample if need be, and estimate the evidence or record why not."""
        if self.model.free_RVs:
            self.run = self.run or self._sample(random, progressbar)
            self.fault = self.run.health.fault
        try:
            check_normalised(self.model)
            self.evidence = self._bridge(self.run, random) if self.run else self._exact()
        except provenance.ForeignDrawsError as error:
            self.fault = str(error)
        except ValueError as error:
            self.no_evidence = str(error)
        if mixtures.is_mixture(self.model) and self.fault:
            self.fault += f" {mixtures.ADVICE}"
        elif mixtures.is_mixture(self.model) and self.evidence and self.run:
            self.cautions.append(
                f"“{self.name}” is a mixture. If its components could trade places, the chains "
                "may have missed a labelling, and its evidence is then too low."
            )

    def _exact(self) -> BridgeEstimate:
        """With no parameters, the evidence is the likelihood."""
        log_evidence = float(self.model.compile_logp()({}))
        if not math.isfinite(log_evidence):
            raise provenance.ForeignDrawsError("It says that these data are impossible.")
        return BridgeEstimate(log_evidence, 0.0)

    def _bridge(self, run: Run, random: np.random.Generator) -> BridgeEstimate:
        check_priors(self.model)
        if self.fault or not run.target:
            raise ValueError(self.fault or run.obstacle)
        if mixtures.is_mixture(self.model):
            mixtures.check_labels(self.model, run.idata, run.target)
        return estimate(run.target, random)

    def _sample(self, random: np.random.Generator, progressbar: bool) -> Run:
        has_continuous = len(self.discrete) < len(self.model.free_RVs)
        draws = min(max(FEWEST_DRAWS, DRAWS_PER_PARAMETER * self.parameters), MOST_DRAWS)
        for target_accept in TARGET_ACCEPT:
            if progressbar:
                print(f"Sampling “{self.name}”: {CHAINS} chains of {draws:,} draws.")
            tuning: dict[str, Any] = {"target_accept": target_accept} if has_continuous else {}
            idata = pm.sample(
                draws,
                chains=CHAINS,
                model=self.model,
                var_names=self.recorded,
                random_seed=int(random.integers(2**30)),
                quiet=not progressbar,
                compute_convergence_checks=False,
                **tuning,
            )
            if not (run := self._run_of(idata)).health.fault:
                break
        return run

    def _run_of(self, idata: Any) -> Run:
        values = [draws_of(idata, name, shape) for name, shape in self.shapes.items()]
        draws: Array = np.dstack([each.reshape(*each.shape[:2], -1) for each in values]) * 1.0
        if not np.isfinite(draws).all():
            raise ValueError("idata has draws that are NaN or infinite.")
        provenance.check_sampler(idata, draws)
        target, obstacle = None, ""
        if not self.discrete:
            try:
                target = unconstrain(self.model, idata)
            except ValueError as error:
                obstacle = str(error)
        health = diagnose(target.draws if target else draws, provenance.divergences(idata))
        return Run(idata, health, target, obstacle)


def candidate(name: str, entry: Any) -> Candidate:
    """From a PyMC or Bambi model, or such a model and its draws."""
    is_pair = isinstance(entry, tuple | list) and len(entry) == 2
    given, idata = entry if is_pair else (entry, None)
    is_bambi = any(kind.__module__ == "bambi.models" for kind in type(given).__mro__)
    model = _built(given) if is_bambi else given
    if not isinstance(model, pm.Model):
        raise ValueError(
            f"“{name}” must be a PyMC or Bambi model, or a pair (model, draws), "
            f"not {type(model).__name__}."
        )
    found = Candidate(name, model, Observations.of(name, model))
    if is_bambi:
        # Some of its deterministics do not have the shapes that it declares.
        found.recorded = [rv.name for rv in model.free_RVs]
        found.cautions.append(
            "Bambi chooses any prior that you do not, widely and from the data, and puts the "
            "intercept's at the mean of the predictors. A Bayes factor depends on those choices."
        )
    if idata is not None and model.free_RVs:
        try:
            found.adopt(idata)
        except ValueError as error:
            if not is_bambi:
                raise ValueError(
                    f"The draws given for “{name}” cannot be used. {error} (If they came from "
                    "Bambi, pass the Bambi model itself.)"
                ) from None
            found.cautions.append(
                f"“{name}” was sampled afresh, since the draws given are not those of its PyMC "
                "model. Bambi's fit moves the intercept and drops variables."
            )
    return found


def _built(bambi_model: Any) -> pm.Model:
    """The PyMC model behind a Bambi one, which is left as it was."""
    twin = copy.copy(bambi_model)
    twin.build()
    return twin.backend.model
