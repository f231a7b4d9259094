"""Computing the evidence."""

import math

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
from occam.explorers import steps
from occam.figures.words import brief


@varying(prior=steps(0.02, 0.4, 0.02), posterior=steps(0.5, 4, 0.1))
def _heights(prior: float = 0.1, posterior: float = 2) -> Number:
    factor = prior / posterior
    return Number(
        id="11-heights",
        level=1,
        title="Two heights",
        prompt=(
            f"A coefficient's prior density at zero is {prior:g}, and its posterior density there "
            f"is {posterior:g}. What is the Bayes factor for the model with the coefficient, over "
            "the model without?"
        ),
        answer=factor,
        mistakes={
            1 / factor: (
                "That is the factor for the smaller model. The data raised the density at zero, "
                "so they count against the coefficient."
            ),
            posterior: "You have forgotten the prior density.",
            math.log(factor): "That is the log of the factor.",
            math.log10(factor): "That is its log to base 10. Give the factor itself.",
        },
        hint="Did the data make zero more plausible, or less?",
        solution=(
            "By Savage–Dickey, B = prior over posterior density at zero = "
            f"{prior:g}/{posterior:g} = {brief(factor)}."
        ),
    )


EXERCISES = [
    _heights,
    Predict(
        id="11-wide",
        level=2,
        title="A blind spot",
        explorer="estimators",
        settings={"prior_sd": 30},
        prompt=(
            "In the explorer, at degree 2 and τ = 3, the harmonic mean is about 5 too high. "
            "Make the prior ten times wider. What is its error now?"
        ),
        questions={
            "Your prediction": {
                "About the same": "The estimate stays the same. But the exact evidence falls.",
                "About 7 larger": RIGHT,
                "Ten times as large": (
                    "The evidence changes by a factor, so its log changes by a sum."
                ),
            }
        },
        hint="Three coefficients each pay log 10, and the posterior hardly moves.",
        solution=(
            "About 7 larger. The true log evidence falls by 3 log 10 = 6.9, and the harmonic "
            "mean does not notice."
        ),
    ),
    Choose(
        id="11-steady",
        level=2,
        title="It repeats, so is it right?",
        prompt="Five runs of an estimator agree to within 0.3 in the log evidence.",
        questions={
            "Can you trust it?": {
                "Yes": (
                    "The harmonic mean's runs agreed well in this chapter, and all were wrong by "
                    "17."
                ),
                "Not from that alone": RIGHT,
            },
            "Why?": {
                "Five runs are too few to measure a spread": (
                    "More runs would measure the spread better, but could not reveal an error "
                    "that they all share."
                ),
                "Every run may be missing the same region": RIGHT,
            },
        },
        hint="Repeating a run measures noise. What does it not measure?",
        solution=(
            "Agreement rules out noise, not bias. Check with a method that fails differently, or "
            "on a case with a known answer."
        ),
    ),
    Code(
        id="11-importance",
        level=2,
        title="Importance sampling",
        prompt=(
            "For draws from a proposal g, you have arrays of the log likelihood, the log prior "
            "and log g. Return the log of the average of likelihood × prior / g. It must work "
            "for log likelihoods near −1000."
        ),
        signature="importance_log_evidence(log_likelihood, log_prior, log_g)",
        body="""
            log_ratio = log_likelihood + log_prior - log_g
            return np.logaddexp.reduce(log_ratio) - np.log(len(log_ratio))
        """,
        cases=[(([-1000.0, -1001.0], [-2.0, -1.0], [-3.0, -3 - math.log(3)]), -999 + math.log(2))],
        inputs=lambda random: (
            random.normal(random.choice([-1000, -5]), 1, (n := random.integers(2, 6))),
            *random.normal(-2, 1, (2, n)),
        ),
        mistakes=[
            Slip(" + log_prior", "", "You have forgotten the prior."),
            Slip(
                " - np.log(len(log_ratio))",
                "",
                "That is the log of the sum. Divide by the number of draws.",
            ),
            Slip(
                "np.logaddexp.reduce(log_ratio)",
                "np.log(np.exp(log_ratio).sum())",
                "The exponentials underflow. Use `np.logaddexp.reduce`, or subtract the maximum "
                "first.",
            ),
            Slip(
                "np.logaddexp.reduce(log_ratio) - np.log(len(log_ratio))",
                "log_ratio.mean()",
                "You averaged the logs, which is always too low.",
            ),
        ],
        hint="`np.logaddexp.reduce` gives the log of a sum of exponentials safely.",
        solution=(
            "If g were exactly the posterior, every ratio would equal the evidence. Bridge "
            "sampling protects you when it is not."
        ),
    ),
    Model(
        id="11-coin",
        level=3,
        title="The euro coin, by bridge sampling",
        prompt=(
            "Return a model of an array of single tosses, whose chance of heads `theta` has a "
            "Beta(alpha, alpha) prior. Then sample it for 140 heads in 250, and compare "
            "`mcmc.bridge_log_evidence` with `occam.coin_test`."
        ),
        signature="coin_model(tosses, alpha)",
        body="""
            with pm.Model() as model:
                theta = pm.Beta("theta", alpha, alpha)
                pm.Bernoulli("y", theta, observed=tosses)
            return model
        """,
        point={"theta": 0.25},
        cases=[(([1, 0, 0], 2.0), math.log(1.125 * 0.25 * 0.75**2))],
        inputs=lambda random: (random.integers(2, size=6), random.uniform(1.5, 9)),
        mistakes=[
            Slip(
                'Bernoulli("y", theta, observed=tosses)',
                'Binomial("y", len(tosses), theta, observed=tosses.sum())',
                "That is the probability of the count, not of the sequence. Constants that a "
                "posterior ignores do change the evidence.",
            ),
            Slip("alpha, alpha)", "1, 1)", "You have forgotten the prior's α."),
        ],
        hint="One toss is a `pm.Bernoulli`.",
        solution="With α = 1 the estimate should be within about 0.01 of the exact −174.03.",
    ),
    Derivation(
        id="11-derive",
        level=3,
        title="Savage–Dickey for a mean",
        prompt=(
            "You see one y ~ Normal(μ, 1). The null says μ = 0, and the alternative μ ~ "
            "Normal(0, 1). The posterior under the alternative is normal, with mean y/2 and "
            "variance ½. Find the Bayes factor from the two evidences, and again by "
            "Savage–Dickey."
        ),
        checklist=[
            "I used the prior predictive distribution for each evidence.",
            "I put the prior's density on top.",
            "My two answers agree.",
        ],
        hint="Under the alternative, y is normal with variance 2 before it is seen.",
        solution=(
            "The evidences are normal densities at y, with variances 2 and 1. Their ratio is "
            "exp(−y²/4)/√2 over exp(−y²/2), which is exp(y²/4)/√2.\n"
            "The prior's density at zero is 1/√(2π). The posterior's is exp(−y²/4)/√π.\n"
            "Prior over posterior is again exp(y²/4)/√2.\n"
            "For a large y the posterior's height at zero is tiny, which is just when draws "
            "cannot measure it."
        ),
    ),
    Analysis(
        id="11-sleep",
        level=3,
        title="The t-test by bridge sampling",
        prompt=(
            'For the ten differences in `occam.data.load("sleep")`, compare a mean of zero '
            "with a mean of δ = effect × σ, where the effect has a Cauchy(0, 0.707) prior. "
            'Give σ the prior `pm.LogNormal("sigma", 0, 5)` in both, under which its log is a '
            "very wide normal, and so nearly flat. Estimate the Bayes factor by bridge "
            "sampling, and check it."
        ),
        checklist=[
            "I checked the sampler before estimating anything.",
            "Every prior was proper.",
            "I gave the Bayes factor with its error.",
            "I checked it by a second run, or by another method.",
        ],
        hint=(
            "The errors of the two log evidences add in squares. Chapter 8 has the exact "
            "answer for a prior of 1/σ."
        ),
        solution=(
            "With a wide log-normal prior on σ, which is nearly 1/σ where it matters, the "
            "estimate agrees with the exact 17.3 of chapter 8 to within a few per cent.\n"
            "Each evidence alone depends strongly on how wide that prior is. Their ratio "
            "hardly does, because both models have σ and pay alike for it. The prior on the "
            "effect has no such partner, and so it matters."
        ),
        body="""
            import numpy as np
            import occam

            import pymc as pm

            sleep = occam.data.load("sleep")
            gain = sleep["drug_2"] - sleep["drug_1"]
            found = []
            for has_effect in False, True:
                with pm.Model() as model:
                    sigma = pm.LogNormal("sigma", 0, 5)
                    effect = pm.Cauchy("effect", 0, 0.707) if has_effect else 0
                    pm.Normal("gain", effect * sigma, sigma, observed=gain)
                    idata = pm.sample(chains=4, target_accept=0.9, random_seed=1, quiet=True)
                found.append(occam.mcmc.bridge_log_evidence(model, idata, random_seed=1))
            log_factor = found[1].log_evidence - found[0].log_evidence
            error = np.hypot(found[0].error, found[1].error)
            t = gain.mean() / gain.std(ddof=1) * np.sqrt(10)
            exact = occam.t_test_log_bayes_factor(t, 10)
            print(f"log B {log_factor:.2f} ± {error:.2f}, exact B {np.exp(exact):.1f}")
            assert abs(log_factor - exact) < 0.05
        """,
    ),
]
