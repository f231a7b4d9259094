"""Fit and compare polynomials exactly."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks, criteria, intervals
from occam.exact.basis import Basis
from occam.exact.draws import Draws, draw
from occam.exact.intervals import Interval
from occam.exact.loo import leave_one_out
from occam.exact.posterior import Posterior
from occam.exact.prediction import Prediction
from occam.exact.problem import Problem
from occam.results import Frozen, Result, Summary

HIGHEST_DEGREE = 15


@dataclass(frozen=True, eq=False)
class PolynomialPrior(Frozen):
    """y = y_origin + Σ cₖ ((x − x_origin) / x_unit)ᵏ + noise, with cₖ ~ Normal(0, sd[k]).

    The noise's standard deviation is Exponential(noise_rate), which is None if it is known.
    """

    sd: Array
    noise_rate: float | None
    x_origin: float
    x_unit: float
    y_origin: float


@dataclass(frozen=True, repr=False, eq=False)
class PolynomialFit(Result):
    """One polynomial's exact posterior and scores, in the data's units.

    Attributes
    ----------
    degree : int
        The highest power of x.
    log_evidence : float
        log p(y), with coefficients and noise integrated out.
    max_log_likelihood : float
        Of the least-squares fit. It is infinite if the noise is fitted and the curve can pass
        through every point.
    aic : float
        A loss, which counts the noise when it is fitted. It means nothing, and is minus
        infinity, when the likelihood is unbounded.
    bic : float
        Likewise.
    """

    degree: int
    log_evidence: float
    max_log_likelihood: float
    aic: float
    bic: float
    posterior: Posterior = field(repr=False)

    _shown = ("degree", "log_evidence", "elpd_loo", "max_log_likelihood", "aic", "bic")

    @cached_property
    def _loo(self) -> tuple[Array, Array]:
        return leave_one_out(self.posterior)

    @property
    def elpd_loo_pointwise(self) -> Array:
        """Log density of each point given all the others.

        It is minus infinity for a point whose removal leaves the others exactly on a curve.
        """
        return self._loo[0].copy()

    @property
    def elpd_loo(self) -> float:
        """The leave-one-out score, which is the sum of `elpd_loo_pointwise`."""
        return float(self._loo[0].sum())

    @property
    def loo_mean(self) -> Array:
        """The mean prediction for each point given all the others."""
        return self._loo[1] + self.posterior.problem.y_origin

    @property
    def x(self) -> Array:
        """The data's x, up to rounding."""
        problem = self.posterior.problem
        return problem.x_origin + problem.x_unit * problem.x

    @property
    def y(self) -> Array:
        """The data's y, up to rounding."""
        return self.posterior.problem.y_origin + self.posterior.y

    @property
    def yerr(self) -> Array | None:
        """The error bars, or None if the noise was fitted."""
        return 1 / self.posterior.weights if self.posterior.noise_rate is None else None

    @property
    def prior(self) -> PolynomialPrior:
        """The prior that was used, with any part that was left to the default."""
        problem = self.posterior.problem
        sd = problem.prior_sd * self.posterior.prior_shares
        return PolynomialPrior(
            sd, problem.noise_rate, problem.x_origin, problem.x_unit, problem.y_origin
        )

    def log_evidence_at(self, prior_sd: Array) -> Array:
        """The log evidence under each of these widths of the prior, for a fit to error bars."""
        if self.posterior.noise_rate is not None:
            raise ValueError("This needs a fit with yerr. Otherwise fit again under each prior.")
        return self.posterior.log_evidence_given(np.ones(1), prior_sd)

    @property
    def residual_dof(self) -> int:
        """How many more points there are than coefficients that they can tell apart."""
        return self.posterior.residual_dof

    @property
    def residuals(self) -> Array:
        """y minus the least-squares curve, which ignores the prior."""
        return self.posterior.residuals / self.posterior.weights

    @property
    def leverages(self) -> Array:
        """How far the least-squares curve at each point follows that point, from 0 to 1."""
        return self.posterior.leverages.copy()

    @property
    def coef_mean(self) -> Array:
        """Posterior mean of the coefficients of the raw powers, constant first."""
        return self.coefficients()[0]

    def coefficients(self, centre: float = 0) -> tuple[Array, Array]:
        """Posterior mean and standard deviation of each coefficient of the powers of x − centre."""
        weights, (means, variances) = self.posterior.grid.weights, self._given_the_noise(centre)
        mean = weights @ means
        sd = np.sqrt(weights @ (variances + (means - mean) ** 2))
        mean[0] += self.posterior.problem.y_origin
        return mean, sd

    def intervals(self, centre: float = 0) -> list[Interval]:
        """The same coefficients' medians and 95% intervals."""
        weights, (means, variances) = self.posterior.grid.weights, self._given_the_noise(centre)
        found = []
        for k, (mean, sd) in enumerate(zip(*self.coefficients(centre), strict=True)):
            offsets, widths = (means[:, k] - weights @ means[:, k]) / sd, variances[:, k] / sd**2
            squares = (intervals.OUTWARD[:, None] - offsets) ** 2 / widths
            density = np.exp(-squares / 2) / np.sqrt(widths) @ weights
            found.append(intervals.of_density(float(mean), float(sd), density))
        return found

    def _given_the_noise(self, centre: float) -> tuple[Array, Array]:
        """The coefficients' means and variances, with a row for each level of the noise."""
        posterior, problem = self.posterior, self.posterior.problem
        centre, rank = checks.number("centre", centre), posterior.basis.rank
        directions = problem.in_powers_of_x(posterior.design.right, centre)
        uninformed = ((problem.prior_sd * directions[rank:]) ** 2).sum(axis=0)
        variances = posterior.rotated_sd**2 @ directions[:rank] ** 2 + uninformed
        return posterior.rotated_mean @ directions[:rank], variances

    @property
    def noise_mean(self) -> float | None:
        """Posterior mean of the noise's standard deviation; None if `yerr` was given."""
        if self.posterior.noise_rate is None:
            return None
        return float(self.posterior.grid.weights @ np.exp(self.posterior.grid.nodes))

    @property
    def mean_log_likelihood(self) -> float:
        """The log likelihood averaged over the posterior, which is how well the model fits."""
        return self.posterior.mean_log_likelihood()

    @property
    def kl_divergence(self) -> float:
        """KL(posterior ‖ prior), which is what the model pays for that fit."""
        return self.mean_log_likelihood - self.log_evidence

    def mean_curve(self, x: Array) -> Array:
        """The posterior mean of the curve at each x."""
        posterior, problem = self.posterior, self.posterior.problem
        informed = posterior.curves((x - problem.x_origin) / problem.x_unit)[0]
        return problem.y_origin + informed @ (posterior.grid.weights @ posterior.rotated_mean)

    def predict(self, x: ArrayLike, *, yerr: ArrayLike | None = None) -> Prediction:
        """The distribution of a new observation at each x.

        Parameters
        ----------
        x : array_like
            Where to predict.
        yerr : float or array_like, optional
            The new observations' error bars; 0 gives the curve itself. The default is the
            fitted noise. A fit to known error bars has none, and needs this argument.
        """
        posterior, problem = self.posterior, self.posterior.problem
        x = checks.vector("x", np.atleast_1d(x))
        if yerr is not None:
            errors = checks.one_each("yerr", yerr, len(x))
            if errors.min() < 0:
                raise ValueError(f"yerr cannot be negative, but holds {errors.min():g}.")
            noise_variance = errors[:, None] ** 2
        elif problem.noise_rate is None:
            raise ValueError("Give yerr for the new points (0 for the curve itself).")
        else:
            noise_variance = posterior.variance
        with np.errstate(over="ignore", invalid="ignore"):
            informed, free = posterior.curves((x - problem.x_origin) / problem.x_unit)
            variances = informed**2 @ posterior.rotated_sd.T**2 + noise_variance
            variances += ((problem.prior_sd * free) ** 2).sum(axis=1, keepdims=True)
        if not np.isfinite(variances).all():
            raise ValueError("x is so far from the data that the prediction overflows.")
        means = problem.y_origin + informed @ posterior.rotated_mean.T
        return Prediction(x, means, variances, posterior.grid.weights)

    def draw(self, count: int, *, random_seed: int | np.random.Generator | None = None) -> Draws:
        """Independent draws from the posterior. `count` times the points may be 10⁸ at most."""
        count = checks.count("count", count, least=1, most=10**8 // self.posterior.n)
        return draw(self.posterior, count, np.random.default_rng(random_seed))


@dataclass(frozen=True, repr=False, eq=False)
class PolynomialComparison(Result):
    """Several polynomials fitted to the same data.

    Attributes
    ----------
    fits : tuple of PolynomialFit
        In the order of `degrees`.
    probabilities : ndarray
        Each one's posterior probability, if all were equally likely beforehand.
    """

    fits: tuple[PolynomialFit, ...]
    probabilities: Array

    @property
    def best(self) -> PolynomialFit:
        """The fit with the highest evidence."""
        return self.fits[int(self.probabilities.argmax())]

    def with_prior(self, factor: float) -> PolynomialComparison:
        """The same comparison, with the prior of every coefficient so many times as wide."""
        problem = self.best.posterior.problem
        problem = replace(problem, prior_sd=checks.positive("factor", factor) * problem.prior_sd)
        return _compare(
            tuple(_summarise(Posterior(problem, fit.posterior.basis)) for fit in self.fits)
        )

    def table(self) -> Summary:
        """One row for each degree."""
        return ("degree", "probability", "log_evidence", "elpd_loo", "aic", "bic"), [
            (fit.degree, probability, fit.log_evidence, fit.elpd_loo, fit.aic, fit.bic)
            for fit, probability in zip(self.fits, self.probabilities, strict=True)
        ]


def fit_polynomial(
    x: ArrayLike,
    y: ArrayLike,
    degree: int,
    *,
    prior_sd: float | None = None,
    noise_rate: float | None = None,
    yerr: ArrayLike | None = None,
) -> PolynomialFit:
    """Fit y = c₀ + c₁x + … + normal noise, without sampling.

    Parameters
    ----------
    x, y : array_like
        The data, in any order.
    degree : int
        The highest power of x, from 0 to 15.
    prior_sd : float, optional
        Each coefficient of the raw powers is Normal(0, prior_sd). Left out, each coefficient
        is Normal(0, 2.5) after x and y are standardised, so units and origins do not matter.
        It is narrower where that is over ten times the scatter that the lower powers leave.
        Leave-one-out scores keep the prior of the whole data set.
    noise_rate : float, optional
        The noise's standard deviation is Exponential(noise_rate). The default is 1 / sd(y).
    yerr : float or array_like, optional
        Known standard deviations of y, in place of a fitted noise.

    Returns
    -------
    PolynomialFit
        The posterior, its predictions and its scores.

    Raises
    ------
    ValueError
        For bad input, and if y is exactly a polynomial of this degree with points to spare,
        which makes the evidence infinite.

    References
    ----------
    MacKay, D. J. C. (1992). Bayesian interpolation. Neural Computation 4, 415–447.

    Examples
    --------
    >>> fit = fit_polynomial([0, 1, 2, 3, 4], [0.1, 0.9, 2.2, 2.9, 4.1], 1)
    >>> fit.coef_mean.round(1)
    array([0., 1.])
    """
    degree = checks.count("degree", degree, most=HIGHEST_DEGREE)
    return _fit_each(x, y, [degree], prior_sd, noise_rate, yerr)[0]


def compare_polynomials(
    x: ArrayLike,
    y: ArrayLike,
    degrees: Iterable[int],
    *,
    prior_sd: float | None = None,
    noise_rate: float | None = None,
    yerr: ArrayLike | None = None,
) -> PolynomialComparison:
    """Fit several degrees as `fit_polynomial` does, and weigh them by their evidence.

    Parameters
    ----------
    x, y : array_like
        The data, in any order.
    degrees : iterable of int
        Each from 0 to 15.
    prior_sd, noise_rate, yerr : optional
        As for `fit_polynomial`.

    Returns
    -------
    PolynomialComparison
        The fits, and their probabilities.

    References
    ----------
    MacKay, D. J. C. (1992). Bayesian interpolation. Neural Computation 4, 415–447.

    Examples
    --------
    >>> x, y = [0, 1, 2, 3, 4, 5], [0.1, 0.9, 4.2, 8.9, 16.1, 24.8]
    >>> compare_polynomials(x, y, range(4)).best.degree
    2
    """
    try:
        listed = [checks.count("degrees", degree, most=HIGHEST_DEGREE) for degree in degrees]
    except TypeError:
        raise ValueError(f"degrees must be a list such as [1, 2, 3], not {degrees!r}.") from None
    if not listed or len(set(listed)) < len(listed):
        raise ValueError(f"degrees must list one or more degrees, each once, not {listed}.")
    return _compare(_fit_each(x, y, listed, prior_sd, noise_rate, yerr))


def _compare(fits: tuple[PolynomialFit, ...]) -> PolynomialComparison:
    return PolynomialComparison(
        fits, criteria.model_probabilities([fit.log_evidence for fit in fits])
    )


def _fit_each(
    x: ArrayLike,
    y: ArrayLike,
    degrees: list[int],
    prior_sd: float | None,
    noise_rate: float | None,
    yerr: ArrayLike | None,
) -> tuple[PolynomialFit, ...]:
    problem = Problem.from_arguments(x, y, prior_sd, noise_rate, yerr)
    basis = Basis.build(problem.x, problem.weights, max(degrees))
    if prior_sd is None:
        problem = problem.narrowed(basis)
    return tuple(_summarise(Posterior(problem, basis.up_to(degree))) for degree in degrees)


def _summarise(posterior: Posterior) -> PolynomialFit:
    if posterior.is_noiseless:
        raise ValueError(
            f"y has no noise: a polynomial of degree {posterior.degree} passes through every "
            "point, so its evidence is infinite. If you know the precision of y, give it as yerr."
        )
    best_fit = posterior.max_log_likelihood()
    parameters = posterior.degree + 1 + (posterior.noise_rate is not None)
    return PolynomialFit(
        degree=posterior.degree,
        log_evidence=posterior.log_evidence,
        max_log_likelihood=best_fit,
        aic=criteria.aic(best_fit, parameters),
        bic=criteria.bic(best_fit, parameters, posterior.n),
        posterior=posterior,
    )
