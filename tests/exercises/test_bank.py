"""Every exercise accepts its solution, refuses a blank, and knows its anticipated mistakes."""

import itertools
import re

import nbformat
import numpy as np
import pytest

import occam
from occam import contents, exercises
from occam.course import BOOK
from occam.exercises import Analysis, Derivation, Unmarked
from occam.exercises.code import Code
from occam.exercises.model import Model
from occam.exercises.questions import RIGHT, UNANSWERED, Choose, Number, Predict
from tests.chapters.prose import NUMBER, parse
from tests.exercises import of_chapter

CHAPTERS = {
    int(path.name[:2]): nbformat.read(path, 4)
    for path in contents.chapters(BOOK)
    if path.name[0].isdecimal()
}
ALL = [question for number in CHAPTERS for question in of_chapter(number)]


def is_slow(question):
    return "pm." in getattr(question, "body", "")


def each(kind):
    listed = [question for question in ALL if isinstance(question, kind)]
    cases = [
        pytest.param(one, id=one.id, marks=[pytest.mark.slow] if is_slow(one) else [])
        for one in listed
    ]
    return pytest.mark.parametrize("question", cases)


@pytest.mark.parametrize("number", CHAPTERS)
def test_a_chapter_has_every_kind_in_order_of_difficulty(number):
    questions = of_chapter(number)
    code = "\n".join(cell.source for cell in CHAPTERS[number].cells if cell.cell_type == "code")
    assert len(questions) >= 6
    kinds = {Number, Choose, Predict, Code, Derivation, Analysis} | (
        {Model} if re.search(r"pm\.sample\(|mcmc\.compare\(", code) else set()
    )
    assert set(map(type, questions)) == kinds
    levels = [question.level for question in questions]
    assert levels == sorted(levels)
    assert set(levels) == {1, 2, 3}
    assert re.findall(r'occam\.exercise\("([^"]+)"', code) == [each.id for each in questions]
    for question in questions:
        assert not isinstance(question, Code) or question.starter in code
        assert not isinstance(question, Predict) or f'explore("{question.explorer}"' in code


@each(exercises.Exercise)
def test_a_blank_fails(question):
    for blank in None, "", getattr(question, "starter", None):
        assert question.check(blank) == UNANSWERED
    assert not UNANSWERED.correct


@each(Number)
def test_numbers(question):
    worked = [text for text in NUMBER.findall(question.solution) if parse(text)[1] <= 0.51]
    sign = "−" if question.answer < 0 else ""
    assert any(question.check(sign + text).correct for text in worked)
    for mistake, message in question.mistakes.items():
        assert question.check(f"{mistake:.4g}") == exercises.Feedback(False, message)
    assert len(set(question.mistakes.values())) == len(question.mistakes) > 1


@each(Choose)
def test_choices(question):
    groups = list(question.questions.values())
    assert len(groups) == (1 if isinstance(question, Predict) else 2)
    right = []
    for picks in itertools.product(*groups):
        wrong = [
            group[pick] for group, pick in zip(groups, picks, strict=True) if group[pick] != RIGHT
        ]
        feedback = question.check(list(picks))
        right += [picks] * feedback.correct
        assert feedback.message.endswith(wrong[0]) if wrong else feedback.correct
    assert len(right) == 1
    assert not question.check([*right[0][:-1], "something else"]).correct


@each(Code)
def test_functions(question):
    assert question.check(question.code) == exercises.Feedback(True, "Correct.")
    for old, new, message in question.mistakes:
        feedback = question.check(question.code.replace(old, new))
        assert not feedback.correct
        assert feedback.message.startswith(message)


@each(Unmarked)
def test_a_worked_solutions_numbers_are_what_its_code_prints(question, capsys):
    exec(question.code, {})
    sources = f"{capsys.readouterr().out} {question.code} {question.prompt}"
    known = [parse(text)[0] for text in NUMBER.findall(sources)]
    for text in NUMBER.findall(question.solution):
        stated, rounding = parse(text)
        is_count = text.isdecimal() and stated <= 12
        assert is_count or any(abs(stated - value) <= rounding for value in known), text
    assert len(question.checklist) >= 3
    ticked = question.check(["notes", question.checklist[0]])
    assert not ticked.correct
    assert f"1 of {len(question.checklist)}" in ticked.message


def at(name, **settings):
    return occam.explore(name, **settings).result


PREDICTIONS = {
    "0-more": lambda r: (
        r["training"][9] < at("overfitting")["training"][9]
        and r["test"][9] > at("overfitting")["test"][9]
    ),
    "1-half": lambda r: round(1 / r.bayes_factor, 1) == 8.0,
    "2-quiet": lambda r: r["quadratic"] > 0.9,
    "3-more-data": lambda r: 3 < r.fits[3].kl_divergence - at("razor").fits[3].kl_divergence < 7,
    "4-line": lambda r: r.loo_mean[-1] < 270 - 30,
    "5-wider": lambda r: round(r["quadratic"] - r["cubic"], 1) == 11.1,
    "6-faint": lambda r: r["AIC"] > r["BIC"] + 0.2,
    "7-middle": lambda r: r["effective draws"] > 1700,
    "8-edge": lambda r: (
        r.p_rope > 0.99 and occam.t_test_log_bayes_factor(r.mean / r.scale, 100) > 3
    ),
    "9-place": lambda r: r["k"] < 0.7 < at("outlier", position=20, height=2)["k"],
    "10-few": lambda r: r["stacking"][0] <= 0.05,
    "12-wild": lambda r: r.result.best.degree == 1 and list(r.cautions) == ["misfit"],
    "13-twins": lambda r: r["either"] > 0.999 and max(r["real"], r["twin"]) < 0.8,
    "14-peek": lambda r: 0.08 < r["B: an effect"] < 0.12 and r["B: no effect"] > 0.88,
    "15-needless": lambda r: r["reached"][0] < 0.01 and r["log B"] > 3 and r["reached"][1] > 0.1,
    "16-single": lambda r: abs(r["none"]["new row"] - r["none"]["log evidence"]) < 1e-9,
    "11-wide": lambda r: round(r["harmonic mean"] - at("estimators")["harmonic mean"]) == 7,
}


@each(Predict)
def test_the_explorer_bears_the_prediction_out(question):
    assert PREDICTIONS[question.id](at(question.explorer, **question.settings))


def test_figures_quoted_in_worked_solutions():
    billion = occam.coin_test(round(5e8 + 2.5758 * np.sqrt(1e9) / 2), 10**9)
    assert round(1 / billion.bayes_factor, -2) == 900
    assert round(at("estimators")["harmonic mean"]) == 5
