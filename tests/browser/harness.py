"""A browser, the built site and a real JupyterLab, all on loopback. The benchmarks use them too."""

import atexit
import gzip
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from occam import contents
from occam.course import BOOK, CourseError
from occam.publish import scripts, site

SITE = BOOK.work / "html"
PATIENCE = 90_000
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"
# Takes the page's own Python, as its scripts do.
ASK = """([action, args]) => {
  const detail = [];
  dispatchEvent(new CustomEvent("occam:python", { detail }));
  return detail[0].ask(action, args);
}"""
expect.set_options(timeout=30_000)


def find_chromium():
    mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome", mac]
    return next(filter(None, map(shutil.which, names)), None)


def require_node():
    try:
        scripts.node_version()
    except CourseError as error:
        pytest.skip(str(error))


@contextmanager
def chromium(*flags):
    if not find_chromium():
        pytest.skip("No Chromium: run `apt install chromium`, or set CHROMIUM to Chrome's path.")
    no_outside = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [no_outside, "--disable-quic", "--disable-gpu", *flags]
    with _playwright().chromium.launch(executable_path=find_chromium(), args=arguments) as browser:
        yield browser


@cache
def _playwright():
    """Only one may run in a process."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright


@contextmanager
def website():
    """The address of the built site, served from a subpath."""
    require_node()
    site.build(SITE)
    with tempfile.TemporaryDirectory() as root, site.server(Path(root), 0) as server:
        (Path(root) / "course").mkdir()
        for name in "occam", "second":
            (Path(root) / "course" / name).symlink_to(SITE)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/occam/"
        server.shutdown()


def pages():
    """Every page in the table of contents."""
    return [
        path.relative_to(BOOK.root).with_suffix(".html").as_posix() for path in contents.pages(BOOK)
    ]


def page_with(markup):
    """The last page that has this text in its HTML."""
    return [page for page in pages() if markup in (SITE / page).read_text("utf-8")][-1]


def live_explorer(page, name):
    root = page.locator(f'[data-explorer="{name}"]')
    root.scroll_into_view_if_needed()
    expect(root).to_have_attribute("data-state", "live", timeout=PATIENCE)
    return root


def fetched(page, address, path, until="live"):
    """The gzipped size of each file that a page asks for until everything on it is live."""
    urls = set()

    def note(request):
        urls.add(request.url)

    page.context.on("request", note)
    page.goto(address + path, wait_until="networkidle")
    expect(page.locator(f'[data-explorer]:not([data-state="{until}"])')).to_have_count(0)
    page.context.remove_listener("request", note)
    names = {url.removeprefix(address).partition("?")[0] for url in urls if url.startswith(address)}
    return {name: _gzipped(name) for name in names}


@cache
def _gzipped(name):
    return len(gzip.compress((SITE / name).read_bytes(), 6))


@contextmanager
def jupyterlab(python=sys.executable, environment=os.environ):
    """A running JupyterLab."""
    with tempfile.TemporaryDirectory() as name:
        folder, token = Path(name), secrets.token_hex()
        settings = folder / "settings" / "@jupyterlab" / "notebook-extension"
        settings.mkdir(parents=True)
        (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
        (settings.parent / "apputils-extension").mkdir()
        notices = settings.parent / "apputils-extension" / "notification.jupyterlab-settings"
        notices.write_text('{"fetchNews": "false"}')  # Its question would cover the notebook.
        environment = environment | {
            "OCCAM_UNATTENDED": "",
            "JUPYTER_TOKEN": token,
            "JUPYTER_RUNTIME_DIR": name,
            "JUPYTER_CONFIG_DIR": name,
            "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        }
        options = "--no-browser --allow-root --ip=127.0.0.1 --expose-app-in-browser"
        options += " --LabApp.extension_manager=readonly --LabApp.news_url="
        options += " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
        command = [python, "-m", "jupyterlab", *options.split()]
        process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)

        try:
            yield Lab(folder, _wait_for_address(folder), token)
        finally:
            process.terminate()
            process.wait(60)


@dataclass
class Lab:
    folder: Path
    address: str
    token: str

    def __call__(self, page, cells):
        """Run some cells in a new notebook, in a folder of its own, and return their outputs."""
        title = secrets.token_hex(4)
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        (self.folder / title).mkdir()
        nbformat.write(notebook, self.folder / title / "new.ipynb")
        page.goto(f"{self.address}lab/workspaces/{title}/tree/{title}/new.ipynb?token={self.token}")
        self.run_all(page)
        return page.locator(".jp-CodeCell .jp-Cell-outputArea")

    def run_all(self, page):
        page.wait_for_function(f"{SESSION}?.session?.kernel?.status === 'idle'", timeout=PATIENCE)
        page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")

    def save(self, page):
        page.evaluate("async () => { await jupyterapp.shell.currentWidget.context.save() }")
        return self.folder / page.evaluate("jupyterapp.shell.currentWidget.context.path")


def _wait_for_address(folder):
    for _ in range(600):
        time.sleep(0.1)
        if list(folder.glob("jpserver-*-open.html")):
            time.sleep(0.5)
            return json.loads(next(folder.glob("jpserver-*.json")).read_text())["url"]
    raise TimeoutError("JupyterLab did not start.")
