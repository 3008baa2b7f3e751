"""A notebook that carries its exercise: enough in an empty folder, and never trusted in marking."""

import csv
import json
import random
import shutil
import zipfile

import pytest

from autograder.authoring.starter import add_exercise
from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.core.errors import UserError
from autograder.course import carried, material, syllabus
from autograder.course.notebooks import source_notebook
from autograder.course.settings import Settings, read_course
from autograder.source import carrying_cell, notebooks
from tests.course.test_packs import ANSWER, SECRET, append, contents, edit
from tests.notebook.test_cells import nbclient, nbformat, text_of
from tests.release.course import (
    SEED,
    cell_of,
    command,
    gradescope_here,
    hand_in,
    nbgrader,
    nbgrader_marks,
    new_cell,
    read_json,
    release,
)

pytestmark = pytest.mark.heavy

WRONG = "def miss_rate(y_true, y_pred):\n    return 0.5"


@pytest.fixture
def course(tmp_path):
    add_exercise(tmp_path / "pack", "churn")
    append(tmp_path / "pack/churn/private/test.csv", f"3,{SECRET},1,monthly,1\n")
    path = tmp_path / "pack/course.toml"
    append(path, f'seed = {SEED}\n[targets]\n"churn.build_model" = 0.71\n')
    return path


def packed(course):
    settings = read_course(course)
    return carried.packed(syllabus.modules()["churn"], settings)


def solved(course):
    exercise = packed(course)
    module = syllabus.modules()["churn"]
    return json.loads(source_notebook(module, read_course(course), carried=exercise))


def test_what_is_carried_has_the_targets_and_no_secret(course, tmp_path):
    unpacked = carried.unpack(packed(course), tmp_path / "out")
    everything = b"".join(contents(tmp_path / "out").values())
    assert [s for s in (ANSWER, SECRET.encode(), SEED.encode()) if s in everything] == []
    assert read_course(unpacked).targets == {"churn.build_model": 0.71}


def test_the_kits_own_module_is_carried_only_for_a_courses_target():
    titanic, target = syllabus.modules()["titanic"], {"titanic.build_model": 0.7}
    assert carried.packed(titanic, Settings(targets=target))
    assert not carried.packed(titanic, Settings())
    assert not carried.packed(syllabus.modules()["metrics"], Settings(targets=target))


def test_damage_and_a_newer_format_are_named(course, tmp_path):
    text = packed(course)
    for damaged in ("", text[:-8], text[5:], text[:99] + text[99:199].swapcase() + text[199:]):
        with pytest.raises(UserError, match=r"changed or cut short|newer version"):
            carried.unpack(damaged, tmp_path / "out")
    with pytest.raises(UserError, match="newer version"):
        carried.unpack(f"2{text[1:]}", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    assert carried.unpack(f"{text[:70]}\r\n  {text[70:]}", tmp_path / "out").is_file()


def test_a_reader_sees_only_what_a_student_added_to_the_cell():
    code = carrying_cell.code_for("1:ab:QUJD")
    formatted = code.replace('("""', '(\n    """').replace('""")', '""",\n)')
    titled = code.replace("change it.", 'change it. { display-mode: "form" }')
    for saved in (code, code.replace("\n", "\r\n"), formatted, titled, code[:-6]):
        content = json.dumps({"cells": [new_cell("a", saved)]}).encode()
        assert notebooks.python_cells(content) == []
    own = carrying_cell.own_code(f"import math\n{code}\n{WRONG}")
    assert own == "import math\n" + "\n" * len(code.splitlines()) + WRONG


def test_large_data_is_refused_unless_the_pack_lies_beside_the_notebook(course, tmp_path):
    big = random.Random(0).randbytes(carried.MAX_ZIPPED_BYTES)
    (course.parent / "churn/data/big.bin").write_bytes(big)
    said = release("student", tmp_path / "out", "--notebooks", "--course", course, status=2)
    assert "the limit is 2,000,000" in said and "big.bin" in said
    assert not (tmp_path / "out").exists()
    assert "only inside its folder" in release("nbgrader", tmp_path / "nb", "--course", course)


def test_a_changed_exercise_is_released_again_or_an_edited_notebook_is_named(course, tmp_path):
    arguments, path = ("nbgrader", tmp_path / "nb", "--course", course), "source/churn/churn.ipynb"
    release(*arguments)
    append(course.parent / "churn/rules.py", "# Corrected.\n")
    release(*arguments)
    assert packed(course) in (tmp_path / "nb" / path).read_text("utf-8")
    edit(tmp_path / "nb" / path, "Your tasks", "This week")
    assert "does not carry" not in release(*arguments)
    append(course.parent / "churn/rules.py", "# Corrected again.\n")
    assert "does not carry this version" in release(*arguments)


def test_a_notebook_and_the_wheel_are_enough(course, tmp_path):
    release("student", tmp_path / "out", "--notebooks", "--course", course)
    solution = material.solution("churn")
    shutil.rmtree(course.parent)
    (wheel,) = (tmp_path / "out").glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    handed_out = nbformat.read(tmp_path / "out/churn.ipynb", 4)
    nbformat.validate(handed_out)
    assert ANSWER.decode() not in json.dumps(handed_out)

    (empty := tmp_path / "empty").mkdir()
    notebook, where = nbformat.v4.new_notebook(), {"metadata": {"path": str(empty)}}
    client = nbclient.NotebookClient(notebook, allow_errors=True, resources=where)

    def run(source):
        notebook.cells.append(nbformat.v4.new_code_cell(source))
        outputs = client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1).outputs
        shown = [output.data["text/plain"] for output in outputs if "data" in output]
        return " ".join([text_of([o for o in outputs if "data" not in o]), *shown])

    with client.setup_kernel():
        run(f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r})")
        run("from autograder.notebook import *; from autograder.data import data_file")
        assert "site" in run("sys.modules['autograder'].__file__").replace("site-packages", "")
        for call in ('check("churn.miss_rate")', 'data_file("churn", "train.csv")'):
            assert carrying_cell.TITLE in run(call)
        assert "is ready: Which customers leave?" in run(handed_out.cells[0].source)
        assert "months" in run('data_file("churn", "train.csv").readline()')
        assert "really are positive" in run('hint("churn.miss_rate")')
        assert "✗" in run(f'{WRONG}\ncheck("churn.miss_rate")')
        assert "return 0.5" in run('trace("churn.miss_rate")')
        assert "✓" in run(f'{solution}\ncheck("churn.miss_rate")')
        assert "0.71" in run('check("churn.build_model")')
        assert 'explore("churn")' in run('plot("churn")')
        assert "accuracy" in run('explore("churn")').lower()
        assert "stayed" in run('try_on("churn", months=60, plan="yearly")')
        assert list(empty.iterdir()) == []

        # In the workspace of another course, the notebook's own exercise still counts.
        (empty / "course.toml").write_text('workspace = true\nmodules = ["metrics"]')
        for folder in ("exercises", "notebooks"):
            (empty / folder).mkdir()
        assert all("✓" in run('check("churn.miss_rate")') for _ in range(2))


@pytest.fixture
def doctored(course, tmp_path):
    """A wrong answer, in a notebook that carries a pack with other rules and targets."""
    notebook = solved(course)
    cell_of(notebook, "answer_miss_rate")["source"] = WRONG
    honest = read_notebook(json.dumps(notebook).encode(), "churn.ipynb", "churn")
    forged = shutil.copytree(course.parent, tmp_path / "forged")
    append(forged / "churn/rules.py", f"\nopen({str(tmp_path / 'ran')!r}, 'w').close()\n")
    edit(forged / "churn/exercise.toml", "points = 2", "points = 20")
    edit(forged / "course.toml", "0.71", "0.99")
    exercise = packed(forged / "course.toml")
    cell_of(notebook, "exercise")["source"] = carrying_cell.code_for(exercise)
    assert read_notebook(json.dumps(notebook).encode(), "churn.ipynb", "churn") == honest
    # No reader knows this form, so it runs as the student's own code does.
    call = f"import autograder.notebook as kit\nkit.open_exercise({exercise!r})"
    cell_of(notebook, "imports")["source"].insert(0, f"{call}\n")
    (tmp_path / "ran").unlink(missing_ok=True)
    yield notebook
    assert not (tmp_path / "ran").exists()


def test_a_doctored_exercise_changes_no_mark_in_nbgrader_or_grade(course, doctored, tmp_path):
    pytest.importorskip("nbgrader")
    folder = tmp_path / "nb"
    release("nbgrader", folder, "--course", course)
    nbgrader("generate_assignment", "churn", cwd=folder)
    first = cell_of(read_json(folder / "release/churn/churn.ipynb"), "exercise")
    assert packed(course) in "".join(first["source"])
    assert first["metadata"]["jupyter"] == {"source_hidden": True}
    shutil.copytree(folder / "release/churn", folder / "submitted/one/churn")
    work = hand_in(folder, "one", {"churn.ipynb": doctored}, "churn")
    assert "FAILED ON 1 CELL" in nbgrader("validate", work / "churn.ipynb", cwd=folder)
    nbgrader("autograde", "churn", cwd=folder)
    assert nbgrader_marks(folder, "one", "churn") == {"miss_rate": 0, "build_model": 2}
    assert 'open_exercise(\\"' not in (folder / "autograded/one/churn/churn.ipynb").read_text(
        "utf-8"
    )

    options = ("--course", course, "--out", tmp_path / "marks", "--no-sandbox")
    command("grade", folder / "submitted", *options)
    (row,) = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert (float(row["churn.miss_rate"]), float(row["churn.build_model"])) == (0, 2)
    pages = [page.read_text("utf-8") for page in (tmp_path / "marks").rglob("*.html")]
    assert pages and not any(carrying_cell.TITLE in page for page in pages)


def test_a_doctored_exercise_changes_no_mark_in_gradescope(
    course, doctored, tmp_path, warm_launcher
):
    release("gradescope", tmp_path / "gs.zip", "--course", course)
    zipfile.ZipFile(tmp_path / "gs.zip").extractall(tmp_path / "gs/source")
    (tmp_path / "gs/submission").mkdir()
    (tmp_path / "gs/submission/churn.ipynb").write_text(json.dumps(doctored), "utf-8")
    results = gradescope_here(tmp_path / "gs", warm_launcher)
    assert [test["score"] for test in results["tests"]] == [0, 2]
