"""Do two measurements of the same cases differ by enough to matter?"""

from collections.abc import Iterator

import numpy as np

from occam.analysis.differences import BADLY, Difference
from occam.analysis.report import Report
from occam.analysis.rows import Columns, Rows, complete_rows
from occam.arrays import Array
from occam.diagnostics.outliers import sample_outlier_test
from occam.exact.distributions import student_density
from occam.exact.rope import paired_test
from occam.verdict.caution import Caution
from occam.verdict.thresholds import is_significant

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
) -> Report:
    """Compare two columns of measurements on the same cases, as `occam.paired_test` does.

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
    settings = {"rope": rope, "folds": folds, "test_fraction": test_fraction}
    unit = _shared_unit(rows, first, second)
    test = paired_test(
        rows.kept[first], rows.kept[second], rope=rope, folds=folds, test_fraction=test_fraction
    )
    difference, t = Difference(test, first, second, rope, unit), np.linspace(-6, 6, 201)
    remarks = []
    if folds or test_fraction:
        splits = f"{folds:g} folds" if folds else f"splits that test on {test_fraction:.3g}"
        remarks.append(f"The overlap of the training sets was allowed for, as {splits}.")
    return Report(
        result=test,
        winner=difference.winner,
        doubts=[*_outlier(rows.kept[first] - rows.kept[second], rows), *difference.undecided()],
        remarks=tuple(remarks),
        summary=difference.summary(("scale", test.scale), ("dof", test.dof)),
        panels=difference.panels(test.mean + test.scale * t, student_density(t, test.dof)),
        rows=rows,
        call=("paired", {"first": first, "second": second} | settings),
        pymc_code=PYMC_CODE,
    )


def _shared_unit(rows: Rows, first: str, second: str) -> str:
    units = [rows.units.get(name, "") for name in (first, second)]
    if units[0] != units[1] and ("%" in units or all(units)):
        one, other = (f"in {unit}" if unit else "a plain number" for unit in units)
        raise ValueError(f"“{first}” is {one} and “{second}” is {other}. Give both in one unit.")
    return "percentage points" if "%" in units else max(units)


def _outlier(differences: Array, rows: Rows) -> Iterator[Caution]:
    worst, log_p = sample_outlier_test(differences)
    if is_significant(log_p):
        caution = (
            f"The normal model fits badly: the difference in row {rows.numbers[worst]}, "
            f"{differences[worst]:.6g}, is far from the rest. Check that row."
        )
        yield Caution("misfit", caution, BADLY)
