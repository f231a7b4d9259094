"""A typed answer: a number, or the arithmetic that gives it."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from occam.tables import numerals

_LONGEST = 200
_CONSTANTS = {"e": math.e, "pi": math.pi}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sqrt": math.sqrt,
}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,  # Factors side by side.
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅", "*")
    | {"÷": "/", "^": "**", "π": "pi", "√": "sqrt ", "{": "(", "}": ")"}
)
_NUMERAL = r"(?<![a-z\d])[.,]?\d(?:[\d.,'’]|\s(?=\d))*(?:e[-+]?\d+)?"
_ATOM = rf"(?:{_NUMERAL}|pi|e)"
_SIDE_BY_SIDE = r"(\)|\.\d+(?:e[-+]\d+)?+)\s*(?=\(|pi|exp|ln|log|sqrt|(?<=\))\d)"
_SPELLINGS = {
    r"^(?:~|about|approx\.?|approximately|roughly)\s*|\b(?:np|math)\.": "",
    r"(?<=\d)\s*x\s*(?=\d)": "*",
    rf"\b(exp|ln|log|sqrt)\s+({_ATOM}(?:\*\*(?:-?{_ATOM}|\([^()]*\)))?)": r"\1(\2)",
    r"^(.+?)(?::|\b(?:to|in|out of)\b)(.+)$": r"(\1)/(\2)",
    r"\s*(?:%|per ?cent)": "%",
}


def value(text: str) -> float:
    """The value of what was typed. Logarithms are natural, and a lone point is decimal.

    Examples
    --------
    >>> {value(text) for text in ("0,25", "25 percent", "1 in 4", "p ≈ 2^-2", "(1/2)(1/2)")}
    {0.25}
    """
    first, *others = readings(text)
    if others:
        meanings = " or ".join(f"{each:.12g}" for each in (first, *others))
        raise ValueError(f"“{text.strip()[:40]}” could mean {meanings}. Type one of those.")
    return first


def readings(text: str) -> list[float]:
    """Every value that the text could mean. Of several steps joined by =, the last one counts.

    Examples
    --------
    >>> readings("1,092"), readings("6/2(3)"), readings("B = 9/12 = 0.75")
    ([1092.0, 1.092], [9.0, 1.0], [0.75])
    """
    shown = f"“{text.strip()[:40]}”"
    for step in reversed(re.split("[=≈]", text) if len(text) <= _LONGEST else []):
        with suppress(SyntaxError):
            found = list[float]()
            for python in _as_python(step):
                tree = ast.parse(python.removesuffix("%"), mode="eval").body
                result = _evaluate(tree, shown) / (100 if python.endswith("%") else 1)
                found += [] if any(math.isclose(result, each) for each in found) else [result]
            return found
        if re.search(r"(?<![\w,])\d", step):  # No mere name, so not to be passed over.
            break
    raise ValueError(f"{shown} is not a number. Try a form like 0.25, 1/4, 25% or exp(-1.4).")


def _as_python(text: str) -> Iterator[str]:
    text = re.sub(r"[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"^({power[0].translate(_RAISED)})", text)
    text = re.sub(r"\s+", " ", text).strip().lower().translate(_SYMBOLS)
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    if re.search(r"[^ -~’]|[#\\_@]", text):
        raise SyntaxError
    # People differ on whether 6/2(3) divides by the 3, and on what the % of 1 - 5% covers.
    for mark, times in product(numerals.MARKS, "*@"):
        python = re.sub(_NUMERAL, partial(_numeral, mark), text)
        python = re.sub(_SIDE_BY_SIDE, rf"\1{times}", python)
        yield (each := re.sub(r"(\d+\.\d+)%", r"(\1/100.0)", python))
        if each != python and python.index("%") == len(python) - 1:
            yield python


def _numeral(comma: str, found: re.Match[str]) -> str:
    values = numerals.either_way(found[0])
    return repr(values[-1 if comma == "," else 0])


def _evaluate(node: ast.expr, shown: str) -> float:
    action: Callable[..., float]
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            action, operands = _OPERATORS[type(sign)], [operand]
        case ast.BinOp(ast.BinOp(left, ast.Div(), below) as fraction, ast.MatMult(), right) if (
            fraction.col_offset == node.col_offset  # It is a/b(c), and not (a/b)(c).
        ):
            action, operands = operator.truediv, [left, ast.BinOp(below, ast.Mult(), right)]
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            action, operands = _OPERATORS[type(sign)], [left, right]
        case ast.Call(ast.Name(name), [operand], []) if name in _FUNCTIONS:
            action, operands = _FUNCTIONS[name], [operand]
        case _:
            raise SyntaxError
    values = [_evaluate(operand, shown) for operand in operands]
    try:
        result = action(*values)
    except ZeroDivisionError:
        raise ValueError(f"{shown} divides by zero.") from None
    except ValueError, OverflowError:
        result = math.nan
    if not math.isfinite(result):
        raise ValueError(f"{shown} has no finite value.")
    return result
