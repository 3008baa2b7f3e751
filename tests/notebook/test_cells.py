"""`check`, `hint` and `plot` in one real kernel, used as a student would."""

import re

import pytest

from autograder.course import syllabus
from autograder.release.nbgrader.course_folder import KIT_CONFIG
from tests.release.course import RECALL_AS_PRECISION, nbgrader, solved_cells

pytestmark = pytest.mark.heavy

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

METRICS = solved_cells()
TEST_ACCURACY = METRICS["test_accuracy"]


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    """Return a function that runs cells, and gives the last one's outputs."""
    notebook = nbformat.v4.new_notebook()
    where = {"metadata": {"path": str(tmp_path_factory.mktemp("notebook"))}}
    client = nbclient.NotebookClient(notebook, allow_errors=True, resources=where)

    def run_cells(*sources):
        for source in sources:
            notebook.cells.append(nbformat.v4.new_code_cell(source))
            client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)
        return notebook.cells[-1].outputs

    with client.setup_kernel():
        run_cells(METRICS["setup"], METRICS["imports"])
        yield run_cells


def text_of(outputs):
    text = " ".join(output.get("text") or " ".join(output.traceback) for output in outputs)
    return " ".join(re.sub(r"\x1b\[[\d;]*m", "", text).split())


def passes(outputs):
    return {output.get("name") for output in outputs} == {"stdout"} and "✓" in text_of(outputs)


def test_a_task_that_was_never_run_says_so(cells):
    outputs = cells(METRICS["test_class_report"])
    assert outputs[-1].evalue == "metrics.class_report: todo"
    assert "Run the cell that holds it" in text_of(outputs)


def test_a_mistake_is_named_and_hints_follow_one_by_one(cells):
    shown = text_of(cells(RECALL_AS_PRECISION, METRICS["test_precision"]))
    assert "This is recall" in shown
    assert "Traceback" not in shown
    first, second = (text_of(cells('hint("metrics.precision")')) for _ in range(2))
    assert "Your last attempt" in first
    assert "Hint 1" in first
    assert "Hint 2" not in first
    assert "Hint 2" in second


def test_an_error_in_a_helper_from_another_cell_shows_its_line(cells):
    helper = "def share(right):\n    total = 0\n    return len(right) / total"
    outputs = cells(helper, "accuracy = lambda y_true, y_pred: share(y_true)", TEST_ACCURACY)
    assert "line 3" in text_of(outputs)
    assert "return len(right) / total" in text_of(outputs)


def test_calling_an_unstarted_task_names_it(cells):
    unstarted = "def recall(y_true, y_pred, positive=1):\n    raise NotImplementedError()"
    outputs = cells(
        unstarted, METRICS["answer_precision"], METRICS["answer_f1"], METRICS["test_f1"]
    )
    assert "It needs recall, which you have not written yet" in text_of(outputs)
    assert "not started" not in text_of(outputs)


def test_by_hand_is_enforced(cells):
    source = (
        "from sklearn.metrics import accuracy_score\naccuracy = lambda a, b: accuracy_score(a, b)"
    )
    outputs = cells(source, TEST_ACCURACY)
    assert outputs[-1].evalue == "metrics.accuracy: failed"
    assert "sklearn.metrics.accuracy_score" in text_of(outputs)


def test_caches_display_and_a_helper_named_check_all_work(cells):
    source = """\
import functools, logging
logging.basicConfig(level=logging.DEBUG)

@functools.cache
def count(n):
    return count(n - 1) + 1 if n % 50 else n

class Rows:
    def __init__(self, right):
        self.right = right

    @functools.cached_property
    def share(self):
        return self.right.sum() / count(len(self.right))

def check(a, b):
    return Rows(a == b)

def accuracy(y_true, y_pred):
    display(y_true)
    return check(y_true, y_pred).share
"""
    assert passes(cells(source, TEST_ACCURACY))
    assert passes(cells(TEST_ACCURACY))


def test_a_variable_that_cannot_be_sent_is_named(cells):
    source = "import threading\nlock = threading.Lock()\ndef accuracy(a, b):\n    lock.acquire()"
    assert "accuracy uses `lock`" in text_of(cells(source, TEST_ACCURACY))


def test_the_kernel_outlives_an_answer_that_ends_its_process(cells):
    outputs = cells("def accuracy(a, b):\n    import os\n    os._exit(0)", TEST_ACCURACY)
    assert outputs[-1].evalue == "metrics.accuracy: error"
    assert passes(cells(METRICS["answer_accuracy"], TEST_ACCURACY))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('hint("metrics.precission")', "Did you mean metrics.precision"),
        ("hint(np.mean)", "in quotes"),
        ('hint("metrics")', "Name one task"),
        ('hint("metrics.f1", 9)', "from 1 to 4"),
    ],
)
def test_a_slip_in_a_call_gets_a_plain_message(cells, source, message):
    shown = text_of(cells(source))
    assert message in shown
    assert "Traceback" not in shown


def test_plots_are_drawn_from_the_notebooks_answers(cells):
    answers = [METRICS[f"answer_{task.name}"] for task in syllabus.modules()["metrics"].tasks]
    assert any("image/png" in out.get("data", {}) for out in cells(*answers, METRICS["plot"]))


def test_a_failure_points_to_the_task_that_it_uses(cells):
    answers = (METRICS["answer_recall"], RECALL_AS_PRECISION, METRICS["answer_f1"])
    assert "f1 called precision(y_true=" in text_of(cells(*answers, METRICS["test_f1"]))


def test_trace_shows_every_step(cells):
    answer = "def accuracy(y_true, y_pred):\n    same = y_true == y_pred\n    return same.sum()"
    (output,) = cells(answer, 'trace("metrics.accuracy")')
    assert "2 same = y_true == y_pred -> same = [" in text_of([output])
    assert "\x1b[36m" not in output.text  # Cyan is too pale on white.


def test_a_name_from_a_cell_that_never_ran_says_to_run_it(cells):
    answer = "def accuracy(y_true, y_pred):\n    return share_of(y_true == y_pred)"
    shown = text_of(cells(answer, TEST_ACCURACY))
    assert "`share_of` is not defined in this notebook" in shown
    assert "run that cell" in shown


def test_a_helper_file_beside_the_notebook_is_graded_as_it_is_saved(cells):
    write = "_ = open('shares.py', 'w').write('def share(mask):\\n    return mask.{}()')"
    answer = "from shares import share\ndef accuracy(a, b):\n    return share(a == b)"
    assert passes(cells(write.format("mean"), answer, TEST_ACCURACY))
    assert "raised AttributeError" in text_of(cells(write.format("nothing"), TEST_ACCURACY))


def test_a_line_is_named_by_its_function(cells):
    source = "def tally(a):\n    return 1 / 0\ndef accuracy(a, b):\n    return tally(a)"
    assert "line 2, in tally" in text_of(cells(source, TEST_ACCURACY))


def test_an_old_definition_gets_no_tick_after_its_cell_fails(cells):
    assert passes(cells(METRICS["answer_accuracy"], TEST_ACCURACY))
    shown = text_of(cells("def accuracy(y_true, y_pred)\n    return 1", TEST_ACCURACY))
    assert "ended in an error (SyntaxError)" in shown
    assert "✓" not in shown
    assert passes(cells(METRICS["answer_accuracy"], TEST_ACCURACY))


def test_a_model_gets_its_verdict_and_then_the_remedies_that_helped(cells):
    source = """
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier
def build_model():
    numbers = (SimpleImputer(), ["Age", "Fare", "Pclass", "SibSp"])
    columns = make_column_transformer(numbers, (OneHotEncoder(), ["Sex"]))
    return make_pipeline(columns, DecisionTreeClassifier())
"""
    *verdict, remedies = cells(
        source, 'from autograder.notebook import check\ncheck("titanic.build_model")'
    )
    assert "overfitting" in text_of(verdict)
    assert re.search(r"a limit on max_depth: mean accuracy up by 0\.0\d", text_of([remedies]))
    assert "import explore; explore(" in text_of(verdict)
    assert "max_depth=" in text_of(cells('hint("titanic.build_model", 2)'))


def test_validate_copes_with_a_pasted_answer_cell(tmp_path):
    answer = nbformat.v4.new_code_cell("x = 1")
    roles = {"grade": False, "solution": True, "locked": False, "schema_version": 3}
    answer.metadata["nbgrader"] = roles | {"grade_id": "answer_x", "task": False}
    notebook = nbformat.v4.new_notebook(cells=[answer, nbformat.from_dict(answer | {"id": "b"})])
    nbformat.write(notebook, tmp_path / "pasted.ipynb")
    (tmp_path / "nbgrader_config.py").write_text(KIT_CONFIG)
    assert "Success" in nbgrader("validate", "pasted.ipynb", cwd=tmp_path)


def test_a_model_is_compared_explored_and_tried_in_place(cells):
    titanic = solved_cells("titanic")
    # Forget an earlier test's model, and its history.
    cells("from autograder.notebook.exploring import _scratch; _scratch.cache_clear()")
    cells(titanic["imports"], "globals().pop('build_model', None)")
    assert "is not defined" in text_of(cells(titanic["explore"])[-1:])
    answers = (titanic["answer_build_preprocessor"], titanic["answer_build_model"])
    assert "This is model 1." in text_of(cells(*answers, titanic["test_build_model"]))
    (page,) = cells(titanic["explore"])
    assert "It gets 156 of them wrong" in page.data["text/plain"]
    assert "127.0.0.1" not in page.data["text/plain"]
    assert "Its mistakes" in page.data["text/html"]
    changed = titanic["answer_build_model"].replace("SVC()", "SVC(C=2)")
    assert "about as good as your last" in text_of(cells(changed, titanic["test_build_model"]))
    (answer,) = cells('try_on("titanic", Sex="female", Pclass=1)')
    assert "Your model says: survived" in answer.data["text/plain"]
    frame = 'pd.DataFrame({"Name": ["<b>Ann", "Bo"], "Sex": ["female", "male"], "Pclass": 1})'
    (lines,) = cells("import pandas as pd", f'try_on("titanic", {frame})')
    assert ("&lt;b&gt;Ann" in lines.data["text/html"], lines.data["text/html"].count("<tr>")) == (
        True,
        2,
    )
    assert "Did you mean female?" in text_of(cells('try_on("titanic", "Sex=Female")'))
    assert 'try_on("titanic", Pclass=3, Sex="male", Age=22)' in text_of(cells('try_on("titanic")'))


def test_an_error_does_not_call_the_notebook_main(cells):
    answer = "def share(right):\n    return right.mean()\ndef accuracy(a, b):\n    return share(*3)"
    shown = text_of(cells(answer, TEST_ACCURACY))
    assert "share() argument after *" in shown
    assert "__main__" not in shown
