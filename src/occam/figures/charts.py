"""Axes, marks and panels that explorers and analyses share."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import batched

import numpy as np
from numpy.typing import ArrayLike

from occam import colours
from occam.arrays import Array
from occam.exact.distributions import beta_density
from occam.exact.prediction import Prediction
from occam.exact.rope import RopeTest
from occam.figures import words
from occam.figures.marks import Axis, Band, Bars, Line, Mark, Panel, Points, Rule, Text
from occam.verdict.decisions import convincing_region
from occam.verdict.thresholds import ROPE_CONVINCING

PROBABILITY = Axis("Probability", 0, 1.12, ticks={0: "0", 0.5: "0.5", 1: "1"})


def categories(label: str, names: Iterable[object]) -> Axis:
    """An axis with one slot for each name, at 0, 1, 2, …

    Parameters
    ----------
    label : str
        The axis's own.
    names : iterable
        The slots'.

    Returns
    -------
    Axis
        With room for bars.

    Examples
    --------
    >>> categories("Coin", ["fair", "biased"]).ticks
    {0: 'fair', 1: 'biased'}
    """
    ticks = dict(enumerate(map(str, names)))
    return Axis(label, -0.6, len(ticks) - 0.4, ticks=ticks)


def spanning(label: str, values: Array) -> Axis:
    """An axis with room for these values, and for a label that a reader chose."""
    low, high = float(values.min()), float(values.max())
    margin = max(0.06 * (high - low), 1e-12 * abs(high)) or 1
    return Axis(short(label, 28), low - margin, high + margin)


def short(label: str, most: int) -> str:
    """A reader's label, in at most so many characters."""
    text = str(label)  # A DataFrame's columns may be numbered.
    return text if len(text) <= most else f"{text[: most - 1]}…"


def probability_bars(
    title: str, axis: Axis, probabilities: ArrayLike, bar_colours: Sequence[str]
) -> Panel:
    """Labelled bars on an axis of categories. In a crowd the slivers go unlabelled.

    Parameters
    ----------
    title : str
        The panel's.
    axis : Axis
        From `categories`.
    probabilities : array_like
        One for each slot.
    bar_colours : sequence of str
        Likewise.

    Returns
    -------
    Panel
        Whose y axis is `PROBABILITY`.

    Examples
    --------
    >>> axis = categories("Coin", ["fair", "biased"])
    >>> probability_bars("Which?", axis, [0.7, 0.3], colours.DEGREE[:2]).marks[0].texts
    ['70%', '30%']
    """
    heights = np.asarray(probabilities, dtype=float).tolist()
    texts = [words.percent(p) if p > 0.02 or len(heights) < 5 else "" for p in heights]
    bars = Bars(range(len(heights)), heights, colours=bar_colours, texts=texts)
    return Panel(title, axis, PROBABILITY, [bars])


def named_bars(title: str, probabilities: Mapping[str, float], rows: int = 8) -> list[Panel]:
    """A bar across for each name, with so many rows to a panel.

    Parameters
    ----------
    title : str
        The first panel's.
    probabilities : mapping
        By name.
    rows : int
        The most in one panel.

    Returns
    -------
    list of Panel
        As many as it takes.

    Examples
    --------
    >>> len(named_bars("Inclusion", {"a": 0.9, "b": 0.2, "c": 0.1}, rows=2))
    2
    """
    panels, axis = list[Panel](), Axis("Probability", 0, 1, ticks={0: "0", 0.5: "0.5", 1: "1"})
    for batch in batched(probabilities.items(), rows, strict=False):
        bars, texts = list[Mark](), list[Mark]()
        for at, (name, chance) in enumerate(batch):
            bars.append(Band([0, chance], -at - 0.42, -at + 0.42, colour=colours.BLUE, opacity=0.4))
            texts.append(Text(0.01, -at - 0.05, f"{short(name, 20)}: {words.percent(chance)}"))
        down = Axis("", 0.5 - rows, 0.5, ticks={})
        panels.append(Panel(f"{title}, continued" if panels else title, axis, down, bars + texts))
    return panels


def robustness_panel(scales: Array, log_factors: Sequence[float], axis: Axis) -> Panel:
    """A log Bayes factor over the scale of its prior. The middle scale is the default.

    Parameters
    ----------
    scales : ndarray
        An odd number of them, rising.
    log_factors : sequence of float
        One for each.
    axis : Axis
        For those.

    Returns
    -------
    Panel
        With the default marked.

    Examples
    --------
    >>> robustness_panel(np.array([0.1, 1, 10]), [1, 2, 0], Axis("log B", -5, 5)).x.log
    True
    """
    middle = len(scales) // 2
    dot = Points([scales[middle]], [log_factors[middle]], 4.5, colour=colours.RED, label="default")
    return Panel(
        "The Bayes factor under other priors",
        Axis("Scale of the prior", scales[0], scales[-1], log=True),
        axis,
        [Rule(y=0, label="even odds"), Line(scales, log_factors, colour=colours.RED), dot],
    )


def curve_and_band(prediction: Prediction, colour: str, label: str) -> list[Mark]:
    """A prediction's mean, with two standard deviations on each side.

    Parameters
    ----------
    prediction : Prediction
        From `PolynomialFit.predict`.
    colour, label : str
        The curve's.

    Returns
    -------
    list of Mark
        The band, and then the line.

    Examples
    --------
    >>> from occam import data, fit_polynomial
    >>> fit = fit_polynomial(*data.parabola(100), 2)
    >>> [mark.label for mark in curve_and_band(fit.predict([0, 5]), colours.RED, "fit")]
    ['±2 sd', 'fit']
    """
    x, mean, reach = prediction.x, prediction.mean, 2 * prediction.sd
    return [
        Band(x, mean - reach, mean + reach, colour=colour, label="±2 sd"),
        Line(x, mean, colour=colour, label=label),
    ]


def rate_difference_density(hits_1: int, n_1: int, hits_2: int, n_2: int) -> tuple[Array, Array]:
    """θ₁ − θ₂ under uniform priors, as the convolution of two posteriors: fine enough to draw.

    Parameters
    ----------
    hits_1, n_1, hits_2, n_2 : int
        Successes and trials in each group.

    Returns
    -------
    x, density : ndarray
        Evenly spaced differences, and the density at each.

    Examples
    --------
    >>> x, density = rate_difference_density(9, 52, 4, 48)
    >>> round(float(np.trapezoid(x * density, x)), 3)  # 10/54 − 5/50
    0.085
    """
    shapes = np.array([[hits_1 + 1, n_1 - hits_1 + 1], [hits_2 + 1, n_2 - hits_2 + 1]], dtype=float)
    means = shapes[:, 0] / shapes.sum(axis=1)
    sds = np.sqrt(means * (1 - means) / (shapes.sum(axis=1) + 1))
    step = sds.max() / 12
    first, second = (mean + step * np.arange(-84, 85) for mean in means)
    masses = [
        ((rate > 0) & (rate < 1)) * beta_density(np.clip(rate, 1e-300, 1 - 1e-16), *shape)
        for rate, shape in zip((first, second[::-1]), shapes, strict=True)
    ]
    density = np.convolve(masses[0], masses[1], mode="same")
    return first - means[1], density / (density.sum() * step)


def rope_panels(axis: Axis, x: Array, density: Array, rope: float, test: RopeTest) -> list[Panel]:
    """A difference's posterior cut into three regions, and the probability of each.

    Parameters
    ----------
    axis : Axis
        For the difference.
    x, density : ndarray
        Its posterior.
    rope : float
        The half-width.
    test : RopeTest
        For the three probabilities.

    Returns
    -------
    list of Panel
        The posterior, and the bars.

    Examples
    --------
    >>> from occam import rates_test
    >>> test = rates_test(9, 52, 4, 48, rope=0.05)
    >>> curve = rate_difference_density(9, 52, 4, 48)
    >>> len(rope_panels(Axis("Difference", -1, 1), *curve, 0.05, test))
    2
    """
    height, marks = density / density.max(), list[Mark]()
    shades = colours.LESS, colours.ROPE, colours.GREATER
    for low, high, colour in zip(
        (-math.inf, -rope, rope), (-rope, rope, math.inf), shades, strict=True
    ):
        part = np.unique(np.clip(x, low, high))
        marks.append(Band(part, 0, np.interp(part, x, height), colour=colour, opacity=0.75))
    marks += [Line(x, height, width=1.5), Rule(x=-rope), Rule(x=rope, label="edges of the ROPE")]
    return [
        Panel(
            "Posterior of the difference", axis, Axis("Density, relative to peak", 0, 1.12), marks
        ),
        probability_bars(
            "The three answers",
            categories("The difference is", ["below", "in the ROPE", "above"]),
            [test.p_less, test.p_rope, test.p_greater],
            shades,
        ),
    ]


def rope_verdict(test: RopeTest) -> str:
    """The answer that is convincing, or nothing."""
    return {
        "less": "the second is meaningfully higher",
        "rope": "the two are practically equivalent",
        "greater": "the first is meaningfully higher",
        None: "",
    }[convincing_region(test)]


def rope_chances(test: RopeTest, rope: str = "the ROPE") -> str:
    """The three probabilities, as the end of a sentence that starts "It is".

    Parameters
    ----------
    test : RopeTest
        The result.
    rope : str
        What to call the region.

    Returns
    -------
    str
        With no full stop.

    Examples
    --------
    >>> from occam import rates_test
    >>> test = rates_test(9, 52, 4, 48, rope=0.05)
    >>> rope_chances(test).endswith("above it with 70%")
    True
    """
    below, inside, above = map(words.percent, (test.p_less, test.p_rope, test.p_greater))
    return (
        f"below {rope} with probability {below}, inside it with {inside} and above it with {above}"
    )


def rope_sentence(test: RopeTest) -> str:
    """The three probabilities, and what a 95% threshold makes of them.

    Parameters
    ----------
    test : RopeTest
        The result.

    Returns
    -------
    str
        Two sentences.

    Examples
    --------
    >>> from occam import rates_test
    >>> test = rates_test(9, 52, 4, 48, rope=0.05)
    >>> rope_sentence(test).endswith("the data cannot decide.")
    True
    """
    verdict = rope_verdict(test) or "the data cannot decide"
    return (
        f"The difference is {rope_chances(test)}. At a {ROPE_CONVINCING:.0%} threshold, {verdict}."
    )
