"""Fresh numbers for a numeric exercise.

Homework is marked by drawing its numbers again, so the draw for a seed must never change. It uses
SHA-256, and no library's random generator.
"""

import hashlib
import inspect
import math
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from occam.exercises.questions import Exercise, Number

MOST_DRAWS = 500
APART = 3  # In tolerances. At 2, an answer and a mistake could both be near one typed number.


def digest(*parts: object) -> int:
    """A seed that depends on these parts alone. JavaScript can hold it exactly."""
    return int.from_bytes(hashlib.sha256("\n".join(map(str, parts)).encode()).digest()[:6])


def varying(**choices: Iterable[Any]) -> Callable[[Callable[..., Number]], Number]:
    """Make a `Number` with fresh variants, from a function of the numbers in its prompt.

    The function's defaults give the first variant, and `choices` lists each argument's values for
    the others. A draw is passed over if its answer and its mistakes are not all distinct, or
    if its answer is the first variant's.

    Parameters
    ----------
    **choices : iterable
        The values that each argument may take.

    Returns
    -------
    callable
        A decorator, from a function that returns a `Number` to that exercise.

    Examples
    --------
    >>> @varying(n=range(3, 30))
    ... def square(n=5):
    ...     return Number(id="square", title="A square", prompt=f"What is {n}²?", answer=n**2)
    >>> square.answer, square.variant(1).answer != square.variant(2).answer
    (25, True)
    """
    listed = {name: list(values) for name, values in choices.items()}

    def decorate(make: Callable[..., Number]) -> Number:
        for name, values in listed.items():
            if name not in inspect.signature(make).parameters or not values:
                raise ValueError(
                    f"{name} must be an argument of {make.__name__}, with some values."
                )
        first = make()

        def variant(seed: int) -> Number:
            for attempt in range(MOST_DRAWS):
                drawn = {
                    name: values[digest(first.id, seed, attempt, name) % len(values)]
                    for name, values in listed.items()
                }
                question = make(**drawn)
                if question.id != first.id:
                    raise ValueError(f"Every variant of {first.id} must have that id.")
                # The book prints its own answer, which should earn no marks elsewhere.
                is_new = not math.isclose(
                    question.answer, first.answer, rel_tol=APART * first.tolerance
                )
                if is_new and len(question.mistakes) == len(first.mistakes) and _is_clear(question):
                    return replace(question, variants=variant)
            raise ValueError(f"No numbers for {first.id} keep its answer and mistakes distinct.")

        return replace(first, variants=variant)

    return decorate


def another(question: Exercise) -> int:
    """A seed whose prompt differs from this one's, if there is such a seed."""
    seeds = [1 + secrets.randbelow(10**9) for _ in range(20)]
    return next((seed for seed in seeds if question.variant(seed).prompt != question.prompt), 0)


def _is_clear(question: Number) -> bool:
    pairs = combinations([question.answer, *question.mistakes], 2)
    near = APART * question.tolerance
    return question.answer != 0 and not any(math.isclose(a, b, rel_tol=near) for a, b in pairs)
