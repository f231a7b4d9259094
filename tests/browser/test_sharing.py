"""Two students at one browser, and work that a clock or a full store must not lose."""

import json

from playwright.sync_api import expect

from occam.classroom import handin
from tests.browser import harness
from tests.browser.test_class import SLOWLY, answer, card, open_homework, save_file
from tests.browser.test_exercises import CHAPTER
from tests.classroom.test_homework import file_of

FILL_UP = """() => {
  for (let size = 2 ** 22, k = 0; size; ) {
    try { localStorage.setItem("filler" + k++, "x".repeat(size)) } catch { size >>= 1 }
  }
}"""


def box(page, id="1-run"):
    return card(page, id).get_by_role("textbox")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def say_who(page, student):
    page.get_by_label("Your id", exact=True).fill(student)
    press(page, "Show my work")
    expect(page.locator(".occam-reader")).to_contain_text(f"work of “{student}”", **SLOWLY)


def saved_answers(page, path):
    save_file(page, path)
    return {key: each["answer"] for key, each in handin.read(path.read_bytes()).answers.items()}


def test_neither_student_sees_saves_or_deletes_the_others_work(site, page, tmp_path):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(site + CHAPTER)
    box(page).press_sequentially("111")
    open_homework(page, site, "First")
    press(page, "That work is mine")
    box(page).press_sequentially("112")
    left_open = page.context.new_page()
    left_open.goto(site + CHAPTER)
    expect(box(left_open)).to_have_value("")
    say_who(left_open, "first")
    expect(box(left_open)).to_have_value("111")
    mine = saved_answers(page, tmp_path / "first.json")
    assert mine == {"1-run": "111", "evidence/first/1-run": "112"}

    page.goto(site + "book/homework.html")  # The next student, in the very same tab.
    expect(page.get_by_label("Your student id")).to_have_value("")
    expect(page.locator("[data-exercise]")).to_have_count(0)
    open_homework(page, site, "second")
    for tab in page, left_open:
        expect(tab.locator(".occam-reader")).to_contain_text("work of “second”")
        expect(box(tab)).to_have_value("")
    box(page).fill("222")
    box(left_open, "1-rare").fill("221")
    expect(page.locator(".occam-progress")).to_contain_text("2 answers in no file yet")
    theirs = saved_answers(page, tmp_path / "second.json")
    assert theirs == {"1-rare": "221", "evidence/second/1-run": "222"}
    expect(page.locator(".occam-progress")).not_to_contain_text("no file")
    page.get_by_label("Load a file").set_input_files(tmp_path / "first.json")
    expect(page.locator("[data-hand-in]")).to_contain_text("change student first")
    press(page, "Clear all chapters")
    expect(box(left_open, "1-rare")).to_have_value("")

    press(page, "Finish, or change student")
    expect(page.locator("[data-exercise]")).to_have_count(0)
    open_homework(page, site, "FIRST")
    page.reload()
    expect(box(page)).to_have_value("112", **SLOWLY)
    assert saved_answers(page, tmp_path / "again.json") == mine
    assert page.problems == []


def test_after_an_hour_the_page_asks_again_and_hides_edited_code(site, page):
    page.clock.install()
    open_homework(page, site, "s1")
    box(page).fill("1")
    page.goto(site + CHAPTER)
    box(page).fill("2")
    coin = harness.live_explorer(page, "coin")
    coin.get_by_role("button", name="Edit code").click()
    coin.locator(".cm-content").press_sequentially("# By s1.\n")
    page.clock.fast_forward("01:01:00")
    expect(page.get_by_text("Who is working?")).to_be_visible()
    expect(card(page, "1-run").locator("input")).to_have_value("")
    coin.locator(".cm-content").press("ControlOrMeta+z")
    expect(coin).not_to_contain_text("By s1")
    say_who(page, "s1")
    expect(box(page)).to_have_value("2")
    assert "By s1" in coin.locator("textarea").input_value()


def test_finishing_reaches_a_tab_that_was_elsewhere_and_unasked_code_is_not_shared(site, page):
    open_homework(page, site, "s1")
    box(page).fill("1")
    away = page.context.new_page()
    away.goto(site + CHAPTER)
    coin = harness.live_explorer(away, "coin")
    coin.get_by_role("button", name="Edit code").click()
    coin.locator(".cm-content").press_sequentially("# Unasked.\n")
    assert "Unasked" not in page.evaluate("JSON.stringify(localStorage)")
    say_who(away, "s1")
    assert "Unasked" in coin.locator("textarea").input_value()
    away.goto("about:blank")
    press(page, "Finish, or change student")
    away.go_back()
    expect(away.get_by_text("Who is working?")).to_be_visible()


def test_a_lone_reader_is_never_asked_and_persistence_is(site, page, tmp_path):
    page.add_init_script("navigator.storage.persist = async () => (document.title = 'asked')")
    page.goto(site + CHAPTER)
    page.get_by_label("By about 8 to 1").check()
    card(page, "1-half").get_by_role("button", name="Check").click()
    expect(page.locator(".occam-progress")).to_contain_text("1 of 5 solved", **SLOWLY)
    page.get_by_label("Not at all").check()
    expect(page).to_have_title("asked")
    page.goto(site + "book/progress.html")
    page.get_by_label("Your student id").fill("s1")
    save_file(page, tmp_path / "mine.json")
    page.get_by_label("Load a file").set_input_files(tmp_path / "mine.json")
    expect(page.locator("[data-hand-in]")).to_contain_text("Loaded")
    later = page.context.new_page()
    later.goto(site + CHAPTER)
    expect(later.locator(".occam-progress")).to_contain_text("1 of 5 solved")
    expect(later.locator(".occam-reader")).to_be_hidden()


def test_what_the_last_release_stored_opens(site, page):
    prefix = "occam:v2:/course/occam/:"
    stored = {
        f"{prefix}evidence/s1/1-run": {"answer": "7", "seed": 5, "time": 1799000000},
        f"{prefix}1-run": {"answer": "8", "seed": 0, "time": 1799000000},
        "occam:v1:1-rare": {"answer": "9"},
        "occam:student:/course/occam/": "s1",
    }
    page.goto(site + "book/glossary.html")
    page.evaluate(
        "all => Object.assign(localStorage, all)", {k: json.dumps(v) for k, v in stored.items()}
    )
    page.goto(site + CHAPTER)
    expect(card(page, "1-run").locator("input")).to_have_value("")
    say_who(page, "s1")
    press(page, "That work is mine")
    expect(box(page)).to_have_value("8")
    expect(box(page, "1-rare")).to_have_value("9")
    open_homework(page, site, "s1")
    expect(box(page)).to_have_value("7")


def test_a_file_from_a_fast_clock_replaces_nothing_unasked(site, page, tmp_path):
    (tmp_path / "early.json").write_bytes(file_of("s1", {"1-run": "<b>1", "1-rare": "2"}, time=9e9))
    open_homework(page, site, "s1")
    for id in "1-run", "1-rare":
        box(page, id).fill("final")
    page.get_by_label("Load a file").set_input_files(tmp_path / "early.json")
    row = page.get_by_role("row", name="1-run")
    expect(row).to_contain_text("final")
    expect(row).to_contain_text("<b>1")
    expect(box(page)).to_have_value("final")
    row.get_by_role("button", name="Take this").click()
    expect(box(page)).to_have_value("<b>1")
    expect(box(page, "1-rare")).to_have_value("final")


def test_with_a_full_store_the_file_has_what_is_on_screen(site, page, tmp_path):
    open_homework(page, site, "s1")
    answer(card(page, "1-run"), "1")
    page.evaluate(FILL_UP)
    newer = "2" + "+0" * 90
    box(page).fill(newer)
    expect(card(page, "1-run")).to_contain_text("not saving your answers")
    page.reload()
    expect(box(page)).to_have_value(newer, **SLOWLY)
    assert saved_answers(page, tmp_path / "a.json") == {"evidence/s1/1-run": newer}
    assert page.problems == []
