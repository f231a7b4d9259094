"""The build, the notebooks, the commands and the website"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import expect

from benchmarks.functions import data
from occam import contents, execution
from occam.course import BOOK
from tests.browser import harness


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def occam(*arguments):
    command = [sys.executable, "-c", "from occam.cli import main; main()", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def commands(folder):
    cold, again = (timed(occam, "build", folder / "site") for _ in range(2))
    yield "`occam build`, libraries already fetched", f"{cold:.1f} s"
    yield "the same, unchanged", f"{again:.2f} s, {again / cold:.1%} of that"
    yield "`occam notebooks`", f"{timed(occam, 'notebooks', folder / 'class'):.1f} s"
    yield "`occam check`", f"{timed(occam, 'check'):.1f} s"
    times = {
        path.name[:2]: timed(execution.execute, nbformat.read(path, 4), path)
        for path in contents.chapters(BOOK)
        if path.name[:2].isdigit()
    }
    yield (
        "each chapter, warm compile cache",
        ", ".join(f"{int(n)}: {t:.0f} s" for n, t in times.items()),
    )


def upload(root, path, rows):
    with root.page.expect_file_chooser() as chooser:
        root.locator("[type=file]").click()
    chooser.value.set_files(path)
    expect(root).to_contain_text(f"Rows used: {rows:,}.", timeout=harness.PATIENCE)


def website(folder):
    with harness.chromium() as browser, harness.website() as site, harness.jupyterlab() as lab:
        page = browser.new_page(service_workers="block")
        first = harness.fetched(page, site, "book/welcome.html")
        yield "first visit, gzipped", f"{sum(first.values()) / 1e6:.1f} MB"
        chapters = (
            harness.fetched(page, site, p) for p in harness.pages() if p.startswith("notebooks")
        )
        more = max(
            sum(size for name, size in each.items() if name not in first) for each in chapters
        )
        yield "the heaviest next chapter, gzipped", f"{more / 1e6:.2f} MB"
        page = browser.new_page(service_workers="block")
        page.goto(site + "notebooks/12-your-own-data.html")
        hosts = {"website": harness.live_explorer(page, "workbench")}
        hosts["JupyterLab"] = lab(
            browser.new_page(), ["import occam\noccam.analysis.Workbench()"]
        ).first
        for rows in 60, 100_000:
            path = folder / f"{rows}.csv"
            np.savetxt(path, np.transpose(list(data(rows).values())), "%.8g", ",")
            times = (
                f"{host} {timed(upload, root, path, rows):.1f} s" for host, root in hosts.items()
            )
            yield f"workbench: upload to verdict, {rows:,} rows", ", ".join(times)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for part in commands, website:
            for what, figure in part(Path(folder)):
                yield {"what": what, "measured": figure}
