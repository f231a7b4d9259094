"""Whether the most probable degree would survive another reasonable way of judging it."""

from collections.abc import Iterator

import numpy as np

from occam.arrays import Array
from occam.diagnostics import lack_of_fit
from occam.diagnostics.dependence import serial_dependence_z
from occam.diagnostics.elpd import elpd_difference
from occam.diagnostics.heteroscedasticity import spearman_z
from occam.diagnostics.outliers import FEWEST_DOF, outlier_test
from occam.exact.polynomial import PolynomialComparison, PolynomialFit
from occam.figures import words
from occam.verdict import thresholds
from occam.verdict.caution import Caution
from occam.verdict.decisions import is_clear_by_elpd, is_clear_by_evidence
from occam.verdict.estimate import Estimate
from occam.verdict.thresholds import OTHER_SCALE, RARE_Z, is_significant

BADLY = "No curve wins, because even the most probable one fails a check of its fit."
BY_PRIOR = "No curve wins, because the answer depends on the prior."


def cautions(comparison: PolynomialComparison, row_numbers: Array) -> list[Caution]:
    """Every reason to doubt the most probable curve, the gravest first."""
    best, highest = comparison.best, comparison.fits[-1].degree
    return [
        *_lack_of_fit(best),
        *_residual_faults(best, highest, row_numbers),
        *_undecided(comparison),
        *_prior_dependence(comparison),
        *_missed_term(best, highest),
        *_disagreement(comparison),
    ]


def _weights(fit: PolynomialFit) -> Array:
    return np.ones_like(fit.x) if fit.yerr is None else 1 / fit.yerr


def _residual_faults(best: PolynomialFit, highest: int, row_numbers: Array) -> Iterator[Caution]:
    residuals, dof, ratio = _weights(best) * best.residuals, best.residual_dof, 1.0
    rss = float(residuals @ residuals)
    if best.yerr is not None and dof and abs(lack_of_fit.chi_squared_z(rss, dof)) > RARE_Z:
        ratio = (rss / dof) ** 0.5
    found = [f"the scatter is {ratio:.2g} times what the error bars say"] if ratio > 1 else []
    if dof >= FEWEST_DOF and ratio >= 1e-6:
        found += _patterns(best, residuals / (rss / dof) ** 0.5, row_numbers)
    if found:
        further = " It is also the highest degree tried." if best.degree == highest else ""
        name = words.polynomial(best.degree)
        yield Caution("misfit", f"The {name} fits badly: {'; '.join(found)}.{further}", BADLY)
    if ratio < 1:  # Error bars that are too large can hide a term, which `_missed_term` looks for.
        yield Caution(
            "misfit",
            f"The scatter is only {ratio:.2g} times what the error bars say, so the "
            "uncertainties may be too wide.",
        )


def _patterns(fit: PolynomialFit, residuals: Array, row_numbers: Array) -> Iterator[str]:
    # Sort by x, breaking ties at random, since a file sorted by y would fake a pattern.
    order = np.random.default_rng(0).permutation(np.lexsort((fit.y, fit.x)))
    along_x = residuals[order[np.argsort(fit.x[order], kind="stable")]]
    if serial_dependence_z(along_x, fit.degree) > RARE_Z:
        yield "the residuals follow a pattern along x"
    elif abs(spearman_z(along_x)) > RARE_Z:
        yield "the scatter changes along x"
    outlier = outlier_test(residuals, fit.leverages, fit.residual_dof)
    if is_significant(outlier.log_p):
        yield f"the point in row {row_numbers[outlier.row]} is far from the rest"


def _undecided(comparison: PolynomialComparison) -> Iterator[Caution]:
    *_, second, first = np.argsort(comparison.probabilities).tolist()
    best, rivals = comparison.fits[first], [fit for fit in comparison.fits if fit.degree != first]
    if not is_clear_by_evidence(Estimate(best.log_evidence - r.log_evidence, 0) for r in rivals):
        leader, rival = (words.percent(comparison.probabilities[k]) for k in (first, second))
        yield Caution(
            "undecided",
            f"The data cannot decide: the {words.polynomial(second)} still has a probability "
            f"of {rival}.",
            f"No curve wins: the {words.polynomial(first)} leads, but with only {leader} among "
            f"degrees 0 to {comparison.fits[-1].degree}.",
        )


def _disagreement(comparison: PolynomialComparison) -> Iterator[Caution]:
    best, rival = comparison.best, max(comparison.fits, key=lambda fit: fit.elpd_loo)
    if not rival.elpd_loo > best.elpd_loo + thresholds.NOTICEABLE_ELPD:
        return
    opening = f"The evidence and LOO disagree: LOO prefers the {words.polynomial(rival.degree)}"
    headline = "No curve wins, because the evidence and LOO clearly disagree."
    if np.isinf(best.elpd_loo):
        yield Caution("disagreement", f"{opening}.", headline)
        return
    lead = Estimate(*elpd_difference(rival.elpd_loo_pointwise, best.elpd_loo_pointwise))
    size = f"{opening}, by {lead.text(1)}, which is"
    if is_clear_by_elpd(lead):
        yield Caution("disagreement", f"{size} a real gain in prediction.", headline)
    else:
        yield Caution("disagreement", f"{size} no clear gain.")


def _prior_dependence(comparison: PolynomialComparison) -> Iterator[Caution]:
    best, changes = comparison.best, []
    for factor, way in (1 / OTHER_SCALE, "narrower"), (OTHER_SCALE, "wider"):
        other = comparison.with_prior(factor).best
        # A narrower prior that explains the data worse is too narrow to reach them.
        is_refuted = factor < 1 and other.log_evidence < best.log_evidence
        if other.degree != best.degree and not is_refuted:
            times = words.spelled(OTHER_SCALE)
            changes.append(f"one {times} times {way} picks the {words.polynomial(other.degree)}")
    if changes:
        text = f"The answer depends on the prior: {', and '.join(changes)}."
        yield Caution("prior", text, BY_PRIOR)


def _missed_term(best: PolynomialFit, highest: int) -> Iterator[Caution]:
    """Least squares has no prior, so it sees a further term that a wide prior would hide."""
    headline = "No curve wins, because the data hint at a higher degree."
    data = best.x, best.y, _weights(best)
    for degree, t, log_p in lack_of_fit.further_terms(*data, best.degree, best.yerr is not None):
        found = f"Least squares finds a term of degree {degree}, at {t:.1f} standard errors"
        if degree > highest and is_significant(log_p):
            yield Caution("misfit", f"{found}. Try higher degrees.", headline)
            return
        if degree <= highest and is_significant(log_p, thresholds.MISSED_TERM):
            yield Caution("prior", f"{found}, which the prior's width outweighs.", headline)
            return


def _lack_of_fit(best: PolynomialFit) -> Iterator[Caution]:
    """Rows at one x may share an error. The curve must then stand on the means alone."""
    place, weights, degree = lack_of_fit.replicates(best.x), _weights(best), best.degree
    count, name = int(place.max()) + 1, words.polynomial(degree)
    headline = f"No curve wins, because {count} values of x cannot show the {name} to be right."
    if count <= degree + 1:
        if degree > 1:
            text = (
                f"A {name} can pass through any {count} means, so it may only be following "
                "whatever else differs between them. Measure at more values of x."
            )
            yield Caution("misfit", text, headline)
        return
    if count == len(place):
        return

    advice, is_known = (
        "Average the rows at each x, and analyse the averages.",
        best.yerr is not None,
    )
    rivals = min(count - 2, 4)  # The degrees that could pass by luck share the rate.
    if is_significant(
        lack_of_fit.lack_of_fit_log_p(best.residuals, weights, place, degree, is_known)
    ):
        yield Caution(
            "misfit",
            f"Rows at the same x miss the {name} together, so they are not independent. {advice}",
            "No curve wins, because the rows at each x share an error.",
        )
    elif degree:
        log_p = lack_of_fit.top_term_log_p(best.x, best.y, weights, place, degree)
        if not is_significant(log_p, thresholds.TERM_AMONG_MEANS, rivals):
            text = (
                f"If the rows at each x share an error, only their {count} means count, and those "
                f"do not establish the {name}. {advice}"
            )
            yield Caution("misfit", text, headline)
