"""`mcmc.compare` on draws that are given, against the sampling that made them"""

import numpy as np
import pymc as pm

import occam
from benchmarks.timing import seconds

LIKELIHOODS = {
    "normal": lambda line, y: pm.Normal("y", line, pm.HalfNormal("sigma", 5), observed=y),
    "Poisson": lambda line, y: pm.Poisson("y", pm.math.exp(line), observed=y),
    "logistic": lambda line, y: pm.Bernoulli("y", logit_p=line, observed=y > 2),
}


def timed(likelihood, size):
    random = np.random.default_rng(size)
    x = random.normal(size=(size, 3))
    with pm.Model() as model:
        line = pm.Normal("a") + x @ pm.Normal("b", shape=3)
        likelihood(line, random.poisson(np.exp(1 + 0.3 * x[:, 0])))

    def sample():
        return pm.sample(model=model, chains=4, random_seed=1, quiet=True)

    given = {"model": (model, sample())}
    return seconds(sample), seconds(lambda: occam.mcmc.compare(given))


def rows():
    occam.mcmc.hush()
    for name, likelihood in LIKELIHOODS.items():
        for size in 100, 10_000:
            sampling, comparing = timed(likelihood, size)
            yield {
                "model": name,
                "rows": f"{size:,}",
                "sampling": f"{sampling:.2f} s",
                "`compare`": f"{comparing:.2f} s",
                "ratio": f"{comparing / sampling:.2f}×",
            }
