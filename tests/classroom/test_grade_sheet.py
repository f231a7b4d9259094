"""From a course system's zip and grade sheet to a filled sheet."""

import csv
import io
import struct
import zipfile

import pytest

from occam.classroom import archives, grade_sheet, gradebook_markup
from tests.classroom import systems
from tests.classroom.systems import answers, saved, zipped
from tests.classroom.test_homework import file_of, marked

SYSTEMS = "Canvas", "Moodle", "Blackboard"


def read(content):
    return grade_sheet.read(len(content), content)


def rows_of(filled):
    return list(csv.reader(io.StringIO(filled.text)))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
        {"encoding": "cp1252", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"delimiter": ":", "lineterminator": "\r"},
    ],
)
def test_one_column_is_filled_and_no_other_cell_changes(system, saving):
    book = marked(**{"submissions.zip": systems.submissions(system)})
    sheet = read(saved(systems.sheet(system)[0], **saving))
    filled = grade_sheet.fill(sheet, book, sheet.column_for(book.assignment.title))
    assert rows_of(filled) == systems.expected(system)
    assert filled.text.startswith('"')  # Blackboard wants quotes, and Canvas nothing before them.
    assert (book.problems, list(filled.unmatched), filled.replaced) == ([], [systems.STRANGER], [])
    assert [systems.ABSENT in label for label in filled.absent] == [True]


def test_moodles_grading_worksheet_gives_its_own_scale():
    header = ["Identifier", "Full name", "ID number", "Grade", "Maximum Grade"]
    sheet = read(
        b"sep=;\r\n" + saved([header, ["Participant 7", "A", "s1", "", "100,00"]], delimiter=";")
    )
    filled = grade_sheet.fill(sheet, marked(a=answers("s1", 1)), column=3)
    assert rows_of(filled)[1] == ["Participant 7", "A", "s1", "16.67", "100,00"]


def test_whoever_is_not_simply_filled_in_is_named():
    rows = [["Name", "Id", "HW"], ["<b>", "123", ""], ["B", "twin", ""], ["C", "twin", ""]]
    rows += [["D", "open", ""], ["E", "again", "3"], ["F", "same", "1,00"], ["G", "none", "5"]]
    files = {id: answers(id, 1) for id in ("00123", "twin", "again", "same", "<i>")}
    book, sheet = marked(**files, open=file_of("open", {"1-derive": ["x"]})), read(saved(rows))
    filled = grade_sheet.fill(sheet, book, 2)
    assert [row[2] for row in rows_of(filled)] == ["HW", "", "", "", "", "1", "1", "5"]
    assert (filled.waiting, filled.replaced) == (["open"], ["again"])
    reasons = {"00123": "leading zeros", "<i>": "No row", "twin": "2 rows"}
    assert [id for id, why in filled.unmatched.items() if reasons[id] in why] == list(reasons)
    html = gradebook_markup.filled_html(filled, sheet, book)
    assert "<i>" not in html
    assert "&lt;b&gt;" in html

    book.decisions = {book.decision_key("row", "twin"): sheet.keys[2]}
    assert rows_of(grade_sheet.fill(sheet, book, full_marks=60))[3] == ["C", "twin", "", "10"]
    book.decisions[book.decision_key("row", "00123")] = sheet.keys[2]
    assert rows_of(grade_sheet.fill(sheet, book))[3] == ["C", "twin", "", ""]
    with pytest.raises(ValueError, match="holds the ids"):
        grade_sheet.fill(sheet, book, 1)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "not a grade sheet"),
        (b"Name,Id\n", "not a grade sheet"),
        (zipped({"xl/workbook.xml": "x"}), "save them as CSV"),
        (b"Grades,,\nName,Id,HW\nA,1,\n", "names must be in the first row"),
        (b"Grades,2027\nName,Id,HW\nA,1,\n", "names must be in the first row"),
    ],
)
def test_what_is_no_grade_sheet_is_refused(content, problem):
    with pytest.raises(ValueError, match=problem):
        read(content)


def claiming(size, content):
    """The zip, with each entry's size overstated in its directory."""
    pieces = content.split(b"PK\1\2")
    return b"PK\1\2".join(
        [pieces[0], *(p[:20] + struct.pack("<I", size) + p[24:] for p in pieces[1:])]
    )


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (lambda: zipped({"b.zip": zipped({"c.zip": zipped({"a.json": "{}"})})}), "zip in a zip in"),
        (lambda: zipped({f"{k}.json": "" for k in range(10_001)}), "more than 10,000 files"),
        (lambda: claiming(10**6, zipped({f"{k}.json": "" for k in range(201)})), "unpacks to more"),
        (lambda: claiming(10**9, zipped({"b.zip": ""})), "unpacks to more"),
        (lambda: zipped({"a.json": " " * 1_000_001}), "too large"),
        (lambda: claiming(5, zipped({"a.json": " " * 9999})), "damaged inside"),
        (lambda: zipped({"a.json": "{}"})[:-30], "damaged"),
        (lambda: zipped({}), "empty"),
    ],
)
def test_a_zip_past_a_limit_is_refused_and_spares_the_rest(content, problem):
    book = marked(**{"a.zip": content(), "good.json": answers("s1", 1)})
    assert [problem in why for _, why in book.problems] == [True]
    assert book.total("s1") == 1


def test_a_huge_or_oddly_packed_zip_is_not_read():
    book = marked()
    book.add("huge.zip", archives.MOST_BYTES + 1, b"")
    with zipfile.ZipFile(odd := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.json", answers("s1", 1))
    book.add("odd.zip", 1, odd.getvalue())
    (_, huge), (_, packed) = book.problems
    assert "the limit is 200,000,000" in huge
    assert "unusual packing" in packed


def test_namesakes_rows_are_told_apart():
    rows = [["First", "Last", "Id", "Place", "HW"], *[["Wei", "Li", "", "Here", ""]] * 2]
    book, sheet = marked(a=answers("s1", 1)), read(saved(rows))
    book.decisions = {book.decision_key("row", "s1"): sheet.keys[0]}
    assert [row[4] for row in rows_of(grade_sheet.fill(sheet, book, 4, 2))] == ["HW", "1", ""]


def test_full_marks_that_read_two_ways_must_be_typed():
    def filled(full):
        rows = [["Student", "Id", "HW"], ["Points Possible", "", full], ["A", "s1", ""]]
        return rows_of(grade_sheet.fill(read(saved(rows)), marked(a=answers("s1", 3)), 2))[2][2]

    assert filled("1,000.00") == "500"
    with pytest.raises(ValueError, match="reads two ways"):
        filled("1,000")


def test_going_back_to_earlier_answers_makes_them_the_latest():
    files = {
        f"{time}": file_of("s", {"1-run": text}, time=time) for time, text in enumerate("565", 1)
    }
    assert [(each.text("1-run"), each.time) for each in marked(**files).versions["s"]] == [
        ("5", 3),
        ("6", 2),
    ]
