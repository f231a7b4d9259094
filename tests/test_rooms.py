"""The package's imports run one way, and it holds nothing of this book."""

import ast
import re
from graphlib import TopologicalSorter

from occam import exercises, explorers
from occam.course import BOOK, PACKAGE

MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(path):
    """Every module of ours that a file imports, inside functions or only for types too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield from [each for each in (name, node.module) if each in MODULES][:1]


def room_of(module):
    return [*module.split("."), "__init__"][1]


def test_imports_point_only_up_the_architectures_table():
    page = (BOOK.root / "docs" / "architecture.md").read_text("utf-8")
    table = page.partition("| Under `src/occam` |")[2].partition("\n\n")[0]
    order = re.findall(r"`(\w+)(?:/|\.py)`", " ".join(re.findall(r"^\|[^|]*", table, re.M)))
    assert sorted(order) == sorted({*map(room_of, MODULES), "browser"})
    for module, path in MODULES.items():
        for needed in imports(path):
            assert order.index(room_of(needed)) <= order.index(room_of(module)), (module, needed)


def test_no_ring_even_between_files():
    python = {module: set(imports(path)) - {module} for module, path in MODULES.items()}
    scripts = {
        path: {
            (path.parent / to).resolve()
            for to in re.findall(r'from "(\..*)"', path.read_text("utf-8"))
        }
        for path in PACKAGE.resolve().glob("browser/*/*.ts")
    }
    for graph in python, scripts:
        assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 40


def test_measuring_deciding_and_wording_are_apart():
    def needs(room):
        paths = (path for module, path in MODULES.items() if room_of(module) == room)
        return {room_of(needed) for path in paths for needed in imports(path)} - {room, "arrays"}

    assert needs("diagnostics") == {"exact"}
    assert needs("verdict") == {"exact", "phrases"}
    assert needs("exact") == {"results", "phrases"}
    for path in *PACKAGE.glob("analysis/**/*.py"), *BOOK.root.glob("book/*/*.py"):
        assert not re.search(r"\.(posterior|regression)\b(?! import)", path.read_text("utf-8")), (
            path
        )


def test_only_widget_modules_import_ipywidgets():
    importing = [
        path.stem for path in MODULES.values() if "import ipywidgets" in path.read_text("utf-8")
    ]
    assert set(importing) == {"widget", "widgets"}


def test_the_library_defines_none_of_the_books_explorers_or_exercises():
    source = "".join(path.read_text("utf-8") for path in MODULES.values())
    titles = [exercises.find(id).prompt[:40] for id in exercises.ids()]
    titles += [f'"{explorers.explore(name).title}"' for name in explorers.names()]
    assert len(titles) > 60
    assert [title for title in titles if title in source] == []
