"""Chapter 11: how far the cheap estimates of the evidence fall from the exact one."""

import numpy as np

from occam import colours, fit_polynomial
from occam.exact.approximations import laplace_log_evidence
from occam.exact.distributions import LOG_TWO_PI
from occam.exact.quadrature import log_sum_exp
from occam.explorers import Axis, Bars, Panel, Points, Rule, Slider, View, decades, explorer
from occam.figures import words
from occam.figures.charts import categories

from ._examples import scatter, wave

RUNS = 6
X, ERRORS = scatter(12, 2)
Y = wave(1)(X) + 0.5 * ERRORS
SHADES = colours.BLUE, colours.RED, colours.GREEN, colours.PURPLE
# Errors run from a hundredth to thousands, of either sign, so the axis is stretched near zero.
ERROR = Axis("Error", -5000, 50, signed_log=True)


@explorer(
    "Six runs of each cheap estimate",
    draws=Slider("Draws in each run", [30, 100, 300, 1000, 2000], 300),
    prior_sd=Slider("Prior width τ", decades(1, 100), 3),
    degree=Slider("Degree", range(1, 6), 2),
)
def estimators(draws: int, prior_sd: float, degree: int) -> View:
    fit = fit_polynomial(X, Y, degree, prior_sd=prior_sd, noise_rate=1)
    random, count = np.random.default_rng(0), RUNS * draws

    # The log likelihood of draws from the prior, and of draws from the posterior.
    noise = random.exponential(size=count)
    curves = random.normal(0, prior_sd, (count, degree + 1)) @ np.vander(X, degree + 1).T
    misfit = ((Y - curves) ** 2).sum(axis=1) / noise**2
    from_prior = -0.5 * (len(Y) * (LOG_TWO_PI + 2 * np.log(noise)) + misfit).reshape(RUNS, draws)
    from_posterior = fit.draw(count, random_seed=random).log_likelihood.sum(axis=1)
    estimates = {
        "prior average": log_sum_exp(from_prior) - np.log(draws),
        "harmonic mean": np.log(draws) - log_sum_exp(-from_posterior.reshape(RUNS, draws)),
        "Laplace": np.array([laplace_log_evidence(fit)]),
        "BIC": np.array([-fit.bic / 2]),
    }
    errors = {name: values - fit.log_evidence for name, values in estimates.items()}
    dots = [
        Points(
            k + 0.09 * (np.arange(len(error)) - (len(error) - 1) / 2),
            error,
            4,
            colour=shade,
            opacity=0.8,
        )
        for k, (error, shade) in enumerate(zip(errors.values(), SHADES, strict=True))
    ]
    panel = Panel(
        "Estimate minus exact log evidence",
        categories("Method", ["prior", "harmonic", "Laplace", "BIC"]),
        ERROR,
        [Rule(y=0, label="exact"), *dots],
    )
    # The second panel: how far below the best fit each kind of draw lies, on a log scale.
    best, edges = fit.max_log_likelihood, np.linspace(0, 4, 41)
    shortfalls = [
        Bars(
            edges[1:] - 0.05,
            np.histogram(np.log10(1 + best - values).clip(max=4), edges)[0] / count,
            width=0.1,
            colour=shade,
            opacity=0.7,
            label=label,
        )
        for values, shade, label in [
            (from_prior, SHADES[0], "prior draws"),
            (from_posterior, SHADES[1], "posterior draws"),
        ]
    ]
    below = Axis(
        "Log likelihood below the best",
        0,
        4,
        ticks={np.log10(1 + gap): str(gap) for gap in (0, 10, 100, 1000)} | {4: "≥10⁴"},
    )
    why = Panel(
        "Why: the two kinds of draw hardly meet", below, Axis("Share of draws", 0, 0.3), shortfalls
    )
    typical = {name: float(np.median(error)) for name, error in errors.items()}
    listed = ", ".join(f"{name} {words.signed(error)}" for name, error in typical.items())
    sentence = (
        f"The exact log evidence is {words.signed(fit.log_evidence)}. Median errors: {listed}."
    )
    return View([panel, why], sentence, typical)
