"""A statement that fails costs only what it would have defined, in a module and in a notebook."""

import json
import shutil

import pytest

from autograder.classroom.intake.answers import answers_among, files_in
from autograder.classroom.intake.module_code import outline_of, sources_of
from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.classroom.run.follow_through import put_right
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.explore.history import ModelHistory
from autograder.grading.pipeline import Pipeline
from autograder.grading.session import Session
from autograder.grading.submission import Files, corrected, read_folder
from autograder.source import statements
from autograder.study.standings import Study
from autograder.study.task_fingerprints import fingerprint
from tests.classroom import samples
from tests.helpers import CHECKOUT, grade

RIGHT = "def accuracy(y_true, y_pred):\n    return (y_true == y_pred).mean()\n"
WRONG = RIGHT.replace("==", "!=")
STUB = "def accuracy(y_true, y_pred):\n    raise NotImplementedError\n"
BROKEN = RIGHT.replace("):", ")")
HITS = "def hits(a, b):\n    return a == b\n"
USES_HITS = RIGHT.replace("(y_true == y_pred)", "hits(y_true, y_pred)")
TEST = 'check("metrics.accuracy")'


def saved(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def notebook(*cells):
    return read_notebook(saved(*cells).encode(), "metrics.ipynb", "metrics")


def module(source, **helpers):
    texts = {"metrics": source} | helpers
    return Files(".", {f"{name}.py": text.encode() for name, text in texts.items()})


def handed_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return answers_among(files_in(folder), ["metrics"])["metrics"].submission


@pytest.fixture
def graded(warm_launcher):
    def result_and_remarks(work, name="accuracy", **settings):
        task = syllabus.tasks()[f"metrics.{name}"]
        with Session(work, warm_launcher) as session:
            return grade(task, session, Settings(tier="quick", **settings)), session.remarks(task)

    return result_and_remarks


@pytest.mark.parametrize("form", [module, notebook])
@pytest.mark.parametrize(
    "line",
    [
        "assert accuracy([1, 0], [1, 1]) == 1",
        "open('/content/train.csv')",
        "print(1",
        "def other(:\n    return 1",
        "import os; os._exit(3)",
        "raise SystemExit",
        "while True: pass",
    ],
)
def test_a_failed_statement_costs_nothing_and_is_pointed_out(graded, form, line):
    factor = 0.02 if line.startswith("while") else 1
    result, (remark,) = graded(form(f"{USES_HITS}{line}\n{HITS}"), time_factor=factor)
    assert result.passed
    assert "3" in remark.partition(" did not work")[0] and line.partition("\n")[0] in remark


def test_a_shell_line_in_a_module_costs_nothing(graded):
    result, (remark,) = graded(module(f"!pip install classification_kit.whl\n{RIGHT}"))
    assert result.passed and remark.startswith("metrics.py:1 ")


@pytest.mark.parametrize(
    ("work", "error"),
    [
        (module(RIGHT + BROKEN), "SyntaxError"),
        (module(BROKEN + STUB), "SyntaxError"),
        (notebook(RIGHT, BROKEN), "SyntaxError"),
        (notebook(STUB, f"@nowhere\n{RIGHT}"), "nowhere"),
        (module(STUB + "result = 1\nreturn result\n"), "'return' outside function"),
        (module(f"{HITS}hits = 1 / 0\n{USES_HITS}"), "ZeroDivisionError"),
        (module(f"import os\na = os._exit(3)\nhits = a\n{USES_HITS}"), "exit code 3"),
        (module(f"{STUB}from tools import accuracy", tools=BROKEN), "SyntaxError"),
        (module(f"{RIGHT}from tools import *", tools=BROKEN), "SyntaxError"),
        (module(f"from nowhere import *\n{USES_HITS}"), "nowhere"),
        (module(USES_HITS.replace("return", "import t; return t."), t="hits = 1 / 0"), "ZeroDiv"),
    ],
    ids=range(11),
)
def test_a_task_is_told_the_error_that_cost_it_a_name(graded, work, error):
    result, _ = graded(work)
    assert result.status == "error"
    assert error in result.finding


def test_a_hang_in_a_helper_costs_only_its_own_statement(graded):
    work = module(f"from tools import hits\n{USES_HITS}", tools=f"while True: pass\n{HITS}")
    result, (remark,) = graded(work, time_factor=0.02)
    assert result.passed and remark.startswith("tools.py:1 ")


def test_loading_is_given_up_when_too_many_statements_end_the_process(graded, monkeypatch):
    monkeypatch.setattr("autograder.grading.loading.MAX_FATAL", 1)
    result, _ = graded(module("import os\n" + "os._exit(3)\n" * 2 + RIGHT))
    assert (result.status, result.location) == ("error", "metrics.py:3")


def test_a_mistake_is_still_explained_beside_a_syntax_error(graded):
    alone, beside = (graded(module(WRONG + line))[0] for line in ("", "!ls\n"))
    assert alone.trace and (alone.mistake, alone.trace) == (beside.mistake, beside.trace)
    assert not beside.kit_fault


def test_a_syntax_error_brings_no_quoted_code_to_life():
    source = f'!echo "(\n"""\n{WRONG}"""\nx = [\n1,\n]\n@cache\ndef f(): pass\nif x: 1\nelse: 2\n'
    found = statements.split(source)
    assert [one.defines for one in found] == [set(), set(), {"x"}, {"f"}, set()]
    assert [bool(one.node) for one in found] == [False, True, True, True, True]


@pytest.mark.parametrize("line", ["%run tools.py", "%run -i tools"])
def test_run_runs_a_handed_in_file(graded, tmp_path, line):
    work = handed_in(tmp_path, {"metrics.ipynb": saved(line, USES_HITS), "tools.py": HITS})
    result, remarks = graded(work)
    assert result.passed and not remarks


@pytest.mark.parametrize("path", ["data/notes.txt", "../data/notes.txt", "exercises/own.txt"])
def test_data_is_found_as_from_the_workspace(graded, tmp_path, path):
    code = f"NOTES = open({path!r}).read()\n" + RIGHT.replace("return", "return NOTES and")
    data = {"data/notes.txt": "a", "exercises/own.txt": "b", "unnamed/notes.txt": "c"}
    marked = handed_in(tmp_path, {"exercises/metrics.py": code} | data)
    assert marked.files == read_folder(tmp_path / "exercises").used_by("metrics")
    assert b"c" not in marked.files.values()
    assert graded(marked)[0].passed


def test_a_notebook_finds_data_in_the_workspace(graded, tmp_path):
    cells = saved("name = 'notes'\nopen(f'../data/{name}.txt')", RIGHT)
    work = handed_in(tmp_path, {"notebooks/metrics.ipynb": cells, "data/notes.txt": "a"})
    assert graded(work)[1] == []


def test_a_correction_below_the_test_cell_can_be_graded(graded):
    work = notebook(WRONG, TEST, RIGHT, "accuracy = 0.9")
    assert graded(work)[0].passed and "in cell 3" in graded(work)[0].message
    for other in (notebook(WRONG, TEST, "accuracy = 0.9"), notebook(WRONG, TEST), module(WRONG)):
        assert corrected(other, "accuracy") is None


F1 = """import metrics
def precision(y_true, y_pred, positive=1):
    return 0.5
def recall(y_true, y_pred, positive=1):
    hits = y_pred[y_true == positive] == positive
    return hits.mean() if len(hits) else 0.0
def f1(y_true, y_pred, positive=1):
    NAME, r = metrics.precision(y_true, y_pred, positive), recall(y_true, y_pred, positive)
    return 2 * NAME * r / (NAME + r) if r else 0.0
"""


@pytest.mark.parametrize("name", ["p", "precision", "accuracy"])
def test_a_variables_name_changes_no_follow_through(graded, name):
    work = module("!ls\n" + RIGHT + F1.replace("NAME", name))
    uses = outline_of(sources_of(work, "metrics"), "metrics").uses
    assert uses == {"metrics.f1": ["metrics.precision", "metrics.recall"]}
    assert graded(put_right(work, "metrics", ("metrics.precision",)), "f1")[0].passed


@pytest.mark.parametrize(
    "call",
    [
        "getattr(helpers, 'model_' + KIND)()",
        "vars(helpers)['model_' + KIND]()",
        "helpers.other.__globals__['model_' + KIND]()",
        "getattr(sys.modules['helpers'], 'model_' + KIND)()",
        "getattr(importlib.import_module('helpers'), 'model_' + KIND)()",
    ],
)
def test_a_model_that_is_looked_up_gets_a_new_fingerprint_when_it_changes(call):
    own = f"import helpers, importlib, sys\nKIND = 'a'\ndef accuracy(a, b):\n    return {call}\n"
    works = [module(own, helpers=f"def other(): 0\ndef model_a(): return {n}") for n in (1, 2)]
    assert len({fingerprint(work, syllabus.tasks()["metrics.accuracy"]) for work in works}) == 2


def test_a_function_that_a_decorator_registers_is_reached():
    own = "ALL = []\n@ALL.append\ndef a(): return 1\ndef accuracy(a, b): return ALL[0]()\n"
    task = syllabus.tasks()["metrics.accuracy"]
    assert fingerprint(module(own), task) != fingerprint(module(own.replace("1", "2")), task)


def test_released_progress_and_history_open_whole(tmp_path):
    root = shutil.copytree(CHECKOUT / "tests/released/12cb125/workspace", tmp_path / "home")
    (root / "stored").rename(root / ".autograder")
    study = Study(root)
    tried = {one.task.name: one for one in study.standings() if one.result}
    statuses = {name: one.result.status for name, one in tried.items()}
    passed, failed = ("accuracy", "recall"), ("precision", "build_model")
    assert statuses == dict.fromkeys(passed, "passed") | dict.fromkeys(failed, "failed")
    assert not any(one.is_stale for one in tried.values())
    assert (study.progress.hints_seen, study.progress.problems) == ({"metrics.precision": 1}, [])
    first, second = ModelHistory.of(root, "titanic.build_model").entries()
    assert first.rounds and "max_depth=1" in first.files["titanic.py"]
    assert second.fingerprint == fingerprint(study.read_work(), tried["build_model"].task)


@pytest.mark.parametrize(
    ("above", "below", "passes"), [("!=", "==", True), ("==", "!=", True), ("!=", "<", False)]
)
def test_a_correction_below_the_test_cell_counts_if_the_answer_fails(
    warm_launcher, above, below, passes
):
    code = "def accuracy(y_true, y_pred):\n    return (y_true {} y_pred).mean()"
    saved = samples.notebook(code.format(above), samples.TEST_CELL, code.format(below))
    with Session(read_notebook(saved, "metrics.ipynb", "metrics"), warm_launcher) as session:
        result = Pipeline(session, Settings()).grade(syllabus.tasks()["metrics.accuracy"])
    assert result.passed == passes
    assert ("the one that you wrote below" in result.message) == (below == "==")
