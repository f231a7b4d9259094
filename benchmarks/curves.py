"""Named curves on the website (`curves`)

From the choice of question to Python's reply, with every treatment, the figure and the intervals.
"""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.book import upload
from occam.analysis.workbench.questions import NAMED_CURVE
from tests.browser import harness

TRUTHS = {
    "a noisy line": lambda x, noise: x + 3 * noise,
    "a decay": lambda x, noise: np.exp(-x / 3) + 0.05 * noise,
    "a precise sigmoid": lambda x, noise: x**3 / (64 + x**3) + 1e-6 * noise,
    "a sigmoid with wild rows": lambda x, noise: x**2 / (16 + x**2) + 0.05 * noise + (noise > 2),
}


def seconds(page):
    start = time.perf_counter()
    page.evaluate(harness.ASK, ["workbench", {"request": {"choices": {"question": NAMED_CURVE}}}])
    return time.perf_counter() - start


def rows():
    with (
        harness.chromium() as browser,
        harness.website() as site,
        tempfile.TemporaryDirectory() as to,
    ):
        page = browser.new_page(service_workers="block")
        page.goto(site + "notebooks/12-your-own-data.html")
        root = harness.live_explorer(page, "workbench")
        for name, truth in TRUTHS.items():
            times = {}
            for count in 1000, 10_000:
                random, path = np.random.default_rng(count), Path(to, "table.csv")
                x = random.uniform(0, 10, count)
                np.savetxt(path, np.c_[x, truth(x, random.normal(size=count))], delimiter=",")
                upload(root, path, count)
                times[count] = statistics.median(seconds(page) for _ in range(3))
            shown = {f"{count:,} rows": f"{each:.2f} s" for count, each in times.items()}
            yield {"data": name, **shown, "growth": f"{times[10_000] / times[1000]:.1f}×"}
