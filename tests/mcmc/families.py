"""Models whose evidence and LOO are known, by a formula or by quadrature in SciPy.

Each function returns the model, its log evidence and its elpd.
"""

import bambi
import numpy as np
import pandas as pd
import pymc as pm
from scipy import special, stats

import occam

SPRAYS = occam.data.load("insect_sprays")
COUNTS, SPRAY = SPRAYS["count"].astype(int), np.unique(SPRAYS["spray"], return_inverse=True)[1]
X = np.linspace(-2, 2, 40)
Y = 1 + 0.7 * X + np.random.default_rng(0).normal(size=40)


def by_refitting(log_evidence, n):
    """From a function that gives the log evidence of some rows."""
    whole = log_evidence(np.ones(n, bool))
    return whole, sum(whole - log_evidence(np.arange(n) != i) for i in range(n))


def on_a_grid(log_likelihood, log_prior, *axes):
    nodes = [each.ravel() for each in np.meshgrid(*axes)]
    table = log_likelihood(*nodes)
    log_mass = log_prior(*nodes) + sum(np.log(axis[1] - axis[0]) for axis in axes)
    return by_refitting(lambda rows: special.logsumexp(rows @ table + log_mass), len(table))


def one_rate():
    with pm.Model() as model:
        pm.Poisson("y", pm.math.exp(pm.Normal("a", 2, 1)), observed=COUNTS)
    return model, *on_a_grid(
        lambda a: stats.poisson.logpmf(COUNTS[:, None], np.exp(a)),
        stats.norm(2, 1).logpdf,
        np.linspace(1.5, 3, 300),
    )


def negative_binomial():
    with pm.Model() as model:
        mean, alpha = pm.math.exp(pm.Normal("a", 2, 1)), pm.Exponential("alpha", 0.1)
        pm.NegativeBinomial("y", mu=mean, alpha=alpha, observed=COUNTS)
    return model, *on_a_grid(
        lambda a, alpha: stats.nbinom.logpmf(COUNTS[:, None], alpha, alpha / (alpha + np.exp(a))),
        lambda a, alpha: stats.norm.logpdf(a, 2, 1) + stats.expon.logpdf(alpha, scale=10),
        np.linspace(1.4, 3.1, 70),
        np.linspace(0.3, 7, 120),
    )


def rate_for_each_spray():
    with pm.Model() as model:
        rates = pm.Normal("r", pm.Normal("a", 2, 1), pm.HalfNormal("tau", 1), shape=6)
        pm.Poisson("y", pm.math.exp(rates)[SPRAY], observed=COUNTS)
    r = np.arange(-1.5, 4, 0.02)
    a, tau = (x.ravel() for x in np.meshgrid(np.arange(-2, 6, 0.1), np.arange(0.15, 5, 0.05)))
    kernel = stats.norm.pdf(r[:, None], a, tau) * 0.02
    prior = stats.norm.pdf(a, 2, 1) * stats.halfnorm.pdf(tau) * 0.1 * 0.05
    table, member = stats.poisson.logpmf(COUNTS[:, None], np.exp(r)), np.eye(6)[SPRAY].T
    return model, *by_refitting(
        lambda rows: np.log((np.exp(member * rows @ table) @ kernel).prod(axis=0) @ prior), 72
    )


def coin():
    y = np.arange(30) % 4 == 0
    with pm.Model() as model:
        pm.Bernoulli("y", pm.Beta("p", 2, 3), observed=y)
    return model, *by_refitting(
        lambda rows: special.betaln(2 + y[rows].sum(), 3 + (~y[rows]).sum()) - special.betaln(2, 3),
        30,
    )


def logistic():
    y = Y > 1
    with pm.Model() as model:
        pm.Bernoulli("y", logit_p=pm.Normal("a", 0, 2) + pm.Normal("b", 0, 2) * X, observed=y)
    return model, *on_a_grid(
        lambda a, b: stats.bernoulli.logpmf(y[:, None], special.expit(a + b * X[:, None])),
        lambda a, b: stats.norm.logpdf([a, b], 0, 2).sum(axis=0),
        np.linspace(-4, 4, 80),
        np.linspace(-2, 6, 80),
    )


def eight_schools():
    y, errors = np.array([[28, 8, -3, 7, -1, 1, 18, 12], [15, 10, 16, 11, 9, 11, 10, 18]])
    with pm.Model() as model:
        effects = pm.Normal("mu", 0, 5) + pm.HalfNormal("tau", 3) * pm.Normal("z", shape=8)
        pm.Normal("y", effects, errors, observed=y)
    return model, *on_a_grid(
        lambda mu, tau: stats.norm.logpdf(y[:, None], mu, np.hypot(errors[:, None], tau)),
        lambda mu, tau: stats.norm.logpdf(mu, 0, 5) + stats.halfnorm.logpdf(tau, scale=3),
        np.linspace(-20, 25, 90),
        np.arange(0.05, 20, 0.1),
    )


def censored_lifetimes():
    y = np.minimum(np.random.default_rng(1).exponential(2, 30), 3)
    with pm.Model() as model:
        pm.Censored("y", pm.Exponential.dist(pm.Gamma("rate", 2, 1)), None, 3, observed=y)

    def log_evidence(rows):
        shape = 2 + np.sum(y[rows] < 3)
        return special.gammaln(shape) - shape * np.log(1 + y[rows].sum())

    return model, *by_refitting(log_evidence, 30)


def bambi_line():
    """Bambi puts the intercept's prior at the mean of x."""
    wide = bambi.Prior("Normal", mu=0, sigma=3)
    priors = {"Intercept": wide, "x": wide, "sigma": bambi.Prior("Exponential", lam=1)}
    model = bambi.Model("y ~ x", pd.DataFrame({"x": X + 5, "y": Y}), priors=priors)
    noise = np.arange(0.4, 3, 0.04)

    def log_evidence(rows):
        curves = 9 * (1 + np.outer(X[rows], X[rows]))
        given = [
            stats.multivariate_normal.logpdf(Y[rows], cov=curves + each**2 * np.eye(rows.sum()))
            for each in noise
        ]
        return special.logsumexp(given - noise) + np.log(0.04)

    return model, *by_refitting(log_evidence, 40)


FAMILIES = [
    one_rate,
    negative_binomial,
    rate_for_each_spray,
    coin,
    logistic,
    eight_schools,
    censored_lifetimes,
    bambi_line,
]
