"""Two famous approximations for a polynomial, free of Monte Carlo error."""

import numpy as np

from occam.arrays import Array
from occam.exact.distributions import LOG_TWO_PI
from occam.exact.polynomial import PolynomialFit


def laplace_log_evidence(fit: PolynomialFit) -> float:
    """Laplace's approximation around the joint mode of the coefficients and the log noise.

    Parameters
    ----------
    fit : PolynomialFit
        With more points than coefficients.

    Returns
    -------
    float
        To compare with `fit.log_evidence`.

    References
    ----------
    Kass, R. E. and Raftery, A. E. (1995). Bayes factors. Journal of the American Statistical
    Association 90, 773–795.

    Examples
    --------
    >>> from occam import data, fit_polynomial
    >>> fit = fit_polynomial(*data.parabola(100), 2)
    >>> abs(laplace_log_evidence(fit) - fit.log_evidence) < 0.1
    True
    """
    posterior = fit.posterior
    if posterior.noise_rate is None:
        return fit.log_evidence  # The posterior is then exactly normal.
    if posterior.residual_dof == 0:
        raise ValueError("fit has no more points than coefficients, so its posterior has no mode.")

    def ridge(log_noise: Array) -> Array:
        """The joint log density at the best coefficients for each noise, up to a constant."""
        log_precisions = np.log1p(posterior.signal_sd**2 * np.exp(-2 * log_noise[:, None]))
        return posterior.log_joint(log_noise) + 0.5 * log_precisions.sum(axis=1)

    start = np.linspace(*posterior.log_noise_range(posterior.rss), 200)
    mode, step = start[ridge(start).argmax()], 1e-3
    for _ in range(3):  # Newton's method.
        before, here, after = ridge(mode + step * np.arange(-1, 2))
        curvature = (2 * here - before - after) / step**2
        mode += (after - before) / (2 * step * curvature)
    # The Hessian's determinant is this curvature times the precisions, which cancel the ridge's.
    return float(posterior.log_joint(np.array([mode]))[0] + 0.5 * (LOG_TWO_PI - np.log(curvature)))


def elpd_waic(fit: PolynomialFit) -> float:
    """The in-sample log score, minus the posterior variance of each point's log likelihood.

    Parameters
    ----------
    fit : PolynomialFit
        Its posterior is used exactly, with no draws.

    Returns
    -------
    float
        To compare with `fit.elpd_loo`.

    References
    ----------
    Watanabe, S. (2010). Asymptotic equivalence of Bayes cross validation and widely applicable
    information criterion in singular learning theory. Journal of Machine Learning Research 11,
    3571–3594.

    Vehtari, A., Gelman, A. and Gabry, J. (2017). Practical Bayesian model evaluation using leave-
    one-out cross-validation and WAIC. Statistics and Computing 27, 1413–1432.

    Examples
    --------
    >>> from occam import data, fit_polynomial
    >>> fit = fit_polynomial(*data.parabola(100), 2)
    >>> abs(elpd_waic(fit) - fit.elpd_loo) < 0.1
    True
    """
    posterior, design = fit.posterior, fit.posterior.design
    noise, weights = posterior.variance, posterior.grid.weights
    # Given the noise, each point's residual is normal. Both are in units of the noise.
    fitted = design.fitted(posterior.shrinkage * posterior.signal)
    misfit = (posterior.weights * posterior.y - fitted).T ** 2 / noise
    spread = design.leverages(posterior.shrinkage.T)

    log_density = -0.5 * (LOG_TWO_PI + np.log(noise * (1 + spread)) + misfit / (1 + spread))
    top = log_density.max(axis=1)
    in_sample = top + np.log(np.exp(log_density - top[:, None]) @ weights)
    mean = -0.5 * (np.log(noise) + misfit + spread)
    variance = spread**2 / 2 + misfit * spread + (mean - (mean @ weights)[:, None]) ** 2
    return posterior.log_weights + float((in_sample - variance @ weights).sum())
