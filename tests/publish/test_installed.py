"""From a wheel and from a git URL, in an empty environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from occam import contents
from occam.course import BOOK
from tests.browser import harness
from tests.publish.test_course import adapt, edit


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a git repository of the project, and its wheel."""
    harness.require_node()
    home = tmp_path_factory.mktemp("installed")
    shutil.copytree(
        BOOK.root,
        home / "project",
        ignore=shutil.ignore_patterns(
            ".git", ".venv", "node_modules", "_build", ".*_cache", ".hypothesis", "__pycache__"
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
    run(find_uv_bin(), "build", "--wheel", "--out-dir", home, home / "project")
    return home


def install(source, python, folder, cache):
    """The `occam` command in a new environment, and the variables to run it with."""
    made = subprocess.run([find_uv_bin(), "venv", "--python", python, folder / "env"])
    if made.returncode:
        pytest.skip(f"No Python {python}, and uv could not fetch it.")
    tools, pins = folder / "env" / "bin", BOOK.root / "constraints.txt"
    run(find_uv_bin(), "pip", "install", "--python", tools / "python", "--constraint", pins, source)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["XDG_CACHE_HOME"] = str(cache)
    environment["PATH"] = f"{tools}{os.pathsep}{environment['PATH']}"
    return tools / "occam", environment


@pytest.fixture(scope="module")
def installed(home):
    return install(next(home.glob("*.whl")), sys.executable, home, home / "cache")


@contextmanager
def serving(occam, folder, environment):
    options = {"cwd": folder, "env": environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([occam, "serve", "--port", "0"], **options) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_the_git_url_on_the_newest_python_builds_the_book_and_runs_the_readme(home, tmp_path):
    occam, environment = install(
        f"git+{(home / 'project').as_uri()}", "3.15", tmp_path, home / "cache"
    )
    here = {"cwd": tmp_path, "env": environment}
    checked = run(occam, "check", **here)
    assert "h5netcdf and nutpie cannot be installed on Python 3.15" in checked
    assert "Ready for class" in checked
    run(occam, "build", "site", **here)
    assert b'data-explorer="razor"' in (tmp_path / "site/book/welcome.html").read_bytes()

    (tmp_path / "my.csv").write_text("x,y\n" + "".join(f"{x},{x + x % 3}\n" for x in range(20)))
    examples = re.findall(
        r"```python\n(.*?)```", (BOOK.root / "README.md").read_text("utf-8"), re.S
    )
    *first, last = "".join(examples).splitlines()
    (tmp_path / "readme.py").write_text("\n".join([*first, f"print({last}.verdict)"]), "utf-8")
    assert "negative binomial" in run(occam.with_name("python"), "readme.py", **here)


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
    (occam, environment), course = installed, tmp_path / "my course"
    run(occam, "course", course, env=environment)
    adapt(course)
    edit(course / "book/exercises/homework.py", '"1-run"', '"streak-next"')
    with serving(occam, course, environment) as address, harness.chromium() as browser:
        page = browser.new_page()
        page.goto(address + "book/welcome.html")
        expect(page.locator("article tbody tr")).to_have_count(6)
        expect(page.locator('.bd-docs-nav a[href*="notebooks/"]')).to_have_count(6)

        page.get_by_role("link", name="Streaks").first.click()
        root = harness.live_explorer(page, "streak")
        root.get_by_role("slider").press("End")
        expect(root).to_contain_text(f"grow {2**20 / 21:.1f}-fold")
        exercise = page.locator('[data-exercise="streak-ten"]')
        exercise.get_by_role("textbox").press_sequentially("1024/11\n")
        expect(exercise).to_contain_text("Correct.")

        page.goto(address + "book/homework.html")
        page.get_by_label("Your student id").press_sequentially("s1\n")
        page.get_by_label("Almost nothing").check(timeout=harness.PATIENCE)
        page.get_by_role("button", name="Check").first.click()
        page.get_by_role("link", name="Now try it in the explorer").click()
        expect(page.get_by_text(f"grow {2**19 / 20:.1f}-fold")).to_be_in_viewport()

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
