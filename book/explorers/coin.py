"""Chapter 1: a fair coin against a biased one."""

import math

import numpy as np

from occam import coin_test, colours, model_probabilities
from occam.explorers import Axis, Line, Panel, Points, Rule, Slider, View, decades, explorer
from occam.figures import words
from occam.figures.charts import categories, probability_bars

from ._examples import heads_distribution


@explorer(
    "Is this coin fair?",
    tosses=Slider("Tosses", [5, 10, 15, 20, 30, 50, 75, 100, 150, 250, 500, 750, 1000], 250),
    percent_heads=Slider("Heads", range(101), 56, "%"),
    alpha=Slider("Prior: Beta(α, α), α", decades(0.3, 1000), 1),
    prior_odds=Slider("Prior odds on bias", decades(0.01, 100), 1),
)
def coin(tosses: int, percent_heads: int, alpha: float, prior_odds: float) -> View:
    heads = round(tosses * percent_heads / 100)
    test = coin_test(heads, tosses, prior=(alpha, alpha))
    before, after = (
        model_probabilities([0, math.log(prior_odds) + log_factor])[1]
        for log_factor in (0, test.log_bayes_factor)
    )

    share = np.linspace(0, 100, tosses + 1)
    fair, biased = heads_distribution(tosses, None), heads_distribution(tosses, alpha)
    predictions = Panel(
        "What each hypothesis predicted",
        Axis("Heads (%)", 0, 100),
        Axis("Probability of that count", 1e-5, 1, log=True),
        [
            Line(share, fair, colour=colours.FAIR, label="fair"),
            Line(share, biased, colour=colours.BIASED, label="biased"),
            Rule(x=share[heads], label="observed"),
            Points(share[heads], fair[heads], 5, colour=colours.FAIR),
            Points(share[heads], biased[heads], 5, colour=colours.BIASED),
        ],
    )
    beliefs = probability_bars(
        "Probability that the coin is biased",
        categories("The tosses", ["before", "after"]),
        [before, after],
        [colours.GREY, colours.BIASED],
    )
    favoured = words.favours(test.log_bayes_factor, "the biased coin", "the fair coin")
    sentence = (
        f"{words.count(heads, 'head')} in {tosses:,} tosses "
        f"{'favours' if heads == 1 else 'favour'} {favoured}. The probability of bias goes from "
        f"{words.percent(before)} to {words.percent(after)}."
    )
    return View([predictions, beliefs], sentence, test)
