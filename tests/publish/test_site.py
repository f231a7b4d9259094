"""Building: stale outputs, other people's files, and missing prerequisites."""

import json
import shutil
import socket
import struct
import subprocess
import sys
import threading

import nbformat
import pytest

from occam import cli, contents, execution
from occam.course import BOOK, PACKAGE, Course
from occam.publish import requirements, scripts, site
from tests.browser import harness


@pytest.mark.slow
def test_outputs_follow_the_notebooks_own_code(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OCCAM_COURSE", str(tmp_path))
    (tmp_path / "beside.txt").write_text("1")
    cell, path = nbformat.v4.new_code_cell("print(open('beside.txt').read())"), tmp_path / "a.ipynb"
    others = nbformat.v4.new_markdown_cell("Words"), nbformat.v4.new_code_cell("")
    notebook = nbformat.v4.new_notebook(cells=[cell, *others])

    def printed_and_ran():
        nbformat.write(notebook, path)
        text = execution.with_current_outputs(path).cells[0].outputs[0].text
        return text, "Running" in capsys.readouterr().err

    assert printed_and_ran() == ("1\n", True)
    notebook.cells[1].source = "Other words"
    assert printed_and_ran() == ("1\n", False)
    cell.source += "\nprint(2)"
    assert printed_and_ran() == ("1\n2\n", True)
    cell.source += "\n1 / 0"
    with pytest.raises(ValueError, match=r"^a.ipynb, code cell 1, line 3: ZeroDivisionError"):
        printed_and_ran()


def test_a_change_in_the_library_leaves_the_chapters_current(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "occam")
    for path in (tmp_path / "occam").rglob("*.py"):
        path.write_text(path.read_text("utf-8") + "# A comment.\n", "utf-8")
    script = (
        "import sys; from occam import execution as e; assert e.__file__.startswith(sys.argv[1]);"
        "assert all(e.is_current(e.read(path)) for path in sys.argv[2:])"
    )
    command = [sys.executable, "-c", script, tmp_path, *contents.chapters(BOOK)]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="already holds other files"):
        cli.main(["build", str(tmp_path)])
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("present", [".occam-site", ".git", ".DS_Store"])
def test_hidden_files_and_an_empty_record_are_no_obstacle(tmp_path, monkeypatch, present):
    for name in "built", "site":
        (tmp_path / name).mkdir()
    (tmp_path / "built" / "index.html").write_text("page")
    (tmp_path / "site" / present).touch()
    monkeypatch.setattr(site, "_run_jupyter_book", lambda _: tmp_path / "built")
    site.build(tmp_path / "site")
    assert (tmp_path / "site" / "index.html").read_text() == "page"
    assert (tmp_path / "site" / present).exists()


def test_a_dropped_download_prints_nothing(tmp_path, capsys):
    (tmp_path / "large").write_bytes(bytes(50_000_000))
    with site.server(tmp_path, 0) as server:
        server.daemon_threads = False  # So that closing waits for the download to fail.
        serving = threading.Thread(target=server.handle_request)
        serving.start()
        with socket.create_connection(server.server_address) as browser:
            browser.sendall(b"GET /large HTTP/1.0\r\n\r\n")
            assert browser.recv(12).endswith(b"200")
            browser.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        serving.join()
    assert capsys.readouterr().err == ""


@pytest.mark.slow
def test_every_npm_package_is_pinned():
    harness.require_node()
    manifest = json.loads(scripts.MANIFEST.read_bytes())
    installed = json.loads((scripts.node_modules() / ".package-lock.json").read_bytes())["packages"]
    versions = {
        path.removeprefix("node_modules/"): package["version"]
        for path, package in installed.items()
        if "@esbuild/" not in path  # esbuild pins its own binary.
    }
    assert versions == manifest["dependencies"] | manifest["devDependencies"]


@pytest.mark.parametrize(("installed", "said"), [("", ""), ("22.1.0", ", not 22.1.0")])
def test_a_missing_or_old_node_gets_one_line(tmp_path, monkeypatch, installed, said):
    for program in ["node", "npm"] if installed else []:
        (tmp_path / program).write_text(f"#!/bin/sh\necho {installed}")
        (tmp_path / program).chmod(0o755)
    monkeypatch.setattr(Course, "work", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=f"^occam: .* needs Node.js 26 or later{said}: install.*$"):
        cli.main(["build", str(tmp_path / "site")])


def test_a_python_that_cannot_install_uv_gets_one_line(tmp_path):
    for name in "Makefile", "pyproject.toml", "constraints.txt", ".python-version":
        shutil.copy(BOOK.root / name, tmp_path)
    command = ["make", "PYTHON=false", "UV=_build/uv/bin/uv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.startswith("Install uv, or Python 3 with its venv module")


def test_every_file_names_the_same_versions():
    def read(name):
        return (BOOK.root / name).read_text("utf-8")

    python, manifest = read(".python-version").strip(), json.loads(scripts.MANIFEST.read_bytes())
    node = manifest["engines"]["node"]
    assert python == requirements.PYTHON_TEXT == manifest["browserPython"]["version"]
    assert f'requires-python = ">={python}"' in read("pyproject.toml")
    assert f"- python={python}\n  - nodejs{node}\n" in read("environment.yml")
    assert f"node-version: {node[2:]}\n" in read(".github/workflows/pages.yml")
    assert f"'nodejs{node}'" in read(".ci/run")


def test_the_server_is_private_and_finds_a_free_port(tmp_path):
    with site.server(tmp_path, 0) as first, site.server(tmp_path, first.server_port) as second:
        assert second.server_address[0] == "127.0.0.1"
        assert second.server_port != first.server_port
