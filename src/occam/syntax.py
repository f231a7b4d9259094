"""What some code names: the package's functions that it calls, its imports, and its paths."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import cache

_MAGIC = re.compile(r"^(\s*)(%+\w+)")
_RUN = re.compile(r"^\s*%(?:run|load) +(?:-\w+ +)*(\S+)", re.M)
_HERE = re.compile(r".*__file__\)(\.resolve\(\))?(\.parent)?|.*\.(get)?cwd\(\)")
_UNKNOWN = "\0"  # No path has it.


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
        return list(paths(*cells))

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
def paths(*cells: str) -> tuple[str, ...]:
    """Each whole text in some code. Pieces that it joins count as one, if all of them are known."""
    known = dict[str, str]()
    for node in (node for cell in cells for node in parse(cell).body):
        match node:
            case ast.Assign([ast.Name(name)], value):
                path = _path(value, known)
                known[name] = path if known.get(name, path) == path else _UNKNOWN
    texts = [text for cell in cells for text in _texts(parse(cell), known)]
    return tuple(dict.fromkeys(texts + _RUN.findall("\n".join(cells))))


def _texts(node: ast.AST, known: dict[str, str]) -> Iterator[str]:
    pieces = _pieces(node)
    if (pieces or isinstance(node, ast.Constant)) and _UNKNOWN not in (path := _path(node, known)):
        yield path
        return
    for child in ast.iter_child_nodes(node):
        if not (pieces and isinstance(child, ast.Constant)):  # A mere piece names nothing.
            yield from _texts(child, known)


def _pieces(node: ast.AST) -> tuple[str, Sequence[ast.expr]] | None:
    """What a node joins, and what it puts between them."""
    match node:
        case ast.BinOp(left, ast.Div() | ast.Add() as sign, right):
            return "/" if isinstance(sign, ast.Div) else "", [left, right]
        case ast.JoinedStr(values):
            return "", values
        case ast.FormattedValue(value, -1, None):
            return "", [value]
        case ast.Call(ast.Name("Path") | ast.Attribute(attr="Path" | "join"), given):
            return "/", given
        case ast.Call(ast.Attribute(folder, "joinpath"), given):
            return "/", [folder, *given]
    return None


def _path(node: ast.AST, known: dict[str, str]) -> str:
    if joined := _pieces(node):
        between, pieces = joined
        return between.join(_path(each, known) for each in pieces) or "."
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name):
            return known.get(name, _UNKNOWN)
        case ast.Attribute() | ast.Call() if _HERE.fullmatch(ast.unparse(node)):
            return "."
    return _UNKNOWN
