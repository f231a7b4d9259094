"""The tables and verdicts that people bring: each is shown as read, and none misleads."""

import csv
import io
import pickle
import re
import zipfile
from xml.etree import ElementTree

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_allclose
from scipy import stats

import occam
from occam import analysis
from occam.analysis.workbench.markup import parts, respond
from occam.analysis.workbench.questions import GROUPS, NAMED_CURVE, PAIRED, PREDICTORS, RATES
from occam.tables.table import parse_table
from tests.analysis.test_workbench import QUADRATIC, X, Y, bench, chosen
from tests.data.cases import lines

NOISE = np.random.default_rng(0).normal(size=(3, 36)).round(2)
SHIFTED = NOISE[0] + np.repeat([0, 0, 4], 12)


def answered(made, meaning):
    made.choose(**made.answers[meaning])
    return made


def fates(made):
    rows = re.findall(r'name="row (\d+)".*?</th><td>(.*?)</td>', parts(made)["preview"], re.S)
    return {int(number): fate for number, fate in rows}


def test_the_grid_shows_each_rows_fate_and_changes_it():
    y = [*Y[:20], "NA", 999, *Y[22:]]
    made = bench(f"A title\n{lines('x,y', X, y)}\nSource: mine")
    shown = fates(made)
    assert shown[1] == shown[43] == "left out: a title, units or a note"
    assert (shown[3], shown[23], shown[24]) == (
        "used",
        "dropped: no “y”",
        "used, but far from the rest",
    )
    assert 10 not in shown
    made.choose(**{"row 24": False, "shown": "all"})
    assert (fates(made)[24], fates(made)[10]) == ("left out: as you asked", "used")
    assert "Left out as you asked: row 24" in made.result.methods
    assert made.result.decided
    made.choose(**{"row 24": True})
    assert made.result.far_rows == (24,)
    made.choose(drop="3-5, 24")
    assert "Rows used: 35" in repr(made)


def test_a_summary_can_be_taken_back_and_roles_stay_while_something_is_wrong():
    made = bench("site,a,b\nA,1.5,2.5\nB,2.5,3.1\nC,4.5,5.2\nTotal,8.5,10.8")
    assert fates(made)[5] == "left out: a summary"
    made.choose(**{"row 5": True})
    assert "Rows used: 4" in repr(made)
    made = bench("x,y\n1,2.1\n2,3.9\n4,8.2\n7,14.2")
    assert (made.table, chosen(made)["role y"]) == (None, "number")
    answered(made, "data").choose(**{"role y": "unused"})
    assert (list(made.table), chosen(made)["role y"]) == (["x"], "unused")
    respond(made, {"choices": {"role gone": "label", "role y": "number"}}, b"", None)
    assert made.result


@pytest.mark.parametrize("code", ["-999", "-999.0", "−999"])
def test_a_missing_code_is_a_number_however_it_is_written(code):
    table = parse_table("x,y\n1,-999.0\n2,-999\n3,-9.99e2\n4,5", missing=[code])
    assert table.missing["y"] == 3


def test_words_among_a_few_numbers_are_labels():
    made = bench(
        lines("dose,y", np.repeat(["control", 10, 20], 12), SHIFTED), question=GROUPS, rope=1
    )
    assert list(made.result.result.samples) == ["10", "20", "control"]
    made = bench(
        lines("y,a,rooms", SHIFTED, NOISE[1], np.repeat([1, 2, "4+"], 12)), question=PREDICTORS
    )
    assert made.result.call[1]["categories"] == ["rooms"]


def test_a_bad_cell_is_an_error_only_when_its_column_is_used():
    content = lines("g,y,weight", np.repeat(list("abc"), 12), SHIFTED, [*range(20, 55), "20 g"])
    assert bench(content, question=GROUPS, rope=1, value="y").result.decided
    assert "Row 37, column “weight”" in bench(content, question=PREDICTORS, y="y").problem
    assert bench(content, question=PREDICTORS, y="y", **{"use weight": "not at all"}).result.decided


@pytest.mark.parametrize(
    ("labels", "answer"),
    [
        (["CONTROL", *["control"] * 11, *"a" * 12, *"b" * 12], "one"),
        ([each for label in ("control", "a", "b") for each in (label, *[""] * 11)], "yes"),
    ],
)
def test_doubtful_labels_are_a_question(labels, answer):
    made = answered(bench(lines("g,y", labels, SHIFTED), question=GROUPS, rope=1), answer)
    assert {n: len(v) for n, v in made.result.result.samples.items()} == dict.fromkeys(
        ["a", "b", "control"], 12
    )


def test_dropped_rows_are_named_with_their_column_and_na_can_be_a_label():
    made = bench(lines("y,a,site", SHIFTED, NOISE[1], ["EU", "NA", "AS"] * 12), question=PREDICTORS)
    assert "cell: 12. Those cells are “site” in rows 3, 6, 9, 12, 15 and 7 more." in repr(made)
    made.choose(**{"role site": "label, even NA"})
    assert made.result.dropped == 0


def test_sodium_is_not_missing():
    assert list(parse_table("ion,y\nK,1.5\nNa,2.5\nNA,7.1\nCl,2.2")["ion"]) == ["K", "Na", "", "Cl"]


def test_a_predictor_that_counts_is_used_and_an_unused_one_is_named():
    content = lines("y,week,id", NOISE[0] + np.arange(36), range(36), range(36))
    said = repr(bench(content, question=PREDICTORS))
    assert said.startswith("“week” (>99.9%) helps")
    assert "Not used: “id”" in said


@pytest.mark.parametrize(
    "content",
    [
        "arm,successes,failures\ndrug,90,10\nplacebo,30,70",
        "arm,yes,no\ndrug,90,10\nplacebo,30,70",
        "arm,cured,n\ndrug,90,100\nplacebo,30,100",
        "arm,outcome,count\ndrug,yes,90\ndrug,no,10\nplacebo,yes,30\nplacebo,no,70",
        "outcome,drug,placebo\nyes,90,30\nno,10,70",
    ],
    ids=range(5),
)
def test_every_form_of_two_rates(content):
    report = bench(content, question=RATES, points=5).result
    assert "90 of 100 against 30 of 100" in report.verdict
    assert_allclose(
        report.estimates["drug"], stats.beta.ppf([0.5, 0.025, 0.975], 91, 11), atol=1e-4
    )
    gaps = np.subtract(*np.random.default_rng(0).beta([[91], [31]], [[11], [71]], (2, 400_000)))
    assert_allclose(
        report.estimates["drug − placebo"], np.quantile(gaps, [0.5, 0.025, 0.975]), atol=1e-3
    )
    log_factor = np.log(201 / 101**2) - stats.hypergeom.logpmf(90, 200, 120, 100)
    assert dict(report.table()[1])["log_bayes_factor"] == pytest.approx(log_factor)


def test_replicates_and_their_summaries_give_what_the_single_values_do():
    dose = np.arange(1.0, 9)
    values = 10 * dose / (2 + dose) + 0.3 * NOISE[:, :8]
    single = occam.compare_curves(np.tile(dose, 3), values.ravel()).probabilities
    summary = values.mean(axis=0), values.std(axis=0, ddof=1), [3] * 8
    for content in (
        lines("dose,rep1,rep2,rep3", dose, *values),
        lines("dose,mean,sd,n", dose, *summary),
    ):
        found = bench(content, question=NAMED_CURVE).result.result.probabilities
        assert found == pytest.approx(single, abs=1e-6)
        assert bench(content).result.result.best.residual_dof > 8

    content = lines("arm,mean,sd,n", ["a", "b"], [10.2, 12.1], [2.1, 1.9], [20, 25])
    t = stats.ttest_ind_from_stats(10.2, 2.1, 20, 12.1, 1.9, 25).statistic
    found = bench(content, question=GROUPS, rope=1).result.result.log_bayes_factor
    assert found == pytest.approx(occam.t_test_log_bayes_factor(t, 20, n2=25))


@pytest.mark.parametrize(
    ("typed", "rope"), [("-2 to 2", 2), ("0 to 2", None), ("1-3", None), ("1e-1", 0.1)]
)
def test_a_rope_typed_as_an_interval(typed, rope):
    made = bench(QUADRATIC, question=PAIRED, rope=typed)
    assert made.result.call[1]["rope"] == rope if rope else "centred on zero" in made.problem


def test_small_things(tmp_path):
    assert chosen(bench(lines("time,time_err,signal", X, 0 * X + 0.1, Y)))["y"] == "signal"
    assert chosen(bench(lines("time,time_err,signal", X, 0 * X + 0.1, Y)))["yerr"] == "(no column)"
    outcomes = {"g": list("aabb"), "s": [1.0, 0, 1, 1]}
    assert (
        "1 of 2 against 2 of 2" in analysis.rates(outcomes, "g", "s", rope=0.1, success=1.0).verdict
    )
    table = parse_table(QUADRATIC)
    assert_allclose(pd.DataFrame(table)["y"], Y)
    assert_allclose(pickle.loads(pickle.dumps(table))["y"], Y)
    assert (
        "San Jose" in parse_table("name\nNew York\nSan Jose\nRio de Janeiro", header=True)["name"]
    )
    ElementTree.fromstring(analysis.polynomials({"a\x07": X, "y": Y}, "a\x07", "y").to_svg())
    with pytest.raises(ValueError, match="logistic regression"):
        analysis.predictors({"y": ["Yes", "No"] * 20, "x": X}, "y", ["x"])
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", "")
    with pytest.raises(ValueError, match="OpenDocument"):
        occam.read_table(tmp_path / "a.ods")


def test_a_finding_that_rests_on_a_few_rows_says_so():
    before = np.random.default_rng(1).normal(50, 5, 100)
    after = np.append([-999] * 5, before[5:] + NOISE.ravel()[:95])
    report = analysis.paired({"a": before, "b": after}, "a", "b", rope=1)
    assert (report.clear, report.far_rows) == ((), (1, 2, 3, 4, 5))
    assert "hangs on rows 1, 2, 3, 4 and 5" in report.verdict
    assert "Without them, “a” and “b” are practically equivalent" in report.cautions["misfit"]
    lone = {"x": [8] * 10 + [19], "y": [*(7 + NOISE[0, :10]), 12.5]}
    for report in analysis.polynomials(lone, "x", "y"), analysis.predictors(lone, "y", ["x"]):
        assert not report.clear
        assert "hangs on row 11" in report.verdict


def test_no_winner_at_the_end_of_the_list():
    geyser = occam.data.load("faithful")
    report = analysis.polynomials(geyser, *list(geyser)[::-1])
    assert report.result.probabilities[5] > 0.999
    assert "rises with" in report.clear[0]
    assert "where the list of degrees ends" in report.open[-1]


def test_a_missed_interaction_is_noticed_and_can_be_added():
    made = analysis.Workbench()
    made.load_example("whiteside")
    assert "lack an interaction of “insulation” and “temperature”" in made.result.verdict
    assert "goes with a change" not in repr(made)
    made.choose(**{"interaction 1": "insulation × temperature"})
    assert "“insulation:temperature” (95%) help" in made.result.verdict
    house = pd.DataFrame(occam.data.load("whiteside")).groupby("insulation")
    after, before = (np.polyfit(rows["temperature"], rows["gas"], 1)[0] for _, rows in house)
    assert [*made.result.estimates.values()][-1].estimate == pytest.approx(before - after)


def test_a_column_of_subjects_can_stay_in_every_model():
    subject, dose = np.repeat(range(60), 2), np.tile([0, 1], 60)
    rng = np.random.default_rng(0)
    table = {
        "id": subject,
        "dose": dose,
        "y": rng.normal(0, 5, 60)[subject] + dose + rng.normal(size=120),
    }
    assert not analysis.predictors(table, "y", ["dose"], ordered=False).decided
    report = analysis.predictors(table, "y", ["dose"], always=["id"], categories=["id"])
    assert report.verdict.startswith("“dose” (>99.9%) helps to predict “y”, beyond “id”.")


def test_digits_follow_the_error_or_the_bar():
    table = {"a": 1.16e6 + 5e4 * NOISE[0], "b": 1.24e6 + 5e4 * NOISE[1]}
    report = analysis.groups(table, ["a", "b"], rope=1e3)
    assert f"{round(table['a'].mean(), -2):,.0f}" in report.notes[0]
    assert occam.figures.words.favours(np.log(4.7e9), "a", "b", True) == "a by 4.7×10⁹ to 1"
    assert occam.figures.words.percent(0.896, 0.9) == "89.6%"


def test_the_download_is_fit_for_a_paper():
    made = bench(QUADRATIC)
    frame = pd.read_csv(io.StringIO(made.download("table.csv")))
    fitted, covariance = np.polyfit(X, Y, 2, w=1 / made.table["yerr"], cov="unscaled")
    reach = 1.96 * np.sqrt(covariance.diagonal())
    assert_allclose(frame["low_95"].dropna(), (fitted - reach)[::-1], atol=0.005)
    assert_allclose(frame["high_95"].dropna(), (fitted + reach)[::-1], atol=0.005)
    for name in "cars", "puromycin", "whiteside", "chicks", "sleep", "handedness":
        made.load_example(name)
        [first, *_] = csv.DictReader(io.StringIO(made.result.to_csv()))
        assert first["methods"] == made.download("methods.txt").strip()
        assert re.search(f"prior.* occam {occam.__version__}", first["methods"])
        assert float(first["low_95"]) < float(first["estimate"]) < float(first["high_95"])


def test_only_a_curve_that_has_won_gets_an_equation():
    enzyme = analysis.curves(occam.data.load("puromycin"), "concentration", "rate")
    assert enzyme.clear == ("“rate” rises with “concentration”.", "The relation bends.")
    assert "If it is the saturation curve (56%), Km = 0.10" in enzyme.details[0]
    assert "y =" not in repr(enzyme)
    dose = np.repeat(np.geomspace(1e-3, 1e2, 12), 3)
    table = {"dose": dose, "y": 100 / (1 + (dose / 0.5) ** 2) + NOISE[0]}
    report = analysis.curves(table, "dose", "y")
    assert (report.decided, report.far_rows) == (True, ())
    assert report.estimates["EC50"].low < 0.5 < report.estimates["EC50"].high
    assert "It is y = a + b x^hill / (EC50^hill + x^hill), with EC50 = 0.5" in report.details[0]


@pytest.mark.slow
def test_the_downloaded_curve_agrees_with_the_exact_one():
    made = analysis.Workbench()
    made.load_example("puromycin")
    notebook = nbformat.reads(made.download("analysis.ipynb"), 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(float(idata.posterior['Km'].median()))"))
    NotebookClient(notebook, kernel_name="python3").execute()
    exact = made.result.estimates["saturation: Km"].estimate
    assert float(notebook.cells[-1].outputs[0].text) == pytest.approx(exact, rel=0.05)
