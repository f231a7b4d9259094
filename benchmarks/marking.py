"""The gradebook, from choosing a folder until its table shows"""

import tempfile
import time
from pathlib import Path

from tests.browser import harness
from tests.classroom.test_homework import UPDATE, file_of


def timed(page, site, count, has_code):
    with tempfile.TemporaryDirectory() as folder:
        for k in range(count):
            answers = dict.fromkeys(["1-run", "1-rare", "2-three", "3-factor"], "0.5")
            answers |= {"1-update": f"{UPDATE.code}  # {k}"} if has_code else {}
            Path(folder, f"{k}.json").write_bytes(file_of(f"s{k}", answers))
        page.goto(site + "book/gradebook.html")
        page.evaluate(harness.ASK, ["open_gradebook", {"id": "evidence"}])
        start = time.perf_counter()
        page.get_by_label("Or choose a folder").set_input_files(folder)
        page.locator(".occam-marks tbody tr").nth(count - 1).wait_for(timeout=1_200_000)
        return time.perf_counter() - start


def rows():
    with harness.chromium() as browser, harness.website() as site:
        page = browser.new_page(service_workers="block")
        for label, has_code in ("four numbers", False), ("and a function, different in each", True):
            few, many = (timed(page, site, count, has_code) for count in (30, 300))
            yield {
                "each file has": label,
                "30 files": f"{few:.1f} s",
                "300 files": f"{many:.1f} s",
                "growth": f"{many / few:.1f}×",
            }
