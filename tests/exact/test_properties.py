"""What must hold for any input, and checks of predictions by routes of their own."""

import dataclasses
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import occam

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32)
beta_parameters = st.floats(-3, 12).map(lambda exponent: 10**exponent)
trials = st.integers(0, 10).flatmap(lambda digits: st.integers(0, 10**digits))
groups = trials.flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def sample(seed, n=20):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 3, n)
    return x, np.polyval(rng.normal(size=3), x) + rng.normal(0, 0.5, n), rng


@quick
@given(st.integers(0, 60), beta_parameters, beta_parameters)
def test_a_coin_hypothesis_spreads_one_unit_of_probability(n, a, b):
    tests = [occam.coin_test(heads, n, prior=(a, b)) for heads in range(n + 1)]
    total = sum(math.comb(n, h) * math.exp(t.log_evidence_biased) for h, t in enumerate(tests))
    assert total == pytest.approx(1, abs=1e-9)


@quick
@given(groups, groups, st.sampled_from([0, 1e-6, 0.05, 0.9]), beta_parameters, beta_parameters)
def test_swapping_groups_mirrors_rates(first, second, rope, a, b):
    one = occam.rates_test(*first, *second, rope=rope, prior=(a, b))
    other = occam.rates_test(*second, *first, rope=rope, prior=(a, b))
    assert_allclose([one.p_less, one.p_rope], [other.p_greater, other.p_rope], atol=1e-8)
    assert one.p_less + one.p_rope + one.p_greater == pytest.approx(1, abs=1e-8)


@quick
@given(seeds, st.floats(0, 3), st.sampled_from([1e-9, 1, 1e9]))
def test_swapping_and_rescaling_pairs_mirrors_the_result(seed, rope, unit):
    first, second, _ = sample(seed)
    one = occam.paired_test(first, second, rope=rope)
    other = occam.paired_test(second * unit, first * unit, rope=rope * unit)
    assert_allclose([one.p_less, one.p_rope], [other.p_greater, other.p_rope], atol=1e-10)
    assert one.p_less + one.p_rope + one.p_greater == pytest.approx(1, abs=1e-10)


@quick
@given(seeds, st.integers(0, 6), st.integers(2, 30))
def test_row_order_does_not_matter(seed, degree, n):
    x, y, rng = sample(seed, n)
    order = rng.permutation(n)
    one, other = (
        occam.fit_polynomial(x, y, degree),
        occam.fit_polynomial(x[order], y[order], degree),
    )
    assert one.log_evidence == pytest.approx(other.log_evidence, abs=1e-8)
    assert_allclose(one.elpd_loo_pointwise[order], other.elpd_loo_pointwise, atol=1e-7)


@quick
@given(seeds, st.sampled_from([(1e-6, 0), (1, 2000), (-1e6, 1e9)]), st.booleans())
def test_units_and_origins_do_not_matter(seed, change, error_bars):
    (x, y, _), (unit, origin) = sample(seed), change
    one = occam.compare_polynomials(x, y, range(6), yerr=0.5 if error_bars else None)
    other = occam.compare_polynomials(
        origin + unit * x, origin + unit * y, range(6), yerr=0.5 * abs(unit) if error_bars else None
    )
    assert_allclose(one.probabilities, other.probabilities, atol=1e-8)
    assert_allclose((other.best.loo_mean - origin) / unit, one.best.loo_mean, atol=1e-7)


@quick
@given(seeds, st.integers(0, 5), st.integers(2, 15), st.sampled_from([None, 0.5]))
def test_a_prediction_is_a_ratio_of_evidences(seed, degree, n, yerr):
    x, y, _ = sample(seed, n)
    priors = {"prior_sd": 2} | ({"yerr": yerr} if yerr else {"noise_rate": 1})
    whole = occam.fit_polynomial(x, y, degree, **priors)
    rest = occam.fit_polynomial(x[1:], y[1:], degree, **priors)
    got = rest.predict(x[0], yerr=yerr).log_density(y[0])
    assert_allclose(got, whole.log_evidence - rest.log_evidence, atol=1e-6)


def test_the_predictive_density_sums_to_one_and_its_band_holds_what_it_says():
    prediction = occam.fit_polynomial(*sample(0, 8)[:2], 2).predict(3.5)
    for (low, high), mass in [((-150, 150), 1), (np.ravel(prediction.band(0.9)), 0.9)]:
        y = np.linspace(low, high, 20_001)
        assert np.trapezoid(np.exp(prediction.log_density(y)), y) == pytest.approx(mass, abs=1e-7)


def test_known_errors_against_the_textbook_normal_posterior():
    x, y, _ = sample(1)
    design = np.vander(x, 3, increasing=True)
    covariance = np.linalg.inv(design.T @ design / 0.25 + np.eye(3) / 4)
    mean = covariance @ design.T @ y / 0.25
    fit = occam.fit_polynomial(x, y, 2, prior_sd=2, yerr=0.5)
    curve = stats.norm(design @ mean, np.sqrt(np.diag(design @ covariance @ design.T)))
    assert_allclose(fit.predict(x, yerr=0).band(0.8), curve.interval(0.8), atol=1e-9)
    divergence = (
        (np.trace(covariance) + mean @ mean) / 4 - 3 - np.log(np.linalg.det(covariance / 4))
    ) / 2
    assert fit.kl_divergence == pytest.approx(divergence)


def test_default_priors_are_the_stated_ones_on_standardised_data():
    x, y, _ = sample(2)
    fit = occam.fit_polynomial(x, y, 3)
    standard = occam.fit_polynomial(stats.zscore(x), stats.zscore(y), 3, prior_sd=2.5, noise_rate=1)
    assert fit.log_evidence == pytest.approx(standard.log_evidence - len(y) * np.log(y.std()))
    expected = y.mean() + y.std() * np.polyval(standard.coef_mean[::-1], stats.zscore(x))
    assert_allclose(np.polyval(fit.coef_mean[::-1], x), expected)


def test_a_point_that_alone_shows_noise_is_impossible_given_the_rest():
    fit = occam.fit_polynomial([1, 2, 3, 4], [2, 4, 6, 9], 1, prior_sd=5, noise_rate=1)
    assert np.isneginf(fit.elpd_loo_pointwise).tolist() == [False, False, False, True]
    assert fit.loo_mean[-1] == pytest.approx(8)


def test_results_are_frozen_tables_that_ignore_later_changes_to_the_data():
    x, y, _ = sample(3)
    fit, twin = (occam.fit_polynomial(x, y, 1, prior_sd=1) for _ in range(2))
    expected = twin.elpd_loo
    y[0] = 99
    assert fit.elpd_loo == expected
    assert f"{expected:.4f}" in repr(fit)
    assert f"<td>{expected:.4f}</td>" in fit._repr_html_()
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.degree = 2


def test_importing_occam_and_running_its_explorers_loads_only_numpy():
    script = """
import sys
before = set(sys.modules)
import occam, occam.worker.explorers
for name in occam.explorers.names():
    occam.explore(name).result
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
loaded -= set(sys.stdlib_module_names)
print(*sorted(name for name in loaded if "cython" not in name and name[0] != "_"))
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert output.stdout.split() == ["numpy", "occam"], output.stderr


@pytest.mark.parametrize("prior_sd", np.geomspace(0.03, 0.12, 13))
def test_loo_of_many_points_is_a_refit_even_where_the_noise_has_two_modes(prior_sd):
    x, y = (np.tile(column, 3) for column in occam.data.quadratic()[:2])
    priors = {"prior_sd": prior_sd, "noise_rate": 0.1}
    fit = occam.fit_polynomial(x, y, 2, **priors)
    refits = [
        occam.fit_polynomial(np.delete(x, i), np.delete(y, i), 2, **priors) for i in range(0, 50, 7)
    ]
    expected = [fit.log_evidence - refit.log_evidence for refit in refits]
    assert_allclose(fit.elpd_loo_pointwise[:50:7], expected, atol=1e-8, rtol=0)
