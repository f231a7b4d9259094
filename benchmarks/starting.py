"""From asking for the welcome page until its explorer is live, on a first visit"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from occam.course import BOOK
from occam.publish import scripts, site
from tests.browser import harness

RELEASE, RUNS = "faad8a5", 15
STOPWATCH = """window.live = new Promise(resolve => new MutationObserver(() => {
  if (document.querySelector("[data-state=live]")) resolve(performance.now());
}).observe(document, {subtree: true, attributeFilter: ["data-state"]}))"""
STOCK = """<body><script type="module">
const source = `import {loadPyodide} from "${location.origin}/pyodide.mjs";
await loadPyodide({indexURL: "${location.origin}/"}); postMessage(0)`;
const blob = new Blob([source], {type: "text/javascript"});
const worker = new Worker(URL.createObjectURL(blob), {type: "module"});
worker.onmessage = () => (document.body.dataset.state = "live");
</script>"""


def released_site(commit):
    """A release's site, built by its own code."""
    folder = BOOK.work / f"release-{commit}"
    if not (folder / "site" / "index.html").exists():
        folder.mkdir(exist_ok=True)
        archive = subprocess.run(
            ["git", "archive", commit], cwd=BOOK.root, capture_output=True, check=True
        )
        subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
        code = "from occam.cli import main; main()"
        environment = os.environ | {"PYTHONPATH": str(folder / "src")}
        command = [sys.executable, "-c", code, "build", "site"]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return folder / "site"


def rows():
    site.build(harness.SITE)
    with tempfile.TemporaryDirectory() as stock, harness.chromium() as browser:
        shutil.copytree(scripts.node_modules() / "pyodide", stock, dirs_exist_ok=True)
        Path(stock, "index.html").write_text(STOCK)
        places = {
            f"the book at {RELEASE}": (released_site(RELEASE), "book/welcome.html"),
            "stock Pyodide in an empty page, with nothing imported": (Path(stock), ""),
            "the book": (harness.SITE, "book/welcome.html"),
        }
        addresses, times = {}, {name: [] for name in places}
        for name, (folder, path) in places.items():
            server = site.server(folder, 0)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            addresses[name] = f"http://127.0.0.1:{server.server_port}/{path}"
        for _ in range(RUNS):
            for name, address in addresses.items():
                with browser.new_context() as context:
                    page = context.new_page()
                    page.add_init_script(STOPWATCH)
                    time.sleep(1)  # For the last page's processes to end.
                    page.goto(address, wait_until="commit")
                    times[name].append(page.evaluate("live") / 1000)
    slowest = max(map(median, times.values()))
    for name, each in times.items():
        yield {
            "page": name,
            "median": f"{median(each):.2f} s",
            "as soon as the release": f"{slowest / median(each):.2f}×",
        }
