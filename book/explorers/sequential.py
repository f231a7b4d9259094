"""Chapter 14: many studies that look at their data as they go, by p-value and by Bayes factor."""

from functools import cache

import numpy as np

from occam import colours
from occam.exact.distributions import student_log_tail
from occam.exact.g_prior import over_g
from occam.explorers import Array, Axis, Line, Panel, Rule, Slider, View, explorer, steps
from occam.figures.charts import PROBABILITY

LOOKS = [
    5,
    7,
    10,
    15,
    20,
    25,
    30,
    40,
    50,
    60,
    80,
    100,
    125,
    150,
    200,
    250,
    300,
    400,
    500,
    700,
    1000,
]
STUDIES, SHOWN = 1000, 12
T = np.sinh(np.linspace(0, 4.2, 90))  # Both statistics are tabulated at these values of |t|.
SIZE = Axis("Size of each group", LOOKS[0], LOOKS[-1], log=True)


@cache
def studies() -> tuple[Array, Array]:
    """With no effect: the difference of the means and its standard error, at each look."""
    random, n, added = np.random.default_rng(0), np.array(LOOKS), np.diff(LOOKS, prepend=0)
    # A batch's sum and its sum of squares can be drawn without its single values.
    batch_sums = random.normal(0, np.sqrt(added), (2, STUDIES, len(n)))
    squares = np.cumsum(batch_sums**2 / added + random.chisquare(added - 1, batch_sums.shape), -1)
    means = np.cumsum(batch_sums, -1) / n
    variances = (squares - n * means**2) / (n - 1)
    return means[0] - means[1], np.sqrt(variances.sum(axis=0) / n)


@cache
def tables(n: int) -> tuple[Array, Array]:
    """log B and log p, with n in each group."""
    dof = 2 * n - 2
    log_factor = over_g(T[:, None] ** 2 / dof, np.array([n / 2]), dof + 1, 0.5**0.5).log_integral
    return log_factor, np.log(2) + student_log_tail(T, dof)


@explorer(
    "A thousand studies that peek",
    effect=Slider("True effect d", steps(0, 1, 0.05), 0),
    odds=Slider("Odds at which to stop", [3, 5, 10, 20, 30, 100], 10),
    most=Slider("Largest size of each group", LOOKS[2:], 100),
)
def sequential(effect: float, odds: int, most: int) -> View:
    (difference, error), looks = studies(), LOOKS[: LOOKS.index(most) + 1]
    t = np.abs(difference + effect) / error
    log_factor, log_p = np.transpose(
        [
            [np.interp(t[:, k] ** 2, T**2, table) for table in tables(n)]
            for k, n in enumerate(looks)
        ],
        (1, 2, 0),
    )
    # A row for each study and a column for each look. Once stopped, a study stays stopped.
    has_stopped = np.maximum.accumulate(np.abs(log_factor) >= np.log(odds), axis=1)
    last = np.minimum(np.sum(~has_stopped, axis=1), len(looks) - 1)
    is_positive = log_factor[np.arange(STUDIES), last][:, None] > 0
    shares = {
        "p < 0.05": np.maximum.accumulate(log_p < np.log(0.05), axis=1).mean(axis=0),
        "B: an effect": (has_stopped & is_positive).mean(axis=0),
        "B: no effect": (has_stopped & ~is_positive).mean(axis=0),
    }

    paths: list[Line | Rule] = [Rule(y=np.log(odds), label="stop"), Rule(y=-np.log(odds))]
    for path, end in zip(log_factor[:SHOWN], last, strict=False):
        colour = colours.RED if path[end] > 0 else colours.BLUE
        shade = colour if abs(path[end]) >= np.log(odds) else colours.GREY
        paths.append(Line(looks[: end + 1], path[: end + 1], 1.4, colour=shade))
    shades = colours.PURPLE, colours.RED, colours.BLUE
    curves = [
        Line(looks, share, colour=colour, label=name)
        for (name, share), colour in zip(shares.items(), shades, strict=True)
    ]
    panels = [
        Panel("Twelve of the studies", SIZE, Axis("log B for an effect", -6, 10), paths),
        Panel("The share that has stopped", SIZE, PROBABILITY, curves),
    ]
    result = {name: float(share[-1]) for name, share in shares.items()}
    by_p, for_effect, against = (f"{share:.1%}" for share in result.values())
    sentence = (
        f"By {most:,} in each group, {by_p} of the studies have seen p < 0.05. By the Bayes "
        f"factor, {for_effect} have stopped for an effect and {against} for none."
    )
    return View(panels, sentence, result)
