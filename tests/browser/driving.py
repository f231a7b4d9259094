"""Work an explorer by keyboard, in either host."""

import json

from playwright.sync_api import expect

from occam.explorers import explore


def check_every_control(root, name, inputs):
    """Take each control to both ends. The figure must change, and the sentence be native's."""
    sentence, figure, native = (
        root.locator(".occam-sentence"),
        root.locator(".occam-panels"),
        explore(name),
    )
    expect(inputs).to_have_count(len(native.controls))
    for number, (key, control) in enumerate(native.controls.items()):
        for press, value in ("Home", control.values[0]), ("End", control.values[-1]):
            if value == native.settings[key]:
                continue
            before = figure.inner_html()
            inputs.nth(number).press(press)
            native.set(**{key: value})
            expect(figure).not_to_have_js_property("innerHTML", before)
            expect(sentence).to_have_text(native.view.sentence)
        before, native = figure.inner_html(), explore(name)
        root.get_by_role("button", name="Reset").click()
        if value != control.default:
            expect(figure).not_to_have_js_property("innerHTML", before)
        expect(sentence).to_have_text(native.view.sentence)


def points_of(root):
    return json.loads(root.locator("[data-points]").get_attribute("data-points"))


def pixel(root, point):
    """Where a point of the draggable panel is on the screen."""
    plot = root.locator("[data-points]")
    plot.scroll_into_view_if_needed()
    (left, right, _), (bottom, top, _) = json.loads(plot.get_attribute("data-limits"))
    box = plot.evaluate("plot => plot.getBoundingClientRect().toJSON()")
    return (
        box["left"] + box["width"] * (point[0] - left) / (right - left),
        box["bottom"] - box["height"] * (point[1] - bottom) / (top - bottom),
    )
