"""Every public function, on a small and a large input"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pymc as pm

import occam
from benchmarks import subsets
from benchmarks.timing import seconds
from occam import analysis, mcmc


def data(n):
    rng = np.random.default_rng(n)
    x = rng.uniform(1900, 2020, n)
    return {"x": x, "y": rng.normal(np.sin(x / 25), 0.2)}


def fitted(n):
    return occam.fit_polynomial(*data(n).values(), 5)


def saved(n, suffix, folder):
    path, rows = folder / f"{n}.{suffix}", np.transpose(list(data(n).values()))
    if suffix == "csv":
        np.savetxt(path, rows, delimiter=",", header="x,y", comments="")
    else:
        book = openpyxl.Workbook()
        for row in [["x", "y"], *rows.tolist()]:
            book.active.append(row)
        book.save(path)
    return path


def sampled(parameters):
    with pm.Model() as model:
        pm.Normal("y", pm.Normal("mu", shape=parameters), observed=np.zeros(parameters))
        return model, pm.sample(chains=4, random_seed=0, quiet=True)


def cases(folder):
    """A name, what the size counts, two sizes, the untimed preparation, and the call."""
    rows, counts = ("rows", 50, 100_000), ("trials", 100, 10**9)
    groups = lambda n: {"g": np.arange(n) % 2, "s": data(n)["y"] > 0}  # noqa: E731
    return [
        ("coin_test", *counts, int, lambda n: occam.coin_test(n // 3, n)),
        ("rates_test", *counts, int, lambda n: occam.rates_test(n // 3, n, n // 4, n, rope=0.05)),
        (
            "t_test_log_bayes_factor",
            *counts,
            int,
            lambda n: occam.t_test_log_bayes_factor(3, n, alternative="less"),
        ),
        ("paired_test", *rows, data, lambda d: occam.paired_test(*d.values(), rope=1)),
        (
            "fit_polynomial, degree 5, with LOO",
            *rows,
            data,
            lambda d: occam.fit_polynomial(*d.values(), 5).elpd_loo,
        ),
        (
            "compare_polynomials, 0 to 9, with LOO",
            *rows,
            data,
            lambda d: occam.compare_polynomials(*d.values(), range(10)).table(),
        ),
        ("model_probabilities", "models", 3, 100_000, np.arange, occam.model_probabilities),
        (
            "predict",
            "points",
            50,
            100_000,
            lambda n: (fitted(50), data(n)["x"]),
            lambda a: a[0].predict(a[1]).sd,
        ),
        (
            "Prediction.band",
            "points",
            50,
            5000,
            lambda n: fitted(50).predict(data(n)["x"]),
            lambda p: p.band(),
        ),
        ("draw, 4,000", "rows", 50, 5000, fitted, lambda fit: fit.draw(4000)),
        ("psis", "draws", 1000, 10**6, lambda n: data(n)["y"], occam.psis),
        (
            "read_table, CSV",
            *rows,
            lambda n: saved(n, "csv", folder),
            lambda path: dict(occam.read_table(path)),
        ),
        (
            "read_table, xlsx",
            *rows,
            lambda n: saved(n, "xlsx", folder),
            lambda path: dict(occam.read_table(path)),
        ),
        (
            "analysis.polynomials, 0 to 9",
            *rows,
            data,
            lambda d: analysis.polynomials(d, "x", "y", highest_degree=9),
        ),
        (
            "the same, for its growth",
            "rows",
            5000,
            50_000,
            data,
            lambda d: analysis.polynomials(d, "x", "y", highest_degree=9),
        ),
        (
            "compare_curves",
            "rows",
            1000,
            100_000,
            data,
            lambda d: occam.compare_curves(*d.values()),
        ),
        ("analysis.curves", "rows", 1000, 100_000, data, lambda d: analysis.curves(d, "x", "y")),
        ("analysis.paired", *rows, data, lambda d: analysis.paired(d, "x", "y", rope=1)),
        (
            "anova_log_bayes_factor",
            *rows,
            data,
            lambda d: occam.anova_log_bayes_factor(d["y"], d["x"] // 25),
        ),
        ("independent_test", *rows, data, lambda d: occam.independent_test(*d.values(), rope=1)),
        (
            "analysis.predictors, of 10",
            *rows,
            lambda n: subsets.data(10, n),
            lambda a: analysis.predictors(a[0] | {"y": a[1]}, "y", list(a[0])),
        ),
        (
            "analysis.groups, of 5",
            *rows,
            lambda n: data(n) | {"g": np.arange(n) % 5},
            lambda d: analysis.groups(d, "g", "y", rope=0.1),
        ),
        ("analysis.rates", *rows, groups, lambda d: analysis.rates(d, "g", "s", rope=0.1)),
        ("data.load", "rows", 10, 919, {10: "sleep", 919: "radon"}.get, occam.data.load),
        ("data.parabola", *rows, int, occam.data.parabola),
        (
            "explore, and its result",
            "points",
            6,
            200,
            int,
            lambda n: occam.explore("verdicts", points=n).result,
        ),
        (
            "exercise",
            "characters",
            4,
            10_000,
            lambda n: "1" * n,
            lambda text: occam.exercise("1-run", text),
        ),
        ("mcmc.as_datatree", "rows", 50, 5000, fitted, mcmc.as_datatree),
        (
            "mcmc.bridge_log_evidence",
            "parameters",
            2,
            100,
            sampled,
            lambda a: mcmc.bridge_log_evidence(*a),
        ),
    ]


def rows():
    mcmc.hush()
    with tempfile.TemporaryDirectory() as folder:
        for name, unit, *sizes, prepare, call in cases(Path(folder)):
            small, large = (seconds(partial(call, prepare(n)), 3) for n in sizes)
            yield {
                "function": name,
                "sizes": f"{sizes[0]:,} and {sizes[1]:,} {unit}",
                "small": f"{1000 * small:,.2f} ms",
                "large": f"{1000 * large:,.1f} ms",
                "ratio": f"{large / small:,.1f}×",
            }
