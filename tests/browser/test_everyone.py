"""Every page on a phone, in the dark, by keyboard, and on a poor connection."""

import re

import pytest
from playwright.sync_api import expect

from occam import explore
from occam.publish import scripts
from tests.browser import harness

AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(each => ["serious", "critical"].includes(each.impact))
    .map(each => `${each.id}: ${each.nodes.slice(0, 3).map(node => node.html.slice(0, 99))}`)"""
CUT_OFF = """() => [...document.querySelectorAll(".occam-card :is(input, select, button, text)")]
    .filter(each => each.checkVisibility() && !each.closest("svg[style*=hidden]"))
    .filter(each => { const box = each.getBoundingClientRect();
        return box.left < 0 || box.right > innerWidth })
    .map(each => each.outerHTML)"""
SCROLLING = """() => [...document.querySelectorAll(".cell_input pre, div.math, div.math > *")]
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.textContent)"""


@pytest.mark.parametrize(
    "screens", [[(375, "dark")], [(1280, "dark"), (1400, "light")]], ids=["phone", "desktop"]
)
@pytest.mark.parametrize("path", harness.pages())
def test_every_page_is_typeset_laid_out_and_accessible(site, page, path, screens):
    page.set_viewport_size({"width": screens[0][0], "height": 800})
    page.emulate_media(color_scheme=screens[0][1])
    # Another test starts each explorer. Here Python would only be time spent.
    page.route(
        "**/worker.js*", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    page.goto(site + path)
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
    formulas = page.locator("article .math")
    expect(page.locator("article .math > mjx-container")).to_have_count(formulas.count())
    assert formulas.count() > 0 or not path.startswith("notebooks")
    assert page.locator("mjx-merror").count() == 0
    assert not re.search(r"\$[\\\w]", page.locator("article").inner_text())
    expect(page.locator('[data-explorer]:not([data-state="loading"])')).to_have_count(0)
    assert page.problems == []

    page.evaluate("document.querySelectorAll('article details').forEach(each => each.open = true)")
    page.add_script_tag(path=scripts.node_modules() / "axe-core" / "axe.min.js")
    for width, theme in screens:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        check_the_look(page, width, theme)


def check_the_look(page, width, theme):
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.evaluate("() => Promise.allSettled(document.getAnimations().map(each => each.finished))")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CUT_OFF) == []
    if width > 1000:  # At 1280 the text is squeezed between both side bars.
        assert page.evaluate(SCROLLING) == []
        assert page.locator(".search-button-field:visible").count() == 1
    for figure in page.locator(".cell_output img").all():
        assert ("invert" in figure.evaluate("img => getComputedStyle(img).filter")) == (
            theme == "dark"
        )
    assert page.evaluate(AXE) == []


def test_the_menu_opens_on_a_phone(site, page):
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(site + "book/glossary.html")
    page.locator(".primary-toggle:visible").press("Enter")
    page.get_by_role("link", name="References").first.press("Enter")
    expect(page.locator("article h1")).to_contain_text("References")


def test_tab_reaches_every_control_and_is_never_trapped(site, page):
    page.goto(site + "notebooks/12-your-own-data.html")
    harness.live_explorer(page, "workbench")
    wanted = ".occam-card :is(input, select, textarea, button, summary, a, .cm-content):visible"
    page.locator(wanted).evaluate_all("all => all.forEach(each => each.classList.add('unreached'))")
    page.evaluate("addEventListener('focusin', ({target}) => target.classList.remove('unreached'))")
    for _ in range(220):
        if page.evaluate("document.activeElement.matches('.cm-content')"):
            page.keyboard.press("Escape")
        page.keyboard.press("Tab")
    # Tab enters a group of radio buttons once, and the arrow keys move within it.
    expect(page.locator(".unreached:not([type=radio])")).to_have_count(0)


def test_a_sentence_is_announced_and_a_slider_says_its_value(site, page):
    page.goto(site + "index.html")
    root = harness.live_explorer(page, "razor")
    announced = root.get_by_role("status").first.element_handle()
    slider = root.get_by_role("slider", name="Prior width")
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuetext", "1,000")
    # It must be the same element: a live region that is replaced is not read out.
    sentence = repr(explore("razor", prior_sd=1000))
    page.wait_for_function(
        "([region, text]) => region.textContent === text", arg=[announced, sentence]
    )


def test_a_slider_moved_while_python_starts_is_honoured(site, page):
    held = []
    page.context.route("**/numpy.zip", lambda route: held.append(route))
    page.goto(site + "book/welcome.html?v=1&explorer=razor&degree=1&points=100")
    root = page.locator('[data-explorer="razor"]')
    root.locator("[name=degree]").press("End")
    expect(root).to_have_attribute("data-state", "loading")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(root.locator(".occam-sentence")).to_have_text(
        repr(explore("razor", degree=9, points=100))
    )


@pytest.mark.parametrize(
    "file", ["worker.js*", "pyodide.asm.wasm", "pyodide.asm.mjs", "python_stdlib.zip", "numpy.zip"]
)
def test_a_failed_download_says_so_and_can_be_retried(site, page, file):
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.goto(site + "index.html")
    root = page.locator('[data-explorer="razor"]')
    expect(root).to_have_attribute("data-state", "error")
    expect(root).to_contain_text(f"could not be loaded: {file.rstrip('*')} did not arrive")
    page.context.unroute_all()
    root.get_by_role("button", name="Try again").click()
    harness.live_explorer(page, "razor")


def test_download_budgets(site, page):
    assert not any(
        "pyodide" in name or ".zip" in name
        for name in harness.fetched(page, site, "book/glossary.html")
    )
    first = harness.fetched(page, site, "book/welcome.html")
    assert 5e6 < sum(first.values()) < 12e6
    # The worker's files are the same on every page, so it need not start again.
    page.route("**/worker.js*", lambda route: route.abort())
    for chapter in (path for path in harness.pages() if path.startswith("notebooks")):
        asked = harness.fetched(page, site, chapter, until="error")
        more = {name: size for name, size in asked.items() if name not in first}
        assert sum(more.values()) < 1e6, (chapter, more)
