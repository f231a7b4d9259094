"""Which predictors matter? Every subset's Bayes factor, under the Zellner–Siow prior."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks, intervals
from occam.exact.distributions import log_sigmoid, student_density
from occam.exact.g_prior import over_g
from occam.exact.intervals import Interval
from occam.exact.quadrature import Grid, log_sum_exp
from occam.exact.regression import Predictor, Regression
from occam.results import Result, Summary, read_only

DEFAULT_SCALE = 2**0.5 / 4
MODEL_PRIORS = "beta-binomial", "uniform"
CHEBYSHEV_NODES = 20, 48, 128, 384  # Tried in turn, until the last coefficients are negligible.
INTERPOLATION_ERROR = 1e-9


@dataclass(frozen=True, repr=False, eq=False)
class PredictorComparison(Result):
    """All subsets of some predictors. It displays as a table with a row for each coefficient."""

    regression: Regression
    scale: float
    model_prior: str
    always: tuple[str, ...] = ()

    @property
    def y(self) -> Array:
        """The outcome."""
        return read_only(self.regression.y)

    @property
    def predictors(self) -> tuple[Predictor, ...]:
        """Each has a `name`, `values`, any `categories`, and a `matrix` of its `terms`."""
        return tuple(self.regression.given)

    @cached_property
    def inclusion(self) -> dict[str, float]:
        """Each predictor's probability: the total of the models that have it."""
        halves = (self._halves(self._probabilities, name) for name in self.regression.names)
        shares = (float(kept.sum() / (kept.sum() + left.sum())) for left, kept in halves)
        return read_only(dict(zip(self.regression.names, shares, strict=True)))

    @cached_property
    def log_inclusion_factor(self) -> dict[str, float]:
        """Log Bayes factor of the models with each predictor over those without it.

        A predictor that always stays has none.
        """

        def log_odds(log_mass: Array, name: str) -> float:
            left, kept = self._halves(log_mass, name)
            return float(log_sum_exp(kept.ravel()) - log_sum_exp(left.ravel()))

        names = (name for name in self.regression.names if name not in self.always)
        return read_only(
            {n: log_odds(self._log_joint, n) - log_odds(self._log_prior, n) for n in names}
        )

    @property
    def coefficients(self) -> dict[str, float]:
        """Each slope in the data's units, averaged over all models: 0 in those that lack it.

        Categories have one for each but the first, named as in "feed: soy − casein".
        """
        return self._by_term(self._moments[0])

    @property
    def coefficient_sd(self) -> dict[str, float]:
        """The standard deviation of each, which includes the doubt about the model."""
        return self._by_term(np.sqrt(self._moments[1]))

    @property
    def log_bayes_factor_of_any(self) -> float:
        """Log Bayes factor of "some predictor matters" over the intercept and any that stay."""
        least = self._number(self.always)
        joint, prior = (np.delete(each, least) for each in (self._log_joint, self._log_prior))
        return float(log_sum_exp(joint) - log_sum_exp(prior) - self._log_factors[least])

    @property
    def model_count(self) -> int:
        """How many models are allowed."""
        return int(np.isfinite(self._log_prior).sum())

    def log_bayes_factor(self, names: Iterable[str] | str) -> float:
        """Of the model with just these predictors, over the one with the intercept alone."""
        return float(self._log_factors[self._number(names)])

    def probability(self, names: Iterable[str] | str) -> float:
        """The posterior probability of the model with just these predictors."""
        return float(self._probabilities[self._number(names)])

    def r_squared(self, names: Iterable[str] | str) -> float:
        """The share of y's variance that least squares explains with these predictors."""
        return max(1 - float(self.regression.subsets.rss[self._number(names)]), 0.0)

    def best(self, count: int = 5) -> dict[tuple[str, ...], float]:
        """The most probable models, each as its predictors' names, with their probabilities."""
        count = min(checks.count("count", count, least=1), self.model_count)
        top = np.argpartition(-self._log_joint, count - 1)[:count]
        return {
            tuple(name for name in self.regression.names if model & self._number([name])): float(
                self._probabilities[model]
            )
            for model in top[np.argsort(-self._log_joint[top], kind="stable")]
        }

    def intervals(self) -> dict[str, Interval]:
        """Each slope's median and 95% interval, in the full model under flat priors."""
        triangle = self.regression.triangle
        inverse, dof = np.linalg.inv(triangle[:-1, :-1]), self.regression.n - len(triangle)
        sizes = np.linalg.norm(inverse, axis=1) * abs(triangle[-1, -1]) / math.sqrt(dof)
        slopes, errors = self._by_term(inverse @ triangle[:-1, -1]), self._by_term(sizes)
        density = student_density(intervals.OUTWARD, dof)
        return {term: intervals.of_density(slopes[term], errors[term], density) for term in slopes}

    def with_prior(
        self, *, scale: float | None = None, model_prior: str | None = None
    ) -> PredictorComparison:
        """The same comparison under another prior, without fitting the subsets again."""
        scale, model_prior = self.scale if scale is None else scale, model_prior or self.model_prior
        return PredictorComparison(
            self.regression, *_checked_prior(scale, model_prior), self.always
        )

    def refit(
        self, rows: Callable[[Array], Array], extra: Iterable[Predictor] = ()
    ) -> PredictorComparison:
        """The same comparison after `rows` has changed every column, as `lambda v: v[5:]` does.

        A predictor that is then constant is left out. `extra` are more predictors to try.
        """
        regression = self.regression
        if extra := list(extra):
            regression = Regression([*regression.given, *extra], regression.y)
        regression = regression.transformed(rows)
        always = tuple(name for name in self.always if name in regression.names)
        return PredictorComparison(regression, self.scale, self.model_prior, always)

    def table(self) -> Summary:
        """The header and the rows of the summary."""
        mean, sd = self.coefficients, self.coefficient_sd
        return ("predictor", "inclusion", "coefficient", "sd"), [
            (term, self.inclusion[each.name], mean[term], sd[term])
            for each in self.regression.given
            for term in each.terms
        ]

    def _number(self, names: Iterable[str] | str) -> int:
        order = [each.name for each in self.regression.predictors]
        chosen = {names} if isinstance(names, str) else set(names)
        if unknown := chosen - set(order):
            raise ValueError(f"names must be among {self.regression.names}, not {unknown.pop()!r}.")
        return sum(1 << order.index(name) for name in chosen)

    def _halves(self, values: Array, name: str) -> tuple[Array, Array]:
        """The values of the models without a predictor, and of those with it."""
        paired = values.reshape(-1, 2, self._number([name]))
        return paired[:, 0], paired[:, 1]

    def _by_term(self, values: Array) -> dict[str, float]:
        *lengths, y_length = self.regression.lengths
        terms = [term for each in self.regression.predictors for term in each.terms]
        found = dict(zip(terms, (values * y_length / np.array(lengths)).tolist(), strict=True))
        return {term: found[term] for each in self.regression.given for term in each.terms}

    @cached_property
    def _log_prior(self) -> Array:
        sizes, log_prior = self.regression.subsets.predictors, np.zeros(len(self._ratios))
        for name in self.always:
            self._halves(log_prior, name)[0][:] = -np.inf
        for each in self.regression.given:
            if each.parts:
                models, needed = np.arange(len(sizes)), self._number(each.parts)
                has_it = models & self._number([each.name]) > 0
                log_prior[has_it & (models & needed != needed)] = -np.inf
        if self.model_prior == "uniform":
            return log_prior
        return log_prior - np.log(np.maximum(np.bincount(sizes, log_prior == 0), 1))[sizes]

    @cached_property
    def _log_joint(self) -> Array:
        return self._log_factors + self._log_prior

    @cached_property
    def _probabilities(self) -> Array:
        return np.exp(self._log_joint - log_sum_exp(self._log_joint))

    @cached_property
    def _ratios(self) -> Array:
        """R² / (1 − R²)."""
        return np.maximum(1 / self.regression.subsets.rss - 1, 0)

    @cached_property
    def _log_factors(self) -> Array:
        half_dof = (self.regression.n - 1) / 2
        # Less the gain in fit, which grows with n, what remains is small and smooth.
        rest = self._for_each_model(lambda grid, r: grid.log_integral - half_dof * np.log1p(r))
        return np.append(0, (rest + half_dof * np.log1p(self._ratios))[1:])

    @cached_property
    def _moments(self) -> tuple[Array, Array]:
        n, rss = self.regression.n, self.regression.subsets.rss

        def mean_power(power: int) -> Array:
            """E[(1 − shrinkage)^power], which keeps its digits when the shrinkage is nearly 1."""

            def log_mean(grid: Grid, _: Array) -> Array:
                log_lost = log_sigmoid(-grid.nodes - math.log(n) - 2 * math.log(self.scale))
                return log_sum_exp(grid.log_mass + power * log_lost) - grid.log_integral

            return np.exp(self._for_each_model(log_mean, error=1e-6))

        lost, lost_squared = mean_power(1), mean_power(2)
        # E[shrinkage × σ²], where E[σ² | g] = (1 − shrinkage × R²) / (n − 3).
        noise = np.maximum(rss * (1 - lost) + (1 - rss) * (lost - lost_squared), 0) / (n - 3)
        variance = np.maximum(lost_squared - lost**2, 0)
        return self.regression.subsets.average(self._probabilities, 1 - lost, variance, noise)

    def _for_each_model(
        self, quantity: Callable[[Grid, Array], Array], error: float = INTERPOLATION_ERROR
    ) -> Array:
        """Among models of one size, a quantity depends smoothly on R² alone, so interpolate it."""
        n, columns = self.regression.n, self.regression.subsets.columns
        knee = min(self.scale**2 + 1 / n, 1)  # Ratios far below this are all alike to the prior.
        places, found = np.log1p(self._ratios / knee), np.zeros(len(columns))
        for size in np.flatnonzero(np.bincount(columns))[1:].tolist():

            def exactly(place: Array, size: int = size) -> Array:
                ratios = knee * np.expm1(place)
                grid = over_g(ratios[:, None], np.array([n]), n - 1, self.scale, repeats=size)
                return quantity(grid, ratios)

            chosen = columns == size
            rounding = 1e-14 * n * (1 + places[chosen].max())
            found[chosen] = _interpolated(exactly, places[chosen], error + rounding)
        return found


def compare_predictors(
    predictors: Mapping[str, ArrayLike],
    y: ArrayLike,
    *,
    scale: float = DEFAULT_SCALE,
    model_prior: str = "beta-binomial",
    interactions: Iterable[tuple[str, str]] = (),
    always: Iterable[str] = (),
) -> PredictorComparison:
    """Compare the linear regressions of y on every subset of the predictors, exactly.

    The slopes have the Zellner–Siow prior (Liang, Paulo, Molina, Clyde and Berger, 2008; Rouder
    and Morey, 2012). The answer says what helps to predict y, and not what causes it.

    Parameters
    ----------
    predictors : mapping or DataFrame
        Up to 20 named columns. One of text or categories enters and leaves as a whole.
    y : array_like
        The outcome.
    scale : float
        Scale of the Cauchy prior on slopes, in noise sds for each sd of the predictor.
    model_prior : {"beta-binomial", "uniform"}
        Whether each number of predictors is equally likely beforehand, or each model. Only the
        models that the next two arguments allow are counted.
    interactions : list of pairs of str
        Pairs of predictors whose effects may depend on each other. ("a", "b") is named "a:b", and
        is in a model only with both of its parts. Each counts toward the limit of 20.
    always : list of str
        Predictors that are in every model, such as a column of subjects.

    Returns
    -------
    PredictorComparison
        Each subset's probability, and each predictor's.

    Raises
    ------
    ValueError
        If a predictor is constant or repeats others, or there are too few rows.

    References
    ----------
    Liang, F., Paulo, R., Molina, G., Clyde, M. A. and Berger, J. O. (2008). Mixtures of g priors
    for Bayesian variable selection. Journal of the American Statistical Association 103, 410–423.

    Scott, J. G. and Berger, J. O. (2010). Bayes and empirical-Bayes multiplicity adjustment in the
    variable-selection problem. Annals of Statistics 38, 2587–2619.

    Examples
    --------
    >>> from occam import data
    >>> days = data.load("stackloss")
    >>> loss = days.pop("loss")
    >>> list(compare_predictors(days, loss).best(1))
    [('air_flow', 'water_temperature')]
    """
    prior = _checked_prior(scale, model_prior)
    staying = [always] if isinstance(always, str) else list(always)
    regression = Regression.of(predictors, y, interactions, staying)
    parts = {each.name: each.parts for each in regression.given}
    if unknown := [name for name in staying if name not in parts]:
        raise ValueError(f"always must be among {regression.names}, not {unknown[0]!r}.")
    staying += [part for name in staying for part in parts[name]]
    if len(set(staying)) == len(parts):
        raise ValueError("Every predictor always stays, so there is nothing to compare.")
    return PredictorComparison(regression, *prior, tuple(dict.fromkeys(staying)))


def _checked_prior(scale: float, model_prior: str) -> tuple[float, str]:
    if not isinstance(model_prior, str) or model_prior not in MODEL_PRIORS:
        raise ValueError(f"model_prior must be one of {list(MODEL_PRIORS)}, not {model_prior!r}.")
    return checked_scale(scale), model_prior


def checked_scale(scale: float) -> float:
    """The scale of a Zellner–Siow prior."""
    if not 1e-6 <= (scale := checks.positive("scale", scale)) <= 1e6:
        raise ValueError(f"scale must be from 1e-6 to 1e6, not {scale:g}.")
    return scale


def _interpolated(function: Callable[[Array], Array], at: Array, error: float) -> Array:
    """A smooth function at many places, from its values at a few."""
    low, span = at.min(), max(np.ptp(at), 1e-3)
    for nodes in CHEBYSHEV_NODES:
        if len(at) <= nodes:
            return function(at)
        u = chebyshev.chebpts1(nodes)
        series = chebyshev.chebvander(u, nodes - 1).T @ function(low + span * (u + 1) / 2)
        series *= np.append(1, np.full(nodes - 1, 2)) / nodes
        if np.abs(series[-3:]).max() < error:
            return np.asarray(chebyshev.chebval(2 * (at - low) / span - 1, series), dtype=float)
    raise ArithmeticError("The Bayes factors did not converge: the inputs are too extreme.")
