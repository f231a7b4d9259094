"""The explorers that do their own sums, against SciPy by another route."""

import numpy as np
import pytest
from scipy import special, stats

import occam


def by_refitting(log_evidence, n):
    whole = log_evidence(np.arange(n))
    return np.array(
        [whole, sum(whole - log_evidence(np.delete(np.arange(n), i)) for i in range(n))]
    )


@pytest.mark.parametrize(("ratio", "plots"), [(1, 10), (6, 10), (1, 150), (6, 150), (2, 30)])
def test_overdispersion(ratio, plots):
    result = occam.explore("overdispersion", ratio=ratio, plots=plots).result
    y, a, log_alpha = result["y"], np.arange(-0.5, 4, 0.03), np.arange(-3, 5.5, 0.1)[:, None]
    counts, alpha, prior = np.arange(y.max() + 1), np.exp(log_alpha), stats.norm.logpdf(a, 2, 1)
    plain = stats.poisson.logpmf(counts[:, None], np.exp(a))
    spread = stats.nbinom.logpmf(counts[:, None, None], alpha, alpha / (alpha + np.exp(a)))
    on_alpha = stats.expon.logpdf(alpha, scale=10) + log_alpha + np.log(0.1)

    def log_factor(rows):
        times = np.bincount(y[rows], minlength=len(counts))
        over = special.logsumexp(np.tensordot(times, spread, 1) + prior + on_alpha)
        return over - special.logsumexp(times @ plain + prior)

    expected = by_refitting(log_factor, plots)
    assert [result["log B"], result["elpd"]] == pytest.approx(expected, abs=0.02)


def test_pooling():
    result = occam.explore("pooling", rows=2).result
    y, group = result["y"].ravel(), np.arange(24) // 2
    taus = np.arange(0.05, 5, 0.1)

    def scores(taus):
        def log_evidence(rows):
            same, noise = group[rows, None] == group[rows], np.eye(len(rows))
            given = [
                stats.multivariate_normal.logpdf(y[rows], cov=t**2 * same + noise) for t in taus
            ]
            return special.logsumexp(given + special.log_softmax(stats.halfnorm.logpdf(taus)))

        return by_refitting(log_evidence, 24)

    found = {
        name: np.array([result[name]["log evidence"], result[name]["new row"]])
        for name in ("complete", "partial", "none")
    }
    for name, each in ("partial", taus), ("none", [3]):
        assert found[name] - found["complete"] == pytest.approx(
            scores(each) - scores([0]), abs=1e-3
        )


@pytest.mark.slow
def test_forecasting():
    result = occam.explore("forecasting", ahead=4).result
    y, time, noises = result["y"], np.arange(50), np.geomspace(0.2, 1.5, 10)
    curves = special.eval_legendre(np.arange(7), np.linspace(-1, 1, 50)[:, None])
    lags, correlations = abs(time[:, None] - time), [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95]
    models = {
        "constant": [1 + sd**2 * np.eye(50) for sd in noises],
        "trend": [curves @ curves.T + sd**2 * np.eye(50) for sd in noises],
        "autoregression": [1 + sd**2 * r**lags for sd in noises[3:] for r in correlations],
    }

    def scores(model):
        def given(rows):
            parts = [each[np.ix_(rows, rows)] for each in models[model]]
            return special.logsumexp(
                [stats.multivariate_normal.logpdf(y[rows], cov=c) for c in parts]
            )

        ahead = [given([*range(k), k + 3]) - given(range(k)) for k in range(20, 47)]
        return np.array([by_refitting(given, 50)[1] / 50, np.mean(ahead)])

    for model in "trend", "autoregression":
        assert result[model] == pytest.approx(scores(model) - scores("constant"))
