"""Answering exercises, on the site and in JupyterLab."""

import json
import string

import pytest
from playwright.sync_api import expect

from occam import exercises, explore
from occam.exercises.code import Code
from occam.exercises.model import Model
from tests.browser import harness
from tests.exercises import of_chapter

CHAPTER = "notebooks/01-is-this-coin-fair.html"
UPDATE = exercises.find("1-update")


def card(page, id):
    return page.locator(f'[data-exercise="{id}"]')


def submit(root, expected):
    root.get_by_role("button", name="Check").click()
    expect(root.locator(".occam-feedback")).to_contain_text(expected, timeout=harness.PATIENCE)


def type_code(root, code):
    editor = root.locator(".cm-content")
    editor.press("ControlOrMeta+a")
    root.page.keyboard.insert_text(code)


def answer_by_form(number, predict, choose):
    for typed, expected in (
        ("9/256", "fair over biased"),
        ("<i>", "“<i>” is not"),
        ("28,4", "Correct"),
    ):
        number.get_by_role("textbox").fill(typed)
        submit(number, expected)
    for option, expected in ("Not at all", "bet much more"), ("By about 8 to 1", "Correct"):
        predict.get_by_label(option).check()
        submit(predict, expected)
    choose.get_by_label("No", exact=True).check()
    for reason, expected in ("too few", "wrong reason"), ("even more surprising", "Correct"):
        choose.get_by_label(reason).check()
        submit(choose, expected)


def test_each_kind_rightly_and_wrongly_then_reload_then_clear(site, page):
    page.goto(site + CHAPTER)
    number, code = card(page, "1-run"), card(page, "1-update")
    expect(number.get_by_text("256/9 = 28.4")).to_be_hidden()
    submit(number, "Not answered yet")
    answer_by_form(number, card(page, "1-half"), card(page, "1-p-value"))
    page.get_by_role("link", name="Now try it").click()
    expect(page.locator("#explorer-coin .occam-sentence")).to_contain_text("50 heads in 100 tosses")
    type_code(code, UPDATE.code.replace("np.exp(log_factor)", "10**log_factor"))
    submit(code, "natural")
    type_code(code, UPDATE.code)
    submit(code, "Correct")
    card(page, "1-rare").get_by_role("textbox").fill("a draft")

    page.reload()
    expect(page.locator(".occam-progress")).to_contain_text("4 of 5 solved")
    expect(card(page, "1-rare").get_by_role("textbox")).to_have_value("a draft")
    expect(page.get_by_label("By about 8 to 1")).to_be_checked()
    expect(code.locator(".cm-content")).to_contain_text("odds / (1 + odds)")

    page.evaluate("localStorage.setItem('someone else', 'kept')")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear all chapters").click()
    expect(code.locator(".cm-content")).to_contain_text("Your code here")
    page.reload()
    expect(page.locator(".occam-progress")).to_contain_text("0 of 5 solved")
    assert page.evaluate("localStorage.getItem('someone else')") == "kept"
    assert page.problems == []


def test_an_exception_shows_and_an_endless_loop_can_be_stopped(site, page):
    page.goto(site + CHAPTER)
    code = card(page, "1-update")
    type_code(code, "raise ValueError('<b>oops</b>')")
    submit(code, "ValueError: <b>oops</b> (line 1)")
    type_code(code, "while True: print('again')")
    submit(code, "Checking")
    coin = harness.live_explorer(page, "coin")
    coin.locator("[name=tosses]").press("End")
    expect(coin.locator(".occam-sentence")).to_have_text(repr(explore("coin", tosses=1000)))
    code.get_by_role("button", name="Stop").click()
    expect(code).to_contain_text("Stopped")
    type_code(code, UPDATE.code)
    submit(code, "Correct")


def test_every_printable_key_reaches_the_editor_and_the_answer_box(site, page):
    page.goto(site + CHAPTER)
    keys = string.punctuation + string.digits + " " + string.ascii_letters
    editor, box = (
        card(page, "1-update").locator(".cm-content"),
        card(page, "1-run").locator("input"),
    )
    for field in editor, box:
        field.click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(keys)
    expect(editor).to_have_text(keys)
    expect(box).to_have_value(keys)
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(UPDATE.code.replace("\n    ", "\n"))  # The editor indents by itself.
    page.keyboard.press("ControlOrMeta+Enter")
    expect(card(page, "1-update")).to_contain_text("Correct.", timeout=harness.PATIENCE)


def test_running_code_is_stopped_by_the_next_check_or_by_the_clock(site, page):
    page.goto(site + CHAPTER)
    code = card(page, "1-update")
    type_code(code, "sum(iter(int, 1))")  # One endless step, which Python cannot interrupt.
    submit(code, "Stopped after 5 seconds")
    type_code(code, "while True: pass")
    submit(code, "Checking")
    type_code(code, UPDATE.code)
    submit(code, "Correct")
    type_code(code, "\nwhile True: pass")
    submit(code, "never ends? (line 2)")


def test_every_model_answer_passes_in_the_browser(site, page):
    page.goto(site + CHAPTER)
    for question in (each for number in range(13) for each in of_chapter(number)):
        if type(question) is Code:
            request = {"id": question.id, "answer": question.code}
            assert page.evaluate(harness.ASK, ["check", request])["correct"]


def test_a_pymc_exercise_is_marked_as_one_for_the_notebook(site, page):
    assert isinstance(exercises.find("4-error-bars"), Model)
    page.goto(site + harness.page_with('data-exercise="4-error-bars"'))
    expect(card(page, "4-error-bars")).to_contain_text("for the notebook")
    expect(card(page, "4-error-bars").get_by_role("button")).to_have_count(0)


def test_format_1_opens_and_damaged_records_are_ignored(site, page):
    stored = {
        "occam:v1:1-run": '{"answer": "28.4", "correct": true, "message": "Correct."}',
        "occam:v1:1-half": '{"answer": ["Not at all"]}',
        "occam:v1:1-rare": "{oops",
        "occam:v1:1-update": '{"answer": 7, "correct": "yes"}',
    }
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    page.goto(site + CHAPTER)
    expect(page.locator(".occam-progress")).to_contain_text("1 of 5 solved")
    expect(card(page, "1-run").get_by_role("textbox")).to_have_value("28.4")
    expect(page.get_by_label("Not at all")).to_be_checked()
    assert page.problems == []


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_the_page_works_where_storage_is_refused(site, page, refusal):
    page.add_init_script(refusal)
    page.goto(site + CHAPTER)
    card(page, "1-run").get_by_role("textbox").fill("256/9")
    submit(card(page, "1-run"), "Correct")
    expect(page.locator(".occam-progress")).to_contain_text("1 of 5 solved. This browser is not")
    harness.live_explorer(page, "coin")
    assert page.problems == []


def test_each_kind_in_jupyterlab(lab, page):
    calls = [f'occam.exercise("{id}")' for id in ("1-run", "1-half", "1-p-value")]
    written = [
        f'{code}\noccam.exercise("1-update", {UPDATE.name})'
        for code in (UPDATE.code, UPDATE.code[:-13])
    ]
    outputs = lab(page, ["import numpy as np\nimport occam", *calls, *written])
    answer_by_form(outputs.nth(1), outputs.nth(2), outputs.nth(3))
    expect(outputs.nth(2)).to_contain_text("50 heads in 100 tosses")
    expect(outputs.nth(4)).to_contain_text("Correct")
    expect(outputs.nth(5)).to_contain_text("Those are odds")
