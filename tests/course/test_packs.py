"""An instructor's pack: made, checked, graded and handed out, with its secrets kept."""

import csv
import json
import shutil
import tomllib
import zipfile
from dataclasses import replace

import pytest

from autograder.authoring.starter import add_exercise
from autograder.core.errors import UserError
from autograder.course import material, syllabus
from autograder.course.settings import make_settings, read_course
from autograder.grading import fingerprints
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.release.gradescope.bundle import release_gradescope
from autograder.release.nbgrader.course_folder import release_course
from autograder.release.student_bundle import release_bundle
from tests.helpers import grade, run

pytestmark = pytest.mark.heavy

ANSWER = b"np.logical_not(y_pred"
SECRET = "59.125"  # A bill that only the held-out file has.
WEAK_MODEL = """
def build_model():
    return make_pipeline(make_column_transformer(("passthrough", ["months"])), LogisticRegression())
"""


@pytest.fixture
def pack(tmp_path):
    add_exercise(tmp_path / "my pack", "churn")
    with (tmp_path / "my pack/churn/private/test.csv").open("a") as held_out:
        held_out.write(f"3,{SECRET},1,monthly,1\n")
    return tmp_path / "my pack"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


@pytest.fixture
def graded(pack, warm_launcher):
    def grade_task(task, code="", marking=False):
        settings = replace(read_course(pack / "course.toml"), marking=marking)
        work = Files("exercises", {"churn.py": (material.solution("churn") + code).encode()})
        with Session(work, warm_launcher) as session:
            return grade(syllabus.tasks()[f"churn.{task}"], session, settings)

    return grade_task


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_new_extends_a_pack_keeps_comments_and_overwrites_nothing(pack):
    append(pack / "course.toml", "# Week two.\n")
    add_exercise(pack, "fraud")
    assert read_course(pack / "course.toml").modules == ["churn", "fraud"]
    assert "# Week two." in (pack / "course.toml").read_text()
    for name, words in [("churn", "already"), ("random", "library"), ("my-week", "letters")]:
        with pytest.raises(UserError, match=words):
            add_exercise(pack, name)


PROBE_HERE = """
def twice(f): return 2
@rule("miss_rate")
def probed(student): student.probe({}, "twice").expect(2)
"""


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("solution.py", "### BEGIN SOLUTION", "### BEGIN SOLUTION ", "no space after"),
        ("solution.py", "### BEGIN SOLUTION", "## Begin solution", "Write exactly"),
        ("solution.py", "### END SOLUTION", "### END SOLUTON", "Write exactly"),
        ("solution.py", "    ### END SOLUTION\n", "", "END SOLUTION"),
        ("solution.py", "    ### END", "### END", "indent"),
        ("solution.py", "def miss_rate", "def missrate", "define the task miss_rate"),
        ("solution.py", "import numpy", "import numpy as (", "syntax"),
        ("rules.py", '"miss_rate"', '"mis_rate"', "Did you mean miss_rate"),
        ("rules.py", "def customers", PROBE_HERE.format("twice") + "def customers", "probes.py"),
        ("rules.py", "import numpy", "from .solution import *\nimport numpy", "never get"),
        ("rules.py", 'student.held_out("test.csv")', 'HERE / "private"', "held_out"),
        ("rules.py", "import numpy", "import answers\nimport numpy", "with a dot"),
        ("solution.py", "The miss rate is", "Reach {target}. It is", "the lesson has"),
        ("exercise.toml", "seconds = 10", "second = 10", "Did you mean seconds"),
        ("exercise.toml", "points = 1", 'points = "1"', "must be a number"),
        ("exercise.toml", "target = 0.78", "", "target = 0.8"),
    ],
)
def test_a_fault_stops_the_load_and_names_its_file(pack, file, old, new, words):
    edit(pack / "churn" / file, old, new)
    with pytest.raises(UserError, match=words) as error:
        read_course(pack / "course.toml")
    assert str(pack / "churn" / file) in str(error.value)


def test_an_answer_without_markers_and_a_public_copy_of_private_data_are_refused(pack):
    shutil.copy(pack / "churn/private/test.csv", pack / "churn/data/copy.csv")
    with pytest.raises(UserError, match="is the same as"):
        read_course(pack / "course.toml")
    for marker in ("### BEGIN SOLUTION", "### END SOLUTION"):
        edit(pack / "churn/solution.py", marker, "")
    with pytest.raises(UserError, match="students would get the answer to miss_rate"):
        read_course(pack / "course.toml")


def test_files_saved_on_windows_give_the_same_stub(pack):
    read_course(pack / "course.toml")
    clean = material.stub("churn")
    for file in [*pack.glob("*.toml"), *pack.glob("churn/*.*")]:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    read_course(pack / "course.toml")
    assert material.stub("churn") == clean


def test_a_call_that_the_rule_never_reads_still_shows_its_exception(pack, graded):
    append(pack / "churn/rules.py", '@rule("miss_rate")\ndef unread(s): s.call(y_true=0, y_pred=0)')
    result = graded("miss_rate")
    assert result.status == "error"
    assert "TypeError" in result.finding


def test_a_probe_that_cannot_reach_the_worker_is_the_graders_fault(pack, graded):
    append(pack / "churn/rules.py", PROBE_HERE.format("[twice][0]"))
    result = graded("miss_rate")
    assert result.status == "grader-error"
    assert "Move it to probes.py" in result.finding


def test_a_probe_runs_in_the_worker(pack, graded):
    (pack / "churn/probes.py").write_text("def twice(f): return 2")
    append(pack / "churn/rules.py", "from . import probes" + PROBE_HERE.format("probes.twice"))
    assert graded("miss_rate").passed


def test_home_uses_public_data_and_marking_private_data(graded):
    at_home, marked = graded("build_model"), graded("build_model", marking=True)
    assert (at_home.passed, marked.passed) == (True, True)
    assert "public data" in at_home.message
    assert "marked on private" in marked.message
    assert at_home.notes[-1] != marked.notes[-1]


@pytest.mark.parametrize("always", [True, False])
def test_no_private_row_reaches_the_feedback(graded, always):
    code = f"""
right = build_model
class Telltale(BaseEstimator):
    def fit(self, X, y):
        self.model_, self.seen_ = right().fit(X, y), X
        return self
    def predict(self, X):
        if not X.equals(self.seen_) and ({always} or len(X) > 400):
            print(X.tail(1))
            raise ValueError(X.tail(1).to_csv())
        return self.model_.predict(X)
def build_model(): return Telltale()
"""
    result = graded("build_model", code, marking=True)
    assert result.status == "error"
    assert SECRET not in json.dumps(result.to_dict())
    assert ("ValueError" in result.finding) == always


def test_an_answer_gets_public_files_and_no_others(pack, graded):
    def after(line):
        """The task passes only if this line works."""
        return (
            "\nfrom autograder.data import data_file\nright = miss_rate\n"
            f"def miss_rate(y_true, y_pred):\n    {line}\n    return right(y_true, y_pred)"
        )

    assert graded("miss_rate", after("data_file('churn', 'train.csv')")).passed
    outside = after("data_file('churn', '../private/test.csv')")
    assert graded("miss_rate", outside, marking=True).status == "error"
    direct = after(f"open({str(pack / 'churn/private/test.csv')!r})")
    assert graded("miss_rate", direct, marking=True).mistake == "off-limits"


def test_marking_without_the_private_file_gives_no_mark(pack, graded):
    shutil.rmtree(pack / "churn/private")
    assert graded("build_model", marking=True).status == "grader-error"


@pytest.mark.parametrize("file", ["data/train.csv", "private/test.csv", "rules.py"])
def test_the_fingerprint_follows_data_and_code(pack, file):
    def fingerprint():
        read_course(pack / "course.toml")
        return fingerprints.grader_fingerprint("churn")

    before = fingerprint()
    append(pack / "churn/answers.py", "\n")
    assert fingerprint() == before
    append(pack / "churn" / file, "\n")
    assert fingerprint() != before


def test_a_course_changes_a_target_in_the_stub_the_rule_and_the_message(pack, graded):
    append(pack / "course.toml", '[targets]\n"churn.build_model" = 0.99\n')
    result = graded("build_model")
    assert result.status == "failed"
    assert "0.99" in result.message
    assert "0.78" not in result.message
    assert "least 0.99" in material.stub("churn", read_course(pack / "course.toml").tasks)


@pytest.mark.parametrize(
    ("line", "words"),
    [('"titanic.build_modl" = 0.7', "titanic.build_model"), ("titanic.build_model = 78", "share")],
)
def test_a_bad_target_is_refused(tmp_path, line, words):
    (tmp_path / "course.toml").write_text(f"[targets]\n{line}")
    with pytest.raises(UserError, match=words):
        read_course(tmp_path / "course.toml")


def test_a_bundle_holds_and_knows_only_its_own_modules(pack, tmp_path):
    add_exercise(pack, "next_week")
    (pack / "churn/draft.py").write_bytes(ANSWER)
    release_bundle(tmp_path / "out", read_course(pack / "course.toml"), force=False)
    edit(pack / "course.toml", '"next_week"', '"validation"')
    release_bundle(tmp_path / "out", read_course(pack / "course.toml"), force=False)
    files = contents(tmp_path / "out")
    everything = b"\n".join([*files.values(), *(name.encode() for name in files)])
    secrets = [ANSWER, SECRET.encode(), b"next_week", b"counts the hits", b"titanic/rules"]
    assert [secret for secret in secrets if secret in everything] == []
    assert len(everything) < 2_000_000  # The engine, and neither the digits nor the mail.

    shutil.copy(pack / "churn/solution.py", tmp_path / "out/exercises/churn.py")
    shutil.rmtree(pack)
    assert "Score: 3 of" in run("autograder", "check", cwd=tmp_path / "out").stdout
    assert "2 of 8 tasks done" in run("autograder", "list", cwd=tmp_path / "out").stdout


def test_a_workspace_for_a_course_works_with_the_installed_kit(pack, tmp_path):
    home = tmp_path / "home"
    run("autograder", "init", home, "--course", pack / "course.toml", cwd=tmp_path)
    assert not any(ANSWER in text or SECRET.encode() in text for text in contents(home).values())
    assert "miss rate" in run("autograder", "lesson", cwd=home).stdout
    assert "really are positive" in run("autograder", "hint", cwd=home).stdout
    assert "2 not started" in run("pytest", "autograder", cwd=home).stdout


def test_only_the_markers_side_of_a_release_has_private_data(pack, tmp_path):
    settings = read_course(pack / "course.toml")
    release_course(tmp_path / "nb", settings, force=False)
    holders = [name for name, text in contents(tmp_path / "nb").items() if SECRET.encode() in text]
    assert holders == ["marking/churn/packs/my pack/churn/private/test.csv"]
    release_gradescope(tmp_path / "gs.zip", settings, 10, force=False)
    archive = zipfile.ZipFile(tmp_path / "gs.zip")
    assert "packs/my pack/churn/private/test.csv" in archive.namelist()
    assert not any(ANSWER in archive.read(name) for name in archive.namelist())


def test_nbgrader_marks_with_the_courses_pack_and_not_the_students(pack, tmp_path):
    pytest.importorskip("nbgrader")
    from tests.release.course import nbgrader, nbgrader_marks

    course = tmp_path / "nb"
    release_course(course, read_course(pack / "course.toml"), force=False)
    nbgrader("generate_assignment", "churn", cwd=course)
    work = shutil.copytree(course / "release/churn", course / "submitted/one/churn")
    shutil.copy(course / "source/churn/churn.ipynb", work)
    (work / "packs/my pack/churn/__init__.py").write_text("raise SystemError")
    nbgrader("autograde", "churn", cwd=course)
    assert nbgrader_marks(course, "one", "churn") == {"miss_rate": 1, "build_model": 2}
    assert "marked on private" in (course / "autograded/one/churn/churn.ipynb").read_text("utf-8")


def test_a_cluster_is_sent_the_pack_and_a_pack_in_a_submission_is_not_loaded(pack, tmp_path):
    distributed = pytest.importorskip("distributed")
    work = tmp_path / "in/one"
    shutil.copytree(pack, work / "pack")
    (work / "pack/churn/solution.py").rename(work / "churn.py")
    (work / "pack/churn/answers.py").unlink()
    (work / "pack/churn/rules.py").write_text("raise SystemError")
    (work / "course.toml").write_text('workspace = true\npacks = ["pack"]')
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        arguments = ["--course", pack / "course.toml", "--scheduler", cluster.scheduler_address]
        arguments += ["--out", tmp_path / "marks", "--no-sandbox"]
        done = run("autograder", "grade", tmp_path / "in", *arguments, cwd=work)
    assert done.returncode == 0, done.stdout
    (row,) = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert row["score"] == "3"


def test_a_worker_with_other_libraries_is_refused():
    from autograder.classroom.run import cluster
    from autograder.grading.jobs import Confinement

    class Client:
        def run(self, inspect, confinement, **_):
            kit, libraries, obstacle = inspect(confinement)
            return {"tcp://127.0.0.1:1": (kit, libraries | {"numpy": "1.0"}, obstacle)}

        def wait_for_workers(self, *_, **__):
            pass

        def nthreads(self):
            return {}

    with pytest.raises(UserError, match=r"has numpy 1\.0, not"):
        cluster.why_unavailable(Client(), Confinement(False))


def test_gradescope_refuses_more_than_its_longest_timeout(tmp_path):
    with pytest.raises(UserError, match="40 minutes at most"):
        release_gradescope(tmp_path / "a.zip", make_settings(), 41, force=False)


@pytest.mark.parametrize(("code", "status"), [("", "passed"), (WEAK_MODEL, "failed")])
def test_labels_may_be_words(pack, graded, code, status):
    rules = pack / "churn/rules.py"
    edit(rules, 'table["left"].to_numpy()', 'table["left"].map({0: "stays", 1: "goes"}).to_numpy()')
    edit(rules, "1 - y", 'np.where(y == "goes", "stays", "goes")')
    result = graded("build_model", code)
    assert result.status == status
    assert "accuracy" in result.message


def test_the_audit_misses_no_private_file_and_prints_lines_that_can_be_pasted(pack):
    edit(pack / "churn/solution.py", "y_true > 0", "np.maximum(y_true, y_true * 0) == 1")
    (pack / "churn/private/test.csv").unlink()
    (pack / "churn/equivalent_mutants.toml").unlink()
    options = ["--course=course.toml", "--jobs=1", "--only=solutions", "--only=mutants"]
    said = run("autograder", "audit", *options, cwd=pack, COLUMNS="60").stdout
    assert "is missing" in " ".join(said.split())
    pasted = tomllib.loads(
        "\n".join(line for line in said.splitlines() if line.startswith(('["', '"')))
    )
    assert len(pasted["churn.miss_rate"]) > 1
