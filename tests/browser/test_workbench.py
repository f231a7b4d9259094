"""The workbench on the site and in JupyterLab, used as people use it."""

import csv

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import occam
from occam.analysis import Workbench
from occam.analysis.workbench.questions import CURVE, GROUPS, NAMED_CURVE, PAIRED, PREDICTORS, RATES
from tests.analysis import test_verdicts as simulated
from tests.analysis.test_workbench import PASS_OR_FAIL, PERCENTAGES, QUADRATIC
from tests.browser import harness
from tests.data.cases import CASES, UNUSABLE, Case, lines
from tests.data.test_awkward_files import SAVED


@pytest.fixture(params=["site", "lab"])
def root(request, page):
    if request.param == "site":
        page.goto(request.getfixturevalue("site") + "notebooks/12-your-own-data.html")
    else:
        request.getfixturevalue("lab")(page, ["from occam import analysis\nanalysis.Workbench()"])
    return harness.live_explorer(page, "workbench")


def upload(root, path):
    with root.page.expect_file_chooser() as chooser:
        root.get_by_label("Choose a file").click()
    chooser.value.set_files(path)
    expect(root.locator("[data-part=preview]")).to_contain_text(path.name, timeout=harness.PATIENCE)


def agrees(root, native):
    """The page says what native Python says."""
    said = native.result.sentences if native.result else [native.problem_on_screen]
    for sentence in said:
        expect(root.locator(".occam-sentence")).to_contain_text(sentence)
    if native.table:
        expect(root.locator(".occam-read span")).to_have_text(repr(native.table))


def test_every_awkward_file(root, tmp_path):
    for name, case in (CASES | UNUSABLE).items():
        path = case.saved(tmp_path, name)
        upload(root, path)
        agrees(root, Workbench(path))
        expect(root).to_contain_text(case.says)
        if case.answer:
            root.get_by_role("button", name=case.answer, exact=True).click()
            agrees(root, Workbench(path, **case.reading))
    for path in SAVED.glob("libreoffice.*"):
        upload(root, path)
        agrees(root, Workbench(path))
        expect(root.get_by_role("cell", name="South, lower")).to_be_visible()
        expect(root.get_by_label("Read “day” as")).to_have_value("date")


def test_the_menus_overrule_the_reading(root, tmp_path):
    for name, label, option, column in [
        ("japanese.csv", "Encoding", "Japanese", "体重"),
        ("cyrillic.csv", "Encoding", "Cyrillic", "вес"),
        ("units row.csv", "Header", "row 2", "kg"),
        ("years.csv", "Separator", "semicolon", "year,sales"),
    ]:
        upload(root, CASES[name].saved(tmp_path, name))
        root.get_by_label(label).select_option(option)
        expect(root.get_by_role("columnheader", name=column, exact=True)).to_be_visible()
    upload(root, CASES["hidden sheet.xlsx"].saved(tmp_path, "sheets.xlsx"))
    root.get_by_role("combobox", name="Sheet").select_option("Old")
    expect(root.locator(".occam-sentence")).to_contain_text("Read the sheet “Old”")


def test_every_hard_verdict(root, tmp_path):
    def made(make):
        table = make(np.random.default_rng(0))
        return lines(",".join(table).replace("e", "yerr"), *table.values())

    overdispersed = "g,hits,n\nA,60,200\nA,110,200\nA,90,200\nB,50,200\nB,80,200\nB,45,200"
    for number, (content, question, rope, expected) in enumerate(
        [
            (QUADRATIC, CURVE, "", "It is y = 2.58 − 1.87 x + 0.741 x²"),
            (made(simulated.useless_row), CURVE, "", "the line"),
            (made(simulated.replicates()), CURVE, "", "being independent. No curve wins"),
            (made(simulated.bend(1e4)), CURVE, "", "the quadratic"),
            (made(simulated.replicates(2, 0)), CURVE, "", "among degrees 0 to 1"),
            (PERCENTAGES, PAIRED, "1", "“new” is meaningfully higher"),
            (overdispersed, RATES, "1", "hangs on each group's rows sharing one rate"),
            (PASS_OR_FAIL, RATES, "5", "150 of 190"),
            (PASS_OR_FAIL, RATES, "-2", "type 2."),
            (f"{PASS_OR_FAIL}\nC,pass", RATES, "5", "“C” is in row 382"),
        ]
    ):
        path = Case(content).saved(tmp_path, f"{number}.csv")
        root.get_by_label("Question").select_option(question)
        upload(root, path)
        native = Workbench(path)
        native.choose(question=question, rope=rope, points=rope)
        if rope:
            root.get_by_label("ROPE").press_sequentially(f"{rope}\n")
        agrees(root, native)
        expect(root.locator(".occam-sentence")).to_contain_text(expected)


def reruns_to_the_same(root, verdict):
    with root.page.expect_download() as download:
        root.get_by_role("link", name="Notebook").click()
    notebook = nbformat.read(download.value.path(), 4)
    notebook.cells[5:] = [nbformat.v4.new_code_cell("print(report.verdict)")]
    NotebookClient(notebook, kernel_name="python3").execute()
    expect(verdict.locator("p").first).to_have_text(notebook.cells[-1].outputs[0].text)


def test_predictors_and_groups_need_no_code(root, tmp_path):
    for name in "mtcars", "tooth_growth":  # As R writes them, with a first column of row names.
        table = pd.DataFrame(occam.data.load(name)).rename(columns={"wt": 'wt "<b>'})
        table.index = [f"car {k}" if name == "mtcars" else str(k + 1) for k in table.index]
        table.to_csv(tmp_path / f"{name}.csv", quoting=csv.QUOTE_NONNUMERIC)
    verdict = root.locator(".occam-sentence")
    root.get_by_label("Question").select_option(PREDICTORS)
    upload(root, tmp_path / "mtcars.csv")
    expect(verdict).to_contain_text('“wt "<b>” (92%) helps to predict “mpg”')
    reruns_to_the_same(root, verdict)
    root.get_by_label("Use “wt").select_option("not at all")
    expect(verdict).to_contain_text("of the 512 models")

    upload(root, tmp_path / "tooth_growth.csv")
    root.get_by_label("Use “dose”").select_option("as categories")
    expect(verdict).to_contain_text("“supplement” (99.1%) and “dose” (>99.9%) help")
    root.get_by_label("Question").select_option(GROUPS)
    root.get_by_label("ROPE").press_sequentially("1\n")
    expect(verdict).to_contain_text("open whether the groups differ in “length”")
    expect(verdict).to_contain_text("favours a difference by 1.2 to 1")
    reruns_to_the_same(root, verdict)


def paste(root, text):
    """Through the system's clipboard, as cells copied from a spreadsheet come."""
    root.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    root.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    root.get_by_label("Or paste").click()
    root.page.keyboard.press("ControlOrMeta+V")


def test_typing_pasting_and_changing_the_grid(root):
    verdict, grid = root.locator(".occam-sentence"), root.locator("[data-part=preview]")
    root.get_by_label("Question").select_option(GROUPS)
    root.get_by_label("Or paste").press_sequentially("old,new\n3,11\n1,13\n4,12\n2,15\n3,14\n,12")
    expect(grid).to_contain_text("6 rows")
    root.get_by_label("ROPE").press_sequentially("2\n")
    expect(verdict).to_contain_text("“new” is meaningfully higher")

    # Each paste replaces what was there.
    root.get_by_label("Question").select_option(NAMED_CURVE)
    paste(root, "a\tb\r\n1\t2\r\n2\t5\r\n3\t4\r\n")
    expect(grid).to_contain_text("3 rows and 2 columns")
    x = np.arange(30.0)
    y = (100 * 0.5 ** (x / 6) + np.random.default_rng(0).normal(size=30)).round(2)
    cells = lines("hour,dose", x, [*y[:11], -999, *y[12:]]).replace(",", "\t").replace(".", ",")
    paste(root, cells.replace("\n", "\r\n") + "\r\n")
    expect(verdict).to_contain_text("Row 13 is far from the rest")
    expect(grid.locator("[data-fate=far]")).to_contain_text("-999")
    root.get_by_role("button", name="Leave out the far rows").click()
    native = occam.analysis.curves(
        {"hour": np.delete(x, 11), "dose": np.delete(y, 11)}, "hour", "dose"
    )
    expect(verdict).to_contain_text(native.details[0])
    with root.page.expect_download() as download:
        root.get_by_role("link", name="Methods").click()
    assert "Left out as you asked: row 13" in download.value.path().read_text("utf-8")

    root.get_by_label("Use row 13").press("Space")
    expect(verdict).to_contain_text("Rows used: 30")
    expect(root.get_by_label("Use row 13")).to_be_focused()
    root.get_by_role("button", name="Show more rows").click()
    expect(grid.get_by_role("checkbox")).to_have_count(30)
    root.get_by_label("Read “dose” as").select_option("unused")
    expect(verdict).to_contain_text("only one column")
    root.get_by_label("Read “dose” as").select_option("number")
    expect(verdict).to_contain_text("Rows used: 30")


def test_typing_keeps_its_place_and_a_download_follows_it(root):
    root.get_by_label("Or an example").select_option("sleep")
    box, verdict, keys = (
        root.get_by_label("ROPE"),
        root.locator(".occam-sentence"),
        root.page.keyboard,
    )
    box.click(click_count=3)
    keys.type("0.5\n")
    expect(verdict).to_contain_text("±0.5 ")
    keys.press("Backspace")
    keys.type("2\n")
    expect(verdict).to_contain_text("±0.2 ")
    expect(box).to_have_value("0.2")

    keys.type("5")
    with root.page.expect_download() as download:
        root.get_by_role("link", name="Table (CSV)").click()
    assert download.value.suggested_filename == "table.csv"
    rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert ["rope", "0.25"] in [row[:2] for row in rows]
    root.get_by_label("test share").press_sequentially("30%")
    expect(verdict).to_contain_text("splits that test on 0.3")


def test_a_large_file_and_the_same_file_twice(root, tmp_path):
    path, rng = tmp_path / "large.csv", np.random.default_rng(0)
    np.savetxt(path, rng.normal(size=(24_000, 20)), delimiter=",")
    assert path.stat().st_size > 12e6
    upload(root, path)
    expect(root).to_contain_text("Rows used: 24,000")
    path.write_text(QUADRATIC)
    upload(root, path)
    expect(root).to_contain_text("Rows used: 40")
    path.write_bytes(b"1,2\n" * 6_000_000)
    upload(root, path)
    expect(root).to_contain_text("larger than 20 MB")
