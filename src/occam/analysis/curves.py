"""Which polynomial?"""

import numpy as np

from occam.analysis import curve_checks, curve_figure
from occam.analysis.equation import Calendar, Equation
from occam.analysis.report import Progress, Report
from occam.analysis.rows import Columns, complete_rows
from occam.exact import checks
from occam.exact.polynomial import HIGHEST_DEGREE, PolynomialFit, compare_polynomials
from occam.figures import words

PYMC_CODE = """\
x, y = report.rows.kept[settings["x"]], report.rows.kept[settings["y"]]
{dates}# The default priors, which are scaled to the data: one sd for each power of standardised x.
x_mean, x_sd, y_mean = {x_mean!r}, {x_sd!r}, {y_mean!r}
prior_sd = np.array({prior_sd!r})
size = len(prior_sd)
powers = np.vander((x - x_mean) / x_sd, size, increasing=True) * prior_sd
rotation = np.linalg.eigh(powers.T @ powers).eigenvectors  # The same prior, easier to sample.

# Row k holds the k-th standardised power, written in the powers of the report's equation.
standard_x = np.polynomial.Polynomial([report.equation.centre - x_mean, 1]) / x_sd
expansion = np.array([np.pad((standard_x**k).coef, (0, size - k - 1)) for k in range(size)])

with pm.Model() as model:
    z = rotation @ pm.Normal("rotated", 0, 1, shape=size)
    pm.Deterministic("c", (prior_sd * z) @ expansion + y_mean * np.eye(size)[0])
    noise = {noise}
    pm.Normal("y", y_mean + powers @ z, noise, observed=y)

wanted = {wanted!r}  # c holds the equation's coefficients, in the data's units."""


def polynomials(
    table: Columns,
    x: str,
    y: str,
    *,
    yerr: str | None = None,
    highest_degree: int = 5,
    progress: Progress | None = None,
) -> Report:
    """Compare the polynomials from degree 0 upward, with priors scaled to the data.

    A winner is named only if it reaches 90%, passes the checks of its fit, and survives a change
    of prior.

    Parameters
    ----------
    table : mapping
        Columns by name, such as a `Table`, a dict or a DataFrame.
    x, y, yerr : str
        The columns to use. `x` may hold dates. `yerr` holds known standard deviations of y.
    highest_degree : int
        From 1 to 15. Degrees that the distinct values of x cannot tell apart are left out.
    progress : callable, optional
        Called with the fraction done.

    Returns
    -------
    Report
        The verdict, the cautions, the numbers and the figure.

    Examples
    --------
    >>> from occam import data
    >>> x, y = data.parabola(60)
    >>> polynomials({"x": x, "y": y}, "x", "y").result.best.degree
    2
    """
    asked = checks.count("highest_degree", highest_degree, 1, HIGHEST_DEGREE)
    rows = complete_rows(table, x=x, y=y, yerr=yerr, dated=["x"])
    xs, ys, errors = rows.kept[x], rows.kept[y], None if yerr is None else rows.kept[yerr]
    if yerr is not None:
        rows.require(yerr, rows.kept[yerr] > 0, "a positive error bar")
        if rows.units.get(yerr) == "%" != rows.units.get(y):
            raise ValueError(f"“{yerr}” is in % and “{y}” is not. Give error bars in y's units.")
    distinct = len(np.unique(xs))
    if distinct == 1:
        raise ValueError(f"x must vary, but the column “{x}” is {xs[0]} in every row.")
    calendar = Calendar.of(xs) if xs.dtype.kind == "M" else None
    xs, highest = calendar.count(xs) if calendar else xs, min(asked, distinct - 1)

    comparison = compare_polynomials(xs, ys, range(highest + 1), yerr=errors)
    for fit in comparison.fits:
        if progress:
            progress((fit.degree + 1) / (highest + 2))
        _ = fit.elpd_loo  # The slow step, which is computed once and on demand.
    best, doubts = comparison.best, curve_checks.cautions(comparison, rows.numbers)
    remarks = [] if yerr is None else [f"“{yerr}” was taken as the standard deviation of “{y}”."]
    if highest < asked:
        remarks.append(
            f"With {distinct} distinct values of x, no degree above {highest} can be told apart."
        )
    header, body = comparison.table()
    labels = str(calendar).capitalize() if calendar else x, y
    fits = not any(doubt.kind == "misfit" and doubt.headline for doubt in doubts)
    return Report(
        result=comparison,
        winner=f"The most probable curve is the {words.polynomial(best.degree)}, at "
        f"{words.percent(comparison.probabilities[best.degree])} among degrees 0 to {highest}.",
        doubts=doubts,
        equation=Equation.of(best, xs, (x, y), calendar),
        remarks=tuple(remarks),
        summary=(header[:4], [row[:4] for row in body]),
        panels=curve_figure.panels(comparison, xs, ys, errors, labels, fits),
        rows=rows,
        call=("polynomials", {"x": x, "y": y, "yerr": yerr, "highest_degree": asked}),
        pymc_code=_pymc_code(best, calendar is not None),
    )


def _pymc_code(fit: PolynomialFit, is_dated: bool) -> str:
    prior, is_known = fit.prior, fit.yerr is not None
    return PYMC_CODE.format(
        dates="x = report.equation.calendar.count(x)\n" if is_dated else "",
        x_mean=prior.x_origin,
        x_sd=prior.x_unit,
        y_mean=prior.y_origin,
        prior_sd=prior.sd.tolist(),
        noise='report.rows.kept[settings["yerr"]]'
        if is_known
        else f'pm.Exponential("sigma", {prior.noise_rate!r})',
        wanted=["c"] if is_known else ["c", "sigma"],
    )
