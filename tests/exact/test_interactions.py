"""Interactions and terms that always stay, against a list of the models that are allowed."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import occam
from occam.exact.anova import subjects_log_bayes_factor
from tests.exact.test_curves import log_factor

RNG = np.random.default_rng(0)
A, C, B = *RNG.normal(3, 1, (2, 45)), np.tile(["p", "q", "r"], 15)
Y = A * (B == "q") * 0.8 + 0.3 * C + RNG.normal(size=45)
DUMMIES = (B[:, None] == ["q", "r"]) * 1.0
BLOCKS = {"a": A[:, None], "b": DUMMIES, "c": C[:, None], "a:b": A[:, None] * DUMMIES}


def factor(model):
    design = np.column_stack([np.ones(45), *(BLOCKS[name] for name in model)])
    rss = np.linalg.lstsq(design, Y)[1][0] / (45 * Y.var())
    return np.exp(log_factor(rss, 45, design.shape[1] - 1))


@pytest.mark.parametrize("always", [[], ["c"], ["a"]])
@pytest.mark.parametrize("prior", ["uniform", "beta-binomial"])
def test_inclusion(prior, always):
    models = [set(each) for size in range(5) for each in combinations(BLOCKS, size)]
    models = [m for m in models if m >= set(always) and ("a:b" not in m or m >= {"a", "b"})]
    of_size = Counter(map(len, models))
    before = np.array([1 if prior == "uniform" else 1 / of_size[len(m)] for m in models])
    after = before * [factor(model) for model in models]
    found = occam.compare_predictors(
        {"a": A, "b": B, "c": C}, Y, interactions=[("a", "b")], always=always, model_prior=prior
    )
    assert found.model_count == len(found.best(99)) == len(models)
    assert found.probability(["a:b", "a"]) == 0
    for name in BLOCKS:
        has = np.array([name in model for model in models])
        assert found.inclusion[name] == pytest.approx(after[has].sum() / after.sum(), abs=1e-6)
        if name not in always:
            odds = [each[has].sum() / each[~has].sum() for each in (after, before)]
            assert found.log_inclusion_factor[name] == pytest.approx(np.log(np.divide(*odds)), 1e-5)


def test_intervals_are_those_of_least_squares():
    line = stats.linregress(C, Y)
    reach = stats.t.isf(0.025, 43) * line.stderr
    expected = line.slope, line.slope - reach, line.slope + reach
    assert occam.compare_predictors({"c": C}, Y).intervals()["c"] == pytest.approx(
        expected, abs=reach / 1000
    )


def test_two_conditions_of_the_same_subjects_are_a_paired_t_test():
    expected = occam.t_test_log_bayes_factor(stats.ttest_rel(A, C).statistic, 45)
    assert subjects_log_bayes_factor([A, C], 0.5**0.5) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"interactions": ("a", "c")}, "pairs of different names"),
        ({"interactions": [("a", "a")]}, "pairs of different names"),
        ({"interactions": [("a", "z")]}, "pairs of different names"),
        ({"always": ["z"]}, "always must be among"),
        ({"always": ["a", "c"]}, "nothing to compare"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        occam.compare_predictors({"a": A, "c": C}, Y, **arguments)
