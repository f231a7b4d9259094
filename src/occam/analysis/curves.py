"""Which curve?"""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from occam import colours
from occam.analysis import curve_figure, curve_treatments, relation, treatments
from occam.analysis.degrees import polynomials as polynomials  # Courses import it from here.
from occam.analysis.relation import SHAPE, Scatter, Scores, findings_of
from occam.analysis.report import Report
from occam.analysis.rows import Columns
from occam.exact.curve_fit import CurveFit
from occam.exact.curves import CurveComparison, compare_curves
from occam.exact.intervals import Interval
from occam.exact.predictors import DEFAULT_SCALE
from occam.exact.shapes import NAMED, Curve
from occam.figures import words
from occam.figures.charts import named_bars
from occam.figures.marks import Band, Line
from occam.phrases import listed
from occam.verdict.estimate import interval_text
from occam.verdict.survival import Findings, Survey
from occam.verdict.thresholds import PLAUSIBLE, WIDER_SHAPES

type Curves = Sequence[str | Curve]

SPOKEN = {"half_life": "half-life", "doubling_time": "doubling time", "hill": "Hill coefficient"}
PYMC_CODE = """\
best = report.result.best
x, y, sd = best.data

# The most probable curve, with its shape's priors. a and b are in the data's units.
with pm.Model() as model:
{body}
    sigma = pm.Deterministic("sigma", y.std() * pm.math.exp(pm.Flat("log_sigma")))
    pm.Normal("y", mean, sigma * sd, observed=y)

wanted = {wanted!r}"""
_SHAPE_CODE = """\
{priors}
    f = {function}
    level = y.mean() + y.std() * pm.Flat("level")
    b = pm.Deterministic("b", y.std() / f.std() * pm.Cauchy("height", 0, 2.5))
    mean = pm.Deterministic("a", level - b * f.mean()) + b * f"""
_POLYNOMIAL_CODE = """\
    powers = np.vander((x - x.mean()) / x.std(), {size}, increasing=True)
    mean = y.mean() + y.std() * powers @ pm.Flat("c", shape={size})  # Of standardised x and y."""
_FUNCTIONS = {
    "half_life": "2 ** ((x.min() - x) / half_life)",
    "doubling_time": "2 ** ((x - x.max()) / doubling_time)",
    "Km": "x / (Km + x)",
    "EC50": "1 / (1 + (EC50 / np.maximum(x, 1e-9 * x[x > 0].min())) ** hill)",
    "exponent": "np.maximum(x / x.max(), 1e-300) ** exponent",
}


def curves(
    table: Columns,
    x: str,
    y: str | Sequence[str],
    *,
    curves: Iterable[str | Curve] = NAMED,
    yerr: str | None = None,
    sd: str | None = None,
    n: str | None = None,
    ordered: bool = True,
) -> Report:
    """Compare curves that have names, as `occam.compare_curves` does, and say what survives.

    Each curve that is still plausible gets its half-life, Km, EC50 or exponent, with an interval.

    Parameters
    ----------
    table : mapping
        Columns by name, such as a `Table`, a dict or a DataFrame.
    x, y, yerr, sd, n, ordered
        As for `polynomials`. Only the ratios of the error bars count.
    curves : iterable
        As for `occam.compare_curves`.

    Returns
    -------
    Report
        The verdict, the cautions, the numbers and the figure.

    Examples
    --------
    >>> from occam import data
    >>> curves(data.load("wtloss"), "days", "weight").clear
    ('“weight” falls with “days”.', 'The relation bends.')
    """
    chosen = [curves] if isinstance(curves, str | Curve) else list(curves)
    rows, points, remarks = relation.scatter_of(table, x, y, yerr, sd, n)
    comparison = _fit(chosen, points)
    best, scores = comparison.best, _scores(comparison, points)
    found = Survey(findings_of(points, scores))
    far = curve_treatments.treat(found, points, scores, partial(_compare, chosen), ordered)
    if any(each.is_clear for each in found.findings.values()):
        _other_priors(found, comparison, points)
    among = f"among {words.spelled(len(comparison.fits))} curves"
    chances = comparison.probabilities
    decided, clear, unclear, cautions = relation.headline(found, points, scores, chances, among)

    leaders = sorted(comparison.fits.values(), key=lambda fit: -fit.log_evidence)
    leaders = [best] if decided else [fit for fit in leaders if chances[fit.name] >= PLAUSIBLE]
    if decided:
        details = [_equation(best, points)]
    else:
        details = [_if_it_is(fit, chances[fit.name]) for fit in leaders if fit.shape and clear]
    remarks += [
        f"The {words.curve(n)} is left out: {why}." for n, why in comparison.left_out.items()
    ]
    if yerr is not None:
        remarks.append(f"“{yerr}” weights the rows, and the size of the noise is fitted.")
    grid = np.linspace(points.x.min(), points.x.max(), 121)
    marks = [
        Band(grid, *best.band(grid)[1:], colour=colours.BLUE),
        *(
            Line(grid, fit(grid), dashed=fit is not best, colour=colour, label=fit.name)
            for fit, colour in zip(leaders[:3] or [best], colours.DEGREE[1:], strict=False)
        ),
    ]
    residuals, is_summary = points.y - best(points.x), sd is not None
    settings = {"x": x, "y": y, "curves": chosen, "yerr": yerr, "sd": sd, "n": n}
    return Report(
        result=comparison,
        decided=decided,
        clear=clear,
        open=unclear,
        details=details,
        doubts=cautions,
        far_rows=np.unique(points.numbers[far]).tolist(),
        remarks=remarks,
        summary=comparison.table(),
        estimator=partial(_estimates, leaders or [best], decided),
        model=_model(comparison, points),
        panels=[
            *curve_figure.fit_panels(points, marks, residuals, colours.BLUE, far, is_summary),
            *named_bars("By the evidence", chances, max(len(chances), 4)),
        ],
        rows=rows,
        call=("curves", settings | {"ordered": ordered}),
        pymc_code=_pymc_code(best),
    )


def _fit(curves: Sequence[str | int | Curve], points: Scatter, width: float = 1) -> CurveComparison:
    noise = {"autocorrelation": points.rho, "width": width}
    return compare_curves(points.x, points.y, curves, yerr=points.errors, **noise)


def _scores(comparison: CurveComparison, points: Scatter, scale: float | None = None) -> Scores:
    """A constant and a line are the measure of any other curve, whether or not they were listed."""
    fits = comparison.fits | ({} if "line" in comparison.fits else _fit(["line"], points).fits)
    found = {
        n: fit.log_evidence_at(scale) if scale else fit.log_evidence for n, fit in fits.items()
    }
    return Scores({"constant": 0.0} | found, comparison.best, comparison.best.size)


def _compare(curves: Curves, points: Scatter) -> Scores:
    return _scores(_fit(curves, points), points)


def _other_priors(found: Survey, comparison: CurveComparison, points: Scatter) -> None:
    treatments.other_priors(
        found, lambda times: findings_of(points, _scores(comparison, points, times * DEFAULT_SCALE))
    )
    least = comparison.best.log_evidence - 30  # A curve further behind cannot catch up.
    rivals = [fit.curve for fit in comparison.fits.values() if fit.log_evidence > least]

    def wider() -> Findings:
        return {
            SHAPE: findings_of(points, _scores(_fit(rivals, points, WIDER_SHAPES), points))[SHAPE]
        }

    found.treat("with wider priors on the shapes", "the prior", wider, kind="prior")


def _values(parameters: dict[str, Interval]) -> str:
    each = [f"{SPOKEN.get(n, n)} = {interval_text(*v)}" for n, v in parameters.items()]
    return listed([each[0].replace("(", "(95% interval ", 1), *each[1:]])


def _if_it_is(fit: CurveFit, chance: float) -> str:
    return f"If it is the {words.curve(fit.name)} ({words.percent(chance)}), {_values(fit.shape)}."


def _equation(fit: CurveFit, points: Scatter) -> str:
    (x, y), unit = points.names, f" in {points.calendar}" if points.calendar else ""
    letters = f"Here y is “{y}”, and x is “{x}”{unit}."
    return f"It is y = {fit.formula}, with {_values(fit.parameters)}. {letters}"


def _estimates(fits: list[CurveFit], decided: bool) -> dict[str, Interval]:
    return {
        name if decided else f"{fit.name}: {name}": interval
        for fit in fits
        for name, interval in fit.parameters.items()
    }


def _model(comparison: CurveComparison, points: Scatter) -> str:
    (x, y), priors = points.names, []
    for fit in comparison.fits.values():
        form = fit.form or Curve("", np.zeros_like)
        each = [f"{n} normal, mean {m:.3g} and sd {s:.3g}" for n, (m, s) in form.normal.items()]
        each += [
            f"{SPOKEN.get(n, n)} log-normal, median {m:.3g} and log sd {s:.3g}"
            for n, (m, s) in form.log_normal.items()
        ]
        each += ["decay and growth equally likely"] * (fit.curve == "exponential")
        priors.append("; ".join([f"{fit.name} (y = {fit.formula}", *each]) + ")")
    return (
        f"Curves for “{y}” against “{x}” were compared by their marginal likelihoods, with equal "
        f"prior probabilities: {listed(priors)}. The noise was normal, with flat priors on the "
        "mean level and on the log of its standard deviation. The coefficients had a Zellner–Siow "
        f"prior of scale {DEFAULT_SCALE:.3f} (Liang et al. 2008). The integrals were by quadrature."
    )


def _pymc_code(fit: CurveFit) -> str:
    if fit.form is None:
        return PYMC_CODE.format(body=_POLYNOMIAL_CODE.format(size=fit.size), wanted=["c", "sigma"])
    priors = [f'    {n} = pm.Normal("{n}", {m!r}, {s!r})' for n, (m, s) in fit.form.normal.items()]
    priors += [
        f'    {n} = pm.LogNormal("{n}", np.log({m!r}), {s!r}, initval={fit.shape[n].estimate!r})'
        for n, (m, s) in fit.form.log_normal.items()
    ]
    names = fit.form.parameters
    own = f"best.form.function(x, {', '.join(f'{n}={n}' for n in names)})"
    function = own if isinstance(fit.curve, Curve) else _FUNCTIONS[names[0]]
    body = _SHAPE_CODE.format(priors="\n".join(priors), function=function)
    return PYMC_CODE.format(body=body, wanted=[*names, "a", "b", "sigma"])
