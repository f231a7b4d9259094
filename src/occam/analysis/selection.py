"""Which columns help to predict another?"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from occam import colours
from occam.analysis import selection_checks
from occam.analysis.curve_figure import MOST_DOTS
from occam.analysis.report import Report
from occam.analysis.rows import Columns, rows_of_predictors
from occam.analysis.selection_checks import Standing
from occam.arrays import Array
from occam.diagnostics.least_squares import LeastSquares
from occam.exact.predictors import PredictorComparison, compare_predictors
from occam.figures import words
from occam.figures.charts import named_bars, short, spanning
from occam.figures.marks import Axis, Line, Mark, Panel, Points, Rule
from occam.phrases import listed, quoted
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_evidence
from occam.verdict.estimate import Estimate
from occam.verdict.thresholds import OTHER_SCALE

NOT_CAUSE = "This is about prediction, not cause."
LEADERS = 6  # How many predictors the figure shows. The table has them all.
PYMC_CODE = """\
predictors, y = report.result.predictors, report.result.y
X = np.hstack([each.matrix for each in predictors])
X, n = X - X.mean(axis=0), len(y)
root = np.linalg.inv(np.linalg.qr(X, mode="r"))  # Times its transpose, it is the inverse of X'X.

# The model with every predictor, under the same prior. Remove columns of X to get another.
coords = {"term": [term for each in predictors for term in each.terms]}
with pm.Model(coords=coords) as model:
    g = pm.InverseGamma("g", 0.5, report.result.scale**2 / 2)
    sigma = pm.Deterministic("sigma", y.std() * pm.math.exp(pm.Flat("log_sigma")))
    along = pm.Normal("along", 0, sigma / y.std() * g**0.5, dims="term")
    slope = pm.Deterministic("slope", y.std() * n**0.5 * root @ along, dims="term")
    pm.Normal("y", y.mean() + y.std() * pm.Flat("level") + X @ slope, sigma, observed=y)

wanted = ["slope", "sigma"]"""


def predictors(
    table: Columns, y: str, predictors: Sequence[str], *, categories: Collection[str] = ()
) -> Report:
    """Weigh every subset of the predictors of `y`, as `occam.compare_predictors` does.

    A column of text is a set of categories. So is any in `categories`, such as one coded 1, 2, 3.
    The headline counts a predictor in at 90%, or out at 10%, and only if other priors agree.

    Parameters
    ----------
    table : mapping
        Columns by name, such as a `Table`, a dict or a DataFrame.
    y : str
        The column to predict.
    predictors : sequence of str
        Up to 20 columns.
    categories : collection of str
        Those among them whose numbers are only labels.

    Returns
    -------
    Report
        The verdict, the cautions, the numbers and the figure.

    References
    ----------
    Liang, F., Paulo, R., Molina, G., Clyde, M. A. and Berger, J. O. (2008). Mixtures of g priors
    for Bayesian variable selection. Journal of the American Statistical Association 103, 410–423.

    Examples
    --------
    >>> from occam import data
    >>> report = predictors(data.load("attitude"), "rating", ["complaints", "learning"])
    >>> list(report.result.best(1))
    [('complaints',)]
    """
    names = [predictors] if isinstance(predictors, str) else list(predictors)
    categories = [categories] if isinstance(categories, str) else list(categories)
    if unknown := set(categories) - set(names):
        raise ValueError(f"categories must be among the predictors, but “{unknown.pop()}” is not.")
    rows = rows_of_predictors(table, y, names, categories)
    columns = rows.kept
    outcome = columns.pop(y)
    comparison = compare_predictors(columns, outcome)
    fit = LeastSquares(comparison, *comparison.best(1))
    standing, doubts = selection_checks.judge(comparison, fit, rows.numbers, y)
    is_sound = not any(doubt.headline for doubt in doubts)
    labelled = [each.name for each in comparison.predictors if each.categories]
    return Report(
        result=comparison,
        winner=f"{_headline(comparison, standing, y)} {NOT_CAUSE}",
        doubts=[*doubts, *_undecided(comparison, standing, y)],
        remarks=tuple(_remarks(comparison, standing.helpful if is_sound else [], y)),
        summary=comparison.table(),
        panels=_panels(comparison, fit, y),
        rows=rows,
        call=("predictors", {"y": y, "predictors": names, "categories": labelled}),
        pymc_code=PYMC_CODE,
    )


def _headline(comparison: PredictorComparison, standing: Standing, y: str) -> str:
    if not standing.helpful:
        return f"No predictor is of use in a straight-line prediction of “{y}”."
    each = [f"“{n}” ({words.percent(comparison.inclusion[n])})" for n in standing.helpful]
    said = [f"{listed(each)} {'helps' if len(each) == 1 else 'help'} to predict “{y}”."]
    if standing.needless:
        said.append(f"Little or nothing is added by {quoted(standing.needless)}.")
    if standing.open:
        said.append(f"The data cannot decide about {quoted(standing.open)}.")
    return " ".join(said)


def _undecided(comparison: PredictorComparison, standing: Standing, y: str) -> Iterator[Caution]:
    if standing.helpful or not standing.open:
        return
    leader = max(standing.open, key=comparison.inclusion.__getitem__)
    odds = comparison.log_bayes_factor_of_any
    caution = f"The data favour {words.favours(odds, 'some predictor', 'no predictor')}."
    if is_clear_by_evidence([Estimate(odds, 0)]) and len(standing.open) > 1:
        caution += " Predictors that can stand in for each other share their probability."
    chance = words.percent(comparison.inclusion[leader])
    headline = (
        f"The data cannot decide which predictors of “{y}” matter: “{leader}” leads, with "
        f"{chance}. {NOT_CAUSE}"
    )
    yield Caution("undecided", caution, headline)


def _remarks(comparison: PredictorComparison, helpful: list[str], y: str) -> Iterator[str]:
    mean, sd = comparison.coefficients, comparison.coefficient_sd
    for each in comparison.predictors:
        if each.name in helpful and len(each.terms) == 1:
            [term], labels = each.terms, each.categories
            step = (
                f"“{labels[1]}” in place of “{labels[0]}”"
                if labels
                else f"one more unit of “{term}”"
            )
            size = Estimate(mean[term], sd[term]).text()
            yield f"With the others fixed, {step} goes with a change in “{y}” of {size}."
    [(best, chance)] = comparison.best(1).items()
    yield (
        f"The most probable of the {2 ** len(comparison.inclusion):,} models, with "
        f"{words.percent(chance)}, has {quoted(list(best)) if best else 'no predictor'}. "
        "Coefficients are averaged over all models. Rows are taken to be independent."
    )


def _panels(comparison: PredictorComparison, fit: LeastSquares, y: str) -> list[Panel]:
    ranked = dict(sorted(comparison.inclusion.items(), key=lambda item: -item[1])[:LEADERS])
    whose = "" if len(ranked) == len(comparison.inclusion) else ": the leaders"
    outcome = comparison.y
    shown = np.argsort(fit.fitted)[:: len(outcome) // MOST_DOTS + 1]
    shown = np.union1d(shown, [np.abs(fit.residuals).argmax()])
    style: dict[str, Any] = {"opacity": 0.65, "radius": 2.8 if len(shown) < 150 else 1.8}
    style["label"] = "data" if len(shown) == len(outcome) else f"{len(shown)} of the points"
    across, ends = spanning("Fitted value", fit.fitted), np.sort(fit.fitted)[[0, -1]]
    agreement = Line(ends, ends, colour=colours.BLUE, label="a perfect fit")
    return [
        *named_bars(f"Inclusion{whose}", ranked, LEADERS),
        _robustness(comparison, list(ranked)),
        Panel(
            "The most probable model",
            across,
            spanning(y, np.append(outcome, ends)),
            [agreement, Points(fit.fitted[shown], outcome[shown], **style)],
        ),
        Panel(
            "What it leaves unexplained",
            across,
            spanning("Residual", np.append(fit.residuals, -fit.residuals)),
            [Rule(y=0), Points(fit.fitted[shown], fit.residuals[shown], **style)],
        ),
    ]


def _robustness(comparison: PredictorComparison, names: list[str]) -> Panel:
    scales: Array = comparison.scale * OTHER_SCALE ** np.linspace(-1, 1, 7)
    others = [comparison.with_prior(scale=scale).inclusion for scale in scales]
    marks: list[Mark] = [
        Line(scales, [other[name] for other in others], colour=colour, label=short(name, 12))
        for name, colour in zip(names, colours.DEGREE[1:], strict=False)
    ]
    return Panel(
        "Under other priors",
        Axis("Scale of the prior", scales[0], scales[-1], log=True),
        Axis("Inclusion probability", 0, 1.05, ticks={0: "0", 0.5: "0.5", 1: "1"}),
        [Rule(x=comparison.scale, label="used"), *marks],
    )
