"""An exercise whose data comes from a code in the student's own work."""

import csv
import json

import pytest

from autograder.course import material, syllabus, variants
from autograder.course.notebooks import practice_notebook
from autograder.course.settings import read_course

SAMPLE = "sample22"
FILES = {
    "pack.toml": "format = 1",
    "course.toml": 'packs = ["."]\nmodules = ["mine"]',
    "mine/exercise.toml": f'title = "Mine"\nsample_code = "{SAMPLE}"\n'
    '[tasks.word]\npoints = 1\nseconds = 10\nhints = ["Read it."]',
    "mine/variant.py": 'def files(code):\n    return {"word.txt": code[::-1].encode()}',
    "mine/rules.py": "from autograder.checks import rule\n@rule('word')\n"
    "def is_theirs(student):\n    student.call().expect(student.variant[::-1])",
    "mine/solution.py": f'''"""# Mine"""

DATA_CODE = "{SAMPLE}"


def word():
    """Return the word in your file."""
    ### BEGIN SOLUTION
    return open("word.txt").read()
    ### END SOLUTION
''',
}


def answer(code):
    return f'DATA_CODE = "{code}"\nWORD = open("word.txt").read()\ndef word():\n    return WORD\n'


@pytest.fixture
def course(tmp_path):
    for name, text in FILES.items():
        (path := tmp_path / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "pack" / "course.toml"


def test_start_gives_a_code_once_and_reset_keeps_it(course, tmp_path, autograder, monkeypatch):
    autograder("init", tmp_path / "work", "--course", course)
    monkeypatch.chdir(tmp_path / "work")
    file = tmp_path / "work/exercises/mine.py"
    file.write_bytes(before := b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert autograder("start", "mine")[0] == 0
    code = variants.code_in(file.read_text(encoding="utf-8-sig"))
    assert variants.is_code(code) and file.read_bytes().replace(code.encode(), b"") == before
    (data := tmp_path / "work/word.txt").write_text("edited")
    assert "not the file for your code" in autograder("start", "mine")[1]
    assert data.read_text() == "edited"
    autograder("reset", "mine")
    assert variants.code_in(file.read_text()) == code
    file.write_text(answer(code))
    assert autograder("check", "mine")[0] == 0


@pytest.mark.parametrize(
    ("code", "marking", "status", "words"),
    [
        ("abcd2345", True, "passed", ""),
        (SAMPLE, False, "passed", "earns nothing"),
        (SAMPLE, True, "failed", "earns nothing"),
        ("", False, "error", "autograder start mine"),
        ("abcd234", False, "error", "not a whole code"),
    ],
)
def test_the_code_decides(course, grade_source, code, marking, status, words):
    packs, files = read_course(course).packs, {"word.txt": "edited"}
    result = grade_source(answer(code), "mine.word", packs=packs, marking=marking, files=files)
    assert result.status == status and words in result.message


@pytest.mark.heavy
def test_a_class_needs_no_roster_and_shared_codes_are_flagged(course, tmp_path, autograder):
    settings = read_course(course)
    notebook = json.loads(practice_notebook(syllabus.modules()["mine"], settings, {}, None))
    assert SAMPLE not in json.dumps(notebook) + material.stub("mine")
    for cell in notebook["cells"]:
        text = variants.with_code("".join(cell["source"]), "abcd2345")
        cell["source"] = text.replace("raise NotImplementedError()", "return '5432dcba'")
    work = {"a/mine.ipynb": json.dumps(notebook), "b/mine.py": answer("ABCD2345")}
    for name, text in (work | {"c/mine.py": answer("wxyz6789")}).items():
        (path := tmp_path / "in" / name).parent.mkdir(parents=True)
        path.write_text(text)
    out = tmp_path / "out"
    autograder("grade", tmp_path / "in", "--out", out, "--course", course, "--no-sandbox")
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["mine.word"], row["similar_to"]) for row in csv.DictReader(file)]
    assert rows == [("1", "b (the same data code)"), ("1", "a (the same data code)"), ("1", "")]
