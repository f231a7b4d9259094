"""Change an explorer's code on the site."""

from playwright.sync_api import expect

from occam import explore
from tests.browser import harness

SOURCE = explore("razor").file.read_text("utf-8")
ONE_MORE = (
    SOURCE.replace('"Occam\'s razor",', '"Mine", tilt=Slider("Tilt", range(3)),')
    .replace("def razor(", "def razor(tilt: int,")
    .replace("View(panels, sentence", 'View(panels, f"Tilt {tilt}. {sentence}"')
)


def opened(page, address, name):
    page.goto(address)
    root = harness.live_explorer(page, name)
    root.get_by_role("button", name="Edit code").click()
    return root


def run(root, source):
    root.locator(".cm-content").click()
    root.page.keyboard.press("Control+a")
    root.page.keyboard.insert_text(source)
    root.get_by_role("button", name="Run").click()


def test_a_new_slider_survives_a_reload_stays_out_of_links_and_can_be_reset(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    root = opened(page, site + "book/welcome.html", "razor")
    sentence, ours = root.locator(".occam-sentence"), repr(explore("razor", degree=9))
    root.locator("[name=degree]").press("End")
    run(root, ONE_MORE)
    root.locator("[name=tilt]").press("End")
    expect(sentence).to_have_text(f"Tilt 2. {ours}")
    root.get_by_role("button", name="Copy link").click()
    expect(root).to_contain_text("but not your code")
    assert len(page.evaluate("navigator.clipboard.readText()")) < 200

    page.reload()
    expect(sentence).to_have_text(f"Tilt 2. {ours}")
    expect(root.locator(".occam-title")).to_have_text("Mine (your version)")
    root.get_by_role("button", name="Edit code").click()
    page.on("dialog", lambda dialog: dialog.accept())
    root.get_by_role("button", name="Reset the code").click()
    expect(sentence).to_have_text(ours)
    expect(root.locator("[name=tilt]")).to_have_count(0)
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes(':code:'))") == []
    assert page.problems == []


def test_errors_show_their_line_and_a_loop_can_be_stopped(site, page):
    root = opened(page, site + "notebooks/03-occams-razor.html", "razor")
    feedback = root.locator(".occam-feedback")
    broken = SOURCE.replace("    colour = colours", "    print('so far')\n    colour = colors")
    line = 1 + broken[: broken.index("= colors")].count("\n")
    run(root, broken)
    expect(feedback).to_contain_text(f"name 'colors' is not defined (line {line})")
    expect(feedback).to_contain_text("so far")
    run(root, "while True:\n    pass")
    expect(feedback).to_have_text("Running…")
    root.get_by_role("button", name="Stop").click()
    expect(feedback).to_contain_text("Stopped. Is there a loop")
    root.locator("[name=degree]").press("Home")
    expect(root.locator(".occam-sentence")).to_have_text(repr(explore("razor", degree=0)))

    page.reload()  # The draft is kept, and is not run.
    harness.live_explorer(page, "razor").get_by_role("button", name="Edit code").click()
    expect(root.locator(".cm-content")).to_contain_text("while True")


def test_the_guides_example_runs_on_its_page(site, page):
    page.goto(site + "book/your-own-explorer.html")
    root = harness.live_explorer(page, "streak")
    root.locator("[name=run]").press("Home")
    expect(root.locator(".occam-sentence")).to_contain_text("grow 1.0-fold")
    run(
        root,
        root.locator("textarea").input_value().replace("coin_test(n, n)", "coin_test(n, 2 * n)"),
    )
    expect(root.locator(".occam-sentence")).to_contain_text("grow 0.7-fold")  # 1/6 against 1/4.


def test_after_a_reload_the_pane_says_which_version_runs(site, page):
    page.goto(site + "book/welcome.html")
    root = harness.live_explorer(page, "razor")
    root.get_by_role("button", name="Edit code").click()
    root.locator(".cm-content").press("ControlOrMeta+Home")
    page.keyboard.insert_text("# Mine.\n")
    root.get_by_role("button", name="Run", exact=True).click()
    expect(root).to_contain_text("runs this code", timeout=harness.PATIENCE)
    root.locator(".cm-content").press("ControlOrMeta+Home")
    page.keyboard.insert_text("while True: pass\n")
    page.reload()
    root.get_by_role("button", name="Edit code").click()
    expect(root).to_contain_text("(your version)", timeout=harness.PATIENCE)
    expect(root).to_contain_text("runs your last code that worked, and not what is shown here")
