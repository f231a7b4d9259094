"""Two groups' successes and trials, from any of the ways in which a table holds them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from occam.analysis.rows import Columns, Rows, complete_rows
from occam.arrays import Array
from occam.exact import checks
from occam.tables.cells import quote

YES = frozenset({"1", "yes", "y", "true", "t", "pass", "passed", "success", "positive", "+"})
NO = frozenset({"0", "no", "n", "false", "f", "fail", "failed", "failure", "negative", "-"})


class Counts(NamedTuple):
    """One group's rows."""

    successes: Array
    trials: Array
    numbers: NDArray[np.intp]


def read(
    table: Columns,
    group: str | Sequence[str],
    successes: str,
    trials: str | None,
    failures: str | None,
    count: str | None,
    success: str | float | None,
) -> tuple[Rows, dict[str, Counts], str]:
    """The rows, each group's counts, and a remark on what was counted."""
    is_long = isinstance(group, str | int)
    if sum(each is not None for each in (trials, failures, count)) > is_long:
        raise ValueError("Give one of trials, failures and count, and none with a list of groups.")
    other = trials if failures is None else failures
    worded = ["group"] * is_long + ["successes"] * (other is None)
    roles = {"trials": trials, "failures": failures, "count": count}
    rows = complete_rows(table, labels=worded, dated=(), group=group, successes=successes, **roles)
    if other is None:
        hits, counted = _outcomes(rows, successes, success)
        totals = np.ones_like(hits) if count is None else _whole(rows, count)
        hits, remark = hits * totals, f"The rates are of {counted} in “{successes}”."
    else:
        hits, totals = _whole(rows, successes), _whole(rows, other)
        totals = totals if failures is None else hits + totals
        rows.require(successes, hits <= totals, "a count within its trials")
        link = "among" if failures is None else "against"
        remark = f"The rates are of “{successes}” {link} “{other}”."
    if isinstance(group, str | int):
        members = _members(rows, group).items()
        return rows, {n: Counts(hits[m], totals[m], rows.numbers[m]) for n, m in members}, remark
    if len(group) != 2:
        raise ValueError(f"group must list two columns, not {len(group)}.")
    sizes = {str(name): _whole(rows, name) for name in group}
    return rows, {n: Counts(hits * size, size, rows.numbers) for n, size in sizes.items()}, remark


def _whole(rows: Rows, name: str) -> Array:
    if name in rows.units:
        raise ValueError(f"“{name}” is in {rows.units[name]}, but a rate needs counts.")
    values = rows.kept[name]
    rows.require(name, (values >= 0) & (values == values.round()), "a count")
    return values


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

    if success is not None and (success := checks.label(success)) not in labels:
        raise ValueError(f"success must be one of {labels}, not {success!r}.")
    chosen = likely_success(labels) if success is None else str(success)
    counted = [chosen]
    if is_yes_or_no:  # Then yes, Y and TRUE are one outcome.
        side = NO if success is not None and chosen.lower() in NO else YES
        counted = [label for label in labels if label.lower() in side]
    return np.isin(column, counted).astype(float), " or ".join(map(quote, counted or ["yes"]))
