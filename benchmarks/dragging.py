"""Redraws a second while a point is dragged"""

from occam.explorers import explore, names
from tests.browser import harness
from tests.browser.driving import pixel, points_of

SECONDS = 3
# Moves the pressed pointer in every frame, as a mouse does, and counts the new figures.
# Playwright's own moves each wait for a frame to finish, so they come at half that rate.
DRAG = """async (root, [x, y, seconds]) => {
  const shown = () => root.querySelector("[data-points]").dataset.points;
  const start = performance.now();
  let [last, redraws, now] = [shown(), 0, 0];
  while (now < seconds) {
    const at = {clientX: x + 20 * Math.sin(5 * now), clientY: y - 20 + 20 * Math.cos(5 * now)};
    root.dispatchEvent(new PointerEvent("pointermove", {isPrimary: true, ...at}));
    await new Promise(requestAnimationFrame);
    redraws += shown() !== last;
    [last, now] = [shown(), (performance.now() - start) / 1000];
  }
  return redraws / now;
}"""


def rate(root):
    mouse, (x, y) = root.page.mouse, pixel(root, points_of(root)[5])
    root.page.wait_for_timeout(2000)
    mouse.move(x, y)
    mouse.down()
    found = root.evaluate(DRAG, [x, y, SECONDS])
    mouse.up()
    return f"{found:.0f}"


def rows():
    with harness.chromium() as browser, harness.website() as site, harness.jupyterlab() as lab:
        for name in (name for name in names() if explore(name).draggable):
            page = browser.new_page(viewport={"width": 1400, "height": 1100})
            in_lab = lab(page, [f"import occam\noccam.explore({name!r})"]).locator(".occam-card")
            in_lab.locator(".occam-points").wait_for()
            row = {"explorer": name, "points": len(points_of(in_lab)), "JupyterLab": rate(in_lab)}
            page.goto(site + harness.page_with(f'data-explorer="{name}"'))
            yield row | {"website": rate(harness.live_explorer(page, name))}
            page.close()
