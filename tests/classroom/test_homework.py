"""Homework, the file that is handed in, and the gradebook."""

import csv
import io
import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import occam
from occam import exercises
from occam.classroom import gradebook_markup, handin, markup
from occam.classroom.gradebook import Gradebook
from occam.course import BOOK
from occam.exercises import saved
from occam.exercises.catalogue import find_assignment
from occam.exercises.widget import ExerciseWidget

HOMEWORK = find_assignment("evidence")
PAGES = "teaching.md", "your-own-course.md"
UPDATE = exercises.find("1-update")


def file_of(student, answers, **extra):
    records = {HOMEWORK.key(student, id): {"answer": a, **extra} for id, a in answers.items()}
    return handin.write(student, records)[1].encode()


def own(student, id):
    return exercises.find(id).variant(HOMEWORK.seed(student))


def marked(**files):
    book = Gradebook(HOMEWORK)
    for name, content in files.items():
        for row in book.add(name, len(content), content):
            for job in book.code_to_run(row):
                book.judge(row, job["id"], json.loads(json.dumps(UPDATE.outcome(job["source"]))))
    return book


def right(book):
    return [sum(mark.correct for mark in each.marks.values()) for each in book.counted()]


def shown(book):
    return gradebook_markup.review_html(book) + gradebook_markup.marks_html(book)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saved, "folder", lambda: tmp_path / saved.FOLDER)
    return tmp_path


def test_the_guides_plans_and_examples_name_real_exercises():
    guide, own_course = ((BOOK.root / "book" / name).read_text("utf-8") for name in PAGES)
    named = set(re.findall(r"[`\"](\d+-[a-z-]+)[`\"]", guide))
    assert len(named) > 25
    assert named <= set(exercises.ids())
    names = {}
    for block in re.findall(r"```python\n(from occam.exercises .*?)```", guide + own_course, re.S):
        exec(block, names)
    assert len(Gradebook(names["ASSIGNMENTS"][0]).questions) == 4
    assert names["streak_odds"].check("93.1").correct


def test_numbers_follow_the_id_whatever_its_spelling():
    assert HOMEWORK.seed(" S１23 ") == HOMEWORK.seed("s123") != HOMEWORK.seed("s124")
    assert "Worked solution" not in markup.cards_html(HOMEWORK, "s123")
    for bad in "", "  ", "x" * 65, "a\0b", None:
        with pytest.raises(ValueError, match="id must"):
            HOMEWORK.seed(bad)


def test_a_files_own_marks_and_seeds_count_for_nothing():
    assert not math.isclose(own("s1", "3-factor").answer, 0.25, rel_tol=0.05)
    book = marked(a=file_of("s1", {"3-factor": "0.25"}, correct=True, seed=0))
    assert right(book)[0] == 0


def test_marks_mistakes_and_problems():
    def slip(student):
        return {"3-factor": repr(1 / own(student, "3-factor").answer)}

    good = {"3-factor": repr(own("s1", "3-factor").answer), "1-update": UPDATE.code}
    book = marked(
        a=file_of("s1", good),
        b=file_of("s2", slip("s2")),
        c=file_of("s3", slip("s3") | {"1-update": UPDATE.code.replace(*UPDATE.mistakes[0][:2])}),
        copy=file_of("S1", good),
        rival=file_of("s1", slip("s1"), time=9e9),
        cut=file_of("s4", good)[:-20],
        huge=b" " * 2_000_000,
        other=handin.write("s5", {"1-run": {"answer": "3"}})[1].encode(),
    )
    slipped = "That is smaller over larger. The alternative goes on top."
    assert (right(book), book.total("s1"), book.mistakes("3-factor")) == (
        [0, 0],
        None,
        [(slipped, 2)],
    )
    first, rival = book.versions["s1"]
    book.decisions = {book.version_key("s1"): rival.key}
    assert (book.total("s1"), book.mistakes("3-factor")) == (0, [(slipped, 3)])
    book.decisions = {book.version_key("s1"): first.key}
    assert book.total("s1") == 2
    assert (UPDATE.mistakes[0].feedback, 1) in book.mistakes("1-update")
    reasons = {
        "other": "no answers",
        "copy": "duplicate of a",
        "cut": "damaged",
        "huge": "too large",
    }
    found = book.problems + book.others
    assert [name for name, why in found if reasons[name] in why] == list(reasons)

    book.add("late", 1, file_of("s1", {"1-run": "1"}))
    assert book.total("s1") is None


@pytest.mark.parametrize(
    ("typed", "total"), [("0.5", 1.5), ("0", 1), ("", None), ("2", None), ("nan", None)]
)
def test_an_open_question_counts_once_it_has_a_mark(typed, total):
    book = marked(a=file_of("s", {"1-update": UPDATE.code, "1-derive": ["By parts."]}))
    book.decisions = {book.mark_key(book.chosen("s"), "1-derive"): typed}
    assert book.total("s") == total
    (row,) = csv.DictReader(io.StringIO(book.to_csv()))
    assert (row["total"], row["out of"]) == (str(total or ""), "6")


def test_the_csv_has_each_id_as_it_was_typed():
    ids = ["00123456", "1234567@example.edu", "202612345678", "A0012345", "marko2"]
    book = marked(**{id: file_of(id, {"1-run": "1"}) for id in ids})
    assert [row["student"] for row in csv.DictReader(io.StringIO(book.to_csv()))] == ids


@pytest.mark.parametrize(
    "forged",
    [None, True, {"correct": True}, {"results": []}, {"results": [1]}, {"results": ["[" * 9999]}],
)
def test_a_forged_outcome_is_wrong(forged):
    assert not UPDATE.judge(forged).correct


def test_names_and_answers_stay_text():
    answers = {"1-run": "1/4", "1-rare": "=1+1", "2-three": "Mar 3", "1-derive": ["<img src=x>"]}
    book = marked(
        **{
            "<i>.json": file_of("=cmd|<b>", answers),
            "b": file_of("0012", answers),
            "c": file_of("12", answers),
        }
    )
    assert not any(tag in shown(book) for tag in ("<img", "<i>", "|<b>"))
    rows = list(csv.DictReader(io.StringIO(book.to_csv())))
    assert [row["student"] for row in rows] == ["0012", "12", "'=cmd|<b>"]
    assert [rows[0][f"answer {id}"] for id in list(answers)[:3]] == ["'1/4", "'=1+1", "'Mar 3"]


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters()),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["answer", "seed", "time"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(record=JSON, id=st.sampled_from(HOMEWORK.exercises))
def test_any_record_is_marked_or_named(record, id):
    content = {
        "format": "occam-answers",
        "version": 1,
        "student": "s",
        "answers": {f"evidence/s/{id}": record},
    }
    book = marked(a=json.dumps(content).encode())
    assert len(book.versions) + len(book.others + book.problems) == 1
    assert (shown(book) + book.to_csv()).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_as_an_editor_may_save_it(encoding):
    text = """{"format": "occam-answers", "version": 1, "student": "zoë",\r\n "answers":
    {"1-run": {"answer": "2⁸/9", "seed": 0, "time": 1799000000.5, "correct": true}}}"""
    loaded = handin.read(text.encode(encoding))
    assert (loaded.student, loaded.answers["1-run"]["answer"]) == ("zoë", "2⁸/9")


def test_loading_never_replaces_other_work_unasked_whatever_the_clocks_say():
    theirs = handin.read(
        handin.write("s", {key: {"answer": "file", "time": 50} for key in "abcd"})[1].encode()
    )
    here = {
        "a": {"answer": "old", "time": 10},
        "b": {"answer": "new", "time": 90},
        "c": {"answer": "?"},
    }
    merged = handin.merge(here, theirs, replace=False)
    assert list(merged.taken) == ["d"]
    assert merged.differing == {"a": ("old", "file"), "b": ("new", "file"), "c": ("?", "file")}
    merged = handin.merge(here, theirs, replace=["b"])
    assert list(merged.taken) == ["b", "d"]
    assert "1 in place of your earlier work" in merged.sentence
    assert len(handin.merge(here, theirs, replace=True).taken) == 4


def test_a_file_cannot_carry_another_students_homework():
    content = file_of("s1", {"1-run": "1"}).replace(b'"student": "s1"', b'"student": "s2"')
    assert handin.read(content).answers == {}


def test_in_a_notebook_a_solved_choice_stays_solved(folder):
    widget = ExerciseWidget(occam.exercise("1-half"))
    options = widget.attempt.question.questions.values()
    widget.receive([next(text for text in each if not each[text]) for each in options], True)
    widget.receive(["Not at all"], checked=False)
    assert saved.load("1-half")["solved"]


def test_a_notebook_hands_in_only_its_students_homework(folder):
    for student in "s1", "s2":
        attempt = occam.homework("evidence", student).attempts["1-rare"]
        ExerciseWidget(attempt).receive(repr(attempt.question.answer), checked=True)
    occam.exercise("3-factor", 0.25)
    content = occam.hand_in("S1").read_bytes()
    assert list(handin.read(content).answers) == ["3-factor", "evidence/s1/1-rare"]
    assert right(marked(a=content))[0] == 1


def test_loaded_code_is_shown_and_not_run(folder, capsys):
    trap = f"open({str(folder / 'ran')!r}, 'w')"
    (folder / "in.json").write_bytes(file_of("s1", {"1-update": trap, "1-run": "7"}, correct=True))
    occam.load_answers(folder / "in.json")
    attempts = occam.homework("evidence", "s1").attempts
    assert (attempts["1-update"].answer, attempts["1-run"].answer) == (trap, "7")
    assert not (folder / "ran").exists()
    assert "Loaded 2 answers" in capsys.readouterr().out


def test_fresh_numbers_in_a_notebook_outlive_the_kernel_and_format_1_opens(folder):
    (folder / saved.FOLDER).mkdir()
    (folder / saved.FOLDER / "1-run.json").write_text(
        '{"version": 1, "answer": "28.4", "checked": true}'
    )
    widget = ExerciseWidget(occam.exercise("1-run"))
    assert widget.attempt.feedback.correct
    widget.try_another()
    widget.receive(repr(widget.attempt.question.answer), checked=True)
    again = occam.exercise("1-run")
    assert again.feedback.correct
    assert again.question.prompt == widget.attempt.question.prompt != exercises.find("1-run").prompt


def test_an_old_cell_does_not_replace_a_loaded_answer(folder):
    def posterior_probability(log_factor, prior):
        return prior

    occam.exercise("1-update", posterior_probability)
    newer = {"1-update": {"answer": UPDATE.code}}
    (folder / "in.json").write_text(handin.write("s", newer)[1])
    occam.load_answers(folder / "in.json", replace=["1-update"])
    assert occam.exercise("1-update", posterior_probability).other_answer == UPDATE.code


def test_marks_travel_and_a_blank_replaces_nothing():
    there = {
        "a": {"answer": "", "seed": 5, "solved": True, "time": 99},
        "b": {"answer": "1", "correct": True},
    }
    here = {"a": {"answer": "7", "time": 1}, "b": {"answer": "1"}}
    taken = handin.merge(here, handin.read(handin.write("s", there)[1].encode()), False).taken
    assert (taken["a"]["answer"], taken["a"]["solved"], taken["b"]["correct"]) == ("7", True, True)


def test_a_student_is_told_what_the_file_lacks_and_a_teacher_what_to_mark_by_hand(folder):
    records = {"evidence/a1/1-run": {"answer": "3"}, "1-run": {"answer": "3"}}
    assert re.search("no homework, and 1 practice answer.*left out", handin.contents("al", records))
    widget = ExerciseWidget(occam.homework("evidence", "s").attempts["1-update"])
    widget.receive(f"import scipy\n{UPDATE.code}", checked=True)
    assert "cannot import scipy" in widget.feedback.value
    ticked = ["", *exercises.find("1-derive").checklist]
    book = marked(a=file_of("s", {"1-update": "import absent_library", "1-derive": ticked}))
    assert "need a library that a browser lacks" in shown(book)
    assert (book.score(book.chosen("s"), "1-update"), book.mistakes("1-update")) == (None, [])
    assert book.chosen("s").text("1-derive") == "(No notes.)\n(Ticked 3 of the checklist.)"
