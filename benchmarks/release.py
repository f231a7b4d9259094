"""Starting and sliders, against the last release"""

import os
import threading
import time
from contextlib import ExitStack
from statistics import median

from benchmarks import starting
from benchmarks.sliders import time_moves
from occam import explore
from occam.publish import site
from tests.browser import harness

RELEASE, VISITS, ROUNDS = "cacf70a", 12, 2
EXPLORERS = "razor", "coin", "forecasting", "leave_one_out", "two_groups"


def started(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(starting.STOPWATCH)
        time.sleep(1)  # For the last page's processes to end.
        page.goto(address + "book/welcome.html", wait_until="commit")
        return page.evaluate("live")


def on_the_site(page, address, name):
    page.goto(address + harness.page_with(f'data-explorer="{name}"'))
    root = harness.live_explorer(page, name)
    page.wait_for_load_state("networkidle")
    return time_moves(root, root.locator("[type=range]"), explore(name))


def in_jupyterlab(page, lab):
    outputs = lab(page, ["import occam", *(f"occam.explore({name!r})" for name in EXPLORERS)])
    outputs.last.locator(".occam-panels").wait_for(timeout=harness.PATIENCE)
    roots = (outputs.nth(number + 1) for number in range(len(EXPLORERS)))
    return [
        time_moves(root, root.locator(".noUi-handle"), explore(name))
        for root, name in zip(roots, EXPLORERS, strict=True)
    ]


def rows():
    site.build(harness.SITE)
    folders = starting.released_site(RELEASE), harness.SITE
    sources = str(folders[0].parent / "src"), ""
    with harness.chromium() as browser, ExitStack() as stack:
        addresses, labs = [], []
        for folder, source in zip(folders, sources, strict=True):
            server = site.server(folder, 0)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            addresses.append(f"http://127.0.0.1:{server.server_port}/")
            environment = os.environ | {"PYTHONPATH": source}
            labs.append(stack.enter_context(harness.jupyterlab(environment=environment)))
        starts, website, notebook = ([[], []] for _ in range(3))
        for side in [0, 1, 1, 0] * VISITS:
            starts[side].append(started(browser, addresses[side]))
        for side in [0, 1, 1, 0] * ROUNDS:
            size = {"width": 1400, "height": 1100}
            with browser.new_page(viewport=size, service_workers="block") as page:
                website[side] += [on_the_site(page, addresses[side], name) for name in EXPLORERS]
                notebook[side] += in_jupyterlab(page, labs[side])
    for name, (old, new) in {
        "a first visit, until live": starts,
        "a slider on the website": website,
        "a slider in JupyterLab": notebook,
    }.items():
        yield {
            "time of": name,
            RELEASE: f"{median(old):,.1f} ms",
            "now": f"{median(new):,.1f} ms",
            "now over then": f"{median(new) / median(old):.2f}",
        }
