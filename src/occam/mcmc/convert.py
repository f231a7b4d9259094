"""Exact draws in the form that ArviZ expects."""

from typing import Any

import arviz as az

from occam.exact.polynomial import PolynomialFit


def as_datatree(fit: PolynomialFit, draws: int = 4000, *, random_seed: int | None = None) -> Any:
    """What sampling this polynomial would give: `c`, `sigma` and the log likelihood of `y`.

    Parameters
    ----------
    fit : PolynomialFit
        The exact posterior.
    draws : int
        How many independent draws to take, as one chain.
    random_seed : int, optional
        For the draws.

    Returns
    -------
    DataTree
        For ArviZ's functions.

    Examples
    --------
    >>> from occam import data, fit_polynomial
    >>> fit = fit_polynomial(*data.parabola(100), 2)
    >>> as_datatree(fit, 500).posterior["c"].shape
    (1, 500, 3)
    """
    sample = fit.draw(draws, random_seed=random_seed)
    groups = {
        "posterior": {"c": sample.coefficients[None], "sigma": sample.noise[None]},
        "log_likelihood": {"y": sample.log_likelihood[None]},
        "observed_data": {"y": fit.y},
    }
    return az.from_dict(groups, dims={"c": ["power"], "y": ["point"]})
