"""From the course system's zip to its grade sheet, as a teacher would go."""

import csv
import io

from playwright.sync_api import expect

from tests.browser.test_class import SLOWLY
from tests.classroom import systems
from tests.classroom.test_homework import UPDATE, file_of


def give(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": content})


def filled_sheet(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the filled sheet").click()
    return list(csv.reader(io.StringIO(download.value.path().read_text("utf-8"))))


def test_a_zip_a_late_file_a_choice_a_typed_mark_and_the_sheet(site, page):
    late = file_of("marko2", {"1-update": UPDATE.code, "1-derive": ["By parts."]}, time=1799000000)
    sheet = systems.saved(systems.sheet("Blackboard")[0], "utf-16", delimiter="\t")
    root, expected = page.locator("[data-gradebook]"), systems.expected("Blackboard")

    def drop_everything():
        give(page, "Or choose a zip or files", "class.zip", systems.submissions("Blackboard"))
        expect(root).to_contain_text("Marked 6 files of 6 students.", **SLOWLY)
        give(page, "Or choose the grade sheet", "grades.xls", sheet)
        expect(root).to_contain_text("Filled in 5 marks", **SLOWLY)
        assert filled_sheet(page) == systems.expected("Blackboard")
        give(page, "Or choose a zip or files", "late.json", late)
        expect(root).to_contain_text("Marked 7 files of 6 students.", **SLOWLY)

    page.goto(site + "book/gradebook.html")
    drop_everything()
    expect(root).to_contain_text("until you choose a file or type a mark: marko2")
    expect(root.locator("time")).to_contain_text("2027")
    page.get_by_role("button", name="Take the latest for the rest").click()
    page.get_by_text("(1-derive): 1 answer").click()
    page.get_by_label("Mark for marko2").press_sequentially("0.5")
    page.get_by_label(f"The row of {systems.STRANGER}").select_option(index=1)
    expected[3][-1], expected[-1][-1] = "7.5", "20"
    assert filled_sheet(page) == expected

    page.reload()
    give(page, "Or choose a zip or files", "grades.xls", sheet)
    give(page, "Or choose a zip or files", "class.zip", systems.submissions("Blackboard"))
    give(page, "Or choose a zip or files", "late.json", late)
    expect(root).to_contain_text("Marked 7 files of 6 students.", **SLOWLY)
    assert filled_sheet(page) == expected
    assert "marko2" not in page.evaluate("JSON.stringify(localStorage)")
    assert page.problems == []
