"""No task's verdict depends on another task, on the clock, or on how workers are started."""

import sys
import textwrap
import types

import pytest

from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.session import Session
from autograder.grading.submission import Cell, Notebook
from autograder.notebook.definitions import definition_of
from autograder.worker.host import watchdog
from autograder.worker.host.launcher import SpawnLauncher
from tests.helpers import answer, grade, solution_with

pytestmark = pytest.mark.heavy

TASKS = ("metrics.accuracy", "metrics.recall")


@pytest.fixture(scope="module", params=["usual", "spawn"])
def launcher(request, warm_launcher):
    if request.param == "usual":
        yield warm_launcher
    else:
        with SpawnLauncher() as spawner:
            yield spawner


def leaking(setup, leak, is_clean):
    """Return metrics whose accuracy does `leak`, and whose recall is wrong unless `is_clean`."""
    code = f"""
        import builtins, collections, itertools, os, statistics, threading, time
        {setup}
        right_recall = recall
        def accuracy(y_true, y_pred):
            {leak}
            return np.mean(y_true == y_pred)
        def recall(y_true, y_pred, positive=1):
            return right_recall(y_true, y_pred, positive) if {is_clean} else 7
    """
    return solution_with("metrics", textwrap.dedent(code))


LEAKS = {
    "numpy's errors": ("", "np.seterr(all='raise')", "np.geterr()['divide'] != 'raise'"),
    "a global": ("seen = []", "seen.append(1)", "not seen"),
    "an array": ("table = np.zeros(3)", "table[1] = 1", "not table.any()"),
    "a default": ("def f(kept={}): return kept", "f()[1] = 1", "not f()"),
    "an iterator": ("it = itertools.count()", "next(it)", "repr(it) == 'count(0)'"),
    "a library": ("", "statistics.mean = None", "statistics.mean"),
    "a class": ("", "collections.Counter.total = None", "collections.Counter.total"),
    "a builtin": ("", "builtins.mark = 1", "not hasattr(builtins, 'mark')"),
    "the environment": ("", "os.environ['MARK'] = '1'", "'MARK' not in os.environ"),
    "a file": ("", "open('mark', 'w').close()", "not os.path.exists('mark')"),
    "an open file": ("own = open(__file__)", "own.readline()", "own.tell() == 0"),
    "beside a thread": (
        "seen = []; threading.Thread(target=time.sleep, args=[99], daemon=True).start()",
        "seen.append(1)",
        "not seen and threading.active_count() > 1",
    ),
}


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_nothing_that_a_task_does_reaches_the_next(grade_source, launcher, leak):
    results = grade_source(leaking(*leak), *TASKS, launcher=launcher)
    assert [result.message for result in results if not result.passed] == []


@pytest.mark.parametrize("module", ["metrics", "validation"])
def test_a_file_is_imported_once_for_all_its_tasks(grade_source, launcher, tmp_path, module):
    log = tmp_path / "imports"
    tasks = syllabus.modules()[module].tasks
    code = f"with open({str(log)!r}, 'a') as log: log.write('x')\ndel log\n"
    code += f"def {tasks[0].name}(*arguments, **options): return 2"
    results = grade_source(solution_with(module, code), *(t.id for t in tasks), launcher=launcher)
    assert not results[0].passed
    assert results[1].passed
    assert log.read_text() == "x"


def test_a_model_that_was_fitted_on_import_does_not_hang_a_fork(grade_source):
    code = textwrap.dedent("""
        from sklearn.ensemble import HistGradientBoostingClassifier as Boost
        def work(): Boost(max_iter=2).fit(np.eye(50), np.arange(50) % 2)
        work()
        def accuracy(y_true, y_pred):
            work()
            return np.mean(y_true == y_pred)
    """)
    assert grade_source(solution_with("metrics", code), TASKS[0], time_factor=3).passed


@pytest.mark.parametrize(
    "line",
    [
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "import not_installed.at_all, os",
        "from os import nothing_of_the_kind, sep\nassert sep",
        "try:\n import not_installed\nexcept ImportError:\n not_installed = 1\nassert not_installed == 1",  # noqa: E501
        "get_ipython().run_line_magic('matplotlib', 'inline')\nget_ipython().system('ls')",
        "from IPython import get_ipython\nassert get_ipython().run_line_magic('time', '1 + 1')",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING: from pandas import Series\n"
        "def accuracy(y_true: Series, y_pred: Series): return np.mean(y_true == y_pred)",
        "import email\nemail.policy.default",
    ],
)
def test_what_ran_elsewhere_runs_here(grade_source, line):
    assert grade_source(solution_with("metrics", line), TASKS[0]).message == ""


def test_a_failed_import_costs_the_answer_that_uses_it_and_no_other(grade_source):
    code = "import absent\ntool = absent.Tool()\ndef accuracy(a, b): return tool.score(a, b)"
    uses_it, other = grade_source(solution_with("metrics", code), *TASKS)
    assert uses_it.status == "error"
    assert "absent" in uses_it.message
    assert other.passed


def test_a_cell_may_await_and_may_import_from_the_future_anywhere(warm_launcher):
    cells = [
        "import asyncio\nfrom __future__ import annotations\nright = await asyncio.sleep(0, 1)",
        "def accuracy(y_true: Later, y_pred): return right * (y_true == y_pred).mean()",
    ]
    notebook = Notebook("metrics.ipynb", tuple(Cell(*pair) for pair in enumerate(cells, 1)))
    with Session(notebook, warm_launcher) as session:
        assert grade(syllabus.tasks()[TASKS[0]], session, Settings()).message == ""


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
@pytest.mark.parametrize(
    ("working", "sleeping", "charged"),
    [(1, 0, 1), (0.1, 0.9, 1), (0, 1, 1), (0.2, 0, 0.2)],
    ids=["computes", "polls", "deadlock", "waits for a core"],
)
def test_work_and_sleep_are_charged_but_not_waiting(
    monkeypatch, platform, working, sleeping, charged
):
    """Ten simulated seconds, on a machine that has a core idle only while the worker sleeps."""
    clock = types.SimpleNamespace(ticks=0)
    fake_time = types.SimpleNamespace(monotonic=lambda: clock.ticks / 10)
    times = lambda: types.SimpleNamespace(idle=sleeping * clock.ticks / 10)  # noqa: E731
    monkeypatch.setattr(watchdog, "time", fake_time)
    monkeypatch.setattr(watchdog, "sys", types.SimpleNamespace(platform=platform))
    monkeypatch.setattr(watchdog.psutil, "cpu_times", times)
    monkeypatch.setattr(watchdog, "_usage", lambda _: (working * clock.ticks / 10, 0))
    monkeypatch.setattr(watchdog, "_wants_a_core", lambda _: clock.ticks % 10 >= 10 * sleeping)
    dog = watchdog.Watchdog(seconds=100, memory=1)
    dog.start_call()
    for clock.ticks in range(101):
        dog.check([None])
    assert dog.charged == pytest.approx(10 * charged, rel=0.05)


def test_a_loop_that_computes_and_sleeps_is_stopped(grade_source):
    code = "import time\ndef accuracy(a, b):\n while True: sum(range(150_000)); time.sleep(0.02)"
    result = grade_source(solution_with("metrics", code), TASKS[0], time_factor=0.1)
    assert result.status == "timeout"


@pytest.mark.skipif(sys.version_info < (3, 14), reason="earlier, such a cell does not run")
def test_a_live_notebooks_annotations_may_name_what_was_never_imported(warm_launcher):
    names = {"__name__": "__main__"}
    exec(
        "class Mean:\n unit: Series\n def of(self, rows: Series): return rows.mean()\n"
        "def accuracy(y_true: Series, y_pred: Series) -> Share: return Mean().of(y_true == y_pred)",
        names,
    )
    with Session(definition_of("accuracy", names), warm_launcher) as session:
        assert grade(syllabus.tasks()[TASKS[0]], session, Settings()).message == ""


@pytest.mark.parametrize(
    "helper",
    [
        "def Share(hits): return hits.mean()",
        "@functools.cache\ndef Share(): pass",
        "class Share:\n class Inner: pass",
        "Share = collections.namedtuple('Share', 'value')",
    ],
    ids=["function", "cached function", "class", "named tuple"],
)
def test_a_live_notebooks_own_code_can_be_pickled_as_it_can_in_jupyter(warm_launcher, helper):
    names = {"__name__": "__main__"}
    exec(
        f"import collections, functools, pickle\n{helper}\n"
        "def accuracy(y_true, y_pred):\n"
        " assert pickle.loads(pickle.dumps([Share, accuracy])) == [Share, accuracy]\n"
        " return (y_true == y_pred).mean()",
        names,
    )
    with Session(definition_of("accuracy", names), warm_launcher) as session:
        assert grade(syllabus.tasks()[TASKS[0]], session, Settings()).message == ""


def test_a_diagnosis_that_calls_another_task_is_given_in_a_live_notebook_too(warm_launcher):
    source, task = answer("deskew", "only fit is overridden")
    names = {"__name__": "__main__"}
    exec(source, names)
    with Session(definition_of("build_classifier", names), warm_launcher) as session:
        result = grade(syllabus.tasks()[task], session, Settings())
    assert result.mistake == "only-training-straightened"


def test_a_missing_name_is_traced_to_the_cell_that_should_have_defined_it(warm_launcher):
    sources = (
        "import numpy as np\nfrom collections import",
        "def accuracy(y_true, y_pred):\n    return np.mean(y_true == y_pred)",
    )
    work = Notebook("metrics.ipynb", tuple(Cell(n, s) for n, s in enumerate(sources, start=1)))
    with Session(work, warm_launcher) as session:
        result = grade(syllabus.tasks()["metrics.accuracy"], session, Settings())
    assert (result.status, result.location) == ("error", "metrics.ipynb, cell 1, line 2")
    assert "SyntaxError" in result.finding
    assert "So np was never defined" in result.message
