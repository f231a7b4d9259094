"""Links that restore an explorer, and filling the screen."""

import pytest
from playwright.sync_api import expect

from occam import explore
from tests.browser import harness

CHAPTER = "notebooks/02-choosing-among-many-models.html"


def test_a_copied_link_restores_the_settings(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site + CHAPTER)
    root = harness.live_explorer(page, "model_choice")
    root.locator("[name=points]").press("End")
    root.locator("[name=prior]").select_option(label="fitted to the data")
    root.get_by_role("button", name="Copy link").click()
    expect(root).to_contain_text("Link copied")

    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expected = explore("model_choice", points=100, prior="fitted to the data")
    expect(root.locator(".occam-sentence")).to_have_text(repr(expected))
    expect(root).to_be_in_viewport()
    root.get_by_role("button", name="Reset").click()
    expect(root.locator(".occam-sentence")).to_have_text(repr(explore("model_choice")))


def test_a_damaged_link_falls_back_to_valid_values(site, page):
    page.goto(site + CHAPTER + "?v=1&explorer=model_choice&points=1e9&noise=abc&prior=<b>&data_set")
    sentence = harness.live_explorer(page, "model_choice").locator(".occam-sentence")
    expect(sentence).to_have_text(repr(explore("model_choice", points=100)))
    assert page.problems == []


def test_full_screen_is_larger_and_fits_a_projector(site, page):
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(site + "index.html")
    root = harness.live_explorer(page, "razor")
    root.get_by_role("button", name="Full screen").click()
    assert root.bounding_box()["width"] > 1900
    assert root.evaluate("card => parseFloat(getComputedStyle(card).fontSize)") > 22
    expect(root.locator(".occam-sentence")).to_be_in_viewport(ratio=1)
    assert root.locator(".occam-plot circle").first.bounding_box()["width"] > 8
    root.locator("[name=degree]").click()  # It fails if anything lies on top.
    page.keyboard.press("Escape")
    expect(root.get_by_role("button", name="Full screen", exact=True)).to_be_visible()


def test_link_and_enlarge_in_jupyterlab(lab, page):
    root = lab(page, ["import occam\noccam.explore('coin', tosses=5)"]).first
    root.get_by_role("button", name="Link").click()
    expect(root).to_contain_text("01-is-this-coin-fair.html?v=1&explorer=coin&tosses=5&")
    plot = root.locator(".occam-plot").first
    before = plot.bounding_box()["height"]
    for leave in (
        root.get_by_role("button", name="Shrink").click,
        lambda: page.keyboard.press("Escape"),
    ):
        root.get_by_role("button", name="Enlarge").click()
        root.get_by_role("button", name="Shrink").hover()
        assert plot.bounding_box()["height"] > 1.5 * before
        handle = root.locator(".noUi-handle").nth(1)
        handle.hover()  # It fails if anything lies on top.
        page.mouse.down()
        page.mouse.move(1399, handle.bounding_box()["y"], steps=5)
        page.mouse.up()
        expect(root.locator(".occam-sentence")).to_contain_text("5 heads in 5 tosses")
        leave()
        expect(root.get_by_role("button", name="Enlarge")).to_be_visible()
        assert plot.bounding_box()["height"] == pytest.approx(before)


def test_with_python_failed_a_link_is_still_true_and_one_retry_revives_all(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.context.route("**/numpy.zip", lambda route: route.fulfill(status=404))
    page.goto(site + "notebooks/01-is-this-coin-fair.html")
    root = page.locator("#explorer-coin")
    expect(root).to_contain_text("the server answered 404 for numpy.zip")
    root.locator("[name=tosses]").press("End")
    expect(root).to_have_attribute("data-state", "error")
    root.get_by_role("button", name="Copy link").click()
    expect(root).to_contain_text("Link copied")
    assert "?v=1&explorer=coin&tosses=1000&" in page.evaluate("navigator.clipboard.readText()")
    page.context.unroute_all()
    root.get_by_role("button", name="Try again").click()
    for name in "coin", "lindley":
        harness.live_explorer(page, name)


def test_a_printed_page_has_figures_and_no_buttons(site, page):
    page.goto(site + CHAPTER)
    page.get_by_role("button", name="Edit code").first.click()
    page.emulate_media(media="print")
    expect(page.locator(".occam-plot").first).to_be_visible()
    expect(
        page.locator(".occam-card :is(button, .occam-state, .occam-code, [type=range]):visible")
    ).to_have_count(0)


def test_paper_gets_dark_ink_whole_lines_whole_notes_and_only_settings_in_use(site, page):
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 700, "height": 1000})  # A4, within its margins.
    page.goto(site + CHAPTER)
    notes = "\n".join(f"Line {k}" for k in range(40))
    page.get_by_label("Your notes").first.fill(notes)
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.get_by_text("Line 39").locator("visible=true")).to_have_text(notes)
    expect(page.locator("#pst-back-to-top")).to_be_hidden()
    cut = "all => all.filter(pre => pre.scrollWidth > pre.clientWidth + 1).length"
    assert page.locator("article pre:visible").evaluate_all(cut) == 0
    page.emulate_media(media="screen")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.goto(site + "book/welcome.html?v=1&explorer=razor&data=0_0~1_1")
    harness.live_explorer(page, "razor")
    page.emulate_media(media="print")
    expect(page.locator(".occam-controls label:visible")).to_have_count(2)


def test_on_this_page_marks_the_section_in_view(site, page):
    page.goto(site + CHAPTER)
    page.wait_for_load_state("networkidle")
    for section in page.locator("article section:has(> h2)").all()[
        :-2
    ]:  # The last two end together.
        section.evaluate(
            "at => scrollBy({top: at.getBoundingClientRect().bottom - 400, behavior: 'instant'})"
        )
        marked = page.locator(".page-toc [data-here]").first
        expect(marked).to_have_attribute("href", f"#{section.get_attribute('id')}")
