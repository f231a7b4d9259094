"""Do the rates of two groups differ by enough to matter?"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.analysis.differences import BADLY, Difference
from occam.analysis.report import Report
from occam.analysis.rows import Columns, Rows, complete_rows
from occam.arrays import Array
from occam.diagnostics.overdispersion import dispersion_test
from occam.exact.distributions import student_log_tail
from occam.exact.rope import RopeTest, rates_test
from occam.figures.charts import rate_difference_density
from occam.tables.cells import quote
from occam.verdict.caution import Caution
from occam.verdict.decisions import convincing_region
from occam.verdict.thresholds import OTHER_BETAS, OVERDISPERSED, ROPE_CONVINCING, is_significant

YES = frozenset({"1", "yes", "y", "true", "t", "pass", "passed", "success", "positive", "+"})
NO = frozenset({"0", "no", "n", "false", "f", "fail", "failed", "failure", "negative", "-"})
FEWEST_DOF = 4  # An estimate of the scatter from fewer would veto even clear differences.

PYMC_CODE = """\
counts = dict(report.table()[1])

with pm.Model() as model:
    rate = pm.Beta("rate", 1, 1, shape=2)
    pm.Deterministic("delta", rate[0] - rate[1])
    successes = [counts["successes_1"], counts["successes_2"]]
    pm.Binomial("successes", [counts["n_1"], counts["n_2"]], rate, observed=successes)

wanted = ["rate", "delta"]"""


def rates(
    table: Columns,
    group: str,
    successes: str,
    *,
    rope: float,
    trials: str | None = None,
    success: str | float | None = None,
) -> Report:
    """Compare the rates of two groups, as `occam.rates_test` does.

    Parameters
    ----------
    table : mapping
        Columns by name.
    group : str
        A column with exactly two labels. The one that comes first is the first group.
    successes, trials : str
        Columns of counts. Without `trials`, each row is one case, and `successes` holds its
        outcome, as either of two labels.
    rope : float
        Its half-width: 0.05 is five percentage points.
    success : str, optional
        The outcome to count. The default is one like yes, 1 or pass, or else the later of the
        two in the alphabet. The report says which.

    Returns
    -------
    Report
        The verdict, the cautions, the numbers and the figure.

    References
    ----------
    Kruschke, J. K. (2018). Rejecting or accepting parameter values in Bayesian estimation. Advances
    in Methods and Practices in Psychological Science 1, 270–280.

    Examples
    --------
    >>> table = {"arm": ["new", "old"], "cured": [80, 40], "treated": [100, 100]}
    >>> rates(table, "arm", "cured", trials="treated", rope=0.05).decided
    True
    """
    worded = ["group"] if trials is not None else ["group", "successes"]
    rows = complete_rows(table, group=group, successes=successes, trials=trials, labels=worded)
    members = _members(rows, group)
    if trials is None:
        hits, counted = _outcomes(rows, successes, success)
        totals, remarks = np.ones_like(hits), [f"The rates are of {counted} in “{successes}”."]
    else:
        hits, totals = _counts(rows, successes, trials)
        remarks = [f"The rates are of “{successes}” among “{trials}”."]
    (h1, n1), (h2, n2) = ((int(hits[m].sum()), int(totals[m].sum())) for m in members.values())
    test = rates_test(h1, n1, h2, n2, rope=rope)

    first, second = (f"{group} = {each}" if each[:1].isdigit() else each for each in members)
    counts = f"The counts are {h1:,} of {n1:,} against {h2:,} of {n2:,}. "
    difference = Difference(test, first, second, rope, "percentage points", 100, counts)
    doubts = [*_overdispersion(hits, totals, members, difference), *difference.undecided()]
    others = (rates_test(h1, n1, h2, n2, rope=rope, prior=(a, a)) for a in OTHER_BETAS)
    if any(convincing_region(other) != convincing_region(test) for other in others):
        priors = " or ".join(f"Beta({a}, {a})" for a in OTHER_BETAS)
        caution = f"The answer depends on the prior: {priors} changes it."
        headline = f"There is no firm answer, because it depends on the prior. {difference.numbers}"
        doubts.append(Caution("prior", caution, headline))
    settings = {"group": group, "successes": successes, "trials": trials, "rope": rope}
    return Report(
        result=test,
        winner=difference.winner,
        doubts=doubts,
        remarks=tuple(remarks),
        summary=difference.summary(
            ("successes_1", h1), ("n_1", n1), ("successes_2", h2), ("n_2", n2)
        ),
        panels=difference.panels(*rate_difference_density(h1, n1, h2, n2)),
        rows=rows,
        call=("rates", settings | {"success": success}),
        pymc_code=PYMC_CODE,
    )


def likely_success(labels: list[str]) -> str:
    """Of two outcomes, the one that most people would count."""
    return max(labels, key=lambda each: (each.lower() in YES, each.lower() not in NO, each))


def _members(rows: Rows, group: str) -> dict[str, NDArray[np.bool_]]:
    labels, given = rows.kept[group], rows.given[group]
    # A label that is written once, over blanks, was meant for the rows below it too.
    unlabelled, written = np.flatnonzero(given == ""), given[given != ""]
    if len(unlabelled) and len(set(written)) == len(written):
        raise ValueError(
            f"Row {rows.all_numbers[unlabelled[0]]} has no label in “{group}”, and each label is "
            "written only once. If a label covers the rows below it, repeat it in each."
        )
    if len(set(labels)) != 2:
        raise ValueError(f"group needs exactly two values, but {_census(rows, group)}")
    return {label: labels == label for label in dict.fromkeys(labels)}


def _census(rows: Rows, name: str) -> str:
    """A column's labels, and where the rarest is."""
    tally = Counter(rows.kept[name]).most_common()
    shown = [f"{quote(label)} ({count:,})" for label, count in tally[:6]]
    text = f"the column “{name}” has {len(tally):,}: {', '.join(shown)}{'…' if tally[6:] else '.'}"
    if len(tally) < 3:
        return text
    rarest = tally[-1][0]
    return f"{text} {quote(rarest)} is in row {rows.numbers[np.argmax(rows.kept[name] == rarest)]}."


def _outcomes(rows: Rows, name: str, success: str | float | None) -> tuple[Array, str]:
    """1 or 0 for each row, and the labels that count as 1."""
    column = rows.kept[name]
    labels = sorted(set(column))
    if len(labels) == 1 and np.any(rows.given[name] == ""):
        raise ValueError(
            f"“{name}” holds only {quote(labels[0])} and empty cells. An empty cell is a missing "
            "outcome: if it means no, write that."
        )
    is_yes_or_no = all(label.lower() in YES | NO for label in labels)
    if all(label.isdigit() for label in labels) and success is None:
        rule = "1 or 0, yes or no. For counts, choose a column of trials"
        rows.require(name, np.isin(column, ["1", "2"] if "0" not in labels else ["0", "1"]), rule)
    if len(labels) > 2 and not is_yes_or_no:
        raise ValueError(f"successes needs two outcomes, but {_census(rows, name)}")

    if success is not None and str(success) not in labels:
        raise ValueError(f"success must be one of {labels}, not {success!r}.")
    chosen = likely_success(labels) if success is None else str(success)
    counted = [chosen]
    if is_yes_or_no:  # Then yes, Y and TRUE are one outcome.
        side = NO if success is not None and chosen.lower() in NO else YES
        counted = [label for label in labels if label.lower() in side]
    return np.isin(column, counted).astype(float), " or ".join(map(quote, counted or ["yes"]))


def _counts(rows: Rows, successes: str, trials: str) -> tuple[Array, Array]:
    hits, totals = rows.kept[successes], rows.kept[trials]
    if with_units := {successes, trials} & rows.units.keys():
        name = min(with_units)
        raise ValueError(f"“{name}” is in {rows.units[name]}, but a rate needs counts.")
    rows.require(trials, (totals >= 0) & (totals == totals.round()), "a count")
    is_count = (hits >= 0) & (hits <= totals) & (hits == hits.round())
    rows.require(successes, is_count, "a count within its trials")
    return hits, totals


def _overdispersion(
    hits: Array, totals: Array, members: dict[str, Any], difference: Difference
) -> Iterator[Caution]:
    """Rows of one group may differ in more than chance. Then the rows' own scatter must decide."""
    dispersion = dispersion_test([(hits[member], totals[member]) for member in members.values()])
    if dispersion is None:
        return
    if is_significant(dispersion.log_p, OVERDISPERSED):
        caution = (
            "The rows within a group vary more than one shared rate allows, by a factor of "
            f"{dispersion.ratio**0.5:.2g}, so the probabilities are too confident. Model each "
            "row's own rate."
        )
        yield Caution("misfit", caution, BADLY)
        return
    test, rope = difference.test, difference.rope
    edges = np.array([rope + test.mean, rope - test.mean]) / dispersion.error
    less, greater = np.exp(student_log_tail(edges, max(dispersion.dof, FEWEST_DOF))).tolist()
    cautious = RopeTest(less, 1 - less - greater, greater, test.mean)
    if convincing_region(test) and not convincing_region(cautious):
        caution = (
            "That takes every row of a group to share one rate. Judged by the scatter between "
            f"the rows, no answer reaches {ROPE_CONVINCING:.0%}."
        )
        yield Caution("undecided", caution, f"The data cannot decide. {difference.numbers}")
