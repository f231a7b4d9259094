"""Exercises that are answered by a number or by choosing."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from occam.course import NAME
from occam.exact import checks
from occam.tables import arithmetic

LEVELS = {1: "Warm-up", 2: "Practice", 3: "Challenge"}
RIGHT = ""  # In place of feedback, it marks the correct option.


@dataclass(frozen=True)
class Feedback:
    """Whether an answer is correct, and what to learn from it.

    `cause` names the kind of mistake, where the message has details of this one answer.
    """

    correct: bool
    message: str
    cause: str = field(default="", compare=False)

    @property
    def marks(self) -> dict[str, bool]:
        """What either host lays over the stored record. So once solved, an exercise stays so."""
        return {"correct": True, "solved": True} if self.correct else {"correct": False}


UNANSWERED = Feedback(False, "Not answered yet.")


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """What every kind of exercise has. Its texts are plain, except that backticks mark code.

    Attributes
    ----------
    id : str
        Letters, digits, "-" and "_". Saved answers are kept under it, so never change it.
    title, prompt : str
        The question.
    level : int
        1 for a warm-up, 2 for practice and 3 for a challenge.
    hint, solution : str, optional
        Each is folded away until the reader opens it.
    """

    id: str
    title: str
    prompt: str
    level: int = 1
    hint: str = ""
    solution: str = ""

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        for name in "id", "title", "prompt", "hint", "solution":
            if not isinstance(getattr(self, name), str):
                raise ValueError(f"{name} must be text, not {getattr(self, name)!r}.")
        if not NAME.fullmatch(self.id):
            raise ValueError(f"id must hold only letters, digits, “-” and “_”, not {self.id!r}.")
        if self.level not in LEVELS:
            raise ValueError(f"level must be 1, 2 or 3, not {self.level!r}.")

    @abstractmethod
    def check(self, answer: Any) -> Feedback:
        """Mark an answer."""

    def variant(self, seed: int) -> Exercise:
        """The same exercise with other numbers, if it has any. A seed of 0 gives the first."""
        return self

    @property
    def varies(self) -> bool:
        """Whether other seeds give other numbers."""
        return False

    @property
    def heading(self) -> str:
        """Its difficulty and its kind."""
        return f"{LEVELS[self.level]} · {self.kind}"


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """Work out a number.

    Attributes
    ----------
    answer : float
        The right one.
    mistakes : dict, optional
        The result of each likely slip, and its feedback.
    tolerance : float
        How near is near enough, as a share of the answer.
    """

    answer: float
    mistakes: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = 0.02
    variants: Callable[[int], Number] | None = field(default=None, compare=False, repr=False)

    kind = "work it out"

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.number("answer", self.answer)
        checks.positive("tolerance", self.tolerance)
        for mistake in self.mistakes:
            checks.number("each key of mistakes", mistake)

    def variant(self, seed: int) -> Number:
        return self.variants(seed) if seed and self.variants else self

    @property
    def varies(self) -> bool:
        return self.variants is not None

    def check(self, answer: Any) -> Feedback:
        if answer is None or not str(answer).strip():
            return UNANSWERED
        text = repr(float(answer)) if isinstance(answer, float) else str(answer)
        try:
            if any(
                math.isclose(each, self.answer, rel_tol=self.tolerance)
                for each in arithmetic.readings(text)
            ):
                return Feedback(True, "Correct.")
            value = arithmetic.value(text)
        except ValueError as error:
            return Feedback(False, str(error), "Not a number.")
        general = {
            -self.answer: "The size is right, but check the sign.",
            100 * self.answer: "That is 100 times too large. For a percentage, add the % sign.",
        }
        for mistake, message in (*self.mistakes.items(), *general.items()):
            if math.isclose(value, mistake, rel_tol=self.tolerance):
                return Feedback(False, message)
        if math.isclose(value, self.answer, rel_tol=4 * self.tolerance):
            return Feedback(False, "Close. Keep more digits as you work, and give at least three.")
        return Feedback(
            False, f"Not {value:.6g}. Check your working, or open the hint.", "Some other number."
        )


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """Choose, and optionally justify.

    Attributes
    ----------
    questions : dict
        The choice, and then the reason. Each maps its options to their feedback, or to `RIGHT`.
    """

    questions: Mapping[str, Mapping[str, str]]

    kind = "choose and justify"

    def __post_init__(self) -> None:
        super().__post_init__()
        for question, options in self.questions.items() or [("", {})]:
            if not isinstance(options, Mapping) or RIGHT not in options.values():
                raise ValueError(f"questions[{question!r}] must map one of its options to RIGHT.")

    def check(self, answer: Any) -> Feedback:
        """`answer` holds the text of one option for each question."""
        picks = list(answer) if isinstance(answer, list | tuple) else [answer]
        if not any(picks):
            return UNANSWERED
        picks += [None] * len(self.questions)
        for (question, options), pick in zip(self.questions.items(), picks, strict=False):
            if not isinstance(pick, str) or pick not in options:
                return Feedback(False, f"Choose one of the options under “{question}”.")
        for number, (options, pick) in enumerate(zip(self.questions.values(), picks, strict=False)):
            if options[pick] != RIGHT:
                opening = "Right choice, wrong reason. " if number else ""
                return Feedback(False, opening + options[pick])
        return Feedback(True, "Correct.")


@dataclass(frozen=True, kw_only=True)
class Predict(Choose):
    """Predict, as in `Choose`, and then see it happen.

    Attributes
    ----------
    explorer : str
        The name of an explorer, best on the same page.
    settings : dict, optional
        Where to put its controls.
    """

    explorer: str
    settings: Mapping[str, Any] = field(default_factory=dict)

    kind = "predict, then try it"
