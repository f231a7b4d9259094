"""The book's matplotlib and seaborn theme, and the static figures that recur."""

import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib_inline.backend_inline import set_matplotlib_formats
from numpy.typing import ArrayLike

from occam import colours
from occam.arrays import Array
from occam.exact.polynomial import PolynomialFit
from occam.exact.rope import RopeTest
from occam.figures import words

INK = "#2b2f33"


def use_theme() -> None:
    """Draw matplotlib and seaborn figures in the book's style.

    Examples
    --------
    ::

        plots.use_theme()
    """
    sns.set_theme(
        style="ticks",
        palette=colours.DEGREE[1:],
        rc={
            "figure.figsize": (7, 3.3),
            "figure.dpi": 100,
            "figure.constrained_layout.use": True,
            "font.sans-serif": ["DejaVu Sans"],
            "font.size": 10,
            "axes.labelsize": 10,
            "axes.titlesize": 10.5,
            "axes.titleweight": "bold",
            "axes.titlelocation": "left",
            "axes.linewidth": 0.8,
            "axes.edgecolor": colours.GREY,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.grid.axis": "y",
            "grid.color": "#ebedef",
            "legend.frameon": False,
            "legend.fontsize": 9.5,
            "legend.title_fontsize": 9.5,
            "lines.linewidth": 2,
            "lines.markersize": 5,
        },
    )
    for axis in "xtick", "ytick":
        plt.rc(axis, labelsize=9.5, color=colours.GREY, labelcolor=INK)
    set_matplotlib_formats("retina")


def row(count: int, *, height: float = 3.1, **options: object) -> Array:
    """The axes of a new figure with `count` panels side by side.

    Parameters
    ----------
    count : int
        How many panels.
    height : float
        In inches.
    **options
        For `plt.subplots`.

    Returns
    -------
    ndarray
        The axes, from left to right.

    Examples
    --------
    ::

        left, right = plots.row(2, sharey=True)
    """
    return plt.subplots(1, count, figsize=(7.8, height), **options)[1]  # type: ignore[call-overload]


def data(ax: Axes, x: ArrayLike, y: ArrayLike, label: str | None = None) -> None:
    """Observations, as dark dots.

    Parameters
    ----------
    ax : Axes
        Where to draw.
    x, y : array_like
        The points.
    label : str, optional
        For the legend.

    Examples
    --------
    ::

        plots.data(ax, *occam.data.parabola(20))
    """
    ax.plot(x, y, "o", color=INK, markersize=3.5, alpha=0.85, label=label, zorder=3)


def fit(ax: Axes, model: PolynomialFit, low: float, high: float, yerr: float | None = None) -> None:
    """A polynomial's mean prediction and 95% predictive band, from x = low to high.

    Parameters
    ----------
    ax : Axes
        Where to draw.
    model : PolynomialFit
        Its degree sets the colour.
    low, high : float
        The range of x.
    yerr : float, optional
        As for `PolynomialFit.predict`.

    Examples
    --------
    ::

        plots.fit(ax, occam.fit_polynomial(x, y, 2), 0, 10)
    """
    prediction = model.predict(np.linspace(low, high, 120), yerr=yerr)
    colour = colours.of_degree(model.degree)
    ax.fill_between(prediction.x, *prediction.band(0.95), color=colour, alpha=0.2, linewidth=0)
    ax.plot(prediction.x, prediction.mean, color=colour, label=words.polynomial(model.degree))


def rope(ax: Axes, x: Array, density: Array, half_width: float, test: RopeTest) -> None:
    """A difference's posterior, shaded below, inside and above the ROPE.

    Parameters
    ----------
    ax : Axes
        Where to draw.
    x, density : ndarray
        The posterior of the difference.
    half_width : float
        Of the ROPE.
    test : RopeTest
        For the legend's probabilities.

    Examples
    --------
    ::

        plots.rope(ax, x, density, 0.5, occam.paired_test(first, second, rope=0.5))
    """
    regions = [
        ("below", -np.inf, -half_width, colours.LESS, test.p_less),
        ("in the ROPE", -half_width, half_width, colours.ROPE, test.p_rope),
        ("above", half_width, np.inf, colours.GREATER, test.p_greater),
    ]
    for name, low, high, colour, probability in regions:
        part, label = np.clip(x, low, high), f"{name}: {words.percent(probability)}"
        ax.fill_between(
            part, np.interp(part, x, density), color=colour, alpha=0.75, lw=0, label=label
        )
    ax.plot(x, density, color=INK, linewidth=1.2)
    for edge in -half_width, half_width:
        ax.axvline(edge, color=INK, linestyle="--", linewidth=0.8)
    ax.set(ylabel="Posterior density", ylim=(0, None))
    ax.legend()
