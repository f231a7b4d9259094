"""Only what a course uses leaves it."""

import io
import json
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from occam import cli, syntax
from occam.course import Course
from occam.publish import handout, published
from tests.browser import harness
from tests.publish.test_course import EXPLORER, adapt, edit

SECRET = "keep-this-private"
EXAM = f"""from occam.exercises import Number
EXAM = [Number(id="exam", title="Exam", prompt="{SECRET}", answer=1)]"""
PRIVATE = {
    "marks.csv": SECRET,
    "notes.md": f"# {SECRET}",
    "notebooks/marks.csv": SECRET,
    "notebooks/marks-week-2.csv": SECRET,
    "notebooks/answers-s1.json": SECRET,
    "notebooks/mark_class.py": f"# {SECRET}",
    "notebooks/exam.ipynb": nbformat.writes(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"# {SECRET}")])
    ),
    "notebooks/private/exam-key.txt": SECRET,
    "notebooks/private/benchmarks.csv": SECRET,
    "notebooks/.occam-answers/1-run.json": SECRET,
    "notebooks/heights.csv": SECRET,
    "notebooks/ages.csv": SECRET,
    "notebooks/streaks.solutions.md": f"# {SECRET}",
    "book/exam.md": f"# {SECRET}",
    "book/_static/roster.csv": SECRET,
    "_static/roster.csv": SECRET,
    "book/exercises/roster.csv": SECRET,
    "book/exercises/_final_exam.py": f"import scipy  # {SECRET}",
    "book/exercises/final_exam.py": EXAM,
    "book/exercises/homework.py~": SECRET,
    "book/explorers/_drafts/next.py": f"# {SECRET}",
}
USED = {
    "notebooks/benchmarks.csv": "x",
    "notebooks/data/heights.csv": "x",
    "notebooks/data/ages.csv": "x",
    "notebooks/listed/1.csv": "x",
    "notebooks/lib/first.py": "import lib.second\nopen('by-helper.csv').close()",
    "notebooks/lib/second.py": "",
    "notebooks/by-helper.csv": "x",
    "notebooks/sketch.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "notebooks/tools.py": "import more_tools",
    "notebooks/more_tools.py": "",
    "book/explorers/_mine.py": 'from pathlib import Path\nPath(__file__).with_name("mine.txt")',
    "book/explorers/mine.txt": "x",
}
CODE = """from pathlib import Path
import lib.first, tools
DATA = Path("data")
(DATA / "ages.csv").read_text(), [folder / "marks.csv" for folder in []]
# marks.csv is not for students.
open("benchmarks.csv").read(), (Path("data") / "heights.csv").read_text()"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    cli.main(["course", str(root := tmp_path / "mine")])
    adapt(root)
    for name, text in (PRIVATE | USED).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    edit(root / EXPLORER, "from occam import", "from . import _mine\nfrom occam import")
    edit(root / "_config.yml", "title: Occam's Workbook", "title: Stats <101> & *more*")
    edit(root / "_config.yml", "execute:", "occam:\n  publish: [notebooks/listed]\nexecute:")
    edit(root / "_config.yml", "patterns: [", "patterns: [notebooks/marks.csv, ")
    chapter = nbformat.read(root / "notebooks/streaks.ipynb", 4)
    chapter.cells += [
        nbformat.v4.new_code_cell(CODE),
        nbformat.v4.new_markdown_cell("![A sketch](sketch.svg) Not [the exam](exam.ipynb)."),
    ]
    nbformat.write(chapter, root / "notebooks/streaks.ipynb")
    monkeypatch.chdir(root)
    return root


def everything_in(name, content):
    yield name, content
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for inner in archive.namelist():
                yield from everything_in(f"{name}/{inner}", archive.read(inner))


def read_all(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    found = dict(
        each for at in files for each in everything_in(str(at.relative_to(folder)), at.read_bytes())
    )
    assert [name for name, content in found.items() if SECRET.encode() in content] == []
    return found


@pytest.mark.slow
def test_the_site_holds_nothing_private_and_looks_like_the_teachers_own(course, capsys):
    harness.require_node()
    cli.main(["build", "../site"])
    found, said = read_all(course.parent / "site"), capsys.readouterr().out
    for name in USED:
        assert any(each.endswith(f".whl/occam/_book/{name}") for each in found)
        assert f"  {name}\n" in said
    assert any(name.endswith("occam.zip/occam/_book/book/explorers/mine.txt") for name in found)
    assert "_static/book.css" in found
    assert "publish: [" in said
    assert "razor" not in said

    page = BeautifulSoup(found["book/welcome.html"], "html.parser")
    assert "Workbook" not in page.title.text + page.select_one(".bd-sidebar-primary").text
    for place in ".logo__title", "article h1":
        assert page.select_one(place).text.startswith("Stats <101> & *more*")
    listed = [cell.text for cell in page.select("article table td:first-child")]
    assert [title.partition(".")[0] for title in listed] == ["1", "3", "4", "5", "Streaks", "12"]


@pytest.mark.parametrize("options", [[], pytest.param(["--solutions"], marks=pytest.mark.slow)])
def test_a_class_copy_holds_nothing_private(course, capsys, options):
    cli.main(["notebooks", "../class", *options])
    found, said = read_all(course.parent / "class"), capsys.readouterr().out
    for name in USED:
        assert name.removeprefix("notebooks/") in found or f".occam-course/{name}" in found
        assert f"  {name}\n" in said
    # Homework may draw on a dropped chapter. An explorer that nothing shows stays behind.
    assert ".occam-course/book/exercises/chapter_02.py" in found
    assert ".occam-course/book/explorers/forecasting.py" not in found


def test_what_has_left_the_course_leaves_the_copy_unless_it_was_edited(course, capsys):
    copy, first, third = course.parent / "class", "01-is-this-coin-fair", "03-occams-razor"
    cli.main(["notebooks", str(copy)])
    (copy / f"{first}.ipynb").write_text(f"Mine. {handout._WORKED}")
    (copy / "own.txt").touch()
    (course / "notebooks/benchmarks.csv").unlink()
    for name in first, third:
        edit(course / "_toc.yml", f"      - file: notebooks/{name}\n", "")
    record = json.loads((copy / handout.RECORD).read_bytes())
    record["files"]["../mine/notebooks/listed/1.csv"] = record["files"]["listed/1.csv"]
    (copy / handout.RECORD).write_text(json.dumps(record))
    cli.main(["notebooks", str(copy)])
    said = capsys.readouterr().out
    for name in f"{third}.ipynb", "benchmarks.csv":
        assert not (copy / name).exists()
        assert f"Removed {name}" in said
    assert f"Kept {first}.ipynb, which was edited, but is no longer" in said
    assert f"Careful: {first}.ipynb" in said
    assert (copy / "own.txt").exists()
    assert (course / "notebooks/listed/1.csv").exists()


def test_what_cannot_reach_a_students_folder_is_named(course, capsys):
    for week in "w1", "w2":
        (course / "notebooks" / week).mkdir()
        (course / "notebooks" / week / "data.csv").write_text(week)
        cells = [
            nbformat.v4.new_markdown_cell("![](../../book/_static/logo.svg)"),
            nbformat.v4.new_code_cell("open('data.csv'), open('../../marks.csv')"),
        ]
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells), course / f"notebooks/{week}/{week}.ipynb"
        )
    edit(course / "_toc.yml", "file: notebooks/streaks", "glob: notebooks/w1/*")
    cli.main(["notebooks", "../class"])
    assert "Students' notebooks lack marks.csv" in capsys.readouterr().out
    assert (course.parent / "class/_static/logo.svg").exists()
    edit(course / "_toc.yml", "w1/*", "w*/*")
    with pytest.raises(
        SystemExit, match=r"w2/data.csv: notebooks/w1/data.csv would take its place"
    ):
        cli.main(["notebooks", "../class"])


@pytest.mark.parametrize("entry", ["notebooks/absent.csv", "notebooks/../marks.csv", "/etc", "."])
def test_a_listed_file_must_be_one_that_can_be_carried(course, entry):
    edit(course / "_config.yml", "notebooks/listed", entry)
    with pytest.raises(ValueError, match=r"_config\.yml: .* must name files in notebooks"):
        published.of(Course(course))


@pytest.mark.parametrize(
    "source",
    [
        'exercise("1-run")  # (optional)',
        'occam.exercise(\n    "1-run",  # a, b\n)',
        'occam.exercise(\n    "1-run"  # a, b\n)',
        'é = "é"; print(occam.exercise("1-run", (28)))',
        "[occam.exercise(id='1-run', solution=1 > 0), exercise('1-run', 2,)]",
        "from occam import exercise as ask\nfor id in ['1-run']:\n    ask(id)",
    ],
)
def test_every_way_to_call_an_exercise_loses_its_solution(source, monkeypatch):
    import occam

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    handout._for_students(notebook)
    shown, real = [], occam.exercise
    monkeypatch.setattr(occam, "exercise", lambda *a, **k: shown.append(real(*a, **k)))
    exec(notebook.cells[0].source, {"occam": occam, "exercise": occam.exercise})
    assert {attempt.show_solution for attempt in shown} == {False}
    assert "1-run" in syntax.first_arguments("exercise", [source])[0]


def test_calls_are_found_among_magics_and_not_in_texts_or_other_objects():
    cell = '%%time\n!ls\n%time occam.exercise("a")\nf?\npatient.exercise("b")\n"exercise(\'c\')"'
    assert syntax.first_arguments("exercise", [cell, "(("]) == [["a"], []]


@pytest.mark.slow
def test_a_build_that_is_terminated_leaves_no_child(course):
    harness.require_node()
    command = [Path(sys.executable).with_name("occam"), "build", "../site"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as build:
        assert any("Building the book" in line for line in build.stderr)
        time.sleep(1)
        build.send_signal(signal.SIGTERM)
        assert build.stderr.read() == ""  # The pipe stays open while any child lives.
    assert build.returncode == 128 + signal.SIGTERM
    assert not (course / "_build/sphinx/_build/html/files.json").exists()
