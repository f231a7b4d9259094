"""Which polynomial?"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from occam import colours
from occam.analysis import curve_figure, curve_treatments, relation, treatments
from occam.analysis.equation import Equation
from occam.analysis.relation import SHAPE, Scatter, Scores, findings_of
from occam.analysis.report import Progress, Report
from occam.analysis.rows import Columns
from occam.arrays import Array
from occam.exact import checks
from occam.exact.curves import compare_curves
from occam.exact.intervals import Interval
from occam.exact.polynomial import (
    HIGHEST_DEGREE,
    PolynomialComparison,
    PolynomialFit,
    compare_polynomials,
)
from occam.figures import words
from occam.figures.charts import curve_and_band
from occam.phrases import listed
from occam.verdict.survival import Findings, Survey

PYMC_CODE = """\
x, y = report.result.best.x, report.result.best.y
# The default priors, which are scaled to the data: one sd for each power of standardised x.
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
    y: str | Sequence[str],
    *,
    yerr: str | None = None,
    sd: str | None = None,
    n: str | None = None,
    highest_degree: int = 5,
    ordered: bool = True,
    progress: Progress | None = None,
) -> Report:
    """Compare the polynomials from degree 0 upward, with priors scaled to the data.

    A winner is named only if it reaches 90%, and survives other priors and whatever other
    treatment the residuals call for.

    Parameters
    ----------
    table : mapping
        Columns by name, such as a `Table`, a dict or a DataFrame.
    x, y, yerr : str
        The columns to use. `x` may hold dates, and `y` may list replicates that stand side by
        side. `yerr` holds known standard deviations of y.
    sd, n : str, optional
        If each y is a mean, the standard deviation and the number of its replicates.
    highest_degree : int
        From 1 to 15. Degrees that the distinct values of x cannot tell apart are left out.
    ordered : bool
        False if the order of the rows means nothing, so that neighbours need not be checked.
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
    rows, points, remarks = relation.scatter_of(table, x, y, yerr, sd, n)
    distinct = len(np.unique(points.x))
    highest = min(asked, distinct - 1)
    comparison = compare_polynomials(points.x, points.y, range(highest + 1), yerr=points.errors)
    for fit in comparison.fits:
        if progress:
            progress((fit.degree + 1) / (highest + 3))
        _ = fit.elpd_loo  # The slow step, which is computed once and on demand.

    best, scores = comparison.best, _scores(comparison)
    found = Survey(findings_of(points, scores))
    far = curve_treatments.treat(found, points, scores, partial(_compare, highest), ordered)
    treatments.other_priors(found, partial(_with_prior, comparison, points))
    if best.degree == highest:
        more = min(highest + 4, HIGHEST_DEGREE)
        name, hinge = f"with degrees up to {more}", "where the list of degrees ends"
        found.treat(
            name, hinge, lambda: {SHAPE: findings_of(points, _compare(more, points))[SHAPE]}
        )
    curve_treatments.by_loo(found, comparison)
    chances = dict(zip(scores.log_evidence, comparison.probabilities.tolist(), strict=True))
    among = f"among degrees 0 to {highest}"
    decided, clear, unclear, cautions = relation.headline(found, points, scores, chances, among)

    if yerr is not None:
        remarks.append(f"“{yerr}” was taken as the standard deviation of “{points.names[1]}”.")
    if highest < asked:
        remarks.append(
            f"With {distinct} distinct values of x, no degree above {highest} can be told apart."
        )
    header, body = comparison.table()
    equation, colour = (
        Equation.of(best, points.x, points.names, points.calendar),
        colours.of_degree(best.degree),
    )
    grid = np.linspace(points.x.min(), points.x.max(), 121)
    prediction = best.predict(grid, yerr=None if yerr is None else 0)
    curve = curve_and_band(prediction, colour, words.polynomial(best.degree))
    settings = {"x": x, "y": y, "yerr": yerr, "sd": sd, "n": n, "highest_degree": asked}
    return Report(
        result=comparison,
        decided=decided,
        clear=clear,
        open=unclear,
        details=[f"It is {equation.in_words()}"] if decided else [],
        doubts=cautions,
        far_rows=np.unique(points.numbers[far]).tolist(),
        equation=equation,
        remarks=remarks,
        summary=(header[:4], [row[:4] for row in body]),
        estimator=partial(_estimates, best, equation, decided, points),
        model=_model(comparison, points),
        panels=[
            *curve_figure.fit_panels(points, curve, best.residuals, colour, far, sd is not None),
            *curve_figure.degree_panels(comparison),
        ],
        rows=rows,
        call=("polynomials", settings | {"ordered": ordered}),
        pymc_code=_pymc_code(best),
    )


def _scores(comparison: PolynomialComparison) -> Scores:
    best = comparison.best
    log_evidence = {words.polynomial(fit.degree): fit.log_evidence for fit in comparison.fits}
    return Scores(log_evidence, best.mean_curve, best.degree + 1)


def _compare(highest: int, points: Scatter) -> Scores:
    distinct = len(np.unique(points.x))
    degrees = range(max(min(highest, distinct - 1, len(points.x) - 2), 1) + 1)
    if distinct < 2:
        raise ValueError("x does not vary.")
    if not points.rho:
        return _scores(compare_polynomials(points.x, points.y, degrees, yerr=points.errors))
    fits = compare_curves(
        points.x, points.y, degrees, yerr=points.errors, autocorrelation=points.rho
    )
    names = map(words.polynomial, degrees)
    return Scores(dict(zip(names, fits.log_evidence.values(), strict=True)), fits.best, 0)


def _with_prior(comparison: PolynomialComparison, points: Scatter, factor: float) -> Findings:
    other = comparison.with_prior(factor)
    # A narrower prior that explains the data worse is too narrow to reach them.
    is_refuted = factor < 1 and other.best.log_evidence < comparison.best.log_evidence
    return {} if is_refuted else findings_of(points, _scores(other))


def _estimates(
    best: PolynomialFit, equation: Equation, decided: bool, points: Scatter
) -> dict[str, Interval]:
    """The winner's coefficients, or else just the slope of a line."""
    if decided:
        terms = [row[0] for row in equation.table()[1]]
        return dict(zip(map(str, terms), best.intervals(equation.centre), strict=True))
    line = compare_polynomials(points.x, points.y, [1], yerr=points.errors).best
    return {"slope of a line": line.intervals()[1]}


def _model(comparison: PolynomialComparison, points: Scatter) -> str:
    (x, y), prior = points.names, comparison.fits[-1].prior
    noise = (
        "the given error bars as its standard deviations"
        if prior.noise_rate is None
        else f"an exponential prior of mean {1 / prior.noise_rate:.3g} on its standard deviation"
    )
    widths: Array = prior.sd
    return (
        f"Polynomials of degree 0 to {len(comparison.fits) - 1} for “{y}” against “{x}” were "
        "compared by their marginal likelihoods, with equal prior probabilities, and by exact "
        f"leave-one-out cross-validation. The noise was normal, with {noise}. With y centred and x "
        "standardised, the coefficients had normal priors of mean 0, scaled to the data, with "
        f"standard deviations {listed(f'{each:.3g}' for each in widths)}."
    )


def _pymc_code(fit: PolynomialFit) -> str:
    prior, is_known = fit.prior, fit.yerr is not None
    return PYMC_CODE.format(
        x_mean=prior.x_origin,
        x_sd=prior.x_unit,
        y_mean=prior.y_origin,
        prior_sd=prior.sd.tolist(),
        noise="report.result.best.yerr"
        if is_known
        else f'pm.Exponential("sigma", {prior.noise_rate!r})',
        wanted=["c"] if is_known else ["c", "sigma"],
    )
