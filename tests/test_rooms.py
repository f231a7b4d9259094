"""The package's imports run one way, and it holds nothing of this book."""

import ast
from graphlib import TopologicalSorter

from occam import exercises, explorers
from occam.course import PACKAGE

MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(node, for_types):
    """Every module of ours that is imported anywhere below a node, inside functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names if alias.name in MODULES)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level
        for name in (f"{node.module}.{alias.name}" for alias in node.names):
            yield from [each for each in (name, node.module) if each in MODULES][:1]
    elif for_types or not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child, for_types)


def graph(name_of, for_types):
    edges = {}
    for module, path in MODULES.items():
        needed = map(name_of, imports(ast.parse(path.read_bytes()), for_types))
        edges.setdefault(name_of(module), set()).update(set(needed) - {name_of(module)})
    return edges


def rooms():
    return graph(lambda module: [*module.split("."), "occam"][1], for_types=True)


def test_no_ring_of_rooms_or_of_modules():
    order = list(TopologicalSorter(rooms()).static_order())
    assert order.index("exact") < order.index("explorers") < order.index("publish")
    assert len(list(TopologicalSorter(graph(str, for_types=False)).static_order())) == len(MODULES)


def test_the_statistics_know_nothing_of_pages_or_widgets():
    for room in "exact", "data":
        assert rooms()[room] <= {"arrays", "results", "exact"}
    assert rooms()["mcmc"] <= {"arrays", "results", "exact", "colours", "figures"}


def test_the_library_defines_none_of_the_books_explorers_or_exercises():
    source = "".join(path.read_text("utf-8") for path in MODULES.values())
    titles = [exercises.find(id).prompt[:40] for id in exercises.ids()]
    titles += [f'"{explorers.explore(name).title}"' for name in explorers.names()]
    assert len(titles) > 60
    assert [title for title in titles if title in source] == []
