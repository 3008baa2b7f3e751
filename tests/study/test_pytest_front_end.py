"""`pytest autograder`, run as a user runs it."""

import json
import signal
import subprocess
import sys
from xml.etree import ElementTree

import psutil
import pytest

from autograder.course import material, syllabus
from autograder.course.settings import Settings
from autograder.study import workspace
from tests.helpers import CHECKOUT, WRONG_PRECISION, environment, run, solution_with, wait_until

pytestmark = pytest.mark.heavy


@pytest.fixture
def submit(tmp_path):
    def grade_with_pytest(modules, *options, **more):
        for name, source in modules.items():
            (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
        cache = f"cache_dir={tmp_path / '.cache'}"
        return run(
            "pytest", "autograder", f"--submission={tmp_path}", "-o", cache, *options, **more
        )

    return grade_with_pytest


def test_untouched_stubs_are_not_started_and_score_nothing(submit, tmp_path):
    stubs = {module: material.stub(module) for module in syllabus.modules()}
    del stubs["spam"]
    done = submit(stubs, f"--report={tmp_path / 'report.json'}", "--color=yes")
    report = json.loads((tmp_path / "report.json").read_text())
    assert done.returncode == 1
    assert (report["format"], report["tier"], report["score"]) == (1, "standard", 0)
    assert [task["id"] for task in report["tasks"]] == [task.id for task in Settings().tasks]
    assert report["max_score"] == 79
    assert {task["status"] for task in report["tasks"]} == {"todo"}
    assert "53 not started" in done.stdout
    assert "\x1b[31m" not in done.stdout


def test_the_default_settings_do_not_earn_97_percent(submit):
    code = (
        "from sklearn.neighbors import KNeighborsClassifier\n"
        "def build_classifier(): return KNeighborsClassifier()"
    )
    done = submit({"mnist_knn": code}, "-k", "mnist_knn.build_classifier")
    said = " ".join(done.stdout.split())
    assert (done.returncode, "Score: 0 of 3" in said) == (1, True)
    assert "0.9190 (target: at least 0.9)" in said
    assert "0.9688 (target: at least 0.97)" in said
    assert "These are the default settings" in said


@pytest.mark.slow
def test_the_solutions_pass_the_full_tier_with_the_books_figures():
    done = run("pytest", "autograder", "--solutions", "--full", "-p", "no:cacheprovider")
    assert done.returncode == 0
    assert "60,000 images: 0.9714" in done.stdout
    assert "60,000 images: 0.9763" in done.stdout


def test_x_lf_and_junit_behave_as_usual(submit, tmp_path):
    wrong = {"metrics": solution_with("metrics", WRONG_PRECISION)}
    done = submit(wrong, "-x", f"--junitxml={tmp_path / 'junit.xml'}")
    assert "1 failed, 2 passed" in done.stdout
    assert "Traceback" not in done.stdout
    assert "plugin.py" not in done.stdout
    (failure,) = ElementTree.parse(tmp_path / "junit.xml").iter("failure")
    assert "This is recall" in failure.text

    done = submit({"metrics": material.solution("metrics")}, "--lf")
    assert (done.returncode, "1 passed" in done.stdout) == (0, True)


def test_a_shift_is_drawn_on_a_narrow_cp1252_console(submit):
    code = "def shift_image(image, dx, dy):\n    print('→')\n    return image"
    done = submit(
        {"shift_augmentation": code},
        "-k",
        "shift_image",
        PYTHONIOENCODING="cp1252",
        COLUMNS="44",
        NO_COLOR="1",
    )
    ours = done.stdout[done.stdout.index("\nshift_augmentation") :].splitlines()[:-1]
    assert {"yours", "expected"} <= {line.strip() for line in ours}
    assert "###" in done.stdout
    assert "\x1b" not in done.stdout
    assert max(map(len, ours)) <= 44


def test_pdb_opens_in_the_students_code(submit):
    code = (
        "def accuracy(y_true, y_pred):\n    local = 'raised here'\n    return 1 / 0\n"
        "def recall(y_true, y_pred, positive=1):\n    return 7\n"
    )
    commands = "p local.upper()\nc\np 'positive is %s' % type(positive).__name__\nq\n"
    done = submit({"metrics": code}, "--pdb", "--exercise=metrics", stdin=commands)
    assert "RAISED HERE" in done.stdout
    assert "positive is int" in done.stdout
    assert "2 failed" in done.stdout
    assert "Traceback" not in done.stdout


def test_a_mistyped_exercise_gets_a_suggestion(submit):
    done = submit({}, "--exercise=metrix")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "Did you mean metrics?" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_no_process(tmp_path, ending):
    workspace.init(tmp_path)
    started = tmp_path / "started"
    code = f"open({str(started)!r}, 'w')\nwhile True: pass"
    (tmp_path / "exercises" / "metrics.py").write_text(code)
    grader = subprocess.Popen(
        [sys.executable, "-m", "pytest", "autograder"],
        cwd=tmp_path,
        env=environment(PYTHONPATH=str(CHECKOUT)),
        stdout=subprocess.PIPE,
    )
    wait_until(started.exists)
    family = psutil.Process(grader.pid).children(recursive=True)
    grader.send_signal(getattr(signal, ending))
    assert b"Traceback" not in grader.communicate()[0]
    assert family
    wait_until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
