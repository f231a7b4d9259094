"""Compare PyMC models by their evidence and by leave-one-out, in one call."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occam.figures import words
from occam.mcmc.candidate import Candidate, candidate
from occam.mcmc.comparison import ModelComparison
from occam.mcmc.loo import LeaveOneOut, leave_one_out
from occam.verdict.thresholds import P_LOO_FACTOR, P_LOO_MARGIN, USUAL_R_HAT


def compare(
    models: Mapping[str, Any],
    *,
    random_seed: int | np.random.Generator | None = None,
    progressbar: bool = True,
) -> ModelComparison:
    """Compare models of the same observations, by their evidence and by leave-one-out.

    A model without draws is sampled, and once more with greater care if the first run is
    unhealthy. A score that cannot be trusted is withheld, and `cautions` says why. Your models
    and draws are left as they were.

    LOO leaves out one term of the likelihood at a time. To predict new groups or the future, leave
    those out instead. The best of these models may still fit badly, so check it against the data.

    Parameters
    ----------
    models : dict
        From a name to a PyMC or Bambi model, or to a pair (model, draws).
    random_seed : int or Generator, optional
        For the sampler and the bridge.
    progressbar : bool
        Whether to show the progress of any sampling.

    Returns
    -------
    ModelComparison
        Both scores of each model, the sampler's diagnostics and a verdict.

    Raises
    ------
    ValueError
        Before any sampling, if the observations differ or if draws belong to another model.

    References
    ----------
    Meng, X.-L. and Wong, W. H. (1996). Simulating ratios of normalizing constants via a simple
    identity: a theoretical exploration. Statistica Sinica 6, 831–860.

    Vehtari, A., Gelman, A. and Gabry, J. (2017). Practical Bayesian model evaluation using leave-
    one-out cross-validation and WAIC. Statistics and Computing 27, 1413–1432.

    Examples
    --------
    >>> import pymc as pm
    >>> def coin(a):
    ...     with pm.Model() as model:
    ...         pm.Binomial("heads", 10, pm.Beta("p", a, a), observed=[9, 8])
    ...     return model
    >>> with pm.Model() as fair:
    ...     _ = pm.Binomial("heads", 10, 0.5, observed=[9, 8])
    >>> result = compare({"biased": coin(1), "fair": fair}, random_seed=1, progressbar=False)
    >>> round(result.log_bayes_factor("biased", "fair")[0], 1)  # Exactly, log(2²⁰ / 23,940).
    3.8
    """
    if not (isinstance(models, Mapping) and models and all(isinstance(n, str) for n in models)):
        raise ValueError("models must be a dict from names to models, such as {'line': model}.")
    candidates = [candidate(name, entry) for name, entry in models.items()]
    for other in candidates[1:]:
        other.check_against(candidates[0])

    randoms = np.random.default_rng(random_seed).spawn(len(candidates))
    for each, random in zip(candidates, randoms, strict=True):
        each.score(random, progressbar)
    draws = {each.name: each.run.idata if each.run else None for each in candidates}
    loos = {
        each.name: leave_one_out(each.model, draws[each.name], list(each.observations.variables))
        for each in candidates
        if not each.fault
    }
    finest = max((len(loo.pointwise) for loo in loos.values()), default=0)
    trusted, cautions = {}, []
    for each in candidates:
        cautions += each.cautions
        if each.fault:
            cautions.append(f"Both scores of “{each.name}” are withheld. {each.fault}")
            continue
        if each.run and (r_hat := round(each.run.health.r_hat, 2)) > USUAL_R_HAT:
            cautions.append(
                f"“{each.name}” has an R-hat of {r_hat}, a little above {USUAL_R_HAT}, so its "
                "errors may be too small. Before you report it, give it a longer run of your own."
            )
        if each.no_evidence:
            cautions.append(f"The evidence of “{each.name}” is withheld. {each.no_evidence}")
        loo = loos[each.name]
        if fault := _unequal_terms(each, len(loo.pointwise), finest) or loo.fault:
            cautions.append(f"The LOO of “{each.name}” is withheld. {fault}")
        else:
            trusted[each.name] = loo.pointwise
            cautions += _loo_cautions(each, loo)
    return ModelComparison(
        {each.name: each.evidence for each in candidates if each.evidence},
        loos,
        trusted,
        {each.name: each.run.health if each.run else None for each in candidates},
        draws,
        tuple(dict.fromkeys(cautions)),
    )


def _unequal_terms(each: Candidate, terms: int, finest: int) -> str:
    """LOO leaves out one term of the likelihood, which must mean the same in every model."""
    if terms == 1:
        return (
            "Its likelihood is one joint term, which cannot be left out in parts. Write it with a "
            "term for each point, or for a series leave out the future."
        )
    if terms < finest:
        return (
            f"Its likelihood has {terms:,} terms and another model's has {finest:,}, so they "
            "would leave out different things. Write them with the same unit of observation."
        )
    return ""


def _loo_cautions(each: Candidate, loo: LeaveOneOut) -> list[str]:
    found, name = [], each.name
    if loo.p_loo > P_LOO_FACTOR * each.parameters + P_LOO_MARGIN:
        found.append(
            f"“{name}” has a p_loo of {loo.p_loo:.1f} but only "
            f"{words.count(each.parameters, 'parameter')}, so the data surprise it more than it "
            "expects. Run a posterior predictive check."
        )
    if each.discrete:
        found.append(
            f"If a single point rules out some values of {each.discrete[0]}, the LOO of “{name}” "
            "is too high, and Pareto k cannot show it. Refit without that point."
        )
    if each.model.potentials:
        found.append(f"The LOO of “{name}” scores its observed variables, and not its potentials.")
    return found
