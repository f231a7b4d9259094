"""Named predictors as a centred design, with a refusal for each table that has no answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from occam.arrays import Array
from occam.exact import checks
from occam.exact.linear import has_spread, rounding_error
from occam.exact.subsets import Subsets, floats_needed
from occam.phrases import quoted
from occam.results import Frozen

MOST_PREDICTORS = 20
MOST_CATEGORIES = 50
MOST_COLUMNS = 200  # Of the design, in which a predictor has one for each category but its first.
MOST_FLOATS = 6_000_000  # In one stack of subsets. A few such stacks then fit in 500 MB.
DEPENDENT = 1e-11  # A column with less of its length left than this lies among the others.


@dataclass(frozen=True)
class Predictor(Frozen):
    """What enters and leaves a model as a whole: a number, some categories or an interaction.

    `matrix` has a column for each of the `terms`, which name the coefficients.
    """

    name: str
    values: Array
    categories: list[str]
    matrix: Array
    terms: list[str]
    parts: tuple[str, ...] = ()  # Of an interaction.

    @classmethod
    def of(cls, name: str, column: ArrayLike, most: int = MOST_CATEGORIES) -> Self:
        """Text, and a pandas category, are categories. Anything else must be numbers."""
        given = np.ma.asarray(column, dtype=object if isinstance(column, list | tuple) else None)
        is_text = given.dtype.kind in "OUST" and any(isinstance(v, str) for v in given.data.flat)
        if not (is_text or str(getattr(column, "dtype", "")) == "category"):
            values = checks.vector(f"“{name}”", column)
            return cls(name, values, [], values[:, None], [name])
        labels, places = checks.categories(f"“{name}”", given)
        if len(labels) > most or len(labels) == len(places):
            raise ValueError(
                f"“{name}” has {len(labels):,} different labels in {len(places):,} rows, which is "
                f"too many: labels must repeat, and the limit is {most}. If it "
                "names the rows, leave it out. If it is a measurement, give it as numbers."
            )
        matrix = (places[:, None] == np.arange(1, len(labels))).astype(float)
        terms = [f"{name}: {other} − {labels[0]}" for other in labels[1:]]
        return cls(name, places.astype(float), labels, matrix, terms)

    def times(self, other: Self) -> Self:
        """The interaction. Both are centred, so that each part's own slope is its average one."""
        if (size := len(self.terms) * len(other.terms)) > MOST_COLUMNS:
            raise ValueError(
                f"The interaction of “{self.name}” and “{other.name}” needs {size:,} coefficients, "
                f"and the limit is {MOST_COLUMNS}."
            )
        first, second = (each.matrix - each.matrix.mean(axis=0) for each in (self, other))
        matrix = (first[:, :, None] * second[:, None]).reshape(len(first), -1)
        name = f"{self.name}:{other.name}"
        terms = [f"{a} × {b}" for a in self.terms for b in other.terms]
        is_plain = not (self.categories or other.categories)
        parts = self.name, other.name
        return type(self)(
            name, matrix.sum(axis=1), [], matrix, [name] if is_plain else terms, parts
        )


class Regression:
    """y and its predictors, the widest first, since that keeps the stacks of subsets small."""

    def __init__(self, given: list[Predictor], y: Array) -> None:
        self.given, self.y, self.n = given, y, len(y)
        self.names = [each.name for each in given]
        _check_names(self.names)
        self.predictors = sorted(self.given, key=lambda each: -len(each.terms))
        self.widths = [len(each.terms) for each in self.predictors]
        if not has_spread(y):
            raise ValueError("y is the same in every row, so there is nothing to predict.")
        self._check_size()
        for each in given:
            if not (each.terms and all(map(has_spread, each.matrix.T))):
                raise ValueError(f"“{each.name}” is the same in every row. Leave it out.")

        matrix = np.hstack([*(each.matrix for each in self.predictors), self.y[:, None]])
        matrix = np.asfortranarray(matrix)
        centred, self.lengths = standardised(matrix)
        self.triangle = np.linalg.qr(centred, mode="r")
        rounding = np.array([rounding_error(column) for column in matrix.T]) * self.n**0.5
        self._check_independent(rounding / self.lengths)

    @classmethod
    def of(
        cls,
        predictors: Mapping[str, ArrayLike],
        y: ArrayLike,
        interactions: Iterable[tuple[str, str]],
        always: list[str],
    ) -> Self:
        """From a reader's columns. One that always stays may have more categories."""
        if not hasattr(predictors, "keys") or getattr(predictors, "ndim", 2) != 2:
            raise ValueError("predictors must map names to columns, as a dict or DataFrame does.")
        _check_names(names := list(predictors.keys()))
        outcome = checks.vector("y", y)
        _check_aligned(y, {name: predictors[name] for name in names})
        given = {
            n: Predictor.of(n, predictors[n], MOST_COLUMNS if n in always else MOST_CATEGORIES)
            for n in names
        }
        for name, each in given.items():
            checks.same_length(**{"y": outcome, f"“{name}”": each.values})
        products = dict[frozenset[str], Predictor]()
        for pair in interactions:
            if np.shape(pair) != (2,) or len(set(pair) & given.keys()) != 2:
                raise ValueError(
                    f"interactions must list pairs of different names from {names}, not {pair!r}."
                )
            products.setdefault(frozenset(pair), given[pair[0]].times(given[pair[1]]))
        return cls([*given.values(), *products.values()], outcome)

    def transformed(self, rows: Callable[[Array], Array]) -> Self:
        """After a change to the rows. A column that then adds nothing to the earlier ones goes."""
        kept, y = list[Predictor](), rows(self.y)
        basis = np.full((len(y), 1), max(len(y), 1) ** -0.5)
        for each in self.given:
            matrix, used = rows(each.matrix), []
            for at, column in enumerate(matrix.T):
                new = standardised(column[:, None])[0] if has_spread(column) else basis[:, :1]
                new = new - basis @ (basis.T @ new)
                if (length := np.linalg.norm(new)) > 1e-7:
                    basis = np.hstack([basis, new / length])
                    used.append(at)
            if used and set(each.parts) <= {other.name for other in kept}:
                terms = [each.terms[at] for at in used]
                kept.append(replace(each, matrix=matrix[:, used], terms=terms))
        return type(self)(kept, y)

    @cached_property
    def subsets(self) -> Subsets:
        """Every subset's fit. y has length 1, so each residual sum of squares is 1 − R²."""
        return Subsets(self.triangle, self.widths)

    def _check_size(self) -> None:
        columns, widest = sum(self.widths), self.predictors[0]
        blame = f" “{widest.name}” alone needs {self.widths[0]}." if self.widths[0] > 1 else ""
        if self.n < (needed := max(columns + 2, 4)):
            raise ValueError(
                f"Too few rows: {quoted(self.names)} need {columns} coefficients and so at least "
                f"{needed} rows, not {self.n}.{blame} Use fewer predictors."
            )
        if columns > MOST_COLUMNS or floats_needed(self.widths) > MOST_FLOATS:
            raise ValueError(
                f"These predictors need {columns} coefficients, too many to try every subset."
                f"{blame} Use fewer predictors, or merge some categories."
            )

    def _check_independent(self, rounding: Array) -> None:
        owners = [each.name for each in self.predictors for _ in each.terms]
        for at in range(1, len(rounding)):
            weights = np.abs(np.linalg.solve(self.triangle[:at, :at], self.triangle[:at, at]))
            if abs(self.triangle[at, at]) > DEPENDENT + rounding[at] + weights @ rounding[:at]:
                continue
            used = [owners[k] for k in np.flatnonzero(weights > 1e-6 * weights.max())]
            if at == len(owners):
                raise ValueError(
                    f"y is an exact function of {quoted(used)}, so there is no noise to judge the "
                    "predictors by. Leave out any that was computed from y, or y from it."
                )
            raise ValueError(
                f"“{owners[at]}” repeats what is in {quoted([n for n in used if n != owners[at]])},"
                " so their effects cannot be told apart. Leave one of them out."
            )


def standardised(matrix: Array) -> tuple[Array, Array]:
    """Columns of mean 0 and length 1, and the length that each had once centred."""
    centred = matrix - matrix.mean(axis=0)
    centred -= centred.mean(axis=0)  # The first mean's rounding.
    largest = np.abs(centred).max(axis=0)
    centred /= largest
    lengths = np.linalg.norm(centred, axis=0)
    return centred / lengths, lengths * largest


def _check_aligned(y: Any, columns: Mapping[str, Any]) -> None:
    """Rows are matched by position, which a pandas user may not expect."""
    for name, column in columns.items():
        is_indexed = all(hasattr(each, "iloc") for each in (y, column)) and len(y) == len(column)
        if is_indexed and not y.index.equals(column.index):
            raise ValueError(
                f"y and “{name}” have different indexes. Put their rows in the same order, or "
                "pass y.to_numpy() if they already are."
            )


def _check_names(names: list[str]) -> None:
    if not names:
        raise ValueError("Give at least one predictor.")
    if len(names) > MOST_PREDICTORS:
        raise ValueError(
            f"There are {len(names):,} predictors, and the limit is {MOST_PREDICTORS}, since each "
            f"doubles the work. “{names[MOST_PREDICTORS]}” is the first too many."
        )
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"The predictor “{name}” is given twice.")
