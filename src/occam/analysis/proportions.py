"""Do the rates of two groups differ by enough to matter?"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from occam.analysis import counts, sample_treatments
from occam.analysis.counts import Counts
from occam.analysis.differences import MATTERS, Difference
from occam.analysis.report import Report
from occam.analysis.rows import Columns
from occam.arrays import Mask
from occam.exact import intervals
from occam.exact.coin import coin_test
from occam.exact.distributions import logit_beta_log_density
from occam.exact.intervals import Interval
from occam.exact.rope import rates_test
from occam.figures.charts import rate_difference_density
from occam.verdict.survival import Findings, Survey
from occam.verdict.thresholds import OTHER_BETAS

type Totals = tuple[int, int, int, int]  # Successes and trials, in one group and then the other.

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
    group: str | Sequence[str],
    successes: str,
    *,
    rope: float,
    trials: str | None = None,
    failures: str | None = None,
    count: str | None = None,
    success: str | float | None = None,
    ordered: bool = True,
) -> Report:
    """Compare the rates of two groups, as `occam.rates_test` does.

    The ROPE decides. The Bayes factor of two rates against one is a finding of its own.

    Parameters
    ----------
    table : mapping
        Columns by name.
    group : str or list of str
        A column with exactly two labels, of which the one that comes first is the first group.
        Or, in a two-by-two table with a row for each outcome, the two columns of counts.
    successes : str
        A column of counts, if there are `trials` or `failures`. Otherwise it holds an outcome, as
        either of two labels.
    trials, failures : str, optional
        The other column of counts.
    count : str, optional
        In a frequency table, how many cases each row stands for.
    rope : float
        Its half-width: 0.05 is five percentage points.
    success : str, optional
        The outcome to count. The default is one like yes, 1 or pass, or else the later of the
        two in the alphabet. The report says which.
    ordered : bool
        As for `polynomials`.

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
    rows, members, remark = counts.read(table, group, successes, trials, failures, count, success)
    names = [f"{group} = {n}" if n[:1].isdigit() and n not in table else n for n in members]

    def compare(totals: Totals, a: float = 1) -> Difference:
        h1, n1, h2, n2 = totals
        test, coins = rates_test(*totals, rope=rope, prior=(a, a)), partial(coin_test, prior=(a, a))
        # Each coin is judged against a fair one, whose likelihood cancels.
        log_factor = coins(h1, n1).log_bayes_factor + coins(h2, n2).log_bayes_factor
        log_factor -= coins(h1 + h2, n1 + n2).log_bayes_factor
        error = sum((h + 1) * (n - h + 1) / (n + 2) ** 3 for h, n in ((h1, n1), (h2, n2))) ** 0.5
        first, second = names
        return Difference(test, log_factor, first, second, rope, error, "percentage points", 100)

    def again(keep: list[Mask], inflation: float) -> Findings:
        return compare(_totals(groups, keep, inflation)).findings

    groups = list(members.values())
    far = [np.zeros(len(each.trials), dtype=bool) for each in groups]
    h1, n1, h2, n2 = totals = _totals(groups, [~each for each in far], 1)
    found = Survey((main := compare(totals)).findings)
    if count is None and isinstance(group, str | int):  # Otherwise a row is no trial or batch.
        far = sample_treatments.treat_batches(found, groups, again, ordered)
    for a in OTHER_BETAS:
        other = compare(totals, a).findings
        found.treat(
            f"under a Beta({a}, {a}) prior", "the prior", partial(dict, other), kind="prior"
        )
    clear, unclear, cautions = main.headline(found)
    settings = {"group": group, "successes": successes, "trials": trials, "failures": failures}
    return Report(
        result=main.test,
        decided=found.holds(MATTERS),
        clear=clear,
        open=unclear,
        numbers=f"The counts are {h1:,} of {n1:,} against {h2:,} of {n2:,}. {main.numbers(found)}",
        doubts=cautions,
        far_rows=sorted(
            n for g, at in zip(groups, far, strict=True) for n in g.numbers[at].tolist()
        ),
        remarks=[remark, "Cases are taken to be independent."],
        summary=main.summary(("successes_1", h1), ("n_1", n1), ("successes_2", h2), ("n_2", n2)),
        estimator=partial(_estimates, names, totals),
        model=f"The rates of “{names[0]}” and “{names[1]}” were taken as binomial, each with a "
        f"uniform Beta(1, 1) prior. Their difference was compared with a ROPE of ±{rope:g}. The "
        f"Bayes factor is against one shared rate, with the same prior. {remark}",
        panels=main.panels(*rate_difference_density(*totals)),
        rows=rows,
        call=(
            "rates",
            settings | {"count": count, "success": success, "rope": rope, "ordered": ordered},
        ),
        pymc_code=PYMC_CODE,
    )


def _totals(groups: list[Counts], keep: list[Mask], inflation: float) -> Totals:
    """The counts in some rows, if it takes so many trials to equal an independent one."""
    sums = (each[at].sum() for group, at in zip(groups, keep, strict=True) for each in group[:2])
    h1, n1, h2, n2 = (round(total / inflation) for total in sums)
    return h1, n1, h2, n2


def _estimates(names: list[str], totals: Totals) -> dict[str, Interval]:
    found = {}
    for name, hits, n in zip(names, totals[::2], totals[1::2], strict=True):
        a, b = hits + 1, n - hits + 1
        centre, scale = np.log(a / b), (1 / a + 1 / b) ** 0.5
        density = np.exp(logit_beta_log_density(centre + scale * intervals.OUTWARD, a, b))
        logits = np.array(intervals.of_density(centre, scale, density))
        found[name] = Interval(*(1 / (1 + np.exp(-logits))).tolist())
    return found | {" − ".join(names): intervals.of_masses(*rate_difference_density(*totals))}
