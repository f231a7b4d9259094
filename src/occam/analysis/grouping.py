"""Do independent groups differ, and by enough to matter?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from occam import colours
from occam.analysis import sample_treatments, treatments
from occam.analysis.curve_figure import MOST_DOTS, rings
from occam.analysis.differences import EXISTS, MATTERS, Difference
from occam.analysis.group_comparison import SCALE, SCALES, GroupComparison
from occam.analysis.report import Report
from occam.analysis.rows import Columns, Rows, complete_rows
from occam.arrays import Array, Mask
from occam.exact import checks
from occam.exact.linear import has_spread
from occam.figures import words
from occam.figures.charts import categories, robustness_panel, short, spanning
from occam.figures.marks import Line, Mark, Panel, Points
from occam.results import Summary
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_odds
from occam.verdict.estimate import rounded
from occam.verdict.survival import Finding, Findings, Survey
from occam.verdict.thresholds import ROPE_CONVINCING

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
SUBJECTS_CODE = """\
samples = report.result.samples
y = np.column_stack(list(samples.values()))

# Each subject has a level, and each group an effect on it.
with pm.Model(coords={"group": list(samples)}) as model:
    level = y.mean() + y.std() * pm.Flat("level", shape=(len(y), 1))
    standard = pm.ZeroSumNormal("standard", 10, dims="group")
    effect = pm.Deterministic("effect", y.std() * standard, dims="group")
    sigma = pm.Deterministic("sigma", y.std() * pm.math.exp(pm.Flat("log_sigma")))
    pm.Normal("y", level + effect, sigma, observed=y)

wanted = ["effect", "sigma"]"""
SEPARATE = "Every value is taken to come from a separate case."


def groups(
    table: Columns,
    group: str | Sequence[str],
    value: str | None = None,
    *,
    rope: float,
    sd: str | None = None,
    n: str | None = None,
    subjects: bool | None = None,
    ordered: bool = True,
) -> Report:
    """Compare the means of some groups. The Bayes factor and the ROPE each give a finding.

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
    sd, n, ordered
        As for `polynomials`.
    subjects : bool, optional
        With a column for each group, whether each row is one subject. Left out, the groups are
        taken as independent, and the report says if the answer hangs on that.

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
    rows, samples, numbers, remarks = _samples(table, group, value, sd, n, bool(subjects))
    result = GroupComparison(samples, rope, bool(subjects))
    name, what = ("value", "") if value is None else (str(value), f" in “{value}”")
    unit = rows.units.get(next(iter(samples)) if value is None else value, "")
    unit = "percentage points" if unit == "%" else unit
    # The pair whose difference is the most standard errors beyond the ROPE.
    pair, test = max(
        result.differences.items(), key=lambda item: (abs(item[1].mean) - rope) / item[1].scale
    )
    pairs, t = len(result.differences), np.linspace(-6, 6, 121)
    leading = Difference(test, result.log_bayes_factor, *pair, rope, test.scale, unit, 1, pairs)
    found = Survey(_findings(result, pair, what))

    def again(keep: list[Mask], inflation: float) -> Findings:
        near = (
            sample_treatments.stretched(v[at], inflation)
            for v, at in zip(samples.values(), keep, strict=True)
        )
        return _findings(replace(result, samples=dict(zip(samples, near, strict=True))), pair, what)

    runs, far_in = sample_treatments.far_in_groups(result)
    far, in_order = dict(zip(samples, far_in, strict=True)), ordered and sd is None
    sample_treatments.treat(found, runs * in_order, far_in, [*numbers.values()], again)
    treatments.other_priors(
        found, lambda factor: {EXISTS: _exists(result.log_bayes_factor_at(factor * SCALE), what)}
    )
    if not subjects:
        sample_treatments.own_spreads(found, result, f"the groups differ{what}")
    if value is None and subjects is None:
        paired = partial(_findings, replace(result, subjects=True), pair, what)
        sample_treatments.as_subjects(found, [*samples.values()], paired)
    clear, unclear, cautions = leading.headline(found, f"the groups differ{what}: ")
    if len(np.unique(np.concatenate(list(samples.values())))) == 2:
        cautions.append(Caution("misfit", "There are only two different values. Use rates."))
    whose = "Each row is taken as one subject." if subjects else SEPARATE
    odds = spanning("log B for a difference", np.append(result.robustness, [-1, 1]))
    chosen = group if isinstance(group, str | int) else list(group)
    settings = {"group": chosen, "value": value, "rope": rope, "sd": sd, "n": n}
    return Report(
        result=result,
        decided=found.holds(EXISTS) or found.holds(MATTERS),
        clear=clear,
        open=unclear,
        numbers=leading.numbers(found),
        doubts=cautions,
        far_rows=sorted({row for label in far for row in numbers[label][far[label]].tolist()}),
        remarks=[_sizes(samples), *remarks, whose],
        summary=_summary(result),
        estimator=result.intervals,
        model=f"The means of {len(samples)} groups were compared{what}. The Bayes factor assumed "
        f"normal noise with one spread, and a Cauchy prior of scale {SCALE} on the standardised "
        f"effects (Rouder et al. 2012). Each pair was compared with a ROPE of ±{rope:g}, with "
        f"spreads of its own and flat priors on the means and the log spreads. {whose}",
        panels=[
            _data_panel(samples, name, far, sd is None),
            robustness_panel(SCALES, result.robustness, odds),
            *leading.panels(test.mean + test.scale * t, test.density(t)),
        ],
        rows=rows,
        call=("groups", settings | {"subjects": subjects, "ordered": ordered}),
        pymc_code=SUBJECTS_CODE if subjects else PYMC_CODE,
    )


def _findings(result: GroupComparison, pair: tuple[str, str], what: str) -> Findings:
    """The ROPE's finding is that every pair is inside it, or else that this pair is not."""
    pairs, test = math.comb(len(result.samples), 2), result.difference(*pair)
    size = Difference(test, 0, *pair, result.rope, 1, pairs=pairs).findings[MATTERS]
    if size.answer in ("rope", None):
        is_same = test.p_rope > ROPE_CONVINCING  # The other pairs are slow, and seldom needed.
        is_same = (
            is_same and 1 - sum(1 - t.p_rope for t in result.differences.values()) > ROPE_CONVINCING
        )
        claim = f"the groups are practically equivalent{what}" * is_same
        size = Finding("rope" if is_same else None, is_same, claim, size.question)
    return {EXISTS: _exists(result.log_bayes_factor, what), MATTERS: size}


def _exists(log_factor: float, what: str) -> Finding:
    is_clear, claim = is_clear_by_odds(log_factor), f"the groups differ{what}"
    return Finding(log_factor > 0, is_clear, claim * is_clear, f"whether {claim}")


def _samples(
    table: Columns,
    group: str | Sequence[str],
    value: str | None,
    sd: str | None,
    n: str | None,
    subjects: bool,
) -> tuple[Rows, dict[str, Array], dict[str, NDArray[np.intp]], list[str]]:
    """The rows, each group's values and row numbers, and remarks on how they were taken."""
    if isinstance(group, str | int) == (value is None) or (value is None and (sd or n)):
        raise ValueError(
            "Give a column of labels as group and one of measurements as value, or else give "
            "group a list of columns and leave out value, sd and n."
        )
    if isinstance(group, str | int) and value is not None:
        if subjects:
            raise ValueError(
                "subjects needs a column for each group. For a column of subjects, use "
                "analysis.predictors, with that column in always."
            )
        rows = complete_rows(table, labels=["group"], group=group, value=value, sd=sd, n=n)
        labels, places = checks.categories("group", rows.kept[group])
        _check_count(len(labels), f"“{group}” has {words.count(len(labels), 'label')}")
        values, row, remarks = rows.values(value, sd, n)
        members = {label: (values, places[row] == place) for place, label in enumerate(labels)}
    else:
        _check_count(len(group), f"You chose {words.count(len(group), 'column')}")
        each = {f"group {at + 1}": name for at, name in enumerate(group)}
        rows = complete_rows(table, **(each if subjects else {"group": list(group)}))
        if len({rows.units.get(name, "") for name in group} - {""}) > 1:
            raise ValueError(f"The columns {list(group)} have different units. Give all in one.")
        members = {str(name): (column, ~np.isnan(column)) for name, column in rows.kept.items()}
        row, remarks = np.arange(len(rows.numbers)), []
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
    return (
        rows,
        samples,
        {label: rows.numbers[row[has]] for label, (_, has) in members.items()},
        remarks,
    )


def _check_count(count: int, found: str) -> None:
    if not 2 <= count <= MOST_GROUPS:
        raise ValueError(f"{found}, and this question needs 2 to {MOST_GROUPS} groups.")


def _sizes(samples: dict[str, Array]) -> str:
    each = (
        f"“{label}” {rounded(v.mean(), v.std(ddof=1) / len(v) ** 0.5)} "
        f"(sd {rounded(v.std(ddof=1), v.std(ddof=1) / len(v) ** 0.5)}, n = {len(v):,})"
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


def _data_panel(
    samples: dict[str, Array], name: str, far: dict[str, Mask], has_data: bool
) -> Panel:
    marks, reach = list[Mark](), list[float]()
    for at, (group, sample) in enumerate(samples.items()):
        ranks = np.linspace(0, len(sample) - 1, min(len(sample), MOST_DOTS // len(samples)))
        order = np.argsort(sample)[ranks.round().astype(int)]
        shown = sample[order]
        beside = at - 0.25 + 0.3 * (np.arange(len(shown)) * 0.618 % 1)
        label = "" if at else "data" if len(shown) == len(sample) else "some of the data"
        ends = sample.mean() + np.array([-2, 2]) * sample.std(ddof=1) / math.sqrt(len(sample))
        reach += [*shown, *ends]
        is_named = any(mark.label.startswith("far") for mark in marks)
        marks += [Points(beside, shown, 2.5, opacity=0.55, label=label)] * has_data
        marks += rings(beside, shown, far[group][order], "" if is_named else "far from the rest")
        marks += [
            Line([at + 0.22] * 2, ends, colour=colours.BLUE, label="" if at else "mean ± 2 se"),
            Points([at + 0.22], [sample.mean()], 4, colour=colours.BLUE),
        ]
    across = (
        categories("Group", [short(label, 24 // len(samples)) for label in samples])
        if len(samples) <= MOST_NAMED
        else categories("Group, as numbered in the notes", range(1, len(samples) + 1))
    )
    return Panel("The groups", across, spanning(name, np.array(reach)), marks)
