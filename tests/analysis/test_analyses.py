"""Verdicts, limits and downloads."""

import csv
import io
import json
import tracemalloc
from html.parser import HTMLParser
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_allclose

import occam
from occam import analysis
from occam.analysis.workbench import Workbench
from occam.analysis.workbench.download import as_notebook
from occam.analysis.workbench.markup import parts
from occam.analysis.workbench.questions import PAIRED, RATES
from occam.tables.table import parse_table


def curve(truth, n=80, seed=0, noise=0.3, **options):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-2, 2, n)
    table = {"x": x, "y": truth(x) + noise * rng.normal(size=n), "error": np.full(n, 0.3)}
    return analysis.polynomials(table, "x", "y", **options)


@pytest.mark.parametrize("degree", range(5))
def test_a_clear_signal_gets_its_degree_back(degree):
    truth = 2 * np.polynomial.Chebyshev.basis(degree, domain=(-2, 2))
    reports = [curve(truth, seed=seed, highest_degree=9) for seed in range(100)]
    chosen = np.array([report.result.best.degree for report in reports])
    # Noise alone imitates one more degree, convincingly, about once in a hundred data sets.
    assert chosen.min() == degree
    assert np.mean(chosen == degree) >= 0.96


@pytest.mark.parametrize(("unit", "origin"), [(10, 2000), (1e-6, 0), (1e6, 5e6), (1e-3, 1e3)])
@pytest.mark.parametrize("column", ["x", "y"])
def test_units_move_no_probability(unit, origin, column):
    report = curve(lambda x: x + 0.05 * x**2, highest_degree=15)
    moved = report.rows.kept | {column: origin + unit * report.rows.kept[column]}
    other = analysis.polynomials(moved, "x", "y", highest_degree=15)
    assert_allclose(other.result.probabilities, report.result.probabilities, atol=1e-6, rtol=0)
    assert (other.verdict, other.cautions) == (report.verdict, report.cautions)


@pytest.mark.parametrize(
    ("report", "kind", "words"),
    [
        (curve(np.square, n=5, noise=1), "undecided", "cannot decide"),
        (curve(np.sign), "misfit", "pattern"),
        (curve(lambda x: np.sin(9 * x), n=400), "misfit", "pattern"),
        (curve(lambda x: x + 4 * (x == x[0])), "misfit", "far from the rest"),
        (curve(np.square, noise=0.6, yerr="error"), "misfit", "times what the error bars say"),
        (
            analysis.polynomials(occam.data.load("cars"), "speed", "distance"),
            "disagreement",
            "LOO prefers the quadratic",
        ),
        (occam.explore("verdicts").result, "prior", "narrower, the quadratic leads"),
        (
            analysis.paired(
                {"a": [*np.linspace(0, 1, 30), 50], "b": np.zeros(31)}, "a", "b", rope=1
            ),
            "misfit",
            "Row 31 is far",
        ),
        (
            analysis.rates({"g": [0, 1], "s": [5, 0], "n": [5, 5]}, "g", "s", trials="n", rope=0.1),
            "prior",
            "Beta",
        ),
        (
            analysis.rates(
                {"g": [0, 0, 1], "s": [9, 90, 50], "n": [99] * 3}, "g", "s", trials="n", rope=0.1
            ),
            "misfit",
            "vary more",
        ),
    ],
    ids=range(10),
)
def test_each_caution_fires(report, kind, words):
    assert words in report.cautions[kind]


@pytest.mark.parametrize("n", [8, 40, 400])
def test_a_true_model_is_rarely_accused(n):
    assert (
        sum("misfit" in curve(np.square, n, seed, highest_degree=3).cautions for seed in range(150))
        <= 3
    )


def test_sorting_by_y_within_repeated_x_fakes_no_pattern():
    y = np.sort(np.random.default_rng(0).normal(size=(3, 100)), axis=1).ravel()
    assert (
        "misfit"
        not in analysis.polynomials({"x": np.repeat([1, 2, 3], 100), "y": y}, "x", "y").cautions
    )


def test_only_rows_missing_a_chosen_cell_are_dropped_and_they_are_counted():
    table = parse_table("x,y,z\n1,2.1,\n2,NA,1\n3,5.8,1\n,7,1\n5,10.4,1\n6,11.9,1")
    report = analysis.polynomials(table, "x", "y", highest_degree=1)
    expected = occam.compare_polynomials([1, 3, 5, 6], [2.1, 5.8, 10.4, 11.9], [0, 1])
    assert_allclose(report.result.probabilities, expected.probabilities)
    assert "Rows used: 4. Dropped for an empty or NA cell: 2." in repr(report)


def test_rates_from_a_row_for_each_case():
    rows = ["m,yes"] * 9 + ["m,No"] * 43 + ["w,TRUE"] * 4 + ["w,n"] * 44 + ["w,", ",yes"]
    report = analysis.rates(parse_table("\n".join(["sex,left", *rows])), "sex", "left", rope=0.05)
    assert (round(report.result.p_greater, 6), report.dropped) == (0.702339, 2)


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ("x,y,e\n1,2,1\n2,3,0\n3,5,1", {"yerr": "e"}, "Row 3, column “e”: 0.0 is not a positive"),
        ("x,y\n1,2\n1,3", {}, "x must vary"),
        ("x,y\n1,2\n2,4\n3,6", {}, "y has no noise"),
        ("x,y\n1,2\n2,3", {"y": "x"}, "repeats the column"),
        ("x,y\n1,2\n2,5", {"question": PAIRED}, "Type the ROPE"),
        ("x,y\n1,2\n2,5", {"question": PAIRED, "rope": "1,500"}, "could mean"),
        ("g,s\n1,1\n2,0\n3,1", {"question": RATES, "points": "5"}, "exactly two values"),
        ("g,s\n1,1\n2,7", {"question": RATES, "points": "5%"}, "Row 3, column “s”"),
        ("only words", {}, "Separate the columns"),
    ],
)
def test_the_workbench_explains_and_shows_no_stale_result(text, choices, message):
    bench = Workbench()
    bench.load(text, "Pasted")
    bench.choose(**choices)
    assert message in bench.problem
    assert (bench.result, parts(bench)["details"]) == (None, "")


@pytest.mark.slow
def test_the_largest_table_stays_well_under_a_gigabyte():
    tracemalloc.start()
    report = curve(np.square, n=100_000, highest_degree=9)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert report.result.best.degree == 2
    assert peak < 400e6


HOSTILE = ['=HYPERLINK("x")<img src=x onerror=alert(1)>', "'''); raise SystemExit #\\ {y} $a$"]


def hostile_bench(**choices):
    text = io.StringIO()
    csv.writer(text).writerows(
        [[*HOSTILE, "e"], [1, 3, 4], [0, 1, 3], [1, "", 2], [0, 2, 5], [1, 1, 6]]
    )
    bench = Workbench()
    bench.load(text.getvalue(), "<b>name</b>.csv")
    bench.choose(**choices)
    assert bench.result, bench.problem
    return bench


def test_names_stay_text_in_the_page_the_figure_and_the_csv():
    bench = hostile_bench(question=PAIRED, rope="1", first=HOSTILE[0], second=HOSTILE[1])
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed("".join(parts(bench).values()) + bench.result._repr_html_())
    assert not tags & {"img", "b"}
    assert HOSTILE[0][:20] in "".join(ElementTree.fromstring(bench.result.to_svg()).itertext())
    rows = list(csv.DictReader(io.StringIO(bench.result.to_csv())))
    assert HOSTILE[0] in rows[0]["report"]
    assert rows[0]["parameter"].startswith("'" + HOSTILE[0])
    assert {row["quantity"]: float(row["value"]) for row in rows}["mean"] == -1.25


@pytest.mark.parametrize(
    "choices",
    [
        {"x": "e", "y": HOSTILE[1]},
        {"yerr": "e"},
        {"question": PAIRED, "rope": "0,5", "first": HOSTILE[0], "second": HOSTILE[1]},
        {"question": RATES, "points": "5", "trials": "e"},
    ],
    ids=["polynomial", "error bars", "paired", "rates"],
)
@pytest.mark.slow
def test_the_downloaded_notebook_runs_and_gives_the_same_numbers(choices):
    report = hostile_bench(**choices).result
    notebook = nbformat.reads(as_notebook(report), 4)
    nbformat.validate(notebook)
    assert not any("<img" in cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    last = (
        "import json\n"
        "print(json.dumps([report.table(), report.sentences, reported, list(idata.posterior)]))"
    )
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    NotebookClient(notebook, kernel_name="python3").execute()
    table, sentences, reported, sampled = json.loads(notebook.cells[-1].outputs[0].text)
    assert table == json.loads(json.dumps(report.table()))
    assert sentences == reported == report.sentences
    assert report.dropped == 1
    assert {"c", "delta"} & set(sampled)
