"""Does the model fit? Counts and yes-or-no data."""

import math

import numpy as np

from occam.exact.distributions import normal_log_density
from occam.exercises import (
    RIGHT,
    Analysis,
    Choose,
    Code,
    Derivation,
    Model,
    Number,
    Predict,
    Slip,
    varying,
)
from occam.figures.words import brief


@varying(mean=range(3, 16), variance=range(18, 61, 2))
def _spread(mean: int = 8, variance: int = 24) -> Number:
    extra = variance - mean
    alpha = mean**2 / extra
    return Number(
        id="15-spread",
        level=1,
        title="How overdispersed?",
        prompt=(
            f"Some counts have a mean of {mean} and a variance of {variance}. What α gives a "
            "negative binomial with that mean and variance?"
        ),
        answer=alpha,
        mistakes={
            variance / mean: (
                "That is the variance over the mean. Set μ + μ²/α equal to the variance."
            ),
            mean**2 / variance: (
                "The Poisson's own variance, μ, is part of the whole. Subtract it first."
            ),
            1 / alpha: "That is 1/α. A larger α means less spread.",
            mean / extra: "The extra variance is μ²/α, with μ squared.",
        },
        hint="The variance is μ + μ²/α.",
        solution=(
            f"The extra variance is {variance} − {mean} = {extra}. It equals {mean**2}/α, so α = "
            f"{brief(alpha)}."
        ),
    )


EXERCISES = [
    _spread,
    Predict(
        id="15-needless",
        level=1,
        title="A little too spread out",
        explorer="overdispersion",
        settings={"ratio": 1.5, "plots": 150},
        prompt=(
            "With 15 plots, a variance of 1.5 times the mean usually slips past the check. What "
            "happens with 150 plots?"
        ),
        questions={
            "Your prediction": {
                "The Poisson still passes": "More plots measure the variance more precisely.",
                "The Poisson fails, and the evidence turns against it": RIGHT,
                "Both models fail": "The negative binomial is the true model here.",
            }
        },
        hint="What happens to the spread of the replicated statistic as the plots increase?",
        solution=(
            "The replicates huddle closer to 1, and the real ratio is left outside. The fault "
            "is no larger than before. There are now enough data to see it."
        ),
    ),
    Choose(
        id="15-statistic",
        level=2,
        title="A check with teeth",
        prompt=(
            "You fit a negative binomial to the number of fish that each visitor to a park "
            "caught. You suspect that many visitors never fished at all."
        ),
        questions={
            "Which statistic tests that suspicion most directly?": {
                "The mean": "μ was fitted to match it.",
                "The variance": "It may fail too, but would not point to the cause.",
                "The share of zeros": RIGHT,
            },
            "The model beats a Poisson by 10²⁰ to 1. Can you skip the check?": {
                "Yes, such odds show that it fits": "They show only that the Poisson is worse.",
                "No, both models may be bad": RIGHT,
            },
        },
        hint="What would those visitors add to the data?",
        solution=(
            "Visitors who never fish add zeros, so count the zeros. The model can imitate some "
            "of them by lowering α, so a pass proves little. A "
            "Bayes factor compares two models with each other, and neither with the world."
        ),
    ),
    Code(
        id="15-pit",
        level=2,
        title="A PIT with ties",
        prompt=(
            "`chances[k]` is the predicted probability of the count k. Return the randomised PIT "
            "of the count `observed`, given a uniform random number `u`."
        ),
        signature="randomised_pit(chances, observed, u)",
        body="return np.sum(chances[:observed]) + u * chances[observed]",
        cases=[(([0.1, 0.2, 0.4, 0.3], 2, 0.25), 0.4), (([0.5, 0.5], 0, 0.5), 0.25)],
        inputs=lambda random: (
            random.dirichlet(np.ones(6)),
            int(random.integers(6)),
            random.uniform(),
        ),
        mistakes=[
            Slip("[:observed]", "[: observed + 1]", "The sum is over counts strictly below."),
            Slip("u * ", "", "Take only the share `u` of the observed count's own probability."),
        ],
        hint="Add up the counts below it, and then a share of its own.",
        solution="The result is uniform between P(count < observed) and P(count ≤ observed).",
    ),
    Model(
        id="15-model",
        level=2,
        title="Counts along a line",
        prompt=(
            "Return a Poisson regression, in which the log of the rate is `a + b * x`. Give `a` "
            "a Normal(2, 1) prior and `b` a Normal(0, 1) prior."
        ),
        signature="poisson_line(x, y)",
        body="""
            with pm.Model() as model:
                a, b = pm.Normal("a", 2, 1), pm.Normal("b", 0, 1)
                pm.Poisson("y", pm.math.exp(a + b * x), observed=y)
            return model
        """,
        point={"a": 1.0, "b": 0.5},
        cases=[
            (
                ([2.0], [3]),
                normal_log_density(np.array([-1, 0.5]), 1).sum() + 6 - math.exp(2) - math.log(6),
            )
        ],
        inputs=lambda random: (random.normal(size=4), random.poisson(5, 4)),
        mistakes=[
            Slip("pm.math.exp(a + b * x)", "a + b * x", "The line is the log of the rate."),
            Slip('"a", 2, 1', '"a", 0, 1', "The prior of `a` is centred on 2."),
        ],
        hint="`pm.Poisson` takes the rate itself, so use `pm.math.exp`.",
        solution="The exponential keeps the rate positive, whatever `a`, `b` and `x` are.",
    ),
    Derivation(
        id="15-derive",
        level=3,
        title="Where the extra variance comes from",
        prompt=(
            "A plot's rate λ has mean μ and variance v, and its count is Poisson with that rate. "
            "Show that the count has mean μ and variance μ + v. Can any such mixture have a "
            "variance below its mean?"
        ),
        checklist=[
            "I found the mean of y² for a fixed λ.",
            "I averaged over λ before subtracting the squared mean.",
            "I said what underdispersed counts would rule out.",
        ],
        hint="For a fixed λ, the mean of y² is its variance plus its squared mean.",
        solution=(
            "For a fixed λ, y has mean λ, and y² has mean λ + λ².\n"
            "Average over λ. Then y has mean μ, and y² has mean μ + v + μ².\n"
            "Subtract μ², and the variance is μ + v. With v = μ²/α that is the negative "
            "binomial's.\n"
            "Since v cannot be negative, no mixture of Poissons is less spread out than a "
            "Poisson. Counts that are need another kind of model, such as a binomial."
        ),
    ),
    Analysis(
        id="15-wells",
        level=3,
        title="A long walk to a safe well",
        prompt=(
            '`occam.data.load("wells")` also has the distance to the nearest safe well. Does it '
            "help to predict who switched, once you know the log of the arsenic? Does your "
            "answer depend on the prior for its slope?"
        ),
        checklist=[
            "I standardised the distance, or chose its prior in its own units.",
            "I read the sampler's health and the cautions before the verdict.",
            "I tried priors both narrower and wider than my first.",
            "I checked the calibration of the winner.",
        ],
        hint="Write a function from the width of that prior to a model, and use it in both calls.",
        solution=(
            "It helps. The elpd rises by about 44, with a standard error near 10, and the log "
            "Bayes factor is about 42.\n"
            "At a width of 0.1 it is about 38, and at 10 about 40, so the conclusion does not "
            "depend on that prior."
        ),
        body="""
            import numpy as np
            import pymc as pm
            from scipy.stats import zscore

            import occam

            switched, arsenic, distance = occam.data.load("wells").values()


            def model(width=None):
                with pm.Model() as result:
                    a, b = pm.Normal("a", 0, 1.5), pm.Normal("b", 0, 1.5)
                    log_odds = a + b * zscore(np.log(arsenic))
                    if width:
                        log_odds += pm.Normal("c", 0, width) * zscore(distance)
                    pm.Bernoulli("y", logit_p=log_odds, observed=switched == "yes")
                return result


            quiet = {"random_seed": 1, "progressbar": False}
            print(occam.mcmc.compare({"without": model(), "with": model(1.5)}, **quiet))
            print(occam.mcmc.prior_sensitivity(model, [0.1, 10], against=model(), **quiet))
        """,
    ),
]
