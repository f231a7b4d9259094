import numpy as np

import occam
from occam.verdict import thresholds
from tests.chapters.prose import result


def check(nb, says):
    says.truly("in every one of 82 years", len(nb.london) == 82, all(nb.london["share"] > 0.5))
    weights = 1 / nb.london["error"]
    chi_squared = np.polyfit(nb.london["year"], nb.london["share"], 1, w=weights, full=True)[1][0]
    says("scatter {1.4} times", np.sqrt(chi_squared / 80))
    says.truly("the report names no winner", not nb.with_errors.decided)
    says("only if it reaches {90%}", thresholds.CONVINCING)
    says.given("Normal(0, 2.5)", "100,000 rows and 20 MB, and degrees up to 15", "With 200 points")
    step = result("verdicts", scenario="a step", points=200)
    says.truly(
        "with 200 points. The cubic gets over 95%",
        step.result.probabilities[3] > 0.95,
        "misfit" in step.cautions,
        not step.decided,
    )
    says.truly(
        "go down to 8 points",
        "undecided" in result("verdicts", scenario="a clear bend", points=8).cautions,
    )
    flagged = [
        "misfit" in result("verdicts", scenario="growing scatter", points=n).cautions
        for n in (20, 200)
    ]
    says.truly("first with 20 points and then with 200", flagged == [False, True])
    counts = nb.london.set_index("year")[["boys", "girls"]]
    says.truly("1704 repeat those for 1674", counts.loc[1704].equals(counts.loc[1674]))

    says.truly(
        "would only halve it",
        0.45
        < np.log(occam.coin_test(round(nb.boys / 1.96), round(nb.children / 1.96)).bayes_factor)
        / nb.log_factors[0]
        < 0.55,
    )
    says.truly("names the line", nb.bench.result.decided, nb.bench.result.result.best.degree == 1)
    says.given("κ from 100")

    says.given("Normal(0, 2.5) prior")
    says("and stretching is ahead by {4.5}", nb.repairs["stretched"] - nb.repairs["dropped"])
    says(
        "standard error of that lead is {2.0}",
        np.sqrt(82)
        * np.std(
            nb.stretched.result.fits[0].elpd_loo_pointwise
            - nb.fitted_noise.result.fits[0].elpd_loo_pointwise
        ),
    )
    says.truly(
        "The complaint about the fit has gone, and the leader has changed",
        "misfit" not in nb.stretched.cautions,
        nb.with_errors.result.best.degree == 1,
        nb.stretched.result.best.degree == 0,
    )
    says("log Bayes factor falls from {491}", nb.log_factors[0])
    says.truly("The interval just excludes zero", -0.1 < nb.high < 0)
    says(
        "have a correlation of {0.22}",
        (
            (nb.london["share"] - nb.line.predict(nb.london["year"], yerr=0).mean)
            / nb.london["error"]
        ).autocorr(),
    )
    says.truly(
        "allowing for that would widen the interval enough to include zero",
        (
            lambda lag: (
                nb.change.mean() + (nb.high - nb.change.mean()) * np.sqrt((1 + lag) / (1 - lag)) > 0
            )
        )(
            (
                (nb.london["share"] - nb.line.predict(nb.london["year"], yerr=0).mean)
                / nb.london["error"]
            ).autocorr()
        ),
    )
    says("constant then has probability {80%}", nb.stretched.result.probabilities[0])
    says("has probability 80% and a line {20%}", nb.stretched.result.probabilities[1])
    says.truly(
        "A prior five times narrower reverses their order",
        "narrower, the line leads" in nb.stretched.cautions["prior"],
    )
    says("the line, the share changed by {−0.5}", nb.change.mean())
    says("over the period (95% interval {−0.99}", nb.low)
    says("period (95% interval −0.99 to {−0.03}", nb.high)
    says.given("20 others")
    says.truly(
        "is clear that the drugs differ", "is higher" in nb.drugs.clear[0], not nb.drugs.decided
    )
    says.truly("LOO's taste for the cubic", "prefers the cubic" in repr(nb.with_errors))
    says.truly(
        "its first caution is about the error bars", "error bars" in nb.with_errors.findings[1]
    )
    says.truly("even the rise could be a drift", not step.clear, "pattern" in step.verdict)
    says.truly(
        "the line survives it", result("verdicts", scenario="growing scatter", points=200).decided
    )

    slips = np.array([1, 2, 3, 4, 5, 99, 99])
    says("two slips, {99} and {99}", *slips[-2:])
    says("the mean to {30} and the standard deviation to {47}", slips.mean(), slips.std(ddof=1))
    distance = np.median(np.abs(slips - np.median(slips)))
    says("the median is {4} and the median distance is {2}", np.median(slips), distance)
    says.truly("over 40 such distances", (99 - 4) / distance > 40)
    says.truly("less than two standard deviations", slips.mean() + 2 * slips.std(ddof=1) > 99)
    says.truly("the most probable one, a quartic", nb.quartic.degree == 4)
    km, ec50 = (nb.kinetics.estimates[each] for each in ("saturation: Km", "sigmoid: EC50"))
    says.truly("No curve wins, and that", not nb.kinetics.decided)
    for each in km, ec50:
        says("half-way point near {0.1} ppm", each.estimate)
    says.truly("over twice as wide", ec50.high - ec50.low > 2 * (km.high - km.low))
