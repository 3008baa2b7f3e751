"""Marking at a desk, in Chromium."""

import base64
import csv
import json
import re
import zlib

import pytest

from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course import material
from autograder.grading.jobs import Outcome
from tests.classroom import importers
from tests.classroom.at_a_desk import Desk
from tests.classroom.samples import PERCENT, PNG, RIGHT, notebook
from tests.classroom.test_copies import HONEST, OWN
from tests.helpers import CHECKOUT

pytestmark = pytest.mark.heavy

NAMES = ["Ann Ames", "Bo Berg", "Cy Cole", "Di Dunn", "Ed Eyre"]
ROSTER = "Student,ID,Section,hw (7)\n" + "".join(
    f"{name},100{n},A,\n" for n, name in enumerate(NAMES)
)
RUBRIC = """\
name = "hw"
markers = ["ta1", "ta2"]
[manual]
essay = 5
[rubric.essay]
"Names the imbalance" = 2
"Gives an example" = 3
"Too long" = -1
"""
RELEASED = CHECKOUT / "tests/released/12cb125/desk"
ALONE = RUBRIC.replace('markers = ["ta1", "ta2"]\n', "")


def download(count, essay="By {name}: accuracy hides the rare class."):
    files = {}
    for n, name in enumerate(NAMES[:count]):
        start = f"{name.replace(' ', '').lower()}_100{n}"
        files[f"{start}_900{n}_metrics.py"] = PERCENT if n == 1 else RIGHT
        files[f"{start}_910{n}_{name.split()[1]}_essay.md"] = essay.format(name=name)
    return files


@pytest.fixture
def context(browser):
    with browser.new_context() as opened:
        yield opened


@pytest.fixture
def sit(context, classroom):
    return lambda marker="marker", at=context: Desk(at, classroom.out / "desk" / f"{marker}.html")


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


def test_a_whole_round(grade, classroom, sit, context):
    decisions = classroom.out / "decisions"
    grade(download(4), RUBRIC, ROSTER)
    one, two = sit("ta1"), sit("ta2")
    (a, b), (c, d) = one.labels, two.labels
    assert sorted([a, b, c, d]) == NAMES[:4]

    one.press("1", "2")
    one.type("c", '- "Clear", and short')
    one.press("n")
    assert (one.text("#progress"), one.text("#score")) == ("1 of 2 marked", "Not marked")
    one.press("1")
    one.page.locator("#used button").click()
    one.reload()
    assert (one.text("#score"), one.text("#unsaved")) == ("2 of 5", "2 changes not saved to a file")
    one.save(decisions)
    assert one.text("#unsaved") == "All saved to a file"
    two.press("2", "3")
    two.save(decisions)
    two.press("n", "0")
    two.page.close()

    # Late work comes in with the first files, and the desks are written anew.
    rows = grade(download(5), RUBRIC, ROSTER)
    assert [rows[name]["essay"] for name in (a, b, c, d)] == ["5", "2", "2", "waiting"]
    assert "essay, ta1: 2 marked, mean 3.50, 1 waiting" in classroom.said
    page = context.new_page()
    page.goto((classroom.out / "class.html").as_uri())
    assert page.locator("#marking + table tr").last.inner_text().split() == (
        f"essay ta2 1 2.00 of 5 1: {d}".split()
    )
    one.reload()
    two = sit("ta2")
    assert (one.labels, two.labels) == ([a, b, "Ed Eyre"], [c, d])
    assert (two.text("#score"), two.text("#unsaved")) == ("0 of 5", "1 change not saved to a file")
    two.press("ArrowLeft", "3")
    two.save(decisions / "later")
    one.press("n")
    one.type("p", "4,5")
    one.save(decisions / "later")

    changed = RUBRIC.replace('imbalance" = 2', 'imbalance" = 3').replace(
        'example" = 3', 'example" = 2'
    )
    rows = grade(download(5), changed, ROSTER)
    essays = {a: 5, b: 3, c: 2, d: 0, "Ed Eyre": 4.5}
    assert {name: float(row["essay"]) for name, row in rows.items()} == essays
    assert not classroom.ran and (b, "essay", "2", "3", "policy") in classroom.changes()
    uploaded = importers.canvas_grades(classroom.out / "upload/grades.csv", ["7"])
    assert uploaded == {(f"100{n}", "7"): essays[name] + (n != 1) for n, name in enumerate(NAMES)}
    page.goto(next(classroom.out.glob(f"students/{b}*/feedback.html")).as_uri())
    said = " ".join(page.inner_text("body").split())
    assert "☑ Names the imbalance +3 ☐ Gives an example does not apply (+2)" in said
    assert 'comment: - "Clear", and short' in said


def test_a_saved_file_loads_in_another_browser_and_only_where_its_work_is(
    grade, sit, browser, tmp_path
):
    grade(download(4), RUBRIC, ROSTER)
    desk = sit("ta1")
    desk.press("2")
    desk.type("c", '=1; "two",\nthree')
    saved = desk.save(tmp_path)
    with browser.new_context() as elsewhere:
        fresh, others = sit("ta1", elsewhere), sit("ta2", elsewhere)
        fresh.press("ArrowRight", "1", "ArrowLeft")
        fresh.load(saved)
        assert fresh.page.input_value("#comment") == '=1; "two",\nthree'
        assert (fresh.text("#score"), fresh.text("#progress")) == ("3 of 5", "2 of 2 marked")
        assert "does not have the work for 1 of its rows" in others.load(saved)
        assert (others.text("#progress"), others.text("#unsaved")) == ("0 of 2 marked", "")


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_enter_makes_a_new_line_that_reaches_the_student(grade, classroom, sit):
    grade(download(2), ALONE)
    desk = sit()
    desk.press("1", "c")
    desk.page.keyboard.type("Good.\nNext, explain 2.")
    assert desk.text("#score") == "2 of 5"
    desk.press("Control+Enter")
    assert desk.text("#score") == "Not marked"
    desk.save(classroom.out / "decisions")
    grade(download(2), ALONE)
    desk.page.goto(next(classroom.out.glob(f"students/{desk.labels[0]}*/feedback.html")).as_uri())
    assert "Good.\nNext, explain 2." in desk.text("body")


def test_only_what_is_in_a_file_that_arrived_counts_as_saved(grade, sit):
    grade(download(2), ALONE)
    desk = sit()
    desk.press("1")
    with desk.page.expect_download() as saving:
        desk.press("s")
    saving.value.cancel()
    desk.reload()
    assert desk.text("#unsaved") == "1 change not saved to a file"
    desk.press("s", "n", "2")
    assert desk.text("#unsaved") == "2 changes not saved to a file"
    desk.page.click("#have-file")
    assert desk.text("#unsaved") == "1 change not saved to a file"


def test_each_row_names_who_decided_it_and_the_later_wins(grade, sit, browser, tmp_path):
    grade(download(4), RUBRIC, ROSTER)
    desk = sit("ta1")
    desk.press("1", "n", "1")
    earlier = desk.save(tmp_path / "earlier")
    desk.page.fill("#marker", "")
    desk.page.keyboard.type("Dr Knox\n")
    assert (desk.text("#score"), desk.text("#state")) == ("2 of 5", "decided by ta1")
    desk.reload()
    desk.press("2", "ArrowLeft", "x", "u")
    later = desk.save(tmp_path)
    header, *rows, end = rows_in(later)
    assert (
        ",".join(header)
        == "student,item,value,comment,marker,decided,work,assignment,assignment_id"
    )
    assert sorted(row[4] for row in rows) == ["Dr Knox", "ta1"]
    assert {row[8] for row in rows} == {"a" + desk.page.evaluate("desk.id")}
    assert end == ["(end of file 2)", *[""] * 8]
    assert sit("ta1").page.input_value("#marker") == "ta1"
    with browser.new_context() as elsewhere:
        fresh = sit("ta1", elsewhere)
        fresh.load(later)
        assert "later decision" in fresh.load(earlier)
        fresh.press("ArrowRight")
        assert (fresh.text("#score"), fresh.text("#state")) == ("5 of 5", "decided by Dr Knox")
        assert fresh.text("#unsaved") == "All saved to a file"


def test_another_markers_row_is_shown_and_can_be_cleared(grade, classroom, sit):
    grade(download(1), ALONE)
    classroom.save("Knox", 1, "1000,essay,4,Fine")
    grade(download(1), ALONE)
    desk = sit()
    assert (desk.text("#score"), desk.text("#state")) == ("4 of 5", "decided by Knox")
    desk.press("x")
    assert desk.text("#score") == "Not marked"


def test_a_mark_on_work_that_has_left_is_discarded_without_a_row(grade, sit, tmp_path):
    grade(download(2), ALONE)
    desk = sit()
    desk.go_to("boberg")
    desk.press("1")
    grade(download(2), ALONE.replace("essay", "report"))
    desk.reload()
    desk.page.click("#drop-strays")
    desk.reload()
    assert desk.page.is_hidden("#strays") and len(rows_in(desk.save(tmp_path))) == 2


def test_a_file_that_is_cut_short_or_another_assignments_is_refused(grade, sit, browser, tmp_path):
    grade(download(1), ALONE)
    desk = sit()
    desk.type("p", "4.5")
    whole, path = desk.save(tmp_path).read_bytes(), tmp_path / "changed.csv"
    refusals = {
        whole[: whole.index(b".5")]: "cut short",
        whole[: whole.index(b"(end")]: "cut short",
        whole.replace(desk.page.evaluate("desk.id").encode(), b"0"): "another assignment",
    }
    with browser.new_context() as elsewhere:
        fresh = sit(at=elsewhere)
        for content, why in refusals.items():
            path.write_bytes(content)
            assert why in fresh.load(path) and fresh.text("#score") == "Not marked"
        path.write_bytes(whole.replace(b",hw,", b",its old name,"))
        fresh.load(path)
        assert fresh.text("#score") == "4.5 of 5"


def test_what_the_released_desk_stored_opens_whole(grade, classroom, sit, tmp_path):
    released = json.loads((RELEASED / "storage.json").read_text(encoding="utf-8"))
    grade(download(4), ALONE.replace("[manual]", 'markers = ["ta1"]\n[manual]'), ROSTER)
    page, new_id = classroom.out / "desk/ta1.html", classroom.desk("ta1")["index"]["id"]
    page.write_bytes(page.read_bytes().replace(new_id.encode(), released["id"].encode()))
    desk = sit("ta1")
    desk.page.evaluate("stored => { Object.assign(localStorage, stored) }", released["storage"])
    desk.reload()
    assert (desk.text("#score"), desk.text("#state")) == ("4.5 of 5", "not saved yet")
    assert desk.text("#progress") == "2 of 4 marked"
    first, second = sorted(rows_in(desk.save(tmp_path))[1:-1])
    assert first[:8] == rows_in(RELEASED / "saved.csv")[1]
    assert second[:5] == ["1003", "essay", "4.5", "", "ta1"]


def test_the_released_desks_file_loads_if_it_is_whole_and_ours(grade, sit, tmp_path):
    grade(download(1), ALONE, ROSTER)
    desk, whole, path = sit(), (RELEASED / "saved.csv").read_bytes(), tmp_path / "changed.csv"
    for content, why in {
        whole[: whole.index(b" [Gives")]: "cut short",
        whole[: whole.index(b"and short")]: "cut short",
        whole.replace(b",hw", b",hw2"): "another assignment, hw2",
    }.items():
        path.write_bytes(content)
        assert why in desk.load(path) and desk.text("#score") == "Not marked"
    desk.load(RELEASED / "saved.csv")
    assert (desk.text("#score"), desk.text("#state")) == ("5 of 5", "decided by ta1")
    assert desk.page.input_value("#comment") == '- "Clear",\nand short'


def test_a_new_desk_goes_on_from_the_last_file_and_can_take_a_mark_back(grade, classroom, sit):
    grade(download(1), ALONE)
    classroom.save("marker", 1, "1000,essay,[Gives an example],Fine")
    assert grade(download(1), ALONE)["annames"]["essay"] == "3"
    desk = sit()
    assert (desk.text("#score"), desk.text("#unsaved")) == ("3 of 5", "All saved to a file")
    desk.press("x", "u")
    assert (desk.text("#score"), desk.page.input_value("#comment")) == ("3 of 5", "Fine")
    desk.press("x")
    desk.save(classroom.out / "decisions")
    assert grade(download(1), ALONE)["annames"]["essay"] == "waiting"
    assert "lacks" not in classroom.said


def test_marks_in_two_tabs_outlast_a_roster_that_changes_the_ids(grade, classroom, sit):
    files = {f"{name}/metrics.py": RIGHT for name in NAMES[:2]}
    grade(files, ALONE)
    first, second = sit(), sit()
    first.press("1")
    second.press("ArrowRight", "2")
    a, b = first.labels
    grade(files, ALONE, ROSTER)
    sit().save(classroom.out / "decisions")
    rows = grade(files, ALONE, ROSTER)
    assert (rows[a]["essay"], rows[b]["essay"]) == ("2", "3")


def test_a_browser_that_stores_nothing_says_so_at_once_and_still_saves(
    grade, classroom, sit, context
):
    grade(download(1), ALONE)
    assert sit().page.is_hidden("#no-storage")
    context.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    desk = sit()
    assert desk.page.is_visible("#no-storage")
    desk.press("1")
    desk.save(classroom.out / "decisions")
    assert grade(download(1), ALONE)["annames"]["essay"] == "2"


def test_a_task_is_overridden_and_a_mistyped_mark_is_no_mark(grade, classroom, sit):
    grade(download(2), ALONE)
    desk = sit()
    desk.page.select_option("#item", "metrics.accuracy")
    desk.press("n")
    assert "return 100 *" in desk.text(".failing") and "Too large." in desk.text("#verdict")
    desk.press("p", "1", "5")
    assert "0 to 1" in desk.text("#points-error") and desk.text("#score") == "0 of 1"
    desk.press("Escape")
    desk.type("p", "0.5")
    desk.save(classroom.out / "decisions")
    assert scores(grade(download(2), ALONE)) == {"annames": "1", "boberg": "0.5"}


def test_a_mark_from_an_old_desk_on_replaced_work_is_looked_at_again(grade, classroom, sit):
    grade(download(1), ALONE, ROSTER)
    desk, rewritten = sit(), download(1, "Another essay.")
    grade(rewritten, ALONE, ROSTER)
    desk.press("1")
    desk.save(classroom.out / "decisions")
    assert "work has changed" in grade(rewritten, ALONE, ROSTER)["Ann Ames"]["reason"]
    desk.reload()
    assert "has changed" in desk.text("#warning") and desk.text("#progress") == "0 of 1 marked"
    desk.press("k")
    desk.save(classroom.out / "decisions/later")
    row = grade(rewritten, ALONE, ROSTER)["Ann Ames"]
    assert (row["score"], row["reason"]) == ("3", "")


def test_unsaved_marks_follow_a_reworded_line_or_ask_to_be_made_again(grade, sit):
    grade(download(1), ALONE)
    desk, reworded = sit(), ALONE.replace("Gives an example", "Has an example")
    desk.press("1", "2")
    grade(download(1), reworded)
    desk.reload()
    assert "Gives an example" in desk.text("#warning") and desk.text("#score") == "Not marked"
    grade(download(1), f'{reworded}"Gives an example" = "Has an example"')
    desk.reload()
    assert desk.text("#score") == "5 of 5"


def test_a_group_is_marked_once_and_an_adjustment_locks_its_item(grade, classroom, sit):
    worksheet = "Identifier,Full name,Group,Grade,Last modified (grade)\n" + "".join(
        f"Participant {n},{NAMES[n]},{group},,-\n" for n, group in enumerate(["Red", "Red", "Blue"])
    )
    files = {
        f"{g}_{n}_assignsubmission_file/metrics.py": RIGHT for g, n in (("Red", 7), ("Blue", 8))
    }
    classroom.adjust("Cy Cole,essay,1,On appeal")
    grade(files, ALONE, worksheet)
    desk = sit()
    for label in ("Ann Ames, Bo Berg", "Cy Cole"):
        desk.go_to(label)
        desk.press("2")
    assert "adjustments.csv" in desk.text("#warning") and desk.text("#score") == "1 of 5"
    desk.save(classroom.out / "decisions")
    assert list(scores(grade(files, ALONE, worksheet)).values()) == ["4", "4", "2"]


def test_another_weeks_file_is_refused(grade, classroom, sit):
    grade(download(1), ALONE)
    desk = sit()
    desk.press("1")
    desk.save(classroom.out / "decisions")
    with pytest.raises(UserError, match="another assignment: it was called hw"):
        grade(download(1), ALONE.replace('"hw"', '"hw2"'))


def test_names_are_hidden_until_asked_for(grade, sit):
    grade(download(1), ALONE, ROSTER)
    desk = sit()
    assert not {"Ann", "Ames", "1000"} & set(
        desk.text("body").replace("_", " ").replace(":", " ").split()
    )
    desk.press("h")
    assert "By Ann Ames" in desk.text("#written") and "Ann Ames" in desk.text("#hand-in")


def test_a_name_is_hidden_however_it_is_spaced(grade, sit):
    essays = {
        "王小明": ("我是王小明。王 小明的Python作业", "我是▒▒▒。▒▒▒的Python作业"),
        "山田 太郎": ("山田太郎です", "▒▒▒です"),
        "nunezjose": ("By José Núñez, or JoseNunez.", "By ▒▒▒, or ▒▒▒."),
        "Will Long": ("WillLong, long_will: it will be long", "▒▒▒, ▒▒▒: it will be long"),
        "Sukarno": ("我是Sukarno。", "我是▒▒▒。"),
        "Max": ("Max takes the max", "▒▒▒ takes the max"),
    }
    grade({f"submitted/{name}/e.txt": text for name, (text, _) in essays.items()}, ALONE)
    desk = sit()
    for name, (_, hidden) in essays.items():
        desk.go_to(name)
        assert desk.text(".writing") == hidden and name not in desk.text("body")


def test_nothing_of_a_students_runs_loads_or_links(grade, classroom, sit, context, tmp_path):
    markup = (
        "</script><script>document.title = 'ran'</script>\n\n"
        "<img src=beside.png onerror=\"document.title = 'ran'\"> <a href=beside.html>here</a>\n\n"
        "<style>body { display: none }</style> <iframe src=beside.html></iframe>\n\n"
        r"![plot](beside.png) [there](beside.html) $\href{beside.html}{x} \text{<img src=x>}$"
    )
    drawing = (
        "<svg xmlns='http://www.w3.org/2000/svg'><script>top.document.title = 'ran'</script></svg>"
    )
    saved = json.loads(notebook(f"{RIGHT}# </script><img src=x>"))
    saved["cells"][1]["outputs"] = [{"data": {"text/html": f"<table><tr><td>{markup}"}}]
    files = {"a.md": markup, "a.html": markup, "a.txt": markup, "a.svg": drawing, "a.xml": markup}
    files |= {"metrics.ipynb": json.dumps(saved), "a.pdf": PNG}
    grade({f"<img src=x>/{name}": text for name, text in files.items()} | {"b/": ""}, ALONE)
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    desk = sit()
    desk.go_to("<img src=x>")
    desk.press("h")
    assert desk.page.title() == "Desk of marker: hw" and asked == [desk.path.as_uri()]
    active = "a, script, style, iframe, [onerror], [href], [style], img:not([src^='data:'])"
    assert desk.page.locator(".theirs, #code").locator(active).count() == 0
    assert "there (beside.html)" in desk.text("#written")
    assert "<script>document.title" in desk.page.locator(".writing").all_inner_texts()[1]
    offered = {}
    for button in desk.page.get_by_role("button", name="Download").all():
        with desk.page.expect_download() as saving:
            button.click()
        offered[saving.value.suggested_filename.partition(".")[2]] = (
            saving.value.path().read_bytes()
        )
    assert offered == {"pdf": PNG, "xml.txt": markup.encode()}


def pdf_with_a_script():
    """Its script is packed and its names are escaped, as the format allows."""
    script = b"5 0 <</S/Java#53cript/J#53(app.alert\\('ran'\\))>>"
    packed, words = zlib.compress(script), b"BT /F 20 Tf 20 90 Td (My essay) Tj ET % /JS"
    font = b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    link = b"/Annots[<</Subtype/Link/Rect[0 0 200 200]/T(/URI)/A<</S/URI/URI(beside.html)>>>>]"
    objects = {
        1: b"<</Type/Catalog/Pages 2 0 R/OpenAction 5 0 R>>",
        2: b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        3: b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R%b%b>>" % (font, link),
        4: b"<</Length %d>>stream\n%b\nendstream" % (len(words), words),
        6: b"<</Type/ObjStm/N 1/First 4/Filter/FlateDecode>>stream\n%b\nendstream" % packed,
    }
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in objects.items())
    return b"%PDF-1.5\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF", words


def test_a_pdf_is_read_on_the_desk_without_its_scripts_and_links(grade, sit):
    pdf, words = pdf_with_a_script()
    locked = pdf.replace(b"/Root", b"/Encrypt 9 0 R/Root")
    grade(
        {"submitted/a/1.pdf": pdf, "submitted/a/2.pdf": locked, "submitted/a/3.pdf": pdf[:99]},
        ALONE,
    )
    desk = sit()
    copy = desk.page.evaluate("async () => (await inertPdf(await offered(0))).text()")
    assert words.hex() in copy and "app.alert" in copy
    assert not re.search("/J|/URI|/ObjStm", copy)
    desk.page.locator(".pdf", has_text="Download it to read it").nth(1).wait_for()
    if not desk.page.evaluate("navigator.pdfViewerEnabled"):
        pytest.skip("needs a Chromium with its PDF viewer")
    desk.page.wait_for_selector("[data-pdf='0'] iframe[src^='blob:']")
    desk.press("1")
    assert desk.text("#score") == "2 of 5"


def test_tables_equations_and_plots_are_drawn(grade, sit):
    saved = json.loads(notebook(RIGHT, "plt.plot(x)"))
    saved["cells"][0]["source"] = "| a | b |\n|---|---|\n| 1 | 2 |\n\n$$\\frac{TP}{TP + FP}$$"
    saved["cells"][2]["outputs"] = [{"data": {"image/png": base64.b64encode(PNG).decode()}}]
    grade({"submitted/a/metrics.ipynb": json.dumps(saved)}, ALONE)
    page = sit().page
    assert page.locator(".writing td").all_inner_texts() == ["1", "2"]
    above, below = (part.bounding_box() for part in page.locator("mfrac > *").all())
    assert above["y"] + above["height"] <= below["y"]
    page.wait_for_function("() => document.querySelector('.writing img').naturalWidth === 1")


def test_an_error_in_a_notebook_marks_its_line(really_grade, sit):
    broken = "def accuracy(y_true, y_pred):\n    total = 0\n    return len(y_true) / total"
    really_grade({"submitted/a/metrics.ipynb": notebook("import numpy", broken)})
    assert sit().text(".failing").split("\n")[0].strip() == "return len(y_true) / total"


def test_a_change_to_a_passed_or_unstarted_task_shows(grade, classroom, sit):
    statuses = {"metrics.accuracy": "passed", "metrics.recall": "todo"}
    classroom.verdict = lambda _: Outcome([TaskResult(*one, 0, 1) for one in statuses.items()])
    classroom.adjust("a,accuracy,0.25,Copied", "a,recall,0.5,On paper")
    grade({"submitted/a/metrics.py": RIGHT}, tasks=json.dumps(list(statuses)))
    said = sit().text("#verdicts")
    assert all(words in said for words in ("gave this 0.25", "Copied", "gave this 0.5", "On paper"))


def test_any_two_of_a_ring_and_the_solution_stand_side_by_side(grade, sit):
    ring = {f"ring{n}/metrics.py": f"{OWN[0]}\n# {n}" for n in range(8)}
    # The copy has no lesson and no docstrings, and its order is turned round.
    functions = material.solution("metrics").split("\n\n\ndef ")[1:]
    pasted = "".join(f"def {text}\n" for text in reversed(functions))
    grade(HONEST | ring | {"pasted/metrics.py": f"import numpy as np\n{pasted}"})
    desk = sit()
    desk.press("h")
    desk.go_to("ring7")
    desk.page.wait_for_selector(".sides")
    options = [
        text.partition(":")[0] for text in desk.page.locator("#similar option").all_inner_texts()
    ]
    assert sorted(options) == ["The solution", "own0", *(f"ring{n}" for n in range(7))]
    desk.page.select_option("#similar select", index=len(options) - 2)
    desk.page.wait_for_selector(".sides .shared")
    desk.go_to("pasted")
    desk.page.wait_for_selector(".sides")
    rows = desk.page.evaluate(
        """() => [...document.querySelectorAll(".sides")].map((row) => [...row.children].map(
            side => [...side.querySelectorAll("li")].map(li => [li.textContent, li.offsetTop])))"""
    )
    assert len(rows) > 3 and all(ours == theirs for ours, theirs in rows)
