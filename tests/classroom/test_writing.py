"""What a desk shows of a hand-in: all that is the student's, and nothing that is ours."""

import base64
import json
from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup

from autograder.classroom.desk import safe_html
from autograder.course import lessons, material, syllabus
from autograder.course.notebooks import source_notebook
from autograder.course.policy import Policy
from autograder.course.settings import Settings
from autograder.study import workspace
from tests.classroom.samples import PNG, RIGHT
from tests.helpers import CHECKOUT


@pytest.fixture
def written(grade, classroom):
    def written(files, course=""):
        grade({f"submitted/a/{name}": content for name, content in files.items()}, course)
        return BeautifulSoup(classroom.work("a")["html"], "html.parser").find(id="written")

    return written


def own_text(page):
    return [" ".join(block.get_text().split()) for block in page.select(".writing")]


def test_an_essay_in_any_form_is_shown_or_offered(written):
    shown = {"e.tex": r"\section{Why}", "e.rst": "Why\n===", "e.txt": "Because."}
    offered = dict.fromkeys(
        ["e.doc", "e.docx", "e.pages", "e.pdf", "e.rar", "essay", "more.py"], "?"
    )
    page = written({"metrics.py": RIGHT, "timestamp.txt": "2027-01-01 10:00"} | shown | offered)
    assert own_text(page) == ["Why ===", r"\section{Why}", "Because."]
    assert [one.get_text() for one in page.select(".offer .named")] == list(offered)


def test_what_does_not_fit_is_offered_or_named(written, classroom, monkeypatch):
    monkeypatch.setattr("autograder.classroom.desk.writing.MAX_CHARACTERS", 100)
    monkeypatch.setattr("autograder.classroom.desk.writing.MAX_DESK_BYTES", 500)
    page = written({"a.md": "word " * 50, "b.pdf": "?" * 400})
    assert (
        "The rest is in the file" in own_text(page)[0] and "a.md" in page.select_one(".offer").text
    )
    assert "no room on this desk for submitted/a/b.pdf" in page.text
    assert "has no room for every" in classroom.said


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_a_notebook_shows_only_what_the_student_added(written, keeps_ids):
    pictures = {part.file: PNG for part in lessons.parts("metrics")}
    settings = Settings(policy=Policy("hw"))
    saved = json.loads(source_notebook(syllabus.modules()["metrics"], settings, pictures))
    cells = {cell["id"]: cell for cell in saved["cells"]}
    cells["task_accuracy"]["source"].append("\n\nMy answer, under the statement.")
    cells["plot"]["outputs"] = [{"data": {"image/png": base64.b64encode(PNG).decode()}}]
    quotation = max(material.lesson("metrics").splitlines(), key=len)
    attached = {"p.png": {"image/png": base64.b64encode(PNG).decode()}}
    own = {"source": f"Mine. ![](attachment:p.png)\n\n{quotation}", "attachments": attached}
    saved["cells"].append({"cell_type": "markdown", "id": "x", **own})
    for cell in [] if keeps_ids else saved["cells"]:
        del cell["id"]
    page = written({"metrics.ipynb": json.dumps(saved)}, 'name = "hw"')
    first, second = own_text(page)
    assert first == "My answer, under the statement." and len(second) > 50
    assert len(page.select("img")) == 1 and not page.select("details")


def test_an_older_lesson_is_never_called_the_students(written):
    older = (CHECKOUT / "tests/released/730f986/nbgrader/metrics.ipynb").read_bytes()
    assert own_text(written({"metrics.ipynb": older})) == []


@pytest.mark.parametrize(
    "readme",
    [
        workspace.README,
        material.bundle_readme("", ["metrics"], None, {}),
        (CHECKOUT / "README.md").read_text(encoding="utf-8"),
    ],
    ids=["workspace", "bundle", "clone"],
)
def test_the_kit_around_the_answers_is_not_shown(written, readme):
    kit = dict.fromkeys(["LICENSE", "course.toml", "autograder/notes.md", "packs/p/lesson.md"], "x")
    kit |= {"exercises/metrics.py": RIGHT, "exercises/curves.py": material.stub("curves")}
    page = written(
        kit | {"README.md": f"{readme}\nMy essay.".replace("\n", "\r\n"), "docs/e.md": "More."}
    )
    assert own_text(page) == ["My essay.", "More."] and not page.select(".offer, details")


def test_a_platforms_text_keeps_its_tables_equations_and_link(written):
    text = r"<table><tr><td>\(a^2\)</td></tr></table><img data-equation-content='\sqrt{b}' src=eq>"
    link = '<meta http-equiv="Refresh" content="0; url=essay.example/a">'
    page = written({"onlinetext.html": text, "link.html": link})
    assert page.select("td msup") and page.select("msqrt") and "essay.example/a" in own_text(page)


@pytest.mark.parametrize(
    "text",
    [
        r"$\frac{a$",
        r"$\left( x$",
        r"$x^2^3$",
        r"$\newcommand{\a}{\a\a}\a$",
        "$5 or $6",
        "a <c and d> e",
    ],
)
def test_what_is_no_equation_or_markup_keeps_its_words(text):
    shown = BeautifulSoup(safe_html.from_markdown(text, lambda _: ""), "html.parser").get_text()
    assert text.strip("$") in shown


@pytest.mark.parametrize(
    ("text", "display"),
    [
        (r"So \(a_1 * b_2 * c\) holds.", "inline"),
        (r"So \\( a_1 \\) holds.", "inline"),
        (r"So \[a_1\] holds.", "block"),
        ("So\n- \\[a_1\\]\n\nholds.", "block"),
        ("So\n\\[\na_1\n=\nb\n- c\n\\]\nholds.", "block"),
        ("- So\n  \\[ a_1\n  + b \\]\n  holds.", "block"),
        ("> So\n> \\[ a_1\n> \\]\n> holds.", "block"),
    ],
)
def test_an_equation_in_brackets_is_drawn(text, display):
    page = BeautifulSoup(safe_html.from_markdown(text, lambda _: ""), "html.parser")
    equation = page.math.extract()
    assert equation["display"] == display and equation.msub and ">" not in equation.text
    assert page.get_text().split() == ["So", "holds."]


def test_a_citation_and_code_are_no_equations():
    page = safe_html.from_markdown(r"See \[1\] and `\(a\)`.", lambda _: "")
    assert page.strip() == r"<p>See [1] and <code>\(a\)</code>.</p>"


def test_a_picture_stands_where_the_essay_puts_it(written):
    pictures = ["a/p.png", "b/p.png", "my plot.png", "unused.png"]
    essay = "One ![](../b/p.png) two ![](figs/my%20plot.png) ![](c/p.png) ![](//x/unused.png)"
    page = written({name: name for name in pictures} | {"text/e.md": essay})
    shown = [
        [base64.b64decode(img["src"].partition(",")[2]).decode() for img in block.select("img")]
        for block in page.select(".writing")
    ]
    assert shown == [["b/p.png", "my plot.png"], ["unused.png"], ["a/p.png"]]
    assert own_text(page)[0].count("not loaded") == 2


def test_a_readme_with_a_deadline_is_not_the_students(written):
    readme = material.bundle_readme("", ["metrics"], datetime(2027, 2, 1, tzinfo=UTC), {"essay": 5})
    course = "due = 2027-02-03T12:00:00Z\n[manual]\nessay = 5"
    assert own_text(written({"README.md": f"{readme}\nMy essay."}, course)) == ["My essay."]
