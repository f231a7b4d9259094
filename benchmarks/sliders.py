"""Slider to paint, against `interact` with matplotlib"""

import time
from itertools import product
from statistics import median

import numpy as np

from occam.course import BOOK
from occam.explorers import Slider, explore, links, names
from occam.figures.svg import figure_html
from tests.browser import harness

# From the key press until the frame after the new figure is in the page, and decoded.
STOPWATCH = """root => {
  const figure = () => root.querySelector(".occam-panels, img");
  const old = figure();
  window.elapsed = new Promise(resolve => {
    let start;
    addEventListener("keydown", () => (start = performance.now()), {capture: true, once: true});
    const observer = new MutationObserver(async () => {
      if (!figure() || figure() === old) return;
      observer.disconnect();
      await figure().decode?.();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(root, {childList: true, subtree: true});
  });
}"""


def time_moves(root, handles, explorer):
    """The median over up to three steps of each slider, always to settings not seen before."""
    root.locator(".occam-panels, img").first.wait_for()
    root.scroll_into_view_if_needed()
    sliders = {key: each for key, each in explorer.controls.items() if isinstance(each, Slider)}
    times = []
    for number, (key, slider) in enumerate(sliders.items()):
        below = slider.position(explorer.settings[key], key)
        above = len(slider.values) - 1 - below
        for _ in range(min(max(below, above), 3)):
            root.evaluate(STOPWATCH)
            handles.nth(number).press("ArrowRight" if above > below else "ArrowLeft")
            timeout = "new Promise(resolve => setTimeout(resolve, 2000))"  # The figure is the same.
            times.append(root.page.evaluate(f"Promise.race([window.elapsed, {timeout}])"))
            root.page.wait_for_timeout(60)
    return median(filter(None, times))


def heaviest(name):
    """The ends of the controls at which Python takes longest."""
    explorer = explore(name)

    def cost(settings):
        explorer.set(**settings)
        start = time.perf_counter()
        figure_html(explorer.view.panels)
        return time.perf_counter() - start

    ends = [(each.values[0], each.values[-1]) for each in explorer.controls.values()]
    corners = [dict(zip(explorer.controls, values, strict=True)) for values in product(*ends)]
    return corners[np.median([list(map(cost, corners)) for _ in range(3)], axis=0).argmax()]


def rows():
    ratios = []
    with harness.chromium() as browser, harness.website() as site, harness.jupyterlab() as lab:
        for name in names():
            starts = {"default": explore(name), "heaviest": explore(name, **heaviest(name))}
            cells = [
                f"import occam, sys\nsys.path.append({str(BOOK.root)!r})\nfrom benchmarks "
                "import baseline"
            ]
            for start, show in product(starts.values(), ["baseline.interact", "occam.explore"]):
                cells.append(f"{show}({name!r}, **{start.settings!r})")
            size = {"width": 1400, "height": 1100}
            page = browser.new_page(viewport=size, service_workers="block")
            outputs, times = lab(page, cells), []
            for number in range(4):
                root = outputs.nth(number + 1)
                times.append(
                    time_moves(root, root.locator(".noUi-handle"), [*starts.values()][number // 2])
                )
            for start in starts.values():
                page.goto(site + harness.page_with(f'data-explorer="{name}"') + links.encode(start))
                root = harness.live_explorer(page, name)
                times.append(time_moves(root, root.locator("[type=range]"), start))
            page.close()
            row = {"explorer": name}
            for number, label in enumerate(starts):
                usual, ours = (
                    times[2 * number],
                    np.array([times[2 * number + 1], times[4 + number]]),
                )
                ratios.append(usual / ours)
                row[f"{label}: `interact`"] = f"{usual:.0f} ms"
                for host, took in zip(("JupyterLab", "website"), ours, strict=True):
                    row[f"{label}: {host}"] = f"{took:.0f} ms, {usual / took:.1f}×"
            yield row
    medians = [[f"{ratio:.1f}×" for ratio in np.median(ratios[k::2], axis=0)] for k in (0, 1)]
    yield dict(zip(row, ["**median**", "", *medians[0], "", *medians[1]], strict=True))
