import hashlib
import os
import sys

import pytest

from autograder.core import file_listing
from autograder.course import material
from autograder.grading.submission import MAX_FILE_BYTES
from tests.classroom.samples import (
    PERCENT,
    RIGHT,
    STUB,
    find_answers,
    notebook,
    tarred,
    write,
    zipped,
)

WHOLE = material.solution("metrics")

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


@pytest.fixture
def answer_in(tmp_path):
    return lambda files: find_answers(write(tmp_path / "work", files), ["metrics"])["metrics"]


@pytest.mark.parametrize(
    "name",
    [
        "metrics.py",
        "Metrics.PY",
        "metrics (1).py",
        "metrics(2).py",
        "metrics-1.py",
        "metrics copy 2.py",
        "metrics - Copy (2).py",
        "Copy of metrics.py",
        "metrics.py.txt",
        "week1_metrics_final.py",
        "a/b/c/d/metrics.py",
    ],
)
def test_a_renamed_module_is_graded_under_its_own_name(answer_in, name):
    answer = answer_in({name: RIGHT})
    assert answer.file == name
    assert answer.submission.files == {"metrics.py": RIGHT.encode()}
    assert answer.sha256 == {name: hashlib.sha256(RIGHT.encode()).hexdigest()}


@pytest.mark.parametrize(
    ("chosen", "passed_over"),
    [
        ("metrics.py", {"metrics (1).py": PERCENT, "metrics_v1.py": PERCENT}),
        ("metrics.py", {"metrics copy.py": PERCENT, "metrics-Copy1.ipynb": notebook(PERCENT)}),
        ("metrics-10.py", {"metrics-9.py": PERCENT}),
        ("work (1)/metrics.py", {"work/metrics.py": PERCENT}),
        ("attempt2/metrics.py", {"attempt1/metrics.py": PERCENT}),
        ("metrics.py", {"old/metrics.py": PERCENT, "metrics_backup.py": PERCENT}),
        ("metrics.py", {"__MACOSX/metrics.py": PERCENT, "._metrics.py": b"\0"}),
        ("metrics.py", {".ipynb_checkpoints/metrics.py": PERCENT}),
        ("metrics.py", {"metrics copy.py": RIGHT}),
        ("metrics.py", {"metrics.ipynb": notebook(STUB)}),
        ("metrics.py", {"test_metrics.py": "import metrics", "notes.py": WHOLE}),
        ("metrics copy.py", {"metrics.py": STUB}),
        ("metrics.py", {"metrics.ipynb": notebook("from metrics import *", "accuracy([1], [1])")}),
        ("metrics.py", {"plots/metrics.py": "def draw(): return 1"}),
        ("metrics.py", {"metrics (1).py": ""}),
        ("metrics/metrics.py", {"metrics/__init__.py": ""}),
        ("metrics.py", {"metrics (1).py": STUB}),
        ("kit/exercises/metrics.py", {"kit/solutions/metrics.py": WHOLE}),
    ],
)
def test_the_latest_real_attempt_counts(answer_in, chosen, passed_over):
    assert answer_in({chosen: RIGHT} | passed_over).file == chosen


def test_a_copy_of_the_kits_solutions_is_never_the_answer(answer_in):
    found = answer_in({"exercises/metrics.py": STUB, "solutions/metrics.py": WHOLE})
    assert found.file == "exercises/metrics.py"


def test_nbgraders_timestamp_decides_between_assignments(answer_in):
    files = {"a/metrics.py": RIGHT, "a/timestamp.txt": "2025-02-01 09:00:00 UTC"}
    files |= {"b/metrics.py": PERCENT, "b/timestamp.txt": "2025-01-01 09:00:00 UTC"}
    assert answer_in(files).file == "a/metrics.py"


@pytest.mark.parametrize("rival", ["other/metrics.py", "metrics.ipynb"])
def test_two_possible_answers_are_both_named(answer_in, rival):
    content = notebook(PERCENT) if rival.endswith("ipynb") else PERCENT
    answer = answer_in({"metrics.py": RIGHT, rival: content})
    assert (answer.state, answer.submission) == ("ambiguous", None)
    assert rival in answer.problem and "metrics.py" in answer.problem


def test_a_notebook_under_any_name_is_known_by_its_tasks(answer_in):
    assert answer_in({"Untitled3.ipynb": notebook(WHOLE)}).file == "Untitled3.ipynb"


def test_a_damaged_latest_attempt_is_not_replaced_by_an_earlier_one(answer_in):
    answer = answer_in({"metrics-1.ipynb": notebook(RIGHT), "metrics-2.ipynb": "{"})
    assert (answer.state, answer.file) == ("unreadable", "metrics-2.ipynb")


def test_only_what_the_module_imports_comes_along(answer_in):
    files = {"metrics-1.py": "import myTools, curves", "conftest.py": "", "pytest.ini": ""}
    files |= {"myTools-1.py": "first", "myTools-2.py": "second", "Curves (1).py": "x = 1"}
    assert answer_in(files).submission.files == {
        "metrics.py": b"import myTools, curves",
        "myTools.py": b"second",
        "curves.py": b"x = 1",
    }


def test_a_numbered_backup_does_not_replace_a_helper(answer_in):
    files = {"metrics.py": "import tools", "tools.py": "new", "tools_v1.py": "old"}
    assert answer_in(files).submission.files["tools.py"] == b"new"


def test_zips_inside_zips_are_opened(answer_in):
    answer = answer_in({"a.zip": zipped({"b.ZIP": zipped({"work\\metrics.py": RIGHT})})})
    assert answer.file == "a.zip/b.ZIP/work/metrics.py"


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"metrics.py": RIGHT})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("work.zip", zipped({"metrics.py": RIGHT})[:-30], "work.zip is not a zip, or is damaged"),
        ("work.tgz", tarred({"metrics.py": RIGHT})[:-30], "work.tgz is not a tar, or is damaged"),
        ("work.rar", b"Rar!", "not a zip"),
        ("work.zip", nested(file_listing.MAX_ARCHIVE_DEPTH), "inside 3 others"),
        ("work.zip", zipped({"../metrics.py": RIGHT}), "points outside"),
        ("work.zip", zipped({"a/../../metrics.py": RIGHT}), "points outside"),
        ("work.zip", zipped({"/metrics.py": RIGHT}), "points outside"),
        ("work.zip", zipped({"d/" * 40 + "metrics.py": RIGHT}), "folders deep"),
        ("metrics.py", b"#" * (MAX_FILE_BYTES + 1), "over the limit"),
        ("homework.ipynb", b'{"cells": [', "cut short"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_says_why(answer_in, name, content, cause):
    answer = answer_in({name: content})
    assert answer.state == "unreadable"
    assert cause in answer.problem


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (file_listing.Limits(10, 100), "over the limit of 10 bytes"),
        (file_listing.Limits(10**6, 1), "more than 1 files"),
    ],
)
def test_a_download_past_a_limit_is_refused(tmp_path, limits, cause):
    write(tmp_path, {"class.zip": zipped({"a/metrics.py": RIGHT, "b/metrics.py": RIGHT})})
    with pytest.raises(file_listing.UserError, match=cause):
        file_listing.list_download(tmp_path / "class.zip", limits)


def test_a_zip_that_declares_too_many_files_is_refused_unread(answer_in):
    count = (file_listing.CLASS_LIMITS.files + 1).to_bytes(8, "little")
    end = b"PK\x06\x06" + bytes(28) + count + bytes(16) + b"PK\x06\x07"
    assert "holds more than" in answer_in({"work.zip": end}).problem


def test_a_closed_zip_beside_an_answer_is_remarked_on(answer_in):
    answer = answer_in({"metrics.py": RIGHT, "newer.zip": b"PK"})
    assert answer.submission and "newer.zip" in answer.remark


@posix_only
@pytest.mark.parametrize("link", ["metrics.py", "folder"])
def test_a_link_is_not_followed(answer_in, tmp_path, link):
    write(tmp_path, {"work/": "", "elsewhere/metrics.py": RIGHT})
    (tmp_path / "work" / link).symlink_to(tmp_path / "elsewhere" / link.replace("folder", ""))
    answer = answer_in({})
    assert answer.state == "unreadable" and "is a link" in answer.problem


@posix_only
def test_a_pipe_is_not_opened(answer_in, tmp_path):
    os.mkfifo(write(tmp_path / "work", {"notes.txt": ""}) / "metrics.py")
    assert "neither a file nor a folder" in answer_in({}).problem


def test_only_the_counted_tasks_make_a_file_a_rival(tmp_path):
    work = write(tmp_path, {"a/metrics.py": RIGHT, "b/metrics.py": "def f1(a, b): return 1"})
    assert find_answers(work, ["metrics"])["metrics"].state == "ambiguous"
    assert find_answers(work, ["metrics"], ["metrics.f1"])["metrics"].file == "b/metrics.py"


@posix_only
@pytest.mark.parametrize("environment", ["env/", ""])
def test_a_virtual_environment_is_no_part_of_the_work(tmp_path, environment):
    write(tmp_path, {"metrics.py": RIGHT, f"{environment}pyvenv.cfg": "", f"{environment}bin/": ""})
    (tmp_path / f"{environment}bin/python").symlink_to(sys.executable)
    found = find_answers(tmp_path, ["metrics", "search"])
    assert (found["metrics"].remark, found["search"].state) == ("", "missing")
