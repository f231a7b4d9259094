"""Do two measurements of the same cases differ by enough to matter?"""

from functools import partial

import numpy as np

from occam.analysis import curve_figure, sample_treatments, treatments
from occam.analysis.differences import MATTERS, Difference
from occam.analysis.report import INDEPENDENT, Report
from occam.analysis.rows import Columns, Rows, complete_rows
from occam.arrays import Array, Mask
from occam.exact import intervals
from occam.exact.g_prior import over_g
from occam.exact.intervals import Interval
from occam.exact.rope import PairedTest, paired_test
from occam.figures.charts import spanning
from occam.figures.marks import Panel, Points, Rule
from occam.verdict.survival import Findings, Survey

SCALE = 0.5**0.5
ONE_SOURCE = "Otherwise rows are taken to be independent, and to come from one data set."
PYMC_CODE = """\
difference = report.rows.kept[settings["first"]] - report.rows.kept[settings["second"]]
centre, scale = difference.mean(), difference.std()

# This model takes the rows to be independent, so it makes no correction for shared training sets.
with pm.Model() as model:
    delta = pm.Deterministic("delta", centre + scale * pm.Flat("standard_delta"))
    sigma = pm.Deterministic("sigma", scale * pm.math.exp(pm.Flat("log_sigma")))
    pm.Normal("difference", delta, sigma, observed=difference)

wanted = ["delta", "sigma"]"""


def paired(
    table: Columns,
    first: str,
    second: str,
    *,
    rope: float,
    folds: int | None = None,
    test_fraction: float | None = None,
    ordered: bool = True,
) -> Report:
    """Compare two columns of measurements on the same cases, as `occam.paired_test` does.

    The ROPE decides. The Bayes factor of a t-test is given beside it, as a finding of its own.

    Parameters
    ----------
    table : mapping
        Columns by name, such as a `Table`, a dict or a DataFrame.
    first, second : str
        The two columns.
    rope : float
        Its half-width, in the units that the table shows: for 86% against 80%, 1 is one percentage
        point.
    folds, test_fraction : optional
        As for `occam.paired_test`.
    ordered : bool
        As for `polynomials`.

    Returns
    -------
    Report
        The verdict, the cautions, the numbers and the figure.

    References
    ----------
    Benavoli, A., Corani, G., Demšar, J. and Zaffalon, M. (2017). Time for a change: a tutorial for
    comparing multiple classifiers through Bayesian analysis. Journal of Machine Learning Research
    18(77), 1–36.

    Examples
    --------
    >>> from occam import data
    >>> paired(data.load("sleep"), "drug_2", "drug_1", rope=0.5).decided
    True
    """
    rows = complete_rows(table, first=first, second=second)
    unit, columns = _shared_unit(rows, first, second), (rows.kept[first], rows.kept[second])
    run = partial(paired_test, rope=rope, folds=folds, test_fraction=test_fraction)

    def compare(one: Array, other: Array, scale: float = SCALE) -> Difference:
        test = run(one, other)
        size = np.var((one - other) / test.scale, ddof=1)  # n, or fewer if training sets overlap.
        ratio = np.array([(test.mean / test.scale) ** 2 / test.dof])
        log_factor = float(over_g(ratio, np.array([size]), len(one), scale).log_integral)
        return Difference(test, log_factor, first, second, rope, test.scale, unit)

    def again(keep: list[Mask], inflation: float) -> Findings:
        near = sample_treatments.stretched(gaps[keep[0]], inflation)
        return compare(near, 0 * near).findings

    main, test, gaps = compare(*columns), run(*columns), columns[0] - columns[1]
    found, t = Survey(main.findings), np.linspace(-6, 6, 201)
    far = treatments.is_far(gaps) | np.all([treatments.is_apart(each) for each in columns], axis=0)
    sample_treatments.treat(found, [gaps] * ordered, [far], [rows.numbers], again)
    treatments.other_priors(found, lambda factor: compare(*columns, factor * SCALE).findings)
    clear, unclear, cautions = main.headline(found)

    overlap = ""
    if folds or test_fraction:
        splits = f"{folds:g} folds" if folds else f"splits that test on {test_fraction:.3g}"
        overlap = f"The overlap of the training sets was allowed for, as {splits}."
    settings = {"rope": rope, "folds": folds, "test_fraction": test_fraction, "ordered": ordered}
    return Report(
        result=test,
        decided=found.holds(MATTERS),
        clear=clear,
        open=unclear,
        numbers=main.numbers(found),
        doubts=cautions,
        far_rows=rows.numbers[far].tolist(),
        remarks=[overlap, ONE_SOURCE] if overlap else [INDEPENDENT],
        summary=main.summary(("scale", test.scale), ("dof", test.dof)),
        estimator=partial(_estimates, f"{first} − {second}", test),
        model=f"The differences “{first}” minus “{second}” were taken as normal, with flat "
        f"priors on their mean and log spread, and compared with a ROPE of ±{rope:g}. The Bayes "
        f"factor had a Cauchy prior of scale {SCALE:.3f} on the standardised mean (Rouder et al. "
        f"2009). {overlap}".strip(),
        panels=[
            *main.panels(test.mean + test.scale * t, test.density(t)),
            _data_panel(rows.numbers, gaps, far),
        ],
        rows=rows,
        call=("paired", {"first": first, "second": second} | settings),
        pymc_code=PYMC_CODE,
    )


def _estimates(name: str, test: PairedTest) -> dict[str, Interval]:
    return {name: intervals.of_density(test.mean, test.scale, test.density(intervals.OUTWARD))}


def _data_panel(numbers: Array, gaps: Array, far: Mask) -> Panel:
    shown = slice(None, None, len(gaps) // curve_figure.MOST_DOTS + 1)
    marks = [Rule(y=0), Points(numbers[shown], gaps[shown], 2.5, opacity=0.65)]
    axes = spanning("Row", numbers), spanning("Difference", np.append(gaps, 0))
    return Panel("Each difference", *axes, [*marks, *curve_figure.rings(numbers, gaps, far)])


def _shared_unit(rows: Rows, first: str, second: str) -> str:
    units = [rows.units.get(name, "") for name in (first, second)]
    if units[0] != units[1] and ("%" in units or all(units)):
        one, other = (f"in {unit}" if unit else "a plain number" for unit in units)
        raise ValueError(f"“{first}” is {one} and “{second}” is {other}. Give both in one unit.")
    return "percentage points" if "%" in units else max(units)
