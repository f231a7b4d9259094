"""Answers and settings outlive a second tab, another book, Back, and a restart of JupyterLab."""

import json

import nbformat
from playwright.sync_api import expect

from occam import explore
from occam.cards.display import MIME_TYPE
from tests.browser import harness
from tests.browser.test_exercises import CHAPTER, UPDATE, card, submit, type_code

SOLVED = '{"answer": "28.4", "correct": true, "message": "Correct."}'


def answer(root, text, expected):
    root.get_by_role("textbox").click()
    root.page.keyboard.type(text + "\n")
    expect(root.locator(".occam-feedback")).to_contain_text(expected, timeout=harness.PATIENCE)


def test_two_tabs_follow_each_other(site, page):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto(site + CHAPTER)
    answer(card(page, "1-run"), "256/9", "Correct")
    type_code(card(page, "1-update"), UPDATE.code)
    submit(card(page, "1-update"), "Correct")
    expect(other.locator(".occam-progress")).to_contain_text("2 of 5 solved")
    expect(card(other, "1-run").get_by_role("textbox")).to_have_value("256/9")
    card(other, "1-update").locator(".cm-content").press("ControlOrMeta+End")
    other.keyboard.type("#")
    page.reload()
    expect(card(page, "1-update").locator(".cm-content")).to_contain_text("odds / (1 + odds)#")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear this chapter").click()
    expect(card(other, "1-run").get_by_role("textbox")).to_have_value("")


def test_two_books_on_one_origin_keep_their_own_answers(site, page):
    second = site.replace("/occam/", "/second/")
    page.goto(site + CHAPTER)
    page.evaluate("record => localStorage.setItem('occam:v1:1-run', record)", SOLVED)
    card(page, "1-rare").get_by_role("textbox").press_sequentially("first")
    page.goto(second + CHAPTER)
    expect(card(page, "1-rare").get_by_role("textbox")).to_have_value("")
    expect(card(page, "1-run").get_by_role("textbox")).to_have_value("28.4")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear all chapters").click()
    page.reload()
    expect(card(page, "1-run").get_by_role("textbox")).to_have_value("")
    page.goto(site + CHAPTER)
    expect(card(page, "1-rare").get_by_role("textbox")).to_have_value("first")
    expect(card(page, "1-run").get_by_role("textbox")).to_have_value("28.4")


def test_notes_and_ticks_are_kept_in_both_hosts(site, lab, page):
    def write(root):
        root.get_by_role("textbox").press_sequentially("one\ntwo / three")
        root.get_by_role("checkbox").nth(1).check()

    def read(root):
        expect(root.get_by_role("textbox")).to_have_value("one\ntwo / three")
        assert [tick.is_checked() for tick in root.get_by_role("checkbox").all()[:2]] == [
            False,
            True,
        ]

    page.goto(site + CHAPTER)
    write(card(page, "1-derive"))
    page.reload()
    read(card(page, "1-derive"))
    root = lab(page, ["import occam\noccam.exercise('1-derive')"]).first
    write(root)
    read(root)
    lab.run_all(page)
    read(root)


def test_format_2_opens(site, page):
    stored = {"occam:v2:/course/occam/:1-run": SOLVED}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    page.goto(site + CHAPTER)
    expect(page.locator(".occam-progress")).to_contain_text("1 of 5 solved")


def test_back_and_reload_keep_the_settings_and_a_new_visit_does_not(site, page):
    page.goto(site + "book/welcome.html")
    harness.live_explorer(page, "razor").locator("[name=degree]").press("End")
    sentence, moved = page.locator(".occam-sentence"), repr(explore("razor", degree=9))
    page.locator("article").get_by_role("link", name="glossary").click()
    page.go_back()
    expect(sentence).to_have_text(moved)
    page.reload()
    expect(sentence).to_have_text(moved)
    page.goto(site + "book/glossary.html")
    page.goto(site + "book/welcome.html")
    harness.live_explorer(page, "razor")
    expect(sentence).to_have_text(repr(explore("razor")))


def test_answers_in_jupyterlab_survive_a_restart(browser):
    cells = ["import occam", *(f"occam.exercise({id!r})" for id in ("1-run", "1-half", "1-rare"))]
    cells += [
        "occam.explore('coin')",
        "occam.analysis.Workbench()",
        "occam.homework('evidence', 's')",
    ]
    with harness.jupyterlab() as lab, browser.new_page() as page:
        outputs = lab(page, cells)
        number, choice, draft, coin = (outputs.nth(k) for k in range(1, 5))
        answer(number, "256/9", "Correct")
        page.keyboard.type("0")
        expect(number.get_by_text("Correct.").locator("visible=true")).to_have_count(0)
        page.keyboard.press("Backspace")
        page.keyboard.press("Enter")
        draft.get_by_role("textbox").press_sequentially("a draft")
        choice.get_by_label("By about 8 to 1").check()
        choice.get_by_role("button", name="Check").click()
        expect(choice.locator(".occam-card .occam-feedback")).to_have_text("Correct.")
        expect(number.get_by_text("Run this cell")).to_be_hidden()
        coin.locator(".noUi-handle").first.press("Home")
        moved = repr(explore("coin", tosses=5))
        expect(coin.locator(".occam-sentence")).to_have_text(moved)
        page.wait_for_timeout(1000)
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and "new.ipynb" in reply.url
        ):
            draft.get_by_role("textbox").press("ControlOrMeta+s")
        stored = nbformat.read(next(lab.folder.glob("*/new.ipynb")), 4).cells
        assert "Correct." in stored[1].outputs[0].data["text/plain"]
        assert stored[4].outputs[0].data["text/plain"] == moved
        assert stored[4].outputs[0].data[MIME_TYPE]["settings"] == {}
        editor = outputs.last.locator("textarea").first
        editor.fill("if 1:\n")
        editor.press("Tab")
        expect(editor).to_have_value("if 1:\n    ")
        editor.press("Escape")
        editor.press("Tab")
        expect(editor).not_to_be_focused()

        page.evaluate(f"async () => {{ await {harness.SESSION}.restartKernel() }}")
        expect(page.locator(".occam-card:visible")).to_have_count(0)
        for output in number, coin, outputs.nth(5):
            expect(output.get_by_text("Run this cell")).to_be_visible()
        page.reload()
        expect(number.get_by_text("Your answer: 256/9")).to_be_visible(timeout=harness.PATIENCE)
        expect(choice.get_by_text("Not at all")).to_be_visible()
        expect(coin.get_by_text("What each hypothesis predicted")).to_be_visible()
        expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)

        lab.run_all(page)
        expect(number.get_by_role("textbox")).to_have_value("256/9")
        expect(number.locator(".occam-card .occam-feedback")).to_have_text("Correct.")
        expect(choice.get_by_label("By about 8 to 1")).to_be_checked()
        expect(draft.get_by_role("textbox")).to_have_value("a draft")
