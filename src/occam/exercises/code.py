"""Exercises that are answered by writing a function."""

import copy
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from inspect import cleandoc
from typing import Any, ClassVar, NamedTuple

import numpy as np

from occam.arrays import Array
from occam.exercises import running
from occam.exercises.questions import UNANSWERED, Exercise, Feedback

type Arguments = tuple[Any, ...]


class Slip(NamedTuple):
    """An edit of the model answer, and the feedback for any function that behaves like it."""

    old: str
    new: str
    feedback: str


class WrongKindError(Exception):
    """A function gave back something that cannot be compared. The message says what to do."""


@dataclass(frozen=True, kw_only=True)
class Code(Exercise):
    """Write a NumPy function.

    Attributes
    ----------
    signature, body : str
        The model answer, such as "double(x)" and "return 2 * x".
    cases : sequence of (arguments, result)
        Optional. Worked out by another route. A list among the arguments is passed as an array.
    inputs : callable
        From a NumPy generator to a tuple of random arguments. On those, an answer must match the
        model answer.
    mistakes : sequence of Slip
        The likely errors.
    """

    signature: str
    body: str
    inputs: Callable[[np.random.Generator], Arguments]
    cases: Sequence[tuple[Arguments, Any]] = ()
    mistakes: Sequence[Slip] = ()

    kind = "write a function"
    seconds: ClassVar[float] = 5
    trials: ClassVar[int] = 12

    @property
    def name(self) -> str:
        """What the function must be called."""
        return self.signature.partition("(")[0]

    @property
    def starter(self) -> str:
        """The function, waiting for its body."""
        return f"def {self.signature}:\n    return ...  # Your code here."

    @property
    def code(self) -> str:
        """The model answer."""
        return f"def {self.signature}:\n    " + cleandoc(self.body).replace("\n", "\n    ")

    def check(self, answer: Any) -> Feedback:
        """`answer` is the function, or its source."""
        if answer is None or (isinstance(answer, str) and not answer.strip()):
            return UNANSWERED
        if not (isinstance(answer, str) or callable(answer)):
            return Feedback(False, f"Pass the function itself, as `{self.name}` with no brackets.")
        file = running.file_of(answer)
        with redirect_stdout(running.Printed()) as printed, np.errstate(all="ignore"):
            try:
                feedback = self._compare(self._results(answer, file))
            except WrongKindError as error:
                feedback = Feedback(False, str(error))
            except (Exception, SystemExit, running.OutOfTime) as error:
                feedback = Feedback(False, running.describe(error, file))
        shown = f"\n\nIt printed:\n{printed.getvalue().rstrip()}" if printed.getvalue() else ""
        return Feedback(feedback.correct, feedback.message + shown)

    def outcome(self, source: str) -> dict[str, Any]:
        """What some source returns, as JSON, for another Python to `judge`."""
        with redirect_stdout(running.Printed()), np.errstate(all="ignore"):
            try:
                return {
                    "results": [
                        json.dumps(each.tolist()) for each in self._results(source, running.TYPED)
                    ]
                }
            except WrongKindError as error:
                return {"error": str(error)}
            except (Exception, SystemExit, running.OutOfTime) as error:
                return {"error": running.describe(error, running.TYPED)}

    def judge(self, outcome: Any) -> Feedback:
        """Mark an `outcome`. The code that it came from may have forged any part of it."""
        try:
            if "error" in outcome:
                message = str(outcome["error"])[:600]
                return Feedback(False, message, re.split(r"[:.]", message)[0] + ".")
            with np.errstate(all="ignore"):
                return self._compare(
                    [np.array(json.loads(text), dtype=float) for text in outcome["results"]]
                )
        except ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError:
            return Feedback(False, "Its results could not be read.")

    def _results(self, answer: Any, file: str) -> list[Array]:
        returned = running.within(self.seconds, file, lambda: self._returned(answer))
        if all(each is ... for each in returned):
            raise WrongKindError(UNANSWERED.message)
        if any(each is None for each in returned):
            raise WrongKindError("Your function gave back nothing. Is its `return` missing?")
        return list(self._measures(returned))

    def _compare(self, results: list[Array]) -> Feedback:
        for trial, (got, expected) in enumerate(zip(results, self._expected, strict=True)):
            if not _same(got, expected):
                advice = self._recognise(results)
                if not advice and trial >= len(self.cases) > 0:
                    advice = "That is right for the simplest inputs, but not for all."
                message = f"{advice} {self._explain(trial, got, expected)}".strip()
                return Feedback(False, message, advice or "Some other result.")
        return Feedback(True, "Correct.")

    @cached_property
    def _arguments(self) -> list[Arguments]:
        """The worked cases, then the random ones, rounded so that a message can give them whole."""
        drawn = (self.inputs(np.random.default_rng(seed)) for seed in range(self.trials))
        trials = (trial if isinstance(trial, tuple) else (trial,) for trial in drawn)
        rounded = [tuple(np.round(each, 3).tolist() for each in trial) for trial in trials]
        return [arguments for arguments, _ in self.cases] + rounded

    @cached_property
    def _expected(self) -> list[Array]:
        worked = [np.asarray(result, dtype=float) for _, result in self.cases]
        return worked + list(self._measures(self._returned(self.code)))[len(worked) :]

    def _returned(self, answer: Any) -> list[Any]:
        function = self._define(answer) if isinstance(answer, str) else answer
        return [
            function(*(np.array(a) if isinstance(a, list) else copy.copy(a) for a in arguments))
            for arguments in self._arguments
        ]

    def _namespace(self) -> dict[str, Any]:
        return {"np": np}

    def _define(self, source: str) -> Callable[..., Any]:
        namespace = self._namespace()
        exec(compile(source, running.TYPED, "exec"), namespace)
        if not callable(namespace.get(self.name)):
            raise WrongKindError(f"Define a function called {self.name}.")
        return namespace[self.name]

    def _measures(self, returned: list[Any]) -> Iterator[Array]:
        for each in returned:
            try:
                if np.asarray(each).dtype.kind in "USc":
                    raise TypeError
                yield np.asarray(each, dtype=float)
            except TypeError, ValueError:
                is_one = self.cases and np.size(self.cases[0][1]) == 1
                wanted = "one number" if is_one else "numbers, as a tuple or an array"
                given = f"{repr(each)[:80]}, of type {type(each).__name__}"
                raise WrongKindError(f"Your function gave back {given}. Return {wanted}.") from None

    def _explain(self, trial: int, got: Array, expected: Array) -> str:
        yours, ours = told_apart(got, expected)
        return f"{self._call_text(trial)} gave {yours}, and should give {ours}."

    def _call_text(self, trial: int) -> str:
        arguments = (repr(np.round(each, 4).tolist()) for each in self._arguments[trial])
        return f"{self.name}({', '.join(arguments)})"

    def _recognise(self, results: list[Array]) -> str:
        for old, new, message in self.mistakes:
            theirs = self._measures(self._returned(self.code.replace(old, new)))
            if all(map(_same, results, theirs, strict=True)):
                return message
        return ""


def _same(got: Array, expected: Array) -> bool:
    return got.shape == expected.shape and np.allclose(
        got, expected, rtol=1e-7, atol=1e-6, equal_nan=True
    )


def told_apart(got: Array, expected: Array) -> tuple[str, str]:
    """Two results, with four digits or as many more as it takes for them to differ."""
    for digits in range(4, 13):
        number = f"{{:.{digits}g}}".format
        yours, ours = (
            np.array2string(each, separator=", ", threshold=12, formatter={"float_kind": number})
            for each in (got, expected)
        )
        if yours != ours:
            break
    return yours, ours
