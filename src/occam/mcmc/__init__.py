"""Helpers for PyMC and ArviZ."""

from occam.mcmc.bridge import BridgeEstimate, bridge_log_evidence
from occam.mcmc.comparison import ModelComparison
from occam.mcmc.convert import as_datatree
from occam.mcmc.messages import hush
from occam.mcmc.scoring import compare
from occam.mcmc.sensitivity import PriorSensitivity, prior_sensitivity

__all__ = [
    "BridgeEstimate",
    "ModelComparison",
    "PriorSensitivity",
    "as_datatree",
    "bridge_log_evidence",
    "compare",
    "hush",
    "prior_sensitivity",
]
