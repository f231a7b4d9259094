"""One curve's evidence and posterior.

Given its shape, y = a + b f(x) is a regression, whose Zellner–Siow Bayes factor needs only R².
The evidence is that factor, averaged over the prior of the shape's parameters.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.typing import ArrayLike, NDArray

from occam.arrays import Array
from occam.exact import checks, intervals
from occam.exact.distributions import LOG_TWO_PI
from occam.exact.g_prior import over_g
from occam.exact.intervals import Interval
from occam.exact.lattice import NEGLIGIBLE, integrate_around
from occam.exact.linear import rounding_error
from occam.exact.quadrature import Grid, log_sum_exp
from occam.exact.shapes import Curve, shifted
from occam.results import Result, Summary, read_only

AT_ONCE = 2**17  # Numbers in one array of heights.
DRAWS, SWEEPS = 8000, 6
FAR = 2  # Powers of x cancel badly once zero is this many ranges away from the data.


class Points:
    """The data, transformed so that their noise is even and independent, and without their mean."""

    def __init__(self, x: Array, y: Array, weights: Array | None, rho: float, scale: float) -> None:
        self.x, self.weights, self.rho, self.scale, self.n = x, weights, rho, scale, len(x)
        self.given = y
        level = self._whiten(np.ones(self.n))
        self.level_length = float(np.linalg.norm(level))
        self._level = level / self.level_length
        centred, mean = self.centre(y - np.median(y))
        self.mean, self.length = float(mean + np.median(y)), math.hypot(*centred)
        self.y = centred / self.length
        rounding = rounding_error(y if weights is None else y * weights)
        self.least_rss = self.n * (100 * rounding / self.length) ** 2

    def _whiten(self, values: Array) -> Array:
        values = values if self.weights is None else values * self.weights
        if not self.rho:
            return values
        first = values[..., :1] * math.sqrt(1 - self.rho**2)
        return np.concatenate([first, values[..., 1:] - self.rho * values[..., :-1]], axis=-1)

    def centre(self, values: Array) -> tuple[Array, Array]:
        """Rows of values, transformed in the same way, and the mean of each."""
        values = self._whiten(values)
        along = np.einsum("...i,i", values, self._level)
        return values - along[..., None] * self._level, along / self.level_length

    def regress(self, heights: Array) -> tuple[Array, Array, Array, Array]:
        """On each row of heights: the residuals, y's signal along it, and its length and mean."""
        with np.errstate(all="ignore"):
            centred, mean = self.centre(heights - heights[:, :1])
            length = np.sqrt(np.einsum("ij,ij->i", centred, centred))
            # A shape that is flat, or has overflowed, explains nothing.
            is_useless = ~((length > 1e-150) & np.isfinite(length))
            centred[is_useless], length[is_useless] = 0, math.inf
            signal = np.einsum("ij,j", centred, self.y) / length
            centred *= (signal / length)[:, None]
            mean = np.where(is_useless, 0, mean + heights[:, 0])
        return np.subtract(self.y, centred, out=centred), signal, length, mean

    def log_factor(self, rss: Array, columns: int, scale: float = 0) -> Array:
        """The Zellner–Siow factor, over the constant, of regressions that leave this share."""
        ratios = np.maximum(1 / np.maximum(rss, self.least_rss) - 1, 0)[:, None]
        grid = over_g(ratios, np.array([self.n]), self.n - 1, scale or self.scale, repeats=columns)
        return grid.log_integral

    @cached_property
    def quick_log_factor(self) -> Callable[[Array], Array]:
        """The same for one column. Less the gain in fit it is smooth, and so is interpolated."""
        knee, half_dof = min(self.scale**2 + 1 / self.n, 1), (self.n - 1) / 2

        def rest(root: Array) -> Array:
            rss = 1 / (1 + knee * np.expm1(root**2))
            return self.log_factor(rss, 1) + half_dof * np.log(rss)

        def root(rss: Array) -> Array:
            return np.sqrt(np.log1p((1 / rss - 1) / knee))

        reach = [0, float(root(np.array(self.least_rss)))]
        series = Chebyshev.interpolate(rest, 31, reach).coef

        def log_factor(rss: Array) -> Array:
            rss = np.clip(rss, self.least_rss, 1)
            angle = np.arccos(np.minimum(2 * root(rss) / reach[1] - 1, 1))
            return np.cos(angle[:, None] * np.arange(32)) @ series - half_dof * np.log(rss)

        return log_factor

    def require_noise(self, rss: float, name: object) -> None:
        """Refuse a perfect fit."""
        if rss <= self.least_rss:
            raise ValueError(
                f"y has no noise: the curve {name!r} passes through every point, so its evidence "
                "is infinite."
            )


@dataclass(frozen=True, repr=False, eq=False)
class CurveFit(Result):
    """One curve's posterior. It displays as a table of its parameters.

    Attributes
    ----------
    name : str
        Such as "saturation".
    log_evidence : float
        Measured from that of a constant, so it is also the log Bayes factor over one.
    formula : str
        The right-hand side of its equation, in the names of its parameters.
    form : Curve or None
        Its shape and priors, unless it is a polynomial.
    """

    name: str
    log_evidence: float
    formula: str
    form: Curve | None
    size: int  # How many parameters it has.
    _points: Points
    curve: str | int | Curve = field(default="", kw_only=True)  # As it was asked for.

    @property
    def data(self) -> tuple[Array, Array, Array]:
        """x, y, and each point's error bar over the smallest."""
        points = self._points
        errors = np.ones(points.n) if points.weights is None else 1 / points.weights
        return points.x.copy(), points.given.copy(), errors

    @property
    def shape(self) -> dict[str, Interval]:
        """The parameters of f, such as "Km", each with an `estimate`, a `low` and a `high`."""
        return {}

    @cached_property
    def parameters(self) -> dict[str, Interval]:
        """Those, and then the level "a" and the coefficients from "b" on."""
        linear = zip("abcdefghijklmnop", self._draws[0].T, strict=False)
        return read_only(self.shape | {name: intervals.of_masses(each) for name, each in linear})

    def __call__(self, x: ArrayLike) -> Array:
        """The best-fitting curve, at each x."""
        raise NotImplementedError

    def log_evidence_at(self, scale: float) -> float:
        """Under another scale for the prior of its coefficients: roughly, by reweighting."""
        rss, columns = self._misfits()
        change = self._points.log_factor(rss, columns, scale) - self._points.log_factor(
            rss, columns
        )
        return self.log_evidence + float(log_sum_exp(change)) - math.log(len(rss))

    def _misfits(self) -> tuple[Array, int]:
        """Equally probable shares of y's variance that it leaves, and its number of columns."""
        raise NotImplementedError

    def band(self, x: ArrayLike) -> Array:
        """Three rows: the curve's posterior median at each x, and its 95% interval."""
        some = slice(None, None, DRAWS // 400)
        return np.quantile(self._curves(checks.vector("x", x), some), [0.5, 0.025, 0.975], axis=0)

    def table(self) -> Summary:
        """A row for each parameter."""
        rows = [(name, *interval) for name, interval in self.parameters.items()]
        return ("parameter", "estimate", "low", "high"), rows

    @property
    def _draws(self) -> tuple[Array, ...]:
        raise NotImplementedError

    def _curves(self, x: Array, draws: slice) -> Array:
        raise NotImplementedError

    def _draw_linear(self, signal: Array, rss: Array) -> tuple[Array, Array]:
        """Draws of the mean and of the shrunken signal. Gibbs sampling alternates them with g."""
        points, random, size = self._points, np.random.default_rng(0), signal.shape[1]
        explained, lost = np.sum(signal**2, axis=1), np.zeros(DRAWS)
        for _ in range(SWEEPS):
            variance = (rss + lost * explained) / random.chisquare(points.n - 1, DRAWS)
            noise = np.sqrt((1 - lost) * variance)[:, None] * random.normal(size=(DRAWS, size))
            drawn = (1 - lost)[:, None] * signal + noise
            squares = points.n * points.scale**2 + np.sum(drawn**2, axis=1) / variance
            lost = 1 / (1 + squares / random.chisquare(1 + size, DRAWS))
        error = np.sqrt(variance) / points.level_length * random.normal(size=DRAWS)
        return points.mean + points.length * error, points.length * drawn


@dataclass(frozen=True, repr=False, eq=False)
class _Polynomial(CurveFit):
    _origin: float
    _signal: Array
    _rss: float
    _to_powers: Array  # From a signal to coefficients, of which the first is less y's mean.

    def __call__(self, x: ArrayLike) -> Array:
        coefficients = self._points.length * self._signal @ self._to_powers
        return self._points.mean + np.polyval(coefficients[::-1], np.subtract(x, self._origin))

    def _misfits(self) -> tuple[Array, int]:
        return np.array([self._rss]), self.size - 1

    @cached_property
    def _draws(self) -> tuple[Array, ...]:
        mean, signal = self._draw_linear(self._signal[None], np.array(self._rss))
        coefficients = signal @ self._to_powers
        coefficients[:, 0] += mean
        return (coefficients,)

    def _curves(self, x: Array, draws: slice) -> Array:
        powers = np.vander(x - self._origin, self.size, increasing=True)
        return self._draws[0][draws] @ powers.T


def fit_degree(points: Points, name: str, degree: int) -> CurveFit:
    """A polynomial, whose columns share the prior that a shape's one column has."""
    low, high = float(points.x.min()), float(points.x.max())
    origin = low if abs(low + high) / 2 > FAR * (high - low) else 0.0
    standard = (2 * points.x - low - high) / (high - low)
    basis = np.polynomial.chebyshev.chebvander(standard, degree).astype(float)
    columns, means = points.centre(basis.T[1:])
    directions, triangle = np.linalg.qr(columns.T)
    signal = points.y @ directions
    rss = float(np.sum((points.y - directions @ signal) ** 2))
    points.require_noise(rss, name)

    powers, step = np.eye(degree + 1), np.array([2 * origin - low - high, 2]) / (high - low)
    for k in range(1, degree + 1):  # Chebyshev's recurrence, in powers of x − origin.
        times = np.convolve(powers[k - 1], step)[:-1]
        powers[k] = times if k == 1 else 2 * times - powers[k - 2]
    powers[1:, 0] -= means
    terms = ["a", f"b {shifted(origin)}"]
    terms += [f"{chr(ord('a') + k)} {shifted(origin)}^{k}" for k in range(2, degree + 1)]
    return _Polynomial(
        name,
        float(points.log_factor(np.array([rss]), degree)[0]) if degree else 0.0,
        " + ".join(terms[: degree + 1]).replace("^2", "²").replace("^3", "³"),
        None,
        degree + 1,
        points,
        origin,
        signal,
        rss,
        np.linalg.solve(triangle.T, powers[1:]),
    )


@dataclass(frozen=True, repr=False, eq=False)
class _Shaped(CurveFit):
    _curve: Curve
    _grid: Grid
    _closer: Callable[[], tuple[Array, Array]] | None

    @cached_property
    def shape(self) -> dict[str, Interval]:
        if self._closer is None:
            return {}
        w, masses = self._closer()
        values = self._curve.values(self._curve.stretch(w)[0])
        return read_only({name: intervals.of_masses(v, masses) for name, v in values.items()})

    def __call__(self, x: ArrayLike) -> Array:
        points, best = self._points, self._grid.nodes[[self._grid.log_mass.argmax()]]
        _, signal, length, mean = points.regress(self._curve.heights(points.x, best))
        heights = self._curve.heights(np.atleast_1d(np.asarray(x, float)), best)[0]
        return points.mean + points.length * signal / length * (heights - mean)

    def _resample(self, count: int) -> NDArray[np.intp]:
        return np.searchsorted(np.cumsum(self._grid.weights), (np.arange(count) + 0.5) / count)

    def _misfits(self) -> tuple[Array, int]:
        return _regressions(self._points, self._curve, self._grid.nodes[self._resample(24)])[0], 1

    @cached_property
    def _draws(self) -> tuple[Array, ...]:
        points, (nodes, chosen) = (
            self._points,
            np.unique(self._resample(DRAWS), return_inverse=True),
        )
        z = self._grid.nodes[nodes]
        rss, signal, length, mean = _regressions(points, self._curve, z)[:, chosen]
        level, drawn = self._draw_linear(signal[:, None], rss)
        b = drawn[:, 0] / length
        a = level - b * mean
        return np.column_stack([a - b * self._curve.lift(z)[chosen], b]), a, z[chosen]

    def _curves(self, x: Array, draws: slice) -> Array:
        linear, unlifted, z = (each[draws] for each in self._draws)
        return unlifted[:, None] + linear[:, 1:] * self._curve.heights(x, z)


def fit_shape(points: Points, curve: Curve) -> CurveFit:
    """Find the peak of the posterior of the shape's parameters, and integrate around it."""
    size = len(curve.parameters)

    def log_posterior(w: Array) -> Array:
        z, slopes = curve.stretch(w)
        found = np.sum(np.log(slopes) - (LOG_TWO_PI + z**2) / 2, axis=1)
        return found + points.quick_log_factor(_regressions(points, curve, z)[0])

    if not np.isfinite(curve.heights(points.x, np.zeros((1, size)))).all():
        raise ValueError(f"The curve {curve.name!r} is not finite at every x.")
    scan = np.array(list(product(*curve.scan())))
    heights = log_posterior(scan)
    mode, top, spread = scan[heights.argmax()], float(heights.max()), np.eye(0)
    if size:
        mode, top, spread = _climb(points, curve, log_posterior, mode, top)
    points.require_noise(
        _regressions(points, curve, curve.stretch(mode[None])[0])[0, 0], curve.name
    )
    seeds = scan[heights > top + np.linalg.slogdet(spread).logabsdet + NEGLIGIBLE]
    grid, closer = Grid(scan, heights), None
    if size:
        grid, closer = integrate_around(log_posterior, mode, spread, seeds)
    grid = Grid(curve.stretch(grid.nodes)[0], grid.log_mass)
    formula = f"a + b {curve.formula}".replace("b 2^", "b × 2^")
    return _Shaped(
        curve.name, float(grid.log_integral), formula, curve, size + 2, points, curve, grid, closer
    )


def _regressions(points: Points, curve: Curve, z: Array) -> Array:
    """Four rows: the share left unexplained by each shape, and its signal, length and mean."""
    found, rows = [], max(AT_ONCE // points.n, 1)
    for start in range(0, len(z), rows):
        residuals, *rest = points.regress(curve.heights(points.x, z[start : start + rows]))
        found.append([np.einsum("ij,ij->i", residuals, residuals), *rest])
    return np.hstack(found)


def _climb(
    points: Points, curve: Curve, log_posterior: Callable[[Array], Array], w: Array, top: float
) -> tuple[Array, float, Array]:
    """Gauss and Newton's method: the mode, its height, and the peak's principal axes."""
    size, nudge = len(w), 1e-4
    offsets = nudge * np.vstack([np.zeros(size), np.eye(size), -np.eye(size)])
    for _ in range(200):
        z, (stretch, *_) = curve.stretch(w + offsets)
        residuals = points.regress(curve.heights(points.x, z))[0]
        here, slopes = residuals[0], (residuals[1 : size + 1] - residuals[size + 1 :]) / (2 * nudge)
        precision = (points.n - 2) / max(here @ here, points.least_rss)
        prior = np.diag(np.maximum(stretch, 1) ** 2)
        curvatures, axes = np.linalg.eigh(precision * slopes @ slopes.T + prior)
        spread = axes / np.sqrt(np.maximum(curvatures, 1))
        step = -spread @ spread.T @ (precision * slopes @ here + z[0] * stretch)
        step /= max(np.linalg.norm(step) / 2, 1)
        tried = w + np.array([2, 1, 0.5, 0.2, 0.05, 0.01, 1e-3])[:, None] * step
        heights = log_posterior(tried)
        if heights.max() < top + 0.01:
            break
        w, top = tried[heights.argmax()], heights.max()
    return w, top, spread
