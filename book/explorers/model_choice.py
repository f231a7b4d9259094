"""Chapter 2: three polynomials, under a fixed or a fitted prior width."""

import numpy as np

from occam import colours, compare_polynomials, data, fit_polynomial, model_probabilities
from occam.explorers import Axis, Choice, Line, Mark, Panel, Points, Slider, View, explorer
from occam.figures import words
from occam.figures.charts import categories, curve_and_band, probability_bars

DEGREES = (1, 2, 3)
GRID, WIDTHS = np.linspace(-1, 11, 61), np.geomspace(1e-4, 1e3, 281)


@explorer(
    "Which of three?",
    points=Slider("Data points", [3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100], 5),
    noise=Slider("Noise", range(1, 21), 5),
    data_set=Slider("Fresh data set", range(1, 31), 1),
    prior=Choice("Prior width τ", ["fixed at 10", "fitted to the data"]),
)
def model_choice(points: int, noise: int, data_set: int, prior: str) -> View:
    x, y = data.parabola(points, noise=noise, seed=data_set)
    fits, profiles = [], []
    for fit in compare_polynomials(x, y, DEGREES, prior_sd=10, yerr=noise).fits:
        profile = fit.log_evidence_at(WIDTHS)
        profiles.append(profile)
        if prior == "fitted to the data":
            fit = fit_polynomial(x, y, fit.degree, prior_sd=WIDTHS[profile.argmax()], yerr=noise)
        fits.append(fit)
    probabilities = model_probabilities([fit.log_evidence for fit in fits])
    best, top = fits[int(probabilities.argmax())], np.max(profiles)

    curves = curve_and_band(best.predict(GRID, yerr=noise), colours.DEGREE[best.degree], "")[:1]
    evidence: list[Mark] = []
    for fit, profile in zip(fits, profiles, strict=True):
        colour, name = colours.DEGREE[fit.degree], words.polynomial(fit.degree)
        curves.append(Line(GRID, fit.predict(GRID, yerr=0).mean, colour=colour, label=name))
        evidence += [
            Line(WIDTHS[::2], profile[::2] - top, colour=colour),
            Points(fit.prior.sd[0], fit.log_evidence - top, 5, colour=colour),
        ]
    names = [words.polynomial(degree) for degree in DEGREES]
    panels = [
        Panel(
            "The fits, and the winner's band",
            Axis("x", -1, 11),
            Axis("y", -40, 70),
            [*curves, Points(x, y)],
        ),
        probability_bars(
            "Which model?", categories("Model", names), probabilities, colours.DEGREE[1:4]
        ),
        Panel(
            "The evidence at every prior width (dots: the width in use)",
            Axis("Prior width τ", 7e-5, 1e3, log=True),
            Axis("Relative log evidence", -25, 2),
            evidence,
        ),
    ]
    sentence = (
        f"The {words.polynomial(best.degree)} wins with probability "
        f"{words.percent(probabilities.max())}, at τ = {best.prior.sd[0]:.2g}."
    )
    if all(fit.prior.sd[0] == WIDTHS[0] for fit in fits):
        sentence = (
            "Every τ has collapsed toward zero. All three models now say y = 0, and they tie."
        )
    return View(panels, sentence, dict(zip(names, probabilities.tolist(), strict=True)))
