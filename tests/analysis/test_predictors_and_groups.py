"""The verdicts on predictors and on groups: seldom wrong outright, and given when they can be."""

import json
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

import occam
from occam import analysis
from occam.analysis.workbench.questions import GROUPS, PREDICTORS


def regression(make, n=60, count=5, correlation=0.3):
    def table(random):
        x = np.sqrt(1 - correlation) * random.normal(size=(count, n))
        x += np.sqrt(correlation) * random.normal(size=n)
        return {f"x{j}": x[j] for j in range(count)} | {"y": make(x, random.normal(size=n))}

    return table


def with_wild_row(random):
    table = regression(lambda x, e: x[0] + e)(random)
    table["x1"][0], table["y"][0] = 4, 25
    return table


def with_a_proxy_for_the_bend(random):
    table = regression(lambda x, e: 2 * x[0] ** 2 + e, n=100)(random)
    return table | {"x1": np.abs(table["x0"]) + random.normal(0, 0.5, 100)}


# A way to make a table, the predictors that matter, and how many runs in 100 must name them.
REGRESSIONS = {
    "clear": (regression(lambda x, e: x[0] - x[1] + e), {"x0", "x1"}, 75),
    "noise": (regression(lambda x, e: e, count=10), set(), 0),
    "few rows": (regression(lambda x, e: x[0] + e, n=9), {"x0"}, 0),
    "twins": (regression(lambda x, e: x[0] + e, correlation=0.99), {"x0"}, 0),
    "a bowl": (regression(lambda x, e: x[0] ** 2 + x[1] + e, n=300), {"x0", "x1"}, 0),
    "a product": (regression(lambda x, e: x[0] * x[1] + e, n=300), {"x0", "x1"}, 0),
    "growing scatter": (regression(lambda x, e: x[0] + np.exp(x[1]) * e, n=150), {"x0"}, 0),
    "scores of 1 to 5": (
        regression(lambda x, e: np.clip(np.round(3 + x[0] + e), 1, 5), n=300),
        {"x0"},
        75,
    ),
    "a wild row": (with_wild_row, {"x0"}, 0),
    "a proxy": (with_a_proxy_for_the_bend, {"x0"}, 0),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", REGRESSIONS)
def test_verdicts_on_predictors(name):
    make, real, needed = REGRESSIONS[name]
    wrong = right = 0
    for seed in range(100):
        table = make(np.random.default_rng(seed))
        report = analysis.predictors(table, "y", list(table)[:-1])
        named = {x for x in table if f"“{x}” (" in report.verdict}
        dismissed = report.verdict.partition("is added by")[2].partition(".")[0]
        is_denied = report.verdict.startswith("No predictor") and real
        is_wrong = named - real or is_denied or any(x in dismissed for x in real)
        wrong += report.decided and bool(is_wrong)
        right += report.decided and named == real
    print(f"{name}: {wrong} wrong, {right} right")
    assert wrong <= 10
    assert right >= needed


def normal(*groups):
    return lambda random: [random.normal(*group) for group in groups]


# A way to make the samples, the right headline, and how many runs in 100 must give it.
DIFFER, SAME = "The groups differ", "The groups are practically equivalent"
SAMPLES = {
    "clear": (normal((0, 1, 40), (1.2, 1, 40)), DIFFER, 75),
    "one of five": (normal(*[(0, 1, 25)] * 4, (1.5, 1, 25)), DIFFER, 75),
    "equal": (normal((0, 1, 600), (0, 1, 600)), SAME, 75),
    "six equal": (normal(*[(0, 1, 8)] * 6), SAME, 0),
    "small and noisy": (normal((0, 6, 6), (0, 1, 90)), SAME, 0),
    "one noisy group": (normal((0, 1, 50), (3, 1, 50), (0, 30, 50)), DIFFER, 75),
    "many, a little skewed": (lambda r: r.gamma(4, 1, (2, 2000)) + np.c_[[0, 5]], DIFFER, 95),
    "skewed": (lambda random: random.lognormal(0, 1.5, (2, 20)), SAME, 0),
    "scores of 1 to 5": (lambda r: [1 + r.binomial(4, p, 80) for p in (0.5, 0.75)], DIFFER, 75),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_verdicts_on_groups(name):
    make, truth, needed = SAMPLES[name]
    tables = (dict(zip("abcdef", make(np.random.default_rng(k)), strict=False)) for k in range(100))
    reports = (analysis.groups(table, list(table), rope=0.25) for table in tables)
    outcomes = [report.verdict.startswith(truth) for report in reports if report.decided]
    print(f"{name}: {outcomes.count(False)} wrong, {sum(outcomes)} right")
    assert outcomes.count(False) <= 10
    assert sum(outcomes) >= needed


@pytest.mark.parametrize("codes", [(0, 1, 2), (2, 0, 1), (1.0, 2.0, 0.0)])
def test_codes_and_layout_change_nothing(codes):
    plants = pd.DataFrame(occam.data.load("plant_growth"))
    coded = plants.assign(
        group=plants["group"].map(dict(zip(["ctrl", "trt1", "trt2"], codes, strict=True)))
    )
    wide = {name: rows["weight"].to_list() for name, rows in plants.groupby("group")}
    wide["ctrl"] += [None, np.nan]
    for report in (
        analysis.groups(coded, "group", "weight", rope=0.1),
        analysis.groups(wide, list(wide), rope=0.1),
    ):
        assert np.exp(report.result.log_bayes_factor) == pytest.approx(3.897, abs=5e-4)
        assert "is meaningfully higher" in report.clear[0]
        assert "leaves it open whether the groups differ" in report.open[0]


@pytest.mark.parametrize("seed", range(4))
def test_the_checks_ignore_units_and_order(seed):
    days = pd.DataFrame(occam.data.load("stackloss"))
    moved = (1.8 * days + 32).sample(frac=1, random_state=seed)
    one, other = (analysis.predictors(t, "loss", list(days)[:3]) for t in (days, moved))
    assert one.decided
    assert (one.verdict, list(one.cautions)) == (other.verdict, list(other.cautions))


def test_a_bend_or_crossing_slopes_are_not_dismissed():
    random, x, k = np.random.default_rng(0), np.tile(np.arange(-4.5, 5), 30), np.arange(300) // 100
    for y in x**2, (k - 1) * x:
        table = {"x": x, "g": k, "y": y + random.normal(size=300)}
        report = analysis.predictors(table, "y", ["x", "g"], categories="g")
        assert not report.decided
        assert re.search("Whether “x”.* hangs on (a bend|the interaction)", report.verdict)
        assert "added by “x”" not in report.verdict


def test_columns_may_be_numbered():
    table = pd.DataFrame(occam.data.load("stackloss")).set_axis(range(4), axis=1)
    assert analysis.predictors(table, 3, [0, 1]).verdict.startswith("“0” (")


def bench_of(table, **choices):
    bench = analysis.Workbench()
    bench.load(pd.DataFrame(table).to_csv(index=False), "table")
    bench.choose(**choices)
    return bench


@pytest.mark.parametrize("name", ["subject_id", "animal"])
def test_an_id_is_not_the_measurement(name):
    teeth = occam.data.load("tooth_growth") | {name: range(101, 161)}
    assert "differ in “length”" in repr(bench_of(teeth, question=GROUPS, rope="1"))
    bench = bench_of(teeth, question=PREDICTORS)
    assert bench.result.call[1]["y"] == "length"
    assert (name in bench.result.result.inclusion) != (f"Not used: “{name}”" in repr(bench))


def test_codes_or_scores_is_a_question():
    scores = {"old": [1, 2, 3, 2, 1] * 4, "new": [4, 5] * 10}
    bench = bench_of(scores, question=GROUPS, rope="1")
    assert "labels of groups, or" in bench.problem
    bench.choose(**bench.answers["a column each"])
    assert "Is each row one subject" in bench.problem
    bench.choose(**bench.answers["separate cases"])
    assert "“new” is meaningfully higher" in bench.result.verdict


def test_a_group_called_na_is_not_lost():
    y = np.tile([0, 5, 5], 40) + np.random.default_rng(0).normal(size=120)
    report = bench_of({"region": ["NA", "EU", "AS"] * 40, "y": y}, question=GROUPS, rope="1").result
    assert "NA cell: 40. Those cells are “region” in rows 2, 5, 8" in repr(report)
    made = bench_of({"region": ["NA", "EU", "AS"] * 40, "y": y}, question=GROUPS, rope="1")
    made.choose(**{"role region": "label, even NA"})
    assert "is meaningfully higher than “NA”" in made.result.verdict


def test_paired_columns_are_not_groups():
    report = analysis.groups(occam.data.load("shoes"), ["A", "B"], rope=5)
    assert "If each row is one subject, say so" in report.cautions["misfit"]
    report = analysis.groups(occam.data.load("sleep"), ["drug_1", "drug_2"], rope=0.1)
    assert "differ hangs on whether each row is one subject" in report.verdict
    report = analysis.groups(
        occam.data.load("sleep"), ["drug_1", "drug_2"], rope=0.1, subjects=True
    )
    assert "“drug_2” is meaningfully higher" in report.clear[0]


def test_a_word_among_numbers_is_a_mistake_and_not_a_category():
    table = {"x": [1, 2, "3 cm", 4, 2, 1], "y": [2, 1, 4, 3, 6, 5]}
    with pytest.raises(ValueError, match="Row 3, column “x”"):
        analysis.predictors(table, "y", ["x"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("g",), "Give a column of labels"),
        ((["v"],), "You chose 1 column"),
        (("v", "w"), "“v” has 20 labels"),
        (("g", "v"), "“B” has 1 value"),
    ],
)
def test_groups_that_cannot_be_compared(arguments, message):
    table = {"g": ["a"] * 10 + ["b"] * 9 + ["B"], "v": range(20), "w": range(20)}
    with pytest.raises(ValueError, match=message):
        analysis.groups(table, *arguments, rope=1)


@pytest.mark.slow
@pytest.mark.parametrize("question", [PREDICTORS, GROUPS])
def test_the_downloaded_model_agrees_with_the_exact_one(question):
    bench = analysis.Workbench()
    bench.load_example("tooth_growth")
    bench.choose(question=question)
    notebook = nbformat.reads(bench.download("analysis.ipynb"), 4)
    means = "idata.posterior[wanted[0]].mean(['chain', 'draw']).values.tolist()"
    last = f"import json\nprint(json.dumps([report.sentences, {means}]))"
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    NotebookClient(notebook, kernel_name="python3").execute()
    sentences, sampled = json.loads(notebook.cells[-1].outputs[0].text)
    assert sentences == [each for each in bench.result.sentences if not each.startswith("Not used")]
    exact = bench.result.result
    if question == GROUPS:
        expected = [sample.mean() for sample in exact.samples.values()]
    else:  # The full model has nearly all of the probability.
        expected = list(exact.coefficients.values())
    assert sampled == pytest.approx(expected, abs=0.15)
