import codecs

import pytest

from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.core.errors import UserError
from autograder.source.magics import to_python
from autograder.source.notebooks import MAX_CODE_CELLS
from tests.classroom.samples import RIGHT, TEST_CELL, notebook

TEST = ("test_accuracy", TEST_CELL)


def read(*cells):
    return read_notebook(notebook(*cells), "metrics.ipynb", "metrics")


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        (
            "%matplotlib inline\nx = 1",
            "get_ipython().run_line_magic('matplotlib', 'inline')\nx = 1",
        ),
        ("\n\n!echo (\r\nx = 1", "\n\nget_ipython().system('echo (')\nx = 1"),
        ("if x:\n    !a \\\n b\ny = 2", "if x:\n    get_ipython().system('a   b')\n\ny = 2"),
        ("files = !ls", "files = get_ipython().getoutput('ls')"),
        (">>> if x:\n...     y = 1", "if x:\n    y = 1"),
        ("In [1]: x = 1", "x = 1"),
        ("await f()", "await f()"),
        ("%time model = fit()", "model = fit()"),
        ("model = %time fit()", "model = fit()"),
        ("np.mean?", "get_ipython().run_line_magic('pinfo', 'np.mean')"),
        ("%%time\nx = 1", "\nx = 1"),
        ("%%bash\nls", "get_ipython().run_cell_magic('bash', '', 'ls\\n')"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
        ("%ls\nx = (5\n% 2\n!= 1)", "get_ipython().run_line_magic('ls', '')\nx = (5\n% 2\n!= 1)"),
        ('x = """\n!kept\n"""', 'x = """\n!kept\n"""'),
        ("def f(:\n    pass", "def f(:\n    pass"),
    ],
)
def test_magics_become_python_on_the_same_lines(cell, python):
    assert to_python(cell).rstrip("\n") == python


@pytest.mark.parametrize("test", [TEST, TEST_CELL], ids=["with metadata", "without"])
def test_the_kits_cells_are_not_student_code(test):
    found = read(RIGHT, test, 'plot("metrics")')
    assert [cell.source for cell in found.cells] == [RIGHT]
    assert found.graded_at == {"accuracy": 3}


def test_an_edited_test_cell_is_not_run():
    assert len(read(RIGHT, ("test_accuracy", "raise SystemExit")).cells) == 1


def test_an_answer_in_a_copy_of_a_test_cell_is_kept():
    assert [cell.source for cell in read(("test_accuracy", RIGHT), TEST).cells] == [RIGHT]


def test_the_released_test_outranks_a_students_own_check():
    assert read(RIGHT, TEST, "x = 1", TEST_CELL).graded_at == {"accuracy": 3}


def test_a_test_merged_with_its_answer_comes_after_it():
    found = read(RIGHT + TEST_CELL)
    assert found.cells[0].number < found.graded_at["accuracy"]


def test_an_answer_moved_below_its_test_still_counts():
    assert read(TEST, RIGHT).graded_at == {}


def test_a_bom_and_windows_line_ends_change_nothing():
    saved = codecs.BOM_UTF8 + notebook(RIGHT.replace("\n", "\r\n"), TEST).replace(b"\n", b"\r\n")
    assert read_notebook(saved, "metrics.ipynb", "metrics") == read(RIGHT, TEST)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "cut short"),
        (notebook(RIGHT)[:-40], "cut short"),
        (b"<!doctype html>", "not a notebook"),
        (b"[]", "not a notebook"),
        (b'{"cells": [{"cell_type": "code", "source": 1}]}', "not a notebook"),
        (b"[" * 100_000, "not a notebook"),
        (b'{"cells": "\xe9"}', "UTF-8"),
        (notebook(*["x"] * (MAX_CODE_CELLS + 1)), "code cells"),
        (notebook("!ls\n" * 10_000), "too many magics"),
    ],
    ids=range(9),
)
def test_an_unreadable_notebook_names_the_cause(content, cause):
    with pytest.raises(UserError, match=f"metrics.ipynb .*{cause}"):
        read_notebook(content, "metrics.ipynb", "metrics")


def test_what_runs_in_jupyter_earns_its_marks(really_grade):
    with_numpy = "def accuracy(y_true, y_pred):\n    return np.mean(y_true == y_pred)"
    first_cells = {
        "colab": "from google.colab import drive\nimport numpy as np",
        "prompts": ">>> import numpy as np",
        "magics": "%%time\n%matplotlib inline\nfiles = !ls\nimport numpy as np",
        "awaits": "import asyncio\nawait asyncio.sleep(0)\nimport numpy as np",
    }
    files = {
        f"{who}/metrics.ipynb": notebook(cell, with_numpy) for who, cell in first_cells.items()
    }
    files["exported/metrics.py"] = f"get_ipython().run_line_magic('matplotlib', 'inline')\n{RIGHT}"
    files["writes/metrics.ipynb"] = notebook(
        "%%writefile tools.py\nimport numpy",
        "%%writefile -a tools.py\nnp = numpy",
        "from tools import np",
        with_numpy,
    )
    assert [row["score"] for row in really_grade(files).values()] == ["1"] * 6
