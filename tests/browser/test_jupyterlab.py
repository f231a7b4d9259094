"""The same explorers in a real JupyterLab."""

from itertools import batched

import pytest
from playwright.sync_api import expect

from occam.explorers import names
from tests.browser.driving import check_every_control


@pytest.mark.parametrize("some", list(batched(names(), 5, strict=False)), ids="+".join)
def test_every_control_changes_the_figure_and_gives_native_numbers(lab, page, some):
    """Several to a notebook, since opening one takes longer than trying an explorer."""
    outputs = lab(page, [f"import occam\noccam.explore({name!r})" for name in some])
    for number, name in enumerate(some):
        root = outputs.nth(number)
        check_every_control(root, name, root.locator(".noUi-handle, select"))
    assert not [problem for problem in page.problems if problem.startswith("http")]


def test_the_result_of_a_dragged_slider_is_readable_from_python(lab, page):
    outputs = lab(
        page, ["import occam\ncoin = occam.explore('coin', tosses=5)\ncoin", "coin.result"]
    )
    handle = outputs.first.locator(".noUi-handle").nth(1)
    handle.hover()
    page.mouse.down()
    page.mouse.move(1399, handle.bounding_box()["y"], steps=5)
    expect(outputs.first).to_contain_text("5 heads in 5 tosses")
    page.mouse.up()
    page.get_by_text("coin.result").click()
    page.keyboard.press("Control+Enter")
    expect(outputs.nth(1)).to_contain_text(f"{32 / 6:.4f}")
