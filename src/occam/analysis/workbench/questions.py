"""The questions that the workbench can ask. Each fills in a form, and returns its analysis."""

import re
from collections.abc import Callable

import numpy as np

from occam.analysis import curves, grouping, pairs, proportions, selection
from occam.analysis.report import Progress, Report
from occam.analysis.rows import holds_labels
from occam.analysis.workbench.form import NONE, Form
from occam.exact.polynomial import HIGHEST_DEGREE
from occam.exact.regression import MOST_CATEGORIES
from occam.tables import arithmetic
from occam.tables.options import Question
from occam.tables.table import Table

type Pending = Callable[[Progress | None], Report]

NUMBER, CATEGORIES, A_GROUP, LEFT_OUT = "as a number", "as categories", "as a group", "not at all"
LABELS, EACH, UNSURE = "labels in one column", "a column each", "(choose)"
MOST_MENUS = 100
_SERIAL = re.compile(
    r"|#|i|id|idx|index|row|obs|no\.?|nr\.?|unnamed: 0|subject|case|patient|participant"
    r"|.*[ _.]id|id[ _.].*"
)
_ERROR_BAR = re.compile(r"(y[_ ]?)?(err(ors?)?|sigma|σ|sd|se|sem|unc(ertainty)?)([_ ]?y)?|dy|δy")


def _curve(table: Table, form: Form) -> Pending:
    usable = [name for name in _by_promise(table) if not _is_error_bar(name)] or list(table)
    by_name = {name.lower(): name for name in table}
    likely_x = [by_name.get("x"), *table.dated, *(n for n in usable if n.lower() != "y"), *usable]
    x = form.menu("x", "x", table, next(filter(None, likely_x)))
    others = [name for name in (*usable, *table) if name != x]
    y = form.menu("y", "y", table, by_name.get("y") or next(iter(others), x))
    bars = [name for name in table.numeric if _is_error_bar(name) and name not in (x, y)]
    # Among several measurements, a bare "sd" could belong to any.
    is_clear = len(bars) == 1 and (
        y.lower() == "y" or len(set(table.numeric) - {x, y, *_serials(table)}) == 1
    )
    yerr = form.menu(
        "yerr", "Error bars of y", [NONE, *table.numeric], bars[0] if is_clear else NONE
    )
    degree = form.menu("degree", "Highest degree", map(str, range(1, HIGHEST_DEGREE + 1)), "5")
    return lambda progress: curves.polynomials(
        table, x, y, yerr=_optional(yerr), highest_degree=int(degree), progress=progress
    )


def _paired(table: Table, form: Form) -> Pending:
    usable = [name for name in table.numeric if name not in _serials(table)]
    likely = usable[-2:] if len(usable) > 1 else _by_promise(table)[:2]
    first = form.menu("first", "First", table, likely[0])
    second = form.menu("second", "Second", table, likely[-1])
    rope = _rope_box(table, form, first)
    folds = form.box("folds", "Folds, if cross-validated")
    fraction = form.box("test_fraction", "Or test share, if split at random")

    def analysis(_: Progress | None) -> Report:
        return pairs.paired(
            table,
            first,
            second,
            rope=rope(),
            folds=arithmetic.value(folds) if folds.strip() else None,  # type: ignore[arg-type]
            test_fraction=arithmetic.value(fraction) if fraction.strip() else None,
        )

    return analysis


def _rates(table: Table, form: Form) -> Pending:
    labels = {name: _labels(table, name) for name in list(table)[:50]}
    usable = [name for name in labels if name not in _serials(table)] or list(table)
    twofold = [name for name in usable if len(labels[name]) == 2]
    worded = [name for name in usable if name not in table.numeric]
    few = [name for name in usable[:-1] if len(labels[name]) <= 4]  # A stray label is likely.
    likely = [name for name in few if name in worded] + few + twofold + usable
    group = form.menu("group", "Group", table, likely[0])
    rest = [name for name in usable if name != group]
    numeric = [name for name in rest if name in table.numeric]
    outcomes = [n for n in rest if n in twofold and (n in worded or set(labels[n]) == {"0", "1"})]
    default = next(iter(outcomes + numeric + rest), group)
    successes = form.menu("successes", "Successes, or outcome", table, default)
    others = [name for name in numeric if name != successes]
    named = [name for name in others if re.search(r"^n$|trials|total", name, re.I)]
    likely_trials = NONE if successes in outcomes else [*named, *others[-1:], NONE][0]
    trials = form.menu("trials", "Trials, if counts", [NONE, *table.numeric], likely_trials)
    success, found = None, _labels(table, successes)
    if trials == NONE and len(found) == 2 and (successes in outcomes or set(found) == {"1", "2"}):
        success = form.menu("success", "Outcome to count", found, proportions.likely_success(found))
    points = form.box("points", "ROPE, in percentage points")

    def analysis(_: Progress | None) -> Report:
        rope = _rope(points.replace("%", ""))
        if rope >= 100:
            raise ValueError(f"The ROPE must be under 100 percentage points, not {rope:g}.")
        return proportions.rates(
            table, group, successes, trials=_optional(trials), success=success, rope=rope / 100
        )

    return analysis


def _predictors(table: Table, form: Form) -> Pending:
    measured = _measured(table)
    # People put the outcome first or last. The one with more different values is the likelier.
    likely = max(measured[-1], measured[0], key=lambda name: len(_labels(table, name)))
    y = form.menu("y", "To predict", table, next((n for n in table if n.lower() == "y"), likely))
    uses = {}
    for name in _offered(table, y):
        count, is_words = len(_labels(table, name)), holds_labels(table, name)
        is_id = is_words and count > min(MOST_CATEGORIES, len(table.row_numbers) // 2)
        is_useless = is_id or count < 2 or not (is_words or name in measured)
        usual = LEFT_OUT if is_useless else CATEGORIES if is_words else NUMBER
        options = [CATEGORIES, LEFT_OUT] if is_words else [NUMBER, CATEGORIES, LEFT_OUT]
        uses[name] = form.menu(f"use {name}", f"Use “{name}”", options, usual)
    names = [name for name, use in uses.items() if use != LEFT_OUT]
    categories = [name for name in names if uses[name] == CATEGORIES]
    return lambda _: selection.predictors(table, y, names, categories=categories)


def _groups(table: Table, form: Form) -> Pending:
    measured, half = _measured(table), len(table.row_numbers) / 2
    counts = {name: len(_labels(table, name)) for name in _offered(table)}
    few = [n for n, count in counts.items() if 2 <= count <= min(grouping.MOST_GROUPS, half)]
    worded = [name for name in few if name not in table.numeric]
    labels = worded or sorted(few, key=counts.__getitem__)
    # A column of a few numbers could be the groups' codes, or one group's scores.
    layouts = [LABELS, EACH] if worded else [UNSURE, LABELS, EACH] if few else [EACH, LABELS]
    layout = form.menu("layout", "Groups are", layouts)
    if layout == UNSURE:
        raise Question(
            f"Are the numbers in “{labels[0]}” the labels of groups, or is each column a group?",
            {LABELS: {"layout": LABELS}, EACH: {"layout": EACH}},
        )
    group: str | list[str]
    if layout == LABELS:
        group = form.menu("group", "Group", table, next(iter(labels), None))
        others = sorted((n for n in measured if n != group), key=lambda n: -counts.get(n, 0))
        value = form.menu("value", "Measurement", table, next(iter(others), None))
    else:
        value, group = None, []
        for name in _offered(table):
            usual = A_GROUP if name in measured else LEFT_OUT
            if form.menu(f"use {name}", f"Use “{name}”", [A_GROUP, LEFT_OUT], usual) == A_GROUP:
                group.append(name)
    rope = _rope_box(table, form, value or next(iter(group), measured[0]))
    return lambda _: grouping.groups(table, group, value, rope=rope())


CURVE, PAIRED, RATES = "Which polynomial?", "Two paired columns", "Two rates"
PREDICTORS, GROUPS = "Which predictors?", "Do the groups differ?"
QUESTIONS = {
    CURVE: _curve,
    PREDICTORS: _predictors,
    GROUPS: _groups,
    PAIRED: _paired,
    RATES: _rates,
}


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


def _measured(table: Table) -> list[str]:
    """The numeric columns, but for those whose name or values show that they number the rows."""
    named = _serials(table)
    counting = {n for n in table.numeric if np.all(np.diff(table.as_numbers(n)) == 1)}
    return [name for name in table.numeric if name not in named | counting] or list(table)


def _offered(table: Table, outcome: str | None = None) -> list[str]:
    """The columns that get a menu each."""
    names = [name for name in table if name != outcome]
    if len(names) > MOST_MENUS:
        raise ValueError(
            f"This question takes a table of up to {MOST_MENUS} columns, not {len(table):,}. "
            "Save a copy with only those that you need."
        )
    return names


def _optional(choice: str) -> str | None:
    return None if choice == NONE else choice


def _rope(text: str) -> float:
    if not text.strip():
        raise ValueError("Type the ROPE: the smallest difference that would matter to you.")
    rope = arithmetic.value(text.strip().removeprefix("±"))
    if rope < 0:
        raise ValueError(f"The ROPE is a half-width and cannot be negative: type {-rope:g}.")
    return rope


def _is_error_bar(name: str) -> bool:
    return bool(_ERROR_BAR.fullmatch(re.sub(r" ?[(\[].*", "", name).lower()))


def _serials(table: Table) -> set[str]:
    """The columns that only number the rows."""
    unnamed_first = table.unnamed & set(list(table)[:1])
    return unnamed_first | {name for name in table if _SERIAL.fullmatch(name.lower())}


def _by_promise(table: Table) -> list[str]:
    """The columns, with those most likely to be measurements first."""
    serials, numeric = _serials(table), set(table.numeric)
    promising = sorted(table, key=lambda name: (name not in numeric, name in serials))
    # With one measurement, a serial number may be its x. Keep them in the file's order.
    return [*table.numeric, *promising[len(numeric) :]] if len(numeric - serials) < 2 else promising


def _labels(table: Table, name: str) -> list[str]:
    try:
        return sorted(set(table.as_text(name)) - {""})
    except ValueError:  # It is reported if the column is chosen.
        return []
