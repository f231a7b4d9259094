"""Drag, add and remove points: by mouse, finger and keyboard, in both hosts."""

import json

import pytest
from playwright.sync_api import expect

from occam import explore
from tests.browser import harness
from tests.browser.driving import pixel, points_of
from tests.chapters.prose import shown

BOOKS = shown("razor")


@pytest.fixture(params=["website", "JupyterLab"])
def open_razor(request):
    def open_on(page):
        if request.param == "website":
            page.goto(request.getfixturevalue("site") + "book/welcome.html")
            return harness.live_explorer(page, "razor")
        outputs = request.getfixturevalue("lab")(page, ['import occam\noccam.explore("razor")'])
        expect(outputs.locator(".occam-points")).to_be_visible(timeout=harness.PATIENCE)
        return outputs.locator(".occam-card")

    return open_on


def settled(root, count, last):
    """Wait for the figure, and check that its sentence is what Python here makes of its points."""
    root.page.wait_for_function(
        """([root, count, [x, y]]) => {
          const all = JSON.parse(root.querySelector("[data-points]").dataset.points);
          const [a, b] = all.at(-1) ?? [];
          return all.length === count && Math.abs(a - x) < 0.03 && Math.abs(b - y) < 0.09;
        }""",
        arg=[root.element_handle(), count, last],
    )
    expect(root.locator(".occam-sentence")).to_have_text(
        repr(explore("razor", data=points_of(root)))
    )


def test_by_mouse(open_razor, page):
    root = open_razor(page)
    leftmost = min(BOOKS)
    page.mouse.move(*pixel(root, leftmost))
    page.mouse.down()
    page.mouse.move(*pixel(root, (-1.9, 4)), steps=20)
    page.mouse.up()
    settled(root, 25, (-1.9, 4))
    assert points_of(root)[:-1] == [each for each in BOOKS if each != leftmost]

    page.mouse.click(*pixel(root, (0.5, 3)))
    settled(root, 26, (0.5, 3))
    page.mouse.dblclick(*pixel(root, (0.5, 3)))
    settled(root, 25, (-1.9, 4))

    root.get_by_role("button", name="Clear").click()
    expect(root.locator(".occam-sentence")).to_contain_text("Tap the panel")
    page.mouse.click(*pixel(root, (1, 1)))
    settled(root, 1, (1, 1))
    root.get_by_role("button", name="Reset").click()
    expect(root.locator(".occam-sentence")).to_have_text(repr(explore("razor")))
    root.get_by_role("button", name="Undo").click()
    settled(root, 1, (1, 1))


def test_by_finger(open_razor, browser):
    with browser.new_context(viewport={"width": 820, "height": 900}, has_touch=True) as context:
        page = context.new_page()
        root, screen = open_razor(page), context.new_cdp_session(page)

        def swipe(start, end):
            for step in range(11):
                x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
                touch = {
                    "type": "touchMove" if step else "touchStart",
                    "touchPoints": [{"x": x, "y": y}],
                }
                screen.send("Input.dispatchTouchEvent", touch)
                page.wait_for_timeout(30)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        start = pixel(root, min(BOOKS))
        swipe(start, pixel(root, (-1.5, 4)))
        settled(root, 25, (-1.5, 4))
        assert pixel(root, min(BOOKS)) == start  # The page did not scroll.
        page.touchscreen.tap(*pixel(root, (-1, -3.5)))
        settled(root, 26, (-1, -3.5))
        swipe(pixel(root, (1, 4)), pixel(root, (1, 1.5)))
        page.wait_for_timeout(300)
        assert len(points_of(root)) == 26


def test_by_keyboard(open_razor, page):
    root = open_razor(page)
    root.get_by_role("button", name="Next point").press("Enter")
    for key in "ArrowRight", "Shift+ArrowUp", "ArrowDown":
        page.keyboard.press(key)
    x, y = min(BOOKS)
    settled(root, 25, (x + 0.041, y + 0.81))
    expect(root.locator(".occam-points [aria-live]")).to_contain_text("x = -1.849")
    root.get_by_role("button", name="Add").press("Enter")
    settled(root, 26, (0, 0))
    page.keyboard.press("Delete")
    settled(root, 25, (x + 0.041, y + 0.81))


def test_a_link_and_a_reload_keep_the_points(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site + "book/welcome.html")
    root = harness.live_explorer(page, "razor")
    page.mouse.click(*pixel(root, (-2, 4)))
    settled(root, 26, (-2, 4))
    expect(root.locator("[name=noise]")).to_be_disabled()
    drawn = json.dumps(points_of(root))
    root.get_by_role("button", name="Copy link").click()
    expect(root).to_contain_text("Link copied")
    other = page.context.new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    page.reload()
    for tab in page, other:
        plot = harness.live_explorer(tab, "razor").locator("[data-points]")
        expect(plot).to_have_attribute("data-points", drawn)
    assert page.problems == []


def test_a_link_with_too_many_points_says_so(site, page):
    page.goto(site + "book/welcome.html?v=1&explorer=razor&data=" + "~".join(["1_1"] * 201))
    expect(harness.live_explorer(page, "razor")).to_contain_text("at most 200 points, not 201")
