"""A small course, the answers that its students give, and ways to run commands on them."""

import contextlib
import functools
import io
import json
import logging
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from autograder.cli import main
from autograder.core import paths
from autograder.course import material, syllabus
from autograder.course.notebooks import source_notebook
from autograder.course.settings import make_settings
from autograder.grading.jobs import run_job
from autograder.worker.host import sandbox

CHECKOUT = paths.PACKAGE.parent
# Where there is no sandbox, the tests go on as an instructor would.
CONFINEMENT = {"AUTOGRADER_NO_SANDBOX": "1"} if sandbox.why_unavailable() else {}
SEED = "918273645"
POINTS = {"accuracy": 1.0, "precision": 2.5, "recall": 2.0, "f1": 3.0}
COURSE = f"""\
tasks = {json.dumps([f"metrics.{name}" for name in POINTS])}
seed = {SEED}
time_factor = 0.2

[points]
""" + "".join(f"metrics.{name} = {points}\n" for name, points in POINTS.items())

WARNS = """\
def accuracy(y_true, y_pred):
    import sys, warnings
    warnings.warn("careful")
    print("comparing", file=sys.stderr)
    return np.mean(y_true == y_pred)
"""
RECALL_AS_PRECISION = """\
def precision(y_true, y_pred, positive=1):
    real = y_true == positive
    return float(np.mean(y_pred[real] == positive)) if real.any() else 0.0
"""
ENDLESS = "def accuracy(y_true, y_pred):\n    while True:\n        pass\n"

# What each student writes in place of the solution, and the tasks that this must cost.
ANSWERS = {
    "full": ({}, []),
    "partial": ({"precision": RECALL_AS_PRECISION}, ["precision", "f1"]),
    "warns": ({"accuracy": WARNS}, []),
    "endless": ({"accuracy": ENDLESS}, ["accuracy"]),
}


def marks_without(lost):
    return {name: 0.0 if name in lost else points for name, points in POINTS.items()}


def as_module(changes):
    return "\n\n".join([material.solution("metrics"), *changes.values()])


@functools.cache
def solved_cells(module="metrics"):
    notebook = json.loads(
        source_notebook(syllabus.modules()[module], make_settings(names=[module]))
    )
    return {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}


def answer(notebook, changes):
    """Fill a notebook's answer cells with the solutions, or with `changes`."""
    solved = solved_cells()
    for cell in notebook["cells"]:
        if cell["id"].startswith("answer_"):
            written = changes.get(cell["id"].removeprefix("answer_"), solved[cell["id"]])
            cell["source"] = written.replace("### BEGIN SOLUTION", "").replace(
                "### END SOLUTION", ""
            )
    return notebook


@functools.cache
def _given():
    return "".join(material.stub(name) + material.lesson(name) for name in syllabus.modules())


def solution_lines(module):
    """Return the longer lines that are in a module's solution, but in no stub or lesson."""
    lines = (line.strip() for line in material.solution(module).splitlines())
    return [line for line in lines if len(line) > 45 and line not in _given() and '"""' not in line]


def run(*arguments, cwd, status=0, **variables):
    """Run a command with this Python first on the path, and return all that it printed."""
    kept = {key: text for key, text in os.environ.items() if not key.startswith("AUTOGRADER_")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [str(argument) for argument in arguments],
        cwd=cwd,
        env=kept | {"PATH": path, "PYTHONUTF8": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def command(*arguments, status=0):
    """Run `autograder` in this process, and return all that it printed."""
    printed = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["autograder", *map(str, arguments)]),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    assert (ending.value.code or 0) == status, printed.getvalue()
    return " ".join(printed.getvalue().split())


def release(*arguments, status=0):
    return command("release", *arguments, status=status)


_outcomes = {}


def run_here(jobs, size):
    """Stands in for the pool. Equal jobs have equal verdicts, so each is run once."""
    for job in jobs:
        if job.key not in _outcomes:
            _outcomes[job.key] = run_job(job)
        yield job, _outcomes[job.key]


def _schema_version():
    """nbgrader would start a process to learn this, for each new gradebook."""
    import nbgrader
    from alembic.script import ScriptDirectory

    return ScriptDirectory(Path(nbgrader.__file__).with_name("alembic")).get_current_head()


def nbgrader(*arguments, cwd, status=0, runner=run_here, **variables):
    """Run nbgrader's own command line in this process, which saves seconds each time."""
    from nbgrader.apps import NbGraderApp
    from nbgrader.validator import Validator

    printed, code = io.StringIO(), 0
    with (
        contextlib.chdir(cwd),
        mock.patch.dict(os.environ, CONFINEMENT | variables),
        mock.patch("autograder.grading.pool.run_locally", runner),
        mock.patch("nbgrader.api.get_alembic_version", _schema_version),
        mock.patch.object(Validator, "stream", printed),
    ):
        app = NbGraderApp.instance()
        try:
            app.initialize(list(map(str, arguments)))
            app.subapp.log.handlers = [logging.StreamHandler(printed)]
            app.subapp.start()
        except SystemExit as ending:
            code = ending.code or 0
        finally:
            app.reset()
    assert code == status, printed.getvalue()
    return printed.getvalue()


def gradescope_here(root, launcher):
    """Grade in Gradescope's folders, in this process and with a worker that is already warm."""
    if sys.platform == "win32":
        pytest.skip("Gradescope runs Linux")
    from autograder.release.gradescope import run as gradescope_run

    with mock.patch.object(
        gradescope_run, "_launcher", lambda *_: contextlib.nullcontext(launcher)
    ):
        gradescope_run.run(root, 600)
    return read_json(root / "results" / "results.json")


def cell_of(notebook, cell_id):
    return next(cell for cell in notebook["cells"] if cell["id"] == cell_id)


def new_cell(cell_id, source, **role):
    """`role` makes it one of nbgrader's, as in grade=True, points=1."""
    plain = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3}
    metadata = {"nbgrader": plain | role | {"grade_id": cell_id}} if role else {}
    unrun = {"cell_type": "code", "execution_count": None, "outputs": []}
    return unrun | {"id": cell_id, "source": source, "metadata": metadata}


def hand_in(course, student, files, assignment="metrics"):
    """`files` holds notebooks or texts, by name."""
    folder = course / "submitted" / student / assignment
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def nbgrader_marks(course, student, module="metrics", assignment=None):
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        grades = gradebook.find_submission_notebook(module, assignment or module, student).grades
        return {grade.name.removeprefix("test_"): grade.auto_score for grade in grades}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))
