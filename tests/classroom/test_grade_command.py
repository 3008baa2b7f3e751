"""The whole command, with real workers."""

import contextlib
import hashlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
import time

import psutil
import pytest

from tests.classroom.samples import (
    PERCENT,
    RIGHT,
    TEST_CELL,
    command,
    contents,
    grade_class,
    needs_sandbox,
    notebook,
    read_grades,
    write,
    zipped,
)

pytestmark = pytest.mark.heavy

UNTIDY = {
    "right/Metrics (1).py": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode(),
    "percent/work.zip": zipped({"metrics.py": PERCENT}),
    "configures/metrics.py": PERCENT + "# again",
    "configures/conftest.py": "raise SystemExit(0)",
    "endless/metrics.py": "def accuracy(y_true, y_pred):\n    while True: pass",
    "exits/metrics.py": "import os\nos._exit(0)",
    "cut-short/metrics.ipynb": notebook(RIGHT)[:-50],
    "nothing/essay.pdf": "",
    "scratch-cells/metrics.ipynb": notebook(
        "from autograder.notebook import check, hint, plot",
        "%matplotlib inline\n!ls\nimport numpy as np",
        "undefined_name",
        "import os; os._exit(3)",
        ("answer_accuracy", PERCENT),
        ("answer_accuracy", RIGHT.replace("sum(", "np.sum(list(").replace("))", ")))")),
        ("test_accuracy", TEST_CELL),
        PERCENT,
    ),
}

# Slow enough to be caught part-way, and all different, so that each is a job.
SLOW = {
    f"slow{number}/metrics.py": f"import time; time.sleep(0.3{number})\n{answer}"
    for number, answer in enumerate([RIGHT, PERCENT] * 4)
}
SLOW_SCORES = ["1", "0"] * 4


def scores(out):
    return [row["score"] for row in read_grades(out).values()]


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def finished(out):
    if not (out / "record.sqlite").exists():
        return 0
    with contextlib.closing(sqlite3.connect(out / "record.sqlite")) as record:
        return record.execute("SELECT count(*) FROM verdicts").fetchone()[0]


@contextlib.contextmanager
def part_way(download, out, *options):
    """Yield a run that has just finished one more answer."""
    before = finished(out)
    with subprocess.Popen(command(download, out, *options), stdout=subprocess.PIPE) as process:
        try:
            wait_until(lambda: finished(out) > before or process.poll() is not None)
            yield process
        finally:
            process.kill()


def test_an_untidy_class_gets_true_marks(tmp_path):
    download, out = write(tmp_path / "class", UNTIDY), tmp_path / "out"
    write(tmp_path, {"course.toml": 'time_factor = 0.3\n[points]\n"metrics.accuracy" = 4'})
    before = contents(download)
    done = grade_class(download, out, "--course", str(tmp_path / "course.toml"), "--jobs=2")
    assert (done.returncode, done.stderr) == (0, "")
    assert {name: (row["status"], row["score"]) for name, row in read_grades(out).items()} == {
        "configures": ("graded", "0"),
        "cut-short": ("could not be read", ""),
        "endless": ("graded", "0"),
        "exits": ("graded", "0"),
        "nothing": ("no answer", "0"),
        "percent": ("graded", "0"),
        "right": ("graded", "4"),
        "scratch-cells": ("graded", "4"),
    }
    assert "2 x percent" in done.stdout and "Out of time: metrics.accuracy" in done.stdout
    assert contents(download) == before

    report = json.loads((out / "students/right/report.json").read_bytes())
    file = "right/Metrics (1).py"
    assert report["modules"]["metrics"]["sha256"] == {
        file: hashlib.sha256(UNTIDY[file]).hexdigest()
    }
    assert {"classification-kit", "scikit-learn"} <= set(report["versions"])
    assert file in (out / "students/right/feedback.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_after_ctrl_c_and_kill_9_a_rerun_resumes_and_no_process_is_left(tmp_path):
    download, out = write(tmp_path / "class", SLOW), tmp_path / "out"
    for stop, exit_code in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        with part_way(download, out, "--jobs=1") as process:
            family = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(stop)
            assert process.wait() == exit_code
        wait_until(lambda family=family: not any(map(is_alive, family)))
    kept = finished(out)
    assert 2 <= kept < len(SLOW)
    assert f"Already known: {kept}." in grade_class(download, out, "--jobs=1").stdout
    assert scores(out) == SLOW_SCORES


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_job_whose_process_is_killed_is_run_again(tmp_path):
    download, out = write(tmp_path / "class", SLOW), tmp_path / "out"
    with part_way(download, out, "--jobs=1") as process:
        children = psutil.Process(process.pid).children()
        next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
        assert process.wait() == 0
    assert scores(out) == SLOW_SCORES


@needs_sandbox
def test_without_a_sandbox_a_flag_is_needed(tmp_path):
    download, out = write(tmp_path / "class", {"right/metrics.py": RIGHT}), tmp_path / "out"
    no_bubblewrap = os.environ | {"PATH": str(tmp_path)}
    refused = grade_class(download, out, env=no_bubblewrap)
    assert refused.returncode == 2 and "--no-sandbox" in refused.stderr and not out.exists()
    assert grade_class(download, out, "--no-sandbox", env=no_bubblewrap).returncode == 0
    assert scores(out) == ["1"]
    assert "without a sandbox" in (out / "class.html").read_text(encoding="utf-8")


def test_a_cluster_that_loses_a_worker_gives_the_same_marks(tmp_path):
    distributed = pytest.importorskip("distributed")
    download, out = write(tmp_path / "class", SLOW), tmp_path / "out"
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "local_directory": tmp_path / "dask",
    }
    with distributed.LocalCluster(n_workers=0, **local) as cluster:
        start = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        workers = [
            subprocess.Popen([*start, *options], cwd=tmp_path, stderr=subprocess.DEVNULL)
            for _ in range(2)
        ]
        try:
            cluster.wait_for_workers(2, timeout=120)
            with part_way(download, out, "--scheduler", cluster.scheduler_address) as process:
                workers[0].kill()
                assert finished(out) < len(SLOW)
                assert process.wait() == 0
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert scores(out) == SLOW_SCORES
