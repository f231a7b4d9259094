"""First choices, units, equations and what travels into the downloads."""

import csv
import html
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import occam
from occam import analysis
from occam.analysis import Workbench
from occam.analysis.workbench.questions import PAIRED, RATES
from tests.data.cases import CASES, lines

RNG = np.random.default_rng(1)
X, ERROR = np.linspace(0, 10, 40), RNG.uniform(0.5, 2, 40)
Y = 3 - 2 * X + 0.75 * X**2 + ERROR * RNG.normal(size=40)
QUADRATIC = lines("x,y,yerr", X, Y, ERROR)
PERCENTAGES = lines(
    "line,new,old",
    "ABCDE",
    ["86.0%", "87.7%", "90.7%", "85.7%", "88.3%"],
    ["78.5%", "82.9%", "86.1%", "79.6%", "83.4%"],
)
PASS_OR_FAIL = "\n".join(
    ["design,result", *["A,pass"] * 150, *["A,fail"] * 40, *["B,pass"] * 110, *["B,fail"] * 80]
)


def bench(content, **choices):
    made = Workbench()
    made.load(content, "Pasted")
    made.choose(**choices)
    return made


def chosen(made):
    return {field.name: field.value for field in made.fields}


def test_the_equation_is_least_squares_in_the_datas_units():
    equation = bench(QUADRATIC).result.equation
    fitted, covariance = np.polyfit(X, Y, 2, w=1 / ERROR, cov="unscaled")
    assert_allclose(equation.coefficients, fitted[::-1], atol=0.003)
    assert_allclose(equation.sd, np.sqrt(covariance.diagonal())[::-1], rtol=0.001)


def test_the_uncertainties_allow_for_unknown_noise():
    fit = occam.fit_polynomial(X[::4], Y[::4], 2)
    draws = fit.draw(200_000, random_seed=0).coefficients
    assert_allclose(fit.coefficients()[1], draws.std(axis=0), rtol=0.015)


@pytest.mark.parametrize(
    ("origin", "unit"), [(0, 1), (2000, 1), (1.7e9, 600), (-5e3, 1), (0, 1e-7)]
)
def test_the_written_equation_can_be_evaluated(origin, unit):
    x = origin + unit * X
    equation = analysis.polynomials({"x": x, "y": Y, "e": ERROR}, "x", "y", yerr="e").equation
    said = equation.in_words().replace("−", "-")
    shift = re.search(r"t is “x” ([-+] [\d.]*\d)", said)
    formula = re.sub(r" ([xt])", r" * \1", repr(equation)[4:]).replace("²", "**2").replace("−", "-")
    written = eval(formula, {"x": x, "t": x + float(shift[1].replace(" ", "")) if shift else None})
    assert_allclose(written, np.polyval(np.polyfit(X, Y, 2, w=1 / ERROR), X), atol=0.2)
    assert bool(shift) == bool(origin)


@pytest.mark.parametrize(
    "kind", [np.asarray, pd.Series, lambda days: days.astype(str).tolist(), np.ndarray.tolist]
)
def test_dates_serve_as_x(kind):
    days = np.datetime64("2020-01-01") + 3 * np.arange(40)
    report = analysis.polynomials({"day": kind(days), "y": Y}, "day", "y")
    assert_allclose(
        report.equation.coefficients[::-1], np.polyfit(3 * np.arange(40), Y, 2), rtol=0.01
    )
    assert "t is “day” in days since 2020-01-01" in repr(report)
    assert report.equation(days[-1]) == pytest.approx(Y[-1], abs=4)


@pytest.mark.parametrize(
    "x",
    [
        np.ma.masked_equal([-999, *X[1:]], -999),
        pd.array([pd.NA, *X[1:]], dtype="Float64"),
        pd.Series([pd.NA, *X[1:]], dtype=object),
        [None, *X[1:]],
        [pd.NaT, *X[1:]],
        pd.Series([pd.NaT, *pd.date_range("2020-01-01", periods=39)]),
        pd.Series([pd.NaT, *pd.date_range("2020-01-01", periods=39, tz="Asia/Tokyo")]),
    ],
    ids=range(7),
)
def test_every_kind_of_missing_value_is_dropped(x):
    report = analysis.polynomials({"x": x, "y": Y}, "x", "y")
    expected = occam.compare_polynomials(X[1:], Y[1:], range(6))
    assert_allclose(report.result.probabilities, expected.probabilities, atol=1e-9)
    assert report.dropped == 1
    with pytest.raises(ValueError, match=r"x\[0\] is missing|x must hold real"):
        occam.fit_polynomial(x, Y, 1)


@pytest.mark.parametrize("gap", [pd.NA, pd.NaT, None, np.nan])
def test_a_missing_label_is_no_group(gap):
    table = {"g": ["a", "a", gap, "b", "b"], "s": pd.array([True, False, True, pd.NA, True])}
    assert analysis.rates(table, "g", "s", rope=0.1).dropped == 2


def test_a_list_is_no_column_name():
    with pytest.raises(ValueError, match="x must name one of the columns"):
        analysis.polynomials(pd.DataFrame({"x": X, "y": Y}), ["x"], "y")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (",x,y,yerr", ("x", "y", "yerr")),
        (",time,mass,sd", ("time", "mass", "sd")),
        ("id,dose,effect,weight", ("dose", "effect", "(no column)")),
        ("Unnamed: 0,y,x,y_err", ("x", "y", "y_err")),
    ],
)
def test_first_choices(header, expected):
    values = chosen(bench(lines(header, range(40), X, Y, ERROR)))
    assert (values["x"], values["y"], values["yerr"]) == expected


@pytest.mark.parametrize("rope", ["1", "1%", "±1"])
def test_the_rope_is_in_the_units_shown(rope):
    made = bench(PERCENTAGES, question=PAIRED, rope=rope)
    assert made.result.verdict.startswith("“new” is meaningfully higher than “old”")
    assert "about 5.58 percentage points. It is below the ROPE of ±1 " in made.result.verdict


def test_any_two_labels_serve():
    made = bench(PASS_OR_FAIL, question=RATES, points="5")
    assert "150 of 190 against 110 of 190" in made.result.verdict
    made.choose(success="fail")
    assert "40 of 190 against 80 of 190" in made.result.verdict
    assert "The rates are of “fail”" in repr(made)
    assert made.result.panels[0].x.low < -5 < 5 < made.result.panels[0].x.high < 100
    doses = bench("dose,cured,treated\nplacebo,9,52\n10,24,48", question=RATES, points="5")
    assert "all the trials, or only the failures" in doses.problem
    doses.choose(**doses.answers["all the trials"])
    assert "9 of 52 against 24 of 48" in doses.result.verdict
    signs = bench("g,test\nA,+\nA,-\nA,-\nB,+\nB,+", question=RATES, points="5")
    assert "1 of 3 against 2 of 2" in signs.result.verdict


@pytest.mark.parametrize(
    ("content", "choices", "message"),
    [
        (
            f"{PASS_OR_FAIL}\nC,pass",
            {"points": "5"},
            "3: “A” (190), “B” (190), “C” (1). “C” is in row 382",
        ),
        (PASS_OR_FAIL, {"points": "-2"}, "cannot be negative: type 2."),
        (PASS_OR_FAIL, {"points": "100"}, "under 100 percentage points"),
        (
            "g,hits,n\nA,1,10\n,8,10\nB,7,10\n,1,10",
            {"points": "5"},
            "written once, with empty cells",
        ),
        ("g,cured\nA,x\nA,\nB,x\nB,x", {"points": "5"}, "only “x” and empty cells"),
        ("a,b\n86%,0.78\n90%,0.81", {"question": PAIRED, "rope": "1"}, "Give both in one unit"),
        ("a,b\n86%,78%\n0.9,81%", {"question": PAIRED, "rope": "1"}, "“0.9” is not in %"),
        ("a,b\n86,78\n90,81", {"question": PAIRED, "rope": "5%"}, "not as a percentage"),
    ],
    ids=range(8),
)
def test_what_would_mislead_is_refused(content, choices, message):
    assert message in bench(content, **{"question": RATES} | choices).problem


def test_a_choice_that_is_not_on_offer_changes_nothing():
    made = bench(QUADRATIC, degree="3")
    with pytest.raises(ValueError, match="y must be one of"):
        made.choose(y="typo", degree="2")
    assert len(made.result.result.fits) == 4


def test_a_test_fraction_gives_nadeau_and_bengios_correction():
    gaps = np.random.default_rng(0).normal(0.01, 0.02, 30)
    scale = gaps.std(ddof=1) * np.sqrt(1 / 30 + 30 / 70)
    expected = stats.t.sf(0.005, 29, gaps.mean(), scale)
    test = occam.paired_test(gaps, 0 * gaps, rope=0.005, test_fraction=0.3)
    made = bench(lines("a,b", gaps, 0 * gaps), question=PAIRED, rope="0.005", test_fraction="30%")
    assert_allclose([test.p_greater, made.result.result.p_greater], expected)
    for bad in {"test_fraction": 30}, {"test_fraction": 0.3, "folds": 5}:
        with pytest.raises(ValueError, match="test_fraction"):
            occam.paired_test(gaps, 0 * gaps, rope=0.005, **bad)


@pytest.mark.parametrize("choices", [{}, {"question": PAIRED, "rope": "1"}])
def test_notes_and_equation_are_in_every_download(choices):
    made = bench(CASES["mean and sd.csv"].content, **choices)
    texts = [
        " ".join(
            cell for row in csv.reader(io.StringIO(made.download("table.csv"))) for cell in row
        ),
        " ".join(ElementTree.fromstring(made.download("figure.svg")).itertext()),
        " ".join(cell["source"] for cell in json.loads(made.download("analysis.ipynb"))["cells"]),
    ]
    for text in (
        repr(made.result),
        html.unescape(re.sub("<.*?>", "", made.result._repr_html_())),
        *texts,
    ):
        assert "rows 10 (“Mean, 129.2, 124.0”)" in text
        assert made.result.verdict in text
        assert choices or (repr(made.result.equation) in text) == made.result.decided


def test_the_csv_stays_a_table_of_numbers():
    report = bench(QUADRATIC).result
    frame = pd.read_csv(io.StringIO(report.to_csv()))
    assert_allclose(frame["probability"], report.result.probabilities)
    assert_allclose(
        frame["coefficient"].dropna(), np.polyfit(X, Y, 2, w=1 / ERROR)[::-1], atol=0.003
    )
