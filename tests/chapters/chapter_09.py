import numpy as np
from numpy.testing import assert_allclose
from scipy import stats

import occam
from tests.chapters.prose import result, shown


def check(nb, says):
    high, more = (result("outlier", height=15), result("outlier", height=15, draws=4000))
    says.truly("Raise the point to 15", high["in sample"] > high["PSIS"] > high["exact"] + 4)
    says.truly(
        "Take 4,000 draws", more["PSIS"] - more["exact"] > 0.7 * (high["PSIS"] - high["exact"])
    )
    near, far = (result("outlier", height=0, position=at)["k"] for at in (5, 20))
    says.truly("2,000 draws. Put the point on the line", near < 0.7 < far)
    assert nb.loo.pareto_k[-1] > 0.7
    normal, robust = nb.plant_loos.values()
    stored = float(says.printed.partition("normal     elpd")[2].split()[3])
    says.truly("day 21 stands out, with $\\hat k$ above 0.7 in the run shown", stored > 0.7)
    *others, last = normal.pareto_k.to_numpy()
    says.truly("with day 21 still well ahead of the rest", last > max(others) + 0.1, last > 0.6)
    says.truly(
        "is safe. It predicts at least as well",
        robust.pareto_k.max() < 0.7,
        robust.elpd > normal.elpd,
    )
    assert abs(nb.same_units["log y"].elpd - nb.scales["log y"].elpd_loo + nb.log_y.sum()) < 2
    rest = np.arange(1, 50)
    refit = nb.gain_on(
        nb.candidates[:1, nb.chosen],
        nb.outcome[:1],
        nb.candidates[rest][:, nb.chosen],
        nb.outcome[rest],
    )
    assert_allclose(nb.lead[0], refit)
    says.given("above 0.7 | An influential")
    line_ahead = [
        occam.fit_polynomial(nb.year[:n], nb.births[:n], 1)
        .predict(nb.year[n + 9])
        .log_density(nb.births[n + 9])[0]
        for n in range(30, 63)
    ]
    says.truly(
        "Every degree does badly on that test",
        nb.forecasts.iloc[1].max() < -4,
        np.argmin(line_ahead) < 16,
    )

    says.given("greater than 0.70")
    says.truly(
        "It is lower than the lone point's was",
        result("outlier", data=[*shown("outlier"), (14.8, 14.4)])["k"]
        < result("outlier")["k"] - 0.3,
    )
    says.truly("Plain PSIS is too high", nb.repairs["PSIS"] > nb.repairs["exact"] + 1)
    says.truly(
        "both repairs remove most of the error",
        (nb.repairs - nb.repairs["exact"]).abs().iloc[1:3].max()
        < (nb.repairs["PSIS"] - nb.repairs["exact"]) / 2,
    )
    says("five standard deviations costs {12.5}", stats.norm.logpdf(0) - stats.norm.logpdf(5))
    says("+ 5^2/3)$, which is only {4.5}", stats.t.logpdf(0, 3) - stats.t.logpdf(5, 3))
    says.truly(
        "the log model wins by a huge margin",
        nb.scales["log y"].elpd_loo - nb.scales["y"].elpd_loo > 100,
    )
    says("the same, and has a density of {0.005}", 1 / 200)
    says("You outscore them by {4.6}", np.log(100))
    says("was getting that same free {4.6}", np.log(100))
    says.truly("The verdict reverses", nb.corrected.index[0] == "y")
    says("The cubic seems to lead by {12}", -nb.unfair["elpd_diff"]["quadratic"])
    says.truly("On the same exam they tie", nb.fair["elpd_diff"].abs().max() < 2)
    says.truly(
        "The paired error matches the real spread",
        np.allclose(nb.spreads.iloc[3], nb.spreads.iloc[1], rtol=0.15),
    )
    says.truly(
        "the unpaired one is at least twice too large",
        all(nb.spreads.iloc[2] > 2 * nb.spreads.iloc[1]),
    )
    says.truly(
        "Four times the data doubles the error but quadruples the lead",
        abs(nb.spreads.iloc[0, 2] / nb.spreads.iloc[0, 1] - 4) < 0.3,
        abs(nb.spreads.iloc[1, 2] / nb.spreads.iloc[1, 1] - 2) < 0.3,
    )
    says.truly(
        "LOO strongly prefers degree 7",
        list(nb.groups.idxmax(axis=1)) == ["degree 7", "degree 1", "degree 1"],
    )
    says.given("31, and so on")
    says.truly(
        "LOO picks degree 8, the best at filling gaps and the worst on the years kept aside",
        list(nb.forecasts.idxmax(axis=1)) == [8, 1, 1],
        nb.forecasts.iloc[2].idxmin() == 8,
    )
    says.truly(
        "The lead is well above 4, and more than twice its standard error",
        nb.lead.sum() > 8,
        nb.lead.sum() > 2 * np.sqrt(50) * nb.lead.std(),
    )
    says.truly("On new data the winner loses heavily", nb.selection.iloc[2] < -5)
    says.truly("nested cross-validation says so", nb.selection.iloc[1] < -4)
