"""Data and models that several explorers share."""

from functools import cache

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.polynomial.chebyshev import chebvander

from occam import PolynomialFit, coin_test, data, fit_polynomial
from occam.explorers import Array, Pairs
from occam.figures import words

# Every fourth point of the quadratic data: few enough for each one to matter.
FEW_X, FEW_Y = (column[1::4] for column in data.quadratic()[:2])


@cache
def few_points_fit(degree: int, hidden: int | None = None) -> PolynomialFit:
    """The reference model, fitted to those points or to all but one."""
    seen = np.arange(len(FEW_X)) != hidden
    return fit_polynomial(FEW_X[seen], FEW_Y[seen], degree, prior_sd=20, noise_rate=0.1)


def columns(points: Pairs) -> tuple[Array, Array]:
    """x and y of the reader's own points."""
    x, y = np.reshape(points, (-1, 2)).T
    return x, y


def no_answer(x: Array, y: Array, fewest: int, degree: int, *, leaving_out: bool = False) -> str:
    """Why polynomials up to this degree cannot be scored on the reader's points, or nothing."""
    if len(x) < fewest:
        return f"Tap the panel to add {words.count(fewest - len(x), 'point')} or more."
    subsets = [("These points", x, y)]
    if leaving_out:
        subsets += [("All points but one", np.delete(x, i), np.delete(y, i)) for i in range(len(x))]
    for which, some_x, some_y in subsets:
        for each in range(degree + 1):
            powers = chebvander(some_x / max(abs(x).max(), 1), each)
            fitted, _, rank, _ = np.linalg.lstsq(powers, some_y)
            if rank < len(some_x) and np.allclose(powers @ fitted, some_y, rtol=0, atol=1e-9):
                return (
                    f"{which} lie exactly on a {words.polynomial(each) if each else 'level line'}, "
                    "with some to spare. The noise could then be as small as you like, and their "
                    "density has no limit. Move a point off that curve."
                )
    return ""


def wave(degree: int) -> Chebyshev:
    """A polynomial that swings between −1.5 and 1.5 as x goes from −2 to 2."""
    return 1.5 * Chebyshev.basis(degree, domain=(-2, 2))


def scatter(points: int, data_set: int) -> tuple[Array, Array]:
    """x from −2 to 2, and unit noise. More points extend a data set instead of replacing it."""
    random = np.random.default_rng(data_set)
    blocks = [(random.uniform(-2, 2, 200), random.normal(size=200)) for _ in range(0, points, 200)]
    x, noise = np.concatenate(blocks, axis=1)[:, :points]
    return x, noise


def heads_distribution(n: int, alpha: float | None) -> Array:
    """Probability of 0, 1, …, n heads for a Beta(alpha, alpha) coin, or a fair one if None."""
    heads = np.arange(n)
    odds = 1 if alpha is None else (alpha + heads) / (alpha + n - 1 - heads)
    none = coin_test(0, n, prior=(alpha or 1, alpha or 1))
    log_first = none.log_evidence_fair if alpha is None else none.log_evidence_biased
    return np.exp(np.cumsum([log_first, *np.log(odds * (n - heads) / (heads + 1))]))
