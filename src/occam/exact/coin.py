"""A fair coin against a coin of unknown bias."""

import math
from dataclasses import dataclass

from occam.exact import checks
from occam.exact.distributions import log_sigmoid, logit_beta_log_density
from occam.results import Result


@dataclass(frozen=True, repr=False)
class CoinTest(Result):
    """How well each hypothesis predicted one particular sequence of tosses.

    Attributes
    ----------
    log_evidence_fair : float
        Log probability of the sequence if the coin is fair.
    log_evidence_biased : float
        The same if it is biased.
    log_bayes_factor : float
        Biased over fair: positive values favour a biased coin.
    """

    log_evidence_fair: float
    log_evidence_biased: float
    log_bayes_factor: float

    _shown = ("log_evidence_fair", "log_evidence_biased", "log_bayes_factor", "bayes_factor")

    @property
    def bayes_factor(self) -> float:
        """Biased over fair; infinite when it is too large for a float."""
        return math.exp(self.log_bayes_factor) if self.log_bayes_factor < 709 else math.inf


def coin_test(heads: int, n: int, *, prior: tuple[float, float] = (1, 1)) -> CoinTest:
    """Compare a fair coin with one whose chance of heads has a Beta prior.

    Parameters
    ----------
    heads, n : int
        The number of heads, and of tosses.
    prior : pair of float
        The biased coin's Beta(a, b) prior. The default is uniform.

    Returns
    -------
    CoinTest
        Both evidences, and the Bayes factor for bias.

    References
    ----------
    MacKay, D. J. C. (2003). Information Theory, Inference, and Learning Algorithms. Cambridge
    University Press.

    Examples
    --------
    >>> round(coin_test(140, 250).bayes_factor, 2)
    0.48
    """
    heads, tails = checks.successes("heads", heads, "n", n)
    a, b = checks.beta_prior(prior)

    # Evidence = likelihood × prior / posterior at any θ. At the posterior's mode this keeps the
    # digits that a difference of log Beta functions loses for large counts.
    mode = math.log((a + heads) / (b + tails))
    log_occam_factor = float(
        logit_beta_log_density(mode, a, b) - logit_beta_log_density(mode, a + heads, b + tails)
    )
    log_likelihood = float(heads * log_sigmoid(mode) + tails * log_sigmoid(-mode))
    log_likelihood_ratio = heads * _log_over_half(mode) + tails * _log_over_half(-mode)
    return CoinTest(
        log_evidence_fair=-(heads + tails) * math.log(2),
        log_evidence_biased=log_likelihood + log_occam_factor,
        log_bayes_factor=log_likelihood_ratio + log_occam_factor,
    )


def _log_over_half(logit: float) -> float:
    """log(θ / ½), accurate when θ is close to ½."""
    return -math.log1p(math.expm1(-logit) / 2)
