"""What a student sees of the course: lessons, notebooks, progress and results."""

import json
import re
import sys

import pytest

from autograder.core.result import TaskResult
from autograder.course import lessons, material, syllabus
from autograder.course.settings import make_settings
from autograder.feedback.pages import with_code
from autograder.feedback.terminal import Screen
from autograder.grading.submission import Files
from autograder.notebook import kernel
from autograder.notebook.progress import remember
from autograder.pictures import declared
from autograder.study import task_fingerprints
from autograder.study.notebook_set import write_notebooks
from autograder.study.progress import LastCheck, Progress, of_files
from autograder.study.standings import Study
from tests.helpers import CHECKOUT, WRONG_PRECISION, run, save, solution_with

pytestmark = pytest.mark.heavy

METRICS = material.solution("metrics")
RECALL_USERS = {"recall", "f1", "averaged_f1", "class_report"}
EVERY_TASK = {task.name for task in syllabus.modules()["metrics"].tasks}


def gone_stale(before, after):
    """Return the tasks of `metrics` whose fingerprint differs between two sets of files."""
    works = [Files("exercises", {n: s.encode() for n, s in w.items()}) for w in (before, after)]
    tasks = syllabus.modules()["metrics"].tasks
    return {
        t.name
        for t in tasks
        if len({task_fingerprints.fingerprint(work, t) for work in works}) == 2
    }


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        (METRICS.replace("y_true == y_pred", "y_pred == y_true"), {"accuracy"}),
        (METRICS.replace("real_cases", "cases"), RECALL_USERS),
        (METRICS + "\n# A comment.\n", set()),
        (METRICS + "\ndef helper(y: np.ndarray, k: int = 3):\n    return y\n", set()),
        (METRICS + "\nif __name__ == '__main__':\n    print(f1([1], [1]))\n", set()),
        (METRICS + "\ndef helper(y=missing_name):\n    pass\n", EVERY_TASK),
        (METRICS + "\ndef helper():\n    break\n", set()),
        (METRICS + "\nimport not_installed\n", EVERY_TASK),
        (METRICS + "\ndef broken(:\n", EVERY_TASK),
    ],
    ids=range(9),
)
def test_only_what_an_edit_can_affect_goes_stale(edited, stale):
    assert gone_stale({"metrics.py": METRICS}, {"metrics.py": edited}) == stale


@pytest.mark.parametrize(
    ("importing", "call"),
    [("from tools import share as part", "part(a)"), ("import tools", "tools.share(a)")],
)
def test_an_edit_reaches_through_imports(importing, call):
    own = f"{importing}\ndef accuracy(a, b):\n    return {call}\n"
    tools = "def share(a):\n    return 1\ndef unused():\n    return 2\n"
    before = {"metrics.py": own, "tools.py": tools}
    assert gone_stale(before, before | {"tools.py": tools.replace("1", "3")}) == {"accuracy"}
    assert gone_stale(before, before | {"tools.py": tools.replace("2", "3")}) == set()


def test_code_that_looks_names_up_depends_on_its_whole_file():
    own = "def accuracy(a, b):\n    return globals()['he' + 'lp']()\ndef help():\n    return 1\n"
    assert "accuracy" in gone_stale({"metrics.py": own}, {"metrics.py": own.replace("1", "2")})


def test_an_edit_keeps_other_ticks_and_compare_waits_for_a_pass(home, autograder):
    assert "has not passed yet" in autograder("compare", "accuracy")[1]
    save(home, "metrics", solution_with("metrics", WRONG_PRECISION))
    autograder("check", "metrics")
    status, said = autograder("compare", "precision")
    assert (status, "alarms" in said) == (2, False)
    said = autograder("compare", "recall")[1]
    assert (said.count("real_cases = y_true"), "SOLUTION" in said.split("Ours")[0]) == (2, False)

    save(home, "metrics", METRICS)
    assert "metrics ✓✓?✓??? 3 of 7" in autograder("list")[1]


def test_a_fingerprint_of_a_whole_module_still_counts(home):
    study, passed = Study(), TaskResult("metrics.f1", "passed", 1, 1)
    attempt = LastCheck(passed, "quick", study.read_work().fingerprint("metrics"))
    assert attempt.is_of(study.read_work())
    save(home, "metrics", METRICS)
    assert not attempt.is_of(study.read_work())


def test_optional_modules_are_shown_but_move_no_mark(home, autograder):
    save(home, "first_model", material.solution("first_model"))
    said = autograder("check")[1]
    assert said.startswith("first_model (optional) 6 of 6")
    assert "Score: 0 of 79" in said
    assert "Score: 7 of 7" in autograder("check", "first_model")[1]


def test_the_warm_up_can_be_skipped_and_taken_up_again(home, autograder):
    assert "To skip it: autograder skip first_model" in autograder("list")[1]
    assert "Next: metrics.confusion_matrix" in autograder("skip", "first_model")[1]
    assert autograder("hint")[1].startswith("metrics.confusion_matrix")
    assert "Next: first_model" in autograder("skip", "first_model", "--undo")[1]


def test_init_adds_the_optional_modules_to_an_old_workspace(home, autograder):
    (home / "exercises/first_model.py").unlink()
    said = autograder("list")[1]
    assert "To add it: autograder init ." in said
    assert "Next: metrics" in said
    assert "Files written" in autograder("init", home)[1]
    assert "Next: first_model" in autograder("list")[1]


@pytest.mark.parametrize("name", ["exercises/metrics.py", "mine.ipynb", "README.md", "exercises"])
def test_show_never_writes_over_a_students_file(home, autograder, name):
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert autograder("show", "search", "--out", home / name)[0] == 2
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_one_import_error_is_shown_once(home, autograder):
    save(home, "metrics", METRICS + "\nraise ValueError('only once')\n")
    for _ in range(2):  # The second page replaces the first.
        assert autograder("show", "metrics")[0] == 0
    assert (home / "results.html").read_text(encoding="utf-8").count("so I went on without it") == 1


def test_backticks_become_code_and_text_stays_text():
    assert with_code("Use `a<b` & <i>") == "Use <code>a&lt;b</code> &amp; &lt;i&gt;"


def test_the_terminal_hides_answers_until_asked(home, autograder):
    assert "High recall" not in autograder("lesson", "metrics")[1]
    assert "High recall" in autograder("lesson", "metrics", "--answers")[1]


def test_the_terminal_shows_one_page_and_the_way_to_the_next(home, autograder):
    first, second = (autograder("lesson", "spam", "--page", n)[1] for n in "12")
    assert first.endswith("autograder lesson spam --page 2")
    assert ("TF-IDF" in first, "TF-IDF" in second, "base64" in second) == (False, True, False)
    assert "autograder lesson spam --page 2 --answers" in second
    for number in "03":
        assert "spam has 2 pages" in autograder("lesson", "spam", "--page", number)[1]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("No heading.", ["A spam filter"]),
        ("First words.\n\n# One\n## Part\n```\n# a comment\n```\n> # quoted", ["One"]),
        ("# One\ntext\n# Two `x`\n\nThree\n=====", ["One", "Two x", "Three"]),
    ],
)
def test_only_a_further_top_level_heading_starts_a_page(monkeypatch, text, titles):
    monkeypatch.setattr(lessons.material, "lesson", lambda module: text)
    pages = lessons.pages("spam")
    assert [page.title for page in pages] == titles
    assert [part for page in pages for part in page.parts] == lessons.parts("spam")


def test_the_pages_link_up_and_need_no_network(home, autograder, monkeypatch):
    assert autograder("lesson", "--web")[1].endswith("lessons/index.html")
    pages = {path.name: path.read_text(encoding="utf-8") for path in (home / "lessons").iterdir()}
    assert len(pages) == sum(len(lessons.pages(name)) for name in syllabus.modules()) + 2
    for page in pages.values():
        assert all(url.startswith("data:") for url in re.findall(r'src="(.*?)"', page))
        for file, anchor in re.findall(r'href="(?!https:)([^"#]+)#?(.*?)"', page):
            assert (f'id="{anchor}"' if anchor else "<h1>") in pages[file]
    for name in syllabus.modules():
        assert any("<img" in page for file, page in pages.items() if file.startswith(name))
    assert 'rel="next" href="spam-2.html">A spam filter' in pages["spam.html"]
    assert 'rel="prev" href="spam.html">← Reading mail' in pages["spam-2.html"]
    assert 'href="spam-2.html">Page 2: A spam filter' in pages["index.html"]
    assert re.search(r'>vocabulary</dt>\s*.*"spam-2.html"', pages["the-glossary.html"])
    assert "&lt;b&gt;Hi" in pages["spam.html"]

    monkeypatch.setattr(declared, "illustrations", None)  # Nothing is drawn a second time.
    assert autograder("lesson", "spam", "--web")[1].endswith("lessons/spam.html")
    assert autograder("lesson", "spam", "--page", "2", "--web")[1].endswith("lessons/spam-2.html")
    assert (home / "lessons/spam.html").read_text(encoding="utf-8") == pages["spam.html"]


def test_the_pages_never_replace_another_file(home, autograder):
    (home / "index.html").write_text("mine")
    assert autograder("lesson", "--out", home)[0] == 2
    assert [path.read_text() for path in home.glob("*.html")] == ["mine"]


F1_CELL = "def f1(y_true, y_pred, positive=1):\n    return half(1)"
HALF_CELL = "def half(x):\n    return x / 2"


def save_notebook(home, *sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (home / "notebooks").mkdir(exist_ok=True)
    (home / "notebooks/metrics.ipynb").write_text(json.dumps({"cells": cells}))


def run_test_cell(monkeypatch, status, *ran):
    names = {"_ih": list(ran)}
    exec("\n".join(ran), names)
    monkeypatch.setattr(kernel, "namespace", lambda: names)
    remember(TaskResult("metrics.f1", status, status == "passed", 1), "quick")


def f1_standing():
    return next(s for s in Study().standings() if s.task.id == "metrics.f1")


def test_an_untouched_file_leaves_a_notebooks_tick_alone(home, monkeypatch):
    save_notebook(home, HALF_CELL, F1_CELL)
    run_test_cell(monkeypatch, "passed", HALF_CELL, F1_CELL)
    progress, work = Progress.load(home), Study().read_work()
    progress.record([of_files(TaskResult("metrics.f1", "todo", 0, 1), "quick", work)])
    assert progress.attempts["metrics.f1"].result.passed
    progress.record([of_files(TaskResult("metrics.f1", "failed", 0, 1), "quick", work)])
    assert not progress.attempts["metrics.f1"].result.passed


def test_a_notebooks_pass_goes_stale_with_its_saved_code(home, monkeypatch):
    save_notebook(home, "def f1(): raise NotImplementedError")
    run_test_cell(monkeypatch, "passed", "def half(x): return 0", HALF_CELL, F1_CELL)
    assert f1_standing().is_done  # Jupyter has not saved it yet.
    save_notebook(home, "%time 1", HALF_CELL + "  # A comment.", F1_CELL, "unused = 1")
    assert f1_standing().is_done
    save_notebook(home, HALF_CELL.replace("2", "3"), F1_CELL)
    assert f1_standing().is_stale


@pytest.mark.parametrize(("status", "ran"), [("todo", []), ("error", [F1_CELL])])
def test_a_fresh_kernel_erases_no_pass(home, monkeypatch, status, ran):
    save_notebook(home, HALF_CELL, F1_CELL)
    run_test_cell(monkeypatch, "passed", HALF_CELL, F1_CELL)
    run_test_cell(monkeypatch, status, *ran)
    assert f1_standing().is_done
    run_test_cell(monkeypatch, "failed", HALF_CELL, F1_CELL.replace("1)", "2)"))
    assert not f1_standing().is_done


def test_an_untouched_notebook_takes_nothing_from_the_files(home, autograder, monkeypatch):
    save(home, "metrics", METRICS)
    save_notebook(home, stub := "def f1(): raise NotImplementedError")
    run_test_cell(monkeypatch, "todo", stub)
    autograder("show", "metrics")
    assert "8 of 8 points" in (home / "results.html").read_text(encoding="utf-8")


def test_no_writer_wipes_what_another_has_recorded(home):
    watching, other = Study(), Study()
    other.progress.record(
        [of_files(TaskResult("metrics.f1", "passed", 1, 1), "quick", other.read_work())]
    )
    other.take_hint(other.next_up())
    assert watching.take_hint(other.next_up())[-1].startswith("Hint 2")
    watching.skip("spam")
    after = Progress.load(home)
    assert (list(after.attempts), after.skipped) == (["metrics.f1"], ["spam"])


def test_every_command_names_the_same_next_step(home, autograder):
    save_notebook(home)
    autograder("skip", "first_model")
    step = "Next: metrics.confusion_matrix, in notebooks/metrics.ipynb."
    autograder("show", "metrics")
    said = [autograder("list")[1], autograder("check", "metrics")[1], autograder("init", home)[1]]
    said.append((home / "results.html").read_text(encoding="utf-8"))
    said.append(run("pytest", "autograder", cwd=home, PYTHONPATH=str(CHECKOUT)).stdout)
    assert [step in text for text in said] == [True] * 5
    assert "first_model" not in (home / "README.md").read_text(encoding="utf-8")


def test_a_notebook_records_progress_and_writes_the_kaggle_file(home, autograder, monkeypatch):
    nbclient, nbformat = map(pytest.importorskip, ("nbclient", "nbformat"))
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    course = make_settings(names=["titanic"])
    assert write_notebooks(home, course, Screen()) == (["notebooks/titanic.ipynb"], [])
    path = home / "notebooks/titanic.ipynb"
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert "SOLUTION" not in json.dumps(notebook)

    solution = material.solution("titanic")
    for cell in notebook.cells:
        if cell.id in (
            "answer_build_preprocessor",
            "answer_build_model",
            "answer_kaggle_submission",
        ):
            name = cell.id.removeprefix("answer_")
            cell.source = re.search(rf"(?s)def {name}\(.*?END SOLUTION", solution)[0]
    notebook.cells = [cell for cell in notebook.cells if cell.id != "test_build_model"]
    nbformat.write(notebook, path)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()

    assert len((path.parent / "submission.csv").read_text().splitlines()) == 419
    assert "titanic ··✓·✓ 2 of 5" in autograder("list")[1]
    assert "Yours, in notebooks/titanic.ipynb" in autograder("compare", "kaggle_submission")[1]
    assert write_notebooks(home, course, Screen()) == ([], ["notebooks/titanic.ipynb"])
