"""Which columns help to predict another?"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from occam import colours
from occam.analysis import selection_treatments, treatments
from occam.analysis.curve_figure import MOST_DOTS, rings
from occam.analysis.report import INDEPENDENT, Report
from occam.analysis.rows import Columns, holds_labels, rows_of_predictors
from occam.arrays import Array, Mask
from occam.diagnostics.least_squares import LeastSquares
from occam.exact.predictors import PredictorComparison, compare_predictors
from occam.figures import words
from occam.figures.charts import named_bars, short, spanning
from occam.figures.marks import Axis, Line, Mark, Panel, Points, Rule
from occam.phrases import listed, quoted
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.estimate import Estimate
from occam.verdict.survival import NO_ANSWER, Finding, Findings, Survey, on_each
from occam.verdict.thresholds import CONVINCING, OTHER_SCALE

NOT_CAUSE = "This is about prediction, not cause."
LOGISTIC = "needs a logistic regression: fit one with Bambi, and use occam.mcmc.compare."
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
    table: Columns,
    y: str,
    predictors: Sequence[str],
    *,
    categories: Collection[str] = (),
    interactions: Iterable[tuple[str, str]] = (),
    always: Collection[str] = (),
    ordered: bool = True,
) -> Report:
    """Weigh every subset of the predictors of `y`, as `occam.compare_predictors` does.

    A column of text is a set of categories. So is any in `categories`, such as one coded 1, 2, 3.
    The headline counts a predictor in at 90%, or out at 10%, if every treatment agrees.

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
    interactions, always
        As for `occam.compare_predictors`. A column in `always` need not be in `predictors` too.
    ordered : bool
        As for `polynomials`.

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
    names, categories, always = (
        [each] if isinstance(each, str) else list(each) for each in (predictors, categories, always)
    )
    names += [name for name in always if name not in names and name in table]
    if unknown := set(categories) - set(names):
        raise ValueError(f"categories must be among the predictors, but “{unknown.pop()}” is not.")
    if y in table and holds_labels(table, y):
        labels = rows_of_predictors(table, None, [y], [y]).kept[y]
        if len(set(labels)) == 2:
            raise ValueError(f"“{y}” holds {quoted(labels)}, and a yes-or-no outcome {LOGISTIC}")
    rows, pairs = rows_of_predictors(table, y, names, categories), list(interactions)
    columns = rows.kept
    outcome = columns.pop(y)
    comparison = compare_predictors(columns, outcome, interactions=pairs, always=always)
    found, slopes = Survey(_findings(comparison)), comparison.coefficients

    def under(**prior: Any) -> Findings:
        return _findings(comparison.with_prior(**prior), slopes)

    def refitted(other: PredictorComparison) -> Findings:
        return dict.fromkeys(found.findings, NO_ANSWER) | dict(_findings(other))

    treatments.other_priors(found, lambda factor: under(scale=factor * comparison.scale))
    uniform = partial(under, model_prior="uniform")
    found.treat("with all models equally likely", "the prior", uniform, kind="prior")
    far, missed = selection_treatments.treat(found, comparison, refitted, rows.numbers, ordered)
    lacking = [
        f"These models lack an interaction of {quoted(pair)}, which the data favour by "
        f"{words.factor(odds, precise=True)} to 1. Add it."
        for pair, odds in missed.items()
    ]
    decided, clear, unclear, cautions = _headline(comparison, found, y)
    if len(np.unique(outcome)) == 2:
        cautions.append(Caution("misfit", f"“{y}” has only two values, and so {LOGISTIC}"))
    # One slope would mislead for a predictor whose slope depends on another.
    parts = {name for pair in [*missed, *pairs] for name in pair}
    sized = [n for n in found.findings if found.holds(n) and found.findings[n].answer]
    unused = [str(name) for name in table if name != y and name not in names]
    labelled = [each.name for each in comparison.predictors if each.categories]
    settings = {"categories": labelled, "interactions": pairs, "always": always, "ordered": ordered}
    return Report(
        result=comparison,
        decided=decided,
        clear=clear,
        open=[*lacking, *unclear],
        numbers=NOT_CAUSE,
        doubts=cautions,
        far_rows=rows.numbers[far].tolist(),
        remarks=[
            *_remarks(comparison, [name for name in sized if name not in parts], y),
            *[f"Not used: {quoted(unused[:8] or [''])}{' and more' * (len(unused) > 8)}."]
            * bool(unused),
        ],
        summary=comparison.table(),
        estimator=comparison.intervals,
        model=_model(comparison, y),
        panels=_panels(comparison, y, far),
        rows=rows,
        call=("predictors", {"y": y, "predictors": names} | settings),
        pymc_code=PYMC_CODE,
    )


def _findings(comparison: PredictorComparison, slopes: dict[str, float] | None = None) -> Findings:
    """Each predictor is in or out. One that is in with a single slope also has its sign."""
    slopes, found = slopes or comparison.coefficients, {}
    for each in comparison.predictors:
        name, chance, is_single = each.name, comparison.inclusion[each.name], len(each.terms) == 1
        sign = "negative" if slopes[each.terms[0]] < 0 else "positive"
        answer = "helps" + f", with a {sign} slope" * is_single if chance > 0.5 else ""
        is_clear, claim = (
            max(chance, 1 - chance) >= CONVINCING,
            f"“{name}” {answer or 'adds little'}",
        )
        found[name] = Finding(answer, is_clear, claim * is_clear, f"whether “{name}” helps")
    return {name: each for name, each in found.items() if name not in comparison.always}


def _headline(
    comparison: PredictorComparison, found: Survey, y: str
) -> tuple[bool, list[str], list[str], list[Caution]]:
    """Whether the question is answered, what is clear, what is open, and the cautions."""
    chances, settled = comparison.inclusion, list(filter(found.holds, found.findings))
    helpful = [name for name in settled if chances[name] > 0.5]
    needless = [name for name in settled if name not in helpful]
    unsure = [name for name in found.findings if name not in settled and not found.hinges[name]]
    beyond = f", beyond {quoted(comparison.always)}" if comparison.always else ""
    clear, unclear, cautions = [], [], list(found.cautions)
    if len(needless) == len(found.findings):
        clear.append(f"No predictor is of use in a straight-line prediction of “{y}”{beyond}.")
    elif helpful:
        each = listed(f"“{name}” ({words.percent(chances[name])})" for name in helpful)
        clear.append(f"{each} {'help' if helpful[1:] else 'helps'} to predict “{y}”{beyond}.")
    if needless and len(needless) < len(found.findings):
        clear.append(f"Little or nothing is added by {quoted(needless)}.")
    hanging = {name: on_each(hinges) for name, hinges in found.hinges.items() if hinges}
    for hinge in dict.fromkeys(hanging.values()):
        names = [name for name in hanging if hanging[name] == hinge]
        unclear.append(
            f"Whether {quoted(names)} {'help' if names[1:] else 'helps'} hangs on {hinge}."
        )
    if unsure and (helpful or hanging):
        unclear.append(f"The data cannot decide about {quoted(unsure)}.")
    elif unsure:
        leader = max(unsure, key=chances.__getitem__)
        unclear.append(
            f"The data cannot decide which predictors of “{y}” matter: “{leader}” leads, with "
            f"{words.percent(chances[leader], CONVINCING)}."
        )
        odds = comparison.log_bayes_factor_of_any
        text = f"The data favour {words.favours(odds, 'some predictor', 'no predictor', True)}."
        if is_clear_by_odds(odds) and len(unsure) > 1:
            text += " Predictors that can stand in for each other share their probability."
        cautions.append(Caution("undecided", text))
    return bool(helpful) or len(settled) == len(found.findings), clear, unclear, cautions


def _model(comparison: PredictorComparison, y: str) -> str:
    rules = [f"Every model had {quoted(comparison.always or [''])}."] * bool(comparison.always)
    if any(each.parts for each in comparison.predictors):
        rules.append("An interaction entered only with both of its parts, which were centred.")
    return " ".join(
        [
            f"Linear regressions of “{y}” on {comparison.model_count:,} subsets of "
            f"{quoted(comparison.inclusion)} were compared by their marginal likelihoods.",
            *rules,
            f"The slopes had a Zellner–Siow prior of scale {comparison.scale:.3f} (Liang et al. "
            "2008), and each number of predictors was equally likely beforehand (Scott and Berger "
            "2010). The intervals are from the model with every term, under flat priors.",
        ]
    )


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
            if each.parts:
                yield f"The interaction's coefficient, for “{term}”, is {size}."
            else:
                yield f"With the others fixed, {step} goes with a change in “{y}” of {size}."
    [(best, chance)] = comparison.best(1).items()
    yield (
        f"The most probable of the {comparison.model_count:,} models, with "
        f"{words.percent(chance)}, has {quoted(list(best)) if best else 'no predictor'}. "
        "Coefficients are averaged over all models. " + INDEPENDENT
    )


def _panels(comparison: PredictorComparison, y: str, far: Mask) -> list[Panel]:
    [best] = comparison.best(1)
    residuals = LeastSquares(comparison, best, np.ones_like(far)).residuals
    fitted = comparison.y - residuals
    ranked = dict(sorted(comparison.inclusion.items(), key=lambda item: -item[1])[:LEADERS])
    whose = "" if len(ranked) == len(comparison.inclusion) else ": the leaders"
    outcome = comparison.y
    shown = np.argsort(fitted)[:: len(outcome) // MOST_DOTS + 1]
    shown = np.union1d(shown, [np.abs(residuals).argmax()])
    style: dict[str, Any] = {"opacity": 0.65, "radius": 2.8 if len(shown) < 150 else 1.8}
    style["label"] = "data" if len(shown) == len(outcome) else f"{len(shown)} of the points"
    across, ends = spanning("Fitted value", fitted), np.sort(fitted)[[0, -1]]
    agreement = Line(ends, ends, colour=colours.BLUE, label="a perfect fit")
    return [
        *named_bars(f"Inclusion{whose}", ranked, LEADERS),
        _robustness(comparison, list(ranked)),
        Panel(
            "The most probable model",
            across,
            spanning(y, np.append(outcome, ends)),
            [
                agreement,
                Points(fitted[shown], outcome[shown], **style),
                *rings(fitted, outcome, far, ""),
            ],
        ),
        Panel(
            "What it leaves unexplained",
            across,
            spanning("Residual", np.append(residuals, -residuals)),
            [
                Rule(y=0),
                Points(fitted[shown], residuals[shown], **style),
                *rings(fitted, residuals, far),
            ],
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
