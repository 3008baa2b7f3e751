"""Every file that answers a task is graded for its own author, or is named with the reason."""

import json
import random

import pytest

from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.course import material, notebooks, syllabus
from autograder.course.settings import Settings
from tests.classroom import importers
from tests.classroom.samples import (
    PERCENT,
    RIGHT,
    STUB,
    TEST_CELL,
    find_answers,
    notebook,
    write,
    zipped,
)

ONE_STUB = "def accuracy(y_true, y_pred):\n    raise NotImplementedError\n"
PATHS = [
    "metrics.py", "Metrics (1).py", "metrics-2.py", "metrics copy.py", "metrics.ipynb",
    "metrics_backup.py", "homework.py", "Untitled.ipynb", "curves.py", "old/metrics.py",
    "work/metrics.py", "exercises/metrics.py", "solutions/metrics.py", "more.zip",
]  # fmt: skip


def with_text_cell(text, *code):
    saved = json.loads(notebook(*code))
    saved["cells"].append({"cell_type": "markdown", "metadata": {}, "source": text})
    return json.dumps(saved)


def holding(code, path, chance):
    """Return the path by which an answer is known, and a file that holds it."""
    if path.endswith(".zip"):
        return f"{path}/metrics.py", zipped({"metrics.py": code})
    if path.endswith(".py") and chance.random() < 0.85:
        return path, code
    forms = [notebook(code), notebook(ONE_STUB, TEST_CELL, code), with_text_cell(code, ONE_STUB)]
    return path, chance.choice(forms)


LAYOUTS = {
    "folders": lambda n, upload, path: f"s{n}/{path}",
    "sections": lambda n, upload, path: f"section-{'ab'[n % 2]}/s{n}/{path}",
    "listed sections": lambda n, upload, path: f"{['mon', 'tue'][n % 2]}/s{n}/{path}",
    "moodle": lambda n, upload, path: f"s{n}_{20 + n}_assignsubmission_file/{path}",
    "canvas": lambda n, upload, path: f"s{n}_{500 + n}_{upload}_{path.replace('/', '-')}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_answer_is_graded_for_its_author_or_named_with_a_reason(grade, classroom, layout):
    chance, files, answers = random.Random(layout), {}, []
    for n in range(40):
        for path in chance.sample(PATHS, chance.randint(1, 4)):
            name = LAYOUTS[layout](n, 9000 + len(files), path)
            if chance.random() < 0.15 and path.endswith(".py"):
                files[name] = STUB
                continue
            mark = f"# answer {len(files)}."
            known_as, files[name] = holding(chance.choice([RIGHT, PERCENT]) + mark, name, chance)
            answers.append((f"s{n}", known_as, mark))
    everyone = {f"s{n}" for n in range(40)}
    rows = grade(files, roster="\n".join(everyone) if layout == "listed sections" else None)
    assert rows.keys() == everyone
    graded = 0
    for author, file, mark in answers:
        (folder,) = [
            *classroom.out.glob(f"students/{author}"),
            *classroom.out.glob(f"students/{author}_*"),
        ]
        report = json.loads((folder / "report.json").read_bytes())["modules"]["metrics"]
        code = "".join(p.read_text() for p in classroom.out.glob(f"code/{folder.name}/*"))
        reasons = [why for place, why in report["not_graded"].items() if place.startswith(file)]
        is_doubted = (
            rows[author]["status"] == "ambiguous" and "folder of students" in report["reason"]
        )
        assert mark in code or any(reasons) or is_doubted, (file, report)
        graded += mark in code
        if mark in code:
            assert file in report["sha256"]
    assert 10 < graded < len(answers)


SECTIONS = {"a1/metrics.py": RIGHT, "a2/metrics.py": STUB}, {"b1/metrics.py": RIGHT}


def in_folders(*names, sections=SECTIONS):
    pairs = zip(names, sections, strict=True)
    return {f"{name}/{path}": text for name, files in pairs for path, text in files.items()}


def test_students_in_section_folders_and_archives_have_their_own_rows(grade, classroom):
    assert list(grade(in_folders("section-a", "section-b"))) == ["a1", "a2", "b1"]
    assert "Read as sections, with students inside: section-a, section-b." in classroom.said
    archives = {f"Section {n}.zip": zipped(files) for n, files in enumerate(SECTIONS)}
    assert [row["status"] for row in grade(archives).values()] == ["graded"] * 3


def test_a_folder_that_may_be_a_section_gets_no_mark_until_a_roster_decides(grade):
    files = in_folders("monday", "tuesday")
    row = grade(files)["monday"]
    assert row["score"] == "" and "a1 and a2, so it may be a folder of students" in row["reason"]
    assert list(grade(files, roster="a1\na2\nb1")) == ["a1", "a2", "b1"]
    assert [row["score"] for row in grade(files, roster="monday\ntuesday").values()] == ["1", "1"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["s-1/metrics.py", "s-2/metrics.py"], ["s-3/metrics.py", "s-4/metrics.py"]),
        (
            ["a_501_9001_metrics.py", "b_502_9002_metrics.py"],
            ["c_503_9003_metrics.py", "d_504_9004_metrics.py"],
        ),
    ],
)
def test_sections_under_any_name_are_known_by_what_they_hold(grade, first, second):
    sections = [dict.fromkeys(names, RIGHT) for names in (first, second)]
    rows = grade(in_folders("monday", "tuesday", sections=sections))
    assert [row["score"] for row in rows.values()] == ["1"] * 4


def test_students_own_folders_are_no_sections(grade):
    own = {"draft/metrics.py": STUB, "final/metrics.py": RIGHT}
    assert list(grade(in_folders("one", "two", sections=[own, own]))) == ["one", "two"]
    attempts = {"attempt-1/metrics.py": PERCENT, "attempt-2/metrics.py": RIGHT}
    assert grade(in_folders("one", "two", sections=[attempts, own]))["one"]["score"] == "1"


def test_namesakes_in_two_sections_stay_two_people(grade):
    sections = [{"alex/metrics.py": RIGHT}, {"alex/metrics.py": PERCENT}]
    rows = grade(in_folders("section-a", "section-b", sections=sections))
    assert {name: row["score"] for name, row in rows.items()} == {
        "section-a/alex": "1",
        "section-b/alex": "0",
    }


def test_a_rosters_total_is_no_student(grade):
    for roster in ("name,id\na,1\nTotal,", "id,name\n1,a\nTotal,1\nAverage,", "a\nTOTAL"):
        assert list(grade({"a/metrics.py": RIGHT}, roster=roster)) == ["a"]


def test_no_stub_hides_an_answer_and_a_notebook_may_be_called_py(really_grade):
    files = {
        "above-stub/metrics.ipynb": notebook(RIGHT, ONE_STUB, TEST_CELL),
        "below-test/metrics.ipynb": notebook(ONE_STUB, TEST_CELL, RIGHT),
        "named-py/metrics.py": notebook(RIGHT),
    }
    assert [row["score"] for row in really_grade(files, quick=True).values()] == ["1"] * 3


def test_an_answer_that_is_only_in_a_text_cell_is_named_and_not_uploaded(really_grade, classroom):
    files = {"a_1_91_metrics.ipynb": with_text_cell(f"```python\n{RIGHT}```", ONE_STUB)}
    roster = "Student,ID,Section,hw (7)\nA,1,x,"
    said = "metrics.ipynb, cell 3 is not graded: it is a text cell"
    assert said in really_grade(files, 'name = "hw"', roster)["A"]["reason"]
    assert said in classroom.text("students/*/feedback.html")
    assert importers.canvas_grades(classroom.out / "upload/grades.csv", ["7"]) == {}
    classroom.adjust("1,accuracy,0.5,")
    really_grade(files, 'name = "hw"', roster)
    assert importers.canvas_grades(classroom.out / "upload/grades.csv", ["7"]) == {("1", "7"): 0.5}


@pytest.mark.parametrize("name", syllabus.modules())
def test_what_is_handed_out_holds_nothing_that_is_passed_over(tmp_path, name):
    module = syllabus.modules()[name]
    settings = Settings(task_ids=tuple(task.id for task in module.tasks))
    saved = notebooks.source_notebook(module, settings)
    others = {f"{other}.py": material.stub(other) for other in syllabus.modules() if other != name}
    work = find_answers(write(tmp_path, others | {f"{name}.ipynb": saved}), [name])[name]
    assert (work.submission, work.remark) == (read_notebook(saved, f"{name}.ipynb", name), "")
