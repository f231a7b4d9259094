"""Turn arguments into clean numbers, or say which argument is wrong and why."""

import math
import re
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from occam.arrays import Array

LARGEST = 1e100  # Squares, and sums of squares, of such values still fit in a float.
LARGEST_COUNT = 10**15  # A float holds every whole number up to here.


def number(name: str, value: object) -> float:
    """One finite number."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real):
        raise ValueError(f"{name} must be a number, not {value!r}.")
    if not abs(value) <= LARGEST:  # type: ignore[operator]
        raise ValueError(f"{name} must be finite and at most {LARGEST:g} in size, not {value}.")
    return float(value)


def positive(name: str, value: object) -> float:
    """A number above zero."""
    result = number(name, value)
    if result < 1 / LARGEST:
        raise ValueError(f"{name} must be positive (at least {1 / LARGEST:g}), not {value}.")
    return result


def count(name: str, value: object, least: int = 0, most: int = LARGEST_COUNT) -> int:
    """A whole number between `least` and `most`."""
    result = number(name, value)
    if not (result.is_integer() and least <= result <= most):
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value}.")
    return int(result)


def successes(name: str, value: object, total_name: str, total: object) -> tuple[int, int]:
    """The numbers of successes and of failures in a run of trials."""
    trials, hits = count(total_name, total), count(name, value)
    if hits > trials:
        raise ValueError(f"{name} ({hits}) cannot exceed {total_name} ({trials}).")
    return hits, trials - hits


def beta_prior(prior: tuple[float, float]) -> tuple[float, float]:
    """The two parameters of a Beta distribution."""
    try:
        a, b = prior
    except TypeError, ValueError:
        raise ValueError(f"prior must be a pair (a, b) such as (1, 1), not {prior!r}.") from None
    a, b = positive("prior", a), positive("prior", b)
    if min(a, b) < 1e-6 or max(a, b) > LARGEST_COUNT:
        raise ValueError(f"prior must hold two numbers from 1e-6 to 1e15, not {prior!r}.")
    return a, b


def is_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Where an array has a masked value, None, NaN, NaT or pandas's NA."""
    data = np.ma.getdata(values)
    if data.dtype == object:  # NA is neither equal nor unequal to itself.
        absent = [v is None or str(v == v) != "True" for v in data.flat]
        return np.ma.getmaskarray(values) | np.array(absent, dtype=bool).reshape(data.shape)
    return np.ma.getmaskarray(values) | (data != data)


def floats(values: NDArray[Any]) -> Array:
    """A copy as floats, with NaN for every kind of missing value."""
    result, present = np.full(values.shape, np.nan), ~is_missing(values)
    result[present] = np.ma.getdata(values)[present].astype(float)
    return result


def vector(name: str, values: ArrayLike) -> Array:
    """A private copy of a non-empty sequence of finite numbers."""
    try:
        given = np.ma.asarray(values)
        if given.dtype.kind in "cmM":
            raise TypeError
        is_plain = given.dtype.kind in "fiub" and given.mask is np.ma.nomask
        result = np.array(given.data, dtype=float) if is_plain else floats(given)
    except TypeError, ValueError:
        raise ValueError(f"{name} must hold real numbers only.") from None
    if result.ndim != 1 or result.size == 0:
        raise ValueError(f"{name} must be a non-empty list of numbers, not shape {result.shape}.")
    bad = np.flatnonzero(~(np.abs(result) <= LARGEST))
    if bad.size:
        shown = "missing (nan)" if np.isnan(result[bad[0]]) else result[bad[0]]
        raise ValueError(
            f"{name}[{bad[0]}] is {shown}: {name} must be finite and at most "
            f"{LARGEST:g} in size. Correct that row or drop it."
        )
    return result


def categories(name: str, values: ArrayLike) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct labels in order, and each row's place among them."""
    given = np.ma.array(values, dtype=object if isinstance(values, list | tuple) else None)
    if given.ndim != 1:
        raise ValueError(f"{name} must be a list of labels, not shape {given.shape}.")
    absent = is_missing(given)
    texts = [label(value) for value in given.data.tolist()]
    if (is_blank := absent | np.array([not text for text in texts], dtype=bool)).any():
        at = is_blank.argmax()
        raise ValueError(f"{name}[{at}] is missing. Give that row a label or drop it.")
    places = {text: place for place, text in enumerate(sorted(set(texts), key=_natural))}
    return list(places), np.array([places[text] for text in texts], dtype=np.intp)


def label(value: object) -> str:
    """A value as the name of a group. 1 and 1.0 are one name."""
    is_whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return f"{value:z.0f}" if is_whole else str(value).strip()


def _natural(text: str) -> tuple[float, str]:
    """Numbers by size, and then words."""
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else math.inf, text


def one_each(name: str, values: ArrayLike, length: int) -> Array:
    """A vector of this length, from one such vector or from one number for all."""
    result = vector(name, np.full(length, values) if np.isscalar(values) else values)
    if len(result) != length:
        raise ValueError(f"{name} must be one number or {length}, not {len(result)}.")
    return result


def same_length(**vectors: NDArray[Any]) -> None:
    """Refuse vectors that cannot be columns of one table."""
    lengths = [len(values) for values in vectors.values()]
    if len(set(lengths)) > 1:
        raise ValueError(
            f"{' and '.join(vectors)} must have the same length, "
            f"not {' and '.join(map(str, lengths))}."
        )
