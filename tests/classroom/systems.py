"""One class, as Canvas, Moodle and Blackboard would hand it to its teacher.

The columns follow Canvas's gradebook_importer.rb, Moodle's grade_export_txt.php, and Blackboard's
help on working offline. The gradebook relies on no system's way of naming the files in its zip.
"""

import csv
import io
import zipfile

from tests.classroom.test_homework import file_of, own

NUMERIC = "1-run", "1-rare", "2-three", "3-factor"
# Each id as the sheet has it, and how many of the six exercises are right.
CLASS = {"00123456": 1, "202612345678": 2, "marko2": 3, "1234567@example.edu": 4, "A0012345": 0}
ABSENT, STRANGER = "00999999", "not-enrolled"
PEOPLE = [(f"Élève; {k}", id) for k, id in enumerate([*CLASS, ABSENT])]
TITLE = "An example: evidence"


def answers(id, right):
    typed = {q: repr(own(id, q).answer) if k < right else "-7" for k, q in enumerate(NUMERIC)}
    return file_of(id.lower(), typed)


def zipped(files):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def submissions(system):
    files = {}
    for k, (id, right) in enumerate((CLASS | {STRANGER: 4}).items()):
        name = {
            "Canvas": f"eleve{k}_LATE_{k}_88{k}_answers",
            "Moodle": f"Élève {k}_70{k}_assignsubmission_file/answers",
            "Blackboard": f"Week 2_{id}_attempt_2027-01-05-10-00-00_answers",
        }[system]
        if k == 1:  # This student zipped their file, on a Mac.
            files[f"{name}.zip"] = zipped({"a.json": answers(id, right), "__MACOSX/._a.json": "x"})
        else:
            files[f"{name}.json"] = answers(id, right)
        if system == "Blackboard":
            files[f"{name.removesuffix('_answers')}.txt"] = "Name: Élève\nAssignment: Week 2"
    return zipped(files)


def sheet(system):
    """Its rows, the column to fill, the column of ids, and full marks."""
    if system == "Canvas":
        top = [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            f"{TITLE} (41)",
            "Final Score",
        ]
        notes = [
            [*[""] * 5, "Manual Posting", ""],
            ["    Points Possible", *[""] * 4, "12.00", "(read only)"],
        ]
        rows = [
            [f"{name}, A", str(k), id, f"u{k}", "S", "", "8.50"]
            for k, (name, id) in enumerate(PEOPLE)
        ]
        return [top, *notes, *rows], 5, 2, 12
    if system == "Moodle":
        top = ["First name", "Last name", "ID number", "Institution", "Department", "Email address"]
        top += [f"Assignment: {TITLE} (Real)", "Last downloaded from this course"]
        rows = [
            ["A", name, id, "", "", f"u{k}@example.edu", "-", "1799000000"]
            for k, (name, id) in enumerate(PEOPLE)
        ]
        return [top, *rows], 6, 2, 6
    top = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    top += [f"{TITLE} [Total Pts: 30 Score] |2730988"]
    return (
        [top, *([name, "A", id, "", "2027-01-04 09:00:00", "Yes", ""] for name, id in PEOPLE)],
        6,
        2,
        30,
    )


def saved(rows, encoding="utf-8", **dialect):
    csv.writer(output := io.StringIO(), **dialect).writerows(rows)
    return output.getvalue().encode(encoding)


def expected(system):
    rows, column, ids, full_marks = sheet(system)
    for row in rows:
        if row[ids] in CLASS:
            row[column] = str(CLASS[row[ids]] * full_marks // 6)
    return rows
