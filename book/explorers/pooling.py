"""Chapter 16: twelve groups with a noise of 1, pooled completely, partly or not at all."""

import numpy as np

from occam import colours
from occam.exact.distributions import normal_log_density
from occam.exact.quadrature import log_sum_exp
from occam.explorers import Array, Axis, Bars, Line, Panel, Points, Slider, View, explorer
from occam.figures import words
from occam.figures.charts import categories

GROUPS, MOST_ROWS = 12, 30
# Each group's level is Normal(0, τ). The models differ only in the values that τ may have.
TAUS = {"complete": np.zeros(1), "partial": np.arange(0.025, 5, 0.05), "none": np.array([3.0])}
COLOURS = [colours.BLUE, colours.GREEN, colours.RED]


def fit(y: Array, tau: Array) -> dict[str, float]:
    """Exact scores for y, which has a row for each group. The prior on τ is half-normal."""
    rows, variance = y.shape[1], tau**2
    means = y.mean(axis=1, keepdims=True)
    # Only a group's mean depends on τ. The scatter within it is the same in every model.
    log_group = normal_log_density(means, variance + 1 / rows)
    log_joint = log_group.sum(axis=0) - variance / 2 - log_sum_exp(-variance / 2)
    log_evidence = float(log_sum_exp(log_joint))

    # A row, given the others in its group.
    doubt = variance / (1 + (rows - 1) * variance)
    others = (rows * means - y).reshape(-1, 1)
    log_row = normal_log_density(y.reshape(-1, 1) - doubt * others, 1 + doubt)
    return {
        "log evidence": log_evidence,
        "new row": float(np.sum(log_evidence - log_sum_exp(log_joint - log_row))),
        "kept": float(np.exp(log_joint - log_evidence) @ (variance / (variance + 1 / rows))),
    }


@explorer(
    "How much to pool?",
    spread=Slider("True spread between groups", [0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3], 0.7),
    rows=Slider("Rows in each group", [1, 2, 3, 5, 10, 20, MOST_ROWS], 3),
    data_set=Slider("Fresh data set", range(1, 31), 1),
)
def pooling(spread: float, rows: int, data_set: int) -> View:
    draws = np.random.default_rng([16, data_set]).normal(size=(GROUPS, 1 + MOST_ROWS))
    departures = (draws[:, :1] - draws[:, 0].mean()) / draws[:, 0].std()
    y = spread * departures + draws[:, 1 : 1 + rows]
    fits = {name: fit(y, tau) for name, tau in TAUS.items()}
    means, kept = y.mean(axis=1), fits["partial"]["kept"]

    levels = np.outer(means, [each["kept"] for each in fits.values()])
    fan = [Line(range(3), each, 1, opacity=0.45) for each in levels]
    dots = [Points(np.full(GROUPS, k), levels[:, k], colour=COLOURS[k]) for k in range(3)]
    across = categories("Pooling", fits)
    panels = []
    for title, score in ("The evidence", "log evidence"), ("LOO, for a new row", "new row"):
        behind = np.array([each[score] for each in fits.values()])
        behind -= behind.max()
        texts = [words.signed(each) if each else "best" for each in behind]
        bars = Bars(range(3), behind, colours=COLOURS, texts=texts)
        panels.append(
            Panel(title, across, Axis("Against the best", -5000, 2, signed_log=True), [bars])
        )
    height = Axis("Estimated level", -4, 4)
    panels.append(Panel("Each group's estimate", across, height, [*fan, *dots]))
    sentence = (
        f"Partial pooling keeps {kept:.0%} of each group's own mean, so the {GROUPS} groups count "
        f"as {GROUPS * kept:.1f} parameters."
    )
    return View(panels, sentence, fits | {"y": y})
