"""Chapter 1: one p-value, ever more tosses."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np

from occam import CoinTest, coin_test, colours
from occam.exact.distributions import beta_density, normal_log_density
from occam.explorers import Axis, Line, Panel, Points, Rule, Slider, Text, View, explorer
from occam.figures import words

TOSSES = [lead * 10**power for power in range(2, 9) for lead in (1, 3)] + [10**9]


def _heads(tosses: int, z: float) -> int:
    return round((tosses + z * math.sqrt(tosses)) / 2)


@cache
def _tests(z: float, alpha: float) -> list[CoinTest]:
    return [coin_test(_heads(n, z), n, prior=(alpha, alpha)) for n in TOSSES]


@explorer(
    "The same p-value, more tosses",
    tosses=Slider("Tosses", TOSSES, 100),
    p_value=Slider("p-value", [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1], 0.01),
    alpha=Slider("Prior: Beta(α, α), α", [1, 3, 10, 30, 100, 300, 1000], 1),
)
def lindley(tosses: int, p_value: float, alpha: float) -> View:
    z = NormalDist().inv_cdf(1 - p_value / 2)
    tests, heads = _tests(z, alpha), _heads(tosses, z)
    test = tests[TOSSES.index(tosses)]
    factors = Panel(
        "The Bayes factor as tosses pile up",
        Axis("Tosses", 50, 2e9, log=True),
        Axis("Biased over fair", 1e-4, 2e3, log=True),
        [
            Rule(y=1),
            Text(1.5e9, 700, "favours biased", "end"),
            Text(70, 3e-4, "favours fair"),
            Line(TOSSES, [each.bayes_factor for each in tests]),
            Points(tosses, test.bayes_factor, 5.5, colour=colours.AMBER, label="this many tosses"),
        ],
    )

    grid = np.linspace(-5, 5, 41)
    counts = np.array([_heads(tosses, each) for each in grid])
    errors = (2 * counts - tosses) / math.sqrt(tosses)
    fair = np.exp(normal_log_density(errors, 1))
    spread = 1 / (1 / alpha + 2 * (1 - 1 / alpha) / tosses)  # Matches the variance of the count.
    biased = beta_density(counts / tosses, spread, spread) / (2 * math.sqrt(tosses))
    predictions = Panel(
        "The two predictions, close up",
        Axis("Heads: standard errors from half", -5, 5),
        Axis("Density (approximate)", 1e-5, 1, log=True),
        [
            Line(errors, fair, colour=colours.FAIR, label="fair"),
            Line(errors, biased, colour=colours.BIASED, label="biased"),
            Rule(x=(2 * heads - tosses) / math.sqrt(tosses), label="observed"),
        ],
    )
    favoured = words.favours(test.log_bayes_factor, "the biased coin", "the fair coin")
    sentence = (
        f"{heads:,} heads in {tosses:,} tosses have a p-value of about {p_value:g}, and favour "
        f"{favoured}."
    )
    return View([factors, predictions], sentence, test)
