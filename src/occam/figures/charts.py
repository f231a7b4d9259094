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

PROBABILITY = Axis("Probability", 0, 1.12, ticks={0: "0", 0.5: "0.5", 1: "1"})


def categories(label: str, names: Iterable[object]) -> Axis:
    """An axis with one slot for each name, at 0, 1, 2, …"""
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
    """Labelled bars on an axis of categories. In a crowd the slivers go unlabelled."""
    heights = np.asarray(probabilities, dtype=float).tolist()
    texts = [words.percent(p) if p > 0.02 or len(heights) < 5 else "" for p in heights]
    bars = Bars(range(len(heights)), heights, colours=bar_colours, texts=texts)
    return Panel(title, axis, PROBABILITY, [bars])


def named_bars(title: str, probabilities: Mapping[str, float], rows: int = 8) -> list[Panel]:
    """A bar across for each name, with so many rows to a panel."""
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
    """A log Bayes factor over the scale of its prior. The middle scale is the default."""
    middle = len(scales) // 2
    dot = Points([scales[middle]], [log_factors[middle]], 4.5, colour=colours.RED, label="default")
    return Panel(
        "The Bayes factor under other priors",
        Axis("Scale of the prior", scales[0], scales[-1], log=True),
        axis,
        [Rule(y=0, label="even odds"), Line(scales, log_factors, colour=colours.RED), dot],
    )


def curve_and_band(prediction: Prediction, colour: str, label: str) -> list[Mark]:
    """A prediction's mean, with two standard deviations on each side."""
    x, mean, reach = prediction.x, prediction.mean, 2 * prediction.sd
    return [
        Band(x, mean - reach, mean + reach, colour=colour, label="±2 sd"),
        Line(x, mean, colour=colour, label=label),
    ]


def rate_difference_density(hits_1: int, n_1: int, hits_2: int, n_2: int) -> tuple[Array, Array]:
    """θ₁ − θ₂ under uniform priors, as the convolution of two posteriors: fine enough to draw."""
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
    """A difference's posterior cut into three regions, and the probability of each."""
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
    """The answer whose probability is above 95%, or nothing."""
    chances = {
        "the second is meaningfully higher": test.p_less,
        "the two are practically equivalent": test.p_rope,
        "the first is meaningfully higher": test.p_greater,
    }
    return next((answer for answer, chance in chances.items() if chance > 0.95), "")


def rope_chances(test: RopeTest, rope: str = "the ROPE") -> str:
    """The three probabilities, as the end of a sentence that starts "It is"."""
    below, inside, above = map(words.percent, (test.p_less, test.p_rope, test.p_greater))
    return (
        f"below {rope} with probability {below}, inside it with {inside} and above it with {above}"
    )


def rope_sentence(test: RopeTest) -> str:
    """The three probabilities, and what a 95% threshold makes of them."""
    verdict = rope_verdict(test) or "the data cannot decide"
    return f"The difference is {rope_chances(test)}. At a 95% threshold, {verdict}."
