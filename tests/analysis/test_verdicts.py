"""In simulations a wrong winner is rarely named, and on clear data the right one usually is."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import occam
from occam import analysis

SEEDS = range(100)


def winners(make, **options):
    """The degree named outright for each seed, or None."""
    tables = (make(np.random.default_rng(seed)) for seed in SEEDS)
    reports = (analysis.polynomials(table, "x", "y", **options) for table in tables)
    return [report.result.best.degree if report.decided else None for report in reports]


def wrong(named, truth):
    return sum(degree not in (truth, None) for degree in named)


def useless_row(rng):
    x, error = np.arange(20.0), np.where(np.arange(20) == 7, 9999, 1.0)
    return {"x": x, "y": 0.15 * x + error * rng.normal(size=20), "e": error}


def replicates(places=6, offset=1.0, jitter=0.0, truth=lambda x: 2 * x, noise=0.1):
    def make(rng):
        x = np.repeat(np.arange(places), 5) + jitter * rng.normal(size=5 * places)
        shared = np.repeat(offset * rng.normal(size=places), 5)
        return {"x": x, "y": truth(x) + shared + noise * rng.normal(size=len(x))}

    return make


def bend(slope, n=30):
    x = np.linspace(0, 10, n)
    unit_bend = np.linalg.qr(np.vander(x, 3, increasing=True))[0][:, 2]
    return lambda rng: {"x": x, "y": slope * x + 4 * unit_bend + rng.normal(size=n)}


def plain(truth, n):
    def make(rng):
        x = rng.uniform(0, 10, n)
        return {"x": x, "y": truth(x) + rng.normal(size=n)}

    return make


def test_a_row_with_a_huge_error_bar_changes_nothing():
    assert wrong(winners(useless_row, yerr="e"), 1) <= 10
    for seed in range(10):
        table = useless_row(np.random.default_rng(seed))
        without = {name: np.delete(values, 7) for name, values in table.items()}
        both = [
            occam.compare_polynomials(t["x"], t["y"], range(4), yerr=t["e"])
            for t in (table, without)
        ]
        assert_allclose(both[0].probabilities, both[1].probabilities, atol=0.002)


@pytest.mark.parametrize(("places", "jitter"), [(3, 0), (4, 0), (6, 0), (6, 0.02), (12, 0)])
def test_replicates_that_share_an_error_name_no_wrong_winner(places, jitter):
    assert wrong(winners(replicates(places, jitter=jitter)), 1) <= 10


def test_the_headline_gives_the_reason_and_no_probability():
    report = analysis.polynomials(replicates()(np.random.default_rng(0)), "x", "y")
    assert report.result.probabilities[5] > 0.99
    assert report.verdict.startswith("“y” rises with “x”.")
    assert "hangs on the rows at each “x” being independent. No curve wins" in report.verdict
    assert "%" not in report.verdict
    assert "y =" not in repr(report)


@pytest.mark.parametrize("slope", [1, 1e4, 1e9])
def test_a_steep_slope_hides_no_bend(slope):
    assert wrong(winners(bend(slope)), 2) <= 10


def test_the_default_prior_is_the_stated_one_and_ignores_how_steep_the_line_is():
    table = bend(1e3)(np.random.default_rng(0))
    x, y = stats.zscore(table["x"]), table["y"] - table["y"].mean()
    left = [v - np.polyval(np.polyfit(x, v, 1), x) for v in (y, x**2)]
    error = 1.5
    scale = np.hypot(y.std(), error)
    prior_sd = np.array(
        [2.5 * scale, 2.5 * scale, 10 * np.hypot(left[0].std(), error) / left[1].std()]
    )
    design = np.vander(x, 3, increasing=True) * prior_sd
    expected = stats.multivariate_normal(cov=design @ design.T + error**2 * np.eye(30)).logpdf(y)
    fit = occam.fit_polynomial(table["x"], table["y"], 2, yerr=error)
    assert fit.log_evidence == pytest.approx(expected, abs=1e-6)

    tables = [bend(slope)(np.random.default_rng(0)) for slope in (1e3, 1e7)]
    shares = [occam.compare_polynomials(t["x"], t["y"], [1, 2, 3]).probabilities for t in tables]
    assert_allclose(*shares, atol=1e-4)


def test_only_degrees_that_the_data_can_tell_apart_are_compared():
    report = analysis.polynomials(replicates(2, 0)(np.random.default_rng(0)), "x", "y")
    assert [fit.degree for fit in report.result.fits] == [0, 1]
    assert "With 2 distinct values of x" in repr(report)


@pytest.mark.parametrize(
    ("make", "truth"),
    [
        (plain(lambda x: 0 * x, 150), 0),
        (plain(lambda x: x, 30), 1),
        (plain(lambda x: 1e4 * x, 30), 1),
        (plain(lambda x: 3 - 2 * x + 0.75 * x**2, 20), 2),
        (plain(lambda x: (x - 1) * (x - 5) * (x - 9), 30), 3),
        (replicates(2, 0, noise=0.5), 1),
        (replicates(6, 0, noise=0.5), 1),
        (replicates(6, 0, truth=np.square, noise=0.5), 2),
    ],
    ids=range(8),
)
def test_clear_data_name_their_degree(make, truth):
    assert winners(make).count(truth) >= 75


def rate_reports(rates, spread):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        hits = rng.binomial(200, np.clip(np.repeat(rates, 3) + spread * rng.normal(size=6), 0, 1))
        table = {"g": list("AAABBB"), "hits": hits, "n": [200] * 6}
        yield analysis.rates(table, "g", "hits", trials="n", rope=0.01)


@pytest.mark.parametrize("spread", [0.03, 0.06, 0.12])
def test_equal_overdispersed_groups_are_not_told_apart(spread):
    assert sum(report.decided for report in rate_reports([0.4, 0.4], spread)) <= 10


def test_clearly_different_rates_are():
    verdicts = [report.verdict for report in rate_reports([0.4, 0.55], 0)]
    assert sum(verdict.startswith("“B” is meaningfully higher") for verdict in verdicts) >= 75


def test_a_far_row_is_named_and_overturns_only_what_rests_on_it():
    table = {"a": [*np.linspace(5, 6, 30), 25], "b": np.zeros(31)}
    assert analysis.paired(table, "a", "b", rope=1).decided
    report = analysis.paired(table | {"a": [*np.linspace(5, 6, 30), 250]}, "a", "b", rope=5.8)
    assert (report.decided, report.far_rows) == (False, (31,))
    assert "large enough to matter hangs on row 31" in report.verdict


@pytest.mark.parametrize("n", [4, 5, 8])
def test_one_wild_pair_among_few(n):
    gaps = np.append(np.random.default_rng(n).normal(size=n - 1), 999)
    assert analysis.paired({"a": gaps, "b": np.zeros(n)}, "a", "b", rope=1).far_rows == (n,)
