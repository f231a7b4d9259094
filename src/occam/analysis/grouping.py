"""Do independent groups differ, and by enough to matter?"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from occam import colours
from occam.analysis import grouping_checks
from occam.analysis.curve_figure import MOST_DOTS
from occam.analysis.differences import Difference
from occam.analysis.grouping_checks import GroupComparison
from occam.analysis.report import Report
from occam.analysis.rows import Columns, Rows, complete_rows, rows_of_groups
from occam.arrays import Array
from occam.exact import checks
from occam.exact.linear import has_spread
from occam.figures import words
from occam.figures.charts import categories, robustness_panel, short, spanning
from occam.figures.marks import Line, Mark, Panel, Points
from occam.results import Summary
from occam.verdict.decisions import convincing_region

MOST_GROUPS = 12  # Every pair is tested and listed.
MOST_NAMED = 3  # With more groups their names do not fit along an axis.
PYMC_CODE = """\
samples = report.result.samples
y = np.concatenate(list(samples.values()))
group = np.repeat(np.arange(len(samples)), [len(values) for values in samples.values()])

# Each group has its own mean and spread, as in the test against the ROPE.
with pm.Model(coords={"group": list(samples)}) as model:
    standard, log_sigma = pm.Flat("standard", dims="group"), pm.Flat("log_sigma", dims="group")
    mean = pm.Deterministic("mean", y.mean() + y.std() * standard, dims="group")
    sigma = pm.Deterministic("sigma", y.std() * pm.math.exp(log_sigma), dims="group")
    pm.Normal("y", mean[group], sigma[group], observed=y)

wanted = ["mean", "sigma"]"""


def groups(
    table: Columns, group: str | Sequence[str], value: str | None = None, *, rope: float
) -> Report:
    """Compare the means of independent groups, by a Bayes factor and against a ROPE.

    Parameters
    ----------
    table : mapping
        Columns by name, such as a `Table`, a dict or a DataFrame.
    group : str or sequence of str
        A column of labels, or else one column for each group.
    value : str, optional
        With a column of labels, the measurements.
    rope : float
        Its half-width, in the units that the table shows.

    Returns
    -------
    Report
        The verdict, the cautions, the numbers and the figure.

    References
    ----------
    Rouder, J. N., Morey, R. D., Speckman, P. L. and Province, J. M. (2012). Default Bayes factors
    for ANOVA designs. Journal of Mathematical Psychology 56, 356–374.

    Kruschke, J. K. (2018). Rejecting or accepting parameter values in Bayesian estimation. Advances
    in Methods and Practices in Psychological Science 1, 270–280.

    Examples
    --------
    >>> groups({"a": [1, 2, 3, 2, 1, 3], "b": [8, 9, 7, 7, 9, 8]}, ["a", "b"], rope=1).decided
    True
    """
    rows, samples, numbers = _samples(table, group, value)
    result = GroupComparison(samples, rope)
    name = "value" if value is None else str(value)
    unit = rows.units.get(next(iter(samples)) if value is None else value, "")
    unit = "percentage points" if unit == "%" else unit
    # The pair whose difference is the most standard errors beyond the ROPE.
    pair, test = max(
        result.differences.items(), key=lambda item: (abs(item[1].mean) - rope) / item[1].scale
    )
    difference, t = Difference(test, *pair, rope, unit), np.linspace(-6, 6, 121)
    found, doubts = grouping_checks.answer(result)
    headline = _headline(result, found, difference, value)
    if found == grouping_checks.OPEN:
        doubts[0] = doubts[0]._replace(headline=headline)
    odds = spanning("log B for a difference", np.append(result.robustness, [-1, 1]))
    shown = difference.panels(test.mean + test.scale * t, test.density(t))
    chosen = group if isinstance(group, str | int) else list(group)
    return Report(
        result=result,
        winner=headline,
        doubts=[
            *grouping_checks.paired_after_all(rows, value),
            *grouping_checks.misfits(result, found, numbers, _unlabelled(rows, value)),
            *doubts,
        ],
        remarks=(_sizes(samples), "Every value is taken to come from a separate case."),
        summary=_summary(result),
        panels=[
            _data_panel(samples, name),
            robustness_panel(grouping_checks.SCALES, result.robustness, odds),
            *shown,
        ],
        rows=rows,
        call=("groups", {"group": chosen, "value": value, "rope": rope}),
        pymc_code=PYMC_CODE,
    )


def _samples(
    table: Columns, group: str | Sequence[str], value: str | None
) -> tuple[Rows, dict[str, Array], dict[str, NDArray[np.intp]]]:
    """The rows, and each group's values and row numbers."""
    if isinstance(group, str | int) == (value is None):
        raise ValueError(
            "Give a column of labels as group and one of measurements as value, or else give "
            "group a list of columns and leave value out."
        )
    if isinstance(group, str | int):
        rows = complete_rows(table, labels=["group"], group=group, value=value)
        labels, places = checks.categories("group", rows.kept[group])
        _check_count(len(labels), f"“{group}” has {words.count(len(labels), 'label')}")
        values = rows.kept[list(rows.given)[1]]
        members = {label: (values, places == place) for place, label in enumerate(labels)}
    else:
        _check_count(len(group), f"You chose {words.count(len(group), 'column')}")
        rows = rows_of_groups(table, group)
        if len({rows.units.get(name, "") for name in group} - {""}) > 1:
            raise ValueError(f"The columns {list(group)} have different units. Give all in one.")
        members = {str(name): (column, ~np.isnan(column)) for name, column in rows.kept.items()}
    samples = {label: column[has] for label, (column, has) in members.items()}
    for label, sample in samples.items():
        if not has_spread(sample):
            advice = (
                "Check that its label is not a slip."
                if len(sample) < 2
                else "Compare how often the groups reach that value, as rates."
            )
            raise ValueError(
                f"The group “{label}” has {words.count(len(sample), 'value')} and no spread. "
                f"Each group needs two different values. {advice}"
            )
    return rows, samples, {label: rows.numbers[has] for label, (_, has) in members.items()}


def _check_count(count: int, found: str) -> None:
    if not 2 <= count <= MOST_GROUPS:
        raise ValueError(f"{found}, and this question needs 2 to {MOST_GROUPS} groups.")


def _headline(result: GroupComparison, found: str, leading: Difference, value: str | None) -> str:
    pairs, test = len(result.differences), leading.test
    what = "" if value is None else f" in “{value}”"
    higher, lower = (leading.first, leading.second)[:: 1 if test.mean > 0 else -1]
    if found == grouping_checks.OPEN:
        said = f"The data cannot decide whether the groups differ{what}."
    elif found == grouping_checks.SAME:
        said = f"The groups are practically equivalent{what}."
    elif convincing_region(test, pairs) in ("less", "greater"):
        said = f"The groups differ{what}: “{higher}” is meaningfully higher than “{lower}”."
    else:
        said = f"The groups differ{what}, but perhaps not by enough to matter."
    if grouping_checks.ratio_of_spreads(result.samples) == 1:
        favoured = words.favours(result.log_bayes_factor, "a difference", "equal means")
        said += f" The Bayes factor favours {favoured}."
    lead = "" if pairs == 1 else "Of the clearest pair, "
    return f"{said} {lead}{leading.numbers}"


def _unlabelled(rows: Rows, value: str | None) -> Array:
    values = np.zeros(0) if value is None else rows.given[value][~rows.is_complete]
    return values[~np.isnan(values)]


def _sizes(samples: dict[str, Array]) -> str:
    each = (
        f"“{label}” {words.brief(v.mean(), 4)} (sd {words.brief(v.std(ddof=1))}, n = {len(v):,})"
        for label, v in samples.items()
    )
    if len(samples) > MOST_NAMED:
        each = (f"({number}) {text}" for number, text in enumerate(each, 1))
    return f"Means: {'; '.join(each)}."


def _summary(result: GroupComparison) -> Summary:
    header = "pair", "difference", "standard error", "p_less", "p_rope", "p_greater"
    return header, [
        (f"{a} − {b}", test.mean, test.scale, test.p_less, test.p_rope, test.p_greater)
        for (a, b), test in result.differences.items()
    ]


def _data_panel(samples: dict[str, Array], name: str) -> Panel:
    marks, reach = list[Mark](), list[float]()
    for at, sample in enumerate(samples.values()):
        ranks = np.linspace(0, len(sample) - 1, min(len(sample), MOST_DOTS // len(samples)))
        shown = np.sort(sample)[ranks.round().astype(int)]
        beside = at - 0.25 + 0.3 * (np.arange(len(shown)) * 0.618 % 1)
        label = "" if at else "data" if len(shown) == len(sample) else "some of the data"
        ends = sample.mean() + np.array([-2, 2]) * sample.std(ddof=1) / math.sqrt(len(sample))
        reach += [*shown, *ends]
        marks += [
            Points(beside, shown, 2.5, opacity=0.55, label=label),
            Line([at + 0.22] * 2, ends, colour=colours.BLUE, label="" if at else "mean ± 2 se"),
            Points([at + 0.22], [sample.mean()], 4, colour=colours.BLUE),
        ]
    across = (
        categories("Group", [short(label, 24 // len(samples)) for label in samples])
        if len(samples) <= MOST_NAMED
        else categories("Group, as numbered in the notes", range(1, len(samples) + 1))
    )
    return Panel("The groups", across, spanning(name, np.array(reach)), marks)
