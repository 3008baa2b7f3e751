"""The built wheel, used away from the checkout."""

import re
import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from autograder.course import material, syllabus
from tests.classroom.samples import NO_SANDBOX, RIGHT, read_grades, write, zipped
from tests.helpers import CHECKOUT, WRONG_PRECISION, run, solution_with

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("dist")
    built = run("hatchling", "build", "--target=wheel", f"--directory={folder}")
    assert built.returncode == 0, built.stdout
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Return the Python of a new environment that has the wheel, and borrows our libraries."""
    root = tmp_path_factory.mktemp("venv")
    venv.create(root)
    paths = sysconfig.get_paths("venv", {"base": root, "platbase": root})
    zipfile.ZipFile(wheel).extractall(paths["purelib"])
    (Path(paths["purelib"]) / "libraries.pth").write_text(str(Path(pytest.__file__).parents[1]))
    return Path(paths["scripts"]) / ("python.exe" if sys.platform == "win32" else "python")


def test_the_wheel_lacks_no_file_of_the_package(wheel):
    """The build leaves out whatever .gitignore names, which no test in a checkout notices."""
    files = [path.relative_to(CHECKOUT) for path in (CHECKOUT / "autograder").rglob("[!.]*.*")]
    wanted = {path.as_posix() for path in files if "__pycache__" not in path.parts}
    assert wanted - set(zipfile.ZipFile(wheel).namelist()) == set()


def test_the_wheel_holds_one_package_no_solution_and_no_pytest_plugin(wheel):
    archive = zipfile.ZipFile(wheel)
    names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"autograder"}
    text = b"\n".join(archive.read(name) for name in names if "/data/" not in name).decode()
    assert "pytest11" not in text
    for module in syllabus.modules():
        for block in material.SOLUTION_BLOCK.finditer(material.solution(module)):
            answer = "\n".join(block[0].strip().splitlines()[1:-1]).strip()
            assert len(answer) < 40 or answer not in text


def test_lessons_and_notebooks_come_from_the_wheel_for_any_pack(installed, tmp_path):
    def command(*arguments, cwd):
        return run("autograder", *arguments, cwd=cwd, python=installed)

    command("new", "pack", "churn", cwd=tmp_path)
    (tmp_path / "pack/both.toml").write_text('packs = ["."]\nmodules = ["search", "churn"]')
    command("init", "home", "--notebooks", "--course=pack/both.toml", cwd=tmp_path)
    home = tmp_path / "home"
    command("lesson", "--web", cwd=home)
    for folder, suffix in (("notebooks", "ipynb"), ("lessons", "html")):
        assert "data:image/png" in (home / folder / f"search.{suffix}").read_text("utf-8")
        assert "SOLUTION" not in (home / folder / f"churn.{suffix}").read_text("utf-8")
    assert "not on this computer" in command("compare", "grid_search", cwd=home).stdout


def test_a_student_works_from_the_wheel(installed, tmp_path):
    home = tmp_path / "my course é"
    assert run("autograder", "init", home, cwd=tmp_path, python=installed).returncode == 0
    inside = {"cwd": home / "exercises", "python": installed}
    (home / "exercises/metrics.py").write_text(
        solution_with("metrics", WRONG_PRECISION), encoding="utf-8"
    )
    (home / "exercises/titanic.py").write_text(material.solution("titanic"), encoding="utf-8")

    graded = run("pytest", "autograder", "-k", "metrics.precision or sex_baseline", **inside)
    assert "1 failed, 1 passed" in graded.stdout
    assert "This is recall" in run("autograder", "hint", "precision", **inside).stdout
    assert "1 failed" in run("pytest", "autograder", "--lf", **inside).stdout.splitlines()[-1]
    assert "harmonic mean" in run("autograder", "lesson", "metrics", **inside).stdout
    for command in (["pytest", "autograder", "--solutions"], ["autograder", "audit"]):
        assert "needs a checkout" in run(*command, **inside).stdout


def test_an_instructor_goes_from_new_to_marks_with_the_wheel_alone(installed, tmp_path):
    def succeeds(*arguments):
        done = run("autograder", *arguments, cwd=tmp_path, python=installed)
        assert done.returncode == 0, done.stdout

    course = ("--course", "my-pack/course.toml")
    succeeds("new", "my-pack", "churn")
    succeeds("audit", "churn", "--quick", "--jobs=1", *course)
    for kind, where in [("student", "handout"), ("nbgrader", "nb"), ("gradescope", "a.zip")]:
        succeeds("release", kind, where, *course)
    (tmp_path / "downloads/one").mkdir(parents=True)
    shutil.copy(tmp_path / "my-pack/churn/solution.py", tmp_path / "downloads/one/churn.py")
    succeeds("grade", "downloads", "--out", "marks", "--no-sandbox", *course)
    assert "one,graded,3,3" in (tmp_path / "marks/grades.csv").read_text("utf-8")

    succeeds("release", "gradescope", "ours.zip", "--exercise=titanic")
    succeeds("release", "student", "ours", "--exercise=titanic")
    (tmp_path / "ours/exercises/titanic.py").write_text(material.solution("titanic"), "utf-8")
    assert run("autograder", "check", cwd=tmp_path / "ours", python=installed).returncode == 0


def test_the_wheel_finds_a_pasted_solution_by_its_hashes_alone(installed, tmp_path):
    (tmp_path / "class/one").mkdir(parents=True)
    (tmp_path / "class/one/metrics.py").write_text(material.solution("metrics"), "utf-8")
    (tmp_path / "follow.toml").write_text("follow_through = true")
    grade = [
        "autograder",
        "grade",
        "class",
        "--out=marks",
        "--exercise=metrics.accuracy",
        "--no-sandbox",
    ]
    where = {"cwd": tmp_path, "python": installed}
    assert "one: the solution" in run(*grade, **where).stdout
    page = (tmp_path / "marks/desk/marker.html").read_text("utf-8")
    assert '{"definitions":[],"hashes":[' in page and '"runs":[[' in page
    assert "needs the solution" in run(*grade, "--course=follow.toml", **where).stdout


def test_the_manuals_week_starts_from_the_wheel(installed, tmp_path):
    guide = (CHECKOUT / "docs/instructors.md").read_text(encoding="utf-8")
    course, release, grade = re.findall(r"```\w+\n(.*?)```", guide, re.DOTALL)[:3]
    roster = "Student,ID,Section,hw2 (71)\nPoints Possible,,,13\nStudent 1,1001,A,\n"
    download = zipped({"student1_1001_9001_metrics.py": RIGHT})
    write(tmp_path, {"hw2.toml": course, "gradebook.csv": roster, "submissions.zip": download})
    for command in (release, grade + " --no-sandbox" * bool(NO_SANDBOX)):
        done = run(*command.split(), cwd=tmp_path, python=installed)
        assert done.returncode == 0, done.stdout
    assert read_grades(tmp_path / "marks")["Student 1"]["score"] == "1"
