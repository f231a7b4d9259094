"""Answers as people type them, and code that goes wrong."""

import math
import re
import sys

import pytest

import occam
from occam import exercises
from occam.exercises import Number, saved
from occam.exercises.code import Code
from occam.exercises.widget import ExerciseWidget
from occam.tables import arithmetic


def message(id, answer):
    return occam.exercise(id, answer).feedback.message


@pytest.mark.parametrize(
    "text",
    [
        0.25,
        "0.25",
        ".25",
        " 1/4 ",
        "25%",
        "25 %",
        "0,25",
        ",25",
        "0,250",
        "+2.5e-1",
        "1:4",
        "250/1 000",
        "2^-2",
        "1 in 4",
        "25 percent",
        "≈0.25",
    ],
)
def test_a_quarter(text):
    assert occam.exercise("3-factor", text).feedback.correct


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,250", "could mean 1250 or 1.25"),
        ("1/0", "divides by zero"),
        ("a quarter", "is not a number"),
        ("1 1/2", "is not a number"),
        ("nan", "is not a number"),
        ("9^9^9", "has no finite value"),
        ("log(-1)", "has no finite value"),
        ("print(1)", "is not a number"),
        ("(" * 150, "is not a number"),
        ("0.2,5", "is not a number"),
        ("25", "add the % sign"),
        ("−0.25", "check the sign"),
        ("0.26", "Close"),
        ("1,234.5", "Not 1234.5"),
        ("1.234,5", "Not 1234.5"),
    ],
)
def test_other_numerals(text, expected):
    assert expected in message("3-factor", text)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (line 2)"),
        ("return (", "SyntaxError"),
        ("0.5", "Is its `return` missing?"),
        ("raise SystemExit", "SystemExit"),
        ("return penalty(prior, likelihood)", "RecursionError"),
        ("print('x' * 10**6); return 1", "It printed:\nxxx"),
        ("return {'a': 1}", "gave back {'a': 1}, of type dict. Return one number."),
        ("return '0.13'", "of type str"),
        ("return 0.13083", "gave 0.13083, and should give 0.13081."),
        ("return prior", "penalty([0.5, 0.5], [0.3, 0.1]) gave [0.5, 0.5], and should give 0.1308"),
    ],
)
def test_code_that_goes_wrong(body, expected):
    said = message("3-penalty", f"def penalty(prior, likelihood):\n    {body}")
    assert expected in said
    assert len(said) < 2500


def test_any_correct_function_passes_even_one_that_changes_its_input():
    def mine(prior, likelihood):
        from scipy.stats import entropy

        likelihood *= prior
        return entropy(likelihood, prior)

    assert message("3-penalty", mine) == message("3-penalty", mine) == "Correct."
    assert "Define a function called penalty" in message("3-penalty", "x = 1")


def test_the_widget_marks_answers_and_keeps_them_as_text():
    attempt = occam.exercise("3-factor")
    widget = ExerciseWidget(attempt)
    widget.receive("<b>", checked=True)
    assert "&lt;b&gt;" in widget.feedback.value
    assert "<b>" not in attempt._repr_mimebundle_()["text/html"]
    widget.receive("1/4", checked=True)
    assert attempt.feedback.correct
    assert attempt.question.solution not in attempt._repr_mimebundle_()["text/html"]
    widget.receive("1/40", checked=False)
    assert not attempt.feedback.correct
    assert widget.feedback.value == ""


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("e^3", math.e**3),
        ("exp(3)", math.e**3),
        ("e³", math.e**3),
        ("2^8/9", 256 / 9),
        ("–3", -3),
        ("≈28.4", 28.4),
        ("1 in 6", 1 / 6),
        ("17 percent", 0.17),
        ("1.5 × 10⁻³", 0.0015),
        ("-2^2", -4),
        ("ln 2", math.log(2)),
        ("log10(1000)", 3),
        ("√2/2", 0.5**0.5),
        ("3 to 1/2", 6),
        ("np.sqrt(0,25)", 0.5),
    ],
)
def test_arithmetic(text, value):
    assert arithmetic.value(text) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("16,384/15", 2**14 / 15),
        ("1,092", 2**14 / 15),
        ("1,092", 1.092),
        ("B = 28.4", 256 / 9),
        ("B10 = 2^8/9 ≈ 28.4", 256 / 9),
        ("28.4 = B", 256 / 9),
        ("9/14 = 0.643", 9 / 14),
        ("p(D|H1) = 64.3%", 9 / 14),
        ("(1/3)(9/16)/(14/48)", 9 / 14),
        ("2 ln(3)", math.log(9)),
        ("1 - 5%", 0.95),
        ("100*9/14 %", 9 / 14),
        ("ln 10^-3", math.log(0.001)),
        ("1/2pi", 1 / math.tau),
    ],
)
def test_a_right_answer_is_right_however_it_is_written(text, answer):
    assert Number(id="a", title="", prompt="", answer=answer).check(text).correct
    assert not Number(id="a", title="", prompt="", answer=3 * answer).check(text).correct


def test_a_list_of_guesses_counts_once_and_an_ambiguous_number_is_named():
    question = Number(id="a", title="", prompt="", answer=2)
    assert not any(question.check(text).correct for text in ("1 = 2 = 3", "2 = 3 apples"))
    assert "could mean 1092 or 1.092" in question.check("1,092").message


def test_a_loop_that_prints_gets_a_short_reply():
    said = message(
        "3-penalty", "def penalty(prior, likelihood):\n    for k in range(9999): print(k)"
    )
    assert said.endswith("… and more.")
    assert said.count("\n") < 20


def test_a_title_does_not_give_the_first_variants_numbers():
    titles = [each.title for each in map(exercises.find, exercises.ids()) if each.varies]
    assert [
        title for title in titles if re.search(r"(?i)\d|\b(two|eight|ten) (more )?heads", title)
    ] == []


def test_a_whole_number_ends_its_sentence_with_one_full_stop():
    said = message("9-error", "def difference_error(first, second): return 1")
    assert said.endswith("gave 1, and should give 6.")


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "f = lambda n: n and f(n - 1) + f(n - 1)\n    return f(99)",
    ],
)
def test_endless_code_is_stopped(body, monkeypatch):
    monkeypatch.setattr(Code, "seconds", 0.1)
    said = message("3-penalty", f"def penalty(prior, likelihood):\n    {body}")
    assert said.startswith("Stopped after 0.1 seconds")


def test_an_error_in_a_notebooks_function_has_its_line():
    cell = {}
    exec(compile("\ndef mine(prior, likelihood):\n    return 1 / 0", "cell.py", "exec"), cell)
    assert message("3-penalty", cell["mine"]).endswith("(line 3)")


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.delenv("OCCAM_UNATTENDED")
    monkeypatch.setitem(sys.modules, "ipykernel", sys.modules.get("ipykernel"))
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "chapter.ipynb"))
    return tmp_path / saved.FOLDER


def test_a_notebooks_answers_of_format_1_open(kernel):
    kernel.mkdir()
    (kernel / "3-factor.json").write_text('{"version": 1, "answer": "1/4", "checked": true}')
    (kernel / "1-run.json").write_text("{oops")
    assert occam.exercise("3-factor").feedback.correct
    assert occam.exercise("3-factor", 7).answer == 7
    assert occam.exercise("1-run").answer is None


def test_an_answer_that_cannot_be_saved_says_so(kernel):
    kernel.touch()
    widget = ExerciseWidget(occam.exercise("3-factor"))
    widget.receive("1/4", checked=True)
    assert "Correct." in widget.feedback.value
    assert "not saved" in widget.feedback.value


def test_a_students_copy_offers_no_solution():
    def shown(solution):
        return ExerciseWidget(occam.exercise("1-run", solution=solution)).box.children[-1].value

    assert "28.4" in shown(True)
    assert "28.4" not in shown(False)


def test_an_unknown_exercise_is_named():
    with pytest.raises(ValueError, match="id must name an exercise"):
        occam.exercise("1-nothing")
