"""What some code names: the package's functions that it calls, its imports, and its paths."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import cache

_MAGIC = re.compile(r"^(\s*)(%+\w+)")


@cache
def parse(source: str) -> ast.Module:
    """The tree of a file or a cell. Lines that only IPython knows are passed over, in place."""
    lines = source.split("\n")
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
        line = lines[at]
        if magic := _MAGIC.match(line):  # Python may follow, as in `%time f()`.
            lines[at] = magic[1] + "0;".ljust(len(magic[2])) + line[magic.end() :]
        else:
            lines[at] = re.sub(r"\S.*", "pass", line)
        if lines[at] == line:
            return ast.Module([], [])


@cache
def _calls_and_imports(source: str) -> list[ast.Call | ast.Import | ast.ImportFrom]:
    found = ast.walk(parse(source))
    return [node for node in found if isinstance(node, ast.Call | ast.Import | ast.ImportFrom)]


def calls(function: str, cells: Sequence[str]) -> list[list[ast.Call]]:
    """Each cell's calls of one of the package's functions, under whatever name it was imported."""
    nodes = list(map(_calls_and_imports, cells))
    bound = {"occam": "occam", function: f"occam.{function}"}
    for node in (node for each in nodes for node in each):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            bound |= {each.asname or each.name: origin + each.name for each in node.names}

    def is_ours(call: ast.Call) -> bool:
        node, rest = call.func, list[str]()
        while isinstance(node, ast.Attribute):
            rest.insert(0, node.attr)
            node = node.value
        names = [*bound.get(getattr(node, "id", ""), "").split("."), *rest]
        return names[0] == "occam" and names[-1] == function

    found = ([node for node in each if isinstance(node, ast.Call)] for each in nodes)
    return [
        sorted(filter(is_ours, each), key=lambda call: (call.lineno, call.col_offset))
        for each in found
    ]


def first_arguments(function: str, cells: Sequence[str]) -> list[list[str]]:
    """The names that each cell gives such a function. A computed one may be any of the texts."""

    def given(call: ast.Call) -> list[str]:
        match [*call.args, *(each.value for each in call.keywords if each.arg == "id")]:
            case [ast.Constant(str(name)), *_]:
                return [name]
        return [text for cell in cells for text in paths(cell)]

    return [[name for call in each for name in given(call)] for each in calls(function, cells)]


def with_keyword(source: str, call: ast.Call, name: str, value: str) -> str:
    """The source, with one keyword argument of a call set. All else stays as it was written."""
    lines = source.encode().splitlines(keepends=True)  # The tree counts bytes.

    def offset(line: int | None, column: int | None) -> int:
        return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)

    text, addition = b"".join(lines), f"{name}={value}"
    if old := next((each for each in call.keywords if each.arg == name), None):
        start, end = offset(old.lineno, old.col_offset), offset(old.end_lineno, old.end_col_offset)
    else:
        start = end = offset(call.end_lineno, call.end_col_offset) - 1
        given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        last = max((offset(each.end_lineno, each.end_col_offset) for each in given), default=end)
        if given and b"," not in re.sub(rb"#.*", b"", text[last:end]):
            addition = f", {addition}"
    return (text[:start] + addition.encode() + text[end:]).decode()


def imports(source: str) -> Iterator[tuple[int, int, str]]:
    """The line, the count of leading dots and the name of each module that may be imported."""
    for node in _calls_and_imports(source):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, 0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            for each in "", *(each.name for each in node.names):
                yield node.lineno, node.level, f"{node.module or ''}.{each}".strip(".")


@cache
def paths(source: str) -> tuple[str, ...]:
    """Each whole text in some code. Pieces that it joins into a path count as one."""
    return tuple(dict.fromkeys(_texts(parse(source))))


def _texts(node: ast.AST) -> Iterator[str]:
    if path := _path(node):
        yield path
    elif not isinstance(node, ast.JoinedStr):  # A piece of an f-string names nothing.
        for child in ast.iter_child_nodes(node):
            yield from _texts(child)
    else:
        for piece in node.values:
            if isinstance(piece, ast.FormattedValue):
                yield from _texts(piece.value)


def _path(node: ast.AST) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.BinOp(left, ast.Div(), ast.Constant(str()) as right):
            pieces = [left, right]
        case ast.Call(ast.Name("Path") | ast.Attribute(attr="Path" | "join" | "joinpath"), pieces):
            pass
        case _:
            return ""
    return "/".join(filter(None, map(_path, pieces)))
