"""From a wheel and from a git URL, in an empty environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from contextlib import contextmanager
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from occam import contents
from occam.course import BOOK
from tests.browser import harness
from tests.publish.test_course import adapt


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with an empty environment, a git repository of the project, and its wheel."""
    if not shutil.which("npm"):
        pytest.skip("No npm, so no site: install Node.js from https://nodejs.org.")
    home = tmp_path_factory.mktemp("installed")
    venv.create(home / "env", with_pip=True)
    shutil.copytree(
        BOOK.root,
        home / "project",
        ignore=shutil.ignore_patterns(
            ".git", ".venv", "_build", ".*_cache", ".hypothesis", "__pycache__"
        ),
    )
    git = [
        "git",
        "-C",
        home / "project",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
    ]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        run(*git, *step)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home, home / "project")
    return home


@pytest.fixture(scope="module")
def installed(home):
    """The `occam` command of the wheel, and the environment to run it in."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["XDG_CACHE_HOME"] = str(home / "cache")
    tools, constraints = home / "env" / "bin", BOOK.root / "constraints.txt"
    # Most installed modules are never imported, so compiling them all is most of the wait.
    install = [tools / "pip", "install", "--no-compile", "--constraint", constraints]
    run(*install, next(home.glob("*.whl")), env=os.environ | {"PYTHONPATH": ""})
    environment["PATH"] = f"{tools}{os.pathsep}{environment['PATH']}"
    return tools / "occam", environment


@contextmanager
def serving(occam, folder, environment):
    options = {"cwd": folder, "env": environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([occam, "serve", "--port", "0"], **options) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_the_git_url_installs_what_the_wheel_holds(home):
    source = f"git+{(home / 'project').as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", home / "git", source)
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        for name in (name for name in wheel.namelist() if name.startswith("occam/")):
            assert (home / "git" / name).read_bytes() == wheel.read(name)


def test_the_commands_work(installed, tmp_path):
    occam, environment = installed
    assert "Ready for class" in run(occam, "check", cwd=tmp_path, env=environment)
    run(occam, "notebooks", "class", cwd=tmp_path, env=environment)
    assert len(list((tmp_path / "class").glob("*.ipynb"))) == len(contents.chapters(BOOK))
    with serving(occam, tmp_path, environment) as address:
        assert b'data-explorer="razor"' in urlopen(address + "book/welcome.html").read()
        files = json.load(urlopen(address + "files.json"))["python"]
        archive = next(name for name in files if name.endswith("/occam.zip"))
        assert b"occam/exact/coin.pyc" in urlopen(address + archive).read()


def test_a_teachers_own_course(installed, tmp_path):
    if not harness.find_chromium():
        pytest.skip("No Chromium: run `apt install chromium`, or set CHROMIUM to Chrome's path.")
    (occam, environment), course = installed, tmp_path / "my course"
    run(occam, "course", course, env=environment)
    adapt(course)
    with serving(occam, course, environment) as address, harness.chromium() as browser:
        page = browser.new_page()
        page.goto(address + "book/welcome.html")
        expect(page.locator("article")).to_contain_text("9. When LOO misleads")
        expect(page.get_by_role("link", name="misleads")).to_have_count(0)
        expect(page.locator('.bd-docs-nav a[href*="notebooks/"]')).to_have_count(6)

        page.get_by_role("link", name="Streaks").first.click()
        root = harness.live_explorer(page, "streak")
        root.get_by_role("slider").press("End")
        expect(root).to_contain_text(f"grow {2**20 / 21:.1f}-fold")
        exercise = page.locator('[data-exercise="streak-ten"]')
        exercise.get_by_role("textbox").press_sequentially("1024/11\n")
        expect(exercise).to_contain_text("Correct.")

        # The students' copy is away from the course, and still has its explorer and exercise.
        run(occam, "notebooks", tmp_path / "class", cwd=course, env=environment)
        shutil.move(course, tmp_path / "gone")
        with harness.jupyterlab(occam.with_name("python"), environment) as lab:
            shutil.copytree(tmp_path / "class", lab.folder, dirs_exist_ok=True)
            outputs = lab(page, nbformat.read(lab.folder / "streaks.ipynb", 4).cells)
            outputs.first.locator(".noUi-handle").press("End")
            expect(outputs.first).to_contain_text(f"grow {2**20 / 21:.1f}-fold")
            outputs.last.get_by_role("textbox").press_sequentially("1024/11\n")
            expect(outputs.last.locator(".occam-feedback")).to_have_text("Correct.")
            expect(outputs.last.get_by_text("Worked solution")).to_have_count(0)
