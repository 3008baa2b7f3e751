"""A student's commands, in a workspace whose path has spaces and accents."""

import json
import os
import re
import subprocess
import sys

import pytest

from autograder.core.result import Report
from autograder.course import material, syllabus
from autograder.study.progress import Progress
from autograder.study.standings import Study
from tests.helpers import CHECKOUT, WRONG_PRECISION, environment, save, solution_with, wait_until

pytestmark = pytest.mark.heavy

QUICK_COURSE = 'workspace = true\ntier = "quick"\nmodules = ' + json.dumps(list(syllabus.modules()))


def test_check_then_hint_then_list(home, autograder):
    save(home, "metrics", solution_with("metrics", WRONG_PRECISION))
    status, said = autograder("check", "metrics")
    assert (status, "This is recall" in said) == (1, True)

    hints = syllabus.tasks()["metrics.precision"].hints
    said = autograder("hint")[1]
    assert said.index("This is recall") < said.index(hints[0])
    assert "recall-instead" not in said
    assert "real = y_true == positive -> real = [" in autograder("trace", "precision")[1]
    assert "Your recall has passed" in autograder("hint", "recall")[1]
    assert "Your recall passes" in autograder("trace", "recall")[1]
    assert hints[1] not in said
    assert hints[1] in autograder("hint", "precision")[1]

    assert "Next: metrics.precision" in autograder("list")[1]
    assert "stale" not in autograder("list")[1]
    save(home, "metrics", material.solution("metrics"))
    assert "stale" in autograder("list")[1]
    assert autograder("check", "metrics")[0] == 0
    assert "7 of 78 tasks done Next: curves.predict_at" in autograder("list")[1]
    autograder("skip", "first_model")
    assert "7 of 72 tasks done Next: curves.predict_at" in autograder("list")[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "metrix"], "Did you mean metrics?"),
        (["hint", "metrics.precison"], "Did you mean metrics.precision"),
        (["hint", "build_classifier"], "deskew.build_classifier or spam.build_classifier"),
        (["lesson", "Spam"], "Did you mean spam?"),
        (["reset", "../README"], "There is no module"),
        (["chek"], "check"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(home, autograder, arguments, words):
    status, said = autograder(*arguments)
    assert (status, words in said) == (2, True)


def test_outside_a_workspace_init_is_suggested(tmp_path, monkeypatch, autograder):
    monkeypatch.chdir(tmp_path)
    assert "autograder init" in autograder("list")[1]


def test_no_command_loses_code(home, autograder):
    for version in ("first = 1", "second = 2"):
        save(home, "curves", version)
        autograder("init", home)
        assert (home / "exercises/curves.py").read_text() == version
        autograder("reset", "curves")
    assert (home / "exercises/curves.py").read_text(encoding="utf-8") == material.stub("curves")
    assert sorted(path.read_text() for path in home.glob("backups/*/curves.py")) == [
        "first = 1",
        "second = 2",
    ]


def test_a_deleted_stub_can_be_restored(home, autograder):
    (home / "exercises/curves.py").unlink()
    assert "autograder reset curves" in autograder("check", "curves")[1]
    assert autograder("reset", "curves") == (0, "Restored exercises/curves.py.")


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"{",
        b"[]",
        b'{"format": 1}',
        b"\xff\x00",
        b'{"format": 1, "attempts": {"metrics.f1": 3}}',
    ],
)
def test_a_damaged_progress_file_is_set_aside(home, autograder, damage):
    (home / ".autograder").mkdir()
    (home / ".autograder/progress.json").write_bytes(damage)
    status, said = autograder("list")
    assert (status, "damaged" in said) == (0, True)
    assert (home / ".autograder/damaged/1/progress.json").read_bytes() == damage


def test_progress_from_a_newer_kit_is_left_alone(home, autograder):
    (home / ".autograder").mkdir()
    (home / ".autograder/progress.json").write_text('{"format": 99}')
    assert "newer kit" in autograder("hint")[1]
    assert (home / ".autograder/progress.json").read_text() == '{"format": 99}'


def test_a_folder_that_cannot_be_written_still_gives_hints(home, autograder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "replace", refuse)
    status, said = autograder("hint")
    assert (status, "Hint 1 of 4" in said, "not saved" in said) == (0, True, True)


def test_files_of_format_1_open_whole(tmp_path):
    stored = CHECKOUT / "tests" / "formats"
    report = json.loads((stored / "report-1.json").read_bytes())
    assert Report.from_dict(report).to_dict() == report

    (tmp_path / ".autograder").mkdir()
    (tmp_path / ".autograder/progress.json").write_bytes((stored / "progress-1.json").read_bytes())
    progress = Progress.load(tmp_path)
    assert progress.attempts["metrics.precision"].result.mistake == "recall-instead"
    assert (progress.hints_seen, progress.problems) == ({"metrics.precision": 1}, [])


def test_help_hint_and_list_import_no_heavy_library(home):
    code = (
        "import sys; from autograder.cli import app\n"
        "for name in ('--help', 'hint', 'list'): app([name], standalone_mode=False)\n"
        "print({'numpy', 'pytest', 'sklearn'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, env=environment(PYTHONPATH=str(CHECKOUT))
    )
    assert done.stdout.splitlines()[-1] == b"set()"


def test_show_draws_every_picture_from_the_solutions(home, autograder):
    for module in syllabus.modules():
        save(home, module, material.solution(module))
    save(home, "search", "def grid_search(*arguments):\n    raise ValueError('<script>x</script>')")
    (home / "course.toml").write_text(QUICK_COURSE)
    autograder("show")
    page = (home / "results.html").read_text(encoding="utf-8")
    without_picture = re.findall(r'class="locked">\s*<h3>(.*?)<', page)
    assert without_picture == ["Search scores", *["Inside your model"] * 6]
    assert "Finish search.grid_search to unlock this." in page
    assert page.count("data:image/png;base64,") == 20
    assert "&lt;script&gt;x" in page
    assert "<script>x" not in page


def test_the_search_picture_is_drawn(home, autograder):
    save(home, "search", material.solution("search"))
    autograder("show", "search")
    assert "1,797 small digits" in (home / "results.html").read_text(encoding="utf-8")


def test_kaggle_writes_a_submission(home, autograder):
    assert "Finish kaggle_submission first" in autograder("kaggle")[1]
    save(home, "titanic", material.solution("titanic"))
    autograder("kaggle")
    lines = (home / "submission.csv").read_text().splitlines()
    assert (lines[:2], len(lines)) == (["PassengerId,Survived", "892,0"], 419)


def test_watch_follows_saves_by_rename_and_in_mid_run(home, autograder):
    autograder("skip", "first_model")
    log, started = home / "log.txt", home / "started"

    def save_by_rename(source):
        (home / "draft").write_text(source, encoding="utf-8")
        os.replace(home / "draft", home / "exercises/metrics.py")

    def wait_for(words):
        wait_until(lambda: words in log.read_text(encoding="utf-8"))

    with log.open("w") as output:
        command = [sys.executable, "-m", "autograder", "watch"]
        watcher = subprocess.Popen(
            command, stdout=output, env=environment(PYTHONPATH=str(CHECKOUT))
        )
    try:
        wait_for("Next: metrics.confusion_matrix")
        save_by_rename("def confusion_matrix(a, b):\n    len(a)\n    raise NotImplementedError")
        wait_for("Delete that line")
        save_by_rename(solution_with("metrics", WRONG_PRECISION))
        wait_for("autograder hint metrics.precision")
        assert log.read_text(encoding="utf-8").count("expected") == 1

        save_by_rename(f"open({str(started)!r}, 'w')\nwhile True: pass")
        wait_until(started.exists)
        save_by_rename(material.solution("metrics"))
        wait_for("Next: curves.predict_at, in exercises/curves.py")
        assert "time limit" not in log.read_text(encoding="utf-8")
    finally:
        watcher.kill()
        watcher.wait()


def test_a_trace_has_todays_line_numbers_after_a_comment_is_added(home, autograder):
    save(home, "metrics", "def accuracy(y_true, y_pred):\n    return 7\n")
    autograder("check", "metrics")
    assert "2 return 7" in autograder("trace", "accuracy")[1]
    save(home, "metrics", "# One.\ndef accuracy(y_true, y_pred):\n    return 7\n")
    assert "stale" not in autograder("list")[1]
    assert "3 return 7" in autograder("trace", "accuracy")[1]
    save(home, "metrics", "# One.\n# Two.\ndef accuracy(y_true, y_pred):\n    return 7\n")
    autograder("hint", "accuracy")
    assert Study().progress.attempts["metrics.accuracy"].result.steps[-1].line == 4


def test_next_follows_the_module_that_was_edited(home, autograder):
    save(home, "metrics", WRONG_PRECISION)
    assert "Next: metrics.precision" in autograder("check", "metrics", "curves")[1]
    save(home, "curves", "def predict_at(scores, threshold):\n    return scores >= threshold\n")
    for _ in range(2):
        assert "Next: curves." in autograder("check", "metrics", "curves")[1]


def test_help_lists_the_students_commands_apart(autograder):
    students, instructors = autograder("--help")[1].split("Commands for instructors:")
    students = students.partition("Commands for students:")[2]
    assert all(f" {name} " in students for name in ("init", "check", "bring", "kaggle"))
    assert all(f" {name} " in instructors for name in ("release", "grade", "audit"))
