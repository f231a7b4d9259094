"""The commands that an instructor uses."""

import re
import subprocess
import sys

import nbformat
import pytest

from occam import cli, contents
from occam.course import BOOK
from occam.publish import diagnosis, handout
from tests.exercises import of_chapter

FIRST = contents.chapters(BOOK)[0].name


def write(folder, *options):
    cli.main(["notebooks", str(folder), *options])
    return {path.name: nbformat.read(path, 4) for path in sorted(folder.glob("*.ipynb"))}


def test_the_student_copy_has_no_outputs_no_solutions_and_no_dead_links(tmp_path):
    copies = write(tmp_path)
    assert set(copies) == {path.name for path in contents.chapters(BOOK)}
    for name, notebook in copies.items():
        text = "\n".join(cell.source for cell in notebook.cells)
        questions = of_chapter(name[:2])
        assert not any(cell.get("outputs") for cell in notebook.cells)
        assert text.count("solution=False") == len(questions)
        assert not any(question.solution in text for question in questions)
        assert all(
            (tmp_path / link).exists() for link in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))", text)
        )


@pytest.mark.slow
def test_the_student_copy_has_the_books_code_and_runs_outside_the_checkout(tmp_path):
    """nbval runs the book's own chapters, so one of the copy's is enough here."""
    for name, notebook in write(tmp_path).items():
        original = nbformat.read(BOOK.root / "notebooks" / name, 4)
        for ours, theirs in zip(original.cells, notebook.cells, strict=True):
            if ours.cell_type == "code":
                assert theirs.source.replace(", solution=False", "") == ours.source
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env"]
    done = subprocess.run(
        [*command, "12-your-own-data.ipynb"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:]


def test_the_instructors_copy_has_every_solution(tmp_path):
    write(tmp_path)
    for name, notebook in write(tmp_path, "--solutions").items():
        nbformat.validate(notebook)
        text = "\n".join(cell.source for cell in notebook.cells)
        assert "Your code here" not in text
        lines = [line for each in of_chapter(name[:2]) for line in each.solution.splitlines()]
        assert all(line in text for line in lines)


@pytest.mark.parametrize("record", [None, "", '{"files": 3}'])
def test_a_students_work_is_never_overwritten(tmp_path, capsys, record):
    write(tmp_path)
    mine = (tmp_path / FIRST).read_text("utf-8").replace("return ...", "return 42")
    (tmp_path / FIRST).write_text(mine, "utf-8")
    if record is not None:
        (tmp_path / handout.RECORD).write_text(record)
    for options in [], ["--solutions"], []:
        write(tmp_path, *options)
        assert (tmp_path / FIRST).read_text("utf-8") == mine
        assert f"Kept {FIRST}" in capsys.readouterr().out


def test_a_full_disk_leaves_no_half_file(tmp_path):
    limited = (
        "import resource, sys; from occam import cli; from occam.publish import handout;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000)); cli.main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", limited, "notebooks", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert re.fullmatch(r"occam: .*too large: '.*\.(md|ipynb)'\n", done.stderr)
    assert handout.write(tmp_path, solutions=False).kept == []
    assert [path.name for path in tmp_path.glob(".*")] == [handout.RECORD]


def test_edited_solutions_left_in_a_student_copy_are_pointed_out(tmp_path, capsys):
    write(tmp_path, "--solutions")
    (tmp_path / FIRST).write_bytes((tmp_path / FIRST).read_bytes() + b"\n")
    write(tmp_path)
    assert f"Careful: {FIRST} holds worked solutions" in capsys.readouterr().out


def test_a_file_in_the_folders_place_gets_one_line(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"^occam: .*File exists"):
        write(tmp_path / "taken")


@pytest.mark.slow
def test_check_passes_here(capsys):
    cli.main(["check"])
    assert capsys.readouterr().out.count("ok   ") == 3


def test_check_says_how_to_mend_each_failure(capsys, monkeypatch):
    listed = ["numpy>=99", "absent; python_version > '3'", "unbuilt; python_version < '3'"]
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(diagnosis.metadata, "requires", lambda _: listed)
    monkeypatch.setattr("jupyter_core.paths.jupyter_path", lambda *_: [])
    monkeypatch.setitem(sys.modules, "pymc", None)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["check"])
    versions, widgets, sampling, unbuilt, node = capsys.readouterr().out.splitlines()
    assert versions.endswith('pip install "numpy>=99" "absent"')
    assert widgets.endswith("--force-reinstall jupyterlab_widgets")
    assert sampling.endswith("--upgrade pymc numba")
    assert unbuilt.startswith("note    unbuilt cannot be installed on Python")
    assert "needs Node.js 26" in node
