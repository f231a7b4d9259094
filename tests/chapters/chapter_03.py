import numpy as np
from numpy.testing import assert_allclose
from scipy import stats

import occam
from tests.chapters.prose import result, shown


def winner(heads):
    probabilities = result("three_coins", heads=heads)
    return max(probabilities, key=probabilities.get)


def best(**settings):
    return result("razor", **settings).best.degree


def lead(nb, rival, prior_sd):
    fits = occam.compare_polynomials(nb.x, nb.y, [2, rival], prior_sd=prior_sd, noise_rate=0.1).fits
    return np.exp(fits[0].log_evidence - fits[1].log_evidence)


def check(nb, says):
    assert_allclose([p.sum() for p in nb.predictions.values()], 1)
    assert_allclose([lead(nb, 3, sd) for sd in (2, 20, 200)], [80, 686, 6796], atol=0.5)
    assert_allclose(nb.coin_fit - nb.coin_penalty, -174.02761405615257)
    assert [winner(h) for h in range(101)] == [list(nb.predictions)[k] for k in nb.winner]
    says.given("3 heads and for 97", "0.12x + 2.75x^2", "50 points", "from 50 heads", "At 50 heads")
    says("holds on until {57}", max(h for h in range(101) if winner(h) == "fair"))
    says("only at {70}", min(h for h in range(50, 101) if winner(h) == "any bias"))
    says("over any bias by {8} to 1", nb.predictions["fair"][50] / nb.predictions["any bias"][50])
    says("fits about {6} times better", nb.gain_in_fit)
    says("all except {8%}", nb.occam_factor)
    step = nb.ledger.loc[2] - nb.ledger.loc[1]
    says("improves the fit by {91} and adds {6}", step["fit"], step["penalty"])
    fits = result("razor").fits
    says("penalty grows from {12} to {24}", fits[3].kl_divergence, fits[9].kl_divergence)
    says.truly("A simpler model than the truth wins", best(points=5, noise=2) < 3)
    says.truly("Go to 200 points and it comes back", best(points=200, noise=2) == 3)
    says.truly("that the constant wins", best(prior_sd=1000) == 0)
    says.truly("Narrow the prior to 0.3", best(prior_sd=0.3) > 3)
    says("the evidence picks degree {6}", nb.chances["0.1"].idxmax())
    says.truly("2.75 is then more than 27 prior", 2.75 / 0.1 > 27)
    says("both near {80}", np.mean([nb.fits[0].coef_mean[0], nb.fits[0].noise_mean]), within=3)
    says.truly("lowers it a little", all(np.diff(nb.ledger["fit"][2:]) < 0))
    says.given("widen the prior to 1,000")

    moved = stats.norm(3, 0.2)
    assert_allclose(
        nb.penalties["Narrowed and moved"],
        moved.expect(lambda t: moved.logpdf(t) - stats.norm.logpdf(t), lb=1, ub=5),
    )
    says.truly(
        "to the right-hand edge the quadratic wins", all(nb.chances.loc[:, "1":].idxmax() == 2)
    )
    assert_allclose(-np.log(nb.occam_factor) - nb.coin_penalty, 0.5, atol=0.01)

    says("gave this coin a penalty of {2.55}", -np.log(nb.occam_factor))
    says("deviations out pays a further {4.5}", 3**2 / 2)
    says.truly(
        "The cubic still wins", result("razor", data=[*shown("razor"), (0, 4)]).best.degree == 3
    )
    says.truly(
        "Now degree 4 wins", result("razor", data=[*shown("razor"), (-2, 4)]).best.degree == 4
    )
    says.truly(
        "Three points along a line leave every degree in the running",
        result("razor", data=[(-1.5, -1.4), (0, 0.1), (1.5, 1.4)]).probabilities.max() < 0.9,
    )
    says.given("20) sounds")
    says.given("200, 20, 2 and 0.2")
    says("have a standard deviation of {20,100}", round(nb.reach["The reference prior"], -2))
    says(
        "one, and the odds run from {3}",
        np.exp(
            np.subtract(
                *[
                    fit.log_evidence
                    for fit in occam.compare_polynomials(
                        nb.x / 10, nb.y, [2, 3], prior_sd=100, noise_rate=0.1
                    ).fits
                ]
            )
        ),
    )
    says(
        "and the odds run from 3 to {14}",
        np.exp(
            np.subtract(
                *[
                    fit.log_evidence
                    for fit in occam.compare_polynomials(
                        nb.x / 10, nb.y, [2, 3], prior_sd=400, noise_rate=0.1
                    ).fits
                ]
            )
        ),
    )
    says(
        "`occam`'s default prior gives {66}",
        np.exp(
            np.subtract(
                *[fit.log_evidence for fit in occam.compare_polynomials(nb.x, nb.y, [2, 3]).fits]
            )
        ),
    )
    says.given("$\\tau = 50$")
    says.truly(
        "even favours the cubic",
        occam.compare_polynomials(nb.x / 10, nb.y, [2, 3], prior_sd=50, noise_rate=0.1).best.degree
        == 3,
    )
