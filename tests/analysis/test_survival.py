"""Under wild values, far rows and wandering, each question is seldom wrong, and seldom silent."""

import numpy as np
import pytest

from occam import analysis

pytestmark = pytest.mark.slow
SEEDS = range(100)


def walk(rng, n):
    return rng.normal(size=n).cumsum()


def spoil(rng, values, share, size=None):
    """Some cells become −999, or else land about so many standard deviations up."""
    rows = rng.choice(len(values), round(share * len(values)), replace=False)
    values[rows] = -999 if size is None else size * rng.uniform(1, 3, len(rows))
    return values


def xy(make, n=60):
    def table(rng):
        x, y = make(rng, rng.uniform(0, 10, n), rng.normal(size=n))
        return {"x": x, "y": y}

    return table


def together(rng, x, e):
    x[:5] = e[:5] = -999
    return x, e


def far(count):
    def make(rng, x, e):
        x[:count], e[:count] = rng.uniform(80, 120, count), rng.uniform(40, 60, count)
        return x, e

    return make


def by_y(rng, x, e):
    order = np.argsort(x + 3 * e)
    return x[order], (x + 3 * e)[order]


# A way to make a table, the true direction, and the curves that would be right.
STRAIGHT = {"line", "power"}
RELATIONS = {
    "wild y, no relation": (xy(lambda r, x, e: (x, spoil(r, e, 0.15))), "", {"constant"}),
    "wild y on a line": (xy(lambda r, x, e: (x, spoil(r, x + e, 0.15, 20))), "rises", STRAIGHT),
    "wild x on a line": (xy(lambda r, x, e: (spoil(r, x + 0, 0.1, 40), x + e)), "rises", STRAIGHT),
    "codes in both": (xy(together), "", {"constant"}),
    "one far row": (xy(far(1), 31), "", {"constant"}),
    "three far rows": (xy(far(3), 31), "", {"constant"}),
    "a far row in eight": (xy(far(1), 8), "", {"constant"}),
    "two walks": (xy(lambda r, x, e: (walk(r, 100), walk(r, 100))), "", set()),
    "two short walks": (xy(lambda r, x, e: (walk(r, 30), walk(r, 30))), "", set()),
    "a walk in time": (xy(lambda r, x, e: (np.arange(100.0), walk(r, 100))), "", set()),
    "real: skewed noise": (xy(lambda r, x, e: (x, x + np.exp(e))), "rises", STRAIGHT),
    "real: skewed x": (
        xy(lambda r, x, e: (v := r.lognormal(size=60), 2 * v + e)),
        "rises",
        STRAIGHT,
    ),
    "real: sorted by y": (xy(by_y), "rises", STRAIGHT),
    "real: wandering": (
        xy(lambda r, x, e: (v := walk(r, 100), v + walk(r, 100))),
        "rises",
        STRAIGHT,
    ),
}


def tally(name, outcomes):
    wrong, right = np.sum(outcomes, axis=0)
    print(f"\n{name}: {wrong} wrong, {right} right")
    assert wrong <= 10
    assert right >= 80 or not name.startswith("real")


@pytest.mark.parametrize("question", [analysis.polynomials, analysis.curves])
@pytest.mark.parametrize("name", RELATIONS)
def test_curves(question, name):
    make, truth, shapes = RELATIONS[name]
    outcomes = []
    for seed in SEEDS:
        report = question(make(np.random.default_rng(seed)), "x", "y")
        clear = " ".join(report.clear)
        ways = {way for way in ("rises", "falls") if way in clear}
        is_wrong_curve = report.decided and not any(f"is the {each}" in clear for each in shapes)
        is_wrong = ways - {truth} or "bend" in clear or is_wrong_curve
        outcomes.append([bool(is_wrong), truth in ways])
    tally(name, outcomes)


@pytest.mark.parametrize("name", RELATIONS)
def test_predictors(name):
    make, truth, _ = RELATIONS[name]
    outcomes = []
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        table = make(rng)
        n = len(table["y"])
        table["z"] = walk(rng, n) if "walk" in name or "wandering" in name else rng.normal(size=n)
        report = analysis.predictors(table, "y", ["x", "z"])
        clear = " ".join(report.clear)
        helps = {each for each in "xz" if f"“{each}” (" in clear}
        is_denied = truth and ("No predictor" in clear or "“x”" in clear.partition("added by")[2])
        is_reversed = "x" in helps and report.result.coefficients["x"] < 0
        outcomes.append(
            [bool(helps - set("x" * bool(truth)) or is_denied or is_reversed), "x" in helps]
        )
    tally(name, outcomes)


def two(make, n=60):
    return lambda rng: dict(zip("ab", make(rng, *rng.normal(size=(2, n))), strict=True))


def drifting(rng, n=100):
    noise = rng.normal(size=n)
    for at in range(1, n):
        noise[at] += 0.7 * noise[at - 1]
    return noise


# A way to make two columns, and whether the first is really higher.
DIFFERENCES = {
    "5% codes": (two(lambda r, a, b: (a, spoil(r, b, 0.05)), 100), False),
    "15% codes": (two(lambda r, a, b: (a, spoil(r, b, 0.15)), 100), False),
    "15% wild": (two(lambda r, a, b: (spoil(r, a, 0.15, 8), b), 200), False),
    "15% wild, against the truth": (two(lambda r, a, b: (a + 1, spoil(r, b, 0.15, 20))), True),
    "one wild in eight": (two(lambda r, a, b: (spoil(r, a, 0.13, 30), b), 8), False),
    "two walks": (two(lambda r, a, b: (walk(r, 100), walk(r, 100))), False),
    "two short walks": (two(lambda r, a, b: (walk(r, 30), walk(r, 30))), False),
    "real: skewed": (two(lambda r, a, b: (2 + np.exp(a), np.exp(b))), True),
    "real: sorted": (two(lambda r, a, b: (np.sort(a) + 1.5, np.sort(b))), True),
    "real: wandering": (two(lambda r, a, b: (3 + drifting(r), drifting(r))), True),
}


@pytest.mark.parametrize(
    "question",
    [
        lambda table: analysis.paired(table, "a", "b", rope=0.25),
        lambda table: analysis.groups(table, ["a", "b"], rope=0.25),
    ],
    ids=["paired", "groups"],
)
@pytest.mark.parametrize("name", DIFFERENCES)
def test_differences(question, name):
    make, is_higher = DIFFERENCES[name]
    outcomes = []
    for seed in SEEDS:
        table = make(np.random.default_rng(seed))
        clear = " ".join(question(table).clear)
        differs = "higher" in clear or "differ" in clear
        is_right = is_higher and differs and table["a"].mean() > table["b"].mean()
        outcomes.append(
            [(differs and not is_right) or (is_higher and "equivalent" in clear), is_right]
        )
    tally(name, outcomes)


def batches(rates, arrange=np.ravel):
    def table(rng):
        chances = np.clip(np.concatenate(rates(rng)), 0.01, 0.99)
        groups = np.repeat(["a", "b"], len(chances) // 2)
        return {
            "g": groups,
            "hits": arrange(rng.binomial(100, chances).reshape(2, -1)),
            "n": np.full(len(chances), 100),
        }

    return table


RATES = {
    "15% wild batches": batches(lambda r: ([0.3] * 17 + [0.99] * 3, [0.3] * 20)),
    "one wild batch": batches(lambda r: ([0.3] * 5 + [0.99], [0.3] * 6)),
    "two walks": batches(lambda r: 0.5 + 0.02 * r.normal(size=(2, 60)).cumsum(axis=1)),
    "real: skewed": batches(lambda r: np.c_[[0.4, 0.2]] + r.exponential(0.05, (2, 15))),
    "real: sorted": batches(
        lambda r: np.c_[[0.5, 0.3]] + r.normal(0, 0.05, (2, 15)), lambda hits: np.sort(hits).ravel()
    ),
    "real: wandering": batches(
        lambda r: [0.6 + 0.02 * drifting(r, 60), 0.3 + 0.02 * drifting(r, 60)]
    ),
}


@pytest.mark.parametrize("name", RATES)
def test_rates(name):
    outcomes = []
    for seed in SEEDS:
        table = RATES[name](np.random.default_rng(seed))
        clear = " ".join(analysis.rates(table, "g", "hits", trials="n", rope=0.02).clear)
        is_right = name.startswith("real") and "“a” is meaningfully higher" in clear
        outcomes.append(["higher" in clear and not name.startswith("real"), is_right])
    tally(name, outcomes)
