"""The questions that the workbench can ask. Each fills in a form, and returns its analysis."""

import re
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np

from occam.analysis import counts, degrees, grouping, pairs, proportions, selection
from occam.analysis.curves import curves
from occam.analysis.report import Progress, Report
from occam.analysis.workbench import columns
from occam.analysis.workbench.form import NONE, Form
from occam.exact.polynomial import HIGHEST_DEGREE
from occam.exact.regression import MOST_CATEGORIES, MOST_PREDICTORS
from occam.tables import arithmetic
from occam.tables.options import Question
from occam.tables.table import Table

type Pending = Callable[[Progress | None], Report]

NUMBER, CATEGORIES, A_GROUP, LEFT_OUT = "as a number", "as categories", "as a group", "not at all"
ALWAYS, REPLICATE, NO_PAIR = ", in every model", "as a replicate", "(none)"
LABELS, EACH, UNSURE = "labels in one column", "a column each", "(choose)"
SEVERAL, TWO_COLUMNS = "(replicates side by side)", "(a column for each)"
SUBJECT, CASES = "one subject", "separate cases"
TRIALS, FAILURES = "trials", "failures"


def _points(table: Table, form: Form) -> dict[str, Any]:
    """The fields that both questions about curves have, as their arguments."""
    bars, size = columns.error_bars(table), columns.named(table, "n|replicates")
    usable = [n for n in columns.by_promise(table) if n not in bars and not (bars and n == size)]
    by_name = {name.lower(): name for name in table}
    likely_x = [by_name.get("x"), *table.dated, *(n for n in usable if n.lower() != "y"), *table]
    x = form.menu("x", "x", table, next(filter(None, likely_x)))
    rest = [n for n in usable if n != x and n in table.numeric and n not in columns.serials(table)]
    likely = [by_name.get("y"), *(name for name in (*usable, *table) if name != x), x]
    is_several = columns.are_replicates(rest) and not columns.are_replicates([x, *rest])
    y = form.menu(
        "y", "y", [*table, SEVERAL], SEVERAL if is_several else next(filter(None, likely))
    )
    if y == SEVERAL:
        names = [name for name in columns.offered(table, x) if name in table.numeric]
        return {"x": x, "y": _some(form, names, rest, REPLICATE), "ordered": _ordered(form)}
    # Among several measurements, a bare "sd" could belong to any.
    is_only = y.lower() == "y" or rest == [y]
    own = [n for n, owner in bars.items() if owner == y or (owner is None and is_only)]
    yerr = _column(table, form, "yerr", "Error bars of y", own[0] if len(own) == 1 else None)
    settings = {"x": x, "y": y, "yerr": yerr}
    if yerr is not None:
        is_sd = columns.plain(yerr).endswith("sd")
        if n := _column(table, form, "n", "Their n, if they are sds", size if is_sd else None):
            settings |= {"yerr": None, "sd": yerr, "n": n}
    return settings | {"ordered": _ordered(form)}


def _polynomial(table: Table, form: Form) -> Pending:
    settings = _points(table, form)
    degree = int(form.menu("degree", "Highest degree", map(str, range(1, HIGHEST_DEGREE + 1)), "5"))
    return lambda progress: degrees.polynomials(
        table, highest_degree=degree, progress=progress, **settings
    )


def _named_curve(table: Table, form: Form) -> Pending:
    settings = _points(table, form)
    return lambda _: curves(table, **settings)


def _paired(table: Table, form: Form) -> Pending:
    usable = [name for name in table.numeric if name not in columns.serials(table)]
    likely = usable[-2:] if len(usable) > 1 else columns.by_promise(table)[:2]
    first = form.menu("first", "First", table, likely[0])
    second = form.menu("second", "Second", table, likely[-1])
    rope = _rope_box(table, form, first)
    folds = form.box("folds", "Folds, if cross-validated")
    fraction = form.box("test_fraction", "Or test share, if split at random")
    ordered = _ordered(form)

    def analysis(_: Progress | None) -> Report:
        return pairs.paired(
            table,
            first,
            second,
            rope=rope(),
            folds=arithmetic.value(folds) if folds.strip() else None,  # type: ignore[arg-type]
            test_fraction=arithmetic.value(fraction) if fraction.strip() else None,
            ordered=ordered,
        )

    return analysis


def _rates(table: Table, form: Form) -> Pending:
    labels = {name: columns.labels(table, name) for name in list(table)[:50]}
    usable = [name for name in labels if name not in columns.serials(table)] or list(table)
    twofold = [name for name in usable if len(labels[name]) == 2]
    worded = [name for name in usable if name not in table.numeric]
    few = [name for name in usable[:-1] if len(labels[name]) <= 4]  # A stray label is likely.
    likely = next(iter([name for name in few if name in worded] + few + twofold + usable))
    is_outcome = all(label.lower() in counts.YES | counts.NO for label in labels[likely])
    is_across = is_outcome and worded == [likely] and len(table.row_numbers) == 2
    group = form.menu("group", "Group", [*table, TWO_COLUMNS], TWO_COLUMNS if is_across else likely)
    rest = [name for name in usable if name != group]
    numeric = [name for name in rest if name in table.numeric]
    outcomes = [n for n in rest if n in twofold and (n in worded or set(labels[n]) == {"0", "1"})]
    default = next(iter(outcomes + numeric + rest), group)
    successes = form.menu("successes", "Successes, or outcome", table, default)
    others = [name for name in numeric if name != successes]
    settings: dict[str, Any] = {"group": group, "successes": successes}
    second, holds = None, TRIALS
    if group == TWO_COLUMNS:
        settings["group"] = _some(form, others, others, A_GROUP)
    else:
        second, holds = _second_count(table, form, [] if successes in outcomes else others)
    if second is not None:
        settings[holds] = second
    else:
        found = columns.labels(table, successes)
        if len(found) == 2 and (successes in outcomes or set(found) == {"1", "2"}):
            usual = counts.likely_success(found)
            settings["success"] = form.menu("success", "Outcome to count", found, usual)
        if group != TWO_COLUMNS:
            size = columns.named(table, r"n|counts?|freq\w*|number|cases")
            size = size or (others[0] if others and len(table.row_numbers) <= 4 else None)
            settings["count"] = _column(table, form, "count", "Cases in each row", size)
    points, ordered = form.box("points", "ROPE, in percentage points"), _ordered(form)

    def analysis(_: Progress | None) -> Report:
        if holds == UNSURE:
            raise Question(
                f"Does “{second}” count all the trials, or only the failures?",
                {"all the trials": {"holds": TRIALS}, "the failures": {"holds": FAILURES}},
            )
        if (rope := _rope(points.replace("%", ""))) >= 100:
            raise ValueError(f"The ROPE must be under 100 percentage points, not {rope:g}.")
        return proportions.rates(table, rope=rope / 100, ordered=ordered, **settings)

    return analysis


def _second_count(table: Table, form: Form, others: list[str]) -> tuple[str | None, str]:
    """The column of trials or of failures, and which. If its name does not say, the reader must."""
    trials = columns.named(table, r"n|.*(trials|total).*")
    failures = columns.named(table, rf".*fail.*|{'|'.join(filter(str.isalpha, counts.NO - {'n'}))}")
    likely = next((name for name in (trials, failures, *others[-1:]) if name in others), None)
    if (second := _column(table, form, "trials", "Trials or failures, if counts", likely)) is None:
        return None, TRIALS
    is_trials = second == trials or (second != failures and form.choices.get("trials") == second)
    usual = TRIALS if is_trials else FAILURES if second == failures else UNSURE
    return second, form.menu("holds", f"“{second}” holds", dict.fromkeys([usual, TRIALS, FAILURES]))


def _predictors(table: Table, form: Form) -> Pending:
    measured, rows = columns.measured(table), len(table.row_numbers)
    # People put the outcome first or last. The one with more different values is the likelier.
    likely = max(measured[-1], measured[0], key=lambda name: len(columns.labels(table, name)))
    y = form.menu("y", "To predict", table, next((n for n in table if n.lower() == "y"), likely))
    uses, skipped = {}, columns.serials(table) | set(table.dated)
    for name in columns.offered(table, y):
        count, is_words = len(columns.labels(table, name)), name not in table.numeric
        is_id = is_words and count > min(MOST_CATEGORIES, rows // 2)
        is_sparse = is_words and count and np.mean(table.as_text(name) == "") > 0.5
        is_useless = is_id or is_sparse or count < 2 or name in skipped
        ways = [CATEGORIES] if is_words else [NUMBER, CATEGORIES]
        options = [*ways, *(way + ALWAYS for way in ways), LEFT_OUT]
        usual = LEFT_OUT if is_useless else ways[0]
        uses[name] = form.menu(f"use {name}", f"Use “{name}”", options, usual)
    names = [name for name, use in uses.items() if use != LEFT_OUT]
    offered = {f"{a} × {b}": (a, b) for a, b in combinations(names[:MOST_PREDICTORS], 2)}
    interactions = list[tuple[str, str]]()
    while offered:  # Each one that is chosen brings a menu for another.
        name = f"interaction {len(interactions) + 1}"
        if (chosen := form.menu(name, name.capitalize(), [NO_PAIR, *offered])) == NO_PAIR:
            break
        interactions.append(offered.pop(chosen))
    settings: dict[str, Any] = {
        "categories": [name for name in names if uses[name].startswith(CATEGORIES)],
        "always": [name for name in names if uses[name].endswith(ALWAYS)],
        "ordered": _ordered(form),
    }
    return lambda _: selection.predictors(table, y, names, interactions=interactions, **settings)


def _groups(table: Table, form: Form) -> Pending:
    sd, n = columns.named(table, r"(.*[_ .])?sd"), columns.named(table, "n|replicates")
    sd, n = (sd, n) if sd and n else (None, None)
    measured, rows = (
        [m for m in columns.measured(table) if m not in (sd, n)],
        len(table.row_numbers),
    )
    sizes = {name: len(columns.labels(table, name)) for name in columns.offered(table)}
    most = min(grouping.MOST_GROUPS, rows if sd else rows / 2)
    few = [name for name, size in sizes.items() if 2 <= size <= most and name not in (sd, n)]
    worded = [name for name in few if name not in table.numeric]
    labels = worded or sorted(few, key=sizes.__getitem__)
    # A column of a few numbers could be the groups' codes, or one group's scores.
    layouts = [LABELS, EACH] if worded or sd else [UNSURE, LABELS, EACH] if few else [EACH, LABELS]
    layout = form.menu("layout", "Groups are", layouts)
    if layout == UNSURE:
        raise Question(
            f"Are the numbers in “{labels[0]}” the labels of groups, or is each column a group?",
            {LABELS: {"layout": LABELS}, EACH: {"layout": EACH}},
        )
    settings: dict[str, Any] = {}
    each_row = CASES
    if layout == LABELS:
        group = settings["group"] = form.menu("group", "Group", table, next(iter(labels), None))
        others = sorted((m for m in measured if m != group), key=lambda m: -sizes.get(m, 0))
        shown = settings["value"] = form.menu(
            "value", "Measurement", table, next(iter(others), None)
        )
        if sd := _column(table, form, "sd", "Its sd, if it is a mean", sd):
            settings |= {"sd": sd, "n": _column(table, form, "n", "And its n", n)}
    else:
        chosen = settings["group"] = _some(form, columns.offered(table), measured, A_GROUP)
        shown = next(iter([*chosen, *table]))
        is_full = len(chosen) > 1 and not any(table.missing.get(name) for name in chosen)
        ways = [UNSURE] * is_full + [CASES, SUBJECT]
        each_row = form.menu("each_row", "The values in a row are from", ways)
        settings["subjects"] = each_row == SUBJECT or (False if is_full else None)
    rope, ordered = _rope_box(table, form, shown), _ordered(form)

    def analysis(_: Progress | None) -> Report:
        if each_row == UNSURE:
            raise Question(
                "Is each row one subject, measured in every column, or are these separate cases?",
                {way: {"each_row": way} for way in (SUBJECT, CASES)},
            )
        return grouping.groups(table, rope=rope(), ordered=ordered, **settings)

    return analysis


CURVE, NAMED_CURVE, PAIRED = "Which polynomial?", "Which curve?", "Two paired columns"
PREDICTORS, GROUPS, RATES = "Which predictors?", "Do the groups differ?", "Two rates"
QUESTIONS = {
    CURVE: _polynomial,
    NAMED_CURVE: _named_curve,
    PREDICTORS: _predictors,
    GROUPS: _groups,
    PAIRED: _paired,
    RATES: _rates,
}


def _column(table: Table, form: Form, name: str, label: str, usual: str | None) -> str | None:
    """A menu for a column of numbers that may be left unchosen."""
    choice = form.menu(name, label, [NONE, *table.numeric], usual or NONE)
    return None if choice == NONE else choice


def _some(form: Form, names: list[str], usual: list[str], use: str) -> list[str]:
    """A menu for each column, and those that are put to this use."""
    defaults = {name: use if name in usual else LEFT_OUT for name in names}
    return [
        n for n in names if form.menu(f"use {n}", f"Use “{n}”", [use, LEFT_OUT], defaults[n]) == use
    ]


def _ordered(form: Form) -> bool:
    return form.menu("order", "The order of rows", ["may matter", "means nothing"]) == "may matter"


def _rope_box(table: Table, form: Form, name: str) -> Callable[[], float]:
    """Ask for a ROPE in a column's units. Reading it may fail, so that waits until it is used."""
    unit = table.units.get(name, "")
    units = "percentage points" if unit == "%" else unit or "their units"
    text = form.box("rope", f"ROPE half-width, in {units}")

    def read() -> float:
        if "%" in text and unit != "%" and np.nanmax(np.abs(table.as_numbers(name))) > 1:
            raise ValueError(f"Type the ROPE in the units of “{name}”, not as a percentage.")
        return _rope(text.replace(unit, ""))

    return read


def _rope(text: str) -> float:
    if not text.strip():
        raise ValueError("Type the ROPE: the smallest difference that would matter to you.")
    # Typed arithmetic would take these for odds, or for a subtraction.
    if ends := re.fullmatch(r"(.*\d)\s*(?:to|:|\.\.+|[-–])\s*(.+)", text.strip(" []()"), re.I):
        low, high = map(arithmetic.value, ends.groups())
        if low != -high:
            raise ValueError(
                f"The ROPE is centred on zero, so it cannot run from {low:g} to {high:g}. Type "
                f"its half-width, such as {abs(high):g}."
            )
        return abs(high)
    rope = arithmetic.value(text.strip().removeprefix("±"))
    if rope < 0:
        raise ValueError(f"The ROPE is a half-width and cannot be negative: type {-rope:g}.")
    return rope
