import numpy as np
from numpy.testing import assert_allclose

from tests.chapters.prose import result, shown


def check(nb, says):
    exact = {"linear": -227.0820, "quadratic": -136.5232, "cubic": -137.4617}
    errors = np.array([nb.loos[name].elpd - value for name, value in exact.items()])
    assert_allclose(errors, 0, atol=0.5)
    says.truly("within 0.3 of the exact values", np.abs(errors).max() < 0.3)
    for idata in nb.idatas.values():
        health = nb.health(idata)
        says.truly("free of divergences", health["divergences"] == 0)
        says.truly("at most 1.01", health["largest R-hat"] <= 1.01)
        says.truly("at least 400", health["smallest ESS"] > 400)
    raw, rotated = nb.health(nb.first_try), nb.health(nb.idatas["cubic"])
    says.truly("dozens of steps", raw["steps per draw"] >= 24)
    says.truly("most of its 8,000 draws are wasted", raw["smallest ESS"] < 4000)
    says.truly(
        "several times the effective sample size, for a fraction of the steps",
        rotated["smallest ESS"] > 3 * raw["smallest ESS"],
        rotated["steps per draw"] < raw["steps per draw"] / 3,
    )
    misses = (nb.summary["mean"] - nb.summary["exact mean"]) / nb.summary["mcse_mean"]
    says.truly("within a few Monte Carlo standard errors", misses.abs().max() < 5)
    says.truly("here four", abs(nb.loos["quadratic"].p - 4) < 0.5)
    says.truly("Up to 0.7 it can", all(loo.pareto_k.max() < 0.7 for loo in nb.loos.values()))
    scores = [result("leave_one_out", degree=degree).elpd_loo_pointwise for degree in (2, 4, 6)]
    says.truly("its score drops", scores[2][-1] < scores[1][-1] - 1)
    says.truly(
        "the higher degrees fall behind", scores[0].sum() > scores[1].sum() > scores[2].sum()
    )
    says("about {90} behind", -nb.comparison.loc["linear", "elpd_diff"], within=1.5)
    says("the cubic falls about {1} behind", nb.lead.sum())
    says.truly("more than twice its standard error", nb.lead.sum() > 2 * 50**0.5 * nb.lead.std())
    says.truly("nearly all the weight", nb.comparison.loc["quadratic", "weight"] > 0.9)
    says("just {2%} higher", np.expm1(nb.lead.mean()))
    says(
        "by {686} to 1", np.exp(nb.exact["quadratic"].log_evidence - nb.exact["cubic"].log_evidence)
    )
    says("from about {1} to {6}", nb.yerr.min(), nb.yerr.max())
    says("is {−124.22}, a gain of {12}", nb.with_errors.elpd_loo, nb.gain.sum())
    says.truly("a `p_worse` near 1", nb.comparison.loc["cubic", "p_worse"] > 0.95)
    says.given("fewer than 100 points")

    says.truly(
        "the cubic is even a little behind",
        nb.exact["cubic"].predict(nb.x).log_density(nb.y).sum()
        < nb.exact["quadratic"].predict(nb.x).log_density(nb.y).sum(),
    )
    says.truly("almost exactly zero", abs(np.divide(*nb.exact["cubic"].coefficients())[3]) < 0.3)
    says.truly(
        "A quarter of that comes from the first point",
        abs(nb.lead[0] / nb.lead.sum() - 0.25) < 0.04,
    )

    says("| 1 | 4 | −3 | −2 | | 2 | {3.5}", (1 + 6) / 2)
    says("1 | 4 | −3 | −2 | | 2 | 3.5 | {−1.5}", 2 - 3.5)
    says("| 2 | 3.5 | −1.5 | −1 | | 6 | {1.5}", (1 + 2) / 2)
    says("3.5 | −1.5 | −1 | | 6 | 1.5 | {4.5}", 6 - 1.5)
    says.given("5/14")
    says(
        "is the sum of the three logs, {−2.42}",
        2 * np.log(0.5) + np.log(np.array([1, 4, 9]) @ [0.75, 0.5, 0.25] / 14),
    )
    says("by the final chance of heads, {0.575}", np.array([3, 8, 9]) @ [0.25, 0.5, 0.75] / 20)
    says("heads, 0.575, and the sum is {−1.96}", 2 * np.log(0.575) + np.log(0.425))
    says.given("on just 13 of our points")
    says.truly(
        "the point's score plunges",
        result(
            "leave_one_out",
            data=[
                *np.delete(shown("leave_one_out"), 6, axis=0),
                np.add(shown("leave_one_out")[6], [0, 60]),
            ],
        ).elpd_loo_pointwise[-1]
        < -9,
    )
    says("points, it is a density only {8%}", np.expm1(4 / 50))
    says("that a good score? An elpd of {−136.5}", nb.exact["quadratic"].elpd_loo)
    says("gives a typical point {22}", nb.sizes["quadratic"].iloc[1])
    says(
        "does, and its misses are {22}",
        nb.sizes["constant"].iloc[2] / nb.sizes["quadratic"].iloc[2],
    )
    says.given("2% smaller")
    says.given("51% and 99%")
