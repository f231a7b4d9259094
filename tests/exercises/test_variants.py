"""Every numeric exercise has fresh numbers, and all its parts follow them."""

import math
import re

import pytest
from scipy import integrate, special, stats

import occam
from occam import exercises
from occam.exercises import Feedback, Number, varying
from occam.exercises.variants import another, digest
from occam.figures.words import spelled
from tests.chapters.prose import NUMBER

NUMBERS = [each for each in map(exercises.find, exercises.ids()) if isinstance(each, Number)]
WORDS = {spelled(n): n for n in range(2, 17)} | {"hundred": 100, "quadratic": 2, "cubic": 3}
WORDS |= {"quartic": 4, "quintic": 5}


def box(*found):
    heads, tails = found[-3:-1] if len(found) > 2 else (2, 0)
    chances = stats.binom.pmf(heads, heads + tails, [0.25, 0.5, 0.75])
    return chances[2] / chances.sum()


def spread(_, first, second, sd):
    mixture = stats.Mixture([stats.Normal(mu=mean, sigma=sd) for mean in (first, second)])
    return mixture.standard_deviation()


def shrink(centre, tau, sigma, n, mean):
    def density(x):
        return stats.norm.pdf(x, centre, tau) * stats.norm.pdf(mean, x, sigma / n**0.5)

    grid = [at / 10 for at in range(1000)]
    return density(grid) @ grid / density(grid).sum()


# From the numbers in a prompt, in order, to its answer by another route.
ROUTES = {
    "0-box": box,
    "1-run": lambda heads, n: integrate.quad(lambda p: (2 * p) ** heads, 0, 1)[0],
    "1-rare": lambda among, factor: special.expit(special.logit(1 / among) + math.log(factor)),
    "2-three": lambda _, *logs: special.softmax(logs)[0],
    "3-factor": lambda wide, narrow, gain: gain / (wide / narrow),
    "4-effective": lambda in_sample, elpd, n: in_sample - elpd,
    "5-last": lambda whole, rest: whole - rest,
    "6-bic": lambda degree, fit, n: math.log(n ** (degree + 2) / math.exp(2 * fit)),
    "6-factor": lambda gap: math.sqrt(math.exp(gap)),
    "7-weight": lambda _, a, b, c: b * c / (a * b + b * c + a * c),
    "8-scale": lambda n, mean, sd: math.sqrt(sd * sd / n),
    "9-jacobian": lambda elpd, n, _, logs: elpd - logs,
    "10-spread": spread,
    "11-heights": lambda prior, posterior: 1 / (posterior / prior),
    "12-scatter": lambda degree, n, squares: math.sqrt(squares / (n - degree - 1)),
    "13-include": lambda a, b, both, _: 1 - (1 + b) / (1 + a + b + both),
    "14-order": lambda groups, factor, one, percent: factor * percent / 100 * math.factorial(3),
    "15-spread": lambda mean, variance: mean * (mean / variance) / (1 - mean / variance),
    "16-shrink": shrink,
}


def numbers_in(text):
    found = re.findall(rf"−?\d+(?:\.\d+)?|\b(?:{'|'.join(WORDS)})\b", text.lower())
    return [WORDS.get(each) or float(each.replace("−", "-")) for each in found]


@pytest.mark.parametrize("first", NUMBERS, ids=lambda each: each.id)
def test_200_seeds(first):
    variants = [first.variant(seed) for seed in range(201)]
    assert variants[0] is first
    assert not any(each.check(first.answer).correct for each in variants[1:])
    assert len({round(each.answer, 6) for each in variants}) >= 10
    for question in {each.prompt: each for each in variants}.values():
        assert question.answer == pytest.approx(
            ROUTES[first.id](*numbers_in(question.prompt)), 1e-4
        )
        sign = "−" if question.answer < 0 else ""
        assert any(
            question.check(sign + text).correct for text in NUMBER.findall(question.solution)
        )
        # The same words for every student let the gradebook count each mistake.
        assert list(question.mistakes.values()) == list(first.mistakes.values())
        for mistake, message in question.mistakes.items():
            assert question.check(f"{mistake:.4g}") == Feedback(False, message)


def test_the_first_variants_are_the_books():
    released = {"1-run": 256 / 9, "1-rare": 20 / 119, "2-three": 0.665, "3-factor": 0.25}
    released |= {
        "4-effective": 6.5,
        "5-last": -3,
        "6-bic": 123.0,
        "6-factor": 20.1,
        "7-weight": 0.5,
    }
    released |= {
        "8-scale": 2,
        "9-jacobian": -65,
        "10-spread": 5,
        "11-heights": 0.05,
        "12-scatter": 2,
    }
    assert all(occam.exercise(id, answer).feedback.correct for id, answer in released.items())


def test_a_seeds_numbers_never_change():
    """Homework that has been handed in is marked by drawing them again."""
    assert digest("abc") == 0xBA7816BF8F01  # The start of the standard's own example.
    prompts = [each.variant(seed).prompt for each in NUMBERS for seed in range(20)]
    assert digest(*(numbers_in(each) for each in prompts)) == 139963855852624


def test_another_is_another_and_impossible_choices_are_named():
    first = exercises.find("1-run")
    assert all(first.variant(another(first)).prompt != first.prompt for _ in range(30))

    @varying(n=[2])
    def muddled(n=3):
        return Number(id="m", title="", prompt=f"{n}²", answer=n**2, mistakes={2 * n: "Doubled."})

    with pytest.raises(ValueError, match="keep its answer and mistakes distinct"):
        muddled.variant(1)
