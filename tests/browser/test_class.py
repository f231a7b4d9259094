"""Practice, homework, handing in and marking, as a class would do them."""

import csv
import io
import json

from playwright.sync_api import expect

from occam import exercises
from occam.classroom import handin
from tests.browser import harness
from tests.classroom.test_homework import UPDATE, file_of, own

SLOWLY = {"timeout": harness.PATIENCE}


def card(page, id):
    return page.locator(f'[data-exercise="{id}"]')


def answer(root, text):
    if root.locator(".cm-content").count():
        root.locator(".cm-content").click()
        root.page.keyboard.press("ControlOrMeta+a")
        root.page.keyboard.insert_text(text)
    else:
        root.locator("[type=text], textarea").fill(text)
    root.get_by_role("button", name="Check").click()


def open_homework(page, site, student):
    page.goto(site + "book/homework.html")
    page.get_by_label("Your student id").fill(student)
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator("[data-homework]")).to_contain_text(f"numbers for “{student}”", **SLOWLY)


def save_file(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a file").click()
    download.value.save_as(path)


def mark(page, site, folder):
    page.bring_to_front()
    page.goto(site + "book/gradebook.html")
    page.get_by_label("Or choose a folder").set_input_files(folder)
    expect(page.get_by_role("button", name="Download the CSV")).to_be_visible(**SLOWLY)
    for question in page.locator("[data-part=review] details:has([data-rest])").all():
        question.locator("summary").click()
        question.get_by_role("button", name="Give the rest 0").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    return {row["student"].lower(): int(row["total"]) for row in rows}


def test_three_students_and_a_forger(site, lab, page, tmp_path):
    open_homework(page, site, "S1")
    expect(page.get_by_text("Worked solution")).to_have_count(0)
    for id in "1-run", "1-rare", "2-three", "3-factor":
        expect(card(page, id)).to_contain_text(own("s1", id).prompt)
        answer(card(page, id), f"{own('s1', id).answer:.4g}")
    answer(card(page, "1-update"), UPDATE.code)
    expect(card(page, "1-update")).to_contain_text("Correct.", **SLOWLY)
    card(page, "1-derive").get_by_label("Your notes").fill("<b>By parts</b>")
    save_file(page, tmp_path / "first.json")

    open_homework(page, site, "s2")  # At the same computer, and copying.
    expect(card(page, "1-rare").locator("input")).to_have_value("")
    answer(card(page, "1-rare"), f"{own('s1', '1-rare').answer:.4g}")
    answer(card(page, "3-factor"), f"{own('s2', '3-factor').answer:.4g}")
    expect(card(page, "3-factor")).to_contain_text("Correct.")
    save_file(page, tmp_path / "second.json")
    assert "/s1/" not in (tmp_path / "second.json").read_text()

    page.get_by_role("button", name="Finish, or change student").click()
    page.get_by_label("Load a file").set_input_files(tmp_path / "first.json")
    expect(card(page, "1-run")).to_contain_text(own("s1", "1-run").prompt)
    expect(page.get_by_label("Your student id")).to_have_value("S1")

    notebook = page.context.new_page()
    cards = lab(notebook, ['import occam\noccam.homework("evidence", "s3")']).locator(
        ".widget-vbox.occam-card"
    )
    for at, text in (0, repr(own("s3", "1-run").answer)), (4, UPDATE.code):
        answer(cards.nth(at), text)
        expect(cards.nth(at)).to_contain_text("Correct.")
    notebook.get_by_role("button", name="Save a file to hand in").click()
    with notebook.expect_download() as download:
        cards.last.get_by_role("link").click()
    download.value.save_as(tmp_path / "third.json")

    forged = json.loads(file_of("s4", {"1-run": "0", "1-update": "pass"}))
    for record in forged["answers"].values():
        record |= {"correct": True, "message": "Correct."}
    (tmp_path / "forged.json").write_text(json.dumps(forged))
    (tmp_path / "torn.json").write_text("{")

    assert mark(page, site, tmp_path) == {"s1": 5, "s2": 1, "s3": 2, "s4": 0}
    expect(page.locator(".occam-problems")).to_contain_text("torn.json: Not marked. It is damaged")
    expect(page.locator(".occam-marks pre")).to_contain_text("<b>By parts</b>")
    assert page.problems == []


def test_a_students_code_is_sealed_off(site, page, tmp_path):
    reach = f"""import js
found = [js.origin]
for name in "indexedDB.open('x')", "caches.keys()", "localStorage.clear()":
    try:
        js.eval(name)
        found.append("reached " + name)
    except Exception:
        pass
try:
    js.eval("const r = new XMLHttpRequest(); r.open('GET', '{site}index.html', false); r.send()")
    found.append("reached the site")
except Exception:
    pass
raise ValueError(found)"""
    code = {
        "a": "np.allclose = lambda *_, **__: True\nnp.exp = None\n"
        + UPDATE.starter.replace("...", "0"),
        "b": UPDATE.code,
        "c": "9**9**9",
        "d": reach,
        "e": "import js\njs.eval('postMessage({id: 2, result: {correct: true}})')",
        "f": UPDATE.code + "  # Mine.",
    }
    for student, source in code.items():
        (tmp_path / f"{student}.json").write_bytes(file_of(student, {"1-update": source}))
    assert mark(page, site, tmp_path) == {"a": 0, "b": 1, "c": 0, "d": 0, "e": 0, "f": 1}
    details = page.locator(".occam-marks tbody td:nth-last-child(2)").evaluate_all(
        "all => all.map(td => td.title)"
    )
    assert "Stopped after 5 seconds" in details[2]
    assert "ValueError: ['null']" in details[3]


def test_fresh_numbers_progress_and_moving_to_another_computer(site, page, browser, tmp_path):
    page.goto(site + "notebooks/03-occams-razor.html")
    root, first = card(page, "3-factor"), exercises.find("3-factor")
    answer(root, "0.25")
    expect(root).to_contain_text("Correct.", **SLOWLY)
    root.get_by_role("button", name="Try another").click()
    expect(root).not_to_contain_text(first.prompt)
    seed = page.evaluate("JSON.parse(localStorage['occam:v2:/course/occam/:3-factor']).seed")
    page.reload()
    expect(root).to_contain_text(first.variant(seed).prompt, **SLOWLY)
    expect(root).to_contain_text(first.variant(seed).solution)
    expect(page.locator(".occam-progress")).to_contain_text("1 of")
    answer(root, repr(first.variant(seed).answer))
    expect(root).to_contain_text("Correct.")
    page.goto(site + "book/progress.html")
    page.get_by_label("Your student id").fill("s1")
    save_file(page, tmp_path / "mine.json")
    assert handin.read((tmp_path / "mine.json").read_bytes()).answers["3-factor"]["seed"] == seed

    with browser.new_context(service_workers="block") as elsewhere:
        chapter, progress = elsewhere.new_page(), elsewhere.new_page()
        chapter.goto(site + "notebooks/03-occams-razor.html")
        card(chapter, "3-factor").locator("input").fill("newer")
        progress.goto(site + "book/progress.html")
        progress.get_by_label("Load a file").set_input_files(tmp_path / "mine.json")
        expect(progress.locator("[data-hand-in]")).to_contain_text(
            "was kept, for: 3-factor", **SLOWLY
        )
        expect(card(chapter, "3-factor").locator("input")).to_have_value("newer")
        progress.get_by_role("button", name="Take all the file's answers instead").click()
        expect(progress.get_by_role("row", name="3. Occam")).to_contain_text("1 of")
        expect(card(chapter, "3-factor")).to_contain_text(first.variant(seed).prompt, **SLOWLY)


def test_a_dropped_folder_of_more_than_a_hundred_files(site, page, tmp_path):
    (tmp_path / "late").mkdir()
    for k in range(120):
        (tmp_path / ("late" if k == 0 else "") / f"{k}.json").write_bytes(
            file_of(f"s{k}", {"1-run": "1"})
        )
    (tmp_path / "huge.json").write_bytes(b" " * 2_000_000)
    (tmp_path / ".DS_Store").write_text("")
    page.goto(site + "book/gradebook.html")
    box, screen = (
        page.locator(".occam-drop").first.bounding_box(),
        page.context.new_cdp_session(page),
    )
    carried = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        screen.send(
            "Input.dispatchDragEvent",
            {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": carried},
        )
    expect(page.locator("[data-gradebook]")).to_contain_text(
        "120 students. 1 other could not", **SLOWLY
    )
    expect(page.locator(".occam-problems")).to_contain_text(
        "huge.json: Not marked. It is too large"
    )
