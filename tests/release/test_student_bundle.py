import sys

import pytest

from autograder.course import material, syllabus
from tests.release.course import (
    ANSWERS,
    SEED,
    as_module,
    marks_without,
    read_json,
    release,
    run,
    solution_lines,
)

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, course_file):
    folder = tmp_path_factory.mktemp("bundle")
    release("student", folder, f"--course={course_file}")
    return folder


def test_it_holds_stubs_but_no_solution_catalogue_or_seed(bundle):
    files = [path for path in bundle.rglob("*") if path.is_file()]
    parts = {part for path in files for part in path.relative_to(bundle).parts}
    assert not parts & {"solutions", "tests", "catalogue", "audit"}
    assert [path.name for path in (bundle / "exercises").iterdir()] == ["metrics.py"]
    assert (bundle / "exercises" / "metrics.py").read_text("utf-8") == material.stub("metrics")
    secrets = [SEED, *(line for name in syllabus.modules() for line in solution_lines(name))]
    texts = {path.name: path.read_bytes() for path in files if path.stat().st_size < 1_000_000}
    assert [(name, s) for s in secrets for name, text in texts.items() if s.encode() in text] == []


def test_it_grades_with_its_own_kit_and_the_courses_points(tmp_path, course_file):
    release("student", tmp_path, f"--course={course_file}")
    changes, lost = ANSWERS["partial"]
    (tmp_path / "exercises" / "metrics.py").write_text(as_module(changes))
    run(sys.executable, "-m", "pytest", "autograder", "--report=r.json", cwd=tmp_path, status=1)
    tasks = read_json(tmp_path / "r.json")["tasks"]
    assert {task["id"].split(".")[1]: task["score"] for task in tasks} == marks_without(lost)

    refusal = run(
        sys.executable, "-m", "autograder", "release", "nbgrader", "x", cwd=tmp_path, status=2
    )
    assert "needs a checkout" in refusal
    assert "Kept" in release("student", tmp_path, f"--course={course_file}")
    assert (tmp_path / "exercises" / "metrics.py").read_text() == as_module(changes)


def test_a_student_is_sent_to_a_module_that_the_bundle_holds(tmp_path):
    release("student", tmp_path, "--exercise=curves")
    assert "Next: curves." in run(sys.executable, "-m", "autograder", "list", cwd=tmp_path)


def test_its_readme_names_the_deadline_and_the_manual_items_but_no_rubric(tmp_path):
    (course := tmp_path / "course.toml").write_text(
        'modules = ["metrics"]\ndue = 2027-02-01T23:59:00-05:00\n'
        '[manual]\nessay = 5\n[rubric.essay]\n"Names the imbalance" = 5'
    )
    release("student", tmp_path / "bundle", f"--course={course}")
    readme = (tmp_path / "bundle" / "README.md").read_text("utf-8")
    assert "Deadline: 2027-02-01 at 23:59 UTC-05:00" in readme
    assert "`essay` (points: 5)" in readme and "imbalance" not in readme


def test_it_is_not_written_beside_solutions(tmp_path):
    (tmp_path / "solutions").mkdir()
    assert "students must not get" in release("student", tmp_path, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["solutions"]
