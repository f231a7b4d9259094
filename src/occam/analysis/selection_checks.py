"""Whether each predictor's standing would survive another prior, or a repair of the model."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from occam.analysis.differences import BADLY
from occam.arrays import Array
from occam.diagnostics.heteroscedasticity import glejser_log_p
from occam.diagnostics.least_squares import LeastSquares
from occam.diagnostics.outliers import FEWEST_DOF, outlier_test
from occam.exact.predictors import PredictorComparison, compare_predictors
from occam.exact.regression import MOST_CATEGORIES, Predictor, standardised
from occam.figures import words
from occam.phrases import quoted
from occam.verdict.caution import Caution
from occam.verdict.thresholds import CONVINCING, OTHER_SCALE, RARE, UNEVEN_SCATTER, is_significant


@dataclass(frozen=True)
class Standing:
    """The predictors that are surely in, surely out, and neither."""

    helpful: list[str]
    needless: list[str]
    open: list[str]


def judge(
    comparison: PredictorComparison, fit: LeastSquares, row_numbers: Array, y: str
) -> tuple[Standing, list[Caution]]:
    """Settle each predictor that is convincing, and on the same side in every other analysis."""
    inclusion, doubts = comparison.inclusion, list[Caution]()
    settled = {n for n, chance in inclusion.items() if max(chance, 1 - chance) >= CONVINCING}
    if len(np.unique(comparison.y)) == 2:
        caution = f"“{y}” has only two values, which needs a logistic regression."
        doubts.append(Caution("misfit", caution, BADLY))

    def unsettle(other: Mapping[str, float]) -> list[str]:
        moved = [n for n in inclusion if n in settled and (other[n] > 0.5) != (inclusion[n] > 0.5)]
        settled.difference_update(moved)
        return moved

    for name, other in _other_priors(comparison):
        if moved := unsettle(other.inclusion):
            doubts.append(Caution("prior", f"{name} reverses the answer for {quoted(moved)}."))
    for symptom, repair in _repairs(comparison, fit, row_numbers):
        try:
            repaired = repair()
        except ValueError:  # The repaired model has no answer, so nothing confirms this one.
            doubts.append(Caution("misfit", f"{symptom}.", BADLY))
            continue
        found = [n for n, chance in repaired.items() if chance >= CONVINCING > inclusion[n]]
        moved = [*unsettle(repaired), *found]
        effect = (
            f"changes the answer for {quoted(moved)}"
            if moved
            else "does not change the verdict, though it may change the coefficients"
        )
        is_fatal = moved and not any(inclusion[name] > 0.5 for name in settled)
        caution = f"{symptom}. Allowing for that {effect}."
        doubts.append(Caution("misfit", caution, BADLY if is_fatal else ""))
    return Standing(
        helpful=[n for n in inclusion if n in settled and inclusion[n] > 0.5],
        needless=[n for n in inclusion if n in settled and inclusion[n] < 0.5],
        open=[n for n in inclusion if n not in settled],
    ), doubts


def _other_priors(comparison: PredictorComparison) -> Iterator[tuple[str, PredictorComparison]]:
    for factor, way in (1 / OTHER_SCALE, "narrower"), (OTHER_SCALE, "wider"):
        other = comparison.with_prior(scale=comparison.scale * factor)
        yield f"A prior {words.spelled(OTHER_SCALE)} times {way}", other
    yield "A uniform prior over the models", comparison.with_prior(model_prior="uniform")


def _repairs(
    comparison: PredictorComparison, fit: LeastSquares, row_numbers: Array
) -> Iterator[tuple[str, partial[dict[str, float]]]]:
    """Each symptom, and the inclusion probabilities of an analysis that allows for it."""
    if fit.dof < FEWEST_DOF:
        return
    outlier = outlier_test(fit.residuals, fit.leverages, fit.dof)
    if is_significant(outlier.log_p):
        symptom = f"Row {row_numbers[outlier.row]} is far from the rest"
        yield symptom, partial(_without_row, comparison, outlier.row)

    blocks = {each.name: standardised(each.matrix)[0] for each in comparison.predictors}
    uneven = {name: glejser_log_p(fit.scaled, block) for name, block in blocks.items()}
    name = min(uneven, key=uneven.__getitem__)
    if is_significant(uneven[name], UNEVEN_SCATTER, len(blocks)):
        yield f"The scatter changes with “{name}”", partial(_with_any_scatter, comparison, blocks)

    def product(one: str, other: str) -> Array:
        return (blocks[one][:, :, None] * blocks[other][:, None]).reshape(len(fit.scaled), -1)

    width = {name: block.shape[1] for name, block in blocks.items()}
    pairs = [(name, name) for name in blocks if width[name] == 1]
    pairs += [(a, b) for a, b in combinations(blocks, 2) if width[a] * width[b] <= MOST_CATEGORIES]
    log_p = {pair: fit.log_p_of(product(*pair)) for pair in pairs}
    if log_p and is_significant(min(log_p.values()), tries=len(pairs)):
        one, other = min(log_p, key=log_p.__getitem__)
        symptom = (
            f"The relation to “{one}” is curved"
            if one == other
            else f"The relation to “{one}” depends on “{other}”"
        )
        term = product(one, other)
        term = term @ np.linalg.lstsq(np.hstack([term, fit.basis]), fit.scaled)[0][: len(term.T)]
        yield symptom, partial(_with_term, comparison, (one, other), term)


def _with_any_scatter(
    comparison: PredictorComparison, blocks: Mapping[str, Array]
) -> dict[str, float]:
    """A predictor loses its standing if a test that assumes no common spread contradicts it."""
    inclusion, [best] = dict(comparison.inclusion), comparison.best(1)
    for name, chance in comparison.inclusion.items():
        if max(chance, 1 - chance) >= CONVINCING:
            log_p = LeastSquares(comparison, set(best) - {name}).robust_log_p_of(blocks[name])
            is_confirmed = is_significant(log_p, UNEVEN_SCATTER if chance > 0.5 else RARE)
            if is_confirmed != (chance > 0.5):
                inclusion[name] = 1 - chance
    return inclusion


def _column(predictor: Predictor) -> Array:
    return predictor.values.astype(str) if predictor.categories else predictor.values


def _without_row(comparison: PredictorComparison, row: int) -> dict[str, float]:
    columns = {each.name: np.delete(_column(each), row) for each in comparison.predictors}
    return compare_predictors(columns, np.delete(comparison.y, row)).inclusion


def _with_term(
    comparison: PredictorComparison, parents: tuple[str, str], term: Array
) -> dict[str, float]:
    """A predictor counts as included if its square or product is."""
    columns = {each.name: _column(each) for each in comparison.predictors}
    name = "×".join(map(str, columns)) + "×"  # Longer than any other name.
    inclusion = dict(compare_predictors(columns | {name: term}, comparison.y).inclusion)
    chance = inclusion.pop(name)
    return inclusion | {parent: max(inclusion[parent], chance) for parent in parents}
