"""A visited book opens with no server, and a republished one is never mixed with the old."""

import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from occam import explore
from occam.publish.site import server
from tests.browser import harness

OCCAM = [sys.executable, "-c", "from occam.cli import main; main()"]


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@contextmanager
def serving(folder, port=0):
    with server(folder, port) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running.server_port
        running.shutdown()


def wait_until_kept(page):
    expect(page.locator("html")).to_have_attribute("data-kept", "", timeout=harness.PATIENCE)


def answers(page, name, expected):
    root = harness.live_explorer(page, name)
    root.locator("[type=range]").first.press("Home")
    expect(root.locator(".occam-sentence")).to_contain_text(expected)


def test_with_the_server_stopped(site, page):
    with serving(harness.SITE) as port:
        address = f"http://127.0.0.1:{port}/"
        page.goto(address)
        wait_until_kept(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    answers(page, "razor", repr(explore("razor", degree=0)))
    page.goto(address + "notebooks/01-is-this-coin-fair.html")
    expect(page.locator("body")).to_contain_text("this page was not kept")

    with serving(harness.SITE, port):
        page.goto(address + "book/glossary.html")
        wait_until_kept(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    missed = []
    page.on("requestfailed", lambda request: missed.append(request.url))
    for path in harness.pages():
        page.goto(address + path)
        page.evaluate(
            "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
        )
        assert [url for url in missed if "files.json" not in url] == []
        assert page.evaluate("[...document.fonts].every(font => font.status != 'error')")
        page.goto("about:blank")
        missed.clear()  # Leaving cuts short whatever was on its way.
    page.goto(address + "notebooks/16-groups-and-time.html", wait_until="networkidle")
    answers(page, "pooling", repr(explore("pooling", spread=0)))
    expect(page.locator("mjx-container").first).to_be_visible()
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_a_republished_book(site, page, tmp_path):
    course, public = tmp_path / "course", tmp_path / "public"
    subprocess.run([*OCCAM, "course", course], check=True, capture_output=True)
    (course / "_toc.yml").write_text(
        "format: jb-book\nroot: book/welcome\nchapters:\n- file: notebooks/01-is-this-coin-fair\n"
    )
    razor = course / "book" / "explorers" / "razor.py"

    def publish(word):
        razor.write_text(
            explore("razor").file.read_text("utf-8").replace(" wins, ", f" {word}, "), "utf-8"
        )
        subprocess.run([*OCCAM, "build", public], cwd=course, check=True, capture_output=True)

    publish("was first")
    with serving(public) as port:
        page.goto(f"http://127.0.0.1:{port}/book/welcome.html")
        wait_until_kept(page)
        publish("is second")

        # An upload that is only half done must not replace the release that was kept.
        (archive,) = public.glob("_static/occam/*/occam.zip")
        shutil.move(archive, tmp_path / "late.zip")
        page.reload()
        expect(page.locator(".occam-state")).to_contain_text("404 for occam.zip")
        page.wait_for_timeout(2000)
    page.reload()
    answers(page, "razor", "was first")

    shutil.move(tmp_path / "late.zip", archive)
    with serving(public, port):
        page.reload()
        answers(page, "razor", "is second")
        wait_until_kept(page)
    page.reload()
    answers(page, "razor", "is second")
    assert len(page.evaluate("caches.keys()")) == 1
