"""An exercise in one file: what it accepts, what students get, and what its author is told."""

import json
import shutil
from datetime import date

import numpy as np
import pandas as pd
import pytest

from autograder.authoring import build
from autograder.authoring.exercise_file import ExerciseFile, with_cells
from autograder.authoring.function_tasks import is_alike
from autograder.checks.solved.stored_values import revived, stored
from autograder.core.errors import UserError
from autograder.course import contents, material, syllabus
from autograder.course.settings import read_course

EXERCISE = '''"""# Odds and ends
Use `tidy` where it helps."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st
from autograder.authoring import task

SECRET_WORDS = ["pear", "fig", "plum"]


def secret_generator(rng):
    return list(rng.choice(SECRET_WORDS, rng.integers(0, 6)))


def tidy(word):
    return word.strip()


def secret_helper(words):
    return {tidy(word) for word in words}


def without_abs(a, b):
    return np.mean(a - b)


@task(inputs=secret_generator, hidden=[["SECRET", "SECRET"]])
def distinct(words):
    """Return the set of words."""
    return secret_helper(words)


@task(
    points=2,
    inputs=lambda rng: dict(y_true=rng.normal(size=5), y_pred=rng.normal(size=5)),
    mistakes={"Take the size of each error.": without_abs},
)
def mae(y_true, y_pred):
    """Return the mean absolute error.

    >>> mae(np.array([1.0]), np.array([3.0]))
    2.0
    """
    ### BEGIN SOLUTION
    return np.abs(y_true - y_pred).mean()
    ### END SOLUTION


@task(inputs=lambda rng: (rng.normal(size=4), rng.normal(size=4)))
def double_mae(a, b):
    """Return twice the error."""
    return 2 * mae(a, b)


@task(inputs=st.lists(st.integers(0, 9), min_size=1))
def largest(numbers):
    """Return the largest number."""
    numbers.sort()
    return numbers[-1]


@task(inputs=[[3, 1, 2], [], [2, 2, 1]])
def sort_in_place(numbers):
    """Sort the list itself."""
    numbers.sort()


@task(inputs=[0, 4, 9, 25], compare=lambda got, expected, n: got * got == n)
def root(n):
    """Return a square root."""
    return n**0.5


@task(inputs=[-1, 0, 30], hidden=[31])
def factorial(n):
    """Return n!, or raise a ValueError."""
    if n < 0:
        raise ValueError(n)
    return n * factorial(n - 1) if n else 1


@task()
def question():
    """What is one third, and what is it called?"""
    return 1 / 3, "SECRET"


@task(inputs=lambda rng: pd.DataFrame({"g": rng.choice(["a", "b"], 4), "x": rng.random(4)}))
def means(table):
    """Return the mean of x in each group, sorted by group."""
    return table.groupby("g")["x"].mean()


print(secret_generator(np.random.default_rng(0)), mae(1, 2))
'''
RULES = """from autograder.checks import rule

@rule("largest", may_change=["numbers"])
def takes_negative_numbers(student):
    student.call(numbers=[-2, -5]).expect(-2)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mon cours é")
    (folder / "odds.py").write_bytes(
        EXERCISE.replace("ION\n", "ION \n").replace("\n", "\r\n").encode("utf-8-sig")
    )
    (folder / "rules.py").write_text(RULES)
    (folder / "course.toml").write_text('packs = ["odds.py"]\nmodules = ["odds"]')
    return folder / "course.toml"


@pytest.fixture
def graded(course, grade_source):
    packs = read_course(course).packs

    def grade(code, **settings):
        source = f"{material.solution('odds')}\nimport math\n{code}"
        name = code.rpartition("def ")[2].partition("(")[0]
        return grade_source(source, f"odds.{name}", packs=packs, **settings)

    return grade


@pytest.mark.parametrize(
    "code",
    [
        "def distinct(w): return sorted(set(w), reverse=True)",
        "def mae(a, b): return sum(abs(x - y) for x, y in zip(a, b)) / len(a)",
        "def largest(numbers): return max(numbers)",
        "def largest(numbers): numbers.sort(reverse=True); return numbers[0]",
        "def sort_in_place(numbers): numbers[:] = sorted(numbers)",
        "def root(n): return -math.isqrt(n)",
        "def factorial(n): return math.factorial(n)",
        "def question(): return [0.33333333, 'SECRET']",
        "def means(t): return {g: t.x[t.g == g].mean() for g in sorted(set(t.g))}",
    ],
)
def test_a_right_answer_passes_at_home_and_in_marking(graded, code):
    assert graded(code).passed
    assert graded(code, marking=True, seed=2**70).passed


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def distinct(w): return w", "only once"),
        ("def distinct(w): return set(w[1:])", "is missing from the set"),
        ("def mae(a, b): return (a - b).mean()", "Take the size of each error."),
        ("def mae(a, b): a -= b; return abs(a).mean()", "changed its argument"),
        ("def largest(numbers): return max(0, *numbers)", "expected -2"),
        ("def sort_in_place(numbers): return sorted(numbers)", "its arguments were"),
        ("def root(n): return n / 2", "One right answer is"),
        ("def root(n): pass", "return"),
        ("def factorial(n): return math.factorial(abs(n))", "expected it to raise ValueError"),
        ("def factorial(n): return math.factorial(n) + (n > 20)", "expected 26525"),
        ("def question(): return 0.33, 'SECRET'", "which is not the answer."),
        ("def means(t): return t.groupby('g').x.sum()", "The value for 'a' is"),
        ("def means(t): return t.groupby('g').x.mean()[::-1]", "their order is not"),
        ("def means(t): return t.groupby('g')[['x']].mean()", "expected a Series: Series("),
        ("def mae(a, b): return 0.5\ndef double_mae(a, b): return mae(a, b) * 2", "fix mae first"),
    ],
)
def test_a_wrong_answer_is_told_why(graded, code, words):
    result = graded(code)
    assert result.status == "failed" and words in result.message
    assert "0.3333" not in result.message


def test_copied_results_and_hidden_calls_fail_only_in_marking(graded):
    public = json.loads((syllabus.modules()["odds"].folder / "data/mae.json").read_text())["public"]
    table = {case["inputs"]["y_true"][0]: case["right"]["returned"] for case in revived(public)}
    copied = f"def mae(a, b): return { {float(k): v for k, v in table.items()} }.get(a[0], 0)"
    assert graded(copied).passed and not graded(copied, marking=True, seed=7).passed
    lowered = "def distinct(words): return {word.lower() for word in words}"
    marked = graded(lowered, marking=True, seed=7)
    assert graded(lowered).passed and marked.status == "failed" and "SECRET" not in marked.message


def test_students_get_no_solution_generator_or_hidden_call(course):
    read_course(course)
    files = contents.copy_of([syllabus.modules()["odds"]])
    everything = b"".join(files.values()).decode()
    for secret in ("secret", "SECRET", "without_abs", "np.abs", "rng", "hypothesis"):
        assert secret not in everything
    assert "0.333" not in files["odds/data/question.json"].decode()
    stub = material.stub("odds")
    assert "def tidy" in stub and "You may change `numbers`." in stub and "pixels" not in stub


def test_a_copy_for_students_grades_at_home_and_gives_no_mark(course, tmp_path, grade_source):
    packs = read_course(course).packs
    solution = material.solution("odds")
    shutil.copytree(packs[0], copy := tmp_path / "odds", ignore=shutil.ignore_patterns("private"))
    syllabus.load([copy])
    assert grade_source(solution, "odds.mae", packs=(copy,), seed=5).passed
    marked = grade_source(solution, "odds.mae", packs=(copy,), seed=5, marking=True)
    assert marked.status == "grader-error"


@pytest.mark.heavy
def test_the_audit_names_weak_inputs_and_does_not_fail(tmp_path, autograder):
    autograder("new", tmp_path / "passes")
    file = tmp_path / "passes.py"
    text = file.read_text().replace("integers(0, 10,", "choice([1, 8],").replace("4, 5, 9", "6, 9")
    file.write_text(text)
    status, shown = autograder("audit", "--course", tmp_path / "course.toml", "--jobs", "1")
    assert status == 0 and "an answer with `>` in place of `>=`" in shown


HEAD = "from autograder.authoring import task\n"
BODY = 'def f(x):\n    """Do it."""\n    '


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1", "has no task"),
        (f"@task\n{BODY}return x", ":2: add brackets"),
        (f"@task(point=1)\n{BODY}return x", ":2: TypeError"),
        (f"@task(points='1', inputs=[1])\n{BODY}return x", ":3: f: points"),
        (f"@task()\n{BODY}return x", ":3: f: say what to call it with"),
        (f"@task(inputs=[1, 0])\n{BODY}return 1 / x", ":5: f: f(x=0) crashed"),
        (f"@task(inputs=lambda r: r.integers(60))\n{BODY}return 1 // (x - 59)", "f(x=59) crashed"),
        (f"@task(inputs=[1])\n{BODY}print(x)", "never returns"),
        (f"@task(inputs=[1])\n{BODY}return object()", "cannot be an argument or a result"),
        (f"@task(inputs=[1], compare=lambda a, b: a == f(b))\n{BODY}return x", "must not call f"),
        (f"@task(inputs=[1], compare=lambda a, b: a > b)\n{BODY}return x", "refuses"),
        (f"@task(inputs=[1])\n{BODY}### BEGIN SOLUTON\n    return x", ":5: '### BEGIN SOLUTON'"),
        ("@task(inputs=[1])\ndef f(x):\n    return x", ":3: give f a docstring"),
        ('@task()\ndef f(x):\n    """>>> f(1)\n    3\n    """\n    return x', "gives 1"),
        (f"@task(inputs=['abcdefghijk'])\n{BODY}return list(set(x))", "gave two results"),
    ],
)
def test_a_mistake_in_the_file_has_its_line_and_cure(tmp_path, text, words):
    (path := tmp_path / "week.py").write_text(HEAD + text)
    with pytest.raises(UserError) as error:
        build.build(ExerciseFile(path), tmp_path / "built")
    assert words in str(error.value) and str(path) in str(error.value)


def test_a_notebook_is_an_exercise_too(tmp_path):
    def notebook(last):
        cells = [("markdown", r"# Week $\beta$"), ("code", f"%pip install x\n{HEAD}"), last]
        cells = [{"cell_type": kind, "source": text} for kind, text in cells]
        path.write_text(json.dumps({"cells": cells}))
        return ExerciseFile(path)

    path = tmp_path / "week.ipynb"
    build.build(notebook(("code", f"@task(inputs=[1, 2])\n{BODY}return x\nf(3)")), tmp_path / "a")
    assert material.lesson("week") == "# Week $\\beta$\n" and "f(3)" not in material.stub("week")
    syllabus.load()
    with pytest.raises(UserError) as error:
        build.build(notebook(("code", f"@task(inputs=[0])\n{BODY}return 1 / x")), tmp_path / "b")
    assert "week.ipynb, cell 3, line 4" in with_cells(str(error.value), path)


FRAME = pd.DataFrame(
    {
        "text": ["a", None],
        "day": pd.to_datetime(["2020-01-01", None]),
        "kind": pd.Categorical(["x", "y"]),
        "n": np.array([1, 2], np.uint8),
    },
    index=[7, 3],
)
GROUPED = FRAME.groupby(["n", "kind"], observed=True).size()


@pytest.mark.parametrize("table", [FRAME, FRAME[:0][["n"]], FRAME.day, GROUPED])
def test_a_table_is_stored_whole(table):
    again = revived(json.loads(json.dumps(stored(table))))
    assert is_alike(again, table) and str(again.dtypes) == str(table.dtypes)
    assert again.index.tolist() == table.index.tolist()


@pytest.mark.parametrize(
    ("got", "like", "is_right"),
    [
        ([["a", 3.0]], [("a", 3)], True),
        ([("a", "3")], [("a", 3)], False),
        ({"n": 1, "name": "a"}, {"name": "a", "n": 1}, True),
        (np.array([[1, 2], [3, 4]]), [[1, 2], [3, 4]], True),
        ([[1], [2, 3]], [[1, 2], [3]], False),
        ("ab", ["a", "b"], False),
        ([], "", False),
        (0, None, False),
        (None, 0, False),
        (1e12 + 1e-3, 1e12, True),
        (2e-9, 1e-9, False),
        (pd.Timestamp("2020-01-01"), date(2020, 1, 1), True),
        (date(2020, 1, 2), date(2020, 1, 1), False),
        (FRAME.reset_index(drop=True)[FRAME.columns[::-1]], FRAME, True),
        (FRAME[::-1], FRAME, False),
        (FRAME.assign(more=1), FRAME, False),
        (GROUPED.to_dict(), GROUPED, True),
        (GROUPED.tolist(), GROUPED, False),
    ],
)
def test_values_are_compared_in_any_style(got, like, is_right):
    assert is_alike(got, like) == is_right
