"""How the values in `references.json` and `references-linear.json` are defined.

The stored values came from outside this project. `python -m tests.references` derives each case's
headline figures again, from its definition and without occam, and prints the largest difference
as a share of the case's tolerance. A polynomial's leave-one-out score at a point is its evidence
with that point over its evidence without, which is derived for the first point.
"""

import json
from pathlib import Path

import numpy as np
from scipy import integrate, special, stats

from tests.exact import oracle

LOG_G = np.arange(-25, 90, 0.02)


def over_g(log_factor_given_g, scale):
    """Average a Bayes factor over g ~ InverseGamma(1/2, scale² / 2)."""
    log_prior = stats.invgamma.logpdf(np.exp(LOG_G), 0.5, scale=scale**2 / 2) + LOG_G
    return special.logsumexp(log_factor_given_g(np.exp(LOG_G)) + log_prior) + np.log(0.02)


def polynomial(given, expected):
    """y ~ Normal(Σ cₖ xᵏ, σ), cₖ ~ Normal(0, prior_sd), σ ~ Exponential(noise_rate) or yerr."""
    settings = {name: value for name, value in given.items() if name != "degrees"}
    for stored in expected:
        found = oracle.polynomial(degree=stored["degree"], points=[0], **settings)
        yield found["log_evidence"], stored["log_evidence"]
        yield from zip(
            found["elpd_loo_pointwise"], stored.get("elpd_loo_pointwise", []), strict=False
        )


def coin(given, expected):
    """The probability of one sequence is B(a + heads, b + tails) / B(a, b), against 2⁻ⁿ."""
    yield oracle.coin(**given)[1], expected["log_bayes_factor"]


def rates(given, expected):
    """Independent Beta posteriors: one's density times the other's tail beyond the ROPE."""
    first, second = (
        stats.beta(given["prior_a"] + hits, given["prior_b"] + n - hits)
        for hits, n in ((given[f"successes_{k}"], given[f"n_{k}"]) for k in (1, 2))
    )
    yield exceeds(first, second, given["eps"]), expected["p_greater"]
    yield exceeds(second, first, given["eps"]), expected["p_less"]


def exceeds(first, second, margin):
    def tail(level):
        return first.sf(second.ppf(level) + margin)

    return integrate.quad(tail, 0, 1, epsabs=1e-11, epsrel=0, limit=500)[0]


def paired(given, expected):
    """Student-t, whose variance has Nadeau and Bengio's 1 / (folds − 1) added to 1 / n."""
    difference = np.subtract(given["a"], given["b"])
    n, overlap = len(difference), 1 / (given["folds"] - 1) if given["folds"] else 0
    scale = difference.std(ddof=1) * np.sqrt(1 / n + overlap)
    posterior = stats.t(n - 1, difference.mean(), scale)
    yield posterior.sf(given["eps"]), expected["p_greater"]
    yield posterior.cdf(-given["eps"]), expected["p_less"]


def independent(given, expected):
    """Each mean has its own Student-t posterior: the Behrens–Fisher problem."""
    first, second = (
        stats.t(len(each) - 1, np.mean(each), stats.sem(each))
        for each in (given["first"], given["second"])
    )
    yield exceeds(first, second, given["rope"]), expected["p_greater"]
    yield exceeds(second, first, given["rope"]), expected["p_less"]


def jzs(given, expected):
    """Rouder and colleagues (2009), for one sample."""
    yield oracle.t_test(given["t"], given["n"], given["r"]), expected["log_bayes_factor"]


def two_sample(given, expected):
    """The same, with the effective size n n₂ / (n + n₂), and n + n₂ − 2 degrees of freedom."""
    t, n, n2 = given["t"], given["n"], given["n2"]

    def given_g(g):
        width = np.sqrt(1 + g * n * n2 / (n + n2))
        return stats.t.logpdf(t, n + n2 - 2, scale=width) - stats.t.logpdf(t, n + n2 - 2)

    yield over_g(given_g, given["scale"]), expected["log_bayes_factor"]


def against_the_mean(y, design, scale):
    """y ~ Normal(mean + design @ effects, σ), effects ~ Normal(0, σ √g), flat in mean and log σ."""
    y, design = y - np.mean(y), design - design.mean(axis=0)
    directions, singular, _ = np.linalg.svd(design, full_matrices=False)
    real = singular > 1e-9 * singular[0]
    signal = y @ directions[:, real]
    rest = np.sum((y - directions[:, real] @ signal) ** 2)

    def given_g(g):
        growth = 1 + g[:, None] * singular[real] ** 2
        left = (rest + (signal**2 / growth).sum(axis=1)) / (y @ y)
        return -np.log(growth).sum(axis=1) / 2 - (len(y) - 1) / 2 * np.log(left)

    return over_g(given_g, scale)


def anova(given, expected):
    """Rouder and colleagues (2012): an effect for each group."""
    design = np.equal.outer(given["groups"], np.unique(given["groups"])).astype(float)
    yield against_the_mean(given["values"], design, given["scale"]), expected["log_bayes_factor"]


def predictors(given, expected):
    """Zellner and Siow: the chosen columns, made orthogonal, each with a variance of one."""
    for names, stored in expected["log_bayes_factor"][1:]:
        columns = np.column_stack([as_columns(given["predictors"][name]) for name in names])
        design = np.linalg.qr(columns - columns.mean(axis=0)).Q * np.sqrt(len(columns))
        yield against_the_mean(given["y"], design, given["scale"]), stored


def as_columns(values):
    is_labels = isinstance(values[0], str)
    return np.equal.outer(values, np.unique(values)[1:]) * 1.0 if is_labels else values


if __name__ == "__main__":
    for path in sorted(Path(__file__).parent.glob("references*.json")):
        for group, cases in json.loads(path.read_bytes()).items():
            derive = globals()[group.removesuffix("_known_errors")]
            worst = max(
                abs(found - stored) / (allowed["abs"] + allowed["rel"] * abs(stored))
                for case in cases
                for allowed in [case["tolerance"]]
                for found, stored in derive(case["inputs"], case["expected"])
            )
            print(f"{group}: {len(cases)} cases, within {worst:.2g} of the tolerance", flush=True)
