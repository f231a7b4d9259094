"""A teacher's own course: starting it, changing it, and making mistakes in it."""

import re

import nbformat
import pytest

import occam
from occam import cli, contents, exercises
from occam.course import BOOK, Course
from occam.publish import inspection

GUIDE = (BOOK.root / "book" / "your-own-course.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"`(book/\w+/\w+\.py)`:\n\n```python\n(.*?)```", GUIDE, re.S))
EXPLORER, EXERCISE = "book/explorers/streak.py", "book/exercises/streaks.py"


def adapt(folder):
    """Keep five chapters, and add a sixth with the guide's explorer and exercises."""
    for name, source in EXAMPLES.items():
        (folder / name).write_text(source, "utf-8")
    cells = [
        nbformat.v4.new_markdown_cell("# Streaks\n\nSee [the ROPE](08-rope.ipynb)."),
        nbformat.v4.new_code_cell("import occam\n\noccam.explore('streak')"),
        nbformat.v4.new_code_cell("occam.exercise('streak-ten')"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "notebooks" / "streaks.ipynb")
    toc = (folder / "_toc.yml").read_text("utf-8")
    toc = re.sub(r".*notebooks/(00|02|06|07|08|09|10|13|14|15|16|math|loo).*\n", "", toc)
    toc = re.sub(r"notebooks/11.*", "notebooks/streaks", toc)
    (folder / "_toc.yml").write_text(toc, "utf-8")
    (folder / "notebooks" / "09-when-loo-misleads.ipynb").unlink()


@pytest.fixture
def course(tmp_path, monkeypatch):
    cli.main(["course", str(tmp_path / "mine")])
    adapt(tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine" / "notebooks")
    return Course((tmp_path / "mine").resolve())


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_the_course_is_used_inside_it_and_only_there(course, monkeypatch):
    inspection.check(course)
    assert occam.explore("streak").result == pytest.approx(32 / 6)
    assert occam.exercise("streak-ten", "1024/11").feedback.correct
    assert occam.exercise("streak-factor", lambda n: 2.0**n / (n + 1)).feedback.correct
    edit(course.root / EXPLORER, "default=5", "default=10")
    assert occam.explore("streak").result == pytest.approx(1024 / 11)
    monkeypatch.chdir(course.root.parent)
    assert "streak" not in occam.explorers.names()
    assert "streak-ten" not in exercises.ids()


def test_the_command_never_overwrites(course, capsys):
    before = {path: path.read_bytes() for path in course.root.rglob("*") if path.is_file()}
    cli.main(["course", str(course.root)])
    assert {path: path.read_bytes() for path in before} == before
    assert "Kept your _toc.yml" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="holds the course itself"):
        cli.main(["notebooks", "."])


def test_links_to_dropped_chapters_become_text_and_mistyped_ones_stay(course):
    kept = "[a](01-is-this-coin-fair.ipynb#x) [b](80-rope.ipynb) [c](https://example.org/a.md) "
    dropped = '[the *ROPE*](08-rope.ipynb#x) <a href="09-when-loo-misleads.html?v=1#y">nine</a>'
    page, pages = course.root / "notebooks" / "streaks.ipynb", contents.pages(course)
    shown = contents.without_dropped_links(kept + dropped, page, course, pages)
    assert shown == kept + "the *ROPE* nine"


def test_the_class_copy_follows_the_contents_and_carries_the_courses_python(course, monkeypatch):
    copy = course.root.parent / "class"
    cli.main(["notebooks", str(copy)])
    assert len(list(copy.glob("*.ipynb"))) == 6
    prose, _, call = (cell.source for cell in nbformat.read(copy / "streaks.ipynb", 4).cells)
    assert prose.endswith("See the ROPE.")
    assert call == "occam.exercise('streak-ten', solution=False)"
    monkeypatch.chdir(copy)
    assert occam.exercise("streak-ten", 93.1).feedback.correct


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        (EXPLORER, "def streak(run):", "def streak(run)", "SyntaxError"),
        (EXPLORER, "coin_test(n, n)", "coin_test(n, m)", "NameError: name 'm'"),
        (EXPLORER, "coin_test(n, n)", "coin_test(n + 1, n)", "cannot exceed"),
        (EXPLORER, "default=5", "default=50", "default cannot be 50"),
        (EXPLORER, "from occam import", "import scipy\nfrom occam import", "scipy cannot run"),
        (EXPLORER, "run=Slider", "length=Slider", "unexpected keyword argument 'length'"),
        (EXERCISE, 'Number(\n        id="streak-ten"', 'Number(\n        id="a b"', "id must hold"),
        (EXERCISE, 'id="streak-ten"', 'id="1-run"', "used twice: it is also in chapter_01.py"),
        (EXERCISE, 'id="streak-factor"', 'id="streak-factor", cases=[((1,), 5)]', "should give 5"),
        ("_toc.yml", "notebooks/streaks", "notebooks/steaks", "no notebooks/steaks.ipynb"),
        ("_toc.yml", "  - caption: Practice", "\t- caption: Practice", "cannot start any token"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(course, name, old, new, problem):
    line = edit(course.root / name, old, new)
    with pytest.raises(SystemExit) as stopped:
        cli.main(["build", str(course.root.parent / "site")])
    assert stopped.value.code.startswith(f"occam: {name}, line {line}: ")
    assert problem in stopped.value.code


def test_a_mistake_in_one_file_leaves_the_others_working(course):
    for name in EXPLORER, EXERCISE:
        (course.root / name).write_text("oops(")
    assert occam.exercise("1-run", 28.4).feedback.correct
    assert occam.explore("coin", tosses=5, percent_heads=100).result.bayes_factor > 5
