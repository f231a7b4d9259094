"""A typed answer: a number, or the arithmetic that gives it."""

import ast
import math
import operator
import re
from collections.abc import Callable

from occam.data import numerals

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
_SPELLINGS = {
    r"^(?:[≈~=]|about|approx\.?|approximately|roughly)\s*|\b(?:np|math)\.": "",
    r"(?<=\d)\s*x\s*(?=\d)": "*",
    rf"\b(exp|ln|log|sqrt)\s+({_NUMERAL}|pi|e)": r"\1(\2)",
    r"^(.+?)(?::|\b(?:to|in|out of)\b)(.+)$": r"(\1)/(\2)",
    r"\s*(?:%|per ?cent)$": "%",
}


def value(text: str) -> float:
    """The value of what was typed. Logarithms are natural, and a lone point is decimal.

    Examples
    --------
    >>> {value(text) for text in ("0,25", "25 percent", "1 in 4", "≈2^-2", "exp(0)/4")}
    {0.25}
    """
    shown = f"“{text.strip()[:40]}”"
    try:
        if len(text) > _LONGEST:
            raise SyntaxError
        python = _as_python(text)
        result = _evaluate(ast.parse(python.removesuffix("%"), mode="eval").body, shown)
    except SyntaxError:
        forms = "0.25, 1/4, 25% or exp(-1.4)"
        raise ValueError(f"{shown} is not a number. Try a form like {forms}.") from None
    return result / 100 if python.endswith("%") else result


def _as_python(text: str) -> str:
    text = re.sub(r"[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"^({power[0].translate(_RAISED)})", text)
    text = re.sub(r"\s+", " ", text).strip().lower().translate(_SYMBOLS)
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    if re.search(r"[^ -~’]|[#\\_]", text):
        raise SyntaxError
    return re.sub(_NUMERAL, lambda found: repr(numerals.either_way(found[0])), text)


def _evaluate(node: ast.expr, shown: str) -> float:
    action: Callable[..., float]
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            action, operands = _OPERATORS[type(sign)], [operand]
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
