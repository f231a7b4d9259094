import numpy as np
from numpy.testing import assert_allclose
from scipy import special, stats


def check(nb, says):
    expected = [
        3.18776346,
        3.77895567,
        4.43554356,
        3.92413193,
        4.80000974,
        4.30116324,
        2.93111653,
        3.90852475,
    ]
    assert_allclose(nb.mu_without, expected, atol=5e-09, rtol=0)
    assert_allclose(
        np.column_stack([nb.lower, nb.upper])[:3],
        [(-0.213, 0.821), (0.514, 1.498), (0.501, 1.496)],
        atol=0.15,
    )
    assert_allclose(nb.loo_mean, nb.fit.loo_mean, atol=0.3)
    assert_allclose(nb.kinds.loc["estimate"], nb.kinds.loc["exact"], rtol=0.06)
    arrows = np.add.outer(np.linspace(-15, 5, 200), 1j * np.linspace(-8, 8, 200))
    size = np.abs(arrows)
    log_mass = stats.vonmises.logpdf(nb.direction[1:, None, None], size, np.angle(arrows)).sum(
        axis=0
    )
    arrow = (
        special.softmax(log_mass - size**2 / 50)
        * arrows
        / size
        * special.i1(size)
        / special.i0(size)
    ).sum()
    assert abs(np.angle(arrow / np.exp(1j * nb.first_day["circular_mean"]))) < 0.05
    assert_allclose(
        [nb.first_day["circular_var"], nb.first_day["circular_sd"]],
        [1 - abs(arrow), np.sqrt(-2 * np.log(abs(arrow)))],
        atol=0.04,
    )
    says.truly("differs between columns", nb.kinds.loc["k", "var"] > nb.kinds.loc["k", "median"])
    says.truly(
        "With only 500 draws each", nb.chain_k.max() > 0.63, nb.by_chain.std("chain").min() > 0.1
    )
    says.truly("disagree by more than 1", np.ptp(nb.by_chain.sel(school="Choate").to_numpy()) > 1)
    says.given(
        "(−0.213, 0.821), (0.514, 1.498) and (0.501, 1.496)",
        "within 0.15",
        "179° and −179°",
        "never 25",
        "^{36}",
        "ArviZ 0.x",
    )
    says.truly(
        "from the north-west", -1.2 < nb.first_day["mean"] < -0.4, np.abs(nb.direction).min() > 1.2
    )
    says.truly("by a few degrees", 2 < nb.swings["direction"] < 8, nb.swings["speed"] < 1)
    options = {"group": "posterior", "var_name": "mu"}
    reused = nb.az.loo(nb.schools, pointwise=True)
    again, k = nb.az.loo_expectations(
        nb.schools, log_weights=reused.log_weights, pareto_k=reused.pareto_k, **options
    )
    says.truly("we can pass on its", np.allclose(again, expected), np.abs(k - nb.mu_k).max() < 0.05)
    with nb.warnings.catch_warnings(record=True) as heard:
        nb.warnings.simplefilter("always")
        quantile, _ = nb.az.loo_expectations(nb.schools, kind="quantile", probs=25, **options)
    says.truly(
        "accepted in silence",
        not [each for each in heard if "prob" in str(each.message)],
        quantile.size == 8,
    )
    says("the exact 1/{686}", np.exp(nb.quadratic.log_evidence - nb.cubic.log_evidence))
    says.truly("it is close to the exact", abs(nb.ratios["c₃"] * 686 - 1) < 0.15)
    says("about ${7.5} \\times 10", np.exp(nb.quadratic.log_evidence - nb.line.log_evidence) / 1e36)
    says.truly("of order 1", 0.1 < nb.ratios["c₂"] < 10)
    truth, from_draws, by_formula = nb.cauchy.values()
    says.truly(
        "Heavy tails break it too", from_draws < truth / 5, abs(by_formula / truth - 1) < 0.15
    )

    says("beside the noise of about {3.6}", nb.fit.noise_mean)
    says.truly(
        "all too low, by 0.1 to 0.3",
        np.allclose(
            np.array([3.32, 3.99, 4.68, 4.14, 5.03, 4.64, 3.03, 4.13]) - nb.mu_without.to_numpy(),
            0.22,
            atol=0.125,
        ),
    )
    says.given("50% interval")
    says.truly(
        "Plain PSIS is too high, and both moment matching and the refit remove most of the error",
        (nb.repairs["estimate"] - nb.repairs["exact"]).abs().iloc[1:3].max()
        < (nb.repairs["estimate"] - nb.repairs["exact"])["PSIS"] / 2,
    )
    says.truly("they hit it", abs(nb.repairs.loc["6-fold"].diff().iloc[1]) < 1)
